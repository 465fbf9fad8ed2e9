"""What solvers propose. Only the search tries, keeps or drops it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from makeready.css.values import Unit
from makeready.judge.differences import Discrepancy
from makeready.judge.scene import model_of
from makeready.judge.verdict import Verdict
from makeready.page.snapshot import Node
from makeready.repair.cascade import Cascade, Declaration
from makeready.repair.objective import View
from makeready.repair.prices import LEAST_SPACE, PRICES, LengthContext, length_price, price_of
from makeready.repair.trial import Patch, Stylist

# In pixels: how far past its measured value a length may go.
LEEWAY = 8


@dataclass(frozen=True, eq=False)
class Candidate:
    patch: Patch
    reason: object = None
    """The difference that asks for it."""
    surcharge: float = 0
    is_measured: bool = False
    """Whether it gives the judge's value to a declaration that the judge names."""

    @property
    def price(self) -> float:
        return price_of(self.patch) + self.surcharge

    @property
    def is_keyword(self) -> bool:
        return all(value in key.row.keywords for key, value in self.patch.items())


class Follower(NamedTuple):
    """A length that changes with another, by `slope` pixels for each."""

    declaration: Declaration
    start: float
    slope: float
    unit: Unit


@dataclass(frozen=True, eq=False)
class Parameter:
    """A length, or a few that people keep equal, whose value the measured distances give."""

    declarations: list[Declaration]
    start: float
    """In pixels, under the present patch."""
    unit: Unit
    reason: Discrepancy
    setting: LengthContext
    surcharge: float = 0
    measured: float | None = None
    """The judge's value for it."""
    follower: Follower | None = None

    @property
    def least(self) -> float:
        row = self.declarations[0].row
        if row.role != "leading":
            return row.least
        return max(0.6 * self.start * (self.measured is None), self.setting.em * (0.75 if self.setting.is_exact else 1))

    @property
    def bounds(self) -> tuple[float, float]:
        """Other edits may have done a part of the way. Beyond the measurement, it would make up for another fault."""
        row = self.declarations[0].row
        if self.measured is None or self.setting.is_exact or not (row.is_spacing or row.role == "size" or row.is_width):
            return self.least, inf
        leeway = LEEWAY * (1 if row.is_spacing else 4)
        return max(min(self.start, self.measured - leeway), self.least), max(self.start, self.measured + leeway)

    @property
    def is_guessed(self) -> bool:
        """Whether neither the source declares it nor the judge has measured it."""
        return self.measured is None and self.declarations[0].authored is None

    @property
    def is_named(self) -> bool:
        """Whether the source declares it and the judge has measured it."""
        return self.measured is not None and self.declarations[0].authored is not None

    def price_at(self, length: float) -> float:
        """Beside that of where it is written."""
        is_half = (
            length % 1
            and length >= LEAST_SPACE
            and self.unit.typed(length).endswith("px")
            and not self.setting.origin % 1
        )
        price = self.surcharge + length_price(self.declarations, length, self.setting)
        return price + (PRICES["half a pixel"] if is_half else 0)

    def offer(self, length: float) -> Candidate:
        is_measured = self.is_named and abs(length - (self.measured or 0)) <= 1
        return Candidate(self.at(length), self.reason, self.price_at(length), is_measured)

    def at(self, length: float) -> dict[Declaration, str]:
        patch = dict.fromkeys(self.declarations, self.unit.typed(length))
        if other := self.follower:
            patch[other.declaration] = other.unit.typed(round(other.start + other.slope * (length - self.start)))
        return patch


def declarations_of(proposal: Candidate | Parameter) -> Iterable[Declaration]:
    if isinstance(proposal, Candidate):
        return proposal.patch
    return [*proposal.declarations, *([proposal.follower.declaration] if proposal.follower else [])]


def competes(proposal: Candidate | Parameter, others: Collection[Declaration]) -> bool:
    return any(one.competes_with(other) for one in declarations_of(proposal) for other in others)


