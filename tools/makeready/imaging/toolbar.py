"""The signs of a browser's bars at the top of a picture, and where those bars end."""

from collections.abc import Iterator

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, blob_edges, is_near
from makeready.imaging.color import commonest
from makeready.models.geometry import Box

# In CSS pixels, with room for a ratio that is misjudged by half.
DEEPEST_FIELD = 200
FIELD_HEIGHTS = (15, 64)
BUTTON_SIDES = (6, 30)
NARROWEST_FIELD = 0.22
# A mark that is this many times as wide as tall is a word.
WORD = 2.5
SAME_FILL = 6
# OpenCV's hues, 0-180, of the buttons that close, hide and enlarge a window on macOS.
RED, YELLOW, GREEN = (-10, 8), (14, 30), (45, 75)


def address_fields(window: Pixels, ratio: float) -> Iterator[Box]:
    """Long, low boxes near the top that have two or more small buttons to their left, and no words."""
    strip = cv2.cvtColor(np.ascontiguousarray(window[: round(DEEPEST_FIELD * ratio)]), cv2.COLOR_RGB2GRAY)
    change = cv2.morphologyEx(strip, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    _, _, stats, _ = cv2.connectedComponentsWithStats((change <= 3).astype(np.uint8), connectivity=4)
    _, _, widths, heights, areas = stats.T
    is_long = (widths >= NARROWEST_FIELD * strip.shape[1]) & (areas > 0.5 * widths * heights)
    is_low = (heights >= FIELD_HEIGHTS[0] * ratio) & (heights <= FIELD_HEIGHTS[1] * ratio)
    for x, y, width, height, _ in stats[1:][(is_long & is_low)[1:]].tolist():
        start = _start_of_fill(strip[y : y + height, : x + width], strip[max(y - 7, 0), x : x + width], x)
        x, width = start, width + x - start
        field = Box(x=x, y=y, width=width, height=height).grown(1)
        if field.y < 2 or field.right > strip.shape[1] - 4 or field.x < 2 * height:
            continue
        marks = blob_edges(change[y : y + height, : x - 3] > 24, join=height // 8)
        sides = [(right - left, bottom - top) for left, top, right, bottom in marks]
        buttons = [wide / tall for wide, tall in sides if 0.25 * height <= tall <= 0.8 * height]
        if sum(0.4 <= each <= 1.5 for each in buttons) >= 2 and max(buttons) < WORD:
            yield field


def _start_of_fill(rows: Plane, above: Plane, x: int) -> int:
    """Where a field's color begins, if the bar above has another. Compression roughens the part with the words."""
    fill = np.median(rows[:, x:])
    if abs(np.median(above) - fill) <= 2 * SAME_FILL:
        return x
    # Just inside its top edge, above the letters.
    outside = np.flatnonzero(np.abs(rows[:3, :x].mean(axis=0) - fill) > 2 * SAME_FILL)
    return int(outside[-1]) + 1 if len(outside) else x


def window_buttons(window: Pixels, ratio: float) -> Box | None:
    """A red, a yellow and a green disk in a row in the top left corner."""
    corner = cv2.cvtColor(np.ascontiguousarray(window[: round(70 * ratio), : round(160 * ratio)]), cv2.COLOR_RGB2HSV)
    hue = (corner[..., 0].astype(np.int16) + 10) % 180 - 10
    disks = []
    for low, high in (RED, YELLOW, GREEN):
        vivid = (hue >= low) & (hue <= high) & (corner[..., 1] > 110) & (corner[..., 2] > 140)
        boxes = [Box.from_edges(*each) for each in blob_edges(vivid)]
        sized = [each for each in boxes if BUTTON_SIDES[0] * ratio <= each.width <= BUTTON_SIDES[1] * ratio]
        if len(sized) != 1 or abs(sized[0].width - sized[0].height) > 2 + 0.1 * sized[0].width:
            return None
        disks += sized
    (red, level), (yellow, _), (green, last) = (each.center for each in disks)
    side = disks[0].width
    is_row = abs(level - last) <= 2 and abs(red + green - 2 * yellow) <= 3 and 1.2 * side < yellow - red < 2.4 * side
    return Box.around(disks).grown(0.6 * side) if is_row and max(red, level) < 4 * side else None


def bar_end(window: Pixels, anchor: Box) -> int | None:
    """The first row of the page under the bar that holds `anchor`. A row of bookmarks has that bar's color."""
    first, size = round(anchor.bottom) + 1, anchor.height
    strip = np.ascontiguousarray(window[first : first + round(2.2 * size) + 8, 8:-8])
    if len(strip) < 8:
        return None
    shares = is_near(strip, commonest(strip[1]), 3).mean(axis=1)
    changed = np.flatnonzero(shares[1:] < 0.1)
    if shares[1] < 0.5 or not len(changed):
        return None
    end, thickest = int(changed[0]) + 1, max(1, round(size / 24))
    # The line between the bar and the page is the bar's.
    flat = strip[end : end + thickest + 1].astype(np.int16)
    steps = np.median(np.abs(np.diff(flat, axis=0)).max(axis=2), axis=1)
    lined = np.flatnonzero(steps > 4)
    is_even = is_near(strip[end : end + 1], commonest(strip[end]), 12).mean() > 0.5
    return first + end + (int(lined[-1]) + 1 if len(lined) and is_even else 0)
