"""A hard shadow in the color of its box's border. The two are one band in the comp, which hides where the box ends."""

from dataclasses import dataclass

import numpy as np

from makeready.imaging.arrays import Pixels, Plane
from makeready.judge.pairing.edges import cross_section, span_of
from makeready.judge.scene import Scene, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

# In CSS pixels: the least and the most offset, and how far inside its edge a box shows its fill.
LEAST_OFFSET, HARD_REACH, INSIDE = 2.5, 18, 6
# In levels: a fainter border is too like other things beside a box.
PLAIN_BORDER = 48


@dataclass(frozen=True)
class Band:
    start: float
    """Of the border's color, outward from the box's edge."""
    width: float
    color: Plane


@dataclass(frozen=True)
class HardShadow:
    offsets: dict[int, float]
    """By the side on which it shows."""
    edges: dict[int, float]
    """The shifts of those sides."""
    color: Plane


def find_hard_shadow(scene: Scene, node: Node, found: dict[int, float]) -> HardShadow | None:
    """Around a box that has one border all round and no shadow on the page. `found` has its sides' shifts."""
    if len(found) < 4 or node.shadow != "none" or len(node.bordered_sides) < 4 or np.ptp(node.borders):
        return None
    if np.abs(np.subtract(node.border_colors[0][:3], scene.ground_color(node.parent))).max() < PLAIN_BORDER:
        return None
    there = Box.from_edges(*(edge + found[side] for side, edge in enumerate(node.box.edges)))
    wider, offsets = dict[int, Band](), dict[int, float]()
    for side in range(4):
        theirs = _band(scene, scene.comp, there, node, side)
        if not theirs or theirs.width < LEAST_OFFSET:
            continue
        ours = _band(scene, scene.clean, node.box, node, side)
        if ours and theirs.width - ours.width >= LEAST_OFFSET:
            wider[side], offsets[side] = theirs, theirs.width - ours.width
    beyond = {side: band.start + node.borders[side] for side, band in wider.items()}
    # On one side alone it may as well be a thicker border, so it must lie below the box as that was found.
    is_cast = sorted(side % 2 for side in wider) == [0, 1] or (wider.keys() == {3} and beyond[3] <= node.borders[3])
    if not is_cast:
        return None
    edges = {side: found[side] + step * (1 if side > 1 else -1) for side, step in beyond.items()}
    return HardShadow(offsets, edges, np.mean([each.color for each in wider.values()], axis=0))


def _band(scene: Scene, image: Pixels, box: Box, node: Node, side: int) -> Band | None:
    ratio, at, outward = scene.ratio, round(box.edges[side] * scene.ratio), 1 if side > 1 else -1
    inner, outer = round((node.borders[side] + INSIDE) * ratio), round((HARD_REACH + 2) * ratio)
    first, last = (at - inner, at + outer) if side > 1 else (at - outer, at + inner)
    span = span_of(box, side, max(model_of(node).radii) + HARD_REACH)
    profile = np.median(cross_section(image, ratio, side, first, last, span), axis=0)[::outward]
    border, fill, ground = (
        np.abs(profile - each).max(axis=1)
        for each in (np.array(node.border_colors[side][:3]), profile[0], scene.ground_color(node.parent))
    )
    is_band = border < np.minimum(fill, ground)
    start = int(is_band.argmax())
    if not (width := int(is_band[start:].argmin())):
        return None
    outermost = profile[start + width // 2 : start + width]
    return Band((start - inner) / ratio, width / ratio, np.median(outermost[:-1] if width > 2 else outermost, axis=0))
