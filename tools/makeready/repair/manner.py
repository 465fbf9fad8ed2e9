"""Draw the page the way the comp was drawn. Design tools and Macs set type unhinted, and exports are often reduced."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import cv2
from PIL.Image import Resampling

from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels, filtered
from makeready.imaging.codec import MAX_PIXELS
from makeready.match.correspondence import Correspondence
from makeready.match.placing import PlacedWord
from makeready.models.geometry import Box
from makeready.repair.objective import NEGLIGIBLE, View

UNHINTED = "* { text-rendering: geometricPrecision !important }"
FILTERS = (Resampling.BOX, Resampling.LANCZOS, Resampling.BICUBIC, Resampling.BILINEAR)
# Manners are compared on a window of this size, in CSS pixels.
WINDOW = 480, 240
MOST_WORDS = 16
# The share of the misfit that another manner may leave. A larger picture slows every trial, and must do far better.
BETTER, FAR_BETTER = 0.85, 0.3
# In levels. Words that stay this unlike are in other fonts, which no way of drawing can mend.
OTHER_FONTS = 40


class Manner(NamedTuple):
    css: str
    scale: float
    resampling: Resampling | None = None


async def drawn_alike(view: View) -> View:
    """The view in the manner whose words are most like the comp's. The page stays so until `as_it_was`."""
    if view.start.error <= NEGLIGIBLE or (match := await view.correspondence("")).tolerances.same_pixels:
        return view
    window, words = _richest_window(match)
    if len(words) < 2:
        return view
    ratio = view.build.comp.ratio

    async def closest(css: str, scale: float) -> tuple[float, Manner]:
        await _draw(view, Manner(css, scale))
        shot = await view.build.page.screenshot(window.moved(*await view.build.corner()))
        ways = [Manner(css, scale, each) for each in (FILTERS if scale > ratio else (None,))]
        misfits = await off_loop(lambda: [_misfit(match, words, window, shot, each) for each in ways])
        return min(misfits), ways[misfits.index(min(misfits))]

    plain, unhinted = await closest("", ratio), await closest(UNHINTED, ratio)
    least, chosen = unhinted if unhinted[0] < min(BETTER * plain[0], OTHER_FONTS) else plain
    for css, scale in ((UNHINTED, 3), (UNHINTED, 2), ("", 2)) if least < OTHER_FONTS else ():
        if least > 1 and scale > ratio + 0.01 and view.frame.area * scale**2 <= MAX_PIXELS / 2:
            least, chosen = other if (other := await closest(css, scale))[0] < FAR_BETTER * least else (least, chosen)
    await _draw(view, chosen)
    return view if chosen == plain[1] else await view.again(resampling=chosen.resampling)


async def as_it_was(view: View) -> None:
    await _draw(view, Manner("", view.build.comp.ratio))


async def _draw(view: View, manner: Manner) -> None:
    page = view.build.page
    await page.set_css(manner.css, "manner")
    if page.scale != manner.scale:
        await page.resize(page.viewport, manner.scale)


def _richest_window(match: Correspondence) -> tuple[Box, list[PlacedWord]]:
    """Its corner is on a whole pixel at any usual ratio."""
    words = [each for each in match.placed.values() if each.partner and len(each.word.text) > 2]
    words = [each for each in words if each.there.grown(3).overlap(match.frame) > 0.999 * each.there.grown(3).area]
    windows = [
        Box(
            x=max(0, each.ink.x - 24) // 12 * 12,
            y=max(0, each.ink.y - 12) // 12 * 12,
            width=WINDOW[0],
            height=WINDOW[1],
        )
        for each in words[:: 1 + len(words) // 60]
    ]
    held = [(box, [x for x in words if box.overlap(x.ink.grown(6)) > 0.99 * x.ink.grown(6).area]) for box in windows]
    box, inside = max(held, key=lambda each: sum(0.1 + x.likeness for x in each[1]), default=(match.frame, []))
    return box, sorted(inside, key=lambda each: -each.likeness)[:MOST_WORDS]


def _misfit(match: Correspondence, words: Sequence[PlacedWord], window: Box, shot: Pixels, manner: Manner) -> float:
    """The root mean square difference of the comp's words from their best places in `shot`, for the better half."""
    ratio = match.metric.ratio
    size = round(window.width * ratio), round(window.height * ratio)
    page = cv2.cvtColor(filtered(shot, *size, manner.resampling or Resampling.BOX), cv2.COLOR_RGB2GRAY)
    misfits = []
    for each in words:
        word = match.matcher.comp[each.there.grown(1).slices(ratio)]
        band = page[each.ink.grown(6).moved(0, -window.y).slices(ratio)[0]]
        if word.size and len(band) >= len(word) and band.shape[1] >= word.shape[1]:
            misfits.append((max(0, float(cv2.matchTemplate(band, word, cv2.TM_SQDIFF).min())) / word.size) ** 0.5)
    return fmean(sorted(misfits)[: (len(misfits) + 1) // 2] or [255])
