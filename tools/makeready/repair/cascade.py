"""Which declarations style the page, and where a new one could go."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from makeready.browser import repair_scripts as scripts
from makeready.browser.page import LivePage
from makeready.browser.sheets import sheet_texts
from makeready.css.properties import (
    PHYSICAL,
    PROPERTIES,
    STORED_AS,
    Property,
    is_custom,
    longhands,
    property_of,
    telling_part,
)
from makeready.css.selectors import is_reset
from makeready.css.shorthands import overlaps
from makeready.css.style_target import Slot
from makeready.css.values import Rgba, number_and_unit
from makeready.page.snapshot import Snapshot

_WHOLE_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,\s*(.*))?\)")


@dataclass(frozen=True)
class Place:
    """A rule that the patch can hold."""

    selector: str
    wrappers: tuple[str, ...] = ()
    important: bool = False
    host: str = ""
    """The tag of the component in whose shadow tree it stands."""
    guards: tuple[str, ...] = field(default=(), compare=False)
    """Media queries that keep the patch, which comes last, from beating the rules for other views."""
    rule: str | None = field(default=None, compare=False)
    inline: bool = field(default=False, compare=False)
    size: int = field(default=1, compare=False)
    """How many longhands the rule has."""
    lone: bool = field(default=False, compare=False)
    """It singles out one of several elements that were written alike."""

    @property
    def is_new(self) -> bool:
        """An empty rule of the author's counts as theirs."""
        return not self.rule and bool(self.size)

    @classmethod
    def parse(cls, found: scripts.FoundPlace) -> Self:
        return cls(**{name: getattr(found, name) for name in cls.__dataclass_fields__})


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
    logical: str | None = field(default=None, compare=False)
    """Its name in the sheet, where that is not `property`."""
    origin: "Declaration | None" = field(default=None, compare=False)
    """If it was put under a query or a state: as it was proposed."""

    @classmethod
    def parse(cls, found: scripts.FoundDeclaration, property: str) -> Self:
        logical = found.name if found.name != found.property else None
        return cls(Place.parse(found), property, found.slots, found.authored, found.order, None, found.idle, logical)

    def setting(self, property: str) -> "Declaration":
        """Another property, added in the same place."""
        origin = self.origin and self.origin.setting(property)
        return Declaration(self.place, property, self.slots, order=self.order, origin=origin)

    @cached_property
    def is_reset(self) -> bool:
        """A reset is no place for one element's spacing, although it may move only that one on this page."""
        return self.authored in ("0", "0px", "0%", "inherit") and is_reset(self.place.rule or "")

    @cached_property
    def effect(self) -> str:
        return self.stands_for or self.property

    @cached_property
    def row(self) -> Property:
        return property_of(self.effect)

    @cached_property
    def rule_key(self) -> object:
        """The same for declarations that stand, or would stand, in one rule."""
        return self.place if self.order < 0 else self.order

    def has_several_sizes(self, snapshot: Snapshot, *, with_heirs: bool = False) -> bool:
        """Whether its elements differ in font size, or they and the texts that inherit it."""
        nodes = {node for node, _ in self.slots if node in snapshot.nodes}
        if with_heirs and self.row.inherited:
            nodes |= {word.node for node in nodes for word in snapshot.words_within.get(node, ())}
        return len({snapshot.nodes[each].em for each in nodes}) > 1

    def competes_with(self, other: "Declaration") -> bool:
        return overlaps(self.effect, other.effect) and not set(self.slots).isdisjoint(other.slots)

    def sets_part_of(self, other: "Declaration") -> bool:
        return self.property == other.property or overlaps(self.property, other.property)


class Cascade:
    def __init__(self, page: LivePage, declarations: list[Declaration], tokens: list[scripts.FoundToken]) -> None:
        self._page = page
        self.declarations = [each for each in declarations if not is_custom(each.property)]
        self.colors: dict[str, Rgba] = {each["name"]: each["color"] for each in tokens if each["color"]}
        self.tokens = {each["name"]: each["value"] for each in tokens if not each["color"]}
        self.spellings = Counter(value for _, value in {(each.order, each.authored) for each in declarations})
        """How many rules write each value."""
        self._winners = {(slot, each.property): each for each in declarations for slot in each.slots}
        self._new: dict[tuple[Slot, str], list[Declaration]] = {}

    @classmethod
    async def read(cls, page: LivePage, properties: Iterable[str] = PROPERTIES) -> Self:
        """Read it before any patch is applied, and after the snapshot."""
        if foreign := await sheet_texts(page, await scripts.read_cascade(page, {}, PHYSICAL)):
            await scripts.read_cascade(page, foreign, PHYSICAL)
        names = {STORED_AS.get(name, name): name for name in properties}
        found = await scripts.read_declarations(page, list(names))
        declarations = [Declaration.parse(each, names.get(each.property, each.property)) for each in found]
        return cls(page, declarations, await scripts.read_tokens(page))

    @cached_property
    def prefers_rem(self) -> bool:
        """Whether the sheet writes most of its spacing and type sizes in rem."""
        sized = (each for each in self.declarations if each.row.is_spacing or each.row.role == "type-size")
        lengths = (number_and_unit(value) for _, value in {(each.order, each.authored) for each in sized})
        units = Counter(unit for number, unit in filter(None, lengths) if number)
        return units["rem"] > units["px"]

    @cached_property
    def prefers_logical(self) -> bool:
        spacing = [each for each in self.declarations if each.row.role in ("margin", "padding") and not each.is_reset]
        return 2 * len({each.order for each in spacing if each.logical}) > len({each.order for each in spacing})

    def logical_name(self, property: str) -> str:
        """As this sheet's own declarations show that the sides fall, which differs in right-to-left text."""
        twin = PROPERTIES[property].twins[0]
        is_mirrored = any(each.logical and PHYSICAL[each.logical] != each.property for each in self.declarations)
        if is_mirrored and "inline" in twin:
            return twin.replace("start", "end") if twin.endswith("start") else twin.replace("end", "start")
        return twin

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
        row = PROPERTIES.get(declaration.property)
        names = longhands(row.alike) if row and row.alike else (declaration.property,)
        if declaration.authored is None:
            return [declaration.setting(name) for name in names]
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

    async def additions(self, asked: Iterable[tuple[Slot, str]]) -> dict[tuple[Slot, str], list[Declaration]]:
        """For each element and property, declarations that could be added to style it, in its own rules first."""
        wanted = list(dict.fromkeys(asked))
        if fresh := [each for each in wanted if each not in self._new]:
            found = await scripts.find_new_places(self._page, [(*slot, telling_part(name)) for slot, name in fresh])
            places = [(Place.parse(each), each) for each in found["places"]]
            for (slot, name), chosen in zip(fresh, found["chosen"], strict=True):
                owner = self.winner(slot, name)
                self._new[slot, name] = [
                    Declaration(place, name, each.slots, order=each.order)
                    for place, each in map(places.__getitem__, chosen)
                    if not (owner and (owner.order == each.order or owner.place == place))
                ]
        return {each: self._new[each] for each in wanted}

    def broader(self, added: Declaration) -> list[Declaration]:
        """Of the additions that were found so far: those that would style its elements and others."""
        known = (each for slot in added.slots for each in self._new.get((slot, added.property), ()))
        return [each for each in dict.fromkeys(known) if {*each.slots} > {*added.slots}]

    async def ways(self, asked: Sequence[tuple[Slot, str]]) -> list[list[Declaration]]:
        """For each element and property: the declaration that sets it there, if any, then those that could."""
        added = await self.additions(asked)
        return [[*filter(None, [self.winner(*each)]), *added[each]] for each in asked]
