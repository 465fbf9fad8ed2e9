"""The search: type before spacing before paint, each confirmed by a picture."""

from itertools import combinations

import cv2
import numpy as np

from makeready.engine import off_loop
from makeready.imaging.arrays import channel_step
from makeready.match.correspondence import Correspondence
from makeready.match.pixel_error import Photo
from makeready.progress import progress
from makeready.repair.cascade import Declaration
from makeready.repair.idle_variables import restore_variables
from makeready.repair.layout import LayoutSolver
from makeready.repair.paint_wishes import PaintReader
from makeready.repair.parameters import parameters_for
from makeready.repair.probing import probe_leftovers
from makeready.repair.restyle import grant
from makeready.repair.shadows import settle_shadows
from makeready.repair.tuning import polish, tune_color, tune_length
from makeready.repair.type_reading import TypeReader, TypeVerdict
from makeready.repair.type_wishes import type_wishes
from makeready.repair.workbench import Patch, Workbench, as_css, joined, without
from makeready.store.workspace import Workspace

MOST_ROUNDS = 4
FEW_EDITS = 16
# An error this small, in pixels, is nothing that anyone could see.
NEGLIGIBLE = 4.0


class Search:
    def __init__(self, bench: Workbench, workspace: Workspace, first: Correspondence) -> None:
        self.bench = bench
        self.verdicts: list[TypeVerdict] = []
        self._type = TypeReader(bench, workspace)
        self._survey, self._surveyed = first, ""
        self._given_up: set[tuple[int, int | None, int]] = set()
        self._stages: list[set[Declaration]] = []
        self._best: tuple[float, Patch] = first.shot.error, {}

    async def correspondence(self) -> Correspondence:
        """Of the page under the present patch."""
        if as_css(self.bench.patch) != self._surveyed:
            self._survey, self._surveyed = await self.bench.correspondence(), as_css(self.bench.patch)
        return self._survey

    async def run(self) -> None:
        """Leaves the best patch that it met on the bench."""
        await restore_variables(self.bench)
        for number in range(MOST_ROUNDS):
            before = self._best[0]
            for step in (self._settle_type, self._settle_layout, self._settle_paint):
                if await self._is_over():
                    break
                known = set(self.bench.patch)
                await step()
                if added := self.bench.patch.keys() - known:
                    self._stages.append(added)
            if await self._is_over() or (number and self._best[0] > 0.97 * before):
                break
        self.bench.patch = self._best[1]
        if self.bench.patch:
            await restore_variables(self.bench)
        if not await self._is_over() and self._survey.faithful and len(self.bench.patch) <= FEW_EDITS:
            await self._drop_detours()
            await polish(self.bench, self._survey.snapshot)
        if not await self._is_over():
            await progress("Trying edits on what is left")
            await probe_leftovers(self.bench, await self.correspondence())

    async def _drop_detours(self) -> None:
        """A wrong edit and those that make up for it each seem needed. Only dropping them together shows otherwise."""
        for first, last in sorted(combinations(range(len(self._stages) + 1), 2), key=lambda span: span[0] - span[1])[
            1:8
        ]:
            rest = without(self.bench.patch, (each for stage in self._stages[first:last] for each in stage))
            if (
                rest
                and len(rest) < len(self.bench.patch) - 1
                and await self.bench.error(rest) <= await self.bench.error()
            ):
                self.bench.patch = rest

    async def _is_over(self) -> bool:
        error = await self.bench.error()
        if error < self._best[0]:
            self._best = error, self.bench.patch
        return error <= NEGLIGIBLE or not self.bench.has_time

    async def _settle_type(self) -> None:
        await progress("Solving type")
        match = await self.correspondence()
        verdicts = await self._type.verdicts(match)
        self.verdicts += verdicts
        for targets in type_wishes(match, verdicts) if verdicts else ():
            for patch in await grant(self.bench, match.snapshot, targets):
                self.bench.patch = joined(self.bench.patch, patch)

    async def _settle_layout(self) -> None:
        await progress("Solving spacing and sizes")
        for _ in range(MOST_ROUNDS):
            solver = LayoutSolver(self.bench, await self.correspondence())
            if solver.still_wrong() <= self._given_up:
                return
            if not await solver.solve():
                self._given_up = solver.still_wrong()
                return
            if await self._is_over():
                return

    async def _settle_paint(self) -> None:
        await progress("Solving colors and shapes")
        match = await self.correspondence()
        for targets in await off_loop(lambda: PaintReader(match, self.bench.metric, self.bench.reading).targets()):
            for patch in await grant(self.bench, match.snapshot, targets):
                before = await self.bench.shoot()
                if not self.bench.has_time or not await self.bench.keep_if_better(patch):
                    continue
                if not targets[0].property.endswith("color"):
                    await self._tune_radius(match, patch, before)
                # Glyphs that do not lie on the comp's fit it best when they fade into the ground.
                elif match.faithful or targets[0].property != "color":
                    await tune_color(self.bench, match.snapshot, list(patch), before)
        if not await self._is_over():
            await settle_shadows(self.bench, match)

    async def _tune_radius(self, match: Correspondence, patch: Patch, before: Photo) -> None:
        """A radius read off a photograph's or a gradient's corner may be a few pixels out."""
        shot = await self.bench.shoot()
        corners = await off_loop(lambda: cv2.dilate(channel_step(before.raw, shot.raw), np.ones((5, 5), np.uint8)) > 0)
        if shot.steps[corners].max() > 4 * self.bench.metric.noise:
            for parameter in await parameters_for(self.bench, match.snapshot, patch):
                if set(parameter.declarations) == set(patch) and parameter.start < 999:
                    return await tune_length(self.bench, parameter, parameter.start, parameter.start / 8)
        return None
