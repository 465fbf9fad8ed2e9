"""What the readers of vector files share: the size to draw at, and characters gathered into lines."""

import unicodedata
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from makeready.comp.screens import MAX_PAGE_HEIGHT
from makeready.errors import MakereadyError
from makeready.imaging.codec import MAX_PIXELS, MIN_SIDE
from makeready.models.geometry import VIEWPORT_SIDES, Box
from makeready.models.stated import StatedText, StatedType

MOST_CHARACTERS = 50_000
# In heights of a line.
WIDEST_SPACE = 1.0


class VectorGlyph(NamedTuple):
    text: str
    box: Box
    """Its advance, from the font's ascent to its descent."""
    type: StatedType | None = None


def drawing_ratio(width: float, height: float, name: str, most_pixels: int = MAX_PIXELS // 4) -> int:
    """Twice the CSS size, unless that is a very large picture."""
    fits = MIN_SIDE <= width <= VIEWPORT_SIDES[-1] and MIN_SIDE <= height <= MAX_PAGE_HEIGHT
    if not fits or width * height > MAX_PIXELS:
        raise MakereadyError(
            f"{name} is {width:.0f}x{height:.0f} CSS pixels, which is no page's size. Export one frame."
        )
    return 2 if 4 * width * height <= most_pixels else 1


def is_written(character: str) -> bool:
    """Not a space, an icon font's glyph or a code that its font does not explain."""
    return unicodedata.category(character)[0] not in "CZ" and character != "\ufffd"


def runs_of(types: Iterable[StatedType | None]) -> list[tuple[int, StatedType]]:
    return [(len(list(run)), each) for each, run in groupby(types) if each]


def lines_of(glyphs: Iterable[VectorGlyph]) -> list[StatedText]:
    lines: list[list[tuple[str, VectorGlyph]]] = []
    space = ""
    for glyph in glyphs:
        if not is_written(glyph.text):
            space = " "
            continue
        if lines and _follows(lines[-1][-1][1].box, glyph.box):
            lines[-1].append((space, glyph))
        else:
            lines.append([("", glyph)])
        space = ""
    return [
        StatedText(
            text="".join(space + glyph.text for space, glyph in line),
            box=Box.around(glyph.box for _, glyph in line),
            middles=[round(glyph.box.center[0], 2) for _, glyph in line],
            runs=runs_of(glyph.type for _, glyph in line),
        )
        for line in lines
    ]


def _follows(last: Box, box: Box) -> bool:
    height = max(last.height, box.height)
    is_level = abs(box.center[1] - last.center[1]) < 0.3 * height
    return is_level and box.x >= last.x - 0.1 * height and box.x - last.right < WIDEST_SPACE * height
