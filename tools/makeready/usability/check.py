"""The check from end to end: sweep the widths, tell what is designed, try repairs, and word the findings."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import cast

from makeready.browser.still import freeze, reveal_page
from makeready.deadline import Deadline
from makeready.engine import Engine
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport
from makeready.models.repair import Edit
from makeready.models.usability import FaultKind, Standard, Swept, UsabilityFinding
from makeready.progress import progress
from makeready.repair.direct import describe
from makeready.repair.patch import patch_css
from makeready.usability.contrast import DEEPEST
from makeready.usability.designed import Shown, designed_faults
from makeready.usability.faults import LAYOUT, Key, Problem, WidthReading, is_told, problems_of
from makeready.usability.loss import EditedPage
from makeready.usability.mending import mended
from makeready.usability.sweep import PHONE_HEIGHT, Sweep
from makeready.usability.widths import PAINTED
from makeready.usability.wording import BY_HAND, told

MOST_TOLD = 8
MOST_NOTED = 3
MEND_SECONDS = 20
UNSCALABLE = 'Add <meta name="viewport" content="width=device-width">, or phones will shrink the page.'


@dataclass(frozen=True)
class ReportedProblem:
    problem: Problem
    selector: str
    sentence: str
    is_designed: bool
    edits: list[Edit] = field(default_factory=list)

    def public(self, *, blocks: bool, offered: Sequence[Edit] = ()) -> UsabilityFinding:
        """`offered` are the reply's numbered edits."""
        numbers = [offered.index(each) + 1 for each in self.edits if each in offered]
        css = "" if numbers else " ".join(patch_css(self.edits).splitlines())
        if self.is_designed:
            mend = "The design has it so."
        elif numbers:
            mend = f"Make repair {numbers[0]}." if len(numbers) == 1 else f"Make repairs {numbers[0]} to {numbers[-1]}."
        else:
            mend = "" if css else BY_HAND[self.problem.kind]
        return UsabilityFinding(
            kind=cast(FaultKind, self.problem.kind),
            selector=self.selector,
            widths=[list(each) for each in self.problem.ranges],
            message=f"{self.sentence} {mend}".strip(),
            blocks=blocks and not self.is_designed,
            repairs=numbers,
            css=css,
        )


@dataclass(frozen=True)
class Usability:
    faults: list[ReportedProblem]
    designed: list[ReportedProblem]
    edits: list[Edit]
    """In the order in which they were tried."""
    notes: list[str]

    def swept(self, standard: Standard) -> Swept:
        return Swept(standard=standard, widths=sorted({each.problem.worst[0] for each in self.faults}))


@asynccontextmanager
async def open_sweep(
    engine: Engine, target: str, capture: CaptureArguments, standard: Standard, home: Viewport, *, beside: bool = False
) -> AsyncIterator[Sweep]:
    """Loaded at the narrowest width, so that no size which a script sets once is too wide for another."""
    # What a step clicks may be hidden at any other width.
    start = home if capture.steps or capture.wait_for else Viewport(standard.narrowest, PHONE_HEIGHT)
    async with engine.render(target, start, capture, beside=beside) as page:
        sweep = await Sweep.of(page, standard, home)
        if sweep.waits:
            await reveal_page(page, DEEPEST)
            await freeze(page)
        yield sweep


