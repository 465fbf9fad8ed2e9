"""A change of utility classes, in markup or in an `@apply`."""

import re

from makeready.browser.provenance import ServedRule, Styled
from makeready.css.utilities import Scale, Utility, is_tailwind, replacement, says, tailwind_class, utility_of
from makeready.models.base import quoted
from makeready.models.offers import Placement, Spot
from makeready.models.repair import Edit, Source
from makeready.source.job import Job
from makeready.source.markup import doubt
from makeready.source.outline import outline, syntax_of
from makeready.source.writers import new_rule

DEFAULT_THEME = "node_modules/tailwindcss/theme.css"


def write(job: Job) -> Placement | None:
    if not job.fault or not job.origin:
        return None if job.edit.inline else _added(job)
    rule, spot = job.fault[0], job.origin.spot
    if utility := _utility(rule, job.styled):
        if swapped := _replaced(job, utility, job.edit.property):
            return swapped
        if not (spot and job.edit.selector.startswith(rule.selectors[0])):
            return new_rule.write(job)
    if job.origin.library:
        # Nobody redefines the framework's `--text-4xl` to get a larger heading: they use another class.
        user = variable_user(job.edit, job.styled)
        return _replaced(job, *user) if user else _added(job)
    return _applied(job, rule.sheet.text, spot) if spot and spot.action == "add" else None


def variable_user(edit: Edit, styled: Styled) -> tuple[Utility, str] | None:
    """The subject's utility class that takes its whole value from the edit's variable, and the property it sets."""
    utilities = filter(None, (_utility(rule, styled) for rule in styled.rules))
    users = ((each, name) for each in utilities for name in each.said if each.said[name] == f"var({edit.property})")
    return next(users, None)


def _utility(rule: ServedRule, styled: Styled) -> Utility | None:
    said = [each for each in rule.declarations if not each.name.startswith("--")]
    forced = all(each.important for each in said)
    found = utility_of(" ".join(rule.selectors), {each.name: each.value for each in said}, rule.sheet.text, forced)
    return found if found and not rule.inherited and found.name in styled.classes[0].value.split() else None


def _replaced(job: Job, utility: Utility, prop: str) -> Placement | None:
    classes = replacement(utility, prop, job.edit.value, _scale(job, utility.sheet))
    return _in_markup(job, utility.name, classes) if classes else None


def _added(job: Job) -> Placement | None:
    """An element that is styled with Tailwind gets one more class, not a rule."""
    edit, styled = job.edit, job.styled
    shared = [name for name in styled.classes[0].value.split() if all(name in c.value.split() for c in styled.classes)]
    utility = next(
        filter(None, (_utility(rule, styled) for rule in styled.rules if is_tailwind(rule.sheet.text))), None
    )
    if not utility or not shared or edit.pseudo or edit.property.startswith("--"):
        return None
    added = tailwind_class(edit.property, edit.value, _scale(job, utility.sheet))
    placement = _in_markup(job, shared[-1], f"{shared[-1]} {added}")
    return placement if placement.spots else None


def _applied(job: Job, sheet: str, body: Spot) -> Placement | None:
    """In the rule at `body`, if it gets the property from one class of an `@apply`."""
    if not (file := job.project.read(job.project.workspace.root / body.file)):
        return None
    for statement in outline(file.text, body.start, body.end, syntax_of(file.name)).declarations:
        for name in re.finditer(r"\S+", statement.value):
            if statement.name == "@apply" and says(name[0], job.edit.property):
                new = tailwind_class(job.edit.property, job.edit.value, _scale(job, sheet))
                start, end = (statement.value_start + offset for offset in name.span())
                source = file.source(start).model_copy(update={"swap": f"{name[0]} -> {new}"})
                spot = file.spot("swap", start, end, classes=new, compiled=True)
                return Placement(edit=job.edit, source=source, spots=[spot])
    return None


def _in_markup(job: Job, name: str, classes: str) -> Placement:
    source, spots = Source(), []
    selectors = ["." + re.sub(r"([^\w-])", r"\\\1", each) for each in classes.split()]
    unbuilt = not all(any(selector in sheet.text for sheet in job.sheets) for selector in selectors)
    for carrier in (each for each in job.styled.classes if name in each.value.split()):
        if not (found := job.markup.class_of(carrier, name)):
            source.note = f"Swap it where the markup of {quoted(job.edit.subject)} is written."
            break
        file, start, end = found[0].file, found[0].start, found[0].end
        source = source if source.file else file.source(start)
        if any(mark in classes for mark in "\"'`<>{}\\"):
            source.note = "The class holds characters that this markup may need escaped. Write it by hand."
        source.note = source.note or doubt(found)
        spot = file.spot("swap", start, end, classes=classes, compiled=unbuilt)
        spots += [spot] * (spot not in spots)
    source.swap = f"{name} -> {classes}"
    return Placement(edit=job.edit, source=source, spots=[] if source.note else spots)


def _scale(job: Job, sheet: str) -> Scale:
    """Tailwind v4 serves only the theme variables that are in use, so the rest are read from its files."""
    own = [file for file in job.project.own((".css",)) if "tailwindcss" in file.text or "@theme" in file.text]
    homes = own[0].path.parents if own else [job.project.workspace.root]
    default = next(filter(None, (job.project.read(home / DEFAULT_THEME) for home in homes)), None)
    theme = "".join(file.text for file in (default, *own) if file and "tailwindcss v4" in sheet)
    return Scale(theme + sheet, job.styled.rem)
