"""The page as a tree of boxes and texts, each with those of its edges that were found in the comp."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, starmap, takewhile
from statistics import median

from makeready.css.properties import SIDES
from makeready.judge.layout.lines import CENTER, END, START, UNKNOWN, Landmark, Line, Space
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.words import PlacedWord
from makeready.judge.scene import model_of
from makeready.judge.texts import line_break
from makeready.models.geometry import Box
from makeready.page.snapshot import Node, PageWord

# In ems: how far a baseline lies below the middle of its line.
BASELINE_DROP = 0.35
# In pixels: by how much, beyond its error, the room between two inline elements is off if it is measured alone.
OTHER_GAP = 1


@dataclass(frozen=True)
class TypeChanges:
    """What the comp's text has more of than the page's, by element."""

    sizes: Mapping[int, float]
    line_heights: Mapping[int, tuple[float, float]]
    """By block, with an error."""


@dataclass(eq=False)
class Item:
    node: Node
    """For a text, the block that holds it."""
    box: Box
    is_text: bool = False
    is_wrapped: bool = False
    flush: tuple[int, ...] = ()
    """For a text that has several lines in the comp: which of their start, end and center are in line."""
    children: list["Item"] = field(default_factory=list)
    own: tuple[dict[int, Line], dict[int, Line]] = field(default_factory=lambda: ({}, {}))
    """Across and down: its start and end, where they show."""
    extent: Landmark | None = None
    """Around all that was found in it."""
    is_void: bool = False
    """The comp has other words or nothing in its place, so that its size says nothing."""
    inline_spaces: dict[int, tuple[Space, ...]] = field(default_factory=dict)
    """For a part of a line: by side, the margins and padding of the inline elements that end there."""

    @property
    def in_flow(self) -> bool:
        return self.is_text or model_of(self.node).in_flow

    def margins(self, side: int) -> tuple[Space, ...]:
        size = model_of(self.node).margin[side]
        return (
            self.inline_spaces.get(side, ()) if self.is_text else (Space(self.node.id, f"margin-{SIDES[side]}", size),)
        )

    def padding(self, side: int) -> Space:
        return Space(self.node.id, f"padding-{SIDES[side]}", model_of(self.node).padding[side])

    def outer(self, side: int) -> float:
        """With the margins of children that collapse through it."""
        edge, outward = self.box.edges[side], 1 if side > 1 else -1
        own = edge + outward * sum(each.size for each in self.margins(side))
        collapses = side % 2 == 1 and self.node.display in ("block", "list-item")
        flush = (x for x in self.children if collapses and x.in_flow and abs(x.box.edges[side] - edge) < 0.1)
        inner = (outward * x for each in flush if outward * ((x := each.outer(side)) - edge) > 0.1)
        return outward * max([outward * own, *inner])

    def inner(self, side: int) -> float:
        inset = self.padding(side).size + self.node.borders[side]
        return self.box.edges[side] + (-inset if side > 1 else inset)


def build_tree(pairs: Pairs, changes: TypeChanges, void: set[int]) -> Item:
    """`void` has the elements and blocks that are not to be measured."""
    builder, scene = _Builder(pairs, changes, void), pairs.scene
    root = builder.item(
        scene.snapshot.nodes[scene.part[0]] if scene.part else next(iter(scene.snapshot.nodes.values()))
    )
    if scene.part:
        mark = Landmark(root.node.id, root.box, scene.part[1])
        for side in range(4):
            shift = scene.part[1].edges[side] - root.box.edges[side] if side > 1 else 0
            root.own[side % 2][side // 2] = _line(shift, 1.05 * (side > 1), mark)
    return root


def _line(shift: float, error: float, mark: Landmark) -> Line:
    return Line(shift, error, astray=abs(shift) - error, landmark=mark)


def _flush(words: Sequence[PlacedWord]) -> tuple[int, ...]:
    breaks = [at for at, pair in enumerate(pairwise(words), 1) if line_break(*pair)[1]]
    lines = [Box.around(x.there for x in words[first:last]) for first, last in pairwise([0, *breaks, len(words)])]
    places = {START: [x.x for x in lines], END: [x.right for x in lines], CENTER: [x.center[0] for x in lines]}
    # Letters have their own bearings.
    bar = 2 + 0.08 * lines[0].height
    return tuple(anchor for anchor, each in places.items() if breaks and max(each) - min(each) <= bar)


class _Builder:
    def __init__(self, pairs: Pairs, changes: TypeChanges, void: set[int]) -> None:
        self.pairs, self.scene, self.changes, self.void = pairs, pairs.scene, changes, void
        self.images = {each.node.id: each for each in pairs.pictures if each.part == "image" and each.there}
        self.words: dict[int, list[PageWord]] = {}
        for word in pairs.scene.words:
            self.words.setdefault(word.node if word.id < 0 else self.scene.snapshot.block_of(word.node).id, []).append(
                word
            )

    def item(self, node: Node) -> Item:
        item = Item(node, node.box, is_void=node.id in self.void and node.id not in self.words)
        item.is_void |= self.scene.is_ignored(node.box)
        if not item.is_void:
            item.children = list(self._children(node))
            item.children += self._texts(node, item.children)
            self._measure(item)
        marks = [each.extent for each in (item, *item.children) if each.extent]
        if marks and not (item.extent and len(item.own[0]) + len(item.own[1]) == 4):
            item.extent = Landmark(node.id, Box.around(x.here for x in marks), Box.around(x.there for x in marks))
        return item

    def _children(self, node: Node) -> Iterator[Item]:
        for child in self.scene.snapshot.children.get(node.id, ()):
            if child.display in ("inline", "contents") and not child.media:
                yield from self._children(child)
            elif child.box.width > 0 and child.box.overlap(child.clip) + (not child.box.height) > 0:
                item = self.item(child)
                # What takes no room and shows nothing is no neighbor.
                yield from [item] * bool(child.box.height or item.extent)

    def _measure(self, item: Item) -> None:
        node, noise = item.node, self.pairs.noise
        if found := self.pairs.edges.get(node.id):
            mark = Landmark(node.id, node.box, self.pairs.there(node))
            item.extent = mark if len(found) > 1 else None
            for side, shift in found.items():
                error = self.pairs.edge_error(node, shift) + 0.4 * node.media * (noise.source != "render")
                item.own[side % 2][side // 2] = _line(shift, error, mark)
            for side in self.pairs.flush_sides(node):
                item.own[0][side // 2] = _line(0, noise.edge, mark)
            if node.media and found.keys() & {1, 3} == {3} and self.pairs.starts_both(node):
                item.own[1][START] = _line(0, noise.edge, mark)
        elif (image := self.images.get(node.id)) and image.there:
            item.extent = Landmark(node.id, image.here, image.there)
            for side, shift in enumerate(image.shifts):
                axis, rim = side % 2, image.rim(side)
                error = noise.edge + 0.3 + image.errors[axis] + 0.5 * abs(rim)
                item.own[axis][side // 2] = _line(shift + rim, error, item.extent)

    def _texts(self, block: Node, boxes: Sequence[Item]) -> Iterator[Item]:
        """One for each stretch of the block's words that no box of it parts."""
        if not (words := self.words.get(block.id)):
            return
        flow = [each.box for each in boxes if each.in_flow]
        stretches = [[words[0]]]
        for one, other in pairwise(words):
            is_parted = any(
                (one.box.bottom - 2 <= box.y and box.bottom <= other.box.y + 2)
                or (
                    one.box.right - 1 <= box.x
                    and box.right <= other.box.x + 1
                    and box.y < one.baseline < box.bottom + 8
                )
                for box in flow
            )
            if is_parted:
                stretches.append([])
            stretches[-1].append(other)
        for stretch in stretches:
            parts = self._parts(block, stretch)
            for each in parts:
                item = self._text(block, each)
                if len(parts) > 1:
                    item.inline_spaces = {side: self._inline_spaces(each, side) for side in (0, 2)}
                yield item

    def _parts(self, block: Node, words: list[PageWord]) -> list[list[PageWord]]:
        """Each inline element's words on each line, if the comp has other room between two such elements."""
        placed = [self.pairs.words[x.id] for x in words if x.id in self.pairs.words]
        is_rewrapped = any(len(set(line_break(*each))) > 1 for each in pairwise(placed))
        if is_rewrapped or block.align == "justify" or not any(starmap(self._has_other_gap, pairwise(placed))):
            return [words]
        parts = [[words[0]]]
        for one, other in pairwise(words):
            if one.node != other.node or other.baseline - one.baseline > one.box.height / 2:
                parts.append([])
            parts[-1].append(other)
        return parts

    def _has_other_gap(self, one: PlacedWord, other: PlacedWord) -> bool:
        if one.word.node == other.word.node or any(line_break(one, other)) or not (one.likeness and other.likeness):
            return False
        # A word space grows with the letters.
        error = sum(
            self._error([x]) + self._bearing(x) + abs(x.stretch - 1) * x.word.box.height / 2 for x in (one, other)
        )
        return abs(other.shifts[0] - one.shifts[2]) > error + OTHER_GAP

    def _inline_spaces(self, words: Sequence[PageWord], side: int) -> tuple[Space, ...]:
        snapshot, end, spaces = self.scene.snapshot, -1 if side else 0, list[Space]()
        for node in takewhile(lambda each: each.display == "inline", snapshot.lineage(words[end].node)):
            if snapshot.words_within.get(node.id, words)[end] is words[end]:
                margin, padding = model_of(node).margin[side], model_of(node).padding[side]
                spaces.append(Space(node.id, f"margin-{SIDES[side]}", margin))
                spaces += [Space(node.id, f"padding-{SIDES[side]}", padding)] * bool(padding)
        return tuple(spaces)

    def _text(self, block: Node, words: Sequence[PageWord]) -> Item:
        box, nodes = Box.around(word.box for word in words), self.scene.snapshot.nodes
        first, last = words[0], words[-1]
        height = model_of(nodes[first.node]).line_height
        if height and first.id >= 0:
            box = Box.from_edges(box.x, first.box.center[1] - height / 2, box.right, last.box.center[1] + height / 2)
        item = Item(block, box, is_text=True, is_wrapped=last.baseline - first.baseline > 0.7 * first.box.height)
        placed = [self.pairs.words[word.id] for word in words if word.id in self.pairs.words]
        if block.id in self.void or not placed:
            item.is_void = block.id in self.void or any(len(word.text) > 1 for word in words)
            return item
        item.extent = Landmark(first.node, Box.around(x.word.ink for x in placed), Box.around(x.there for x in placed))
        here, there = item.extent.here, item.extent.there
        item.is_wrapped |= placed[-1].baseline - placed[0].baseline > 0.7 * first.box.height
        item.flush = _flush(placed) if len(placed) == len(words) else ()
        grown = self.changes.sizes.get(first.node, 0)
        for end, (ours, theirs) in enumerate(zip(here.edges[::2], there.edges[::2], strict=True)):
            outermost = min(placed, key=lambda each: (each.there.x, -each.there.right)[end])
            if abs(ours - Box.around(word.ink for word in words).edges[2 * end]) < 1:
                error = self._error([outermost]) + 0.06 * abs(grown) + self._bearing(outermost)
                item.own[0][end] = _line(theirs - ours, error, item.extent)
        for end, word in ((START, first), (END, last)):
            outermost = placed[-end]
            level = [
                x
                for x in placed
                if abs(x.baseline - outermost.baseline) + abs(x.word.baseline - outermost.word.baseline) < 5
            ]
            is_level = abs(outermost.word.baseline - word.baseline) < 3
            item.own[1][end] = self._line_edge(item, level, end, item.extent) if is_level else UNKNOWN
        return item

    def _error(self, words: Sequence[PlacedWord]) -> float:
        noise = self.pairs.noise
        if not any(each.likeness for each in words):
            return max(noise.line, 1.5)
        return noise.line + (0.6 if min(each.likeness for each in words) < 0.95 else 0)

    def _bearing(self, word: PlacedWord) -> float:
        """Other glyphs start and end elsewhere in the same box."""
        return 0.05 * word.word.box.height * (word.likeness < 0.95 or abs(word.stretch - 1) > 0.04)

    def _line_edge(self, text: Item, level: Sequence[PlacedWord], end: int, mark: Landmark) -> Line:
        """The top of a text's first line or the bottom of its last, from their baselines."""
        block, node, outward = text.node, self.scene.snapshot.nodes[level[0].word.node], (1 if end else -1)
        moved, grown = median(each.shifts[1] for each in level), self.changes.sizes.get(node.id, 0)
        error = self._error(level)
        taller, doubt = self.changes.line_heights.get(block.id, (0, 0))
        rounding = 0.5 if self.pairs.noise.source == "render" and abs(moved) > 0.3 else 0
        height = Space(block.id, "line-height", model_of(node).line_height or level[0].word.box.height)
        return Line(
            moved - BASELINE_DROP * grown + outward * taller / 2,
            max(error, rounding) + 0.15 * abs(grown) + doubt / 2 + 0.5 * bool(grown or taller),
            # Several lines show their own height.
            {} if taller or grown or text.is_wrapped else {height: outward / 2},
            abs(moved) - error,
            mark,
        )
