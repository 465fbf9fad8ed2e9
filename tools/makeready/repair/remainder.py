"""What still differs once the patch is applied, or when there is none."""

from collections.abc import Iterator, Sequence

import numpy as np

from makeready.comp.lettering import Lettering
from makeready.imaging.arrays import gray, scaled
from makeready.imaging.color import palette, to_hex
from makeready.imaging.metrics import detail
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.reading import CompReading
from makeready.models.repair import DifferenceKind
from makeready.repair.artwork import lost_artwork
from makeready.repair.cascade import BORDER_COLORS
from makeready.repair.causes import box_of, kind_of, rewrapped
from makeready.repair.content import content_differences, holder_of
from makeready.repair.judge import Judge
from makeready.repair.observed import Observed, moved, resized
from makeready.repair.paint_wishes import PaintReader
from makeready.repair.scene import Node
from makeready.repair.shadows import shaded_otherwise
from makeready.repair.survey import Survey
from makeready.repair.type_reading import TypeVerdict
from makeready.repair.values import decimal, pixels, write_color

# How far blurred pictures must differ before a patch is reported: for a render, and for a drawn or generated comp.
VISIBLE_STEP = {True: 16, False: 44}
SMALLEST_PATCH = {True: 16, False: 200}
MOST_PATCHES = 10
UNLIKE_FACE = 0.85


def remaining(survey: Survey, judge: Judge, reading: CompReading, verdicts: Sequence[TypeVerdict]) -> list[Observed]:
    """The gravest first. Each patch of wrong pixels is accounted for once."""
    found = list(content_differences(survey, judge, reading))
    found = [*lost_artwork(survey, judge, reading, found), *found, *_type(survey, verdicts)]
    found += [rewrapped(survey, block) for block in survey.rewrapped]
    told = {node for each in found if each.kind != "typeface" for node in each.nodes if each.kind != "missing"}
    found += [*_misplaced(survey, told), *_paint(survey, judge, reading)]
    return [*found, *_patches(survey, judge, reading, found)]


def _type(survey: Survey, verdicts: Sequence[TypeVerdict]) -> Iterator[Observed]:
    latest = {node: verdict for verdict in verdicts for node in verdict.nodes if node in survey.scene.words_within}
    groups: dict[tuple[DifferenceKind, str, str, str | None], list[int]] = {}
    for node, verdict in latest.items():
        for key in _type_gaps(survey.scene.nodes[node].font, verdict):
            groups.setdefault(key, []).append(node)
    for (kind, theirs, ours, advice), nodes in groups.items():
        yield Observed(kind, nodes, box_of(survey, nodes, by_words=True), theirs, ours, instruction=advice)


def _type_gaps(font: Lettering, verdict: TypeVerdict) -> Iterator[tuple[DifferenceKind, str, str, str | None]]:
    wanted = verdict.lettering
    ours = quoted(font.family.partition(",")[0].strip('"'), 40)
    if verdict.closest and (face := verdict.closest[0]).file:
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


def _misplaced(survey: Survey, told: set[int]) -> Iterator[Observed]:
    """Elements that are off by the same amount share a cause, and are reported once."""
    misses: dict[int, dict[int, float]] = {}
    for anchor in survey.anchors:
        if anchor.word is None or anchor.side != 2:
            misses.setdefault(anchor.node, {}).setdefault(
                anchor.side, anchor.miss if abs(anchor.miss) > anchor.slack + 0.4 else 0
            )
    groups: dict[tuple[int, ...], Observed] = {}
    for node in survey.scene.nodes:
        sides = misses.get(node, {})
        if not any(sides.values()) or not told.isdisjoint(each.id for each in survey.scene.lineage(node)):
            continue
        dx, dy = sides.get(0, sides.get(2, 0)), sides.get(1, sides.get(3, 0))
        across, down = sides.get(2, dx) - dx, sides.get(3, dy) - dy
        grows = max(abs(across), abs(down)) >= 1
        key = (round(across), round(down), 0) if grows else (round(dx / 1.5), round(dy / 1.5))
        if key in groups:
            groups[key].displaced.add(node)
        else:
            box = box_of(survey, [node])
            groups[key] = resized([node], box, across, down) if grows else moved([node], box, dx, dy)
    yield from groups.values()