@dataclass(frozen=True, eq=False)
class Case:
    """One view as a solver sees it."""

    view: View
    verdict: Verdict
    """Of the page with the present patch."""
    differences: list[Discrepancy]
    """Those to mend."""
    stylist: Stylist
    """Under the present patch."""

    @property
    def cascade(self) -> Cascade:
        return self.stylist.cascade

    @property
    def is_exact(self) -> bool:
        return self.verdict.is_exact

    def has_lines(self, block: int) -> bool:
        """Whether its words take several."""
        words = self.view.snapshot.words_within.get(block, ())
        return bool(words) and min(x.baseline for x in words) < max(x.baseline - x.ink.height / 2 for x in words)

    def in_flow(self, node: Node) -> list[Node]:
        """Its children that take up room."""
        children = self.view.snapshot.children.get(node.id, ())
        return [x for x in children if x.shown and x.box.area and model_of(x).in_flow]

    def is_item(self, node: Node) -> bool:
        return node.parent is not None and self.view.snapshot.nodes[node.parent].display.endswith(("flex", "grid"))

    def has_room(self, node: int) -> bool:
        """Whether it can be narrower than its parent. On a block that fills it, an `auto` margin is only 0."""
        own = self.view.snapshot.nodes[node]
        is_sized = model_of(own).sizes[0] or any(self.cascade.winner((node, ""), x) for x in ("width", "max-width"))
        return bool(is_sized or own.media or "table" in own.display or self.is_item(own))

    def is_bar(self, node: Node) -> bool:
        """Whether it fills a part of a track, which its percentage says."""
        is_plain = node.paints and not (node.media or node.id in self.view.snapshot.words_within or self.in_flow(node))
        return is_plain and 0 < model_of(node).width_share < 1

    def would_collapse(self, height: Declaration) -> bool:
        """Whether one of its elements needs it: it is empty, or a positioned box in it ends below all the rest."""
        snapshot = self.view.snapshot
        for box in (snapshot.nodes[x] for x, _ in height.slots if x in snapshot.nodes and snapshot.nodes[x].box.area):
            words = (x for x in snapshot.words_within.get(box.id, ()) if snapshot.block_of(x.node) is box)
            ends = [x.box.bottom for x in words] + [x.box.bottom for x in self.in_flow(box)]
            placed = (x for x in snapshot.children.get(box.id, ()) if x.shown and not model_of(x).in_flow)
            if not (ends or box.media or box.pseudos) or any(
                max(ends, default=0) + LEEWAY < x.box.bottom <= box.box.bottom + 1 and self.has_lines(x.id)
                for x in placed
            ):
                return True
        return False

    def growth(self, node: int, axis: int) -> float | None:
        """How much larger it is in the comp, if both its edges were found there, or one is the picture's."""
        edges = self.verdict.pairs.edges.get(node, {}) if self.verdict.pairs else {}
        edges = edges if self.view.snapshot.nodes[node].box.edges[axis] else {axis: 0} | edges
        return edges[axis + 2] - edges[axis] if {axis, axis + 2} <= edges.keys() else None

    def before(self, node: int) -> list[int]:
        """The box that it follows, if any. The first thing in a section follows the section before it."""
        snapshot = self.view.snapshot
        lineage = snapshot.lineage(node)
        earlier = ([x.id for x in snapshot.children[y.parent] if x.id < y.id and x.box.area] for y in lineage)
        return next(filter(None, earlier), [])[-1:]

    def around(self, difference: Discrepancy, above: int) -> list[int]:
        """Its elements, those of the spaces that could be at fault instead, their neighbors, and `above` ancestors."""
        snapshot, found = self.view.snapshot, [*difference.nodes[:2]]
        found += [node for each in difference.measurements for node, _ in each.rivals[:12]]
        for node in difference.nodes[:2]:
            lineage = list(snapshot.lineage(node))
            found += [each.id for each in lineage[1 : 1 + above]]
            found += [each.id for each in snapshot.children.get(node, ())[:6]]
            if difference.first.is_layout_mode():
                inner = (
                    x for each in snapshot.children.get(node, ())[:6] for x in snapshot.children.get(each.id, ())[:2]
                )
                found += [each.id for each in inner]
            siblings = [each.id for each in snapshot.children[lineage[0].parent]] if lineage else [node]
            found += siblings[max(0, siblings.index(node) - 1) : siblings.index(node) + 2]
            found += self.before(node)
        return [each for each in dict.fromkeys(found) if each in snapshot.nodes]
