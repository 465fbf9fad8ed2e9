"""Boxes that stand one below the other: the height, the spaces or the gap that hold them too far apart."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from makeready.css.properties import DOWN, property_of
from makeready.css.values import absolute
from makeready.judge.differences import Discrepancy
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.scene import model_of
from makeready.page.snapshot import Node
from makeready.repair.candidates import Candidate, Case
from makeready.repair.cascade import Declaration
from makeready.repair.prices import LEAST_SPACE, PRICES, round_space
from makeready.repair.solvers.contexts import is_photograph, is_running
from makeready.repair.solvers.lengths import LAYOUT_KINDS
from makeready.repair.solvers.parameters import unit_for

Side = tuple[int, str]
"""An element, and one of its margins or paddings."""
MOST_MARGINS = 5
# A section as high as the window is not the comp's if what follows it is off by this share.
WINDOW_MISS = 0.1
# How near a measured shape is to a photograph's own if the design does not crop it.
NATURAL = 0.01


async def releases(case: Case) -> list[Candidate]:
    """`auto` for each fixed height of running content that is not the comp's."""
    snapshot, pairs = case.view.snapshot, case.verdict.pairs
    if case.is_exact or not pairs:
        return []
    found = []
    for difference in (each for each in case.differences if each.kind in LAYOUT_KINDS):
        for node in (each for each in snapshot.lineage(difference.nodes[0]) if is_running(case, each)):
            if not (owner := case.cascade.winner((node.id, ""), "height")) or case.would_collapse(owner):
                continue
            written = case.stylist.written(owner) or ""
            if absolute(written, snapshot.rem, node.em):
                is_wrong = abs(_growth(case, pairs, node)) > case.verdict.slack + 2
            else:
                is_wrong = written.endswith("vh") and _overshoot(case, pairs, node) > WINDOW_MISS * node.box.height
            if is_wrong:
                spaces = await _own_spaces(case, node) if _spreads(case, node) else {}
                found.append(Candidate({owner: "auto"} | spaces, difference, -0.05))
    return found


def frames(case: Case) -> Iterator[Candidate]:
    """A photograph's measured height, also for those that are as high and for their frames, where typed alike."""
    snapshot = case.view.snapshot
    nodes, rem = snapshot.nodes, snapshot.rem
    heights = [x for x in case.cascade.declarations if x.row.role in ("size", "limit") and x.row.axis == DOWN]
    photographs = {x.id for x in nodes.values() if is_photograph(case, x)}
    for difference in (x for x in case.differences if x.first.property == "height" and not case.is_exact):
        node, wanted = nodes[difference.nodes[0]], difference.first.comp
        owner = case.cascade.winner((node.id, ""), "height")
        if not (node.id in photographs and owner and isinstance(wanted, float)):
            continue
        written, value = case.stylist.written(owner) or "", unit_for(case, owner, wanted).typed(round_space(wanted))
        if value != written and (absolute(written, rem) or written.endswith("vh")):
            framed = snapshot.with_ancestors(x for x in photographs if abs(nodes[x].box.height - node.box.height) < 1)
            alike = [x for x in heights if case.stylist.written(x) == written and x.slots[0][0] in framed]
            keys = [owner, *(alike if absolute(written, rem) else ())]
            # A fixed height would stretch it wherever its width is another.
            is_natural = abs(model_of(node).aspect * wanted / node.box.width - 1) < NATURAL
            yield Candidate({x: x.row.keywords[0] if is_natural else value for x in keys}, difference)


def _growth(case: Case, pairs: Pairs, node: Node) -> float:
    """How much taller it is in the comp, or else what it holds."""
    if (own := case.growth(node.id, DOWN)) is not None:
        return own
    content = pairs.content(node)
    return content.there.height - content.here.height if content else 0


def _overshoot(case: Case, pairs: Pairs, node: Node) -> float:
    """How far it reaches over the first words that follow it in the comp."""
    below = [x for x in pairs.words.values() if x.word.ink.y >= node.box.bottom]
    first = min(below, key=lambda each: each.word.ink.y, default=None)
    return node.box.height - (first.there.y - pairs.there(node).y) if first and _growth(case, pairs, node) < 0 else 0


async def smaller_gaps(case: Case, differences: Sequence[Discrepancy]) -> list[Candidate]:
    """For columns whose one gap, or whose spreading over their height, cannot give the comp's uneven spaces."""
    snapshot = case.view.snapshot
    columns = {x.id: each for each in differences for x in list(snapshot.lineage(each.nodes[0]))[:3]}
    found = []
    for column, reason in ((snapshot.nodes[x], y) for x, y in columns.items() if case.verdict.pairs):
        # Like things have one gap, whatever was measured.
        is_mixed = len({case.verdict.scene.kind_of(x.id) for x in _stacked(case, column)}) > 1
        has_gap = case.cascade.winner((column.id, ""), "row-gap") or _spreads(case, column)
        if is_mixed and has_gap and len(patch := await _own_spaces(case, column)) > 1:
            found.append(Candidate(patch, reason, PRICES["a declaration"] * (len(patch) - 2)))
    return found


