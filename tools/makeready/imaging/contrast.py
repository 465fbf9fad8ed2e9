"""The contrast ratio of WCAG 2."""

import numpy as np
from numpy.typing import ArrayLike

from makeready.imaging.arrays import Plane
from makeready.imaging.color import linear_light

LARGE_PIXELS, LARGE_BOLD_PIXELS = 24, 18.66


def luminance(colors: ArrayLike) -> Plane:
    return np.asarray(linear_light(colors) @ (0.2126, 0.7152, 0.0722))


def contrasts(ink: ArrayLike, grounds: ArrayLike) -> Plane:
    """Of one color, which may have an alpha, on each of some others."""
    *color, alpha = [*np.asarray(ink, np.float64), 1][:4]
    under = np.asarray(grounds, np.float64)
    one, other = luminance(np.multiply(color, alpha) + under * (1 - alpha)) + 0.05, luminance(under) + 0.05
    return np.asarray(np.maximum(one, other) / np.minimum(one, other))


def contrast(ink: ArrayLike, ground: ArrayLike) -> float:
    return float(contrasts(ink, ground))


def is_large(size: float, weight: float) -> bool:
    return size >= (LARGE_BOLD_PIXELS if weight >= 700 else LARGE_PIXELS)
