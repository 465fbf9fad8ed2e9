"""The last resort, for what neither words nor edges explain: try guesses at a wrong patch, picture by picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from makeready.css.values import parse_color, write_color
from makeready.engine import off_loop
from makeready.imaging.arrays import Plane, channel_step
from makeready.match.correspondence import Correspondence
from makeready.match.pixel_error import FULL_STEP, Photo
from makeready.models.geometry import Box
from makeready.page.snapshot import Node
from makeready.repair import solvers
from makeready.repair.candidates import Case, Guess, Recolor
from makeready.repair.cascade import Declaration
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.objective import Workbench
from makeready.repair.trial import Watch
from makeready.repair.tuning import tune_color, tune_length

MOST_PATCHES = 5
PICTURES_A_PATCH = 30
MOST_NODES = 5
MARKER = 24
# An edit found by trial must mend this share of its patch, or it is only a lucky accident.
MENDED = 0.5
PROBE_LEVELS = 100
# In units of layout loss: about two anchors.
MOST_DISTURBANCE = 2.5


async def probe_leftovers(bench: Workbench, match: Correspondence) -> Workbench:
    last = bench.photos_taken + match.tolerances.guesses
    seen: set[tuple[str, str]] = set()
    is_exact = match.tolerances.same_pixels
    step, words = 3 * match.metric.noise if is_exact else match.tolerances.patch_step, match.placed.values()
    areas = await off_loop(match.metric.leftovers, match.shot, step, [] if is_exact else [each.ink for each in words])
    for area in [each for each in areas if is_exact or each.area >= match.tolerances.patch_area][:MOST_PATCHES]:
        nodes = _nodes_at(match, area)
        kind = nodes and nodes[0].id not in match.surplus | match.placeholders and (nodes[0].tag, nodes[0].classes)
        if kind and kind not in seen and bench.photos_taken < last:
            seen.add(kind)
            case = Case(bench, match, nodes=[node for node in nodes if node.id not in match.surplus])
            probe = _Probe(case, await bench.photo(), area.grown(2), min(last, bench.photos_taken + PICTURES_A_PATCH))
            bench = await probe.run() or bench
    return bench


def _nodes_at(match: Correspondence, area: Box) -> list[Node]:
    """The elements that fit the patch best."""

    def fit(node: Node) -> float:
        # A list's marker hangs outside its item.
        box = node.box.grown(3).moved(-MARKER * (node.display == "list-item" and area.right <= node.box.x + 2), 0)
        return box.overlap(area) / (box.area + area.area - box.overlap(area))

    def draws(node: Node) -> bool:
        words = match.snapshot.words_within.get(node.id, [])[:3]
        return bool(node.paints or node.pseudos or any(word.node == node.id for word in words))

    ranked = sorted((node for node in match.snapshot.nodes.values() if node.shown and fit(node)), key=fit, reverse=True)
    return list(dict.fromkeys([*list(filter(draws, ranked))[:3], *ranked[:3]]))[:MOST_NODES]


class _Probe:
    def __init__(self, case: Case, photo: Photo, area: Box, last_picture: int) -> None:
        self.case, self.bench, self.photo, self.last_picture = case, case.bench, photo, last_picture
        self.metric, self.window = case.match.metric, area.slices(case.match.metric.ratio)

    @property
    def may_go_on(self) -> bool:
        return self.bench.has_time and self.bench.photos_taken < self.last_picture

    def wrong(self, photo: Photo) -> float:
        return float(np.minimum(photo.steps[self.window], FULL_STEP).sum(dtype=np.int64))

    async def run(self) -> Workbench | None:
        if self.photo.steps[self.window].max() <= 3 * self.metric.noise:
            return None
        candidates = [each for solver in solvers.LEFTOVERS for each in await solver(self.case)]
        colors = [each.declaration for each in candidates if isinstance(each, Recolor)]
        guesses = [each for each in candidates if isinstance(each, Guess)]
        colors_first = await off_loop(self._has_same_shapes)
        for by_color in (colors_first, not colors_first):
            if found := await (self._recolor(colors) if by_color else self._guess(guesses)):
                after = await found.photo()
                if self.wrong(after) <= (1 - MENDED) * self.wrong(self.photo) and after.error < self.photo.error:
                    return found
        return None

    async def _recolor(self, declarations: Sequence[Declaration]) -> Workbench | None:
        bench, snapshot, done = self.bench, self.case.match.snapshot, set()
        computed = await bench.computed([(each.slots[0], each.property) for each in declarations])
        for declaration, (*color, alpha) in zip(declarations, map(parse_color, computed), strict=True):
            if declaration in done or not alpha or not self.may_go_on:
                continue
            done.update(group := bench.cascade.with_siblings(declaration))
            step = np.where(np.array(color) > 127, -PROBE_LEVELS, PROBE_LEVELS)
            probe = await bench.plus(dict.fromkeys(group, write_color(color + step, alpha))).photo()
            if (change := await off_loop(self._color_change, probe)) is None:
                continue
            variable = bench.cascade.variable(snapshot, declaration)
            for chosen in ([variable], group) if variable else (group,):
                if better := await bench.improved(dict.fromkeys(chosen, write_color(color + change, alpha))):
                    return await tune_color(better, snapshot, chosen, self.photo)
        return None

    def _color_change(self, probe: Photo) -> Plane | None:
        """What to add to the color that `probe` shows changed. None if no color would mend the patch."""
        window = self.window
        cover = channel_step(probe.raw[window], self.photo.raw[window])[..., None].astype(np.float32) / PROBE_LEVELS
        if not cover.any():
            return None
        residue = self.metric.comp[window].astype(np.float32) - self.photo.pixels[window]
        change: Plane = (residue * cover).sum(axis=(0, 1)) / (cover**2).sum()
        return change if ((residue - cover * change) ** 2).sum() <= 0.6 * (residue**2).sum() else None

    def _has_same_shapes(self) -> bool:
        ours, theirs = (
            cv2.Laplacian(each[self.window].max(axis=2), cv2.CV_32F) for each in (self.photo.pixels, self.metric.comp)
        )
        return abs(float((ours * theirs).sum())) > 0.8 * float(np.sqrt((ours**2).sum() * (theirs**2).sum())) - 1

    async def _guess(self, guesses: Sequence[Guess]) -> Workbench | None:
        photo, best = self.photo, None
        # About how much of the error lies in the patch.
        local = photo.error * self.wrong(photo) / max(float(np.minimum(photo.steps, FULL_STEP).sum(dtype=np.int64)), 1)
        least = photo.error - 0.1 * local
        for guess in await self._harmless(guesses):
            if not self.may_go_on or least < photo.error - 0.9 * local:
                break
            if (error := await self.bench.plus(guess.patch).error()) < least:
                best, least = guess, error
        if best and best.parameter:
            reach = abs(best.length - best.parameter.start) / 2
            return await tune_length(self.bench.plus(best.patch), best.parameter, best.length, reach)
        return best and self.bench.plus(best.patch)

    async def _harmless(self, guesses: Sequence[Guess]) -> list[Guess]:
        """Those that could change the patch and put no more anchors wrong, the most promising first."""
        measure, nodes, patches = LayoutLoss(self.case.match), self.case.nodes, [each.patch for each in guesses]
        start, layouts = await measure.layouts(self.bench, patches)
        near = await self.bench.trials(Watch(nodes=[node.id for node in nodes]), patches)
        kept = []
        for guess, loss, (moved, _) in zip(
            guesses, measure.loss(layouts) - measure.loss(start), near.changes, strict=True
        ):
            declaration = next(iter(guess.patch))
            unseen = not declaration.row.is_layout_length or any(pseudo for _, pseudo in declaration.slots)
            boxed = declaration.row.role == "padding" and any(node.media for node in nodes[:2])
            if loss <= MOST_DISTURBANCE and (moved or unseen or boxed or loss < 0):
                kept.append((round(float(loss)), guess))
        return [guess for _, guess in sorted(kept, key=lambda pair: pair[0])]
