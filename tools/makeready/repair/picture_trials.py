"""Edits that only a picture can confirm: paint, and showing what the page hides."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels, channel_step
from makeready.imaging.errors import visible_error
from makeready.judge.differences import Discrepancy
from makeready.judge.verdict import Verdict
from makeready.models.geometry import Box
from makeready.repair.candidates import Candidate
from makeready.repair.damage import WIDTHS
from makeready.repair.judged import JudgedView, JudgedViews
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.search import HARMLESS
from makeready.repair.solvers.paint import paints, reveals, veiled
from makeready.repair.steps import Step
from makeready.repair.trial import Patch, as_css

MOST_PICTURES = 16
# The most of a difference's wrong pixels that a way to paint it may leave, and how few end the search for one.
MOST_LEFT, NEARLY_NONE = 0.5, 0.08


@dataclass(eq=False)
class PictureTrials:
    views: JudgedViews
    _tried: set[object] = field(default_factory=set)

    async def paint_first(self) -> None:
        """A border takes up room, and an opacity accounts for several colors, so these go before both."""
        await self.paint(("border", "text-color", "fill"))

    async def paint(self, kinds: Collection[str] = ()) -> None:
        for each in self.views.in_order:
            for difference in self.views.case(each).differences:
                key = each, difference.kind, tuple(difference.nodes), str(difference.first.comp)
                node = each.view.snapshot.nodes[difference.nodes[0]]
                # What seems to be a border or a fill of a picture may be its wrong size.
                is_due = not kinds or (difference.kind in kinds and not (node.pictured or node.media))
                is_due &= not kinds or difference.first.property != "background-image"
                if is_due and key not in self._tried and self.views.search.may_go_on and each.pictures < MOST_PICTURES:
                    self._tried.add(key)
                    candidates = [
                        *await self._faded(each, difference),
                        *await paints(self.views.case(each), difference),
                    ]
                    best = candidates and await self._by_picture(each, difference, candidates)
                    if best and not kinds and all(x.row.only_paints for x in best.patch):
                        await self._keep_paint(each, best)
                    elif best and await self._by_verdict(each, [best]):
                        return await self.paint(kinds)
        return None

    async def _shot(self, judged: JudgedView, patch: Patch) -> Pixels:
        judged.pictures += 1
        return await judged.shot(patch)

    async def _faded(self, judged: JudgedView, difference: Discrepancy) -> list[Candidate]:
        """An opacity is measured between the page's picture with the element and without it."""
        case, scene = self.views.case(judged), judged.verdict.scene
        if not (gone := await veiled(case, difference, 0)) or difference.box.likeness(difference.there) < 0.9:
            return []
        window, without = scene.window(difference.there), await self._shot(judged, {**case.stylist.patch, **gone.patch})
        theirs, ours = (
            each[window][::2, ::2].astype(float) - without[window][::2, ::2] for each in (scene.comp, scene.clean)
        )
        share = float((theirs * ours).sum() / max((ours**2).sum(), 1))
        is_faded = 0.1 < share < 0.93 and np.abs(theirs - share * ours).mean() < 0.15 * np.abs(theirs - ours).mean()
        return [found] if is_faded and (found := await veiled(case, difference, share)) else []

    async def _by_picture(
        self, judged: JudgedView, difference: Discrepancy, candidates: Sequence[Candidate]
    ) -> Candidate | None:
        """The way that leaves the fewest wrong pixels where the difference is, if it leaves few."""
        scene, patch = judged.verdict.scene, self.views.search.patch
        # A background that is moved away from the difference may be as wrong in its new place.
        fitted = [x for each in candidates for key in each.patch if key.row.on == "pictured" for x, _ in key.slots[:1]]
        boxes = [scene.visible(scene.snapshot.nodes[x]) for x in fitted if not judged.verdict.is_exact]
        window = scene.window(Box.around([difference.there.grown(4), *boxes]))
        plain = scene.clean if judged.css == as_css(patch) else await self._shot(judged, patch)
        comp, before = scene.comp[window], scene.compression.applied(plain)[window]

        def share_left(shot: Pixels) -> float:
            """An export's words differ anyway, so there only the pixels count that the edit changes."""
            counts = (channel_step(plain[window], shot[window]) > 1)[..., None] | judged.verdict.is_exact
            pages = (np.where(counts, each, comp) for each in (before, scene.compression.applied(shot)[window]))
            start, left = (visible_error(comp, each, scene.ratio) for each in pages)
            return left / start if start else 1

        least, best = MOST_LEFT, None
        for each in candidates:
            if least <= NEARLY_NONE or judged.pictures >= MOST_PICTURES or not self.views.search.may_go_on:
                break
            if (left := await off_loop(share_left, await self._shot(judged, {**patch, **each.patch}))) < 0.9 * least:
                least, best = left, each
        if best or difference.kind != "border":
            return best
        # A border moves what it holds, so that only the judge can tell whether it is right.
        is_exact, is_placed = judged.verdict.is_exact, difference.box.likeness(difference.there) > 0.8
        return candidates[0] if (await self._keeps_layout(judged, candidates[0]) if is_exact else is_placed) else None

    async def _keeps_layout(self, judged: JudgedView, candidate: Candidate) -> bool:
        loss = judged.view.losses["layout"] = LayoutLoss(judged.verdict)
        before, after = loss.loss(await judged.view.states("layout", self.views.search.patch, [candidate.patch]))
        return bool(after < before + HARMLESS)

    async def _keep_paint(self, judged: JudgedView, candidate: Candidate) -> None:
        """Under a query, if it would take another view further from its comp."""
        patch, harmed = self.views.search.patch, []
        for other in (each for each in self.views.judged if each is not judged):
            scene = other.verdict.scene
            shots = [await self._shot(other, each) for each in (patch, {**patch, **candidate.patch})]
            before, after = (visible_error(scene.comp, each, scene.ratio) for each in shots)
            harmed += [other.view] * (after - before > 0.2 * visible_error(shots[0], shots[1], scene.ratio))
        for each in (
            (await self.views.search.scopes.apart(judged.view, candidate, harmed))[:1] if harmed else [candidate]
        ):
            self.views.search.keep(Step(each.patch, judged.view, None, each.reason, 1, each.price))

    async def _by_verdict(self, judged: JudgedView, candidates: Sequence[Candidate]) -> bool:
        """Keep the best that closes its difference, under a query if it opens one in another view."""
        search, steps, before = (
            self.views.search,
            list(self.views.search.steps),
            {each: each.verdict for each in self.views.judged},
        )
        waiting, best = list(candidates), None
        for candidate in waiting:
            search.steps = [*steps, Step(candidate.patch, judged.view, None, candidate.reason, 1, candidate.price)]
            await self.views.look()
            kind = candidate.reason.kind if isinstance(candidate.reason, Discrepancy) else None
            counts = [sum(x.kind == kind for x in each.discrepancies) for each in (before[judged], judged.verdict)]
            harmed = [x.view for x in self.views.judged if x is not judged and _weight(x.verdict) > _weight(before[x])]
            if harmed and counts[1] < counts[0] and candidate in candidates:
                waiting += (await search.scopes.apart(judged.view, candidate, harmed))[:1]
            elif counts[1] < counts[0] and not harmed and (not best or _weight(judged.verdict) < best[0]):
                best = _weight(judged.verdict), list(search.steps)
            # The others are only other ways to do the same.
            if counts[1] >= counts[0] or not judged.verdict.differences:
                break
        search.steps = best[1] if best else steps
        await self.views.look()
        return best is not None

    async def reveal(self) -> None:
        for each in self.views.in_order:
            candidates, scopes = await reveals(self.views.case(each), each.hidden), self.views.search.scopes
            # What a project with breakpoints hides is hidden for a phone's sake.
            if scopes.own and each.build.page.viewport.width > WIDTHS[1]:
                candidates = [y for x in candidates for y in (await scopes.apart(each.view, x, [], WIDTHS[:1]))[:1]]
            for first in range(0, min(len(candidates), 12), 3):
                if self.views.search.may_go_on:
                    await self._by_verdict(each, candidates[first : first + 3])


def _weight(verdict: Verdict) -> int:
    return len(verdict.differences) + 2 * sum(each.kind in ("missing", "invented") for each in verdict.differences)
