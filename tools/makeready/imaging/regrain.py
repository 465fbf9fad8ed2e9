"""Give the smooth fill of a hole the fine detail of what lies around it."""

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, channel_step
from makeready.imaging.erase import filled

TILE = 32
# In tiles: how far a source is sought. Detail is what a blur of a sixth of a tile takes away.
REACH = 6
BLUR = 1 / 6
# In the logarithm of the detail's strength: about how far the calmest spots lie below the mean.
CALMEST_TO_MEAN = 0.35
STRAY_STEP = 40


def regrained(image: Pixels, mask: Plane, ratio: float = 1) -> Pixels:
    """`image` with the masked pixels painted out.

    Each tile borrows the detail of a nearby whole tile that is of its color and as calm as the hole's own rim, so that
    a hole in a clear sky stays clear. Sources vary, since a repeated patch shows as a pattern.
    """
    side, holes = 4 * max(2, round(TILE * ratio / 4)), mask > 0
    smooth = filled(image, mask)
    if not mask.any() or mask.all() or min(mask.shape) < side:
        return smooth
    # A rule or a speck that passes by must neither bleed into the hole nor count as its grain.
    median = cv2.medianBlur(smooth, side // 4 | 1)
    steps = channel_step(smooth, median)
    smooth[holes] = filled(np.where((steps > STRAY_STEP)[..., None], median, smooth), mask)[holes]
    level = np.log(cv2.blur(steps.astype(np.float32), (5, 5)) + 0.3)
    rim = cv2.dilate(mask, np.ones((5, 5), np.uint8))
    coded = np.where(rim, 255, ((level + 2) * 40).clip(0, 255)).astype(np.uint8)
    calmest = cv2.erode(coded, np.ones((side // 2,) * 2, np.uint8))
    wanted = filled(calmest[..., None], rim)[..., 0] / 40 - 2 + CALMEST_TO_MEAN
    detail = smooth - cv2.GaussianBlur(smooth.astype(np.float32), (0, 0), BLUR * side)
    strength = np.abs(detail).mean(axis=2)

    def per_tile(plane: Plane) -> Plane:
        return np.asarray(cv2.blur(plane.astype(np.float32), (side, side), anchor=(0, 0)))

    rows, columns = (np.arange(0, each - side + 1, side // 4) for each in mask.shape)
    grid = np.ix_(rows, columns)
    peaks = cv2.dilate(strength, np.ones((side, side), np.uint8), anchor=(0, 0))
    levels, colors, needs = per_tile(level), per_tile(smooth), per_tile(wanted)
    is_whole = per_tile(rim)[grid] < 1e-4
    places = np.stack(np.meshgrid(rows, columns, indexing="ij"), axis=2)[is_whole]
    if not len(places):
        return smooth
    own_levels, own_colors = levels[grid][is_whole], colors[grid][is_whole]
    # A tile with an edge or a dot in it would stamp that into the hole.
    spikes = np.maximum(0, np.log(peaks[grid][is_whole] + 1) - np.maximum(own_levels, 0) - 1.6)
    window = np.outer(*[np.sin(np.pi * (np.arange(side) + 0.5) / side)] * 2).astype(np.float32)
    added, weights = np.zeros_like(detail), np.zeros(mask.shape, np.float32)
    random = np.random.default_rng(0)
    tops, lefts = (np.unique([*range(0, each - side, side // 2), each - side]) for each in mask.shape)
    for top, left in ((y, x) for y in tops for x in lefts if mask[y : y + side, x : x + side].any()):
        far = np.hypot(*(places - (top, left)).T) / (REACH * side)
        unlike = np.abs(own_colors - colors[top, left]).max(axis=1) / 40
        costs = 2 * np.abs(own_levels - needs[top, left]) + far + unlike + 2 * spikes + 0.4 * random.random(len(far))
        y, x = places[best := costs.argmin()]
        gain = min(1, float(np.exp(needs[top, left] - own_levels[best])))
        there = np.s_[top : top + side, left : left + side]
        added[there] += gain * window[..., None] * detail[y : y + side, x : x + side]
        weights[there] += window**2
    grain = added[holes] / np.sqrt(np.maximum(weights[holes], 1e-6))[:, None]
    smooth[holes] = (smooth[holes] + grain).round().clip(0, 255)
    return smooth
