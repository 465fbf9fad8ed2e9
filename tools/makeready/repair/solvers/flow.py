"""Keywords that arrange and align: those declared around a difference, and the usual ones to add."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from makeready.css.properties import ACROSS, PROPERTIES, Property, named
from makeready.css.selectors import is_reset
from makeready.css.values import other_counts
from makeready.judge.differences import Discrepancy
from makeready.judge.scene import model_of
from makeready.page.snapshot import Node
from makeready.repair.candidates import Candidate, Case
from makeready.repair.prices import PRICES
from makeready.repair.solvers.contexts import WIDEST_PHONE

FLOW = [PROPERTIES[name] for name in named("flow")]
MOST_DIFFERENCES = 24
# A keyword holds at every width, so it goes before a length that looks the same at one.
KEYWORD_FIRST = -0.1
ALIGNING = ("text-align", "align-items", "justify-content", "margin-left", "margin-right", "width", "max-width")
ARRANGING = ("display", "alignment", "text-align")
Wish = dict[str, str]


async def realignments(case: Case, differences: Sequence[Discrepancy]) -> list[Candidate]:
    """Down an export, many a keyword happens to move all by the right length, so the judge must have asked for one."""
    return await flows(case, [x for x in differences if case.is_exact or x.first.property in ARRANGING])


async def flows(case: Case, differences: Sequence[Discrepancy]) -> list[Candidate]:
    snapshot, cascade = case.view.snapshot, case.cascade
    asked = [x for x in differences if x.first.property in ARRANGING]
    wishes: list[tuple[int, Wish, Discrepancy]] = []
    found: dict[object, Candidate] = {}
    for difference in differences[:MOST_DIFFERENCES]:
        around = case.around(difference, 4)
        for node, row in ((node, row) for node in around for row in FLOW):
            for owner in list(cascade.owners(snapshot, (node, ""), row.name))[:1]:
                # Against an export, a rare keyword that fits does so by chance.
                words = row.keywords if case.is_exact else row.addable or row.keywords
                for word in (x for x in words if x != case.stylist.written(owner) and not owner.is_reset):
                    found.setdefault(
                        (owner, word),
                        Candidate({owner: word}, difference, KEYWORD_FIRST + 0.05 * (word not in row.addable)),
                    )
        for owner in filter(None, (cascade.winner((node, ""), "grid-template-columns") for node in around)):
            for tracks in other_counts(case.stylist.written(owner) or ""):
                found.setdefault((owner, tracks), Candidate({owner: tracks}, difference, KEYWORD_FIRST))
        lineage = list(snapshot.lineage(difference.nodes[0]))
        children = [x for x in snapshot.children.get(lineage[0].id, ()) if x.box.overlap(difference.box)][:2]
        children *= difference.first.property in ("alignment", "display")
        # A cell's table is as near to it as other things' parents are.
        tables = [each for each in lineage[3:5] if each.display == "table"]
        for each in (x for x in [*lineage[:3], *tables, *children] if x.tag != "html"):
            wishes += [(each.id, wish, difference) for wish in _additions(case, each, difference)]
    ways = await cascade.ways([((node, ""), name) for node, wish, _ in wishes for name in wish])
    places = iter(ways)
    for _, wish, difference in wishes:
        options = [next(places) for _ in wish]
        for way in options[0][:3]:
            # The others stay where they are declared, or join the first.
            others = (
                x[0] if x and x[0].authored is not None and not x[0].is_reset else way.setting(name)
                for name, x in list(zip(wish, options, strict=True))[1:]
            )
            patch = dict(zip([way, *others], wish.values(), strict=True))
            is_odd = way.is_reset or ((is_reset(way.place.rule or "") or way.place.lone) and not case.is_exact)
            if not is_odd and (patch := {key: x for key, x in patch.items() if x != case.stylist.written(key)}):
                # Authors align a row's items on the row, and center a block by its margins.
                surcharge = KEYWORD_FIRST + 0.05 * (way.row.on == "item" or (len(wish) > 1 and "display" in wish))
                found.setdefault(tuple(patch.items()), Candidate(patch, difference, surcharge))
    found |= {tuple(x.patch.items()): x for each in differences[:3] for x in await _footed(case, each)}
    found |= {tuple(x.patch.items()): x for each in asked[:3] for x in await _spans(case, each)}
    if case.is_exact:
        return list(found.values())
    return [replace(x, surcharge=x.surcharge + _doubt(case, x, asked)) for x in found.values()]


def _doubt(case: Case, candidate: Candidate, asked: Sequence[Discrepancy]) -> float:
    """Against an export, many a keyword happens to close a distance or two. `asked` are about an arrangement."""
    patch, is_asked = candidate.patch, candidate.reason in asked
    items = [case.view.snapshot.nodes.get(key.slots[0][0]) for key in patch if key.row.usual and key.row.on == "item"]
    styled = {*(key.slots[0][0] for key in patch), *(each.parent for each in items if each)}
    is_rearranged = any(x.nodes[0] in styled for x in asked)
    is_at_end = any(x.first.comp in ("right", "at the bottom") for x in asked)
    has_lines = any(key.row.on == "text" and case.has_lines(key.slots[0][0]) for key in patch)
    doubts = {
        "a keyword that the judge did not ask for": not is_asked,
        "another arrangement of a box that has the comp's": not is_rearranged
        and any(x.property not in ALIGNING for x in patch),
        "another alignment of lines that show theirs": has_lines and not is_asked,
        "items at the far end, where the judge saw none": "flex-end" in patch.values() and not is_at_end,
    }
    return sum(PRICES[name] for name, applies in doubts.items() if applies)


async def line_joins(case: Case) -> list[Candidate]:
    """On a phone, hide the <br> tags that were typed for a wide screen. Elsewhere they are the markup's to lose."""
    scene, nodes = case.verdict.scene, case.view.snapshot.nodes
    wrapped = [x for x in case.differences if x.kind == "wrapping" and scene.frame.width <= WIDEST_PHONE]
    tags = {node: each for each in wrapped for node, _ in each.first.rivals}
    # Hiding one that has no space beside it would join two words.
    free = {x.id for node in tags for x in scene.descendants(nodes[node].parent or 0) if model_of(x).is_spaced}
    ways = await case.cascade.ways([((node, ""), "display") for node in tags])
    fitting = ([x for x in own if free >= {node for node, _ in x.slots}] for own in ways)
    widest = {max(own, key=lambda x: len(x.slots)): tag for tag, own in zip(tags, fitting, strict=True) if own}
    return [Candidate({way: "none"}, tags[tag]) for way, tag in widest.items()]


