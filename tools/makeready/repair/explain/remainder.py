"""What still differs once the patch is applied, or when there is none."""

from collections.abc import Iterator, Sequence

import numpy as np

from makeready.css.properties import BORDER_COLORS, property_of
from makeready.css.values import decimal, pixels, write_color
from makeready.imaging.arrays import gray
from makeready.imaging.color import palette, to_hex
from makeready.imaging.metrics import detail
from makeready.match.correspondence import Correspondence
from makeready.match.paint import PaintReader
from makeready.match.shade import shaded_otherwise
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.repair import DifferenceKind
from makeready.page.snapshot import Lettering, Node
from makeready.repair.explain.artwork import lost_artwork
from makeready.repair.explain.causes import box_of, rewrapped
from makeready.repair.explain.content import content_differences, holder_of
from makeready.repair.explain.discrepancy import Discrepancy, moved, resized
from makeready.repair.explain.icons import with_icons
from makeready.repair.solvers.typography import TypeVerdict
from makeready.store.stack import Stack

MOST_PATCHES = 10
UNLIKE_FACE = 0.85


def remaining(match: Correspondence, verdicts: Sequence[TypeVerdict], stack: Stack | None = None) -> list[Discrepancy]:
    """The gravest first. Each patch of wrong pixels is accounted for once."""
    found = list(content_differences(match))
    found = [*lost_artwork(match, found), *found, *_type(match, verdicts)]
    found += [rewrapped(match, block) for block in match.rewrapped]
    found = with_icons(match, found, stack or Stack())
    told = {node for each in found if each.kind != "typeface" for node in each.nodes if each.kind != "missing"}
    found += [*_misplaced(match, told), *_paint(match)]
    return [*found, *_patches(match, found)]


def _type(match: Correspondence, verdicts: Sequence[TypeVerdict]) -> Iterator[Discrepancy]:
    latest = {node: verdict for verdict in verdicts for node in verdict.nodes if node in match.snapshot.words_within}
    groups: dict[tuple[DifferenceKind, str, str, str | None], list[int]] = {}
    for node, verdict in latest.items():
        for key in _type_gaps(match.snapshot.nodes[node].font, verdict):
            groups.setdefault(key, []).append(node)
    for (kind, theirs, ours, advice), nodes in groups.items():
        yield Discrepancy(kind, nodes, box_of(match, nodes, by_words=True), theirs, ours, instruction=advice)


def _type_gaps(font: Lettering, verdict: TypeVerdict) -> Iterator[tuple[DifferenceKind, str, str, str | None]]:
    wanted = verdict.lettering
    ours = quoted(font.family.partition(",")[0].strip('"'), 40)
    if verdict.wanted:
        yield "typeface", verdict.wanted.comp, verdict.wanted.page, verdict.wanted.instruction
    elif verdict.closest and (face := verdict.closest[0]).file:
        advice = f"Load {face.file} with @font-face, and use {quoted(face.name)} at {verdict.closest[1].size:g}px."
        yield "typeface", quoted(face.name), ours, advice
    elif verdict.likeness < UNLIKE_FACE and verdict.telling:
        advice = "Put the design's font file in the workspace and call again, or keep a substitute."
        if verdict.closest:
            advice += f" The closest at hand is {quoted(verdict.closest[0].name)} at {verdict.closest[1].size:g}px."
        yield "typeface", "a face that is not at hand", ours, advice
    elif abs(wanted.size - font.size) > max(0.3, 0.05 * font.size):
        yield "font-size", f"{decimal(wanted.size, 1)}px", f"{decimal(font.size, 1)}px", None
    elif abs(wanted.weight - font.weight) >= 200:
        yield "font-weight", str(wanted.weight), str(font.weight), None


def _misplaced(match: Correspondence, told: set[int]) -> Iterator[Discrepancy]:
    """Elements that are off by the same amount share a cause, and are reported once."""
    misses: dict[int, dict[int, float]] = {}
    for anchor in match.anchors:
        if anchor.word is None or anchor.side != 2:
            misses.setdefault(anchor.node, {}).setdefault(
                anchor.side, anchor.miss if abs(anchor.miss) > anchor.slack + 0.4 else 0
            )
    groups: dict[tuple[int, ...], Discrepancy] = {}
    for node in match.snapshot.nodes:
        sides = misses.get(node, {})
        if not any(sides.values()) or not told.isdisjoint(each.id for each in match.snapshot.lineage(node)):
            continue
        dx, dy = sides.get(0, sides.get(2, 0)), sides.get(1, sides.get(3, 0))
        across, down = sides.get(2, dx) - dx, sides.get(3, dy) - dy
        grows = max(abs(across), abs(down)) >= 1
        key = (round(across), round(down), 0) if grows else (round(dx / 1.5), round(dy / 1.5))
        if key in groups:
            groups[key].displaced.add(node)
        else:
            box = box_of(match, [node])
            groups[key] = resized([node], box, across, down) if grows else moved([node], box, dx, dy)
    yield from groups.values()