def _paint(survey: Survey, judge: Judge, reading: CompReading) -> Iterator[Observed]:
    reader = PaintReader(survey, judge, reading)
    groups: dict[tuple[DifferenceKind, str, str], list[int]] = {}
    for wish in (wish for wishes in reader.wishes() for wish in wishes):
        node = survey.scene.nodes[wish.slot[0]]
        kind = kind_of(wish.property) or "appearance"
        if isinstance(wish.value, float | int):
            if abs(wish.value - (pixels(node.radius) or 0)) > 1.5 * wish.slack:
                groups.setdefault((kind, f"{decimal(wish.value)}px", node.radius), []).append(node.id)
        elif not isinstance(wish.value, str):
            borders = dict(zip(BORDER_COLORS, node.border_colors, strict=True))
            ours = {"color": node.color, "background-color": node.fill, **borders}[wish.property]
            if np.abs(np.subtract(wish.value, ours)[:3]).max() > 2 * wish.slack or wish.value[3] != ours[3]:
                known = (key for key in groups if key[0] == kind and key[2] == write_color(ours[:3], ours[3]))
                key = next(known, (kind, write_color(wish.value[:3], wish.value[3]), write_color(ours[:3], ours[3])))
                groups.setdefault(key, []).append(node.id)
    for node in shaded_otherwise(survey, judge.plain, reader.page):
        groups.setdefault(("shadow", "other shade below it", node.shadow[:80]), []).append(node.id)
    for node, border in _borderless(survey, judge, reading):
        groups.setdefault(("border", border, "none"), []).append(node.id)
    for (kind, theirs, ours_told), nodes in groups.items():
        nodes = list(dict.fromkeys(nodes))
        yield Observed(kind, nodes, box_of(survey, nodes, by_words=kind == "text-color"), theirs, ours_told)


def _borderless(survey: Survey, judge: Judge, reading: CompReading) -> Iterator[tuple[Node, str]]:
    """Boxes that have a border in the comp and none on the page."""
    plain = [
        node
        for node in survey.scene.nodes.values()
        if not node.bordered_sides and not node.media and node.shadow == "none"
    ]
    for surface in reading.surfaces:
        top = survey.shot.steps[surface.box.model_copy(update={"height": 1}).slices(judge.comp.ratio)]
        if surface.border_color and top.size and np.median(top) > 2 * judge.thin_slack:
            fitting = (
                node for node in plain if node.box.overlap(surface.box) > 0.88 * max(node.box.area, surface.box.area)
            )
            if node := next(fitting, None):
                yield node, f"{decimal(surface.border_width)}px solid {surface.border_color}"


def _patches(survey: Survey, judge: Judge, reading: CompReading, found: Sequence[Observed]) -> Iterator[Observed]:
    """Wrong pixels that nothing else explains: icons, pictures and ornament."""
    scene, page = survey.scene, scaled(survey.shot.pixels, 1 / judge.comp.ratio)
    concerned = {node for each in found if each.kind != "missing" for node in (*each.nodes, *each.displaced)}
    explained = [each.box for each in found] + [scene.nodes[node].box for node in concerned if node in survey.boxes]
    for each in survey.placed.values():
        if (
            not survey.faithful
            or not each.exact
            or max(abs(each.dx), abs(each.dy)) > 0.1
            or each.word.node in concerned
        ):
            explained += [each.ink, each.there]
    reported = 0
    for box in judge.leftovers(
        survey.shot, VISIBLE_STEP[survey.faithful] + 2 * judge.noise, explained, join=12 if survey.faithful else 48
    ):
        if box.area < SMALLEST_PATCH[survey.faithful] or reported == MOST_PATCHES:
            return
        if not survey.faithful and min(box.width, box.height) < 6:
            continue
        reported += 1
        window = box.grown(3).slices()
        share = detail(gray(judge.plain[window]), gray(page[window]))[1]
        theirs, ours = (
            " ".join(to_hex(each.color) for each in palette(image[window], most=3)) for image in (judge.plain, page)
        )
        node = _best_fit(survey, box)
        if share < 0.3:
            advice = f"Add what the comp shows in the box {box}, in {theirs}."
            yield Observed(
                "missing", [holder_of(survey, box)], box, f"a graphic in {theirs}", "nothing", instruction=advice
            )
        elif share > 3.3 and node:
            yield Observed(
                "invented",
                [node.id],
                box,
                "nothing",
                f"a graphic in {ours}",
                instruction="Remove it: the comp does not have it.",
            )
        else:
            advice = f"Compare the box {box} in the pictures: it is drawn differently."
            yield Observed(
                "appearance", [node.id if node else holder_of(survey, box)], box, theirs, ours, instruction=advice
            )


def _best_fit(survey: Survey, box: Box) -> Node | None:
    def fit(node: Node) -> float:
        return node.box.overlap(box) / max(node.box.area, box.area)

    best = max((node for node in survey.scene.nodes.values() if node.shown), key=fit, default=None)
    return best if best and fit(best) > 0.1 else None
