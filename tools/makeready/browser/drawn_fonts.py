"""The fonts that the browser really drew with, which a computed style does not tell."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

import anyio

from makeready.browser.page import LivePage
from makeready.browser.script import Handle, page_script

ENABLE_SECONDS = 5


class DrawnFont(NamedTuple):
    name: str
    is_web_font: bool


@page_script("brand/example")
async def _example_element(page: LivePage, number: int) -> Handle:
    """The element that the brand census gave this number."""


async def prepare_drawn_fonts(page: LivePage) -> bool:
    """Whether `drawn_fonts` can be asked. DevTools first loads each stylesheet again, and one may never come."""
    await page.send("DOM.enable")
    with anyio.move_on_after(ENABLE_SECONDS):
        await page.send("CSS.enable")
        return True
    page.notes.append("A stylesheet never arrived, so the faces were judged by which font files loaded.")
    return False


async def drawn_fonts(page: LivePage, examples: Sequence[int]) -> list[DrawnFont | None]:
    """For each numbered element of the brand census, the font that drew most of its glyphs."""

    async def drawn(example: int) -> DrawnFont | None:
        node = await page.send("DOM.requestNode", objectId=await _example_element(page, example))
        fonts = (await page.send("CSS.getPlatformFontsForNode", **node))["fonts"] if node["nodeId"] else []
        most = max(fonts, key=lambda font: font["glyphCount"], default=None)
        return DrawnFont(most["familyName"][:80], most["isCustomFont"]) if most else None

    found = await asyncio.gather(*map(drawn, examples))
    # Left on, it would report every change that is tried in the page.
    await page.send("CSS.disable")
    return found
