"""Pair the page's words with the comp's, by their letters, their neighbors and their places, in one assignment."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from makeready.models.geometry import Box
from makeready.models.reading import CompReading, TextLine, Word
from makeready.page.snapshot import PageWord
from makeready.words.text import skeleton

UNPAIRED_COST = 4.0
MOST_RIVALS = 40


@dataclass(frozen=True, eq=False)
class CompWord:
    text: str
    box: Box
    line: TextLine
    place: int
    """Among the line's words, as they were cut here."""
    confidence: float
    rough: bool
    """One of its sides is a guess."""


def comp_words(reading: CompReading, vocabulary: set[str]) -> list[CompWord]:
    """The comp's words, cut where the page's are: OCR drops and adds spaces, and reads icons as letters."""
    found = []
    for line in reading.lines:
        pieces = [piece for word in _joined(line.words, vocabulary) for piece in _split(word, vocabulary)]
        found += [
            CompWord(text, box, line, place, sure, rough) for place, (text, box, sure, rough) in enumerate(pieces)
        ]
    return found


def _joined(words: Sequence[Word], vocabulary: set[str]) -> Iterator[Word]:
    first = 0
    while first < len(words):
        spans = (words[first:end] for end in range(min(len(words), first + 12), first + 1, -1))
        strange = (span for span in spans if any(skeleton(word.text) not in vocabulary for word in span))
        whole = (span for span in strange if skeleton(span[0].text) and skeleton(span[-1].text))
        span = next(
            (each for each in whole if skeleton("".join(w.text for w in each)) in vocabulary), words[first : first + 1]
        )
        yield (
            span[0]
            if len(span) == 1
            else Word(
                text="".join(word.text for word in span),
                box=Box.around(word.box for word in span),
                color=span[0].color,
                cuts=[cut for word in span for cut in word.cuts[:-1]] + [span[-1].cuts[-1]],
                confidence=min(word.confidence for word in span),
            )
        )
        first += len(span)


def _split(word: Word, vocabulary: set[str]) -> Iterator[tuple[str, Box, float, bool]]:
    text, ends = word.text, [len(word.text)]
    if skeleton(text) not in vocabulary:
        known = [skeleton(text[:cut]) in vocabulary and skeleton(text[cut:]) in vocabulary for cut in range(len(text))]
        hyphens = [cut + 1 for cut, letter in enumerate(text[:-1]) if letter == "-"]
        if hyphens or any(known):
            ends = [*(hyphens or [len(known) - 1 - known[::-1].index(True)]), len(text)]
        elif len(text) > 3 and not text[0].isascii() and skeleton(text[1:]) in vocabulary:
            ends = [1, len(text)]
    elif len(text) > 2 and not text[0].isascii() and unicodedata.category(text[0]) in ("Sk", "Sm", "So"):
        ends = [1, len(text)]
    for start, end in zip([0, *ends], ends, strict=False):
        box = Box.from_edges(word.cuts[start], word.box.y, word.cuts[end], word.box.bottom)
        yield text[start:end], box, word.confidence, len(ends) > 1


