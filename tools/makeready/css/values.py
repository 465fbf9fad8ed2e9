"""CSS values: reading lengths, and writing new ones the way the page writes its own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from makeready.css.properties import property_of
from makeready.imaging.color import to_hex

Rgba = tuple[float, float, float, float]
# Few enough digits that it stays finite, and so does a quotient.
_NUMBER = r"-?(?:\d{0,20}\.)?\d{1,20}(?:e-?\d{1,2})?"
_LENGTH = re.compile(rf"({_NUMBER})(px|rem|em|%|vw|vh|ch|)")
_MULTIPLE = re.compile(rf"calc\((var\(--[\w-]+\))\s*\*\s*({_NUMBER})\)")


def number_and_unit(text: str | None) -> tuple[float, str] | None:
    found = _LENGTH.fullmatch(text or "")
    return (float(found[1]), found[2]) if found else None


def pixels(computed: str) -> float | None:
    parsed = number_and_unit(computed)
    return parsed[0] if parsed and parsed[1] == "px" else None


def absolute(text: str | None, rem: float) -> float | None:
    """In pixels, if the length is the same on every element."""
    number, unit = number_and_unit(text) or (0, "")
    return {"px": number, "rem": number * rem}.get(unit)


def decimal(number: float, places: int = 4) -> str:
    return f"{round(number, places) + 0:f}".rstrip("0").rstrip(".").replace("-0", "0", not round(number, places))


@dataclass(frozen=True)
class Unit:
    template: str = "{}px"
    size: float = 1
    """In CSS pixels."""

    def write(self, length: float) -> str:
        if abs(length) < 1e-6 and "calc" not in self.template:
            return "0"
        return self.template.format(decimal(length / self.size, 2 if self.size == 1 else 4))

    def round_lengths(self, near: float) -> list[tuple[float, float]]:
        """Lengths close to `near` that a person might write, each with how odd it looks, from 0."""
        steps = [(1.0, 0.05), (0.5, 0.3), (0.1, 1.2)]
        if self.template in ("{}", "{}em"):
            steps = [
                (0.25 * self.size, 0),
                (0.1 * self.size, 0.02),
                (0.05 * self.size, 0.05),
                (1, 0.4),
                (0.01 * self.size, 0.3),
            ]
        elif self.template.startswith("calc"):
            steps = [(self.size, 0), (self.size / 2, 0.1), (self.size / 4, 0.3)]
        elif self.template == "{}%":
            steps = [(5 * self.size, 0), (100 / 12 * self.size, 0.02), (self.size, 0.1), (0.1 * self.size, 0.3)]
        found: dict[float, float] = {}
        for step, oddness in steps:
            for length in (near // step * step, near // step * step + step):
                found.setdefault(round(length, 4), oddness * (length % 4 != 0 or step != 1))
        return list(found.items())


def unit_of(authored: str | None, length: float, property: str, em: float, rem: float) -> Unit:
    """The unit to write in, for a value that was `authored` and comes to `length` pixels."""
    if (multiple := _MULTIPLE.fullmatch(authored or "")) and float(multiple[2]) and length:
        return Unit(f"calc({multiple[1]} * {{}})", length / float(multiple[2]))
    number, unit = number_and_unit(authored) or (0, None)
    if unit == "rem":
        return Unit("{}rem", rem)
    if unit in ("em", "%", "vw", "vh", "ch") and number and length:
        return Unit(f"{{}}{unit}", length / number)
    if property_of(property).role == "leading" and unit != "px":
        return Unit("{}", em)
    return Unit()


def track_units(written: str, computed: str, rem: float) -> Iterator[tuple[float, Unit]]:
    """Each fixed length or flexible share of a track list, with a unit that writes the whole list around it."""
    tracks = [pixels(each) for each in computed.split()]
    for found in re.finditer(r"(?<![\w.-])(\d*\.?\d+)(px|rem|fr)\b", written):
        number, place = float(found[1]), len(written[: found.start()].split())
        size = {"px": 1, "rem": rem}.get(found[2])
        if size is None and "(" not in written and number and len(tracks) > max(place, 1):
            size = (tracks[place] or 0) / number
        if size and "{" not in written:
            yield number * size, Unit(f"{written[: found.start()]}{{}}{found[2]}{written[found.end() :]}", size)


def parse_color(computed: str) -> Rgba:
    red, green, blue, alpha = map(float, computed.split())
    return red, green, blue, alpha


def write_color(color: Iterable[float], alpha: float = 1) -> str:
    text = to_hex(color)
    return text if alpha >= 1 else f"rgb({' '.join(map(str, bytes.fromhex(text[1:])))} / {decimal(alpha, 2)})"
