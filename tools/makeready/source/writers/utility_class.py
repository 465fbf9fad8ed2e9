"""A change of Tailwind classes in markup."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from makeready.css.properties import POSITIONAL, is_custom, longhands, property_of
from makeready.css.shorthands import rewritten
from makeready.models.offers import Placement
from makeready.models.repair import Source
from makeready.source.classes.choosing import Chooser, said_by
from makeready.source.classes.composing import bodies, with_rest
from makeready.source.classes.levels import ClassChange, Levels, placement_of
from makeready.source.classes.tailwind_page import TailwindPage, Utility, tailwind_page
from makeready.source.declaring import is_neutral
from makeready.source.job import Job
from makeready.source.scoping import Circumstances, at_rest, circumstances_of
from makeready.source.tailwind.families import ALIASES, family_for
from makeready.source.tailwind.names import ClassName
from makeready.source.tailwind.steps import ScaleStep
from makeready.source.tailwind.variants import variants_for

MOST_KINDS_SPARED = 4


def write(job: Job) -> Placement | None:
    if job.edit.inline or not (page := tailwind_page(job)):
        return None
    prop = ALIASES.get(job.edit.property, job.edit.property)
    named = page.utility(job.fault[0], job.subject) if job.fault else None
    if (is_custom(prop) and not family_for(prop)) or not (named or page.styles_with_classes(job)):
        return None
    return _by_text_size(job, page) or ClassWriter(job, page).write()


def _by_text_size(job: Job, page: TailwindPage) -> Placement | None:
    """A line height that comes with the text size which another edit gives: the same change as that edit's."""
    for place, edit in enumerate(job.around.planned.edits if property_of(job.edit.property).role == "leading" else ()):
        sized = replace(job, edit=edit, place=place)
        if (
            property_of(edit.property).role != "type-size"
            or not set(job.wanted) <= set(sized.targets)
            or not sized.fault
        ):
            continue
        owner = page.utility(sized.fault[0], job.subject)
        is_together = circumstances_of(edit) == circumstances_of(job.edit) or not circumstances_of(job.edit)
        if is_together and Chooser(sized, page, job.subject, owner).brings_leading(edit.value, job.edit):
            placement = ClassWriter(sized, page).write()
            return placement.model_copy(update={"instead": placement.instead | {"property": edit.property}})
    return None


def _size(shorthand: str) -> int:
    return len(longhands(shorthand))


