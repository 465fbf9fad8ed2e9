"""Turn many parameters at once: the few turns that together put the anchors in place, as a linear program."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import linprog
from scipy.sparse.csgraph import connected_components

from makeready.css.properties import ACROSS, DOWN
from makeready.engine import off_loop
from makeready.imaging.arrays import Plane
from makeready.match.tolerances import Tolerances
from makeready.repair.line_search import WORTH, LineSearch, is_gentle
from makeready.repair.parameters import Parameter

REWEIGHTINGS = 3
# What one pixel of one anchor's miss costs, beside a parameter's price.
MISS_COST = 1.6
TOLL = 0.02
SOLVER_SECONDS = 3
MOST_ATTEMPTS = 5
# A margin may take back a little of a line's leading.
BELOW_ZERO = 4
# Nobody gives one of several like elements a rule of its own for less, in pixels.
LEAST_LONE_TURN = 1.2


async def turn_jointly(search: LineSearch, parameters: Sequence[Parameter], to_beat: float) -> bool:
    """A parameter that does not act as predicted is barred from that direction, and the rest solved again."""
    parameters, slopes = _distinct(parameters, await search.slopes(parameters))
    if not parameters:
        return False
    measure, layout = search.measure, search.layout
    prices = np.array([(_price(parameter), _toll(parameter)) for parameter in parameters])
    bounds = np.array([(lowest_turn(parameter), 2000.0) for parameter in parameters])
    for _ in range(MOST_ATTEMPTS):
        turns = await off_loop(
            sparse_turns, slopes, measure.whole_misses(layout), measure.slack, measure.weight, prices, bounds
        )
        chosen = np.flatnonzero(turns).tolist()
        alone = await search.layouts([parameters[place].at(parameters[place].start + turns[place]) for place in chosen])
        surprises = np.abs(alone - layout - turns[chosen, None] * slopes[chosen]).max(axis=1, initial=0)
        odd = [
            place for place, surprise in zip(chosen, surprises, strict=True) if surprise > 0.8 + 0.1 * abs(turns[place])
        ]
        odd += _overlapping(parameters, [place for place in chosen if place not in odd], turns)
        odd += [x for x in chosen if abs(turns[x]) < _least_turn(parameters[x], search.match.tolerances)]
        if not odd or not search.bench.has_time:
            break
        for place in odd:
            bounds[place, int(turns[place] > 0)] = 0
    chosen = [place for place in chosen if place not in odd]
    rounded = _rounded_together(search, [parameters[place] for place in chosen], slopes[chosen], turns[chosen])
    turned = {place: turn for place, turn in zip(chosen, rounded, strict=True) if abs(turn) > 0.01}
    patches = {place: parameters[place].at(parameters[place].start + turn) for place, turn in turned.items()}

    async def costs(groups: Sequence[Sequence[int]]) -> tuple[Plane, Plane]:
        reached = await search.layouts([{k: v for place in x for k, v in patches[place].items()} for x in groups])
        return reached, measure.loss(reached) + [WORTH * prices[list(x), 0].sum() / 2 for x in groups]

    # Turns that spoil each other in one column must not cost another column its own.
    groups = _independent(list(turned), slopes)
    gains = search.loss - (await costs(groups))[1]
    kept = sorted(place for group, gain in zip(groups, gains, strict=True) if gain > 0 for place in group)
    (reached,), (cost,) = await costs([kept])
    if not kept or cost >= to_beat:
        return False
    search.adopt(reached, *map(patches.__getitem__, kept))
    return True


def _independent(chosen: Sequence[int], slopes: Plane) -> list[list[int]]:
    """Groups of parameters, no two of which move the same anchor."""
    moved = (np.abs(slopes[list(chosen)]) > 0.02).astype(int)
    count, labels = connected_components(moved @ moved.T, directed=False)
    return [[chosen[place] for place in np.flatnonzero(labels == label).tolist()] for label in range(count)]


def _price(parameter: Parameter) -> float:
    """Among many edits, each new declaration of a pair counts."""
    is_new = parameter.declarations[0].authored is None
    return parameter.price + 0.5 * is_new * (len(parameter.parts) - 1)


def _toll(parameter: Parameter) -> float:
    """The price of each pixel turned. A measure may be far out, but much room on one side imitates something else."""
    if not parameter.row.is_spacing:
        return TOLL / 10
    return TOLL if parameter.row.axis == ACROSS and len(parameter.parts) == 1 else TOLL / 2


def _least_turn(parameter: Parameter, tolerances: Tolerances) -> float:
    """A smaller one fits a rough comp's noise, or singles an element out for nothing."""
    if not tolerances.same_glyphs:
        return tolerances.edge
    return LEAST_LONE_TURN * parameter.declarations[0].place.lone


def lowest_turn(parameter: Parameter) -> float:
    """Among many turns, one that goes far is more likely a mismatched anchor's doing than a cause."""
    row, start = parameter.row, parameter.start
    if row.role == "leading":
        return min(0, max(0.6 * start, parameter.parts[0].em) - start)
    if row.role == "size":
        return -0.5 * start
    return min(0, max(row.least, min(start, -BELOW_ZERO * (row.axis == DOWN)) - 12 * (start < -BELOW_ZERO)) - start)


