"""Say the same with media queries that go the sheet's way, and with no override that repeats its base rule."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from makeready.css.queries import breakpoints_of, way_of
from makeready.repair.cascade import Declaration
from makeready.repair.prices import PRICES
from makeready.repair.pruning import prune
from makeready.repair.revisions import revision
from makeready.repair.scoping import under
from makeready.repair.search import Search
from makeready.repair.trial import Patch, without

Renaming = Mapping[Declaration, Patch]
"""What takes the place of some declarations."""


async def follow_direction(search: Search, *, may_turn: bool) -> None:
    """Turning a query around spells out the other screens' old values, so it is for pages that have those right."""
    scopes = search.scopes
    added = {x: x.place.wrappers[-1] for x in search.patch if x.origin and x.place.wrappers}
    added = {x: query for x, query in added.items() if way_of(query) and query not in scopes.own}
    way = scopes.direction(list(added.values()))
    for key in (x for x, query in added.items() if way_of(query) != way and may_turn):
        await _rename(search, key, await _turned(search, key, scopes.opposite(added[key])))
    for key, value in search.patch.items():
        if key.origin and key.order < 0 and value == search.patch.get(key.origin, key.origin.authored):
            await _rename(search, key, [{key: {}}])


async def _rename(search: Search, key: Declaration, renamings: Sequence[Renaming]) -> None:
    """By the first that no view can tell."""
    ways = [
        revision(each, PRICES["under a new query"] - 0.01 * at, is_silent=True) for at, each in enumerate(renamings)
    ]
    await prune(search, lambda _: ways * (key in search.patch))


async def _turned(search: Search, key: Declaration, query: str) -> list[Renaming]:
    """The base rule takes its value, and the opposite query keeps what the other screens have."""
    assert key.origin
    base, patch = key.origin, search.patch
    kept = under(base, query)
    if any(breakpoints_of([each]) == breakpoints_of([query]) for each in base.place.guards):
        # The sheet overrides it there already.
        return [{base: {}, key: {base: patch[key]}}]
    if kept in patch:
        return [{base: {}, key: {base: patch[key]}, kept: {_overriding(kept, patch[kept], patch[key]): patch[kept]}}]
    if base in patch:
        return [{base: {_overriding(kept, patch[base], patch[key]): patch[base]}, key: {base: patch[key]}}]
    view = next(each.view for each in search.steps if key in each.patch)
    stylist = view.stylist.under(without(patch, [key]))
    owners = [base] if base.authored else list(stylist.cascade.owners(view.snapshot, key.slots[0], key.property))[:1]
    values = [stylist.written(x) for x in (*(y for y in stylist.patch if y.competes_with(key)), *owners)]
    values += ["auto"] if key.row.role == "size" else await stylist.computed([(key.slots[0], key.effect)])
    values = [
        each and re.sub(r"^0px none .*", "none", "0" if each == "0px" else each) for each in dict.fromkeys(values)
    ]
    return [{key: {base: patch[key], replace(kept, authored=patch[key]): x}} for x in values if x]


def _overriding(key: Declaration, value: str, base_value: str) -> Declaration:
    """Where it only keeps what the source says, what it changes is the base rule's new value."""
    return replace(key, authored=base_value) if value == key.authored else key
