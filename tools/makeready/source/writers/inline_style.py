"""A style on the tag itself: a `style` attribute, a style object, or Svelte's `style:` directive."""

import html
from collections.abc import Iterator

from makeready.css.properties import longhands
from makeready.css.shorthands import overlaps
from makeready.models.base import quoted
from makeready.models.offers import Placement
from makeready.source.classes.levels import SHARED
from makeready.source.code.tags import Tag
from makeready.source.editor import merged
from makeready.source.job import Job
from makeready.source.notation import in_notation
from makeready.source.outline import outline
from makeready.source.scripted.adding import entries_after, new_attribute
from makeready.source.scripted.bodies import bodies_given
from makeready.source.scripted.changing import WORKED_OUT, Rewriting


def write(job: Job) -> Placement | None:
    if not job.edit.inline:
        return None
    trace = job.around.sites.trace(job.subject)
    found = ((tag, each) for tag in trace.tags for each in _changes(job, tag))
    tag, placement = next(found, (None, None))
    if tag and placement:
        return _guarded(job, tag, placement)
    if trace.tags and trace.tags[0].named("style") and (added := add(job, trace.tags[0])):
        return added
    note = f"A script sets this style. Edit the code that styles {quoted(job.edit.subject)}."
    return job.placed(trace.source(note))


def add(job: Job, tag: Tag) -> Placement | None:
    """One more entry for the tag's style, which in JSX it need not have yet."""
    said, name = {each.property: each.value for each in job.siblings.values()}, tag.label
    objects = [
        each
        for each in bodies_given(tag, "style", job.around.values)
        if tag.start < each.code.start < tag.end and each.code.file is tag.file
    ]
    written = [
        each for attribute in tag.named("style") for each in attribute.content.stretches if not attribute.content.holes
    ]
    if len(objects) == 1:
        spot = entries_after(objects[0], None, said)
    elif written and written[0].quotes.strip():
        spot = tag.file.spot("add", written[0].start, written[0].end, quote=written[0].quotes[0])
    elif tag.code and not tag.named("style"):
        spot = new_attribute(tag, tag.code, "style", said)
    else:
        return None
    return _guarded(job, tag, job.placed(tag.source(), [spot], name))


def _guarded(job: Job, tag: Tag, placement: Placement) -> Placement:
    """Elements that the tag draws with another value take another branch."""
    read = [(each, "", longhands(job.edit.property)[0]) for each in job.around.sites.twins(job.subject, tag)]
    now = dict(zip((each for each, *_ in read), job.probe.computed("", read), strict=True))
    alike = [each for each in now if now[each] == now.get(job.subject)]
    note = job.around.sites.trace(job.subject).doubt or (None if job.may_restyle(alike) else SHARED)
    return job.refused(placement, note) if note else placement


def _changes(job: Job, tag: Tag) -> Iterator[Placement]:
    name, file, prop = tag.label, tag.file, job.edit.property
    for directive in (each for each in tag.attributes if each.name.startswith("style:")):
        said = directive.name.removeprefix("style:").partition("|")[0]
        if overlaps(said, prop) and directive.content.holes:
            yield job.placed(file.source(directive.start, WORKED_OUT), name=name)
        for each in directive.content.stretches if overlaps(said, prop) else ():
            (_, value), *more = merged([(said, each.words)], [job.edit])
            spot = file.spot("replace", each.start, each.end, text=each.spelled(in_notation(value, each.words)))
            yield job.placed(file.source(each.start), [] if more else [spot], name)
    settings = [
        each for body in bodies_given(tag, "style", job.around.values) for each in body.setting_any(longhands(prop))
    ]
    for rewriting in sorted((Rewriting(job, each) for each in reversed(settings)), key=lambda each: not each.agrees):
        yield rewriting.placement(name)
    for stretch in (
        each for attribute in tag.named("style") for each in attribute.content.stretches if each.quotes.strip()
    ):
        block = outline(file.text, stretch.start, stretch.end, "attribute")
        setting = [each for each in reversed(block.declarations) if overlaps(each.name, prop)]
        for at in sorted(setting, key=lambda each: not each.important):
            if (at.end >= stretch.end and file.text[stretch.end] != stretch.quotes[0]) or not at.value:
                yield job.placed(file.source(at.start, WORKED_OUT), name=name)
            value = in_notation(job.edit.value, html.unescape(at.value))
            yield job.placed(
                file.source(at.start),
                [file.spot("change", at.start, at.end, quote=stretch.quotes[0], value=value)],
                name,
            )
