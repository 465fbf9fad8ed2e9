"""A declaration that no rule of the project has a place for yet.

It goes with the component's own styles where those are scoped, and else in a sheet that already styles the element
or its ancestors, or in the last.
"""

import re

from makeready.css.properties import property_of
from makeready.models.base import quoted
from makeready.models.offers import Placement, Spot
from makeready.models.repair import Source
from makeready.source.code.tags import Tag
from makeready.source.code.templates import COMPONENT_SUFFIXES
from makeready.source.job import Job
from makeready.source.notation import in_units
from makeready.source.origins import Origin
from makeready.source.outline import Block
from makeready.source.project import File
from makeready.source.scoping import (
    Circumstances,
    at_rest,
    authored_selector,
    circumstances_of,
    condition_keys,
    unscoped,
)
from makeready.source.tailwind.names import classes_in
from makeready.source.writers import inline_style
from makeready.source.writers.css_in_js import is_scripted

_GENERATED_CLASS = re.compile(r"\.(css|sc|jsx|emotion)-\w")
HASHED = "The page's selector for this holds generated class names. Give the tag a class, and style that."


def write(job: Job) -> Placement:
    if job.origin and job.origin.spot and job.beyond_fault:
        return _beside(job, job.origin, job.beyond_fault)
    tags = job.around.sites.trace(job.subject).tags
    is_hashed = unscoped(job.edit.selector) != job.edit.selector or _has_generated_class(job)
    is_component = bool(tags) and (tags[0].code is not None or tags[0].file.name.endswith(COMPONENT_SUFFIXES))
    if (is_hashed or is_component) and (found := _in_own_rule(job) or (_in_component(job, tags[0]) if tags else None)):
        return found
    is_inline = not circumstances_of(job.edit) and not job.edit.pseudo and len(job.probe.kinds(job.wanted)) == 1
    if (
        is_component
        and is_inline
        and (is_hashed or tags[0].named("style"))
        and (added := inline_style.add(job, tags[0]))
    ):
        return added
    if is_hashed:
        source = tags[0].file.source(tags[0].start) if tags else Source()
        return job.placed(source.model_copy(update={"note": HASHED}), name=tags[0].label if tags else None)
    return _at_the_end(job)


def _has_generated_class(job: Job) -> bool:
    scripted = "".join(each.text for each in job.probe.sheets if is_scripted(each))
    names = classes_in(job.edit.selector)
    return bool(_GENERATED_CLASS.search(job.edit.selector)) or any(
        re.search(rf"(?m)^\.{re.escape(each)}\b", scripted) for each in names
    )


def _is_scoped(file: File) -> bool:
    return ".module." in file.name or file.name.endswith(COMPONENT_SUFFIXES)


def _in_own_rule(job: Job) -> Placement | None:
    """A scoped rule that the subject has, and that styles nothing which is right."""
    if job.edit.important:
        return None
    for rule in (each for each in job.rules if not each.inherited and not each.conditions):
        origin = job.around.lineage(rule.sheet).origin(rule, None, job.edit.property)
        users = job.probe.matching(at_rest(authored_selector(rule.selectors)))
        if not (origin.spot and origin.file and _is_scoped(origin.file)) or not set(job.wanted) <= set(users):
            continue
        # A query further down that sets the property would still win.
        is_overridden = any(
            each.conditions
            and not each.inherited
            and any(property_of(said.name) == property_of(job.edit.property) for said in each.declarations)
            for each in job.rules
        )
        if not is_overridden and job.may_restyle(users):
            when = circumstances_of(job.edit).beyond(" ".join(rule.selectors), ())
            return _beside(job, origin, when) if when else _placed(job, origin.file, origin.spot, _name(origin))
    return None


def _name(origin: Origin) -> str | None:
    return authored_selector(origin.block.preludes) if origin.block else None


def _placed(job: Job, file: File, spot: Spot, name: str | None, note: str | None = None) -> Placement:
    spot.value = in_units(job.edit.value, file.text, job.probe.roster.rem)
    return job.placed(file.source(spot.end if spot.action == "append" else spot.start, note), [spot], name)


