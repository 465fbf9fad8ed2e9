"""Sides of a box that show no edge of their own on the page, and are found in the comp by where its fill ends."""

import numpy as np

from makeready.imaging.arrays import Pixels
from makeready.judge.pairing.edges import DEPTH, FAINT, FAINTEST, Content, cross_section, span_of
from makeready.judge.scene import Scene
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

# In CSS pixels.
WIDEST_PADDING = 120


def find_insets(scene: Scene, node: Node, content: Content, found: dict[int, float]) -> dict[int, float]:
    """The sides of a filled box that lie on the window's on the page, and not in the comp: left and right, or top."""
    sides = (0, 2) if found.keys() == {1, 3} else (1,) if found.keys() >= {0, 2} and 1 not in found else ()
    is_at_frame = all(abs(node.box.edges[x] - scene.frame.edges[x]) < 1 for x in sides)
    if not sides or node.fill[3] < 1 or node.pictured or not is_at_frame:
        return {}
    axis, insets = sides[0], {}
    # A banner at the top of the box would pass for the ground above it.
    own = cross_section(scene.page, scene.ratio, 1, 1, 2, span_of(node.box, 1))
    if axis and np.abs(np.median(own, axis=0) - node.fill[:3]).max() > FAINT:
        return {}
    start, end = (node.box.edges[x] + found[x] for x in (1 - axis, 3 - axis))
    section = cross_section(scene.comp, scene.ratio, axis, 0, scene.comp.shape[1 - axis], (start, end))
    for side in sides:
        colors = np.median(section, axis=0)[:: 1 if side < 2 else -1]
        to_fill, to_ground = (np.abs(colors - each).max(axis=1) for each in (np.array(node.fill[:3]), colors[1]))
        inset = float((to_fill < to_ground).argmax() / scene.ratio)
        room = abs(content.there.edges[side] - scene.frame.edges[side])
        if to_fill[1] > FAINTEST + 1 and DEPTH < inset <= room + 1:
            insets[side] = inset * (1 if side < 2 else -1)
    return insets if len(insets) == len(sides) else {}


def find_paddings(scene: Scene, node: Node, found: dict[int, float]) -> dict[int, float]:
    """Where a picture lies along a side on the page, its edge was found. The comp's card may go on beyond that."""
    contrast, wider = float(np.abs(np.subtract(node.fill[:3], scene.ground_color(node.parent))).max()), {}
    if node.fill[3] < 1 or node.pictured or contrast < FAINT:
        return {}

    def fill_beyond(image: Pixels, box: Box, side: int) -> float:
        at, outward = round(box.edges[side] * scene.ratio), 1 if side > 1 else -1
        first, last = sorted((at, at + outward * round(WIDEST_PADDING * scene.ratio)))
        span = span_of(box, side, 0.3 * min(box.width, box.height))
        colors = np.median(cross_section(image, scene.ratio, side, first, last, span), axis=0)[::outward][DEPTH:]
        reach = int((np.abs(colors - node.fill[:3]).max(axis=1) < min(2 * FAINT, contrast / 2)).argmin())
        return outward * ((DEPTH + reach) / scene.ratio + node.borders[side]) if reach >= 2 * DEPTH else 0

    for picture in (x.box for x in scene.descendants(node.id) if x.media):
        for side in (x for x in found if abs(picture.edges[x] - node.box.edges[x]) <= node.borders[x] + 0.5):
            step = found[side] + node.box.edges[side] - picture.edges[side]
            there = picture.moved(*(step, found.get(1, 0)) if side % 2 == 0 else (found.get(0, 0), step))
            # A neighbor with the same fill is on the page too.
            if (more := fill_beyond(scene.comp, there, side)) and not fill_beyond(scene.page, picture, side):
                wider[side] = found[side] + more
    return wider
