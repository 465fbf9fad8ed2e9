"""How far a thing departs from a recipe, and which recipes stand for a brand."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from makeready.brand.roles import DISTINCT_COLOR, is_neutral, is_vivid, same_color
from makeready.brand.values import alpha, shadow_layers
from makeready.imaging.color import from_hex
from makeready.imaging.contrast import contrast
from makeready.imaging.oklab import distance
from makeready.models.observation import ColorRoles, Observation
from makeready.models.recipes import Recipe

# One plain departure makes a thing another. A slight one is what a variant has, and two of those add up.
PLAIN, SLIGHT, FAINT = 1.0, 0.5, 0.25
LEAST_TILT = 0.5
OTHER_TONE = 0.35
# Contrasts: under the first nothing shows, under the second only a hint may be set, and under the third no sentence.
INVISIBLE, UNREADABLE, TIRING, WCAG_AA = 1.5, 2, 3, 4.5
# The stylesheets' own size for a paragraph is the body's, if this share of the running text has it.
BODY_SHARE = 0.1
FILL = ("background-image", "background-color")
PAINT = (*FILL, "color", "border")
NAMES = (
    "display", "h1", "h2", "h3", "h4", "h5", "h6", "body", "link", "button-primary", "button-secondary", "field",
    "card", "header", "footer",
)  # fmt: skip
Departures = Iterator[tuple[str, float]]


def _graded(amount: float, slight: float, plain: float) -> float:
    return PLAIN if amount >= plain else SLIGHT if amount >= slight else 0


def _ratio(one: float, other: float) -> float:
    return max(one, other, 1) / max(min(one, other), 1)


def _number(recipe: Recipe, name: str, otherwise: float = 0) -> float:
    """The largest in the value."""
    return max(map(float, re.findall(r"(?<![#\w.])-?[\d.]+", recipe.styles.get(name, ""))), default=otherwise)


def weight_of(recipe: Recipe) -> float:
    return _number(recipe, "font-weight")


def fill_of(recipe: Recipe) -> str:
    """A gradient's first color, or the background's. Empty if it has neither."""
    colors = re.findall(r"#[\da-f]+", " ".join(recipe.styles.get(f"background-{x}", "") for x in ("image", "color")))
    return next((each[:7] for each in colors if alpha(each) > 0.5), "")


def is_solid(recipe: Recipe) -> bool:
    """Whether it is filled as a main action is, and not outlined or pale."""
    fill = fill_of(recipe)
    return bool(fill) and not (is_neutral(fill) and distance(fill, "#ffffff") < OTHER_TONE / 2)


def is_other_tone(one: str, other: str) -> bool:
    """Dark for light, or an accent for a gray. A tint is the same tone, and so is what cannot be told."""
    apart = distance(one, other) if one and other else 0
    return apart > OTHER_TONE or (apart > DISTINCT_COLOR and is_vivid(one) != is_vivid(other))


def is_on(recipe: Recipe, canvas: str) -> bool:
    """Whether its ground has the canvas's tone, so that its ink was chosen for that."""
    return bool(recipe.ground) and not is_other_tone(recipe.ground, canvas)


def _type(own: Recipe, model: Recipe) -> Departures:
    def is_set(name: str, plain: str) -> tuple[bool, bool]:
        return own.styles[name] != plain, model.styles[name] != plain

    is_heading = own.kind == "heading"
    is_other_face = [each.lower() for each in own.stack[:1]] != [each.lower() for each in model.stack[:1]]
    yield "font-family", is_other_face * (SLIGHT if own.kind == "body" else PLAIN)
    # To add a mannerism says more than to leave one out.
    ours, theirs = is_set("font-style", "normal")
    yield "font-style", (ours != theirs) * (PLAIN if ours else SLIGHT)
    ours, theirs = (each.styles["text-transform"] == "uppercase" for each in (own, model))
    yield "text-transform", (ours != theirs) * (PLAIN if ours else SLIGHT)
    weights = abs(weight_of(own) - weight_of(model))
    yield "font-weight", min(_graded(weights, 200, 300), SLIGHT if own.role == "button" else PLAIN)
    sizes = _graded(_ratio(own.size, model.size), 1.3, 1.55)
    yield "font-size", min(sizes, SLIGHT) if is_heading and own.size < model.size else sizes
    tracking = [_number(each, "letter-spacing") / each.size for each in (own, model)]
    yield "letter-spacing", _graded(abs(tracking[0] - tracking[1]), 0.08, 0.16)
    yield "text-shadow", SLIGHT * (is_set("text-shadow", "none") == (True, False))
    is_lined = is_set("text-decoration-line", "none") == (True, False) and not own.is_linked
    yield "text-decoration-line", is_lined * (SLIGHT if own.role == "button" else PLAIN)
    leading, usual = (_number(each, "line-height", 1.2) for each in (own, model))
    is_tight = leading < min(0.8 * usual, 0.9 if is_heading else 1.1)
    # Lines that lie wholly on each other look like one.
    wraps = own.wraps or (leading < 0.5 and own.kind == "body")
    yield "line-height", (PLAIN + SLIGHT) * (wraps and (is_tight or leading > 1.6 * max(usual, 1.4)))


