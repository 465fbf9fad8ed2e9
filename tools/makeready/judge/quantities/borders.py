"""The border of each box."""

from collections.abc import Iterator

import numpy as np

from makeready.css.properties import SIDES
from makeready.imaging.arrays import LUMA, Pixels, Plane
from makeready.judge.measurement import Measurement, color_of, written
from makeready.judge.pairing.edges import cross_section, span_of
from makeready.judge.pairing.pairs import THICKEST_LINE, Pairs
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import Scene, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

PLAIN_LINE = 90


def borders(pairs: Pairs, redrawn: Redrawn) -> Iterator[Measurement]:
    scene = pairs.scene
    for node in (each for each in scene.painters[1:] if each.id in pairs.edges):
        # A fill that is wrong beneath its ground does not show.
        hidden = scene.snapshot.lineage(scene.ground_of(node.parent).parent)
        if redrawn.refilled & (scene.snapshot.with_ancestors([node.id]) - {each.id for each in hidden}):
            continue
        there, wrong, seen = pairs.there(node), [], 0
        for side in pairs.edges[node.id]:
            depth = max(node.borders[side], 4) + 3
            if (node.box.width, node.box.height)[side % 2] < 2 * depth and side > 1:
                continue
            # At the picture's edge a line has no outside to stand out from.
            if abs(there.edges[side] - scene.frame.edges[side]) < 2 or _is_covered(scene, node, side):
                continue
            inset = max(model_of(node).radii) + 2
            ours, theirs = (_line(scene, *x, side, inset, depth) for x in ((scene.page, node.box), (scene.comp, there)))
            step, seen = theirs[0] - ours[0], seen + 1
            if side in node.bordered_sides and _has_same_border(pairs, node, side, inset):
                continue
            # In a small box, the fill between the edge and the words passes for a line.
            is_fill = node.fill[3] == 1 and np.abs(theirs[2] - node.fill[:3]).max() <= 2 * pairs.noise.flat
            is_bare = not (side in node.bordered_sides or node.shadow != "none" or model_of(node).outline)
            if is_bare and node.id in scene.snapshot.words_within and (is_fill or not theirs[1]):
                continue
            # Beyond the ends of a rule, and on a gradient beside it, any slope passes for a line.
            if is_bare and node.box.height <= THICKEST_LINE and (side != 1 or ours[1] > node.box.height + 2):
                continue
            floor = 3 * pairs.noise.flat + 0.6 * pairs.noise.stems * max(ours[3], theirs[3])
            bars = floor + 2 * pairs.noise.stems * np.maximum(np.abs(ours[0]), np.abs(theirs[0]))
            if (
                min(node.borders[side], ours[1], theirs[1]) >= 1.6
                and np.abs(theirs[2] - ours[2]).max() > 2.5 * pairs.noise.step
            ):
                wrong.append((side, ours, theirs))
                continue
            # A JPEG keeps the hue of a thin line badly.
            if abs(step @ LUMA) > bars @ LUMA or np.abs(step).max() > (3 if scene.compression.jpeg else 2) * bars.max():
                wrong.append((side, ours, theirs))
        # A hard shadow hides a border on its own sides, and no shadow makes a line this strong.
        is_plain = sum(abs((theirs[0] - ours[0]) @ LUMA) > PLAIN_LINE for _, ours, theirs in wrong) > 1
        is_drawn = any(side in node.bordered_sides for side, *_ in wrong) or min(node.box.width, node.box.height) <= 4
        if (
            not wrong
            or ((node.media or model_of(node).picture) and not is_drawn and not _is_frame([x[2][2] for x in wrong]))
            or (node.shadow != "none" and not is_drawn and len(wrong) < seen and not is_plain)
        ):
            continue
        side, ours, theirs = wrong[0]
        name = "border" if len(wrong) > 1 or (seen < 2 and len(node.bordered_sides) > 1) else f"border-{SIDES[side]}"
        own = (node.borders[side], np.array(node.border_colors[side][:3])) if side in node.bordered_sides else ours[1:3]
        # A hairline is blended with what lies beside it.
        bar = pairs.noise.step if theirs[1] < 1.6 else pairs.noise.flat
        is_as_dark = abs((theirs[2] - own[1]) @ LUMA) < bar and round(theirs[1]) != own[0]
        color = own[1] if is_as_dark and scene.compression.jpeg and side in node.bordered_sides else theirs[2]
        # A circle has no straight stretch, so its line crosses more pixels than it is wide.
        is_circle = 2 * min(model_of(node).radii) >= max(node.box.width, node.box.height) - 1
        width = own[0] if is_circle and own[0] and 0 < theirs[1] - own[0] < 1.5 else theirs[1]
        if _told(width, color) != _told(*own):
            yield Measurement("border", node.id, name, _told(width, color), _told(*own), node.box, there)
        for side, *_ in wrong:
            edges = list(there.edges)
            edges[side ^ 2] = edges[side]
            redrawn.known[scene.window(Box.from_edges(*edges).grown(max(*node.borders, theirs[1]) + 3))] = False


