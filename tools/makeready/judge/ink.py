"""How much ink a text has in each picture, and of what color."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from makeready.css.values import Rgba
from makeready.imaging.arrays import LUMA, Pixels, Plane, quantile, rim_of
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.words import PlacedWord
from makeready.judge.scene import Scene, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

MOST_WORDS = 10
FAINTEST = 12
# In pixels of the picture: strokes this thick have a core of their true color.
THICK = 2.6
# In levels: strokes can be measured on a ground that is this even, if they stand out from it by this much.
EVEN_GROUND, PLAIN_STROKES = 4, 30


@dataclass(frozen=True)
class TextInk:
    amount: Plane
    """The sum of what the letters add to their ground, by channel. Blur and chroma subsampling leave it alone."""
    ground: Plane
    core: Plane
    """The color in the middle of its strokes."""
    stroke: float
    """Their thickness, in pixels of the picture."""
    peak: Plane
    """The color of the strongest pixel."""
    strength: float
    """Of the middle of its strokes, in luma."""


@dataclass(frozen=True)
class InkPair:
    comp: TextInk
    page: TextInk
    color: Plane
    """The page's, as declared."""
    grain: float
    """How uneven the page's ground is, in levels."""

    def area(self, ink: TextInk) -> float | None:
        """How many pixels of that color would give the amount. By luma where there is some, since a JPEG keeps that."""
        contrast = self.color - ink.ground
        if abs(contrast @ LUMA) >= max(FAINTEST, 0.15 * np.abs(contrast).max()):
            return float(ink.amount @ LUMA / (contrast @ LUMA))
        return float(ink.amount @ contrast / (contrast @ contrast)) if np.abs(contrast).max() >= FAINTEST else None

    @property
    def ratio(self) -> float:
        """How much more ink the comp has, if it is of the page's color."""
        theirs, ours = self.area(self.comp), self.area(self.page)
        return max(theirs / ours, 0.01) if theirs is not None and ours and ours > 0 else 1

    @property
    def thickening(self) -> float:
        """How much thicker the comp's strokes are. A heavier weight in a paler color has as much ink."""
        theirs, ours = (max(abs(float(each.amount @ LUMA)), 1) / each.strength for each in (self.comp, self.page))
        return theirs / ours

    @property
    def shows_strokes(self) -> bool:
        return self.grain < EVEN_GROUND and min(self.comp.strength, self.page.strength) > PLAIN_STROKES


def longest(words: Sequence[PlacedWord], most: int) -> list[PlacedWord]:
    return sorted(words, key=lambda each: -len(each.word.text))[:most]


def ink_of(pairs: Pairs, words: Sequence[PlacedWord]) -> InkPair | None:
    scene = pairs.scene
    seen = [each for each in words if scene.shows(each.there.grown(2)) and scene.shows(each.word.ink.grown(2))]
    # A word across a box's edge has no one ground.
    seen = [x for x in seen if (owners := scene.owners[scene.window(x.word.ink)]).size and not np.ptp(owners)]
    if not (chosen := longest(seen, MOST_WORDS)):
        return None
    boxes = [each.there for each in chosen]
    comp = pairs.memory.recall(("ink", *(each.edges for each in boxes)), lambda: _ink(scene, scene.comp, boxes))
    page = _ink(scene, scene.page, [each.word.ink for each in chosen])
    rims = [rim_of(scene.clean[scene.window(each.word.ink.grown(2.5))]) for each in chosen]
    grain = float(np.median([np.median(np.abs(each - np.median(each, axis=0)).max(axis=1)) for each in rims]))
    return InkPair(comp, page, np.array(ink_color(scene.snapshot.nodes[chosen[0].word.node])[:3]), grain)


def core_strength(strengths: Iterable[Plane]) -> float:
    """How far the middle of a text's strokes is from its ground: a mean in which the strongest pixels count most."""
    levels = np.concatenate([each.ravel() for each in strengths]).astype(float)
    cubes = levels * levels * levels
    return max(float(cubes @ levels / max(cubes.sum(), 1)), 1)


def solid_area(strengths: Sequence[Plane]) -> float:
    """How many pixels of that strength its ink would fill, which is the same in any color."""
    return float(sum(each.sum() for each in strengths)) / core_strength(strengths)


def solid_area_in(scene: Scene, image: Pixels, boxes: Iterable[Box]) -> float:
    """Of some words, by luma."""
    added = (_on_ground(scene, image, each)[0] @ LUMA for each in boxes)
    return solid_area([(each * np.sign(each.sum())).clip(0) for each in added])


def ink_color(node: Node) -> Rgba:
    return field.color if (field := model_of(node).field) else node.color


def _on_ground(scene: Scene, image: Pixels, box: Box) -> tuple[Plane, Plane]:
    """What a word adds to its ground, and that ground's color."""
    crop = image[scene.window(box.grown(1 + 1.5 / scene.ratio))].astype(np.float32)
    # With its two ends, since an underline may be all of its last row.
    ground = quantile(rim_of(crop))
    return crop[1:-1, 1:-1] - ground, ground


def _ink(scene: Scene, image: Pixels, boxes: Sequence[Box]) -> TextInk:
    amount, grounds, cores, area, outline = np.zeros(3), [], [], 0.0, 1e-6
    strongest, peak, strengths = -1.0, np.zeros(3), []
    for box in boxes:
        added, ground = _on_ground(scene, image, box)
        grounds.append(ground)
        amount += added.sum(axis=(0, 1))
        strengths.append(strength := np.abs(added @ LUMA).astype(np.float32))
        if strength.size and strength.max() > strongest:
            strongest, peak = strength.max(), added.reshape(-1, 3)[strength.argmax()] + ground
        if strength.size and (full := float(quantile(strength.ravel(), 0.97))) > 4:
            coverage = np.minimum(strength / full, 1)
            area += float(coverage.sum())
            outline += float(cv2.magnitude(*(cv2.Sobel(coverage, -1, *x, ksize=1) for x in ((1, 0), (0, 1)))).sum()) / 2
            solid = cv2.erode((coverage > 0.5).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
            cores.append(added[solid if solid.any() else coverage >= 1] + ground)
    ground = np.median(grounds, axis=0)
    core = np.median(np.concatenate(cores), axis=0) if cores else ground
    return TextInk(amount, ground, core, 2 * area / outline, peak, core_strength(strengths))
