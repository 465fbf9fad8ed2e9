"""Judge an element's colors, lettering, corners and shadow."""

from collections import Counter
from collections.abc import Callable, Iterator

from makeready.css.style_target import StyleTarget
from makeready.css.values import css_string
from makeready.imaging.color import Rgb, commonest, from_hex, sample, to_hex
from makeready.imaging.contrast import contrast
from makeready.models.base import quoted
from makeready.models.goal import Assertion
from makeready.perception.blocks import table_rows
from makeready.perception.colors import color_goal, hue_of, is_vivid
from makeready.perception.kinds import find
from makeready.perception.lengths import REM, least_of, span_of
from makeready.perception.outcome import Outcome, Restyling
from makeready.perception.themes import BLACK, READABLE, WHITE
from makeready.perception.view import Element, PageView, over
from makeready.perception.vocabulary import INKED
from makeready.usability.inks import nearest_shade

STACKS = {"serif": "Georgia, serif", "sans-serif": "system-ui, sans-serif", "monospace": "ui-monospace, monospace"}
FAMILIES = {"mono": "monospace", "monospaced": "monospace", "sans": "sans-serif", "sans serif": "sans-serif"}
SHADOWS = {"none": "none", "subtle": "0 1px 3px rgb(0 0 0 / 0.12)", "strong": "0 12px 32px rgb(0 0 0 / 0.35)"}
NO_FILL = (("background-color", "transparent"), ("background-image", "none"))
# Of all the vivid color that the page's controls and headings carry.
PRIMARY_SHARE = 0.3
ACCENT_SHARE = 0.12
# How much of the accent a new fill takes.
TINT = 0.14
# It shows on a light ground and on a dark one. A fix gives it to every second row.
STRIPE = "rgb(128 128 128 / 0.1)"


def lettering_of(view: PageView, element: Element, kind: str) -> list[Element]:
    """Body text leaves out headings, buttons and menus."""
    if kind != "text":
        return element.texts or [each for each in element.subtree if each.is_field] or [element] * (kind in INKED)
    others = {each for name in ("heading", "button", "navigation") for each in find(view, name)}
    return [each for each in element.texts if others.isdisjoint(each.lineage)] or element.texts


def _lettered(
    view: PageView,
    element: Element,
    claim: Assertion,
    read: Callable[[Element], tuple[bool, str]],
    name: str,
    value: str,
) -> Outcome:
    """Holds if it does for half of the element's ink."""
    texts = lettering_of(view, element, claim.kind)
    if not texts:
        return Outcome(False, "no text")
    amounts: Counter[tuple[bool, str]] = Counter()
    for each in texts:
        amounts[read(each)] += round((len(each.text) or 1) * each.font.size)
    holds = sum(amount for (fits, _), amount in amounts.items() if fits) >= amounts.total() / 2
    found = next(shown for (fits, shown), _ in amounts.most_common() if fits == holds)
    # Text that differs in another way, such as a caption's smaller size, is meant to differ.
    return Outcome(holds, found, [StyleTarget([each for each in texts if read(each) == (False, found)], name, value)])


def ink_of(element: Element) -> Rgb:
    return over(element.ink, element.ground)


def text_color(view: PageView, element: Element, claim: Assertion) -> Outcome:
    goal = color_goal(claim.value)
    pairs = {(ink_of(each), each.ground) for each in lettering_of(view, element, claim.kind)}
    inks = {(ink, ground): (goal.admits_as_ink(ink, ground), to_hex(ink)) for ink, ground in pairs}
    return _lettered(view, element, claim, lambda each: inks[ink_of(each), each.ground], "color", goal.usual)


def min_contrast(view: PageView, element: Element, claim: Assertion) -> Outcome:
    """As the usability check measures it: against the pixels behind each text."""
    least = least_of(claim.value)
    seen = {each: view.contrasts[each.node.id] for each in element.texts if each.node.id in view.contrasts}
    if not seen:
        return Outcome(False, "no text whose contrast can be measured")
    faint: dict[Rgb, list[Element]] = {}
    for each in (each for each in seen if seen[each].amount < least):
        faint.setdefault(ink_of(each), []).append(each)
    shades = {ink: nearest_shade(ink, [y for x in own for y in seen[x].grounds], least) for ink, own in faint.items()}
    targets = [StyleTarget(faint[ink], "color", shade) for ink, shade in shades.items() if shade]
    worst = min(seen, key=lambda each: seen[each].amount)
    return Outcome(not faint, f"{quoted(worst.text, 30)} at {seen[worst].ratio}", targets)


