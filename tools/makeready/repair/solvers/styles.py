"""Type, colors and radii: each element should have the measured value, and those that are right should keep theirs."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, product

import numpy as np

from makeready.css.properties import CORNERS, property_of
from makeready.css.style_target import Slot, StyleTarget, Value
from makeready.css.values import Rgba, parse_color, pixels
from makeready.fonts.catalog import catalog
from makeready.judge.differences import Discrepancy
from makeready.judge.ink import ink_color
from makeready.judge.measurement import Color, Measurement
from makeready.judge.scene import model_of
from makeready.judge.texts import line_break
from makeready.page.snapshot import Node
from makeready.repair.candidates import Case

Target = StyleTarget[Slot]
FONT = ("font-family", "font-style", "font-weight", "font-size", "line-height")
TYPE = (*FONT, "letter-spacing", "text-transform", "text-align", "font-variant-numeric")
ALIGNMENTS = {"centered": "center", "left": "left", "right": "right"}
PAINT = ("color", "text-decoration-line", "background-color", *CORNERS)
OF_BOXES = ("background-color", *CORNERS)
# A variable that one of these uses may be used by the other.
COLORS = ("color", "background-color")
SLIGHT = {"color": 36, "font-weight": 100}
PILL = 999
ROUGH_SHARE = 0.12
# Of a radius's error bar: how far it is rounded.
RADIUS_SHARE = 0.6
# What an element counts that must change, beside one that must stay.
WANTED = 1.3


def wanted(cases: Sequence[Case], properties: Collection[str]) -> list[dict[Target, Discrepancy]]:
    """For each view. Views that measure nearly the same value for one element get the first one's."""
    found: list[dict[Target, Discrepancy]] = [{} for _ in cases]
    first: dict[object, Target] = {}
    for case, own in zip(cases, found, strict=True):
        for difference in case.differences:
            for measured, node in product(difference.measurements, difference.nodes):
                for target in _targets(case, case.view.snapshot.nodes[node], measured):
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
    if case.is_exact or name not in SLIGHT or isinstance(measured.comp, str) or isinstance(measured.page, str):
        return False
    key = _identity(case, target.subject, name)
    return np.abs(np.subtract(measured.comp, measured.page)).max() <= SLIGHT[name] and any(
        other.view.stylist.page.capture.color_scheme == case.view.stylist.page.capture.color_scheme
        and key not in {_identity(other, x.subject, name) for x in theirs if x.property == name}
        and key
        in {_identity(other, (x.id, target.subject[1]), name) for text in other.verdict.texts for x in text.nodes}
        for other, theirs in zip(cases, wanted, strict=True)
    )


def _identity(case: Case, slot: Slot, name: str) -> object:
    """The same for one element's property in every view."""
    snapshot, path = case.view.snapshot, []
    for node in snapshot.lineage(slot[0]):
        alike = [x for x in snapshot.children[node.parent] if (x.tag, x.classes) == (node.tag, node.classes)]
        path.append((node.tag, node.classes, alike.index(node)))
    return tuple(path), slot[1], name


def _agree(one: Target, other: Target) -> bool:
    if isinstance(one.value, str) or isinstance(other.value, str) or one.property == "font-size":
        return False
    slack = (
        100
        if one.property == "font-weight"
        else 0.15
        if one.property == "letter-spacing"
        else 1.5 * (one.slack + other.slack)
    )
    return bool(np.abs(np.subtract(one.value, other.value)).max() <= slack)


def _is_found(case: Case, node: Node) -> bool:
    """Whether the comp's pixels that were measured for it are surely its own."""
    pairs = case.verdict.pairs
    if not pairs or node is pairs.scene.canvas:
        return not pairs or sum(each.kind in ("missing", "moved", "resized") for each in case.differences) < 6
    shifts = pairs.shifts(node)
    return max(map(abs, shifts)) < 6 or (len(pairs.edges.get(node.id, ())) == 4 and bool(pairs.content(node)))


