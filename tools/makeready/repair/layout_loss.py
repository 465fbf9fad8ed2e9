"""The layout's misfit: how far each measured edge is from its neighbor's place in the comp, and from its own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.judge.differences import Discrepancy
from makeready.judge.verdict import Verdict
from makeready.repair.anchors import anchors_of, containers_of, flows_of, is_parted, leaders_of, neighbors_of
from makeready.repair.trial import Watch

# What an anchor's own place counts, beside its distance from its neighbor.
PLACE_WEIGHT = 0.3
# In pixels: a box this wide holds its content, where a narrower one may be as wide as its content makes it.
CONTAINER = 160
# A container is settled while its width is within this length, or this share of it. At first it is asked for more.
SETTLED, EXACTLY_SETTLED = (6, 0.03), (3, 0.005)
# In pixels: below a distance that is off by more, nothing has a place yet.
OPEN_FAULT = 3
# What a distance costs in a container that is not settled, and a place below an open fault. No edit changes these, so
# none is made to make up for something else.
UNSETTLED_COST, UNPLACED_COST = 2.0, 1.5
# A word with this share of its miss left has come to its line. The rest is its type's.
REWRAPPED = 0.05
# By so much does the loss fall below its half when one fault had thrown the whole page.
UPHEAVAL = 20


class Misses(NamedTuple):
    """For each anchor."""

    apart: Plane
    """From its neighbor or from its leader, whichever is less."""
    led: Plane
    """From its leader."""
    places: Plane
    is_open: Plane
    """Whether its containers are settled, and no words run out of the window."""


class LayoutLoss:
    """Distances between neighbors do not add up down a page, so a right edit gains however wrong the rest is."""

    def __init__(self, verdict: Verdict, left_alone: Sequence[Discrepancy] = (), *, is_strict: bool = False) -> None:
        anchors, scene = list(anchors_of(verdict)), verdict.scene
        self.is_exact = verdict.is_exact
        subjects = dict.fromkeys(each.subject for each in anchors)
        words, nodes = ([key for is_word, key in subjects if is_word == kind] for kind in (True, False))
        self.watch = Watch(words, nodes)
        boxes = {(True, x.id): x.box for x in scene.words} | {(False, x): scene.snapshot.nodes[x].box for x in nodes}
        rows = {key: row for row, key in enumerate([*((True, x) for x in words), *((False, x) for x in nodes)])}
        self.start = np.array([boxes[each].edges for each in rows]).ravel()
        """The edges as they were judged."""
        self._columns = np.array([4 * rows[each.subject] + each.side for each in anchors], int)
        self._goals, errors = np.array([each.goal for each in anchors]), np.array([each.error for each in anchors])
        containers = containers_of(scene.snapshot, anchors)
        self._before = neighbors_of(anchors, [len(each) for each in containers], flows_of(scene.snapshot, anchors))
        self._leaders = leaders_of(scene.snapshot, anchors, self._before)
        self._errors = np.hypot(errors, np.append(errors, 0)[self._before])
        self._place_errors, self._soft = errors + verdict.slack / 2, 0.7 + verdict.slack
        self._is_down, self._is_word = self._columns % 2 == 1, np.array([x.is_word for x in anchors], bool)
        self._leads = self._is_down & np.array([not each.shows_wrapping for each in anchors], bool)
        # These change with whatever is edited above them, or in them.
        is_bottom = np.array([each.side == 3 and not each.is_word for each in anchors], bool)
        self._follows = self._is_down & (is_bottom | (self._before < 0))

        # A fault displaces what lies below it only as far as the next thing that is in its place.
        self._downward = np.argsort(self._goals, kind="stable")
        self._level = np.searchsorted(self._goals[self._downward], self._goals, "right")
        placed = np.sort(np.append(self._level[self._leads & ~self.astray(self.start)], 0))
        self._since = placed[np.searchsorted(placed, self._level) - 1]

        ends = {(x.node, x.side): at for at, x in enumerate(anchors) if not (x.is_word or self.is_exact)}
        wide = [anchors[at] for (node, side), at in ends.items() if side == 0 and (node, 2) in ends]
        wide = [each for each in wide if each.there.width > CONTAINER]
        self._ends = np.array([(ends[x.node, 0], ends[x.node, 2]) for x in wide], int).reshape(-1, 2)
        widths = np.array([each.there.width for each in wide])
        length, share = EXACTLY_SETTLED if is_strict else SETTLED
        self._slacks = np.maximum(length, share * widths)
        self._holds = np.array([[x.node in own for own in containers] for x in wide], float).reshape(
            len(wide), len(anchors)
        )
        self._line_ends = self._columns[[x.is_word and x.side == 2 and not self.is_exact for x in anchors]]
        is_too_wide = (self.start[self._line_ends] > 1.1 * scene.frame.width).any()
        self._window = scene.frame.width if is_too_wide else np.inf

        misses = zip(anchors, self._before, self.misses(self.start).apart, strict=True)
        self.weights = np.array(
            [
                x.weight * (not is_parted(x, anchors[at] if at >= 0 else None, miss, verdict.discrepancies, left_alone))
                for x, at, miss in misses
            ]
        )

    def read(self, values: Sequence[float]) -> Plane:
        return np.array(values, float)

    def misses(self, edges: Plane) -> Misses:
        places = edges[..., self._columns] - self._goals
        padded = np.concatenate([places, np.zeros((*places.shape[:-1], 1))], axis=-1)
        beside, led = places - padded[..., self._before], places - padded[..., self._leaders]
        is_wrong = np.abs(places[..., self._ends[:, 1]] - places[..., self._ends[:, 0]]) > self._slacks
        overflows = (edges[..., self._line_ends] > self._window + SETTLED[0]).any(axis=-1, keepdims=True)
        return Misses(
            np.where(np.abs(led) < np.abs(beside), led, beside), led, places, (is_wrong @ self._holds == 0) & ~overflows
        )

    def open_weights(self, edges: Plane) -> Plane:
        """Of the distances that can be mended now."""
        return np.asarray(self.weights * self.misses(edges).is_open)

    def turns(self, edges: Plane, slope: Plane) -> Plane:
        """The steps along `slope` that would each put one distance right."""
        misses, now, then = self.misses(edges), self.rows(edges)[0], self.rows(edges + slope)[0]
        is_off = np.abs(misses.places) > self._place_errors
        is_wrong = np.concatenate(
            [np.abs(misses.apart) > self._errors, is_off & self._has_place(misses) & self.is_exact]
        )
        is_wrong &= np.tile(self.weights > 0, 2) & (np.abs(then - now) > 0.2)
        return np.asarray(now[is_wrong] / (now - then)[is_wrong])

    def rows(self, edges: Plane) -> tuple[Plane, Plane]:
        """The misses that change in proportion to a length, and their weights: distances, then places."""
        misses, weights = self.misses(edges), self.open_weights(edges)
        near = np.abs(misses.places) < 4 * OPEN_FAULT
        return np.concatenate([misses.led, misses.places]), np.concatenate([weights, PLACE_WEIGHT * weights * near])

    def loss(self, edges: Plane) -> Plane:
        misses = self.misses(edges)
        costs = np.where(self._has_place(misses), self._cost(misses.places, self._place_errors), UNPLACED_COST)
        return np.asarray(self.between(misses) + PLACE_WEIGHT * costs @ self.weights)

    def astray(self, edges: Plane) -> Plane:
        """For each anchor, whether it is out of its place."""
        return np.asarray(np.abs(edges[..., self._columns] - self._goals) > self._place_errors)

    def is_met(self, edges: Plane, axis: int | None = None) -> bool:
        misses = self.misses(edges)
        is_off = np.abs(misses.apart) > self._errors + 0.3 * self._soft
        is_off |= self._has_place(misses) & (np.abs(misses.places) > self._place_errors + 0.3)
        return not is_off[(self.weights > 0) & misses.is_open & (axis is None or self._is_down == axis)].any()

    def has_inner_fault(self, edges: Plane, effect: Plane) -> bool:
        """Whether a distance down the page is wrong between two things that `effect` moves together."""
        moves = np.append(np.abs(effect[self._columns]) > 0.5, False)
        is_wrong = np.abs(self.misses(edges).apart) > self._errors + OPEN_FAULT / 2
        return bool((is_wrong & self._leads & (self.weights > 0) & moves[:-1] & moves[self._before]).any())

    def is_as_judged(self, edges: Plane) -> bool:
        return bool(np.abs(edges - self.start)[self._columns].max(initial=0) < 1)

    def breaks(self, before: Plane, after: Plane) -> bool:
        """Whether a distance that was right no longer is."""
        was, now = (np.abs(self.misses(each).apart) - self._errors for each in (before, after))
        return self.settles(after, before) or bool(
            self.open_weights(before)[(was < 0.3) & (now > 0.5 * self._soft)].any()
        )

    def settles(self, before: Plane, after: Plane) -> bool:
        return bool(self.open_weights(after).sum() > self.open_weights(before).sum())

    def outdates(self, before: Plane, after: Plane) -> bool:
        """Whether a container has got its width, or so much has come right that the rest must be measured anew."""
        return self.settles(before, after) or bool(self.loss(after) < self.loss(before) / 2 - UPHEAVAL)

    def precision(self, before: Plane, after: Plane) -> float:
        """Of the distances that an edit changes, the share that it puts right. One if it settles a container."""
        first, last = self.misses(before), self.misses(after)
        if self.between(last) >= self.between(first) or self.settles(before, after):
            return float(self.between(last) < self.between(first))
        weights, was, now = self.weights * last.is_open, *(np.abs(x.apart) - self._errors for x in (first, last))
        is_near = (now < 0.5 * self._soft) | (self._is_word & ~self._is_down & (now < REWRAPPED * was))
        is_closed = (was > now + 0.3) & is_near
        # Any space in a box gives it its height, so that one which is put wrong gets no credit for that.
        is_spoiled = self._is_down & ~self._follows & (now > np.maximum(was, 0) + OPEN_FAULT) & (weights > 0)
        closed = weights[is_closed & ~(self._follows & is_spoiled.any())].sum()
        if self.is_exact:
            # Steps that are each within their error bar may add up.
            was_off, is_off = (np.abs(each.places) > self._place_errors + 0.3 for each in (first, last))
            closed += PLACE_WEIGHT * weights[was_off & ~is_off].sum()
        # One that is far off and barely moves has another cause.
        is_changed = (np.abs(last.led - first.led) > np.maximum(1, 0.25 * was)) & ~self._follows
        return float(closed and closed / (closed + weights[is_changed & ~is_near].sum()))

    def mends_across(self, before: Plane, after: Plane) -> bool:
        first, last = self.misses(before), self.misses(after)
        was, now = (
            self._cost(x.apart, self._errors) + PLACE_WEIGHT * self._cost(x.places, self._place_errors)
            for x in (first, last)
        )
        return self.settles(before, after) or bool((was - now) @ (self.weights * ~self._is_down) > 0)

    def harm(self, before: Plane, after: Plane) -> float:
        """What the distances lost that got worse."""
        was, now = (self._cost(self.misses(each).apart, self._errors) for each in (before, after))
        return float(np.maximum(now - was - 0.1, 0) @ self.open_weights(before))

    def _has_place(self, misses: Misses) -> Plane:
        is_fault = self._leads & (np.abs(misses.apart) > self._errors + OPEN_FAULT)
        faults = np.insert(np.cumsum(is_fault[..., self._downward], axis=-1), 0, 0, axis=-1)
        return np.asarray(misses.is_open & ~(self._is_down & (faults[..., self._level] > faults[..., self._since])))

    def between(self, misses: Misses, *, is_inner: bool = False) -> Plane:
        """The loss of the distances alone. With `is_inner`, without those from the picture's top."""
        weights = self.weights * ~(is_inner & self._is_down & (self._before < 0))
        return np.asarray(np.where(misses.is_open, self._cost(misses.apart, self._errors), UNSETTLED_COST) @ weights)

    def _cost(self, misses: Plane, errors: Plane) -> Plane:
        """Being right counts for much, less wrong for little, and nearer within the error bar for a hair."""
        beyond = np.maximum(np.abs(misses) - errors, 0)
        return np.asarray(
            1
            - np.exp(-beyond / self._soft)
            + 0.3 * np.log1p(beyond / 4)
            + 0.04 * np.minimum(np.abs(misses), errors) ** 2
        )
