"""Words that are hidden or are part of a picture: a shortcut, unless they are a logo or an icon."""

from collections.abc import Sequence

import numpy as np

from makeready.browser.paint import Graphic
from makeready.comp.spec.audit import headline
from makeready.comp.spec.paragraphs import text_of
from makeready.comp.spec.survey import CompSurvey, holds
from makeready.counterparts import Counterparts
from makeready.imaging.artwork import activity
from makeready.imaging.color import from_hex
from makeready.imaging.erase import lingers
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.spec import ARTWORK, Spec
from makeready.phases.faults import Fault
from makeready.phases.layers import PaintLayers
from makeready.phases.lines import REACH_DOWN, PairedLine
from makeready.words.text import letters, likeness

FAINTEST_INK = 8
LEAST_CONTRAST_SHARE = 0.35
HEADER_HEIGHT = 140
# All the logos together, as a share of the comp's letters.
MOST_LOGO_SHARE = 0.25
# Lines in the header, and signs in a photograph, that may be pictures without a label.
MOST_UNLABELLED = 2
LARGEST_ICON = 28


def judge_painted(
    found: CompSurvey, spec: Spec, layers: PaintLayers, page: Counterparts, lines: Sequence[PairedLine]
) -> list[str]:
    """Set the fault of each line that is not live text alone, and clear a logo's. Returns notes on the logos."""
    largest = headline([each.line for each in lines])
    room = MOST_LOGO_SHARE * sum(len(letters(each.line.text)) for each in lines)
    logos: list[PairedLine] = []
    unlabelled = 0
    for placed in lines:
        faintness = _faintness(layers, page, placed)
        is_live = placed.is_written or not (faintness or placed.fault)
        if not is_live and _is_icon(layers, placed):
            placed.fault = None
            continue
        if not _stays(found, layers, placed, is_live=is_live):
            placed.fault = (faintness or placed.fault) if placed.is_written else (placed.fault or faintness)
            continue
        box = placed.line.box
        painters = [each for each in layers.paint.graphics if holds(each.box.grown(REACH_DOWN / 2), box)]
        painter = min(painters, key=lambda each: each.box.area, default=None)
        size = len(letters(placed.line.text))
        in_header = box.bottom <= HEADER_HEIGHT
        may_stay = (faintness or not is_live) and (placed.line is not largest or in_header)
        if may_stay and (size <= room or not logos) and painter and _is_logo(found, spec, placed, painter):
            is_free = painter.labelled and not in_header and painter.box.height < 4 * box.height + 60
            if is_free or unlabelled < MOST_UNLABELLED:
                unlabelled, room, placed.fault = unlabelled + (not is_free), room - size, None
                logos.append(placed)
                continue
        source = f"part of the picture in {quoted(painter.selector)}" if painter else "drawn and not written"
        placed.fault = Fault(f"stays when the page's text is hidden, so it is {source}. Show it as live text only")
    return [f"{quoted(each.line.text, 30)} is shown as a picture, and was taken for a logo." for each in logos]


def _faintness(layers: PaintLayers, page: Counterparts, placed: PairedLine) -> Fault | None:
    """By how much each word's strongest pixels change when text is hidden. One pushed out of sight is not asked."""
    line = placed.line
    # OCR may read an icon as a word of a letter or two.
    read = [word for word in line.words if len(letters(word.text)) > 2]
    unpaired = [word for word in read if not any(word.box.overlap(each.there) for each in placed.words)]
    words = [(each.word.text, each.word.ink) for each in placed.words]
    words += [(word.text, word.box.moved(*placed.shift)) for word in unpaired if not (words and placed.fault)]
    if placed.generated or not words:
        words = [(line.text, placed.generated or line.box.moved(*placed.shift))]
    seen = [
        (
            len(letters(text)),
            float(np.quantile(ink, 0.985)) if (ink := layers.live_ink[box.grown(1).slices()]).size else 0,
        )
        for text, box in words
        if box.center[1] < len(layers.page) and (box.overlap(layers.frame) or not placed.fault)
    ]
    if any(contrast < FAINTEST_INK for _, contrast in seen):
        if not placed.is_written and not any(run.box.overlap(box) for run in layers.paint.runs for _, box in words):
            return Fault("is not on the page as visible text. Add it")
        return Fault(
            "is in the markup but leaves no ink: it is clear, covered or the color of its backdrop. Make it show"
        )
    wanted = max(abs(one - other) for one, other in zip(from_hex(line.color), from_hex(line.backdrop), strict=True))
    # One word of a line may have a paler color of its own.
    faint = sum(size for size, contrast in seen if contrast < LEAST_CONTRAST_SHARE * min(wanted, 160))
    if faint > 0.5 * sum(size for size, _ in seen):
        advice = f"can hardly be seen. Give it the color {line.color}, at full opacity, with nothing over it"
        return Fault(advice, page.of_words(placed.words, "text-color"))
    return None


def _stays(found: CompSurvey, layers: PaintLayers, placed: PairedLine, *, is_live: bool) -> bool:
    line, wanted = placed.line, letters(placed.line.text)
    # An icon that was read as a letter stays, and may.
    window = Box.around([word.box for word in line.words if len(letters(word.text)) > 1] or [line.box]).slices()
    if len(wanted) > 2 and lingers(found.plain[window], found.wordless[window], layers.without_text[window]):
        return True
    if is_live and len(wanted) <= 2:
        return False
    reach = line.box.grown(REACH_DOWN)
    return any(
        likeness(wanted, letters(each.text)) >= 0.7
        for each in layers.painted_lines
        # Artwork may repeat the words of the page, as a book's cover does its title.
        if reach.overlap(each.box) and not any(drawn.box.overlap(each.box) for drawn in found.drawn_lines)
    )


def _is_icon(layers: PaintLayers, placed: PairedLine) -> bool:
    """OCR takes a ring for a 0 and a monogram for a word. Something drawn must stand there, and no other text."""
    line, wanted = placed.line, letters(placed.line.text)
    is_short = len(wanted) == 1 and line.box.height <= LARGEST_ICON if wanted.isdigit() else len(wanted) <= 2
    around = layers.page[line.box.moved(*placed.shift).grown(8).slices()]
    return is_short and not placed.is_reworded and around.size > 0 and (activity(around) > 24).sum() > line.box.height


def _is_logo(found: CompSurvey, spec: Spec, placed: PairedLine, painter: Graphic) -> bool:
    """A name in a graphic of about its size, or a sign in a photograph."""
    box, text = placed.line.box, text_of([placed.line])
    in_header = box.bottom <= HEADER_HEIGHT
    if len(text.split()) > (4 if in_header else 2) or not any(map(str.isalpha, text)):
        return False
    if painter.box.height < 4 * box.height + 60 and painter.box.width < box.width + 6 * box.height + 120:
        return in_header or (painter.labelled and placed.region.kind == "text")
    on_artwork = any(holds(region.box, box) for region in spec.of_kind(*ARTWORK))
    is_on_an_object = found.busy[box.grown(box.height).slices()].mean() > 0.1
    return on_artwork and bool(is_on_an_object) and not in_header and placed.region.kind == "text"
