"""Widths that follow the container: boxes that fill it in the comp, and boxes that are too wide for the window."""

from collections.abc import Sequence

from makeready.judge.differences import Discrepancy
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.scene import model_of
from makeready.page.snapshot import Node
from makeready.repair.candidates import Candidate, Case
from makeready.repair.cascade import Declaration
from makeready.repair.solvers.parameters import unit_for

# In pixels: how near two edges of the comp are if its designer lined them up.
IN_LINE = 2.5
# One thought of the author's, however many declarations it takes.
FLUID = -0.3
MOST_RULES = 8


async def window_fits(case: Case) -> list[Candidate]:
    """`max-width: 100%` for all that a fixed width makes wider than the window."""
    scene = case.verdict.scene
    wide = [
        (each.id, "")
        for each in scene.snapshot.nodes.values()
        if each.shown and each.box.width > scene.frame.width + 2 and model_of(each).in_flow
        if each.media or model_of(each).sizes[0] == "width"
    ]
    ways = await case.cascade.ways([(slot, "max-width") for slot in wide])
    patch = {each[0]: "100%" for each in ways if each}
    return [Candidate(patch, case.differences[0], FLUID)] if case.differences and 0 < len(patch) <= MOST_RULES else []


async def fills(case: Case, differences: Sequence[Discrepancy]) -> list[Candidate]:
    """`width: 100%` for boxes that have equal room on both sides in the comp, and that room as padding around them."""
    pairs, snapshot = case.verdict.pairs, case.view.snapshot
    found: list[Candidate] = []
    reasons = {node: each for each in reversed(differences) for node in each.nodes[:2]}
    for node in (snapshot.nodes[each] for each in reasons if pairs and _has_sides(pairs, snapshot.nodes[each])):
        assert pairs
        lineage = list(snapshot.lineage(node.parent))
        holder = next((each for each in lineage if _has_sides(pairs, each)), None)
        outer, there = pairs.there(holder) if holder else case.verdict.scene.frame, pairs.there(node)
        inset, parent = (outer.width - there.width) / 2, lineage[0]
        room = parent.box.width - sum(model_of(parent).padding[::2]) - sum(parent.borders[::2])
        if abs(there.x - outer.x - inset) > IN_LINE or inset > 0.2 * outer.width or abs(room - node.box.width) < 2:
            continue
        alike = [
            (x.id, "")
            for x in snapshot.children[parent.id]
            if _has_sides(pairs, x)
            and abs(pairs.there(x).x - there.x) + abs(pairs.there(x).right - there.right) < 2 * IN_LINE
        ]
        full = {each[0]: "100%" for each in await case.cascade.ways([(slot, "width") for slot in alike]) if each}
        more = inset - ((holder.box.width if holder else outer.width) - room) / 2
        wrappers = lineage[: lineage.index(holder) + 1] if holder else lineage[:-1]
        insets = [await _wider(case, each, more) for each in wrappers] if abs(more) > IN_LINE else [{}]
        found += [Candidate(full | each, reasons[node.id], FLUID) for each in insets if full and each is not None]
    return found


def _has_sides(pairs: Pairs, node: Node) -> bool:
    return {0, 2} <= pairs.edges.get(node.id, {}).keys()


async def _wider(case: Case, node: Node, more: float) -> dict[Declaration, str] | None:
    """So much more padding on both its sides."""
    left, right = model_of(node).padding[::2]
    ways = await case.cascade.ways([((node.id, ""), name) for name in ("padding-left", "padding-right")])
    sides = [next((x for x in each if not x.is_reset), None) for each in ways]
    if not (sides[0] and sides[1]) or abs(left - right) > 1 or left + more < 0:
        return None
    return dict.fromkeys(filter(None, sides), unit_for(case, sides[0], left).typed(round(left + more)))
