"""Comps for tests: pictures of pages, taken with plain Playwright and none of our capture code."""

import io
from contextlib import asynccontextmanager
from weakref import WeakKeyDictionary

import numpy as np
from PIL import Image

_kept = WeakKeyDictionary()


@asynccontextmanager
async def _fresh_tab(pool, scale):
    async with pool.context(device_scale_factor=scale) as context:
        yield await context.new_page()


@asynccontextmanager
async def _kept_tab(pool, scale):
    """For plain HTML, which leaves nothing behind. Opening a window costs more than the picture."""
    tabs = _kept.setdefault(pool, {})
    if (tab := tabs.pop(scale, None)) is None or tab.is_closed():
        async with pool.context() as context:
            tab = await context.browser.new_page(device_scale_factor=scale)
    yield tab
    tabs[scale] = tab


async def picture_of(engine, page, *, size=(1200, 750), scale=1, css="", full_page=False, late=False):
    """`page` is a URL or HTML text. `css` is appended last, as an agent would append a patch.

    A `late` page goes on drawing after it has loaded, so it is shot until two pictures agree.
    """
    viewport, is_url = {"width": size[0], "height": size[1]}, page.startswith("http")
    async with (_fresh_tab if is_url or "<script" in page else _kept_tab)(engine.browser, scale) as tab:
        await tab.set_viewport_size(viewport)
        await (tab.goto(page) if is_url else tab.set_content(page))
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
