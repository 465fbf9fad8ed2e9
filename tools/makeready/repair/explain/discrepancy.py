"""A difference as the search sees it, before it has a number and a selector."""

from dataclasses import dataclass, field

from makeready.css.values import decimal
from makeready.models.geometry import Box
from makeready.models.repair import DifferenceKind
from makeready.repair.cascade import Declaration


@dataclass
class Discrepancy:
    kind: DifferenceKind
    nodes: list[int]
    """The elements that it is about. For something missing, the one that should hold it."""
    box: Box
    comp: str
    page: str
    displaced: set[int] = field(default_factory=set)
    causes: list[Declaration] = field(default_factory=list)
    instruction: str | None = None
    mentions: list[tuple[str, int]] = field(default_factory=list)
    """More of the instruction: sentences that each name an element where they have `{}`."""
    rewording: int | None = None
    """Which of the scaffold's edits of words closes it."""


def offset(dx: float, dy: float) -> str:
    """The page's error in words, given the move that would mend it."""
    ways = ((dy, "too high", "too low"), (dx, "too far left", "too far right"))
    return " and ".join(
        f"{decimal(abs(step), 1 if abs(step) < 1 else 0)} px {way[int(step < 0)]}"
        for step, *way in ways
        if abs(step) >= 0.25
    )


def moved(nodes: list[int], box: Box, dx: float, dy: float) -> Discrepancy:
    there = f"at {box.x + dx:.0f},{box.y + dy:.0f}"
    return Discrepancy("moved", nodes, box, there, f"at {box.x:.0f},{box.y:.0f}: {offset(dx, dy)}")


def resized(nodes: list[int], box: Box, across: float, down: float) -> Discrepancy:
    return Discrepancy(
        "resized", nodes, box, f"{box.width + across:.0f}x{box.height + down:.0f}", f"{box.width:.0f}x{box.height:.0f}"
    )
