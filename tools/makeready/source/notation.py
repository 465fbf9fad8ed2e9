"""Write a value the way its author writes such values, and tell whether two spellings say the same."""

import re
from functools import lru_cache

from coloraide import Color

from makeready.css.values import absolute, decimal

# A color read from a comp is rounded, and a theme's may be converted from OKLCH.
SAME_COLOR_STEP = 1.5
# In levels: about the most that whole degrees and percentages change a color by.
ROUNDED_STEP = 3
_HEX = re.compile(r"#[\da-fA-F]{3,8}")
_COLOR_FUNCTION = re.compile(r"(oklch|oklab|hsla?|rgba?)\(([^()]*)\)", re.IGNORECASE)
# Themes keep bare channels in a variable, so that a user can add an opacity.
_BARE_CHANNELS = {"hsl": r"[\d.]+(deg)?,? +[\d.]+%,? +[\d.]+%", "rgb": r"\d{1,3},? +\d{1,3},? +\d{1,3}"}


def bare_space(written: str) -> str | None:
    return next((space for space, form in _BARE_CHANNELS.items() if re.fullmatch(form, written.strip())), None)


@lru_cache(maxsize=2048)
def channels(value: str) -> tuple[float, ...] | None:
    """Red, green, blue and alpha from 0 to 255, clipped as a browser clips them."""
    found = Color.match(value.strip(), fullmatch=True)
    return tuple(255 * each for each in found.color.convert("srgb").clip().normalize(nans=False)[:]) if found else None


def color_step(one: str, other: str) -> float | None:
    """The largest difference of a channel. None unless both are colors."""
    ours, theirs = channels(one), channels(other)
    return max(abs(a - b) for a, b in zip(ours, theirs, strict=True)) if ours and theirs else None


def same_value(one: str, other: str, rem: float = 16, slack: float = 0.001) -> bool:
    if (step := color_step(one, other)) is not None:
        return step <= SAME_COLOR_STEP
    first, second = (0.0 if each.strip() == "0" else absolute(each.strip(), rem) for each in (one, other))
    return squeezed(one) == squeezed(other) if first is None or second is None else abs(first - second) <= slack


def squeezed(value: str) -> str:
    return re.sub(r"[\s\"']|\b0(?=\.)", "", value.lower()).replace("0px", "0", value.strip().startswith("0px"))


def in_notation(value: str, written: str, error: float | None = None) -> str:
    """A color in the notation of the one that `written` holds, as short as `error` allows. Any other value as it is."""
    if not (_HEX.fullmatch(value) or value.startswith("rgb")) or not (found := Color.match(value, fullmatch=True)):
        return value
    if space := bare_space(written):
        return (", " if "," in written else " ").join(_coordinates(found.color, space, written, error))
    if model := _COLOR_FUNCTION.search(written):
        space, alpha = model[1].lower().removesuffix("a"), found.color.alpha()
        parts = _coordinates(found.color, space, model[2], error)
        if "," in model[2]:
            return f"{space}{'a' * (alpha < 1)}({', '.join([*parts, *[decimal(alpha, 2)] * (alpha < 1)])})"
        opacity = f"{decimal(100 * alpha, 0) or 0}%" if re.search(r"/.*%", model[2]) else decimal(alpha, 2)
        return f"{space}({' '.join(parts)}{f' / {opacity}' * (alpha < 1)})"
    digits = _HEX.search(written)
    return value.upper() if digits and digits[0].isupper() and value.startswith("#") else value


def _coordinates(color: Color, space: str, model: str, error: float | None) -> list[str]:
    """With the fewest digits that come to the same pixels, or to those within a measurement's error."""
    if space == "rgb":
        return [str(round(255 * each)) for each in color.convert("srgb").coords()]
    first, second, third = color.convert(space).coords(nans=False)
    for places in range(5):
        if space == "hsl":
            parts = [
                decimal(first, places) + "deg" * ("deg" in model),
                *(f"{decimal(100 * each, places)}%" for each in (second, third)),
            ]
        else:
            lightness = f"{decimal(100 * first, places)}%" if "%" in model.split("/")[0] else decimal(first, places + 2)
            parts = [lightness, decimal(second, places + 2), decimal(third, places + 2 * (space == "oklab"))]
        step = color_step(f"{space}({' '.join(parts)})", color.clone().set("alpha", 1).to_string())
        if step is not None and step < max(0.5, min(error or 0, ROUNDED_STEP)):
            break
    return parts


def in_units(value: str, neighbors: str, rem: float) -> str:
    """For a new declaration: in rem where its `neighbors` mostly are. Hairlines stay in pixels."""
    pixel_count = sum(float(each) > 2 for each in re.findall(r"(\d*\.?\d+)px\b", neighbors))
    if len(re.findall(r"\drem\b", neighbors)) <= pixel_count or not rem:
        return value
    whole = r"(?<![\w.-])(-?\d+)px\b"
    return re.sub(
        whole, lambda found: f"{decimal(int(found[1]) / rem)}rem" if abs(int(found[1])) > 2 else found[0], value
    )
