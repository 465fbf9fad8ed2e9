"""The fill of each box."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from makeready.imaging.arrays import LUMA, Plane
from makeready.imaging.color import to_hex
from makeready.judge.measurement import Measurement, color_of
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.pictures import PICTURE_TAGS
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import Scene, covers, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

LEAST_PIXELS = 12
# The share of a box that must show one and the same step for that to be its fill's.
EVEN = 0.7
OUTSIDE = 6


def fills(pairs: Pairs, redrawn: Redrawn) -> Iterator[Measurement]:
    """Each fill that differs is also put right in `redrawn`, so that what lies on it can be judged."""
    scene = pairs.scene
    # Padding all round is a sign of a box, even if the page draws none.
    padded = [x for x in scene.snapshot.nodes.values() if x.shown and not x.paints and min(model_of(x).padding) > 0]
    for node in dict.fromkeys([*scene.painters, *filter(pairs.content, padded)]):
        is_clear = not covers(node) and node is not scene.canvas
        if node.tag in PICTURE_TAGS or (is_clear and node.paints and len(pairs.edges.get(node.id, ())) < 3):
            continue
        there = scene.frame if node is scene.canvas else pairs.there(node)
        window = scene.window(there)
        owned = redrawn.owners[window] == (scene.ground_of(node.id) if is_clear else node).id
        own = owned & redrawn.known[window]
        stride = 1 + int((own.size / 20_000) ** 0.5)
        inner = own[::stride, ::stride]
        if not inner.size:
            continue
        rim = np.ones((2 * round(2.5 * scene.ratio / stride) + 1,) * 2, np.uint8)
        inner = cv2.erode(inner.astype(np.uint8), rim, borderType=cv2.BORDER_CONSTANT, borderValue=0) > 0
        if inner.sum() < LEAST_PIXELS or (is_clear and node.paints and inner.mean() < 0.35):
            continue
        ours = redrawn.pixels[window][::stride, ::stride][inner].astype(np.int16)
        steps = scene.comp[window][::stride, ::stride][inner] - ours
        step = np.median(steps, axis=0)
        error = pairs.noise.flat + (20 / min(there.width, there.height) if scene.compression.jpeg else 0)
        if _is_bled(pairs, node, step, error) or (np.abs(steps - step).max(axis=1) <= 2 * error + 2).mean() < EVEN:
            continue
        if is_clear and not node.paints and not _ends_at(scene, redrawn, there, step):
            continue
        shown, is_stepped = np.median(ours, axis=0), np.zeros(inner.shape, bool)
        is_stepped[inner] = np.abs(steps).max(axis=1) > error
        if section := _section(pairs, node, there, is_stepped, inner):
            node, there, is_clear = section, pairs.there(section), True
            window = scene.window(there)
            owned = redrawn.owners[window] == scene.ground_of(node.id).id
        value = np.array(node.fill[:3]) if node.fill[3] == 1 and node.opacity == 1 and not node.pictured else shown
        is_backed = node.fill[3] == 1 and np.abs(shown - node.fill[:3]).max() <= error
        # The comp may show another part of a picture that was not found, in another tone.
        if not is_backed and pairs.shows_unfound(node):
            continue
        name = "background" if node.pictured and not is_backed else "background-color"
        told = (to_hex(value + step), "none") if is_clear else (color_of(value + step), color_of(value))
        yield Measurement("fill", node.id, name, told[0], told[1], scene.visible(node), there, error)
        mended = cv2.add(redrawn.pixels[window], (*step.tolist(), 0))
        cv2.copyTo(mended, owned.view(np.uint8), redrawn.pixels[window])
        redrawn.refilled.add(node.id)
        # The old fill rings along its edges, and the lines on it did not change with it.
        lined = (x for x in scene.descendants(node.id) if x.bordered_sides and not covers(x))
        for framed in [*lined, *[node] * (node is not scene.canvas)]:
            redrawn.strike_frame(pairs, framed, pairs.there(framed), 2)
        for x, y in product(there.edges[::2], there.edges[1::2]):
            redrawn.known[scene.window(Box(x=x, y=y, width=0, height=0).grown(max(model_of(node).radii) + 2))] = False
        # The old fill shows through these.
        for each in pairs.pictures:
            is_small = each.node.id not in pairs.edges and each.here.area < 0.2 * node.box.area
            if each.there and is_small and there.overlap(each.there):
                redrawn.known[scene.window(each.there.grown(4))] = False


def _ends_at(scene: Scene, redrawn: Redrawn, there: Box, step: Plane) -> bool:
    """Whether the comp has the page's color again a little outside each side of the box."""
    left, top, right, bottom = there.grown(OUTSIDE).edges
    lines = (
        (left, top, left, bottom),
        (right, top, right, bottom),
        (left, top, right, top),
        (left, bottom, right, bottom),
    )
    windows = [scene.window(Box.from_edges(*each).grown(1)) for each in lines]
    steps = [(scene.comp[each] - redrawn.pixels[each].astype(np.int16)).reshape(-1, 3) for each in windows]
    return all(len(each) and np.abs(np.median(each, axis=0)).max() < np.abs(step).max() / 2 for each in steps)


def _section(pairs: Pairs, ground: Node, there: Box, is_stepped: Plane, is_known: Plane) -> Node | None:
    """The outermost box with no fill that holds all the pixels which differ, while others of its ground are right."""
    if is_stepped.sum() > 0.97 * is_known.sum():
        return None
    frame, scene = there.within(pairs.scene.frame), pairs.scene
    top = next(iter(scene.snapshot.nodes)) if ground is scene.canvas else ground.id
    for node in (x for x in scene.descendants(top) if not covers(x) and x.box.area > 0.1 * frame.area):
        window = pairs.there(node).moved(-frame.x, -frame.y).slices(is_known.shape[1] / frame.width)
        if is_stepped[window].sum() > 0.97 * max(is_stepped.sum(), is_known[window].sum()):
            return node
    return None


def _is_bled(pairs: Pairs, node: Node, step: Plane, error: float) -> bool:
    """Whether the step is within the error, or only of the hue that a JPEG smears into a box from around it."""
    around = np.subtract(node.fill[:3], pairs.scene.ground_of(node.parent).fill[:3])
    reach = (3 if pairs.noise.source != "render" else 1) * bool(pairs.scene.compression.jpeg)
    bled = reach * float(np.abs(around - around @ LUMA).max()) / max(min(node.box.width, node.box.height), 12)
    return bool(abs(step @ LUMA) <= error and np.abs(step).max() <= error + bled)
