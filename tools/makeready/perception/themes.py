"""The colors that turn a light page dark, or a dark one light: its surfaces, borders and text together."""

from makeready.css.properties import SIDES, property_of
from makeready.css.style_target import StyleTarget
from makeready.imaging.color import Rgb, to_hex
from makeready.imaging.contrast import contrast
from makeready.perception.colors import is_vivid, lightness_and_chroma
from makeready.perception.outcome import Restyling
from makeready.perception.view import Element, PageView, over

READABLE = 4.5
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

    def turns(color: Rgb) -> bool:
        return not is_vivid(color) and (_lightness(color) < 50) != is_dark

    groups: dict[tuple[str, Rgb], list[Element]] = {}
    for each in view.elements:
        wanted = {}
        if each.fill[3] == 1 and turns(each.ground):
            wanted["background-color"] = turned(each.ground, 0.03)
        elif each.tag == "body" and not each.fill[3]:
            wanted["background-color"] = canvas
        if any(each.borders) and turns(each.border_color):
            sides = [""] if all(each.borders) else [f"-{SIDES[at]}" for at in each.node.bordered_sides]
            wanted |= {f"border{side}-color": turned(each.border_color, 0.1) for side in sides}
        if (each.text or each.tag in ("body", "input", "textarea")) and turns(each.ground):
            ink, ground = over(each.ink, each.ground), turned(each.ground, 0.03)
            # An accent keeps its hue.
            steps = (over((*far, step / 10), ink) for step in range(11))
            readable = next(x for x in steps if contrast(x, turned(old)) >= 1.3 * READABLE or x == far)
            if contrast(ink, ground) < READABLE:
                wanted["color"] = readable if is_vivid(ink) else turned(ink, 0.05)
        for declaration in wanted.items():
            groups.setdefault(declaration, []).append(each)
    fills = {each.ground for each in view.elements if is_vivid(each.ground)}
    targets = [StyleTarget(elements, name, to_hex(color)) for (name, color), elements in groups.items()]
    shared = [x for x in targets if property_of(x.property).is_ink and x.subject[0].ink[:3] in fills]
    return [each for each in targets if each not in shared], [*shared]
