"""The fonts that the browser really drew with, which a computed style does not tell."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from makeready.browser.page import LivePage


class DrawnFont(NamedTuple):
    name: str
    is_web_font: bool


async def drawn_fonts(page: LivePage, examples: Sequence[int]) -> list[DrawnFont | None]:
    """For each numbered element of the brand census, the font that drew most of its glyphs."""

    async def drawn(example: int) -> DrawnFont | None:
        element = await page.evaluate(f"makeready.brand.examples[{example}].element")
        node = await page.send("DOM.requestNode", objectId=element["objectId"])
        fonts = (await page.send("CSS.getPlatformFontsForNode", **node))["fonts"] if node["nodeId"] else []
        most = max(fonts, key=lambda font: font["glyphCount"], default=None)
        return DrawnFont(most["familyName"][:80], most["isCustomFont"]) if most else None

    await page.send("DOM.enable")
    await page.send("CSS.enable")
    found = await asyncio.gather(*map(drawn, examples))
    # Only a fresh `CSS.enable` announces the stylesheets, which whoever looks for rules next relies on.
    await page.send("CSS.disable")
    return found
