"""What can be asserted of a part: each aspect's dimension, its wording and the values that it takes."""

import re

from makeready.models.goal import Dimension
from makeready.perception.colors import color_goal
from makeready.perception.lengths import span_of
from makeready.perception.small_words import RELATIONS
from makeready.perception.vocabulary import NOUNS

ASPECTS: dict[str, tuple[Dimension, str]] = {
    "count": ("components", "{} of them"),
    "label": ("components", "says {}"),
    "purpose": ("components", "for {}"),
    "length": ("components", "{} wording"),
    "side": ("layout", "at the {}"),
    "above": ("layout", "above the {}"),
    "below": ("layout", "below the {}"),
    "beside": ("layout", "beside the {}"),
    "left_of": ("layout", "left of the {}"),
    "right_of": ("layout", "right of the {}"),
    "behind": ("layout", "behind the {}"),
    "type": ("layout", "{} layout"),
    "columns": ("layout", "{} across"),
    "width": ("layout", "width {}"),
    "height": ("layout", "height {}"),
    "sticky": ("layout", "sticky {}"),
    "align": ("layout", "aligned {}"),
    "color": ("colors", "color {}"),
    "text_color": ("colors", "text color {}"),
    "border_color": ("colors", "border color {}"),
    "gradient": ("colors", "gradient {}"),
    "filled": ("colors", "filled {}"),
    "striped": ("colors", "striped {}"),
    "palette": ("colors", "{} palette"),
    "family": ("typography", "face {}"),
    "font_size": ("typography", "font size {}"),
    "weight": ("typography", "weight {}"),
    "case": ("typography", "{} letters"),
    "italic": ("typography", "italic {}"),
    "underline": ("typography", "underline {}"),
    "tracking": ("typography", "letter spacing {}"),
    "line_height": ("typography", "line height {}"),
    "padding": ("spacing", "padding {}"),
    "gap": ("spacing", "gap {}"),
    "density": ("spacing", "density {}"),
    "unit": ("spacing", "spacing unit {}"),
    "radius": ("components", "corner radius {}"),
    "shadow": ("components", "shadow {}"),
    "border": ("components", "border {}"),
}
GRID_SHAPE = re.compile(r"(\d\d?)x(\d\d?)")
_SWITCH = ("yes", "none")
CHOICES = {
    "side": ("left", "right", "top", "bottom", "center"),
    "type": ("grid", "flex", "stack", "horizontal", "vertical", "alternating"),
    "align": ("left", "center", "right"),
    "palette": ("monochrome", "minimal", "colorful"),
    "length": ("short", "long"),
    "case": ("uppercase", "lowercase", "mixed"),
    "shadow": ("none", "yes", "subtle", "strong"),
    "sticky": _SWITCH,
    "gradient": _SWITCH,
    "filled": _SWITCH,
    "striped": _SWITCH,
    "italic": _SWITCH,
    "underline": _SWITCH,
}
KEYWORDS = {"width": ("full", "narrow", "wide"), "height": ("full",), "radius": ("pill", "round")}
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
    if aspect in CHOICES:
        if not set(value.split() if aspect == "side" else [value]) <= set(CHOICES[aspect]):
            raise ValueError(f"write one of {', '.join(CHOICES[aspect])}")
    elif aspect in RELATIONS:
        if value not in NOUNS:
            raise ValueError('write a kind of region or component, such as "header"')
    elif aspect.endswith("color"):
        color_goal(value)
    elif aspect == "columns" and GRID_SHAPE.fullmatch(value):
        return
    elif aspect not in ("label", "purpose", "family") and value not in KEYWORDS.get(aspect, ()):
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
