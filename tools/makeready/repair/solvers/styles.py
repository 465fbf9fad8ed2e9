"""Type, colors and radii, in all views: what each element should get, and what those that are right should keep."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from makeready.css.properties import PROPERTIES, Property, named, property_of
from makeready.css.style_target import Slot, StyleTarget, Value
from makeready.css.values import parse_color, pixels
from makeready.judge.differences import Discrepancy
from makeready.judge.ink import ink_color
from makeready.judge.measurement import color_of
from makeready.judge.scene import side_insets
from makeready.judge.texts import line_break
from makeready.models.geometry import Box
from makeready.page.snapshot import Node
from makeready.repair.candidates import Candidate, Case
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.prices import PRICES
from makeready.repair.solvers.targets import SLIGHT_TINT, Target, slot_of, targets_of

TYPE = [*named("type-size", "leading", "tracking", "type"), *(x.name for x in PROPERTIES.values() if x.aligns_text)]
FACES = [x.name for x in PROPERTIES.values() if x.kind == "family"]
# A variable that one of these uses may be used by the other.
COLORS = {x.name for x in PROPERTIES.values() if x.kind == "color" and (x.is_ink or x.is_fill)}
PAINT = [*COLORS, *named("radius"), *(x for x in named("paint") if PROPERTIES[x].kind in ("keyword", "number"))]
# These are by the kind of difference. How far off a value may be by noise, and how far two views may disagree.
SLIGHT = {"text-color": SLIGHT_TINT, "fill": SLIGHT_TINT / 2, "font-weight": 100}
SLIGHT_FADE = 0.2
AGREEING = {"font-weight": 100, "letter-spacing": 0.15, "font-size": -1}
# How far a value could change unseen, against an export and an exact comp. A size's is a share, a tracking's a text's.
UNSEEN = {
    "text-color": (22, 8), "fill": (4, 2), "font-weight": (100, 0), "line-height": (0.7, 0.3),
    "letter-spacing": (2.5, 0.6), "font-size": (0.03, 0.01), "radius": (2.5, 1),
}  # fmt: skip
# A weight that few shared rules can make up for.
FORBIDDING = 20
# In letters.
LONG_TEXT = 40
# What each whole distance costs that a line height leaves wrong and another would not, and all of them at most.
ROOM_PRICE, MOST_ROOM = 0.25, 0.5


def wanted(cases: Sequence[Case], properties: Collection[str]) -> list[dict[Target, Discrepancy]]:
    """For each view. Views that measure nearly the same value for one element get the first one's."""
    found: list[dict[Target, Discrepancy]] = [{} for _ in cases]
    first: dict[object, Target] = {}
    for case, own in zip(cases, found, strict=True):
        for difference in case.differences:
            for measured, node in product(difference.measurements, difference.nodes):
                for target in targets_of(case, case.view.snapshot.nodes[node], measured):
                    if target.property in properties:
                        other = first.setdefault(_identity(case, target.subject, target.property), target)
                        own[target._replace(value=other.value) if _agree(target, other) else target] = difference
    return [
        {x: difference for x, difference in own.items() if not _is_doubted(case, x, difference, cases, found)}
        for case, own in zip(cases, found, strict=True)
    ]


def _is_doubted(
    case: Case, target: Target, difference: Discrepancy, cases: Sequence[Case], wanted: Sequence[Collection[Target]]
) -> bool:
    """Color and weight seldom change with the width. A slight one that another view has right is noise."""
    measured, name = difference.first, target.property
    # Letters of another size or in quite another color have other stems, so their weight waits for those.
    own = (x for x in case.differences if target.subject[0] in x.nodes)
    is_waiting = any(x.kind == "font-size" or (x.kind == "text-color" and x.off > 3 * SLIGHT_TINT) for x in own)
    if is_waiting and not case.is_exact and difference.kind == "font-weight" and measured.off() <= 100:
        return True
    slight = SLIGHT.get(property_of(name).difference or "")
    if case.is_exact or not slight or isinstance(measured.comp, str) or isinstance(measured.page, str):
        return False
    key = _identity(case, target.subject, name)
    return np.abs(np.subtract(measured.comp, measured.page)).max() <= slight and any(
        _state(other) == _state(case)
        and key not in {_identity(other, x.subject, name) for x in theirs if x.property == name}
        and key in {_identity(other, (x, target.subject[1]), name) for x in _measured(other, name)}
        for other, theirs in zip(cases, wanted, strict=True)
    )


