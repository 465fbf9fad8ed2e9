"""The lengths that could have put the misplaced anchors where they are."""

from dataclasses import replace

from makeready.browser.repair_scripts import BLANK_TAG
from makeready.css.properties import named, property_of
from makeready.page.snapshot import Node, Snapshot
from makeready.repair.candidates import Case
from makeready.repair.cascade import Cascade, Declaration
from makeready.repair.parameters import Parameter, parameters_for

# Two anchors whose misses differ by less were moved by one cause.
SAME_MISS = 0.3
FOLLOWERS = 8
OUTSIDE = 1.5


async def declared(case: Case) -> list[Parameter]:
    snapshot = case.match.snapshot
    suspects = declared_on(case.bench.cascade, snapshot, fault_lines(case))
    return [_priced(case, each) for each in await parameters_for(case.bench, snapshot, suspects)]


async def added(case: Case) -> list[Parameter]:
    """Declarations that the page lacks, on the axes where something is wrong."""
    snapshot, nodes = case.match.snapshot, fault_lines(case)
    axes = case.wrong_axes()
    asked = [
        ((node.id, ""), name)
        for node in snapshot.nodes.values()
        if node.id in nodes and node.parent is not None
        for name in _addable(snapshot, node)
        if property_of(name).axis in axes
    ]
    own = [each for each in case.bench.patch if each.authored is None and each.row.is_layout_length]
    new = [each for options in (await case.bench.cascade.additions(asked)).values() for each in options]
    return [_priced(case, each) for each in await parameters_for(case.bench, snapshot, [*own, *new])]


def _priced(case: Case, parameter: Parameter) -> Parameter:
    """A component's comp cannot show what an edit outside the component does to the rest of the page."""
    if case.match.snapshot.nodes[parameter.declarations[0].slots[0][0]].tag == BLANK_TAG:
        # Its size is nobody's edit, and takes up whatever room the missing element has.
        return replace(parameter, price=0.1)
    if not case.match.part:
        return parameter
    outside = {node.id for node in case.match.snapshot.lineage(case.match.part[0])} - {case.match.part[0]}
    is_outside = all(node in outside for node, _ in parameter.declarations[0].slots)
    return replace(parameter, price=parameter.price + OUTSIDE * is_outside)


def fault_lines(case: Case) -> set[int]:
    """The elements where a displacement begins or ends. What merely moved along with its neighbors is left out."""
    snapshot = case.match.snapshot
    order, ids = {node: place for place, node in enumerate(snapshot.nodes)}, list(snapshot.nodes)
    found: set[int] = set()
    ranked = sorted(zip(case.anchors, case.misses, strict=True), key=lambda entry: order[entry[0].node])
    for axis in (0, 1):
        last, last_miss = 0, 0.0
        for anchor, miss in (entry for entry in ranked if entry[0].side % 2 == axis):
            if abs(miss - last_miss) > SAME_MISS:
                found.update(ids[last : order[anchor.node] + 1])
            last, last_miss = order[anchor.node], miss
        if last_miss:
            found.update(ids[last : last + FOLLOWERS])
    return snapshot.with_ancestors(found)


def declared_on(cascade: Cascade, snapshot: Snapshot, nodes: set[int]) -> list[Declaration]:
    def is_suspect(each: Declaration) -> bool:
        if each.row.role == "type-size":
            # The size of text was settled by its glyphs. An icon font's is a length like any other.
            return all(pseudo or node not in snapshot.words_within for node, pseudo in each.slots)
        if each.row.role == "offset":
            # An inline offset is a script's doing, and overriding it would pin what the script means to move.
            return each.authored != "auto" and not each.place.inline
        unset = each.row.role == "border" and each.authored in ("0", "0px", "initial", "medium")
        return each.row.is_layout_length and not unset

    return [each for each in cascade.declarations if is_suspect(each) and any(node in nodes for node, _ in each.slots)]


def _addable(snapshot: Snapshot, node: Node) -> list[str]:
    names = named("margin")
    if node.display == "contents" or not node.box.area or node.tag == BLANK_TAG:
        return []
    if node.display == "inline" and not node.media:
        # A margin inside a sentence only makes up for type that is not yet right.
        is_in_sentence = any(word.node == node.parent for word in snapshot.words_within.get(node.parent or 0, []))
        return [] if is_in_sentence and len(snapshot.words_within.get(node.id, [])) > 1 else names[::2]
    if node.media or node.id not in snapshot.words_within:
        return [*names, "width", "height", *(named("padding") if node.id in snapshot.children or node.paints else ())]
    names.append("max-width")
    names += named("padding", "gap") if "flex" in node.display or "grid" in node.display else named("padding")
    if any(snapshot.block_of(word.node) is node for word in snapshot.words_within[node.id][:3]):
        names += named("leading")
    return names