def family(view: PageView, element: Element, claim: Assertion) -> Outcome:
    name = claim.value.split(",")[0].strip(" '\"")
    wanted = FAMILIES.get(name.lower(), name.lower())

    def read(each: Element) -> tuple[bool, str]:
        return wanted in (each.family, each.face.lower()), f"{quoted(each.face)}, a {each.family} face"

    return _lettered(view, element, claim, read, "font-family", STACKS.get(wanted, f"{css_string(name)}, sans-serif"))


def _size_aspect(claim: Assertion) -> str:
    return "title_size" if claim.aspect == "font_size" and claim.kind in ("heading", "headline") else claim.aspect


def _tracking(element: Element) -> float:
    """In ems."""
    return element.font.tracking / (element.font.size or 1)


TYPE_NUMBERS: dict[str, tuple[Callable[[Element], float], str, str]] = {
    "font_size": (lambda each: each.font.size, "font-size", "px"),
    "weight": (lambda each: each.font.weight, "font-weight", ""),
    "line_height": (lambda each: each.leading, "line-height", ""),
    "tracking": (_tracking, "letter-spacing", "em"),
}


def type_number(view: PageView, element: Element, claim: Assertion) -> Outcome:
    measure, name, unit = TYPE_NUMBERS[claim.aspect]
    in_pixels = claim.aspect == "line_height" and claim.value.endswith("px")
    if claim.aspect == "tracking" and not claim.value.isalpha():
        return _exact_tracking(view, element, claim)
    span, unit = span_of("font_size" if in_pixels else _size_aspect(claim), claim.value), "px" if in_pixels else unit

    def read(each: Element) -> tuple[bool, str]:
        number = measure(each) * (each.font.size if in_pixels else 1)
        # Phones zoom in on a field whose type is under 16px, so there 14px does not do.
        is_exact = each.is_field and claim.aspect == "font_size" and claim.value in ("16", "16px", "1rem")
        return span.admits(number) and not (is_exact and number < REM), f"{number:.3g}{unit}"

    return _lettered(view, element, claim, read, name, f"{span.aim:g}{unit}")


def min_size(_: PageView, element: Element, claim: Assertion) -> Outcome:
    least = least_of(claim.value)
    texts = [*element.texts, *(each for each in element.subtree if each.is_field)]
    smallest = min(texts, key=lambda each: each.font.size, default=None)
    if smallest is None:
        return Outcome(False, "no text")
    small = [each for each in texts if each.font.size < least - 0.05]
    found = f"{quoted(smallest.text, 30) if smallest.text else 'a field'} at {smallest.font.size:.3g}px"
    return Outcome(not small, found, [StyleTarget(small, "font-size", f"{least:g}px")])


def _exact_tracking(view: PageView, element: Element, claim: Assertion) -> Outcome:
    """An em is the text's own size here, and not the page's."""
    span, in_ems = span_of("tracking", claim.value), claim.value.endswith("em") and not claim.value.endswith("rem")

    def read(each: Element) -> tuple[bool, str]:
        pixels = _tracking(each) * REM if in_ems else each.font.tracking
        return span.low - 0.1 <= pixels <= span.high + 0.1, f"{each.font.tracking:.2g}px"

    return _lettered(
        view, element, claim, read, "letter-spacing", f"{span.aim / REM:g}em" if in_ems else f"{span.aim:g}px"
    )


def case(view: PageView, element: Element, claim: Assertion) -> Outcome:
    def read(each: Element) -> tuple[bool, str]:
        written = "uppercase" if each.text.isupper() else "lowercase" if each.text.islower() else "mixed"
        shown = each.node.transform if each.node.transform in ("uppercase", "lowercase") else written
        return shown == claim.value, f"{shown} letters"

    return _lettered(view, element, claim, read, "text-transform", claim.value.replace("mixed", "none"))


def type_switch(view: PageView, element: Element, claim: Assertion) -> Outcome:
    wanted, is_italic = claim.value != "none", claim.aspect == "italic"

    def read(each: Element) -> tuple[bool, str]:
        is_on = each.font.italic if is_italic else any(above.underline for above in each.lineage)
        return is_on == wanted, f"{'' if is_on else 'no '}{claim.aspect}"

    name, off = ("font-style", "normal") if is_italic else ("text-decoration-line", "none")
    return _lettered(view, element, claim, read, name, claim.aspect if wanted else off)


