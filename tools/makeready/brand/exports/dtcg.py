"""Tokens in the Design Tokens Community Group format, 2025.10."""

import json
import re
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np

from makeready.brand.values import PILL, alpha, pixels, shadow_layers
from makeready.imaging.color import from_hex
from makeready.models.brand import Tokens
from makeready.models.observation import TypeStyle

Value = TypeVar("Value")
KEYWORD_CURVES = {
    "linear": [0, 0, 1, 1],
    "ease": [0.25, 0.1, 0.25, 1],
    "ease-in": [0.42, 0, 1, 1],
    "ease-out": [0, 0, 0.58, 1],
    "ease-in-out": [0.42, 0, 0.58, 1],
}


def dtcg_tokens(tokens: Tokens) -> str:
    """What the format cannot say is left out: a stepped easing, and a gradient's direction and lengths."""
    radii = {name: pixels(PILL if radius == "50%" else radius) for name, radius in tokens.radii.items()}
    groups = {
        "color": _group("color", tokens.colors, _color),
        "font": _group("fontFamily", tokens.families, _families),
        "typography": _group("typography", tokens.type, _typography),
        "font-size": _group("dimension", tokens.font_sizes, _dimension),
        "space": _group("dimension", tokens.spacing, _dimension),
        "width": _group("dimension", tokens.widths, _dimension),
        "breakpoint": _group("dimension", tokens.breakpoints, _dimension),
        "radius": _group("dimension", radii, _dimension),
        "border": _group("border", tokens.borders, _border),
        "shadow": _group("shadow", tokens.shadows, _shadow),
        "gradient": _group("gradient", tokens.gradients, _gradient),
        "duration": _group("duration", tokens.durations, lambda time: {"value": time, "unit": "ms"}),
        "ease": _group("cubicBezier", tokens.easings, _curve),
    }
    return json.dumps({name: group for name, group in groups.items() if group}, indent=2) + "\n"


def _group(kind: str, named: Mapping[str, Value], convert: Callable[[Value], Any]) -> dict[str, Any]:
    return {name: {"$type": kind, "$value": value} for name, each in named.items() if (value := convert(each))}


def _color(color: str) -> dict[str, Any]:
    value = {"colorSpace": "srgb", "components": [round(part / 255, 4) for part in from_hex(color)], "hex": color[:7]}
    return value if alpha(color) == 1 else value | {"alpha": round(alpha(color), 3)}


def _families(stack: list[str]) -> list[str]:
    """A brace would start a reference to another token, and the format has no escape for one."""
    return [re.sub("[{}]", "", family) for family in stack]


def _dimension(length: float) -> dict[str, Any]:
    return {"value": length, "unit": "px"}


def _typography(style: TypeStyle) -> dict[str, Any]:
    return {
        "fontFamily": _families(style.stack),
        "fontSize": _dimension(style.size),
        "fontWeight": style.weight,
        "letterSpacing": _dimension(style.letter_spacing),
        "lineHeight": round(style.line_height / style.size, 3),
    }


def _border(border: str) -> dict[str, Any]:
    width, line, color = border.split()
    return {"color": _color(color), "width": _dimension(pixels(width)), "style": line}


def _shadow(shadow: str) -> list[dict[str, Any]]:
    return [
        {
            "color": _color(layer.color),
            "offsetX": _dimension(layer.x),
            "offsetY": _dimension(layer.y),
            "blur": _dimension(layer.blur),
            "spread": _dimension(layer.spread),
            "inset": layer.inset,
        }
        for layer in shadow_layers(shadow)
    ]


def _gradient(gradient: str) -> list[dict[str, Any]] | None:
    stops = re.findall(r"(#[\da-f]+|transparent)(?: (-?[\d.]+)(%|deg|(?<= 0)px))?", gradient)
    if gradient.count("gradient(") > 1 or len(stops) < 2:
        return None
    given = [float(number) / (360 if unit == "deg" else 100) if unit else None for _, number, unit in stops]
    return [
        {"color": _color(color.replace("transparent", "#00000000")), "position": round(min(1, max(0, position)), 4)}
        for (color, _, _), position in zip(stops, _positions(given), strict=True)
    ]


def _positions(given: list[float | None]) -> list[float]:
    """CSS Images 3, "Color stop fixup": none lies before an earlier one, and the others share the gaps evenly."""
    known = {0: 0.0, len(given) - 1: 1.0} | {place: each for place, each in enumerate(given) if each is not None}
    places = sorted(known)
    rising = list(accumulate((known[place] for place in places), max))
    return [float(each) for each in np.interp(range(len(given)), places, rising)]


def _curve(easing: str) -> object:
    if easing.startswith("cubic-bezier("):
        return [float(number) for number in easing.removeprefix("cubic-bezier(").rstrip(")").split(",")]
    return KEYWORD_CURVES.get(easing)
