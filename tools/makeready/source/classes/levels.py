"""Choose where a class is changed: in a shared component or variant if all its uses are wrong, else at the use."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from makeready.models.base import quoted
from makeready.models.offers import Placement, Spot
from makeready.models.repair import Source
from makeready.source.code.class_lists import (
    ClassList,
    class_attributes,
    class_lists,
    merges_classes,
    passes_classes_on,
)
from makeready.source.code.stretches import stretches_of
from makeready.source.code.tags import Tag
from makeready.source.job import Job
from makeready.source.sites import elsewhere
from makeready.source.tailwind.names import selector_of

_JOINERS = ("cn", "clsx", "cx", "classNames", "twMerge")
SHARED = "The same markup draws elements that are right, so a change here would harm them. Give this one a condition."


@dataclass(frozen=True)
class ClassSlot:
    """A place for a class: a tag of the element's trace and, if it has one, a list that the element gets."""

    depth: int
    tag: Tag | None
    classes: ClassList | None = None
    rivals: tuple[ClassList, ...] = ()

    @property
    def name(self) -> str | None:
        if not self.tag:
            return None
        keys = self.classes.code.keys if self.classes and self.classes.code else []
        if "variants" in keys[:-2]:
            return f"{self.tag.component} {keys[-2]}={keys[-1]}"
        return self.tag.label


@dataclass(frozen=True)
class ClassChange:
    source: Source
    spot: Spot | None = None
    name: str | None = None
    instead: dict[str, str] = field(default_factory=dict)
    """As in a placement."""


def placement_of(job: Job, changes: Sequence[ClassChange]) -> Placement:
    """All of them or none."""
    refusal = next((each for each in changes if each.spot is None), None)
    first, swaps = refusal or changes[0], dict.fromkeys(each.source.swap for each in changes if each.source.swap)
    spots = [] if refusal else list({each.spot.model_dump_json(): each.spot for each in changes if each.spot}.values())
    return job.placed(first.source.model_copy(update={"swap": ", ".join(swaps) or None}), spots, first.name)