async def check_usability(
    sweep: Sweep, comps: Sequence[Shown] = (), *, base: str = "", most: int = MOST_TOLD, seconds: float | None = None
) -> Usability:
    """With the stylesheet `base` on the page. The `most` gravest problems are told, and repairs tried for them."""
    page = sweep.page
    await progress("Sweeping the widths")
    await page.set_css(base)
    readings = await sweep.read_all(sweep.widths)
    designed = await designed_faults(sweep, comps, {each.key for each in _told_of(readings)})

    def is_designed(problem: Problem) -> bool:
        return all(designed.excuses(each) for faults in problem.faults.values() for each in faults)

    own = [each.key for each in _told_of(readings) if not is_designed(each)]
    await sweep.narrow_down(readings, {key for key in own[:most] if key[0] in LAYOUT})
    problems = _told_of(readings)
    faults, noted = [each for each in problems if each.key in own], [each for each in problems if is_designed(each)]
    repairs = _Repairs(sweep, EditedPage([], readings, base), most, Deadline(seconds or MEND_SECONDS))
    waiting = await repairs.find(faults, is_designed)
    await page.set_css("")
    notes = [f"{waiting} more usability faults wait behind these."] * bool(waiting)
    return Usability(
        [
            await _finding(
                sweep,
                each,
                False,
                repairs.mends.get(each.key, []),
                is_present=each.key in own,
                is_untried=each.key in repairs.untried,
            )
            for each in repairs.told
        ],
        [await _finding(sweep, each, True, []) for each in noted[:MOST_NOTED]],
        repairs.page.edits,
        notes + [UNSCALABLE] * (not sweep.is_scalable and not sweep.standard.scope),
    )


async def check_layout(sweep: Sweep, most: int) -> Usability:
    """Only where the layout breaks, at a few widths, with no picture and no repair."""
    readings = {
        width: await sweep.read(width) for width in sorted({sweep.standard.narrowest, *PAINTED, sweep.home.width})
    }
    found = [await _finding(sweep, each, False, []) for each in _told_of(readings)[:most]]
    return Usability(found, [], [], ["A few widths were looked at. usability=true sweeps all, and tries repairs."])


def _told_of(readings: Mapping[int, WidthReading]) -> list[Problem]:
    return [each for each in problems_of(readings) if is_told(each.key)]


@dataclass
class _Repairs:
    """The `most` problems to tell, each tried on top of the edits for those before it."""

    sweep: Sweep
    page: EditedPage
    most: int
    deadline: Deadline
    told: list[Problem] = field(default_factory=list)
    mends: dict[Key, list[Edit]] = field(default_factory=dict)
    untried: set[Key] = field(default_factory=set)

    async def find(self, faults: Sequence[Problem], is_designed: Callable[[Problem], bool]) -> int:
        """Layout comes first, since it decides what text lies on. Returns how many more problems there are."""
        waiting = await self._take([each for each in faults if each.kind in LAYOUT])
        if self.mends:
            await self.sweep.page.set_css(self.page.css())
            readings = await self.sweep.read_all(self.sweep.widths)
            self._go_on(replace(self.page, readings=readings), next(iter(self.mends.values())))
        left = [each for each in _told_of(self.page.readings) if not is_designed(each)]
        broken = {width for each in left if each.kind in LAYOUT for width in each.faults}
        rest = [each for each in left if each.kind not in LAYOUT]
        ready = [each for each in rest if each.kind != "contrast" or not each.faults.keys() <= broken]
        return waiting + len(rest) - len(ready) + await self._take(ready)

    async def _take(self, problems: Sequence[Problem]) -> int:
        for at, problem in enumerate(problems):
            # What the repair of another has mended has the same cause.
            if problem.key in self.mends:
                continue
            if len(self.told) == self.most:
                return sum(each.key not in self.mends for each in problems[at:])
            self.told.append(problem)
            if self.deadline.allows():
                await progress("Trying repairs")
                after = await mended(self.sweep, self.page, problem.key)
                self._go_on(after, after.edits[len(self.page.edits) :])
            else:
                self.untried.add(problem.key)
        return 0

    def _go_on(self, page: EditedPage, edits: list[Edit]) -> None:
        self.mends |= dict.fromkeys(self.page.keys - page.keys, edits)
        self.page = page


async def _finding(
    sweep: Sweep,
    problem: Problem,
    is_designed: bool,
    edits: list[Edit],
    *,
    is_present: bool = True,
    is_untried: bool = False,
) -> ReportedProblem:
    fault = problem.worst[1]
    selector, other = await describe(sweep.page, [problem.nodes, [fault.node if fault.other is None else fault.other]])
    sentence = "Once the layout is mended: " * (not is_present) + told(problem, selector, other, sweep.standard)
    sentence += " Its repair is not measured: time ran out." * is_untried
    return ReportedProblem(problem, selector, sentence, is_designed, edits)
