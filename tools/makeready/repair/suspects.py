"""Which declarations could have put the misplaced anchors where they are."""

from collections.abc import Iterable

from makeready.match.correspondence import Anchor
from makeready.page.snapshot import Node, Snapshot
from makeready.repair.cascade import BORDER_WIDTHS, SIDES, SIZES, SPACING, TRACKS, Cascade, Declaration

LENGTHS = {*SPACING, *SIZES, *SIDES, *BORDER_WIDTHS, *TRACKS, "line-height"}
ACROSS = ("left", "right", "width", "column", "basis")


def is_across(property: str) -> bool:
    return any(word in property for word in ACROSS) and not property.startswith(("border-top", "border-bottom"))


def fault_lines(snapshot: Snapshot, misses: Iterable[tuple[Anchor, float]]) -> set[int]:
    """The elements where a displacement begins or ends. What merely moved along with its neighbors is left out."""
    order = {node: place for place, node in enumerate(snapshot.nodes)}
    ids = list(snapshot.nodes)
    found: set[int] = set()
    ranked = sorted(misses, key=lambda entry: order[entry[0].node])
    for axis in (0, 1):
        last, last_miss = 0, 0.0
        for anchor, miss in (entry for entry in ranked if entry[0].side % 2 == axis):
            if abs(miss - last_miss) > 0.3:
                found.update(ids[last : order[anchor.node] + 1])
            last, last_miss = order[anchor.node], miss
        if last_miss:
            found.update(ids[last : last + 8])
    return with_ancestors(snapshot, found)


def with_ancestors(snapshot: Snapshot, nodes: Iterable[int]) -> set[int]:
    return {each.id for node in nodes for each in snapshot.lineage(node)}


def declared_suspects(cascade: Cascade, snapshot: Snapshot, nodes: set[int]) -> list[Declaration]:
    found = []
    for each in cascade.declarations:
        # The size of text was settled by its glyphs. An icon font's is a length like any other.
        wordless = each.property == "font-size" and all(
            pseudo or node not in snapshot.words_within for node, pseudo in each.slots
        )
        if (each.property in LENGTHS or wordless) and any(node in nodes for node, _ in each.slots):
            nothing = each.property in BORDER_WIDTHS and each.authored in ("0", "0px", "initial", "medium")
            # An inline offset is a script's doing, and overriding it would pin what the script means to move.
            pinned = each.property in SIDES and (each.authored == "auto" or each.place.inline)
            if not nothing and not pinned:
                found.append(each)
    return found


async def added_suspects(cascade: Cascade, snapshot: Snapshot, nodes: set[int], axes: set[int]) -> list[Declaration]:
    """Declarations that the page lacks, on `axes` (0 across, 1 down)."""
    asked = [
        (node.id, name)
        for node in snapshot.nodes.values()
        if node.id in nodes and node.parent is not None
        for name in _addable(snapshot, node)
        if int(not is_across(name)) in axes
    ]
    return [each for options in (await cascade.additions(asked)).values() for each in options]


def _addable(snapshot: Snapshot, node: Node) -> list[str]:
    if node.display == "contents" or not node.box.area:
        return []
    if node.display == "inline" and not node.media:
        return ["margin-left", "margin-right"]
    names = [f"margin-{side}" for side in SIDES]
    if node.media or node.id not in snapshot.words_within:
        return [*names, "width", "height"]
    names += [f"padding-{side}" for side in SIDES]
    if "flex" in node.display or "grid" in node.display:
        names += ["row-gap", "column-gap"]
    if any(snapshot.block_of(word.node) is node for word in snapshot.words_within[node.id][:3]):
        names.append("line-height")
    return names
