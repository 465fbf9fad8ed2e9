"""A stable picture of a live page."""

from dataclasses import dataclass

import anyio

from makeready.browser.page import LivePage
from makeready.browser.settle import clock, settle
from makeready.imaging.arrays import Pixels, blob_edges, channel_step
from makeready.models.geometry import Box

MOST_SHOTS = 4
VISIBLE_STEP = 8
SAME_MOVER_PIXELS = 24


@dataclass(frozen=True)
class Still:
    pixels: Pixels
    masks: list[Box]
    """What the caller asked to ignore, and what would not hold still."""
    area: Box | None
    """Give this to `LivePage.screenshot` for the same picture again."""


async def take_still(page: LivePage, height: float | None = None) -> Still:
    """Freeze the page and photograph its first `height` CSS pixels, by default the viewport. Read motion before."""
    area = None
    if height and height > page.viewport.height + 1:
        area = Box(x=0, y=0, width=page.viewport.width, height=await reveal_page(page, height))
    await page.run("freeze")
    pixels, moving = await page.screenshot(area), []
    # Two shots tell what moves only if they are a tick of the page's fastest clock apart.
    tick = await clock(page, "tick") / 1000
    for shot in range(1, MOST_SHOTS):
        await anyio.sleep(tick)
        await page.run("freeze")
        last, pixels = pixels, await page.screenshot(area)
        moving = await anyio.to_thread.run_sync(_changed, last, pixels, page.scale)
        if not moving or (tick > 0.2 and shot == 1):
            break
    await clock(page, "stop")
    found = await page.run("masks", {"ignore": page.capture.ignore, "moving": [box.model_dump() for box in moving]})
    if found["moving"]:
        page.notes.append(f"Left out, because it kept changing: {', '.join(found['moving'][:5])}.")
    if found["unmatched"]:
        page.notes.append(f"`ignore` matched nothing for {', '.join(found['unmatched'][:5])}.")
    return Still(pixels, [Box(**box) for box in found["boxes"]], area)


async def reveal_page(page: LivePage, height: float) -> float:
    """Scroll through the first `height` CSS pixels so that lazy content loads. Returns how many the page has."""
    found = await page.run("scroll_pass", height)
    await settle(page)
    if found["scroller"]:
        page.notes.append(
            f"The page scrolls inside {found['scroller']}, so only the first viewport was captured: coverage is "
            "partial. Give a taller `viewport` to see the rest."
        )
    return float(max(page.viewport.height, min(round(height), found["height"])))


def _changed(before: Pixels, after: Pixels, scale: float) -> list[Box]:
    changed = channel_step(before, after) > VISIBLE_STEP
    if not changed.any():
        return []
    patches = blob_edges(changed, join=round(SAME_MOVER_PIXELS * scale))
    return [Box.from_edges(*(edge / scale for edge in edges)) for edges in patches]
