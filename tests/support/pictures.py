"""Comps for tests: pictures of pages, taken with plain Playwright and none of our capture code."""

import io

import numpy as np
from PIL import Image


async def picture_of(engine, page, *, size=(1200, 750), scale=1, css="", full_page=False, late=False):
    """`page` is a URL or HTML text. `css` is appended last, as an agent would append a patch.

    A `late` page goes on drawing after it has loaded, so it is shot until two pictures agree.
    """
    viewport = {"width": size[0], "height": size[1]}
    async with engine.browser.context(viewport=viewport, device_scale_factor=scale) as context:
        tab = await context.new_page()
        await (tab.goto(page) if page.startswith("http") else tab.set_content(page))
        if css:
            await tab.add_style_tag(content=css)
        shots = [await tab.screenshot(animations="disabled", full_page=full_page)]
        while late and len(shots) < 12 and shots[-2:-1] != shots[-1:]:
            await tab.wait_for_timeout(300)
            shots.append(await tab.screenshot(animations="disabled", full_page=full_page))
    return Image.open(io.BytesIO(shots[-1])).convert("RGB")


def wrong_pixels(one, other):
    """How many pixels differ by more than 12 levels in some channel. Not the product's metric, on purpose."""
    return int((np.abs(np.asarray(one, np.int16) - np.asarray(other, np.int16)).max(axis=2) > 12).sum())
