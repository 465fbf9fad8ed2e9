"""Fit a box-shadow to the shade around a box. Its blur is twice a Gaussian's deviation (CSS Backgrounds 3, 6.1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from scipy.special import ndtr

from makeready.imaging.arrays import Plane
from makeready.models.geometry import Box

DROPS = (0, 1, 2, 4, 8, 12, 20, 40)
BLURS = (0, 2, 4, 8, 16, 24, 40)
SPREADS = (0, -4, -12)
HARD_OFFSETS = (2, 4, 6, 8, 12, 16)
FAR_OFFSETS = (10, 20, 40, 60)
# The most of the shade's energy that a shadow may leave unexplained, and its least depth in levels.
MOST_LEFT, FAINTEST = 0.5, 3
# The share of it that a round length may cost.
ROUNDING = 0.002


@dataclass(frozen=True)
class Shadow:
    lengths: tuple[int, ...]
    """Across, down, blur and spread."""
    color: Plane
    alpha: float


def fit_shadow(
    boxes: Sequence[Box], points: Plane, shade: Plane, ground: Plane, most_left: float = MOST_LEFT
) -> Shadow | None:
    """`shade` is how far the color at each of the `points` is from the `ground`. The `boxes` all cast the same."""
    energy, places = float((shade**2).sum()), [np.unique(each, return_inverse=True) for each in points.T]
    darkest, lightest, edges = -ground, 255 - ground, np.array([each.edges for each in boxes])

    @cache
    def covered(axis: int, offset: int, blur: int, spread: int) -> Plane:
        low, high = edges[:, [axis]] + offset - spread, edges[:, [axis + 2]] + offset + spread
        deviation, (distinct, which) = max(blur / 2, 0.1), places[axis]
        return np.asarray(ndtr((distinct - low) / deviation) - ndtr((distinct - high) / deviation))[:, which]

    @cache
    def fit(shape: tuple[int, ...]) -> tuple[float, Plane]:
        x, y, blur, spread = shape
        model = (covered(0, x, blur, spread) * covered(1, y, blur, spread)).sum(axis=0)
        along, norm = model @ shade, max(model @ model, 1e-9)
        tint = np.minimum(np.maximum(along / norm, darkest), lightest)
        # Above zero, so that the plainer of two exact fits wins.
        left = max(float(energy - 2 * tint @ along + norm * tint @ tint), 1)
        return left * (1 + 0.1 * bool(spread) + 0.1 * bool(x)), tint

    starts = [*product([0], DROPS, BLURS, SPREADS), *((each, each, 0, 0) for each in HARD_OFFSETS)]
    starts += product(FAR_OFFSETS, FAR_OFFSETS, BLURS[-3:], [0])
    best: tuple[int, ...] = min(starts, key=lambda shape: fit(shape)[0])
    for step in (8, 4, 2, 2, 1, 1, 1):
        near = product(*((each, each - step, each + step) for each in best))
        best = min((shape for shape in near if shape[2] >= 0), key=lambda shape: fit(shape)[0])
    for place, step in product((3, 2, 1, 0), (2, 4)):
        rounder = (*best[:place], step * round(best[place] / step - 0.01 * np.sign(best[place])), *best[place + 1 :])
        best = rounder if fit(rounder)[0] <= 1.05 * fit(best)[0] + ROUNDING * energy else best
    left, tint = fit(best)
    if left > most_left * energy or np.abs(tint).max() < FAINTEST:
        return None
    return Shadow(best, *_color(tint, ground))


def _color(tint: Plane, ground: Plane) -> tuple[Plane, float]:
    """Many pairs of color and opacity shift one ground alike. Black if that does, else the faintest that can."""
    black = -float(tint @ ground) / max(float(ground @ ground), 1)
    if black > 0 and np.abs(tint + black * ground).max() <= 1.5 + 0.06 * np.abs(tint).max():
        # Round corners and a JPEG's ringing lighten a solid one.
        return np.zeros(3), 1 if black > 0.9 else round(black, 2)
    room = np.maximum(np.where(tint < 0, ground, 255 - ground), 1)
    alpha = min(1, float(np.ceil(20 * np.max(np.abs(tint) / room))) / 20)
    return np.clip(ground + tint / alpha, 0, 255), alpha
