"""Choose the step of the theme that an edit's value stands for, or else the token that should change."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from makeready.css.properties import BORDER_LINES, is_custom, longhands, physical, property_of
from makeready.css.shorthands import overlaps, sides_of
from makeready.css.tokens import words_of
from makeready.css.values import absolute, decimal, number_and_unit, pixels
from makeready.models.repair import Edit
from makeready.repair.patch import patch_css
from makeready.source.classes.levels import ClassChange
from makeready.source.classes.tailwind_page import TailwindPage, Utility
from makeready.source.job import Job
from makeready.source.notation import channels, in_notation
from makeready.source.scoping import at_rest, circumstances_of
from makeready.source.tailwind.families import ALIASES, LEADING, TEXT_SIZE, ClassFamily, family_for
from makeready.source.tailwind.steps import ScaleStep, WantedValue, off_scale, steps_near
from makeready.source.tailwind.theme import Definition
from makeready.source.tailwind.variants import variants_for

# In pixels. A ratio is written with few digits.
SAME_LEADING = 0.3
_DERIVED = re.compile(r"calc\(var\((--[\w-]+)\)\s*([-+*])\s*(\d*\.?\d+)(px|rem)?\)")


def said_by(job: Job) -> dict[str, str]:
    """The longhands that the edit sets, with those of its siblings that the same classes could say."""
    return {name: value for edit in _related_edits(job).values() for name, value in _longhand_values(edit).items()}


def _related_edits(job: Job) -> dict[int, Edit]:
    """Its siblings, and the edits of other rules for other sides of just the same elements."""
    edit, groups = job.edit, _groups(job.edit)
    beside = {
        place: each
        for place, each in enumerate(job.around.planned.edits)
        if _groups(each) & groups and not overlaps(each.property, edit.property) and not each.inline
        if (each.pseudo, circumstances_of(each)) == (edit.pseudo, circumstances_of(edit))
        and set(job.probe.matching(at_rest(each.selector))) == set(job.targets)
    }
    own = {place: each for place, each in job.siblings.items() if place == job.place or _groups(each) & groups}
    return dict(sorted((beside | own).items()))


def _groups(edit: Edit) -> set[str]:
    return {family.group for name in _longhand_values(edit) if (family := family_for(name))}


def _longhand_values(edit: Edit) -> dict[str, str]:
    prop = physical(ALIASES.get(edit.property, edit.property))
    if not prop.endswith("style") and (sides := sides_of(prop, edit.value)):
        return sides
    if prop in BORDER_LINES:
        kinds = {
            "color" if channels(each) or "var(" in each else "style" if each.isalpha() else "width": each
            for each in words_of(edit.value)
        }
        kinds = {"width": "0"} if edit.value == "none" else kinds
        said = {
            name: kinds[kind]
            for name in longhands(prop)
            if (kind := name.rpartition("-")[2]) in kinds.keys() - {"style"}
        }
        return said | ({"border-style": kinds["style"]} if kinds.get("style", "solid") != "solid" else {})
    if prop == "background":
        return {"background-color" if channels(edit.value) else "background-image": edit.value}
    return {prop: edit.value}


@dataclass(frozen=True)
class Chooser:
    job: Job
    page: TailwindPage
    element: int
    owner: Utility | None

    @cached_property
    def _em(self) -> float:
        job, theme = self.job, self.page.theme
        if job.is_for_another_view:
            # The size that its classes give it there.
            asked = variants_for(circumstances_of(job.edit), "", theme)
            classes = (Utility.of(each, self.element, theme) for each in job.probe.elements[self.element].classes)
            sizes = [each for each in classes if each.is_text_size and each.parts.variants in ((), asked)]
            size = max(sizes, key=lambda each: len(each.parts.variants)).suffix.partition("/")[0] if sizes else ""
            resized = (x.value for x in job.siblings.values() if property_of(x.property).role == "type-size")
            if found := absolute(
                theme.resolved(next(resized, theme.scales["text"].get(size, size.strip("[]")))), theme.rem
            ):
                return found
        read = [(self.element, job.edit.pseudo, "font-size")]
        return pixels(job.probe.computed(job.around.planned.css, read)[0]) or theme.rem

    def _want(self, family: ClassFamily, value: str) -> WantedValue:
        # Sides that are said alike have to fit the narrowest of their error bars.
        said = (each for each in _related_edits(self.job).values() if value in _longhand_values(each).values())
        error = min((each.error or 0 for each in said), default=0)
        return WantedValue(family, value, self._em, self.owner.suffix if self.owner else "", self.page.classes, error)

    def steps(self, said: dict[str, str]) -> dict[str, ScaleStep]:
        """For those longhands that have a scale."""
        chosen: dict[str, ScaleStep] = {}
        for name, value in said.items():
            family = (
                self.owner.family
                if self.owner and self.owner.family and self.owner.family.of_children
                else family_for(name)
            )
            if family and name not in chosen:
                alike = [
                    each
                    for each in said
                    if said[each] == value
                    and (other := family_for(each))
                    and other.scales == (family_for(name) or other).scales
                ]
                step = self._text_size(value) if family is TEXT_SIZE else self._step(family, alike, value, chosen)
                chosen |= dict.fromkeys(alike, step)
        return chosen

    def _step(self, family: ClassFamily, names: list[str], value: str, chosen: dict[str, ScaleStep]) -> ScaleStep:
        want, settled = self._want(family, value), {name: each.value for name, each in chosen.items()}
        for step in steps_near(want, self.page.theme):
            if step.is_exact or self._adopts(settled | dict.fromkeys(names, step.value)):
                return step
        return off_scale(want, self.page.theme)

    def _text_size(self, value: str) -> ScaleStep:
        """A named size brings a line height, which the search may have made up for with other edits."""
        want, theme = self._want(TEXT_SIZE, value), self.page.theme
        had, _, modifier = want.now.partition("/")
        giver = self.page.winner(self.element, self.job.edit.pseudo, "line-height")
        is_fixed = bool(modifier) or bool(giver and not giver.is_text_size)
        leadings = {name: theme.resolved(each) for name, each in theme.scales.get("text-leading", {}).items()}
        near = steps_near(want, theme)
        for step in near:
            leading = {} if is_fixed or step.suffix not in leadings else {"line-height": leadings[step.suffix]}
            is_plain = step.is_exact and (not leading or leadings.get(had) == leadings[step.suffix])
            if (
                is_plain
                or self._adopts({"font-size": step.value}, leading)
                or (step.is_exact and (not self.job.around.planned.error_under or self.job.is_for_another_view))
            ):
                return ScaleStep(step.suffix + f"/{modifier}" * bool(modifier), step.value, step.is_exact, step.is_own)
        step = next((each for each in near if each.is_exact), off_scale(want, theme))
        has_edit = any(property_of(each.property).role == "leading" for each in self.job.siblings.values())
        if not is_fixed and not has_edit and (had in leadings or step.suffix in leadings):
            modifier = self._kept_leading(leadings.get(had))
        return ScaleStep(step.suffix + f"/{modifier}" * bool(modifier), step.value, step.is_exact, step.is_own)

    def brings_leading(self, size: str, leading: Edit) -> bool:
        """Whether the named text size for `size` comes with the line height that another edit asks for."""
        theme = self.page.theme
        steps = [each for each in steps_near(self._want(TEXT_SIZE, size), theme) if each.is_exact]
        giver = self.page.winner(self.element, leading.pseudo, "line-height")
        if not steps or not self.owner or "/" in self.owner.suffix or (giver and not giver.is_text_size):
            return False
        em = absolute(theme.resolved(steps[0].value), theme.rem) or 0
        values = (
            theme.resolved(each) for each in (theme.scales["text-leading"].get(steps[0].suffix, ""), leading.value)
        )
        ours, theirs = (absolute(each, theme.rem) or em * (number_and_unit(each) or (0, ""))[0] for each in values)
        return bool(ours) and abs(ours - theirs) <= max(leading.error or 0, SAME_LEADING)

    def _kept_leading(self, leading: str | None) -> str:
        read = [(self.element, self.job.edit.pseudo, "line-height")]
        leading = leading or decimal(
            (pixels(self.job.probe.computed(self.job.around.planned.css, read)[0]) or 0) / self._em
        )
        named = [x for x in steps_near(WantedValue(LEADING, leading, self._em), self.page.theme) if x.is_exact]
        return named[0].suffix if named else f"[{leading}]" if leading != "0" else ""

    def _adopts(self, said: dict[str, str], by_the_way: dict[str, str] | None = None) -> bool:
        job, related = self.job, _related_edits(self.job)
        tried = job.around.planned.edits[job.place]
        if is_custom(tried.property) and tried.property != job.edit.property:
            edits: Iterable[Edit] = [tried.model_copy(update={"value": next(iter(said.values()))})]
        else:
            edits = (
                job.edit.model_copy(update={"property": name, "value": value})
                for name, value in (said_by(job) | said).items()
            )
        more = job.probe.forcing(job.wanted, by_the_way, job.edit.pseudo) if by_the_way else ""
        places = [job.place, *(each for each in related if each != job.place)]
        return job.around.planned.adopts(places, f"{patch_css(edits)}\n{more}", dropping=bool(by_the_way))

    def token_change(self, steps: dict[str, ScaleStep], places: int) -> ClassChange | None:
        """If the class names a token of the project whose users, written in so many `places`, are all wrong."""
        owner, job, theme = self.owner, self.job, self.page.theme
        if not owner or not owner.family or len(set(steps.values())) != 1 or not owner.sets <= steps.keys():
            return None
        definition, step = theme.definition(owner.family, owner.suffix), next(iter(steps.values()))
        if definition and not step.is_own and (solved := self._in_base_variable(definition)):
            return solved
        if not definition or not (home := self._home(definition)) or (step.is_own and places <= 1):
            return None
        users = self._users(owner)
        on_scale = not step.suffix.startswith("[") and not step.suffix.replace(".", "").isdigit()
        if (on_scale and users <= 1) or "var(" in job.edit.value:
            return None
        if old := channels(theme.resolved(definition.written)):
            is_wrong = job.is_wrong_everywhere(f"rgb({old[0]:f} {old[1]:f} {old[2]:f})")
        else:
            having = [
                number
                for number, each in enumerate(job.probe.elements)
                if any(
                    name.endswith(f"-{owner.suffix}")
                    and theme.definition(*(theme.family_of(theme.dialect.read(name).body) or (owner.family, "")))
                    == definition
                    for name in each.classes
                )
            ]
            is_wrong = not on_scale and set(having) <= set(job.targets)
        text = in_notation(job.edit.value, home.written)
        if not is_wrong or re.search(r"""["'`\\<;{}]""", text):
            return None
        source = home.file.source(
            home.start, f"Every use of the token is wrong, so it changes, and `{owner.name}` stays."
        )
        return ClassChange(source, home.file.spot("replace", home.start, home.end, text=text, compiled=True), home.name)

    def _in_base_variable(self, definition: Definition) -> ClassChange | None:
        """For a token such as `calc(var(--radius) + 4px)`: the value of the variable, if that suits all its users."""
        job, rem = self.job, self.page.theme.rem
        found, wanted = _DERIVED.fullmatch(definition.written), absolute(job.edit.value, rem)
        if not found or wanted is None or not (home := self._spelled_out(found[1])):
            return None
        term = float(found[3]) * (rem if found[4] == "rem" else 1)
        base = {"+": wanted - term, "-": wanted + term, "*": wanted / (term or 1)}[found[2]]
        text = f"{decimal(round(base) / rem)}rem" if "rem" in home.written else f"{round(base)}px"
        if not job.around.planned.adopts([job.place], f":root {{ {found[1]}: {text} !important }}", dropping=True):
            return None
        source = home.file.source(home.start, f"The theme works {definition.name} out from this.")
        spot = home.file.spot("replace", home.start, home.end, text=text, compiled=True)
        return ClassChange(source, spot, ":root", {"property": home.name, "current": home.written, "proposed": text})

    def _users(self, owner: Utility) -> int:
        """How often the project's markup names the token."""
        naming = re.compile(rf"\w-{re.escape(owner.suffix)}(?![\w-])")
        documents = self.job.around.values.documents.mentioning(f"-{owner.suffix}")
        return sum(len(naming.findall(each.file.text)) for each in documents if "tailwind.config" not in each.file.name)

    def _home(self, definition: Definition) -> Definition | None:
        """Where its value is spelled out: a token often only passes a variable on."""
        passed = re.fullmatch(r"(?:\w+\()?var\((--[\w-]+)\)(?:\s*/\s*<alpha-value>)?\)?", definition.written)
        if not passed:
            return None if "var(" in definition.written or "<" in definition.written else definition
        return self._spelled_out(passed[1])

    def _spelled_out(self, variable: str) -> Definition | None:
        said = ((rule, each) for rule in self.job.probe.rules(self.element) for each in rule.declarations)
        for rule, declaration in (pair for pair in said if pair[1].name == variable):
            origin = self.job.around.lineage(rule.sheet).origin(rule, declaration, declaration.name)
            if origin.spot and origin.file and (written := origin.written):
                end = written.value_start + len(written.value)
                return self._home(Definition(origin.file, written.value_start, end, written.name))
            break
        return None
