"""The value that a measured style asks of one element, rounded as far as its error bar lets it be."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from makeready.css.properties import CORNERS, Property, longhands, property_of
from makeready.css.style_target import Slot, StyleTarget
from makeready.css.values import Rgba
from makeready.fonts.catalog import catalog
from makeready.judge.ink import ink_color
from makeready.judge.measurement import Color, Measurement, Value
from makeready.judge.scene import model_of
from makeready.judge.texts import Text
from makeready.page.snapshot import Node
from makeready.repair.candidates import Case

Target = StyleTarget[Slot]
ALIGNMENTS = {"centered": "center", "left": "left", "right": "right"}
# In levels: a text's color that is off by no more may be noise.
SLIGHT_TINT = 36
PILL, SLIGHT_RADIUS = 999, 6
ROUGH_SHARE = 0.12
# The share of their chroma by which a JPEG's letters may be further off.
ROUGH_TINT = 0.05
# Of a radius's error bar: how far it is rounded.
RADIUS_SHARE = 0.6
# What an element counts that must change, beside one that must stay.
WANTED = 1.3


def targets_of(case: Case, node: Node, measured: Measurement) -> Iterator[Target]:
    row, value = property_of(measured.property), measured.comp
    target = StyleTarget(slot_of(node, row), row.name, "", weight=WANTED)
    text = next((each for each in case.verdict.texts if node in each.nodes), None)
    # A fill that the page lacks was found by its own outline.
    if measured.kind in ("fill", "radius") and measured.page != "none" and not _is_found(case, node, value):
        return
    if row.kind == "family":
        if text and text.wanted and not text.awaits_face and text.wanted.family != node.font.family:
            yield _family(case, node, text.wanted.family, target)
    elif isinstance(value, Color):
        yield from _colors(case, node, text, measured, value, target)
    elif isinstance(value, float) and isinstance(measured.page, float) and measured.kind == "text-color":
        yield from _fadings(case, node, value / measured.page)
    elif isinstance(value, str):
        if row.is_fill and value.startswith("#"):
            red, green, blue = bytes.fromhex(value[1:7])
            yield target._replace(value=own_color(case, (red, green, blue, 1), 3), slack=3)
        elif row.aligns_text and value in ALIGNMENTS and case.has_lines(node.id):
            yield target._replace(value=ALIGNMENTS[value])
        elif row.kind == "keyword" and row.role in ("type", "paint"):
            yield target._replace(value=value)
    elif measured.kind == "radius" and _is_outvoted(case, node, measured):
        return
    elif measured.kind == "radius":
        yield from _radii(case, node, measured, value, target)
    else:
        yield from _type(case, node, measured, value, target)


def slot_of(node: Node, row: Property) -> Slot:
    field = model_of(node).field
    return node.id, "::placeholder" if field and field.is_placeholder and row.is_ink else ""


def _is_found(case: Case, node: Node, value: Value) -> bool:
    """Whether the comp's pixels that were measured for it are surely its own."""
    pairs = case.verdict.pairs
    if not pairs:
        return True
    if node is pairs.scene.canvas:
        # Among many faults it may be a misplaced panel's color, unless it reaches the comp's sides.
        sides = pairs.scene.comp[:, [2, -3]]
        is_outermost = isinstance(value, Color) and (np.abs(sides - np.array(value)).max(axis=2) < 4).mean() > 0.2
        return is_outermost or sum(each.kind in ("missing", "moved", "resized") for each in case.differences) < 6
    # A band has no sides, and at the page's end no bottom.
    is_outlined = len(pairs.edges.get(node.id, ())) >= (1 if pairs.scene.is_band(node) else 4)
    return max(map(abs, pairs.shifts(node))) < 6 or (is_outlined and bool(pairs.content(node)))


def _family(case: Case, node: Node, family: str, target: Target) -> Target:
    if family == case.view.snapshot.nodes[node.parent or 0].font.family:
        return target._replace(value=family, written="inherit")
    known = catalog().family_named(family.strip('"'))
    return target._replace(value=family if "," in family else f"{family}, {known.generic if known else 'sans-serif'}")


def _type(case: Case, node: Node, measured: Measurement, value: float, target: Target) -> Iterator[Target]:
    role, error, whole = property_of(target.property).role, measured.error, round(value)
    if role == "type":
        yield target._replace(value=value, slack=1)
    elif role == "leading" and not measured.rivals:
        is_whole = abs(value - whole) <= error or not case.is_exact
        yield target._replace(value=whole if is_whole else round(value, 1), slack=0.25)
    elif role == "type-size" and not case.is_exact:
        # A shared rule gets the size of the running text, and the labels get rules of their own.
        weight = WANTED + min(0.1, len(case.view.snapshot.words_within.get(node.id, ())) / 400)
        yield target._replace(value=whole, slack=max(error, abs(value - whole), 0.06), weight=weight)
    elif role == "type-size":
        yield target._replace(value=value, slack=max(error, 0.06))
    elif role == "tracking":
        yield target._replace(value=value / node.scale, slack=max(error, 0.0015 * node.em))


def _is_outvoted(case: Case, node: Node, radius: Measurement) -> bool:
    """An export's faint corners are measured roughly, so a slight difference counts if most of its like have it."""
    scene, wrong = case.verdict.scene, {x for each in case.differences if each.kind == "radius" for x in each.nodes}
    alike = [x for x in scene.painters if scene.kind_of(x.id) == scene.kind_of(node.id) and x.radius == node.radius]
    return not case.is_exact and radius.off() <= SLIGHT_RADIUS and 2 * sum(x.id in wrong for x in alike) < len(alike)


