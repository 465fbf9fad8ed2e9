"""The declarations through which an author would give some elements a value."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from makeready.css.properties import property_of
from makeready.page.snapshot import Snapshot
from makeready.repair.cascade import Cascade, Declaration
from makeready.usability.faults import ShownText
from makeready.usability.wants import WantedStyle

MOST_RULES = 8
# A rule that others share is changed if this many of the texts that it styles are at fault.
SHARE_AT_FAULT = 0.6
PAINTS = ("color", "background-color", "border-top-color", "border-bottom-color")


@dataclass(frozen=True)
class OwningRules:
    cascade: Cascade
    snapshot: Snapshot
    texts: Sequence[ShownText]

    async def of(self, want: WantedStyle) -> list[Declaration]:
        """As few as reach all its elements that are displayed. Empty if that takes too many."""
        left, found = [node for node in want.nodes if node in self.snapshot.nodes], list[Declaration]()
        while left and len(found) < MOST_RULES:
            home = self._shared(left[0], want) or await self._own(left[0], want)
            if home is None:
                break
            found.append(self._variable(home, want) or home)
            reached = {node for node, _ in home.slots}
            left = [node for node in left[1:] if node not in reached and self._owner(node, want) != home]
        return [] if left else found

    def _owner(self, node: int, want: WantedStyle) -> Declaration | None:
        """The browser's own sheet may stand between an element and the rule that it would inherit from."""
        if not (row := property_of(want.property)).inherited:
            return self.cascade.winner((node, ""), want.property)
        looks = [(x, x.color if row.is_ink else x.font.size) for x in self.snapshot.lineage(node)]
        heirs = takewhile(lambda each: each[1] == looks[0][1], looks)
        owners = (self.cascade.winner((each.id, ""), want.property) for each, _ in heirs)
        return next((each for each in owners if each and each.authored not in ("inherit", "currentcolor")), None)

    def _shared(self, node: int, want: WantedStyle) -> Declaration | None:
        """The declaration that the element has its value from, unless that mostly styles what is right."""
        owner = self._owner(node, want)
        if owner is None or owner.is_reset:
            return None
        styled = {each for each, _ in owner.slots}
        if property_of(want.property).inherited and self.texts:
            styled = {each.node for each in self.texts if self._owner(each.node, want) == owner}
        return owner if len(styled & {*want.nodes}) >= SHARE_AT_FAULT * len(styled) else None

    async def _own(self, node: int, want: WantedStyle) -> Declaration | None:
        """A rule for the most of the wanted elements, and for no others."""
        (owners,) = (await self.cascade.additions([((node, ""), want.property)])).values()
        fitting = [each for each in owners if {node for node, _ in each.slots} <= {*want.nodes}]
        return max(fitting, key=lambda each: len(each.slots), default=next(reversed(owners), None))

    def _variable(self, home: Declaration, want: WantedStyle) -> Declaration | None:
        """A custom property is changed if it colors nothing but text, and mostly the text at fault."""
        found = self.cascade.variable(self.snapshot, home) if property_of(want.property).is_ink else None
        users = [x for x in self.cascade.declarations if found and f"var({found.property}" in (x.authored or "")]
        styled = {each.node for each in self.texts if self._owner(each.node, want) in users}
        is_at_fault = len(styled & {*want.nodes}) >= SHARE_AT_FAULT * len(styled)
        return found if users and is_at_fault and all(each.row.is_ink for each in users) else None
