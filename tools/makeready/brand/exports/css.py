"""Tokens as CSS variables, and as a Tailwind v4 theme."""

import re
from collections.abc import Iterable, Iterator, Mapping

from makeready.brand.values import px
from makeready.css.values import css_string
from makeready.models.brand import Tokens

# Quoted, these would name a font instead of the system's choice.
KEYWORD_FAMILY = re.compile(
    r"serif|sans-serif|monospace|cursive|fantasy|math|emoji|system-ui|ui-(serif|sans-serif|monospace|rounded)|"
    r"-apple-system|BlinkMacSystemFont"
)
TAILWIND_NAMESPACES = {
    "font-size": "text",
    "space": "spacing",
    "width": "container",
    "duration": "transition-duration",
    "gradient": "background-image-gradient",
}


def font_stack(families: Iterable[str]) -> str:
    return ", ".join(each if KEYWORD_FAMILY.fullmatch(each) else css_string(each) for each in families)


def variable(group: str, name: str) -> str:
    return f"--brand-{group}-{name}"


def token_groups(tokens: Tokens) -> dict[str, dict[str, str]]:
    """Each single-valued token as CSS, by group and name."""

    def lengths(scale: Mapping[str, float]) -> dict[str, str]:
        return {name: px(length) for name, length in scale.items()}

    return {
        "color": tokens.colors,
        "font": {name: font_stack(stack) for name, stack in tokens.families.items()},
        "font-size": lengths({role: style.size for role, style in tokens.type.items()} | tokens.font_sizes),
        "space": lengths(tokens.spacing),
        "width": lengths(tokens.widths),
        "breakpoint": lengths(tokens.breakpoints),
        "radius": tokens.radii,
        "border": tokens.borders,
        "shadow": tokens.shadows,
        "gradient": tokens.gradients,
        "duration": {name: f"{time}ms" for name, time in tokens.durations.items()},
        "ease": tokens.easings,
    }


def _type_details(tokens: Tokens) -> Iterator[tuple[str, str, str]]:
    for role, style in tokens.type.items():
        yield role, "font-weight", str(style.weight)
        yield role, "line-height", f"{style.line_height / style.size:.4g}"
        yield role, "letter-spacing", px(style.letter_spacing)


def css_variables(tokens: Tokens) -> str:
    groups = token_groups(tokens).items()
    values = {variable(group, name): value for group, named in groups for name, value in named.items()}
    return css_rule(":root", values | {variable(detail, role): value for role, detail, value in _type_details(tokens)})


def tailwind_theme(tokens: Tokens) -> str:
    """It adds to Tailwind's own theme. Tailwind has no namespace for a whole border."""
    groups = token_groups(tokens)
    del groups["border"]
    # Tailwind orders breakpoints only among those of one unit, and its own are in rem.
    groups["breakpoint"] = {name: f"{width / 16:g}rem" for name, width in tokens.breakpoints.items()}
    values = {
        f"--{TAILWIND_NAMESPACES.get(group, group)}-{name}": value
        for group, named in groups.items()
        for name, value in named.items()
    }
    return css_rule(
        "@theme", values | {f"--text-{role}--{detail}": value for role, detail, value in _type_details(tokens)}
    )


def css_rule(opening: str, values: Mapping[str, str]) -> str:
    """Nothing, if there are no `values`."""
    lines = "".join(f"  {name}: {value};\n" for name, value in values.items())
    return f"{opening} {{\n{lines}}}\n" if lines else ""
