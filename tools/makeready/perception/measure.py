"""Render a target, let the critic look at it, and score it on a goal as often as CSS is tried."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace

from makeready.browser.page import LivePage
from makeready.browser.still import Still, reveal_page, take_still
from makeready.comp.build import Build, not_measured, photograph
from makeready.comp.load import Comp
from makeready.comp.reading import overrule_by_page, read_comp
from makeready.engine import Engine, off_loop
from makeready.errors import BrokenPageError, MakereadyError
from makeready.imaging.arrays import Pixels
from makeready.judge.rendering import drawn
from makeready.judge.verdict import Verdict, judge, judge_again
from makeready.models.base import CaptureArguments, quoted
from makeready.models.geometry import Box, Viewport
from makeready.models.goal import Goal
from makeready.models.offers import Offer
from makeready.models.perception_step import RenderProblem
from makeready.page.recording import place_origin, take_snapshot
from makeready.perception.checks import selectors_of
from makeready.perception.critic import BlockedError, criticize, refused
from makeready.perception.goals import comp_of
from makeready.perception.picture_checks import score_picture
from makeready.perception.picture_rubric import picture_assertions
from makeready.perception.scoring import Score
from makeready.perception.states import outcomes_of
from makeready.perception.view import PageView, read_view
from makeready.progress import progress
from makeready.store.perception import PerceptionStore
from makeready.store.session import Session
from makeready.store.workspace import Workspace

REVEALED_HEIGHT = 10_000


@dataclass(frozen=True)
class GoalLook:
    """The page under one patch."""

    score: Score
    pixels: Pixels
    frame: Box
    """What `pixels` shows of the page."""
    view: PageView
    not_measured: Sequence[str] = ()
    verdict: Verdict | None = None
    """Where the goal is a picture."""


@dataclass(frozen=True)
class GoalScorer:
    """An open, frozen page that the critic has passed."""

    workspace: Workspace
    page: LivePage
    goal: Goal
    first: GoalLook
    warnings: list[str]

    @property
    def comp(self) -> Comp | None:
        return self.first.verdict.build.comp if self.first.verdict else None

    async def look(self, css: str) -> GoalLook:
        """Raises BlockedError if there is nothing to see."""
        await self.page.set_css(css)
        if not (earlier := self.first.verdict):
            return await _on_spec(self.page, self.goal, await _view(self.page, self.goal))
        async with drawn(earlier.build, earlier.rendering) as build:
            verdict = await judge_again(self.workspace, build, earlier)
        return await _on_picture(self.goal, self.first.view, verdict, await earlier.build.reshoot())


async def _view(page: LivePage, goal: Goal) -> PageView:
    view = await read_view(page, goal.selector, selectors_of(goal.assertions))
    if view is None or view.is_blank:
        scope = f"selector {quoted(goal.selector)}" if goal.selector else "The page"
        message = f"{scope} {'is blank' if view else 'matches nothing that is shown'}."
        raise BlockedError([RenderProblem(kind="blank", message=message, source=page.target.label)])
    return view


async def _on_spec(page: LivePage, goal: Goal, view: PageView) -> GoalLook:
    return GoalLook(Score(goal.assertions, await outcomes_of(page, goal, view)), view.pixels, view.frame, view)


async def _on_picture(goal: Goal, view: PageView, verdict: Verdict, pixels: Pixels) -> GoalLook:
    score = await off_loop(score_picture, goal.assertions, verdict, pixels)
    return GoalLook(score, pixels, verdict.scene.frame, view, verdict=verdict)


async def _first_look(workspace: Workspace, page: LivePage, goal: Goal, comp: Comp | None, still: Still) -> GoalLook:
    view = await _view(page, goal)
    if comp is None:
        return await _on_spec(page, goal, view)
    build = Build(page, comp, still)
    if view.scoped:
        node = view.root.node.id
        area = comp.bounds.moved(*await place_origin(page, node))
        framed = await off_loop(still.framed, area, await page.screenshot(area))
        build = Build(page, comp.over(view.root.behind), framed, (node, comp.bounds))
    # What moves is told apart, as not measured, so that the first look and every trial leave out the same.
    verdict = await judge(workspace, build.masking([each.box for each in build.still.movers]))
    look = await _on_picture(goal, view, verdict, build.pixels)
    return replace(look, not_measured=not_measured(build.unmatched_movers))


@asynccontextmanager
async def open_scorer(
    engine: Engine, goal: Goal, target: str, capture: CaptureArguments, *, is_first: bool = False
) -> AsyncIterator[GoalScorer]:
    """The page, with the first look at it. Raises BlockedError for a broken render.

    If the look `is_first` of its loop, a misread line of the goal's picture can still be corrected in the rubric.
    """
    comp = await comp_of(engine, goal, goal.picture) if goal.picture else None
    async with AsyncExitStack() as stack:
        render = engine.render(target, Viewport.parse(goal.viewport), capture, scale=comp.ratio if comp else 1)
        try:
            page = await stack.enter_async_context(render)
        except BrokenPageError as error:
            raise refused(error, str(engine.workspace.root)) from None
        criticize(page)
        if comp and not goal.selector:
            build = await photograph(page, comp)
            comp, still = build.comp, build.still
            words = (await take_snapshot(page, comp.height)).words if is_first else []
            if overruled := await overrule_by_page(engine.workspace, comp, words):
                goal.assertions = picture_assertions(await read_comp(engine.workspace, comp), comp.layer)
                page.notes += overruled
        else:
            await reveal_page(page, REVEALED_HEIGHT)
            still = await take_still(page)
        await progress("Scoring")
        try:
            first = await _first_look(engine.workspace, page, goal, comp, still)
        finally:
            # What broke while the page was being looked at is the better account of a blank one.
            warnings = criticize(page)
        yield GoalScorer(engine.workspace, page, goal, first, warnings)


async def score_again(engine: Engine, session: Session, offer: Offer) -> Score:
    """The page's score on the session's goal. Records nothing, and takes no lock."""
    current = PerceptionStore(session).current()
    if current is None:
        raise MakereadyError(f"Session {session.name!r} has no goal. Call perception_step with one.")
    async with open_scorer(engine, current[0], offer.target, offer.capture) as scorer:
        return scorer.first.score
