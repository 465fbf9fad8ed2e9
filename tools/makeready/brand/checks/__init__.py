"""The eight checks of a page against the reference capture. Each is a pure function of two observations."""

from collections.abc import Callable

from makeready.brand.checks.assets import check_assets
from makeready.brand.checks.color import check_color
from makeready.brand.checks.composition import check_composition
from makeready.brand.checks.motion import check_motion
from makeready.brand.checks.shape import check_shape
from makeready.brand.checks.typography import check_typography
from makeready.brand.checks.visual import check_visual
from makeready.brand.checks.voice import check_voice
from makeready.models.observation import Observation
from makeready.models.verification import Check

CHECKS: dict[str, Callable[[Observation, Observation], Check]] = {
    "visual": check_visual,
    "composition": check_composition,
    "color": check_color,
    "typography": check_typography,
    "assets": check_assets,
    "motion": check_motion,
    "shape": check_shape,
    "voice": check_voice,
}
