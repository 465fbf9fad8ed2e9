"""Name the design system that some observations of one site show."""

import re
from collections.abc import Callable, Iterable, Sequence

from makeready.brand.values import PILL, merged, palette_of, pixels, px, type_roles, typical
from makeready.models.brand import Tokens
from makeready.models.observation import ColorRoles, Component, Observation, Usage

MOST_PALETTE_TOKENS = 12
MOST_SCALE_STEPS = 12
MOST_OTHERS = 5


def name_tokens(observations: Sequence[Observation], colors: ColorRoles) -> Tokens:
    """`observations` are of one viewport, and the first decides a role that several show."""

    def counted(rows: Callable[[Observation], Iterable[Usage]]) -> list[str]:
        return [row.value for row in merged(*map(rows, observations))]

    styles = [style for each in observations for style in each.type]
    roles = type_roles(styles) | type_roles(observations[0].type)
    faces = {
        "body": roles.get("body"),
        "heading": typical([s for s in styles if s.is_heading]),
        "code": roles.get("code"),
    }
    sizes = counted(lambda each: (Usage(value=px(style.size), count=style.count) for style in each.type))
    rest = [color for color in counted(palette_of) if color not in colors.named().values()]
    radii = [radius for radius in counted(lambda each: each.radii) if re.fullmatch(r"[\d.]+px|50%", radius)]
    durations = counted(lambda each: (Usage(value=str(use.duration), count=use.count) for use in each.motion.uses))
    easings = counted(lambda each: (Usage(value=use.easing, count=use.count) for use in each.motion.uses))
    return Tokens(
        colors=colors.named() | _numbered(rest, MOST_PALETTE_TOKENS, "palette-"),
        families={name: style.stack for name, style in faces.items() if style},
        type=roles,
        font_sizes=_scale([px(style.size) for style in roles.values()] + sizes, MOST_SCALE_STEPS + len(roles)),
        spacing=_scale(counted(lambda each: each.spacing), MOST_SCALE_STEPS),
        widths=_scale(counted(lambda each: each.widths), MOST_OTHERS),
        breakpoints={f"w{width}": width for width in observations[0].breakpoints},
        radii=_radii(radii[: MOST_OTHERS + 2]),
        borders=_numbered(counted(lambda each: each.borders)),
        shadows=_numbered(counted(lambda each: each.shadows)),
        gradients=_numbered(counted(lambda each: each.gradients)),
        durations={f"{time}ms": time for time in sorted(map(int, durations[:MOST_OTHERS]))},
        easings=_numbered(easings),
        components=_components([part for each in observations for part in each.components], colors.primary),
    )


def _numbered(values: Sequence[str], most: int = MOST_OTHERS, prefix: str = "") -> dict[str, str]:
    return {f"{prefix}{number}": value for number, value in enumerate(values[:most], 1)}


def _scale(lengths: Iterable[str], most: int) -> dict[str, float]:
    """The first `most` steps, each named by its whole pixels, smallest first."""
    steps: dict[str, float] = {}
    for length in map(pixels, lengths):
        steps.setdefault(f"{round(length)}px", length)
    return dict(sorted(list(steps.items())[:most], key=lambda step: step[1]))


def _radii(radii: Sequence[str]) -> dict[str, str]:
    special = {PILL: "pill", "50%": "circle"}
    plain = _scale((radius for radius in radii if radius not in special), len(radii))
    return {name: px(radius) for name, radius in plain.items()} | {special[r]: r for r in special if r in radii}


def _components(components: Sequence[Component], primary: str) -> dict[str, Component]:
    named: dict[str, Component] = {}
    for each in components:
        variant = "primary" if each.background == primary else "secondary"
        named.setdefault(f"button-{variant}" if each.role == "button" else each.role, each)
    return dict(sorted(named.items()))
