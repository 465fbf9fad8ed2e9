"""Line up the screenshot fingerprints and density maps of two observations."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from makeready.brand.similarity import mean_error, not_measured, pearson
from makeready.models.geometry import Box, Viewport
from makeready.models.observation import Fingerprint, Observation
from makeready.models.verification import Check

MASKED_SHARE = 0.1


class MapComparison(NamedTuple):
    luma_error: float
    edge_error: float
    luma_correlation: float


def other_viewport(reference: Observation, target: Observation) -> Check | None:
    if reference.viewport == target.viewport:
        return None
    return not_measured(
        f"The brand has no capture at {target.viewport}.",
        f'Verify at an extracted viewport, or call extract_brand with "{target.viewport}" in `viewports`.',
    )


def open_cells(reference: Observation, target: Observation, columns: int, rows: int) -> dict[int, Box]:
    """The cells of a grid over the viewport, by place, but for those that either side masked."""
    viewport, masks = Viewport.parse(reference.viewport), reference.masks + target.masks
    width, height = viewport.width / columns, viewport.height / rows
    cells = (Box(x=x * width, y=y * height, width=width, height=height) for y in range(rows) for x in range(columns))
    return {
        place: cell
        for place, cell in enumerate(cells)
        if not any(mask.overlap(cell) > MASKED_SHARE * cell.area for mask in masks)
    }


def picked(values: Sequence[float], cells: Iterable[int]) -> list[float]:
    return [values[place] for place in cells]


def fingerprints(reference: Observation, target: Observation) -> tuple[Fingerprint, Fingerprint] | None:
    """Both, if they are whole and of one shape."""
    ours, theirs = reference.fingerprint, target.fingerprint
    if not ours or not theirs:
        return None
    both = (ours, theirs)
    shapes = {(each.width, each.height, each.columns, each.rows, each.map_columns, each.map_rows) for each in both}
    whole = all(
        len(each.cells) == each.columns * each.rows
        and len(each.luma) == len(each.edges) == each.map_columns * each.map_rows
        for each in both
    )
    return both if whole and len(shapes) == 1 else None


def compare_maps(reference: Observation, target: Observation) -> MapComparison | None:
    if not (both := fingerprints(reference, target)):
        return None
    size = both[0].map_columns, both[0].map_rows
    cells = open_cells(reference, target, *size) if reference.masks or target.masks else range(math.prod(size))
    if not cells:
        return None
    lumas, edges = [picked(each.luma, cells) for each in both], [picked(each.edges, cells) for each in both]
    return MapComparison(mean_error(*lumas), mean_error(*edges), pearson(*lumas))
