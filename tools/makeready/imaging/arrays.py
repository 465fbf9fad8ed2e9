"""Array types, and the conversions that every metric starts from."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from makeready.models.geometry import Box

Pixels = NDArray[Any]
"""Height x width x 3, uint8, sRGB."""
Plane = NDArray[Any]
"""Height x width, one number a pixel."""
# What red, green and blue add to a pixel's brightness.
LUMA = np.array([0.299, 0.587, 0.114])
STRIP_ROWS = 128
TALL_ROWS = 1024


def gray(image: Pixels) -> Plane:
    return cv2.cvtColor(image, cv2.COLOR_RGB2GRAY).astype(np.float32)


def frame_of(image: Plane) -> Box:
    """The whole picture, in its own pixels."""
    return Box(x=0, y=0, width=image.shape[1], height=len(image))


def resized(image: Pixels, width: int, height: int) -> Pixels:
    width, height = max(width, 1), max(height, 1)
    if image.shape[:2] == (height, width):
        return image
    method = cv2.INTER_AREA if width < image.shape[1] else cv2.INTER_CUBIC
    return cv2.resize(image, (width, height), interpolation=method)


def filtered(image: Pixels, width: int, height: int, resampling: Image.Resampling) -> Pixels:
    """Like `resized`, with one of the filters that picture editors use."""
    return np.asarray(Image.fromarray(image).resize((width, height), resampling))


def scaled(image: Pixels, factor: float) -> Pixels:
    return resized(image, round(image.shape[1] * factor), round(image.shape[0] * factor))


def strongest(steps: Plane) -> Plane:
    """Each pixel's largest channel. NumPy takes ten times as long along so short an axis."""
    return reduce(np.maximum, cv2.split(steps))


def quantile(values: Plane, share: float = 0.5, axis: int = 0) -> Any:
    """NumPy's, which on a few hundred values spends five times as long on its arguments as on the work."""
    ordered = np.sort(values.swapaxes(0, axis), axis=0)
    at, part = divmod(share * (len(ordered) - 1), 1)
    low = ordered[int(at)] * 1.0
    return low + (ordered[int(at) + 1] - low) * part if part else low


def lengths_of(steps: Plane) -> Plane:
    """Of the vectors along the last axis."""
    return np.asarray(np.sqrt(np.einsum("...c,...c->...", steps, steps)))


def channel_step(one: Pixels, other: Pixels) -> Plane:
    """The largest difference in any channel, for each pixel."""
    steps = np.empty(one.shape[:2], one.dtype)
    # In strips that stay in the processor's cache, since fresh memory costs more than the arithmetic.
    for top in range(0, len(one), STRIP_ROWS):
        rows = slice(top, top + STRIP_ROWS)
        red, green, blue = cv2.split(cv2.absdiff(one[rows], other[rows]))
        cv2.max(cv2.max(red, green), blue, steps[rows])
    return steps


def is_near(image: Pixels, color: ArrayLike, step: int) -> Plane:
    """Where no channel is further than `step` from `color`."""
    middle = np.asarray(color, np.float64)
    return cv2.inRange(image, middle - step, middle + step) > 0


def blob_edges(mask: Plane, *, join: int = 0) -> list[tuple[int, int, int, int]]:
    """Left, top, right and bottom of each patch in `mask`. Patches up to `join` pixels apart count as one."""
    solid = mask.astype(np.uint8)
    grown = cv2.dilate(solid, np.ones((join + 1, join + 1), np.uint8)) if join else solid
    found = []
    for rows in _filled_rows(grown):
        count, labels, stats, _ = cv2.connectedComponentsWithStats(grown[rows])
        for label in range(1, count):
            x, y, width, height = (int(value) for value in stats[label, :4])
            window = slice(y, y + height), slice(x, x + width)
            left, top, width, height = cv2.boundingRect(solid[rows][window] * (labels[window] == label))
            left, top = x + left, rows.start + y + top
            found.append((left, top, left + width, top + height))
    return found


def _filled_rows(mask: Plane) -> Iterator[slice]:
    """Each run of rows that hold something. Most of a page's masks is empty, and labelling that is wasted."""
    changes = np.flatnonzero(np.diff(mask.any(axis=1), prepend=False, append=False)).tolist()
    return map(slice, changes[::2], changes[1::2])


def in_stretches(work: Callable[..., Plane], *images: Pixels, reach: int) -> Plane:
    """`work(*images)` for a filter that looks no further than `reach` rows, without a tall picture's temporaries."""
    first = work(*(each[: TALL_ROWS + reach] for each in images))
    if len(first) == len(images[0]):
        return first
    whole = np.empty((len(images[0]), *first.shape[1:]), first.dtype)
    whole[:TALL_ROWS] = first[:TALL_ROWS]
    for top in range(TALL_ROWS, len(whole), TALL_ROWS):
        stretch = work(*(each[top - reach : top + TALL_ROWS + reach] for each in images))
        whole[top : top + TALL_ROWS] = stretch[reach : reach + TALL_ROWS]
    return whole


def rim_of(crop: Pixels) -> Pixels:
    """Its outermost pixels, on all four sides."""
    return np.concatenate([crop[0], crop[-1], crop[:, 0], crop[:, -1]])
