"""Which of Tailwind's classes set which properties."""

from dataclasses import dataclass, field

from makeready.css.properties import POSITIONAL, longhands

_SIDES = {
    "": ("top", "right", "bottom", "left"), "x": ("left", "right"), "y": ("top", "bottom"),
    "t": ("top",), "r": ("right",), "b": ("bottom",), "l": ("left",), "s": ("left",), "e": ("right",),
}  # fmt: skip
_CORNERS = {
    "": ("top-left", "top-right", "bottom-right", "bottom-left"), "t": ("top-left", "top-right"),
    "b": ("bottom-left", "bottom-right"), "l": ("top-left", "bottom-left"), "r": ("top-right", "bottom-right"),
    "tl": ("top-left",), "tr": ("top-right",), "br": ("bottom-right",), "bl": ("bottom-left",),
}  # fmt: skip
_FRACTIONS = {
    f"{part}/{whole}": f"{100 * part / whole:.4f}%" for whole in (2, 3, 4, 5, 6, 12) for part in range(1, whole)
}
_AUTO = {"auto": "auto"}
_SHARES = {"full": "100%", **_FRACTIONS}
_OFFSETS = {**_AUTO, **_SHARES}
_SIZES = {"fit": "fit-content", "min": "min-content", "max": "max-content", **_SHARES}
_HEIGHTS = {**_SIZES, "screen": "100vh", "dvh": "100dvh", "svh": "100svh"}
_WIDTHS = {**_SIZES, "screen": "100vw"}
_PAINTS = {"transparent": "transparent", "current": "currentcolor", "inherit": "inherit"}
_LINES = {"": "1px", **{str(width): f"{width}px" for width in (0, 2, 4, 8)}}
_TRACKS = {"none": "none", **{str(count): f"repeat({count}, minmax(0, 1fr))" for count in range(1, 13)}}
_ORDERS = {"first": "-9999", "last": "9999", "none": "0", **{str(place): str(place) for place in range(1, 13)}}
_DURATIONS = {str(time): f"{time}ms" for time in (0, 75, 100, 150, 200, 300, 500, 700, 1000)}
_SPANS = {"auto": "auto", "span-full": "1 / -1", **{f"span-{n}": f"span {n} / span {n}" for n in range(1, 13)}}


@dataclass(frozen=True, eq=False)
class ClassFamily:
    """The classes `root-*`. Those of one `group` share their values, and set different sides or the same."""

    root: str
    sets: tuple[str, ...]
    group: str
    scales: tuple[str, ...] = ()
    """The theme's scales that it takes values from, the preferred first."""
    fixed: dict[str, str] = field(default_factory=dict)
    hint: str = ""
    """The type that an arbitrary value must state where its form does not show it."""
    of_children: bool = False

    @property
    def shorthand(self) -> str:
        """The one that says what it sets, where there is one."""
        return next((name for name, parts in POSITIONAL.items() if set(parts) == set(self.sets)), self.sets[0])


def _single(root: str, prop: str, *scales: str, fixed: dict[str, str] | None = None, hint: str = "") -> ClassFamily:
    return ClassFamily(root, (prop,), prop, scales, fixed or {}, hint)


def _sided(stem: str, joint: str, prop: str, *scales: str, fixed: dict[str, str], hint: str = "") -> list[ClassFamily]:
    return [
        ClassFamily(stem + joint * bool(letter) + letter, tuple(map(prop.format, sides)), prop, scales, fixed, hint)
        for letter, sides in (_CORNERS if stem == "rounded" else _SIDES).items()
    ]