def fill(view: PageView, element: Element, claim: Assertion) -> Outcome:
    """An outlined button goes by its outline, and an icon by its ink."""
    goal, color = color_goal(claim.value), view.color_of(element)
    if claim.kind == "progress":
        # The bar, and not its track.
        element = next((each for each in element.subtree if each.fill[3] and is_vivid(each.ground)), element)
        color = element.ground
    outline = element.border_color
    if claim.kind in ("button", "badge") and all(element.borders) and is_vivid(outline) and not is_vivid(color):
        color = outline if goal.admits(outline) or goal.exact or goal.name not in ("white", "") else color
    covering = [each for each in element.subtree if each.box.area >= 0.6 * element.box.area and each.fill[3] > 0.5]
    holders = [each for each in covering if not each.radius or each is element] or [
        each for each in element.subtree[:3] if each.tag == "body"
    ]
    painters = holders or [element]
    targets = [StyleTarget(painters, "background-color", goal.usual)]
    targets += [StyleTarget([each], "background-image", "none") for each in painters if each.backing == "gradient"]
    if all(element.borders) and outline == element.ground:
        targets.append(StyleTarget([element], "border-color", goal.usual))
    if element.is_field and contrast(ink_of(element), wanted := from_hex(goal.usual)) < READABLE:
        # No trial sees the text that is yet to be typed.
        ink = max(WHITE, BLACK, key=lambda each: contrast(each, wanted))
        targets.append(StyleTarget([element], "color", to_hex(ink)))
    return Outcome(goal.admits(color), to_hex(color), targets)


def filled(view: PageView, element: Element, claim: Assertion) -> Outcome:
    """A see-through tint is a fill to one who asks for a fill, and none to one who asks for none."""
    covering = [each for each in element.subtree if each.box.area >= 0.8 * element.box.area]
    is_filled = any(each.fill[3] > 0.5 or each.backing for each in covering) or element.tag == "html"
    if claim.value == "none":
        targets = [StyleTarget(covering, *each) for each in NO_FILL]
    else:
        is_filled |= element.ground != element.behind
        accents = (color for _, _, color, _ in _accents(view, view.root) if is_vivid(color))
        color = next(accents, ink_of(element))
        tint = color if claim.kind == "button" else over((*color, TINT), element.ground)
        targets = [StyleTarget([element], "background-color", to_hex(tint))]
    return Outcome(is_filled == (claim.value == "yes"), "a fill" if is_filled else "no fill", targets)


def striped(view: PageView, element: Element, claim: Assertion) -> Outcome:
    """By pixels, since a stripe may be a fill or an inset shadow, of the row or of its cells."""
    table = next((each for each in element.lineage if each.tag == "table"), element)
    rows = table_rows(table) or table.children
    shown = (view.pixels[view.window(row.box)] for row in rows)
    colors = [commonest(sample(each)) for each in shown if each.size][:4]
    has_stripes = len(colors) > 2 and colors[0] == colors[2] != colors[1]
    targets = [StyleTarget(rows, "background-color", STRIPE)] * (claim.value == "yes")
    return Outcome(has_stripes == (claim.value == "yes"), "stripes" if has_stripes else "no stripes", targets)


def gradient(view: PageView, element: Element, claim: Assertion) -> Outcome:
    least = 0.4 * element.box.width * min(element.box.height, view.screen)
    has_one = any(each.backing == "gradient" and each.box.area >= least for each in element.subtree)
    return Outcome(has_one == (claim.value == "yes"), "a gradient" if has_one else "no gradient")


def border_color(_: PageView, element: Element, claim: Assertion) -> Outcome:
    goal, color = color_goal(claim.value), element.border_color
    if not any(element.borders):
        return Outcome(False, "no border", _new_border(element, 1, goal.usual))
    return Outcome(goal.admits(color), to_hex(color), [StyleTarget([element], "border-color", goal.usual)])


def _accents(view: PageView, element: Element) -> Iterator[tuple[Element, str, Rgb, float]]:
    """Each use of color on a control, a link, a heading or a badge: its property, and how much it counts."""
    carriers = {each for kind in ("button", "link", "heading", "badge", "icon", "logo") for each in find(view, kind)}
    for each in element.subtree:
        nearness = 1 if each.box.y < view.frame.y + view.screen else 0.25
        if carriers.isdisjoint(each.lineage) and each.tag != "input":
            continue
        if each.fill[3] > 0.5:
            yield each, "background-color", each.ground, 4 * nearness
        elif any(each.borders):
            yield each, "border-color", each.border_color, nearness
        if each.text or each.tag in ("svg", "input"):
            yield each, "color", ink_of(each), nearness


