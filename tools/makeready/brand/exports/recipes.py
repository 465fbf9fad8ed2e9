"""The brand's recipes as a stylesheet, from which a new page can be built."""

import json
import re

from makeready.brand.exports.css import css_rule, font_stack
from makeready.brand.recipes import fill_of, named_recipes, recipes_of
from makeready.brand.values import px
from makeready.imaging.color import from_hex
from makeready.imaging.contrast import contrast
from makeready.models.brand import Brand
from makeready.models.geometry import Viewport
from makeready.models.recipes import Recipe

TABLET = 768
LEGIBLE = 2
MEASURES = ["font-size", "line-height"]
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
    is_lost = ink == "transparent" or contrast(from_hex(ink), from_hex(colors.canvas)) < LEGIBLE
    if is_bar and is_bare:
        styles["background-color"] = recipe.ground or (colors.ink if is_lost else "transparent")
    elif is_bare and is_lost and recipe.ground != colors.canvas:
        styles["color"] = (recipe.kind == "heading" and colors.heading) or colors.ink
    if recipe.role == "link":
        return {name: styles[name] for name in ("color", "text-decoration-line")}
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


def named_at(brand: Brand, viewport: str) -> dict[str, Recipe]:
    pages = (each for each in (*brand.captures, *brand.pages) if each.viewport == viewport)
    return named_recipes(recipes_of(pages), brand.colors)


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
        rules += [css_rule(f".brand-{name}", _said(last[name])), css_rule(f".brand-{name}:hover", recipe.hover)]
    for wider, viewport in zip([widest, *narrower], narrower, strict=False):
        now = {name: declarations(each, brand) for name, each in named_at(brand, str(viewport)).items() if name in last}
        # On a phone another element may stand for the role, so only measures are taken from it.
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
