"""Anchors that move in proportion to the page's lengths, even where lines still break at other words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from makeready.css.properties import ACROSS
from makeready.match.anchors import Anchor
from makeready.match.boxes import likely_shifts
from makeready.match.correspondence import Correspondence
from makeready.match.order import breaks_here, breaks_there
from makeready.match.placing import PlacedWord
from makeready.match.tolerances import SNAP
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

# In pixels: the bearings that a line's ink leaves out, and how much wider than its one line a block may be.
BEARINGS, ANY_WIDTH = 2, 4000
# In ems.
SPACE = 0.22
MANY_KINDS = 10
OTHER_SIZE = 0.05
SAME_GROWTH, STRAY = 6, 16


def steady_anchors(match: Correspondence, axis: int) -> list[Anchor]:
    """Across, a paragraph is held by its first word and by a width that breaks it as the comp does."""
    held: set[int] = set()
    widths: list[Anchor] = []
    for block, words in match.blocks.items():
        node, differing = match.snapshot.nodes[block], match.rewrapped.get(block)
        if axis != ACROSS:
            held.update(x.word.id for x in words if not differing or x.word.id <= differing[0][0].word.id)
            continue
        first_break = next((a.word.id for a, b in pairwise(words) if breaks_here(a, b) or breaks_there(a, b)), None)
        if not differing or _hangs_left(node):
            held.update(x.word.id for x in words if first_break is None or x.word.id <= first_break)
        widths += _width_anchors(node, words, is_rewrapped=bool(differing))
    anchors = [each for each in match.anchors if each.side % 2 == axis]
    starts = [each for each in anchors if each.word in held and each.side != 2]
    if match.tolerances.same_glyphs:
        # Many lengths are turned anyway, and so may as well aim at the middle of the slack.
        starts = [replace(x, slack=min(x.slack, SNAP)) if match.placed[x.word or 0].exact else x for x in starts]
    return [*starts, *_agreed(match, [each for each in anchors if each.word is None]), *widths]


def _agreed(match: Correspondence, edges: Sequence[Anchor]) -> Iterator[Anchor]:
    """Like boxes keep a like distance from their words, and a bare one goes about where the words near it go. An edge
    that does not was taken from another box."""
    kinds: dict[object, list[tuple[Anchor, float]]] = {}
    for each in edges:
        node = match.snapshot.nodes[each.node]
        growth = each.goal - each.now - likely_shifts(match.snapshot, match.placed, node)[each.side]
        kinds.setdefault((node.tag, node.classes or node.parent, each.side), []).append((each, growth))
    for kind in kinds.values():
        usual = median_low(growth for _, growth in kind)
        for each, growth in kind:
            if each.node in match.snapshot.words_within:
                yield from [each] * (len(kind) < 3 or abs(growth - usual) <= SAME_GROWTH)
            else:
                box = match.snapshot.nodes[each.node].box
                is_picture = each.node in match.pictures
                yield from [each] * (
                    is_picture or abs(growth) <= max((box.width, box.height)[each.side % 2] / 2, STRAY)
                )


def is_draft(match: Correspondence) -> bool:
    """Whether words go wrong at so many kinds of element that no one cause, or few, could be behind it."""
    nodes, kinds = match.snapshot.nodes, set()
    for side in (0, 1):
        starts = [each for each in match.anchors if each.word is not None and each.side == side]
        for before, each in pairwise(sorted(starts, key=lambda each: each.word or 0)):
            if abs(each.miss - before.miss) > 2 * each.slack + 0.5:
                kinds.add((side, nodes[each.node].tag, nodes[each.node].classes))
    long = (each for each in match.placed.values() if each.partner and not each.partner.rough and each.ink.width > 30)
    resized = (nodes[each.word.node] for each in long if abs(each.there.width / each.ink.width - 1) > OTHER_SIZE)
    return len(kinds) + len({(node.tag, node.classes) for node in resized}) >= MANY_KINDS


def _hangs_left(node: Node) -> bool:
    return node.align not in ("center", "right", "end")


def _width_anchors(node: Node, words: Sequence[PlacedWord], *, is_rewrapped: bool) -> Iterator[Anchor]:
    starts = [0, *(place for place, pair in enumerate(pairwise(words), 1) if breaks_there(*pair)), len(words)]
    lines = [Box.around(each.there for each in words[start:end]) for start, end in pairwise(starts)]
    theirs, ours = Box.around(lines), Box.around(each.word.box for each in words)
    # A line must leave no room for the next one's first word.
    too_wide = [
        line.width + SPACE * node.font.size + words[start].there.width
        for line, start in zip(lines, starts[1:-1], strict=False)
        if words[start].word.id == words[start - 1].word.id + 1
    ]
    least = max(line.width for line in lines) + BEARINGS
    most = max(min(too_wide, default=ANY_WIDTH), least + 1)
    inset = ours.x - node.box.x if _hangs_left(node) else 0
    if not is_rewrapped and not least <= node.box.width - 2 * inset <= most:
        # Something else breaks its lines, or it is only as wide as its words.
        return
    middle, slack = (least + most) / 2, (most - least) / 2
    if _hangs_left(node):
        yield Anchor(node.id, None, 2, node.box.right, theirs.x + middle + inset, slack, 1)
    elif node.align == "center":
        for side, way in ((0, -1), (2, 1)):
            yield Anchor(node.id, None, side, node.box.edges[side], theirs.center[0] + way * middle / 2, slack / 2, 0.5)
