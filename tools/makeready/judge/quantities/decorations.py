"""Lines under and through a text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from makeready.imaging.arrays import LUMA, Pixels
from makeready.judge.ink import FAINTEST, longest
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.scene import Scene, model_of
from makeready.judge.texts import Text
from makeready.models.geometry import Box


class Decoration(NamedTuple):
    name: str
    ems: tuple[float, float]
    pixels: tuple[float, float]
    """With `ems`: from where to where below the baseline it is sought."""
    gaps: float
    """The share of its length that may be blank. An underline skips descenders, and letters fill most of any row."""


DECORATIONS = Decoration("underline", (0, 0.25), (0.6, 2), 0.3), Decoration("line-through", (-0.5, -0.1), (-1, 0), 0.03)


def decorations(pairs: Pairs, texts: Sequence[Text]) -> Iterator[Measurement]:
    scene = pairs.scene
    ours = [each.box for each in scene.painters[1:]]
    theirs = [pairs.there(each) for each in scene.painters[1:] if 1 in pairs.edges.get(each.id, ())]
    for text in texts:
        size = text.font.size
        words = [each for each in longest(text.words, 4) if each.word.ink.width > 1.5 * size]
        if not words:
            continue
        comp = [_strengths(scene, scene.comp, x.there, x.baseline, size, theirs) for x in words]
        page = [_strengths(scene, scene.page, x.word.ink, x.word.baseline, size, ours) for x in words]
        for line, wanted, drawn in zip(DECORATIONS, np.median(comp, axis=0), np.median(page, axis=0), strict=True):
            for node in text.nodes if abs(wanted - drawn) > 0.25 and min(wanted, drawn) < 0.1 else ():
                # An ancestor's line runs across all that it holds.
                owner = next((x for x in scene.snapshot.lineage(node.id) if line.name in model_of(x).decoration), None)
                if wanted > drawn or owner:
                    told = (line.name, "none") if wanted > drawn else ("none", line.name)
                    yield Measurement("appearance", (owner or node).id, "text-decoration", *told, *text.boxes(node))


def _strengths(
    scene: Scene, image: Pixels, ink: Box, baseline: float, size: float, boxes: Sequence[Box]
) -> list[float]:
    """Of each kind of line along a word, as a share of its letters' contrast. The top of one of `boxes` is none."""
    floor = min((x.y - 1 for x in boxes if x.y > baseline and x.x < ink.right and x.right > ink.x), default=np.inf)
    letters = image[scene.window(ink.grown(2))] @ LUMA
    if not letters.size:
        return [0] * len(DECORATIONS)
    ground, found = np.median(letters[0]), []
    contrast = max(np.quantile(np.abs(letters - ground), 0.97), FAINTEST)
    for line in DECORATIONS:
        top, bottom = (baseline + ems * size + pixels for ems, pixels in zip(line.ems, line.pixels, strict=True))
        band = image[scene.window(Box.from_edges(ink.x, top, ink.right, max(top, min(bottom, floor))))] @ LUMA
        rows = np.quantile(np.abs(band - ground), line.gaps, axis=1) if band.size else np.zeros(1)
        found.append(float(np.ptp(rows) / contrast))
    return found
