"""Flat rectangles in a picture, with their corners and borders."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, in_stretches, strongest
from makeready.imaging.color import Rgb, commonest

SMALLEST_SIDE = 12
THICKEST_BORDER = 4
STRAIGHT_SHARE = 0.7
# The share of a square that a quarter circle leaves out.
CORNER_LOSS = 1 - math.pi / 4


@dataclass(frozen=True)
class FlatShape:
    edges: tuple[int, int, int, int]
    fill: Rgb
    radius: float
    border_width: int
    border_color: Rgb | None


def flat_shapes(image: Pixels, *, noisy: bool) -> Iterator[FlatShape]:
    """Areas of one color whose outline is a rectangle. `noisy` is for compressed or generated pictures."""

    def flat(part: Pixels) -> Plane:
        smooth = cv2.bilateralFilter(part, 5, 12, 3) if noisy else part
        cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
        return (strongest(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, cross)) <= (6 if noisy else 2)).astype(np.uint8)

    count, labels, stats, _ = cv2.connectedComponentsWithStats(in_stretches(flat, image, reach=4), connectivity=4)
    for label in range(1, count):
        x, y, width, height, area = (int(value) for value in stats[label])
        if min(width, height) < SMALLEST_SIDE - 2 or area < 0.2 * width * height:
            continue
        window = slice(y, y + height), slice(x, x + width)
        own = labels[window] == label
        members = image[window][np.divmod(np.flatnonzero(own)[:: max(1, area // 5000)], width)]
        fill = tuple(np.median(members, axis=0).astype(int)) if noisy else commonest(members)
        rough = x, y, x + width, y + height
        if shape := _rectangle(image, own, rough, (int(fill[0]), int(fill[1]), int(fill[2])), 14 if noisy else 3):
            yield shape


def _rectangle(image: Pixels, own: Plane, rough: tuple[int, int, int, int], fill: Rgb, noise: int) -> FlatShape | None:
    outline = cv2.findContours(own.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
    solid = np.zeros(own.shape, np.uint8)
    cv2.fillPoly(solid, [cv2.convexHull(outline)], 1)
    fullest_pill = own.size - CORNER_LOSS * min(own.shape) ** 2
    if solid.sum() < 0.93 * fullest_pill or cv2.contourArea(outline) < 0.55 * solid.sum():
        return None
    if not _has_straight_sides(own):
        return None
    profiles = [_outward(image, rough, side) for side in range(4)]
    reach = [_run_of(profile, fill, noise) for profile in profiles]
    borders = [_border(profile[run:], fill, noise) for profile, run in zip(profiles, reach, strict=True)]
    border = borders[1] if all(borders) else None
    width = border[0] if border else 0
    left, top, right, bottom = (
        edge + sign * (run + width) for edge, sign, run in zip(rough, (-1, -1, 1, 1), reach, strict=True)
    )
    edges = max(left, 0), max(top, 0), min(right, image.shape[1]), min(bottom, image.shape[0])
    radius = corner_radius(image, edges) if own.size > solid.sum() or min(reach) > 0 else 0
    return FlatShape(edges, fill, radius or 0, width, border[1] if border else None)


def _has_straight_sides(own: Plane) -> bool:
    """A smooth patch of a photograph has a ragged outline. One side may be hidden by what overlaps it."""
    shares = []
    for turns in range(4):
        turned = np.rot90(own, turns)
        length = turned.shape[1]
        # A circle's outline falls away by this much over its middle third.
        depth = 2 + round(0.03 * length * (0.8 < length / len(turned) < 1.25))
        margin = min(length // 3, len(turned) // 2)
        shares.append(turned[:depth, margin : length - margin].any(axis=0).mean())
    return bool(sorted(shares)[1] >= STRAIGHT_SHARE)


def _outward(image: Pixels, edges: tuple[int, int, int, int], side: int) -> Plane:
    """The typical color of each line of pixels beyond one side (left, top, right, bottom), nearest first."""
    left, top, right, bottom = edges
    depth = THICKEST_BORDER + 6
    rows = slice(top + (bottom - top) // 3, bottom - (bottom - top) // 3)
    columns = slice(left + (right - left) // 3, right - (right - left) // 3)
    strip = (
        image[rows, max(0, left - depth) : left][:, ::-1].swapaxes(0, 1),
        image[max(0, top - depth) : top, columns][::-1],
        image[rows, right : right + depth].swapaxes(0, 1),
        image[bottom : bottom + depth, columns],
    )[side]
    return np.asarray(np.median(strip, axis=1)) if strip.size else np.empty((0, 3))


def _run_of(profile: Plane, color: Rgb | Plane, noise: int) -> int:
    """How many leading entries are `color`."""
    same = np.abs(profile - color).max(axis=1, initial=0) <= noise
    return int(same.argmin()) if not same.all() else min(len(same), 2)


def _border(beyond: Plane, fill: Rgb, noise: int) -> tuple[int, Rgb] | None:
    if len(beyond) <= THICKEST_BORDER:
        return None
    width = _run_of(beyond, beyond[0], noise)
    if width > THICKEST_BORDER or np.abs(beyond - beyond[0]).max() <= noise:
        return None
    # An antialiased edge lies between the fill and the outside; a border does not.
    low, high = np.minimum(fill, beyond[-1]), np.maximum(fill, beyond[-1])
    if width == 1 and np.maximum(low - beyond[0], beyond[0] - high).max() <= noise:
        return None
    return width, (int(beyond[0, 0]), int(beyond[0, 1]), int(beyond[0, 2]))


def corner_radius(image: Pixels, edges: tuple[int, int, int, int]) -> float | None:
    """The radius of a painted box, from how far its outline lies along the diagonals. None if no corner shows it."""
    left, top, right, bottom = edges
    depth = min(right - left, bottom - top) // 2
    found = []
    for x, y, dx, dy in (
        (left, top, 1, 1),
        (right - 1, top, -1, 1),
        (left, bottom - 1, 1, -1),
        (right - 1, bottom - 1, -1, -1),
    ):
        if depth < 3 or not (min(x - dx, x + dx * depth) >= 0 and max(x - dx, x + dx * depth) < image.shape[1]):
            continue
        if not (min(y - dy, y + dy * depth) >= 0 and max(y - dy, y + dy * depth) < image.shape[0]):
            continue
        outside, edge = image[y - dy, x - dx].astype(np.float32), image[y, x + dx * depth].astype(np.float32)
        contrast = edge - outside
        if np.abs(contrast).max() < 6:
            continue
        patch = image[np.ix_(y + dy * np.arange(depth), x + dx * np.arange(depth))]
        inside = np.clip((patch - outside) @ contrast / (contrast @ contrast), 0, 1)
        # Along each row, everything past the outline is inside, whatever the fill or the label there.
        reached = np.maximum.accumulate(np.where(inside > 0.85, 1, inside), axis=1)
        crossed = np.cumsum(inside, axis=1) - inside >= 0.9
        # A pale border's arc is lost where it blends with a fill on the other side of the ground's color.
        fill = image[y + dy * min(depth - 1, THICKEST_BORDER + 2), x + dx * depth].astype(np.float32)
        if (fill - outside) @ contrast < 0 and np.abs(fill - outside).max() >= 4:
            crossed |= np.maximum.accumulate(np.abs(patch - fill).max(axis=2) <= 1, axis=1)
        found.append(math.sqrt(float((1 - np.maximum(reached, crossed)).sum()) / CORNER_LOSS))
    return min(float(np.median(found)), depth) if found else None
