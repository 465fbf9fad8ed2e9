"""What only a picture can confirm: borders, shadows, gradients, opacity, a picture's fit, and what is hidden."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from makeready.css.properties import PROPERTIES, longhands, named, property_of
from makeready.css.tokens import words_of
from makeready.css.values import absolute, decimal, number_and_unit
from makeready.imaging.arrays import Plane
from makeready.imaging.color import from_hex, to_hex
from makeready.judge.differences import Discrepancy
from makeready.judge.measurement import Color
from makeready.judge.quantities.markers import FAINTEST_MARKER
from makeready.judge.scene import model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node
from makeready.repair.candidates import Candidate, Case
from makeready.repair.cascade import Declaration
from makeready.repair.solvers.targets import own_color
from makeready.words.text import skeleton

FITTING = [PROPERTIES[name] for name in named("fitting")]
Wish = tuple[Sequence[int], str, str]
"""Elements, a property and its value."""
FAINTEST_OPACITY = 0.3
# An opacity fades all that an element draws, so at least this share of that must differ.
FADED_SHARE = 0.75
# The share of its chroma that a thin line may lose.
LOST_CHROMA = 0.3


async def paints(case: Case, difference: Discrepancy) -> list[Candidate]:
    """The ways to mend one difference, the likeliest first."""
    wishes = [*_measured(case, difference), *_fitted(case, difference), *_opacities(case, difference)]
    return [each for wish in wishes if (each := await _written(case, wish, difference))]


async def _written(case: Case, wish: Wish, reason: Discrepancy) -> Candidate | None:
    """In the cheapest place that reaches most of the elements and few others."""
    nodes, name, value = wish
    [ways] = await case.cascade.ways([((nodes[0], ""), longhands(name)[0])])
    scene = case.verdict.scene

    def cost(way: Declaration) -> float:
        reached = {
            node
            for node, _ in way.slots
            if node in scene.snapshot.nodes and scene.snapshot.nodes[node].box.overlap(scene.frame)
        }
        kinds = {scene.kind_of(node) for node in reached - set(nodes)} - {scene.kind_of(nodes[0])}
        misses = len(set(nodes) - reached) + 2 * len(kinds) + 0.1 * len(reached - set(nodes))
        # Rather each of its owners in turn than one `!important` over them all.
        return Candidate({way: value}).price + misses + len(nodes) * way.place.important

    if (way := min((each for each in ways if not each.is_reset), key=cost, default=None)) is None:
        return None
    if way.authored is not None and way.property == name and property_of(name).alike:
        return Candidate(dict.fromkeys(case.cascade.with_siblings(way), value), reason)
    return Candidate({way if way.property == name else way.setting(name): value}, reason)


def _measured(case: Case, difference: Discrepancy) -> Iterator[Wish]:
    name, value, nodes = difference.first.property, difference.first.comp, difference.nodes
    if not isinstance(value, str):
        return
    if difference.kind == "border":
        node = case.view.snapshot.nodes[nodes[0]]
        width, _, color = value.partition("px solid ")
        color, colors = _unfaded(case, color), {to_hex(each[:3]) for each in node.border_colors}
        # A browser's own border has a style to lose as well.
        is_declared = color and case.cascade.winner((node.id, ""), longhands(name)[0]) and node.bordered_sides
        if is_declared and float(width) == max(node.borders):
            yield nodes, "border-top-color" if name == "border" else f"{name}-color", color
        elif is_declared and name == "border" and all(node.borders) and colors == {color}:
            yield nodes, "border-top-width", f"{width}px"
        elif name == "border" or case.is_exact or not (color and _is_misplaced_edge(case, node, color)):
            yield nodes, name, f"{width}px solid {color}" if color else value
    elif difference.kind == "shadow":
        tokens = [x for x in case.cascade.tokens if re.search(property_of(name).hint or "", x)]
        yield from ((nodes, name, f"var({each})") for each in tokens[:3] if value != "none")
        yield from [(nodes, name, _in_own_lengths(case, nodes[0], name, value))] * (not value.startswith("a shadow"))
    elif name == "overflow" or (name == "background-color" and value.startswith("rgb")):
        yield nodes, name, value
    elif name == "background-image" and "gradient" in value:
        # A glow that is added to a plain box imitates something else.
        is_imitation = (
            value.startswith("radial")
            and not case.is_exact
            and not model_of(case.view.snapshot.nodes[nodes[0]]).gradient
        )
        yield from [(nodes, name, value)] * (not is_imitation)


def _in_own_lengths(case: Case, node: int, name: str, shadow: str) -> str:
    """A shadow that only has another color keeps its lengths as they were typed."""
    owner, rem = case.cascade.winner((node, ""), name), case.view.snapshot.rem
    typed = [each for each in words_of(owner.authored or "") if number_and_unit(each)] if owner else []
    *lengths, color = words_of(shadow)
    ours, theirs = ([size for x in each if (size := absolute(x, rem))] for each in (typed, lengths))
    return " ".join([*typed, color]) if ours and ours == theirs and len(typed) >= len(lengths) else shadow


def _unfaded(case: Case, color: str) -> str:
    """A JPEG takes some of a thin line's chroma, so a color of the project's that is that near is the line's."""
    if not (color.startswith("#") and case.verdict.scene.compression.jpeg):
        return color
    red, green, blue = from_hex(color)
    chroma = max(red, green, blue) - min(red, green, blue)
    return to_hex(own_color(case, (red, green, blue, 1), LOST_CHROMA * chroma)[:3])


