"""Are things where the reference has them?"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from makeready.brand.grids import compare_maps, open_cells, other_viewport, picked
from makeready.brand.regions import RegionMatch, match_regions
from makeready.brand.similarity import (
    cosine,
    counts,
    jaccard,
    listed,
    mean_error,
    measured,
    nearest_mean,
    not_measured,
    similarity,
    supporting_penalty,
)
from makeready.brand.values import pixels
from makeready.models.base import quoted
from makeready.models.geometry import Viewport
from makeready.models.observation import Component, Density, Observation, Usage
from makeready.models.verification import Check

MAP_WEIGHTS = {"elements": 0.40, "text": 0.35, "assets": 0.25}
GRAMMAR_WEIGHTS = {"spacing": 0.20, "widths": 0.35, "components": 0.20, "regions": 0.25}
SPACING_SENSITIVITY = 4
WIDTH_SENSITIVITY = 6
COMPONENT_PROPERTIES = ("background", "foreground", "border", "radius", "shadow", "padding", "typography")
WORST_CELLS = 3


def check_composition(reference: Observation, target: Observation) -> Check:
    if refusal := other_viewport(reference, target):
        return refusal
    ours, theirs = reference.density, target.density
    cells = open_cells(reference, target, ours.columns, ours.rows) if ours else {}
    if not (ours and theirs and cells and _comparable(ours, theirs)):
        return not_measured("The density maps are incomplete, or of different shapes.", "Call extract_brand again.")
    pairs = {name: [picked(getattr(each, name), cells) for each in (ours, theirs)] for name in MAP_WEIGHTS}
    densities = {
        name: 0.55 * max(0, cosine(*two)) + 0.45 * similarity(mean_error(*two), 5) for name, two in pairs.items()
    }
    spatial = sum(densities[name] * weight for name, weight in MAP_WEIGHTS.items())
    maps = compare_maps(reference, target)
    structure = 0.65 * max(0, maps.luma_correlation) + 0.35 * similarity(maps.edge_error, 7) if maps else spatial
    roles = _component_scores(reference.components, target.components)
    regions = match_regions(reference.regions, target.regions, Viewport.parse(reference.viewport))
    grammars = {
        "spacing": _length_grammar(reference.spacing, target.spacing, SPACING_SENSITIVITY),
        "widths": _length_grammar(reference.widths, target.widths, WIDTH_SENSITIVITY),
        "components": fmean(fmean(each.values()) for each in roles.values()) if roles else None,
        "regions": fmean(each.quality for each in regions) if regions else None,
    }
    score = base = (spatial + structure) / 2
    costs = {"density": 1 - base}
    for name, weight in GRAMMAR_WEIGHTS.items():
        lowered = supporting_penalty(score, grammars[name], weight)
        costs[name], score = score - lowered, lowered

    def change(place: int) -> dict[str, tuple[float, float]]:
        return {name: (getattr(theirs, name)[place], getattr(ours, name)[place]) for name in MAP_WEIGHTS}

    worst = sorted(cells, key=lambda place: -sum(abs(now - due) for now, due in change(place).values()))[:WORST_CELLS]
    weakest_role = min(roles, key=lambda role: fmean(roles[role].values()), default=None)
    advice = {
        "density": (
            "Move text and artwork to where the reference has them.",
            "; ".join(f"{cells[place]}: {_density_change(change(place))}" for place in worst),
        ),
        "spacing": ("Use the reference's spacing steps.", _lengths(reference.spacing, target.spacing)),
        "widths": ("Match the reference's content widths.", _lengths(reference.widths, target.widths)),
        "components": ("Restyle this component.", _component_change(reference, target, weakest_role, roles)),
        "regions": ("Reshape the closest region, or add one if that has another partner.", _region_change(regions)),
    }
    return measured(
        score,
        f"Density {spatial:.0%}, structure {structure:.0%}"
        + "".join(f", {name} {value:.0%}" for name, value in grammars.items() if value is not None)
        + ".",
        *advice[max(costs, key=lambda name: costs[name])],
        densities=densities,
        spatial=spatial,
        structure=structure,
        grammars=grammars,
        worst_cells=[{"box": cells[place], "target_and_reference": change(place)} for place in worst],
        components=roles,
        weakest_component=weakest_role,
        regions=[{**vars(each), "matched": each.matched} for each in regions],
    )


def _comparable(ours: Density, theirs: Density) -> bool:
    lengths = {len(getattr(each, name)) for each in (ours, theirs) for name in MAP_WEIGHTS}
    return (ours.columns, ours.rows) == (theirs.columns, theirs.rows) and lengths == {ours.columns * ours.rows}


def _length_grammar(reference: Sequence[Usage], target: Sequence[Usage], sensitivity: float) -> float | None:
    """The lower of the two directions, each weighted by use."""

    def like(one: str, other: str) -> float:
        return similarity(abs(math.log(pixels(one) / pixels(other))), sensitivity)

    ours, theirs = counts(reference), counts(target)
    return min(nearest_mean(ours, theirs, like), nearest_mean(theirs, ours, like)) if ours else None


def _values(components: Sequence[Component], role: str, name: str) -> list[Any]:
    parts = [each for each in components if each.role == role]
    if name == "typography":
        return [f"{each.size:g}px {each.weight} {each.family}" for each in parts]
    return [getattr(each, name) for each in parts]


def _component_scores(reference: Sequence[Component], target: Sequence[Component]) -> dict[str, dict[str, float]]:
    return {
        role: {
            name: jaccard(_values(reference, role, name), _values(target, role, name)) for name in COMPONENT_PROPERTIES
        }
        for role in sorted({each.role for each in reference})
    }


def _component_change(
    reference: Observation, target: Observation, role: str | None, roles: dict[str, dict[str, float]]
) -> str:
    if role is None:
        return ""
    name = min(roles[role], key=roles[role].__getitem__)
    now, due = (listed(dict.fromkeys(_values(each.components, role, name)), 2) for each in (target, reference))
    return f"{role} {name}: {quoted(now, 90)} -> {quoted(due, 90)}"


def _lengths(reference: Sequence[Usage], target: Sequence[Usage]) -> str:
    return f"{listed(counts(target))} -> {listed(counts(reference))}"


def _density_change(change: dict[str, tuple[float, float]]) -> str:
    name = max(change, key=lambda name: abs(change[name][0] - change[name][1]))
    return f"{name} {change[name][0]:.0%} -> {change[name][1]:.0%}"


def _region_change(regions: Sequence[RegionMatch]) -> str:
    weakest = min(regions, key=lambda each: each.quality, default=None)
    if weakest is None:
        return ""
    closest = f"{quoted(weakest.closest.selector)} is {weakest.closest.box}" if weakest.closest else "none"
    return f"the reference's {quoted(weakest.reference.selector)} is {weakest.reference.box}; closest: {closest}"
