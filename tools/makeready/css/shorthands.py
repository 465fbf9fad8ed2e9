"""Which declarations set a property, and how to change one part of a shorthand."""

import re
from functools import cache
from itertools import cycle

from coloraide import Color

from makeready.css.properties import POSITIONAL, longhands, physical
from makeready.css.tokens import components, words_of

_LENGTH = re.compile(r"[+-]?[\d.]+([a-z]+|%)|0|(calc|clamp|min|max)\(.*\)", re.IGNORECASE | re.DOTALL)
_WEIGHT = re.compile(r"\d{3}|bold|bolder|lighter", re.IGNORECASE)
_INDIRECT = re.compile(r"var\(|[$@]|#\{")
_WHOLE_VALUES = {"inherit", "initial", "unset", "revert", "revert-layer"}


@cache
def overlaps(one: str, other: str) -> bool:
    return not set(longhands(one)).isdisjoint(longhands(other))


def rewritten(name: str, written: str, prop: str, value: str) -> str | None:
    """The value with which `name: written` also says `prop: value`. None if that takes a declaration of its own."""
    if longhands(name) == longhands(prop):
        return value
    spans = components(written)
    words = [written[start:end] for start, end in spans]
    if not words or not {*longhands(prop)} < {*longhands(name)} or _WHOLE_VALUES & {written.lower(), value.lower()}:
        return None
    if physical(name) in POSITIONAL:
        return _with_sides(POSITIONAL[physical(name)], words, prop, value)
    if name == "font":
        return _with_font_part(written, spans, prop, value)
    if name == "background" and prop == "background-color":
        found = [span for span, word in zip(spans, words, strict=True) if _is_color(word)]
    elif (part := prop.rpartition("-")[2]) in ("color", "width") and len(longhands(name)) == 3 * len(longhands(prop)):
        fits = _is_color if part == "color" else _LENGTH.fullmatch
        found = [span for span, word in zip(spans, words, strict=True) if fits(word)]
    else:
        return None
    single = len(found) == 1 and len(components(value)) == 1
    return written[: found[0][0]] + value + written[found[0][1] :] if single else None


def sides_of(name: str, value: str) -> dict[str, str]:
    """The value that a positional shorthand gives each longhand. Empty for any other property."""
    words = words_of(value)
    if physical(name) not in POSITIONAL or "/" in words:
        return {}
    return dict(zip(longhands(name), cycle([*words, *words[1:2]] if len(words) == 3 else words)))


def _is_color(word: str) -> bool:
    return word.lower() == "currentcolor" or Color.match(word, fullmatch=True) is not None


def _with_sides(order: tuple[str, ...], words: list[str], prop: str, value: str) -> str | None:
    while operator := next((place for place, word in enumerate(words[1:-1], 1) if word in "+-*"), None):
        words = [*words[: operator - 1], " ".join(words[operator - 1 : operator + 2]), *words[operator + 2 :]]
    # A lone variable may hold several sides.
    unclear = any(word in "+-*/%," for word in words) or (len(words) == 1 and _INDIRECT.search(words[0]))
    values = words_of(value)
    names = longhands(prop)
    if unclear or len(words) > len(order) or len(values) not in (1, len(names)):
        return None
    changed = dict(zip(names, cycle(values)))
    sides = list(words)
    while len(sides) < len(order):
        sides.append(sides[max(0, len(sides) - 2)])
    sides = [changed.get(name, side) for name, side in zip(order, sides, strict=True)]
    while len(sides) > 1 and sides[-1] == sides[max(0, len(sides) - 3)]:
        sides.pop()
    return " ".join(sides)


def _with_font_part(written: str, spans: list[tuple[int, int]], prop: str, value: str) -> str | None:
    words = [written[start:end] for start, end in spans]
    size = next((place for place, word in enumerate(words[:-1]) if _LENGTH.fullmatch(word)), None)
    if size is None or any(_INDIRECT.search(word) for word in words[:size]):
        return None
    has_leading = words[size + 1] == "/"
    family = size + (3 if has_leading else 1)
    if family >= len(words):
        return None
    if prop == "font-size":
        start, end = spans[size]
    elif prop == "font-family":
        start, end = spans[family][0], len(written)
    elif prop == "line-height":
        start, end = spans[size + 2] if has_leading else (spans[size][1],) * 2
        value = value if has_leading else f"/{value}"
    elif prop == "font-weight" and "normal" not in words[:size]:
        weights = [spans[place] for place in range(size) if _WEIGHT.fullmatch(words[place])]
        start, end = weights[0] if weights else (spans[size][0],) * 2
        value = value if weights else f"{value} "
    else:
        return None
    return written[:start] + value + written[end:]