# A named text size brings a line height, so these two are chosen together.
TEXT_SIZE = _single("text", "font-size", "text", hint="length")
LEADING = _single("leading", "line-height", "leading", "spacing", fixed={"none": "1"})
FAMILIES = [
    *_sided("p", "", "padding-{}", "spacing", fixed={}),
    *_sided("m", "", "margin-{}", "spacing", fixed=_AUTO),
    *_sided("rounded", "-", "border-{}-radius", "radius", fixed={"none": "0px", "full": "9999px"}),
    *_sided("border", "-", "border-{}-width", fixed=_LINES, hint="length"),
    *_sided("border", "-", "border-{}-color", "border-color", "color", fixed=_PAINTS, hint="color"),
    *(ClassFamily(root, sets, "gap", ("spacing",)) for root, sets in
      {"gap": ("row-gap", "column-gap"), "gap-x": ("column-gap",), "gap-y": ("row-gap",)}.items()),
    *(ClassFamily(f"inset-{x}".rstrip("-"), _SIDES[x], "inset", ("spacing",), _OFFSETS) for x in ("", "x", "y")),
    *(ClassFamily(side, (side,), "inset", ("spacing",), _OFFSETS) for side in _SIDES[""]),
    ClassFamily("size", ("width", "height"), "size", ("spacing",), _AUTO | _SIZES),
    ClassFamily("w", ("width",), "size", ("spacing",), _AUTO | _WIDTHS),
    ClassFamily("h", ("height",), "size", ("spacing",), _AUTO | _HEIGHTS),
    _single("max-w", "max-width", "container", "spacing", fixed={**_WIDTHS, "none": "none", "prose": "65ch"}),
    _single("min-w", "min-width", "spacing", fixed=_AUTO | _WIDTHS),
    _single("max-h", "max-height", "spacing", fixed={**_HEIGHTS, "none": "none"}),
    _single("min-h", "min-height", "spacing", fixed=_AUTO | _HEIGHTS),
    _single("basis", "flex-basis", "spacing", fixed=_OFFSETS),
    _single("indent", "text-indent", "spacing"),
    TEXT_SIZE,
    _single("text", "color", "text-color", "color", fixed=_PAINTS, hint="color"),
    _single("font", "font-weight", "font-weight"),
    _single("font", "font-family", "font", hint="family-name"),
    LEADING,
    _single("tracking", "letter-spacing", "tracking"),
    _single("bg", "background-color", "background-color", "color", fixed=_PAINTS, hint="color"),
    _single("bg", "background-image", fixed={"none": "none"}, hint="image"),
    *(_single(stop, f"--tw-gradient-{stop}", "color", fixed=_PAINTS) for stop in ("from", "via", "to")),
    _single("fill", "fill", "color", fixed=_PAINTS),
    _single("stroke", "stroke", "color", fixed=_PAINTS),
    _single("decoration", "text-decoration-color", "color", fixed=_PAINTS),
    _single("shadow", "box-shadow", "shadow", fixed={"none": "none"}),
    _single("opacity", "opacity", fixed={str(share): f"{share / 100:g}" for share in range(0, 101, 5)}),
    _single("grid-cols", "grid-template-columns", fixed=_TRACKS),
    _single("grid-rows", "grid-template-rows", fixed=_TRACKS),
    _single("col", "grid-column-end", fixed=_SPANS),
    _single("row", "grid-row", fixed=_SPANS),
    _single("order", "order", fixed=_ORDERS),
    _single("aspect", "aspect-ratio", fixed={"auto": "auto", "square": "1 / 1", "video": "16 / 9"}),
    _single("z", "z-index", fixed={**_AUTO, **{str(n): str(n) for n in range(0, 51, 10)}}),
    _single("duration", "transition-duration", fixed=_DURATIONS),
    ClassFamily("space-y", ("margin-top", "margin-bottom"), "space-y", ("spacing",), of_children=True),
    ClassFamily("space-x", ("margin-left", "margin-right"), "space-x", ("spacing",), of_children=True),
    ClassFamily("divide", longhands("border-color"), "divide", ("color",), _PAINTS, of_children=True),
]  # fmt: skip


def _words(prefix: str, values: str, **others: str) -> dict[str, str]:
    """`others` has the classes that are not named after their values, with `_` for `-`."""
    named = {name.replace("_", "-"): value for name, value in others.items()}
    return {prefix + name: value for name, value in ({each: each for each in values.split()} | named).items()}


