"""Widths that break a text's lines as the comp does."""

from collections.abc import Sequence

from makeready.css.properties import ACROSS, SIDES
from makeready.judge.differences import Discrepancy
from makeready.judge.scene import model_of, side_insets
from makeready.repair.candidates import Candidate, Case, Parameter
from makeready.repair.cascade import Declaration
from makeready.repair.solvers.parameters import unit_for

# In pixels: how much wider than its longest line a text's box may be.
TEXT_ROOM = (1, 4, 10, 20, 36, 64)


async def text_widths(
    case: Case, differences: Sequence[Discrepancy], parameters: Sequence[Parameter]
) -> list[Candidate]:
    """Line breaks give a width only to within a word, so a few round ones in that range are tried."""
    found = []
    for difference in (each for each in differences if each.kind == "wrapping"):
        block = case.view.snapshot.nodes[difference.nodes[0]]
        lacking = difference.there.width - block.box.width + side_insets(block)
        holders = {each.id for each in case.view.snapshot.lineage(block.id)}
        for each in parameters:
            first = each.declarations[0]
            is_pair = (
                first.row.role in ("padding", "margin") and first.row.axis == ACROSS and len(each.declarations) == 2
            )
            if holders.isdisjoint(node for node, _ in first.slots) or not (first.row.is_width or is_pair):
                continue
            held = await _held(case, first) if lacking > 0 else {}
            exact = [each.start + (lacking + more) / (-2 if is_pair else 1) for more in TEXT_ROOM]
            lengths = dict.fromkeys(
                round(x / size) * size for x in exact for size in ((4, 1) if is_pair else (20, 8, 2))
            )
            for length in (x for x in lengths if x >= first.row.least and x != each.start):
                price = each.price_at(length) + min(0.1, abs(length - each.start) / 1000) - 0.04 * (length % 20 == 0)
                ways = [_centering(case, first), *filter(None, (_same_pitch(case, first, length - each.start), held))]
                found += [Candidate(each.at(length) | way, difference, price) for way in ways]
    return found


async def _held(case: Case, widened: Declaration) -> dict[Declaration, str]:
    """A limit for the one other text in a box that widens, if that breaks its lines as the comp does."""
    snapshot, patch = case.view.snapshot, {}
    wrong = {each.nodes[0] for each in case.differences if each.kind == "wrapping"}
    blocks = {snapshot.block_of(x.node) for node, _ in widened.slots for x in snapshot.words_within.get(node, ())}
    if len(right := [x for x in blocks if x.id not in wrong and case.has_lines(x.id)]) == 1:
        [ways] = await case.cascade.ways([((right[0].id, ""), "max-width")])
        for limit in [x for x in ways if len(x.slots) == 1][:1]:
            width = right[0].box.width
            patch = {limit: unit_for(case, limit, width).typed(round(width))} | _centering(case, limit)
    return patch


def _same_pitch(case: Case, width: Declaration, more: float) -> dict[Declaration, str]:
    """Columns of a fixed width stay in their places if the room between them gives up what they gain."""
    nodes = case.view.snapshot.nodes
    node = nodes[width.slots[0][0]]
    is_column = sum(x in nodes and abs(nodes[x].box.y - node.box.y) < 1 for x, _ in width.slots) > 1
    if not (width.row.is_width and width.authored and is_column):
        return {}
    if gap := model_of(nodes[node.parent or 0]).gap[ACROSS]:
        owners, left = [case.cascade.winner((node.parent or 0, ""), "column-gap")], gap - more
    else:
        owners = [case.cascade.winner((node.id, ""), f"margin-{side}") for side in SIDES[::2]]
        left = min(model_of(node).margin[::2]) - more / 2
    return {x: unit_for(case, x, left).typed(round(left)) for x in owners if x and not x.is_reset and left >= 0}


def _centering(case: Case, width: Declaration) -> dict[Declaration, str]:
    """Centered text that fills its parent would go to the left with a width of its own."""
    nodes = case.view.snapshot.nodes
    node, model = nodes[width.slots[0][0]], model_of(nodes[width.slots[0][0]])
    is_filling = node.display == nodes[node.parent or 0].display == "block" and not (
        model.sizes[0] or model.width_share
    )
    is_due = width.row.is_width and is_filling and node.align == "center" and not any(model.margin[::2])
    return {width.setting(f"margin-{side}"): "auto" for side in SIDES[::2] if is_due}
