"""Sizes and places that follow the window, the container or the content, where a length would hold at one size only."""

from collections.abc import Sequence
from fractions import Fraction

from makeready.css.properties import property_of
from makeready.judge.differences import Discrepancy
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.quantities.declared import IN_WINDOW
from makeready.judge.scene import model_of, side_insets
from makeready.page.snapshot import Node
from makeready.repair.candidates import Candidate, Case
from makeready.repair.cascade import Declaration
from makeready.repair.solvers.parameters import unit_for

# In pixels: how near two edges of the comp are if its designer lined them up.
IN_LINE = 2.5
# One thought of the author's, however many declarations it takes.
FLUID = -0.3
# The largest denominators, tried in turn.
PLAIN_RATIOS = 4, 10, 20


async def centerings(case: Case) -> list[Candidate]:
    """What the page lacks for its content to stand in the middle of the window's height."""
    snapshot, reason = case.view.snapshot, next((x for x in case.differences if x.first.comp == IN_WINDOW), None)
    if not reason:
        return []
    wrappers, height = [snapshot.nodes[reason.nodes[0]]], case.verdict.scene.frame.height
    while len(inner := case.in_flow(wrappers[-1])) == 1 and not inner[0].paints:
        wrappers += inner
    holder = max(wrappers, key=lambda each: (each.box.height >= height - 1, each.display != "block"))
    names = "flex-direction", "align-items", "justify-content", "align-content"
    now = dict(zip(names, await case.stylist.computed([((holder.id, ""), each) for each in names]), strict=True))
    if "flex" in holder.display:
        name = "justify-content" if now["flex-direction"].startswith("column") else "align-items"
    else:
        name = "align-items" if "grid" in holder.display and len(case.in_flow(holder)) == 1 else "align-content"
    wish = ({"min-height": "100vh"} if holder.box.height < height - 1 else {}) | {name: "center"}
    patch = await _wished(case, holder, {key: value for key, value in wish.items() if now.get(key) != value})
    return [Candidate(patch, reason, FLUID)] if patch else []


async def hugs(case: Case) -> list[Candidate]:
    """`width: fit-content` for a tag or a button that the page stretches, and the comp draws around its words."""
    pairs, found = case.verdict.pairs, []
    for each in (x for x in case.differences if property_of(x.first.property).is_width and pairs):
        assert pairs
        node = case.view.snapshot.nodes[each.nodes[0]]
        model, content, there = model_of(node), pairs.content(node), pairs.there(node)
        if not (content and node.paints and _has_sides(pairs, node)) or model.sizes[0] or case.has_lines(node.id):
            continue
        spare = there.width - content.there.width - side_insets(node)
        if abs(spare) < node.em / 2 and there.width < node.box.width:
            is_centered = abs(there.center[0] - pairs.there(case.view.snapshot.nodes[node.parent or 0]).center[0]) < 4
            wish = {"width": "fit-content"} | dict.fromkeys(["margin-left", "margin-right"] * is_centered, "auto")
            found.append(Candidate(await _wished(case, node, wish), each, FLUID, is_measured=True))
    return [each for each in found if each.patch]


async def proportions(case: Case, differences: Sequence[Discrepancy]) -> list[Candidate]:
    """For a box that has an `aspect-ratio`: the plainest one that gives it the comp's height."""
    found = []
    for each in (x for x in differences if x.first.property == "height"):
        width, height = case.view.snapshot.nodes[each.nodes[0]].box.width, each.first.comp
        if (
            isinstance(height, float)
            and height > 0
            and (owner := case.cascade.winner((each.nodes[0], ""), "aspect-ratio"))
        ):
            ratios = (Fraction(width / height).limit_denominator(most) for most in PLAIN_RATIOS)
            ratio = next((x for x in ratios if x and abs(width / x - height) <= IN_LINE / 2), None)
            value = f"{ratio.numerator} / {ratio.denominator}" if ratio else f"{round(width)} / {round(height)}"
            found.append(Candidate({owner: value}, each, FLUID, is_measured=True))
    return found


def middles(case: Case) -> list[Candidate]:
    """Its measured width and `auto` margins, for a block that a length on its left puts near its parent's middle."""
    pairs, snapshot, found = case.verdict.pairs, case.view.snapshot, []
    reasons = {node: x for x in reversed(case.differences) for node in snapshot.lineage(x.nodes[0])}
    for node, reason in reasons.items() if pairs else ():
        assert pairs
        width, margin = (case.cascade.winner((node.id, ""), name) for name in ("width", "margin-left"))
        model, parent = model_of(node), snapshot.nodes[node.parent or 0]
        if not (
            width and margin and model.width_share and model.margin[0] and node.display == parent.display == "block"
        ):
            continue
        sides = [each for each in (node, *case.in_flow(node)[:1]) if each.box.edges[::2] == node.box.edges[::2]]
        if not (shown := next((x for x in sides if _has_sides(pairs, x)), None)):
            continue
        there, frame = pairs.there(shown), case.verdict.scene.frame
        is_centered = all(abs(each.center[0] - frame.center[0]) < IN_LINE for each in (there, node.box))
        if is_centered and abs(there.width - node.box.width) > 2 * IN_LINE:
            length = there.width - side_insets(node) * model.is_content_box
            size = unit_for(case, width, node.box.width - there.width + length).typed(round(length))
            patch = {width: size} if size.endswith("%") else {width: "auto", width.setting("max-width"): size}
            patch |= {margin: "auto", margin.setting("margin-right"): "auto"}
            found.append(Candidate(patch, reason, FLUID, is_measured=True))
    return found


async def _wished(case: Case, node: Node, wish: dict[str, str]) -> dict[Declaration, str]:
    """Each in a rule for that element and its like alone. Empty if one has no such place."""
    ways, nodes = await case.cascade.ways([((node.id, ""), name) for name in wish]), case.view.snapshot.nodes
    alike = {(x.id, "") for x in nodes.values() if (x.tag, x.classes) == (node.tag, node.classes)}
    places = [next((x for x in each if alike.issuperset(x.slots)), None) for each in ways]
    return dict(zip(filter(None, places), wish.values(), strict=True)) if all(places) else {}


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
        room = parent.box.width - side_insets(parent)
        if abs(there.x - outer.x - inset) > IN_LINE or inset > 0.2 * outer.width or abs(room - node.box.width) < 2:
            continue
        alike = [
            (x.id, "")
            for x in snapshot.children[parent.id]
            if _has_sides(pairs, x)
            and abs(room - x.box.width) >= 2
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
