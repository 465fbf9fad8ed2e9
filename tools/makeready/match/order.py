"""The order in which boxes and words are read, on the page and in the comp."""

from makeready.match.placing import PlacedWord
from makeready.models.geometry import Box


def reading_order(boxes: dict[int, Box]) -> list[int]:
    """Row by row, from the left."""

    def row_top(box: Box) -> float:
        return min(
            other.y for other in boxes.values() if (other.y < box.bottom and box.y < other.bottom) or other is box
        )

    return sorted(boxes, key=lambda node: (row_top(boxes[node]), boxes[node].x))


def changed_places(one: tuple[Box, Box], other: tuple[Box, Box]) -> bool:
    """Whether two elements stand in one row or column, the other way round in the comp."""
    for along in (0, 1):
        ahead, level = [], []
        for a, b in zip(one, other, strict=True):
            ahead.append((a.edges[along + 2] <= b.edges[along] + 2) - (b.edges[along + 2] <= a.edges[along] + 2))
            level.append(a.edges[1 - along] < b.edges[3 - along] and b.edges[1 - along] < a.edges[3 - along])
        if ahead[0] * ahead[1] < 0 and all(level):
            return True
    return False


def breaks_here(one: PlacedWord, other: PlacedWord) -> bool:
    first, second = one.word.box, other.word.box
    return second.center[1] - first.center[1] > 0.5 * min(first.height, second.height) and second.x < first.right - 1


def breaks_there(one: PlacedWord, other: PlacedWord) -> bool:
    drop = other.word.box.center[1] + other.dy - one.word.box.center[1] - one.dy
    return drop > 0.5 * min(one.word.box.height, other.word.box.height) and other.there.x < one.there.right
