"""Turn a few lengths at once, where none helps alone: a linear program, reweighted toward few and exact turns."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import csr_array, eye_array, hstack, vstack

from makeready.imaging.arrays import Plane
from makeready.repair.candidates import Candidate, Parameter, competes
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.offers import stride_of
from makeready.repair.prices import TURNED_FURTHER
from makeready.repair.trial import Patch

ROUNDS, MOST_AT_ONCE = 4, 10
# In pixels: a miss or a turn counts in proportion up to about this, and ever less beyond.
SCALE = 3


def turned_together(
    effects: dict[Parameter, Plane], state: Plane, loss: LayoutLoss, patch: Patch, price: Callable[[Candidate], float]
) -> list[Sequence[Candidate]]:
    """As the program solves them, since a gap may shrink only if others get margins, and as the judge measured them.

    The likelier comes first. `effects` are those of their probes.
    """
    effects = {x: effect / stride_of(x) for x, effect in effects.items() if loss.is_exact or not x.is_guessed}
    if not effects or loss.is_met(state):
        return []
    misses, weights = loss.rows(state)
    slopes = np.array([loss.rows(state + each)[0] - misses for each in effects.values()]).T
    edited = [TURNED_FURTHER if x.declarations[0] in patch else 1 for x in effects]
    prices = np.array([Candidate(x.at(x.start), None, x.surcharge + 0.1).price for x in effects]) * edited
    floors = np.array([min(max(x.least, 0), x.start) - x.start for x in effects])
    solved = dict(zip(effects, sparse_turns(misses, slopes, weights, prices, floors), strict=True))
    measured = {x: (x.measured or 0) - x.start for x in effects if x.is_named}

    def worth_their_price(turns: dict[Parameter, float]) -> tuple[float, Sequence[Candidate]]:
        moves: dict[Candidate, Plane] = {}
        for each in sorted(turns, key=lambda x: -abs(turns[x]) * len(x.declarations)):
            length, (low, high) = round(each.start + turns[each]), each.bounds
            offer = each.offer(length) if abs(turns[each]) >= 1 and low <= length <= high else None
            if offer and np.isfinite(price(offer)) and not any(competes(each, x.patch) for x in moves):
                moves[offer] = effects[each] * turns[each]

        def cost(parts: Sequence[Candidate]) -> float:
            return float(loss.loss(state + sum(moves[x] for x in parts))) + sum(map(price, parts))

        parts = tuple(moves) if len(moves) <= MOST_AT_ONCE else ()
        while len(parts) > 2 and cost(fewer := min(combinations(parts, len(parts) - 1), key=cost)) < cost(parts):
            parts = fewer
        return cost(parts), parts

    ways = sorted(map(worth_their_price, (solved, measured)), key=lambda each: each[0])
    return [parts for _, parts in ways if len(parts) > 1]


def sparse_turns(misses: Plane, slopes: Plane, weights: Plane, prices: Plane, floors: Plane) -> Plane:
    """Few turns, each at least its floor, for which `misses + slopes @ turns` is zero in most rows."""
    counts = (weights > 0) & slopes.any(axis=1)
    misses, slopes, weights = misses[counts], slopes[counts], weights[counts]
    count, width = slopes.shape
    turning, identity = csr_array(slopes), eye_array(count)
    bounded = vstack([hstack([turning, -turning, -identity]), hstack([-turning, turning, -identity])])
    limits = [*[(0, None)] * width, *((0, max(0, -each)) for each in floors), *[(0, None)] * count]
    turns, left = np.full(width, 8.0), np.zeros(count)
    for _ in range(ROUNDS):
        costs = prices / (np.abs(turns) + SCALE)
        found = linprog(
            [*costs, *costs, *(weights / (np.abs(left) + SCALE))], bounded, [*-misses, *misses], bounds=limits
        )
        if found.x is None:
            return np.zeros(width)
        turns = found.x[:width] - found.x[width : 2 * width]
        left = misses + slopes @ turns
    return turns
