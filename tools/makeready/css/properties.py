"""The one table of CSS properties. Other files ask a property's row, and never test its name."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from makeready.models.repair import DifferenceKind

ValueKind = Literal["length", "tracks", "color", "keyword", "number", "family", "image", "shadow", "time", "other"]
Role = Literal[
    "margin", "padding", "gap", "size", "limit", "offset", "border", "radius", "tracks",
    "type-size", "tracking", "leading", "type", "flow", "paint", "fitting", "other",
]  # fmt: skip
Subject = Literal["any", "text", "container", "flex", "item", "block", "image", "pictured", "list-item"]
ACROSS, DOWN = 0, 1
# In the order of `Box.edges`, and in the order of a shorthand's values.
SIDES = ("left", "top", "right", "bottom")
CLOCKWISE = ("top", "right", "bottom", "left")
# As they fall in horizontal, left-to-right text.
LOGICAL_SIDES = {"left": "inline-start", "top": "block-start", "right": "inline-end", "bottom": "block-end"}
LOGICAL_CORNERS = {
    "top-left": "start-start", "top-right": "start-end", "bottom-right": "end-end", "bottom-left": "end-start",
}  # fmt: skip
FAR_BELOW_ZERO = -2000


@dataclass(frozen=True)
class Property:
    name: str
    kind: ValueKind = "other"
    role: Role = "other"
    axis: int | None = None
    """The way in which it moves things."""
    twins: tuple[str, ...] = ()
    """Its logical name, and any older one."""
    inherited: bool = False
    keywords: tuple[str, ...] = ()
    least: float = 0
    step: float = 1
    """The finest change of a length that is worth a picture."""
    alike: str | None = None
    """The shorthand whose parts people give one value."""
    difference: DifferenceKind | None = None
    """What a wrong value is reported as. None where it is told by what it moves."""
    hint: str | None = None
    """A pattern for the names of custom properties that could hold its value."""
    on: Subject = "any"
    """The elements on which it does anything."""
    addable: tuple[str, ...] = ()
    """The keywords worth trying where no rule sets it."""
    usual: str | None = None
    """The shorthand that people write for it."""

    @property
    def is_spacing(self) -> bool:
        return self.role in ("margin", "padding", "gap")

    @property
    def is_layout_length(self) -> bool:
        return self.is_spacing or self.role in ("size", "limit", "offset", "border", "tracks", "leading")

    @property
    def is_width(self) -> bool:
        return self.role in ("size", "limit") and self.axis == ACROSS

    @property
    def is_dimension(self) -> bool:
        return self.name in ("width", "height")

    @property
    def is_maximum(self) -> bool:
        return self.name.startswith("max-")

    @property
    def opposite(self) -> str | None:
        """The margin or padding on the other side of the box."""
        if self.role not in ("margin", "padding"):
            return None
        return f"{self.role}-{SIDES[SIDES.index(self.name.partition('-')[2]) ^ 2]}"

    @property
    def is_ink(self) -> bool:
        return self.difference == "text-color"

    @property
    def is_fill(self) -> bool:
        return self.difference == "fill"

    @property
    def aligns_text(self) -> bool:
        return (self.role, self.on, self.axis) == ("flow", "text", ACROSS)

    @property
    def only_wraps(self) -> bool:
        return (self.role, self.on, self.axis) == ("flow", "text", None)

    @property
    def only_paints(self) -> bool:
        return self.role in ("paint", "radius", "fitting")


def _sides(pattern: str, kind: ValueKind, role: Role, logical: str = "", **more: Any) -> list[Property]:
    return [
        Property(
            pattern.format(side), kind, role, place % 2, ((logical or pattern).format(LOGICAL_SIDES[side]),), **more
        )
        for place, side in enumerate(SIDES)
    ]


def _sizes(prefix: str, role: Role, across: tuple[str, ...], down: tuple[str, ...], least: float) -> list[Property]:
    axes = (("width", "inline", across, "border"), ("height", "block", down, "line"))
    return [
        Property(
            f"{prefix}{name}", "length", role, axis, (f"{prefix}{logical}-size",), keywords=words, least=least,
            hint=f"{prefix}{name}" if prefix else rf"(?<!font-)size$|(?<!{other}-){name}",
        )
        for axis, (name, logical, words, other) in enumerate(axes)
    ]  # fmt: skip


def _choice(name: str, role: Role, on: Subject, common: str, rare: str, **more: Any) -> Property:
    words = tuple(common.split())
    return Property(name, "keyword", role, keywords=(*words, *rare.split()), on=on, addable=words, **more)


_ROWS = [
    *_sides("margin-{}", "length", "margin", keywords=("auto",), least=FAR_BELOW_ZERO, hint="margin|spac|gap|gutter"),
    *_sides("padding-{}", "length", "padding", hint="pad|spac|gap|gutter|^(?!.*(font|text)).*-p[xy]?$"),
    Property("row-gap", "length", "gap", DOWN, ("grid-row-gap",), hint="gap|gutter|spac"),
    Property("column-gap", "length", "gap", ACROSS, ("grid-column-gap",), hint="gap|gutter|spac"),
    *_sizes("", "size", ("auto", "100%"), ("auto", "100%"), 1),
    *_sizes("min-", "limit", ("0", "100%"), ("0", "100%", "100vh"), 0),
    *_sizes("max-", "limit", ("none", "100%"), ("none", "100%"), 1),
    Property("aspect-ratio"),
    Property("flex-basis", "length", "size", ACROSS, keywords=("auto",), least=1),
    *_sides("{}", "length", "offset", "inset-{}", least=FAR_BELOW_ZERO),
    Property("text-indent", "length", "offset", ACROSS, inherited=True, keywords=("0",)),
    *_sides("border-{}-width", "length", "border", alike="border-width", difference="border"),
    *_sides("border-{}-style", "keyword", "other", difference="border"),
    *_sides("border-{}-color", "color", "paint", alike="border-color", difference="border"),
    *(
        Property(
            f"border-{corner}-radius", "length", "radius", twins=(f"border-{logical}-radius",), alike="border-radius",
            difference="radius", hint="radi|round",
        )
        for corner, logical in LOGICAL_CORNERS.items()
    ),
    Property("grid-template-columns", "tracks", "tracks", ACROSS, least=1),
    Property("grid-template-rows", "tracks", "tracks", DOWN, least=1),
    Property(
        "font-size", "length", "type-size", DOWN, inherited=True, least=1, step=0.5, difference="font-size",
        hint="font-?size|-fs$|text",
    ),
    Property(
        "font-weight", "number", "type", inherited=True, keywords=("400", "700"), difference="font-weight",
        hint="weight",
    ),
    Property("font-style", "keyword", "type", inherited=True, difference="typeface"),
    Property("font-variant-numeric", "keyword", "type", inherited=True, difference="typeface"),
    Property("font-family", "family", "type", inherited=True, difference="typeface"),
    Property(
        "letter-spacing", "length", "tracking", ACROSS, inherited=True, least=FAR_BELOW_ZERO, step=0.1,
        difference="letter-spacing",
    ),
    Property(
        "line-height", "length", "leading", DOWN, inherited=True, keywords=("normal", "inherit"), least=1,
        difference="line-height", hint="line-?height|leading",
    ),
    Property("text-transform", "keyword", "type", inherited=True, difference="words"),
    Property(
        "color", "color", "paint", inherited=True, difference="text-color",
        hint=r"(?<!bg)(?<!border)(?<!background)-color$|-fg$",
    ),
    Property("background-color", "color", "paint", difference="fill", hint="-bg(-color)?$|background"),
    Property("background-image", "image", "paint", keywords=("none",), difference="fill", hint="gradient"),
    Property("box-shadow", "shadow", "paint", keywords=("none",), difference="shadow", hint="(?<!text-)shadow"),
    Property(
        "text-shadow", "shadow", "paint", inherited=True, keywords=("none",), difference="shadow", hint="text-shadow",
        on="text",
    ),
    Property("text-decoration-line", "keyword", "paint", difference="appearance", usual="text-decoration"),
    Property("opacity", "number", "paint", difference="appearance"),
    Property("aspect-ratio", "other", "other", DOWN),
    _choice("text-align", "flow", "text", "center left right", "justify", axis=ACROSS, inherited=True),
    _choice("white-space", "flow", "text", "nowrap", "normal", inherited=True),
    _choice(
        "justify-content", "flow", "container", "center space-between flex-start flex-end", "space-around space-evenly"
    ),
    _choice("align-items", "flow", "container", "center flex-start flex-end stretch", "baseline"),
    _choice("align-content", "flow", "any", "", "center"),
    _choice("align-self", "flow", "item", "center flex-start flex-end", "stretch auto"),
    _choice("flex-direction", "flow", "flex", "row column", "row-reverse column-reverse"),
    _choice("flex-wrap", "flow", "flex", "wrap", "nowrap"),
    _choice("flex-grow", "flow", "item", "1", "0"),
    _choice("order", "flow", "item", "", "-1 0 1 2"),
    _choice("display", "flow", "any", "block inline-block flex", "inline-flex grid inline"),
    _choice("float", "flow", "block", "", "left right none", axis=ACROSS),
    _choice("vertical-align", "flow", "any", "", "middle top baseline bottom", axis=DOWN),
    _choice("box-sizing", "flow", "any", "", "border-box content-box"),
    _choice("border-collapse", "flow", "any", "", "collapse separate"),
    _choice("grid-column-end", "flow", "item", "", "auto", usual="grid-column"),
    _choice("object-fit", "fitting", "image", "cover contain", "fill", difference="appearance"),
    _choice("object-position", "fitting", "image", "top bottom", "center left right", difference="appearance"),
    _choice("background-size", "fitting", "pictured", "cover contain", "auto 100%", difference="appearance"),
    _choice("background-position", "fitting", "pictured", "center top bottom right left", "", difference="appearance"),
    _choice("background-repeat", "fitting", "pictured", "no-repeat", "repeat", difference="appearance"),
    _choice(
        "list-style-type", "fitting", "list-item", "none disc decimal", "", inherited=True, difference="appearance",
        usual="list-style",
    ),
]  # fmt: skip
PROPERTIES = {row.name: row for row in _ROWS}
CORNERS = tuple(f"border-{corner}-radius" for corner in LOGICAL_CORNERS)
BORDER_COLORS = tuple(f"border-{side}-color" for side in SIDES)
BORDER_WIDTHS = tuple(f"border-{side}-width" for side in SIDES)
LINE_PARTS = ("width", "style", "color")
_AXES = {"block": ("top", "bottom"), "inline": ("left", "right")}
# Shorthands for a width, a style and a color, with the sides that each is for.
BORDER_LINES = {
    "border": CLOCKWISE,
    **{f"border-{side}": (side,) for side in CLOCKWISE},
    **{f"border-{axis}": sides for axis, sides in _AXES.items()},
}
# Shorthands that list their longhands' values in order. One for all sides stands before those for two.
POSITIONAL: dict[str, tuple[str, ...]] = {
    **{box: tuple(f"{box}-{side}" for side in CLOCKWISE) for box in ("margin", "padding")},
    **{
        f"{box}-{axis}": tuple(f"{box}-{side}" for side in sides)
        for box in ("margin", "padding")
        for axis, sides in _AXES.items()
    },
    "gap": ("row-gap", "column-gap"),
    "inset": CLOCKWISE,
    "border-radius": CORNERS,
    **{f"border-{part}": tuple(f"border-{side}-{part}" for side in CLOCKWISE) for part in LINE_PARTS},
}
SHORTHANDS: dict[str, tuple[str, ...]] = {
    **POSITIONAL,
    **{
        name: tuple(f"border-{side}-{part}" for side in sides for part in LINE_PARTS)
        for name, sides in BORDER_LINES.items()
    },
    "font": ("font-style", "font-weight", "font-stretch", "font-size", "line-height", "font-family"),
    "background": tuple(f"background-{part}" for part in ("color", "image", "position", "size", "repeat")),
    "flex": ("flex-grow", "flex-shrink", "flex-basis"),
    "flex-flow": ("flex-direction", "flex-wrap"),
    "grid": ("grid-template-rows", "grid-template-columns"),
    "grid-template": ("grid-template-rows", "grid-template-columns"),
    "outline": tuple(f"outline-{part}" for part in LINE_PARTS),
    "place-items": ("align-items", "justify-items"),
    "place-content": ("align-content", "justify-content"),
    "list-style": ("list-style-type", "list-style-position"),
    "grid-column": ("grid-column-end", "grid-column-start"),
    "text-decoration": ("text-decoration-line", "text-decoration-color"),
    **{name: (f"{name}-duration", f"{name}-timing-function", f"{name}-delay") for name in ("transition", "animation")},
}
PHYSICAL = {"grid-gap": "gap"} | {twin: row.name for row in _ROWS for twin in row.twins}
_KINDS_BY_ENDING: dict[str, ValueKind] = {"color": "color", "duration": "time"}


# Browsers keep these in parts, which people do not write. One part tells which rule wins.
STORED_AS = {"white-space": "text-wrap-mode", "background-position": "background-position-x"}
_IN_PLACE = re.compile(
    r"opacity|visibility|.*color|.*shadow|(backdrop-)?filter|fill|stroke|background|border|outline|all|--.*"
)


def animates_in_place(name: str) -> bool:
    """Whether a transition or an animation of it changes how a thing looks, and not where it is."""
    return bool(_IN_PLACE.fullmatch(name))


def telling_part(name: str) -> str:
    """The longhand by which the cascade of `name` is followed."""
    return STORED_AS.get(name) or longhands(name)[0]


def is_custom(name: str) -> bool:
    return name.startswith("--")


def physical(name: str) -> str:
    return PHYSICAL.get(name, name)


def family_of(name: str) -> str:
    """Properties that one declaration may set together."""
    name = name.removeprefix("max-").removeprefix("min-")
    return "size" if name in ("width", "height") else "gap" if name.endswith("gap") else name.partition("-")[0]


def longhands(name: str) -> tuple[str, ...]:
    return SHORTHANDS.get(physical(name), (physical(name),))


@cache
def property_of(name: str) -> Property:
    """A shorthand has the row of its first part that has one. Any other name has a row that claims nothing."""
    rows = (PROPERTIES[each] for each in longhands(name) if each in PROPERTIES)
    kind = _KINDS_BY_ENDING.get(name.rpartition("-")[2], "other")
    return next(rows, Property(name, kind, inherited=is_custom(name)))


def named(*roles: Role) -> list[str]:
    return [row.name for row in _ROWS if row.role in roles]
