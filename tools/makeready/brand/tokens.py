"""Name the design system that some observations of one site show."""

import re
from collections.abc import Callable, Iterable, Sequence

from makeready.brand.recipes import body_recipe, recipes_of
from makeready.brand.values import PILL, merged, palette_of, pixels, px, type_roles, typical
from makeready.models.brand import Tokens
from makeready.models.geometry import Viewport
from makeready.models.observation import ColorRoles, Component, Observation, TypeStyle, Usage

MOST_PALETTE_TOKENS = 12
MOST_SCALE_STEPS = 12
MOST_OTHERS = 5
PHONE = 600
GRIDS, GRID_SHARE = (4, 5), 0.6
# A length that is off the grid, or all but another step, is an accident unless it has this share of the uses.
STEP_SHARE, NEAR_STEP = 0.1, 1.15


def name_tokens(observations: Sequence[Observation], colors: ColorRoles, others: Sequence[Observation] = ()) -> Tokens:
    """`observations` are of one viewport, and the first decides a role that several show.

    `others` are of other viewports, and add the type that has another size there.
    """

    def counted(rows: Callable[[Observation], Iterable[Usage]]) -> list[str]:
        return [row.value for row in merged(*map(rows, observations))]

    styles = [style for each in observations for style in each.type]
    roles = type_roles(styles) | _type_of(observations[0])
    for page in others:
        width = Viewport.parse(page.viewport).width
        resized = {
            role: style for role, style in _type_of(page).items() if role in roles and style.size != roles[role].size
        }
        roles |= {f"{role}-{'phone' if width < PHONE else f'w{width}'}": style for role, style in resized.items()}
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
        spacing=_scale(spacing_steps(merged(*(each.spacing for each in observations))), MOST_SCALE_STEPS),
        widths=_scale(counted(lambda each: each.widths), MOST_OTHERS),
        breakpoints={f"w{width}": width for width in observations[0].breakpoints},
        radii=_radii(radii[: MOST_OTHERS + 2]),
        borders=_numbered(counted(lambda each: each.borders)),
        shadows=_numbered(counted(lambda each: each.shadows)),
        gradients=_numbered(counted(lambda each: each.gradients)),
        durations={f"{time}ms": time for time in sorted(map(int, durations[:MOST_OTHERS]))},
        easings=_numbered(easings),
        components=_components([part for each in observations for part in each.components], colors),
    )


def _type_of(page: Observation) -> dict[str, TypeStyle]:
    body = body_recipe(recipes_of([page]))
    own = [each for each in page.type if body and (each.role, each.size, each.stack) == ("body", body.size, body.stack)]
    return type_roles(page.type) | ({"body": style} if (style := typical(own)) else {})


def spacing_grid(rows: Sequence[Usage]) -> int | None:
    """The unit that most of the spacing is a multiple of."""
    uses = {grid: sum(row.count for row in rows if pixels(row.value) % grid == 0) for grid in GRIDS}
    best = max(uses, key=uses.__getitem__)
    return best if rows and uses[best] >= GRID_SHARE * sum(row.count for row in rows) else None


def spacing_steps(rows: Sequence[Usage]) -> list[str]:
    """The lengths that were chosen, without those that a font size or a one-off gave. `rows` come commonest first."""
    grid, total, steps = spacing_grid(rows), sum(row.count for row in rows), list[float]()
    for row in sorted(rows, key=lambda row: bool(pixels(row.value) % (grid or 1))):
        length = pixels(row.value)
        is_round = length % (grid or 1) == 0 and (grid or row.count > 1)
        is_new = all(
            max(length, each) / min(length, each) > (NEAR_STEP if not (grid and is_round) else 1.05) for each in steps
        )
        steps += [length] * bool(is_new and (is_round or row.count >= STEP_SHARE * total))
    return list(map(px, steps))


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


def _components(components: Sequence[Component], colors: ColorRoles) -> dict[str, Component]:
    named: dict[str, Component] = {}
    for each in (x for x in components if x.role != "link" or x.foreground == colors.link):
        variant = "primary" if each.background == colors.primary else "secondary"
        named.setdefault(f"button-{variant}" if each.role == "button" else each.role, each)
    return dict(sorted(named.items()))
