"""What kind of element a length is for, which sets its price."""

from itertools import pairwise
from math import inf

from makeready.css.properties import ACROSS, SIDES, Property
from makeready.css.values import absolute
from makeready.imaging.arrays import channel_step
from makeready.imaging.errors import VISIBLE_STEP
from makeready.judge.scene import covers, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node
from makeready.repair.candidates import Case
from makeready.repair.cascade import Declaration
from makeready.repair.damage import STRETCH
from makeready.repair.prices import LengthContext

TALLEST_CONTROL, WIDEST_PHONE, BANNER = 120, 600, 300


def is_photograph(case: Case, node: Node) -> bool:
    """A background that fades into the page is none, since nothing shows where it ends."""
    if node.box.width <= BANNER:
        return False
    if node.media or not (node.pictured and model_of(node).picture):
        return node.media
    scene, (left, _, right, bottom) = case.verdict.scene, node.box.edges
    end = scene.page[scene.window(Box.from_edges(left, bottom - 3, right, bottom + 3))]
    return bottom + 3 > scene.frame.bottom or not end.size or channel_step(end[:1], end[-1:]).mean() > VISIBLE_STEP


def is_running(case: Case, node: Node) -> bool:
    """Whether its words should give it its height. Over a photograph, the photograph does."""
    return case.has_lines(node.id) and node.box.height > TALLEST_CONTROL and not is_photograph(case, node)


def context_of(case: Case, declaration: Declaration, start: float) -> LengthContext:
    snapshot = case.view.snapshot
    node, origin, opposite = snapshot.nodes[declaration.slots[0][0]], start, None
    if any(declaration.competes_with(each) for each in case.stylist.patch):
        owner = declaration if declaration.authored else case.cascade.winner(declaration.slots[0], declaration.effect)
        origin = absolute(owner.authored, snapshot.rem, node.em) or 0 if owner else 0
    if declaration.row.opposite:
        opposite = model_of(node).space(declaration.row.opposite)
    others = (each.box for each in snapshot.children[node.parent] if each is not node and each.box.area)
    is_beside = any(each.y < node.box.bottom - 2 and each.bottom > node.box.y + 2 for each in others)
    is_alone = not (is_beside or node.display.startswith(("inline", "list-item")) or node.tag in ("ul", "ol"))
    is_text = not node.paints and {snapshot.block_of(x.node).id for x in snapshot.words_within.get(node.id, ())} == {
        node.id
    }
    is_boxed = covers(node) or len(node.bordered_sides) > 2
    styled = {each for each, _ in declaration.slots}
    is_shared = node.parent is not None and sum(each.id in styled for each in snapshot.children[node.parent]) > 1
    has_like = sum((x.tag, x.classes) == (node.tag, node.classes) for x in snapshot.children[node.parent]) > 2
    size = case.cascade.winner(declaration.slots[0], "width" if declaration.row.axis == ACROSS else "height")
    return LengthContext(
        origin,
        case.is_exact,
        opposite,
        is_running=is_running(case, node),
        is_alone=is_alone,
        is_text=is_text and node.display != "list-item",
        em=node.em,
        fills_phone=fills_phone(case, node),
        is_band=case.verdict.scene.is_band(node) and node.box.width > WIDEST_PHONE and not _is_centered(case, node),
        is_control=is_boxed and (node.box.height <= TALLEST_CONTROL or node.tag == "button"),
        is_even=bool(opposite) and opposite in (origin, start),
        has_words=node.id in snapshot.words_within,
        is_picture=node.media,
        is_sized=bool(size and absolute(case.stylist.written(size), snapshot.rem, node.em)),
        has_shape=_has_shape(case, node, declaration.row),
        room=(_inset if declaration.row.role == "padding" else _clearance)(case, node, declaration.row),
        widest_part=_widest_part(case, node) if declaration.row.is_width else 0,
        has_gap=(is_shared or has_like)
        and model_of(snapshot.nodes[node.parent or 0]).gap[declaration.row.axis or 0] > 0,
        is_nested=any(snapshot.nodes[x].parent in styled for x in styled if x in snapshot.nodes),
        is_between=is_shared and is_beside,
        is_in_column=is_beside and is_boxed and not node.media and "grid" in snapshot.nodes[node.parent or 0].display,
    )


def _is_centered(case: Case, node: Node) -> bool:
    margin = case.cascade.winner((node.id, ""), "margin-left")
    return case.is_item(node) or bool(margin and case.stylist.written(margin) == "auto")


def fills_phone(case: Case, node: Node) -> bool:
    return not node.media and case.verdict.scene.frame.width < min(WIDEST_PHONE, 1.5 * node.box.width)


def _widest_part(case: Case, node: Node) -> float:
    icons = (x for x in case.verdict.scene.descendants(node.id) if x.media and not model_of(x).width_share)
    boxes = [*(x.ink for x in case.view.snapshot.words_within.get(node.id, ())), *(x.box for x in icons)]
    return max((each.width for each in boxes if each.width < TALLEST_CONTROL), default=0) / node.scale - 1


def _inset(case: Case, node: Node, row: Property) -> float:
    pairs, children = case.verdict.pairs, case.view.snapshot.children.get(node.id, ())
    if not pairs or not all(model_of(x).in_flow and min(model_of(x).margin) >= 0 for x in children):
        return inf
    side, content = SIDES.index(row.name.partition("-")[2]), pairs.content(node)
    is_window_side = row.axis == ACROSS and node.box.edges[::2] == pairs.scene.frame.edges[::2]
    if not content or not (side in pairs.edges.get(node.id, ()) or is_window_side):
        return inf
    return abs(content.there.edges[side] - pairs.there(node).edges[side]) / node.scale


def _clearance(case: Case, node: Node, row: Property) -> float:
    """For a margin above or below: how far from it the comp has the neighbor on that side."""
    pairs, flow = case.verdict.pairs, case.in_flow(case.view.snapshot.nodes[node.parent or 0])
    if not (pairs and row.role == "margin" and row.axis != ACROSS):
        return inf
    is_above = row.name.endswith("top")
    for upper, lower in (each for each in pairwise(flow) if each[is_above] is node):
        if all(pairs.content(x) or x.id in pairs.edges for x in (upper, lower)) and upper.box.bottom <= lower.box.y + 1:
            # Boxes that draw nothing may give up their own padding and leading.
            ends = [
                pairs.there(x) if x.paints or not (inner := pairs.content(x)) else inner.there for x in (upper, lower)
            ]
            return (ends[1].y - ends[0].bottom) / node.scale
    return inf


def _has_shape(case: Case, node: Node, row: Property) -> bool:
    """Whether its other size is set too, in a picture's own proportions, as a circle or as an icon's square."""
    model, is_icon = model_of(node), node.paints and node.id not in case.view.snapshot.words_within
    is_circle = node.paints and 2 * min(model.radii) >= node.box.width - 1
    if row.role == "padding":
        return is_circle and model.is_content_box and abs(node.box.width - node.box.height) < 1
    aspect = model.aspect or is_circle or (is_icon and node.box.width <= TALLEST_CONTROL)
    is_held = model.sizes == ["width", "height"] or bool(model.aspect and model.width_share and row.axis != ACROSS)
    return is_held and abs(aspect * node.box.height / max(node.box.width, 1) - 1) < STRETCH
