"""A comp that this browser drew is met to the pixel by the true causes, and by no edit that only fits a measurement."""

from dataclasses import dataclass

import numpy as np

from makeready.imaging.arrays import Plane, channel_step
from makeready.imaging.errors import VISIBLE_STEP
from makeready.repair.candidates import Candidate, Case, Parameter
from makeready.repair.judged import JudgedView, JudgedViews
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.offers import offer_of, probe_of
from makeready.repair.solvers import styles
from makeready.repair.solvers.flow import flows
from makeready.repair.solvers.lengths import lengths
from makeready.repair.solvers.paint import paints, uncovers
from makeready.repair.solvers.restyles import restyles
from makeready.repair.steps import Step, patch_of
from makeready.repair.trial import Watch

MOST_DIFFERENCES, MOST_PICTURES, FEW_RULES = 24, 20, 3
# In pixels: so few wrong ones fewer are no gain.
NO_GAIN = 10


@dataclass(eq=False)
class FewCauses:
    """Unless one edit has met such a comp, each likely one is pictured alone, and the best are put together."""

    views: JudgedViews

    async def explain(self) -> None:
        judged, search = self.views.judged, self.views.search
        if not all(each.first.is_exact and len(each.first.differences) <= MOST_DIFFERENCES for each in judged):
            return
        await self.views.look()
        is_met = self.views.is_met
        if (is_met and not 1 < len({each.rule_key for each in search.patch}) <= FEW_RULES) or not search.may_go_on:
            return
        left, kept, search.steps = self.views.error, search.steps, []
        await self.views.look()
        others = [x for each in judged for x in await self._others(each) if all(x.patch != y.patch for y in kept)]
        pool = [*kept, *others][: MOST_PICTURES // (1 + is_met)]
        chosen, least = await self._best_of(pool, kept, self.views.error, 0.1 * left + NO_GAIN)
        # An edit that no measurement asked for must be the cause, and not only help.
        is_better = least < (0.97 if set(chosen) <= set(kept) else 0.25) * left - NO_GAIN
        is_shorter = least < left + NO_GAIN and sum(x.price for x in chosen) < sum(x.price for x in kept)
        search.steps = chosen if is_better or is_shorter else kept
        await self.views.look()

    async def _best_of(
        self, pool: list[Step], kept: list[Step], start: float, enough: float
    ) -> tuple[list[Step], float]:
        """With the wrong pixels that they leave."""
        alone, deadline = dict[Step, float](), self.views.search.deadline
        for step in pool:
            if deadline.allows() and min(alone.values(), default=start) > enough:
                alone[step] = await self.views.error_under([step]) + step.price
        chosen, least = list[Step](), start
        for step in sorted((x for x in alone if x in kept or alone[x] < 0.9 * start), key=alone.__getitem__):
            is_rival = any(x.competes_with(y) for x in step.patch for y in patch_of(chosen))
            if not is_rival and least > enough and deadline.allows():
                error = await self.views.error_under([*chosen, step]) if chosen else alone[step]
                if error < (0.97 if step in kept else 0.5) * least:
                    chosen, least = [*chosen, step], error
        return chosen, least

    async def _others(self, judged: JudgedView) -> list[Step]:
        """What the solvers propose for the page as it is, if it moves nothing that is right. The likeliest first."""
        case = self.views.case(judged)
        [wanted] = styles.wanted([case], (*styles.TYPE, *styles.PAINT))
        cheapest: dict[object, Candidate] = {}
        for each in sorted(await restyles(case.stylist, case.view.snapshot, dict(wanted)), key=lambda x: x.price):
            cheapest.setdefault(each.reason, each)
        # A small radius or glyph is measured only to a pixel or two.
        rounded = {
            target._replace(value=round(size) + more, slack=0): reason
            for target, reason in wanted.items()
            if isinstance(size := target.value, int | float) and reason.kind in ("radius", "font-size")
            for more in (-1, 1)
            if size + more > 0
        }
        near = await restyles(case.stylist, case.view.snapshot, dict(rounded)) if rounded else []
        wrong = channel_step(case.verdict.scene.comp, case.verdict.scene.page) > VISIBLE_STEP
        painted = await uncovers(case, wrong)
        painted += [x for each in case.differences[:3] for x in (await paints(case, each))[:2]]
        found = [
            *list(cheapest.values())[:4],
            *[x for x in near if x.price < 0.4][:4],
            *painted,
            *await _moves(case, wrong),
        ]
        return [Step(x.patch, case.view, None, x.reason, 1, x.price) for x in found]


async def _moves(case: Case, wrong: Plane) -> list[Candidate]:
    view, scene = case.view, case.verdict.scene
    loss = view.losses["layout"] = LayoutLoss(case.verdict)
    proposed: list[Candidate | Parameter] = [*await flows(case, case.differences)]
    proposed += [x for axis in (0, 1) for x in await lengths(case, case.differences, axis)]
    state, *tried = await view.states("layout", {}, list(map(probe_of, proposed)))
    gains = {}
    for each, after in zip(proposed, tried, strict=True):
        if offer := offer_of(each, after - state, state, view, "layout"):
            gains[offer[0]] = float(loss.loss(state) - loss.loss(offer[1]))
        if isinstance(each, Parameter) and each.measured is not None:
            gains |= {each.offer(round(each.measured) + step): 3 - abs(step) for step in (0, -1, 1)}
    candidates = [each for each in gains if np.isfinite(each.price)]

    words = [each for each in scene.words if each.ink.overlap(scene.frame)]
    nodes = [x for x in scene.snapshot.nodes.values() if x.paints or x.pseudos or x.id in (scene.part or ())]
    nodes = [each for each in nodes if each.box.grown(1).overlap(scene.frame)]
    windows = [scene.window(each) for each in (*(x.ink for x in words), *(x.box.grown(2) for x in nodes))]
    counts = np.array([np.count_nonzero(wrong[each]) for each in windows])
    is_word = np.arange(len(counts)) < len(words)
    watch = Watch([each.id for each in words], [each.id for each in nodes])
    outcomes = await case.stylist.trials(watch, [each.patch for each in candidates])
    best: dict[object, tuple[float, Candidate]] = {}
    for candidate, (places, values) in sorted(zip(candidates, outcomes.changes, strict=True), key=lambda x: x[0].price):
        shifts = {at: round(now) for at, now in zip(places, values, strict=True) if abs(now - outcomes.start[at]) > 0.3}
        moved = np.unique(np.array(list(shifts), int) // 4)
        if len(moved) and not (is_word[moved] & (counts[moved] == 0)).any():
            reached = np.log1p(counts[moved].max(initial=0)) - (counts[moved] == 0).sum()
            worth = float(reached + np.arcsinh(gains[candidate]) - 2 * candidate.price)
            best.setdefault(tuple(shifts.items()), (worth, candidate))
    return [each for _, each in sorted(best.values(), key=lambda each: -each[0])]
