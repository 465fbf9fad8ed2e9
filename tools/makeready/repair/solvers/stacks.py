"""Boxes that stand one below the other: the height, the spaces or the gap that hold them too far apart."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from makeready.css.properties import DOWN, SIDES, property_of
from makeready.css.values import absolute
from makeready.judge.differences import Discrepancy
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.scene import model_of
from makeready.page.snapshot import Node
from makeready.repair.candidates import Candidate, Case
from makeready.repair.prices import LEAST_SPACE, PRICES
from makeready.repair.solvers.lengths import BANNER, LAYOUT_KINDS, is_running, unit_for

Space = tuple[int, str]
MOST_MARGINS = 5
# A section as high as the window is not the comp's if what follows it is off by this share.
WINDOW_MISS = 0.1


def releases(case: Case) -> Iterator[Candidate]:
    """`auto` for each fixed height of running content that is not the comp's."""
    snapshot, pairs = case.view.snapshot, case.verdict.pairs
    if case.is_exact or not pairs:
        return
    for difference in (each for each in case.differences if each.kind in LAYOUT_KINDS):
        for node in (each for each in snapshot.lineage(difference.nodes[0]) if is_running(case, each)):
            owner, children = case.cascade.winner((node.id, ""), "height"), snapshot.children.get(node.id, ())
            # What holds only positioned boxes would collapse.
            if not owner or (children and not any(model_of(each).in_flow for each in children)):
                continue
            written = case.stylist.written(owner) or ""
            if absolute(written, snapshot.rem):
                is_wrong = abs(_growth(pairs, node)) > case.verdict.slack + 2
            else:
                is_wrong = written.endswith("vh") and _overshoot(pairs, node) > WINDOW_MISS * node.box.height
            if is_wrong:
                yield Candidate({owner: "auto"}, difference, -0.05)


def frames(case: Case) -> Iterator[Candidate]:
    """A photograph's measured height, also for those that are as high and for their frames, where typed alike."""
    snapshot = case.view.snapshot
    nodes, rem = snapshot.nodes, snapshot.rem
    heights = [x for x in case.cascade.declarations if x.row.role in ("size", "limit") and x.row.axis == DOWN]
    photographs = {x.id for x in nodes.values() if (x.media or x.pictured) and x.box.width > BANNER}
    for difference in (x for x in case.differences if x.first.property == "height" and not case.is_exact):
        node, wanted = nodes[difference.nodes[0]], difference.first.comp
        owner = case.cascade.winner((node.id, ""), "height")
        is_photograph = node.id in photographs and not is_running(case, node)
        if not (is_photograph and owner and isinstance(wanted, float)):
            continue
        written, value = case.stylist.written(owner) or "", unit_for(case, owner, wanted).typed(_typed(wanted))
        if value != written and (absolute(written, rem) or written.endswith("vh")):
            framed = snapshot.with_ancestors(x for x in photographs if abs(nodes[x].box.height - node.box.height) < 1)
            alike = [x for x in heights if case.stylist.written(x) == written and x.slots[0][0] in framed]
            yield Candidate(dict.fromkeys([owner, *(alike if absolute(written, rem) else ())], value), difference)


def _growth(pairs: Pairs, node: Node) -> float:
    """How much taller it is in the comp, or else what it holds."""
    edges, content = pairs.edges.get(node.id, {}), pairs.content(node)
    if {1, 3} <= edges.keys():
        return edges[3] - edges[1]
    return content.there.height - content.here.height if content else 0


def _overshoot(pairs: Pairs, node: Node) -> float:
    """How far it reaches over the first words that follow it in the comp."""
    below = [x for x in pairs.words.values() if x.word.ink.y >= node.box.bottom]
    first = min(below, key=lambda each: each.word.ink.y, default=None)
    return node.box.height - (first.there.y - pairs.there(node).y) if first and _growth(pairs, node) < 0 else 0


