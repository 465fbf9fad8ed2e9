"""Containers whose children stand otherwise in the comp: side by side for stacked, or in another order."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from makeready.judge.layout.relations import items_of
from makeready.judge.layout.tree import Item
from makeready.judge.measurement import Measurement
from makeready.judge.scene import Scene, model_of
from makeready.models.base import quoted
from makeready.models.geometry import Box

MOST_NAMED = 5


def rearrangements(scene: Scene, root: Item) -> Iterator[tuple[Item, Measurement]]:
    for item in items_of(root):
        children = [each for each in item.children if each.in_flow and each.extent]
        ours = {each: each.extent.here for each in children if each.extent}
        theirs = {each: each.extent.there for each in children if each.extent}
        pairs = [pair for order in (ours, theirs) for pair in pairwise(_reading_order(order))]
        changed = [pair for pair in pairs if _has_changed(*pair, ours, theirs)]
        if not changed or not item.extent:
            continue
        boxes = item.extent.here, item.extent.there
        rows, own = _rows(theirs), _rows({each: each.box for each in children})
        if [len(each) for each in rows] == [len(each) for each in own] or len(rows) == len(_rows(ours)) == 1:
            moved = {each for pair in changed for each in pair}
            told = [_names(scene, [x for x in _reading_order(each) if x in moved]) for each in (theirs, ours)]
            told[0] += " the other way round" * (told[0] == told[1])
            advice = f"Reorder the markup so that it reads {told[0]}."
            yield item, Measurement("order", item.node.id, "", told[0], told[1], *boxes, instruction=advice)
        else:
            told = [_shape(rows), _shape(own)]
            told[0] += ", in other places" * (told[0] == told[1])
            yield item, Measurement("moved", item.node.id, "display", told[0], told[1], *boxes)


def _ways(one: Box, other: Box) -> set[str]:
    """In which directions `other` lies clear of `one`."""
    slack = 0.2 * min(one.height, other.height), 0.2 * min(one.width, other.width, 20)
    ways = {
        "below": other.y >= one.bottom - slack[0],
        "above": one.y >= other.bottom - slack[0],
        "right": other.x >= one.right - slack[1],
        "left": one.x >= other.right - slack[1],
    }
    return {way for way, holds in ways.items() if holds}


def _has_changed(one: Item, other: Item, ours: dict[Item, Box], theirs: dict[Item, Box]) -> bool:
    """No direction that parts the two on the page parts them in the comp."""
    if one.is_text != other.is_text and (one.is_wrapped or other.is_wrapped):
        return False
    here = _ways(one.box, other.box) or _ways(ours[one], ours[other])
    there = _ways(theirs[one], theirs[other])
    return bool(here and there and not here & there)


def _rows(boxes: dict[Item, Box]) -> list[list[Item]]:
    rows: list[list[Item]] = []
    for each in sorted(boxes, key=lambda each: boxes[each].y):
        if not rows or all(
            "below" in _ways(boxes[x], boxes[each]) for x in sorted(rows[-1], key=lambda x: boxes[x].bottom)[:1]
        ):
            rows.append([])
        rows[-1].append(each)
    return [sorted(row, key=lambda each: boxes[each].x) for row in rows]


def _reading_order(boxes: dict[Item, Box]) -> list[Item]:
    return [each for row in _rows(boxes) for each in row]


def _shape(rows: Sequence[Sequence[Item]]) -> str:
    counts = [len(row) for row in rows]
    if len(counts) == 1 or max(counts) == 1:
        return f"{sum(counts)} children {'side by side' if len(counts) == 1 else 'stacked'}"
    return f"children in rows of {', '.join(map(str, counts[:8]))}"


def _names(scene: Scene, items: Sequence[Item]) -> str:
    def name(item: Item) -> str:
        words = [x for x in scene.snapshot.words_within.get(item.node.id, []) if item.box.overlap(x.ink)]
        if words:
            return quoted(" ".join(word.text for word in words[:3]), 24)
        files = (model_of(each).picture for each in (item.node, *scene.descendants(item.node.id)))
        return quoted(file, 40) if (file := next(filter(None, files), "")) else f"the {item.node.tag}"

    return ", ".join(map(name, items[:MOST_NAMED]))
