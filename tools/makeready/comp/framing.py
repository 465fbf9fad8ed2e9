"""Find the page in a screenshot: without the margin or shadow around it, the browser's bars, and the scrollbar.

A page can look like any of these, so each cut needs two signs, and none is made in a picture of just the viewport.
"""

import re
from dataclasses import dataclass, replace

import numpy as np

from makeready.comp.ocr import read_line
from makeready.comp.screens import SCREENS, SHORTEST_SCREEN, USUAL_RATIOS, exact_ratio, known_ratio, likely_ratio
from makeready.imaging.arrays import Pixels, frame_of
from makeready.imaging.codec import Decoded
from makeready.imaging.scrollbar import scrollbar_width
from makeready.imaging.toolbar import address_fields, bar_end, window_buttons
from makeready.imaging.window import inner_rectangle, opaque_rectangle
from makeready.models.geometry import Box, Viewport

ADDRESS = re.compile(
    r"https?:|file:|localhost|\d{1,3}(\.\d{1,3}){3}|(?<![@\w.-])[\w-]{2,}(\.[\w-]+)*\.[a-z]{2,}"
    r"|type a URL|enter address"
)
# In CSS pixels, from Firefox's thin one to that of Windows.
SCROLLBAR_WIDTHS = (11, 18)
USUAL_SCROLLBAR = 15
# The thickest outline of a window, in the picture's pixels.
OUTLINE = 2


@dataclass(frozen=True)
class Framing:
    box: Box
    """The page, in the picture's pixels."""
    cuts: tuple[str, ...] = ()
    scrollbar: int = 0
    """Its width in the picture."""

    def counts_scrollbar(self, given: Viewport) -> bool:
        """Whether `given` is the window's width, and not the width that the scrollbar leaves."""
        bare, whole = (
            _oddness(width, self.box.height, given) for width in (self.box.width, self.box.width + self.scrollbar)
        )
        return bool(self.scrollbar) and (whole <= bare or (bare > 1 and given.width in SCREENS))

    def likely_ratio(self) -> float:
        """By the window's size, unless its scrollbar is too wide for that."""
        columns = round(self.box.width + self.scrollbar)
        guess = likely_ratio(columns, round(self.box.height))
        if self.scrollbar <= SCROLLBAR_WIDTHS[1] * guess:
            return guess
        return min(
            USUAL_RATIOS, key=lambda each: (columns / each not in SCREENS, abs(self.scrollbar / each - USUAL_SCROLLBAR))
        )

    def notes(self, viewport: Viewport) -> list[str]:
        if not self.cuts:
            return []
        narrower = f" A scrollbar takes room, and leaves the page {viewport.width}px." * bool(self.scrollbar)
        return [f"Cut away from the comp: {', '.join(self.cuts)}. The page is its {self.box}.{narrower}"]


def _oddness(columns: float, rows: float, viewport: Viewport) -> float:
    """By how many pixels a picture misses both the viewport's shape and a usual multiple of its width."""
    return min(_misshape(columns, rows, viewport), *(abs(columns - each * viewport.width) for each in USUAL_RATIOS))


def _misshape(columns: float, rows: float, viewport: Viewport) -> float:
    return abs(columns - rows * viewport.width / viewport.height)


def find_page(picture: Decoded, given: Viewport | None, ratio: float | None) -> Framing:
    """`ratio` is the one that the caller or the file declares."""
    rows, columns = picture.pixels.shape[:2]
    framing = Framing(frame_of(picture.pixels))
    if not (given and _misshape(columns, rows, given) < 1):
        framing = _in_window(picture, framing, given, ratio) or _below_bars(picture.pixels, framing, ratio) or framing
    framing = _beside_scrollbar(picture, framing, given, ratio)
    return framing if framing.cuts else _without_spare_pixel(picture, given, ratio) or framing