def accent(view: PageView, element: Element, claim: Assertion) -> Outcome:
    goal, uses = color_goal(claim.value), list(_accents(view, element))
    vivid = {color: is_vivid(color) for color in {use[2] for use in uses}}
    buttons = [use for use in uses if use[1] == "background-color" and use[0] in find(view, "button")]
    # A page without color has its buttons' black or gray for a primary color.
    uses = [use for use in uses if vivid[use[2]] and goal.is_colored] or buttons
    amounts: dict[Rgb, float] = {}
    for _, _, color, amount in uses:
        amounts[color] = amounts.get(color, 0) + amount
    if not amounts:
        links = [each for link in find(view, "link") for each in link.texts]
        return Outcome(False, "no color on any button or link", [StyleTarget(links, "color", goal.usual)])
    fitting = {color: amount for color, amount in amounts.items() if goal.admits(color)}
    least = PRIMARY_SHARE if claim.kind == "primary" else ACCENT_SHARE
    holds = sum(fitting.values()) >= least * sum(amounts.values())
    ranked = sorted(fitting if holds else amounts, key=lambda color: -amounts[color])
    # The accent leaves the first color to the primary, where there is a second.
    at_fault = ranked[claim.kind == "accent" and len(ranked) > 1 and not holds]
    targets = [
        StyleTarget([use[0] for use in uses if use[1:3] == (name, at_fault)], name, goal.usual)
        for name in ("background-color", "border-color", "color")
    ]
    return Outcome(holds, " and ".join(map(to_hex, ranked[:2])), targets)


def palette(view: PageView, element: Element, claim: Assertion) -> Outcome:
    """By how many sixths of the hue circle its fills and text use. Pictures are left out."""
    colors = {each.ground for each in element.subtree} | set(map(ink_of, element.texts))
    hues = len({round(hue_of(color) / 60) % 6 for color in colors if is_vivid(color)})
    holds = {"monochrome": hues == 0, "minimal": hues <= 2, "colorful": hues >= (1 if claim.plural else 3)}[claim.value]
    return Outcome(holds, f"{hues} vivid hues")


def radius(_: PageView, element: Element, claim: Assertion) -> Outcome:
    if claim.kind == "icon":
        # An icon's shape is that of the disk or tile that it is on.
        element = next((each for each in element.lineage[:3] if each.is_boxed and each.box.width <= 120), element)
    shortest = min(element.box.width, element.box.height)
    # An image is often rounded by the box that clips it.
    corner = max(each.radius for each in element.lineage[:2] if each.box.area <= 1.1 * element.box.area)
    found = f"{min(corner, shortest / 2):.3g}px corners"
    if claim.value in ("pill", "round"):
        is_pill = corner >= 0.45 * shortest or (
            claim.value == "round" and claim.kind not in ("avatar", "icon", "image") and corner >= 6
        )
        return Outcome(is_pill, found, [StyleTarget([element], "border-radius", "9999px")])
    span = span_of("radius", claim.value)
    return Outcome(span.admits(corner), found, [StyleTarget([element], "border-radius", f"{span.aim:g}px")])


def shadow(_: PageView, element: Element, claim: Assertion) -> Outcome:
    reach, opacity = element.shadow
    strength = "none" if not reach else "subtle" if opacity <= 0.12 or (opacity <= 0.3 and reach <= 20) else "strong"
    holds = strength != "none" if claim.value == "yes" else strength == claim.value
    # A wide, pale shadow is soft to one eye and strong to another.
    holds |= claim.value == "subtle" and bool(reach) and opacity <= 0.2
    found = f"a {strength} shadow" if reach else "no shadow"
    return Outcome(holds, found, [StyleTarget([element], "box-shadow", SHADOWS.get(claim.value, SHADOWS["subtle"]))])


def border(_: PageView, element: Element, claim: Assertion) -> Outcome:
    if claim.kind == "table" and not any(element.borders):
        element = next((each for each in element.subtree if each.tag == "td"), element)
    span = span_of("border", claim.value)
    width = max(element.borders) if element.border_color != element.ground else 0
    targets: list[Restyling] = [StyleTarget([element], "border-width", f"{span.aim:g}px")]
    targets = targets if width or not span.aim else _new_border(element, span.aim, "rgb(128 128 128 / 0.35)")
    return Outcome(span.admits(width), f"a {width:g}px border" if width else "no border", targets)


def _new_border(element: Element, width: float, color: str) -> list[Restyling]:
    """The style comes first: without one, a border has no width."""
    parts = {"style": "solid", "width": f"{width:g}px", "color": color}
    return [StyleTarget([element], f"border-{part}", value) for part, value in parts.items()]
