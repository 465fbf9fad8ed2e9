"""How far two pictures are apart, in pixels that a person could see."""

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, channel_step, in_stretches, scaled

VISIBLE_STEP = 12
# A step from here up is wholly wrong, and one below the first is noise.
FAINT_STEP, FULL_STEP = 3, 48
BLUR, BLURRED_STEP = 1.2, 24
_WEIGHTS = np.clip((np.arange(256) - FAINT_STEP) / (FULL_STEP - FAINT_STEP), 0, 1) ** 0.5


def visible_error(one: Pixels, other: Pixels, ratio: float) -> float:
    """In CSS pixels, each counting by how wrong it is."""
    # NumPy would first widen each step to eight bytes.
    counts = cv2.calcHist([channel_step(one, other)], [0], None, [256], [0, 256]).ravel() if one.size else np.zeros(256)
    return float(counts @ _WEIGHTS) / ratio**2


def wrong_pixels(one: Pixels, other: Pixels, ratio: float) -> tuple[int, int]:
    """Those that differ visibly, and those that still do once a blur has forgiven antialiasing."""
    one, other = scaled(one, 1 / ratio), scaled(other, 1 / ratio)
    blurred = in_stretches(_blurred_misses, one, other, reach=8)
    return int((channel_step(one, other) > VISIBLE_STEP).sum()), int(blurred.sum())


def _blurred_misses(*pictures: Pixels) -> Plane:
    return np.asarray(channel_step(*(cv2.GaussianBlur(each, (0, 0), BLUR) for each in pictures)) > BLURRED_STEP)
