"""The lengths that may own a measured distance: the ones that the judge names, and those declared around them."""

from collections.abc import Sequence
from itertools import takewhile

from makeready.css.properties import ACROSS, PROPERTIES, property_of
from makeready.judge.differences import Discrepancy
from makeready.judge.scene import model_of
from makeready.page.snapshot import Node
from makeready.repair.candidates import Candidate, Case, Parameter
from makeready.repair.cascade import Declaration
from makeready.repair.solvers.choices import (
    auto_margins,
    even_sides,
    keywords,
    measured_sides,
    mirrored_sides,
    own_resets,
    variables,
)
from makeready.repair.solvers.contexts import TALLEST_CONTROL, is_photograph
from makeready.repair.solvers.parameters import parameters_of, tied, variants
from makeready.repair.solvers.wraps import text_widths

LAYOUT_KINDS = ("moved", "resized", "line-height", "wrapping")
LENGTHS = [row for row in PROPERTIES.values() if row.is_layout_length and row.role != "border"]


def axes_of(difference: Discrepancy) -> set[int]:
    names = [each.property for each in difference.measurements]
    axes = {"xy".index(name) if name in ("x", "y") else property_of(name).axis for name in names}
    return {ACROSS} if difference.kind == "wrapping" else {0, 1} if None in axes else {x for x in axes if x is not None}


async def lengths(case: Case, differences: Sequence[Discrepancy], axis: int) -> list[Parameter | Candidate]:
    reasons: dict[Declaration, tuple[Discrepancy, float | None, bool]] = {}
    for difference in differences:
        named = {(node, each.property): each.comp for each in difference.measurements for node in difference.nodes[:2]}
        named = _as_limit(case, difference) | _as_padding(case, difference) | named
        spaces = dict.fromkeys([*named, *(rival for each in difference.measurements for rival in each.rivals[:12])])
        asked = [
            x
            for node, name in spaces
            if name in PROPERTIES
            and PROPERTIES[name].axis == axis
            and (PROPERTIES[name].role != "leading" or (node, name) in named)
            for x in _addable(case, node, name)
        ]
        if difference.kind == "wrapping" or (
            axis == ACROSS and difference.first.property in ("display", "alignment", "x")
        ):
            asked += [
                ((each.id, ""), "max-width")
                for each in list(case.view.snapshot.lineage(difference.nodes[0]))[:2]
                if each.tag not in ("html", "body") and (difference.kind == "wrapping" or not _is_one_line(case, each))
            ]
        if difference.first.property == "y" and axis != ACROSS:
            asked += [((each, ""), "margin-bottom") for each in case.before(difference.nodes[0])]
        added = await case.cascade.additions(asked)
        for (slot, name), declarations in added.items():
            value = named.get((slot[0], name), named.get((slot[0], name.partition("-")[2])))
            for each in declarations:
                reasons.setdefault(each, (difference, value if isinstance(value, float) else None, True))
        for node in case.around(difference, 8 if axis == ACROSS else 3):
            slots = [(node, pseudo) for pseudo in ("", *case.view.snapshot.nodes[node].pseudos)]
            for slot, row in ((slot, row) for slot in slots for row in LENGTHS if row.axis == axis):
                is_named = (node, row.name) in spaces or (node, row.name.partition("-")[2]) in spaces
                is_named |= row.role == "offset" and node in difference.nodes
                # Against an export, only a text's own line height is taken for the room around it.
                is_own = (node, row.name) in named or case.is_exact or case.cascade.winner(slot, row.name)
                if row.role == "leading" and not is_own:
                    continue
                for owner in list(case.cascade.owners(case.view.snapshot, slot, row.name))[:1]:
                    value = named.get((node, row.name))
                    if owner not in reasons or (is_named and reasons[owner][1] is None):
                        reasons[owner] = (
                            difference,
                            value if isinstance(value, float) else None,
                            is_named or row.is_width or row.kind == "tracks",
                        )
    # An edit that an earlier round put under a query is the one to turn now.
    patched = [x for x in await case.stylist.in_force() if x.order < 0 and x.slots[0][0] in case.view.snapshot.nodes]
    reasons |= {each: reasons[other] for each in patched for other in list(reasons) if each.competes_with(other)}
    reasons |= {x: reasons[each] for each in list(reasons) if (x := case.cascade.variable(case.view.snapshot, each))}
    usable = [each for each in reasons if not each.is_reset and each.slots[0][0] in case.view.snapshot.nodes]
    usable = [x for x in usable if case.is_exact or not _shows_itself(case, x, *reasons[x][:2])]
    computed = await case.stylist.computed([(each.slots[0], each.effect) for each in usable])
    singles = [
        x for each, now in zip(usable, computed, strict=True) for x in parameters_of(case, each, now, *reasons[each])
    ]
    parameters = [*singles, *tied(case, singles, patched)]
    parameters += variants(case, parameters)
    choices = [x for each in usable if each.authored is not None for x in keywords(case, each, reasons[each][0])]
    return [
        *parameters,
        *choices,
        *await own_resets(case, differences),
        *auto_margins(case, parameters),
        *measured_sides(singles),
        *even_sides(singles),
        *mirrored_sides(singles),
        *variables(case, parameters),
        *await text_widths(case, differences, parameters),
    ]


