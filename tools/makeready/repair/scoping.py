"""Keep an edit from the views that it would harm: under a breakpoint, a theme or a state, as the project has them."""

import re
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import replace

from makeready.browser import repair_scripts as scripts
from makeready.browser.page import LivePage
from makeready.models.geometry import Viewport
from makeready.repair.cascade import Declaration
from makeready.repair.trial import Patch, Stylist, without

PHONE = Viewport(390, 844)
SQUEEZED_EMS = 9
USUAL_BREAKPOINTS = (768, 1024, 640, 1280, 480, 1536)


async def narrower_ways(stylist: Stylist, edit: Declaration, harmed: Sequence[LivePage]) -> AsyncIterator[Declaration]:
    """The edit in places that hold in the stylist's view and in none of the `harmed`, the most natural first."""
    page, slot = stylist.page, edit.slots[0]

    async def apart(conditions: Sequence[str]) -> list[str]:
        here, *there = [await scripts.meets(each, conditions) for each in (page, *harmed)]
        return [each for place, each in enumerate(conditions) if here[place] and not any(x[place] for x in there)]

    own = await apart(await scripts.read_breakpoints(page))
    if not edit.stands_for:
        (homes,) = (await stylist.cascade.additions([(slot, edit.property)])).values()
        for home in homes:
            if home.slots == edit.slots and not set(home.place.wrappers).isdisjoint(own):
                yield home
    for query in sorted(own, key=lambda each: not _is_plain(each))[:2]:
        yield _under(edit, query)
    if any(each.viewport.width == page.viewport.width for each in harmed):
        for selector in (await apart(await scripts.narrow_to_states(page, slot[0], edit.place.selector)))[:2]:
            yield replace(edit, place=replace(edit.place, selector=selector, rule=None, inline=False), order=-1)
    widths = sorted(each.viewport.width for each in (page, *harmed))
    between = [*USUAL_BREAKPOINTS, *widths]
    fresh = [f"@media (min-width: {x}px)" for x in between] + [f"@media (max-width: {x - 1}px)" for x in between]
    for query in (await apart([*fresh, f"@media (prefers-color-scheme: {page.capture.color_scheme})"]))[:1]:
        yield _under(edit, query)


def _is_plain(query: str) -> bool:
    """It has one condition."""
    return len(re.findall(r"\(", query)) == 1


def _under(edit: Declaration, query: str) -> Declaration:
    place = replace(edit.place, wrappers=(*edit.place.wrappers, query), rule=None, inline=False)
    return replace(edit, place=place, order=-1)


async def spare_phones(stylist: Stylist, revealing: Collection[Declaration] = ()) -> dict[Declaration, Declaration]:
    """Edits that would overflow a phone or squeeze its text, each with its replacement for wide screens only.

    What the `revealing` edits show was probably hidden for a phone's sake, if the project has a breakpoint.
    """
    page, patch = stylist.page, stylist.patch
    measured = page.viewport
    sizing = [each for each in patch if not each.row.only_paints]
    if measured.width <= PHONE.width or not sizing:
        return {}
    queries = [each for each in await scripts.read_breakpoints(page) if _is_plain(each)]
    wide = await scripts.meets(page, queries)
    await page.resize(PHONE)
    narrow = await scripts.meets(page, queries)

    async def crowding(trial: Patch) -> scripts.Crowding:
        await stylist.under(trial).show()
        return await scripts.measure_crowding(page)

    bare, kept = await crowding({}), without(patch, sizing)
    # Other type breaks lines anew, which squeezes nothing. So it is settled first, by the page's width alone.
    for is_type in (True, False):
        group = [each for each in sizing if each.row.inherited == is_type]
        before = replace(await crowding(kept), width=bare.width) if not is_type else replace(bare, texts=[])
        for edits in [group, *([each] for each in group)]:
            trial = {key: value for key, value in patch.items() if key in kept or key in edits}
            if trial != kept and not _is_worse(await crowding(trial), before):
                kept = trial
    await page.resize(measured)
    own = [each for each, here, there in zip(queries, wide, narrow, strict=True) if here and not there]
    usual = next((each for each in (1024, 768, 640) if each <= measured.width), measured.width)
    query = own[0] if own else f"@media (min-width: {usual}px)"
    kept = without(kept, (each for each in revealing if own and set(own).isdisjoint(each.place.wrappers)))
    return {each: _under(each, query) for each in patch if each not in kept}


def _is_worse(now: scripts.Crowding, before: scripts.Crowding) -> bool:
    """Wider, or with a text cut off, or with one that lost much of its room and has few letters to a line."""
    # A page that overflows already is not made much worse by a little more.
    return now.width > before.width * (1 if before.width <= PHONE.width else 1.25) or any(
        (text.is_cut and not was.is_cut and before.width <= PHONE.width)
        or (text.lines >= 3 and text.width < min(SQUEEZED_EMS * text.em, 0.7 * was.width))
        for text, was in zip(now.texts, before.texts, strict=False)
    )
