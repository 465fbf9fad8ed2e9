"""Small marks of one color on a calm ground: whatever in a picture could be an icon."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, rim_of, scaled, strongest
from makeready.models.geometry import Box
from makeready.models.reading import TextLine

EDGE_STEP = 20
# Of a mark's longer side, in CSS pixels.
SMALLEST, LARGEST = 7, 72
# Pieces this far apart may be one icon, or two.
GAPS = (8, 4, 0)
MARGIN = 1.5
WIDEST_MISREAD = 32
BULLET = 8
# As shares of the ink's contrast: how much the ground may vary, and how much of the mark may be in another color.
CALM, OFF_COLOR = 0.2, 0.12
# A blot fills this much of its box, and of its convex hull.
BLOT_FILL, BLOT_SOLIDITY = 0.7, 0.95


@dataclass(frozen=True)
class Mark:
    box: Box
    """Around its ink, in CSS pixels."""
    corner: tuple[int, int]
    """Of `coverage`, in the picture's pixels."""
    coverage: Plane
    backdrop: Plane
    contrast: Plane
    """From the backdrop to the color for which coverage is 1."""
    is_doubtful: bool
    """Whether it may as well be a bullet, a plain shape or a few letters."""


def marks_in(pixels: Pixels, ratio: float, lines: Sequence[TextLine]) -> list[Mark]:
    """The larger first. One may lie in another, as an icon does on its tile."""
    plain = scaled(pixels, 1 / ratio)
    swing = cv2.morphologyEx(plain, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    edges = strongest(swing) > EDGE_STEP
    _, labels, stats, _ = cv2.connectedComponentsWithStats(edges.astype(np.uint8))
    written, doubtful = _words(lines, edges.shape)
    is_loose = np.bincount(labels[written], minlength=len(stats)) < 0.5 * stats[:, cv2.CC_STAT_AREA]
    is_piece = is_loose & (stats[:, 2:4].max(axis=1) <= LARGEST + 2)
    is_piece[0] = False
    boxes = sorted(set(_clusters(labels, is_piece, stats)), key=lambda each: (-each[2] * each[3], each))
    found = (_mark(pixels, ratio, Box(x=x, y=y, width=w, height=h).grown(-1), doubtful) for x, y, w, h in boxes)
    return [each for each in found if each]


def _words(lines: Sequence[TextLine], shape: tuple[int, ...]) -> tuple[Plane, list[Box]]:
    """A mask of what is surely writing, and the short words at the ends of lines, which may be icons misread."""
    written, doubtful = np.zeros(shape, bool), []
    for line in lines:
        for word in line.words:
            is_short = len(word.text) <= 4 and word.box.width < max(1.4 * word.box.height, WIDEST_MISREAD)
            if (is_short or not any(map(str.isalnum, word.text))) and word in (line.words[0], line.words[-1]):
                doubtful.append(word.box)
            else:
                written[word.box.grown(2).slices()] = True
    return written, doubtful


def _clusters(labels: Plane, is_piece: Plane, stats: Plane) -> Iterator[tuple[int, int, int, int]]:
    pieces = stats[is_piece, :4]
    for x, y, width, height in _joined(is_piece[labels], GAPS[0]):
        own = pieces[(pieces[:, :2] >= (x, y)).all(axis=1) & (pieces[:, :2] < (x + width, y + height)).all(axis=1)]
        if max(width, height) > 8 * LARGEST or len(own) > 60:
            continue
        window = labels[y : y + height, x : x + width]
        spans = (stats[:, 2] >= width) & (stats[:, 3] >= height)
        # Without a piece that spans the whole, what is left lies on a tile or in a ring.
        for kept in (is_piece, is_piece & ~spans):
            for left, top, across, down in (box for gap in GAPS for box in _joined(kept[window], gap)):
                if SMALLEST <= max(across, down) - 2 <= LARGEST:
                    yield x + left, y + top, across, down


def _joined(mask: Plane, gap: int) -> list[list[int]]:
    """The boxes of a mask's blobs, where those within `gap` of each other are one."""
    padded = cv2.copyMakeBorder(mask.astype(np.uint8), gap, gap, gap, gap, cv2.BORDER_CONSTANT, value=0)
    stats = cv2.connectedComponentsWithStats(cv2.dilate(padded, np.ones((gap + 1, gap + 1), np.uint8)))[2][1:, :4]
    return list((stats - (gap // 2, gap // 2, gap, gap)).tolist())


def _mark(pixels: Pixels, ratio: float, box: Box, doubtful: Sequence[Box]) -> Mark | None:
    rows, columns = window = box.grown(MARGIN).slices(ratio)
    crop = pixels[window].astype(np.float32)
    if min(box.width, box.height) <= 0 or min(crop.shape[:2]) < 3:
        return None
    rim = rim_of(crop)
    backdrop = np.median(rim, axis=0)
    steps = crop - backdrop
    distance = np.linalg.norm(steps, axis=2)
    contrast = steps[distance >= 0.9 * distance.max()].mean(axis=0)
    length = float(np.linalg.norm(contrast))
    if length < EDGE_STEP or np.quantile(np.linalg.norm(rim - backdrop, axis=1), 0.95) > CALM * length:
        return None
    coverage = steps @ contrast / length**2
    if 1 - np.square(coverage * length).sum() / np.square(distance).sum() > OFF_COLOR:
        return None
    coverage = np.where(coverage > 0.04, coverage, 0).astype(np.float32)
    solid = coverage > 0.5
    solid = solid[np.ix_(*(np.arange(each.min(), each.max() + 1) for each in np.nonzero(solid)))]
    is_blot = _is_blot(solid)
    is_even = min((solid == solid[::-1]).mean(), (solid == solid[:, ::-1]).mean()) > 0.9
    if is_blot and (is_even or max(solid.shape) > 3 * min(solid.shape)):
        return None  # A dot, a dash, a swatch or a tile.
    is_tiny = max(solid.shape) < BULLET * ratio
    is_read = any(each.overlap(box) > 0.5 * box.area for each in doubtful)
    return Mark(box, (columns.start, rows.start), coverage, backdrop, contrast, is_read or is_blot or is_tiny)


def _is_blot(solid: Plane) -> bool:
    hull = solid.astype(np.uint8)
    cv2.fillConvexPoly(hull, cv2.convexHull(np.argwhere(solid.T).astype(np.int32)), 1)
    return bool(solid.mean() > BLOT_FILL and solid.sum() > BLOT_SOLIDITY * hull.sum())
