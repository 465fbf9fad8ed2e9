"""Boxes and viewports, in CSS pixels."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from makeready.errors import MakereadyError
from makeready.models.base import Model

VIEWPORT_SIDES = range(100, 7681)


class Viewport(NamedTuple):
    width: int
    height: int

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(r"\s*(\d{1,6})\s*(?:px)?\s*[xX\u00d7]\s*(\d{1,6})\s*(?:px)?\s*", text)
        if not found:
            raise MakereadyError(f'viewport {text[:40]!r} is not a size. Write width and height, as in "1440x900".')
        viewport = cls(int(found[1]), int(found[2]))
        if any(side not in VIEWPORT_SIDES for side in viewport):
            raise MakereadyError(
                f"viewport {viewport} is out of range. Keep each side from {VIEWPORT_SIDES[0]} to {VIEWPORT_SIDES[-1]}."
            )
        return viewport

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


class Box(Model):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def from_edges(cls, left: float, top: float, right: float, bottom: float) -> Self:
        return cls(x=left, y=top, width=right - left, height=bottom - top)

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> Self:
        lefts, tops, rights, bottoms = zip(*(box.edges for box in boxes), strict=True)
        return cls.from_edges(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def edges(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.right, self.bottom

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    def overlap(self, other: "Box") -> float:
        """The area that the two boxes share."""
        # Searches call this for every pair, and most pairs lie one above the other.
        if other.y >= self.y + self.height or self.y >= other.y + other.height:
            return 0
        across = min(self.right, other.right) - max(self.x, other.x)
        down = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(across, 0) * max(down, 0)

    def within(self, other: "Box") -> "Box":
        """The part of it that lies in `other`."""
        return Box.from_edges(
            max(self.x, other.x), max(self.y, other.y), min(self.right, other.right), min(self.bottom, other.bottom)
        )

    def grown(self, margin: float) -> "Box":
        return Box.from_edges(self.x - margin, self.y - margin, self.right + margin, self.bottom + margin)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(x=self.x + dx, y=self.y + dy, width=self.width, height=self.height)

    def scaled(self, factor: float) -> "Box":
        return Box(x=self.x * factor, y=self.y * factor, width=self.width * factor, height=self.height * factor)

    def likeness(self, other: "Box") -> float:
        """The shared area over the larger one."""
        return self.overlap(other) / max(self.area, other.area, 1e-9)

    def rounded(self) -> "Box":
        return Box.from_edges(*(round(edge) for edge in self.edges))

    def slices(self, scale: float = 1) -> tuple[slice, slice]:
        """Rows and columns of this box in a picture with `scale` pixels to the CSS pixel."""
        left, top, right, bottom = (max(0, round(edge * scale)) for edge in self.edges)
        return slice(top, bottom), slice(left, right)

    def __str__(self) -> str:
        return f"{self.width:.0f}x{self.height:.0f} at {self.x:.0f},{self.y:.0f}"
