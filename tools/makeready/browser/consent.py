"""Hide consent banners without answering them."""

from collections.abc import Sequence
from contextlib import suppress

import anyio
from playwright.async_api import Error

from makeready.browser.linker import standalone
from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.models.geometry import Box

MOST_FRAMES = 10
FRAME_SECONDS = 1


@page_script("capture/consent")
async def _hide_consent(page: LivePage, frames: Sequence[object] = (), shown: bool | None = None) -> list[Box]:
    """The banners that it hid. With `shown`, it only switches those on or off again."""


async def hide_consent_banners(page: LivePage) -> None:
    frames = []
    for frame in page.page.main_frame.child_frames[:MOST_FRAMES]:
        with anyio.move_on_after(FRAME_SECONDS), suppress(Error):
            content = await frame.evaluate(f"{standalone('capture/frame_content')}()")
            if box := await (await frame.frame_element()).bounding_box():
                frames.append({**content, "box": box})
    page.hidden_banners = await _hide_consent(page, frames)


async def show_consent_banners(page: LivePage, shown: bool) -> None:
    """For a comp that has the banner in it."""
    await _hide_consent(page, shown=shown)
