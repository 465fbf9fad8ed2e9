"""Drop a step, its query or its auto margins, or move it to the rule that it overrides, where no view can tell."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from makeready.css.values import Unit, pixels
from makeready.repair.cascade import Declaration
from makeready.repair.search import Search, Step, patch_of
from makeready.repair.trial import Patch, Watch

MOST_WATCHED = 150


async def simplify(search: Search) -> None:
    while len(search.steps) > 1:
        plain = {
            x: replace(x, patch=x.unscoped) for x in search.steps if x.unscoped and not search.has_refused(x.unscoped)
        }
        ways = [[x for x in search.steps if x is not each] for each in reversed(search.steps) if each.aspect]
        ways += [
            [plain[x] if x is each else x for x in search.steps]
            for each in plain
            if not any(each.unscoped and each.unscoped.keys() & x.patch.keys() for x in search.steps)
        ]
        ways += [
            [replace(x, patch=shared) if x is each else x for x in search.steps]
            for each in search.steps
            if (shared := _at_owners(each, search.patch))
        ]
        ways += [
            [replace(x, patch=rest) if x is each else x for x in search.steps]
            for each in search.steps
            if (rest := {key: x for key, x in each.patch.items() if (key.authored, x) != (None, "auto")})
            if each.aspect == "layout" and rest != each.patch
        ]
        ways = await indistinct(search, ways, [key for x in search.steps if x.aspect != "layout" for key in x.patch])
        if not ways or not search.deadline.allows():
            return
        search.steps = ways[0]


async def indistinct(search: Search, ways: Sequence[list[Step]], styles: Collection[Declaration]) -> list[list[Step]]:
    """Those that leave every view as it is: its layout, and the properties that `styles` set."""
    names = sorted({each.effect for each in styles})
    for view in search.views:
        layout, snapshot = view.losses["layout"].watch, view.snapshot
        shown = [(x.id, "") for x in snapshot.nodes.values() if x.paints or x.id in snapshot.words_within]
        styled = [slot for step in search.steps if step.view is view for key in step.patch for slot in key.slots[:3]]
        slots = sorted({*shown[:MOST_WATCHED], *styled})
        watch = Watch(layout.words, layout.nodes, [(slot, name) for slot in slots for name in names])
        outcomes = await view.stylist.under(search.patch).trials(watch, list(map(patch_of, ways)), whole=True)
        ways = [way for way, (changed, _) in zip(ways, outcomes.changes, strict=True) if not changed]
    return list(ways)


def _at_owners(step: Step, whole: Patch) -> Patch | None:
    """If it adds declarations, and the patch gives the same values to all that the overridden ones style."""
    owners = {key: step.view.stylist.cascade.winner(key.slots[0], key.effect) for key in step.patch}
    for key, owner in owners.items():
        alike = {y for x, value in whole.items() if (x.effect, value) == (key.effect, step.patch[key]) for y in x.slots}
        if key.authored is not None or not owner or owner.is_reset or owner in whole or not alike >= {*owner.slots}:
            return None
    return {
        owner: _spelled_like(owner, step.patch[key], step.view.snapshot.rem) for key, owner in owners.items() if owner
    }


def _spelled_like(owner: Declaration, value: str, rem: float) -> str:
    length = pixels(value)
    return Unit("{}rem", rem).typed(length) if length and (owner.authored or "").endswith("rem") else value
