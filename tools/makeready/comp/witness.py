"""Ask a comp's ink whether it says some words, where OCR has read others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np

from makeready.comp.load import Comp
from makeready.comp.ocr import read_line
from makeready.imaging.arrays import Pixels, frame_of
from makeready.imaging.color import from_hex, to_hex
from makeready.imaging.glyphs import fitting, glyph_spans
from makeready.imaging.ink import Ink, extent, find_ink
from makeready.models.geometry import Box
from makeready.models.reading import TextLine, Word
from makeready.words.text import SURE_WORD, folded, letters, skeleton

Span = tuple[int, int]
# In heights of the line: the widest tracking, the pitch that a lost letter is sought at, and an ordinary gap.
WIDEST_GAP, PITCH, USUAL_GAP = 4, 3, 0.12
MOST_READINGS = 4


@dataclass(frozen=True)
class _Row:
    """The ink on both sides of what was read, in the comp's own pixels."""

    ink: Ink
    left: int
    top: int
    spans: list[Span]
    height: float

    def box(self, spans: Sequence[Span]) -> Box:
        upper, lower = extent(self.ink.coverage[:, spans[0][0] : spans[-1][1]].max(axis=1))
        return Box.from_edges(spans[0][0], upper, spans[-1][1], lower).moved(self.left, self.top)


def supported_box(comp: Comp, read: Sequence[TextLine], text: str) -> Box | None:
    """Where the ink says `text`, around the pieces of one line that OCR `read`. None if it does not."""
    seed, said = Box.around(each.box for each in read), [each for each in text if not each.isspace()]
    was = skeleton("".join(each.text for each in read))
    row = _row(comp, seed, read[0].color, PITCH * max(0, len(said) - len(was)) + 1)
    if row is None or not letters(text):
        return None
    # Neither gaps nor shapes tell "$" from "€", so other signs must be read.
    has_same_signs = _signs(text) == _signs("".join(each.text for each in read))
    is_respaced = has_same_signs and was == skeleton(text)
    for number, spans in enumerate(_stretches(row, seed.scaled(comp.ratio), len(said))):
        is_counted = len(spans) == len(said)
        if is_respaced:
            holds = is_counted and _is_spaced_so(spans, text)
        else:
            holds = is_counted and has_same_signs and _each_mark_fits(comp, row, spans, said, read)
            # Another reading may lose letters too, so it is believed only if it loses none.
            may_be_read = number < MOST_READINGS and (is_counted or len(skeleton(text)) >= max(len(was), len(spans)))
            holds = holds or (may_be_read and folded(letters(_read_closed_up(row, spans))) == folded(letters(text)))
        if holds:
            return row.box(spans).scaled(1 / comp.ratio)
    return None


def _signs(text: str) -> list[str]:
    return [each for each in letters(text) if not each.isalnum()]


def line_at(comp: Comp, box: Box, text: str, like: TextLine) -> TextLine:
    """`text` as a line of a reading. `like` is a piece of it that OCR did read."""
    words, count = text.split(), len("".join(text.split()))
    row = _row(comp, box, like.color, 0.2)
    if row and len(row.spans) == count:
        cells = [row.box([each]).scaled(1 / comp.ratio) for each in row.spans]
    else:
        step = box.width / len(" ".join(words))
        places = (at for at, each in enumerate(" ".join(words)) if each != " ")
        cells = [Box(x=box.x + at * step, y=box.y, width=step, height=box.height) for at in places]
    made = []
    for word, (first, last) in zip(words, pairwise([0, *accumulate(map(len, words))]), strict=True):
        own = cells[first:last]
        cuts = [own[0].x, *((one.right + other.x) / 2 for one, other in pairwise(own)), own[-1].right]
        color = to_hex(row.ink.color) if row else like.color
        made.append(Word(text=word, box=Box.around(own), color=color, cuts=cuts, confidence=1))
    return like.model_copy(update={"words": made, "box": Box.around(each.box for each in made)})