def _state(case: Case) -> object:
    """A theme or a hover may well change a color slightly."""
    capture = case.view.stylist.page.capture
    return capture.color_scheme, capture.steps


def _measured(case: Case, name: str) -> Iterable[int]:
    """The elements whose value of it the judge has held against the comp."""
    if property_of(name).is_fill:
        return case.verdict.pairs.edges if case.verdict.pairs else ()
    return (node.id for text in case.verdict.texts for node in text.nodes)


def _identity(case: Case, slot: Slot, name: str) -> object:
    """The same for one element's property in every view."""
    snapshot, path = case.view.snapshot, []
    for node in snapshot.lineage(slot[0]):
        alike = [x for x in snapshot.children[node.parent] if (x.tag, x.classes) == (node.tag, node.classes)]
        path.append((node.tag, node.classes, alike.index(node)))
    return tuple(path), slot[1], name


def _agree(one: Target, other: Target) -> bool:
    if isinstance(one.value, str) or isinstance(other.value, str):
        return False
    slack = AGREEING.get(property_of(one.property).difference or "", 1.5 * (one.slack + other.slack))
    return bool(np.abs(np.subtract(one.value, other.value)).max() <= slack)


async def guards(case: Case, cases: Sequence[Case], wanted: Sequence[Collection[Target]]) -> list[Target]:
    """For each property that any view wants: what this one's other elements have now."""
    scene, taken = case.verdict.scene, {(each.subject, each.property) for each in wanted[cases.index(case)]}
    names = {each.property for targets in wanted for each in targets}
    others = ((x, each) for x, targets in zip(cases, wanted, strict=True) if x is not case for each in targets)
    elsewhere = {_identity(x, each.subject, each.property) for x, each in others}
    letters: dict[int, int] = {}
    placed = case.verdict.pairs.words if case.verdict.pairs else None
    for word in (each for each in scene.words if scene.shows(each.ink) and (placed is None or each.id in placed)):
        letters[word.node] = letters.get(word.node, 0) + len(word.text)
    unread = {x.id for text in case.verdict.texts if text.is_other_face for x in text.nodes}
    doubted = {(node, each.property) for x in case.differences for each in x.measurements for node in x.nodes}
    asked = []
    for row in map(property_of, sorted(names | COLORS if names & COLORS else names)):
        for slot in (x for x in _showing(case, row, letters) if (x, row.name) not in taken):
            is_shared = bool(elsewhere) and _identity(case, slot, row.name) in elsewhere
            # A face or an alignment that is wrong in one view may not show as such in another.
            is_unseen = (row.kind == "family" or row.aligns_text) and is_shared
            # Glyphs that fit no specimen tell nothing of their type.
            is_unseen |= slot[0] in unread and row.name in TYPE + FACES and row.role != "leading"
            # Nor is that right which differs here, but was measured too roughly to be wanted.
            if not (is_unseen or (is_shared and (slot[0], row.name) in doubted)):
                asked.append((slot, row, is_shared))
    found, computed = [], await case.stylist.computed([(slot, row.name) for slot, row, _ in asked])
    for (slot, row, is_shared), now in zip(asked, computed, strict=True):
        value, slack = _as_it_is(row, now, letters.get(slot[0], 1), is_exact=case.is_exact)
        # What is wrong at one width, and not quite at another, is wrong at both.
        slack *= 1 + (is_shared and not case.is_exact and row.role != "type-size")
        found.append(StyleTarget(slot, row.name, value, slack, _firmness(case, slot[0], row, taken)))
        # A long text would likely have shown a step in weight, so a rule that spares it goes first.
        if row.difference == "font-weight" and not is_shared and letters.get(slot[0], 0) >= LONG_TEXT:
            found.append(StyleTarget(slot, row.name, value, 0, 0.25))
    return [*found, *(_ink_limits(case, cases, wanted[cases.index(case)]) if names & COLORS else ())]


async def priced(case: Case, candidates: Sequence[Candidate]) -> list[Candidate]:
    """With the prices that depend on the comp."""
    more = await _room_prices(case, candidates)
    for each in () if case.is_exact else candidates:
        if any(key.place.lone for key in each.patch) and isinstance(tint := each.reason, Discrepancy):
            slight = SLIGHT_FADE if tint.first.property == "opacity" else 2 * SLIGHT_TINT
            if tint.kind == "text-color" and tint.off <= slight:
                more[each] = PRICES["the same for a tint that may be an export's noise"]
    return [replace(x, surcharge=x.surcharge + more[x]) if x in more else x for x in candidates]


