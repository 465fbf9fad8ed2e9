"""Lay a mark on a grid that its own ink places, so that marks of any size and position can be compared."""

from typing import NamedTuple

import numpy as np

from makeready.imaging.arrays import Plane

# The variance, in pixels squared, of the square over which a pixel averages.
PIXEL_BLUR = 1 / 12


class Moments(NamedTuple):
    """Of a mark's ink, in pixels from its picture's corner. Unlike its edges, they survive antialiasing."""

    x: float
    y: float
    spread_x: float
    """A standard deviation."""
    spread_y: float
    mass: float


def moments_of(coverage: Plane) -> Moments:
    mass = float(coverage.sum())
    centers, spreads = [], []
    for profile in (coverage.sum(axis=0), coverage.sum(axis=1)):
        places = np.arange(len(profile)) + 0.5
        center = float(profile @ places) / mass
        centers.append(center)
        spreads.append(max(float(profile @ (places - center) ** 2) / mass - PIXEL_BLUR, PIXEL_BLUR) ** 0.5)
    return Moments(centers[0], centers[1], spreads[0], spreads[1], mass)


def gaussian_taps(places: Plane, count: int, blur: float) -> Plane:
    """The matrix that reads a row of `count` pixels at `places`, under a Gaussian of deviation `blur`."""
    distances = (places[:, None] - np.arange(count) - 0.5).astype(np.float32) / np.float32(blur)
    # Clipped, since arithmetic on the denormal numbers of the far tail is very slow.
    return np.asarray(np.exp(-0.5 * np.minimum(distances**2, 40)) / np.float32(blur * (2 * np.pi) ** 0.5))
