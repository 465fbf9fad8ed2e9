"""How the page holds a container's children along one axis: to its start, its end, its middle, or to each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from makeready.judge.layout.lines import CENTER, END, START
from makeready.judge.layout.tree import Item
from makeready.judge.scene import model_of

# In pixels: how near two edges are if the layout puts them together.
FLUSH = 1.1


@dataclass(eq=False)
class Lane:
    """Children that follow one another, and are aligned as one."""

    items: list[Item]
    before: float
    after: float
    """The free room at its two ends."""
    anchors: tuple[int, ...]
    is_spread: bool = False
    """There is free room between its items."""


@dataclass(eq=False)
class Flow:
    lanes: list[Lane] = field(default_factory=list)
    previous: dict[Item, list[Item]] = field(default_factory=dict)
    """For each child, the nearest ones before it."""
    is_loose: set[Item] = field(default_factory=set)
    """Children with more room before them than margins and gap account for."""


def flow_of(parent: Item, axis: int) -> Flow:
    children = sorted((each for each in parent.children if each.in_flow), key=lambda each: each.box.edges[axis])
    flow, gap = Flow(), model_of(parent.node).gap[axis]
    is_chain = _is_chain(children, axis) and (axis == 1 or not _is_chain(children, 1) or len(children) == 1)
    if is_chain:
        flow.previous = {other: [one] for one, other in pairwise(children)}
    elif axis == 1 or not _is_chain(children, 1):
        flow.previous = {each: found for each in children if (found := _nearest_before(each, children, axis))}
    for each, (one, *_) in flow.previous.items():
        # A space between inline boxes is not declared, but is as fixed as a margin.
        word_space = 0.4 * parent.node.font.size * (axis == 0 and "flex" not in parent.node.display)
        if each.outer(axis) - one.outer(axis + 2) - gap > FLUSH + word_space + 6 * (axis == 1 and not gap):
            flow.is_loose.add(each)
    followed = {one for each in flow.previous.values() for one in each}
    for items in [children] if is_chain and children else [[each] for each in children]:
        is_first, is_last = items[0] not in flow.previous, items[-1] not in followed
        before = items[0].outer(axis) - parent.inner(axis)
        after = parent.inner(axis + 2) - items[-1].outer(axis + 2)
        anchors = _anchors(parent, items, axis, before, after)
        if not (is_first and is_last):
            anchors = (START,) * (is_first and before <= FLUSH) + (END,) * (is_last and END in anchors)
        flow.lanes.append(Lane(items, before, after, anchors, any(each in flow.is_loose for each in items[1:])))
    return flow


def _is_chain(children: Sequence[Item], axis: int) -> bool:
    ordered = sorted(children, key=lambda each: each.box.edges[axis])
    return all(_is_before(one, other, axis) for one, other in pairwise(ordered))


def _is_before(one: Item, other: Item, axis: int) -> bool:
    return one is not other and min(one.box.edges[axis + 2], one.outer(axis + 2)) <= other.box.edges[axis] + FLUSH


def _nearest_before(item: Item, children: Sequence[Item], axis: int) -> list[Item]:
    across = 1 - axis
    earlier = [each for each in children if _is_before(each, item, axis)]
    start, end = item.outer(across), item.outer(across + 2)
    facing = [each for each in earlier if each.outer(across) < end - FLUSH and each.outer(across + 2) > start + FLUSH]
    # A row of a grid starts below the tallest of the row before.
    earlier = earlier if axis == 1 and facing else facing
    last = max((each.outer(axis + 2) for each in earlier), default=0)
    return [each for each in earlier if each.outer(axis + 2) >= last - FLUSH]


def text_anchor(align: str) -> tuple[int]:
    return (CENTER if "center" in align else END if align.endswith(("right", "end")) else START,)


def _anchors(parent: Item, items: Sequence[Item], axis: int, before: float, after: float) -> tuple[int, ...]:
    # A margin that collapses through the parent leaves less than no room, and a picture on a line leaves a little.
    is_on_line = axis == 1 and items[-1].node.display.startswith("inline") and not model_of(parent.node).sizes[1]
    leads, trails = before <= FLUSH, after <= FLUSH + 0.6 * parent.node.font.size * (is_on_line and before <= FLUSH)
    if axis == 0 and len(items) == 1 and items[0].is_text and (items[0].is_wrapped or after < -FLUSH):
        anchor = text_anchor(parent.node.align)
        return anchor if anchor != (START,) or leads or before < after else (END,)
    if axis == 1 and items[-1].box.bottom > parent.box.bottom + FLUSH and not items[-1].is_text:
        trails = False
    if leads or trails:
        return (START,) * leads + (END,) * trails
    is_snug = axis == 1 and before + after < 0.5 * parent.node.font.size
    # Under `line-height: normal`, a font's line gap lies around its text.
    if is_snug and all(each.is_text for each in items) and not model_of(parent.node).sizes[1]:
        return START, END
    # A nudge or a last letter's tracking leaves it centered.
    if abs(before - after) <= max(2 * FLUSH + abs(parent.node.font.tracking), min(12, 0.2 * min(before, after))):
        return (CENTER,)
    return (START, END) if is_snug else (START,)
