"""A style that a script makes. It is pointed at, by any of its declarations that only one script has."""

from makeready.models.base import quoted
from makeready.models.offers import Placement
from makeready.models.repair import Source
from makeready.source.job import Job
from makeready.source.markup import scripted_style
from makeready.source.project import PAGE_SUFFIXES, SCRIPT_SUFFIXES

STYLE_LIBRARIES = {"data-styled": "styled-components", "data-emotion": "Emotion", "data-jss": "JSS"}


def write(job: Job) -> Placement | None:
    cause, said = "A style attribute that a script or template sets", [(job.edit.property, job.edit.current)]
    if job.fault and job.origin and job.origin.source.file is None and not job.origin.library:
        rule, declaration = job.fault
        maker = next((name for key, name in STYLE_LIBRARIES.items() if key in (rule.sheet.owner or {})), "a script")
        cause = f"CSS-in-JS, made by {maker}"
        said = [(each.name, each.value) for each in sorted(rule.declarations, key=lambda each: each != declaration)]
    elif not job.edit.inline:
        return None
    found = (scripted_style(job.project.own(SCRIPT_SUFFIXES + PAGE_SUFFIXES), *each) for each in said[:4])
    source = next(filter(None, found), Source())
    where = "Edit it here" if source.file else f"Edit the component that renders {quoted(job.edit.subject)}"
    return Placement(edit=job.edit, source=source.model_copy(update={"note": f"{cause}. {where}."}))
