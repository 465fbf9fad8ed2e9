"""Fixes for a goal in words or a spec."""

from collections.abc import Sequence

from makeready.css.properties import is_custom
from makeready.css.selectors import listed
from makeready.css.style_target import StyleTarget
from makeready.imaging.color import from_hex, to_hex
from makeready.imaging.contrast import contrasts
from makeready.models.geometry import Viewport
from makeready.models.goal import Assertion
from makeready.models.repair import Edit
from makeready.models.usability import Standard
from makeready.perception.checks import subjects_of
from makeready.perception.colors import color_goal, is_vivid
from makeready.perception.fixes import DIMENSIONS, MOST_FIXES, Trials, by_hand, type_of
from makeready.perception.kinds import find
from makeready.perception.layout_traits import columns_beside, wrappers
from makeready.perception.measure import GoalLook
from makeready.perception.restyling import best_first, ways_to
from makeready.perception.states import read_contrasts
from makeready.perception.themes import themed
from makeready.perception.view import Element, outermost, over
from makeready.repair.direct import PHONE_WIDTH
from makeready.repair.patch import patch_css
from makeready.usability.faults import WidthFault
from makeready.usability.inks import nearest_shade
from makeready.usability.mending import under_query
from makeready.usability.sweep import Sweep
from makeready.usability.widths import query_for

MOST_GAPS_TRIED = 6
LEGIBLE_CONTRAST = 2.5
MOST_RECOLORINGS = 3
INKS = ("#f3f4f6", "#16181d", "#ffffff")
TYPES = {dimension: kind for kind, dimension in DIMENSIONS.items()}


async def fix_spec(trials: Trials, ranked: Sequence[int]) -> None:
    """Work by hand takes one place at most while CSS can fill the others, so that patches alone keep a loop moving."""
    score, tried = trials.first.score, 0
    manual: dict[tuple[str, str | None], int] = {}
    fixes_before: dict[int, int] = {}
    for at in ranked:
        if len(trials.drafts) + bool(manual) == MOST_FIXES or tried == MOST_GAPS_TRIED:
            break
        if at not in trials.latest.score.failing:
            continue
        has_css = any(target.subject for target in score.outcomes[at].targets)
        tried += has_css
        if not (has_css and await _close(trials, at)):
            claim = score.assertions[at]
            manual.setdefault((claim.kind, None if score.outcomes[at].missing else claim.aspect), at)
            fixes_before[at] = len(trials.drafts) if has_css else MOST_FIXES
    # CSS that failed may work on top of a later fix, so it is tried again before anyone is asked.
    left = [x for x in manual.values() if x in trials.latest.score.failing and fixes_before[x] >= len(trials.drafts)]
    trials.drafts += [by_hand(trials.first, at) for at in left[: MOST_FIXES - len(trials.drafts)]]
    trials.drafts.sort(key=lambda draft: ranked.index(draft.assertion or 0))


async def _close(trials: Trials, at: int) -> bool:
    """Whether CSS closes the gap, breaks nothing that held, and leaves the text as legible as it was."""
    before = trials.latest
    for edits in await _ways_for(trials, at):
        if trials.contradict(edits):
            # They wait for the next step.
            return True
        if not (tried := await trials.look_with(edits)) or at in tried.score.failing:
            continue
        # The goal may itself ask for a faint text.
        for is_strict in (True, False):
            mended, look = await _kept_legible(trials, edits, tried, is_strict=is_strict)
            if look and set(look.score.failing) <= set(before.score.failing) - {at}:
                kind = TYPES.get(before.score.assertions[at].dimension) or type_of(mended[0])
                trials.accept(kind, trials.first.score.gap(at), at, mended, look)
                return True
    return False


async def _ways_for(trials: Trials, at: int) -> list[list[Edit]]:
    """In the assertion's circumstances: under the pointer, or on its viewport's side of a breakpoint."""
    page, score, home = trials.scorer.page, trials.latest.score, Viewport.parse(trials.scorer.goal.viewport)
    claim, view = score.assertions[at], trials.latest.view
    there = Viewport.parse(claim.viewport) if claim.viewport else home
    # Outlined and plain buttons are meant to differ from the colored ones.
    named = [] if claim.gap == "button color" else subjects_of(view, claim)
    # A form's dropdowns are drawn as its text fields are.
    named += find(view, "dropdown") if claim.kind == "input" and claim.plural and not claim.selector else []
    state = ":nth-child(even)" * (claim.aspect == "striped") + ":hover" * claim.hovered
    await page.resize(there)
    targets = [
        target for each in _paired(score.assertions, at, score.failing) for target in score.outcomes[each].targets
    ]
    ways = await best_first(page, targets, await ways_to(page, targets, named, with_variables=not state))
    if (claim.kind, claim.aspect, claim.negated) == ("page", "color", False) and not (claim.within or claim.selector):
        theme, accents = themed(view, from_hex(color_goal(claim.value).usual))
        edits = (await ways_to(page, theme, named)).in_place
        edits += (await ways_to(page, accents, named, with_variables=False)).in_place
        # A page whose colors are variables has a theme. Of another, only the background was asked.
        ways.insert(0 if sum(is_custom(each.property) for each in edits) > 1 else len(ways), edits)
    await page.resize(home)
    ways = [[_in_state(each, state) for each in edits] for edits in ways] if state else ways
    spared = _spared_width(claim, score.assertions, score.failing, home)
    if (claim.aspect, claim.value) == ("sticky", "yes") and not claim.viewport and home.width > PHONE_WIDTH:
        # On a phone the first column stands above the content, which it would cover.
        columns = [wrappers(each)[-1] for each in named]
        is_first = any(view.elements.index(x) < view.elements.index(y) for x in columns for y in columns_beside(x))
        spared = PHONE_WIDTH if is_first or claim.kind == "sidebar" else spared
    if spared is None or spared == there.width:
        return ways
    breakpoints = (await Sweep.of(page, Standard(), home)).breakpoints
    if there.width < spared:
        query = query_for(None, there.width, breakpoints, spared)
    else:
        query = query_for(min(there.width, 2 * spared) if there == home else there.width, None, breakpoints, spared)
    return [[under_query(each, query) for each in edits] for edits in ways]


