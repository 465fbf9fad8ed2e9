"""A new rule, in a sheet that already styles the element or its ancestors, or else the last."""

import re

from makeready.models.base import quoted
from makeready.models.offers import Placement, Spot
from makeready.models.repair import Source
from makeready.source.job import Job


def write(job: Job) -> Placement:
    overridden = job.origin.source if job.origin else Source()
    after = job.fault[0].sheet if job.fault else None
    too_early = job.sheets[: job.sheets.index(after)] if after in job.sheets else []
    near = [rule.sheet for rule in job.styled.rules if rule.sheet not in too_early]
    spot = next(filter(None, (job.lineage(sheet).end for sheet in [*near, *reversed(job.sheets)])), _head_end(job))
    if not spot or not (file := job.project.read(job.project.workspace.root / spot.file)):
        note = "The page has no stylesheet of its own in the workspace. Add this rule to one."
        return Placement(edit=job.edit, source=overridden.model_copy(update={"note": note}))
    note = f"A library's or a utility's rule, left alone: a new rule in {quoted(file.name, 120)} overrides it."
    source = overridden.model_copy(update={"note": note}) if overridden.line else file.source(spot.end, "A new rule.")
    return Placement(edit=job.edit, source=source, spots=[spot])


def _head_end(job: Job) -> Spot | None:
    """Only for a file target: a server's page may have nothing to do with a file of the same name."""
    for file in (each for each in job.markup.pages if each.role == "own" and job.markup.target.file):
        found = re.search(r"</head\s*>|<body\b|\Z", file.text, re.IGNORECASE)
        return found and file.spot("embed", found.start(), found.start())
    return None
