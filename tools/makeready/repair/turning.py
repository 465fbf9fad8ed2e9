"""Turn one knob at a time, in the page, and find the value at which it does most good."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.repair.knobs import Knob
from makeready.repair.misfit import Misfit
from makeready.repair.survey import Survey
from makeready.repair.workbench import Patch, Stylist, joined

PROBE = 2.0
SHORTLIST = 8
# A knob's price in units of loss: an edit must put about one edge right to be worth making.
WORTH = 0.35


class Setting(NamedTuple):
    knob: Knob
    value: float | Patch
    """A length, or a keyword."""
    oddness: float = 0


@dataclass(frozen=True, eq=False)
class Option:
    knob: Knob
    patch: Patch
    length: float | None
    layout: Plane
    loss: float
    oddness: float

    @property
    def cost(self) -> float:
        return self.loss + WORTH * (self.knob.price + self.oddness)


class Turner:
    """Holds the layout under the stylist's patch, and keeps the two in step."""

    def __init__(self, stylist: Stylist, survey: Survey) -> None:
        self.stylist, self.survey = stylist, survey
        self.misfit = Misfit(stylist, survey)
        self.layout: Plane = np.array([each.now for each in survey.anchors])
        self.turned: list[Knob] = []
        self._slopes: dict[Knob, Plane] = {}

    @property
    def loss(self) -> float:
        return float(self.misfit.loss(self.layout))

    def adopt(self, patch: Patch, layout: Plane, knobs: Iterable[Knob]) -> None:
        if np.abs(layout - self.layout).max() > 30:
            # Lines or columns may have broken anew, and what was learned about the knobs no longer holds.
            self._slopes.clear()
        self.stylist.patch, self.layout = joined(self.stylist.patch, patch), layout
        self.turned += knobs

    async def slopes(self, knobs: Sequence[Knob]) -> Plane:
        """How far a pixel of each knob moves each anchor: turned up, or down where up moves nothing or jumps."""
        fresh = [knob for knob in knobs if knob not in self._slopes]
        _, up = await self.misfit.layouts([knob.at(knob.start + PROBE) for knob in fresh])
        self._slopes.update(zip(fresh, (up - self.layout) / PROBE, strict=True))
        idle = [knob for knob in fresh if knob.start >= PROBE and not is_gentle(self._slopes[knob])]
        _, down = await self.misfit.layouts([knob.at(knob.start - PROBE) for knob in idle])
        self._slopes.update(
            (knob, row) for knob, row in zip(idle, (self.layout - down) / PROBE, strict=True) if row.any()
        )
        return np.array([self._slopes[knob] for knob in knobs]).reshape(len(knobs), len(self.layout))

    async def tried(self, settings: Sequence[Setting]) -> list[Option]:
        patches = [value if isinstance(value, dict) else knob.at(value) for knob, value, _ in settings]
        _, layouts = await self.misfit.layouts(patches)
        return [
            Option(knob, patch, None if isinstance(value, dict) else max(value, knob.least), layout, float(loss), odd)
            for (knob, value, odd), patch, layout, loss in zip(
                settings, patches, layouts, self.misfit.loss(layouts), strict=True
            )
        ]

    async def shortlist(self, knobs: Sequence[Knob]) -> list[Option]:
        """The knobs that promise most if their effect stays in proportion, really tried."""
        promised = [
            (*self.misfit.best_turn(self.layout, slope, knob.least - knob.start), knob)
            for knob, slope in zip(knobs, await self.slopes(knobs), strict=True)
        ]
        helpful = (each for each in promised if each[1] < self.loss)
        best = sorted(helpful, key=lambda each: each[1] + WORTH * each[2].price)[:SHORTLIST]
        return await self._refined(await self.tried([Setting(knob, knob.start + turn) for turn, _, knob in best]))

    async def sweep(self, knobs: Sequence[Knob]) -> list[Option]:
        """Large turns and keywords, for what a small turn cannot show: wrapping, limits, collapsed margins."""
        settings = []
        for knob in knobs:
            if knob.start:
                settings += [Setting(knob, length) for length in knob.far_lengths()]
                settings += [Setting(knob, patch) for patch in knob.keywords()]
        best: dict[Knob, Option] = {}
        for option in sorted(await self.tried(settings), key=lambda option: option.cost):
            if (option.layout != self.layout).any():
                best.setdefault(option.knob, option)
        return await self._refined(list(best.values())[:SHORTLIST])

    async def _refined(self, options: list[Option]) -> list[Option]:
        """Each option after Newton steps from where it stands, at the round values near there."""
        for _ in range(2):
            if min((each.loss for each in options), default=0) == 0:
                break
            moving = [(each, each.length) for each in options if each.length is not None]
            probes = await self.tried([Setting(each.knob, length + PROBE / 2) for each, length in moving])
            steps = []
            for (each, length), probe in zip(moving, probes, strict=True):
                slope = (probe.layout - each.layout) / (PROBE / 2)
                turn, promised = self.misfit.best_turn(each.layout, slope, each.knob.least - length)
                steps += [Setting(each.knob, length + turn)] * (promised < each.loss)
            stepped = {each.knob: each for each in await self.tried(steps)}
            options = [min(each, stepped.get(each.knob, each), key=lambda option: option.loss) for each in options]
        floor = min((each.loss for each in options), default=0)
        finalists = [each for each in options if each.loss <= 1.2 * floor + 2 and each.loss < self.loss]
        rounded = [
            setting for each in finalists if each.length is not None for setting in self._round(each.knob, each.length)
        ]
        return [each for each in finalists if each.length is None] + await self.tried(rounded)

    def _round(self, knob: Knob, length: float) -> list[Setting]:
        unit, spellings = knob.dials[0].unit, self.stylist.cascade.spellings
        values = [*unit.round_lengths(length), (length, 2)]
        if "width" in knob.effect and length > 200:
            values.append((round(length / 10) * 10, -0.02))
        settings = [
            Setting(
                knob,
                value,
                self.misfit.pickiness * oddness
                - 0.1 * (spellings[unit.write(value)] > 0)
                + 0.4 * (value < 0 <= knob.start),
            )
            for value, oddness in values
        ]
        return settings + [Setting(knob, patch, -0.12) for patch in knob.keywords()]


def is_gentle(slope: Plane) -> bool:
    """It moves something, and makes nothing jump. A knob on many rows may move the last by many pixels."""
    return bool(0.02 < np.abs(slope).max(initial=0) < 3 + 3 * len(np.unique(slope.round())))
