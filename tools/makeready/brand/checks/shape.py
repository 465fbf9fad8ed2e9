"""Are corners, shadows and borders the reference's?"""

import math
import re
from collections.abc import Mapping
from statistics import fmean

from makeready.brand.similarity import (
    counts,
    listed,
    measured,
    nearest_mean,
    not_measured,
    similarity,
    supporting_penalty,
    usage_overlap,
    weighted_mean,
)
from makeready.models.observation import Observation
from makeready.models.verification import Check

RADIUS_SENSITIVITY = 2
# Added to both radii, so that 1px and 2px are not as far apart as 8px and 16px.
RADIUS_SOFTENING = 2
BORDER_WEIGHT = 0.2
FAMILIES = ("radii", "shadows", "borders")


def check_shape(reference: Observation, target: Observation) -> Check:
    ours, theirs = ({name: counts(getattr(each, name)) for name in FAMILIES} for each in (reference, target))
    extra = {name: [value for value in theirs[name] if value not in ours[name]] for name in FAMILIES}
    missing = {name: [value for value in ours[name] if value not in theirs[name]] for name in FAMILIES}
    if not any(ours.values()):
        if reference.viewport != target.viewport:
            return not_measured(f"The brand is flat, but has no capture at {target.viewport}.")
        added = [value for values in extra.values() for value in values]
        summary = f"The reference is flat, and the page is {'not' if added else 'too'}."
        return measured(not added, summary, "Remove the radii, shadows and borders.", listed(added, 3), extra=extra)
    parts = {
        name: (_radius_score if name == "radii" else _grammar)(ours[name], theirs[name])
        for name in FAMILIES
        if ours[name]
    }
    if "radii" in parts or "shadows" in parts:
        rendered = weighted_mean([(parts.get("radii"), 0.6), (parts.get("shadows"), 0.4)])
    else:
        rendered = parts["borders"]
    weakest = min(parts, key=parts.__getitem__)
    return measured(
        supporting_penalty(rendered, parts.get("borders"), BORDER_WEIGHT),
        ", ".join(f"{name} {value:.0%}" for name, value in parts.items()) + ".",
        f"Use the reference's {weakest}, as often as it does.",
        f"not in the reference: {listed(extra[weakest], 2)}; missing: {listed(missing[weakest], 2)}",
        parts=parts,
        extra=extra,
        missing=missing,
    )


def _corners(radius: str) -> list[tuple[float, str]]:
    """Clockwise from the top left. Of an elliptical radius, the horizontal half."""
    given = [(float(size), unit) for size, unit in re.findall(r"([\d.]+)(px|%)", radius.split("/")[0])] or [(0, "px")]
    order = {1: (0, 0, 0, 0), 2: (0, 1, 0, 1), 3: (0, 1, 2, 1)}.get(len(given), (0, 1, 2, 3))
    return [given[place] for place in order]


def like_radius(one: str, other: str) -> float:
    return fmean(
        (unit == other_unit)
        * similarity(abs(math.log((size + RADIUS_SOFTENING) / (other_size + RADIUS_SOFTENING))), RADIUS_SENSITIVITY)
        for (size, unit), (other_size, other_unit) in zip(_corners(one), _corners(other), strict=True)
    )


def _radius_score(ours: Mapping[str, int], theirs: Mapping[str, int]) -> float:
    return min(nearest_mean(theirs, ours, like_radius), nearest_mean(dict.fromkeys(ours, 1), theirs, like_radius))


def _grammar(ours: Mapping[str, int], theirs: Mapping[str, int]) -> float:
    return 0.6 * fmean(value in theirs for value in ours) + 0.4 * usage_overlap(ours, theirs)
