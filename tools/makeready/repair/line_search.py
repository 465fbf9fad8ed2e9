"""Turn one parameter at a time, in the page, and find the value at which it does most good."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.match.anchors import Anchor
from makeready.match.correspondence import Correspondence
from makeready.repair.candidates import Choice
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.objective import Workbench
from makeready.repair.parameters import Parameter
from makeready.repair.trial import Patch

PROBE = 2.0
SHORTLIST = 8
# After a move this far, lines or columns may have broken anew, and the slopes no longer hold.
REFLOW = 30
# A parameter's price in units of loss: an edit must put about one edge right to be worth making.
WORTH = 0.35


class Trial(NamedTuple):
    parameter: Parameter
    value: float | Patch
    """A length, or a keyword."""
    oddness: float = 0


@dataclass(frozen=True, eq=False)
class Option:
    source: Parameter | Choice
    patch: Patch
    length: float | None
    layout: Plane
    loss: float
    oddness: float

    @property
    def cost(self) -> float:
        return self.loss + WORTH * (self.source.price + self.oddness)


class LineSearch:
    """Holds a patch and the layout under it, and keeps the two in step."""

    def __init__(self, bench: Workbench, match: Correspondence, anchors: Sequence[Anchor] | None = None) -> None:
        self.bench, self.match, self.measure = bench, match, LayoutLoss(match, anchors)
        self.layout: Plane = np.array([each.now for each in self.measure.anchors])
        self.adopted: list[Patch] = []
        self._slopes: dict[Parameter, Plane] = {}

    @property
    def loss(self) -> float:
        return float(self.measure.loss(self.layout))

    async def layouts(self, patches: Sequence[Patch]) -> Plane:
        return (await self.measure.layouts(self.bench, patches))[1]

    def adopt(self, layout: Plane, *patches: Patch) -> None:
        if np.abs(layout - self.layout).max() > REFLOW:
            self._slopes.clear()
        for patch in patches:
            self.bench = self.bench.plus(patch)
        self.layout = layout
        self.adopted += patches

    async def slopes(self, parameters: Sequence[Parameter]) -> Plane:
        """How far a pixel of each parameter moves each anchor: turned up, or down where up moves nothing or jumps."""
        fresh = [parameter for parameter in parameters if parameter not in self._slopes]
        up = await self.layouts([parameter.at(parameter.start + PROBE) for parameter in fresh])
        self._slopes.update(zip(fresh, (up - self.layout) / PROBE, strict=True))
        idle = [parameter for parameter in fresh if parameter.start >= PROBE and not is_gentle(self._slopes[parameter])]
        down = await self.layouts([parameter.at(parameter.start - PROBE) for parameter in idle])
        self._slopes.update(
            (parameter, row) for parameter, row in zip(idle, (self.layout - down) / PROBE, strict=True) if row.any()
        )
        return np.array([self._slopes[parameter] for parameter in parameters]).reshape(
            len(parameters), len(self.layout)
        )

    async def calibrated(self, parameters: Sequence[Parameter]) -> list[Parameter]:
        """With a measured start where it was only assumed, as for a line height of `normal`."""
        rough = [each for each in parameters if each.parts[0].is_assumed]
        near, far = [await self.layouts([x.at(x.start + steps * PROBE) for x in rough]) for steps in (1, 2)]
        found = {}
        for each, moved, slope in zip(rough, near - self.layout, (far - near) / PROBE, strict=True):
            if slope.any():
                start = each.start + PROBE - float(moved @ slope / (slope @ slope))
                found[each] = replace(each, parts=(replace(each.parts[0], start=start, is_assumed=False),))
                self._slopes[found[each]] = slope
        return [found.get(each, each) for each in parameters]

    async def tried(self, trials: Sequence[Trial]) -> list[Option]:
        options = []
        patches = [
            each.parameter.at(each.value) if isinstance(each.value, int | float) else each.value for each in trials
        ]
        for (parameter, value, oddness), patch, layout in zip(
            trials, patches, await self.layouts(patches), strict=True
        ):
            length = max(value, parameter.row.least) if isinstance(value, int | float) else None
            options.append(Option(parameter, patch, length, layout, float(self.measure.loss(layout)), oddness))
        return options

    async def shortlist(self, parameters: Sequence[Parameter]) -> list[Option]:
        """The parameters that promise most if their effect stays in proportion, really tried."""
        promised = [
            (*self.measure.best_turn(self.layout, slope, parameter.row.least - parameter.start), parameter)
            for parameter, slope in zip(parameters, await self.slopes(parameters), strict=True)
        ]
        helpful = (each for each in promised if each[1] < self.loss)
        best = sorted(helpful, key=lambda each: each[1] + WORTH * each[2].price)[:SHORTLIST]
        return await self._refined(
            await self.tried([Trial(parameter, parameter.start + turn) for turn, _, parameter in best])
        )

    async def sweep(self, parameters: Sequence[Parameter]) -> list[Option]:
        """Large turns and keywords, for what a small turn cannot show: wrapping, limits, collapsed margins."""
        trials = []
        for parameter in parameters:
            if parameter.start:
                trials += [Trial(parameter, length) for length in parameter.far_lengths()]
                trials += [Trial(parameter, patch) for patch in parameter.keywords()]
        best: dict[object, Option] = {}
        for option in sorted(await self.tried(trials), key=lambda option: option.cost):
            if (option.layout != self.layout).any():
                best.setdefault(option.source, option)
        return await self._refined(list(best.values())[:SHORTLIST])

    async def _refined(self, options: list[Option]) -> list[Option]:
        """Each option after Newton steps from where it stands, at the round values near there."""
        for _ in range(2):
            if min((each.loss for each in options), default=0) == 0:
                break
            moving = _turned(options)
            probes = await self.tried([Trial(parameter, length + PROBE / 2) for _, parameter, length in moving])
            steps = []
            for (each, parameter, length), probe in zip(moving, probes, strict=True):
                slope = (probe.layout - each.layout) / (PROBE / 2)
                turn, promised = self.measure.best_turn(each.layout, slope, parameter.row.least - length)
                steps += [Trial(parameter, length + turn)] * (promised < each.loss)
            stepped = {each.source: each for each in await self.tried(steps)}
            options = [min(each, stepped.get(each.source, each), key=lambda option: option.loss) for each in options]
        floor = min((each.loss for each in options), default=0)
        finalists = [each for each in options if each.loss <= 1.2 * floor + 2 and each.loss < self.loss]
        rounded = [trial for _, parameter, length in _turned(finalists) for trial in self._round(parameter, length)]
        return [each for each in finalists if each.length is None] + await self.tried(rounded)

    def _round(self, parameter: Parameter, length: float) -> list[Trial]:
        unit, spellings = parameter.parts[0].unit, self.bench.cascade.spellings
        values = [*unit.round_lengths(length, coarse=not self.match.tolerances.same_glyphs), (length, 4)]
        if parameter.row.is_width and length > 200:
            values.append((round(length / 10) * 10, -0.02))
        trials = []
        for value, oddness in values:
            familiar, reversed_ = spellings[unit.write(value)] > 0, value < 0 <= parameter.start
            trials.append(Trial(parameter, value, self.measure.pickiness * oddness - 0.1 * familiar + 2 * reversed_))
        return trials + [Trial(parameter, patch, -0.12) for patch in parameter.keywords()]


def _turned(options: Sequence[Option]) -> list[tuple[Option, Parameter, float]]:
    return [
        (each, each.source, each.length)
        for each in options
        if each.length is not None and isinstance(each.source, Parameter)
    ]


def is_gentle(slope: Plane) -> bool:
    """It moves something, and makes nothing jump. A parameter on many rows may move the last by many pixels."""
    return bool(0.02 < np.abs(slope).max(initial=0) < 3 + 3 * len(np.unique(slope.round())))
