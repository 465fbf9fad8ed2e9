"""Corrections of OCR as a spec meets them: an agent's new ones, and those made since the spec was."""

from collections.abc import Iterator, Sequence

from makeready.comp.corrections import correction_of, rows_of
from makeready.comp.spec.survey import CompSurvey, holds
from makeready.design.changes import typed_box
from makeready.design.regions import TEXT_MARGIN, Entry
from makeready.models.geometry import Box
from makeready.models.reading import Correction, TextLine
from makeready.models.spec import WORDED, RegionChange, Spec, SpecRegion
from makeready.words.text import letters


def asked_corrections(
    found: CompSurvey, lines: Sequence[TextLine], regions: Sequence[SpecRegion | Entry], changes: Sequence[RegionChange]
) -> list[Correction]:
    """Those of the changes' texts that differ from the reading, and that the ink supports.

    `lines` are all that were read, with the lone letters that a survey takes for icons.
    """
    boxes, asked = {each.id: each.box for each in regions}, list[tuple[list[TextLine], str]]()
    for change in changes:
        box = typed_box(found, change) or boxes.get((change.id or "").lower())
        if change.text and box and not change.drop:
            read = [line for line in lines if holds(box, line.box)]
            rows, texts = rows_of(read), change.text.replace(" | ", "\n").strip().split("\n")
            asked += zip(rows, texts, strict=True) if len(rows) == len(texts) else []
    return [each for row, text in asked if (each := correction_of(found.comp, row, text))]


def with_corrections(found: CompSurvey, regions: Sequence[SpecRegion | Entry]) -> list[SpecRegion | Entry]:
    """A region that holds a piece of a corrected line holds all of it, and the other pieces and stray letters go."""
    kept = list(regions)
    for line in _corrected_lines(found):
        pieces = [each for each in kept if each.kind in WORDED and holds(line.box.grown(4), each.box, 0.5)]
        pieces = pieces or [each for each in kept if each.kind in WORDED and each.box.overlap(line.box)]
        if not pieces or (holds(pieces[0].box, line.box, 0.95) and letters(line.text) in _letters_of(pieces[0])):
            continue
        first = pieces[0]
        box = Box.around([first.box, line.box.grown(TEXT_MARGIN)])
        marks = [each for each in kept if each.kind == "chrome" and holds(line.box.grown(4), each.box)]
        whole = Entry(first.id, first.kind, box, found.lines_in(box))
        kept = [whole if each is first else each for each in kept if each not in (*pieces[1:], *marks)]
    return kept


def up_to_date(found: CompSurvey, spec: Spec) -> Spec:
    """For the gates, which need a region's words and box and not its type."""
    old = {each.id: each for each in spec.regions}
    regions = [
        old[each.id].model_copy(update={"box": each.box.rounded(), "text": "\n".join(x.text for x in each.lines)})
        if isinstance(each, Entry)
        else each
        for each in with_corrections(found, spec.regions)
    ]
    return spec.model_copy(update={"regions": regions})


def _corrected_lines(found: CompSurvey) -> Iterator[TextLine]:
    for each in found.corrections:
        yield from found.lines_in(each.box.scaled(1 / found.comp.ratio).grown(2))


def _letters_of(region: SpecRegion | Entry) -> str:
    return letters(region.text or " ".join(line.text for line in getattr(region, "lines", ())))
