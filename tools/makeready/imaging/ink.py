"""Separate lettering from what lies behind it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from makeready.imaging.arrays import Pixels, Plane, lengths_of, quantile

FAINTEST_CONTRAST = 14
# Less than this is antialiasing's fringe, JPEG's ringing or a photograph's grain.
INKED = 0.35
# Shares of the way from the backdrop's color to the ink's: a stroke's middle, and how far a busy picture strays.
SOLID, BUSY = 0.9, 0.06
# With less of a crop solid, the strokes are too thin to be told from a picture by their color.
LEAST_SOLID = 0.05


@dataclass(frozen=True)
class Ink:
    coverage: Plane
    """How much of each pixel is ink, 0-1."""
    color: Plane
    backdrop: Plane

    def edges(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, to a fraction of a pixel."""
        (left, right), (top, bottom) = (extent(self.coverage.max(axis=axis)) for axis in (0, 1))
        return left, top, right, bottom

    def stroke(self) -> float:
        """Mean stroke thickness: twice the area over the outline's length."""
        dy, dx = np.gradient(np.pad(self.coverage, 1))
        return float(2 * self.coverage.sum() / max(np.hypot(dx, dy).sum(), 1e-6))


def extent(profile: Plane) -> tuple[float, float]:
    """Where ink starts and ends along one axis. A partly covered pixel counts in part."""
    inked = np.flatnonzero(profile >= min(INKED, profile.max()))
    first, last = int(inked[0]), int(inked[-1])
    before = profile[first - 1] if first else 0
    after = profile[last + 1] if last + 1 < len(profile) else 0
    return float(first + 1 - profile[first] - before), float(last + profile[last] + after)


def find_ink(crop: Pixels, color: ArrayLike | None = None) -> Ink | None:
    """The lettering in a crop that has a little margin around it. None if there is none."""
    if min(crop.shape[:2]) < 3:
        return None
    pixels = crop.astype(np.float32)
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1], pixels[::3, ::3].reshape(-1, 3)[::4]])
    backdrop = quantile(rim)
    if color is None:
        distance = lengths_of(pixels - backdrop)
        inner = distance[1:-1, 1:-1]
        color = quantile(pixels[1:-1, 1:-1][inner >= 0.92 * quantile(inner.ravel(), 0.995)])
    direction = np.asarray(color, np.float32) - backdrop
    contrast = float(np.linalg.norm(direction))
    if contrast < FAINTEST_CONTRAST:
        return None
    toward = (pixels - backdrop) @ direction / contrast**2
    # Whatever is thicker than any stroke is backdrop: a photograph's light patch, or the page around a button.
    side = max(5, round(0.45 * len(crop))) | 1
    floor = cv2.morphologyEx(toward, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    floor = np.where(floor < 0, cv2.blur(np.minimum(toward, 0), (side, side)), floor)
    coverage = np.clip((toward - floor) / np.maximum(1 - floor, 0.5), 0, 1)
    coverage[coverage < 0.1] = 0
    coverage *= _clear_of_picture(toward)
    coverage *= _own_marks(coverage)
    return Ink(coverage, direction + backdrop, backdrop) if coverage.max() >= INKED else None


def _clear_of_picture(toward: Plane) -> Plane | int:
    """On a busy picture, a mask of what is nearer to the ink's color than anything in the picture is."""
    solid, around = toward > SOLID, np.ones((3, 3), np.uint8)
    if solid.mean() < LEAST_SOLID or quantile(np.abs(toward[[0, -1]]).ravel(), 0.75) < BUSY:
        return 1
    picture = toward[cv2.dilate(solid.astype(np.uint8), around, iterations=2) == 0]
    nearest = float(np.quantile(picture, 0.99)) if picture.size else 0
    return cv2.dilate((toward > (1 + nearest) / 2).astype(np.uint8), around) if nearest > INKED / 2 else 1


def _own_marks(coverage: Plane) -> Plane:
    """A mask without the marks that only reach in from outside: the next line's ascenders, a border, a rule."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats((coverage >= INKED * 0.7).astype(np.uint8))
    rows, columns = coverage.shape
    left, top, width, height = stats[:, :4].T
    middle = top + height / 2
    from_above, from_below = top == 0, top + height == rows
    from_side = (left == 0) | (left + width == columns)
    foreign = (from_above & (middle < 0.25 * rows)) | (from_below & (middle > 0.75 * rows))
    foreign |= (from_above & from_below & (width < 0.2 * rows)) | (from_side & (width <= 2))
    foreign |= (width > 3 * rows) & (height < 0.2 * rows)
    kept = (~foreign & (np.arange(count) > 0)).astype(np.uint8)
    return cv2.dilate(kept[labels], np.ones((3, 3), np.uint8))
