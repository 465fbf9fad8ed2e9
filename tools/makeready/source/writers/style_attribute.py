"""A style attribute that is written in markup."""

from makeready.css.shorthands import overlaps
from makeready.models.offers import Placement
from makeready.source.job import Job
from makeready.source.markup import doubt
from makeready.source.outline import outline


def write(job: Job) -> Placement | None:
    if not job.edit.inline or not (found := job.markup.style_of(job.styled.style)):
        return None
    file = found[0].file
    block = outline(file.text, found[0].start, found[0].end, "attribute")
    setting = [each for each in reversed(block.declarations) if overlaps(each.name, job.edit.property)]
    at = max(setting, key=lambda each: each.important) if setting else block
    source = file.source(at.start, doubt(found))
    spot = file.spot("change" if setting else "add", at.start, at.end, quote=file.text[found[0].end])
    return Placement(edit=job.edit, source=source, spots=[] if source.note else [spot])
