"""Score a build against a comp, whole and by region.

Both are reduced to half a pixel for each CSS pixel. For the whole and for each region, the build is searched 16 CSS
pixels each way for the best fit, and `imaging.metrics` then gives structure, color, detail and bands.
tests/comp/test_score.py holds the calibration: a page shifted by 12 px still matches, and a recolored one does not.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import cv2
import numpy as np

from makeready.imaging import metrics
from makeready.imaging.arrays import Pixels, gray, scaled
from makeready.imaging.losses import lost_patches
from makeready.models.geometry import Box
from makeready.models.scores import Comparison, Region, RegionKind, RegionScore, Scores, Verdict

MATCH = 0.8
DRIFT = 0.6
# Below a drift, a build with less than this share of the comp's detail has left the content out.
MISSING_DETAIL = 0.4
# Structure, color, detail, bands. Artwork is judged on whether its material survived, text on its shape.
WEIGHTS: dict[RegionKind, tuple[float, float, float, float]] = {
    "band": (0.35, 0.25, 0.25, 0.15),
    "plate": (0.25, 0.25, 0.50, 0),
    "image": (0.30, 0.25, 0.45, 0),
    "texture": (0.10, 0.35, 0.55, 0),
    "text": (0.50, 0.25, 0.25, 0),
    "control": (0.40, 0.35, 0.25, 0),
    "chrome": (0.35, 0.35, 0.20, 0.10),
}
THINNEST_BAND = 48
TALLEST_BAND = 600
# Context around a region, so that its own edges are measured.
REGION_MARGIN = 6
# What each working pixel of a shift takes from structure and bands.
SHIFT_COST = 0.02
WHOLE = (slice(0, None), slice(0, None))


def verdict_of(score: float, detail_share: float) -> Verdict:
    if score >= MATCH:
        return "match"
    if score >= DRIFT:
        return "drift"
    return "missing" if detail_share < MISSING_DETAIL else "contradicted"


def working_copy(image: Pixels, ratio: float) -> Pixels:
    return scaled(image, metrics.WORKING_SCALE / ratio)


def score_pair(
    comp: Pixels, build: Pixels, kind: RegionKind = "band", window: tuple[slice, slice] = WHOLE
) -> tuple[float, Verdict, Scores]:
    """Two working copies of one size, or a `window` of them, weighted for `kind`."""
    ours = comp[window]
    if np.array_equal(ours, build[window]):
        return 1, "match", Scores(structure=1, color=1, detail=1, bands=1)
    theirs, distance = _found_nearby(ours, build, window)
    planes = gray(ours), gray(theirs)
    detail, detail_share = metrics.detail(*planes)
    # A shift that the search found is forgiven, but never to the point of a perfect score.
    in_place = 1 - SHIFT_COST * distance
    # Where the content is gone, that the space around it agrees says nothing about structure.
    present = min(1, detail_share / MISSING_DETAIL)
    parts = (
        metrics.structure(*planes) * in_place * present,
        metrics.color(ours, theirs),
        detail,
        metrics.bands(ours, theirs) * in_place,
    )
    score = round(float(np.dot(WEIGHTS[kind], parts)), 4)
    scores = Scores(**{name: round(part, 3) for name, part in zip(Scores.model_fields, parts, strict=True)})
    return score, verdict_of(score, detail_share), scores


def overall_score(comp: Pixels, build: Pixels, ratio: float) -> float:
    """`compare` for the whole alone."""
    return score_pair(working_copy(comp, ratio), working_copy(build, ratio))[0]


def _found_nearby(ours: Pixels, build: Pixels, window: tuple[slice, slice]) -> tuple[Pixels, float]:
    """The part of `build` at or near `window` that fits `ours` best, and how far away it lies."""
    reach, (rows, columns) = metrics.SEARCH_PIXELS, ours.shape[:2]
    top, left = min(window[0].start, reach), window[1].start
    nearby = build[window[0].start - top : window[0].start + rows + reach]
    padded = cv2.copyMakeBorder(nearby, reach, reach, reach, reach, cv2.BORDER_REPLICATE)
    around = padded[top : top + rows + 2 * reach, left : left + columns + 2 * reach]
    dx, dy = metrics.best_shift(gray(ours), gray(around))
    return around[reach + dy :, reach + dx :][:rows, :columns], float(np.hypot(dx, dy))


def band_regions(comp: Pixels, width: float, height: float) -> list[Region]:
    """The horizontal sections of a working copy. A very tall one is cut further, so that a loss in it still shows."""
    cuts = [0.0]
    for row, _ in metrics.band_edges(comp):
        y = row / metrics.WORKING_SCALE
        if y - cuts[-1] >= THINNEST_BAND and height - y >= THINNEST_BAND:
            cuts.append(y)
    rows = [0.0]
    for top, bottom in pairwise([*cuts, round(height)]):
        even = np.linspace(top, bottom, int(np.ceil((bottom - top) / TALLEST_BAND)) + 1)
        rows += [*(_calmest_near(comp, y) for y in even[1:-1]), bottom]
    return [
        Region(id=f"band-{number}", kind="band", box=Box.from_edges(0, top, round(width), bottom))
        for number, (top, bottom) in enumerate(pairwise(rows), 1)
    ]


def _calmest_near(comp: Pixels, y: float) -> float:
    """Where to cut near `y` without going through a line of text."""
    middle, reach = (round(length * metrics.WORKING_SCALE) for length in (y, TALLEST_BAND / 5))
    busy = np.abs(np.diff(gray(comp[middle - reach : middle + reach]), axis=1)).mean(axis=1)
    cost = np.convolve(busy, np.ones(7), "same") + 0.01 * np.abs(np.arange(-reach, reach))
    return (middle - reach + 3 + int(cost[3:-3].argmin())) / metrics.WORKING_SCALE


def compare(comp: Pixels, build: Pixels, ratio: float, regions: Sequence[Region] | None = None) -> Comparison:
    """`build` has the comp's size, `ratio` pixels to the CSS pixel. Without `regions`, the comp's bands are used."""
    ours, theirs = working_copy(comp, ratio), working_copy(build, ratio)
    suspects = []
    if regions is None:
        suspects = _lost_regions(ours, theirs)
        regions = band_regions(ours, comp.shape[1] / ratio, comp.shape[0] / ratio)
    shown = [region for region in regions if ours[_window(region)].size]

    def score_region(region: Region) -> RegionScore:
        score, verdict, scores = score_pair(ours, theirs, region.kind, _window(region))
        return RegionScore(id=region.id, kind=region.kind, box=region.box, score=score, verdict=verdict, scores=scores)

    with ThreadPoolExecutor(2) as pool:
        whole, scored = pool.submit(score_pair, ours, theirs), list(pool.map(score_region, shown))
    scored += [each for each in map(score_region, suspects) if each.verdict == "missing" and _is_news(each, scored)]
    overall, verdict, scores = whole.result()
    return Comparison(overall=overall, verdict=verdict, scores=scores, regions=scored)


def _lost_regions(comp: Pixels, build: Pixels) -> list[Region]:
    """A band spans the full width, so artwork lost beside intact text would hardly show in it."""
    return [Region(id=f"lost-{number}", kind="image", box=box) for number, box in enumerate(lost_boxes(comp, build), 1)]


def lost_boxes(comp: Pixels, build: Pixels) -> list[Box]:
    """Where one working copy has detail that the other lacks, in CSS pixels."""
    patches = lost_patches(gray(comp), gray(build))
    return [Box.from_edges(*(edge / metrics.WORKING_SCALE for edge in edges)) for edges in patches]


def _is_news(lost: Region, bands: Sequence[RegionScore]) -> bool:
    return sum(lost.box.overlap(band.box) for band in bands if band.verdict == "missing") < lost.box.area / 2


def _window(region: Region) -> tuple[slice, slice]:
    return region.box.grown(0 if region.kind == "band" else REGION_MARGIN).slices(metrics.WORKING_SCALE)


def masked(comp: Pixels, build: Pixels, boxes: Sequence[Box], ratio: float) -> Pixels:
    """`build` with the comp's own pixels in `boxes`, which so count as equal."""
    if not boxes:
        return build
    covered = build.copy()
    for box in boxes:
        covered[box.slices(ratio)] = comp[box.slices(ratio)]
    return covered
