"""Where a line of the layout lies in the comp, given that the spaces between it and what was measured are right."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import hypot
from typing import NamedTuple

from makeready.models.geometry import Box

START, END, CENTER = 0, 1, 2


class Space(NamedTuple):
    """A length that the page declares, or could."""

    node: int
    property: str
    size: float
    collapsed: float = 0
    """For a margin that collapses into a larger one: how much it can grow before anything moves."""


class Landmark(NamedTuple):
    """Something that was measured, on the page and in the comp."""

    node: int
    here: Box
    there: Box


@dataclass(frozen=True)
class Line:
    shift: float
    """From the page to the comp."""
    error: float = 0
    spaces: Mapping[Space, float] = field(default_factory=dict)
    """How far it moves for each pixel that a space grows."""
    astray: float = 0
    """How far out of place the measurements behind it are, past their errors."""
    landmark: Landmark | None = None
    is_assumed: bool = False
    """It rests on a size that nothing shows being the page's."""

    def past(self, sign: float, *spaces: Space) -> "Line":
        """The line on the far side of `spaces`, which lie after it if `sign` is 1."""
        return replace(self, spaces=_sum(self.spaces, 1, dict.fromkeys(spaces, 1), sign))

    def mixed(self, own: float, other: "Line", share: float) -> "Line":
        """`own` times this line, plus `share` times the other."""
        errors = abs(own) * self.error, abs(share) * other.error
        return Line(
            own * self.shift + share * other.shift,
            hypot(*errors),
            _sum(self.spaces, own, other.spaces, share),
            max(self.astray, other.astray),
            self.landmark or other.landmark,
            self.is_assumed or other.is_assumed,
        )


UNKNOWN = Line(0, 1e6)


def _sum(one: Mapping[Space, float], own: float, other: Mapping[Space, float], share: float) -> dict[Space, float]:
    total = {key: own * value for key, value in one.items()}
    for key, value in other.items():
        total[key] = total.get(key, 0) + share * value
    return {key: value for key, value in total.items() if abs(value) > 1e-6}


def completed(known: Mapping[int, Line]) -> dict[int, Line]:
    """Any two of start, end and center give the third."""
    if len(known) != 2:
        return dict(known)
    if CENTER not in known:
        return {**known, CENTER: known[START].mixed(0.5, known[END], 0.5)}
    side = START if START in known else END
    return {**known, 1 - side: known[CENTER].mixed(2, known[side], -1)}