def _stacked(case: Case, column: Node) -> list[Node]:
    """Its children, if they stand one below the other."""
    items = case.in_flow(column)
    return items if all(one.box.bottom <= other.box.y + 1 for one, other in pairwise(items)) else []


def _spreads(case: Case, column: Node) -> bool:
    owner = case.cascade.winner((column.id, ""), "justify-content")
    is_spread = owner and (case.stylist.written(owner) or "").startswith("space-")
    return bool(is_spread and "flex" in column.display and len(_stacked(case, column)) > 1)


async def _own_spaces(case: Case, column: Node) -> dict[Declaration, str]:
    """The least of its measured spaces as its `gap`, and the rest of each other space as a margin."""
    pairs, items, spreads = case.verdict.pairs, _stacked(case, column), _spreads(case, column)
    assert pairs
    misses = {other: pairs.shifts(other)[1] - pairs.shifts(one)[3] for one, other in pairwise(items)}
    if len(items) < 3 - spreads:
        return {}
    gap = items[1].box.y - items[0].box.bottom - model_of(items[1]).margin[1] - model_of(items[0]).margin[3]
    least = max(0, round_space(gap + min(misses.values())))
    wider = {x: gap + miss - least for x, miss in misses.items()}
    if spreads:
        wider[items[0]] = items[0].box.y - column.box.y - model_of(column).padding[1] - model_of(items[0]).margin[1]
    wider = {x: more for x, more in wider.items() if more >= LEAST_SPACE}
    if len(wider) > MOST_MARGINS or not (spreads or least <= gap - LEAST_SPACE):
        return {}
    wishes = [(column, "row-gap", least), *((x, "margin-top", model_of(x).margin[1] + y) for x, y in wider.items())]
    wishes = wishes[not (least or model_of(column).gap[1]) :]
    ways = await case.cascade.ways([((x.id, ""), name) for x, name, _ in wishes])
    patch = {}
    for (node, _, length), places in zip(wishes, ways, strict=True):
        fitting = (x for x in places if not (x.is_reset or x.place.lone) and _is_for(case, x, node))
        if not (place := next(fitting, None)):
            return {}
        patch[place] = unit_for(case, place, length).typed(round_space(length))
    owner = case.cascade.winner((column.id, ""), "justify-content")
    return patch | ({owner: "flex-start"} if owner and spreads else {})


def _is_for(case: Case, declaration: Declaration, node: Node) -> bool:
    """Whether all else that it styles is that element's like in other columns."""
    scene = case.verdict.scene
    others = [scene.snapshot.nodes[x] for x, _ in declaration.slots if x != node.id and x in scene.snapshot.nodes]

    def column(each: Node) -> object:
        return scene.kind_of(each.parent or 0), [x.tag for x in scene.snapshot.children[each.parent]]

    return all(x.parent != node.parent and column(x) == column(node) for x in others)


async def closings(case: Case, differences: Sequence[Discrepancy]) -> list[Candidate]:
    """Where the comp has less room than any one space can give up, several shrink together."""
    nodes, found = case.view.snapshot.nodes, []
    for reason, measured in ((x, y) for x in differences for y in x.measurements if property_of(y.property).is_spacing):
        if not (isinstance(measured.comp, float) and isinstance(measured.page, float)):
            continue
        spaces = [(x, name) for x, name in measured.rivals if name.endswith(("-top", "-bottom")) and x in nodes]
        sizes = dict(sorted(((x, model_of(nodes[x[0]]).space(x[1])) for x in spaces), key=lambda each: -each[1]))
        for wanted in (shrink(sizes, measured.page - measured.comp) for shrink in (_used_up, _collapsed, _one_left)):
            ways = await case.cascade.ways([((node, ""), name) for node, name in wanted])
            places = [next((x for x in each if not (x.is_reset or x.place.lone)), None) for each in ways]
            patch = {
                x: unit_for(case, x, sizes[key]).typed(wanted[key]) for key, x in zip(wanted, places, strict=True) if x
            }
            found += [Candidate(patch, reason, PRICES["a declaration"])] * (1 < len(patch) <= MOST_MARGINS)
    return found


def _used_up(sizes: dict[Side, float], surplus: float) -> dict[Side, int]:
    """The largest go, one after the other."""
    wanted = {}
    for space, size in sizes.items():
        if surplus >= LEAST_SPACE and size > 0:
            wanted[space], surplus = round_space(size - surplus) * (size - surplus >= LEAST_SPACE), surplus - size
    return wanted


def _collapsed(sizes: dict[Side, float], surplus: float) -> dict[Side, int]:
    """Of margins that collapse, the next largest takes over."""
    margins = {space: size for space, size in sizes.items() if property_of(space[1]).role == "margin"}
    left = round_space(max(margins.values(), default=0) - surplus)
    return {space: left for space, size in margins.items() if size > left + 1 and left >= 0}


def _one_left(sizes: dict[Side, float], surplus: float) -> dict[Side, int]:
    """Or the upper element's margin is the only one, which leaves a rule for all paragraphs free of it."""
    wanted = _collapsed(sizes, surplus)
    return {(node, name): size * (name == "margin-bottom") for (node, name), size in wanted.items()}
