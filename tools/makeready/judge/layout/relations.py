"""Compare each edge that shows with where its neighbor or its container would put it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

from makeready.css.properties import SIDES
from makeready.judge.layout.flow import Flow, Lane, flow_of, text_anchor
from makeready.judge.layout.lines import CENTER, END, START, UNKNOWN, Landmark, Line, Space, completed
from makeready.judge.layout.tree import Item
from makeready.judge.scene import model_of

SIZES = ("width", "height")
ALIGNMENTS = {(START,): "at the start", (END,): "at the end", (CENTER,): "centered", (START, END): "spread out"}
# In pixels: what each gap of a lane must gain for the comp to spread it out.
WIDE_GAP = 24
Lines = dict[int, Line]


@dataclass(frozen=True, eq=False)
class Relation:
    """Something is `misfit.shift` further on in the comp than the page's spaces put it."""

    item: Item
    parent: Item
    axis: int
    misfit: Line
    """Its spaces say how much of that each would make up for, by growing."""
    is_weak: bool = False
    """It may only follow from another fault in its container."""

    @property
    def landmark(self) -> Landmark:
        assert self.misfit.landmark
        return self.misfit.landmark


@dataclass(frozen=True)
class Misalignment:
    parent: Item
    items: list[Item]
    axis: int
    comp: str
    page: str


