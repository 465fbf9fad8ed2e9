"""One warm Chromium, which hands out throwaway contexts."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import anyio
from playwright.async_api import Browser, BrowserContext, Error, Page, Playwright, async_playwright

from makeready.browser.addresses import AddressPolicy, chosen_policy
from makeready.browser.endpoint import Endpoint, chosen_endpoint
from makeready.browser.guard import Guard
from makeready.browser.locate import NO_BROWSER, installed_browser
from makeready.browser.spare import SpareTab
from makeready.browser.target import LOCAL_HOST
from makeready.errors import MakereadyError
from makeready.system import is_root

IDLE_SECONDS = 300
CLOSE_SECONDS = 5
CONNECT_SECONDS = 30
FROZEN_SECONDS = 30
# Each step in a page has its own, shorter limit. This one is above the longest repair search.
CONTEXT_SECONDS = 900
CONCURRENT_CAPTURES = 3
# Browsers refuse port 1 before they open a socket.
NOWHERE = "http://localhost:1/"
# Each context is a window, and Chrome would start two renderers to preload that window's address bar.
_WINDOW_FEATURES = "PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# Our list replaces Playwright's, so it repeats those that keep a capture quiet and exact.
_NOISY_FEATURES = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,ThirdPartyStoragePartitioning,Translate,msForceBrowserSignIn"
)
FLAGS = (
    f"--disable-features={_WINDOW_FEATURES},{_NOISY_FEATURES}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-quic",
    "--disable-sync",
    "--no-pings",
    # These services ignore the flags above. Autofill would describe each of the page's forms to its maker.
    f"--autofill-server-url={NOWHERE}",
    f"--component-updater=url-source={NOWHERE}",
    f"--gaia-url={NOWHERE}",
    f"--gcm-checkin-url={NOWHERE}",
    "--allow-insecure-localhost",
    # A mouse, as Playwright sets it, and animated images held on their first frame.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,"
    "imageAnimationPolicy=2",
)
# With popups allowed, a page that opens copies of itself outruns our closing them.
UNWANTED_FLAGS = ["--disable-popup-blocking"]
CONNECT_MENDS = {
    "ECONNREFUSED": "nothing is listening there. Start it, or correct the port",
    "version mismatch": "it runs another version of Playwright. Run the one that `pip show playwright` names here",
    "Executable doesn't exist": "it has no Chromium. Run `playwright install chromium` there",
}
UNKNOWN_ENDPOINT = "check its address and key. ws:// means a Playwright server; for CDP, write http:// or cdp+ws://"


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
        self._spare: SpareTab | None = None

    @asynccontextmanager
    async def context(
        self, *, recurring: bool = False, in_turn: bool = True, **options: Any
    ) -> AsyncIterator[BrowserContext]:
        """If it is `recurring`, the next is likely to have the same options, and is opened ahead of time."""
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
                    with anyio.move_on_after(CLOSE_SECONDS, shield=True), suppress(Error):
                        await context.close()
            finally:
                self._open -= 1
                if not self._open:
                    self._idle = asyncio.create_task(self._close_when_idle())
                    # Somebody else's browser may be rented by the tab.
                    if recurring and self._browser and not (self._spare or self._endpoint):
                        self._spare = SpareTab(self._browser, options)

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
            except Error as error:
                if "has been closed" not in error.message:
                    raise
            # Another call may have replaced it meanwhile.
            if browser is self._browser:
                await self._shut_down()
        raise MakereadyError("The browser does not answer, even after a restart. Run `makeready doctor`.")

    async def _take_spare(self, options: dict[str, Any]) -> BrowserContext | None:
        spare, self._spare = self._spare, None
        return await spare.context_for(options) if spare else None

    async def _close_when_idle(self) -> None:
        await anyio.sleep(IDLE_SECONDS)
        self._idle = None
        await self._shut_down()

    async def _shut_down(self) -> None:
        with anyio.move_on_after(3 * CLOSE_SECONDS, shield=True):
            async with self._launching:
                browser, playwright, self._browser, self._playwright = self._browser, self._playwright, None, None
                if spare := self._spare:
                    self._spare = None
                    spare.abandon()
                if browser:
                    with anyio.move_on_after(CLOSE_SECONDS), suppress(Error):
                        await browser.close()
                # Its driver kills a browser that would not close.
                if playwright:
                    await playwright.stop()

    async def _running(self) -> Browser:
        async with self._launching:
            if not (self._browser and self._browser.is_connected()):
                self._playwright = self._playwright or await async_playwright().start()
                if self._endpoint:
                    # It reaches this machine through a proxy, whose address an allowlist's host rules would refuse.
                    browser = await _connect(self._playwright, self._endpoint, _flags(AddressPolicy()))
                else:
                    browser = await _launch(self._playwright, _flags(self.guard.policy))
                if not self._is_shared:
                    await self.guard.watch(await browser.new_browser_cdp_session())
                self._browser = browser
            return self._browser


def _flags(policy: AddressPolicy) -> list[str]:
    # We answer for workspace pages ourselves, so whatever listens on port 80 must not hear of them.
    rules = [f"MAP {LOCAL_HOST} ~NOTFOUND", *policy.resolver_rules()]
    return [*FLAGS, f"--host-resolver-rules={', '.join(rules)}"]


async def _launch(playwright: Playwright, flags: list[str]) -> Browser:
    program = await anyio.to_thread.run_sync(installed_browser) or playwright.chromium.executable_path
    if not Path(program).exists():
        raise MakereadyError(NO_BROWSER)
    try:
        # Chromium refuses to sandbox itself as root.
        return await playwright.chromium.launch(
            executable_path=program, args=flags, ignore_default_args=UNWANTED_FLAGS, chromium_sandbox=not is_root()
        )
    except Error as error:
        reason = "its sandbox is not usable here" if "sandbox" in error.message.lower() else error.message[:200]
        raise MakereadyError(
            f"{program} did not start: {reason}. Set MAKEREADY_BROWSER to a working Chrome, Chromium or Edge, "
            "or run `makeready install-browser`."
        ) from error


async def _connect(playwright: Playwright, endpoint: Endpoint, flags: list[str]) -> Browser:
    try:
        if endpoint.is_cdp:
            return await playwright.chromium.connect_over_cdp(endpoint.url, timeout=CONNECT_SECONDS * 1000)
        return await playwright.chromium.connect(
            endpoint.url,
            timeout=CONNECT_SECONDS * 1000,
            headers={"x-playwright-launch-options": json.dumps({"args": flags, "ignoreDefaultArgs": UNWANTED_FLAGS})},
            # So that localhost in a target is still this machine, with its dev server.
            expose_network="<loopback>",
        )
    except Error as error:
        # Playwright's message repeats the URL, whose path or query is often the key to the grid.
        mend = next((mend for sign, mend in CONNECT_MENDS.items() if sign in error.message), UNKNOWN_ENDPOINT)
        raise MakereadyError(f"Cannot use the browser at {endpoint.label}: {mend}.") from None
