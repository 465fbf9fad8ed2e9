"""Ways to make a patch shorter, plainer or rounder. Only the prune tries and makes them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from makeready.css.properties import ACROSS
from makeready.css.selectors import is_reset
from makeready.css.values import Unit, absolute, unit_of
from makeready.repair.cascade import Declaration
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.prices import LEAST_SPACE, PRICES, oddness, price_of
from makeready.repair.search import Search
from makeready.repair.steps import Step
from makeready.repair.trial import Patch

# In pixels: how far a length may move to be rounder, or to equal another.
REACH = 4


@dataclass(frozen=True)
class Revision:
    changes: frozenset[tuple[Declaration, tuple[tuple[Declaration, str], ...]]]
    """What takes the place of each of some edits."""
    saving: float
    is_silent: bool = False
    """Whether it may change nothing that a view shows."""

    def meets(self, other: "Revision") -> bool:
        return any(x.competes_with(y) for x, _ in self.changes for y, _ in other.changes)


def revision(changes: Mapping[Declaration, Patch], saving: float, *, is_silent: bool = False) -> Revision:
    return Revision(frozenset((key, tuple(each.items())) for key, each in changes.items()), saving, is_silent)


def dropping(step: Step, saving: float) -> Revision:
    return revision({key: {} for key in step.patch}, saving)


def drops(search: Search, axis: int = 1) -> Iterator[Revision]:
    """Each layout step up to `axis`. What is sure of an export stays, unless it does harm."""
    for step in (x for x in search.steps if x.aspect == "layout" and min(key.row.axis or 0 for key in x.patch) <= axis):
        is_held = step.is_sure and isinstance(loss := step.view.losses["layout"], LayoutLoss) and not loss.is_exact
        yield dropping(step, step.price * (not is_held))


def simplifications(search: Search) -> Iterator[Revision]:
    """Without a step, its query or its auto margins; in the rule that it overrides, or in one for several."""
    whole = search.patch
    for step in (each for each in search.steps if len(search.steps) > 1 or each.aspect == "style"):
        plain = step.unscoped
        may_unscope = plain and whole.keys().isdisjoint(plain) and not search.has_refused(plain)
        autos = [key for key, value in step.patch.items() if (key.authored, value) == (None, "auto")]
        ways: list[tuple[Mapping[Declaration, Patch], float]] = [
            (
                {key: {} for key in step.patch if step.aspect or not key.authored},
                max(step.price, PRICES["a new declaration"]),
            ),
            (
                {key: {key.origin or key: x} for key, x in step.patch.items() if may_unscope},
                PRICES["under a new query"],
            ),
            ({key: {} for key in autos if step.aspect == "layout"}, PRICES["each further declaration"]),
        ]
        yield from (revision(changes, saving, is_silent=True) for changes, saving in ways if changes)
    yield from _at_owners(search.steps, whole)
    yield from _in_one_rule(search.steps, whole)


def _in_one_rule(steps: Sequence[Step], whole: Patch) -> Iterator[Revision]:
    """A value that was added to several rules, in one that their elements share."""
    added = {key: step.view for step in steps for key in step.patch if key.authored is None and not key.origin}
    for key, view in added.items():
        for shared in (
            x for x in view.stylist.cascade.broader(key) if x not in whole and not is_reset(x.place.selector)
        ):
            alike = [x for x in added if (x.property, whole[x]) == (key.property, whole[key])]
            alike = [x for x in alike if {*x.slots} <= {*shared.slots}]
            if len(alike) > 1:
                saving = sum(price_of({x: ""}) for x in alike) - price_of({shared: ""})
                yield revision({x: {} for x in alike} | {key: {shared: whole[key]}}, saving, is_silent=True)


def _at_owners(steps: Sequence[Step], whole: Patch) -> Iterator[Revision]:
    """One value in the rule or the variable that some edits override, where they give all its elements about that."""
    overriding: dict[tuple[Declaration, float], list[Declaration]] = {}
    for view, key in ((step.view, key) for step in steps for key in step.patch):
        cascade = view.stylist.cascade
        owner = cascade.variable(view.snapshot, key) if key.authored else cascade.winner(key.slots[0], key.effect)
        if owner and not owner.is_reset and owner != key and (owner in whole) == bool(key.authored):
            overriding.setdefault((owner, view.snapshot.rem), []).append(key)
    for (owner, rem), keys in overriding.items():
        for value in dict.fromkeys(whole[key] for key in keys):
            length = absolute(value, rem) if owner.row.is_spacing else None
            near = [x for x in keys if length and abs((absolute(whole[x], rem) or 0) - length) <= 2]
            alike = near or [x for x in keys if whole[x] == value]
            if {slot for key in alike for slot in key.slots} >= {*owner.slots}:
                size = absolute(value, rem) if (owner.authored or "").endswith("rem") else None
                instead = {owner: Unit("{}rem", rem).typed(size) if size else value}
                changes: dict[Declaration, Patch] = {key: {} for key in alike}
                changes |= {owner if owner in whole else alike[0]: instead}
                saving = len(alike) * PRICES["a new declaration"] - PRICES["a declaration"]
                yield revision(changes, saving, is_silent=not near)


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
        return revision({each: {each: value} for each in self.keys}, saving)

    def dropped(self) -> Revision:
        return revision({each: {} for each in self.keys}, self.price + self.at(0).saving)

    def near(self, reach: int = REACH) -> set[float]:
        """A wider box could overflow a window that no comp shows, and a lower one could cut its words."""
        row, start = self.keys[0].row, round(self.size)
        is_height = row.role == "size" and not row.is_width
        sizes = range(start - reach * (not is_height), start + 1 + reach * (not row.is_width))
        return {x for x in sizes if (x >= REACH or x == 0) and (abs(x - start) <= 2 or oddness(x) < oddness(self.size))}


def roundings(search: Search) -> Iterator[Revision]:
    """For an export, whose lengths are measured only to a pixel or so: fewer, rounder and more even ones."""
    yield from drops(search)
    lengths = _lengths([each for each in search.steps if each.aspect == "layout"])
    for each in lengths:
        yield each.dropped()
        yield from map(each.at, each.near() - {each.size})
    for one, other in permutations(lengths, 2):
        first, second = one.keys[0], other.keys[0]
        is_twin = first.row.axis == second.row.axis or (first.authored and first.authored == second.authored)
        is_twin = is_twin and (first.rule_key, first.row.role) == (second.rule_key, second.row.role)
        is_rival = first.competes_with(second) or (first.row.is_width and second.row.is_width)
        for size in sorted(other.near() & one.near(2 * REACH)):
            if is_twin and first.row.is_spacing and one.size < other.size:
                is_lopsided = first.row.axis == second.row.axis == ACROSS and other.size - one.size < LEAST_SPACE
                saving = PRICES["the same, left and right" if is_lopsided else "two sides that are nearly alike"]
                yield _both(one.at(size), other.at(size), saving)
            elif is_rival and not set(first.slots).isdisjoint(second.slots):
                yield _both(one.at(size), other.dropped())


def _both(one: Revision, other: Revision, saving: float = 0) -> Revision:
    return Revision(one.changes | other.changes, one.saving + other.saving + saving)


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
