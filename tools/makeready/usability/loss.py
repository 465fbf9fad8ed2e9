"""What the repair search lowers for one problem: the number of widths that have it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from makeready.browser.repair_scripts import meets
from makeready.css.properties import property_of
from makeready.imaging.arrays import Plane
from makeready.models.repair import Edit
from makeready.repair.cascade import Declaration
from makeready.repair.objective import Aspect, View
from makeready.repair.patch import patch_css
from makeready.repair.trial import Patch, Watch
from makeready.usability.faults import LAYOUT, PAINT, SIZES, Key, Problem, WidthReading
from makeready.usability.sweep import Sweep

# What a problem at one width weighs against the prices of edits.
WEIGHT = 4


@dataclass(frozen=True)
class EditedPage:
    """Edits, and how the page reads with them."""

    edits: list[Edit]
    readings: dict[int, WidthReading]
    base: str = ""
    """CSS that lies under the edits."""

    @property
    def keys(self) -> set[Key]:
        return {key for each in self.readings.values() for key in each.keys}

    def css(self, more: Sequence[Edit] = ()) -> str:
        return f"{self.base}\n{patch_css([*self.edits, *more])}"


class ProblemLoss:
    """A state says, for each width, whether the problem is there."""

    watch = Watch()

    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    def read(self, values: Sequence[dict[int, WidthReading]]) -> Plane:
        [readings] = values
        return np.array([x in readings and self._problem.key in readings[x].keys for x in self._problem.faults], float)

    def loss(self, state: Plane) -> Plane:
        return np.asarray(WEIGHT * state.sum(axis=-1))


@dataclass(eq=False, kw_only=True)
class SweptView(View):
    """The page at every width. A trial that does harm, or leaves the problem at `width`, gains nothing."""

    sweep: Sweep
    before: EditedPage
    problem: Problem
    width: int
    edits: dict[tuple[Declaration, str], Edit] = field(default_factory=dict)
    """How each part of a candidate is written."""
    _tried: dict[object, EditedPage] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.losses["layout"] = ProblemLoss(self.problem)

    async def states(self, aspect: Aspect, patch: Patch, trials: Sequence[Patch] = (), *, whole: bool = False) -> Plane:
        patches = [patch, *(each if whole else {**patch, **each} for each in trials)]
        return np.array([self.losses[aspect].read([(await self.under(each)).readings]) for each in patches])

    async def under(self, patch: Patch) -> EditedPage:
        if patch and (key := frozenset(patch.items())) not in self._tried:
            self._tried[key] = await self._read([edit for part, edit in self.edits.items() if part in key])
        return self._tried.get(frozenset(patch.items()), self.before)

    async def _read(self, edits: list[Edit]) -> EditedPage:
        sweep, problem, width, home = self.sweep, self.problem, self.width, self.sweep.home.width
        await sweep.page.set_css(self.before.css(edits))
        readings, is_paint = dict(self.before.readings), problem.kind == "contrast"
        kinds = LAYOUT + (PAINT if is_paint else SIZES)
        widths = [x for x in (*sweep.widths, *(end for each in problem.ranges for end in each)) if x in readings]
        for each in dict.fromkeys([width, *[home] * (home in readings), *sorted(widths)]):
            was = readings[each]
            if is_paint and "contrast" not in was.kinds:
                continue
            await sweep.resize(each)
            if each != width and not await self._reaches(edits):
                continue
            grounds = was.grounds if all(property_of(edit.property).is_ink for edit in edits) else None
            now = await sweep.read(each, tuple(kind for kind in was.kinds if kind in kinds), grounds)
            is_spared = each == home and problem.key not in was.keys
            is_harmed = is_spared and _look_of(now, is_paint) != _look_of(was, is_paint)
            # What goes wrong on a narrower screen is a problem for the next edit.
            is_worse = bool(now.keys - was.keys) and (each >= width or problem.kind not in LAYOUT)
            if is_worse or is_harmed or (each == width and problem.key in now.keys):
                return self.before
            kept = [fault for fault in was.faults if fault.kind not in kinds]
            readings[each] = WidthReading(
                [*now.faults, *kept], now.texts or was.texts, now.shape, was.kinds, now.grounds or was.grounds
            )
        # The widths between were read only to find where problems end.
        readings = {x: readings[x] for x in readings if x in widths or x == width}
        return EditedPage([*self.before.edits, *edits], readings, self.before.base)

    async def _reaches(self, edits: Sequence[Edit]) -> bool:
        queries = list(map(media_queries, edits))
        return not all(queries) or any(await meets(self.sweep.page, [own[-1] for own in queries]))


def media_queries(edit: Edit) -> list[str]:
    return [each for each in edit.wrappers if each.startswith("@media")]


def _look_of(reading: WidthReading, is_paint: bool) -> object:
    return [(each.ink, each.ground) for each in reading.texts] if is_paint else reading.shape
