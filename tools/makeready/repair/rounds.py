"""Mend the views round by round: type and color, then across, then down, then paint. The judge looks again between."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product

from makeready.css.properties import ACROSS, DOWN, property_of
from makeready.judge.differences import Discrepancy
from makeready.progress import progress
from makeready.repair.candidates import Candidate, Parameter
from makeready.repair.damage import WIDTHS
from makeready.repair.directions import follow_direction
from makeready.repair.few_causes import NO_GAIN, FewCauses
from makeready.repair.judged import JudgedView, JudgedViews
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.objective import StyleLoss
from makeready.repair.picture_trials import PictureTrials
from makeready.repair.pruning import prune
from makeready.repair.revisions import drops, roundings, simplifications
from makeready.repair.solvers import styles
from makeready.repair.solvers.flow import flows, line_joins, realignments
from makeready.repair.solvers.fluid import centerings, fills, hugs, middles, proportions
from makeready.repair.solvers.lengths import LAYOUT_KINDS, axes_of, lengths
from makeready.repair.solvers.restyles import restyles
from makeready.repair.solvers.slips import slips, window_fits
from makeready.repair.solvers.stacks import closings, frames, releases, smaller_gaps
from makeready.repair.steps import Step, patch_of
from makeready.repair.veto import Veto

Stage = Callable[[], Awaitable[object]]
# Across and down, beside the lengths.
SOLVERS = (flows, fills), (realignments, smaller_gaps, closings, proportions)
MOST_ROUNDS, FEW = 4, 3
MOST_PASSES, MOST_DEPTH = 3, 5
# The time that a view's heights take with their verdict, beside that of its widths.
DOWN_SHARE = 0.8
# A price below which an edit needs no rival.
CHEAP = 0.75
# A share of the picture.
WIDE_GROUND = 0.1
# In square pixels, and in differences.
LONG_PAGE, MANY = 3_000_000, 24


@dataclass(eq=False)
class Rounds:
    views: JudgedViews
    veto: Veto
    _tried: set[object] = field(default_factory=set)
    """Differences, with their values, for which all was tried."""
    _kept: set[object] = field(default_factory=set)
    """What was set without a trial, which is done once."""
    _is_strict: bool = True
    """Against an export, the first round adds no length that the judge did not name, and moves nothing in a container
    that is a few pixels off: that may still be put right."""

    async def run(self) -> None:
        search, pictures = self.views.search, PictureTrials(self.views)
        await self._faces()
        if self._is_long:
            await self._sketch()
        await self._in_turn(pictures.reveal)
        for left in reversed(range(MOST_ROUNDS)):
            before = search.patch
            await self._round(pictures, is_late=left <= 1)
            if self._relax() and search.may_go_on:
                continue
            # Only near the end, since a right edit can look wrong until the faults around it are mended too.
            is_ending = search.patch == before or left <= 1 or not search.may_go_on
            has_vetoed = is_ending and await self.veto.doubtful_steps()
            if (search.patch == before and not has_vetoed) or (is_ending and not search.may_go_on):
                break
        await self.veto.idle_steps()
        await FewCauses(self.views).explain()
        self._hold_layout()
        may_round = not any(each.verdict.is_exact for each in self.views.judged)
        await prune(search, lambda _: [*simplifications(search), *(roundings(search) if may_round else ())])
        await search.spare_widths()
        await progress("Confirming the repairs")
        await self.veto.harmed_views()
        await follow_direction(search, may_turn=not self.veto.given_up)

    async def _sketch(self) -> None:
        """What needs no picture, on as few verdicts as will do."""
        across, down = partial(self._along, ACROSS), partial(self._along, DOWN)
        await self._in_turn(self._slips, partial(_at_once, self._arrange, self._retype), self._retype)
        await self._in_turn(self._heights, partial(_at_once, across, self._retype), self._heights, down)
        self._relax()
        await self._in_turn(partial(_at_once, across, self._colors), down)

    async def _round(self, pictures: PictureTrials, *, is_late: bool) -> None:
        search, before = self.views.search, self.views.search.patch
        await self._in_turn(self._grounds, self._slips, self._arrange, pictures.paint_first, self._type, self._layout)
        await search.spare_widths()
        # What is in its place is measured best.
        if is_late or search.patch == before:
            await self._in_turn(self._colors, pictures.paint)
            await search.spare_widths()

    async def _in_turn(self, *stages: Stage) -> None:
        """Each on a fresh verdict."""
        for stage in stages:
            if self.views.search.may_go_on:
                await self.views.look()
            if self.views.search.may_go_on and not self.views.is_met:
                await stage()

    @property
    def _is_long(self) -> bool:
        """Whether pictures are dear and much is wrong, so that what needs none goes first."""
        verdicts = [each.verdict for each in self.views.judged]
        return any(each.scene.frame.area > LONG_PAGE and len(each.differences) > MANY for each in verdicts)

    def _relax(self) -> bool:
        """Whether that lets more be tried."""
        held_back = self._is_strict and not self.views.is_exact
        self._is_strict = False
        if held_back:
            self._tried.clear()
        return held_back

    async def _grounds(self) -> None:
        """All that lies on a wrong background is measured badly."""
        cases = list(map(self.views.case, self.views.judged))
        is_due = any(
            x.kind == "fill" and x.there.area > WIDE_GROUND * case.verdict.scene.frame.area
            for case in cases
            for x in case.differences
        )
        if is_due:
            await self._restyle(["background-color"])

    async def _slips(self) -> None:
        for each in self.views.in_order:
            await self._try_on_layout(each, await slips(self.views.case(each)))

    async def _try_on_layout(self, judged: JudgedView, candidates: Sequence[Candidate]) -> None:
        if candidates:
            self._hold_layout()
            await self.views.search.descend(judged.view, "layout", candidates)

    async def _arrange(self) -> None:
        """Rows and columns go first, since little is measured well in a box that is stacked the wrong way."""
        for each in self.views.in_order:
            case = self.views.case(each)
            wrong = [x for x in case.differences if x.first.is_layout_mode()]
            for candidates in (await window_fits(case), middles(case), await hugs(case), await flows(case, wrong)):
                await self._try_on_layout(each, candidates)
            for step in self._keep_untried(each, await line_joins(case)):
                await self.views.search.confine(step, [], WIDTHS[-3:])
        await self._heights()

    async def _heights(self) -> None:
        """A fixed height that is not the design's hides what is wrong inside it, and displaces all below."""
        for each in self.views.in_order:
            case = self.views.case(each)
            self._keep_untried(each, [*await releases(case), *frames(case), *await centerings(case)])

    def _keep_untried(self, judged: JudgedView, candidates: Sequence[Candidate]) -> list[Step]:
        """What is surely wrong, but gains nothing until the lengths around it are solved too."""
        search, kept = self.views.search, []
        for each in candidates:
            if (key := (judged, next(iter(each.patch)))) not in self._kept:
                self._kept.add(key)
                search.keep(Step(each.patch, judged.view, None, each.reason, 1, each.price))
                kept.append(search.steps[-1])
        return kept

    async def _faces(self) -> None:
        """In another face, every size, weight and tracking is measured wrongly. Some texts show theirs only later."""
        await self._in_turn(*[partial(self._restyle, styles.FACES)] * 2)

    async def _type(self) -> None:
        """Twice, since a tracking shows only at the right size, and every length depends on both."""
        if await self._restyle(styles.TYPE):
            await self._in_turn(self._retype)

    async def _retype(self) -> None:
        await self._restyle(styles.TYPE)

    async def _colors(self) -> None:
        await self._restyle(styles.PAINT)

    async def _restyle(self, properties: Collection[str]) -> bool:
        cases, known = [self.views.case(each) for each in self.views.judged], list(self.views.search.steps)
        wanted = dict(zip(self.views.judged, styles.wanted(cases, properties), strict=True))
        if not any(wanted.values()):
            return False
        await progress("Solving type and color")
        for each, case in zip(self.views.judged, cases, strict=True):
            each.view.losses["style"] = StyleLoss(
                [*wanted[each], *await styles.guards(case, cases, list(wanted.values()))]
            )
        # Sizes first, since a line height or a tracking may be written as a share of one.
        for is_size, each in product((True, False), self.views.in_order):
            own = {x: y for x, y in wanted[each].items() if (property_of(x.property).role == "type-size") == is_size}
            for _ in range(MOST_PASSES if own else 0):
                candidates = await restyles((case := self.views.case(each)).stylist, each.view.snapshot, dict(own))
                if not await self.views.search.descend(each.view, "style", await styles.priced(case, candidates)):
                    break
        return self.views.search.steps != known

    def _hold_layout(self) -> None:
        for each in self.views.judged:
            kept = [x for x in each.verdict.discrepancies if x not in self.views.case(each).differences]
            each.view.losses["layout"] = LayoutLoss(each.verdict, kept, is_strict=self._is_strict)

    async def _layout(self) -> None:
        if not any(self._misplaced(each, axis) for each in self.views.judged for axis in (0, 1)):
            return
        await progress("Solving spacing and sizes")
        await self._in_turn(self._heights, partial(self._along, ACROSS), self._heights, partial(self._along, DOWN))

    async def _along(self, axis: int) -> None:
        search, known = self.views.search, list(self.views.search.steps)
        self._hold_layout()
        for at, each in enumerate(views := self.views.in_order):
            # One view's lengths would leave the other worse, and the next call would edit them again.
            if known and not search.may_go_on and search.deadline.was_missed and self._misplaced(each, axis):
                search.steps = list(known)
            if search.steps != known:
                await self._measure_anew(each)
            # Widths without heights leave a page no better, so each view and axis that is to come keeps its share.
            with search.deadline.turn(1 / (len(views) - at + DOWN_SHARE * len(views) * (axis == ACROSS))):
                await self._lay_out(each, axis)
        if search.steps != known:
            await prune(search, partial(drops, axis=axis), is_last=False)

    async def _lay_out(self, judged: JudgedView, axis: int) -> None:
        search, view = self.views.search, judged.view
        own = self._misplaced(judged, axis)
        keys = {x: (judged, axis, x.kind, tuple(x.nodes), x.told()) for x in own}
        own, known = [x for x in own if keys[x] not in self._tried], list(search.steps)
        for turn in range(MOST_DEPTH if own else 0):
            case = self.views.case(judged)
            proposed = await lengths(case, own, axis)
            if not turn:
                # Most often the declarations that the judge names are all that is wrong.
                both = [x for x in own if case.is_exact and axis == ACROSS and DOWN in axes_of(x)]
                await search.descend(view, "layout", _named([*proposed, *await lengths(case, both, DOWN)]))
                is_cheap = all(each.price < CHEAP for each in search.steps if each not in known)
                is_few = is_cheap and 0 < len(search.steps) - len(known) <= len(own) + len(both)
                if is_few and (await self._is_laid_out(judged, axis) or await self._shows_comp()):
                    return
                # Among many faults they are a start, if they put nothing else wrong.
                is_simple = case.is_exact and (len(own) <= FEW or not is_cheap)
                if search.steps == known or is_simple or await self._has_harmed(judged, known):
                    search.steps = list(known)
                else:
                    own = self._misplaced(judged, axis) if await self._measure_anew(judged) else own
                    proposed = await lengths(case := self.views.case(judged), own, axis)
            proposed += [x for solver in SOLVERS[axis] for x in await solver(case, own)]
            if self._is_strict and not case.is_exact:
                proposed = [x for x in proposed if not (isinstance(x, Parameter) and x.is_guessed)]
            is_better = await search.descend(view, "layout", proposed, axis)
            self._tried |= set(keys.values() if search.steps == known and search.may_go_on else ())
            if search.steps == known or (turn and not is_better) or await self._is_laid_out(judged, axis):
                return
            if await self._measure_anew(judged):
                own = self._misplaced(judged, axis)

    def _misplaced(self, judged: JudgedView, axis: int) -> list[Discrepancy]:
        """With the drift that other differences keep from being listed, unless the caller has settled any."""
        if judged in self.veto.given_up:
            return []
        listed = self.views.case(judged).differences
        # Other words leave an export's distances as they are, since each is measured from its neighbor.
        settled = [x for x in judged.verdict.discrepancies if x not in listed]
        listed += [] if any(x.kind != "words" or judged.verdict.is_exact for x in settled) else judged.verdict.drifts
        return [x for x in listed if x.kind in LAYOUT_KINDS and axis in axes_of(x)]

    async def _has_harmed(self, judged: JudgedView, known: list[Step]) -> bool:
        after, before = await judged.view.states("layout", self.views.search.patch, [patch_of(known)], whole=True)
        return not isinstance(loss := judged.view.losses["layout"], LayoutLoss) or loss.harm(before, after) > 0.5

    async def _shows_comp(self) -> bool:
        """A page that was far off may have been paired wrongly, and a picture costs less than more trials."""
        return self.views.is_exact and await self.views.error_under(self.views.search.steps) < NO_GAIN

    async def _measure_anew(self, judged: JudgedView) -> bool:
        """If edits have outdated its measurements. Whether they had."""
        [state], loss = await judged.view.states("layout", self.views.search.patch), judged.view.losses["layout"]
        if is_due := isinstance(loss, LayoutLoss) and loss.outdates(loss.start, state) and self.views.search.may_go_on:
            await self.views.look(judged)
            self._hold_layout()
        return is_due

    async def _is_laid_out(self, judged: JudgedView, axis: int) -> bool:
        [state] = await judged.view.states("layout", self.views.search.patch)
        loss = judged.view.losses["layout"]
        return isinstance(loss, LayoutLoss) and loss.is_met(state, axis)


async def _at_once(*stages: Stage) -> None:
    """On the verdict that is at hand."""
    for stage in stages:
        await stage()


def _named(proposed: Sequence[Candidate | Parameter]) -> list[Candidate | Parameter]:
    """The lengths that the judge has measured, and the keywords and shares that could stand in their place."""
    named = [x for x in proposed if isinstance(x, Parameter) and x.is_named]
    own = {key for each in named for key in each.declarations}
    others = (x for x in proposed if isinstance(x, Candidate) and (x.is_keyword or x.is_measured))
    return [*named, *(x for x in others if own >= x.patch.keys())]
