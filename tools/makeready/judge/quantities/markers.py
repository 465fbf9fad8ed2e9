"""Whether a list has bullets or numbers."""

from collections.abc import Iterator
from statistics import median

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import Scene, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

# In ems: a bullet is lower than the first, and a number is between the other two.
BULLET, NUMBER = 0.48, (0.6, 0.95)
# In levels.
FAINTEST_MARKER = 24


def markers(pairs: Pairs, redrawn: Redrawn) -> Iterator[Measurement]:
    scene, lists = pairs.scene, dict[int | None, list[tuple[Node, float, float]]]()
    for item in (each for each in scene.snapshot.nodes.values() if each.shown and model_of(each).has_marker):
        words = scene.snapshot.words_within.get(item.id)
        if words and (first := pairs.words.get(words[0].id)) and abs(first.stretch - 1) < 0.1:
            ours = _height(scene, scene.page_luma, first.word.ink.x, first.word.baseline, item.em)
            theirs = _height(scene, scene.comp_luma, first.there.x, first.baseline, item.em)
            lists.setdefault(item.parent, []).append((item, ours, theirs))
    for items in (each for each in lists.values() if len(each) > 1):
        page, comp = _kind(median(each[1] for each in items)), _kind(median(each[2] for each in items))
        if not (page and comp) or page == comp:
            continue
        for item, *_ in items:
            here, there = (Box.from_edges(x.x - 2 * item.em, *x.edges[1:]) for x in (item.box, pairs.there(item)))
            redrawn.known[scene.window(Box.from_edges(there.x, there.y, there.x + 2 * item.em, there.bottom))] = False
            yield Measurement("appearance", item.id, "list-style", comp, page, here, there)


def _height(scene: Scene, luma: Plane, x: float, baseline: float, em: float) -> float:
    """In ems, of the ink before a line's first word."""
    before = luma[scene.window(Box.from_edges(x - 2 * em, baseline - em, x - 3, baseline + 0.25 * em))]
    rows = np.abs(before - np.median(before)).max(axis=1) if before.size else np.zeros(1)
    return float((rows > max(rows.max() / 2, FAINTEST_MARKER)).sum() / scene.ratio / em)


def _kind(height: float) -> str | None:
    return "bullets" if 0 < height < BULLET else "numbers or icons" if NUMBER[0] < height < NUMBER[1] else None