async def smaller_gaps(case: Case, differences: Sequence[Discrepancy]) -> list[Candidate]:
    """The least of a column's measured spaces as its `gap`, and the rest of each other space as a margin."""
    snapshot, pairs = case.view.snapshot, case.verdict.pairs
    columns = {x.id: each for each in differences for x in list(snapshot.lineage(each.nodes[0]))[:3]}
    found = []
    for column, reason in columns.items() if pairs else ():
        assert pairs
        gap, owner = model_of(snapshot.nodes[column]).gap[1], case.cascade.winner((column, ""), "row-gap")
        items = [x for x in snapshot.children.get(column, ()) if x.shown and x.box.area and model_of(x).in_flow]
        is_column = all(one.box.bottom <= other.box.y + 1 for one, other in pairwise(items))
        # Like things have one gap, whatever was measured.
        if not (owner and is_column) or len(items) < 3 or len({case.verdict.scene.kind_of(x.id) for x in items}) < 2:
            continue
        misses = {other: pairs.shifts(other)[1] - pairs.shifts(one)[3] for one, other in pairwise(items)}
        least = _typed(gap + min(misses.values())) - gap
        wider = {x: miss - least for x, miss in misses.items() if miss - least >= LEAST_SPACE}
        if least > -LEAST_SPACE or gap + least < 0 or not 0 < len(wider) <= MOST_MARGINS:
            continue
        patch = {owner: unit_for(case, owner, gap).typed(gap + least)}
        for item, ways in zip(wider, await case.cascade.ways([((x.id, ""), "margin-top") for x in wider]), strict=True):
            own = (x for x in ways if not (x.is_reset or x.place.lone))
            if margin := next((x for x in own if sum(snapshot.nodes.get(y) in items for y, _ in x.slots) == 1), None):
                start = model_of(item).margin[1]
                patch[margin] = unit_for(case, margin, start).typed(_typed(start + wider[item]))
        if len(patch) > len(wider):
            found.append(Candidate(patch, reason, PRICES["a declaration"] * (len(wider) - 1)))
    return found


async def closings(case: Case, differences: Sequence[Discrepancy]) -> list[Candidate]:
    """Where the comp has less room than any one space can give up, several shrink together."""
    nodes, found = case.view.snapshot.nodes, []
    for reason, measured in ((x, y) for x in differences for y in x.measurements if property_of(y.property).is_spacing):
        if not (isinstance(measured.comp, float) and isinstance(measured.page, float)):
            continue
        spaces = [(x, name) for x, name in measured.rivals if name.endswith(("-top", "-bottom")) and x in nodes]
        sizes = dict(sorted(((x, _space(nodes[x[0]], x[1])) for x in spaces), key=lambda each: -each[1]))
        for wanted in (
            _used_up(sizes, measured.page - measured.comp),
            _collapsed(sizes, measured.page - measured.comp),
        ):
            ways = await case.cascade.ways([((node, ""), name) for node, name in wanted])
            places = [next((x for x in each if not (x.is_reset or x.place.lone)), None) for each in ways]
            patch = {
                x: unit_for(case, x, sizes[key]).typed(wanted[key]) for key, x in zip(wanted, places, strict=True) if x
            }
            found += [Candidate(patch, reason, PRICES["a declaration"])] * (1 < len(patch) <= MOST_MARGINS)
    return found


def _used_up(sizes: dict[Space, float], surplus: float) -> dict[Space, int]:
    """The largest go, one after the other."""
    wanted = {}
    for space, size in sizes.items():
        if surplus >= LEAST_SPACE and size > 0:
            wanted[space], surplus = _typed(size - surplus) * (size - surplus >= LEAST_SPACE), surplus - size
    return wanted


def _collapsed(sizes: dict[Space, float], surplus: float) -> dict[Space, int]:
    """Of margins that collapse, the next largest takes over."""
    margins = {space: size for space, size in sizes.items() if property_of(space[1]).role == "margin"}
    left = _typed(max(margins.values(), default=0) - surplus)
    return {space: left for space, size in margins.items() if size > left + 1 and left >= 0}


def _space(node: Node, name: str) -> float:
    family, _, side = name.partition("-")
    return float(getattr(model_of(node), family)[SIDES.index(side)])


def _typed(length: float) -> int:
    """A multiple of four, if one is within a pixel: a text's box is not measured better."""
    return near if abs((near := 4 * round(length / 4)) - length) < 1.25 else round(length)
