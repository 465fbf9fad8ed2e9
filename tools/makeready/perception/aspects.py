"""What can be asserted of a part: each aspect's dimension, its wording, its judge and the values that it takes."""

from collections.abc import Callable
from typing import NamedTuple

from makeready.models.base import quoted
from makeready.models.goal import Assertion, Dimension
from makeready.perception import layout_traits as layout
from makeready.perception import paint_traits as paint
from makeready.perception import place_traits as place
from makeready.perception import spacing_traits as spacing
from makeready.perception.colors import color_goal
from makeready.perception.lengths import GRID_SHAPE, least_of, span_of
from makeready.perception.naming import is_for, says
from makeready.perception.outcome import Outcome
from makeready.perception.siblings import PLACE
from makeready.perception.small_words import RELATIONS
from makeready.perception.view import Element, PageView
from makeready.perception.vocabulary import INKED, NOUNS, SURFACES

Judge = Callable[[PageView, Element, Assertion], Outcome]
SWITCH = "yes none"
# In characters.
LONG_TITLE, LONG_TEXT = 50, 260


def _label(_: PageView, element: Element, claim: Assertion) -> Outcome:
    fits = says if claim.aspect == "label" else is_for
    return Outcome(fits(element, claim.value), quoted(element.words, 40))


def _length(view: PageView, element: Element, claim: Assertion) -> Outcome:
    blocks = [each.text for each in paint.lettering_of(view, element, claim.kind)] if claim.kind == "text" else []
    characters = max(map(len, blocks or [element.words]))
    limit = LONG_TITLE if claim.kind in ("headline", "heading") else LONG_TEXT
    return Outcome((characters >= limit) == (claim.value == "long"), f"{characters} characters")


def _color(view: PageView, element: Element, claim: Assertion) -> Outcome:
    """Its fill, or its ink if it draws no box and is not of a kind that should."""
    if claim.kind in ("primary", "accent"):
        return paint.accent(view, element, claim)
    covering = (each for each in element.subtree if each.box.area >= 0.6 * element.box.area)
    has_box = element.is_boxed or not (claim.kind in INKED or element.texts)
    has_box |= claim.kind not in INKED and any(each.fill[3] or each.backing for each in covering)
    return (paint.fill if has_box or claim.kind in SURFACES else paint.text_color)(view, element, claim)


def _align(view: PageView, element: Element, claim: Assertion) -> Outcome:
    if claim.kind == "button" or (claim.kind, claim.value) == ("form", "center") or not element.texts:
        return place.side(view, element, claim)
    is_column = claim.kind in ("page", "main") and claim.value == "center" and not view.scoped
    return (layout.centered_content if is_column else place.alignment)(view, element, claim)


class Aspect(NamedTuple):
    dimension: Dimension
    wording: str
    judge: Judge | None = None
    """For one element. A count, and standing out, are judged on all of them together."""
    choices: str = ""
    """The only words that it takes."""
    keywords: str = ""
    """Words that it takes beside numbers and loose sizes."""


