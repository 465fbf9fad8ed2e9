"""Which widths to look at, and under which media query an edit for some of them belongs."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from makeready.repair.scoping import USUAL_BREAKPOINTS

LADDER = (320, 390, 480, 560, 660, 768, 880, 1024, 1140, 1280, 1440, 1920)
PHONES = range(431)
PAINTED = (390, 768, 1024, 1440, 1920)
MOST_BREAKPOINTS = 12
# A query may reach this many times as far as the fault does, so that it can be one that the page has.
MOST_REACH = 1.7
_LENGTH = r"(\d*\.?\d+)(px|r?em)"
_BOUND = re.compile(rf"(min|max)-width:\s*{_LENGTH}|width\s*([<>]=?)\s*{_LENGTH}")
_BOUND_BEFORE = re.compile(rf"{_LENGTH}\s*([<>]=?)\s*width")
_TURNED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "min": ">=", "max": "<="}


def breakpoints_of(queries: Iterable[str]) -> list[int]:
    """The first whole width on the wider side of each bound, the most used first."""
    counts: Counter[int] = Counter()
    for query in queries:
        bounds = [
            (_TURNED[each[1]], each[2], each[3]) if each[1] else (each[4], each[5], each[6])
            for each in _BOUND.finditer(query)
        ] + [(_TURNED[each[3]], each[1], each[2]) for each in _BOUND_BEFORE.finditer(query)]
        for sign, number, unit in bounds:
            pixels = float(number) * (1 if unit == "px" else 16)
            counts[math.ceil(pixels) if sign in (">=", "<") else math.floor(pixels) + 1] += 1
    return [width for width, _ in counts.most_common()]


def widths_to_sweep(breakpoints: Sequence[int], narrowest: int, widest: int) -> list[int]:
    """Both ends, each side of each breakpoint, and a ladder where those leave room."""
    inside = [each for each in breakpoints if narrowest < each <= widest][:MOST_BREAKPOINTS]
    fixed = {narrowest, widest, *inside, *(each - 1 for each in inside)}
    rungs = (x for x in LADDER if x in PAINTED or all(abs(x - each) > 40 for each in fixed))
    return sorted(fixed | {each for each in rungs if narrowest <= each <= widest})


def query_for(first: int | None, last: int | None, breakpoints: Sequence[int], spared: int) -> str:
    """A query that holds from `first` to `last`, where None is without end, and not at `spared` if that is outside."""
    bounds = []
    if first is not None:
        floor = max(first / MOST_REACH, spared if spared < first else 0)
        own, usual = ([each for each in group if floor < each <= first] for group in (breakpoints, USUAL_BREAKPOINTS))
        bounds.append(f"(min-width: {max(own or usual or [first // 10 * 10])}px)")
    if last is not None:
        ceiling = min(max(last, PHONES.stop) * MOST_REACH, spared if spared > last else math.inf)
        own, usual = ([each for each in group if last < each <= ceiling] for group in (breakpoints, USUAL_BREAKPOINTS))
        bounds.append(f"(max-width: {min(own or usual or [int(min(ceiling, last // 10 * 10 + 10))]) - 1}px)")
    return f"@media {' and '.join(bounds)}"
