"""Gaps, insets, sizes and alignments. One wrong space is one measurement, however much it displaces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from makeready.css.properties import SIDES, family_of
from makeready.css.values import shadow_reach
from makeready.judge.layout.arrangement import rearrangements
from makeready.judge.layout.causes import NEGATIVE, Cause, find_causes, is_wrong
from makeready.judge.layout.lines import END, START, Line
from makeready.judge.layout.relations import AxisSurvey, Misalignment, Relation, items_of
from makeready.judge.layout.resets import lost_reset
from makeready.judge.layout.tree import Item, TypeChanges, build_tree
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.words import SAME_SHAPE
from makeready.judge.quantities.declared import declared, moved
from makeready.judge.quantities.lines import line_breaks
from makeready.judge.quantities.masking import LETTERING, PLAIN_SPACE, is_beyond, outermost, unexplained
from makeready.judge.scene import Scene, model_of
from makeready.models.geometry import Box

# Differences of these kinds change how much room something takes.
RESIZING = (*LETTERING, "words", "missing", "invented")
# In pixels: less room than this is no reason for other line breaks.
REWRAPS = 3
MOST_DRIFTS = 5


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
    misaligned = [each for survey in surveys for each in survey.misaligned]
    if reset := lost_reset(scene, relations, tolerance):
        relations, spaced = [x for x in relations if x not in reset.relations], {node for node, _ in reset.spaces}
        misaligned = [x for x in misaligned if spaced.isdisjoint(each.node.id for each in x.items)]
    realigned = {x.parent.padding(x.axis + end) for x in misaligned for end in (0, 2)}
    relations = [
        each
        for each in relations
        if (each.item.node.id in {x.node for x in realigned} and not each.item.is_text)
        or realigned.isdisjoint(each.misfit.spaces)
    ]
    found = [*rearranged.values(), *map(_misaligned, misaligned), *([reset.measurement] if reset else [])]
    found += _inline_paddings(pairs, changes, void, tolerance)
    causes = find_causes(scene, [each for each in relations if not each.is_weak], tolerance)
    found += (each for each in declared(pairs, causes) if not _is_in_ems(scene, each, changes))
    others = [
        each
        for each in told
        if each.kind in RESIZING and (each.kind != "missing" or '"' in str(each.comp) or each.takes_room)
    ]
    breaks = list(line_breaks(pairs))
    throwing = [*found, *others], [*found, *others, *breaks]
    gross = [x for x in relations if is_beyond(scene, x, throwing[x.axis], void)]
    across = {
        *(each.item.node.id for each in gross if each.axis == 0),
        *(x for each in causes if each.relations[0].axis == 0 and abs(each.growth) > REWRAPS for x in _owners(each)),
        *(x.node.id for x in rearranged),
    }
    resized = {
        item.node.id
        for item, line in surveys[0].growth.items()
        if abs(line.shift) > line.error + 1 and not item.is_text
    }
    masked_breaks = []
    for each in breaks:
        lineage = {node.id for node in scene.snapshot.lineage(each.node)}
        is_restyled = any(scene.snapshot.block_of(x.node).id == each.node for x in others if x.kind != "line-height")
        is_explained = is_restyled or across & lineage or (each.node in resized and (found or others))
        # Nothing else explains a break that a <br> forces.
        if each.node not in void and (each.rivals or not is_explained):
            found.append(each)
        elif pairs.noise.source != "render":
            masked_breaks.append(replace(each, is_masked=True))
    weak = unexplained(scene, relations, found, others, void, tolerance)
    weak = [*gross, *(x for x in weak if x not in gross and not (found and x.item.node.id in resized))]
    found += declared(pairs, find_causes(scene, outermost(scene, weak), tolerance))
    unlisted = [x for x in relations if x.is_weak and x.axis and abs(x.misfit.shift) > PLAIN_SPACE and x not in weak]
    masked = [replace(x, is_masked=True) for x in declared(pairs, find_causes(scene, unlisted, tolerance))]
    astray = [_astray(root, axis, tolerance) for axis in (0, 1)]
    drifts = [*_drift(scene, astray, surveys, is_masked=bool(found or others or void)), *masked, *masked_breaks]
    found += (each for each in drifts if not each.is_masked)
    _count_displaced(scene, [*found, *others], astray)
    return SpaceReport([*found, *(x for x in drifts if x.is_masked)], _disturbed(pairs, [*found, *others], surveys))


def _inline_paddings(pairs: Pairs, changes: TypeChanges, void: set[int], tolerance: float) -> Iterator[Measurement]:
    """Above and below the words of an inline box that is drawn. They move nothing, so no relation holds them."""
    snapshot = pairs.scene.snapshot
    for node in (x for x in map(snapshot.nodes.__getitem__, pairs.edges) if x.display == "inline" and not x.media):
        words = [pairs.words.get(each.id) for each in snapshot.words_within.get(node.id, ())]
        # Other type has a box of another height.
        placed = [x for x in words if x and x.likeness >= SAME_SHAPE and x.word.node not in changes.sizes]
        is_due = placed and len(placed) == len(words) and snapshot.block_of(node.id).id not in void
        for side in sorted(pairs.edges[node.id].keys() & {1, 3}) if is_due else ():
            shift, ours = pairs.edges[node.id][side], model_of(node).padding[side]
            more = (shift - placed[-1 if side == 3 else 0].shifts[1]) * (side - 2)
            error = pairs.edge_error(node, shift) + pairs.noise.line
            if abs(more) > tolerance + error and ours + more > NEGATIVE:
                values, boxes = (max(ours + more, 0.0), ours), (node.box, pairs.there(node))
                yield Measurement("resized", node.id, f"padding-{SIDES[side]}", *values, *boxes, error)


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
    # The window's own background lies as it should once the page is as tall as the comp.
    if abs(pairs.scene.snapshot.document.height - frame.height) < 2:
        around = [each for each in around if each is not pairs.scene.canvas]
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
        drift = moved(mark, mark.node if item.is_text else item.node.id, axis, line.shift, line.error)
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