def _beside(job: Job, origin: Origin, when: Circumstances) -> Placement:
    """A rule like that of `origin`, for another width, theme or state."""
    assert origin.file
    assert origin.block
    file, block = origin.file, origin.block
    is_global = not _is_scoped(file) or file.name.endswith(".vue")
    theme = when.theme if is_global or not when.theme else f":global({when.theme.strip()}) "
    parts = (
        re.subn(r"(?=::[\w-]+$|$)", "".join(when.states), each, count=1)[0]
        for each in authored_selector(block.preludes).split(", ")
    )
    selector = ", ".join(theme + each for each in parts)
    wrappers = [*(each for each in block.preludes if each.startswith("@")), *when.queries]
    *_, sheet = _outwards(block)
    later = (each for each in reversed(sheet.children) if each.start > block.start and len(wrappers) == 1)
    query = next(
        (
            each
            for each in later
            if condition_keys([each.prelude]) == condition_keys(wrappers) != set()
            and ("max" in each.prelude) == ("max" in wrappers[0])
        ),
        None,
    )
    home, preludes = (query, [selector]) if query else (sheet, [*wrappers, selector])
    same = next((each for each in home.children if [each.prelude] == preludes), None)
    spot = (
        file.spot("add", same.start, same.end) if same else file.spot("append", home.start, home.end, preludes=preludes)
    )
    spot.compiled = bool(origin.spot and origin.spot.compiled)
    return _placed(job, file, spot, selector, None if same else "A new rule.")


def _outwards(block: Block) -> list[Block]:
    return [block, *(_outwards(block.parent) if block.parent else [])]


def _in_component(job: Job, tag: Tag) -> Placement | None:
    """A new rule in the style element of the single-file component that writes the subject."""
    file, sites = tag.file, job.around.sites
    if not file.name.endswith(COMPONENT_SUFFIXES) or not file.style_spans or tag.is_component:
        return None
    if file.name.endswith(".vue") and not re.search(r"<style[^>]*\bscoped", file.text):
        return None
    own = _simple_selectors(tag)
    above = [
        f"{outer}{joint}{inner}"
        for each in list(tag.ancestors())[:3]
        if not each.is_component and each.name != "template"
        for outer in _simple_selectors(each)
        for inner in own
        for joint in (" ", " > ")
    ]
    when = circumstances_of(job.edit)
    for selector in [*own, *above]:
        users = [
            each
            for each in job.probe.matching(selector)
            if any(first.file is file for first in sites.trace(each).tags[:1])
        ]
        if set(job.wanted) <= set(users) and job.may_restyle(users):
            theme = when.theme if file.name.endswith(".vue") or not when.theme else f":global({when.theme.strip()}) "
            selector = f"{theme}{selector}{''.join(when.states)}{job.edit.pseudo}"
            spot = file.spot("append", *file.style_spans[-1], preludes=[*when.queries, selector], compiled=True)
            return _placed(job, file, spot, selector, "A new rule.")
    return None


def _simple_selectors(tag: Tag) -> list[str]:
    written = (word for each in tag.named("class") for word in each.content.words.split())
    return [*(f".{each}" for each in written if re.fullmatch(r"[A-Za-z][\w-]*", each)), tag.name]


def _at_the_end(job: Job) -> Placement:
    overridden, sheets = job.origin.source if job.origin else Source(), job.probe.sheets
    after = job.fault[0].sheet if job.fault else None
    too_early = sheets[: sheets.index(after)] if after in sheets else []
    near = [rule.sheet for rule in job.rules if rule.sheet not in too_early]
    ends = (job.around.lineage(sheet).end for sheet in [*near, *reversed(sheets)])
    spot = next(filter(None, ends), _head_end(job))
    if not spot or not (file := job.project.read(job.project.workspace.root / spot.file)):
        note = "The page has no stylesheet of its own in the workspace. Add this rule to one."
        return job.placed(overridden.model_copy(update={"note": note}))
    note = f"A library's or a utility's rule, left alone: a new rule in {quoted(file.name, 120)} overrides it."
    source = overridden.model_copy(update={"note": note}) if overridden.line else file.source(spot.end, "A new rule.")
    return job.placed(source, [spot])


def _head_end(job: Job) -> Spot | None:
    """Only for a file target: a server's page may have nothing to do with a file of the same name."""
    sites = job.around.sites
    for file in (each for each in sites.pages if each.role == "own" and sites.target.file):
        found = re.search(r"</head\s*>|<body\b|\Z", file.text, re.IGNORECASE)
        return found and file.spot("embed", found.start(), found.start())
    return None
