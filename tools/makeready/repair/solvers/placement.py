"""Which rule should hold a declaration that some elements need."""

from collections.abc import Collection, Mapping

from makeready.css.properties import Subject
from makeready.page.snapshot import Node, Snapshot
from makeready.repair.candidates import Case
from makeready.repair.cascade import Declaration
from makeready.repair.trial import Patch

STRAY = 1.5


def applies(subject: Subject, node: Node, snapshot: Snapshot) -> bool:
    """Whether a property that works `on` that subject does anything on `node`."""
    parent = snapshot.nodes.get(-1 if node.parent is None else node.parent)
    return {
        "any": True,
        "text": node.id in snapshot.words_within or node.id in snapshot.children,
        "container": lays_out(node),
        "flex": "flex" in node.display,
        "item": parent is not None and lays_out(parent),
        "block": parent is not None and not lays_out(parent),
        "image": node.tag in ("img", "video", "canvas"),
        "pictured": node.pictured,
        "list-item": node.display == "list-item",
    }[subject]


def lays_out(node: Node) -> bool:
    return "flex" in node.display or "grid" in node.display


async def covering(case: Case, nodes: Collection[int], property: str, value: str, most: int = 2) -> list[Patch]:
    """Patches that give the value to `nodes` and to few others in the picture, the best first."""
    snapshot, frame = case.match.snapshot, case.match.frame

    def fit(declaration: Declaration) -> float:
        styled = (snapshot.nodes.get(node) for node, _ in declaration.slots)
        seen = [node.id in nodes for node in styled if node and node.shown and node.box.overlap(frame)]
        return seen.count(True) - STRAY * seen.count(False) - declaration.price

    (ways,) = await case.bench.cascade.ways([((next(iter(nodes)), ""), property)])
    return [{each: value} for each in sorted(ways, key=fit, reverse=True)[:most] if not each.is_reset]


async def together(case: Case, node: int, values: Mapping[str, str]) -> list[tuple[Patch, float]]:
    """For each rule that could hold the first value, a patch with them all, and its price."""
    cascade, slot, (first, *rest) = case.bench.cascade, (node, ""), values
    own, *others = await cascade.ways([(slot, name) for name in values])
    found: list[tuple[Patch, float]] = []
    for lead in (each for each in own if not each.is_reset):
        patch = {lead: values[first]}
        for name, ways in zip(rest, others, strict=True):
            usable = [each for each in ways if not each.is_reset] or [lead.setting(name)]
            patch[min(usable, key=lambda each: (each.rule_key != lead.rule_key, each.slots != lead.slots))] = values[
                name
            ]
        found.append((patch, lead.price + 0.25 * len(rest)))
    return found
