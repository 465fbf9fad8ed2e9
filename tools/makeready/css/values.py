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


def absolute(text: str | None, rem: float, em: float = 0) -> float | None:
    """In pixels, if it follows neither the window nor a parent. Ems count only where their size is given."""
    number, unit = number_and_unit(text) or (0, "")
    return number * em if unit == "em" and em else {"px": number, "rem": number * rem}.get(unit)


def is_fixed(text: str | None) -> bool:
    return absolute(text, 1, 1) is not None


def decimal(number: float, places: int = 4) -> str:
    return f"{round(number, places) + 0:f}".rstrip("0").rstrip(".").replace("-0", "0", not round(number, places))


@dataclass(frozen=True)
class Unit:
    template: str = "{}px"
    size: float = 1
    """In CSS pixels."""
    base: float = 0
    """The length at zero, as the `100%` is in `calc(100% - 2rem)`."""

    @property
    def name(self) -> str:
        """Such as "px". Empty for a bare number, and "calc" for a multiple of a variable."""
        after = re.match(r"[a-z%]*", self.template.partition("{}")[2])
        return "calc" if self.template.startswith("calc") else after[0] if after else ""

    def write(self, length: float) -> str:
        if abs(length) < 1e-6 and self.template == "{}" + self.name:
            return "0"
        number = (length - self.base) / self.size
        places = {"px": 2, "rem": 4}.get(self.name, 4 if round(16 * number, 2) % 1 == 0 else 3)
        return self.template.format(decimal(number, places))

    def typed(self, length: float) -> str:
        """As `write`, but in pixels where this unit would take a number that nobody types."""
        number = length / self.size
        steps = {
            "rem": (1 / 16, 0.1, 0.25),
            "em": (1 / 16, 0.1, 0.25, 0.01 * (abs(number) < 0.3)),
            "vw": (1,),
            "vh": (1,),
        }
        is_typed = any(x and abs(number / x - round(number / x)) < 0.02 for x in steps.get(self.name, ()))
        # These mean "as round as can be".
        is_typed &= length not in (999, 9999)
        if self.name == "%" or (self.name == "vw" and number > 50):
            near = (round(number, places) for places in (0, 1))
            return self.template.format(
                decimal(next((x for x in near if abs(x - number) * self.size < 0.8), number), 2)
            )
        if self.template == "{}":
            near = (round(round(number / step) * step, 3) for step in (0.1, 0.05, 0.125, 0.01))
            return decimal(next((each for each in near if abs(each - number) * self.size < 0.2), number), 3)
        return (
            self.write(length)
            if is_typed or self.name not in steps or self.template != "{}" + self.name
            else Unit().write(length)
        )


def unit_of(authored: str | None, length: float, property: str, em: float, rem: float) -> Unit:
    """The unit to write in, for a value that was `authored` and comes to `length` pixels."""
    if (multiple := _MULTIPLE.fullmatch(authored or "")) and float(multiple[2]) and length:
        return Unit(f"calc({multiple[1]} * {{}})", length / float(multiple[2]))
    if bound := _bound_in_force(authored or "", length, rem):
        return bound
    number, unit = number_and_unit(authored) or (0, None)
    if unit == "rem":
        return Unit("{}rem", rem)
    if unit in ("em", "%", "vw", "vh", "ch") and number and length:
        return Unit(f"{{}}{unit}", length / number)
    if property_of(property).role == "leading" and unit != "px":
        return Unit("{}", em)
    return Unit()


def _bound_in_force(authored: str, length: float, rem: float) -> Unit | None:
    """The argument of a `clamp()`, `min()` or `max()` that gives the length, with the rest written around it."""
    if not re.fullmatch(r"(calc|clamp|min|max)\([^{}]*\)", authored) or not length:
        return None
    bounds = list(re.finditer(r"(?:^\w+\(|,)\s*([\d.]+)(px|rem|%)\s*(?=,|\)$)", authored))
    fixed = (x for x in bounds if abs((absolute(x[1] + x[2], rem) or 0) - length) < 0.1)
    if not (found := next(fixed, None) or next((x for x in bounds if x[2] == "%" and float(x[1])), None)):
        return _gutter(authored, length, rem)
    size = {"px": 1, "rem": rem}.get(found[2], length / float(found[1]))
    return Unit(f"{authored[: found.start(1)]}{{}}{authored[found.end(1) :]}", size)


def _gutter(authored: str, length: float, rem: float) -> Unit | None:
    """What is taken from a full width, as in `min(100% - 3rem, 70rem)`."""
    if not (found := re.search(r"100(?:%|vw) - (?:(\d) \* )?([\d.]+)(px|rem)\s*[,)]", authored)):
        return None
    size = int(found[1] or 1) * (rem if found[3] == "rem" else 1)
    return Unit(f"{authored[: found.start(2)]}{{}}{authored[found.end(2) :]}", -size, length + size * float(found[2]))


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


def other_counts(tracks: str) -> list[str]:
    """A list of equal tracks with one or two more or fewer, spelled as it is."""
    repeated, listed = re.fullmatch(r"repeat\((\d+),(.*)\)", tracks), tracks.split()
    count = int(repeated[1]) if repeated else len(listed)
    counts = [each for each in (count - 1, count + 1, count - 2, count + 2) if each > 0]
    if repeated:
        return [f"repeat({each},{repeated[2]})" for each in counts]
    return [" ".join(listed[:1] * each) for each in counts] if len(set(listed)) == 1 and "fr" in tracks else []


def parse_color(computed: str) -> Rgba:
    red, green, blue, alpha = map(float, computed.split())
    return red, green, blue, alpha


def write_color(color: Iterable[float], alpha: float = 1) -> str:
    text = to_hex(color)
    return text if alpha >= 1 else f"rgb({' '.join(map(str, bytes.fromhex(text[1:])))} / {decimal(alpha, 2)})"


def css_string(text: str) -> str:
    return '"' + "".join(each if each.isalnum() or each in " -_." else f"\\{ord(each):x} " for each in text) + '"'


def shadow_lengths(computed: str) -> list[list[float]]:
    """Of each outer layer of a computed `box-shadow`: its two offsets, its blur and its spread."""
    layers = [each for each in re.sub(r"\([^)]*\)", "", computed).split(",") if "inset" not in each]
    return [lengths for layer in layers if (lengths := [float(x) for x in re.findall(r"(-?[\d.]+)px", layer)])]


def shadow_reach(computed: str) -> float:
    """How far past its box it paints."""
    return max([0, *(max(abs(x), abs(y)) + blur + spread for x, y, blur, spread in shadow_lengths(computed))])