def _is_misplaced_edge(case: Case, node: Node, color: str) -> bool:
    """A line beside a picture or the body is that. So is one in the box's own color, or nearer the one around it."""
    if node.media or node.pictured or node.tag == "body":
        return True
    if not (color.startswith("#") and node.fill[3]):
        return False
    ground = case.verdict.scene.ground_color(node.parent)
    line, own = (np.abs(np.subtract(each, ground)).max() for each in (from_hex(color), node.fill[:3]))
    is_own = np.abs(np.subtract(from_hex(color), node.fill[:3])).max() < FAINTEST_MARKER / 2
    return bool(own > 2 * FAINTEST_MARKER and (is_own or line < max(FAINTEST_MARKER, own / 3)))


def _fitted(case: Case, difference: Discrepancy) -> Iterator[Wish]:
    """The other ways to fit a picture or mark a list, where one differs."""
    name, snapshot = difference.first.property, case.view.snapshot
    if (
        difference.kind not in ("appearance", "missing", "invented") and not name.startswith(("object-", "background-"))
    ) or '"' in str(difference.first.comp):
        return
    near = [*snapshot.lineage(difference.nodes[0])][:3] + snapshot.children.get(difference.nodes[0], [])[:1]
    for node in near:
        model = model_of(node)
        subjects = {
            "image": node.tag == "img",
            "pictured": node.pictured and bool(model.picture),
            "list-item": node.display == "list-item" and difference.there.width < 60,
        }
        for row in sorted(
            (each for each in FITTING if subjects[each.on]),
            key=lambda each: (each.name != name, not case.cascade.winner((node.id, ""), each.name)),
        ):
            owner = case.cascade.winner((node.id, ""), row.name)
            words = row.keywords if owner else row.addable
            # Only one side may have markers. One that is in another place would pass for another kind, or for none.
            if row.on == "list-item":
                is_surplus = model.has_marker and _lacks_markers(case, node)
                words = tuple(x for x in words if (is_surplus if x == "none" else not model.has_marker))
            yield from (
                ([node.id], row.name, word) for word in words if word != (owner and case.stylist.written(owner))
            )


def _lacks_markers(case: Case, item: Node) -> bool:
    """Whether the comp has nothing before a list item's words."""
    scene, pairs = case.verdict.scene, case.verdict.pairs
    if not (pairs and (content := pairs.content(item))):
        return False
    first = content.there
    before = Box.from_edges(
        first.x - 3 * item.font.size, first.y, first.x - 3, min(first.bottom, first.y + item.font.size)
    )
    luma = scene.comp_luma[scene.window(before)]
    return bool(luma.size and np.ptp(luma) < FAINTEST_MARKER)


