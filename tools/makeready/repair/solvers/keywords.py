"""Keywords that could have put the misplaced anchors where they are: alignment, flow, auto margins and defaults."""

from collections.abc import Iterator

from makeready.css.properties import ACROSS, CLOCKWISE, DOWN, PROPERTIES, Property
from makeready.css.values import other_counts
from makeready.page.snapshot import Node, Snapshot
from makeready.repair.candidates import Case, Choice
from makeready.repair.solvers.lengths import fault_lines
from makeready.repair.solvers.placement import applies, lays_out, together

# A smaller miss, in pixels, does not come from a keyword that the page lacks.
LARGE_MISS = 1.5
FLOW = [row for row in PROPERTIES.values() if row.role == "flow"]
SYNONYMS = {"start": "left flex-start", "normal": "flex-start stretch", "end": "right flex-end"}
# Tags to which the browser gives margins or padding of its own.
SPACED = ("body", "p", "ul", "ol", "dl", "dd", "figure", "blockquote", "fieldset", "button", "h1", "h2", "h3", "h4")
RATIOS = ("1", "16 / 9", "4 / 3", "3 / 2", "3 / 4", "21 / 9")
LEAST_PICTURE = 80


async def declared(case: Case) -> list[Choice]:
    snapshot, nodes, axes = case.match.snapshot, fault_lines(case), case.wrong_axes()
    choices = []
    for each in case.bench.cascade.declarations:
        styled = [snapshot.nodes[node] for node, _ in each.slots if node in nodes]
        if each.row in FLOW and each.row.axis in (None, *axes) and any(_matters(each.row, x, snapshot) for x in styled):
            now = case.bench.written(each)
            words = (word for word in each.row.keywords if word != now)
            choices += [
                Choice({each: word}, each.price + 0.2 * (each.row.on == "any") + 0.01 * place)
                for place, word in enumerate(words)
            ]
        elif each.row.kind == "tracks" and each.row.axis in axes and styled:
            choices += [Choice({each: tracks}, each.price) for tracks in other_counts(case.bench.written(each) or "")]
    return choices


async def added(case: Case) -> list[Choice]:
    snapshot, nodes, axes = case.match.snapshot, fault_lines(case), case.wrong_axes(LARGE_MISS)
    wanted = [
        (node, values)
        for node in snapshot.nodes.values()
        if axes and node.id in nodes and node.parent is not None and node.box.area and node.id not in case.match.surplus
        for values in _worth_trying(node, snapshot, axes, wraps=node.id in case.match.rewrapped)
    ]
    await case.bench.cascade.additions(((node.id, ""), name) for node, values in wanted for name in values)
    choices = {}
    for node, values in wanted:
        for patch, price in await together(case, node.id, values):
            if any(each.authored is None or each.row not in FLOW for each in patch):
                choices[tuple(patch.items())] = Choice(patch, price + 0.02 * (node.id not in snapshot.children))
    return list(choices.values())


def _matters(row: Property, node: Node, snapshot: Snapshot) -> bool:
    return applies(row.on, node, snapshot) and node.display != "none"


def _worth_trying(node: Node, snapshot: Snapshot, axes: set[int], *, wraps: bool) -> Iterator[dict[str, str]]:
    parent = snapshot.nodes[node.parent or 0]
    is_inline, is_item = node.display == "inline" and not node.media, lays_out(parent)
    for row in FLOW:
        is_idle = (is_inline and row.on != "any") or (row.only_wraps and not wraps)
        if _matters(row, node, snapshot) and row.axis in (None, *axes) and not is_idle:
            now = node.styles[row.name]
            words = [word for word in row.addable if word != now and word not in SYNONYMS.get(now, "").split()]
            # What the children of a block need is for the arrangement's solver to say.
            if row.on != "any" or (node.display.startswith("inline") and not is_item):
                yield from ({row.name: word} for word in words)
    if is_inline:
        return
    if ACROSS in axes:
        yield {"margin-left": "auto", "margin-right": "auto"}
        yield {"margin-left": "auto"}
        if is_item:
            yield {"margin-right": "auto"}
        if node.box.width > parent.box.width + 1:
            yield {"max-width": "100%"}
        elif node.box.width < parent.box.width - 1 and (node.paints or is_item):
            yield {"width": "100%"}
    if DOWN in axes and is_item:
        yield {"margin-top": "auto"}
    if node.tag in SPACED:
        yield from ({f"{box}-{side}": "0" for side in CLOCKWISE} for box in ("margin", "padding"))
    if DOWN in axes and node.id not in snapshot.words_within and node.box.width >= LEAST_PICTURE and node.paints:
        yield from ({"aspect-ratio": ratio} for ratio in RATIOS)