@dataclass(eq=False)
class AxisSurvey:
    """One pass over the tree along one axis."""

    axis: int
    tolerance: float
    rearranged: set[Item]
    relations: list[Relation] = field(default_factory=list)
    misaligned: list[Misalignment] = field(default_factory=list)
    growth: dict[Item, Line] = field(default_factory=dict)
    """How much larger each box is in the comp."""

    def __post_init__(self) -> None:
        self._flow = cache(lambda item: flow_of(item, self.axis))
        self._seen = cache(self._look)
        self._stretched: set[Item] = set()
        self._hugging: set[Item] = set()
        self._bounded: set[Item] = set()
        """Boxes whose two edges show, and those that fill one."""
        self._lines: dict[Item, Lines] = {}

    def _look(self, item: Item) -> Lines:
        """Its lines, by its own edges or else by what it holds."""
        if item.is_void:
            return {START: UNKNOWN, END: UNKNOWN}
        votes: dict[int, list[Line]] = {START: [], END: [], CENTER: []}
        lanes = self._flow(item).lanes
        # A row is as tall as what fills it, wherever the others stand.
        filling = [x for x in lanes if self.axis and len(x.anchors) == 2 and len(self._lane_lines(item, x)) == 3]
        for lane in filling or lanes:
            for anchor, line in self._lane_lines(item, lane).items():
                if anchor in lane.anchors or (anchor == CENTER and len(lane.anchors) == 2):
                    votes[anchor].append(line)
        seen = {anchor: _typical(lines) for anchor, lines in votes.items() if lines}
        if item in self.rearranged:
            seen = {START: UNKNOWN, END: UNKNOWN}
        seen |= item.own[self.axis]
        return completed({key: seen[key] for key in list(dict.fromkeys([*item.own[self.axis], *seen]))[:2]})

    def _lane_lines(self, parent: Item, lane: Lane) -> Lines:
        """Where the lane says that its parent's edges are."""
        first, last, axis = lane.items[0], lane.items[-1], self.axis
        lines = {}
        if start := self._seen(first).get(START):
            lines[START] = start.past(-1, *first.margins(axis), parent.padding(axis))
        if end := self._seen(last).get(END):
            lines[END] = end.past(1, *last.margins(axis + 2), parent.padding(axis + 2))
        if first is last and not lines and (center := self._seen(first).get(CENTER)):
            lines[CENTER] = center.past(-0.5, *first.margins(axis), parent.padding(axis))
            lines[CENTER] = lines[CENTER].past(0.5, *first.margins(axis + 2), parent.padding(axis + 2))
        return completed(lines)

    def visit(self, item: Item, parent: Item, given: Mapping[int, Line], weak: frozenset[int] = frozenset()) -> None:
        """`given` has the lines that its parent and its neighbors give it. The `weak` ones are not sure to hold."""
        if item.is_void:
            return
        own, seen = item.own[self.axis], self._seen(item)
        firm = {key: line for key, line in given.items() if key not in weak and line.error < 1e5}
        if len(own) == 2 or ({START, END} <= firm.keys() and parent in self._bounded):
            self._bounded.add(item)
        lines = self._lines[item] = self._resolved(item, own, firm, seen)
        for anchor, line in given.items():
            mine = own.get(anchor) or (lines[anchor] if own and anchor == CENTER else None)
            if mine := mine or (seen.get(anchor) if anchor in weak else None):
                self._relate(item, parent, mine, line, is_weak=anchor in weak)
        self.growth[item] = lines[END].mixed(1, lines[START], -1)
        if not item.is_text and not self.growth[item].is_assumed:
            is_fixed = model_of(item.node).sizes[self.axis] or (not self.axis and _has_natural_size(item, parent))
            declared = Line(0) if is_fixed else self._share(item, parent)
            is_free = not {START, END} <= firm.keys() or parent in self._hugging
            # A wrapper is as tall as its picture makes it.
            is_free |= self.axis == 1 and item.node.media and len(parent.children) == 1 and not parent.own[1]
            # A bare wrapper that nothing holds is as wide as its one child.
            if is_free and not (declared or own or self.axis) and len(item.children) == 1:
                self._hugging.add(item)
            if declared or (len(own) == 2 and is_free):
                ends = seen if {START, END} <= seen.keys() else lines
                end = ends[START].past(1, self._size(item)).mixed(1, declared or Line(0), 1)
                self._relate(item, parent, ends[END], end, is_weak=not declared)
        if item.children:
            self._visit_children(item, lines)

    def _share(self, item: Item, parent: Item) -> Line | None:
        """For a box whose width is a part of its parent's: how much wider that alone makes it in the comp."""
        share, room = model_of(item.node).width_share, parent.inner(2) - parent.inner(0)
        width = item.inner(2) - item.inner(0) if model_of(item.node).is_content_box else item.box.width
        if self.axis or not 0 < share < 1 or abs(share * room - width) > 1:
            return None
        start, end = self._lines[parent][START].past(1, parent.padding(0)), self._lines[parent][END]
        wider = end.past(-1, parent.padding(2)).mixed(share, start, -share)
        # Nobody adds a margin further out to make up for a percentage.
        return replace(wider, spaces={space: each for space, each in wider.spaces.items() if space.size})

    def _size(self, item: Item) -> Space:
        name = model_of(item.node).sizes[self.axis] or SIZES[self.axis]
        return Space(item.node.id, name, (item.box.width, item.box.height)[self.axis])

    def _resolved(self, item: Item, *sources: Mapping[int, Line]) -> Lines:
        lines: Lines = {}
        for source in sources:
            for anchor, line in sorted(source.items(), key=lambda entry: entry[1].error > 1e5):
                if len(lines) < 2:
                    lines.setdefault(anchor, line)
        if len(lines) < 2:
            anchor, line = next(iter(lines.items()), (START, UNKNOWN))
            is_declared = bool(model_of(item.node).sizes[self.axis])
            other = line.past({START: 1, END: -1, CENTER: 0.5}[anchor], self._size(item))
            lines = {
                anchor: line,
                START if anchor == END else END: replace(other, is_assumed=other.is_assumed or not is_declared),
            }
        return completed(lines)

    def _relate(self, item: Item, parent: Item, seen: Line, given: Line, *, is_weak: bool) -> None:
        misfit = seen.mixed(1, given, -1)
        if misfit.error < 1e5 and misfit.landmark:
            misfit = replace(misfit, spaces={space: -share for space, share in misfit.spaces.items()})
            self.relations.append(Relation(item, parent, self.axis, misfit, is_weak or misfit.is_assumed))

    def _visit_children(self, parent: Item, lines: Lines) -> None:
        flow = self._flow(parent)
        given: dict[Item, Lines] = {each: {} for each in parent.children}
        weak: dict[Item, set[int]] = {each: set() for each in parent.children}
        bottoms = Counter(round(each.box.bottom) for each in parent.children)
        self._stretched.update(x for x in parent.children if bottoms[round(x.box.bottom)] > 1 and not x.is_text)
        if parent not in self.rearranged:
            spread: set[Item] = set()
            for lane in flow.lanes:
                if other := self._other_alignment(parent, lane, lines):
                    self.misaligned.append(other)
                    spread.update(lane.items)
                else:
                    self._hold(parent, lane, lines, given, weak)
            for each in (x for x in flow.previous if x not in spread):
                if line := self._after(parent, flow, each):
                    given[each][START] = line
                    weak[each] |= {START} if each in flow.is_loose else set()
            for each in (x for x in parent.children if not x.in_flow):
                given[each] = self._pinned(each, lines)
        for each in parent.children:
            self.visit(each, parent, given[each], frozenset(weak[each]))

    def _hold(
        self, parent: Item, lane: Lane, lines: Lines, given: dict[Item, Lines], weak: dict[Item, set[int]]
    ) -> None:
        first, last, axis = lane.items[0], lane.items[-1], self.axis
        start = lines[START].past(1, parent.padding(axis), *first.margins(axis))
        end = lines[END].past(-1, parent.padding(axis + 2), *last.margins(axis + 2))
        if START in lane.anchors:
            given[first][START] = start
        if END in lane.anchors:
            given[last][END] = end
            seen = self._seen(last).get(END)
            # On the page it is the tallest of its row, and in the comp another may be.
            if axis == 1 and parent in self._stretched and seen and seen.shift < end.shift:
                weak[last].add(END)
        if CENTER in lane.anchors:
            # Its two ends may each be assumed where its middle is known.
            center = replace(start.mixed(0.5, end, 0.5), error=lines[CENTER].error, is_assumed=lines[CENTER].is_assumed)
            ends = self._seen(first).get(START), self._seen(last).get(END)
            if first is last:
                given[first][CENTER] = center
            elif ends[0] and ends[1]:
                self._relate(first, parent, ends[0].mixed(0.5, ends[1], 0.5), center, is_weak=False)

    def _after(self, parent: Item, flow: Flow, item: Item) -> Line | None:
        """Where the nearest of the children before it would have it start."""
        axis, ends = self.axis, []
        is_block = not ("flex" in parent.node.display or "grid" in parent.node.display)
        for each in flow.previous[item]:
            seen = self._seen(each)
            if end := seen.get(END) or (self._resolved(each, seen)[END] if seen else None):
                margins = (*each.margins(axis + 2), *item.margins(axis))
                larger, room = max((x.size for x in margins), default=0), item.box.y - each.box.bottom
                if axis == 1 and is_block and abs(room - larger) < 0.5:
                    margins = tuple(x._replace(collapsed=larger - x.size) for x in margins)
                ends.append(end.past(1, *margins))
        gap = Space(parent.node.id, ("column-gap", "row-gap")[axis], model_of(parent.node).gap[axis])
        last = max(ends, key=lambda each: (not each.is_assumed, each.shift), default=None)
        return last and (last if is_block else last.past(1, gap))

    def _pinned(self, item: Item, lines: Lines) -> Lines:
        """What is out of the flow is held to whichever line of its parent, or of the window, it follows best."""
        seen, axis = self._seen(item), self.axis
        tries = [(key, line) for key, line in [*lines.items(), (START, Line(0))] if key in seen]
        if not tries:
            return {}
        anchor, line = min(tries, key=lambda each: round(2 * abs(seen[each[0]].shift - each[1].shift) - each[1].error))
        side = axis + 2 * (anchor == END)
        return {anchor: line.past(-1 if anchor == END else 1, Space(item.node.id, SIDES[side], 0))}

    def _is_in_row(self, parent: Item, lane: Lane) -> bool:
        """Whether it stands beside others in a flex row, or is the text of a bare box that such a row stretches."""
        if lane.items[0].is_text and parent in self._stretched and not parent.own[1]:
            return len(parent.children) == 1 and not model_of(parent.node).sizes[1]
        return "flex" in parent.node.display and len(lane.items) == 1 < len(parent.children)

    def _other_alignment(self, parent: Item, lane: Lane, lines: Lines) -> Misalignment | None:
        if self.axis == 0 and len(parent.children) == 1 and (flush := lane.items[0].flush):
            ours = text_anchor(parent.node.align)
            is_other = len(flush) == 1 and flush != ours
            return Misalignment(parent, lane.items, 0, ALIGNMENTS[flush], ALIGNMENTS[ours]) if is_other else None
        seen = self._lane_lines(parent, lane)
        is_beside = self.axis == 1 and self._is_in_row(parent, lane)
        is_free = lane.before + lane.after > (2 if is_beside else 4) * self.tolerance + 4 or lane.is_spread
        # A block of centered lines shows only its middle.
        if is_free and seen.keys() == {CENTER} and lane.anchors == (START,) and not lines[CENTER].is_assumed:
            moved = seen[CENTER].mixed(1, lines[CENTER], -1)
            is_centered = abs(moved.shift - lane.after / 2) <= self.tolerance + min(moved.error, 4) < lane.after / 4
            told = ALIGNMENTS[CENTER,], ALIGNMENTS[START,]
            return Misalignment(parent, lane.items, self.axis, *told) if is_centered else None
        if len(seen) < 3 or not is_free or lane.anchors not in ALIGNMENTS or lines[CENTER].is_assumed:
            return None
        first, last = seen[START].mixed(1, lines[START], -1), lines[END].mixed(1, seen[END], -1)
        bar = self.tolerance + 1 + max(first.error, last.error)
        before, after = lane.before + first.shift, lane.after + last.shift
        gaps = {(START,): before, (END,): after, (CENTER,): (before - after) / 2}
        fits = [anchors for anchors, gap in gaps.items() if abs(gap) <= bar]
        is_known = parent in self._bounded and len(lane.items) == 1
        if bar > 12 or not fits or (lane.anchors in fits and (len(fits) == 1 or is_known)):
            return None
        if len(fits) == 3 and len(lane.items) > 1:
            # A lane that fills its parent may only hold larger things.
            ends = ((self._seen(one).get(END), self._seen(other).get(START)) for one, other in pairwise(lane.items))
            if lane.is_spread or not all(one and other and other.shift - one.shift > WIDE_GAP for one, other in ends):
                return None
            return Misalignment(parent, lane.items, self.axis, ALIGNMENTS[START, END], ALIGNMENTS[lane.anchors])
        # A lane as long as before has only moved. One that grew or shrank may only have other gaps.
        is_kept = abs(seen[END].shift - seen[START].shift) <= 2 * bar
        is_text = lane.items[0].is_text and self.axis == 0
        # A text's block that shows no edge ends where the text says, so only its other side tells.
        others = [each for each in fits if each != lane.anchors and (len(fits) < 3 or (is_text and not parent.own[0]))]
        was = {(START,): lane.before, (END,): lane.after, (CENTER,): (lane.before - lane.after) / 2}
        # Beside an icon there is little room, so a near fit must make up for the short way.
        least = bar + min(bar, abs(gaps[others[0]])) if others and is_beside else 2 * bar * (not lane.is_spread)
        if not others or abs(was[others[0]]) <= least:
            return None
        if not (is_kept or lane.is_spread):
            return None
        return Misalignment(parent, lane.items, self.axis, ALIGNMENTS[others[0]], ALIGNMENTS[lane.anchors])


def _has_natural_size(item: Item, parent: Item) -> bool:
    """Whether it is an image that is as large as its file, whatever is around it."""
    model, has_room = model_of(item.node), item.box.width < parent.inner(2) - parent.inner(0) - 1
    return item.node.tag == "img" and not (any(model.sizes) or model.width_share) and has_room


def _typical(lines: list[Line]) -> Line:
    known = [each for each in lines if each.error < 1e5] or lines
    return sorted(known, key=lambda each: each.shift)[(len(known) - 1) // 2]


def items_of(item: Item) -> Iterator[Item]:
    yield item
    for child in item.children:
        yield from items_of(child)