def _opacities(case: Case, difference: Discrepancy) -> Iterator[Wish]:
    """Colors that all lie the same share of the way to their ground."""
    scene, first = case.verdict.scene, difference.first
    for node in list(scene.snapshot.lineage(difference.nodes[0]))[:4]:
        if (
            difference.kind in ("appearance", "text-color", "fill")
            and case.cascade.winner((node.id, ""), "opacity")
            and node.opacity < 1
        ):
            yield [node.id], "opacity", "1"
        if not (isinstance(first.comp, Color) and isinstance(first.page, Color)):
            continue
        ground = scene.ground_color(node.parent)
        theirs, ours = np.subtract(first.comp, ground), np.subtract(first.page, ground)
        share = float(theirs @ ours / max(ours @ ours, 1))
        inside = {node.id, *(each.id for each in scene.descendants(node.id))}
        drawn = inside & {*(x.node for x in scene.words), *(x.id for x in scene.painters)}
        alike = [
            x
            for x in case.differences
            if x.kind in ("text-color", "fill", "border", "appearance") and inside & set(x.nodes)
        ]
        is_whole = len(alike) > 1 and len(drawn & {x for each in alike for x in each.nodes}) >= FADED_SHARE * len(drawn)
        if FAINTEST_OPACITY <= share < 0.93 and np.abs(theirs - share * ours).max() < 12 and is_whole:
            related = [x.id for x in scene.snapshot.nodes.values() if scene.kind_of(x.id) == scene.kind_of(node.id)]
            yield related, "opacity", decimal(round(share * node.opacity * 20) / 20, 2)


async def veiled(case: Case, difference: Discrepancy, opacity: float) -> Candidate | None:
    """That share of its opacity, for an element in which the comp shows more than the page does."""
    node = case.view.snapshot.nodes[difference.nodes[0]]
    is_wordless = '"' not in str(difference.first.comp) and node.id not in case.view.snapshot.words_within
    if difference.kind not in ("missing", "appearance") or not (is_wordless and (node.paints or node.pseudos)):
        return None
    return await _written(
        case, (difference.nodes, "opacity", decimal(round(20 * opacity * node.opacity) / 20, 2)), difference
    )


async def uncovers(case: Case, is_wrong: Plane) -> list[Candidate]:
    """No fill for the boxes around the differences, where their fill is wrong all over."""
    scene, kinds = case.verdict.scene, dict[object, tuple[list[int], Discrepancy]]()
    # What the comp lacks is to be removed, and not made invisible.
    surplus = {node for each in case.differences if each.kind == "invented" for node in each.nodes}
    filled = [
        x for x in scene.painters[1:] if x.fill[3] == 1 and surplus.isdisjoint(scene.snapshot.with_ancestors([x.id]))
    ]
    for difference in case.differences:
        for node in (each for each in filled if each.box.overlap(difference.box.grown(4))):
            if (own := is_wrong[scene.window(node.box)]).size and own.mean() > 0.6:
                kinds.setdefault(scene.kind_of(node.id), ([], difference))[0].append(node.id)
    wishes = [((nodes, "background-color", "transparent"), reason) for nodes, reason in kinds.values()]
    return [found for wish, reason in wishes[:3] if (found := await _written(case, wish, reason))]


async def reveals(case: Case, hidden: Sequence[tuple[int, int, str]]) -> list[Candidate]:
    """Show what the page hides, where the comp has its words, or a graphic and it has none."""
    found: list[Candidate] = []
    for difference in (each for each in case.differences if each.kind == "missing"):
        words = skeleton(str(difference.first.comp))[:30] if '"' in str(difference.first.comp) else ""
        near = {each.id for each in list(case.view.snapshot.lineage(difference.nodes[0]))[:3]}
        near |= {each.id for each in case.verdict.scene.descendants(difference.nodes[0])}
        for node, parent, text in hidden:
            if (words in skeleton(text) if words else not text.strip() and parent in near) and all(
                next(iter(x.patch)).slots[0][0] != node for x in found
            ):
                [ways] = await case.cascade.ways([((node, ""), "display")])
                for way in [each for each in ways if len(each.slots) <= 2][:1]:
                    found += [
                        Candidate({way: word}, difference, 0.01 * at)
                        for at, word in enumerate(("block", "flex", "inline-block"))
                    ]
    return found
