"""Draw the page the way the comp was drawn. Design tools and Macs set type unhinted, and exports are often reduced."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import cv2
from PIL.Image import Resampling

from makeready.comp.build import Build
from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels, filtered
from makeready.imaging.codec import MAX_PIXELS
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.words import PlacedWord
from makeready.models.geometry import Box
from makeready.page.recording import take_snapshot

UNHINTED = "* { text-rendering: geometricPrecision !important }"
FILTERS = (Resampling.BOX, Resampling.LANCZOS, Resampling.BICUBIC, Resampling.BILINEAR)
# Renderings are compared on a window of this size, in CSS pixels.
WINDOW = 480, 240
MOST_WORDS = 16
# In levels: words that differ this little are the same pixels, but for where they fall between two.
REPRODUCED = 3
# In CSS pixels: hinting that changes no word's width by this much changes no layout.
HINTED_WIDTH = 0.6


class Rendering(NamedTuple):
    css: str = ""
    scale: float | None = None
    """None for the page's own."""
    resampling: Resampling | None = None


AS_IT_IS = Rendering()


@asynccontextmanager
async def drawn(build: Build, rendering: Rendering) -> AsyncIterator[Build]:
    """The page is drawn so within the block. The build's `reshoot` shows it."""
    if rendering == AS_IT_IS:
        yield build
        return
    page, scale = build.page, build.page.scale
    await page.set_css(rendering.css, "rendering")
    await page.resize(page.viewport, rendering.scale)
    yield replace(build, resampling=rendering.resampling)
    await page.set_css("", "rendering")
    await page.resize(page.viewport, scale)


async def reproducing(build: Build, pairs: Pairs) -> Rendering | None:
    """The rendering that gives the very pixels of the comp's words, if this browser drew them larger or unhinted."""
    window, words = _richest_window(pairs)
    ratio, area = build.comp.ratio, pairs.scene.frame.area
    for css, scale in ((UNHINTED, 3), (UNHINTED, 2), ("", 2), (UNHINTED, ratio)) if len(words) > 1 else ():
        if (scale > ratio + 0.01 and area * scale**2 <= MAX_PIXELS / 2) or (scale == ratio and css):
            async with drawn(build, Rendering(css, scale)):
                shot = await build.page.screenshot(window.moved(*await build.corner()))
            ways = FILTERS if scale > ratio else (None,)
            misfits = [await off_loop(_misfit, pairs, words, window, shot, each) for each in ways]
            if min(misfits) < REPRODUCED:
                return Rendering(css, scale, ways[misfits.index(min(misfits))])
    return None


async def is_hinted(build: Build, pairs: Pairs) -> bool:
    """Whether this machine rounds the widths of the page's letters, as no design tool does."""
    async with drawn(build, Rendering(UNHINTED)):
        widths = {word.id: word.box.width for word in (await take_snapshot(build.page, build.comp.height)).words}
    return any(abs(widths.get(x.id, x.box.width) - x.box.width) > HINTED_WIDTH for x in pairs.scene.snapshot.words)


def _richest_window(pairs: Pairs) -> tuple[Box, list[PlacedWord]]:
    """Its corner is on a whole pixel at any usual ratio."""
    scene = pairs.scene
    words = [
        x for x in pairs.words.values() if x.likeness and len(x.word.text) > 2 and scene.shows(x.there.grown(3), 1)
    ]
    corners = ((max(0, x.word.ink.x - 24), max(0, x.word.ink.y - 12)) for x in words[:: 1 + len(words) // 60])
    windows = [Box(x=x // 12 * 12, y=y // 12 * 12, width=WINDOW[0], height=WINDOW[1]) for x, y in corners]
    reaches = [each.word.ink.grown(6) for each in words]
    held = [
        (box, [x for x, reach in zip(words, reaches, strict=True) if box.overlap(reach) > 0.99 * reach.area])
        for box in windows
    ]
    box, inside = max(held, key=lambda each: sum(x.likeness for x in each[1]), default=(scene.frame, []))
    return box, sorted(inside, key=lambda each: -each.likeness)[:MOST_WORDS]


def _misfit(pairs: Pairs, words: Sequence[PlacedWord], window: Box, shot: Pixels, way: Resampling | None) -> float:
    """The root mean square difference of the comp's words from their best places in `shot`, for the better half."""
    scene, misfits = pairs.scene, []
    size = round(window.width * scene.ratio), round(window.height * scene.ratio)
    page = cv2.cvtColor(filtered(shot, *size, way or Resampling.BOX), cv2.COLOR_RGB2GRAY)
    for each in words:
        word = cv2.cvtColor(scene.comp[scene.window(each.there.grown(1))], cv2.COLOR_RGB2GRAY)
        band = page[each.word.ink.grown(6).moved(0, -window.y).slices(scene.ratio)[0]]
        if len(band) >= len(word) and band.shape[1] >= word.shape[1]:
            misfits.append((max(0, float(cv2.matchTemplate(band, word, cv2.TM_SQDIFF).min())) / word.size) ** 0.5)
    return fmean(sorted(misfits)[: (len(misfits) + 1) // 2] or [255])
