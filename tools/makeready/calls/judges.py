"""Measure a page again as the tool that offered its repairs did, and say whether it got worse."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Literal

from makeready.browser.page import LivePage
from makeready.calls.screen_repairs import Misfits, harm_to_screens
from makeready.calls.verify_target import brand_assessment
from makeready.comp.build import Build
from makeready.comp.score import overall_score
from makeready.comp.views import open_views
from makeready.engine import Engine, off_loop
from makeready.imaging.errors import visible_error
from makeready.judge.verdict import Standing, Verdict, judge
from makeready.models.apply_changes import Gain
from makeready.models.geometry import Viewport
from makeready.models.offers import Offer
from makeready.models.usability import Standard
from makeready.models.views import ViewRequest
from makeready.perception.measure import score_again
from makeready.repair.damage import WIDTHS
from makeready.store.changes import digest
from makeready.store.session import Session
from makeready.usability.check import open_sweep
from makeready.usability.faults import is_told
from makeready.usability.sweep import Sweep

# Where a score and the visible error disagree, a change is kept unless one of them is this much worse.
CLEAR_SCORE_LOSS = 0.02
CLEAR_ERROR_GROWTH = 0.1
NOISE = 0.05

Damage = frozenset[tuple[int, str]]
"""Each window width with overflow or overlap, and which of the two."""


@dataclass(frozen=True)
class ScoredView(Standing):
    score: float
    error: float


@dataclass(frozen=True)
class Measure:
    name: Literal["overall", "score", "aggregate", "faults"]
    score: float
    error: float | None = None
    """Visible pixel error, where there is a comp."""
    faults: int | None = None
    """Of usability, where repairs were offered for them."""
    views: tuple[ScoredView, ...] = ()
    damage: Damage = frozenset()
    screens: Misfits = field(default_factory=dict)
    failed_gates: frozenset[str] = frozenset()
    """A brand's. One caps the score, which therefore does not show a second."""

    @property
    def misfit(self) -> float:
        return sum(each.misfit for each in self.views)

    @property
    def matching(self) -> int:
        return sum(each.matching for each in self.views)

    def grown_since(self, before: "Measure") -> set[str]:
        """The kinds of difference of which some view has one more."""
        pairs = zip(self.views, before.views, strict=True)
        return {
            kind for now, was in pairs for kind, each in now.misfits.items() if each >= was.misfits.get(kind, 0) + 1
        }


def gain(before: Measure, after: Measure) -> Gain:
    change = Gain(measure=before.name, before=before.score, after=after.score)
    if before.error is not None and after.error is not None:
        change.error_removed = round(max(-1, (before.error - after.error) / max(before.error, 1)), 4)
    if before.faults is not None and after.faults is not None:
        change.faults = [before.faults, after.faults]
    if before.views:
        change.differences = [sum(view.differences for view in each.views) for each in (before, after)]
    return change


def harm(before: Measure, after: Measure) -> str | None:
    """How the page got worse, if it did."""
    if brought := sorted(after.damage - before.damage):
        return f"It causes {brought[0][1]} in a window {brought[0][0]} px wide."
    if failed := sorted(after.failed_gates - before.failed_gates):
        return f"It makes the `{failed[0]}` gate fail."
    if elsewhere := harm_to_screens(before.screens, after.screens):
        return elsewhere
    # Mending one space can shift all that follows it, so pixels veto only a write that the judge finds no better.
    is_better = after.misfit < before.misfit - NOISE or after.matching > before.matching
    for number, (was, now) in enumerate(zip(before.views, after.views, strict=True), 1):
        if now.is_worse_than(was) or (not is_better and now.error > (1 + CLEAR_ERROR_GROWTH) * was.error):
            return f"It takes the page further from the comp{f' of view {number}' * (len(before.views) > 1)}."
    return None if before.views or not is_loss(gain(before, after)) else f"It makes `{before.name}` worse."


