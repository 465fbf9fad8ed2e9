"""Say what each edit mends: one difference a cause, with what it displaced."""

from collections.abc import Mapping, Sequence

import numpy as np

from makeready.css.values import parse_color, write_color
from makeready.imaging.arrays import Plane
from makeready.match.correspondence import Correspondence
from makeready.match.order import breaks_there
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.repair import DifferenceKind, Edit
from makeready.repair.cascade import Declaration
from makeready.repair.direct import subject_of
from makeready.repair.explain.discrepancy import Discrepancy, moved, resized
from makeready.repair.trial import Stylist, Watch, without

# Differences that are marked on an element's box, where the others are marked on its words.
ON_BOXES = ("fill", "radius", "border", "shadow", "resized", "moved")


async def explain(stylist: Stylist, first: Correspondence, edits: Mapping[Declaration, Edit]) -> list[Discrepancy]:
    """In the order of `edits`. Boxes are where things stand without the patch."""
    snapshot = first.snapshot
    starts = {each.word.node: each.word for each in reversed(first.placed.values())}
    seen = [node for node in snapshot.nodes if node in starts or node in first.boxes]
    words = [starts[node].id for node in seen if node not in first.boxes]
    owners = [node for node in seen if node not in first.boxes] + [node for node in seen if node in first.boxes]
    watch = Watch(words, owners[len(words) :])
    outcomes = await stylist.trials(watch, [without(stylist.patch, [each]) for each in edits], whole=True)
    found: list[Discrepancy] = []
    for (declaration, edit), (places, values) in zip(edits.items(), outcomes.changes, strict=True):
        shifts = np.zeros(len(outcomes.start))
        shifts[places] = np.array(outcomes.start)[places] - values
        moves = {
            node: row for node, row in zip(owners, shifts.reshape(-1, 4), strict=True) if np.abs(row).max() >= 0.25
        }
        ordered = {node: moves[node] for node in seen if node in moves}
        kind = declaration.row.difference
        if declaration.reveals(snapshot):
            observed = await _hidden(stylist, declaration.slots[0][0])
        elif kind:
            observed = await _restyled(stylist, first, declaration, edit, kind)
        else:
            observed = _displacing(first, declaration, edit, ordered)
        inside = {
            node for node in ordered if not {each.id for each in snapshot.lineage(node)}.isdisjoint(observed.nodes)
        }
        observed.displaced, observed.causes = ordered.keys() - inside, [declaration]
        twin = next(
            (each for each in found if (each.kind, each.nodes) == (observed.kind, observed.nodes) and not kind), None
        )
        if twin:
            twin.causes.append(declaration)
            twin.displaced |= observed.displaced
        else:
            found.append(observed)
    return found


def box_of(match: Correspondence, nodes: Sequence[int], *, by_words: bool = False) -> Box:
    """The first of `nodes` that is in the picture."""
    snapshot = match.snapshot
    boxes = [
        Box.around(word.ink for word in snapshot.words_within[node])
        if node in snapshot.words_within and (by_words or not snapshot.nodes[node].paints)
        else snapshot.nodes[node].box
        for node in nodes
        if node in snapshot.nodes
    ]
    return next((box for box in boxes if box.overlap(match.frame)), boxes[0] if boxes else match.frame)


async def _hidden(stylist: Stylist, node: int) -> Discrepancy:
    edges = (await stylist.trials(Watch(nodes=[node]))).start
    return Discrepancy("missing", [node], Box.from_edges(*edges), "shown", "hidden by display: none")


async def _restyled(
    stylist: Stylist, first: Correspondence, declaration: Declaration, edit: Edit, kind: DifferenceKind
) -> Discrepancy:
    slot = subject_of(first.snapshot, declaration)
    outcomes = await stylist.trials(
        Watch(styles=[(slot, declaration.effect)]), [without(stylist.patch, [declaration])], whole=True
    )
    theirs, ours = outcomes.start[0], (outcomes.changes[0][1] or [edit.current])[0]
    if declaration.row.kind == "color":
        theirs, ours = (
            write_color((color := parse_color(each))[:3], color[3]) if each[:1].isdigit() else each
            for each in (theirs, ours)
        )
    nodes = [node for node, _ in declaration.slots if node in first.snapshot.nodes] or [slot[0]]
    shown = [
        node
        for node in nodes
        if first.snapshot.nodes[node].shown and first.snapshot.nodes[node].box.overlap(first.frame)
    ]
    by_words = kind not in ON_BOXES
    label = f"{declaration.effect} " if kind == "border" or declaration.row.kind == "keyword" else ""
    return Discrepancy(
        kind, nodes, box_of(first, shown or nodes, by_words=by_words), f"{label}{theirs}"[:120], f"{label}{ours}"[:120]
    )


def _displacing(first: Correspondence, declaration: Declaration, edit: Edit, moves: Mapping[int, Plane]) -> Discrepancy:
    snapshot, styled = first.snapshot, {node for node, _ in declaration.slots}
    for block in first.rewrapped:
        if declaration.row.is_width and not styled.isdisjoint(node.id for node in snapshot.lineage(block)):
            return rewrapped(first, block)
    for node, (left, top, right, bottom) in moves.items():
        if node in first.boxes and node in styled and max(abs(right - left), abs(bottom - top)) >= 0.5:
            return resized([node], snapshot.nodes[node].box, right - left, bottom - top)
    for node, (left, top, right, bottom) in moves.items():
        if max(abs(left), abs(top)) >= 0.25 and (
            node not in first.boxes or max(abs(right - left), abs(bottom - top)) < 0.5
        ):
            return moved([node], box_of(first, [node]), left, top)
    for node, (left, top, right, bottom) in moves.items():
        return resized([node], snapshot.nodes[node].box, right - left, bottom - top)
    node = subject_of(snapshot, declaration)[0]
    return Discrepancy(
        "resized", [node], box_of(first, [node]), f"{edit.property} {edit.value}", f"{edit.property} {edit.current}"
    )


def rewrapped(match: Correspondence, block: int) -> Discrepancy:
    one, other = match.rewrapped[block][0]
    told = [f"a line ends after {quoted(one.word.text, 24)}", f"that line goes on with {quoted(other.word.text, 24)}"]
    theirs, ours = told if breaks_there(one, other) else reversed(told)
    return Discrepancy("wrapping", [block], box_of(match, [block], by_words=True), theirs, ours)
