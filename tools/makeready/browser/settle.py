"""Wait, within a cap, until a page has what it needs and has stopped changing."""

from collections.abc import Callable
from typing import Literal

import anyio
from playwright.async_api import Error

from makeready.browser.events import is_gone
from makeready.browser.linker import standalone
from makeready.browser.page import LivePage, ScriptError
from makeready.browser.script import page_script
from makeready.errors import MakereadyError
from makeready.models.base import Model, quoted

SETTLE_SECONDS = 6
# An API call may hang for ever by design, and a page may never stop changing. They get less patience.
DATA_SECONDS = 3
RESTLESS_SECONDS = 1.5
# So much longer than the cap, and the page is not slow but stuck.
STUCK_SECONDS = 4
QUIET_MS = 60
MOST_NAVIGATIONS = 5
MOST_ELEMENTS = 100_000
DATA_TYPES = ("fetch", "xhr")


class _Activity(Model):
    elements: int
    quiet: bool
    loading: bool


@page_script("capture/quiet")
async def _watch_page(page: LivePage, milliseconds: int) -> _Activity:
    """Whether the page held still for so long."""


async def clock(page: LivePage, action: Literal["pending", "tick", "stop"]) -> float:
    """Ask or order the timer wrapper that runs in the page's own world."""
    answer = await page.evaluate(f"{standalone('capture/clock_control')}({{ action: {action!r} }})", own_world=False)
    return float(answer.get("value") or 0)


async def settle(page: LivePage, meanwhile: Callable[[], None] = lambda: None) -> None:
    """`meanwhile` is called whenever a wait begins, in which the browser has little else to do."""
    was_slow = False
    for _ in range(MOST_NAVIGATIONS):
        with anyio.move_on_after(SETTLE_SECONDS + STUCK_SECONDS) as attempt:
            try:
                await page.enter_world()
                meanwhile()
                await _wait(page)
                await page.find_closed_shadow_roots()
                # This fails if the document that came to rest has been replaced since.
                await page.evaluate("0")
                return
            except (ScriptError, Error) as error:
                if is_gone(error):
                    raise
                # The page navigated under us.
                await page.page.wait_for_load_state("domcontentloaded")
        if attempt.cancelled_caught:
            if was_slow or await page.state() == "scripting":
                raise await page.unresponsive()
            # Styles and layout do come to an end, so wait for that once.
            was_slow = True
            await page.send("Page.getFrameTree")
    raise MakereadyError(
        f"{page.target.label} keeps navigating or reloading. Give the URL where it should come to rest."
    )


async def _wait(page: LivePage) -> None:
    start = loaded = anyio.current_time()
    while True:
        state = await _watch_page(page, QUIET_MS)
        if state.elements > MOST_ELEMENTS:
            raise MakereadyError(
                f"{page.target.label} has over {MOST_ELEMENTS:,} elements. Measure it with fewer rows of data."
            )
        # Timers before requests, since a timer that runs in between may start one.
        is_idle = state.quiet and not await clock(page, "pending")
        now = anyio.current_time()
        patient = now - start < DATA_SECONDS
        waiting = [each for each in page.events.pending if patient or each.resource_type not in DATA_TYPES]
        if waiting or (state.loading and patient):
            loaded = now
        elif now - loaded > RESTLESS_SECONDS or is_idle:
            break
        if now - start > SETTLE_SECONDS:
            break
    if stalled := sorted({page.target.shown(each.url) for each in page.events.pending}):
        page.note(f"Measured without waiting longer for {', '.join(quoted(url, 80) for url in stalled[:3])}.")
        # What waits for a font or a stylesheet is invisible until the request ends. Ending a long poll, though,
        # would put the app in its error state.
        if any(each.resource_type not in DATA_TYPES for each in page.events.pending):
            await page.send("Page.stopLoading")
        page.events.pending.clear()
