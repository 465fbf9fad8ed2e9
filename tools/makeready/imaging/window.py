"""The one large rectangle in a picture that has only a margin or a shadow around it."""

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, channel_step
from makeready.models.geometry import Box

# Of the picture's width and of its height.
LEAST_SHARE = 0.45
# An artboard's name may stand in the margin.
MOST_MARKED = 0.02
# Of each side, how much must show as an edge. The page may have the margin's color in places.
LEAST_EDGE = 0.3
# Only every so many rows or columns are looked at.
STRIDE = 8
# How many pixels an edge may take in a resized picture.
BLUR = 3


def opaque_rectangle(alpha: Plane) -> Box | None:
    """Its corners may be round."""
    opaque = alpha == 255
    across, down = (np.flatnonzero(each > 0.5 * each.max()) for each in (opaque.sum(axis=0), opaque.sum(axis=1)))
    if not len(across):
        return None
    box = Box.from_edges(int(across[0]), int(down[0]), int(across[-1]) + 1, int(down[-1]) + 1)
    return box if _is_inset(box, alpha) and opaque[box.slices()].mean() > 0.99 else None


def inner_rectangle(pixels: Pixels, *, noisy: bool) -> Box | None:
    step = 6 if noisy else 3
    rim = np.concatenate([pixels[[0, -1]], pixels[:, [0, -1]].swapaxes(0, 1)], axis=1)
    if (np.abs(np.diff(rim.astype(np.int16), axis=1)).max(axis=2) > 2 * step).sum() > 4:
        return None
    lines = np.ascontiguousarray(pixels[::STRIDE]), np.ascontiguousarray(pixels[:, ::STRIDE].swapaxes(0, 1))
    steps = [channel_step(each[:, 1:], each[:, :-1]) for each in lines]
    edges = [_first_edge(each[:, ::way], step) for way in (1, -1) for each in steps]
    left, top, right, bottom = edges
    if not all(edges):
        return None
    box = Box.from_edges(left, top, pixels.shape[1] - right, len(pixels) - bottom)
    if not _is_inset(box, pixels):
        return None
    marks = (
        cv2.morphologyEx(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > 24
    )
    marks[box.grown(4).slices()] = False
    return box if marks.sum() <= MOST_MARKED * (marks.size - box.area) else None


def _is_inset(box: Box, image: Plane) -> bool:
    rows, columns = image.shape[:2]
    is_inside = min(box.x, box.y, columns - box.right, rows - box.bottom) >= 2
    return is_inside and box.width >= LEAST_SHARE * columns and box.height >= LEAST_SHARE * rows


def _first_edge(steps: Plane, step: int) -> int:
    """How far in the first long edge is, or 0. A shadow's slope, however steep, is none."""
    steps = cv2.subtract(np.ascontiguousarray(steps), np.pad(steps, ((0, 0), (BLUR, 0)), mode="edge")[:, :-BLUR].copy())
    long = (steps >= step).mean(axis=0) >= LEAST_EDGE
    if not long.any():
        return 0
    first = int(long.argmax())
    length = int(np.append(long[first:], False).argmin())
    return first + int(steps[:, first : first + length].mean(axis=0).argmax()) + 1
