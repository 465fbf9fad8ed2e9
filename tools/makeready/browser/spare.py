"""Empty tabs, opened ahead of time, so that the next calls need not wait for a window and a renderer."""

import asyncio
from contextlib import suppress
from typing import Any

from playwright.async_api import Browser, BrowserContext, Error, Page

# A desktop view, a phone's, and one for a call that follows at once.
MOST_SPARES = 3


class SpareTabs:
    """Each has a context of its own, which no page has used."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._options: dict[str, Any] | None = None
        self._tabs: list[tuple[dict[str, Any], asyncio.Task[Page | None]]] = []

    def expect(self, options: dict[str, Any]) -> None:
        """The next context is likely to have these. Opening one slows this call, so only the last is replaced."""
        self._options = options
        if not self._tabs:
            self._open(options)

    async def refill(self) -> None:
        """For a time when no call is under way."""
        while self._options is not None and len(self._tabs) < MOST_SPARES:
            await asyncio.shield(self._open(self._options))

    async def context_for(self, options: dict[str, Any]) -> BrowserContext | None:
        """None, and a tab is closed, if all have other options or that one has died meanwhile."""
        at = next((at for at, (own, _) in enumerate(self._tabs) if own == options), 0)
        own, opening = self._tabs.pop(at) if self._tabs else (None, None)
        if tab := opening and await opening:
            with suppress(Error):
                if options == own and await tab.evaluate("true"):
                    return tab.context
            with suppress(Error):
                await tab.context.close()
        return None

    def abandon(self) -> None:
        """For when their browser is about to close."""
        for _, opening in self._tabs:
            opening.cancel()

    def _open(self, options: dict[str, Any]) -> asyncio.Task[Page | None]:
        self._tabs.append((options, asyncio.create_task(_opened(self._browser, options))))
        return self._tabs[-1][1]


async def _opened(browser: Browser, options: dict[str, Any]) -> Page | None:
    # A driver that has died raises a bare Exception.
    with suppress(Exception):
        tab = await (await browser.new_context(**options)).new_page()
        # Its first answer is the slow one.
        await tab.evaluate("true")
        return tab
    return None