def _distinct(parameters: Sequence[Parameter], slopes: Plane) -> tuple[list[Parameter], Plane]:
    """Of parameters with the same effect, the cheapest, and the cheapest with room to go down."""
    cheapest: dict[tuple[bytes, bool], int] = {}
    for place in sorted(range(len(parameters)), key=lambda place: parameters[place].price):
        if is_gentle(slopes[place]):
            cheapest.setdefault(((slopes[place].round(1) + 0).tobytes(), lowest_turn(parameters[place]) < -8), place)
    return [parameters[place] for place in cheapest.values()], slopes[list(cheapest.values())]


def _overlapping(parameters: Sequence[Parameter], chosen: Sequence[int], turns: Plane) -> list[int]:
    """Those of the chosen parameters that set a property on an element where a more turned one sets it too."""
    taken: set[object] = set()
    clashing = []
    for place in sorted(chosen, key=lambda place: -abs(turns[place]) * len(parameters[place].parts)):
        styled = {(slot, each.effect) for each in parameters[place].declarations for slot in each.slots}
        if taken.isdisjoint(styled):
            taken |= styled
        else:
            clashing.append(place)
    return clashing


def _rounded_together(search: LineSearch, parameters: Sequence[Parameter], slopes: Plane, exact: Plane) -> list[float]:
    """Turns to round values, each chosen to make up for the others' rounding."""
    choices, is_rough = [], not search.match.tolerances.same_glyphs
    for parameter, turn in zip(parameters, exact, strict=True):
        lengths = [
            *parameter.parts[0].unit.round_lengths(parameter.start + turn, coarse=is_rough),
            (parameter.start, -1),
        ]
        choices.append(
            np.array(
                [
                    (length - parameter.start, odd * search.measure.pickiness if odd > 0 else odd)
                    for length, odd in lengths
                    if length >= parameter.row.least
                ]
            ).T
        )

    def descended(turns: Plane) -> tuple[float, list[float]]:
        oddness = np.zeros(len(turns))
        for _ in range(3):
            for place, (options, odd) in enumerate(choices):
                layouts = search.layout + turns @ slopes + (options - turns[place])[:, None] * slopes[place]
                best = (search.measure.loss(layouts) + WORTH * odd).argmin()
                turns[place], oddness[place] = options[best], odd[best]
        return float(search.measure.loss(search.layout + turns @ slopes) + WORTH * oddness.sum()), turns.tolist()

    whole = [
        np.clip(round(parameter.start + turn) - parameter.start, *np.sort(options)[[0, -1]])
        for parameter, turn, (options, _) in zip(parameters, exact, choices, strict=True)
    ]
    return min(descended(exact.copy()), descended(np.array(whole, float)))[1]


def sparse_turns(slopes: Plane, misses: Plane, slack: Plane, weight: Plane, prices: Plane, bounds: Plane) -> Plane:
    """Minimizes weighted misses beyond their slack plus the number of parameters turned.

    The count is approached by reweighted L1 (Candes, Wakin and Boyd 2008). `slopes` is parameters x anchors,
    `prices` is parameters x (for any turn, for each pixel), and `bounds` is parameters x (lowest, highest) turn.
    """
    parameters, anchors = slopes.shape
    effect, identity = sparse.csr_array(np.where(np.abs(slopes) > 0.02, slopes, 0).T), sparse.eye_array(anchors)
    # Variables: turns up, turns down, misses over, misses under, and the free play within the slack.
    equations = sparse.hstack([effect, -effect, identity, -identity, identity]).tocsr()
    play = np.maximum(slack - 0.15, 0.1)
    upper = np.concatenate([bounds[:, 1], -bounds[:, 0], np.full(2 * anchors, np.inf), play])
    limits = np.stack([np.concatenate([np.zeros(2 * parameters + 2 * anchors), -play]), upper], axis=1)
    # A centered measure moves things half as far as padding does, and is no less likely for that.
    reach = np.abs(slopes).max(axis=1).clip(0.5, 2)
    turns, turn_cost, miss_cost = np.zeros(parameters), prices[:, 0] / 5 * reach + 5 * prices[:, 1], MISS_COST * weight
    for _ in range(REWEIGHTINGS):
        cost = np.concatenate([turn_cost, turn_cost, miss_cost, miss_cost, np.zeros(anchors)])
        solved = linprog(cost, A_eq=equations, b_eq=misses, bounds=limits, options={"time_limit": SOLVER_SECONDS})
        if solved.x is None:
            break
        turns = solved.x[:parameters] - solved.x[parameters : 2 * parameters]
        left = np.maximum(np.abs(misses - turns @ slopes) - slack, 0)
        turn_cost = prices[:, 0] / (np.abs(turns) + 0.7) + prices[:, 1]
        miss_cost = MISS_COST * weight / (1 + left / 2)
    return np.where(np.abs(turns) > 0.08, turns, 0)
