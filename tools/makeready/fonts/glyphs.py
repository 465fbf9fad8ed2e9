"""How a letter is measured. The catalog's builder and the reader of comps must do it alike."""

from dataclasses import dataclass
from string import ascii_letters, digits

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.imaging.moments import PIXEL_BLUR, Moments, gaussian_taps

TELLING = ascii_letters + digits
"""The characters whose shapes are kept."""
SPACED = TELLING + " .,:;-'’!?&()$%@/+#"  # noqa: RUF001
"""Those whose widths are kept."""
GRID = 28
# In cells, and in pixels: the least smoothing that hides where the samples fell.
LEAST_BLUR = 0.55
# A grid is never much narrower than this share of its height, or that of an l would show one blurred stem.
SQUARENESS = 0.3


@dataclass(frozen=True)
class Shape:
    cells: Plane
    """GRID by GRID."""
    softness: tuple[float, float]
    """The variance across and down, in cells squared, by which it is more blurred than the catalog's shapes."""


def reach_of(ink: Moments) -> tuple[float, float]:
    """The units, across and down, in which a letter's window is given."""
    return (
        float(np.hypot(ink.spread_x, SQUARENESS * ink.spread_y)),
        float(np.hypot(ink.spread_y, SQUARENESS * ink.spread_x)),
    )


def shape_of(coverage: Plane, ink: Moments, window: Plane) -> Shape:
    """`window` has the grid's left, top, right and bottom edges, from the ink's center, in units of `reach_of`."""
    taps, softness = [], []
    for axis, reach in enumerate(reach_of(ink)):
        cell = float(window[axis + 2] - window[axis]) * reach / GRID
        places = ink[axis] + window[axis] * reach + (np.arange(GRID) + 0.5) * cell
        blur = max(LEAST_BLUR**2 * cell**2 - PIXEL_BLUR, LEAST_BLUR**2)
        taps.append(gaussian_taps(places, coverage.shape[1 - axis], blur**0.5))
        softness.append(max((blur + PIXEL_BLUR) / cell**2 - LEAST_BLUR**2, 0))
    return Shape(taps[1] @ coverage @ taps[0].T, (softness[0], softness[1]))
