"""How alike two pictures of one size are: structure, color, detail and bands, each from 0 to 1.

The pictures are at the working scale, half a pixel to the CSS pixel.
"""

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane
from makeready.imaging.color import histogram, palette, to_lab

WORKING_SCALE = 0.5
SEARCH_PIXELS = 8
STRUCTURE_BLUR = 1.5
SSIM_WINDOW = 7
# Two empty areas agree trivially. They count this much, beside 1 for an area with something in it.
EMPTY_WEIGHT = 0.25
BUSY_DEVIATION = 6
PALETTE_REACH_DELTA_E = 30
DETAIL_CELL = 24
DETAIL_NOISE = 0.6
BAND_STEP = 10
BAND_REACH = 12


def ssim_map(one: Plane, other: Plane) -> tuple[Plane, Plane]:
    """SSIM (Wang et al. 2004) in a uniform window, and the larger of the two local variances."""

    def mean(plane: Plane) -> Plane:
        return cv2.blur(plane, (SSIM_WINDOW, SSIM_WINDOW))

    c1, c2 = (0.01 * 255) ** 2, (0.03 * 255) ** 2
    mean_one, mean_other = mean(one), mean(other)
    variance_one, variance_other = mean(one * one) - mean_one**2, mean(other * other) - mean_other**2
    covariance = mean(one * other) - mean_one * mean_other
    luminance = (2 * mean_one * mean_other + c1) / (mean_one**2 + mean_other**2 + c1)
    contrast = (2 * covariance + c2) / (variance_one + variance_other + c2)
    return luminance * contrast, np.maximum(variance_one, variance_other)


def best_shift(comp: Plane, build: Plane) -> tuple[int, int]:
    """How far right and down the content of `build` lies, within the search's reach."""
    reach_y, reach_x = (min(SEARCH_PIXELS, side // 4) for side in comp.shape)
    middle = comp[reach_y : comp.shape[0] - reach_y, reach_x : comp.shape[1] - reach_x]
    errors = cv2.matchTemplate(build, middle, cv2.TM_SQDIFF)
    row, column = np.unravel_index(errors.argmin(), errors.shape)
    if errors[row, column] > 0.9 * errors[reach_y, reach_x] - middle.size * 0.1:
        return 0, 0
    return int(column) - reach_x, int(row) - reach_y


def overlapping(comp: Plane, build: Plane, shift: tuple[int, int]) -> tuple[Plane, Plane]:
    """The parts of the two that lie on each other once `build` is moved back by `shift`."""
    (dx, dy), (rows, columns) = shift, comp.shape[:2]
    return (
        comp[max(0, -dy) : rows - max(0, dy), max(0, -dx) : columns - max(0, dx)],
        build[max(0, dy) : rows - max(0, -dy), max(0, dx) : columns - max(0, -dx)],
    )


def structure(comp: Plane, build: Plane) -> float:
    """SSIM of two gray planes, blurred, weighted toward where either has content."""
    similarity, variance = ssim_map(*(cv2.GaussianBlur(each, (0, 0), STRUCTURE_BLUR) for each in (comp, build)))
    weights = EMPTY_WEIGHT + (1 - EMPTY_WEIGHT) * np.clip(variance / BUSY_DEVIATION**2, 0, 1)
    return float(np.clip((similarity * weights).sum() / weights.sum(), 0, 1))


def color(comp: Pixels, build: Pixels) -> float:
    """Half histogram intersection, half how near each dominant color lies to one on the other side, in Lab."""
    shared = np.minimum(histogram(comp), histogram(build)).sum()
    ours, theirs = palette(comp, most=8), palette(build, most=8)
    labs = [to_lab([swatch.color for swatch in each]) for each in (ours, theirs)]
    nearness = np.maximum(0, 1 - np.linalg.norm(labs[0][:, None] - labs[1][None], axis=2) / PALETTE_REACH_DELTA_E)
    kept = np.average(nearness.max(axis=1), weights=[swatch.share for swatch in ours])
    earned = np.average(nearness.max(axis=0), weights=[swatch.share for swatch in theirs])
    return float(min(1, (shared + min(kept, earned)) / 2))


def detail_energy(plane: Plane) -> Plane:
    """Mean high-frequency amplitude in each cell, in gray levels."""
    high = np.abs(plane - cv2.GaussianBlur(plane, (0, 0), 1.5))
    cells = tuple(max(1, round(side / DETAIL_CELL)) for side in reversed(plane.shape))
    return cv2.resize(high, cells, interpolation=cv2.INTER_AREA)


def detail(comp: Plane, build: Plane) -> tuple[float, float]:
    """The agreement of detail cell by cell, and the build's total detail as a share of the comp's."""
    ours, theirs = detail_energy(comp), detail_energy(build)
    low, high = np.minimum(ours, theirs), np.maximum(ours, theirs)
    ratios = (low + DETAIL_NOISE / 4) / (high + DETAIL_NOISE / 4)
    weights = np.sqrt(high) + DETAIL_NOISE / 10
    agreement = np.average(np.where(high < DETAIL_NOISE, 1, ratios), weights=weights)
    return float(agreement), float((theirs.mean() + 0.02) / (ours.mean() + 0.02))


def band_edges(image: Pixels) -> list[tuple[int, float]]:
    """Rows where most of the width changes color at once, each with the share of the width that does."""
    if len(image) < 6:
        return []
    strips = cv2.resize(image, (min(48, image.shape[1]), len(image)), interpolation=cv2.INTER_AREA).astype(np.int16)
    steps = np.abs(strips[2:] - strips[:-2]).max(axis=2)
    # A photograph changes everywhere; a boundary changes more than the rows around it.
    usual = cv2.blur(steps.astype(np.float32), (1, 15))
    spans = ((steps >= BAND_STEP / 2) & (steps > 2.5 * usual) | (steps >= 6 * BAND_STEP)).mean(axis=1)
    edges: list[tuple[int, float]] = []
    for row in np.argsort(-spans, kind="stable"):
        if spans[row] < 0.5:
            break
        if all(abs(row + 2 - other) > BAND_REACH for other, _ in edges):
            edges.append((int(row) + 2, float(spans[row])))
    return sorted(edges)


def bands(comp: Pixels, build: Pixels) -> float:
    """How well the horizontal boundaries line up, counted from both sides."""
    ours, theirs = band_edges(comp), band_edges(build)
    if not ours and not theirs:
        return 1
    found, weights = [], []
    for edges, others in ((ours, theirs), (theirs, ours)):
        for row, span in edges:
            distance = min((abs(row - other) for other, _ in others), default=np.inf)
            found.append(max(0, 1 - (distance / (1.5 * BAND_REACH)) ** 2))
            weights.append((span - 0.45) ** 2)
    # The constant stands for the picture's own top and bottom, and keeps one faint edge from deciding all.
    return float((np.dot(found, weights) + 0.05) / (sum(weights) + 0.05))
