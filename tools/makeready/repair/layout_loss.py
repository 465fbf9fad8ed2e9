"""How far a layout is from the anchors, measured without a picture."""

from collections.abc import Sequence

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.match.anchors import Anchor
from makeready.match.correspondence import Correspondence
from makeready.match.tolerances import SNAP
from makeready.repair.trial import Markup, Patch, Stylist, Watch


class LayoutLoss:
    """A layout is a vector with the position of each anchor."""

    def __init__(self, match: Correspondence, anchors: Sequence[Anchor] | None = None) -> None:
        self.pickiness = match.tolerances.pickiness
        self.anchors = anchors = match.anchors if anchors is None else anchors
        words = list(dict.fromkeys(each.word for each in anchors if each.word is not None))
        nodes = list(dict.fromkeys(each.node for each in anchors if each.word is None))
        self._watch = Watch(words, nodes)
        word_places = {word: place for place, word in enumerate(words)}
        node_places = {node: place for place, node in enumerate(nodes, len(words))}
        places = [node_places[each.node] if each.word is None else word_places[each.word] for each in anchors]
        self._columns = 4 * np.array(places, int) + np.array([each.side for each in anchors], int)
        self.goal, self.slack, self.weight = (
            np.array([getattr(each, name) for each in anchors], float) for name in ("goal", "slack", "weight")
        )
        self.weight *= match.tolerances.anchor_weight
        # An edge that is drawn on a whole pixel is right or wrong, with nothing between.
        self._steepness = np.where(self.slack == SNAP, 1000, 5)

    async def layouts(
        self, stylist: Stylist, patches: Sequence[Patch | Markup] = (), *, whole: bool = False
    ) -> tuple[Plane, Plane]:
        """The present layout, and one row for each patch."""
        outcomes = await stylist.trials(self._watch, patches, whole=whole)
        start = np.array(outcomes.start, float)
        rows = np.empty((len(patches), len(self._columns)))
        for row, (places, values) in zip(rows, outcomes.changes, strict=True):
            changed = start.copy()
            changed[places] = values
            row[:] = changed[self._columns]
        return start[self._columns], rows

    def excess(self, layouts: Plane) -> Plane:
        return np.asarray(np.maximum(np.abs(layouts - self.goal) - self.slack, 0))

    def misses(self, layout: Plane) -> Plane:
        """How far each anchor must move. 0 within its slack."""
        return np.asarray(np.where(self.excess(layout) > 0, self.goal - layout, 0))

    def whole_misses(self, layout: Plane) -> Plane:
        """How far each anchor must move, in whole pixels where it is drawn on them. Those lead to round values."""
        return np.asarray(np.where(self.slack == SNAP, np.round(self.goal - layout), self.goal - layout))

    def loss(self, layouts: Plane) -> Plane:
        """Steep near zero and flat far off: being exact counts, and a mismatched anchor cannot pull far."""
        excess = self.excess(layouts)
        return np.asarray((np.minimum(excess * self._steepness, 1) + 0.5 * np.log1p(excess)) @ self.weight)

    def best_turn(self, layout: Plane, slope: Plane, least: float) -> tuple[float, float]:
        """For a parameter that moves the anchors by `slope` a pixel: the best turn, and the loss to expect after it."""
        moved = np.abs(slope) > 0.02
        wrong = moved & (self.excess(layout) > 0)
        if not wrong.any():
            return 0, float(self.loss(layout))
        turns, counts = np.unique(np.round((self.goal - layout)[wrong] / slope[wrong] * 4) / 4, return_counts=True)
        turns = np.maximum(turns[np.argsort(-counts)[:24]], least)
        losses = self.loss(layout + turns[:, None] * slope)
        turn = float(turns[losses.argmin()])
        # The anchors that agree with it say, together, where between two pixels the truth lies.
        agree = moved & (np.abs(layout + turn * slope - self.goal) < self.slack + 0.6)
        if agree.any():
            fine = max(float(slope[agree] @ (self.goal - layout)[agree] / (slope[agree] @ slope[agree])), least)
            if (loss := float(self.loss(layout + fine * slope))) <= losses.min() + 1e-9:
                return fine, loss
        return turn, float(losses.min())