def lost_frames(pairs: Pairs, redrawn: Redrawn) -> Iterator[Measurement]:
    """Around boxes that have their ground's color on the page, so that no edge of theirs was found."""
    scene = pairs.scene
    for node in (x for x in scene.painters[1:] if not (x.bordered_sides or x.media or 0 in pairs.edges.get(x.id, ()))):
        # A border moves what it holds, and leaves its own corner where it was.
        moved = pairs.edges.get(scene.ground_of(node.parent).id, {})
        there = node.box.moved(moved.get(0, 0), moved.get(1, 0))
        if min(there.x, there.y, there.width - 24, there.height - 24) < 3 or there.y > scene.frame.bottom - 24:
            continue
        inset, lines = max(model_of(node).radii) + 2, []
        for side in (0, 1):
            ours = _line(scene, scene.page, node.box.within(scene.frame), side, inset, 7)
            theirs = _line(scene, scene.comp, there.within(scene.frame), side, inset, 7)
            if not theirs[1] or abs((theirs[0] - ours[0]) @ LUMA) < PLAIN_LINE / 3 or ours[1]:
                break
            lines.append(theirs[1:3])
        if len(lines) == 2 and abs(lines[0][0] - lines[1][0]) < 0.6 and np.abs(lines[0][1] - lines[1][1]).max() < 24:
            for side in range(4):
                edges = list(there.edges)
                edges[side ^ 2] = edges[side]
                redrawn.known[scene.window(Box.from_edges(*edges).grown(3 * lines[0][0] + 3))] = False
            yield Measurement("border", node.id, "border", _told(*lines[0]), "none", node.box, there)


def _is_covered(scene: Scene, node: Node, side: int) -> bool:
    """Whether another box lies across much of that edge, as a badge does."""
    edges = list(node.box.edges)
    edges[side ^ 2] = edges[side]
    line, behind = Box.from_edges(*edges).grown(1), scene.snapshot.with_ancestors([node.id])
    over = (x for x in scene.painters[1:] if x.id not in behind and not model_of(x).in_flow)
    return any(x.box.grown(-2).overlap(line) > 0.4 * line.area for x in over if x.box.area < node.box.area)


def _has_same_border(pairs: Pairs, node: Node, side: int, inset: float) -> bool:
    """From its outer edge to just inside it. A shadow around it may hide that it is a line."""
    scene, seen = pairs.scene, []
    depth = round((node.borders[side] + 2) * scene.ratio)
    for image, box in ((scene.page, node.box), (scene.comp, pairs.there(node))):
        first = round(box.edges[side] * scene.ratio) - depth * (side > 1)
        section = cross_section(image, scene.ratio, side, first, first + depth, span_of(box, side, inset))
        seen.append(np.median(section, axis=0))
    return bool(np.abs(seen[0] - seen[1]).max() <= pairs.noise.flat)


def _is_frame(colors: list[Plane]) -> bool:
    """Whether lines on the sides of a picture are a border, and not part of what it shows."""
    return len(colors) == 4 and bool(np.ptp(colors, axis=0).max() < 24)


def _line(
    scene: Scene, image: Pixels, box: Box, side: int, inset: float, depth: float
) -> tuple[Plane, float, Plane, float]:
    """What lies along an edge besides the step from one side's color to the other's.

    Returns its amount by channel, its width, its color, and the height of that step.
    """
    ratio, at = scene.ratio, round(box.edges[side] * scene.ratio)
    out, inner = round(3 * ratio), round(depth * ratio)
    first, last = (at - out, at + inner) if side < 2 else (at - inner, at + out)
    profile = np.median(cross_section(image, ratio, side, first, last, span_of(box, side, inset)), axis=0)
    ends = profile[[0, -1]]
    beyond = profile - np.clip(profile, ends.min(axis=0), ends.max(axis=0))
    strength = np.abs(beyond).max(axis=1)
    width = float(strength.sum() / max(strength.max(), 1)) / ratio if strength.max() > 6 else 0
    return beyond.sum(axis=0) / ratio, width, profile[strength.argmax()], float(np.abs(ends[0] - ends[1]).max())


def _told(width: float, color: Plane) -> str:
    return f"{max(1, round(width))}px solid {written(color_of(color), '')}" if width else "none"
