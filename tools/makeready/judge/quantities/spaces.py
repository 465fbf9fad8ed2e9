"""Gaps, insets, sizes and alignments. One wrong space is one measurement, however much it displaces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from makeready.css.properties import SIDES, family_of, property_of
from makeready.css.values import shadow_reach
from makeready.judge.layout.arrangement import rearrangements
from makeready.judge.layout.causes import NEGATIVE, Cause, find_causes, is_impossible, is_wrong
from makeready.judge.layout.lines import END, START, Landmark, Line, Space
from makeready.judge.layout.relations import AxisSurvey, Misalignment, Relation, items_of
from makeready.judge.layout.tree import Item, TypeChanges, build_tree
from makeready.judge.measurement import Color, Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.quantities.lines import line_breaks
from makeready.judge.scene import Scene, model_of
from makeready.models.geometry import Box
from makeready.models.repair import DifferenceKind

# Differences of these kinds change how much room something takes.
LETTERING = ("font-size", "font-weight", "letter-spacing", "line-height", "typeface")
RESIZING = (*LETTERING, "words", "missing", "invented")
# Insets that are each off by more than this, the same on both sides, are a width.
WIDE_INSET = 48
# In pixels: less room than this is no reason for other line breaks.
REWRAPS = 3
MOST_DRIFTS = 5
# In pixels: a space down the page that is off by more is worth a trial, even if other faults may account for it.
PLAIN_SPACE = 12
IN_WINDOW = "centered in the window's height"


@dataclass(frozen=True)
class SpaceReport:
    measurements: list[Measurement]
    disturbed: list[Box]
    """Where the comp has things of another size or arrangement, whose pixels cannot be laid on the page's."""


def spaces(
    pairs: Pairs, changes: TypeChanges, void: set[int], told: Sequence[Measurement], tolerance: float
) -> SpaceReport:
    """`told` is what differs already, and `void` what has no counterpart to measure."""
    scene, root = pairs.scene, build_tree(pairs, changes, void)
    rearranged = dict(rearrangements(scene, root))
    surveys = [AxisSurvey(axis, tolerance, set(rearranged)) for axis in (0, 1)]
    for survey in surveys:
        survey.visit(
            root, root, {} if scene.part else {START: Line(0), END: Line(0)} if survey.axis == 0 else {START: Line(0)}
        )
    relations = [each for survey in surveys for each in survey.relations]
    wrong = [each for each in relations if is_wrong(each, each.misfit.shift, tolerance)]
    holes = {x: hole for x in wrong for hole in told if hole.kind == "missing" and _spans(x, hole.there)}
    relations = [each for each in relations if each not in holes]
    for hole in holes.values():
        hole.takes_room = True
    moved = {each.parent.padding(each.axis + end) for survey in surveys for each in survey.misaligned for end in (0, 2)}
    relations = [
        each
        for each in relations
        if (each.item.node.id in {x.node for x in moved} and not each.item.is_text)
        or moved.isdisjoint(each.misfit.spaces)
    ]
    found = [*rearranged.values(), *(_misaligned(each) for survey in surveys for each in survey.misaligned)]
    causes = find_causes(scene, [each for each in relations if not each.is_weak], tolerance)
    found += (each for each in _measured(pairs, causes) if not _is_in_ems(scene, each, changes))
    others = [
        each
        for each in told
        if each.kind in RESIZING and (each.kind != "missing" or '"' in str(each.comp) or each.takes_room)
    ]
    # A box that is as wide as its text is at fault, and not the text, if the comp's is far narrower.
    gross = [] if found else list(filter(_is_gross, _unexplained(scene, relations, found, others, void, tolerance)))
    across = {
        *(each.item.node.id for each in gross),
        *(x for each in causes if each.relations[0].axis == 0 and abs(each.growth) > REWRAPS for x in _owners(each)),
        *(x.node.id for x in rearranged),
    }
    resized = {
        item.node.id
        for item, line in surveys[0].growth.items()
        if abs(line.shift) > line.error + 1 and not item.is_text
    }
    masked_breaks = []
    for each in line_breaks(pairs):
        lineage = {node.id for node in scene.snapshot.lineage(each.node)}
        is_restyled = any(scene.snapshot.block_of(x.node).id == each.node for x in others if x.kind != "line-height")
        is_explained = is_restyled or across & lineage or (each.node in resized and (found or others))
        # Nothing else explains a break that a <br> forces.
        if each.node not in void and (each.rivals or not is_explained):
            found.append(each)
        elif pairs.noise.source != "render":
            masked_breaks.append(replace(each, is_masked=True))
    weak = _unexplained(scene, relations, found, others, void, tolerance)
    weak = [each for each in weak if not (found and each.item.node.id in resized)]
    found += _measured(pairs, find_causes(scene, _outermost(scene, weak), tolerance))
    unlisted = [x for x in relations if x.is_weak and x.axis and abs(x.misfit.shift) > PLAIN_SPACE and x not in weak]
    masked = [replace(x, is_masked=True) for x in _measured(pairs, find_causes(scene, unlisted, tolerance))]
    astray = [_astray(root, axis, tolerance) for axis in (0, 1)]
    drifts = [*_drift(scene, astray, surveys, is_masked=bool(found or others or void)), *masked, *masked_breaks]
    found += (each for each in drifts if not each.is_masked)
    _count_displaced(scene, [*found, *others], astray)
    return SpaceReport([*found, *(x for x in drifts if x.is_masked)], _disturbed(pairs, [*found, *others], surveys))


