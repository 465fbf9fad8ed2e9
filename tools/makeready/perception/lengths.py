"""What a number or a loose size in a goal admits."""

import math
import re
from dataclasses import dataclass

TYPE_TOLERANCE = 2
SPACING_TOLERANCE = 4
TOLERANCES = {
    "font_size": TYPE_TOLERANCE, "radius": TYPE_TOLERANCE, "padding": SPACING_TOLERANCE, "gap": SPACING_TOLERANCE,
    "width": SPACING_TOLERANCE, "height": SPACING_TOLERANCE, "border": 0.5, "weight": 50, "line_height": 0.1,
}  # fmt: skip
# How far from "about 240px" a length may be.
ROUGHLY = 0.12
REM = 16
ENDLESS = math.inf
GRID_SHAPE = re.compile(r"(\d\d?)x(\d\d?)")


@dataclass(frozen=True)
class Span:
    low: float
    high: float
    aim: float
    """What a fix writes."""

    def admits(self, number: float) -> bool:
        return self.low - 0.01 <= number <= self.high + 0.01


_ROOM = {"tight": Span(0, 12, 8), "normal": Span(8, 24, 16), "relaxed": Span(20, ENDLESS, 32), "none": Span(0, 0, 0)}
_BODY = {
    "tiny": Span(0, 12, 12), "small": Span(0, 14.5, 13), "normal": Span(14, 18, 16), "large": Span(17, ENDLESS, 18),
    "huge": Span(22, ENDLESS, 24),
}  # fmt: skip
_TITLE = {
    "tiny": Span(0, 16, 14), "small": Span(0, 24, 20), "normal": Span(20, 40, 28), "large": Span(30, ENDLESS, 40),
    "huge": Span(48, ENDLESS, 64),
}  # fmt: skip
LOOSE = {
    "font_size": _BODY,
    "title_size": _TITLE,
    "padding": _ROOM,
    "gap": _ROOM,
    "density": _ROOM,
    "weight": {
        "thin": Span(0, 350, 300), "normal": Span(350, 500, 400), "medium": Span(450, 600, 500),
        "semibold": Span(550, 700, 600), "bold": Span(600, 1000, 700),
    },
    "line_height": {"tight": Span(0, 1.35, 1.2), "normal": Span(1.3, 1.65, 1.5), "relaxed": Span(1.5, ENDLESS, 1.7)},
    "tracking": {"tight": Span(-1, -0.015, -0.025), "normal": Span(0, 0.01, 0), "relaxed": Span(0.04, 9, 0.1)},
    "radius": {
        "none": Span(0, 1, 0), "rounded": Span(2, ENDLESS, 8), "small": Span(2, 8, 4), "large": Span(12, ENDLESS, 16),
        "rectangular": Span(0, 10, 4),
    },
    "border": {
        "none": Span(0, 0, 0), "yes": Span(0.5, ENDLESS, 1), "thin": Span(0.5, 1.5, 1), "thick": Span(2, ENDLESS, 3),
    },
    "height": {"small": Span(0, 40, 32), "large": Span(44, ENDLESS, 52)},
}  # fmt: skip
# Other words for the same sizes, tried in order.
ALIASES = {
    "compact": ("tight", "small"), "dense": ("tight", "small"), "tight": ("small",), "small": ("tight", "thin"),
    "tiny": ("tight", "small"), "spacious": ("relaxed", "large"), "relaxed": ("large",), "large": ("relaxed", "thick"),
    "huge": ("relaxed", "large"), "medium": ("normal", "rounded"), "regular": ("normal",), "light": ("thin",),
    "subtle": ("small", "thin"), "strong": ("thick", "bold"), "square": ("none",), "yes": ("rounded",),
    "thick": ("bold",), "bold": ("thick",), "wide": ("relaxed",), "short": ("small",), "long": ("large",),
    "tall": ("large",), "narrow": ("tight",),
}  # fmt: skip
_NUMBER = r"(\d{1,5}(?:\.\d+)?|\.\d+)\s*(px|rem|em|pt)?"
_UNITS = {"rem": REM, "em": REM, "pt": 4 / 3}


def span_of(aspect: str, value: str) -> Span:
    """Raises ValueError for a value that means nothing for the aspect."""
    text, loose = value.strip().lower(), LOOSE.get(aspect, {})
    if word := next((each for each in (text, *ALIASES.get(text, ())) if each in loose), None):
        return loose[word]
    if found := re.fullmatch(rf"{_NUMBER}\s*(?:-|\u2013|to)\s*{_NUMBER}", text):
        low, high = sorted((_pixels(found[1], found[2] or found[4]), _pixels(found[3], found[4])))
        return Span(low, high, round((low + high) / 2, 1))
    if found := re.fullmatch(rf"about {_NUMBER}", text):
        number = _pixels(found[1], found[2])
        slack = max(ROUGHLY * number, TOLERANCES.get(aspect, 0))
        return Span(number - slack, number + slack, number)
    if found := re.fullmatch(rf"(>=|<=|>|<|at least|at most)?\s*{_NUMBER}(\+)?", text):
        number, sign = _pixels(found[2], found[3]), ">=" if found[4] else found[1]
        if sign in (">=", ">", "at least"):
            return Span(number + (sign == ">") / 10, ENDLESS, number + (sign == ">"))
        if sign:
            return Span(0, number - (sign == "<") / 10, number - (sign == "<"))
        slack = TOLERANCES.get("font_size" if aspect == "title_size" else aspect, 0)
        return Span(number - slack, number + slack, number)
    words = f", or one of {', '.join(loose)}" if loose else ""
    raise ValueError(f'write a number, a range such as "14-16" or ">= 24"{words}')


def _pixels(number: str, unit: str | None) -> float:
    return float(number) * _UNITS.get(unit or "px", 1)


def least_of(value: str) -> float:
    """A minimum, such as "14px", ">= 14" or "4.5:1". Raises ValueError."""
    if found := re.fullmatch(rf"(?:>=|at least)?\s*{_NUMBER}(?:\+|\s*:\s*1)?", value.strip().lower()):
        return _pixels(found[1], found[2])
    raise ValueError('write a number, such as "4.5" or "14px"')