def _ink(own: Recipe, model: Recipe) -> Departures:
    """An accent where the brand has its ink. Another ground needs another ink, and a link has its own."""
    ours, theirs = own.styles["color"], model.styles["color"]
    if own.ground and "transparent" not in (ours, theirs) and not own.is_linked:
        is_accent = is_vivid(ours) and is_other_tone(ours, theirs) and not is_vivid(theirs)
        yield "color", is_accent * (PLAIN if own.kind == "body" else SLIGHT)


def _corners(own: Recipe, model: Recipe) -> Departures:
    def radius(recipe: Recipe) -> float:
        whole = "%" in recipe.styles["border-radius"]
        return min(9999 if whole else _number(recipe, "border-radius"), (recipe.height or 200) / 2)

    less, more = sorted((radius(own), radius(model)))
    pills = [0 < each.height <= 2.2 * radius(each) for each in (own, model)]
    if not all(pills):
        # A pill beside a box, and a square corner beside a round one, are other shapes at any size.
        is_other = (any(pills) and more > 1.8 * less) or (less < 1 and more >= (4 if own.height else 8))
        yield "border-radius", PLAIN if is_other else _graded(more - less, 5, 12) * (more >= 2 * less)


def _surface(own: Recipe, model: Recipe) -> Departures:
    def depth(recipe: Recipe) -> float:
        shadow = recipe.styles["box-shadow"]
        layers = [] if shadow == "none" else [each for each in shadow_layers(shadow) if not each.inset]
        return max((alpha(x.color) * (abs(x.x) + abs(x.y) + x.blur / 2 + x.spread) for x in layers), default=0)

    yield "border", _graded(_number(own, "border") - _number(model, "border"), 2.5, 4)
    yield "border", SLIGHT * bool(re.search("dashed|dotted|double", own.styles.get("border", "")))
    yield "box-shadow", _graded(depth(own) - depth(model), 4, 9)
    has_gradient = [each.styles["background-image"] != "none" for each in (own, model)]
    yield "background-image", FAINT * (has_gradient[0] != has_gradient[1])
    ours, theirs = fill_of(own), fill_of(model)
    yield "background-color", FAINT * (ours != theirs and not (ours and theirs and same_color(ours, theirs)))


def _padding(own: Recipe, model: Recipe) -> Departures:
    if own.height and model.height:
        ratio = _ratio(own.height / own.size, model.height / model.size)
        # Where padding and lines do not account for its height, that was set.
        down = float(re.findall(r"[\d.]+", own.styles["padding"] + " 0")[0])
        is_set = own.height > max(model.height, 3 * down + 1.5 * own.size * _number(own, "line-height", 1.2))
        yield "height" if is_set else "padding", _graded(ratio, 1.6, 2) + SLIGHT * (ratio >= 3)


def _size(own: Recipe, model: Recipe) -> Departures:
    yield "font-size", _graded(_ratio(own.size, model.size), 1.3, 1.55)


def _tone(own: Recipe, model: Recipe) -> Departures:
    ours, theirs = (fill_of(each) or each.ground for each in (own, model))
    # What stands on an inverted band is inverted with it, and a tile with a mere label is artwork.
    is_free = (own.behind and not is_other_tone(ours, own.behind)) or (own.role == "card" and not own.wraps)
    yield "background-color", PLAIN * (is_other_tone(ours, theirs) and not is_free)


def _link(own: Recipe, model: Recipe) -> Departures:
    yield "font-style", SLIGHT * (own.styles["font-style"] != model.styles["font-style"])
    yield "text-decoration-line", FAINT * (own.styles["text-decoration-line"] != model.styles["text-decoration-line"])
    yield "color", SLIGHT * (own.styles["color"] != model.styles["color"] and own.ground == model.ground)


TRAITS: dict[str, tuple[Callable[[Recipe, Recipe], Departures], ...]] = {
    "heading": (_type, _ink),
    "body": (_type, _ink),
    "link": (_link,),
    "button": (_type, _corners, _surface, _padding),
    "field": (_corners, _surface, _padding, _size, _tone),
    "card": (_corners, _surface, _tone),
    "header": (_surface, _tone),
    "footer": (_surface, _tone),
}


