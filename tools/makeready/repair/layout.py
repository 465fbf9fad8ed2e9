"""Solve spacing and sizes in the page: one cause if one explains it, else many at once."""

from collections.abc import Sequence

import numpy as np

from makeready.match.correspondence import Correspondence
from makeready.repair.joint import turn_jointly
from makeready.repair.line_search import WORTH, LineSearch, Option
from makeready.repair.parameters import Parameter, parameters_for
from makeready.repair.rewrap import rewrap
from makeready.repair.suspects import LENGTHS, added_suspects, declared_suspects, fault_lines
from makeready.repair.workbench import Workbench, joined, without

# One edit that removes this share of the misfit is taken for the cause.
ONE_CAUSE = 0.8
# With this share of the error left, the picture is right.
EXACT = 0.00005
MOST_STEPS = 10
RIVALS = 3


class LayoutSolver(LineSearch):
    def __init__(self, bench: Workbench, match: Correspondence) -> None:
        super().__init__(bench, match)
        self.bench = bench

    async def solve(self) -> bool:
        """True if it stopped at one large cause. What seems left then is often a mismatch that a fresh look undoes."""
        start = self.loss
        for step in range(MOST_STEPS):
            if self.loss < WORTH or not self.bench.has_time or not await self._step(first=not step):
                break
            if len(self.turned) == 1 and self.loss <= (1 - ONE_CAUSE) * start:
                return True
        await self._drop_needless()
        return False

    def still_wrong(self) -> set[tuple[int, int | None, int]]:
        wrong = self.misfit.excess(self.layout) > 0
        return {
            (each.node, each.word, each.side)
            for each, is_wrong in zip(self.misfit.anchors, wrong, strict=True)
            if is_wrong
        }

    async def _step(self, *, first: bool) -> bool:
        snapshot, cascade, anchors = self.match.snapshot, self.bench.cascade, self.misfit.anchors
        misses = np.where(self.misfit.excess(self.layout) > 0, self.misfit.goal - self.layout, 0).tolist()
        nodes = fault_lines(snapshot, zip(anchors, misses, strict=True))
        axes = {anchor.side % 2 for anchor, miss in zip(anchors, misses, strict=True) if miss}
        parameters = await parameters_for(self.bench, snapshot, declared_suspects(cascade, snapshot, nodes))
        options = await self.shortlist(parameters)
        if first and not self._explains(options, 0.97) and max(map(abs, misses)) > 2.5:
            # The sweep is the slowest step, and can find nothing better than an edit that makes the picture right.
            if await self._take_on_sight([each for each in options if each.loss <= (1 - ONE_CAUSE) * self.loss], EXACT):
                return False
            options += await self.sweep(await self._uneven(parameters))
        if self._explains(options, ONE_CAUSE):
            return await self._take(options)
        if first and await self._take_on_sight(options, (1 - ONE_CAUSE) / 2):
            return False
        if first and any([await rewrap(self, block) for block in self.match.rewrapped]):
            return True
        own = [each for each in self.bench.patch if each.authored is None and each.property in LENGTHS]
        added = await parameters_for(
            self.bench, snapshot, [*own, *await added_suspects(cascade, snapshot, nodes, axes)]
        )
        options += await self.shortlist(added)
        best = min((option.cost for option in options), default=np.inf)
        if await turn_jointly(self, [*parameters, *added], min(best, self.loss)):
            return True
        return best < self.loss and await self._take(options)

    async def _uneven(self, parameters: Sequence[Parameter]) -> list[Parameter]:
        """Those whose effect may not stay in proportion."""
        slopes = await self.slopes(parameters)
        return [
            parameter
            for parameter, slope in zip(parameters, slopes, strict=True)
            if self.match.rewrapped or not slope.any() or not parameter.effect.startswith(("padding", "border", "row"))
        ]

    async def _take_on_sight(self, options: Sequence[Option], left: float) -> bool:
        """A few mismatched anchors can hide the true cause. The picture cannot be fooled that way."""
        by_parameter = {
            each.parameter: each for each in sorted(options, key=lambda each: -each.cost) if each.cost < 0.7 * self.loss
        }
        error = await self.bench.error()
        for option in sorted(by_parameter.values(), key=lambda each: each.cost)[:RIVALS]:
            if await self.bench.error(joined(self.bench.patch, option.patch)) <= left * error:
                self.adopt(option.patch, option.layout, [option.parameter])
                return True
        return False

    def _explains(self, options: Sequence[Option], share: float) -> bool:
        """Whether one of them removes `share` of the misfit, and puts nothing wrong that was right."""
        right = self.misfit.excess(self.layout) == 0
        return any(
            option.loss <= (1 - share) * self.loss
            and option.cost < self.loss
            and not (self.misfit.excess(option.layout)[right] > 1).any()
            for option in options
        )

    async def _take(self, options: Sequence[Option]) -> bool:
        """The cheapest option. Where several place nearly all the anchors, the picture decides."""
        ranked = sorted(options, key=lambda option: option.cost)
        best = ranked[0]
        if best.loss < 0.1 * self.loss and not self.turned:
            enough, least = 0.0005 * await self.bench.error(), np.inf
            rivals = [each for each in ranked if each.loss <= best.loss + 1]
            by_parameter = sorted(
                {each.parameter: each for each in reversed(rivals)}.values(), key=lambda each: each.cost
            )
            for each in dict.fromkeys([*by_parameter[:RIVALS], *rivals[:RIVALS]]):
                if (
                    least > enough
                    and (error := await self.bench.error(joined(self.bench.patch, each.patch))) < 0.9 * least
                ):
                    best, least = each, error
        self.adopt(best.patch, best.layout, [best.parameter])
        return True

    async def _drop_needless(self) -> None:
        """Later edits may have made an earlier one pointless."""
        groups = list(dict.fromkeys(tuple(parameter.declarations) for parameter in self.turned))
        while len(groups) > 1 and self.bench.has_time:
            _, layouts = await self.misfit.layouts([without(self.bench.patch, group) for group in groups], whole=True)
            losses = self.misfit.loss(layouts)
            least = int(losses.argmin())
            if losses[least] > self.loss + WORTH / 2:
                return
            self.bench.patch, self.layout = without(self.bench.patch, groups.pop(least)), layouts[least]
