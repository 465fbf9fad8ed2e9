"""A quantity as the comp has it, with an error bar, beside the page's value."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from makeready.css.properties import DOWN, property_of
from makeready.css.values import decimal
from makeready.imaging.color import to_hex
from makeready.models.geometry import Box
from makeready.models.repair import DifferenceKind


class Color(NamedTuple):
    red: float
    green: float
    blue: float


Value = float | Color | str


@dataclass(eq=False)
class Measurement:
    kind: DifferenceKind
    node: int
    """The element whose rule should change. For something missing, the one that should hold it."""
    property: str
    """A CSS property where one says it, such as `padding-top`. Else empty."""
    comp: Value
    page: Value
    box: Box
    """What shows it on the page."""
    there: Box
    """The same in the comp."""
    error: float = 0
    """Of a number or a color."""
    is_drift: bool = False
    """Each step toward it is within the tolerance, and only their sum is not."""
    takes_room: bool = False
    """For a missing thing: whether it accounts for room which the comp has."""
    is_masked: bool = False
    """Other differences may account for it."""
    displaced: set[int] = field(default_factory=set)
    instruction: str | None = None
    mentions: list[tuple[str, int]] = field(default_factory=list)
    """More of the instruction: sentences that each name an element where they have `{}`."""
    rivals: list[tuple[int, str]] = field(default_factory=list)
    """The elements and properties of the other spaces that could be the one at fault."""
    rewording: tuple[int, int, str] | None = None
    """The first and the last of the page's words to replace, and the comp's."""

    def is_layout_mode(self) -> bool:
        """Whether the children are arranged otherwise, as a column where the comp has a row."""
        return self.property == "display"

    def is_down(self) -> bool:
        """Whether it is a space or a size down the page, which changes no width."""
        is_space = self.kind in ("moved", "resized", "line-height")
        return is_space and (self.property == "y" or property_of(self.property).axis == DOWN)

    def off(self) -> float:
        """In pixels or levels. Infinite for words and keywords that differ."""
        if isinstance(self.comp, str) or isinstance(self.page, str):
            return 0 if self.comp == self.page else np.inf
        return float(np.abs(np.subtract(self.comp, self.page)).max())


def color_of(channels: object) -> Color:
    return Color(*np.clip(np.asarray(channels, float)[:3], 0, 255).tolist())


def written(value: Value, property: str, error: float = 0) -> str:
    """With no more digits than its error bar allows."""
    if isinstance(value, Color | str):
        return value if isinstance(value, str) else to_hex(value)
    row = property_of(property)
    if row.kind == "number":
        return decimal(value, 0 if row.role == "type" else 2)
    is_whole = abs(value - round(value)) <= error
    return f"{decimal(value, 0 if is_whole else 2 if row.role == 'tracking' else 1)}px"
