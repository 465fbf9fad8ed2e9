"""Turn one parameter at a time, in the page, and find the value at which it does most good."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.match.correspondence import Correspondence
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.parameters import Parameter
from makeready.repair.workbench import Patch, Stylist, joined

PROBE = 2.0
SHORTLIST = 8
# A parameter's price in units of loss: an edit must put about one edge right to be worth making.
WORTH = 0.35


class Trial(NamedTuple):
    parameter: Parameter
    value: float | Patch
    """A length, or a keyword."""
    oddness: float = 0


@dataclass(frozen=True, eq=False)
class Option:
    parameter: Parameter
    patch: Patch
    length: float | None
    layout: Plane
    loss: float
    oddness: float

    @property
    def cost(self) -> float:
        return self.loss + WORTH * (self.parameter.price + self.oddness)


class LineSearch:
    """Holds the layout under the stylist's patch, and keeps the two in step."""

    def __init__(self, stylist: Stylist, match: Correspondence) -> None:
        self.stylist, self.match = stylist, match
        self.misfit = LayoutLoss(stylist, match)
        self.layout: Plane = np.array([each.now for each in match.anchors])
        self.turned: list[Parameter] = []
        self._slopes: dict[Parameter, Plane] = {}

    @property
    def loss(self) -> float:
        return float(self.misfit.loss(self.layout))

    def adopt(self, patch: Patch, layout: Plane, parameters: Iterable[Parameter]) -> None:
        if np.abs(layout - self.layout).max() > 30:
            # Lines or columns may have broken anew, and what was learned about the parameters no longer holds.
            self._slopes.clear()
        self.stylist.patch, self.layout = joined(self.stylist.patch, patch), layout
        self.turned += parameters

    async def slopes(self, parameters: Sequence[Parameter]) -> Plane:
        """How far a pixel of each parameter moves each anchor: turned up, or down where up moves nothing or jumps."""
        fresh = [parameter for parameter in parameters if parameter not in self._slopes]
        _, up = await self.misfit.layouts([parameter.at(parameter.start + PROBE) for parameter in fresh])
        self._slopes.update(zip(fresh, (up - self.layout) / PROBE, strict=True))
        idle = [parameter for parameter in fresh if parameter.start >= PROBE and not is_gentle(self._slopes[parameter])]
        _, down = await self.misfit.layouts([parameter.at(parameter.start - PROBE) for parameter in idle])
        self._slopes.update(
            (parameter, row) for parameter, row in zip(idle, (self.layout - down) / PROBE, strict=True) if row.any()
        )
        return np.array([self._slopes[parameter] for parameter in parameters]).reshape(
            len(parameters), len(self.layout)
        )

    async def tried(self, settings: Sequence[Trial]) -> list[Option]:
        patches = [value if isinstance(value, dict) else parameter.at(value) for parameter, value, _ in settings]
        _, layouts = await self.misfit.layouts(patches)
        return [
            Option(
                parameter,
                patch,
                None if isinstance(value, dict) else max(value, parameter.least),
                layout,
                float(loss),
                odd,
            )
            for (parameter, value, odd), patch, layout, loss in zip(
                settings, patches, layouts, self.misfit.loss(layouts), strict=True
            )
        ]

    async def shortlist(self, parameters: Sequence[Parameter]) -> list[Option]:
        """The parameters that promise most if their effect stays in proportion, really tried."""
        promised = [
            (*self.misfit.best_turn(self.layout, slope, parameter.least - parameter.start), parameter)
            for parameter, slope in zip(parameters, await self.slopes(parameters), strict=True)
        ]
        helpful = (each for each in promised if each[1] < self.loss)
        best = sorted(helpful, key=lambda each: each[1] + WORTH * each[2].price)[:SHORTLIST]
        return await self._refined(
            await self.tried([Trial(parameter, parameter.start + turn) for turn, _, parameter in best])
        )

    async def sweep(self, parameters: Sequence[Parameter]) -> list[Option]:
        """Large turns and keywords, for what a small turn cannot show: wrapping, limits, collapsed margins."""
        settings = []
        for parameter in parameters:
            if parameter.start:
                settings += [Trial(parameter, length) for length in parameter.far_lengths()]
                settings += [Trial(parameter, patch) for patch in parameter.keywords()]
        best: dict[Parameter, Option] = {}
        for option in sorted(await self.tried(settings), key=lambda option: option.cost):
            if (option.layout != self.layout).any():
                best.setdefault(option.parameter, option)
        return await self._refined(list(best.values())[:SHORTLIST])

    async def _refined(self, options: list[Option]) -> list[Option]:
        """Each option after Newton steps from where it stands, at the round values near there."""
        for _ in range(2):
            if min((each.loss for each in options), default=0) == 0:
                break
            moving = [(each, each.length) for each in options if each.length is not None]
            probes = await self.tried([Trial(each.parameter, length + PROBE / 2) for each, length in moving])
            steps = []
            for (each, length), probe in zip(moving, probes, strict=True):
                slope = (probe.layout - each.layout) / (PROBE / 2)
                turn, promised = self.misfit.best_turn(each.layout, slope, each.parameter.least - length)
                steps += [Trial(each.parameter, length + turn)] * (promised < each.loss)
            stepped = {each.parameter: each for each in await self.tried(steps)}
            options = [min(each, stepped.get(each.parameter, each), key=lambda option: option.loss) for each in options]
        floor = min((each.loss for each in options), default=0)
        finalists = [each for each in options if each.loss <= 1.2 * floor + 2 and each.loss < self.loss]
        rounded = [
            setting
            for each in finalists
            if each.length is not None
            for setting in self._round(each.parameter, each.length)
        ]
        return [each for each in finalists if each.length is None] + await self.tried(rounded)

    def _round(self, parameter: Parameter, length: float) -> list[Trial]:
        unit, spellings = parameter.parts[0].unit, self.stylist.cascade.spellings
        values = [*unit.round_lengths(length), (length, 2)]
        if "width" in parameter.effect and length > 200:
            values.append((round(length / 10) * 10, -0.02))
        settings = [
            Trial(
                parameter,
                value,
                self.misfit.pickiness * oddness
                - 0.1 * (spellings[unit.write(value)] > 0)
                + 0.4 * (value < 0 <= parameter.start),
            )
            for value, oddness in values
        ]
        return settings + [Trial(parameter, patch, -0.12) for patch in parameter.keywords()]


def is_gentle(slope: Plane) -> bool:
    """It moves something, and makes nothing jump. A parameter on many rows may move the last by many pixels."""
    return bool(0.02 < np.abs(slope).max(initial=0) < 3 + 3 * len(np.unique(slope.round())))
