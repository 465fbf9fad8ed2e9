"""Find a one-color icon that lies on a photograph, whose own pixels are mostly what shows through it."""

from collections.abc import Sequence

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, rim_of
from makeready.judge.scene import Scene, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

# In CSS pixels: the largest such icon, and how far down or up it is sought.
LARGEST, REACH = 200, 400
# In levels: how far from the icon's color a pixel has none of it.
FADE = 80
# The share of its ink that may differ.
SAME_STENCIL = 0.3


def find_stencil(scene: Scene, node: Node, guess: Sequence[float]) -> Box | None:
    """Its box in the comp, if that has its shape in its color and at its size."""
    box, backdrop = node.box, scene.backdrop_of(node.parent)
    is_on_picture = backdrop.pictured and bool(model_of(backdrop).picture)
    if not (node.media and is_on_picture and max(box.width, box.height) <= LARGEST and scene.shows(box)):
        return None
    rows, columns = scene.window(box.grown(3))
    crop = scene.clean[rows, columns]
    ring = rim_of(crop)[::4].astype(np.int16)
    colors, counts = np.unique(crop.reshape(-1, 3), axis=0, return_counts=True)
    usual = colors[np.argsort(-counts)[:8]]
    ink = next((each for each in usual if (np.abs(ring - each).max(axis=1) < FADE).mean() < 0.1), None)
    if ink is None or (stencil := _coverage(crop, ink)).mean() > 0.6:
        return None
    top = max(0, rows.start + round((guess[1] - REACH) * scene.ratio))
    area = scene.comp[top : rows.stop + round((guess[1] + REACH) * scene.ratio)]
    if len(area) < len(crop):
        return None
    misfits = cv2.matchTemplate(_coverage(area, ink), stencil, cv2.TM_SQDIFF) / (stencil**2).sum()
    # Of several alike, it is the nearest.
    down, across = np.nonzero(misfits <= min(SAME_STENCIL, misfits.min() + 0.01))
    shifts = np.stack([across - columns.start, down + top - rows.start], axis=1) / scene.ratio
    return box.moved(*shifts[np.abs(shifts - guess[:2]).sum(axis=1).argmin()].tolist()) if len(shifts) else None


def _coverage(image: Pixels, ink: Plane) -> Plane:
    """How much of each pixel has that color. Mostly by luma, since a JPEG smears a thin line's hue."""
    steps = cv2.absdiff(image, np.array([*ink, 0], float))
    return np.asarray(1 - np.minimum(cv2.cvtColor(steps, cv2.COLOR_RGB2GRAY) / np.float32(FADE / 2), 1))
