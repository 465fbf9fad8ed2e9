"""A declaration that no rule of the project has a place for yet.

It goes with the component's own styles where those are scoped, and else in a sheet that already styles the element
or its ancestors, or in the last. A template's or a generated sheet comes after all others.
"""

import re
from itertools import chain, tee

from makeready.browser.provenance import Sheet
from makeready.css.properties import property_of
from makeready.css.queries import condition_keys, conditions
from makeready.css.selectors import authored_selector, unscoped
from makeready.css.shorthands import overlaps
from makeready.models.base import quoted
from makeready.models.offers import Placement, Spot
from makeready.models.repair import Source
from makeready.source.code.tags import Tag
from makeready.source.declaring import declared
from makeready.source.job import Job
from makeready.source.origins import Origin
from makeready.source.project import COMPONENT_SUFFIXES, PAGE_SUFFIXES, STYLE_SUFFIXES, File
from makeready.source.rule_order import existing_rule, room_for, setting
from makeready.source.scoping import Circumstances, at_rest, circumstances_of, selected
from makeready.source.served import served_blocks
from makeready.source.tailwind.names import classes_in
from makeready.source.writers import inline_style
from makeready.source.writers.css_in_js import is_scripted

_GENERATED_CLASS = re.compile(r"\.(css|sc|jsx|emotion)-\w")
BANNER_LENGTH = 200
HASHED = "The page's selector for this holds generated class names. Give the tag a class, and style that."


def write(job: Job) -> Placement:
    if job.origin and job.origin.spot and job.beyond_fault:
        return _beside(job, job.origin, job.beyond_fault)
    trace = job.around.sites.trace(job.subject)
    tags, is_hashed = trace.tags, _has_hash(job) or _has_generated_class(job)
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
        return job.placed(trace.source(HASHED), name=trace.label)
    return _in_global_sheet(job)


def _has_hash(job: Job) -> bool:
    """A name such as `card__text__title` looks like a module's, but the project's own sheets spell it out."""
    if unscoped(job.edit.selector) == job.edit.selector:
        return False
    sheets = [each.text for each in job.project.own(STYLE_SUFFIXES + PAGE_SUFFIXES)]
    written = (name for name in classes_in(job.edit.selector) if any(f".{name}" in each for each in sheets))
    rest = re.sub("|".join(rf"\.{re.escape(each)}(?![\w-])" for each in written), "", job.edit.selector)
    return unscoped(rest) != rest


def _has_generated_class(job: Job) -> bool:
    scripted = "".join(each.text for each in job.probe.sheets if is_scripted(each))
    names = classes_in(job.edit.selector)
    return bool(_GENERATED_CLASS.search(job.edit.selector)) or any(
        re.search(rf"(?m)^\.{re.escape(each)}\b", scripted) for each in names
    )


def _in_own_rule(job: Job) -> Placement | None:
    """A scoped rule that the subject has, and that styles nothing which is right."""
    if job.edit.important:
        return None
    for rule in (each for each in job.rules if not each.inherited and not each.conditions):
        origin = job.around.lineage(rule.sheet).origin(rule, None, job.edit.property)
        users = job.probe.matching(at_rest(authored_selector(rule.selectors)))
        if not (origin.spot and origin.file and origin.file.is_scoped) or not set(job.wanted) <= set(users):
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
            return (
                _beside(job, origin, when)
                if when
                else declared(job, origin.file, origin.spot, origin.block, _name(origin))
            )
    return None


def _name(origin: Origin) -> str | None:
    return authored_selector(origin.block.preludes) if origin.block else None


def _in_sheet(job: Job, file: File, within: Spot, selector: str, wrappers: list[str], name: str | None) -> Placement:
    """In the sheet or style element that `within` lies in."""
    sheet = next(each for each in file.blocks if not each.parent and each.start <= within.start <= each.end)
    if block := existing_rule(job, sheet, selector, wrappers):
        own = setting(block, job.edit.property)
        written = own[-1] if own and own[-1].important >= job.edit.important else None
        at = written or block
        spot = file.spot("change" if written else "add", at.start, at.end, compiled=within.compiled)
    else:
        start, end, preludes = room_for(job, file, sheet, selector, wrappers)
        spot = file.spot("append", start, end, preludes=preludes, compiled=within.compiled)
    return declared(job, file, spot, block, name)


