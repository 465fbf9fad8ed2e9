"""Score a build against a comp, whole and by region."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from makeready.imaging import metrics
from makeready.imaging.arrays import Pixels, gray, scaled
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
# Context around a small region, so that its own edges are measured and a shift can be found.
REGION_MARGIN = 6


def verdict_of(score: float, detail_share: float) -> Verdict:
    if score >= MATCH:
        return "match"
    if score >= DRIFT:
        return "drift"
    return "missing" if detail_share < MISSING_DETAIL else "contradicted"


def working_copy(image: Pixels, ratio: float) -> Pixels:
    return scaled(image, metrics.WORKING_SCALE / ratio)


def score_pair(comp: Pixels, build: Pixels, kind: RegionKind = "band") -> tuple[float, Verdict, Scores]:
    """Two working copies of one size, weighted for `kind`."""
    if np.array_equal(comp, build):
        return 1, "match", Scores(structure=1, color=1, detail=1, bands=1)
    planes = gray(comp), gray(build)
    shift = metrics.best_shift(*planes)
    planes = metrics.overlapping(*planes, shift)
    detail, detail_share = metrics.detail(*planes)
    # A shift that the search found is forgiven, but never to the point of a perfect score.
    in_place = 1 - 0.01 * float(np.hypot(*shift))
    parts = metrics.structure(*planes) * in_place, metrics.color(comp, build), detail, metrics.bands(comp, build)
    score = round(float(np.dot(WEIGHTS[kind], parts)), 4)
    scores = Scores(**{name: round(part, 3) for name, part in zip(Scores.model_fields, parts, strict=True)})
    return score, verdict_of(score, detail_share), scores


def band_regions(comp: Pixels, width: float, height: float) -> list[Region]:
    """The horizontal sections of a working copy. A very tall one is cut evenly, so that a loss in it still shows."""
    cuts = [0.0]
    for row, _ in metrics.band_edges(comp):
        y = row / metrics.WORKING_SCALE
        if y - cuts[-1] >= THINNEST_BAND and height - y >= THINNEST_BAND:
            cuts.append(y)
    rows = [0.0]
    for top, bottom in pairwise([*cuts, height]):
        rows.extend(np.linspace(top, bottom, int(np.ceil((bottom - top) / TALLEST_BAND)) + 1)[1:].round())
    return [
        Region(id=f"band-{number}", kind="band", box=Box.from_edges(0, top, round(width), bottom))
        for number, (top, bottom) in enumerate(pairwise(rows), 1)
    ]


def compare(comp: Pixels, build: Pixels, ratio: float, regions: Sequence[Region] | None = None) -> Comparison:
    """`build` has the comp's size, `ratio` pixels to the CSS pixel. Without `regions`, the comp's bands are used."""
    ours, theirs = working_copy(comp, ratio), working_copy(build, ratio)
    if regions is None:
        regions = band_regions(ours, comp.shape[1] / ratio, comp.shape[0] / ratio)
    scored = []
    for region in regions:
        window = region.box.grown(0 if region.kind == "band" else REGION_MARGIN).slices(metrics.WORKING_SCALE)
        if ours[window].size:
            score, verdict, scores = score_pair(ours[window], theirs[window], region.kind)
            scored.append(
                RegionScore(id=region.id, kind=region.kind, box=region.box, score=score, verdict=verdict, scores=scores)
            )
    overall, verdict, scores = score_pair(ours, theirs)
    return Comparison(overall=overall, verdict=verdict, scores=scores, regions=scored)


def masked(comp: Pixels, build: Pixels, boxes: Sequence[Box], ratio: float) -> Pixels:
    """`build` with the comp's own pixels in `boxes`, which so count as equal."""
    if not boxes:
        return build
    covered = build.copy()
    for box in boxes:
        covered[box.slices(ratio)] = comp[box.slices(ratio)]
    return covered
