"""The search of one view: type before spacing before paint. Solvers propose, and this tries, keeps or drops."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any

import cv2
import numpy as np

from makeready.css.properties import property_of
from makeready.engine import off_loop
from makeready.imaging.arrays import channel_step
from makeready.match.correspondence import Correspondence
from makeready.match.pixel_error import Photo
from makeready.match.tolerances import RENDERED
from makeready.progress import progress
from makeready.repair import solvers
from makeready.repair.candidates import Case, Guess, OneOf, Restyle, Solver
from makeready.repair.cascade import Declaration
from makeready.repair.draft_search import lay_out
from makeready.repair.flow_search import FlowSearch
from makeready.repair.layout_search import LayoutSearch
from makeready.repair.objective import NEGLIGIBLE, Workbench
from makeready.repair.parameters import parameters_for
from makeready.repair.picture_search import probe_leftovers
from makeready.repair.restyle import grant
from makeready.repair.stand_ins import large_pushes
from makeready.repair.trial import Patch, Watch
from makeready.repair.tuning import polish, tune_color, tune_length

MOST_ROUNDS = 4
FEW_EDITS = 16
# A page that has needed this many edits is a draft, whose layout no single cause explains.
MANY_EDITS = 5
MOST_DETOURS = 7
MOST_SHORTCUTS = 6
# Alone, a shortcut must mend this share of the error. Less is left to the ordinary search.
MENDED = 0.5
# A round that leaves this share of the error was the last useful one.
STALLED = 0.97
MUCH, MOSTLY = 0.3, 0.7


class Search:
    def __init__(self, bench: Workbench) -> None:
        self.bench = self._best = bench
        self.memory: dict[object, Any] = {}
        self._given_up: set[tuple[int, int | None, int]] = set()
        self._saw_order = False
        self._stages: list[set[Declaration]] = []
        self.tolerances = RENDERED
        """As the latest look at the page shows them."""

    async def run(self) -> Workbench:
        """With the best patch that it met."""
        match = await self.bench.correspondence()
        self.bench.cascade.may_single_out &= match.tolerances.same_glyphs
        await self._take_shortcuts(match)
        stages = {"type": self._settle_type, "spacing and sizes": self._settle_layout, "paint": self._settle_paint}
        for number in range(MOST_ROUNDS):
            before = await self._best.error()
            for name, stage in stages.items():
                if await self._is_over():
                    break
                await progress(f"Solving {name}")
                known, match = set(self.bench.patch), await self.bench.correspondence()
                self.tolerances = match.tolerances
                await stage(match)
                if added := self.bench.patch.keys() - known:
                    self._stages.append(added)
            if await self._is_over() or (number and await self._best.error() > STALLED * before):
                break
        self.bench = self._best
        if self.bench.patch:
            await self._take_shortcuts(match)
        if not await self._is_over() and match.tolerances.same_pixels and len(self.bench.patch) <= FEW_EDITS:
            await self._drop_detours()
            await self._start_afresh()
            # Where most of the error stays, a fraction of a pixel only fits what else is wrong.
            if await self.bench.error() <= MOSTLY * await self.bench.under({}).error():
                self.bench = await polish(self.bench, match.snapshot)
        if not await self._is_over():
            await progress("Trying edits on what is left")
            self.bench = await probe_leftovers(self.bench, await self.bench.correspondence())
        return self.bench

    async def _is_over(self) -> bool:
        error = await self.bench.error()
        if error < await self._best.error():
            self._best = self.bench
        return error <= NEGLIGIBLE or not self.bench.has_time

    async def _take_shortcuts(self, match: Correspondence) -> None:
        """Before the search, on their own. After it, in place of the values that it found for the same elements."""
        candidates = [each for solver in solvers.SHORTCUTS for each in await solver(Case(self.bench, match))]
        if not (patches := [each.patch for each in candidates if isinstance(each, Guess)]):
            return
        styles = list(
            dict.fromkeys((slot, each.property) for patch in patches for each in patch for slot in each.slots)
        )
        idle, *changes = (await self.bench.trials(Watch(styles=styles), [{}, *patches], whole=True)).changes
        for patch in [each for each, change in zip(patches, changes, strict=True) if change != idle][:MOST_SHORTCUTS]:
            rivals = [each for each in self.bench.patch if any(map(each.competes_with, patch))]
            if self.bench.has_time and (rivals or not self.bench.patch):
                trial = self.bench.minus(rivals).plus(patch)
                if await trial.error() <= (1 if rivals else 1 - MENDED) * await self.bench.error():
                    self.bench = trial

    async def _drop_detours(self) -> None:
        """A wrong edit and those that make up for it each seem needed. Only dropping them together shows otherwise."""
        spans = sorted(combinations(range(len(self._stages) + 1), 2), key=lambda span: span[0] - span[1])
        for first, last in spans[1 : 1 + MOST_DETOURS]:
            rest = self.bench.minus(each for stage in self._stages[first:last] for each in stage)
            if 0 < len(rest.patch) < len(self.bench.patch) - 1 and await rest.error() <= await self.bench.error():
                self.bench = rest

    async def _start_afresh(self) -> None:
        """Edits that leave much of the error may imitate one that nothing measured, and keep it from being seen."""
        bare = self.bench.under({})
        if self.bench.patch and self.bench.has_time and await self.bench.error() > MUCH * await bare.error():
            fresh = await probe_leftovers(bare, await bare.correspondence())
            if await fresh.error() < MUCH * await self.bench.error():
                self.bench = fresh

    async def _settle_type(self, match: Correspondence) -> None:
        await self._restyle(match, solvers.TYPE)

    async def _settle_paint(self, match: Correspondence) -> None:
        await self._restyle(match, solvers.PAINT)

    async def _settle_layout(self, match: Correspondence) -> None:
        if len(self.bench.patch) >= MANY_EDITS:
            self.bench = await lay_out(self.bench, match)
            return
        for _ in range(MOST_ROUNDS):
            layout = LayoutSearch(self.bench, await self.bench.correspondence())
            if layout.still_wrong() <= self._given_up and not (layout.match.reordered and not self._saw_order):
                return
            self._saw_order = bool(layout.match.reordered)
            found_cause, self.bench = await layout.run(), layout.bench
            if not found_cause:
                self._given_up = layout.still_wrong()
            if not (found_cause or await self._trade_pushes()) or await self._is_over():
                return

    async def _trade_pushes(self) -> bool:
        """A keyword may fit only once its container is right, and by then a length has taken its place."""
        if not self.bench.has_time or not (pushes := await large_pushes(self.bench)):
            return False
        flow = FlowSearch(self.bench.minus(pushes), await self.bench.minus(pushes).correspondence())
        await flow.weigh()
        if traded := await flow.take_helpful(for_a_push=True):
            self.bench, self._given_up = flow.bench, set()
            if not pushes.keys().isdisjoint(self._best.patch):
                self._best = self.bench
        return traded

    async def _restyle(self, match: Correspondence, stage: Iterable[Solver]) -> None:
        for solver in stage:
            before = self.bench
            for each in () if await self._is_over() else await solver(Case(self.bench, match, self.memory)):
                if isinstance(each, OneOf) and not await self._is_over():
                    await self._pick(replace(each, patches=[x for x in each.patches if not _disguises(match, x)]))
                elif isinstance(each, Restyle):
                    for patch in await grant(self.bench, match.snapshot, each.targets):
                        self.bench = self.bench.plus(patch) if each.certain else await self._on_sight(match, patch)
            if self.bench is not before and not await self._is_over():
                match = await self.bench.correspondence()

    async def _pick(self, among: OneOf) -> None:
        """A later way must be clearly better than an earlier one."""
        start = await self.bench.error()
        least = (1 - among.share) * start
        best = among.patches[0] if among.certain and among.patches else {}
        for patch in among.patches:
            if self.bench.has_time and least > NEGLIGIBLE:
                error = await self.bench.plus(patch).error()
                if error < least - NEGLIGIBLE - 0.03 * min(start - least, least):
                    best, least = patch, error
        if best:
            self.bench = self.bench.plus(best)

    async def _on_sight(self, match: Correspondence, patch: Patch) -> Workbench:
        """With `patch` if the picture is better for it, tuned where a measurement may be a little out."""
        before, row = await self.bench.photo(), property_of(next(iter(patch)).effect)
        if _disguises(match, patch) or not self.bench.has_time or not (better := await self.bench.improved(patch)):
            return self.bench
        if row.role == "radius":
            return await _tune_radius(better, match, patch, before)
        # Glyphs that do not lie on the comp's fit it best when they fade into the ground.
        if row.kind == "color" and (match.tolerances.same_pixels or row.difference != "text-color"):
            return await tune_color(better, match.snapshot, list(patch), before)
        return better


def _disguises(match: Correspondence, patch: Patch) -> bool:
    return all(node in match.placeholders for each in patch for node, _ in each.slots)


async def _tune_radius(bench: Workbench, match: Correspondence, patch: Patch, before: Photo) -> Workbench:
    """A radius read off a photograph's or a gradient's corner may be a few pixels out."""
    photo = await bench.photo()
    corners = await off_loop(lambda: cv2.dilate(channel_step(before.raw, photo.raw), np.ones((5, 5), np.uint8)) > 0)
    if photo.steps[corners].max() > 4 * match.metric.noise:
        for parameter in await parameters_for(bench, match.snapshot, patch):
            if set(parameter.declarations) == set(patch) and parameter.start < 999:
                return await tune_length(bench, parameter, parameter.start, parameter.start / 8)
    return bench
