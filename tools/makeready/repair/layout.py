"""Solve spacing and sizes in the page, on layout alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from makeready.engine import off_loop
from makeready.imaging.arrays import Plane
from makeready.repair.joint import sparse_turns
from makeready.repair.knobs import Knob, knobs_for
from makeready.repair.misfit import Misfit
from makeready.repair.survey import Survey, breaks_there
from makeready.repair.suspects import added_suspects, declared_suspects, fault_lines, is_across, with_ancestors
from makeready.repair.workbench import Patch, Workbench, joined, without

PROBE = 2.0
SHORTLIST = 10
FACTORS = (0.6, 0.8, 1.25, 1.6)
# One edit that removes this share of the misfit is taken for the cause.
ONE_CAUSE = 0.75
MOST_STEPS = 8
MOST_BANS = 5
RIVALS = 4
# A knob's price in units of loss: an edit must put about one edge right to be worth making.
WORTH = 0.35


@dataclass(frozen=True, eq=False)
class Option:
    knob: Knob
    patch: Patch
    length: float | None
    """None for a keyword."""
    layout: Plane
    loss: float
    oddness: float = 0

    @property
    def cost(self) -> float:
        return self.loss + WORTH * (self.knob.price + self.oddness)


class LayoutSolver:
    def __init__(self, bench: Workbench, survey: Survey, *, may_add: bool) -> None:
        self.bench, self.survey, self.scene, self.may_add = bench, survey, survey.scene, may_add
        self.misfit = Misfit(bench, survey)
        self.layout: Plane = np.array([each.now for each in survey.anchors])
        self.turned: list[Knob] = []

    @property
    def loss(self) -> float:
        return float(self.misfit.loss(self.layout))

    async def solve(self) -> None:
        for step in range(MOST_STEPS):
            if self.loss < WORTH or not self.bench.has_time or not await self._step(first=not step):
                break
        await self._drop_needless()

    async def _step(self, *, first: bool) -> bool:
        misses = np.where(self.misfit.excess(self.layout) > 0, self.misfit.goal - self.layout, 0)
        nodes = fault_lines(self.scene, zip(self.misfit.anchors, misses.tolist(), strict=True))
        knobs = await knobs_for(self.bench, self.scene, declared_suspects(self.bench.cascade, self.scene, nodes))
        slopes = await self._slopes(knobs)
        options = await self._shortlist(knobs, slopes)
        if not self._explains(options, 0.97) and (first or self.survey.rewrapped):
            options += await self._sweep(knobs, slopes)
        if self._explains(options, ONE_CAUSE):
            return await self._take(options)
        if first and self.survey.rewrapped and await self._rewrap():
            return True
        if self.may_add:
            axes = {anchor.side % 2 for anchor, miss in zip(self.misfit.anchors, misses, strict=True) if miss}
            added = await added_suspects(self.bench.cascade, self.scene, nodes, axes)
            known = {each for knob in knobs for each in knob.declarations}
            more = await knobs_for(
                self.bench,
                self.scene,
                [
                    each
                    for each in [*self.bench.patch, *added]
                    if each not in known
                    and each.authored is None
                    and each.property not in ("font-size", "letter-spacing")
                ],
            )
            knobs, slopes = [*knobs, *more], np.vstack([slopes, await self._slopes(more)])
            options += await self._shortlist(more, slopes[len(knobs) - len(more) :])
        best = min((option.cost for option in options), default=np.inf)
        return await self._jointly(knobs, slopes, min(best, self.loss)) or (
            best < self.loss and await self._take(options)
        )

    def _explains(self, options: Sequence[Option], share: float) -> bool:
        return any(option.loss <= (1 - share) * self.loss and option.cost < self.loss for option in options)

    async def _slopes(self, knobs: Sequence[Knob]) -> Plane:
        """How far a pixel of each knob moves each anchor. Upward, or downward if that moves nothing."""
        _, up = await self.misfit.layouts([knob.at(knob.start + PROBE) for knob in knobs])
        slopes = (up - self.layout) / PROBE
        idle = [
            place
            for place, knob in enumerate(knobs)
            if knob.start - PROBE >= knob.least and not _is_gentle(slopes[place])
        ]
        _, down = await self.misfit.layouts([knobs[place].at(knobs[place].start - PROBE) for place in idle])
        for place, row in zip(idle, (self.layout - down) / PROBE, strict=True):
            slopes[place] = row if row.any() else slopes[place]
        return np.asarray(slopes)

    async def _try(self, wanted: Sequence[tuple[Knob, float | Patch, float]]) -> list[Option]:
        patches = [value if isinstance(value, dict) else knob.at(value) for knob, value, _ in wanted]
        _, layouts = await self.misfit.layouts(patches)
        return [
            Option(
                knob, patch, None if isinstance(value, dict) else max(value, knob.least), layout, float(loss), oddness
            )
            for (knob, value, oddness), patch, layout, loss in zip(
                wanted, patches, layouts, self.misfit.loss(layouts), strict=True
            )
        ]

    async def _shortlist(self, knobs: Sequence[Knob], slopes: Plane) -> list[Option]:
        """The knobs that promise most if their effect stays in proportion, really tried."""
        promised = [
            (*self.misfit.best_turn(self.layout, slope, knob.least - knob.start), knob)
            for knob, slope in zip(knobs, slopes, strict=True)
        ]
        best = sorted((each for each in promised if each[0]), key=lambda each: each[1] + WORTH * each[2].price)[
            :SHORTLIST
        ]
        return await self._refined(await self._try([(knob, knob.start + turn, 0) for turn, _, knob in best]))

    async def _sweep(self, knobs: Sequence[Knob], slopes: Plane) -> list[Option]:
        """Large turns and keywords, for what a small turn cannot show: wrapping, limits, collapsed margins."""
        wanted: list[tuple[Knob, float | Patch, float]] = []
        for knob, slope in zip(knobs, slopes, strict=True):
            sized = any(word in knob.effect for word in ("width", "height", "basis"))
            if knob.start and (sized or self.survey.rewrapped or not slope.any() or knob.price <= 1):
                wanted += [(knob, knob.start * factor, 0) for factor in FACTORS]
                wanted += [(knob, patch, 0) for patch in knob.keywords()]
                wanted.append((knob, 0, 0))
        best: dict[Knob, Option] = {}
        for option in sorted(await self._try(wanted), key=lambda option: option.loss):
            if (option.layout != self.layout).any():
                best.setdefault(option.knob, option)
        return await self._refined(list(best.values())[:SHORTLIST])

    async def _refined(self, options: list[Option]) -> list[Option]:
        """Each option after Newton steps from where it stands, at the roundest value that does as well."""
        done = [each for each in options if each.length is None]
        moving = [(each, each.length) for each in options if each.length is not None]
        for _ in range(2):
            unsettled = [(each, length) for each, length in moving if each.loss > 0]
            probes = await self._try([(each.knob, length + PROBE / 2, 0) for each, length in unsettled])
            wanted: list[tuple[Knob, float | Patch, float]] = []
            for (each, length), probe in zip(unsettled, probes, strict=True):
                slope = (probe.layout - each.layout) / (PROBE / 2)
                wanted.append(
                    (each.knob, length + self.misfit.best_turn(each.layout, slope, each.knob.least - length)[0], 0)
                )
            better = {each.knob: each for each in await self._try(wanted)}
            kept = [min(each, better.get(each.knob, each), key=lambda option: option.loss) for each, _ in moving]
            moving = [(each, each.length) for each in kept if each.length is not None]
        floor = min((each.loss for each, _ in moving), default=0)
        finalists = [(each, length) for each, length in moving if each.loss <= 1.3 * floor + 3]
        return done + await self._try(
            [entry for each, length in finalists for entry in self._round_values(each.knob, length)]
        )

    def _round_values(self, knob: Knob, length: float) -> list[tuple[Knob, float | Patch, float]]:
        unit, spellings = knob.dials[0].unit, self.bench.cascade.spellings
        values = [*unit.round_lengths(length), (length, 0.5)]
        if "width" in knob.effect and length > 200:
            values += [(round(length / 10) * 10, -0.02)]
        return [
            *(
                (knob, value, oddness - 0.1 * (spellings[unit.write(value)] > 0) + 0.4 * (value < 0 <= knob.start))
                for value, oddness in values
            ),
            *((knob, patch, -0.12) for patch in knob.keywords()),
        ]

    async def _take(self, options: Sequence[Option]) -> bool:
        """The cheapest option. Where several place the anchors equally well, the picture decides."""
        ranked = sorted(options, key=lambda option: option.cost)
        best = ranked[0]
        if best.loss < 0.1 * self.loss:
            enough = 0.0005 * await self.bench.error()
            rivals = [each for each in ranked if each.loss <= best.loss + 1.5]
            by_knob = sorted({each.knob: each for each in reversed(rivals)}.values(), key=lambda each: each.cost)
            least = np.inf
            for each in dict.fromkeys([best, *by_knob[:RIVALS], *rivals[:RIVALS]]):
                if (
                    least > enough
                    and (error := await self.bench.error(joined(self.bench.patch, each.patch))) < 0.9 * least
                ):
                    best, least = each, error
        self._adopt(best.patch, best.layout, [best.knob])
        return True

    def _adopt(self, patch: Patch, layout: Plane, knobs: Sequence[Knob]) -> None:
        self.bench.patch, self.layout = joined(self.bench.patch, patch), layout
        self.turned += knobs

    async def _rewrap(self) -> bool:
        """Give each block whose lines break elsewhere the width that the comp's lines need."""
        changed = False
        for block in self.survey.rewrapped:
            words, node = self.survey.blocks[block], self.scene.nodes[block]
            own = np.array(
                [
                    anchor.side == 1 and anchor.word is not None and self.scene.block_of(anchor.node) is node
                    for anchor in self.misfit.anchors
                ]
            )

            def ragged(layout: Plane, own: Plane = own, node_height: float = words[0].word.box.height) -> int:
                return int((np.abs(np.diff((layout - self.misfit.goal)[own])) > 0.4 * node_height).sum())

            if not ragged(self.layout):
                continue
            starts = [
                0,
                *(place + 1 for place in range(len(words) - 1) if breaks_there(words[place], words[place + 1])),
            ]
            longest = max(
                words[end - 1].there.right - words[start].there.x
                for start, end in zip(starts, [*starts[1:], len(words)], strict=True)
            )
            declarations = [
                each
                for each in declared_suspects(self.bench.cascade, self.scene, with_ancestors(self.scene, [block]))
                if is_across(each.property)
            ]
            if self.may_add:
                declarations += (await self.bench.cascade.additions([(block, "max-width")]))[block, "max-width"]
            changes = [longest + spare - node.box.width for spare in (2, 8, 20, 40, 70)]
            wanted: list[tuple[Knob, float | Patch, float]] = []
            for knob in await knobs_for(self.bench, self.scene, declarations):
                share = 1 if "width" in knob.effect else -1 / len(knob.dials)
                wanted += [(knob, round(knob.start + share * change), 0) for change in changes]
            options = [each for each in await self._try(wanted) if ragged(each.layout) < ragged(self.layout)]
            across = np.array([anchor.side % 2 == 0 for anchor in self.misfit.anchors])
            if options:
                best = min(
                    options,
                    key=lambda each: (
                        ragged(each.layout),
                        float(self.misfit.loss(np.where(across, each.layout, self.misfit.goal))) + each.knob.price,
                    ),
                )
                self._adopt(best.patch, best.layout, [best.knob])
                changed = True
        return changed

    async def _jointly(self, knobs: Sequence[Knob], slopes: Plane, to_beat: float) -> bool:
        """Many causes at once. A knob that does not act as predicted is barred, and the rest solved again."""
        cheapest: dict[bytes, int] = {}
        for place in sorted(range(len(knobs)), key=lambda place: knobs[place].price):
            if _is_gentle(slopes[place]):
                cheapest.setdefault(slopes[place].round(1).tobytes() + bytes([knobs[place].least < 0]), place)
        if not cheapest:
            return False
        knobs, slopes = [knobs[place] for place in cheapest.values()], slopes[list(cheapest.values())]
        prices = np.array([knob.price + 0.3 * (knob.least < 0 and knob.start <= 0) for knob in knobs])
        bounds = np.array([(min(0, knob.least - knob.start), 2000.0) for knob in knobs])
        misfit = self.misfit
        for attempt in range(MOST_BANS):
            turns = await off_loop(
                sparse_turns, slopes, misfit.goal - self.layout, misfit.slack, misfit.weight, prices, bounds
            )
            chosen = np.flatnonzero(turns).tolist()
            _, alone = await misfit.layouts([knobs[place].at(knobs[place].start + turns[place]) for place in chosen])
            surprises = np.abs(alone - self.layout - turns[chosen, None] * slopes[chosen]).max(axis=1, initial=0)
            odd = [
                place
                for place, surprise in zip(chosen, surprises, strict=True)
                if surprise > 1.1 + 0.1 * abs(turns[place])
            ]
            odd += _overlapping(knobs, chosen, turns)
            if not odd or attempt == MOST_BANS - 1 or not self.bench.has_time:
                break
            for place in odd:
                bounds[place, int(turns[place] > 0)] = 0
        chosen = [place for place in chosen if place not in odd]
        patch: Patch = {}
        lengths = self._rounded_together([knobs[place] for place in chosen], slopes[chosen], turns[chosen])
        for place, length in zip(chosen, lengths, strict=True):
            patch |= knobs[place].at(length) if abs(length - knobs[place].start) > 0.01 else {}
        _, (layout,) = await misfit.layouts([patch])
        if not patch or misfit.loss(layout) + WORTH * prices[chosen].sum() / 2 >= to_beat:
            return False
        self._adopt(patch, layout, [knobs[place] for place in chosen])
        return True

    def _rounded_together(self, knobs: Sequence[Knob], slopes: Plane, turns: Plane) -> list[float]:
        """Round values for all the knobs, each chosen to make up for the others' rounding."""
        choices = [
            [*knob.dials[0].unit.round_lengths(knob.start + turn), (knob.start + turn, 0.6)]
            for knob, turn in zip(knobs, turns, strict=True)
        ]
        turns = np.array(
            [
                min(options, key=lambda entry: abs(entry[0] - knob.start - turn) + 3 * entry[1])[0] - knob.start
                for options, knob, turn in zip(choices, knobs, turns, strict=True)
            ]
        )
        for _ in range(3):
            for place, (knob, options) in enumerate(zip(knobs, choices, strict=True)):
                lengths, oddness = np.array([*options, (knob.start, -1)]).T
                layouts = self.layout + turns @ slopes + (lengths - knob.start - turns[place])[:, None] * slopes[place]
                turns[place] = lengths[(self.misfit.loss(layouts) + WORTH * oddness).argmin()] - knob.start
        return [knob.start + float(turn) for knob, turn in zip(knobs, turns, strict=True)]

    async def _drop_needless(self) -> None:
        """Later edits may have made an earlier one pointless."""
        groups = list({tuple(knob.declarations): None for knob in self.turned})
        while len(groups) > 1 and self.bench.has_time:
            _, layouts = await self.misfit.layouts([without(self.bench.patch, group) for group in groups], whole=True)
            losses = self.misfit.loss(layouts)
            if losses.min() > self.loss + WORTH / 2:
                return
            self.bench.patch, self.layout = (
                without(self.bench.patch, groups.pop(int(losses.argmin()))),
                layouts[losses.argmin()],
            )


def _is_gentle(slope: Plane) -> bool:
    """It moves something, and makes nothing jump."""
    return bool(
        0.02 < np.abs(slope).max(initial=0) < 60 and np.sort(np.abs(slope))[-1] < 6 + 4 * len(np.unique(slope.round()))
    )


def _overlapping(knobs: Sequence[Knob], chosen: Sequence[int], turns: Plane) -> list[int]:
    """Those of the chosen knobs that set a declaration which a more turned one sets too."""
    taken: set[object] = set()
    clashing = []
    for place in sorted(chosen, key=lambda place: -abs(turns[place]) * len(knobs[place].dials)):
        mine = set(knobs[place].declarations)
        if mine & taken:
            clashing.append(place)
        taken |= mine
    return clashing
