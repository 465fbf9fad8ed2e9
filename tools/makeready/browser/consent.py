"""Hide consent banners without answering them."""

from contextlib import suppress

import anyio
from playwright.async_api import Error

from makeready.browser.page import LivePage, script_text
from makeready.models.geometry import Box

MOST_FRAMES = 10
FRAME_SECONDS = 1


async def hide_consent_banners(page: LivePage) -> None:
    frames = []
    for frame in page.page.main_frame.child_frames[:MOST_FRAMES]:
        with anyio.move_on_after(FRAME_SECONDS), suppress(Error):
            content = await frame.evaluate(script_text("frame_content"))
            if box := await (await frame.frame_element()).bounding_box():
                frames.append({**content, "box": box})
    page.hidden_banners = [Box(**box) for box in await page.run("consent", {"frames": frames})]


async def show_consent_banners(page: LivePage, shown: bool) -> None:
    """For a comp that has the banner in it."""
    await page.run("consent", {"shown": shown})
