"""Another step for a class that the element has, where that does what a new class would only imitate.

A button that is too tall has the wrong `py-*`, though a smaller line height gives the same picture.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from makeready.css.properties import property_of
from makeready.models.offers import Placement
from makeready.source.classes.choosing import said_by
from makeready.source.classes.tailwind_page import TailwindPage, Utility, tailwind_page
from makeready.source.job import Job
from makeready.source.tailwind.families import ClassFamily
from makeready.source.tailwind.names import selector_of
from makeready.source.writers.utility_class import ClassWriter

# With more edits than this the page is a draft, and one class stands for one edit at most.
MOST_EDITS = 6
MOST_TRIALS = 240
# The share of the texts' way from where they are to where the patch puts them that may be left.
LEFT_SHARE = 0.05


@dataclass(frozen=True)
class Retuning:
    utility: Utility
    family: ClassFamily
    elements: tuple[int, ...]
    sets: tuple[str, ...]
    value: str


def write(job: Job) -> Placement | None:
    planned, row = job.around.planned, property_of(job.edit.property)
    if not planned.error_under or not row.is_layout_length or job.edit.inline:
        return None
    if job.edit.pseudo or not (page := tailwind_page(job)):
        return None
    owners = ((name, page.winner(job.subject, "", name)) for name in said_by(job))
    if any(owner and name in owner.sets for name, owner in owners) or not (
        retunings := list(_retunings(job, page))[:MOST_TRIALS]
    ):
        return None
    sheets = [job.probe.forcing(each.elements, dict.fromkeys(each.sets, each.value)) for each in retunings]
    is_draft = len(planned.edits) > MOST_EDITS
    for rest in dict.fromkeys([""] * (not is_draft) + [planned.css_without(job.place)]):
        whole, *distances = job.probe.distances(planned.css, [rest, *(f"{rest}\n{each}" for each in sheets)])
        best = distances.index(min(distances))
        if distances[best] < LEFT_SHARE * whole and planned.adopts([job.place], sheets[best], dropping=not is_draft):
            return _written(job, page, retunings[best])
    return None


def _retunings(job: Job, page: TailwindPage) -> Iterator[Retuning]:
    """Every other step of each class that lays out the wanted elements or their parents along the edit's axis."""
    probe, axis = job.probe, property_of(job.edit.property).axis
    parents = {parent for each in job.wanted if (parent := probe.elements[each].parent) is not None}
    for group in (job.wanted, sorted(parents)):
        for name in probe.elements[group[0]].classes if group else ():
            utility = Utility.of(name, group[0], page.theme)
            family, elements = utility.family, tuple(each for each in group if name in probe.elements[each].classes)
            rows = [property_of(each) for each in utility.sets]
            if not family or not any(row.is_layout_length and row.axis == axis for row in rows):
                continue
            sets = family.sets
            if family.of_children:
                # Version 4 puts the space after each child but the last, and version 3 before each but the first.
                sets = (family.sets[page.theme.dialect.version == 4],)
                spaced = probe.matching(page.selector_of_children(utility))
                elements = tuple(each for each in spaced if probe.elements[each].parent in elements)
            if elements and page.winner(elements[0], "", sets[0]) == replace(
                utility, carrier=_carrier(job, elements[0], family)
            ):
                steps = (
                    value
                    for suffix, value, _ in page.theme.steps(family)
                    if suffix != utility.suffix and "/" not in suffix
                )
                yield from (Retuning(utility, family, elements, sets, value) for value in steps)


def _carrier(job: Job, element: int, family: ClassFamily) -> int:
    return job.probe.lineage(element)[family.of_children]


def _written(job: Job, page: TailwindPage, found: Retuning) -> Placement:
    selector = ", ".join(map(job.probe.path, found.elements))
    prop = found.sets[0] if found.family.of_children else found.family.shorthand
    retuned = job.on_rule(selector, prop, found.elements[0], value=found.value, rule=selector_of(found.utility.name))
    placement = ClassWriter(retuned, page, found.utility.name).write()
    now = next(
        (value for suffix, value, _ in page.theme.steps(found.family) if suffix == found.utility.suffix),
        found.utility.suffix,
    )
    instead = placement.instead | {"property": prop, "current": now}
    return placement.model_copy(update={"edit": job.edit, "stand_in": retuned.edit, "instead": instead})
