"""The colors that turn a light page dark, or a dark one light: its surfaces, borders and text together."""

from colorsys import hsv_to_rgb
from functools import cache

from makeready.css.properties import SIDES, property_of
from makeready.css.style_target import StyleTarget
from makeready.imaging.color import Rgb, from_hex, to_hex
from makeready.imaging.contrast import contrast
from makeready.perception.colors import hue_of, is_vivid, lightness_and_chroma
from makeready.perception.outcome import Restyling
from makeready.perception.view import Element, PageView, over
from makeready.usability.inks import nearest_shade

READABLE = 4.5
# How much more chroma than the canvas a tint has.
TINT_CHROMA = 3.5
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def _lightness(color: Rgb) -> float:
    return lightness_and_chroma(color)[0]


def themed(view: PageView, canvas: Rgb) -> tuple[list[Restyling], list[Restyling]]:
    """Nothing, unless `canvas` is on the other side of middle gray. Each gray keeps its distance from the canvas.

    The second list is for text in a color that also fills something, whose variable must keep its value.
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
        if lightness_and_chroma(color)[1] < lightness_and_chroma(old)[1] + TINT_CHROMA:
            return turned(color, least)
        red, green, blue = (round(255 * each) for each in hsv_to_rgb(hue_of(color) / 360, 0.9, 0.9))
        return over((red, green, blue, 0.15 + least), canvas)

    def turns(color: Rgb) -> bool:
        lightness, chroma = lightness_and_chroma(color)
        is_tint = chroma < 40 and not 20 < lightness < 85
        return (is_tint or not is_vivid(color)) and (lightness < 50) != is_dark

    @cache
    def accent(ink: Rgb) -> Rgb:
        """In its own hue, and readable on the surface that is farthest from the canvas."""
        return from_hex(nearest_shade(ink, [over((*far, 0.18), canvas)], READABLE) or to_hex(far))

    groups: dict[tuple[str, Rgb], list[Element]] = {}
    for each in view.elements:
        wanted = {}
        if each.fill[3] == 1 and turns(each.ground):
            wanted["background-color"] = painted(each.ground, 0.03)
        elif each.tag == "body" and not each.fill[3]:
            wanted["background-color"] = canvas
        if any(each.borders) and turns(each.border_color):
            sides = [""] if all(each.borders) else [f"-{SIDES[at]}" for at in each.node.bordered_sides]
            wanted |= {f"border{side}-color": painted(each.border_color, 0.1) for side in sides}
        if (each.text or each.tag in ("body", "input", "textarea")) and turns(each.ground):
            ink = over(each.ink, each.ground)
            if contrast(ink, painted(each.ground, 0.03)) < READABLE:
                wanted["color"] = accent(ink) if is_vivid(ink) else turned(ink, 0.05)
        for declaration in wanted.items():
            groups.setdefault(declaration, []).append(each)
    fills = {each.ground for each in view.elements if is_vivid(each.ground)}
    targets = [StyleTarget(elements, name, to_hex(color)) for (name, color), elements in groups.items()]
    shared = [x for x in targets if property_of(x.property).is_ink and x.subject[0].ink[:3] in fills]
    return [each for each in targets if each not in shared], [*shared]