def _paired(claims: Sequence[Assertion], at: int, failing: Sequence[int]) -> list[int]:
    """A part's background and its text color are mended together, since either alone may be illegible."""
    pair, own = {"background", "text_color"}, {"text", "aspect", "value"}
    part = claims[at].model_dump(exclude=own)
    others = (x for x in failing if {claims[x].aspect, claims[at].aspect} == pair)
    return [at, *(x for x in others if claims[x].model_dump(exclude=own) == part)]


def _spared_width(claim: Assertion, claims: Sequence[Assertion], failing: Sequence[int], home: Viewport) -> int | None:
    """A width at which the page must stay as it is."""
    if claim.viewport:
        return None if any(claim.text.endswith(f", {claims[each].text}") for each in failing) else home.width
    rivals = (x for x in claims if (x.gap, x.selector) == (claim.gap, claim.selector) and x.value != claim.value)
    return max((Viewport.parse(each.viewport).width for each in rivals if each.viewport), default=None)


def _in_state(edit: Edit, state: str) -> Edit:
    selector = ", ".join(each + state for each in listed(edit.selector))
    return edit.model_copy(update={"selector": selector, "rule": None, "inline": False})


def _ground_of(text: Element) -> Element:
    return next((each for each in text.lineage if each.fill[3] > 0.5 or each.backing), text.lineage[-1])


def _ink_source(text: Element) -> Element:
    """The outermost element on the same ground from which the text may have its color."""
    source, ground = text, _ground_of(text)
    while source is not ground and source.parent and source.parent.ink == text.ink and source.tag != "body":
        source = source.parent
    return source


def _legible_ink(now: WidthFault, before: WidthFault | None) -> str:
    """The color that it had, if that still serves. An accent keeps its hue on a plain ground."""
    if before and contrasts(before.shown_ink, now.grounds).min() >= now.needed:
        return to_hex(before.shown_ink)
    if is_vivid(now.grounds[0]):
        return max(INKS, key=lambda ink: contrasts(from_hex(ink), now.grounds).min())
    shade = nearest_shade(now.shown_ink, now.grounds, now.needed) if is_vivid(over(now.ink, now.grounds[0])) else None
    return shade or max(INKS[:2], key=lambda ink: contrasts(from_hex(ink), now.grounds).min())


async def _kept_legible(
    trials: Trials, edits: list[Edit], look: GoalLook, *, is_strict: bool
) -> tuple[list[Edit], GoalLook | None]:
    """A new background needs new text colors, and those in turn must spare the text on other backgrounds."""
    if not any(type_of(each) == "color" for each in edits):
        return edits, look
    page = trials.scorer.page

    async def contrasts_with(more: Sequence[Edit]) -> dict[int, WidthFault]:
        await page.set_css(patch_css([*trials.edits, *more]))
        return await read_contrasts(page, trials.scorer.goal)

    def is_lost(now: WidthFault, was: WidthFault | None) -> bool:
        least = now.needed if is_strict and was and was.grounds != now.grounds else LEGIBLE_CONTRAST
        return now.amount < least and (was is None or was.amount >= least)

    before = await contrasts_with([])
    for round_ in range(MOST_RECOLORINGS + 1):
        lost = {x: y for x, y in (await contrasts_with(edits)).items() if is_lost(y, before.get(x))}
        if not lost or round_ == MOST_RECOLORINGS:
            break
        inks: dict[str, list[Element]] = {}
        for each in (each for each in look.view.root.texts if each.node.id in lost):
            inks.setdefault(_legible_ink(lost[each.node.id], before.get(each.node.id)), []).append(each)
        # Those that have a color of their own do not follow the source.
        sources = [StyleTarget(outermost(map(_ink_source, texts)), "color", ink) for ink, texts in inks.items()]
        targets = [*sources, *(StyleTarget(texts, "color", ink) for ink, texts in inks.items() if not round_)]
        edits = [*edits, *next(filter(None, (await ways_to(page, targets))[round_:]), [])]
        if (again := await trials.look_with(edits)) is None:
            return edits, None
        look = again
    return edits, None if lost else look
