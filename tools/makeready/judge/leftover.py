"""A patch of wrong pixels, with the elements that could have painted it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from makeready.imaging.arrays import Pixels, Plane
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.patches import Patch
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import Scene
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

SAMPLES = 1500
# In CSS pixels: how far a picture may be from where it is expected.
NEARBY = 32


class Leftover:
    def __init__(self, pairs: Pairs, redrawn: Redrawn, patch: Patch, fitted: dict[object, str | None]) -> None:
        """`fitted` has the shadows and gradients that other patches have led to."""
        self.pairs, self.scene, self.redrawn, self.patch, self.fitted = pairs, pairs.scene, redrawn, patch, fitted
        self.box, self.holder = patch.box, patch.holder
        self.here = self.box.moved(*(-each for each in pairs.shifts(self.holder)[:2]))
        top = next(iter(self.scene.snapshot.nodes)) if self.holder is self.scene.canvas else self.holder.id
        self.inside = [each for each in self.scene.descendants(top) if each.shown and each.box.area]
        images = (each.node for each in pairs.pictures if not each.there and each.part == "image")
        self.unfound = [*(self.scene.snapshot.nodes[each] for each in sorted(pairs.lost)), *images]

    @cached_property
    def unfound_nearby(self) -> Node | None:
        """The element of a picture or marker that was not surely found, and may be this at another size or place."""
        pairs, around = self.pairs, self.box.grown(NEARBY)
        for each in (x for x in pairs.pictures if x.is_doubtful and 1 / 16 < x.here.area / self.box.area < 16):
            there = each.there or each.here.moved(*pairs.shifts(each.node)[:2])
            # One that has another thing in its own place stands for that.
            place = self.scene.comp_luma[self.scene.window(there)]
            is_free = each.there or self.box.overlap(there) or not place.size or np.ptp(place) < pairs.noise.step
            if is_free and around.overlap(there) > there.area / 4:
                return each.node
        return None

    def fitting(self, nodes: Sequence[Node], least: float = 0.55) -> Node | None:
        """The element whose box is most like the patch's, the innermost of equals."""
        near = [each for each in nodes if least / 2 < each.box.area / max(self.box.area, 1) < 2 / least]
        fits = [
            (round(self.pairs.there(x).within(self.scene.frame).likeness(self.box), 2), n) for n, x in enumerate(near)
        ]
        return near[max(fits)[1]] if fits and max(fits)[0] > least else None


def samples(
    scene: Scene, redrawn: Redrawn, holder: Node, box: Box, outside: Box | None = None
) -> tuple[Plane, Pixels, Pixels]:
    """Points of `box` that show the holder's paint, and the comp's and the page's colors at them."""
    window, ratio = scene.window(box), scene.ratio
    rows, columns = np.nonzero((redrawn.owners[window] == holder.id) & redrawn.known[window])
    chosen = np.random.default_rng(0).permutation(len(rows))[: 4 * SAMPLES]
    rows, columns = rows[chosen] + window[0].start, columns[chosen] + window[1].start
    points = (np.stack([columns, rows], axis=1) + 0.5) / ratio
    is_kept = np.ones(len(points), bool)
    if outside:
        # Only beside its straight stretches, since corners may be round.
        beyond = np.maximum(np.subtract(outside.edges[:2], points), np.subtract(points, outside.edges[2:]))
        is_kept = (beyond.max(axis=1) > 0) & (beyond.min(axis=1) < -0.15 * min(outside.width, outside.height))
    at = rows[is_kept][: 2 * SAMPLES], columns[is_kept][: 2 * SAMPLES]
    return points[is_kept][: 2 * SAMPLES], scene.comp[at].astype(float), redrawn.pixels[at].astype(float)
