"""The views under repair, each with what the judge last said of it."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from statistics import median

from anyio import current_time

from makeready.browser.repair_scripts import hidden_texts, read_breakpoints
from makeready.comp.build import Build
from makeready.deadline import Deadline
from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels
from makeready.imaging.errors import visible_error
from makeready.judge.verdict import Verdict, judge_again
from makeready.repair.candidates import Case
from makeready.repair.cascade import Cascade
from makeready.repair.damage import WIDTHS, Damage
from makeready.repair.objective import View
from makeready.repair.scoping import Scopes
from makeready.repair.search import Search
from makeready.repair.steps import Step, in_source_order, patch_of
from makeready.repair.trial import Patch, Stylist, as_css
from makeready.store.workspace import Workspace

REMEMBERED = 2
# Pruning and confirming a patch take as long as this many verdicts on every view.
LOOKS_TO_END = 5.5


@dataclass(eq=False)
class JudgedView:
    """A view, and what the judge last said of it."""

    view: View
    build: Build
    first: Verdict
    verdict: Verdict
    hidden: list[tuple[int, int, str]]
    css: str | None = ""
    """What the page was judged under. None if its words have changed since."""
    pictures: int = 0
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    """The last few, by the CSS that held in this view."""

    async def shot(self, patch: Patch) -> Pixels:
        await self.view.stylist.under(in_source_order(patch)).show()
        return await self.build.reshoot()


@dataclass(eq=False)
class JudgedViews:
    workspace: Workspace
    judged: list[JudgedView]
    search: Search
    left_alone: Collection[str]
    _seconds: list[float] = field(default_factory=list)
    """What each look at all views took."""

    @classmethod
    async def open(
        cls,
        workspace: Workspace,
        builds: Sequence[Build],
        verdicts: Sequence[Verdict],
        deadline: Deadline,
        left_alone: Collection[str],
        written: Collection[tuple[str, str]],
    ) -> "JudgedViews":
        judged = []
        for build, verdict in zip(builds, verdicts, strict=True):
            hidden = await hidden_texts(build.page) if any(x.kind == "missing" for x in verdict.differences) else []
            stylist = Stylist(page=build.page, cascade=await Cascade.read(build.page), deadline=deadline)
            view = View(stylist, verdict.scene.snapshot)
            judged.append(JudgedView(view, build, verdict, verdict, hidden, verdicts={"": verdict}))
        first = judged[0]
        nearest = min(judged, key=lambda each: _sideways_error(each.verdict)).build.page.viewport.width
        scopes = Scopes(await read_breakpoints(first.build.page), nearest < max(x.page.viewport.width for x in builds))
        is_exact = all(each.is_exact for each in verdicts)
        widths = sorted({*WIDTHS, *(each.page.viewport.width for each in builds)})
        damage = Damage(first.view, widths, is_exact, first.verdict.pairs)
        way = 1 if scopes.direction() == "min" else -1
        views = sorted((each.view for each in judged), key=lambda each: way * each.stylist.page.viewport.width)
        return cls(workspace, judged, Search(views, scopes, damage, deadline, () if is_exact else written), left_alone)

    def case(self, judged: JudgedView) -> Case:
        verdict = judged.verdict
        listed = zip(verdict.differences, verdict.discrepancies, strict=True)
        wanted = [each for told, each in listed if told.id not in self.left_alone]
        return Case(judged.view, verdict, wanted, judged.view.stylist.under(self.search.patch))

    @property
    def in_order(self) -> list[JudgedView]:
        return sorted(self.judged, key=lambda each: self.search.views.index(each.view))

    @property
    def is_exact(self) -> bool:
        return all(each.verdict.is_exact for each in self.judged)

    @property
    def is_met(self) -> bool:
        return not any(self.case(each).differences for each in self.judged)

    @property
    def error(self) -> float:
        """The wrong pixels of all views, as they were last judged."""
        return sum(each.verdict.scene.error for each in self.judged)

    async def look(self, *only: JudgedView) -> None:
        """Judge each view again that the patch may have changed. It is dear, so only what needs a verdict asks."""
        css = as_css(self.search.patch)
        due, start = [each for each in only or self.judged if each.css != css], current_time()
        await asyncio.gather(*map(self._look_at, due))
        if len(due) == len(self.judged):
            self._seconds.append(current_time() - start)
            self.search.deadline.ending = LOOKS_TO_END * median(self._seconds)
        if self.search.damage and self.is_exact:
            self.search.damage.is_exact = True

    async def error_under(self, steps: Sequence[Step]) -> float:
        """The wrong pixels of all views, from a picture of each."""
        errors = []
        for each in self.judged:
            scene, shot = each.first.scene, await each.shot(patch_of(steps))
            errors.append(visible_error(scene.comp, await off_loop(scene.compression.applied, shot), scene.ratio))
        return sum(errors)

    async def _look_at(self, judged: JudgedView) -> None:
        stylist = judged.view.stylist.under(self.search.patch)
        await stylist.show()
        # A rule under a query that does not hold in this view leaves its verdict as it is.
        css = as_css(await stylist.in_force())
        if css not in judged.verdicts:
            judged.verdicts = dict(list(judged.verdicts.items())[-REMEMBERED:])
            judged.verdicts[css] = await judge_again(self.workspace, judged.build, judged.verdict)
        judged.verdict, judged.css = judged.verdicts[css], stylist.css
        judged.view.snapshot = judged.verdict.scene.snapshot


def _sideways_error(verdict: Verdict) -> float:
    """How far across the page's boxes lie from the comp's, or without any its words."""
    if not (pairs := verdict.pairs):
        return 0
    shifts = [shift for each in pairs.edges.values() for side, shift in each.items() if side % 2 == 0]
    return median(map(abs, shifts or [0, *(each.shifts[0] for each in pairs.words.values())]))