ASPECTS = {
    "count": Aspect("components", "{} of them"),
    "label": Aspect("components", "says {}", _label),
    "purpose": Aspect("components", "for {}", _label),
    "length": Aspect("components", "{} wording", _length, "short long"),
    "side": Aspect("layout", "at the {}", place.side, "left right top bottom center"),
    **{name: Aspect("layout", f"{name.replace('_', ' ')} the {{}}", place.relation) for name in RELATIONS},
    "type": Aspect("layout", "{} layout", layout.arrangement, "grid flex stack horizontal vertical alternating"),
    "columns": Aspect("layout", "{} across", layout.columns),
    "width": Aspect("layout", "width {}", layout.width, keywords="full narrow wide"),
    "height": Aspect("layout", "height {}", layout.height, keywords="full"),
    "sticky": Aspect("layout", "sticky {}", layout.sticky, SWITCH),
    "align": Aspect("layout", "aligned {}", _align, "left center right"),
    "color": Aspect("colors", "color {}", _color),
    "background": Aspect("colors", "background {}", paint.fill),
    "text_color": Aspect("colors", "text color {}", paint.text_color),
    "border_color": Aspect("colors", "border color {}", paint.border_color),
    "gradient": Aspect("colors", "gradient {}", paint.gradient, SWITCH),
    "filled": Aspect("colors", "filled {}", paint.filled, SWITCH),
    "striped": Aspect("colors", "striped {}", paint.striped, SWITCH),
    "palette": Aspect("colors", "{} palette", paint.palette, "monochrome minimal colorful"),
    "family": Aspect("typography", "face {}", paint.family),
    "font_size": Aspect("typography", "font size {}", paint.type_number),
    "weight": Aspect("typography", "weight {}", paint.type_number),
    "case": Aspect("typography", "{} letters", paint.case, "uppercase lowercase mixed"),
    "italic": Aspect("typography", "italic {}", paint.type_switch, SWITCH),
    "underline": Aspect("typography", "underline {}", paint.type_switch, SWITCH),
    "tracking": Aspect("typography", "letter spacing {}", paint.type_number),
    "line_height": Aspect("typography", "line height {}", paint.type_number),
    "padding": Aspect("spacing", "padding {}", spacing.padding),
    "gap": Aspect("spacing", "gap {}", spacing.gap),
    "density": Aspect("spacing", "density {}", spacing.density),
    "unit": Aspect("spacing", "spacing unit {}", spacing.unit),
    "apart": Aspect("spacing", "apart from the blocks above and below", spacing.apart, SWITCH),
    "radius": Aspect("components", "corner radius {}", paint.radius, keywords="pill round"),
    "shadow": Aspect("components", "shadow {}", paint.shadow, "none yes subtle strong"),
    "border": Aspect("components", "border {}", paint.border),
    "min_contrast": Aspect("colors", "all text at a contrast of {} or more", paint.min_contrast),
    "min_size": Aspect("typography", "all text at {} or larger", paint.min_size),
    "stands_out": Aspect("components", "one stands out: {}"),
}
# Each field of the spec's sections, as a part's name and an aspect.
SECTION_FIELDS = {
    ("layout", "type"): ("page", "type"),
    ("layout", "columns"): ("page", "columns"),
    ("layout", "align"): ("page", "align"),
    ("colors", "background"): ("page", "color"),
    ("colors", "primary"): ("primary", "color"),
    ("colors", "accent"): ("accent", "color"),
    ("colors", "text"): ("text", "text_color"),
    ("colors", "heading"): ("headings", "text_color"),
    ("colors", "link"): ("links", "text_color"),
    ("colors", "palette"): ("page", "palette"),
    ("colors", "min_contrast"): ("page", "min_contrast"),
    ("typography", "min_size"): ("page", "min_size"),
    ("typography", "family"): ("page", "family"),
    ("typography", "size"): ("text", "font_size"),
    ("typography", "scale"): ("text", "font_size"),
    ("typography", "weight"): ("text", "weight"),
    ("typography", "line_height"): ("text", "line_height"),
    ("typography", "heading_family"): ("headings", "family"),
    ("typography", "heading_size"): ("headline", "font_size"),
    ("typography", "heading_weight"): ("headings", "weight"),
    ("spacing", "density"): ("page", "density"),
    ("spacing", "unit"): ("page", "unit"),
    ("spacing", "padding"): ("boxes", "padding"),
    ("spacing", "gap"): ("page", "gap"),
    ("spacing", "radius"): ("boxes", "radius"),
}


def check_value(aspect: str, value: str) -> None:
    """Raises ValueError, saying what the aspect takes."""
    if choices := ASPECTS[aspect].choices.split():
        if not set(value.split() if aspect == "side" else [value]) <= set(choices):
            raise ValueError(f"write one of {', '.join(choices)}")
    elif aspect in RELATIONS:
        if value not in NOUNS:
            raise ValueError('write a kind of region or component, such as "header"')
    elif aspect in ("min_contrast", "min_size"):
        if least_of(value) > 21 and aspect == "min_contrast":
            raise ValueError("no contrast is over 21")
    elif aspect == "stands_out":
        if value not in SWITCH.split() and not PLACE.fullmatch(value):
            raise ValueError("write yes, none, first, middle, last or a number")
    elif aspect.endswith(("color", "background")):
        color_goal(value)
    elif aspect == "columns" and GRID_SHAPE.fullmatch(value):
        return
    elif aspect not in ("label", "purpose", "family") and value not in ASPECTS[aspect].keywords.split():
        span_of(aspect, value)


def is_usable(kind: str, aspect: str, value: str) -> bool:
    try:
        check_value(aspect, value)
    except ValueError:
        return False
    if kind == "text":
        return aspect not in ("count", "height", "sticky")
    is_abstract = kind in ("page", "primary", "accent")
    return not (is_abstract and aspect in ("count", "side", "height", "sticky", *RELATIONS))
