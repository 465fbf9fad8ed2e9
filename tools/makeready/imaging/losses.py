"""Find large patches that a comp has and its build lacks. The planes are gray, at the working scale."""

import cv2
import numpy as np

from makeready.imaging.arrays import Plane, blob_edges, scaled
from makeready.imaging.metrics import DETAIL_NOISE, detail_energy

KEPT_DETAIL = 0.3
FEWEST_CELLS = 12
MOVED_CORRELATION = 0.7
MOST_PATCHES = 5


def lost_patches(comp: Plane, build: Plane) -> list[tuple[int, int, int, int]]:
    """Left, top, right and bottom of each. What has only moved or been rearranged is not lost."""
    ours, theirs = detail_energy(comp), detail_energy(build)
    gone = (ours > DETAIL_NOISE) & (theirs < KEPT_DETAIL * ours)
    if np.maximum(theirs - ours, 0).sum() > (ours - theirs)[gone].sum() / 2:
        return []
    down, across = np.divide(comp.shape, ours.shape)
    patches = [
        (round(left * across), round(top * down), round(right * across), round(bottom * down))
        for left, top, right, bottom in blob_edges(gone)
        if gone[top:bottom, left:right].sum() >= FEWEST_CELLS
    ]
    return [edges for edges in patches[:MOST_PATCHES] if not _is_elsewhere(comp, build, edges)]


def _is_elsewhere(comp: Plane, build: Plane, edges: tuple[int, int, int, int]) -> bool:
    left, top, right, bottom = edges
    patch, whole = scaled(comp[top:bottom, left:right], 0.5), scaled(build, 0.5)
    return bool(cv2.matchTemplate(whole, patch, cv2.TM_CCOEFF_NORMED).max() > MOVED_CORRELATION)
