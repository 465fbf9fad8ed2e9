"""What a writer is given: a wanted value, the elements and the rule that it is about, and the project around them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from makeready.browser.provenance import ServedDeclaration, ServedRule, Sheet
from makeready.css.properties import BORDER_COLORS, BORDER_WIDTHS, longhands, property_of
from makeready.css.queries import condition_keys
from makeready.css.shorthands import overlaps
from makeready.models.offers import Placement, Spot
from makeready.models.repair import Edit, Source
from makeready.repair.patch import patch_css
from makeready.source.code.values import Values
from makeready.source.notation import same_value
from makeready.source.origins import Lineage, Origin
from makeready.source.planned import PlannedPatch
from makeready.source.probe import Probe
from makeready.source.project import Project
from makeready.source.scoping import Circumstances, at_rest, circumstances_of, selected
from makeready.source.served import unmatched_rules
from makeready.source.sites import Sites

MOST_KINDS = 12


@dataclass(frozen=True, eq=False)
class Surroundings:
    """What all the jobs of one page share."""

    project: Project
    values: Values
    probe: Probe
    sites: Sites
    planned: PlannedPatch
    _lineages: dict[Sheet, Lineage] = field(default_factory=dict)

    def lineage(self, sheet: Sheet) -> Lineage:
        made = Lineage(sheet, self.sites.target, self.project, self.sites.pages, self.probe.served)
        return self._lineages.setdefault(sheet, made)


@dataclass(frozen=True, eq=False)
class Job:
    edit: Edit
    place: int
    """Of the edit among the planned ones."""
    subject: int
    around: Surroundings

    @property
    def project(self) -> Project:
        return self.around.project

    @property
    def probe(self) -> Probe:
        return self.around.probe

    def placed(self, source: Source, spots: Iterable[Spot | None] = (), name: str | None = None) -> Placement:
        return Placement(edit=self.edit, source=source, spots=[each for each in spots if each], name=name)

    def refused(self, placement: Placement, why: str) -> Placement:
        """In the same place, with nothing to write."""
        return self.placed(placement.source.noting(why), name=placement.name)

    def on_rule(self, selector: str, prop: str, subject: int, **more: str) -> "Job":
        """The same value for a property of another rule."""
        fields = {"selector": selector, "rule": selector, "property": prop, "wrappers": [], **more}
        return replace(self, edit=self.edit.model_copy(update=fields), subject=subject)

    @cached_property
    def siblings(self) -> dict[int, Edit]:
        """By place: this edit and the others on the same rule, which have to be written as one."""
        keys = {"selector", "wrappers", "pseudo", "inline"}
        same = self.edit.model_dump(include=keys)
        edits = enumerate(self.around.planned.edits)
        return {place: each for place, each in edits if each.model_dump(include=keys) == same} | {self.place: self.edit}

    @property
    def rules(self) -> list[ServedRule]:
        return self.probe.rules(self.subject, self.edit.pseudo)

    @cached_property
    def fault(self) -> tuple[ServedRule, ServedDeclaration | None] | None:
        """The rule that the edit names, or else the one that wins its property."""
        if self.edit.rule is None or self.edit.inline:
            return None
        # A constructed sheet may be our own patch, which repeats the selector of the rule at fault.
        rules = sorted(self.rules, key=lambda rule: rule.sheet.constructed)
        named = self._named([rule for rule in rules if not rule.sheet.constructed])
        asked = condition_keys(self.edit.wrappers)
        fitting = [rule for rule in named if asked <= condition_keys(rule.conditions)]
        # The same selector under a narrower query wins here, but is another rule.
        fitting = [rule for rule in fitting if asked == condition_keys(rule.conditions)] or fitting
        # A rule for another width or state does not match now, and DevTools lists none for some pseudo-elements.
        if not fitting and (circumstances_of(self.edit) or self.edit.pseudo):
            others = self._named(unmatched_rules(self.probe.sheets, self.edit.rule))
            fitting = [rule for rule in reversed(others) if asked == condition_keys(rule.conditions)]
        named = fitting or named
        rules = [rule for rule in rules if not (self.edit.pseudo and rule.inherited)]
        said = [(rule, each) for rule in named or rules for each in reversed(rule.declarations)]
        if setting := [pair for pair in said if overlaps(pair[1].name, self.edit.property)]:
            return min(setting, key=lambda pair: (pair[0].sheet.constructed, pair[0].inherited, not pair[1].important))
        return (min(named, key=lambda rule: len(rule.conditions)), None) if named else None

    def _named(self, rules: Iterable[ServedRule]) -> list[ServedRule]:
        """Two components may both have a `.title`, so the selector with its hash counts first."""
        rules, name = list(rules), self.edit.rule or ""
        wanted = selected([name])
        alike = [rule for rule in rules if wanted in (selected(rule.selectors), selected(rule.selectors[-1:]))]
        return [rule for rule in alike if name in rule.selectors[-1:]] or alike

    @cached_property
    def beyond_fault(self) -> Circumstances:
        """The circumstances of the edit that its rule does not have, for which a rule has to be made."""
        asked = circumstances_of(self.edit)
        return asked.beyond(" ".join(self.fault[0].selectors), self.fault[0].conditions) if self.fault else asked

    @cached_property
    def origin(self) -> Origin | None:
        return self.around.lineage(self.fault[0].sheet).origin(*self.fault, self.edit.property) if self.fault else None

    @cached_property
    def targets(self) -> list[int]:
        """The elements that the edit is for, the subject first."""
        return list(dict.fromkeys([self.subject, *self.probe.matching(at_rest(self.edit.selector))]))

    @cached_property
    def wanted(self) -> list[int]:
        """The targets on which it makes a difference that was measured. An edit of a utility hits idle ones too."""
        if len(self.probe.kinds(self.targets)) == 1:
            return self.targets
        names = longhands(self.edit.property)
        read = [(each, self.edit.pseudo, name) for each in self.targets for name in names]
        before, after = (self.probe.computed(css, read) for css in ("", patch_css([self.edit])))
        changed = {element for (element, *_), one, other in zip(read, before, after, strict=True) if one != other}
        return self._showing(each for each in self.targets if each in changed) or self.targets

    def _showing(self, elements: Iterable[int]) -> list[int]:
        """Those on which the edit's value would change what was measured."""
        seen = [each for each in elements if self.probe.elements[each].seen]
        row, kinds = property_of(self.edit.property), self.probe.kinds(seen)
        if not (row.is_layout_length or row.role == "flow") or len(kinds) > MOST_KINDS or self._is_elsewhen:
            return seen
        # In a row that stretches its items, one shrinks only when the others have.
        moving = {
            each
            for kind in kinds
            if self.probe.moves(self._forcing(kind))
            or self.probe.moves(self._forcing(seen), self._forcing(other for other in seen if other not in kind))
            for each in kind
        }
        return [each for each in seen if each in moving]

    @cached_property
    def _is_elsewhen(self) -> bool:
        """Whether the edit is for a width or state that the page is not in."""
        return bool(circumstances_of(self.edit)) and not self.probe.moves(patch_css([self.edit]))

    @cached_property
    def is_for_another_view(self) -> bool:
        """Whether its queries keep the edit from this page, which then can say nothing for or against it."""
        queries = [each for each in (*self.edit.wrappers, *self.edit.guards) if each.startswith("@media")]
        css = "".join(f"{each} {{" for each in queries) + ":root { --makeready-holds: 1 }" + "}" * len(queries)
        return bool(queries) and not self.probe.computed(css, [(0, "", "--makeready-holds")])[0]

    def _forcing(self, elements: Iterable[int]) -> str:
        return self.probe.forcing(elements, {self.edit.property: self.edit.value}, self.edit.pseudo)

    def may_restyle(self, elements: Iterable[int]) -> bool:
        """Whether a place that gives the value to all of these harms none that was right."""
        same = (self.edit.property, self.edit.value)
        others = (each for each in self.around.planned.edits if (each.property, each.value) == same)
        meant = {
            *self.targets,
            *(element for each in others for element in self.probe.matching(at_rest(each.selector))),
        }
        bystanders = self._showing(each for each in elements if each not in meant)
        if bystanders and circumstances_of(self.edit).states:
            return False
        return not bystanders or self.around.planned.extends(self.place, self._forcing(bystanders))

    def is_wrong_everywhere(self, color: str) -> bool:
        """Whether all that the page paints in `color` should have the edit's value."""
        seen = [number for number, each in enumerate(self.probe.elements) if each.seen]
        names = ["color", "background-color", *BORDER_COLORS, *BORDER_WIDTHS]
        widths = dict(zip(BORDER_COLORS, BORDER_WIDTHS, strict=True))
        read = [(element, "", name) for element in seen for name in names]
        values = dict(zip(read, self.probe.computed(self.around.planned.css, read), strict=True))
        left: dict[str, list[int]] = {}
        for (element, _, name), value in values.items():
            row, own = property_of(name), self.probe.elements[element]
            has_ink = not row.is_ink or own.words or own.tag == "svg"
            has_width = name not in widths or values[element, "", widths[name]] != "0px"
            if row.kind == "color" and has_ink and has_width and same_value(value, color):
                left.setdefault(name, []).append(element)
        css = "".join(self.probe.forcing(elements, {name: self.edit.value}) for name, elements in left.items())
        return not left or self.around.planned.allows(css)

    def is_token_at_fault(self, written: str, uses: int) -> bool:
        """Whether the value belongs in a token that says `written` and has so many `uses` in the source."""
        if uses <= 1:
            return True
        if property_of(self.edit.property).kind == "color":
            return self.is_wrong_everywhere(written)
        edits: Sequence[Edit] = self.around.planned.edits
        alike = (
            each for each in edits if same_value(each.current, self.edit.current) and each.value == self.edit.value
        )
        return len({(each.rule, each.property) for each in alike}) >= uses
