"""Put elements into their `:hover` state, with no pointer, so that nothing has to be scrolled to."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from makeready.browser.page import LivePage
from makeready.browser.script import Handle, page_script


@page_script("page/element")
async def _find_element(page: LivePage, node: int) -> Handle:
    """By its id in a snapshot."""


@asynccontextmanager
async def hovering(page: LivePage, nodes: Iterable[int]) -> AsyncIterator[None]:
    """Scripts see no event."""
    await page.send("DOM.getDocument", depth=0)
    await page.send("CSS.enable")
    handles = [await _find_element(page, node) for node in nodes]
    forced = [(await page.send("DOM.requestNode", objectId=each))["nodeId"] for each in handles]
    for each in forced:
        await page.send("CSS.forcePseudoState", nodeId=each, forcedPseudoClasses=["hover"])
    try:
        yield
    finally:
        for each in forced:
            await page.send("CSS.forcePseudoState", nodeId=each, forcedPseudoClasses=[])