def _paint(match: Correspondence) -> Iterator[Discrepancy]:
    reader = PaintReader(match)
    groups: dict[tuple[DifferenceKind, str, str], list[int]] = {}
    for target in (target for targets in reader.targets() for target in targets):
        node = match.snapshot.nodes[target.subject[0]]
        kind = property_of(target.property).difference or "appearance"
        if isinstance(target.value, float | int):
            if abs(target.value - (pixels(node.radius) or 0)) > 1.5 * target.slack:
                groups.setdefault((kind, f"{decimal(target.value)}px", node.radius), []).append(node.id)
        elif not isinstance(target.value, str):
            borders = dict(zip(BORDER_COLORS, node.border_colors, strict=True))
            ours = {"color": node.color, "background-color": node.fill, **borders}[target.property]
            if np.abs(np.subtract(target.value, ours)[:3]).max() > 2 * target.slack or target.value[3] != ours[3]:
                known = (key for key in groups if key[0] == kind and key[2] == write_color(ours[:3], ours[3]))
                key = next(
                    known, (kind, write_color(target.value[:3], target.value[3]), write_color(ours[:3], ours[3]))
                )
                groups.setdefault(key, []).append(node.id)
    for node in shaded_otherwise(match):
        groups.setdefault(("shadow", "other shade below it", node.shadow[:80]), []).append(node.id)
    for node, border in _borderless(match):
        groups.setdefault(("border", border, "none"), []).append(node.id)
    for (kind, theirs, ours_told), nodes in groups.items():
        nodes = list(dict.fromkeys(nodes))
        yield Discrepancy(kind, nodes, box_of(match, nodes, by_words=kind == "text-color"), theirs, ours_told)


def _borderless(match: Correspondence) -> Iterator[tuple[Node, str]]:
    """Boxes that have a border in the comp and none on the page."""
    plain = [
        node
        for node in match.snapshot.nodes.values()
        if not node.bordered_sides and not node.media and node.shadow == "none"
    ]
    for surface in match.reading.surfaces:
        top = match.shot.steps[surface.box.model_copy(update={"height": 1}).slices(match.metric.ratio)]
        if surface.border_color and top.size and np.median(top) > 2 * match.metric.compression.stroke:
            fitting = (node for node in plain if node.box.likeness(surface.box) > 0.88)
            if node := next(fitting, None):
                yield node, f"{decimal(surface.border_width)}px solid {surface.border_color}"


def _patches(match: Correspondence, found: Sequence[Discrepancy]) -> Iterator[Discrepancy]:
    """Wrong pixels that nothing else explains: icons, pictures and ornament."""
    snapshot, page = match.snapshot, match.plain
    concerned = {node for each in found if each.kind != "missing" for node in (*each.nodes, *each.displaced)}
    explained = [each.box for each in found] + [snapshot.nodes[node].box for node in concerned if node in match.boxes]
    for each in match.placed.values():
        if (
            not match.tolerances.same_pixels
            or not each.exact
            or max(abs(each.dx), abs(each.dy)) > 0.1
            or each.word.node in concerned
        ):
            explained += [each.ink, each.there]
    reported, limits = 0, match.tolerances
    for box in match.metric.leftovers(match.shot, limits.patch_step, explained, join=limits.patch_gap):
        if box.area < limits.patch_area or reported == MOST_PATCHES:
            return
        if min(box.width, box.height) < limits.patch_side:
            continue
        reported += 1
        window = box.grown(3).slices()
        share = detail(gray(match.metric.plain[window]), gray(page[window]))[1]
        theirs, ours = (
            " ".join(to_hex(each.color) for each in palette(image[window], most=3))
            for image in (match.metric.plain, page)
        )
        node = _best_fit(match, box)
        if share < 0.3:
            advice = f"Add what the comp shows in the box {box}, in {theirs}."
            yield Discrepancy(
                "missing", [holder_of(match, box)], box, f"a graphic in {theirs}", "nothing", instruction=advice
            )
        elif share > 3.3 and node:
            yield Discrepancy(
                "invented",
                [node.id],
                box,
                "nothing",
                f"a graphic in {ours}",
                instruction="Remove it: the comp does not have it.",
            )
        else:
            advice = f"Compare the box {box} in the pictures: it is drawn differently."
            yield Discrepancy(
                "appearance", [node.id if node else holder_of(match, box)], box, theirs, ours, instruction=advice
            )


def _best_fit(match: Correspondence, box: Box) -> Node | None:
    def fit(node: Node) -> float:
        return node.box.likeness(box)

    best = max((node for node in match.snapshot.nodes.values() if node.shown), key=fit, default=None)
    return best if best and fit(best) > 0.1 else None
