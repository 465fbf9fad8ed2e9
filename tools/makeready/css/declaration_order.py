"""Where a new declaration goes among a rule's own."""

import re
from collections.abc import Sequence

from makeready.css.properties import CLOCKWISE
from makeready.css.shorthands import overlaps

# What people keep together, in the order in which most write it.
_GROUPS = (
    "position|inset|top|right|bottom|left|z-index",
    "display|flex|grid|align|justify|place|order|float|(row-|column-)?gap",
    "(min-|max-)?(width|height|inline-size|block-size)|aspect|box-sizing|object",
    "margin|padding",
    "font|line-height|letter|text|white-space|word|color|list",
    "background|border|outline|box-shadow|opacity",
)
ALPHABETICAL_FROM = 4


def place_among(names: Sequence[str], name: str) -> int:
    """How many of the rule's declarations go before it."""
    least = max((place + 1 for place, x in enumerate(names) if x.startswith("@") or overlaps(x, name)), default=0)
    if len(names) >= ALPHABETICAL_FROM and list(names) == sorted(names):
        return max(least, sum(each < name for each in names))
    group = _group(name)
    related = [place for place, each in enumerate(names) if group is not None and _group(each) == group]
    if not related:
        return len(names)
    place = max(reversed(related), key=lambda each: names[each].partition("-")[0] == name.partition("-")[0])
    (stem, _, side), (its_stem, _, its_side) = name.rpartition("-"), names[place].rpartition("-")
    is_earlier = (
        stem == its_stem and {side, its_side} <= {*CLOCKWISE} and CLOCKWISE.index(side) < CLOCKWISE.index(its_side)
    )
    return max(least, place + (not is_earlier))


def _group(name: str) -> int | None:
    return next((place for place, each in enumerate(_GROUPS) if re.match(rf"({each})\b", name)), None)
