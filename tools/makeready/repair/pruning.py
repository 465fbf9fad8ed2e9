"""The one prune: make the revision of the patch that saves most over the misfit that it brings, until none does."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.objective import View
from makeready.repair.revisions import Revision
from makeready.repair.search import LEAST_WORTH, Search
from makeready.repair.steps import Step, patch_of
from makeready.repair.trial import Watch

MOST_PAIRS, MOST_WATCHED = 400, 150
# What it costs in the end to take an edge out of its place.
DISPLACED = 1
# The share of the search's ending that comes after the prune.
CONFIRMING = 0.5


async def prune(search: Search, propose: Callable[[Search], Iterable[Revision]], *, is_last: bool = True) -> None:
    """The last also holds each edge in its place, and takes two revisions together that offset each other."""
    watches = {x: _with_styles(search, x) if is_last else x.losses["layout"].watch for x in search.views}
    effects, failed = dict[Revision, list[Plane]](), set[object]()
    while revisions := list(propose(search)):
        fresh = [each for each in revisions if each not in effects]
        states = await _states(search, watches, [[each] for each in fresh])
        effects |= {each: [x[at] - x[0] for x in states] for at, each in enumerate(fresh, 1)}
        revisions = [x for x in revisions if not (x.is_silent and any(each.any() for each in effects[x]))]
        by_view = [np.array([effects[x][at] for x in revisions]) for at in range(len(states))]
        ways: list[tuple[int, ...]] = [(at,) for at in range(len(revisions))]
        ways += _offsetting(revisions, np.hstack(by_view)) if is_last and ways else []
        if not (ways := [way for way in ways if tuple(revisions[at] for at in way) not in failed]):
            return
        expected = [
            np.array([x[0], *(x[0] + y[list(way)].sum(axis=0) for way in ways)])
            for x, y in zip(states, by_view, strict=True)
        ]
        savings = np.array([sum(revisions[at].saving for at in way) for way in ways])
        if (worths := savings - _losses(search, expected, is_last)).max() < LEAST_WORTH:
            return
        chosen = tuple(revisions[at] for at in ways[worths.argmax()])
        # Margins collapse and lines wrap, so effects do not always add up.
        states = await _states(search, watches, [chosen])
        is_heard = chosen[0].is_silent and any((after != before).any() for before, after in states)
        if is_heard or _losses(search, states, is_last)[0] > savings[worths.argmax()] - LEAST_WORTH / 2:
            failed.add(chosen)
        else:
            search.steps = _revised(search.steps, chosen)
            effects = {x: effect for x, effect in effects.items() if not any(map(x.meets, chosen))}
        if not search.deadline.allows_more(CONFIRMING):
            return


def _with_styles(search: Search, view: View) -> Watch:
    """Its layout, and what the patch sets beside layout."""
    names = sorted({key.effect for step in search.steps if step.aspect != "layout" for key in step.patch})
    shown = [(x.id, "") for x in view.snapshot.nodes.values() if x.paints or x.id in view.snapshot.words_within]
    styled = [slot for step in search.steps if step.view is view for key in step.patch for slot in key.slots[:3]]
    slots = sorted({*shown[:MOST_WATCHED], *styled})
    return replace(view.losses["layout"].watch, styles=[(slot, name) for slot in slots for name in names])


async def _states(search: Search, watches: dict[View, Watch], ways: Sequence[Sequence[Revision]]) -> list[Plane]:
    """For each view, a row for the patch and one for each way: the edges, then whether a style changed."""
    found, patches = [], [patch_of(_revised(search.steps, each)) for each in ways]
    for view, watch in watches.items():
        outcomes = await view.stylist.under(search.patch).trials(watch, patches, whole=True)
        edges = len(outcomes.start) - len(watch.styles)
        found.append(rows := np.tile([*outcomes.start[:edges], 0.0], (1 + len(ways), 1)))
        for row, changes in zip(rows[1:], outcomes.changes, strict=True):
            for place, value in zip(*changes, strict=True):
                row[min(place, edges)] = value if place < edges else 1
    return found


def _losses(search: Search, states: Sequence[Plane], holds_places: bool) -> Plane:
    """What each state after the first loses against it, in all views."""
    total = np.zeros(len(states[0]))
    for view, each in zip(search.views, states, strict=True):
        total += (loss := view.losses["layout"]).loss(each)
        if holds_places and isinstance(loss, LayoutLoss):
            total += DISPLACED * (loss.astray(each) & ~loss.astray(each[0])) @ loss.weights
    return np.asarray(total[1:] - total[0])


def _offsetting(revisions: Sequence[Revision], effects: Plane) -> list[tuple[int, ...]]:
    """Pairs that together move less than one of them alone. The likeliest first."""
    products, savings = effects @ effects.T, np.array([each.saving for each in revisions])
    own = np.diag(products)
    moved = own[:, None] + own + 2 * products
    ranks = np.triu((savings[:, None] + savings + 0.3) / (8 + moved) * (moved < np.maximum(own[:, None], own)), 1)
    best = np.column_stack(np.unravel_index(np.argsort(-ranks, axis=None)[:MOST_PAIRS], ranks.shape)).tolist()
    return [(x, y) for x, y in best if ranks[x, y] > 0 and not revisions[x].meets(revisions[y])]


def _revised(steps: Sequence[Step], revisions: Sequence[Revision]) -> list[Step]:
    changes, found = {key: instead for each in revisions for key, instead in each.changes}, []
    for step in steps:
        if changes.keys().isdisjoint(step.patch):
            found.append(step)
        elif patch := dict(x for key, value in step.patch.items() for x in changes.get(key, [(key, value)])):
            found.append(replace(step, patch=patch))
    return found