def _unexplained(
    scene: Scene,
    relations: Sequence[Relation],
    found: Sequence[Measurement],
    others: Sequence[Measurement],
    void: set[int],
    tolerance: float,
) -> list[Relation]:
    """The weak ones that are wrong, where nothing that was found in or around their container accounts for that."""
    explained = {node.id for each in (*found, *others) for node in scene.snapshot.lineage(each.node)} | void
    # Other type makes no box much wider.
    moving = (each for each in (*found, *others) if each.kind not in LETTERING)
    displaced = {node.id for each in moving for node in scene.snapshot.lineage(each.node)} | void
    changed = {each.node for each in found}
    return [
        each
        for each in relations
        if each.is_weak
        and is_wrong(each, each.misfit.shift, tolerance)
        and each.parent.node.id not in (displaced if _is_gross(each) else explained)
        and changed.isdisjoint(node.id for node in scene.snapshot.lineage(each.parent.node.id))
    ]


def _is_gross(relation: Relation) -> bool:
    item = relation.item
    is_box = relation.axis == 0 and not item.is_text and len(item.own[0]) == 2
    return is_box and abs(relation.misfit.shift) > max(WIDE_INSET, 0.3 * item.box.width)


def _is_in_ems(scene: Scene, space: Measurement, changes: TypeChanges) -> bool:
    """Whether the space differs just as its element's font size does."""
    grown, size = changes.sizes.get(space.node), scene.snapshot.nodes[space.node].font.size
    if not (grown and isinstance(space.comp, float) and isinstance(space.page, float) and space.page):
        return False
    return abs(space.comp - space.page * (1 + grown / size)) < min(space.error + 1, abs(space.comp - space.page) / 2)


def _disturbed(pairs: Pairs, found: Sequence[Measurement], surveys: Sequence[AxisSurvey]) -> list[Box]:
    nodes, frame = pairs.scene.snapshot.nodes, pairs.scene.frame
    grown = (
        x.node
        for survey in surveys
        for x, line in survey.growth.items()
        if abs(line.shift) > line.error + survey.tolerance + 2 and not x.is_text
    )
    changes = [each for each in found if each.kind not in ("missing", "invented", "words")]
    # Other type changes no more than the block that it is set in.
    holders = (
        pairs.scene.snapshot.block_of(x.node).id if x.kind in LETTERING else nodes[x.node].parent for x in changes
    )
    around = [*grown, *(nodes[x.node] for x in changes), *(nodes[x] for x in holders if x is not None)] * bool(changes)
    # In a long section, only what changed is disturbed.
    boxes = [
        pairs.there(x).grown(4 + shadow_reach(x.shadow))
        for x in around
        if x.box.area < 0.25 * frame.width**2 or x.media or x.pictured
    ]
    return boxes + [each.there.grown(24) for each in found if each.is_layout_mode() or each.kind == "order"]


