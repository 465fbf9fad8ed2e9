"""Make the patch shorter and its lengths rounder, where that costs less misfit than it saves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from makeready.css.values import absolute, unit_of
from makeready.imaging.arrays import Plane
from makeready.repair.cascade import Declaration
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.prices import PRICES, oddness
from makeready.repair.search import LEAST_WORTH, Search, Step, patch_of

# In pixels: how far a length may move to be rounder, or to equal another.
REACH = 4
MOST_PAIRS = 400
# What it costs in the end to take an edge out of its place.
DISPLACED = 1


@dataclass(frozen=True)
class Revision:
    values: frozenset[tuple[Declaration, str | None]]
    """None takes an edit back."""
    saving: float


@dataclass(frozen=True)
class Length:
    """Edited declarations that an author keeps equal."""

    keys: list[Declaration]
    written: str
    size: float
    price: float
    rem: float

    def at(self, size: float) -> Revision:
        value = unit_of(self.written, self.size, self.keys[0].effect, 0, self.rem).typed(size)
        saving = PRICES["an odd length that stays"] * (oddness(self.size) - oddness(size))
        return Revision(frozenset((each, value) for each in self.keys), saving)

    def dropped(self) -> Revision:
        return Revision(frozenset((each, None) for each in self.keys), self.price + self.at(0).saving)


async def prune(search: Search, axis: int = 1, *, may_round: bool = False) -> None:
    """Make the best change, or the best two that offset each other, until none is worth it. Up to `axis`."""
    effects, failed = dict[Revision, list[Plane]](), set[object]()
    while search.deadline.allows() and (changes := list(_changes(search, axis, may_round=may_round))):
        fresh = [each for each in changes if each not in effects]
        states = await _states(search, [_changed(search.steps, [each]) for each in fresh])
        effects |= {each: [x[at] - x[0] for x in states] for at, each in enumerate(fresh, 1)}
        by_view = [np.array(each) for each in zip(*(effects[x] for x in changes), strict=True)]
        ways = [(at,) for at in range(len(changes))] + (_offsetting(changes, np.hstack(by_view)) if may_round else [])
        ways = [way for way in ways if tuple(changes[at] for at in way) not in failed]
        expected = [
            np.array([x[0], *(x[0] + y[list(way)].sum(axis=0) for way in ways)])
            for x, y in zip(states, by_view, strict=True)
        ]
        savings = np.array([sum(changes[at].saving for at in way) for way in ways])
        if not ways or (worths := savings - _losses(search, expected, may_round)).max() < LEAST_WORTH:
            return
        chosen = tuple(changes[at] for at in ways[worths.argmax()])
        steps = _changed(search.steps, chosen)
        # Margins collapse and lines wrap, so effects do not always add up.
        if _losses(search, await _states(search, [steps]), may_round)[0] < savings[worths.argmax()] - LEAST_WORTH / 2:
            search.steps, made = steps, [key for each in chosen for key, _ in each.values]
            effects = {x: y for x, y in effects.items() if not _meets(x, made)}
        else:
            failed.add(chosen)


async def _states(search: Search, ways: Sequence[list[Step]]) -> list[Plane]:
    return [await x.states("layout", search.patch, list(map(patch_of, ways)), whole=True) for x in search.views]


def _losses(search: Search, states: Sequence[Plane], holds_places: bool) -> Plane:
    """What each state after the first loses against it, in all views."""
    total = np.zeros(len(states[0]))
    for view, each in zip(search.views, states, strict=True):
        total += (loss := view.losses["layout"]).loss(each)
        if holds_places and isinstance(loss, LayoutLoss):
            total += DISPLACED * (loss.astray(each) & ~loss.astray(each[0])) @ loss.weights
    return np.asarray(total[1:] - total[0])


def _meets(change: Revision, keys: Sequence[Declaration]) -> bool:
    return any(key.competes_with(other) for key, _ in change.values for other in keys)


def _offsetting(changes: Sequence[Revision], effects: Plane) -> list[tuple[int, ...]]:
    """Pairs that together move less than the first alone. The likeliest first."""
    products, savings = effects @ effects.T, np.array([each.saving for each in changes])
    own = np.diag(products)
    moved = own[:, None] + own + 2 * products
    ranks = np.triu((savings[:, None] + savings + 0.3) / (8 + moved) * (moved < np.maximum(own[:, None], own)), 1)
    best = np.column_stack(np.unravel_index(np.argsort(-ranks, axis=None)[:MOST_PAIRS], ranks.shape)).tolist()
    return [(x, y) for x, y in best if ranks[x, y] > 0 and not _meets(changes[x], [*dict(changes[y].values)])]


def _changed(steps: Sequence[Step], changes: Sequence[Revision]) -> list[Step]:
    values, found = {key: value for each in changes for key, value in each.values}, []
    for step in steps:
        if values.keys().isdisjoint(step.patch):
            found.append(step)
        elif patch := {key: value for key, was in step.patch.items() if (value := values.get(key, was))}:
            found.append(replace(step, patch=patch))
    return found


def _changes(search: Search, axis: int, *, may_round: bool) -> Iterator[Revision]:
    steps = [x for x in search.steps if x.aspect == "layout" and min(key.row.axis or 0 for key in x.patch) <= axis]
    # What the judge measured in an export stays, though a later look may have lost sight of its element.
    yield from (Revision(frozenset((key, None) for key in x.patch), x.price * (not _is_held(x))) for x in steps)
    lengths = _lengths(steps) if may_round else []
    for each in lengths:
        yield each.dropped()
        yield from map(each.at, _near(each) - {each.size})
    for one, other in permutations(lengths, 2):
        first, second = one.keys[0], other.keys[0]
        is_opposite = (first.rule_key, first.row.role, first.row.axis) == (
            second.rule_key,
            second.row.role,
            second.row.axis,
        )
        is_rival = first.competes_with(second) or (first.row.is_width and second.row.is_width)
        for size in sorted(_near(other) & _near(one, 2 * REACH)):
            if is_opposite and first.row.is_spacing and one.size < other.size:
                yield _both(one.at(size), other.at(size), PRICES["two sides that are nearly alike"])
            elif is_rival and not set(first.slots).isdisjoint(second.slots):
                yield _both(one.at(size), other.dropped())


def _is_held(step: Step) -> bool:
    return step.is_measured and isinstance(loss := step.view.losses["layout"], LayoutLoss) and not loss.is_exact


def _both(one: Revision, other: Revision, saving: float = 0) -> Revision:
    return Revision(one.values | other.values, one.saving + other.saving + saving)


def _near(length: Length, reach: int = REACH) -> set[float]:
    """A width that grows could overflow a window that no comp shows, and a height that shrinks could cut its words."""
    row, start = length.keys[0].row, round(length.size)
    is_height = row.role == "size" and not row.is_width
    sizes = range(start - reach * (not is_height), start + 1 + reach * (not row.is_width))
    return {x for x in sizes if (x >= REACH or x == 0) and (abs(x - start) <= 2 or oddness(x) < oddness(length.size))}


def _lengths(steps: Sequence[Step]) -> list[Length]:
    groups: dict[object, list[tuple[Declaration, Step]]] = {}
    for step in steps:
        is_shared = len({key.rule_key for key in step.patch}) > 1
        # A picture's width and height go together.
        is_picture = len({key.row.axis for key in step.patch if key.row.role == "size"}) > 1
        for key, value in step.patch.items():
            if key.row.kind == "length" and key.row.role != "leading" and absolute(value, 1) and not is_picture:
                home = step if is_shared and key.authored else key.rule_key
                groups.setdefault((home, key.row.role, value), []).append((key, step))
    found = []
    for own in groups.values():
        (first, step), price = own[0], sum(x.price / len(x.patch) for _, x in own)
        written, rem = step.patch[first], step.view.snapshot.rem
        found.append(Length([key for key, _ in own], written, absolute(written, rem) or 0, price, rem))
    return found
