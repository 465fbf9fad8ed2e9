"""The brand's recipes as a stylesheet, from which a new page can be built."""

import json
import re

from makeready.brand.exports.css import css_rule, font_stack
from makeready.brand.recipes import UNREADABLE, fill_of, ink_on_canvas, named_recipes, recipes_of
from makeready.brand.values import px
from makeready.imaging.color import from_hex
from makeready.imaging.contrast import contrast
from makeready.models.brand import Brand
from makeready.models.geometry import Viewport
from makeready.models.recipes import Recipe

TABLET = 768
MEASURES = ["font-size", "line-height"]
UNRESIZED = ["font-weight", "font-style", "text-transform", "color", "background-color"]
# The browser has these by itself, and no role's element resets them.
UNSAID = {
    "font-style": "normal", "letter-spacing": "normal", "text-transform": "none", "text-shadow": "none",
    "background-image": "none", "box-shadow": "none",
}  # fmt: skip


def declarations(recipe: Recipe, brand: Brand) -> dict[str, str]:
    """For use on the brand's canvas, wherever the page had it."""
    colors, styles = brand.colors, dict(recipe.styles)
    is_bar = recipe.role in ("header", "footer")
    is_bare = not fill_of(recipe)
    ink = styles["color"]
    is_lost = ink == "transparent" or contrast(from_hex(ink), from_hex(colors.canvas)) < UNREADABLE
    if is_bar and is_bare:
        styles["background-color"] = recipe.ground or (colors.ink if is_lost else "transparent")
    elif is_bare:
        styles["color"] = ink_on_canvas(recipe, colors)
    if recipe.role == "link":
        # One that has lost its color needs another sign.
        line = styles["text-decoration-line"] if styles["color"] == ink else "underline"
        return {"color": styles["color"], "text-decoration-line": line}
    top, side, *_ = [*styles.get("padding", "0px").split() * 2]
    if recipe.role == "button" and side == "0px":
        styles["padding"] = f"{top} {px(round(min(recipe.inset, 2 * recipe.size)))}"
    if is_bar:
        styles["padding"] = f"{px(16) if top == '0px' else top} {px(16) if side == '0px' else side}"
    if recipe.height:
        styles |= {"box-sizing": "border-box", "min-height": px(recipe.height)}
    if recipe.role == "button":
        styles |= {"display": "inline-flex", "align-items": "center", "justify-content": "center", "cursor": "pointer"}
    names = {face.family: face.real_name for face in brand.captures[0].faces if face.real_name}
    return {"font-family": font_stack(names.get(each, each) for each in recipe.stack)} | styles


def _recipes_at(brand: Brand, viewport: str) -> list[Recipe]:
    return recipes_of(each for each in (*brand.captures, *brand.pages) if each.viewport == viewport)


def named_at(brand: Brand, viewport: str) -> dict[str, Recipe]:
    return named_recipes(_recipes_at(brand, viewport), brand.colors)


def _identity(recipe: Recipe) -> tuple[str, ...]:
    """What stays when a thing is resized. A phone's menu button is not the primary button, though it has its fill."""
    return recipe.role, *recipe.stack, *(recipe.styles.get(name, "") for name in UNRESIZED)


def recipes_css(brand: Brand) -> str:
    """The widest viewport has the base rules, and each narrower one a media query."""
    widest, *narrower = sorted((Viewport.parse(each.viewport) for each in brand.captures), reverse=True)
    named = named_at(brand, str(widest))
    last = {name: declarations(recipe, brand) for name, recipe in named.items()}
    body = last.get("body", {})
    page = {"margin": "0", "background-color": brand.colors.canvas, "color": brand.colors.ink}
    rules = [
        *_font_faces(brand),
        css_rule(".brand-page", page | {x: body[x] for x in ("color", "font-family", *MEASURES) if x in body}),
    ]
    for name, recipe in named.items():
        # A hover color goes with the color that it replaces.
        hover = recipe.hover if last[name]["color"] == recipe.styles["color"] or recipe.role == "button" else {}
        rules += [css_rule(f".brand-{name}", _said(last[name])), css_rule(f".brand-{name}:hover", hover)]
    # A secondary button may take its size from the primary, and so be like no recipe of the page's.
    variants = (each for each in _recipes_at(brand, str(widest)) if each.role == "button" and each.is_declared)
    identities = set(map(_identity, (*named.values(), *variants)))
    for wider, viewport in zip([widest, *narrower], narrower, strict=False):
        same = [each for each in _recipes_at(brand, str(viewport)) if _identity(each) in identities]
        now = {name: declarations(x, brand) for name, x in named_recipes(same, brand.colors).items() if name in last}
        sized = {name: {x: own[x] for x in MEASURES if x in own} for name, own in now.items()}
        changed = {name: dict(sorted(own.items() - last[name].items())) for name, own in sized.items()}
        last |= {name: last[name] | own for name, own in changed.items()}
        between = [each for each in brand.tokens.breakpoints.values() if viewport.width < each <= wider.width]
        bound = min(between or [min(max(TABLET, viewport.width + 1), wider.width)], key=lambda each: abs(each - TABLET))
        inner = "".join(
            css_rule(f".brand-{name}" + ", .brand-page" * (name == "body"), own) for name, own in changed.items()
        )
        rules += [f"@media (width < {px(bound)}) {{\n{re.sub('(?m)^(?=.)', '  ', inner)}}}\n"] * bool(inner)
    return "\n".join(filter(None, rules))


def _said(styles: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in styles.items() if UNSAID.get(name) != value}


def _font_faces(brand: Brand) -> list[str]:
    """They name the site's own files, which are not copied."""
    used = {face.family: face.real_name or face.family for face in brand.captures[0].faces if face.loaded}
    return [
        css_rule(
            "@font-face",
            {
                "font-family": font_stack([used[each.family]]),
                "font-weight": each.weight,
                "font-style": each.style,
                "src": f"url({json.dumps(each.source, ensure_ascii=False)})".replace("<", "%3C"),
            }
            | ({"unicode-range": each.characters} if each.characters not in ("", "U+0-10FFFF") else {}),
        )
        for each in brand.captures[0].font_files
        if each.source and each.family in used
    ]
