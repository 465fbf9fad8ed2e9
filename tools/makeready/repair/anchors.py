"""The edges of words and boxes that were found in the comp, and the neighbor that each is measured from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from makeready.css.properties import property_of
from makeready.imaging.arrays import Plane
from makeready.judge.differences import Discrepancy
from makeready.judge.pairing.pairs import GUTTER, Pairs
from makeready.judge.pairing.words import PlacedWord
from makeready.judge.scene import covers, model_of, side_insets
from makeready.judge.texts import line_break
from makeready.judge.verdict import Verdict
from makeready.models.geometry import Box
from makeready.page.snapshot import Snapshot

# Many a wrong gap or padding happens to give columns their width.
FLUID_WEIGHT = 0.25
# In pixels: how much narrower than a box its content is if it fills it.
FILLING = 3


@dataclass(frozen=True)
class Anchor:
    """One side of a word or a box, and where it belongs."""

    subject: tuple[bool, int]
    """Whether it is a word, and its id."""
    node: int
    side: int
    goal: float
    error: float
    here: Box
    there: Box
    weight: float = 1
    shows_wrapping: bool = False
    """It is the baseline of a line's last word, which is off only if the line breaks elsewhere."""

    @property
    def is_word(self) -> bool:
        return self.subject[0]


def anchors_of(verdict: Verdict) -> Iterator[Anchor]:
    scene, pairs = verdict.scene, verdict.pairs
    if pairs is None:
        yield from _as_they_are(verdict)
        return
    loose = {node.id for text in verdict.texts if text.is_other_face or text.wanted for node in text.nodes}
    for words in pairs.by_block.values():
        lines = list(_lines([each for each in words if each.word.whole]))
        for line in lines:
            here, there = Box.around(x.word.ink for x in line), Box.around(x.there for x in line)
            error = pairs.noise.line + (1 if min(each.likeness for each in line) < 0.9 else 0)
            slack = 0.03 * there.width * (line[0].word.node in loose)
            sides = [
                (line[0], 0, 0.0),
                (line[0], 3, 0.0),
                (line[-1], 2, slack),
                *[(line[-1], 3, 0.0)] * (len(line) > 1),
            ]
            for each, side, loose_end in sides:
                goal, weight = each.word.box.edges[side] + each.shifts[side], len(lines) ** -0.5
                is_last = each is not line[0] and side == 3
                subject, node = (True, each.word.id), each.word.node
                # A baseline that moves is rounded to a pixel anew.
                more = max(0, 0.55 - error) if side == 3 and abs(each.shifts[3]) > 0.3 else loose_end
                yield Anchor(subject, node, side, goal, error + more, here, there, weight / (1 + is_last), is_last)
    for node, found in pairs.edges.items():
        own = scene.snapshot.nodes[node]
        box, there = own.box, pairs.there(own)
        for side, shift in found.items():
            goal = round(box.edges[side] * scene.ratio) / scene.ratio + shift if abs(shift) > 0.3 else box.edges[side]
            weight = FLUID_WEIGHT if side == 2 and _is_fluid(scene.snapshot, node) else 1
            yield Anchor((False, node), node, side, goal, max(pairs.edge_error(own, shift), 0.5), box, there, weight)
    yield from (*_full_bleeds(pairs), *_wrappers(verdict, pairs)) if not verdict.is_exact else ()
    for picture in pairs.pictures:
        own = picture.node
        if picture.there and picture.part == "image" and own.id not in pairs.edges:
            for side, shift in enumerate(picture.shifts):
                error = pairs.noise.edge + 0.3 + picture.errors[side % 2] + 0.1 * abs(picture.shifts[side ^ 2] - shift)
                goal = own.box.edges[side] + shift + picture.rim(side)
                yield Anchor((False, own.id), own.id, side, goal, error, picture.here, picture.there, 0.7)
    if scene.part:
        box = scene.snapshot.nodes[scene.part[0]].box
        yield from (
            Anchor((False, scene.part[0]), scene.part[0], x, scene.part[1].edges[x], 1.05, box, scene.part[1])
            for x in (2, 3)
        )