def _targets(case: Case, node: Node, measured: Measurement) -> Iterator[Target]:
    name, value, slot = measured.property, measured.comp, _slot(node, measured.property)
    text = next((each for each in case.verdict.texts if node in each.nodes), None)
    # A fill that the page lacks was found by its own outline.
    if measured.kind in ("fill", "radius") and measured.page != "none" and not _is_found(case, node):
        return
    if name == "font-family":
        if text and text.wanted and not text.awaits_face and text.wanted.family != node.font.family:
            yield StyleTarget(slot, name, f"{text.wanted.family}, {_generic(text.wanted.family)}", weight=WANTED)
    elif isinstance(value, Color):
        # Other glyphs have other ink, which passes for a slightly other color.
        is_blurred = name == "color" and text and text.is_other_face and measured.off() < 2 * SLIGHT[name]
        is_undrawn = name == "background-color" and case.verdict.pairs and node.id in case.verdict.pairs.lost
        if is_undrawn and np.abs(np.subtract(value, _ground(case, node.parent))).max() < 3:
            yield StyleTarget(slot, name, (0, 0, 0, 0), weight=WANTED, written="transparent")
        elif name in COLORS and not is_blurred:
            alpha = ink_color(node)[3] if name == "color" else 1
            is_rough = name == "color" and bool(case.verdict.scene.compression.jpeg or not case.is_exact)
            color = alpha < 1 and _faded(case, node, value)
            # Thin letters are measured against the page's own, and the worse the further off those are.
            off = float(np.abs(np.subtract(value, ink_color(node)[:3])).max())
            slack = min(16, max(measured.error + 10, ROUGH_SHARE * off) if is_rough else measured.error)
            # An export's other hue is a solid color, and not one to be seen through the page's alpha.
            color = color or _own_color(
                case, (*value, alpha) if case.is_exact else _solid(case, node, value, alpha), slack
            )
            yield StyleTarget(slot, name, color, max(measured.error, 1.5) + 6 * is_rough, WANTED - 0.1 * is_rough)
    elif isinstance(value, str):
        if name == "background-color" and value.startswith("#"):
            yield StyleTarget(slot, name, _own_color(case, (*bytes.fromhex(value[1:]), 1), 3), 3, WANTED)  # type: ignore[arg-type]
        elif name == "text-align" and value in ALIGNMENTS and case.has_lines(node.id):
            yield StyleTarget(slot, name, ALIGNMENTS[value], weight=WANTED)
        elif name in ("font-style", "font-variant-numeric", "text-transform", "text-decoration"):
            yield StyleTarget(slot, name + "-line" * (name == "text-decoration"), value, weight=WANTED)
    elif name == "font-weight":
        yield StyleTarget(slot, name, value, 1, WANTED)
    elif name == "line-height" and not measured.rivals:
        yield StyleTarget(
            slot,
            name,
            round(value) if abs(value - round(value)) <= measured.error or not case.is_exact else round(value, 1),
            0.25,
            WANTED,
        )
    elif name == "font-size" and not case.is_exact:
        # A shared rule gets the size of the running text, and the labels get rules of their own.
        weight = WANTED + min(0.1, len(case.view.snapshot.words_within.get(node.id, ())) / 400)
        yield StyleTarget(slot, name, round(value), max(measured.error, abs(value - round(value)), 0.06), weight)
    elif name in ("font-size", "letter-spacing"):
        yield StyleTarget(
            slot,
            name,
            value / (node.scale if name != "font-size" else 1),
            max(measured.error, 0.06 if name == "font-size" else 0.0015 * node.em),
            WANTED,
        )
    elif measured.kind == "radius":
        is_pill = (
            value + measured.error * (not case.is_exact) >= 0.9 * min(measured.there.width, measured.there.height) / 2
        )
        is_square = abs(measured.there.width - measured.there.height) < 3
        steps = (round(value / step) * step for step in (8, 4, 2, 1))
        length = next((each for each in steps if abs(each - value) <= RADIUS_SHARE * measured.error), round(value))
        for corner in CORNERS if name == "border-radius" else [name]:
            if is_pill:
                yield StyleTarget(slot, corner, "50%" if is_square else f"{PILL}px", weight=WANTED / 4)
            else:
                yield StyleTarget(
                    slot, corner, length, 0.5 * measured.error, WANTED / (4 if name == "border-radius" else 1)
                )


def _slot(node: Node, name: str) -> Slot:
    field = model_of(node).field
    return node.id, "::placeholder" if field and field.is_placeholder and name == "color" else ""


def _ground(case: Case, node: int | None) -> tuple[float, float, float]:
    fill = case.verdict.scene.ground_of(node).fill
    return fill[:3] if fill[3] == 1 else (255, 255, 255)


def _solid(case: Case, node: Node, color: Color, alpha: float) -> Rgba:
    red, green, blue = (alpha * x + (1 - alpha) * y for x, y in zip(color, _ground(case, node.id), strict=True))
    return red, green, blue, 1


def _faded(case: Case, node: Node, measured: Color) -> Rgba | None:
    """The page's translucent color at another alpha, if that looks like the measured color at its own."""
    (red, green, blue, alpha), ground = ink_color(node), _ground(case, node.id)
    theirs, ours = alpha * np.subtract(measured, ground), np.subtract((red, green, blue), ground)
    share = float(theirs @ ours / max(ours @ ours, 1))
    is_alike = np.abs(theirs - share * ours).max() < (4 if case.is_exact else SLIGHT["color"] / 2)
    return (red, green, blue, min(1, round(20 * share) / 20)) if is_alike and share > 0.1 else None


