"""Does the first viewport look like the reference's?"""

import math
from statistics import fmean

from makeready.brand.grids import compare_maps, fingerprints, open_cells, other_viewport
from makeready.brand.similarity import measured, not_measured, similarity
from makeready.imaging.color import from_hex
from makeready.models.observation import Cell, Observation
from makeready.models.verification import Check

WORST_REGIONS = 3


def check_visual(reference: Observation, target: Observation) -> Check:
    if refusal := other_viewport(reference, target):
        return refusal
    both, maps = fingerprints(reference, target), compare_maps(reference, target)
    boxes = open_cells(reference, target, both[0].columns, both[0].rows) if both else {}
    if not both or not maps or not boxes:
        return not_measured(
            "The screenshot fingerprints are incomplete, of different sizes, or wholly masked.",
            "Call extract_brand again, and leave less of the page out with `ignore`.",
        )
    pairs = {place: (both[0].cells[place], both[1].cells[place]) for place in boxes}
    color_error = fmean(_color_distance(*pair) for pair in pairs.values())
    contrast_error = fmean(abs(ours.contrast - theirs.contrast) for ours, theirs in pairs.values())
    score = (
        0.22 * similarity(color_error, 5)
        + 0.22 * similarity(maps.luma_error, 6)
        + 0.18 * similarity(maps.edge_error, 7)
        + 0.13 * similarity(contrast_error, 7)
        + 0.25 * max(0, maps.luma_correlation)
    )
    worst = sorted(pairs, key=lambda place: -_error(*pairs[place]))[:WORST_REGIONS]
    width, height = both[0].width, both[0].height
    return measured(
        score,
        f"Light and dark correlate {maps.luma_correlation:.2f}; mean color error {color_error:.1%}.",
        "Compare the pictures in these regions, and match their backgrounds, artwork and amount of content.",
        "; ".join(f"{boxes[place]}: {_change(*pairs[place])}" for place in worst),
        color_error=color_error,
        contrast_error=contrast_error,
        **maps._asdict(),
        worst_regions=[
            {
                "box": boxes[place],
                "normalized": {"x": boxes[place].x / width, "y": boxes[place].y / height},
                "reference": pairs[place][0],
                "target": pairs[place][1],
            }
            for place in worst
        ],
    )


def _color_distance(ours: Cell, theirs: Cell) -> float:
    return math.dist(from_hex(ours.color), from_hex(theirs.color)) / (255 * math.sqrt(3))


def _error(ours: Cell, theirs: Cell) -> float:
    steps = (ours.luma - theirs.luma, ours.contrast - theirs.contrast, ours.edges - theirs.edges)
    return _color_distance(ours, theirs) + sum(map(abs, steps))


def _change(ours: Cell, theirs: Cell) -> str:
    return f"{theirs.color} -> {ours.color}, edges {theirs.edges:.0%} -> {ours.edges:.0%}"
