"""Anchors, and those that hold the page's lines of text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from makeready.match.order import breaks_here, breaks_there
from makeready.match.placing import PlacedWord
from makeready.match.tolerances import Tolerances
from makeready.page.snapshot import Snapshot


@dataclass(frozen=True)
class Anchor:
    """One edge of a word or a box, and where it should be."""

    node: int
    word: int | None
    side: int
    now: float
    goal: float
    slack: float
    weight: float

    @property
    def miss(self) -> float:
        """How far it must move. 0 within its slack."""
        return self.goal - self.now if abs(self.goal - self.now) > self.slack else 0


def word_anchors(blocks: Iterable[Sequence[PlacedWord]], snapshot: Snapshot, tolerances: Tolerances) -> list[Anchor]:
    anchors = []
    for words in blocks:
        stretch, keys = 0, [(words[0].word.run, 0)]
        for pair in pairwise(words):
            stretch += breaks_here(*pair) or breaks_there(*pair)
            keys.append((pair[1].word.run, stretch))
        for _, group in groupby(zip(keys, words, strict=True), key=lambda entry: entry[0]):
            anchors += _line_anchors([each for _, each in group], snapshot, tolerances)
    return anchors


def _line_anchors(line: list[PlacedWord], snapshot: Snapshot, tolerances: Tolerances) -> list[Anchor]:
    """Three for each stretch of a line: its start, its end and its height on the page."""
    exact = [each for each in line if each.exact]
    line = (
        exact
        if 2 * len(exact) >= len(line)
        else [each for each in line if not (each.partner and each.partner.rough)] or line
    )
    first, last = line[0], line[-1]
    node, weight = first.word.node, 1.0 if sum(len(each.word.text) for each in line) > 2 else 0.5
    if first.exact and last.exact:
        start, end, dy = first.dx, last.dx, median(each.dy for each in line)
        slacks = tolerances.line
    else:
        start, end, dy = (
            first.there.x - first.ink.x,
            last.there.right - last.ink.right,
            median(each.dy for each in line),
        )
        # Other glyphs make another length. The side that the text hangs from is the one to hold.
        unsure, spare = tolerances.read_line + 0.02 * first.word.box.height, abs(end - start)
        shares = {"center": (0.5, 0.5), "right": (1, 0), "end": (1, 0)}.get(snapshot.nodes[node].align, (0, 1))
        slacks = (unsure + shares[0] * spare, unsure + shares[1] * spare, unsure)
        if first.partner and first.partner.rough:
            slacks = (slacks[0] + 3, slacks[1] + 3, unsure + 2)
        weight *= 0.7
    box = first.word.box
    return [
        Anchor(node, first.word.id, 0, box.x, box.x + start, slacks[0], weight),
        Anchor(node, last.word.id, 2, last.word.box.right, last.word.box.right + end, slacks[1], weight / 2),
        Anchor(node, first.word.id, 1, box.y, snapped(box.y) + dy, slacks[2], weight * 1.5),
    ]


def snapped(edge: float) -> float:
    """The middle of the positions that are drawn on the same pixel as `edge`. A half goes up."""
    return (edge + 0.5) // 1 - 1 / 128
