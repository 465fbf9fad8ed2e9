"""Utility classes: recognize one, and name the class that says another value."""

import re
from dataclasses import dataclass
from functools import lru_cache

from coloraide import Color

from makeready.css.properties import longhands
from makeready.css.selectors import leading_class, listed

# A color read from a comp is rounded, and the theme's is converted from OKLCH.
SAME_COLOR_STEP = 1.5
# A ready-made sheet has no arbitrary values, so a class this near is better than redefining one.
NEAR_PIXELS = 0.5
_SIDES = {"": "", "t": "-top", "r": "-right", "b": "-bottom", "l": "-left", "x": "-inline", "y": "-block"}
# Tailwind's prefix for each property that is set on its spacing scale, then for the others.
_SPACED = {
    **{f"{box}{side}": f"{box[0]}{letter}" for box in ("margin", "padding") for letter, side in _SIDES.items()},
    "gap": "gap", "row-gap": "gap-y", "column-gap": "gap-x", "width": "w", "height": "h", "max-width": "max-w",
    "min-width": "min-w", "max-height": "max-h", "min-height": "min-h", "top": "top", "right": "right",
    "bottom": "bottom", "left": "left", "flex-basis": "basis",
}  # fmt: skip
_PREFIXES = {
    **_SPACED, "font-size": "text", "color": "text", "font-weight": "font", "font-family": "font",
    "line-height": "leading", "letter-spacing": "tracking", "background-color": "bg", "border-radius": "rounded",
    "border-color": "border", "border-width": "border", "box-shadow": "shadow", "opacity": "opacity",
    "grid-template-columns": "grid-cols", "grid-template-rows": "grid-rows", "text-align": "text",
}  # fmt: skip
_BOOTSTRAP_PREFIXES = ("ms", "me", "ps", "pe", "fs", "fw", "lh", "row-gap", "column-gap")
_FAMILIES = sorted({*_PREFIXES.values(), *_BOOTSTRAP_PREFIXES, "size"}, key=len, reverse=True)
_UTILITY = re.compile(rf"((?:.*:)?!?)-?({'|'.join(_FAMILIES)})(-(?:sm|md|lg|xl|xxl)(?=-))?(-.+?)?(!?)")
_HINTS = {"font-size": "length", "color": "color", "border-color": "color", "font-family": "family-name"}
_TEXT_SIZES = (12, 14, 16, 18, 20, 24, 30, 36, 48, 60, 72, 96, 128)
_TEXT_NAMES = ("xs", "sm", "base", "lg", "xl", *(f"{step}xl" for step in range(2, 10)))
_WEIGHT_NAMES = ("thin", "extralight", "light", "normal", "medium", "semibold", "bold", "extrabold", "black")
_LEADINGS = {"1": "none", "1.25": "tight", "1.375": "snug", "1.5": "normal", "1.625": "relaxed", "2": "loose"}
_TRACKINGS = {"-0.05em": "tighter", "-0.025em": "tight", "0.025em": "wide", "0.05em": "wider", "0.1em": "widest"}
_SHARED_RADII = {0: "none", 6: "md", 8: "lg", 12: "xl", 16: "2xl", 24: "3xl"}
_V3_STEPS = {*range(13), 0.5, 1.5, 2.5, 3.5, 14, 16, *range(20, 65, 4), 72, 80, 96}
_THEME_VARIABLE = re.compile(
    r"var\(--(?:color|text|font-weight|font|radius|leading|tracking|shadow|container)-([\w-]+)\)"
)


@dataclass(frozen=True)
class Utility:
    name: str
    variants: str
    breakpoint: str
    flag: str
    said: dict[str, str]
    sheet: str


@dataclass(frozen=True)
class Scale:
    """The CSS that defines a page's utilities and theme, later text winning, and its root font size."""

    css: str
    rem: float

    @property
    def step(self) -> float:
        """One step of Tailwind's spacing scale, in pixels."""
        units = re.findall(r"--spacing:\s*([^;}]+)", self.css)
        return (_pixels(units[-1], self.rem) if units else None) or self.rem / 4


def is_tailwind(sheet: str) -> bool:
    return "tailwindcss v" in sheet or "--tw-ring-offset-shadow" in sheet


def utility_of(selector: str, said: dict[str, str], sheet: str, important: bool) -> Utility | None:
    """The class that a rule defines, if it is a framework's utility."""
    if len(listed(selector)) > 1 or not (parts := _UTILITY.fullmatch(leading_class(selector) or "")):
        return None
    styles = any(_styled_by(parts[2]).intersection(longhands(name)) for name in said)
    fits = len(said) <= 3 and styles if is_tailwind(sheet) else len(said) <= 2 and important
    return Utility(parts[0], parts[1], parts[3] or "", parts[5], said, sheet) if fits else None


def _styled_by(family: str) -> frozenset[str]:
    names = {"size": ["width"], "ms": ["margin"], "me": ["margin"], "ps": ["padding"], "pe": ["padding"]}.get(family)
    return frozenset().union(*map(longhands, names or [name for name, each in _PREFIXES.items() if each == family]))


def replacement(utility: Utility, prop: str, value: str, scale: Scale) -> str | None:
    """The classes to write in its place. It stays among them if it also sets something else."""
    whole = set().union(*map(longhands, utility.said)) <= set(longhands(prop)) or prop == "font-size"
    if is_tailwind(utility.sheet):
        plain = tailwind_class(prop, value, scale)
        # A named size brings its own line height. An arbitrary one would drop the old size's.
        loses_leading = prop == "font-size" and plain.endswith("]")
        leading = _leading(utility.said.get("line-height", ""), scale) if loses_leading else ""
        new: str | None = utility.variants + plain + leading + utility.flag
    else:
        new = _defined_class(utility.breakpoint, prop, value, scale)
    return new and (new if whole else f"{utility.name} {new}")


