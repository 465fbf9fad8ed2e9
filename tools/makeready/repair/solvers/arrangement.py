"""Write the arrangement that the comp gives a container's children: a row, a column, a grid, a centered measure."""

from collections.abc import Iterator
from itertools import product

from makeready.css.values import pixels
from makeready.engine import off_loop
from makeready.match.arrangement import Arrangement, alignment_of, arrangements, line_boxes
from makeready.page.snapshot import Node, Snapshot
from makeready.repair.candidates import Case, Choice
from makeready.repair.solvers.lengths import fault_lines
from makeready.repair.solvers.placement import lays_out, together

# Content that starts this much further in, in pixels, has another measure and not only other padding.
NARROWER = 40
MOST_WORDS = 150
FLEX_EDGES = {"left": "flex-start", "center": "center", "right": "flex-end"}
Values = tuple[int, dict[str, str]]


async def rows_and_columns(case: Case) -> list[Choice]:
    snapshot, choices = case.match.snapshot, []
    for parent, (ours, theirs) in (await off_loop(arrangements, case.match)).items():
        node = snapshot.nodes[parent]
        wanted = await _measures(case, node, ours, theirs)
        if ours.rows != theirs.rows and not any(word.node == parent for word in snapshot.words_within.get(parent, [])):
            same_rows = list(map(set, ours.rows)) == list(map(set, theirs.rows)) or ours.columns == theirs.columns == 1
            wanted += _orders(snapshot, node, theirs) if same_rows else _shapes(node, theirs)
        for subject, values in wanted:
            choices += [Choice(x, price + 0.05, measured=True) for x, price in await together(case, subject, values)]
    return choices


async def alignments(case: Case) -> list[Choice]:
    """Lines that share another edge in the comp than on the page."""
    match, choices = case.match, []

    def differing() -> Iterator[tuple[Node, str]]:
        for node in map(match.snapshot.nodes.__getitem__, fault_lines(case)):
            if (
                node.parent is not None
                and node.display != "inline"
                and 1 < len(match.placed_within(node.id)) < MOST_WORDS
            ):
                ours, theirs = line_boxes(match, node.id)
                if len(theirs) > 1 and (wanted := alignment_of(theirs)) and wanted != alignment_of(ours or theirs):
                    yield node, wanted

    for node, wanted in await off_loop(list, differing()):
        ways = [{"text-align": wanted}]
        if "flex" in node.display and node.styles["flex-direction"] == "column":
            ways += [{"align-items": FLEX_EDGES[wanted]}, {"align-items": FLEX_EDGES[wanted], "text-align": wanted}]
        choices += [Choice(*each, measured=True) for values in ways for each in await together(case, node.id, values)]
    return choices


def _shapes(node: Node, theirs: Arrangement) -> Iterator[Values]:
    is_flex, is_grid, columns = "flex" in node.display, "grid" in node.display, theirs.columns
    grid = {} if is_grid else {"display": "grid"}
    if columns == 1:
        if is_grid:
            yield node.id, {"grid-template-columns": "1fr"}
            return
        column = ({} if is_flex else {"display": "flex"}) | {"flex-direction": "column"}
        yield from ((node.id, column | more) for more in _aligned("align-items", "center", "flex-start", "stretch"))
        yield (node.id if is_flex else next(iter(theirs.boxes))), {"display": "block"}
        return
    yield node.id, grid | {"grid-template-columns": f"repeat({columns}, 1fr)"}
    if len(theirs.rows) > 1:
        if is_flex:
            yield node.id, {"flex-wrap": "wrap"}
        elif not is_grid:
            yield node.id, {"display": "flex", "flex-wrap": "wrap"}
        for child, span in product(theirs.boxes if is_grid else (), range(2, columns + 1)):
            yield child, {"grid-column-end": f"span {span}"}
        return
    if columns == 2:
        split = theirs.longest_row[1].x
        for tracks in (f"{round(split - node.box.x)}px 1fr", f"1fr {round(node.box.right - split)}px"):
            yield node.id, grid | {"grid-template-columns": tracks}
    row = {"flex-direction": "row"} if is_flex else {"display": "flex"}
    if is_flex and node.styles["flex-direction"] == "row":
        row = {"flex-wrap": "nowrap"}
    spreads = _aligned("justify-content", "center", "space-between", "flex-end")
    yield from ((node.id, row | one | other) for one, other in product(spreads, _aligned("align-items", "center")))


def _aligned(property: str, *keywords: str) -> list[dict[str, str]]:
    return [{}, *({property: word} for word in keywords)]


def _orders(snapshot: Snapshot, node: Node, theirs: Arrangement) -> Iterator[Values]:
    """Like siblings that changed places are a matter for the markup."""
    wanted = [snapshot.nodes[child] for row in theirs.rows for child in row]
    kinds = [(child.tag, child.classes) for child in wanted]
    for place, order in ((0, "-1"), (-1, "1")):
        if lays_out(node) and kinds.count(kinds[place]) == 1:
            yield wanted[place].id, {"order": order}


async def _measures(case: Case, node: Node, ours: Arrangement, theirs: Arrangement) -> list[Values]:
    """A block as wide as its parent, whose content the comp draws in from both sides."""
    inset, parent = theirs.extent.x - ours.extent.x, case.match.snapshot.nodes[node.parent or 0]
    is_inside = theirs.extent.right <= node.box.right - inset + 2 and inset > NARROWER
    staying = (each.node for each in case.anchors if each.side == 0 and abs(each.goal - node.box.x) < 1)
    has_band = any(node in case.match.snapshot.lineage(each) for each in staying)
    if not is_inside or has_band or node.parent is None or node.box.width < 0.9 * parent.box.width:
        return []
    sides = await case.bench.computed([((node.id, ""), f"padding-{side}") for side in ("left", "right")])
    padding = sum(pixels(each) or 0 for each in sides) * (node.styles["box-sizing"] != "border-box")
    width = round((node.box.width - 2 * inset - padding) / 2) * 2
    return [(node.id, {"max-width": f"{width}px", "margin-left": "auto", "margin-right": "auto"})] * (width > 0)
