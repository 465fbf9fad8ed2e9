"""Whether a border is solid, dashed or dotted."""

from collections.abc import Iterator

import numpy as np

from makeready.css.properties import SIDES
from makeready.imaging.arrays import Plane
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.edges import span_of
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.patches import RIM
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import Scene, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

# In levels: the gaps of a fainter line drown in noise.
FAINTEST_LINE = 24
FEWEST_DASHES = 5
# In CSS pixels: how much of a line is looked at.
STRETCH = 160


def line_styles(pairs: Pairs, redrawn: Redrawn) -> Iterator[Measurement]:
    scene = pairs.scene
    for node in (each for each in scene.painters[1:] if each.bordered_sides):
        there = pairs.there(node)
        side = max(node.bordered_sides, key=lambda each: (node.box.height, node.box.width)[each % 2])
        ours, theirs = (_along(scene, *x, node, side) for x in ((scene.page_luma, node.box), (scene.comp_luma, there)))
        if min(ours.max(initial=0), theirs.max(initial=0)) < FAINTEST_LINE:
            continue
        page, comp = (_style(each, node.borders[side] * scene.ratio) for each in (ours, theirs))
        # Fine dots may be blurred into a paler line.
        is_blurred = comp == "solid" and np.median(theirs) < 0.9 * ours.max()
        if page and comp and (page == "solid") != (comp == "solid") and not is_blurred:
            name = "border-style" if len(node.bordered_sides) > 1 else f"border-{SIDES[side]}-style"
            redrawn.strike_frame(pairs, node, there, RIM)
            yield Measurement("border", node.id, name, comp, page, node.box, there)


def _along(scene: Scene, luma: Plane, box: Box, node: Node, side: int) -> Plane:
    """At each place along the side, how far the line stands out from both its sides."""
    start, end = span_of(box, side, max(model_of(node).radii) + max(node.borders))
    middle, reach = box.edges[side] + node.borders[side] * (0.5 - (side > 1)), node.borders[side] / 2 + 3
    spans = [(start, min(end, start + STRETCH)), (middle - reach, middle + reach)][:: 1 if side % 2 else -1]
    strip = luma[scene.window(Box.from_edges(spans[0][0], spans[1][0], spans[0][1], spans[1][1]))]
    strip = strip if side % 2 else strip.T
    if min(strip.shape) < 3:
        return np.zeros(0)
    ends = np.median(strip[[0, -1]], axis=1)
    return np.asarray(np.abs(strip - strip.clip(ends.min(), ends.max())).max(axis=0))


def _style(line: Plane, width: float) -> str | None:
    """None if it is broken, but not evenly."""
    is_drawn = line > 0.7 * np.quantile(line, 0.9)
    runs = np.diff(np.flatnonzero(is_drawn[1:] != is_drawn[:-1]))
    if len(runs) < 2 * FEWEST_DASHES or any(x.std() > 0.5 + 0.1 * x.mean() for x in (runs[::2], runs[1::2])):
        return "solid" if is_drawn.all() else None
    return "dotted" if runs.mean() < 1.3 * width else "dashed"
