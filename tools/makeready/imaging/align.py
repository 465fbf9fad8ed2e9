"""Fit a picture of a build to its comp."""

import numpy as np

from makeready.imaging.arrays import Pixels, resized
from makeready.imaging.color import commonest
from makeready.models.scores import Alignment


def aligned(build: Pixels, width: int, height: int, how: Alignment) -> Pixels:
    """`build` at exactly the comp's size.

    top scales to the width and takes the first rows; a short build is continued in its last row's color.
    stretch scales each axis alone. cover scales evenly until both fit, and crops around the center.
    """
    rows, columns = build.shape[:2]
    if how == "stretch":
        return resized(build, width, height)
    if how == "cover":
        factor = min(columns / width, rows / height)
        across, down = max(1, round(width * factor)), max(1, round(height * factor))
        left, top = (columns - across) // 2, (rows - down) // 2
        return resized(build[top : top + down, left : left + across], width, height)
    needed = max(1, round(height * columns / width))
    if rows >= needed:
        return resized(build[:needed], width, height)
    fitted = np.full((height, width, 3), commonest(build[-1]), np.uint8)
    shown = resized(build, width, min(height, round(rows * width / columns)))
    fitted[: len(shown)] = shown
    return fitted
