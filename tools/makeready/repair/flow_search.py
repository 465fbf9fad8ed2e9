"""Choices before lengths. A length can imitate a keyword at one width, so keywords get the first word."""

from collections.abc import Sequence

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.match.correspondence import Correspondence
from makeready.repair import solvers
from makeready.repair.candidates import Case, Choice
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.line_search import WORTH, Option
from makeready.repair.objective import NEGLIGIBLE, Workbench

# A choice is the only cause if it leaves this share of the layout's loss, and then of the picture's error.
ONLY_CAUSE = 0.3, 0.05
# In a picture of our own browser's, one that leaves anchors wrong may imitate a length.
LEFT_IN_SAME_PIXELS = 0.002
RIVALS = 4
MOST_CHOICES = 12
# Of the breaks that a choice changes, the share that may stay: if it was measured, if a long length is all else
# that fits, and if it was only tried.
LEFT_MEASURED, LEFT_FOR_A_PUSH, LEFT_TRIED = 0.8, 0.4, 0.15
LEAST_GAIN = 1.5
# In pixels.
SLIGHT, LEAST_BREAK, LONG_BREAK = 4, 12, 40


class FlowSearch:
    """It counts the anchors of elements that changed places too, which no length may drag."""

    def __init__(self, bench: Workbench, match: Correspondence) -> None:
        self.bench, self.match = bench, match
        order = {node: place for place, node in enumerate(match.snapshot.nodes)}
        anchors = sorted(match.all_anchors, key=lambda each: (each.side % 2, order[each.node]))
        self.measure = LayoutLoss(match, anchors)
        self._across = sum(each.side % 2 == 0 for each in anchors)
        self.layout: Plane = np.array([each.now for each in anchors])
        self.options: list[Option] = []

    async def weigh(self, axes: Sequence[int] = (0, 1)) -> None:
        self.layout, _ = await self.measure.layouts(self.bench)
        misses = self.measure.misses(self.layout) * [each.side % 2 in axes for each in self.measure.anchors]
        if np.abs(misses).max(initial=0) > 0.6:
            case = Case(self.bench, self.match, anchors=self.measure.anchors, misses=misses.tolist())
            await self._try(
                [each for solver in solvers.FLOW for each in await solver(case) if isinstance(each, Choice)]
            )

    async def _try(self, choices: list[Choice]) -> None:
        _, layouts = await self.measure.layouts(self.bench, [each.patch for each in choices])
        self.options = [
            Option(choice, choice.patch, None, layout, float(loss), 0)
            for choice, layout, loss in zip(choices, layouts, self.measure.loss(layouts), strict=True)
            if (layout != self.layout).any()
        ]

    def best_choices(self) -> list[Choice]:
        """Those that lower the loss most, to compete with lengths."""
        ranked = sorted(self.options, key=lambda each: each.cost)[: 2 * RIVALS]
        return [each.source for each in ranked if isinstance(each.source, Choice)]

    async def take_only_cause(self) -> bool:
        enough = ONLY_CAUSE[0] * float(self.measure.loss(self.layout))
        best: dict[bytes, Option] = {}
        for each in sorted((each for each in self.options if each.loss <= enough), key=lambda each: each.cost):
            best.setdefault(each.layout.tobytes() + str([key.property for key in each.patch]).encode(), each)
        least, chosen = np.inf, None
        for each in list(best.values())[:RIVALS]:
            trial = self.bench.plus(each.patch)
            left = LEFT_IN_SAME_PIXELS if self.match.tolerances.same_pixels and each.loss > WORTH else ONLY_CAUSE[1]
            is_exact = least > NEGLIGIBLE and await trial.error() <= max(left * await self.bench.error(), NEGLIGIBLE)
            if is_exact and (error := await trial.overall_error()) < 0.8 * least:
                least, chosen = error, each
        if chosen is None:
            return False
        trial = self.bench.plus(chosen.patch)
        # A keyword may move things a pixel or two by chance. A length that also mends the other views is likelier.
        if np.abs(chosen.layout - self.layout).max() <= SLIGHT and least > await trial.error() + NEGLIGIBLE:
            return False
        self.bench = trial
        return True

    async def take_helpful(self, *, for_a_push: bool = False, least_break: float = 0) -> bool:
        """Among many faults, the choices after which neighbors miss alike, so that few lengths can do the rest."""
        for taken in range(MOST_CHOICES):
            rated = ((each, self._gain(each, for_a_push, least_break)) for each in self.options)
            gains = {each: gain for each, gain in rated if gain > LEAST_GAIN}
            if not gains or not self.bench.has_time:
                return taken > 0
            best = max(gains, key=gains.__getitem__)
            self.bench, self.layout = self.bench.plus(best.patch), best.layout
            await self._try([each.source for each in gains if each is not best and isinstance(each.source, Choice)])
        return True

    def _gain(self, option: Option, for_a_push: bool, least_break: float) -> float:
        before, after = self._breaks(self.layout), self._breaks(option.layout)
        changed = np.abs(before - after) > 0.5
        measured = isinstance(option.source, Choice) and option.source.measured
        left = LEFT_MEASURED if measured else LEFT_FOR_A_PUSH if for_a_push else LEFT_TRIED
        if before[changed].sum() < LEAST_BREAK or (not measured and (before - after).sum() < least_break):
            return 0
        if after[changed].sum() > left * before[changed].sum():
            # One length mends a break however long it is, so a measured choice may trade many for a few long ones.
            before, after = np.minimum(before, LONG_BREAK), np.minimum(after, LONG_BREAK)
            if not measured or after[changed].sum() > left * before[changed].sum():
                return 0
        gain = float(np.log1p(before / 4).sum() - np.log1p(after / 4).sum())
        gain += 0.1 * (float(self.measure.loss(self.layout)) - option.loss)
        return gain - 2 * WORTH * option.source.price

    def _breaks(self, layout: Plane) -> Plane:
        """How differently each anchor misses from the one before it. A shift that all share is one break."""
        across, down = np.split(self.measure.misses(layout), [self._across])
        steps = np.concatenate([np.diff(across, prepend=0, append=0), np.diff(down, prepend=0)])
        return np.asarray(np.maximum(np.abs(steps) - 1, 0))
