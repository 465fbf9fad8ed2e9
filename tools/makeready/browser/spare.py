"""An empty tab, opened ahead of time, so that the next call need not wait for a window and a renderer."""

import asyncio
from contextlib import suppress
from typing import Any

from playwright.async_api import Browser, BrowserContext, Error, Page


class SpareTab:
    """It has a context of its own, which no page has used."""

    def __init__(self, browser: Browser, options: dict[str, Any]) -> None:
        self._options = options
        self._opening = asyncio.create_task(_open(browser, options))

    async def context_for(self, options: dict[str, Any]) -> BrowserContext | None:
        """None, and the tab is closed, if it has other options or has died meanwhile. Ask once."""
        if tab := await self._opening:
            with suppress(Error):
                if options == self._options and await tab.evaluate("true"):
                    return tab.context
            with suppress(Error):
                await tab.context.close()
        return None

    def abandon(self) -> None:
        """For when its browser is about to close."""
        self._opening.cancel()


async def _open(browser: Browser, options: dict[str, Any]) -> Page | None:
    # A driver that has died raises a bare Exception.
    with suppress(Exception):
        tab = await (await browser.new_context(**options)).new_page()
        # Its first answer is the slow one.
        await tab.evaluate("true")
        return tab
    return None