def is_loss(change: Gain) -> bool:
    """A small right edit barely moves a score, or even lowers it a little, so the visible error has a say."""
    rise, removed = change.after - change.before, change.error_removed or 0
    if change.measure == "faults":
        return rise > 0
    if change.faults and change.faults[1] > change.faults[0] and rise <= 0:
        return True
    if change.error_removed is not None and (rise < -CLEAR_SCORE_LOSS or removed < -CLEAR_ERROR_GROWTH):
        return True
    return min(rise, removed) < 0 and max(rise, removed) <= 0


@dataclass
class Gauge:
    """Records no run, and takes no lock."""

    engine: Engine
    session: Session
    offer: Offer
    _judged: dict[tuple[int, str], ScoredView] = field(default_factory=dict)
    """By view and picture: a page is looked at several times while a build delivers."""

    async def measure(self) -> Measure:
        offer = self.offer
        tools: dict[str, Callable[[], Awaitable[Measure]]] = {
            "comp_diff": self._against_comp,
            "verify_target": self._against_brand,
            "perception_step": self._against_goal,
        }
        if not offer.usability:
            return await tools[offer.tool]()
        home = Viewport.parse(offer.viewport)
        async with open_sweep(self.engine, offer.target, offer.capture, offer.usability.standard, home) as sweep:
            readings = (await sweep.read_all(offer.usability.widths)).values()
        faults = sum(is_told(key) for each in readings for key in each.keys)
        if offer.tool != "perception_step":
            return Measure("faults", faults)
        return replace(await self._against_goal(), faults=faults)

    async def damage(self, page: LivePage) -> Damage:
        """At the widths that no comp shows. The page is left at the last of them."""
        if self.offer.usability:
            return frozenset()
        sweep = await Sweep.of(page, Standard(), page.viewport)
        shown = {sweep.home.width, *(Viewport.parse(each.viewport).width for each in self.views if each.viewport)}
        readings = {width: await sweep.read(width) for width in WIDTHS if width not in shown}
        found = ((width, kind) for width, each in readings.items() for kind, _ in each.keys)
        return frozenset(each for each in found if each[1] in ("overflow", "overlap"))

    @property
    def views(self) -> list[ViewRequest]:
        offer = self.offer
        only = [{"comp": offer.comp, "viewport": offer.viewport, "steps": offer.capture.steps}] * bool(offer.comp)
        return [ViewRequest(**each) for each in offer.arguments.get("views", only)]

    async def _against_comp(self) -> Measure:
        """The mean score of the views, and the sum of their errors."""
        async with open_views(self.engine, self.offer.target, self.offer.capture, self.views) as opened:
            views = tuple([await self._judge(number, each.build) for number, each in enumerate(opened)])
        return Measure("overall", fmean(each.score for each in views), sum(each.error for each in views), views=views)

    async def _judge(self, number: int, build: Build) -> ScoredView:
        if (key := (number, digest(build.pixels.tobytes()))) not in self._judged:
            verdict = await judge(self.engine.workspace, build, self.offer.arguments.get("tolerance", "normal"))
            self._judged[key] = await off_loop(_judged, verdict)
        return self._judged[key]

    async def _against_brand(self) -> Measure:
        offer = self.offer
        viewport, profile = Viewport.parse(offer.viewport), offer.arguments["profile"]
        found = await brand_assessment(self.engine, self.session, offer.target, viewport, offer.capture, profile)
        return Measure("score", found.score, failed_gates=frozenset(each.name for each in found.failed_gates))

    async def _against_goal(self) -> Measure:
        score = await score_again(self.engine, self.session, self.offer)
        return Measure("aggregate", score.aggregate, score.error)


def _judged(verdict: Verdict) -> ScoredView:
    comp, pixels, standing = verdict.build.comp, verdict.build.pixels, verdict.standing
    overall = overall_score(comp.pixels, pixels, comp.ratio)
    error = visible_error(comp.pixels, verdict.scene.compression.applied(pixels), comp.ratio)
    return ScoredView(standing.differences, standing.matching, standing.misfits, overall, error)