def _spans(relation: Relation, hole: Box) -> bool:
    """Whether something that the page lacks may take up the room that the relation is off by."""
    mark, axis, misfit = relation.misfit.landmark, relation.axis, abs(relation.misfit.shift)
    size = (hole.width, hole.height)[axis]
    if (
        mark is None
        or not relation.parent.extent
        or not 0.2 * size < misfit < 2 * size + 96
        or min(hole.width, hole.height) < 5
    ):
        return False
    # What the page lacks does not account for less room in the comp.
    if relation.misfit.spaces and all(relation.misfit.shift * x < 0 for x in relation.misfit.spaces.values()):
        return False
    start, end = mark.there.edges[axis::2]
    if any(family_of(each.property) == "size" for each in relation.misfit.spaces) and mark.there.overlap(hole):
        return False
    reach = 2 * misfit + sum(abs(each.size) for each in relation.misfit.spaces) + 8
    is_near = hole.edges[axis] < end + reach and hole.edges[axis + 2] > start - reach
    around = mark.there.grown(8) if axis == 0 else relation.parent.box.grown(48)
    return is_near and hole.edges[1 - axis] < around.edges[3 - axis] and hole.edges[3 - axis] > around.edges[1 - axis]


def _owners(cause: Cause) -> list[int]:
    """The elements in which a cause may change what room there is."""
    return [
        *(each.node for each in cause.spaces),
        *(
            each.parent.node.id
            for each in cause.relations
            if each.item.node.tag != "body" and family_of(cause.spaces[0].property if cause.spaces else "") != "size"
        ),
    ]


def _outermost(scene: Scene, weak: Sequence[Relation]) -> list[Relation]:
    """What fills a box that is too wide is too wide as well, and a box is as tall as what it holds."""
    nodes = [{each.item.node.id for each in weak if each.axis == axis} for axis in (0, 1)]
    holders = {node.id for each in nodes[1] for node in list(scene.snapshot.lineage(each))[1:]}

    def is_cause(each: Relation) -> bool:
        above = {node.id for node in scene.snapshot.lineage(each.item.node.id)}
        if each.axis == 0:
            return nodes[0].isdisjoint(above - {each.item.node.id})
        return nodes[0].isdisjoint(above) and each.item.node.id not in holders

    return list(filter(is_cause, weak))


def _measured(pairs: Pairs, causes: Sequence[Cause]) -> Iterator[Measurement]:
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


def _narrowed(scene: Scene, cause: Cause, twin: Cause | None) -> Measurement | None:
    """A width, for what fills its parent on the page and has far more room beside it in the comp."""
    first, nodes = cause.relations[0], scene.snapshot.nodes
    if first.axis or not cause.spaces or cause.growth < max([WIDE_INSET, *(2 * each.size for each in cause.spaces)]):
        return None
    space, is_single = cause.spaces[0], len({each.node for each in cause.spaces}) == 1
    is_twofold = is_single and {each.property for each in cause.spaces} == {space.property, _opposite(space)}
    inner = [x for x in scene.snapshot.children.get(space.node, ()) if x.box.area and model_of(x).in_flow]
    # A limit would narrow a band's background, or the body's.
    is_own = nodes[space.node].tag != "body" and (family_of(space.property) == "margin" or not nodes[space.node].paints)
    if twin:
        node = nodes[next((x.node for x in cause.spaces if family_of(x.property) == "margin"), first.item.node.id)]
    elif is_twofold and (is_own or len(inner) == 1):
        node = nodes[space.node] if is_own else inner[0]
    elif not (cause.relations[1:] or space.size) and _is_gross(first) and first.misfit.shift < 0:
        node = first.item.node
    else:
        return None
    box, other = first.item.box if twin else node.box, twin or (cause if is_twofold else None)
    wanted, error = box.width - cause.growth - (other.growth if other else 0), cause.error + (other or cause).error
    name, there = "max-width" if other else "width", first.landmark.there
    return Measurement("resized", node.id, name, wanted, box.width, box, there, error) if wanted > 0 else None