_SPREAD = {
    "start": "flex-start",
    "end": "flex-end",
    "between": "space-between",
    "around": "space-around",
    "evenly": "space-evenly",
}
_DISPLAYS = "block inline-block inline flex inline-flex grid inline-grid contents table flow-root list-item"
KEYWORDS: dict[str, dict[str, str]] = {
    "display": _words("", _DISPLAYS, hidden="none"),
    "position": _words("", "static fixed absolute relative sticky"),
    "text-align": _words("text-", "left center right justify start end"),
    "justify-content": _words("justify-", "center normal stretch", **_SPREAD),
    "align-content": _words("content-", "center normal stretch", **_SPREAD),
    "align-items": _words("items-", "center baseline stretch", start="flex-start", end="flex-end"),
    "align-self": _words("self-", "auto center baseline stretch", start="flex-start", end="flex-end"),
    "justify-items": _words("justify-items-", "start end center stretch"),
    "justify-self": _words("justify-self-", "auto start end center stretch"),
    "flex-direction": _words("flex-", "row row-reverse", col="column", col_reverse="column-reverse"),
    "flex-wrap": _words("flex-", "wrap wrap-reverse nowrap"),
    "flex": {"flex-1": "1", "flex-auto": "auto", "flex-none": "none"},
    "flex-grow": {"grow": "1", "grow-0": "0"},
    "flex-shrink": {"shrink": "1", "shrink-0": "0"},
    "text-transform": _words("", "uppercase lowercase capitalize", normal_case="none"),
    "font-style": _words("", "italic", not_italic="normal"),
    "font-variant-numeric": _words("", "tabular-nums", normal_nums="normal"),
    "text-decoration-line": _words("", "underline overline line-through", no_underline="none"),
    "white-space": _words("whitespace-", "normal nowrap pre pre-line pre-wrap break-spaces"),
    "text-wrap": _words("text-", "wrap nowrap balance pretty"),
    "vertical-align": _words("align-", "baseline top middle bottom text-top text-bottom"),
    "list-style-type": _words("list-", "none disc decimal"),
    "list-style-position": _words("list-", "inside outside"),
    "object-fit": _words("object-", "contain cover fill none scale-down"),
    "object-position": _words("object-", "top bottom center left right"),
    "background-size": _words("bg-", "auto cover contain"),
    "background-position": _words("bg-", "top bottom center left right"),
    "background-repeat": _words("bg-", "repeat no-repeat"),
    "overflow": _words("overflow-", "auto hidden clip visible scroll"),
    "border-style": _words("border-", "solid dashed dotted double none"),
    "box-sizing": {"box-border": "border-box", "box-content": "content-box"},
    "float": _words("float-", "left right none"),
    "visibility": _words("", "visible", invisible="hidden"),
}  # fmt: skip
KEYWORD_PROPERTIES = {name: prop for prop, names in KEYWORDS.items() for name in names}
# What the search may call a property that a class sets under another name.
ALIASES = {
    "text-decoration": "text-decoration-line", "list-style": "list-style-type",
    "grid-column": "grid-column-end", "--tw-leading": "line-height",
    "--tw-font-weight": "font-weight", "--tw-tracking": "letter-spacing", "--tw-shadow": "box-shadow",
}  # fmt: skip


def family_for(longhand: str) -> ClassFamily | None:
    """The one that sets just this property."""
    return next((each for each in FAMILIES if each.sets == (longhand,)), None)


def covering(group: str, wanted: set[str], *, logical: bool = False) -> list[ClassFamily]:
    """The fewest families of a group that set just `wanted`."""
    found = []
    members = [each for each in FAMILIES if each.group == group]
    for family in sorted(members, key=lambda each: (-len(each.sets), (each.root[-1] in "se") != logical)):
        if set(family.sets) <= wanted:
            found.append(family)
            wanted = wanted - set(family.sets)
    return found
