"""Marks in a plate that belong to the interface: a letter that OCR lost, the dots of a menu, a rule."""

from collections.abc import Sequence

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, channel_step
from makeready.imaging.artwork import patches
from makeready.models.base import first_few
from makeready.models.geometry import Box

# In levels from the surroundings' median: what a mark has somewhere, what it has throughout, and what calm stays under.
BOLDEST_STEP, MARK_STEP, CALM_STEP = 72, 36, 18
LARGEST_MARK, THICKEST_RULE, SHORTEST_RULE = 80, 6, 60
# The dashes of a rule lie no farther apart than this.
DASH_GAP = 13
MOST_TOLD = 8


def marks_in(picture: Pixels) -> list[Box]:
    """Small things with calm all around, and thin straight lines. At a pixel to the CSS pixel."""
    steps = channel_step(picture, cv2.medianBlur(picture, 21))
    marked, restless = (steps > MARK_STEP).astype(np.uint8), steps > CALM_STEP
    rules = [box for shape in ((1, SHORTEST_RULE), (SHORTEST_RULE, 1)) for box in _rules(restless, shape)]
    for box in rules:
        marked[box.grown(2).slices()] = restless[box.grown(2).slices()] = 0
    small = (box for box in patches(marked, 6) if 3 <= max(box.width, box.height) <= LARGEST_MARK)
    return rules + [
        box for box in small if steps[box.slices()].max() > BOLDEST_STEP and _rim_share(restless, box) < 0.03
    ]


def _rules(restless: Plane, shape: tuple[int, int]) -> list[Box]:
    """The pieces of a rule that artwork interrupts are one."""
    dashes = cv2.morphologyEx(
        restless.astype(np.uint8), cv2.MORPH_CLOSE, np.ones([min(each, DASH_GAP) for each in shape], np.uint8)
    )
    runs = cv2.morphologyEx(dashes, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
    thin = (box for box in patches(runs, 2) if min(box.width, box.height) <= THICKEST_RULE)
    rules: list[Box] = []
    for box in (each for each in thin if _rim_share(restless, each) < 0.1):
        in_line = [x for x in rules if shape[0] == 1 and abs(x.center[1] - box.center[1]) <= 1]
        rules = [*(x for x in rules if x not in in_line), Box.around([box, *in_line])]
    return rules


def _rim_share(restless: Plane, box: Box) -> float:
    outer, inner = (restless[box.grown(each).slices()] for each in (9, 3))
    return float((outer.sum() - inner.sum()) / max(outer.size - inner.size, 1))


def beside_labels(marks: Sequence[Box], labels: Sequence[Box], width: float) -> list[Box]:
    """Those that are likely the page's: in a row with its words, under them, or across the whole picture."""

    def goes_with(mark: Box, label: Box) -> bool:
        reach = min(label.height, 32)
        if max(mark.width, mark.height) > LARGEST_MARK:
            return bool(label.grown(2 * reach).overlap(mark))
        in_row = abs(mark.center[1] - label.center[1]) < 0.5 * reach and label.height <= LARGEST_MARK
        return in_row and bool(label.grown(4 * reach).overlap(mark))

    return [each for each in marks if each.width > 0.5 * width or any(goes_with(each, label) for label in labels)]


def drawn_twice(marks: Sequence[Box], bare: Pixels) -> list[Box]:
    """Those that `bare`, the page without its rasters, has as well, at about that place and size."""
    drawn = (channel_step(bare, cv2.medianBlur(bare, 21)) > CALM_STEP).astype(np.uint8)

    def is_drawn(mark: Box) -> bool:
        around = drawn[mark.grown(4 if max(mark.width, mark.height) >= SHORTEST_RULE else 8).slices()]
        across, down = (int(around.any(axis=axis).sum()) for axis in (0, 1))
        # A hairline is blurred to several pixels in a comp.
        return across >= max(1, 0.4 * mark.width - 2) and down >= max(1, 0.4 * mark.height - 2)

    return list(filter(is_drawn, marks))


def how_to_remove(marks: Sequence[Box]) -> str:
    listed = first_few(list(map(str, marks)), MOST_TOLD, "; ")
    return f"({listed}). To paint them out, save a chrome region for each with spec_grid, and call make_plate"