def _without_spare_pixel(picture: Decoded, given: Viewport | None, ratio: float | None) -> Framing | None:
    """A design tool rounds up the export of a frame that lies between pixels."""
    rows, columns = picture.pixels.shape[:2]

    def ratio_at(width: int) -> float | None:
        if given:
            return next((x for x in ([ratio] if ratio else USUAL_RATIOS) if width == x * given.width), None)
        return (ratio if width / ratio in SCREENS else None) if ratio else known_ratio(width, rows)

    across = int(not ratio_at(columns))
    if min(rows, columns) < 2 or not (scale := ratio_at(columns - across)):
        return None
    alpha = picture.layer.alpha if picture.layer else np.ones((2, 2))
    left, right, top, bottom = (float(x.mean()) for x in (alpha[:, 0], alpha[:, -1], alpha[0], alpha[-1]))
    is_clear = bool(picture.layer) and min(top, bottom) < 0.9 * min(alpha[1].mean(), alpha[-2].mean())
    down = int(is_clear or (scale % 1 == 0 and rows % scale == 1) or bool(given and rows - 1 == scale * given.height))
    if not (across or down):
        return None
    box = Box(x=across * (left < right / 2), y=down * (top < bottom / 2), width=columns - across, height=rows - down)
    return Framing(box, ("a spare pixel at its edge",))


def surround_of(picture: Decoded) -> Framing | None:
    """A rectangle with nothing around it. That may as well be a page with a boxed layout."""
    if picture.layer:
        box, cut = opaque_rectangle(picture.layer.alpha), "a transparent margin or shadow"
    else:
        box, cut = inner_rectangle(picture.pixels, noisy=picture.lossy), "a margin or shadow"
    return Framing(box, (cut,)) if box else None


def _in_window(picture: Decoded, whole: Framing, given: Viewport | None, ratio: float | None) -> Framing | None:
    if not (inner := surround_of(picture)):
        return None
    window = _below_bars(picture.pixels, inner, ratio)
    framing, to_beat = (window, 0) if window else (inner, _screen_likeness(whole.box, given, ratio))
    # Its outline may have been counted in.
    for inset in range(OUTLINE + 1):
        box = framing.box.grown(-inset)
        box = Box.from_edges(box.x, framing.box.y if window else box.y, box.right, box.bottom)
        if _screen_likeness(box, given, ratio) > to_beat:
            return replace(framing, box=box)
    return window


def _screen_likeness(box: Box, given: Viewport | None, ratio: float | None) -> int:
    """2 for just a screen's size, 1 for a screen's width, else 0."""
    columns, rows = round(box.width), round(box.height)
    if given:
        is_multiple = any(abs(columns - each * given.width) < 1 for each in ([ratio] if ratio else USUAL_RATIOS))
        return 2 if is_multiple else int(_misshape(columns, rows, given) <= 2)
    if exact_ratio(columns, rows) and ratio in (None, exact_ratio(columns, rows)):
        return 2
    ratio = ratio or known_ratio(columns, rows)
    return int(bool(ratio and columns / ratio in SCREENS and rows / ratio >= SHORTEST_SCREEN))


def _below_bars(pixels: Pixels, framing: Framing, ratio: float | None) -> Framing | None:
    box = framing.box
    window = pixels[box.slices()]
    ratio = ratio or likely_ratio(round(box.width), round(box.height))
    fields = address_fields(window, ratio)
    field = next((each for each in fields if ADDRESS.search(read_line(window, each.grown(-0.1 * each.height)))), None)
    anchor = field or window_buttons(window, ratio)
    if not (anchor and (end := bar_end(window, anchor))):
        return None
    cut = f"{'the browser' if field else 'a window'}'s bars ({end} pixels)"
    return replace(framing, box=Box.from_edges(box.x, box.y + end, box.right, box.bottom), cuts=(*framing.cuts, cut))


def _beside_scrollbar(picture: Decoded, framing: Framing, given: Viewport | None, ratio: float | None) -> Framing:
    box = framing.box
    # A picture whose ratio is a guess may have been enlarged by half, or reduced.
    guess = likely_ratio(round(box.width), round(box.height))
    ratios = [ratio] if ratio else [0.75 * guess, 1.5 * guess]
    ratios += [box.width / given.width] if given else []
    widths = SCROLLBAR_WIDTHS[0] * min(ratios), SCROLLBAR_WIDTHS[1] * max(ratios)
    width = scrollbar_width(picture.pixels[box.slices()], *widths, noisy=picture.lossy)
    if not width:
        return framing
    page = Box.from_edges(box.x, box.y, box.right - width, box.bottom)
    return replace(framing, box=page, cuts=(*framing.cuts, f"a scrollbar ({width} pixels)"), scrollbar=width)
