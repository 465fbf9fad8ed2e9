"""Which declarations style the page, and where a new one could go."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from makeready.browser.page import LivePage
from makeready.browser.sheets import sheet_texts
from makeready.css.properties import PROPERTIES, Property, longhands, property_of
from makeready.css.values import Rgba
from makeready.match.style_target import Slot
from makeready.page.snapshot import Snapshot

_WHOLE_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,\s*(.*))?\)")


@dataclass(frozen=True)
class Place:
    """A rule that the patch can hold."""

    selector: str
    wrappers: tuple[str, ...] = ()
    important: bool = False
    rule: str | None = field(default=None, compare=False)
    inline: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Declaration:
    """One that the page has, or, with no `authored` value, one that it could be given."""

    place: Place
    property: str
    slots: tuple[Slot, ...] = field(compare=False)
    authored: str | None = field(default=None, compare=False)
    order: int = field(default=-1, compare=False)
    stands_for: str | None = field(default=None, compare=False)
    """For a custom property, the property that takes its value."""
    idle: tuple[str, ...] = field(default=(), compare=False)
    """Where the value is plain: the custom properties that its rule sets and does not use, if they could stand here."""

    @classmethod
    def parse(cls, found: dict[str, Any], property: str) -> Self:
        place = Place(
            found["selector"], tuple(found["wrappers"]), found["important"], found["rule"], found.get("inline", False)
        )
        slots = tuple((node, pseudo) for node, pseudo in found["slots"])
        idle = tuple(found.get("idle", ()))
        return cls(place, property, slots, found.get("authored"), found.get("order", -1), idle=idle)

    @cached_property
    def effect(self) -> str:
        return self.stands_for or self.property

    @cached_property
    def row(self) -> Property:
        return property_of(self.effect)

    @cached_property
    def rule_key(self) -> object:
        """The same for declarations that stand, or would stand, in one rule."""
        return self.place if self.authored is None else self.order

    def competes_with(self, other: "Declaration") -> bool:
        return self.effect == other.effect and not set(self.slots).isdisjoint(other.slots)

    @cached_property
    def price(self) -> float:
        """How reluctant a reviewer would be to see it changed or added."""
        if self.stands_for:
            return 0.8
        if self.authored is not None:
            return 1
        return (1.5 if self.place.rule else 2) + 0.6 * (":" in self.place.selector) + 0.5 * self.place.important


class Cascade:
    def __init__(self, page: LivePage, declarations: list[Declaration], tokens: list[dict[str, Any]]) -> None:
        self._page = page
        self.declarations = [each for each in declarations if not each.property.startswith("--")]
        self.colors: dict[str, Rgba] = {each["name"]: each["color"] for each in tokens if "color" in each}
        self.lengths: dict[str, str] = {each["name"]: each["value"] for each in tokens if "value" in each}
        self.spellings = Counter(value for _, value in {(each.order, each.authored) for each in declarations})
        """How many rules write each value."""
        self._winners = {(slot, each.property): each for each in declarations for slot in each.slots}
        self._new: dict[tuple[int, str], list[Declaration]] = {}

    @classmethod
    async def read(cls, page: LivePage, properties: Iterable[str] = PROPERTIES) -> Self:
        """Read it before any patch is applied, and after the snapshot."""
        if foreign := await sheet_texts(page, await page.run("cascade", {"foreign": {}})):
            await page.run("cascade", {"foreign": foreign})
        declarations = [
            Declaration.parse(each, each["property"]) for each in await page.run("declarations", list(properties))
        ]
        return cls(page, declarations, await page.run("tokens"))

    def winner(self, slot: Slot, property: str) -> Declaration | None:
        return self._winners.get((slot, property))

    def owners(self, snapshot: Snapshot, slot: Slot, property: str) -> Iterator[Declaration]:
        """The declarations that give `slot` its value, nearest first: the ancestors' too if it is inherited."""
        inherited = property_of(property).inherited
        above = [(node.id, "") for node in snapshot.lineage(slot[0])] if inherited else []
        for each in dict.fromkeys([slot, *above]):
            if found := self.winner(each, property):
                yield found

    def with_siblings(self, declaration: Declaration) -> list[Declaration]:
        """All the corners, or all the sides, that the same rule sets alike."""
        names = longhands(property_of(declaration.property).alike or declaration.property)
        if declaration.authored is None:
            return [Declaration(declaration.place, name, declaration.slots) for name in names]
        key = declaration.order, declaration.authored
        alike = [each for each in self.declarations if (each.order, each.authored) == key and each.property in names]
        return alike or [declaration]

    def variable(self, snapshot: Snapshot, declaration: Declaration) -> Declaration | None:
        """The custom property that holds the declaration's whole value, through any aliases."""
        found, value = None, declaration.authored
        for _ in range(6):
            if not (used := _WHOLE_VARIABLE.fullmatch(value or "")):
                break
            owner = next(self.owners(snapshot, declaration.slots[0], used[1]), None)
            if owner is None or owner.authored == "initial":
                value = used[2]
                continue
            found, value = owner, owner.authored
        if found is None:
            return None
        return Declaration(
            found.place, found.property, declaration.slots, found.authored, found.order, declaration.property
        )

    async def additions(self, asked: Iterable[tuple[int, str]]) -> dict[tuple[int, str], list[Declaration]]:
        """For each (element, property), declarations that could be added to style it. The last is for it alone."""
        wanted = list(dict.fromkeys(asked))
        if fresh := [each for each in wanted if each not in self._new]:
            for (node, property), places in zip(fresh, await self._page.run("new_places", fresh), strict=True):
                self._new[node, property] = [Declaration.parse(each, property) for each in places]
        return {each: self._new[each] for each in wanted}
