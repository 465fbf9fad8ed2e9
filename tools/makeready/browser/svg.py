"""Open an SVG document that can run no script and load nothing."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Error, Route

from makeready.browser.page import LivePage
from makeready.browser.pool import BrowserPool
from makeready.browser.target import LOCAL_ORIGIN, Target
from makeready.errors import MakereadyError
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
LOAD_SECONDS = 30


@asynccontextmanager
async def open_svg(
    pool: BrowserPool, target: Target, svg: bytes, size: Viewport, scale: float
) -> AsyncIterator[LivePage]:
    """On a transparent ground. `target` only names it."""
    address = f"{LOCAL_ORIGIN}/comp.svg"

    async def answer(route: Route) -> None:
        if route.request.url != address:
            return await route.abort()
        return await route.fulfill(body=svg, content_type="image/svg+xml", headers={"Content-Security-Policy": POLICY})

    try:
        async with pool.context(no_viewport=True, java_script_enabled=False, offline=True) as context:
            await context.route("**", answer)
            tab = await pool.new_tab(context)
            page = LivePage(tab, await context.new_cdp_session(tab), target, CaptureArguments.model_validate({}))
            await page.resize(size, scale)
            await tab.goto(address, timeout=LOAD_SECONDS * 1000)
            await page.send("Emulation.setDefaultBackgroundColorOverride", color={"r": 0, "g": 0, "b": 0, "a": 0})
            await page.enter_world()
            yield page
    except Error as error:
        reason = error.message.splitlines()[0][:200]
        raise MakereadyError(f"The browser could not draw {target.label} ({reason}). Export it as PNG.") from error