async def _room_prices(case: Case, candidates: Sequence[Candidate]) -> dict[Candidate, float]:
    """A single line does not show its height, so the room around such lines chooses between the rules for one."""
    leading = [x for x in candidates if all(key.row.role == "leading" for key in x.patch)]
    if len(leading) < 2:
        return {}
    loss = case.view.losses["layout"] = LayoutLoss(case.verdict)
    _, *states = await case.view.states("layout", case.stylist.patch, [each.patch for each in leading])
    misfits = [float(loss.between(loss.misses(each))) for each in states]
    return {x: min(ROOM_PRICE * int(y - min(misfits)), MOST_ROOM) for x, y in zip(leading, misfits, strict=True)}


def _ink_limits(case: Case, cases: Sequence[Case], wanted: Collection[Target]) -> Iterator[Target]:
    """However many a shared rule would mend, it may not give another text a plainly wrong color, even out of view."""
    faults = (x.page for each in cases for difference in each.differences for x in difference.measurements)
    wrong, goals = set(faults), {(x.subject, x.property): x.value for x in wanted}
    [ink] = (row for row in map(property_of, COLORS) if row.is_ink)
    for node in map(case.view.snapshot.nodes.__getitem__, dict.fromkeys(x.node for x in case.verdict.scene.words)):
        slot, now = slot_of(node, ink), ink_color(node)
        goal = goals.get((slot, ink.name), None if color_of(now[:3]) in wrong else now)
        if isinstance(goal, tuple) and goal[3] == now[3]:
            yield StyleTarget(slot, ink.name, goal, np.abs(np.subtract(goal, now)).max() + 2 * SLIGHT_TINT, FORBIDDING)


def _showing(case: Case, row: Property, texts: Collection[int]) -> Iterator[Slot]:
    """The elements on which the comp would show another value."""
    scene = case.verdict.scene
    if not (row.is_fill or row.role == "radius"):
        return (slot_of(scene.snapshot.nodes[each], row) for each in texts)
    # The body's fill covers the window, even if all that it holds is positioned and it has no height.
    boxes = [x for x in scene.snapshot.nodes.values() if x is scene.canvas or (x.shown and x.box.overlap(scene.frame))]
    # A radius is not known to be right if its box is cut off, was not found whole, or looks wrong for no known reason.
    unsure = {node for each in case.differences if each.kind == "appearance" for node in each.nodes}
    unsure |= {each.id for each in boxes if each.box.bottom > scene.frame.bottom}
    if (pairs := case.verdict.pairs) and not case.is_exact:
        unsure |= {each.id for each in boxes if len(pairs.edges.get(each.id, ())) < 4}
    return ((x.id, "") for x in boxes if row.is_fill or (x.paints and x.id not in unsure))


def _firmness(case: Case, node: int, row: Property, taken: Collection[tuple[Slot, str]]) -> float:
    if row.aligns_text:
        return 1 if _shows_alignment(case, case.view.snapshot.block_of(node)) else 0.004
    if row.role != "leading":
        return 0.25 if row.role == "radius" else 1
    # Only lines that follow one another show a height, and it goes with the size.
    block, [size] = case.view.snapshot.block_of(node), named("type-size")
    if ((block.id, ""), row.name) in taken or ((node, ""), size) in taken:
        return 0
    placed = case.verdict.pairs.by_block.get(block.id, ()) if case.verdict.pairs else None
    breaks = placed is None or any(line_break(*pair)[1] for pair in pairwise(placed))
    return 1 if breaks and case.has_lines(block.id) else 0.004


def _shows_alignment(case: Case, block: Node) -> bool:
    """Whether its words leave room in their lines, and stand where the comp has them across."""
    words = case.verdict.pairs.by_block.get(block.id, ()) if case.verdict.pairs else None
    if not words:
        return words is None
    room = block.box.width - side_insets(block)
    is_snug = not case.has_lines(block.id) and room - Box.around(x.word.box for x in words).width < 2
    return not is_snug and abs(words[0].shifts[0]) < block.em


def _as_it_is(row: Property, computed: str, letters: int, *, is_exact: bool) -> tuple[Value, float]:
    """With how far it could change unseen."""
    slack, length = UNSEEN.get(row.difference or "", (0, 0))[is_exact], pixels(computed)
    if row.kind in ("color", "number"):
        return parse_color(computed) if row.kind == "color" else float(computed), slack
    if row.role == "tracking":
        return length or 0, slack / min(letters, 30)
    if length is None or row.kind != "length":
        return computed, 0
    return length, slack * (length if row.role == "type-size" else 1)