def pair_words(page: Sequence[PageWord], comp: Sequence[CompWord]) -> dict[int, CompWord]:
    """The comp's word for each page word that has one, by the page word's id."""
    page = [word for word in page if skeleton(word.text)]
    comp = [word for word in comp if skeleton(word.text)]
    if not page or not comp:
        return {}
    rows, columns, costs = _candidates(page, comp)
    if not len(rows):
        return {}
    here = np.array([word.ink.center for word in page])
    shifts = np.array([word.box.center for word in comp])[columns] - here[rows]
    # First by plain distance. Then by distance from where the surest neighbors went, which sorts out repeated words.
    chosen = _assign(rows, columns, costs + 0.25 * np.log1p(np.hypot(*shifts.T) / 30), len(page), len(comp))
    rivals = np.bincount(columns[costs < 2.5], minlength=len(comp))[columns] + np.bincount(rows)[rows]
    sure = chosen[(costs[chosen] < 1.5) & (rivals[chosen] <= 3)]
    if len(sure):
        surprise = np.empty(len(rows))
        for row in np.unique(rows):
            nearest = sure[np.argsort(np.abs(rows[sure] - row) * 20 + np.hypot(*(here[rows[sure]] - here[row]).T))[:4]]
            mine = rows == row
            expected = np.vstack([shifts[nearest], [0, 0]])
            surprise[mine] = np.hypot(*(shifts[mine, None] - expected[None]).T).min(axis=0)
        cost = costs + 0.5 * np.log1p(surprise / 10) + 0.1 * np.log1p(np.hypot(*shifts.T) / 30)
        chosen = _assign(rows, columns, cost, len(page), len(comp))
    found = {int(rows[each]): comp[columns[each]] for each in chosen}
    # A word that wraps onto a line of its own has no neighbor in it, and is far from where they went.
    for row, word in ((x, comp[y]) for x, y in zip(rows.tolist(), columns, strict=True) if x not in found):
        is_next = row - 1 in found and page[row - 1].run == page[row].run and _starts_next_line(word, found[row - 1])
        if is_next and word not in found.values():
            found[row] = word
    return {page[row].id: word for row, word in found.items()}


def _starts_next_line(word: CompWord, before: CompWord) -> bool:
    line, above = word.line.box, before.line.box
    is_below = 0 < line.center[1] - above.center[1] < 2.5 * above.height
    return not word.place and is_below and line.x < above.right and above.x < line.right


def _candidates(page: Sequence[PageWord], comp: Sequence[CompWord]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    ours, theirs = [skeleton(word.text) for word in page], [skeleton(word.text) for word in comp]
    places: dict[str, list[tuple[int, float]]] = {}
    vocabulary = sorted(set(ours))
    known = set(vocabulary)
    for column, text in enumerate(theirs):
        if text in known:
            places.setdefault(text, []).append((column, 0))
        elif len(text) >= 4:
            for near in get_close_matches(
                text, [each for each in vocabulary if abs(len(each) - len(text)) < 3], 2, 0.75
            ):
                places.setdefault(near, []).append((column, 0.8))

    def agreement(row: int, column: int, step: int) -> float:
        """How well the words before (or after) the two agree."""
        total = 0.0
        for distance in (1, 2, 3):
            other_row, other_column = row + step * distance, column + step * distance
            run_ends = not 0 <= other_row < len(page) or page[other_row].run != page[row].run
            if not 0 <= other_column < len(comp) or comp[other_column].line is not comp[column].line:
                return total + (0.7 if run_ends else 0.2) / distance
            if not 0 <= other_row < len(page) or ours[other_row] != theirs[other_column]:
                break
            total += 1 / distance
        return total

    found = []
    for row, text in enumerate(ours):
        rivals = sorted(places.get(text, []), key=lambda entry: abs(comp[entry[0]].box.y - page[row].box.y))
        for column, misread in rivals[:MOST_RIVALS]:
            support = agreement(row, column, -1) + agreement(row, column, 1) + min(len(text), 8) / 8
            size = abs(np.log(max(comp[column].box.width, 2) / max(page[row].ink.width, 2)))
            found.append((row, column, max(0.1, 3.6 + misread + 1.5 * size - 1.1 * support)))
    table = np.array(found).reshape(-1, 3)
    return table[:, 0].astype(int), table[:, 1].astype(int), table[:, 2]


def _assign(rows: np.ndarray, columns: np.ndarray, costs: np.ndarray, ours: int, theirs: int) -> np.ndarray:
    """Indexes of the candidates in the cheapest one-to-one pairing. Each page word may also stay unpaired."""
    alone = np.arange(ours)
    # Whole numbers: the solver can cycle on nearly equal floats.
    weights = np.round(np.concatenate([costs, np.full(ours, UNPAIRED_COST)]) * 1000)
    places = np.concatenate([rows, alone]).astype(np.int32), np.concatenate([columns, theirs + alone]).astype(np.int32)
    _, partners = min_weight_full_bipartite_matching(csr_array((weights, places), shape=(ours, theirs + ours)))
    return np.flatnonzero(partners[rows] == columns)