async def _footed(case: Case, difference: Discrepancy) -> list[Candidate]:
    """Hold the last child of each card in a row to its bottom."""
    snapshot = case.view.snapshot
    for card in list(snapshot.lineage(difference.nodes[0]))[:3]:
        row, children = snapshot.children.get(card.parent, ()), snapshot.children.get(card.id, ())
        if len(children) > 1 and sum(abs(each.box.bottom - card.box.bottom) < 1 for each in row) > 1:
            wish = [(card, "display", "flex"), (card, "flex-direction", "column"), (children[-1], "margin-top", "auto")]
            ways = await case.cascade.ways([((node.id, ""), name) for node, name, _ in wish])
            shared = [next((x for x in each if len(x.slots) > 1 and not x.is_reset), None) for each in ways]
            patch = {x: value for x, (*_, value) in zip(shared, wish, strict=True) if x and x.authored != value}
            return [Candidate(patch, difference, 3 * KEYWORD_FIRST)] if patch and all(shared) else []
    return []


async def _spans(case: Case, difference: Discrepancy) -> list[Candidate]:
    """For the items of a grid that take up more of its columns in the comp."""
    grid, pairs = case.view.snapshot.nodes[difference.nodes[0]], case.verdict.pairs
    if not (pairs and difference.first.is_layout_mode() and "grid" in grid.display and (items := case.in_flow(grid))):
        return []
    gap = model_of(grid).gap[ACROSS]
    column = min(each.box.width for each in items) + gap
    spans = {
        x: round((pairs.there(x).width + gap) / column) for x in items if {0, 2} <= pairs.edges.get(x.id, {}).keys()
    }
    wider = {x: span for x, span in spans.items() if span > round((x.box.width + gap) / column)}
    ways = await case.cascade.ways([((x.id, ""), "grid-column-end") for x in wider])
    places = [next((x for x in each if {node for node, _ in x.slots} <= {y.id for y in wider}), None) for each in ways]
    values = ["1 / -1" if (span + 0.5) * column > grid.box.width else f"span {span}" for span in wider.values()]
    patch = {x.setting("grid-column"): value for x, value in zip(places, values, strict=True) if x}
    return [Candidate(patch, difference, KEYWORD_FIRST)] if patch and all(places) else []


def _applies(case: Case, row: Property, node: Node) -> bool:
    return {
        "text": node.id in case.view.snapshot.words_within,
        "container": "flex" in node.display or "grid" in node.display,
        "flex": "flex" in node.display,
        "item": case.is_item(node),
    }.get(row.on, True)


def _additions(case: Case, node: Node, difference: Discrepancy) -> Iterator[Wish]:
    yield from (
        {row.name: word}
        for row in FLOW
        if _applies(case, row, node) and (not row.only_wraps or (case.is_exact and difference.kind == "wrapping"))
        for word in row.addable
    )
    if case.has_room(node.id):
        yield {"margin-left": "auto", "margin-right": "auto"}
        yield from [{"margin-left": "auto"}] * (node.tag != "body")
    yield from [{"width": "100%"}] * (node.tag != "body")
    children = [each for each in case.view.snapshot.children.get(node.id, ()) if each.shown and each.box.area]
    if children and not ("flex" in node.display or "grid" in node.display):
        yield from ({"display": "flex", name: "center"} for name in ("align-items", "justify-content"))
        yield {"display": "flex", "justify-content": "space-between", "align-items": "center"}
        yield from ({"display": "flex", "flex-direction": "column"}, {"display": "grid"})
    if node.id == difference.nodes[0] and difference.first.is_layout_mode() and (pairs := case.verdict.pairs):
        tops = [pairs.there(each).y for each in children]
        columns = max((sum(0 <= other - one <= 16 for other in tops) for one in tops), default=1)
        yield {"display": "grid", "grid-template-columns": f"repeat({columns}, 1fr)" if columns > 1 else "1fr"}
    if difference.first.property == "max-width" and isinstance(width := difference.first.comp, float):
        yield from [{"max-width": f"{round(width)}px", "margin-left": "auto", "margin-right": "auto"}] * (
            node.id == difference.nodes[0]
        )