def _row(comp: Comp, seed: Box, color: str, reach: float) -> _Row | None:
    across, down = reach * seed.height, 0.4 * seed.height
    window = Box.from_edges(seed.x - across, seed.y - down, seed.right + across, seed.bottom + down).slices(comp.ratio)
    ink = find_ink(comp.pixels[window], from_hex(color))
    if ink is None:
        return None
    return _Row(ink, window[1].start, window[0].start, glyph_spans(ink.coverage), seed.height * comp.ratio)


def _stretches(row: _Row, seed: Box, count: int) -> Iterator[list[Span]]:
    """Runs of marks that hold all of `seed`: those with `count` marks first, then shorter ones."""
    inside = [at for at, (start, end) in enumerate(row.spans) if seed.x <= row.left + (start + end) / 2 <= seed.right]
    if not inside:
        return
    missing = max(0, count - len(inside))
    for added in range(missing, -1, -1):
        for before in range(max(0, inside[-1] + added + 1 - len(row.spans)), min(added, inside[0]) + 1):
            spans = row.spans[inside[0] - before : inside[-1] + added - before + 1]
            if all(other[0] - one[1] <= WIDEST_GAP * row.height for one, other in pairwise(spans)):
                yield spans


def _is_spaced_so(spans: Sequence[Span], text: str) -> bool:
    """Its spaces are the wide gaps, and no other gap stands out."""
    gaps = np.array([other[0] - one[1] for one, other in pairwise(spans)])
    is_space = np.isin(np.arange(1, len(spans)), list(accumulate(map(len, text.split()))))
    inner = gaps[~is_space]
    return bool(inner.size and inner.max() <= 1.7 * np.median(inner) and (gaps[is_space] > 1.3 * inner.max()).all())


def _each_mark_fits(
    comp: Comp, row: _Row, spans: Sequence[Span], said: Sequence[str], read: Sequence[TextLine]
) -> bool:
    """What OCR was sure of stands in `said` in order, and each mark was read as its character or has its shape."""
    cells = [
        (skeleton(character), start * comp.ratio - row.left, end * comp.ratio - row.left, word.confidence)
        for line in read
        for word in line.words
        for character, (start, end) in zip(word.text, pairwise(word.cuts), strict=False)
        if skeleton(character)
    ]
    if not _is_in_order([each[0] for each in cells if each[3] >= SURE_WORD], list(map(skeleton, said))):
        return False
    for (start, end), character in zip(spans, said, strict=True):
        here = {each for each, left, right, _ in cells if left < end and start < right}
        if not (wanted := skeleton(character)) or wanted in here:
            continue
        # One digit for another is too fine a matter for shapes in any face.
        is_other_digit = character.isdigit() and any(map(str.isdigit, here))
        if is_other_digit or wanted not in map(skeleton, fitting(row.ink.coverage[:, start:end])):
            return False
    return True


def _is_in_order(part: Sequence[str], whole: Sequence[str]) -> bool:
    rest = iter(whole)
    return all(each in rest for each in part)


def _read_closed_up(row: _Row, spans: Sequence[Span]) -> str:
    """Black on white, with the tracking taken out, as OCR was taught to read."""
    coverage = row.ink.coverage
    gaps = [other[0] - one[1] for one, other in pairwise(spans)]
    excess = max(0, round(float(np.median(gaps or [0])) - USUAL_GAP * row.height))
    keep = np.zeros(coverage.shape[1], bool)
    keep[max(0, spans[0][0] - 1) : spans[-1][1] + 1] = True
    for (_, end), gap in zip(spans, gaps, strict=False):
        keep[end + 1 : end + 1 + max(0, min(excess, gap - 2))] = False
    margin = round(0.3 * row.height)
    sheet = np.pad(255 - (255 * coverage[:, keep]).astype(np.uint8), ((0, 0), (margin, margin)), constant_values=255)
    return _read_sheet(sheet.tobytes(), len(sheet))


@lru_cache(maxsize=128)
def _read_sheet(grays: bytes, rows: int) -> str:
    """Remembered, since each call asks again about the words that were refused."""
    picture: Pixels = np.repeat(np.frombuffer(grays, np.uint8).reshape(rows, -1, 1), 3, axis=2)
    return read_line(picture, frame_of(picture))
