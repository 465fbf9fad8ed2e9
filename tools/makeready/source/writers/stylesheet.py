"""A rule of the project's own CSS, Sass or Less, in a file or a style element."""

import re

from makeready.css.selectors import authored_selector
from makeready.css.shorthands import overlaps, rewritten
from makeready.css.tokens import components, words_of
from makeready.css.values import absolute
from makeready.models.base import quoted
from makeready.models.offers import Placement
from makeready.source.declaring import declared
from makeready.source.job import Job
from makeready.source.notation import channels, in_notation, same_value
from makeready.source.origins import Origin
from makeready.source.outline import Block, WrittenDeclaration
from makeready.source.project import PAGE_SUFFIXES, PREPROCESSED_SUFFIXES, File
from makeready.source.search import is_computed

Definition = tuple[File, WrittenDeclaration]
_VARIABLE = re.compile(r"(?:[\w-]+\.)?([$@][\w-]+)")


def write(job: Job) -> Placement | None:
    origin = job.origin
    if origin is None or origin.library or (origin.spot and job.beyond_fault):
        return None
    if not origin.spot or not origin.file:
        return job.placed(origin.source)
    if origin.spot.compiled and origin.block and _is_ahead(job, origin.file, origin.block):
        return job.placed(origin.source).awaiting_build()
    if origin.written and (token := _in_variable(job, origin.file, origin.written)):
        return token
    placement = declared(job, origin.file, origin.spot, origin.block, _name(job, origin))
    placement.source.note = placement.source.note or origin.source.note
    return placement


def _name(job: Job, origin: Origin) -> str | None:
    """Only where the page's selector is not the author's."""
    assert origin.file
    return authored_selector(origin.block.preludes) if origin.block and origin.file.is_scoped else None


def _is_ahead(job: Job, file: File, block: Block) -> bool:
    """Whether a compiled rule gives the edit's property a length or a color that the page was not served."""
    own = [each for each in block.declarations if overlaps(each.name, job.edit.property) or each.name == "@include"]
    if not own or not job.fault:
        return False
    written, rem = own[-1], job.probe.rem
    *_, definitions, words = _spelled_out(job, file, written)
    # Whoever loads the sheet may give such a variable another value.
    if any("!default" in sheet.text[each.start : each.end] for sheet, each in filter(None, definitions)):
        return False
    # A mixin or a fallback may repeat the name.
    if served := [each.value for each in job.fault[0].declarations if each.name == written.name]:
        return all(_contradicts(words, each, rem) for each in served)
    return written.name == job.edit.property and same_value(" ".join(words), job.edit.value, rem)


def _contradicts(words: list[str], served: str, rem: float) -> bool:
    """A build may respell or reorder the parts of a value, do its sums, and turn pixels into rem at any rate."""
    if any(is_computed(each) or each in "+-*/%" for each in words) or ("rem" in served and "rem" not in "".join(words)):
        return False
    theirs = words_of(served)
    for kind in (channels, lambda word: word == "0" or absolute(word, rem) is not None):
        ours, given = [each for each in words if kind(each) and not same_value(each, "0")], list(filter(kind, theirs))
        if given and any(not any(same_value(one, other, rem) for other in given) for one in ours):
            return True
    return False


def _spelled_out(
    job: Job, file: File, written: WrittenDeclaration
) -> tuple[list[File], list[Definition], list[Definition | None], list[str]]:
    """The sheets that may define variables, their definitions, and each word's definition and value."""
    sheets = (
        [file, *(each for each in job.project.own(PREPROCESSED_SUFFIXES + PAGE_SUFFIXES) if each is not file)]
        if _VARIABLE.search(written.value)
        else []
    )
    sheets = [
        each for each in sheets if each is file or each.name.endswith(PREPROCESSED_SUFFIXES) or "lang=" in each.text
    ]
    defined = [
        (sheet, each)
        for sheet in sheets
        for block in sheet.blocks
        for each in block.declarations
        if _VARIABLE.fullmatch(each.name)
    ]
    said = words_of(written.value)
    definitions = [_definition(each, file, defined) for each in said]
    words = [definition[1].value if definition else each for definition, each in zip(definitions, said, strict=True)]
    return sheets, defined, definitions, words


def _in_variable(job: Job, file: File, written: WrittenDeclaration) -> Placement | None:
    """Where the wrong part is a Sass or Less variable: another that has the value, or a new value for it."""
    (sheets, defined, definitions, old), spans = _spelled_out(job, file, written), components(written.value)
    value: str | None = " ".join(old)
    for edit in job.siblings.values():
        value = value and (
            rewritten(written.name, value, edit.property, edit.value) or (None if edit is job.edit else value)
        )
    new = [value] if value and len(old) == 1 else words_of(value or "")
    changed = [place for place, (one, other) in enumerate(zip(old, new, strict=False)) if one != other]
    if (
        len(new) != len(old)
        or len(changed) != 1
        or not (definition := definitions[changed[0]])
        or re.search(r"[;{}<$@]", new[changed[0]])
    ):
        return None
    (sheet, variable), value, (start, end) = definition, new[changed[0]], spans[changed[0]]
    start, end = written.value_start + start, written.value_start + end

    def in_place(text: str, note: str | None = None) -> Placement:
        spot = file.spot("replace", start, end, text=text, compiled=True)
        return job.placed(file.source(start, note), [spot], _name(job, job.origin) if job.origin else None)

    stem = variable.name.partition("-")[0]
    others = (
        each for other, each in defined if other is sheet and (channels(value) or each.name.startswith(f"{stem}-"))
    )
    if other := next((each for each in others if same_value(each.value, value, job.probe.rem)), None):
        return in_place(file.text[start:end].replace(variable.name, other.name))
    naming = re.compile(re.escape(variable.name) + r"(?![\w-]|\s*:)")
    is_local = sheet is file and not file.path.name.startswith("_")
    uses = sum(len(naming.findall(each.text)) for each in ([file] if is_local else sheets))
    if not job.is_token_at_fault(variable.value, uses):
        note = f"The source says {quoted(variable.name)}. To change every use, edit that instead."
        return in_place(in_notation(value, variable.value), note) if len(old) > 1 else None
    text, end = in_notation(value, variable.value), variable.value_start + len(variable.value)
    spot = sheet.spot("replace", variable.value_start, end, text=text, compiled=True)
    return job.placed(sheet.source(variable.start, "Every use of the variable is wrong."), [spot], variable.name)


def _definition(word: str, file: File, defined: list[Definition]) -> Definition | None:
    """The only one, in this file if it has any, and only if its value is spelled out."""
    if not (name := _VARIABLE.fullmatch(word)):
        return None
    found = [each for each in defined if each[1].name == name[1]]
    found = [each for each in found if each[0] is file] or found
    return found[0] if len(found) == 1 and not re.search(r"[$@]", found[0][1].value) else None
