"""What a look at one width finds, and the problems that those faults add up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from makeready.css.values import Rgba
from makeready.imaging.color import Rgb
from makeready.models.geometry import Box
from makeready.models.usability import FaultKind

# Squeezed text is never told. It is looked for so that no repair brings it.
Kind = FaultKind | Literal["squeezed"]
LAYOUT: tuple[Kind, ...] = ("overflow", "clipped", "overlap", "squeezed")
PAINT: tuple[Kind, ...] = ("contrast",)
SIZES: tuple[Kind, ...] = ("text-size", "tap-target")
Key = tuple[Kind, str]


@dataclass(frozen=True)
class ShownText:
    node: int
    family: str
    text: str
    size: float
    weight: float
    color: Rgba
    """As its style says."""
    ink: Rgba
    """With its ancestors' opacity."""
    ground: Rgb | None
    """None where only a picture can tell."""
    lines: list[Box]


@dataclass(frozen=True)
class WidthFault:
    kind: Kind
    node: int
    family: str
    """The same for faults with one cause: elements that were written alike, one size, or one ink on one ground."""
    box: Box
    amount: float
    """Pixels of overflow, of a font or of a target's shorter side; or a contrast ratio."""
    text: str = ""
    other: int | None = None
    needed: float = 0
    ink: Rgba = (0, 0, 0, 1)
    grounds: tuple[Rgb, ...] = ()
    """The worst first."""

    @property
    def key(self) -> Key:
        return self.kind, self.family

    @property
    def ratio(self) -> str:
        """A contrast as it is told. Rounded up, 4.48 would read as enough."""
        return f"{int(10 * self.amount) / 10:g}"

    @property
    def shown_ink(self) -> list[float]:
        """On the worst ground."""
        alpha = self.ink[3]
        return [ours * alpha + theirs * (1 - alpha) for ours, theirs in zip(self.ink, self.grounds[0], strict=False)]


@dataclass(frozen=True)
class WidthReading:
    faults: list[WidthFault]
    texts: list[ShownText]
    shape: float
    """A checksum of where the boxes are."""
    kinds: tuple[Kind, ...] = LAYOUT
    """Those that were looked for."""
    grounds: dict[int, list[Rgb]] = field(default_factory=dict)
    """What lies behind each text."""

    @property
    def keys(self) -> set[Key]:
        return {each.key for each in self.faults}


@dataclass
class Problem:
    key: Key
    faults: dict[int, list[WidthFault]] = field(default_factory=dict)
    """By width."""
    ranges: list[tuple[int, int]] = field(default_factory=list)

    @property
    def kind(self) -> Kind:
        return self.key[0]

    @property
    def worst(self) -> tuple[int, WidthFault]:
        sign = -1 if self.kind == "overflow" else 1
        pairs = ((width, each) for width, faults in self.faults.items() for each in faults)
        return min(pairs, key=lambda pair: (sign * pair[1].amount, pair[0]))

    @property
    def nodes(self) -> list[int]:
        """The worst first."""
        return list(dict.fromkeys([self.worst[1].node, *(x.node for faults in self.faults.values() for x in faults)]))


def is_told(key: Key) -> bool:
    return key[0] != "squeezed"


def problems_of(readings: Mapping[int, WidthReading]) -> list[Problem]:
    """By kind, the gravest first, and then by how much each is seen."""
    found: dict[Key, Problem] = {}
    for width in sorted(readings):
        for fault in readings[width].faults:
            found.setdefault(fault.key, Problem(fault.key)).faults.setdefault(width, []).append(fault)
    for problem in found.values():
        looked = [width for width in sorted(readings) if problem.kind in readings[width].kinds]
        runs = (list(run) for has, run in groupby(looked, key=problem.faults.__contains__) if has)
        problem.ranges = [(run[0], run[-1]) for run in runs]

    def rank(problem: Problem) -> tuple[int, float]:
        seen = problem.worst[1].amount if problem.kind == "contrast" else -problem.ranges[-1][1]
        return (*LAYOUT, *PAINT, *SIZES).index(problem.kind), seen

    return sorted(found.values(), key=rank)
