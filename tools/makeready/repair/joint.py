"""Turn many knobs at once: the few turns that together put the anchors in place, as a linear program."""

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from makeready.imaging.arrays import Plane

REWEIGHTINGS = 3
# What one pixel of one anchor's miss costs, beside a knob's price.
MISS_COST = 1.6
SOLVER_SECONDS = 3


def sparse_turns(slopes: Plane, misses: Plane, slack: Plane, weight: Plane, prices: Plane, bounds: Plane) -> Plane:
    """Minimizes weighted misses beyond their slack plus the number of knobs turned.

    The count is approached by reweighted L1 (Candes, Wakin and Boyd 2008). `slopes` is knobs x anchors, and
    `bounds` is knobs x (lowest, highest) turn.
    """
    knobs, anchors = slopes.shape
    effect, identity = sparse.csr_array(np.where(np.abs(slopes) > 0.02, slopes, 0).T), sparse.eye_array(anchors)
    # Variables: turns up, turns down, misses over, misses under, and the free play within the slack.
    equations = sparse.hstack([effect, -effect, identity, -identity, identity]).tocsr()
    play = np.maximum(slack - 0.2, 0.1)
    upper = np.concatenate([bounds[:, 1], -bounds[:, 0], np.full(2 * anchors, np.inf), play])
    limits = np.stack([np.concatenate([np.zeros(2 * knobs + 2 * anchors), -play]), upper], axis=1)
    turns, turn_cost, miss_cost = np.zeros(knobs), prices / 5, MISS_COST * weight
    for _ in range(REWEIGHTINGS):
        cost = np.concatenate([turn_cost, turn_cost, miss_cost, miss_cost, np.zeros(anchors)])
        solved = linprog(cost, A_eq=equations, b_eq=misses, bounds=limits, options={"time_limit": SOLVER_SECONDS})
        if solved.x is None:
            break
        turns = solved.x[:knobs] - solved.x[knobs : 2 * knobs]
        left = np.maximum(np.abs(misses - turns @ slopes) - slack, 0)
        turn_cost, miss_cost = prices / (np.abs(turns) + 0.7), MISS_COST * weight / (1 + left / 2)
    return np.where(np.abs(turns) > 0.08, turns, 0)
