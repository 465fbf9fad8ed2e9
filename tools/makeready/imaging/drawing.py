"""Pictures for people and agents: labelled panels, heat and numbered boxes."""

from collections.abc import Sequence
from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from makeready.imaging.arrays import Pixels, Plane, channel_step, in_stretches, scaled
from makeready.imaging.color import Rgb
from makeready.models.geometry import Box

INK: Rgb = (24, 26, 32)
PAPER: Rgb = (255, 255, 255)
RED: Rgb = (225, 29, 72)
AMBER: Rgb = (202, 110, 4)
GREEN: Rgb = (22, 140, 74)
VIOLET: Rgb = (124, 58, 237)
LONGEST_SIDE = 1568
CAPTION_HEIGHT = 26
GUTTER = 8
HEATS = (0, 1, 2, 4, 6, 9, 12, 16, 20, 28, 36, 45, 55, 65, 77, 90)


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=256)
def _tag(text: str, fill: Rgb, size: int) -> Pixels:
    tag = Image.new("RGB", (round(font(size).getlength(text)) + 10, size + 6), fill)
    ImageDraw.Draw(tag).text((5, tag.height / 2), text, PAPER, font(size), anchor="lm")
    return np.asarray(tag)


def draw_tag(image: Pixels, text: str, x: float, y: float, fill: Rgb = INK, size: int = 14) -> Box:
    """Write `text` on a colored label, in place, moved inside the picture if need be."""
    tag = _tag(text, fill, size)[: image.shape[0], : image.shape[1]]
    rows, columns = tag.shape[:2]
    left, top = max(0, min(round(x), image.shape[1] - columns)), max(0, min(round(y), image.shape[0] - rows))
    image[top : top + rows, left : left + columns] = tag
    return Box(x=left, y=top, width=columns, height=rows)


def draw_box(image: Pixels, box: Box, color: Rgb, *, scale: float = 1, thickness: int = 2) -> None:
    left, top, right, bottom = (round(edge * scale) for edge in box.edges)
    corner = min(right, image.shape[1]) - 1, min(bottom, image.shape[0]) - 1
    cv2.rectangle(image, (max(left, 0), max(top, 0)), corner, color, thickness)


def panels(pictures: Sequence[tuple[str, Pixels]], *, stacked: bool = False) -> Pixels:
    """Captioned pictures of one size, side by side or one above the other."""
    rows, columns = pictures[0][1].shape[:2]
    cell_rows, cell_columns = rows + CAPTION_HEIGHT, max(columns, 200)
    count = len(pictures)
    size = (cell_rows * count, cell_columns) if stacked else (cell_rows, (cell_columns + GUTTER) * count - GUTTER)
    sheet = np.empty((*size, 3), np.uint8)
    cv2.rectangle(sheet, (0, 0), size[::-1], INK, cv2.FILLED)
    for place, (caption, picture) in enumerate(pictures):
        top, left = (place * cell_rows, 0) if stacked else (0, place * (cell_columns + GUTTER))
        draw_tag(sheet, caption, left, top + 3)
        sheet[top + CAPTION_HEIGHT : top + cell_rows, left : left + columns] = picture
    return sheet


def heatmap(comp: Pixels, build: Pixels) -> Image.Image:
    """The comp, faded to gray, under amber where the build differs a little and red where it differs a lot.

    It has a palette of 16 heats by 16 grays, which makes a third of the bytes to compress.
    """
    heat_rows = (16 * np.searchsorted(HEATS, np.arange(256), "right") - 16).astype(np.uint8)

    def indexes(theirs: Pixels, ours: Pixels) -> Plane:
        heat = cv2.GaussianBlur(channel_step(theirs, ours), (0, 0), 1.2)
        return cv2.LUT(heat, heat_rows) + (np.asarray(cv2.cvtColor(theirs, cv2.COLOR_RGB2GRAY), np.uint8) >> 4)

    picture = Image.fromarray(in_stretches(indexes, comp, build, reach=8))
    tints = np.stack([np.interp(HEATS, (0, 20, 90), each) for each in ((255, 255, 225), (255, 190, 29), (255, 40, 72))])
    grays = np.linspace(166 / 255, 1, 16)
    picture.putpalette((tints.T[:, None] * grays[:, None]).round().astype(np.uint8).tobytes())
    return picture


def fitted_for_reply(image: Pixels) -> Pixels:
    """No side over what clients accept. A tall page is cropped, since shrinking it would leave nothing legible."""
    narrow = scaled(image, min(1, LONGEST_SIDE / image.shape[1]))
    if len(narrow) <= 1.5 * LONGEST_SIDE:
        return scaled(narrow, min(1, LONGEST_SIDE / len(narrow)))
    return narrow[:LONGEST_SIDE]
