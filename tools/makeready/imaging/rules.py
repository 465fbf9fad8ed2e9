"""Thin straight lines in a picture: borders and dividers."""

from dataclasses import dataclass

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, channel_step

SHORTEST = 14
THICKEST = 6
MOST_EDGES = 4000


@dataclass(frozen=True)
class Rule:
    at: int
    """Its first row."""
    thickness: int
    start: int
    end: int
    color: tuple[int, int, int]


def find_rules(pixels: Pixels, step: int, *, soft: bool = False) -> list[Rule]:
    """The level ones: two long edges close together, with one color between. Transpose for the upright ones.

    Where edges are `soft`, a row whose color lies between its neighbors' is only such an edge.
    """
    pixels = np.ascontiguousarray(pixels)
    edged = (channel_step(pixels[1:], pixels[:-1]) > step).astype(np.uint8)
    long = cv2.morphologyEx(edged, cv2.MORPH_OPEN, np.ones((1, SHORTEST + 1), np.uint8))
    rows, places = np.nonzero(np.diff(long, prepend=np.uint8(0), append=np.uint8(0)))
    runs = np.stack([rows[::2] + 1, places[::2], places[1::2]], axis=1)
    by_row: dict[int, list[tuple[int, int]]] = {}
    for row, start, end in runs[np.argsort(runs[:, 1] - runs[:, 2])[:MOST_EDGES]].tolist():
        by_row.setdefault(row, []).append((start, end))
    found = []
    for row, edges in by_row.items():
        for start, end in edges:
            below = (
                (thickness, max(start, first), min(end, last))
                for thickness in range(1, THICKEST + 1)
                for first, last in by_row.get(row + thickness, ())
                if min(end, last) - max(start, first) >= max(SHORTEST, 0.7 * min(end - start, last - first))
            )
            if other := next(below, None):
                thickness, left, right = other
                middle = pixels[row : row + thickness, left : right : max(1, (right - left) // 24)].reshape(-1, 3)
                red, green, blue = color = np.sort(middle, axis=0)[len(middle) // 2].tolist()
                sides = np.median(pixels[[row - 1, row + thickness], left:right], axis=1)
                is_blend = soft and (np.abs(np.clip(color, *np.sort(sides, axis=0)) - color) <= step).all()
                if not is_blend and (np.abs(middle.astype(int) - color).max(axis=1) <= 2 * step).mean() > 0.7:
                    found.append(Rule(row, thickness, left, right, (red, green, blue)))
    return found