@dataclass
class ClassWriter:
    job: Job
    page: TailwindPage
    only: str | None = None
    """The one class to change, where others that set the property are right."""
    _taken: dict[str, set[str]] = field(default_factory=dict)
    """By longhand, the values that the classes say."""

    @cached_property
    def levels(self) -> Levels:
        return Levels(self.job, self.page.theme.displaces)

    def write(self) -> Placement:
        if not (changes := self.changes()):
            return self.job.placed(Source(note="No class of the measured elements gives them this value."))
        return placement_of(self.job, changes).model_copy(update={"instead": self.values | changes[0].instead})

    @property
    def values(self) -> dict[str, str]:
        """The repair's values without the theme's variables, and the proposed one as the classes have it."""
        edit, resolved = self.job.edit, self.page.theme.resolved
        taken = {name: min(values) for name, values in self._taken.items() if len(values) == 1}
        own = {taken[name] for name in longhands(edit.property) if name in taken}
        proposed = min(own) if len(own) == 1 and property_of(edit.property).kind != "color" else edit.value
        values = {"current": resolved(edit.current), "proposed": resolved(proposed)}
        if set(said := said_by(self.job)) <= set(longhands(edit.property)):
            return values
        return values | self._as_shorthand({name: resolved(taken.get(name, each)) for name, each in said.items()})

    def _as_shorthand(self, said: dict[str, str]) -> dict[str, str]:
        """The fields of one repair for edits of several sides."""
        if not (name := min((x for x in POSITIONAL if said.keys() <= {*longhands(x)}), key=_size, default=None)):
            return {}
        job, sides = self.job, longhands(name)
        now = job.probe.computed("", [(job.subject, job.edit.pseudo, each) for each in sides])
        values = {"current": now, "proposed": [said.get(side, each) for side, each in zip(sides, now, strict=True)]}
        shortest = {key: rewritten(name, " ".join(each), sides[0], each[0]) for key, each in values.items()}
        return {"property": name} | {key: each or " ".join(values[key]) for key, each in shortest.items()}

    def _noted(self, steps: dict[str, ScaleStep]) -> dict[str, ScaleStep]:
        for name, step in steps.items():
            self._taken.setdefault(name, set()).add(step.value)
        return steps

    def changes(self) -> list[ClassChange]:
        return [change for element in self._written_alike() for change in self._on(element)]

    def _written_alike(self) -> list[int]:
        """One element for each way in which the wanted ones are written."""
        ways = {
            (*self.job.probe.elements[each].classes, *self.levels.tags(each), self._above(each)): each
            for each in reversed(self._wanted)
        }
        return sorted(ways.values())

    def _above(self, element: int) -> object:
        parent = self.job.probe.elements[element].parent
        return tuple(self.job.probe.elements[parent].classes) if parent is not None else None

    def _on(self, element: int) -> Iterator[ClassChange]:
        said = said_by(self.job)
        owners: dict[Utility | None, dict[str, str]] = {}
        for longhand, value in said.items():
            owners.setdefault(self._owner(element, longhand), {})[longhand] = value
        for owner, values in owners.items():
            if self.only and not self._variants and (not owner or owner.name != self.only):
                continue
            if owner and not owner.sets.isdisjoint(values):
                yield self._swapped(element, owner, values)
            else:
                yield self._added(element, owner, values)

    @cached_property
    def _variants(self) -> tuple[str, ...]:
        """Those that the edit asks for, beyond what the class at fault has."""
        return variants_for(self.job.beyond_fault, "", self.page.theme)

    def _owner(self, element: int, longhand: str) -> Utility | None:
        """The class that gives the element this property under the edit's circumstances."""
        job, page = self.job, self.page
        named = page.utility(job.fault[0], element) if job.fault and job.fault[1] and not self.only else None
        winner = named if named and longhand in named.sets else page.winner(element, job.edit.pseudo, longhand)
        # An edit with guards is for the screens at which the classes with variants do not apply.
        is_spared = winner and winner is not named and job.edit.guards and winner.parts.variants != self._variants
        if not is_spared and (not self._variants or (winner and set(self._variants) <= set(winner.parts.variants))):
            return winner
        idle = (Utility.of(each, element, page.theme) for each in job.probe.elements[element].classes)
        return next(
            (each for each in idle if set(each.parts.variants) == set(self._variants) and longhand in each.sets), None
        )

    def _chooser(self, element: int, owner: Utility | None) -> Chooser:
        return Chooser(self.job, self.page, element, owner)

    def _swapped(self, element: int, owner: Utility, said: dict[str, str]) -> ClassChange:
        chooser, theme = self._chooser(element, owner), self.page.theme
        steps = self._noted(chooser.steps(said))
        said, steps = self._widened(owner, said, steps)
        if token := chooser.token_change(steps, self._places(owner)):
            return token
        changed, whole = bodies(said, steps, owner.family), with_rest(owner, said, steps)
        new = [theme.dialect.write(replace(owner.parts, body=each)) for each in whole]
        dropped = self.levels.dropped(owner.carrier, owner.name)
        if new == dropped[-1:] or (not dropped and self._is_needless(element, owner, said)):
            new = []

        def override(merges: bool) -> list[str]:
            parts = replace(owner.parts, is_important=owner.parts.is_important or not merges)
            return [theme.dialect.write(replace(parts, body=each)) for each in changed]

        return self.levels.swap(
            owner.carrier, owner.name, new, lambda users: self._restyled(users, owner, said), override
        )

    def _widened(
        self, owner: Utility, said: dict[str, str], steps: dict[str, ScaleStep]
    ) -> tuple[dict[str, str], dict[str, ScaleStep]]:
        """For all sides of the class, if the others do not show: nobody splits `gap-4` in a single column."""
        job, rest = self.job, owner.sets - said.keys()
        if not rest or len(set(steps.values())) != 1 or not owner.family or owner.family.of_children:
            return said, steps
        more = dict.fromkeys(sorted(rest), (step := next(iter(steps.values()))).value)
        if not job.around.planned.extends(job.place, job.probe.forcing(self._wanted, more, job.edit.pseudo)):
            return said, steps
        return said | more, steps | dict.fromkeys(rest, step)

    @cached_property
    def _wanted(self) -> list[int]:
        """A utility's rule changes for all its users or none, so the search may have taken some that were right."""
        job, wanted = self.job, [each for each in self.job.wanted if each not in self._outbid] or self.job.wanted
        kinds = job.probe.kinds(wanted)
        for kind in kinds if 1 < len(kinds) <= MOST_KINDS_SPARED and not self.only and len(job.siblings) == 1 else ():
            rest = [each for each in wanted if each not in kind]
            css = job.probe.forcing(rest, {job.edit.property: job.edit.value}, job.edit.pseudo)
            if rest and job.around.planned.improves(job.place, css):
                wanted = rest
        return wanted

    @cached_property
    def _outbid(self) -> set[int]:
        """Elements to which an edit for fewer of them gives this property instead."""
        job, edit = self.job, self.job.edit
        alike = (x for x in job.around.planned.edits if (x.wrappers, x.pseudo) == (edit.wrappers, edit.pseudo))
        rivals = (
            x
            for x in alike
            if {*longhands(edit.property)} <= {*longhands(x.property)} and x.selector == at_rest(x.selector)
        )
        groups = ({*job.probe.matching(each.selector)} for each in rivals)
        return {element for each in groups if each < {*job.targets} for element in each}

    def _places(self, owner: Utility) -> int:
        """In how many places of the source the wanted elements get this class."""
        slots = (self.levels.holder(each, owner.name) for each in self.job.wanted)
        return len({each.classes.stretch for each in slots if each and each.classes})

    def _restyled(self, users: Iterable[int], owner: Utility, said: dict[str, str]) -> list[int]:
        probe, longhand = self.job.probe, next(iter(said))
        if owner.family and owner.family.of_children:
            users = [child for each in users for child in probe.children.get(each, [])]
            return [each for each in users if each in probe.matching(self.page.selector_of_children(owner))]
        # Under a width or state that the page is not in, no class can be asked whether it wins.
        if self.page.winner(owner.carrier, self.job.edit.pseudo, longhand) != owner:
            return list(users)
        winners = ((kind, self.page.winner(kind[0], self.job.edit.pseudo, longhand)) for kind in probe.kinds(users))
        return [each for kind, winner in winners if winner and winner.name == owner.name for each in kind]

    def _is_needless(self, element: int, owner: Utility, said: dict[str, str]) -> bool:
        """Whether the element has the wanted values without the class, and an author would then leave it out."""
        is_empty = all(is_neutral(*each) for each in said.items()) or owner.family is None
        if not (is_empty or owner.parts.variants) or not owner.sets <= said.keys() or self._variants:
            return False
        probe, read = self.job.probe, [(element, self.job.edit.pseudo, name) for name in said]
        rest = " ".join(each for each in probe.elements[owner.carrier].classes if each != owner.name)
        wanted = probe.computed(probe.forcing([element], said, self.job.edit.pseudo), read)
        return probe.computed("", read) != wanted == probe.computed("", read, {owner.carrier: rest})

    def _added(self, element: int, owner: Utility | None, said: dict[str, str]) -> ClassChange:
        """`owner` sets the property by the way, as a text size sets a line height."""
        theme, job = self.page.theme, self.job
        is_scoped = theme.dialect.version == 3 or circumstances_of(job.edit) or self.only
        inherited = owner.parts.variants if owner and is_scoped else ()
        variants = (*(self._variants or inherited), *variants_for(Circumstances(), job.edit.pseudo, theme))
        parts = ClassName(tuple(dict.fromkeys(variants)), "", self.page.needs_importance(job, element))
        steps = self._noted(self._chooser(element, None).steps(said))
        new = [
            theme.dialect.write(replace(parts, body=each))
            for each in bodies(said, steps, logical="inline-" in job.edit.property)
        ]
        row = property_of(job.edit.property)
        places_it = row.role == "margin" or row.is_width or row.on == "item"
        change = self.levels.add(
            element, new, lambda other: any(theme.sets(each) & said.keys() for each in other.names), places_it=places_it
        )
        rivals = (x for x in job.probe.elements[element].classes if theme.sets(x) & said.keys())
        if (
            change.spot
            and circumstances_of(job.edit).queries
            and not any(theme.dialect.read(x).variants for x in rivals)
        ):
            plain = (replace(theme.dialect.read(each), variants=()) for each in new)
            change.spot.unless = [theme.dialect.write(each) for each in plain]
        return change
