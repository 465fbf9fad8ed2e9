"""Fixes for a goal in words or a spec."""

from collections.abc import AsyncIterator, Sequence

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.imaging.color import to_hex
from makeready.match.style_target import StyleTarget
from makeready.models.goal import Dimension
from makeready.models.perception_step import FixType
from makeready.models.repair import Edit
from makeready.perception.colors import contrast, lightness_and_chroma
from makeready.perception.fixes import MOST_FIXES, Trials, by_hand, type_of
from makeready.perception.measure import Look
from makeready.perception.outcome import Wish
from makeready.perception.paint_traits import ink_of
from makeready.perception.view import Element, View, outermost
from makeready.repair.direct import edits_for
from makeready.repair.patch import patch_css

MOST_GAPS_TRIED = 6
MOST_SELECTORS = 6
LEGIBLE_CONTRAST = 2.5
LIGHT_INK, DARK_INK = "#f3f4f6", "#16181d"
TYPES: dict[Dimension, FixType] = {"layout": "layout", "colors": "color", "typography": "font", "spacing": "spacing"}


async def fix_spec(trials: Trials, ranked: Sequence[int]) -> None:
    """Work by hand takes one place at most while CSS can fill the others, so that patches alone keep a loop moving."""
    score, tried = trials.first.score, 0
    manual: dict[tuple[str, str | None], int] = {}
    for at in ranked:
        if len(trials.drafts) + bool(manual) == MOST_FIXES or tried == MOST_GAPS_TRIED:
            break
        if at not in trials.latest.score.failing:
            continue
        has_css = any(wish.elements for wish in score.outcomes[at].wishes)
        tried += has_css
        if not (has_css and await _close(trials, at)):
            claim = score.assertions[at]
            manual.setdefault((claim.kind, None if score.outcomes[at].missing else claim.aspect), at)
    left = [at for at in manual.values() if at in trials.latest.score.failing]
    trials.drafts += [by_hand(score, at) for at in left[: MOST_FIXES - len(trials.drafts)]]
    trials.drafts.sort(key=lambda draft: ranked.index(draft.assertion or 0))


async def _close(trials: Trials, at: int) -> bool:
    """A fix must close its gap, break nothing that held, and leave the text as legible as it was."""
    # The page's script keeps the elements of the latest look only.
    before = await trials.sitting.look(patch_css(trials.edits))
    wants = await _wants(trials.sitting.page, before.score.outcomes[at].wishes)
    async for edits in _ways(trials, wants):
        look = await trials.look_with(edits)
        if look and at not in look.score.failing:
            mended, look = await _kept_legible(trials, edits, before, look)
            if look and at not in look.score.failing and set(look.score.failing) <= set(before.score.failing):
                kind = TYPES.get(before.score.assertions[at].dimension) or type_of(mended[0])
                trials.accept(kind, trials.first.score.gap(at), at, mended, look)
                return True
    return False


@page_script("perception/name_perceived")
async def _name_perceived(page: LivePage, groups: list[list[int]]) -> list[list[str]]:
    """For each group, the few selectors that together match exactly that group."""


@page_script("perception/computed_values")
async def _computed_values(page: LivePage, asked: list[dict[str, str]]) -> list[str]:
    """For each selector and property, the value on the first element that matches."""


async def _wants(page: LivePage, wishes: Sequence[Wish]) -> list[StyleTarget[str]]:
    named = await _name_perceived(page, [[each.id for each in wish.elements] for wish in wishes])
    return [
        StyleTarget(selector, wish.property, wish.value)
        for wish, selectors in zip(wishes, named, strict=True)
        for selector in selectors[:MOST_SELECTORS]
    ]


async def _ways(trials: Trials, wants: Sequence[StyleTarget[str]]) -> AsyncIterator[list[Edit]]:
    """On the rules that own the values; failing that, as new rules for just these elements."""
    page = trials.sitting.page
    yield [edit for edits in await edits_for(page, wants) for edit in edits]
    yield await _new_rules(page, wants, important=False)
    yield await _new_rules(page, wants, important=True)


async def _new_rules(page: LivePage, wants: Sequence[StyleTarget[str]], *, important: bool) -> list[Edit]:
    await page.set_css("")
    values = await _computed_values(page, [{"selector": want.subject, "property": want.property} for want in wants])
    return [
        Edit(
            selector=want.subject,
            property=want.property,
            value=str(want.value),
            current=current[:120],
            important=important,
            subject=want.subject,
        )
        for want, current in zip(wants, values, strict=True)
        if current != want.value
    ]


def _illegible(view: View) -> list[Element]:
    """Text over a picture or a gradient is not judged."""
    colors = {each: (ink_of(each), each.ground) for each in view.root.texts if not _ground_of(each).backing}
    faint = {pair for pair in set(colors.values()) if contrast(*pair) < LEGIBLE_CONTRAST}
    return [each for each, pair in colors.items() if pair in faint]


def _ground_of(text: Element) -> Element:
    return next((each for each in text.lineage if each.fill[3] > 0.5 or each.backing), text.lineage[-1])


def _ink_source(text: Element) -> Element:
    """The outermost element on the same ground from which the text may have its color."""
    source, ground = text, _ground_of(text)
    while source is not ground and source.parent and source.parent.ink == text.ink and source.tag != "body":
        source = source.parent
    return source


def _legible_ink(text: Element, before: View) -> str:
    """The color that it had, if that still serves."""
    was = next((ink_of(each) for each in before.elements if each.id == text.id), text.ground)
    if contrast(was, text.ground) >= LEGIBLE_CONTRAST:
        return to_hex(was)
    return LIGHT_INK if lightness_and_chroma(text.ground)[0] < 55 else DARK_INK


async def _kept_legible(trials: Trials, edits: list[Edit], before: Look, look: Look) -> tuple[list[Edit], Look | None]:
    """A new background needs new text colors, and those in turn must spare the text on other backgrounds."""
    page, known = trials.sitting.page, {each.id for each in _illegible(before.view)}
    for round_ in range(3):
        lost = [each for each in _illegible(look.view) if each.id not in known]
        if not lost or not any("color" in each.property or each.property.startswith("--") for each in edits):
            return edits, look
        inks: dict[str, list[Element]] = {}
        for each in lost:
            inks.setdefault(_legible_ink(each, before.view), []).append(_ink_source(each))
        wishes = [Wish(outermost(sources), "color", ink) for ink, sources in inks.items()]
        wants = await _wants(page, wishes)
        owned = [] if round_ else [edit for each in await edits_for(page, wants) for edit in each]
        edits = [*edits, *(owned or await _new_rules(page, wants, important=round_ == 2))]
        if (again := await trials.look_with(edits)) is None:
            return edits, None
        look = again
    return edits, None if any(each.id not in known for each in _illegible(look.view)) else look
