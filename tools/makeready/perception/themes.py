"""The colors that turn a light page dark, or a dark one light: its surfaces, borders and text together."""

from colorsys import hsv_to_rgb
from functools import cache

from makeready.css.properties import SIDES
from makeready.css.style_target import StyleTarget
from makeready.imaging.color import Rgb, from_hex, to_hex
from makeready.imaging.contrast import contrast
from makeready.perception.colors import hue_of, is_vivid, lightness_and_chroma
from makeready.perception.outcome import Restyling
from makeready.perception.view import Element, PageView, over
from makeready.usability.inks import nearest_shade

READABLE = 4.5
# A border in an accent's color is left as it is while it has this contrast.
VISIBLE = 2
# How much more chroma than the canvas a tint has: at least, and for each step of lightness, as slate grays have some.
TINT_CHROMA, GRAY_CHROMA = 3.5, 0.7
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def _lightness(color: Rgb) -> float:
    return lightness_and_chroma(color)[0]


def themed(view: PageView, canvas: Rgb) -> tuple[list[Restyling], list[Restyling]]:
    """Nothing, unless `canvas` is on the other side of middle gray. Each gray keeps its distance from the canvas.

    The second list is for text and borders in a color that also fills something, whose variable must keep its value.
    """
    old, is_dark = view.color_of(view.root), _lightness(canvas) < 50
    if (_lightness(old) < 50) == is_dark:
        return [], []
    old = next((x.ground for x in view.elements if x.tag == "body" and (_lightness(x.ground) < 50) != is_dark), old)
    far = WHITE if is_dark else BLACK

    def turned(color: Rgb, least: float = 0) -> Rgb:
        share = abs(_lightness(color) - _lightness(old)) / 100
        return canvas if color == old else over((*far, min(1, least + share)), canvas)

    def painted(color: Rgb, least: float) -> Rgb:
        """A tint keeps its hue, which tells one badge or notice from another."""
        least_chroma = max(TINT_CHROMA, GRAY_CHROMA * abs(_lightness(color) - _lightness(old)))
        if lightness_and_chroma(color)[1] < lightness_and_chroma(old)[1] + least_chroma:
            return turned(color, least)
        red, green, blue = (round(255 * each) for each in hsv_to_rgb(hue_of(color) / 360, 0.9, 0.9))
        return over((red, green, blue, min(1, 0.15 + least)), canvas)

    def turns(color: Rgb) -> bool:
        lightness, chroma = lightness_and_chroma(color)
        is_tint = chroma < 40 and not 20 < lightness < 85
        return (is_tint or not is_vivid(color)) and (lightness < 50) != is_dark

    @cache
    def accent(ink: Rgb) -> Rgb:
        """In its own hue, and readable on the surface that is farthest from the canvas."""
        return from_hex(nearest_shade(ink, [over((*far, 0.18), canvas)], READABLE) or to_hex(far))

    edged = {x: own for x in view.elements if any(x.borders) and (own := {*filter(turns, (x.ground, x.behind))})}

    @cache
    def edge(color: Rgb) -> Rgb:
        """With no less contrast than it had on any of its grounds. All who share a variable get the same."""
        grounds = {ground for each, own in edged.items() if each.border_color == color for ground in own}
        needs = [(painted(ground, 0.03), contrast(color, ground)) for ground in grounds]
        if is_vivid(color) and not turns(color):
            return color if all(contrast(color, ground) >= VISIBLE for ground, _ in needs) else accent(color)
        shades = (painted(color, percent / 100) for percent in range(10, 100, 2))
        return next((x for x in shades if all(contrast(x, ground) >= least for ground, least in needs)), far)

    fills = {each.ground for each in view.elements if is_vivid(each.ground)}
    groups: dict[tuple[bool, str, Rgb], list[Element]] = {}
    for each in view.elements:
        wanted = []
        if each.fill[3] == 1 and turns(each.ground):
            wanted.append((False, "background-color", painted(each.ground, 0.03)))
        elif each.tag == "body" and not each.fill[3]:
            wanted.append((False, "background-color", canvas))
        # A border in the color of a fill that stays is part of that fill.
        if each in edged and (turns(line := each.border_color) or line != each.ground) and edge(line) != line:
            sides = [""] if all(each.borders) else [f"-{SIDES[at]}" for at in each.node.bordered_sides]
            wanted += [(line in fills and not turns(line), f"border{side}-color", edge(line)) for side in sides]
        if (each.text or each.is_field or each.tag == "body") and turns(each.ground):
            ink = over(each.ink, each.ground)
            if contrast(ink, painted(each.ground, 0.03)) < READABLE:
                wanted.append((each.ink[:3] in fills, "color", accent(ink) if is_vivid(ink) else turned(ink, 0.05)))
        for declaration in wanted:
            groups.setdefault(declaration, []).append(each)
    targets: tuple[list[Restyling], list[Restyling]] = [], []
    for (is_shared, name, color), elements in groups.items():
        targets[is_shared].append(StyleTarget(elements, name, to_hex(color)))
    return targets