def _own_color(case: Case, color: Rgba, error: float) -> Rgba:
    """One that the project has already, if that lies within the error bar."""
    nodes = case.view.snapshot.nodes.values()
    for known in (
        case.cascade.colors.values(),
        [x for each in nodes for x in (each.color, each.fill)],
        [(255, 255, 255, 1), (0, 0, 0, 1)],
    ):
        near = {x: max(abs(a - b) for a, b in zip(x[:3], color[:3], strict=True)) for x in known if x[3] == 1}
        if near and min(near.values()) <= error:
            red, green, blue, _ = min(near, key=near.__getitem__)
            return red, green, blue, color[3]
    return round(color[0]), round(color[1]), round(color[2]), color[3]


def _generic(family: str) -> str:
    known = catalog().family_named(family.strip('"'))
    return known.generic if known else "sans-serif"


async def guards(case: Case, cases: Sequence[Case], wanted: Sequence[Collection[Target]]) -> list[Target]:
    """For each property that any view wants: what this one's other elements have now."""
    scene, taken = case.verdict.scene, {(each.subject, each.property) for each in wanted[cases.index(case)]}
    names = {each.property for targets in wanted for each in targets}
    names |= set(COLORS) if names & set(COLORS) else set()
    elsewhere = {
        _identity(x, each.subject, each.property)
        for x, targets in zip(cases, wanted, strict=True)
        if x is not case
        for each in targets
    }
    letters: dict[int, int] = {}
    placed = case.verdict.pairs.words if case.verdict.pairs else None
    for word in (each for each in scene.words if scene.shows(each.ink) and (placed is None or each.id in placed)):
        letters[word.node] = letters.get(word.node, 0) + len(word.text)
    boxes = [x for x in scene.snapshot.nodes.values() if x.shown and x.box.overlap(scene.frame)]
    asked = [
        (_slot(scene.snapshot.nodes[node], name), name)
        for name in sorted(names)
        if name not in OF_BOXES
        for node in letters
    ]
    # A radius is not known to be right if the picture cuts its box off, or the box looks wrong for no known reason.
    unsure = {node for each in case.differences if each.kind == "appearance" for node in each.nodes}
    unsure |= {each.id for each in boxes if each.box.bottom > scene.frame.bottom}
    asked += [
        ((x.id, ""), name)
        for name in sorted(names & set(OF_BOXES))
        for x in boxes
        if name in COLORS or (x.paints and x.id not in unsure)
    ]
    # A face or an alignment that is wrong in one view may not show as such in another.
    unread = {x.id for text in case.verdict.texts if text.is_other_face for x in text.nodes}
    # Nor is that right which differs here, but was measured too roughly to be wanted.
    doubted = {(node, each.property) for x in case.differences for each in x.measurements for node in x.nodes}
    asked = [
        (slot, name)
        for slot, name in asked
        if (slot, name) not in taken and not ((slot[0], name) in doubted and _identity(case, slot, name) in elsewhere)
    ]
    asked = [
        x
        for x in asked
        if not (x[1] in ("font-family", "text-align") and (x[0][0] in unread or _identity(case, *x) in elsewhere))
    ]
    found = []
    for (slot, name), computed in zip(asked, await case.stylist.computed(asked), strict=True):
        value, slack = _as_it_is(name, computed, letters.get(slot[0], 1), is_exact=case.is_exact)
        # What is wrong at one width, and not quite at another, is wrong at both.
        slack *= (
            2
            if elsewhere and not case.is_exact and name != "font-size" and _identity(case, slot, name) in elsewhere
            else 1
        )
        found.append(StyleTarget(slot, name, value, slack, _firmness(case, slot[0], name, taken)))
    return found


def _firmness(case: Case, node: int, name: str, taken: Collection[tuple[Slot, str]]) -> float:
    if name != "line-height":
        return 0.25 if name in CORNERS else 1
    # Only lines that follow one another show a height, and it goes with the size.
    snapshot = case.view.snapshot
    block = snapshot.block_of(node)
    if ((block.id, ""), name) in taken or ((node, ""), "font-size") in taken:
        return 0
    placed = case.verdict.pairs.by_block.get(block.id, ()) if case.verdict.pairs else None
    breaks = placed is None or any(line_break(*pair)[1] for pair in pairwise(placed))
    return 1 if breaks and case.has_lines(block.id) else 0.004


def _as_it_is(name: str, computed: str, letters: int, *, is_exact: bool) -> tuple[Value, float]:
    """With how far it could change unseen."""
    if name in COLORS:
        return parse_color(computed), (8 if is_exact else 22) if name == "color" else 2 if is_exact else 4
    if name == "font-weight":
        return float(computed), 0 if is_exact else 100
    if name == "line-height":
        return (length, 0.3 if is_exact else 0.7) if (length := pixels(computed)) else (computed, 0)
    if name == "letter-spacing":
        return pixels(computed) or 0, (0.6 if is_exact else 2.5) / min(letters, 30)
    if (length := pixels(computed)) is None or property_of(name).kind != "length":
        return computed, 0
    return length, (0.01 if is_exact else 0.03) * length if name == "font-size" else 1 if is_exact else 2.5
