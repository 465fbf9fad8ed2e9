"""Say each wrong space as an author would declare it: a padding or a margin, or else a width or a centering."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from makeready.css.properties import SIDES, family_of, property_of
from makeready.judge.layout.causes import NEGATIVE, Cause, is_impossible
from makeready.judge.layout.lines import Landmark
from makeready.judge.layout.relations import Relation
from makeready.judge.measurement import Color, Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.scene import Scene, model_of
from makeready.models.repair import DifferenceKind

# Insets that are each off by more than this, the same on both sides, are a width.
WIDE_INSET = 48
IN_WINDOW = "centered in the window's height"


def declared(pairs: Pairs, causes: Sequence[Cause]) -> Iterator[Measurement]:
    widths = set[Cause]()
    for cause in causes:
        if cause in widths:
            continue
        if twin := _other_inset(cause, causes):
            widths.add(twin)
        rivals = dict.fromkeys((x.node, x.property) for each in cause.relations[:4] for x in each.misfit.spaces)
        found = [width] if (width := _narrowed(pairs.scene, cause, twin)) else list(_spaces(pairs, cause))
        for each in [x for space in found if (x := _as_centering(pairs, space))][:1] or found:
            each.rivals = list(rivals)
            yield _as_declared(pairs.scene, each, causes)


def is_gross(relation: Relation) -> bool:
    item = relation.item
    is_box = relation.axis == 0 and not item.is_text and len(item.own[0]) == 2
    return is_box and abs(relation.misfit.shift) > max(WIDE_INSET, 0.3 * item.box.width)


def _narrowed(scene: Scene, cause: Cause, twin: Cause | None) -> Measurement | None:
    """A width, for what fills its parent on the page and has far more room beside it in the comp."""
    first, nodes = cause.relations[0], scene.snapshot.nodes
    if first.axis or not cause.spaces or cause.growth < max([WIDE_INSET, *(2 * each.size for each in cause.spaces)]):
        return None
    space, is_single = cause.spaces[0], len({each.node for each in cause.spaces}) == 1
    is_twofold = is_single and property_of(space.property).opposite in {each.property for each in cause.spaces}
    inner = [x for x in scene.snapshot.children.get(space.node, ()) if x.box.area and model_of(x).in_flow]
    # A limit would narrow a band's background, or the body's.
    is_own = nodes[space.node].tag != "body" and (family_of(space.property) == "margin" or not nodes[space.node].paints)
    if twin:
        node = nodes[next((x.node for x in cause.spaces if family_of(x.property) == "margin"), first.item.node.id)]
    elif is_twofold and (is_own or len(inner) == 1):
        node = nodes[space.node] if is_own else inner[0]
    elif not (cause.relations[1:] or space.size) and is_gross(first) and first.misfit.shift < 0:
        node = first.item.node
    else:
        return None
    box, other = first.item.box if twin else node.box, twin or (cause if is_twofold else None)
    wanted, error = box.width - cause.growth - (other.growth if other else 0), cause.error + (other or cause).error
    name, there = "max-width" if other else "width", first.landmark.there
    return Measurement("resized", node.id, name, wanted, box.width, box, there, error) if wanted > 0 else None


def _as_centering(pairs: Pairs, space: Measurement) -> Measurement | None:
    """For the room above all that a wide window shows, if the comp has as much below it and the page has little."""
    frame, nodes = pairs.scene.frame, pairs.scene.snapshot.nodes
    body = next((each for each in nodes.values() if each.tag == "body"), None)
    content = body and not pairs.scene.part and frame.width > frame.height and pairs.content(body)
    if not (body and content and space.property in ("padding-top", "margin-top", "y")):
        return None
    above, below = content.there.y, frame.bottom - content.there.bottom
    is_centered = abs(above - below) <= 2 * space.error + 2 and content.here.y <= WIDE_INSET < above - content.here.y
    if not (is_centered and space.there.y <= above + 1):
        return None
    return Measurement("moved", body.id, "alignment", IN_WINDOW, "at the top", content.here, content.there)


def _as_declared(scene: Scene, size: Measurement, causes: Sequence[Cause]) -> Measurement:
    """Without `box-sizing: border-box`, a declared size leaves out the padding and the border."""
    node, axis = scene.snapshot.nodes[size.node], property_of(size.property).axis or 0
    model, sides = model_of(node), [f"padding-{each}" for each in SIDES[axis::2]]
    if not (family_of(size.property) == "size" and model.is_content_box):
        return size
    assert not isinstance(size.comp, str | Color) and not isinstance(size.page, str | Color)
    insets = sum(model.padding[axis::2]) / node.scale + sum(node.borders[axis::2])
    more = sum(x.growth for x in causes for space in x.spaces if space.node == node.id and space.property in sides)
    return replace(size, comp=size.comp - insets - more / node.scale, page=size.page - insets)


def _spaces(pairs: Pairs, cause: Cause) -> Iterator[Measurement]:
    first = cause.relations[0]
    # What is off center has no space to name, unless the page declares one.
    is_off_center = all(
        not x.size and abs(y.misfit.spaces.get(x, 0)) < 0.9 for x in cause.spaces for y in cause.relations
    )
    if is_off_center and (len(cause.spaces) < 2 or len({each.property for each in cause.spaces}) == 1):
        for each in cause.relations:
            yield moved(each.landmark, each.item.node.id, each.axis, each.misfit.shift, each.misfit.error)
        return
    for space in cause.spaces:
        mark = next((each.landmark for each in cause.relations if space in each.misfit.spaces), first.landmark)
        family, node = family_of(space.property), pairs.scene.snapshot.nodes[space.node]
        if space.property in SIDES:
            step = cause.growth if space.property in SIDES[:2] else -cause.growth
            yield moved(mark, space.node, first.axis, step, cause.error)
            continue
        if is_impossible(space, cause.growth):
            yield moved(first.landmark, first.item.node.id, first.axis, first.misfit.shift, cause.error)
            return
        is_box = family in ("size", "padding") and node.id in pairs.edges
        boxes = (node.box, pairs.there(node)) if is_box else (mark.here, mark.there)
        kind: DifferenceKind = (
            "line-height" if family == "line" else "resized" if is_box or family == "size" else "moved"
        )
        wanted = space.size + cause.growth + space.collapsed * (cause.growth > 0)
        values = wanted / node.scale, space.size / node.scale
        found = Measurement(kind, space.node, space.property, *values, *boxes, cause.error)
        yield _spread(found, cause) if wanted < NEGATIVE <= space.size else found


def _spread(negative: Measurement, cause: Cause) -> Measurement:
    """With the spaces that together can give up the room, if the page has those."""
    relation, surplus = cause.relations[0], -cause.growth
    spaces = [x for x, share in relation.misfit.spaces.items() if share * relation.misfit.shift < 0 and x.size >= 1]
    spaces = sorted((x for x in spaces if property_of(x.property).is_spacing), key=lambda each: -each.size)[:4]
    if sum(each.size for each in spaces) >= surplus:
        negative.instruction = f"Rather than a negative margin, take {surplus:.0f}px from the spaces here."
        negative.mentions = [(f"{{}} has {each.property} {each.size:.0f}px.", each.node) for each in spaces]
    return negative


def _other_inset(cause: Cause, causes: Sequence[Cause]) -> Cause | None:
    """For a box that fills its parent on the page and is centered in it in the comp: the cause on its other side."""
    first = cause.relations[0]
    if first.axis or cause.growth < max([WIDE_INSET, *(2 * each.size for each in cause.spaces)]):
        return None
    twins = (x for x in causes if x is not cause and x.relations[0].item is first.item and not x.relations[0].axis)
    return next((each for each in twins if abs(each.growth - cause.growth) < 6), None)


def moved(mark: Landmark, node: int, axis: int, step: float, error: float) -> Measurement:
    ours = mark.here.edges[axis]
    return Measurement("moved", node, "xy"[axis], ours + step, ours, mark.here, mark.there, error)
