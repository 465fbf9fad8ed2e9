"""Pair the reference's layered regions with the target's, one to one."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from makeready.brand.similarity import similarity
from makeready.models.geometry import Viewport
from makeready.models.observation import PageRegion

GEOMETRY_SENSITIVITY = 5
LEAST_GEOMETRY = 0.45
MATCHED_QUALITY = 0.65


@dataclass(frozen=True)
class RegionMatch:
    reference: PageRegion
    assigned: PageRegion | None
    quality: float
    closest: PageRegion | None

    @property
    def matched(self) -> bool:
        return self.quality >= MATCHED_QUALITY


def is_salient(region: PageRegion) -> bool:
    return region.position in ("absolute", "fixed", "sticky") or region.z_index is not None or bool(region.shadow)


def geometry(ours: PageRegion, theirs: PageRegion, viewport: Viewport) -> float:
    """Far down a page, heights count as shares of how far down the region lies."""
    depth = max(viewport.height, ours.box.bottom)
    scales = {"x": viewport.width, "width": viewport.width, "y": depth, "height": depth}
    errors = (abs(getattr(ours.box, side) - getattr(theirs.box, side)) / scale for side, scale in scales.items())
    return similarity(fmean(errors), GEOMETRY_SENSITIVITY)


def _features(region: PageRegion) -> set[str]:
    present = {
        "positioned": region.position != "static",
        "layered": region.z_index is not None,
        "clips": region.clips,
        "background": region.background,
        "radius": region.radius,
        "shadow": region.shadow,
    }
    return {name for name, value in present.items() if value}


def _quality(ours: PageRegion, theirs: PageRegion, viewport: Viewport) -> float:
    shape = geometry(ours, theirs, viewport)
    coverage = len(_features(ours) & _features(theirs)) / len(_features(ours))
    return shape * (0.7 + 0.2 * coverage + 0.1 * (ours.role == theirs.role)) if shape >= LEAST_GEOMETRY else 0


def match_regions(
    reference: Sequence[PageRegion], target: Sequence[PageRegion], viewport: Viewport
) -> list[RegionMatch]:
    salient = list(filter(is_salient, reference))
    qualities = np.array([[_quality(ours, theirs, viewport) for theirs in target] for ours in salient])
    places = _best_assignment(qualities) if qualities.size else {}
    return [
        RegionMatch(
            reference=ours,
            assigned=target[places[row]] if row in places else None,
            quality=float(qualities[row, places[row]]) if row in places else 0,
            closest=max(target, key=lambda theirs: geometry(ours, theirs, viewport), default=None),
        )
        for row, ours in enumerate(salient)
    ]


def _best_assignment(qualities: np.ndarray) -> dict[int, int]:
    from scipy.optimize import linear_sum_assignment

    pairs = zip(*linear_sum_assignment(qualities, maximize=True), strict=True)
    return {int(row): int(column) for row, column in pairs if qualities[row, column]}
