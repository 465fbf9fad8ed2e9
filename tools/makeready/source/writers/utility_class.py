"""A change of Tailwind classes in markup."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from makeready.css.properties import longhands, property_of
from makeready.models.offers import Placement
from makeready.models.repair import Source
from makeready.source.classes.choosing import Chooser, said_by
from makeready.source.classes.composing import bodies, with_rest
from makeready.source.classes.levels import ClassChange, Levels, placement_of
from makeready.source.classes.tailwind_page import TailwindPage, Utility, tailwind_page
from makeready.source.job import Job
from makeready.source.scoping import Circumstances
from makeready.source.tailwind.families import ALIASES, family_for
from makeready.source.tailwind.names import ClassName
from makeready.source.tailwind.steps import ScaleStep
from makeready.source.tailwind.variants import variants_for

MOST_KINDS_SPARED = 4
_NOTHING = ("0", "0px", "0em", "none", "normal", "auto", "transparent")


def write(job: Job) -> Placement | None:
    if job.edit.inline or not (page := tailwind_page(job)):
        return None
    prop = ALIASES.get(job.edit.property, job.edit.property)
    named = page.utility(job.fault[0], job.subject) if job.fault else None
    if (prop.startswith("--") and not family_for(prop)) or not (named or page.styles_with_classes(job)):
        return None
    return ClassWriter(job, page).write()


@dataclass
class ClassWriter:
    job: Job
    page: TailwindPage
    only: str | None = None
    """The one class to change, where others that set the property are right."""
    _taken: set[str] = field(default_factory=set)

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
        is_plain = len(self._taken) == 1 and "color" not in edit.property
        return {"current": resolved(edit.current), "proposed": resolved(min(self._taken) if is_plain else edit.value)}

    def _noted(self, steps: dict[str, ScaleStep]) -> dict[str, ScaleStep]:
        self._taken |= {step.value for name, step in steps.items() if name in longhands(self.job.edit.property)}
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
            if self.only and (not owner or owner.name != self.only):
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
        if not self._variants or (winner and set(self._variants) <= set(winner.parts.variants)):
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
        if not job.around.rehearsal.extends(job.place, job.probe.forcing(self._wanted, more, job.edit.pseudo)):
            return said, steps
        return said | more, steps | dict.fromkeys(rest, step)

    @cached_property
    def _wanted(self) -> list[int]:
        """A utility's rule changes for all its users or none, so the search may have taken some that were right."""
        job, wanted = self.job, self.job.wanted
        kinds = job.probe.kinds(wanted)
        for kind in kinds if 1 < len(kinds) <= MOST_KINDS_SPARED and not self.only and len(job.siblings) == 1 else ():
            rest = [each for each in wanted if each not in kind]
            css = job.probe.forcing(rest, {job.edit.property: job.edit.value}, job.edit.pseudo)
            if rest and job.around.rehearsal.improves(job.place, css):
                wanted = rest
        return wanted

    def _places(self, owner: Utility) -> int:
        """In how many places of the source the wanted elements get this class."""
        seats = (self.levels.holder(each, owner.name) for each in self.job.wanted)
        return len({each.classes.stretch for each in seats if each and each.classes})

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
        is_empty = all(value in _NOTHING for value in said.values()) or owner.family is None
        if not (is_empty or owner.parts.variants) or not owner.sets <= said.keys() or self._variants:
            return False
        probe, read = self.job.probe, [(element, self.job.edit.pseudo, name) for name in said]
        rest = " ".join(each for each in probe.elements[owner.carrier].classes if each != owner.name)
        wanted = probe.computed(probe.forcing([element], said, self.job.edit.pseudo), read)
        return probe.computed("", read) != wanted == probe.computed("", read, {owner.carrier: rest})

    def _added(self, element: int, owner: Utility | None, said: dict[str, str]) -> ClassChange:
        """`owner` sets the property by the way, as a text size sets a line height."""
        theme, job = self.page.theme, self.job
        inherited = owner.parts.variants if owner and theme.dialect.version == 3 else ()
        variants = (*(self._variants or inherited), *variants_for(Circumstances(), job.edit.pseudo, theme))
        parts = ClassName(tuple(dict.fromkeys(variants)), "", self.page.needs_importance(job, element))
        steps = self._noted(self._chooser(element, None).steps(said))
        new = [
            theme.dialect.write(replace(parts, body=each))
            for each in bodies(said, steps, logical="inline-" in job.edit.property)
        ]
        row = property_of(job.edit.property)
        places_it = (
            row.role == "margin" or row.is_width or job.edit.property.startswith(("order", "grid-column", "align-self"))
        )
        return self.levels.add(
            element, new, lambda other: any(theme.sets(each) & said.keys() for each in other.names), places_it=places_it
        )
