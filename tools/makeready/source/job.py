"""What a writer is given: a wanted value, the rule that says otherwise, and the project around it."""

from dataclasses import dataclass
from functools import cached_property

from makeready.browser.provenance import ServedDeclaration, ServedRule, Sheet, Styled
from makeready.css.selectors import flattened
from makeready.css.shorthands import overlaps
from makeready.models.repair import Edit
from makeready.source.markup import Markup
from makeready.source.origins import Lineage, Origin
from makeready.source.project import Project


@dataclass(frozen=True)
class Job:
    edit: Edit
    styled: Styled
    project: Project
    markup: Markup
    sheets: list[Sheet]
    lineages: dict[Sheet, Lineage]

    def lineage(self, sheet: Sheet) -> Lineage:
        return self.lineages.setdefault(sheet, Lineage(sheet, self.markup.target, self.project, self.markup.pages))

    @cached_property
    def fault(self) -> tuple[ServedRule, ServedDeclaration | None] | None:
        """The rule that the edit names, or else the one that wins its property."""
        if self.edit.rule is None or self.edit.inline:
            return None
        # A constructed sheet may be our own patch, which repeats the selector of the rule at fault.
        rules = sorted(self.styled.rules, key=lambda rule: rule.sheet.constructed)
        wanted = flattened([self.edit.rule])
        named = [rule for rule in rules if wanted in (flattened(rule.selectors), flattened(rule.selectors[-1:]))]
        named = [rule for rule in named if not rule.sheet.constructed]
        said = [(rule, each) for rule in named or rules for each in reversed(rule.declarations)]
        if setting := [pair for pair in said if overlaps(pair[1].name, self.edit.property)]:
            return min(setting, key=lambda pair: (pair[0].sheet.constructed, pair[0].inherited, not pair[1].important))
        return (min(named, key=lambda rule: bool(rule.conditions)), None) if named else None

    @cached_property
    def origin(self) -> Origin | None:
        return self.lineage(self.fault[0].sheet).origin(*self.fault) if self.fault else None
