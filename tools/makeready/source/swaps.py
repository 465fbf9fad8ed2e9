"""Place an edit as a change of utility classes, in markup or in an `@apply`."""

import re
from functools import cached_property

from makeready.browser.provenance import Sheet, Styled
from makeready.models.base import quoted
from makeready.models.offers import Placement, Spot
from makeready.models.repair import Edit, Source
from makeready.source.markup import Markup, doubt
from makeready.source.origins import is_tailwind
from makeready.source.outline import outline, syntax_of
from makeready.source.project import Project
from makeready.source.utilities import Scale, Utility, replacement, says, tailwind_class, utility_of

DEFAULT_THEME = "node_modules/tailwindcss/theme.css"


def variable_user(edit: Edit, styled: Styled) -> tuple[Utility, str] | None:
    """The subject's utility class that takes its whole value from the edit's variable, and the property it sets."""
    own = styled.classes[0].value.split()
    for utility in filter(None, (utility_of(rule, own) for rule in styled.rules)):
        for each in utility.rule.declarations:
            if each.value == f"var({edit.property})" and not each.name.startswith("--"):
                return utility, each.name
    return None


class Swaps:
    def __init__(self, project: Project, markup: Markup, sheets: list[Sheet]) -> None:
        self._project, self._markup, self._sheets = project, markup, sheets

    def replaced(self, edit: Edit, styled: Styled, utility: Utility, prop: str) -> Placement | None:
        """None if no class gives `prop` the edit's value."""
        classes = replacement(utility, prop, edit.value, self._scale(utility.rule.sheet, styled))
        return self._in_markup(edit, styled, utility.name, classes) if classes else None

    def added(self, edit: Edit, styled: Styled) -> Placement | None:
        """An element that is styled with Tailwind gets one more class, not a rule."""
        own = styled.classes[0].value.split()
        shared = [name for name in own if all(name in each.value.split() for each in styled.classes)]
        utility = next(filter(None, (utility_of(rule, own) for rule in styled.rules if is_tailwind(rule.sheet))), None)
        if not utility or not shared or edit.pseudo or edit.property.startswith("--"):
            return None
        added = tailwind_class(edit.property, edit.value, self._scale(utility.rule.sheet, styled))
        placement = self._in_markup(edit, styled, shared[-1], f"{shared[-1]} {added}")
        return placement if placement.spots else None

    def applied(self, edit: Edit, styled: Styled, sheet: Sheet, body: Spot) -> Placement | None:
        """In the rule at `body`, if it gets the property from one class of an `@apply`."""
        file = self._project.read(self._project.workspace.root / body.file)
        if file is None:
            return None
        block = outline(file.text, body.start, body.end, syntax_of(file.name))
        for statement in (each for each in block.declarations if each.name == "@apply"):
            for name in re.finditer(r"\S+", statement.value):
                if says(name[0], edit.property):
                    new = tailwind_class(edit.property, edit.value, self._scale(sheet, styled))
                    start, end = (statement.value_start + offset for offset in name.span())
                    source = file.source(start).model_copy(update={"swap": f"{name[0]} -> {new}"})
                    return Placement(
                        edit=edit, source=source, spots=[file.spot("swap", start, end, classes=new, compiled=True)]
                    )
        return None

    def _in_markup(self, edit: Edit, styled: Styled, name: str, classes: str) -> Placement:
        source, spots = Source(), []
        for carrier in (each for each in styled.classes if name in each.value.split()):
            if not (found := self._markup.class_of(carrier, name)):
                source.note = f"Swap it where the markup of {quoted(edit.subject)} is written."
                break
            file, start, end = found[0].file, found[0].start, found[0].end
            if source.file is None:
                source = file.source(start)
            if any(mark in classes for mark in "\"'`<>{}\\"):
                source.note = "The class holds characters that this markup may need escaped. Write it by hand."
            source.note = source.note or doubt(found)
            spot = file.spot("swap", start, end, classes=classes, compiled=self._is_unbuilt(classes))
            spots += [spot] * (spot not in spots)
        source.swap = f"{name} -> {classes}"
        return Placement(edit=edit, source=source, spots=[] if source.note else spots)

    def _is_unbuilt(self, classes: str) -> bool:
        """Whether Tailwind has yet to write a rule for one of `classes`."""
        selectors = ["." + re.sub(r"([^\w-])", r"\\\1", name) for name in classes.split()]
        return not all(any(selector in sheet.text for sheet in self._sheets) for selector in selectors)

    def _scale(self, sheet: Sheet, styled: Styled) -> Scale:
        return Scale(self._theme + sheet.text if "tailwindcss v4" in sheet.text else sheet.text, styled.rem)

    @cached_property
    def _theme(self) -> str:
        """Tailwind v4 serves only the theme variables that are in use, so the rest are read from its files."""
        own = [file for file in self._project.own((".css",)) if "tailwindcss" in file.text or "@theme" in file.text]
        homes = own[0].path.parents if own else [self._project.workspace.root]
        default = next(filter(None, (self._project.read(home / DEFAULT_THEME) for home in homes)), None)
        return "".join(file.text for file in (default, *own) if file)
