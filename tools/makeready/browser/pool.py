"""One warm Chromium, which hands out throwaway contexts."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Any

import anyio
from playwright.async_api import Browser, BrowserContext, Page, Playwright, async_playwright

from makeready.browser.addresses import chosen_policy
from makeready.browser.endpoint import chosen_endpoint
from makeready.browser.events import is_gone
from makeready.browser.guard import Guard
from makeready.browser.launch import connect, flags_for, launch
from makeready.browser.relay import Relay
from makeready.browser.spare import SpareTabs
from makeready.errors import MakereadyError
from makeready.system import fonts_changed_at, uses_proxy

IDLE_SECONDS = 300
# With no page open for this long, a call is over.
PAUSE_SECONDS = 0.3
CLOSE_SECONDS = 5
FROZEN_SECONDS = 30
# Each step in a page has its own, shorter limit. This one is above the longest repair search.
CONTEXT_SECONDS = 900
CONCURRENT_CAPTURES = 3


async def _close(context: BrowserContext) -> None:
    with anyio.move_on_after(CLOSE_SECONDS), suppress(Exception):
        await context.close()


class BrowserPool:
    def __init__(
        self, endpoint: str | None = None, max_captures: int | None = None, only_hosts: Iterable[str] = ()
    ) -> None:
        """With an `endpoint`, the browser is somebody else's. Captures past `max_captures` wait their turn."""
        if max_captures is not None and max_captures < 1:
            raise MakereadyError("max_captures must be 1 or more.")
        self._endpoint = chosen_endpoint(endpoint)
        self.guard = Guard(chosen_policy(only_hosts))
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._launching = anyio.Lock()
        self._slots = anyio.Semaphore(max_captures or CONCURRENT_CAPTURES)
        self._open = 0
        self._idle: asyncio.Task[None] | None = None
        self._closing: set[asyncio.Task[None]] = set()
        self._spares: SpareTabs | None = None
        self._relay = Relay(self.guard.dial)
        self._fonts = 0.0
        self.is_sandboxed: bool | None = None
        """None for somebody else's browser."""

    @asynccontextmanager
    async def context(
        self, *, recurring: bool = False, in_turn: bool = True, **options: Any
    ) -> AsyncIterator[BrowserContext]:
        """If it is `recurring`, it may be the spare one."""
        # A call that waited for a second turn while it held one could wait for ever.
        async with self._slots if in_turn else nullcontext():
            self._open += 1
            if self._idle:
                self._idle.cancel()
            try:
                # Shielded, or a cancelled call would leave a browser or a context that nobody closes.
                with anyio.CancelScope(shield=True):
                    context = await self._new_context(options, recurring)
                try:
                    with anyio.move_on_after(CONTEXT_SECONDS) as lifetime:
                        yield context
                    if lifetime.cancelled_caught:
                        raise MakereadyError(
                            f"The page was still being measured after {CONTEXT_SECONDS} s. Call again, "
                            "with a smaller comp or page if it happens twice."
                        )
                finally:
                    # The call has no need to wait for this.
                    closing = asyncio.create_task(_close(context))
                    self._closing.add(closing)
                    closing.add_done_callback(self._closing.discard)
            finally:
                self._open -= 1
                if not self._open:
                    self._idle = asyncio.create_task(self._close_when_idle())

    def open_spare(self, options: dict[str, Any]) -> None:
        """For the next recurring context, which is likely to have the same options."""
        if self._spares:
            self._spares.expect(options)

    async def new_tab(self, context: BrowserContext) -> Page:
        tab = context.pages[0] if context.pages else await context.new_page()
        if self._is_shared:
            await self.guard.watch(await context.new_cdp_session(tab))
        return tab

    @property
    def _is_shared(self) -> bool:
        """A CDP browser may have other people's pages, so only our own tabs are guarded there."""
        return bool(self._endpoint and self._endpoint.is_cdp)

    async def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        await self._shut_down()

    async def _new_context(self, options: dict[str, Any], recurring: bool) -> BrowserContext:
        """A browser that is frozen, or whose driver has died, still reads as connected. It is replaced once."""
        for _ in range(2):
            browser = await self._running()
            try:
                with anyio.move_on_after(FROZEN_SECONDS):
                    return (recurring and await self._take_spare(options)) or await browser.new_context(**options)
            except Exception as error:
                if not is_gone(error):
                    raise
            # Another call may have replaced it meanwhile.
            if browser is self._browser:
                await self._shut_down()
        raise MakereadyError("The browser does not answer, even after a restart. Run `makeready doctor`.")

    async def _take_spare(self, options: dict[str, Any]) -> BrowserContext | None:
        return await self._spares.context_for(options) if self._spares else None

    async def _close_when_idle(self) -> None:
        await anyio.sleep(PAUSE_SECONDS)
        with anyio.move_on_after(FROZEN_SECONDS):
            if self._spares:
                await self._spares.refill()
        await anyio.sleep(IDLE_SECONDS)
        self._idle = None
        await self._shut_down()

    async def _shut_down(self) -> None:
        with anyio.move_on_after(3 * CLOSE_SECONDS, shield=True):
            async with self._launching:
                browser, playwright, self._browser, self._playwright = self._browser, self._playwright, None, None
                if spares := self._spares:
                    self._spares = None
                    spares.abandon()
                await asyncio.gather(*self._closing)
                if browser:
                    with anyio.move_on_after(CLOSE_SECONDS), suppress(Exception):
                        await browser.close()
                await self._relay.stop()
                # Its driver kills a browser that would not close.
                if playwright:
                    await playwright.stop()

    async def _running(self) -> Browser:
        # A browser knows only the fonts that were installed when it started.
        if self._browser and self._open == 1 and not self._endpoint and self._fonts != fonts_changed_at():
            await self._shut_down()
        async with self._launching:
            if not (self._browser and self._browser.is_connected()):
                self._playwright = self._playwright or await async_playwright().start()
                if self._endpoint:
                    browser = await connect(self._playwright, self._endpoint)
                else:
                    browser = await self._launch(self._playwright)
                if not self._is_shared:
                    await self.guard.watch(await browser.new_browser_cdp_session())
                # Somebody else's browser may be rented by the tab.
                self._browser, self._spares = browser, None if self._endpoint else SpareTabs(browser)
            return self._browser

    async def _launch(self, playwright: Playwright) -> Browser:
        # Behind the user's own proxy, it is that one which looks names up.
        if not await anyio.to_thread.run_sync(uses_proxy):
            await self._relay.start()
        self._fonts = fonts_changed_at()
        browser, self.is_sandboxed = await launch(playwright, flags_for(self.guard.policy, self._relay.port))
        return browser

    async def first_bytes(self, context: BrowserContext, url: str, count: int, login: Any) -> bytes | None:
        """Not asked for by the browser, so no guard sees the URL: it may only repeat one that was let through."""
        if not self._playwright:
            return None
        port = self._relay.port
        asker = await self._playwright.request.new_context(
            proxy={"server": f"socks5://127.0.0.1:{port}"} if port else None,
            storage_state={"cookies": await context.cookies(url), "origins": []},  # type: ignore[arg-type]
            http_credentials=login,
        )
        try:
            answer = await asker.get(url, headers={"Range": f"bytes=0-{count - 1}"}, max_redirects=0)
            return (await answer.body())[:count] if answer.ok else None
        finally:
            with anyio.move_on_after(CLOSE_SECONDS, shield=True):
                await asker.dispose()
