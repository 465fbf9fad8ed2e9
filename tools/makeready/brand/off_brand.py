"""The page's values that are not the brand's, each with the token to use instead."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from makeready.brand.anchors import changed_body_face
from makeready.brand.checks.shape import like_radius
from makeready.brand.exports.css import token_groups, variable
from makeready.brand.roles import is_vivid
from makeready.brand.scoring import PROFILES
from makeready.brand.values import alpha, pixels, px, running_text, shadow_layers, type_roles, typical
from makeready.brand.verify import Verification
from makeready.brand.vocabulary import COLOR_KINDS, SHOWN, Use
from makeready.css.properties import property_of
from makeready.imaging.oklab import distance

MOST_VALUES = 6


@dataclass(frozen=True)
class Kind:
    category: str
    group: str
    apart: Callable[[str, str], float]
    property: str = ""
    """Empty where each example knows its own."""


@dataclass(frozen=True)
class OffBrandUse:
    category: str
    property: str
    current: str
    proposed: str
    token: str
    examples: list[int]


def _colors_apart(one: str, other: str) -> float:
    return distance(one, other) + (abs(alpha(one) - alpha(other)) if alpha(other) < 1 else 0)


def _lengths_apart(one: str, other: str) -> float:
    return abs(math.log(pixels(one) / pixels(other)))


def _shadows_apart(one: str, other: str) -> float:
    return math.dist(shadow_layers(one)[0][1:5], shadow_layers(other)[0][1:5])


KINDS = {
    **dict.fromkeys(COLOR_KINDS, Kind("color", "color", _colors_apart)),
    "families": Kind("typography", "font", lambda *_: 0, "font-family"),
    "font_sizes": Kind("typography", "font-size", _lengths_apart, "font-size"),
    "radii": Kind("shape", "radius", lambda one, other: -like_radius(one, other)),
    "shadows": Kind("shape", "shadow", _shadows_apart),
    "spacing": Kind("spacing", "space", _lengths_apart),
    "durations": Kind("motion", "duration", lambda one, other: abs(math.log(int(one[:-2]) / int(other[:-2])))),
}


def find_off_brand(verification: Verification) -> list[OffBrandUse]:
    """The anchors first, then the commonest of each kind in turn."""
    if verification.brand.provider == "firecrawl":
        # It reports a few values, so one that it lacks may still be the brand's.
        return _primary(verification)
    target, groups = verification.target, token_groups(verification.brand.tokens)
    body = typical(running_text(target.type)) if changed_body_face(verification.standard, target) else None
    replaced = {("families", body.family)} if body else set()
    ranked: list[tuple[int, OffBrandUse]] = []
    places = dict.fromkeys(KINDS, 0)
    for use in verification.vocabulary.uses(target):
        kind = KINDS.get(use.kind)
        is_body = (use.kind, use.row.value) in replaced
        if not kind or not groups[kind.group] or (use.credit and not is_body) or use.row.value == verification.usurper:
            continue
        places[use.kind] += 1
        off_brand = _off_brand_use(
            verification, use, kind, groups[kind.group], body.examples if body and is_body else use.row.examples
        )
        # An error's red would say nothing in the nearest gray.
        is_grayed = use.kind in COLOR_KINDS and is_vivid(off_brand.current) and not is_vivid(off_brand.proposed)
        if is_grayed and verification.profile == "new-page" and not _role_token(verification, use):
            continue
        # A family that is named rightly and never loads is mended by its font file, not by a value.
        if (
            not off_brand.proposed.startswith((f'"{off_brand.current}"', f"{off_brand.current},"))
            and off_brand.proposed != off_brand.current
        ):
            ranked.append((0 if is_body else places[use.kind], off_brand))
    by_rank = [off_brand for _, off_brand in sorted(ranked, key=lambda entry: entry[0])]
    chosen = [*_primary(verification), *by_rank][:MOST_VALUES]
    return [each for off_brand in chosen for each in _with_line_height(verification, off_brand)]


def own_variables(verification: Verification) -> list[str]:
    """The page's variables that hold a value of the brand's. Where one is misused, the use is at fault."""
    tokens = {value for group in token_groups(verification.brand.tokens).values() for value in group.values()}
    return [
        name
        for name, value in verification.target.variables.items()
        if verification.standard.variables.get(name) == value
        or (value.lower() in tokens and not (value.lower() == verification.usurper and "primary" in name))
    ]


def _with_line_height(verification: Verification, off_brand: OffBrandUse) -> list[OffBrandUse]:
    """A new size takes the line height that the brand gives it, or else keeps its proportion."""
    styles = (each for each in verification.target.type if set(each.examples) & set(off_brand.examples[:1]))
    if property_of(off_brand.property).role != "type-size" or (style := next(styles, None)) is None:
        return [off_brand]
    size = pixels(off_brand.proposed)
    ours = [each for page in (verification.reference, *verification.brand.pages) for each in page.type]
    model = typical([each for each in ours if each.size == size and each.is_heading == style.is_heading]) or style
    height = round(size * model.line_height / model.size, 1)
    if abs(height - style.line_height) < 1:
        return [off_brand]
    # Further examples may have other line heights. They come up in the next run.
    first = replace(off_brand, examples=off_brand.examples[:1])
    return [first, replace(first, property="line-height", current=px(style.line_height), proposed=px(height))]


def _primary(verification: Verification) -> list[OffBrandUse]:
    """Wherever the color in the primary's place shows, as a fill first. One of the brand's keeps its own parts."""
    target, usurper = verification.target, verification.usurper
    rows = [*target.fills, *target.text_colors, *target.border_colors]
    if usurper and any(verification.vocabulary.credit(kind, usurper) == SHOWN for kind in COLOR_KINDS):
        rows = [each for each in target.accents if each.source == "primary-button"]
    examples = [number for row in rows if row.value == usurper for number in row.examples[:2]]
    primary = verification.brand.colors.primary
    return (
        [OffBrandUse("color", "", usurper, primary, variable("color", "primary"), examples)]
        if usurper and examples
        else []
    )


def _off_brand_use(
    verification: Verification, use: Use, kind: Kind, tokens: Mapping[str, str], examples: list[int]
) -> OffBrandUse:
    value = use.row.value
    name = _role_token(verification, use)
    if name not in tokens:
        # Of a rebuild, only what the reference showed at this viewport is asked.
        fitting = [each for each in tokens if verification.vocabulary.credit(use.kind, tokens[each])]
        name = min(fitting or tokens, key=lambda each: kind.apart(value, tokens[each]))
    category = kind.category if kind.category in PROFILES[verification.profile] else "composition"
    # A tint stays a tint, of the brand's color.
    proposed = tokens[name] + value[7:] if use.kind in COLOR_KINDS and alpha(tokens[name]) == 1 else tokens[name]
    return OffBrandUse(category, kind.property, value, proposed, variable(kind.group, name), examples)


def _role_token(verification: Verification, use: Use) -> str:
    """The name of the brand's token for the part that the value plays on the page. It beats the nearest one."""
    target, value, tokens = verification.target, use.row.value, verification.brand.tokens
    if use.kind in COLOR_KINDS and value[:7] == verification.usurper:
        return "primary"
    if use.kind in COLOR_KINDS:
        parts = {"text_colors": ("ink", "heading", "link", "on-primary"), "fills": ("canvas", "surface")}
        role = next((x for x in parts.get(use.kind, ("border",)) if target.colors.named().get(x) == value), "")
        # The commonest ink or link color need not be the one that has the role's name.
        due = verification.brand.captures[0].colors.named().get(role)
        return next((name for name in (role, *tokens.colors) if due and tokens.colors.get(name) == due), role)
    if use.kind == "families":
        style = typical([each for each in target.type if each.family == value])
        return "heading" if style and style.is_heading else "code" if style and style.role == "code" else "body"
    if use.kind == "font_sizes":
        ours = type_roles(verification.reference.type)
        roles = [role for role, style in type_roles(target.type).items() if px(style.size) == value and role in ours]
        # At another viewport than the tokens', the role has another size.
        size = ours[roles[0]].size if roles else None
        names = {role: tokens.type[role].size for role in roles if role in tokens.type} | tokens.font_sizes
        return next((name for name in names if names[name] == size), "")
    roles = [part.role for part in target.components if use.kind == "radii" and part.radius == value]
    radii = [part.radius for part in verification.reference.components if part.role in roles]
    return next((name for radius in radii for name in tokens.radii if tokens.radii[name] == radius), "")
