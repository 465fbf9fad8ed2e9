"""Solve spacing and sizes in the page: one cause if one explains it, else many at once."""

from collections.abc import Sequence

import numpy as np

from makeready.css.properties import DOWN
from makeready.match.steady import is_draft
from makeready.repair import solvers
from makeready.repair.candidates import Alternatives, Case, Choice
from makeready.repair.draft_search import lay_out
from makeready.repair.flow_search import FlowSearch
from makeready.repair.joint import lowest_turn, turn_jointly
from makeready.repair.line_search import WORTH, LineSearch, Option
from makeready.repair.objective import NEGLIGIBLE
from makeready.repair.parameters import Parameter
from makeready.repair.trial import without

# One edit that removes this share of the loss is taken for the cause, and at the second for certain.
ONE_CAUSE, ONLY_CAUSE = 0.8, 0.97
# Where none removes this share, the causes are many.
A_CAUSE = 0.3
# With this share of the error left, the picture is right.
EXACT = 0.00005
# A smaller miss, in pixels, does not come from a keyword or a line that broke.
LARGE_MISS = 2.5
MOST_STEPS = 10
RIVALS = 3


class LayoutSearch(LineSearch):
    _rearranged = False

    async def run(self) -> bool:
        """True if it stopped at one large cause, or at choices. A fresh look then shows better what is left."""
        start, self._flow = self.loss, FlowSearch(self.bench, self.match)
        await self._flow.weigh()
        if await self._flow.take_only_cause() or (self.loss < WORTH and await self._flow.take_helpful()):
            self.bench = self._flow.bench
            return True
        for step in range(MOST_STEPS):
            if self.loss < WORTH or not self.bench.has_time or not await self._step(first=not step):
                break
            if len(self.adopted) == 1 and self.loss <= (1 - ONE_CAUSE) * start:
                return True
        await self._drop_needless()
        return self._rearranged

    def still_wrong(self) -> set[tuple[int, int | None, int]]:
        wrong = zip(self.measure.anchors, self.measure.excess(self.layout), strict=True)
        return {(each.node, each.word, each.side) for each, excess in wrong if excess}

    async def _step(self, *, first: bool) -> bool:
        """Solvers are asked in turn, and the later ones only if no single edit has explained the misses."""
        misses = self.measure.misses(self.layout)
        case = Case(self.bench, self.match, anchors=self.measure.anchors, misses=misses.tolist())
        parameters: list[Parameter] = []
        options: list[Option] = []
        for solver in solvers.LAYOUT:
            candidates = list(await solver(case))
            if first and any([await self._choose(each) for each in candidates if isinstance(each, Alternatives)]):
                return True
            fresh = [each for each in candidates if isinstance(each, Parameter)]
            leading = bool(fresh) and not parameters
            parameters += fresh
            options += await self.shortlist(fresh)
            if not leading:
                continue
            if first:
                options += await self._as_options(self._flow.best_choices())
            if first and not self._explains(options, ONLY_CAUSE) and np.abs(misses).max() > LARGE_MISS:
                # The sweep is the slowest step, and can find nothing better than an edit that makes the picture right.
                if await self._take_on_sight([x for x in options if x.loss <= (1 - ONE_CAUSE) * self.loss], EXACT):
                    return False
                options += await self.sweep(await self._uneven(fresh))
            # In a picture of our own browser's, an edit that is only nearly right may hide a missing declaration.
            if self._explains(options, ONE_CAUSE) and not (first and self.match.tolerances.same_pixels):
                return await self._take(options)
            if first and await self._take_on_sight(options, 10 * EXACT):
                return False
            if first and not self._explains(options, ONE_CAUSE) and await self._flow.take_helpful():
                self.bench, self._rearranged = self._flow.bench, True
                return False
        if not self._explains(options, ONE_CAUSE):
            if first and await self._take_on_sight(options, (1 - ONE_CAUSE) / 2):
                return False
            # A choice that only helps a little is a coincidence, and so is a length that goes far for it.
            options = [each for each in options if isinstance(each.source, Parameter) and _is_modest(each)]
            if first and (is_draft(self.match) or all(each.loss > (1 - A_CAUSE) * self.loss for each in options)):
                self.bench = await lay_out(self.bench, self.match)
                return False
        elif first:
            return await self._take(options)
        best = min((option.cost for option in options), default=np.inf)
        return await turn_jointly(self, parameters, min(best, self.loss)) or (
            best < self.loss and await self._take(options)
        )

    async def _as_options(self, choices: Sequence[Choice]) -> list[Option]:
        layouts = await self.layouts([each.patch for each in choices])
        return [
            Option(each, each.patch, None, layout, float(self.measure.loss(layout)), 0)
            for each, layout in zip(choices, layouts, strict=True)
        ]

    async def _choose(self, among: Alternatives) -> bool:
        if not (faults := among.faults(self.layout)):
            return False
        counted = np.array([anchor.side % 2 in among.axes for anchor in self.measure.anchors])
        layouts = await self.layouts([each.patch for each in among.choices])
        ranks = [
            (
                among.faults(layout),
                self.measure.loss(np.where(counted, layout, self.measure.goal)) + choice.price,
                place,
            )
            for place, (choice, layout) in enumerate(zip(among.choices, layouts, strict=True))
        ]
        left, _, best = min(ranks, default=(faults, 0, 0))
        if left < faults:
            self.adopt(layouts[best], among.choices[best].patch)
        return left < faults

    async def _uneven(self, parameters: Sequence[Parameter]) -> list[Parameter]:
        """Those whose effect may not stay in proportion."""

        def is_even(each: Parameter) -> bool:
            return each.row.role in ("padding", "border") or (each.row.role, each.row.axis) == ("gap", DOWN)

        pairs = zip(parameters, await self.slopes(parameters), strict=True)
        return [each for each, slope in pairs if self.match.rewrapped or not slope.any() or not is_even(each)]

    async def _take_on_sight(self, options: Sequence[Option], left: float) -> bool:
        """A few mismatched anchors can hide the true cause. The picture cannot be fooled that way."""
        error = await self.bench.error()
        least, best = np.inf, None
        for option in _best_of_each([each for each in options if each.cost < 0.7 * self.loss + WORTH])[:RIVALS]:
            trial = self.bench.plus(option.patch)
            if (
                await trial.error() <= max(left * error, NEGLIGIBLE)
                and (total := await trial.overall_error()) < 0.9 * least
            ):
                least, best = total, option
                if total <= await trial.error():
                    break
        if best:
            self.adopt(best.layout, best.patch)
        return best is not None

    def _explains(self, options: Sequence[Option], share: float) -> bool:
        """Whether one of them removes `share` of the loss, and puts nothing wrong that was right."""
        right = self.measure.excess(self.layout) == 0
        return any(
            option.loss <= (1 - share) * self.loss
            and option.cost < self.loss
            and not (self.measure.excess(option.layout)[right] > 1).any()
            for option in options
        )

    async def _take(self, options: Sequence[Option]) -> bool:
        """The cheapest option. Where several place nearly all the anchors, the picture decides."""
        ranked = sorted(options, key=lambda option: option.cost)
        best = ranked[0]
        if best.loss < (1 - ONE_CAUSE) * self.loss and not self.adopted:
            enough, least = 10 * EXACT * await self.bench.overall_error(), np.inf
            rivals = [each for each in ranked if each.loss <= best.loss + 1]
            for each in dict.fromkeys([*_best_of_each(rivals)[:RIVALS], *rivals[:RIVALS]]):
                if least > enough and (error := await self.bench.plus(each.patch).overall_error()) < 0.9 * least:
                    best, least = each, error
        self.adopt(best.layout, best.patch)
        return True

    async def _drop_needless(self) -> None:
        """Later edits may have made an earlier one pointless."""
        groups = list(dict.fromkeys(map(tuple, self.adopted)))
        while len(groups) > 1 and self.bench.has_time:
            rests = [without(self.bench.patch, group) for group in groups]
            _, layouts = await self.measure.layouts(self.bench, rests, whole=True)
            losses = self.measure.loss(layouts)
            least = int(losses.argmin())
            if losses[least] > self.loss + WORTH / 2:
                return
            self.bench, self.layout = self.bench.minus(groups.pop(least)), layouts[least]


def _is_modest(option: Option) -> bool:
    source, length = option.source, option.length
    return length is None or not isinstance(source, Parameter) or length - source.start >= lowest_turn(source)


def _best_of_each(options: Sequence[Option]) -> list[Option]:
    """The cheapest option of each parameter, the cheapest first."""
    best: dict[object, Option] = {}
    for each in sorted(options, key=lambda option: option.cost):
        best.setdefault(each.source, each)
    return list(best.values())
