"""Find a box's edges in the comp, by the colors across each of them and by what the box holds."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from makeready.imaging.arrays import Pixels, Plane, channel_step, quantile
from makeready.judge.scene import Scene, covers, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

# In CSS pixels: how much on either side of an edge is compared, and how far it is sought at first and at most.
DEPTH, NEAR, FAR = 3, 5, 900
MOST_LINES, JPEG_BLOCK = 31, 8
# The share of a step, and of a border, that a JPEG may repeat up to a block away.
RINGING, LINE_RINGING = 0.06, 0.15
# In levels: how far from its color a JPEG may show a box.
BLOTCH = 48
FAINTEST, FAINT, FAINT_REACH = 3, 8, 40
# Misfits, as shares of the page's own contrast: of the same edge, and the most that still is an edge like it.
SAME, RECOLORED, LIKE = 0.2, 0.3, 0.75
# What it counts against an edge that another one lies between it and the box's content.
CROSSING = 0.3
Span = tuple[float, float]


@dataclass(frozen=True)
class Content:
    """Around what a box holds, on the page and in the comp."""

    here: Box
    there: Box


def cross_section(image: Pixels, ratio: float, side: int, first: int, last: int, span: Span) -> Plane:
    """Lines x places x 3: the pixels from `first` to `last` across a side, on a few lines along its `span`."""
    along, across = image.shape[:2][:: 1 if side % 2 == 0 else -1]
    start, end = (min(max(each * ratio, 0), along - 1) for each in (span[0], max(span[0], span[1] - 1 / ratio)))
    lines = np.linspace(start, end, min(MOST_LINES, int(end - start) + 1)).round().astype(int)
    places = np.arange(first, last).clip(0, across - 1)
    section = image[lines[:, None], places] if side % 2 == 0 else image[places, lines[:, None]]
    return np.asarray(section, np.float32)


def span_of(box: Box, side: int, inset: float = 0) -> Span:
    start, end = box.edges[1 - side % 2 :: 2]
    inset = min(inset, (end - start) / 2 - 1) if end - start > 2 else 0
    return start + inset, end - inset


def shown_sides(scene: Scene, node: Node) -> list[int]:
    """Those along most of which the page has a sharp step."""
    box, found = scene.visible(node).within(scene.frame), []
    if box.width < 0.5 or box.height < 0.5:
        return []
    is_all_round = covers(node) or node.shadow != "none" or (model_of(node).clips and any(model_of(node).radii))
    for side in range(4) if is_all_round else node.bordered_sides:
        edge = node.box.edges[side]
        if abs(box.edges[side] - edge) > 0.5 or abs(edge - scene.frame.edges[side]) < 1:
            continue
        at = round(edge * scene.ratio)
        span = span_of(box, side, max(model_of(node).radii) + 1)
        section = cross_section(scene.clean, scene.ratio, side, at - 2, at + 2, span)
        steps = np.abs(np.diff(section, axis=1)).max(axis=(1, 2))
        # A part of a picture's side may have the color of the ground.
        if (
            quantile(steps, 0.5 if node.media else 0.3) >= FAINTEST
            and np.ptp(quantile(section), axis=0).max() >= FAINTEST
        ):
            found.append(side)
    return found


def find_edges(
    scene: Scene,
    node: Node,
    sides: Sequence[int],
    guesses: Sequence[Sequence[float]],
    content: Content | None,
    *,
    is_wary: bool = False,
) -> dict[int, float]:
    """How far each side that was found must move. Each guess has a shift for all four.

    With `is_wary`, an edge at a guessed place may be another box's, and the nearest to the content is sought.
    """
    found: dict[int, float] = {}
    box, radius = scene.visible(node).within(scene.frame), max(model_of(node).radii) + 1
    # A wide box's top and bottom are the easier, and say where its ends are to be sought.
    for side in sorted(sides, key=lambda side: (side % 2 == 0) == (box.width > box.height)):
        ours, tries = span_of(box, side, radius), []
        for guess in guesses:
            first, last = (found.get(each, found.get(each ^ 2, guess[each])) for each in (1 - side % 2, 3 - side % 2))
            theirs = ours[0] + first, ours[1] + last
            shifts = [guess[side], *([found[side ^ 2]] if side ^ 2 in found else [])]
            tries += [(ours, theirs, each) for each in shifts if theirs[1] > theirs[0]]
        if content:
            tries.append((span_of(content.here.within(box), side), span_of(content.there, side), guesses[0][side]))
        limit = _limit(node, side, content, found)
        tries = list(dict.fromkeys(tries))
        seen = {each: _seek(scene, node, side, *each, NEAR, limit, None) for each in tries}
        best = min(seen.values(), default=(LIKE, 0))
        reach, ends = _reach(box, side, content), {*tries[:1], *tries[-1:]}
        # Of two edges that would do, it is the one with no other between it and the content.
        own = min((y for x, y in seen.items() if abs(x[2] - guesses[0][side]) <= NEAR), default=best)
        if is_wary and ends:
            best = min(_seek(scene, node, side, *each, reach, limit, limit) for each in ends)
        elif node.media and len(guesses) > 1 and own[0] <= RECOLORED + 0.4:
            # A photograph ends where its own pixels do, if there is a step.
            best = min(own[0], SAME), own[1]
        elif content and own != best and own[0] <= RECOLORED + 0.2:
            best = min([own, *(_seek(scene, node, side, *each, reach, limit, limit) for each in ends)])
        # Where its content or its place says that it is, a step in other colors is enough.
        if best[0] > (RECOLORED + 0.2 if content or abs(best[1]) < 2 else SAME):
            inner = limit if content else None
            best = min([best, *(_seek(scene, node, side, *each, reach, limit, inner) for each in ends)])
        elif best[0] > SAME:
            # A JPEG's ringing beside an edge looks like a faint one.
            room = JPEG_BLOCK * (3 if content else 1)
            wider = min(_seek(scene, node, side, *each, room + 2, limit, None) for each in tries)
            best = wider if wider[0] < SAME and abs(wider[1] - best[1]) <= room else best
            # The very same edge, with none between it and the content, goes before any step in other colors.
            if content and best[0] >= RECOLORED:
                clear = min(_seek(scene, node, side, *each, reach, limit, limit) for each in ends)
                best = clear if clear[0] < RECOLORED else best
        if best[0] < LIKE:
            found[side] = best[1]
    # Two sides that meet have found one and the same edge.
    for axis, size in enumerate((box.width, box.height)):
        if {axis, axis + 2} <= found.keys() and size + found[axis + 2] - found[axis] < min(DEPTH, size / 16):
            del found[axis], found[axis + 2]
    # One far edge of several is some other thing's.
    is_chance = (
        len(found) == 1
        and len(sides) > 2
        and all(abs(shift - guesses[0][side]) > NEAR for side, shift in found.items())
    )
    return {} if is_chance else found


def _reach(box: Box, side: int, content: Content | None) -> float:
    size = (box.width, box.height)[side % 2]
    return min(FAR, 100 + 2 * size if content else 24 + 0.6 * size)


def _limit(node: Node, side: int, content: Content | None, found: dict[int, float]) -> float:
    """The innermost place in the comp that the side can have."""
    outward, edge = (-1 if side < 2 else 1), node.box.edges[side]
    limits = [-outward * np.inf]
    if content and outward * (edge - content.here.edges[side]) > -1:
        limits.append(content.there.edges[side] - 2 * outward)
    if side ^ 2 in found:
        limits.append(node.box.edges[side ^ 2] + found[side ^ 2])
    return float(outward * max(outward * each for each in limits))


def _seek(
    scene: Scene,
    node: Node,
    side: int,
    ours: Span,
    theirs: Span,
    guess: float,
    reach: float,
    limit: float,
    inner: float | None,
) -> tuple[float, float]:
    """The least misfit, and the shift that has it. `inner` is where the content ends, and the way is clear."""
    ratio, outward = scene.ratio, (-1 if side < 2 else 1)
    depth, edge = max(2, round(DEPTH * ratio)), round(node.box.edges[side] * ratio)
    size = scene.comp.shape[1 - side % 2]
    first, last = max(0, round(edge + (guess - reach) * ratio)), min(size, round(edge + (guess + reach) * ratio))
    if first > last:
        return np.inf, 0
    template = quantile(cross_section(scene.page, ratio, side, edge - depth, edge + depth, ours))
    # A faint edge is too like other things to be sought far off.
    if reach > NEAR and np.ptp(template, axis=0).max() < FAINT:
        first, last = (
            max(first, round(edge + (guess - FAINT_REACH) * ratio)),
            min(last, round(edge + (guess + FAINT_REACH) * ratio)),
        )
        if first > last:
            return np.inf, 0
    section = cross_section(scene.comp, ratio, side, first - depth, last + depth, theirs)
    windows = sliding_window_view(quantile(section), 2 * depth, axis=0).transpose(0, 2, 1)
    own, seen = template - template.mean(axis=0), windows - windows.mean(axis=1, keepdims=True)
    energy = float((own**2).sum()) + 1
    shape = ((seen - own) ** 2).sum(axis=(1, 2)) / energy
    level = ((windows - template).mean(axis=1) ** 2).sum(axis=1)
    same = shape + 0.3 * level / (level + 900)
    # An edge in other colors: any step there, the more so if one of its two sides has the page's color.
    sharp = np.abs(windows[:, depth] - windows[:, depth - 1]).max(axis=1)
    # A JPEG smears a step that is only one of hue.
    whole = np.abs(windows[:, depth:].mean(axis=1) - windows[:, :depth].mean(axis=1)).max(axis=1)
    height = (whole + 0.5 * sharp if covers(node) else sharp).astype(np.float32)
    # Straight across, or past the pixel on either side, which a design tool may have blended.
    on_lines = np.max(
        [
            channel_step(section[:, depth + x :][:, : len(sharp)], section[:, depth - 1 - x :][:, : len(sharp)])
            for x in {0, int(covers(node))}
        ],
        axis=0,
    )
    is_step = (height >= cv2.dilate(height[None], np.ones((1, 2 * depth + 1), np.uint8))[0]) & (sharp >= 0.3 * whole)
    is_step &= (whole if covers(node) else sharp) >= FAINTEST + 0.5
    is_step &= quantile(on_lines, 0.25) >= 0.5 * np.maximum(sharp, whole)
    outside, inside = (
        np.abs(windows[:, end] - template[end]).max(axis=1) for end in ((0, -1) if side < 2 else (-1, 0))
    )
    if scene.compression.jpeg:
        # A strong color comes out in blotches.
        contrast = np.abs(np.subtract(node.fill[:3], scene.ground_color(node.parent))).max() * node.fill[3]
        is_step &= (inside > BLOTCH) | (height >= 2 * RINGING * contrast)
        block = np.ones((1, 2 * round(JPEG_BLOCK * ratio) + 3), np.uint8)
        is_step &= height >= RINGING * cv2.dilate(height[None], block)[0]
    # Of a border's two steps the inner one may be the higher, and the edge then lies that much further out.
    if side in node.bordered_sides:
        width = max(1, round(node.borders[side] * ratio))
        is_step |= np.pad(is_step, width)[width - outward * width :][: len(is_step)]
    kept, places = np.minimum(outside, inside), np.arange(first, last + 1)
    misfits = np.minimum(same, np.where(is_step, RECOLORED + 0.5 * kept / (kept + 12), np.inf))
    # The picture's own edge shows nothing, so a box may end there if its color reaches it.
    at_frame = places == (0 if side < 2 else size)
    misfits[at_frame] = (0.4 + 0.4 * inside / (inside + 24))[at_frame] if covers(node) else np.inf
    costs = misfits + 0.05 * np.log1p(np.abs(places - edge - guess * ratio) / (6 * ratio))
    costs[outward * (places / ratio - limit) < 0] = np.inf
    if inner is not None and np.isfinite(inner):
        # A thin line rings more than a step does.
        is_step &= height >= LINE_RINGING * np.ptp(template, axis=0).max() * (side in node.bordered_sides)
        lying = (is_step & (outward * (places / ratio - inner) > 4))[::outward]
        crossed = np.concatenate([np.zeros(2 * depth), np.cumsum(lying)])[: len(lying)][::outward]
        costs += CROSSING * np.minimum(crossed, 2) * (not node.pictured)
    at = int(costs.argmin())
    fraction = _fraction(own, seen[at]) if same[at] <= misfits[at] else 0
    return float(costs[at]), (float(places[at]) + fraction - edge) / ratio


def _fraction(own: Plane, seen: Plane) -> float:
    """How far between two pixels a design tool put the edge."""
    slope = np.gradient(own, axis=0)
    (gain, turn), *_ = np.linalg.lstsq(np.stack([own.ravel(), slope.ravel()], axis=1), seen.ravel(), rcond=None)
    return float(np.clip(-turn / gain, -0.5, 0.5)) if gain > 0.3 else 0
