"""How a container's children stand, on the page and in the comp."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from makeready.match.correspondence import Correspondence
from makeready.models.geometry import Box

MOST_CHILDREN = 60


@dataclass(frozen=True)
class Arrangement:
    boxes: Mapping[int, Box]
    """What each child shows."""

    @cached_property
    def rows(self) -> list[list[int]]:
        """From the top, each from the left."""
        rows: list[list[int]] = []
        for node in sorted(self.boxes, key=lambda node: self.boxes[node].y):
            box, row = self.boxes[node], [self.boxes[each] for each in rows[-1]] if rows else []
            is_level = any(box.y < other.bottom - 1 for other in row)
            if is_level and all(other.right <= box.x + 2 or box.right <= other.x + 2 for other in row):
                rows[-1].append(node)
            else:
                rows.append([node])
        return [sorted(row, key=lambda node: self.boxes[node].x) for row in rows]

    @property
    def columns(self) -> int:
        return max(map(len, self.rows))

    @property
    def longest_row(self) -> list[Box]:
        return [self.boxes[node] for node in max(self.rows, key=len)]

    @property
    def extent(self) -> Box:
        return Box.around(self.boxes.values())


def alignment_of(boxes: Sequence[Box]) -> str | None:
    """The edge that most of the boxes share, and far more share than any other."""
    edges = {"left": [x.x for x in boxes], "center": [x.center[0] for x in boxes], "right": [x.right for x in boxes]}
    shared = {name: int((np.abs(np.subtract.outer(each, each)) < 3).sum()) - len(boxes) for name, each in edges.items()}
    second, first = sorted(shared, key=shared.__getitem__)[1:]
    return first if shared[first] > 2 * shared[second] else None


def line_boxes(match: Correspondence, node: int) -> tuple[list[Box], list[Box]]:
    """The lines of text in an element that stands in one column, on the page and in the comp."""
    words = match.placed_within(node)
    sides = []
    for boxes in ([each.ink for each in words], [each.there for each in words]):
        rows = Arrangement(dict(enumerate(boxes))).rows
        sides.append([Box.around(boxes[place] for place in row) for row in rows])
    return sides[0], sides[1]


def shown_boxes(match: Correspondence) -> dict[int, tuple[Box, Box]]:
    """For each element, the box around what it shows and the comp shows too: here, and there."""
    snapshot = match.snapshot
    edges: dict[int, list[list[float]]] = {}
    for each in match.placed.values():
        edges.setdefault(each.word.node, []).append([*each.ink.edges, *each.there.edges])
    for node in map(snapshot.nodes.__getitem__, match.boxes):
        if len(match.boxes[node.id]) >= 3:
            edges.setdefault(node.id, []).append([*node.box.edges, *np.add(node.box.edges, match.shifts(node))])
    found = {}
    for node in reversed(snapshot.nodes.values()):
        if rows := edges.get(node.id):
            around = np.where([True, True, False, False] * 2, np.min(rows, axis=0), np.max(rows, axis=0)).tolist()
            found[node.id] = Box.from_edges(*around[:4]), Box.from_edges(*around[4:])
            if node.parent is not None:
                edges.setdefault(node.parent, []).append(around)
    return found


def arrangements(match: Correspondence) -> dict[int, tuple[Arrangement, Arrangement]]:
    """By container, on the page and in the comp."""
    shown, found = shown_boxes(match), {}
    for parent, children in match.snapshot.children.items():
        seen = [child.id for child in children if child.id in shown]
        if parent is not None and 0 < len(seen) <= MOST_CHILDREN:
            here, there = (Arrangement({node: shown[node][side] for node in seen}) for side in (0, 1))
            found[parent] = here, there
    return found