def _shows_itself(case: Case, declaration: Declaration, reason: Discrepancy, measured: float | None) -> bool:
    """What can be measured directly is not solved from the room around it: a line height, or a drawn thing's size."""
    node, row = case.view.snapshot.nodes[declaration.slots[0][0]], declaration.row
    if row.role == "leading":
        return case.has_lines(node.id if measured is None else reason.nodes[0])
    if (row.role == "size" or row.is_maximum) and node.media and measured is None:
        return True
    is_size = row.role == "size" or (row.role == "padding" and node.box.height <= TALLEST_CONTROL)
    if not is_size or measured is not None or node.id == reason.nodes[0]:
        return False
    if (growth := case.growth(node.id, row.axis or 0)) is None:
        return row.role == "size" and row.axis != ACROSS and is_photograph(case, node)
    return abs(growth) <= case.verdict.slack


def _as_limit(case: Case, difference: Discrepancy) -> dict[tuple[int, str], float]:
    """Too large a percentage, or too little padding in a box that draws nothing, may as well be a `max-width`."""
    node, sides = case.view.snapshot.nodes[difference.nodes[0]], ("padding-left", "padding-right")
    comp, page = difference.first.comp, difference.first.page
    if difference.first.property == "width" and isinstance(comp, float) and isinstance(page, float):
        return {(node.id, "max-width"): comp} if model_of(node).width_share and comp < page else {}
    insets = [
        x.comp - x.page
        for x in difference.measurements
        if x.property in sides and isinstance(x.comp, float) and isinstance(x.page, float)
    ]
    is_limited = len(insets) == 2 and not node.paints and case.cascade.winner((node.id, ""), "max-width")
    return {(node.id, "max-width"): node.box.width - sum(insets)} if is_limited else {}


def _as_padding(case: Case, difference: Discrepancy) -> dict[tuple[int, str], float]:
    """Room above the first thing in a drawn box is that box's padding."""
    holder = _drawn_from_its_top(case, case.view.snapshot.nodes[difference.nodes[0]])
    for each in difference.measurements if holder else ():
        assert holder
        is_above = each.property == "margin-top" or (each.property == "y" and holder.box.y < 1)
        if is_above and isinstance(each.comp, float) and isinstance(each.page, float) and each.comp > each.page:
            return {(holder.id, "padding-top"): each.comp - each.page}
    return {}


def _is_one_line(case: Case, node: Node) -> bool:
    """A limit would move it only if it is centered, and by half."""
    return {x.node for x in case.view.snapshot.words_within.get(node.id, ())} == {node.id} and not case.has_lines(
        node.id
    )


def _addable(case: Case, node_id: int, name: str) -> list[tuple[tuple[int, str], str]]:
    """What an author would add for that space: a limit for a size, and the other side too."""
    node, row = case.view.snapshot.nodes[node_id], PROPERTIES[name]
    if node.tag == "html" or row.role == "offset":
        return []
    if row.role == "size" and not node.media:
        is_empty = node.id not in case.view.snapshot.words_within and node.id not in case.view.snapshot.children
        names = [name] * (is_empty or (node.paints and row.axis == ACROSS)) + [
            "max-width" if row.axis == ACROSS else "min-height"
        ] * (row.axis == ACROSS or node.paints)
    elif name == "margin-top" and (holder := _drawn_from_its_top(case, node)):
        # A margin would collapse out of that box, and leave a bare strip above it.
        return [((holder.id, ""), "padding-top")]
    elif row.opposite:
        names = [name, row.opposite]
    else:
        names = [name]
    return [((node_id, ""), each) for each in names]


def _drawn_from_its_top(case: Case, node: Node) -> Node | None:
    """The box around it that is drawn, if both start at the same height with only plain blocks between them.

    A band at the top of the page is its own, since the comp shows no edge that says otherwise.
    """
    if node.paints and node.box.y < 1 and case.verdict.scene.is_band(node) and node.tag != "body":
        return node
    holders = list(case.view.snapshot.lineage(node.parent))[:-2]
    flush = takewhile(lambda each: each.display == "block" and abs(each.box.y - node.box.y) < 1, holders)
    return next((each for each in flush if each.paints), None)
