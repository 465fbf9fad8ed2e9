"""Lines that the comp draws along an element's sides and the page does not, and the other way round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from makeready.css.values import pixels
from makeready.imaging.rules import SHORTEST, Rule, find_rules
from makeready.match.correspondence import Correspondence
from makeready.page.snapshot import Node

# How far from where a side is expected its line may lie, and how far short of a square corner it may end.
NEAR, SHORT = 7, 5


@dataclass(frozen=True)
class BorderGap:
    node: Node
    sides: tuple[int, ...]
    line: Rule | None
    """The comp's. None where only the page has one."""
    all_around: bool
    """No other side of it is in the picture."""
    distance: float


def border_gaps(match: Correspondence) -> Iterator[BorderGap]:
    step = 2 + match.metric.noise + int(match.tolerances.fill)
    page, comp = match.plain, match.metric.plain
    ours = [find_rules(each, step) for each in (page.swapaxes(0, 1), page)]
    theirs = [find_rules(each, step, soft=not match.tolerances.same_pixels) for each in (comp.swapaxes(0, 1), comp)]
    if all(set(one) == set(other) for one, other in zip(ours, theirs, strict=True)):
        return
    for node in match.snapshot.nodes.values():
        if not node.shown or node.box.width < SHORTEST or not node.box.overlap(match.frame) or node.parent is None:
            continue
        edges, shifts = node.box.edges, match.shifts(node)
        moved = [edge + shift for edge, shift in zip(edges, shifts, strict=True)]
        seen = [side for side in range(4) if 1 < edges[side] < match.frame.edges[side % 2 + 2] - 1]
        lacking, extra = {}, []
        for side in seen:
            here = _along(ours[side % 2], match, node, edges, side, loosely=True)
            there = _along(theirs[side % 2], match, node, moved, side) or _along(
                theirs[side % 2], match, node, edges, side
            )
            is_other = there and here and side in node.bordered_sides and here[0].thickness != there[0].thickness
            if there and (is_other or not (here or side in node.bordered_sides)):
                lacking[side] = there
            elif (
                here
                and side in node.bordered_sides
                and not _along(theirs[side % 2], match, node, moved, side, loosely=True)
            ):
                extra.append(side)
        if lacking:
            line, distance = max(lacking.values(), key=lambda each: each[0].end - each[0].start)
            # A short side between round corners has no straight stretch.
            unsure = {side for side in seen if side % 2 == 0 and node.box.height < SHORTEST + 2 * _corner(node)}
            yield BorderGap(node, tuple(lacking), line, len(lacking) > 1 and {*lacking, *unsure} == {*seen}, distance)
        if extra:
            yield BorderGap(
                node, tuple(extra), None, len(extra) > 1 and {*extra} >= {*node.bordered_sides} & {*seen}, 0
            )


def _corner(node: Node) -> float:
    half = min(node.box.width, node.box.height) / 2
    return half if (radius := pixels(node.radius)) is None else min(radius, half)


def _along(
    rules: Sequence[Rule],
    match: Correspondence,
    node: Node,
    edges: Sequence[float],
    side: int,
    *,
    loosely: bool = False,
) -> tuple[Rule, float] | None:
    """The line that runs the length of a side, and how far off it is. `loosely`, it may run on or break off."""
    along, short = 1 - side % 2, SHORT + _corner(node)
    start, end = max(edges[along], 0), min(edges[along + 2], match.frame.edges[along + 2])
    found = []
    for rule in rules:
        off = abs(rule.at + rule.thickness / 2 - edges[side])
        if off <= NEAR + rule.thickness / 2:
            ends = abs(rule.start - start), abs(rule.end - end)
            if min(rule.end, end) - max(rule.start, start) > 0.4 * (end - start) if loosely else max(ends) <= short:
                found.append((rule, off + sum(ends) / 4))
    return min(found, key=lambda each: each[1], default=None)
