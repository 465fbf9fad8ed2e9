"""Fixes for a goal in words or a spec."""

from collections.abc import Sequence

from makeready.browser.page import LivePage
from makeready.css.properties import is_custom
from makeready.css.selectors import listed
from makeready.css.style_target import StyleTarget
from makeready.imaging.color import from_hex, to_hex
from makeready.imaging.contrast import contrasts
from makeready.models.geometry import Viewport
from makeready.models.repair import Edit
from makeready.models.usability import Standard
from makeready.page.recording import selectors_for, take_snapshot
from makeready.perception.colors import color_goal, lightness_and_chroma
from makeready.perception.fixes import DIMENSIONS, MOST_FIXES, Trials, by_hand, type_of
from makeready.perception.measure import GoalLook
from makeready.perception.outcome import Restyling
from makeready.perception.states import read_contrasts
from makeready.perception.themes import themed
from makeready.perception.view import Element, outermost
from makeready.repair.direct import edits_for
from makeready.repair.patch import patch_css
from makeready.usability.faults import WidthFault
from makeready.usability.mending import under_query
from makeready.usability.sweep import Sweep
from makeready.usability.widths import query_for

MOST_GAPS_TRIED = 6
MOST_SELECTORS = 6
LEGIBLE_CONTRAST = 2.5
MOST_RECOLORINGS = 3
LIGHT_INK, DARK_INK = "#f3f4f6", "#16181d"
TYPES = {dimension: kind for kind, dimension in DIMENSIONS.items()}


async def fix_spec(trials: Trials, ranked: Sequence[int]) -> None:
    """Work by hand takes one place at most while CSS can fill the others, so that patches alone keep a loop moving."""
    score, tried = trials.first.score, 0
    manual: dict[tuple[str, str | None], int] = {}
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
    left = [at for at in manual.values() if at in trials.latest.score.failing]
    trials.drafts += [by_hand(trials.first, at) for at in left[: MOST_FIXES - len(trials.drafts)]]
    trials.drafts.sort(key=lambda draft: ranked.index(draft.assertion or 0))


async def _close(trials: Trials, at: int) -> bool:
    """A fix must close its gap, break nothing that held, and leave the text as legible as it was."""
    before = trials.latest
    for edits in await _ways_for(trials, at):
        look = await trials.look_with(edits)
        if look and at not in look.score.failing:
            mended, look = await _kept_legible(trials, edits, look)
            if look and at not in look.score.failing and set(look.score.failing) <= set(before.score.failing):
                kind = TYPES.get(before.score.assertions[at].dimension) or type_of(mended[0])
                trials.accept(kind, trials.first.score.gap(at), at, mended, look)
                return True
    return False


async def _ways_for(trials: Trials, at: int) -> list[list[Edit]]:
    """In the assertion's circumstances: under the pointer, or on its viewport's side of a breakpoint."""
    page, score, home = trials.scorer.page, trials.latest.score, Viewport.parse(trials.scorer.goal.viewport)
    claim = score.assertions[at]
    there = Viewport.parse(claim.viewport) if claim.viewport else home
    await page.resize(there)
    ways = await _ways(page, score.outcomes[at].targets)
    if (claim.kind, claim.aspect, claim.negated) == ("page", "color", False) and not (claim.within or claim.selector):
        theme, accents = themed(trials.latest.view, from_hex(color_goal(claim.value).usual))
        edits = (await _ways(page, theme))[0] + (await _ways(page, accents))[1]
        # A page whose colors are variables has a theme. Of another, only the background was asked.
        ways.insert(0 if sum(is_custom(each.property) for each in edits) > 1 else len(ways), edits)
    await page.resize(home)
    if claim.hovered:
        ways = [[_hovered(each) for each in edits] for edits in ways]
    fails_at_home = any(claim.text.endswith(f", {score.assertions[each].text}") for each in score.failing)
    if there.width == home.width or fails_at_home:
        return ways
    first, last = (None, there.width) if there.width < home.width else (there.width, None)
    query = query_for(first, last, (await Sweep.of(page, Standard(), home)).breakpoints, home.width)
    return [[under_query(each, query) for each in edits] for edits in ways]


def _hovered(edit: Edit) -> Edit:
    selector = ", ".join(f"{each}:hover" for each in listed(edit.selector))
    return edit.model_copy(update={"selector": selector, "rule": None, "inline": False})


async def _ways(page: LivePage, targets: Sequence[Restyling]) -> list[list[Edit]]:
    """The repair's edits on the rules that own the values; then the same for just these elements, and forced."""
    if not targets:
        return [[], [], []]
    named = await selectors_for(page, [[each.node.id for each in target.subject] for target in targets])
    asked = [(name, target) for target, names in zip(targets, named, strict=True) for name in names[:MOST_SELECTORS]]
    per_target = await edits_for(page, [StyleTarget(name, target.property, target.value) for name, target in asked])
    nodes = (await take_snapshot(page, None, [each.property for each in targets], with_words=False)).nodes
    own = [
        Edit(selector=name, property=property, value=str(value), current=current[:120], subject=name)
        for name, (elements, property, value, *_) in asked
        if (node := nodes.get(elements[0].node.id)) and (current := node.styles[property]) != value
    ]
    forced = [each.model_copy(update={"important": True}) for each in own]
    return [[edit for edits in per_target for edit in edits or ()], own, forced]


def _ground_of(text: Element) -> Element:
    return next((each for each in text.lineage if each.fill[3] > 0.5 or each.backing), text.lineage[-1])


def _ink_source(text: Element) -> Element:
    """The outermost element on the same ground from which the text may have its color."""
    source, ground = text, _ground_of(text)
    while source is not ground and source.parent and source.parent.ink == text.ink and source.tag != "body":
        source = source.parent
    return source


def _legible_ink(now: WidthFault, before: WidthFault | None) -> str:
    """The color that it had, if that still serves."""
    if before and contrasts(before.shown_ink, now.grounds).min() >= LEGIBLE_CONTRAST:
        return to_hex(before.shown_ink)
    return LIGHT_INK if lightness_and_chroma(now.grounds[0])[0] < 55 else DARK_INK


async def _kept_legible(trials: Trials, edits: list[Edit], look: GoalLook) -> tuple[list[Edit], GoalLook | None]:
    """A new background needs new text colors, and those in turn must spare the text on other backgrounds."""
    if not any(type_of(each) == "color" for each in edits):
        return edits, look
    page = trials.scorer.page

    async def contrasts_with(more: Sequence[Edit]) -> dict[int, WidthFault]:
        await page.set_css(patch_css([*trials.edits, *more]))
        return await read_contrasts(page, trials.scorer.goal)

    before = await contrasts_with([])
    known = {node for node, each in before.items() if each.amount < LEGIBLE_CONTRAST}
    for round_ in range(MOST_RECOLORINGS + 1):
        lost = {
            x: y for x, y in (await contrasts_with(edits)).items() if y.amount < LEGIBLE_CONTRAST and x not in known
        }
        if not lost or round_ == MOST_RECOLORINGS:
            break
        inks: dict[str, list[Element]] = {}
        for each in (each for each in look.view.root.texts if each.node.id in lost):
            inks.setdefault(_legible_ink(lost[each.node.id], before.get(each.node.id)), []).append(_ink_source(each))
        targets = [StyleTarget(outermost(sources), "color", ink) for ink, sources in inks.items()]
        edits = [*edits, *next(filter(None, (await _ways(page, targets))[round_:]), [])]
        if (again := await trials.look_with(edits)) is None:
            return edits, None
        look = again
    return edits, None if lost else look