def departures(own: Recipe, model: Recipe) -> dict[str, float]:
    """By CSS property, how much each trait that differs counts."""
    found = [("tilt", (PLAIN + SLIGHT) * (abs(own.tilt) > abs(model.tilt) + LEAST_TILT))]
    found += [each for trait in TRAITS[own.kind] for each in trait(own, model)]
    return {name: weight for name, weight in sorted(found, key=lambda each: each[1]) if weight}


def recipes_of(pages: Iterable[Observation]) -> list[Recipe]:
    return [recipe for page in pages if page.arrangement for recipe in page.arrangement.recipes]


def body_recipe(recipes: Sequence[Recipe]) -> Recipe | None:
    """Small print, captions and cards may have more words than the paragraphs that a site calls its body."""
    declared = [each for each in recipes if each.role == "body" and each.is_declared]
    shown = [each for each in recipes if each.role == "body" and not each.is_declared]
    shown = [each for each in shown if not declared or each.styles["font-style"] == declared[0].styles["font-style"]]
    usual = [each for each in shown if any((x.size, x.stack) == (each.size, each.stack) for x in declared)]
    is_usual = usual and sum(x.characters for x in usual) >= BODY_SHARE * sum(x.characters for x in shown)
    return max(usual if is_usual else shown or declared, key=lambda each: each.characters, default=None)


def _is_status(button: Recipe, colors: ColorRoles) -> bool:
    """A color that has no role in the brand most likely warns or confirms."""
    color = fill_of(button) or button.styles["color"].replace("transparent", colors.ink)
    return not is_neutral(color) and not any(same_color(color, each) for each in colors.named().values())


def named_recipes(recipes: Sequence[Recipe], colors: ColorRoles) -> dict[str, Recipe]:
    """The one recipe that stands for each role: what was shown before what is declared, and then what is seen most."""

    def rank(each: Recipe) -> tuple[bool, bool, bool, float]:
        is_plain_link = each.role == "link" and is_neutral(each.styles["color"].replace("transparent", colors.ink))
        is_inverted = each.kind in ("heading", "link") and not is_on(each, colors.canvas)
        seen = each.characters * each.size if each.kind == "heading" else each.count
        return is_plain_link, each.is_declared, is_inverted, -seen

    ranked = sorted(recipes, key=rank)
    buttons = [each for each in ranked if each.role == "button"]
    own = [each for each in buttons if fill_of(each) and same_color(fill_of(each), colors.primary)]
    primary = next(iter(own or [each for each in buttons if is_solid(each)] or buttons), None)
    others = [each for each in buttons if primary and fill_of(each) != fill_of(primary)]
    secondary = min(others, key=lambda each: _is_status(each, colors), default=None)
    # A theme seldom sizes a variant that it never shows.
    if primary and secondary and secondary.is_declared and not primary.is_declared:
        paint = {name: secondary.styles.get(name, "none") for name in (*PAINT, "box-shadow")}
        secondary = secondary.model_copy(update={"styles": primary.styles | paint, "height": primary.height})
    chosen = {"body": body_recipe(recipes), "button-primary": primary, "button-secondary": secondary}
    named = {name: chosen.get(name) or next((each for each in ranked if each.role == name), None) for name in NAMES}
    return {name: recipe for name, recipe in named.items() if recipe}


def ink_on_canvas(recipe: Recipe, colors: ColorRoles) -> str:
    """Its own color if that can be read on the canvas, or else the brand's. One for another ground must do better."""
    ink = recipe.styles["color"]
    needed = WCAG_AA if not is_on(recipe, colors.canvas) else TIRING if recipe.kind == "body" else UNREADABLE
    options = [ink, (recipe.kind == "heading" and colors.heading) or colors.ink]
    legible = (x for x in options if x != "transparent" and contrast(from_hex(x), from_hex(colors.canvas)) >= needed)
    return next(legible, colors.ink)


def with_text_roles(colors: ColorRoles, recipes: Sequence[Recipe], painted: Collection[str]) -> ColorRoles:
    """Muted copy may outweigh the ink that a page inherits, and a menu's links those in the text."""
    canvas = from_hex(colors.canvas)
    if contrast(from_hex(colors.ink), canvas) < WCAG_AA:
        inks = (each.styles["color"] for each in recipes if each.role == "body" and each.is_declared)
        legible = (x for x in inks if x in painted and contrast(from_hex(x), canvas) >= WCAG_AA)
        colors = colors.model_copy(update={"ink": next(legible, colors.ink)[:7]})
    if link := named_recipes(recipes, colors).get("link"):
        ink = link.styles["color"]
        colors = colors.model_copy(update={"link": ink[:7] if ink == ink_on_canvas(link, colors) else None})
    return colors
