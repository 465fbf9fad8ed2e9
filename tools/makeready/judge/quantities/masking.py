"""A weak relation may only follow from another fault. Which of them are faults of their own?"""

from collections.abc import Sequence
from math import inf

from makeready.judge.layout.causes import is_wrong
from makeready.judge.layout.relations import Relation
from makeready.judge.measurement import Measurement
from makeready.judge.quantities.declared import is_gross
from makeready.judge.scene import Scene

LETTERING = ("font-size", "font-weight", "letter-spacing", "line-height", "typeface")
# In pixels: a space that is off by more stands out from what other faults do.
PLAIN_SPACE = 12


def unexplained(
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
        and each.parent.node.id not in (displaced if is_gross(each) else explained)
        and changed.isdisjoint(node.id for node in scene.snapshot.lineage(each.parent.node.id))
    ]


def is_beyond(scene: Scene, weak: Relation, found: Sequence[Measurement], void: set[int]) -> bool:
    """Whether it is off by far more than all that was found in, around or beside its container could make it."""
    holder, snapshot = weak.parent, scene.snapshot
    if not (weak.is_weak and is_wrong(weak, weak.misfit.shift, PLAIN_SPACE)):
        return False
    around = snapshot.with_ancestors([holder.node.id])
    near = (
        each
        for each in found
        if each.node in around
        or holder.node.id in snapshot.with_ancestors([each.node])
        or (each.box.y < holder.box.bottom and each.box.bottom > holder.box.y)
    )
    reach = sum(_reach(scene, each, weak) for each in near)
    return holder.node.id not in snapshot.with_ancestors(void) and abs(weak.misfit.shift) > PLAIN_SPACE + reach


def _reach(scene: Scene, found: Measurement, relation: Relation) -> float:
    """How far it may throw a relation."""
    if found.kind in LETTERING:
        return inf if _follows_type(relation) else 0
    if found.kind not in ("moved", "resized"):
        return inf
    if found.is_down() == bool(relation.axis):
        return found.off()
    # Another width also scales a picture.
    held = scene.snapshot.nodes[found.node], *scene.descendants(found.node)
    return found.off() if relation.axis and found.kind == "resized" and any(each.media for each in held) else 0


def _follows_type(relation: Relation) -> bool:
    """A picture does not, unless a row stretches it. Nor does a grid's column, or a box that is far narrower."""
    item = relation.item
    if relation.axis:
        return not (item.node.media and item.box.y == 0)
    is_column = "grid" in relation.parent.node.display and len(item.own[0]) == 2 and not item.is_text
    return not (item.node.media or is_column or is_gross(relation))


def outermost(scene: Scene, weak: Sequence[Relation]) -> list[Relation]:
    """What fills a box that is too wide is too wide as well, and a box is as tall as what it holds."""
    nodes = [{each.item.node.id for each in weak if each.axis == axis} for axis in (0, 1)]
    holders = {node.id for each in nodes[1] for node in list(scene.snapshot.lineage(each))[1:]}

    def is_cause(each: Relation) -> bool:
        above = {node.id for node in scene.snapshot.lineage(each.item.node.id)}
        if each.axis == 0:
            return nodes[0].isdisjoint(above - {each.item.node.id})
        return nodes[0].isdisjoint(above) and each.item.node.id not in holders

    return list(filter(is_cause, weak))