def _full_bleeds(pairs: Pairs) -> Iterator[Anchor]:
    """A band belongs at the window's sides, and stays at its top, if the comp has no edge near them."""
    scene, width = pairs.scene, pairs.scene.frame.width
    gutter = round(GUTTER * scene.ratio)
    for node in (x for x in scene.painters[1:] if covers(x) and x.tag != "body"):
        is_band = scene.is_band(node) and node.box.width <= width and {0, 2}.isdisjoint(pairs.edges.get(node.id, ()))
        if node.media or not is_band:
            sides, there = pairs.flush_sides(node), pairs.there(node)
            yield from (Anchor((False, node.id), node.id, x, scene.frame.edges[x], 1, node.box, there) for x in sides)
            continue
        there = Box.from_edges(0, pairs.there(node).y, width, pairs.there(node).bottom)
        band = scene.comp_luma[scene.window(there)][:-4]
        gutters = np.stack([band[:, :gutter], band[:, : -gutter - 1 : -1]])
        goals = {0: 0, 2: width} if len(band) > 4 and _is_even(pairs, np.median(gutters, axis=(0, 1))) else {}
        is_even = len(band) > 4 and node.box.y == 0 and _is_even(pairs, np.median(gutters, axis=(0, 2)))
        if is_even or pairs.starts_both(node):
            goals[1] = 0
        yield from (Anchor((False, node.id), node.id, x, goal, 1, node.box, there) for x, goal in goals.items())


def _wrappers(verdict: Verdict, pairs: Pairs) -> Iterator[Anchor]:
    """A centered box that draws nothing shows its sides by what fills it. The judge has its width from that."""
    nodes, middle = verdict.scene.snapshot.nodes, verdict.scene.frame.center[0]
    widths = (x for each in verdict.discrepancies for x in each.measurements if property_of(x.property).is_width)
    for node in {nodes[x.node]: None for x in widths if not nodes[x.node].paints}:
        content, inset = pairs.content(node), side_insets(node) / 2
        if content and abs(content.here.width + 2 * inset - node.box.width) < FILLING:
            half, there = content.there.width / 2 + inset, content.there
            if abs(node.box.center[0] - middle) + abs(there.center[0] - middle) < FILLING < middle - half:
                there = Box.from_edges(middle - half, there.y, middle + half, there.bottom)
                yield from (Anchor((False, node.id), node.id, x, there.edges[x], 1, node.box, there) for x in (0, 2))


def _is_even(pairs: Pairs, profile: Plane) -> bool:
    return bool(np.abs(profile[4:] - profile[:-4]).max() <= pairs.noise.flat)


def _is_fluid(snapshot: Snapshot, node: int) -> bool:
    """Whether it is one of a row of columns that share their container's width."""
    own = snapshot.nodes[node]
    is_column = (
        sum(abs(x.box.y - own.box.y) + abs(x.box.width - own.box.width) < 2 for x in snapshot.children[own.parent]) > 1
    )
    return is_column and model_of(own).sizes[0] != "width" and not own.media


