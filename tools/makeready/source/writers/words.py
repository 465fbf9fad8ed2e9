"""Wrong words: in a tag's text, in what a component is given, or in the data that feeds a template."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from makeready.models.base import quoted
from makeready.models.offers import Placement, Spot
from makeready.models.repair import WORDS
from makeready.source.code.nodes import Code
from makeready.source.code.stretches import Stretch, stretches_of
from makeready.source.code.tags import Tag
from makeready.source.job import Job
from makeready.source.sites import elsewhere

REPEATED = "The same text is drawn elsewhere, where it is right. Give this one words of its own."
_NO_COPY = ("class", "id", "key", "href", "src", "style", "name", "for", "type", "variant", "size", "aria-label", "alt")


@dataclass(frozen=True)
class SourceText:
    """Text in the source that may be the page's. A lower `distance` is more directly the subject's."""

    stretch: Stretch
    distance: int
    tag: Tag | None = None
    code: Code | None = None


def write(job: Job) -> Placement | None:
    if job.edit.property != WORDS:
        return None
    trace = job.around.sites.trace(job.subject)
    old, new = (" ".join(each.split()) for each in (job.edit.current, job.edit.value))
    # A long text is cut short where it is shown.
    own = job.probe.elements[job.subject].words
    old = own if old.endswith("…") and own.startswith(old[:-1]) else old
    name, change = trace.label, _change(old, new)
    for wordings in (_in_trace(job, trace.tags), _in_project(job, trace.tags, old, change)):
        if fits := {
            each: (-each.distance, len(each.stretch.words), _context(job, each, trace.tags))
            for each in wordings
            if _offset(each, old, change) is not None
        }:
            break
    else:
        why = f"No text in the project says {quoted(old)}. It is put together, or comes from a server."
        return job.placed(trace.source(why), name=name)
    first, *rivals = {each.stretch: each for each in fits if fits[each] == max(fits.values())}.values()
    file, spot = first.stretch.file, _spot(first, _offset(first, old, change) or 0, change)
    note = elsewhere((each.stretch.file, each.stretch.start) for each in rivals)
    if first.tag and first.tag in trace.tags:
        note = note or trace.doubt or (REPEATED if _is_repeated(job, first) else None)
    if spot is None:
        note = "The source has a number here. Write the new text by hand."
    return job.placed(file.source(spot.start if spot else first.stretch.start, note), [] if note else [spot], name)


Change = tuple[int, int, str]


def _change(old: str, new: str) -> Change:
    """The start and end of what differs, and what belongs there."""
    start = _shared(old, new)
    kept = _shared(old[start:][::-1], new[start:][::-1])
    return start, len(old) - kept, new[start : len(new) - kept]


def _shared(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _offset(wording: SourceText, old: str, change: Change) -> int | None:
    """Where in the page's text it stands as whole words, if it holds all that changes."""
    if not (words := wording.stretch.words) or words not in old:
        return None
    # From afar, a scrap of the text says too little.
    if wording.distance > 2 and len(words) < len(old) / 4:
        return None
    edges = r"(?<!\w)" * words[0].isalnum(), r"(?!\w)" * words[-1].isalnum()
    found = re.finditer(f"(?={edges[0]}{re.escape(words)}{edges[1]})", old)
    return next(
        (each.start() for each in found if each.start() <= change[0] and change[1] <= each.start() + len(words)), None
    )


def _spot(wording: SourceText, offset: int, change: Change) -> Spot | None:
    stretch, (first, last, text) = wording.stretch, change
    letters, first, last = stretch.letters, first - offset, last - offset
    start = letters[first][1] if first < len(letters) else letters[-1][2]
    end = letters[last - 1][2] if last > first else start
    if (
        wording.code
        and wording.code.kind == "number"
        and not re.fullmatch(r"(0|[1-9]\d*)(\.\d*[1-9])?", stretch.words[:first] + text + stretch.words[last:])
    ):
        return None
    # What stands before may turn the new text into markup: `$` and `{`, or `&` and `amp;`.
    while first and stretch.file.text[start - 1] in "$&<{\\" and re.match(r"[{/!]|\w+;", text + stretch.words[last:]):
        first, text, start = first - 1, letters[first - 1][0] + text, letters[first - 1][1]
    # The author's line breaks stay between the words.
    gaps = (stretch.file.text[begin:stop] for letter, begin, stop in letters[first:last] if letter == " ")
    spelled = re.sub(" ", lambda _: gap if "\n" in (gap := next(gaps, "")) else " ", stretch.spelled(text))
    return stretch.file.spot("replace", start, end, text=spelled)