def _beside(job: Job, origin: Origin, when: Circumstances) -> Placement:
    """A rule like that of `origin`, for another width, theme or state."""
    assert origin.file
    assert origin.block
    assert origin.spot
    file, block = origin.file, origin.block
    parts = (
        re.subn(r"(?=::[\w-]+$|$)", "".join(when.states), each, count=1)[0]
        for each in authored_selector(block.preludes).split(", ")
    )
    selector = ", ".join(_theme_in(file, when) + each for each in parts)
    asked = condition_keys(job.edit.wrappers)
    wrappers = [*(x for x in block.preludes if x.startswith("@") and condition_keys([x]) <= asked), *when.queries]
    return _in_sheet(job, file, origin.spot, selector, wrappers, selector)


def _theme_in(file: File, when: Circumstances) -> str:
    """The theme's ancestor lies outside a component. Vue scopes only the end of a selector, so it needs no escape."""
    needs_escape = when.theme and file.is_scoped and not file.name.endswith(".vue")
    return f":global({when.theme.strip()}) " if needs_escape else when.theme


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
            selector = f"{_theme_in(file, when)}{selector}{''.join(when.states)}{job.edit.pseudo}"
            spot = file.spot("append", *file.style_spans[-1], compiled=True)
            return _in_sheet(job, file, spot, selector, list(when.queries), selector)
    return None


def _simple_selectors(tag: Tag) -> list[str]:
    written = (word for each in tag.named("class") for word in each.content.words.split())
    return [*(f".{each}" for each in written if re.fullmatch(r"[A-Za-z][\w-]*", each)), tag.name]


def _in_global_sheet(job: Job) -> Placement:
    edit, sheets = job.edit, job.probe.sheets
    overridden = job.origin.source if job.origin else Source()
    setters = (rule for rule in job.rules if any(overlaps(each.name, edit.property) for each in rule.declarations))
    after = job.fault[0] if job.fault else next((rule for rule in setters if not rule.inherited), None)
    late = sheets[sheets.index(after.sheet) :] if after and after.sheet in sheets else sheets
    asked = conditions(edit.wrappers)
    # Only the project's own are read, since a library's sheet takes up to a second.
    having = (
        own
        for x in reversed(late if edit.wrappers else ())
        if (own := _spot_in(job, x)) and any(conditions(y.preludes) == asked for y in served_blocks(x.text))
    )
    near = [rule.sheet for rule in job.rules if rule.sheet in late or rule.sheet not in sheets]
    spots = chain(having, (_spot_in(job, sheet) for sheet in [*near, *reversed(sheets)]))
    preferred, every = tee(filter(None, spots))
    spot = next((x for x in preferred if not _is_imported(job, x)), None) or next(every, None) or _head_end(job)
    if not spot or not (file := job.project.read(job.project.workspace.root / spot.file)):
        note = "The page has no stylesheet of its own in the workspace. Add this rule to one."
        return job.placed(overridden.noting(note))
    if spot.action == "embed":
        placement = declared(job, file, spot)
    else:
        placement = _in_sheet(job, file, spot, edit.selector, edit.wrappers, None)
    if overridden.line:
        note = f"A library's or a utility's rule, left alone: a rule in {quoted(file.name, 120)} overrides it."
        placement.source = overridden.noting(note)
    return placement


def _is_imported(job: Job, spot: Spot) -> bool:
    """A sheet that opens with a `/*!` banner is a template's or a tool's, and its next copy would lose the rule."""
    file = job.project.read(job.project.workspace.root / spot.file)
    return bool(file and file.name.endswith(".css") and not spot.compiled and "/*!" in file.text[:BANNER_LENGTH])


def _spot_in(job: Job, sheet: Sheet) -> Spot | None:
    """In the file that has the selector's own rule, which may be one of the sheet's partials, or else at its end."""
    lineage, wanted = job.around.lineage(sheet), selected([job.edit.selector])
    own = (x for x in job.rules if x.sheet is sheet and not x.inherited and selected(x.selectors) == wanted)
    origins = (lineage.origin(rule, None, job.edit.property) for rule in own)
    return next((x.spot for x in origins if x.spot and x.file and not x.file.is_scoped), None) or lineage.end


def _head_end(job: Job) -> Spot | None:
    """Only for a file target: a server's page may have nothing to do with a file of the same name."""
    sites = job.around.sites
    for file in (each for each in sites.pages if each.role == "own" and sites.target.file):
        found = re.search(r"</head\s*>|<body\b|\Z", file.text, re.IGNORECASE)
        return found and file.spot("embed", found.start(), found.start())
    return None
