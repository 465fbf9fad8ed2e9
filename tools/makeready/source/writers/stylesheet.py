"""A rule of the project's own CSS, Sass or Less, in a file or a style element."""

from makeready.models.offers import Placement
from makeready.source.job import Job


def write(job: Job) -> Placement | None:
    if job.origin is None or job.origin.library:
        return None
    return Placement(edit=job.edit, source=job.origin.source, spots=[job.origin.spot] if job.origin.spot else [])
