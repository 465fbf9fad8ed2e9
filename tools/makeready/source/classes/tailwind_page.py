"""A page that Tailwind styles: its theme, and which class gives an element a property."""

from dataclasses import dataclass, field
from functools import cached_property
from weakref import WeakKeyDictionary

from makeready.browser.provenance import ServedRule, Sheet
from makeready.css.properties import is_custom, longhands
from makeready.css.shorthands import overlaps
from makeready.source.job import Job, Surroundings
from makeready.source.tailwind.families import TEXT_SIZE, ClassFamily
from makeready.source.tailwind.names import ClassName, classes_in, is_tailwind, selector_of
from makeready.source.tailwind.reading import learn_from_page, read_theme
from makeready.source.tailwind.theme import Theme

# A tag without classes belongs to the way of styling of so many of its ancestors.
NEAR_ANCESTORS = 3


@dataclass(frozen=True)
class Utility:
    """A class of the element `carrier`, which is the styled one or, as for `space-y-4`, an ancestor."""

    name: str
    carrier: int
    parts: ClassName
    family: ClassFamily | None
    suffix: str
    sets: frozenset[str]

    @classmethod
    def of(cls, name: str, carrier: int, theme: Theme) -> "Utility":
        parts = theme.dialect.read(name)
        family, suffix = theme.family_of(parts.body) or (None, "")
        return cls(name, carrier, parts, family, suffix, theme.sets(name))

    @property
    def is_text_size(self) -> bool:
        return self.sets == {*TEXT_SIZE.sets}


@dataclass
class TailwindPage:
    around: Surroundings = field(repr=False)
    sheet: Sheet
    theme: Theme

    @cached_property
    def classes(self) -> frozenset[str]:
        return frozenset(name for each in self.around.probe.elements for name in each.classes)

    def utility(self, rule: ServedRule, element: int) -> Utility | None:
        """The class that a rule is for, if Tailwind made the rule and the class is the element's."""
        if not is_tailwind(rule.sheet.text):
            return None
        probe, names = self.around.probe, classes_in(" ".join(rule.selectors))
        for carrier in probe.lineage(element):
            for name in (each for each in names if each in probe.elements[carrier].classes):
                found = Utility.of(name, carrier, self.theme)
                reaches = carrier == element or found.parts.variants or (found.family and found.family.of_children)
                if found.sets and reaches:
                    return found
        return None

    def winner(self, element: int, pseudo: str, longhand: str) -> Utility | None:
        rules = [each for each in self.around.probe.rules(element, pseudo) if not each.inherited]
        said = [(rule, each) for rule in rules for each in rule.declarations if overlaps(each.name, longhand)]
        found = [self.utility(rule, element) for rule, _ in sorted(said, key=lambda pair: not pair[1].important)]
        # In version 4 a text size leaves the line height to any `leading-*`.
        meant = [each for each in found if each and longhand in each.sets and self.theme.dialect.version == 4]
        return next(iter(meant if meant and found[0] else found), None)

    def selector_of_children(self, owner: Utility) -> str:
        return f"{selector_of(owner.name)} > :not(:{'last' if self.theme.dialect.version == 4 else 'first'}-child)"

    def styles_with_classes(self, job: Job) -> bool:
        """Whether its author would give the subject a class, and not change a rule of their own."""
        if job.origin and not job.origin.library:
            return False
        probe = job.probe
        for element in probe.lineage(job.subject)[:NEAR_ANCESTORS]:
            if any(self.utility(rule, element) for rule in probe.rules(element) if not rule.inherited):
                return True
            if probe.elements[element].classes and element == job.subject:
                return False
        return False

    def needs_importance(self, job: Job, element: int) -> bool:
        """Whether a rule that is not Tailwind's sets the property, and would beat a plain class."""
        rules = (each for each in job.probe.rules(element, job.edit.pseudo) if not each.inherited)
        setting = (
            (rule, each)
            for rule in rules
            for each in rule.declarations
            if set(longhands(each.name)) & set(longhands(job.edit.property))
        )
        first = next(setting, None)
        return bool(
            first and (first[1].important or (not is_tailwind(first[0].sheet.text) and self.theme.dialect.version == 4))
        )


_PAGES: WeakKeyDictionary[Surroundings, tuple[Sheet, Theme]] = WeakKeyDictionary()


def tailwind_page(job: Job) -> TailwindPage | None:
    around = job.around
    if around not in _PAGES:
        if not (sheet := next((each for each in job.probe.sheets if is_tailwind(each.text)), None)):
            return None
        near = next((each.file for each in around.sites.trace(job.subject).tags), None)
        theme = read_theme(around.values, sheet.text, around.lineage(sheet).made_from(), near, job.probe.rem)
        said = (each for rule in reversed(job.probe.rules(0)) for each in rule.declarations)
        learn_from_page(theme, {each.name: each.value for each in said if is_custom(each.name)})
        _PAGES[around] = sheet, theme
    return TailwindPage(around, *_PAGES[around])
