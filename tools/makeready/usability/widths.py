"""Which widths to look at, and under which media query an edit for some of them belongs."""

import math
from collections.abc import Sequence

from makeready.css.queries import USUAL_BREAKPOINTS

LADDER = (320, 390, 480, 560, 660, 768, 880, 1024, 1140, 1280, 1440, 1920)
PHONES = range(431)
PAINTED = (390, 768, 1024, 1440, 1920)
MOST_BREAKPOINTS = 12
# A query may reach this many times as far as the fault does, so that it can be one that the page has.
MOST_REACH = 1.7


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