def _as_they_are(verdict: Verdict) -> Iterator[Anchor]:
    """For a view that is right."""
    scene = verdict.scene
    for word in (
        each for each in scene.snapshot.words[:: 1 + len(scene.snapshot.words) // 150] if scene.shows(each.ink)
    ):
        yield from (Anchor((True, word.id), word.node, x, word.box.edges[x], 0.3, word.ink, word.ink) for x in (0, 3))
    for node in (each for each in scene.painters[1:] if each.box.overlap(scene.frame)):
        sides = (x for x in range(4) if 0 < node.box.edges[x] < scene.frame.edges[2 + x % 2])
        yield from (Anchor((False, node.id), node.id, x, node.box.edges[x], 0.5, node.box, node.box) for x in sides)


def _lines(words: Sequence[PlacedWord]) -> Iterator[Sequence[PlacedWord]]:
    """As they break in the comp."""
    breaks = [
        at for at, pair in enumerate(pairwise(words), 1) if line_break(*pair)[1] or pair[1].there.x < pair[0].there.x
    ]
    return (words[first:last] for first, last in pairwise([0, *breaks, len(words)]) if first < last)


def containers_of(snapshot: Snapshot, anchors: Sequence[Anchor]) -> list[set[int]]:
    """For each, the boxes around it whose left or right edge was found."""
    boxes = {each.node for each in anchors if not each.is_word and each.side % 2 == 0}
    return [boxes & snapshot.with_ancestors([x.node]) - (set() if x.is_word else {x.node}) for x in anchors]


def flows_of(snapshot: Snapshot, anchors: Sequence[Anchor]) -> list[list[int]]:
    """For each, the positioned boxes that it goes with, from the innermost."""
    return [[x.id for x in snapshot.lineage(each.node) if not model_of(x).in_flow] for each in anchors]


def neighbors_of(anchors: Sequence[Anchor], depths: Sequence[int], flows: Sequence[Sequence[int]]) -> Plane:
    """For each, the nearest one before it that it faces and that can push or carry it, or -1 for the picture's edge.

    Across, a box is measured without what it holds, so that it can be settled first.
    """
    found = np.full(len(anchors), -1)
    for axis in (0, 1):
        # Where two boxes touch, the one ends before the other starts.
        own = sorted(
            (at for at, x in enumerate(anchors) if x.side % 2 == axis),
            key=lambda at: round(anchors[at].goal / 2 - 0.8 * (anchors[at].side > 1 and not anchors[at].is_word)),
        )
        spans = np.array([anchors[at].there.edges[1 - axis :: 2] for at in own]).reshape(-1, 2)
        levels = np.array(depths, int)[own] * (axis == 0)
        wraps = np.array([anchors[at].shows_wrapping for at in own], bool)
        own_flows = np.array([(*flows[at], -1)[0] for at in own], int)
        for place, at in enumerate(own):
            faces = ~wraps[:place] & (spans[:place, 0] < spans[place, 1] - 1) & (spans[:place, 1] > spans[place, 0] + 1)
            faces &= np.isin(own_flows[:place], [*flows[at], -1]) if flows[at] else own_flows[:place] < 0
            facing = np.flatnonzero(faces & (levels[:place] <= levels[place]))
            found[at] = own[facing[-1]] if len(facing) else -1
    return found


def leaders_of(snapshot: Snapshot, anchors: Sequence[Anchor], neighbors: Plane) -> Plane:
    """For each left edge that starts a row: the leftmost in the nearest wrapper that has another, or its neighbor.

    So a wrapper's margin changes one distance, and an indent inside it another.
    """
    leaders, first = neighbors.copy(), dict[tuple[int, int], int]()
    for at in sorted(range(len(anchors)), key=lambda at: round(anchors[at].goal / 3)):
        anchor, edge = anchors[at], anchors[neighbors[at]] if neighbors[at] >= 0 else None
        lineage = [each.id for each in snapshot.lineage(anchor.node)]
        if anchor.side or (edge and (edge.side or edge.is_word or edge.node not in lineage)):
            continue
        wrappers = lineage[: lineage.index(edge.node)] if edge else lineage[:-2]
        known = [first.setdefault((neighbors[at], each), at) for each in wrappers]
        leaders[at] = next((each for each in known if each != at), neighbors[at])
    return leaders


def _is_other_content(found: Discrepancy) -> bool:
    is_other_text = (found.kind, found.first.property) in (("words", ""), ("appearance", "text-overflow"))
    return is_other_text or found.kind in ("missing", "invented")


def is_parted(
    anchor: Anchor, other: Anchor | None, miss: float, found: Sequence[Discrepancy], kept: Sequence[Discrepancy]
) -> bool:
    """Whether the markup must mend what lies between the two, or the caller wants their distance left."""
    axis = anchor.side % 2
    for each in filter(_is_other_content, found):
        is_surplus = each.kind == "invented" or (each.kind == "appearance" and each.box.height > each.there.height)
        mine = anchor.here if is_surplus else anchor.there
        theirs = (other.here if is_surplus else other.there) if other else None
        box = each.box if is_surplus else each.there
        is_worded = '"' in f"{each.first.comp}{each.first.page}"
        if min(box.width, box.height) < 5 or (each.kind == "missing" and not (is_worded or each.first.takes_room)):
            continue
        start, end = (theirs.edges[other.side] if theirs and other else 0), mine.edges[anchor.side]
        is_level = box.y < mine.bottom and box.bottom > mine.y and mine.height < 4 * box.height + 40
        # In a row that is centered or ends at the right, it moves what comes before it too.
        room = miss if is_surplus else -miss
        is_between = start - 2 <= box.center[1] <= end + 2 and room > 0
        if not is_worded:
            # A graphic may be a decoration, which takes up no room.
            is_level &= box.height < 2 * mine.height + 40 and abs(miss) < 2 * box.width + 24
            is_between &= 0.5 * box.height < room < 2 * box.height + 24 and start - 4 <= box.y and box.bottom <= end + 4
        if is_level if axis == 0 else is_between:
            return True
    pair = [each for each in (anchor, other) if each]
    return any(
        x.kind in ("moved", "resized", "line-height", "wrapping")
        and any(x.there.grown(2).overlap(y.there) for y in pair)
        for x in kept
    )
