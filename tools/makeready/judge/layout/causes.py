"""The fewest declared spaces whose change would account for the relations that do not hold (matching pursuit)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from makeready.css.properties import family_of, property_of
from makeready.judge.layout.lines import Space
from makeready.judge.layout.relations import Relation
from makeready.judge.scene import Scene, covers

MOST_CAUSES = 150
# In pixels: a length below this is negative, and not a zero that was measured roughly.
NEGATIVE = -1.5
# In ems: a line is seldom made higher to give it room.
ROOMY_LINE = 2
NEVER_NEGATIVE = ("padding", "gap", "size", "line")
# How much likelier each kind of space is to be the one at fault, where several would do.
PRIORS = {
    "declared": 0.4,
    "same rule": 0.5,
    "siblings": 0.15,
    "line-height": -0.35,
    "unseen padding": -0.45,
    "two new margins": -0.2,
    "unlike sides": -0.4,
    "row-gap": 0.05,
    "column-gap": 0.05,
}


@dataclass(frozen=True, eq=False)
class Cause:
    spaces: list[Space]
    """One property, of one element or of several alike."""
    growth: float
    error: float
    relations: list[Relation]


def is_impossible(space: Space, growth: float) -> bool:
    is_hidden = growth < 0 < space.size and space.collapsed > 0
    return is_hidden or (space.size + growth < NEGATIVE and family_of(space.property) in NEVER_NEGATIVE)


def is_wrong(relation: Relation, misfit: float, tolerance: float) -> bool:
    """Two things that are each within the tolerance of their places are not too far apart."""
    return abs(misfit) > tolerance + relation.misfit.error and relation.misfit.astray > tolerance


def find_causes(scene: Scene, relations: Sequence[Relation], tolerance: float) -> list[Cause]:
    misfits = {each: each.misfit.shift for each in relations}
    alike: dict[object, dict[Space, None]] = {}
    users: dict[Space, list[Relation]] = {}
    for each in relations:
        for space in each.misfit.spaces:
            alike.setdefault(_rule(scene, space), {})[space] = None
            users.setdefault(space, []).append(each)
    named = {(each.node, each.property): each for each in users}
    wrong = [each for each in relations if is_wrong(each, misfits[each], tolerance)]
    reach = Counter(key for each in wrong for key in {_family(scene, x) for x in each.misfit.spaces})
    causes: list[Cause] = []

    def tried(spaces: list[Space], growth: float) -> tuple[float, Cause, dict[Relation, float]]:
        shares: dict[Relation, float] = {}
        for space in spaces:
            for each in users[space]:
                shares[each] = shares.get(each, 0) + each.misfit.spaces[space]
        shares = {each: share for each, share in shares.items() if share}
        left = {each: misfits[each] - share * growth for each, share in shares.items()}
        mended = [x for x in left if x in waiting and abs(left[x]) <= tolerance + x.misfit.error + 0.05 * abs(growth)]
        harmed = [
            x
            for x in left
            if x not in waiting and not x.is_weak and abs(left[x]) > tolerance + x.misfit.error + abs(misfits[x])
        ]
        # Of two sides that are not alike, each must show its own growth.
        shown = {x.property for x in spaces if not set(users[x]).isdisjoint(mended)}
        if not mended or (len(shown) == 1 and len({round(x.size, 1) for x in spaces}) > 1):
            return -9, Cause(spaces, growth, 0, []), left
        sure = max(abs(shares[each]) for each in mended)
        growth = median(misfits[each] / shares[each] for each in mended if abs(shares[each]) == sure)
        space = spaces[0]
        worth = len(mended) - 1.5 * len(harmed) + PRIORS["declared"] * (space.size > 0) + 0.02 * sure
        worth += PRIORS["same rule"] * (1 - 1 / max(reach[_family(scene, space)], 1)) + PRIORS.get(space.property, 0)
        is_near = any(space.node in (each.item.node.id, each.parent.node.id) for each in mended)
        worth += PRIORS["siblings"] * (is_near or family_of(space.property) == "gap")
        is_drawn = covers(node := scene.snapshot.nodes[space.node]) or node.bordered_sides
        worth += PRIORS["unseen padding"] * (family_of(space.property) == "padding" and not (space.size or is_drawn))
        is_twofold = len({each.property for each in spaces}) > 1
        worth += PRIORS["two new margins"] * (is_twofold and family_of(space.property) == "margin" and not space.size)
        worth += PRIORS["unlike sides"] * (max(x.size for x in spaces) - min(x.size for x in spaces) > 2)
        worth -= 2 * is_impossible(space, growth)
        if family_of(space.property) == "line":
            height = (space.size + growth) / (node.em or 1)
            worth -= 0.7 * (space.size <= ROOMY_LINE * node.em and height > ROOMY_LINE) + 2 * (height < 0.75)
        worth -= 0.7 * (space.size + growth < NEGATIVE) + 0.01 * (len(spaces) > 1)
        error = min(each.misfit.error / abs(shares[each]) for each in mended if shares[each])
        return worth, Cause([x for x in spaces if set(users[x]) & set(mended)], growth, error, mended), left

    # What is centered moves by half of any space on either side, so edges name theirs first.
    waiting = dict.fromkeys(sorted(wrong, key=lambda x: max(map(abs, x.misfit.spaces.values()), default=0) < 0.9))
    while waiting and len(causes) < MOST_CAUSES:
        first = next(iter(waiting))
        tries = []
        # One space has one value in the comp.
        for space in (x for x in first.misfit.spaces if all(x not in each.spaces for each in causes)):
            group = list(alike[_rule(scene, space)])
            twin = named.get((space.node, property_of(space.property).opposite or ""))
            both = [*group, *alike[_rule(scene, twin)]] if twin and bool(twin.size) == bool(space.size) else []
            for spaces in dict.fromkeys(map(tuple, filter(None, ([space], group, both)))):
                if share := sum(first.misfit.spaces.get(each, 0) for each in spaces):
                    tries.append(tried(list(spaces), misfits[first] / share))
        _, cause, left = max(tries, key=lambda each: each[0], default=(0, None, {}))
        if not cause or first not in cause.relations:
            cause, left = Cause([], misfits[first], first.misfit.error, [first]), {}
        causes.append(cause)
        misfits |= {
            each: misfit for each, misfit in left.items() if each in waiting and abs(misfit) < abs(misfits[each])
        }
        waiting = {x: None for x in waiting if x not in cause.relations and is_wrong(x, misfits[x], tolerance)}
    return causes


def _rule(scene: Scene, space: Space) -> object:
    """The same for spaces that one declaration may well set."""
    return (
        (None if space.property == "line-height" else scene.kind_of(space.node)),
        space.property,
        round(space.size, 1),
    )


def _family(scene: Scene, space: Space) -> object:
    return scene.kind_of(space.node), family_of(space.property)
