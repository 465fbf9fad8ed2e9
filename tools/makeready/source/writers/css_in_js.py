"""A rule that styled-components, Emotion or their like make from a template, an object or an `sx`."""

import re

from makeready.browser.provenance import ServedRule, Sheet
from makeready.css.properties import longhands
from makeready.css.queries import condition_keys
from makeready.models.base import quoted
from makeready.models.offers import Placement
from makeready.source.code.tags import Tag
from makeready.source.job import Job
from makeready.source.notation import in_units, same_value
from makeready.source.scoping import circumstances_of
from makeready.source.scripted.adding import entries_after, new_attribute
from makeready.source.scripted.bodies import Body, StyleEntry, bodies_behind, bodies_in
from makeready.source.scripted.changing import Rewriting
from makeready.source.sites import elsewhere
from makeready.source.writers import inline_style

ONE_USE = "Other uses of this style are right, so a change here would harm them. Give this one a prop or a variant."


def is_scripted(sheet: Sheet) -> bool:
    return any(
        each.startswith(("data-styled", "data-emotion", "data-jss", "data-goober")) for each in sheet.owner or {}
    )


def write(job: Job) -> Placement | None:
    if job.edit.inline:
        return None
    if job.fault and not is_scripted(job.fault[0].sheet):
        unknown = job.origin and job.origin.source.file is None and not job.origin.library
        return _changed(job) or _pointed_at(job) if unknown else None
    if job.fault and job.fault[1] and not job.beyond_fault and (changed := _changed(job)):
        return changed
    if not job.fault and not any(
        is_scripted(each.sheet) and not each.inherited and "." in each.selectors[0] for each in job.rules
    ):
        return None
    return _added(job) or (_pointed_at(job) if job.fault else None)


def _behind(job: Job, element: int) -> list[tuple[Tag, Body]]:
    tags = job.around.sites.trace(element).tags
    return [(tag, body) for tag in tags[:2] for body in bodies_behind(tag, job.around.values)]


def _changed(job: Job) -> Placement | None:
    assert job.fault
    rule, values = job.fault[0], job.around.values
    # A rule such as `& > li` is written in the style of an ancestor.
    is_own = re.fullmatch(r"(\.[\w-]+)+(::?[\w-]+)*", rule.selectors[-1]) is not None
    owners = {
        body: tag
        for each in job.probe.lineage(job.subject)[: 1 if is_own else 6]
        for tag, body in reversed(_behind(job, each))
    }
    known = bool(owners) and is_own
    documents = (
        [] if known else [each for word in ("styled", "css", "Style") for each in values.documents.mentioning(word)]
    )
    others = [body for document in documents for program in document.programs for body in bodies_in(program, values)]
    bodies = list(dict.fromkeys([*reversed(owners), *others]))
    found = [Rewriting(job, each) for body in bodies for each in body.setting_any(longhands(job.edit.property))]
    fits = {
        each: (each.agrees, _is_alike(each.setting, rule), each.setting.body in owners, _agreement(each.setting, rule))
        for each in found
    }
    fits = {each: fit for each, fit in fits.items() if fit[0] or (fit[1] and known)}
    best = [each for each in fits if fits[each] == max(fits.values())]
    if not best:
        return None
    chosen = [each for each in best if each.setting.body == best[0].setting.body][-1]
    body = chosen.setting.body
    placement = chosen.placement(_name(body, owners.get(body)))
    rivals = [each.setting for each in best if each.setting.body != body and body not in owners]
    if note := elsewhere((each.body.code.file, each.start) for each in rivals):
        return job.refused(placement, note)
    if is_own and not job.may_restyle(_users(job, body, alike=True)):
        return _added(job) or job.refused(placement, ONE_USE)
    return placement


def _name(body: Body, tag: Tag | None) -> str | None:
    return body.name or (tag.label if tag else None)


def _is_alike(setting: StyleEntry, rule: ServedRule) -> bool:
    """Whether it is under the rule's query and state. What a script spells may be any query."""
    preludes, selector = " ".join(setting.preludes), " ".join(rule.selectors)
    states = [set(re.findall(r"::?([a-z-]+)", re.sub(r"\(.*?\)|\$\{.*\}", "", each))) for each in (preludes, selector)]
    is_worked_out = "${" in preludes or "[" in preludes
    queries = (
        bool(rule.conditions) if is_worked_out else condition_keys(setting.preludes) == condition_keys(rule.conditions)
    )
    return queries and states[0] == states[1]


def _agreement(setting: StyleEntry, rule: ServedRule) -> int:
    served = {each.name: each.value for each in rule.declarations}
    beside = (each for each in setting.body.settings if each.preludes == setting.preludes and each.name in served)
    return sum(1 + same_value(each.written.strip("\"'"), served[each.name]) for each in beside)


def _users(job: Job, body: Body, *, alike: bool = False) -> list[int]:
    """The elements that `body` styles. If `alike`, those of them that have the subject's value."""
    elements = job.probe.elements
    styled = (number for number, each in enumerate(elements) if each.classes and each.tag == elements[job.subject].tag)
    users = [each for each in styled if any(other == body for _, other in _behind(job, each))]
    read = [(each, job.edit.pseudo, longhands(job.edit.property)[0]) for each in (job.subject, *users)]
    own, *now = job.probe.computed("", read)
    return [each for each, value in zip(users, now, strict=True) if value == own or not alike]


def _added(job: Job) -> Placement | None:
    """To the narrowest style that the subject has, or else on its tag."""
    when, said = circumstances_of(job.edit), {each.property: each.value for each in job.siblings.values()}
    when = job.beyond_fault if job.fault and not job.fault[1] and not job.beyond_fault.states else when
    selector = f"{when.theme}&{''.join(when.states)}{job.edit.pseudo}"
    preludes = [*when.queries, *[selector] * (selector != "&")]
    for tag, body in _behind(job, job.subject):
        is_branch = any(each.kind == "template_substitution" for each in body.code.ancestors())
        if is_branch or not job.may_restyle(_users(job, body)):
            continue
        file, start, end = body.code.file, body.block.start if body.is_template else 0, body.code.end - 1
        value = in_units(job.edit.value, body.code.text, job.probe.rem)
        if body.is_template:
            spot = file.spot(
                "append" if preludes else "add", start, end, quote="`", value=value, preludes=preludes or None
            )
        else:
            spot = entries_after(body, None, said, preludes)
        return job.placed(file.source(body.code.start), [spot], _name(body, tag))
    for tag in job.around.sites.trace(job.subject).tags[:1]:
        takes_sx = re.search(rf"import[^;]*?\b{re.escape(tag.name)}\b[^;]*?from\s*[\"']@mui/", tag.file.text)
        if tag.code and takes_sx and not tag.named("sx") and job.may_restyle(job.around.sites.twins(job.subject, tag)):
            return job.placed(tag.source(), [new_attribute(tag, tag.code, "sx", said, preludes)], tag.label)
        return None if preludes else inline_style.add(job, tag)
    return None


def _pointed_at(job: Job) -> Placement:
    trace = job.around.sites.trace(job.subject)
    note = f"A script makes this rule, and its source was not found. Edit the style of {quoted(job.edit.subject)}."
    return job.placed(trace.source(note), name=trace.label)
