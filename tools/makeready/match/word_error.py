"""How far the page's words are from the comp's. Pixels cannot tell a near miss from a far one, and this can."""

from collections.abc import Sequence

import numpy as np

from makeready.match.correspondence import Correspondence

# In pixels: from this distance on, a word is no more wrong for being further off.
FAR = 300
# A word out of place matters more than as many pixels of a faint band.
WEIGHT = 4
# A word's width may differ by this share for its bearings and OCR's doubt, and is all wrong at the second.
SAME_WIDTH, OTHER_WIDTH = 0.04, 0.25


class WordError:
    def __init__(self, match: Correspondence) -> None:
        words = [each for each in match.placed.values() if each.partner and not each.partner.rough]
        self.words = [each.word.id for each in words]
        is_sure = [each.exact and match.tolerances.same_glyphs for each in words]
        goals = [
            (*np.add(each.word.box.center, (each.dx, each.dy)), each.word.box.width + each.there.width - each.ink.width)
            for each in words
        ]
        self._goals = np.reshape(goals, (-1, 3))
        self._areas = WEIGHT * np.array([each.there.area for each in words])
        self._slack = np.where(is_sure, match.tolerances.edge, [2 + 0.15 * each.there.height for each in words])

    def measure(self, edges: Sequence[float]) -> float:
        """In pixels of error, given four edges for each of `words`."""
        left, top, right, bottom = np.reshape(edges, (-1, 4)).T
        x, y, width = self._goals.T
        away = sum(
            np.log1p(np.clip(np.abs(each) - self._slack, 0, FAR) / 2)
            for each in ((left + right) / 2 - x, (top + bottom) / 2 - y)
        )
        unlike = np.clip((np.abs(right - left - width) - 1) / np.maximum(width, 1) - SAME_WIDTH, 0, OTHER_WIDTH)
        return float(self._areas @ (away / np.log1p(FAR / 2) + unlike / OTHER_WIDTH))