def _radii(case: Case, node: Node, measured: Measurement, value: float, target: Target) -> Iterator[Target]:
    """For the corners that have the radius which was found wrong. A card's picture often has two square ones."""
    box, radii = measured.there, dict(zip(CORNERS, model_of(node).radii, strict=True))
    wrong = min(radii.values(), key=lambda each: replace(measured, comp=each).off())
    corners = [each for each in longhands(measured.property) if abs(radii[each] - wrong) < 0.5]
    if value + measured.error * (not case.is_exact) >= 0.9 * min(box.width, box.height) / 2:
        target = target._replace(value="50%" if abs(box.width - box.height) < 3 else f"{PILL}px", weight=WANTED / 4)
    else:
        steps = (round(value / step) * step for step in (8, 4, 2, 1))
        length = next((each for each in steps if abs(each - value) <= RADIUS_SHARE * measured.error), round(value))
        target = target._replace(value=length, slack=0.5 * measured.error, weight=WANTED / max(len(corners), 1))
    return (target._replace(property=each) for each in corners)


def _colors(
    case: Case, node: Node, text: Text | None, measured: Measurement, value: Color, target: Target
) -> Iterator[Target]:
    row, pairs = property_of(target.property), case.verdict.pairs
    if row.is_fill and pairs and node.id in pairs.lost and _step(value, pairs.scene.ground_color(node.parent)) < 3:
        yield target._replace(value=(0, 0, 0, 0), written="transparent")
    # Other glyphs have other ink, which passes for a slightly other color.
    elif row.is_ink and text and text.is_other_face and measured.off() < 2 * SLIGHT_TINT:
        return
    elif row.is_ink and (share := _share(case, node, value)) and (faded := list(_fadings(case, node, share))):
        yield from faded
    else:
        alpha = ink_color(node)[3] if row.is_ink else 1
        is_rough = row.is_ink and bool(case.verdict.scene.compression.jpeg or not case.is_exact)
        # Thin letters are measured against the page's own, and the worse the further off those are.
        rough = max(measured.error + 10, ROUGH_SHARE * _step(value, ink_color(node)[:3]))
        tint = ROUGH_TINT * (max(value) - min(value)) * bool(case.verdict.scene.compression.jpeg)
        # An export's other hue is a solid color, and not one to be seen through the page's alpha.
        seen = (*value, alpha) if case.is_exact else _solid(case, node, value, alpha)
        color = own_color(case, seen, min(16, rough) + tint if is_rough else min(16, measured.error))
        slack = max(measured.error + 6 * is_rough, 1.5, ROUGH_SHARE * measured.off() * is_rough)
        yield target._replace(value=color, slack=slack, weight=WANTED - 0.1 * is_rough)


def _share(case: Case, node: Node, measured: Color) -> float | None:
    """How much stronger than the page's the comp's letters are, if they have the same hue."""
    theirs, ours = (np.subtract(x, case.verdict.scene.ground_color(node.id)) for x in (measured, ink_color(node)[:3]))
    share, opacity = float(theirs @ ours / max(ours @ ours, 1)), ink_color(node)[3] * node.opacity
    is_alike = opacity * np.abs(theirs - share * ours).max() < (4 if case.is_exact else SLIGHT_TINT / 2)
    return share if is_alike and share > 0.1 else None


def _fadings(case: Case, node: Node, share: float) -> Iterator[Target]:
    """That share of its color's alpha, or of the opacity of an element that holds only such text."""
    scene, (red, green, blue, alpha) = case.verdict.scene, ink_color(node)
    lineage = list(scene.snapshot.lineage(node.id))
    holder = next((x for x in lineage[:3] if case.cascade.winner((x.id, ""), "opacity")), None)
    if alpha < 1:
        color = red, green, blue, min(1, round(20 * share * alpha) / 20)
        yield StyleTarget(slot_of(node, property_of("color")), "color", color, 1.5, WANTED)
    elif holder and not any(x.paints for x in (holder, *scene.descendants(holder.id))):
        kinds = {scene.kind_of(x.node) for x in scene.snapshot.words_within.get(holder.id, ())}
        opacity = share * holder.opacity / scene.snapshot.nodes[holder.parent or 0].opacity
        if kinds == {scene.kind_of(node.id)}:
            yield StyleTarget((holder.id, ""), "opacity", min(1, round(20 * opacity) / 20), 0.02, WANTED)


def _step(one: tuple[float, ...], other: tuple[float, ...]) -> float:
    return max(abs(x - y) for x, y in zip(one, other, strict=True))


def _solid(case: Case, node: Node, color: Color, alpha: float) -> Rgba:
    ground = case.verdict.scene.ground_color(node.id)
    red, green, blue = (alpha * x + (1 - alpha) * y for x, y in zip(color, ground, strict=True))
    return red, green, blue, 1


def own_color(case: Case, color: Rgba, error: float) -> Rgba:
    """One that the project has already, if that lies within the error bar."""
    used = [x for each in case.view.snapshot.nodes.values() for x in (each.color, each.fill)]
    kinds = enumerate((case.cascade.colors.values(), used, [(255.0, 255.0, 255.0, 1.0), (0.0, 0.0, 0.0, 1.0)]))
    # A variable goes first, unless another color is plainly nearer.
    near = [
        (step + 2 * at, x) for at, own in kinds for x in own if x[3] == 1 and (step := _step(x[:3], color[:3])) <= error
    ]
    if near:
        red, green, blue, _ = min(near)[1]
        return red, green, blue, color[3]
    return round(color[0]), round(color[1]), round(color[2]), color[3]