def _of_code(code: Code, distance: int, tag: Tag | None = None) -> Iterator[SourceText]:
    if code.kind == "number":
        yield SourceText(Stretch(code.file, code.start, code.end, "script"), distance, tag, code)
    elif code.kind in ("string", "template_string"):
        yield from (SourceText(each, distance, tag, code) for each in stretches_of(code))


def _in_trace(job: Job, tags: list[Tag]) -> Iterator[SourceText]:
    """What the subject's tag holds, and what the components around it are given."""
    values = job.around.values
    for depth, tag in enumerate(tags):
        given = [
            each.content
            for each in tag.attributes
            if (tag.is_component or each.name in ("placeholder", "value")) and each.bare_name not in _NO_COPY[:6]
        ]
        for content in (tag.content, *given):
            distance = min(depth, 1) + (content is not tag.content)
            yield from (SourceText(each, distance, tag) for each in content.stretches)
            found = [value for code in content.codes for value in values.of(code)]
            found += [
                value
                for each in found
                if each.kind == "template_string"
                for part in each.parts
                for value in values.of(part)
            ]
            # One of several values, as in an array of data, is not what the tag draws every time.
            yield from (each for value in found for each in _of_code(value, distance, tag if len(found) == 1 else None))


def _in_project(job: Job, tags: list[Tag], old: str, change: Change) -> Iterator[SourceText]:
    documents = job.around.values.documents
    around = re.split(r"\W", old[: change[0]])[-1] + re.split(r"\W", old[change[0] :])[0]
    reach = documents.reached_from(each.file for each in tags)
    for document in documents.mentioning(around if around.isascii() else "", data=True):
        distance = 3 if document in reach else 4
        for code in document.find("string", "template_string", "number"):
            parent = code.parent
            is_copy = (
                parent
                and parent.field("key") != code
                and parent.kind not in ("import_statement", "jsx_attribute", "literal_type")
            )
            if (
                is_copy
                and (code.kind != "number" or _names(tags) & set(code.keys[-1:]))
                and not (parent and parent.said("operator") in ("===", "!==", "==", "!="))
            ):
                yield from _of_code(code, distance)
        for tag in (each for each in document.tags if not tags or each.is_component):
            given = (each.content for each in tag.attributes if tag.is_component and each.bare_name not in _NO_COPY)
            yield from (
                SourceText(each, distance, tag) for content in (tag.content, *given) for each in content.stretches
            )


def _names(tags: Iterable[Tag]) -> set[str]:
    """The words of the expressions that feed the subject, such as `price` in `{plan.price}`."""
    contents = (
        content
        for tag in list(tags)[:2]
        for content in (tag.content, *(each.content for each in tag.attributes if tag.is_component))
    )
    return {word for content in contents for code in content.codes for word in re.findall(r"\w+", code.text)}


def _context(job: Job, wording: SourceText, tags: list[Tag]) -> tuple[int, ...]:
    """Whether its key is one that the template reads, and how near the page draws the other strings of its item."""
    if not wording.code:
        return (0,)
    item = next((each for each in wording.code.ancestors() if each.kind == "object"), wording.code)
    beside = {each.words for code in item.find("string") if code != wording.code for each in stretches_of(code)}
    near = (len(beside.intersection(job.probe.words_within(each))) for each in job.probe.lineage(job.subject)[1:5])
    return (bool(_names(tags) & set(wording.code.keys[-1:])), *near)


def _is_repeated(job: Job, wording: SourceText) -> bool:
    """Whether the text also shows in elements that no edit gives the same new words."""
    assert wording.tag
    edits = (each for each in job.around.planned.edits if each.property == WORDS)
    meant = {
        element
        for each in edits
        for selector in (each.selector, each.subject)
        for element in job.probe.matching(selector)
    }
    twins = (job.probe.elements[each] for each in job.around.sites.twins(job.subject, wording.tag) if each not in meant)
    return any(each.seen and wording.stretch.words in each.words for each in twins)
