"""Does the page keep to the reference's colors, and show them all?"""

import re

from makeready.brand.roles import is_neutral
from makeready.brand.similarity import counts, listed, measured, not_measured, similarity, weighted_mean
from makeready.brand.values import palette_of
from makeready.imaging.color import from_hex, to_hex
from makeready.imaging.oklab import distance
from makeready.models.observation import ColorRoles, Observation
from makeready.models.verification import Check

REFERENCE_ROWS = 24
TARGET_ROWS = 30
SENSITIVITY = 8
TONAL_STEPS = 10
# Each role weighs this share of all the palette's occurrences, however seldom it shows.
ROLE_SHARE = 0.05
NEUTRAL_TOLERANCE = 0.04
MISSING_DISTANCE = 0.05
CAP = 0.64
PARSEABLE = re.compile(r"#[\da-f]{6}([\da-f]{2})?")


def check_color(reference: Observation, target: Observation) -> Check:
    palette, rendered = _parseable(reference, REFERENCE_ROWS), _parseable(target, TARGET_ROWS)
    if not palette or not rendered:
        return not_measured("One of the pages paints no color that can be read.", "Check that the page has rendered.")
    roles = set(reference.colors.named().values())
    candidates = [*palette, *roles, *_tonal_steps(reference.colors)]
    distances = {color: min(distance(color, each) for each in candidates) for color in rendered}
    precision = similarity(weighted_mean((distances[color], rendered[color]) for color in rendered), SENSITIVITY)

    shown = {*rendered, *target.colors.named().values()}
    role_weight = ROLE_SHARE * sum(palette.values())
    required = {color: palette.get(color, 0) + role_weight * (color in roles) for color in sorted({*palette, *roles})}
    gaps = {color: min(_gap(color, each) for each in shown) for color in required}
    coverage = similarity(weighted_mean((gaps[color], required[color]) for color in required), SENSITIVITY)

    occurrences = counts(palette_of(target))
    parseable = weighted_mean((bool(PARSEABLE.fullmatch(color)), count) for color, count in occurrences.items())
    score = min(precision, 0.75 * precision + 0.25 * coverage) if coverage < 0.85 else precision
    if coverage < 0.5 or parseable < 0.5:
        score = min(score, CAP)
    missing = sorted((each for each in gaps if gaps[each] > MISSING_DISTANCE), key=lambda c: -gaps[c] * required[c])
    furthest = max(distances, key=lambda color: distances[color] * rendered[color])
    nearest = min(palette, key=lambda color: distance(color, furthest))
    if missing and coverage < precision:
        advice = "Use the reference colors that the page lacks.", f"missing: {listed(missing)}"
    else:
        advice = "Replace the color that is furthest off.", f"{furthest} on {rendered[furthest]} elements -> {nearest}"
    return measured(
        score,
        f"Precision {precision:.0%}, coverage {coverage:.0%}.",
        *advice,
        precision=precision,
        coverage=coverage,
        parseable=parseable,
        missing=missing,
        worst={"color": furthest, "distance": distances[furthest], "nearest": nearest},
    )


def _parseable(observation: Observation, most: int) -> dict[str, int]:
    return counts([row for row in palette_of(observation) if PARSEABLE.fullmatch(row.value)][:most])


def _tonal_steps(roles: ColorRoles) -> list[str]:
    ends = list(zip(from_hex(roles.ink), from_hex(roles.canvas), strict=True))
    return [to_hex(ink + (canvas - ink) * step / TONAL_STEPS for ink, canvas in ends) for step in range(1, TONAL_STEPS)]


def _gap(required: str, shown: str) -> float:
    return max(0, distance(required, shown) - NEUTRAL_TOLERANCE * (is_neutral(required) and is_neutral(shown)))
