"""Hold each text against what really lies behind it."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from makeready.browser.page import LivePage
from makeready.imaging.arrays import Pixels, channel_step
from makeready.imaging.color import Rgb
from makeready.imaging.contrast import contrasts, is_large, luminance
from makeready.models.geometry import Box
from makeready.models.usability import Standard
from makeready.usability.faults import ShownText, WidthFault

# A text's shadow stays, since it is behind the text.
INKED = "@layer {{ * {{ -webkit-text-fill-color: {} !important; text-decoration-color: transparent !important }} }}"
# A ground is a typical color, which half the pixels tell as well.
FACTOR = 0.5
# In pixels: texts this near share a picture, and no picture is taller or lies deeper than these.
BAND_GAP, TALLEST_BAND, DEEPEST = 1200, 6000, 20_000
# A stretch that is judged by itself holds a short word, or two large letters: in pixels, and in heights of the ink.
CELL, CELL_HEIGHTS = 48, 1.5
SEEN_STEP = 24
# In relative luminance.
LIGHT, DARK = 0.8, 0.03


async def grounds_of(page: LivePage, texts: Sequence[ShownText]) -> dict[int, list[Rgb]]:
    """By element, for those that show: the one color that the styles give, or the page photographed without text."""
    grounds = {each.node: [each.ground] for each in texts if each.ground}
    pictured = [each for each in texts if not each.ground and each.lines[0].y < DEEPEST]
    for band, own in _bands(pictured, page.viewport.width):
        bare = await _shot(page, band, "transparent")
        found = {each: cells for each in range(len(own)) if (cells := _cells(bare, band, own[each]))}
        # Text that something covers is not on what the picture shows.
        if any(contrasts(own[each].ink, cells).min() < Standard().contrast for each, cells in found.items()):
            marks = channel_step(bare, await _shot(page, band, "magenta")) > SEEN_STEP * min(x.ink[3] for x in own)
            found = {x: cells for x, cells in found.items() if any(marks[_window(y, band)].any() for y in own[x].lines)}
        grounds |= {own[each].node: cells for each, cells in found.items()}
    return grounds


def contrasts_of(texts: Sequence[ShownText], grounds: dict[int, list[Rgb]], standard: Standard) -> Iterator[WidthFault]:
    for text in (each for each in texts if each.node in grounds and each.ink[3] > 0):
        ratios = contrasts(text.ink, grounds[text.node])
        needed = standard.large_contrast if is_large(text.size, text.weight) else standard.contrast
        ranked = tuple(grounds[text.node][at] for at in ratios.argsort())
        cause = f"{text.color} {_kind_of_ground(text, ranked)}"
        least = float(ratios.min())
        yield WidthFault("contrast", text.node, cause, text.lines[0], least, text.text, None, needed, text.ink, ranked)


def faint_texts(texts: Sequence[ShownText], grounds: dict[int, list[Rgb]], standard: Standard) -> list[WidthFault]:
    return [each for each in contrasts_of(texts, grounds, standard) if each.amount < each.needed]


def _kind_of_ground(text: ShownText, grounds: Sequence[Rgb]) -> object:
    """One faint ink on white cards and on the off-white page around them is one fault."""
    levels = luminance(grounds)
    return (
        "light"
        if levels.min() > LIGHT
        else "dark"
        if text.ground and levels.max() < DARK
        else text.ground or text.family
    )


def _bands(texts: Sequence[ShownText], width: int) -> Iterator[tuple[Box, list[ShownText]]]:
    def around(own: Sequence[ShownText]) -> Box:
        box = Box.around(line for each in own for line in each.lines).grown(2).rounded()
        return box.within(Box(x=0, y=0, width=width, height=DEEPEST + TALLEST_BAND))

    groups: list[list[ShownText]] = []
    for text in sorted((each for each in texts if each.lines[0].x < width), key=lambda each: each.lines[0].y):
        top = text.lines[0].y
        if groups and top - groups[-1][-1].lines[0].y < BAND_GAP and top - groups[-1][0].lines[0].y < TALLEST_BAND:
            groups[-1].append(text)
        else:
            groups.append([text])
    yield from ((around(own), own) for own in groups if min(around(own).width, around(own).height) >= 4)


async def _shot(page: LivePage, band: Box, ink: str) -> Pixels:
    await page.set_css(INKED.format(ink), "ink")
    pixels = await page.screenshot(band, FACTOR / page.scale)
    await page.set_css("", "ink")
    return pixels


def _window(line: Box, band: Box) -> tuple[slice, slice]:
    return line.moved(-band.x, -band.y).slices(FACTOR)


def _cells(bare: Pixels, band: Box, text: ShownText) -> list[Rgb]:
    """The median behind each short stretch, so that a rule or a speck does not count and a pale cloud does."""
    cells = []
    for crop in (each for line in text.lines if (each := bare[_window(line, band)]).size):
        count = math.ceil(crop.shape[1] / max(CELL * FACTOR, CELL_HEIGHTS * len(crop)))
        for part in np.array_split(crop, count, axis=1):
            red, green, blue = np.median(part.reshape(-1, 3), axis=0).round().astype(int).tolist()
            cells.append((red, green, blue))
    return cells