@dataclass
class Levels:
    """`displaces` says whether tailwind-merge drops its second class for its first."""

    job: Job
    displaces: Callable[[str, str], bool] = lambda *_: False
    _slots: dict[int, list[ClassSlot]] = field(default_factory=dict)

    def tags(self, element: int) -> list[Tag]:
        """Those of its trace whose classes reach it."""
        tags = self.job.around.sites.trace(element).tags
        stops = (at for at, tag in enumerate(tags) if not passes_classes_on(tag) and not _is_slot(tags, at))
        return tags[: next(stops, len(tags)) + 1]

    def slots(self, element: int) -> list[ClassSlot]:
        """The lists that the element gets classes from, in the order in which they are joined."""
        if element not in self._slots:
            self._slots[element] = [
                slot for depth, tag in enumerate(self.tags(element)) for slot in self._active(element, depth, tag)
            ]
        return self._slots[element]

    def _active(self, element: int, depth: int, tag: Tag) -> Iterator[ClassSlot]:
        present = self.job.probe.elements[element].classes
        given = {each.content.words for call in self.tags(element) for each in call.attributes}
        words = {
            each for above in self.job.probe.lineage(element)[:3] for each in self.job.probe.words_within(above)[:8]
        }

        def fit(each: ClassList) -> tuple[int, ...]:
            absent = [name for name in each.names if name not in present]
            unexplained = sum(not any(self.displaces(kept, name) for kept in present) for name in absent)
            keys, beside = each.code.keys[-1:] if each.code else [], _strings_beside(each)
            return -unexplained, not given.isdisjoint(keys), -len(absent), len(words & beside), len(each.names)

        lists = class_lists(tag, self.job.around.values)
        fits = {each: fit(each) for each in lists}
        for each in lists:
            others = [
                other for other in lists if each.choice and other.choice == each.choice and other.code != each.code
            ]
            may_be_idle = each.is_optional and (
                fits[each][0] < 0 or not (fits[each][1] or set(each.names) & set(present))
            )
            if not may_be_idle and not any(other.names and fits[other] > fits[each] for other in others):
                yield ClassSlot(
                    depth, tag, each, tuple(other for other in others if other.names == {} or fits[other] == fits[each])
                )

    def holder(self, element: int, name: str) -> ClassSlot | None:
        """Where the element gets a class from. Of two places the later counts, as it does for tailwind-merge."""
        holding = [each for each in self.slots(element) if each.classes and name in each.classes.names]
        return holding[-1] if holding else None

    def dropped(self, element: int, name: str) -> list[str]:
        """The classes that would come back if `name` were gone."""
        present = self.job.probe.elements[element].classes
        written = (each for slot in self.slots(element) if slot.classes for each in slot.classes.names)
        return [each for each in written if each not in present and self.displaces(name, each)]

    def swap(
        self,
        element: int,
        old: str,
        new: list[str],
        restyled: Callable[[list[int]], Iterable[int]],
        override: Callable[[bool], list[str]],
    ) -> ClassChange:
        """`restyled` says which elements a change of `old` on some would touch.

        `override` gives the classes that do the same from a call site, with tailwind-merge or without.
        """
        swap = f"{old} -> {' '.join(new)}" if new else f"remove {old}"
        slot = self.holder(element, old) or self._anywhere(element, old)
        if not slot or not slot.classes:
            return self._untraced(element, swap)
        holders = ((each, self.holder(each, old)) for each in self._having(old))
        users = [
            each for each, other in holders if other and other.classes and other.classes.stretch == slot.classes.stretch
        ]
        start, end = slot.classes.names[old]
        if self.job.may_restyle(restyled(users)):
            return self._written(element, slot, start, end, new, swap)
        tags = self.tags(element)
        for depth in range(slot.depth + 1, len(tags)):
            if self.job.may_restyle(
                restyled([each for each in self.job.around.sites.twins(element, tags[depth]) if each in users])
            ):
                merges = any(merges_classes(each, self.job.around.values) for each in tags[:depth])
                return self._added(element, self._own_slot(element, depth), override(merges))
        return _refusal(slot.classes.stretch.file.source(start, SHARED), swap, slot.name)

    def add(
        self, element: int, new: list[str], belongs: Callable[[ClassList], bool], *, places_it: bool
    ) -> ClassChange:
        """`belongs` says whether a list sets the same property. A class that `places_it` is for the user to give."""
        tags, slots = self.tags(element), self.slots(element)
        if not tags:
            return self._untraced(element, f"add {' '.join(new)}")
        values, sites = self.job.around.values, self.job.around.sites
        optional = [each for each in slots if each.classes and each.classes.is_optional and each.tag]
        # The other variants of a table show what belongs in this one.
        likely = [
            each
            for each in optional
            if each.tag
            and each.classes
            and any(
                other.choice and other.choice == each.classes.choice and belongs(other)
                for other in class_lists(each.tag, values)
            )
        ]
        own = [self._own_slot(element, depth) for depth in range(len(tags))]
        calls = {tuple(self.tags(each)[1:2]) for each in self.job.wanted}
        is_one_use = len(calls) == 1 and len(tags) > 1 and (places_it or len(sites.tags_named(tags[1].name)) > 1)
        for slot in [*likely, *(own[1:] if is_one_use else own[:1]), *optional, *own]:
            users = sites.twins(element, slot.tag) if slot.tag else []
            if slot.classes and slot.classes.is_optional:
                users = [each for each in users if any(other.classes == slot.classes for other in self.slots(each))]
            if self.job.may_restyle(users):
                return self._added(element, slot, new)
        return _refusal(tags[-1].source(SHARED), f"add {' '.join(new)}", own[-1].name)

    def _having(self, name: str) -> list[int]:
        return [number for number, each in enumerate(self.job.probe.elements) if name in each.classes]

    def _own_slot(self, element: int, depth: int) -> ClassSlot:
        """The list that a tag always gives: the fullest that it spells out."""
        always = [
            each
            for each in self.slots(element)
            if each.depth == depth and each.classes and not each.classes.is_optional
        ]
        fullest = max(always, key=lambda each: len(each.classes.names) if each.classes else 0, default=None)
        return fullest or ClassSlot(depth, self.tags(element)[depth])

    def _anywhere(self, element: int, name: str) -> ClassSlot | None:
        """A string of a script that holds only classes of the element, as one that builds it by hand has."""
        present = set(self.job.probe.elements[element].classes)
        documents, tags = self.job.around.values.documents, self.job.around.sites.trace(element).tags
        reach = documents.reached_from(each.file for each in tags)
        near = (each for each in documents.mentioning(name) if each in reach or not tags)
        strings = (each for document in near for each in document.find("string", "template_string"))
        lists = [
            ClassList(stretch, code)
            for code in strings
            if name in code.text and not (code.parent and code.parent.kind == "jsx_attribute")
            for stretch in stretches_of(code)
        ]
        lists = [each for each in lists if name in each.names and set(each.names) <= present]
        fullest = [each for each in lists if len(each.names) == max(len(other.names) for other in lists)]
        return ClassSlot(0, None, fullest[0], tuple(fullest[1:])) if fullest else None

    def _untraced(self, element: int, swap: str) -> ClassChange:
        trace = self.job.around.sites.trace(element)
        note = f"Change it where the markup of {quoted(self.job.edit.subject)} is written."
        note = "This tag does not spell the class out. Change it where it is put together." if trace.tags else note
        return _refusal(trace.source(note), swap, trace.label)

    def _added(self, element: int, slot: ClassSlot, new: list[str]) -> ClassChange:
        swap, classes = f"add {' '.join(new)}", slot.classes
        if classes and classes.names:
            # One property has one class for each variant.
            if old := next((x for x in classes.names if any(self._repeats(each, x) for each in new)), None):
                return self._written(element, slot, *classes.names[old], new, f"{old} -> {' '.join(new)}")
            plain = [each for each in classes.names if ":" not in each and ":" not in new[0]]
            anchor = (plain or list(classes.names))[-1]
            return self._written(element, slot, *classes.names[anchor], [anchor, *new], swap)
        assert slot.tag
        if not (found := _first_class(slot.tag, classes)):
            return self._untraced(element, swap)
        spot = slot.tag.file.spot("replace", found[0], found[0], text=" ".join(new), frame=found[1])
        return self._checked(element, slot, new, swap, spot, slot.tag.source())

    def _repeats(self, name: str, other: str) -> bool:
        return self.displaces(name, other) and self.displaces(other, name)

    def _written(self, element: int, slot: ClassSlot, start: int, end: int, new: list[str], swap: str) -> ClassChange:
        assert slot.classes
        file, quote = slot.classes.stretch.file, ""
        if slot.classes.is_bare and file.text.endswith("class:", 0, start):
            if len(new) != 1 or file.text[end] != "=":
                note = "A `class:` directive holds one class. Write it by hand."
                return _refusal(file.source(start, note), swap, slot.name)
        elif slot.classes.is_bare:
            quote = "'" if slot.classes.code else '"'
        spot = file.spot(
            "swap", start, end, classes=" ".join(new), quote=quote, is_addition=file.text[start:end] in new
        )
        if not new and slot.tag and slot.classes.is_literal and len(slot.classes.names) == 1:
            alone = (
                each for each in class_attributes(slot.tag) if each.start < start < each.end and not each.content.holes
            )
            spot = next((file.spot("replace", len(file.text[: each.start].rstrip()), each.end) for each in alone), spot)
        elif not new and quote:
            spot = file.spot("replace", start, end, text=quote * 2)
        return self._checked(element, slot, new, swap, spot, file.source(start))

    def _checked(
        self, element: int, slot: ClassSlot, new: list[str], swap: str, spot: Spot, source: Source
    ) -> ClassChange:
        source.swap = swap
        source.note = elsewhere((each.stretch.file, each.stretch.start) for each in slot.rivals if each.names)
        source.note = source.note or (self.job.around.sites.trace(element).doubt if slot.tag else None)
        fresh = [each for each in new if each not in self.job.probe.elements[element].classes]
        if re.search(r"""["'`<>{}\\]""", "".join(fresh)):
            source.note = "The class holds characters that this markup may need escaped. Write it by hand."
        spot.compiled = not all(selector_of(each) in self._served for each in fresh)
        return ClassChange(source, None if source.note else spot, slot.name)

    @cached_property
    def _served(self) -> str:
        return "".join(sheet.text for sheet in self.job.probe.sheets)


