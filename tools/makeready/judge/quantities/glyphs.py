"""An icon font's glyph, which a ::before writes and no OCR reads."""

from collections.abc import Iterator

import numpy as np

from makeready.imaging.arrays import Pixels
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.pictures import LARGEST_ICON
from makeready.judge.scene import Scene
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

# Shares: the least that a glyph is larger or smaller, and by which its width, height and ink may disagree on that.
LEAST_GROWTH, DISAGREEMENT = 0.08, 0.14


def glyph_styles(pairs: Pairs, node: Node) -> Iterator[Measurement]:
    """For one that is drawn differently: its size, or the slant that an `<i>` gives it."""
    scene, there = pairs.scene, pairs.there(node)
    is_glyph = node.pseudos and not (node.paints or node.id in scene.snapshot.words_within)
    if not is_glyph or max(node.box.width, node.box.height) > LARGEST_ICON:
        return
    reach = 0.25 * node.font.size
    theirs, ours = _sizes(scene, scene.comp, there.grown(reach)), _sizes(scene, scene.page, node.box.grown(reach))
    growths = np.divide(theirs, np.maximum(ours, 1))
    if abs(growths[2] - 1) > LEAST_GROWTH and np.abs(growths - growths[2]).max() < DISAGREEMENT * growths[2]:
        size = float(round(node.em * float(growths.mean())))
        yield Measurement("font-size", node.id, "font-size", size, node.em, node.box, there, 0.4)
    elif node.font.italic and np.abs(growths[1:] - 1).max() < LEAST_GROWTH:
        yield Measurement("typeface", node.id, "font-style", "normal", "italic", node.box, there)


def _sizes(scene: Scene, image: Pixels, box: Box) -> tuple[float, float, float]:
    """The width and height of the ink in a box, and the side of a square with as much."""
    crop = image[scene.window(box)].astype(float)
    if not crop.size:
        return 0, 0, 0
    strength = np.abs(crop - np.median(crop[[0, -1]].reshape(-1, 3), axis=0)).max(axis=2)
    coverage = strength / max(float(strength.max()), 1)
    width, height = (float(np.minimum(2 * coverage.max(axis=axis), 1).sum()) for axis in (0, 1))
    return width, height, float(coverage.sum()) ** 0.5