def _leading(value: str, scale: Scale) -> str:
    if variable := re.search(r"--text-[\w-]+--line-height", value):
        value = "".join(re.findall(rf"{variable[0]}:([^;}}]+)", scale.css)[-1:])
    if ratio := re.fullmatch(r"\s*calc\(([\d.]+)\s*/\s*([\d.]+)\)", value):
        value = f"{float(ratio[1]) / float(ratio[2]):.4g}"
    return f"/[{''.join(value.split())}]" if value else ""


def _defined_class(breakpoint: str, prop: str, value: str, scale: Scale) -> str | None:
    """A class of a ready-made sheet that says just this."""
    one_liners = r"(?<![^\s{}])\.([\w-]+)\s*\{(?:\s*--[^;{}]*;)*\s*([\w-]+)\s*:([^;{}!]+)!important;?\s*\}"
    for name, declared, written in re.findall(one_liners, scale.css):
        parts = _UTILITY.fullmatch(name)
        fits = parts and (parts[3] or "") == breakpoint and longhands(declared) == longhands(prop)
        if fits and _same(written.strip(), value, scale.rem, NEAR_PIXELS):
            return str(name)
    return None


def says(name: str, prop: str) -> bool:
    """Whether the Tailwind class `name`, with no variant, sets just `prop`."""
    parts = _UTILITY.fullmatch(name)
    return parts is not None and not parts[1] and _styled_by(parts[2]) == set(longhands(prop))


def tailwind_class(prop: str, value: str, scale: Scale) -> str:
    if multiple := re.fullmatch(r"calc\(var\(--spacing\)\s*\*\s*(-?\d*\.?\d+)\)", value):
        value = f"{float(multiple[1]) * scale.step:g}px"
    arbitrary = re.sub(r"\s+", "_", re.sub(r",\s+", ",", value.replace("_", r"\_")).replace('"', "'"))
    prefix = next((each for name, each in _PREFIXES.items() if longhands(name) == longhands(prop)), None)
    if prefix is None:
        return f"[{prop}:{arbitrary}]"
    if prefix in _SPACED.values() and (steps := _spacing_steps(value, scale)) is not None:
        return f"{'-' * (steps < 0)}{prefix}-{abs(steps):g}"
    if step := _theme_step(prop, value, scale):
        return f"{prefix}-{step}"
    ambiguous = prop in _HINTS and (prop == "font-family" or value.startswith("var("))
    return f"{prefix}-[{f'{_HINTS[prop]}:' if ambiguous else ''}{arbitrary}]"


def _spacing_steps(value: str, scale: Scale) -> float | None:
    if (length := _pixels(value, scale.rem)) is None:
        return None
    steps = length / scale.step
    return steps if (steps % 0.5 == 0 if "--spacing:" in scale.css else abs(steps) in _V3_STEPS) else None


def _theme_step(prop: str, value: str, scale: Scale) -> str | None:
    """The name that the page's theme, or else the default one, has for `value`."""
    if variable := _THEME_VARIABLE.fullmatch(value):
        return variable[1]
    spaces = {"font-size": "text", "border-radius": "radius", "max-width": "container", "letter-spacing": "tracking"}
    space = "color" if prop.endswith("color") else spaces.get(prop, prop)
    theme = dict(re.findall(rf"--{re.escape(space)}-((?:(?!--)[\w-])+):\s*([^;}}]+)", scale.css))
    if named := next((name for name, written in reversed(theme.items()) if _same(written, value, scale.rem)), None):
        return str(named)
    defaults: dict[str, dict[str, str]] = {
        "font-size": {f"{size / 16}rem": name for size, name in zip(_TEXT_SIZES, _TEXT_NAMES, strict=True)},
        "font-weight": {f"{place}00": name for place, name in enumerate(_WEIGHT_NAMES, 1)},
        "border-radius": {f"{size / 16}rem": name for size, name in _SHARED_RADII.items()},
        "line-height": _LEADINGS,
        "letter-spacing": _TRACKINGS,
        "text-align": {side: side for side in ("left", "center", "right", "justify")},
    }
    names = (name for written, name in defaults.get(prop, {}).items() if _same(written, value, scale.rem))
    return next((name for name in names if name not in theme), None)


def _pixels(value: str, rem: float) -> float | None:
    found = re.fullmatch(r"(-?\d*\.?\d+)(px|rem)|0", value.strip())
    return None if not found else round(float(found[1] or 0) * (rem if found[2] == "rem" else 1), 3)


@lru_cache(maxsize=1024)
def _channels(value: str) -> list[float] | None:
    found = Color.match(value.strip(), fullmatch=True)
    return [255 * each for each in found.color.convert("srgb").clip().normalize(nans=False)[:]] if found else None


def _same(one: str, other: str, rem: float, slack: float = 0) -> bool:
    if (ours := _channels(one)) and (theirs := _channels(other)):
        return all(abs(a - b) <= SAME_COLOR_STEP for a, b in zip(ours, theirs, strict=True))
    first, second = _pixels(one, rem), _pixels(other, rem)
    return one == other if first is None or second is None else abs(first - second) <= slack