def _refusal(source: Source, swap: str, name: str | None) -> ClassChange:
    return ClassChange(source.model_copy(update={"swap": swap}), name=name)


def _is_slot(tags: list[Tag], depth: int) -> bool:
    return bool(tags[depth].named("aschild")) and depth + 1 < len(tags)


def _strings_beside(classes: ClassList) -> set[str]:
    """In an array of data, the other strings of its item tell which element it is for."""
    item = next((each for each in classes.code.ancestors() if each.kind == "object"), None) if classes.code else None
    return {each.text[1:-1] for each in item.find("string")} if item else set()


def _first_class(tag: Tag, empty: ClassList | None) -> tuple[int, tuple[str, str, str]] | None:
    """Where classes go in a tag that spells out none, and what goes before, between and after them."""
    if empty and not empty.is_bare:
        before, after = (" " * (each not in " \"'`") for each in tag.file.text[empty.stretch.end - 1 :][:2])
        return empty.stretch.end, (before, " ", after)
    attributes = [each for each in class_attributes(tag) if each.name in ("class", "className")]
    if not attributes:
        name = "className" if tag.code and not tag.file.name.endswith(".astro") else "class"
        return tag.attributes_end, (f' {name}="', " ", '"')
    calls = (each for code in attributes[0].content.codes for each in code.find("call_expression"))
    joiner = next((each.field("arguments") for each in calls if each.said("function") in _JOINERS), None)
    return (joiner.start + 1, ('"', " ", '", ')) if joiner else None