def _opposite(space: Space) -> str | None:
    return property_of(space.property).opposite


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
            yield _moved(each.landmark, each.item.node.id, each.axis, each.misfit.shift, each.misfit.error)
        return
    for space in cause.spaces:
        mark = next((each.landmark for each in cause.relations if space in each.misfit.spaces), first.landmark)
        family, node = family_of(space.property), pairs.scene.snapshot.nodes[space.node]
        if space.property in SIDES:
            step = cause.growth if space.property in SIDES[:2] else -cause.growth
            yield _moved(mark, space.node, first.axis, step, cause.error)
            continue
        if is_impossible(space, cause.growth):
            yield _moved(first.landmark, first.item.node.id, first.axis, first.misfit.shift, cause.error)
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


def _moved(mark: Landmark, node: int, axis: int, step: float, error: float) -> Measurement:
    ours = mark.here.edges[axis]
    return Measurement("moved", node, "xy"[axis], ours + step, ours, mark.here, mark.there, error)


def _misaligned(found: Misalignment) -> Measurement:
    marks = [each.extent for each in found.items if each.extent]
    boxes = Box.around(each.here for each in marks or ()), Box.around(each.there for each in marks or ())
    is_text = found.axis == 0 and found.items[0].is_text and "flex" not in found.parent.node.display
    words = (
        {"at the start": "left", "at the end": "right"},
        {"at the start": "at the top", "at the end": "at the bottom"},
    )
    theirs, ours = (words[found.axis].get(each, each) for each in (found.comp, found.page))
    return Measurement("moved", found.parent.node.id, "text-align" if is_text else "alignment", theirs, ours, *boxes)


def _astray(root: Item, axis: int, tolerance: float) -> list[tuple[Item, Line]]:
    """A text is in its place if either end is. The other end is a matter of its type."""
    found = []
    for item in (each for each in items_of(root) if each.own[axis]):
        line = (min if item.is_text and axis == 0 else max)(item.own[axis].values(), key=lambda each: each.astray)
        found += [(item, line)] * (line.astray > tolerance)
    return found


def _drift(
    scene: Scene, astray: Sequence[Sequence[tuple[Item, Line]]], surveys: Sequence[AxisSurvey], *, is_masked: bool
) -> Iterator[Measurement]:
    """No one space is off by more than the tolerance, and yet something is out of place."""
    # Down, all follows from the first. Across, each kind of element may drift in its own row.
    kinds = list({scene.kind_of(x.node.id): (x, line) for x, line in reversed(astray[0])}.values())
    across = sorted(kinds, key=astray[0].index)[:MOST_DRIFTS]
    for at, (axis, (item, line)) in enumerate([*((0, x) for x in across), *((1, x) for x in astray[1][:1])]):
        mark = line.landmark
        assert mark
        drift = _moved(mark, mark.node if item.is_text else item.node.id, axis, line.shift, line.error)
        drift.is_drift, drift.is_masked = axis == 1, is_masked or (axis == 0 and at > 0)
        steps = [
            each
            for each in surveys[axis].relations
            if each.misfit.shift * line.shift > 0 and abs(each.misfit.shift) > max(0.7, each.misfit.error)
            and not each.is_weak
            and each.item.box.edges[axis] <= item.box.edges[axis]
        ]  # fmt: skip
        drift.rivals = [(x.node, x.property) for each in steps for x in each.misfit.spaces]
        if steps:
            drift.instruction = "Small differences in the spaces before it add up."
            for each in sorted(steps, key=lambda each: -abs(each.misfit.shift))[:3]:
                more = "more" if each.misfit.shift > 0 else "less"
                drift.mentions.append(
                    (f"{{}} needs {abs(each.misfit.shift):.0f}px {more} before it.", each.item.node.id)
                )
        yield drift


def _count_displaced(scene: Scene, found: Sequence[Measurement], astray: Sequence[Sequence[tuple[Item, Line]]]) -> None:
    """Each element that is out of place goes to the last cause before or around it."""
    order = {node: place for place, node in enumerate(scene.snapshot.nodes)}
    causes = sorted((each for each in found if each.kind != "missing"), key=lambda each: order[each.node])
    marks = (x.landmark.node if item.is_text and x.landmark else item.node.id for each in astray for item, x in each)
    for node in set(marks):
        earlier = [each for each in causes if order[each.node] <= order[node]] or causes[:1]
        if earlier and node != earlier[-1].node:
            earlier[-1].displaced.add(node)
