"""Gather a comp's lines into rows and paragraphs, from their ink alone."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from makeready.imaging.color import delta_e, from_hex
from makeready.models.geometry import Box
from makeready.models.reading import TextLine, Word

DESCENDERS = frozenset("gjpqy,;()")
SHORT_LETTERS = frozenset("acegmnopqrsuvwxyz.,-")
# In ems, for a typical face.
ASCENT = 0.73
X_HEIGHT = 0.53
DESCENT = 0.21


def _ascent(text: str) -> float:
    return X_HEIGHT if set(text) <= SHORT_LETTERS else ASCENT


def _descent(word: Word) -> float:
    return DESCENT if DESCENDERS & set(word.text) else 0


def rough_size(line: TextLine) -> float:
    if line.words[0].type and (stated := line.type) and stated.size:
        return stated.size
    words = [word for word in line.words if any(map(str.isalnum, word.text))] or line.words
    return median(word.box.height / (_ascent(word.text) + _descent(word)) for word in words)


def baseline(line: TextLine) -> float:
    size = rough_size(line)
    return median(word.box.bottom - _descent(word) * size for word in line.words)


def rows(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """In reading order."""
    found: list[list[TextLine]] = []
    for line in sorted(lines, key=baseline):
        if found and baseline(line) - baseline(found[-1][0]) < 0.3 * rough_size(line):
            found[-1].append(line)
        else:
            found.append([line])
    return [sorted(row, key=lambda line: line.box.x) for row in found]


def in_order(lines: Sequence[TextLine]) -> list[TextLine]:
    return [line for row in rows(lines) for line in row]


def text_of(lines: Sequence[TextLine]) -> str:
    return "\n".join(" ".join(map(_unspelled, row)) for row in rows(lines))


def _unspelled(line: TextLine) -> str:
    """OCR puts spaces between widely tracked capitals."""
    lengths = [len(word.text) for word in line.words]
    is_spelled = len(lengths) > 3 and median(lengths) < 2 and line.text.replace(" ", "").isalpha()
    return line.text.replace(" ", "") if is_spelled else line.text


def line_height(lines: Sequence[TextLine]) -> float | None:
    pitches = [baseline(below[0]) - baseline(above[0]) for above, below in pairwise(rows(lines))]
    return round(2 * median(pitches)) / 2 if pitches else None


def paragraphs(lines: Sequence[TextLine], containers: Sequence[Box]) -> list[list[TextLine]]:
    """Lines of one style that follow each other at one pitch, inside the same boxes."""

    def held_by(line: TextLine) -> list[bool]:
        return [box.overlap(line.box) > 0.5 * line.box.area for box in containers]

    found: list[list[TextLine]] = []
    for line in in_order(lines):
        above = (block for block in reversed(found) if _continues(block, line) and held_by(block[0]) == held_by(line))
        if block := next(above, None):
            block.append(line)
        else:
            found.append([line])
    return found


def _continues(block: Sequence[TextLine], line: TextLine) -> bool:
    last, box = block[-1], line.box
    # Most blocks of a tall comp are far above, which their boxes show at once.
    if box.y - last.box.bottom > 4 * last.box.height:
        return False
    size, pitch = rough_size(last), baseline(line) - baseline(last)
    if pitch > 1.9 * size or abs(rough_size(line) - size) > 0.08 * size + 0.7:
        return False
    if pitch < 0.3 * size:
        # The word spaces of tracked capitals are wide enough to part a line.
        follows = 0 <= box.x - last.box.right < 1.3 * size and (last.text + line.text).isupper()
    else:
        whole = Box.around(each.box for each in block)
        slips = box.x - whole.x, box.center[0] - whole.center[0], box.right - whole.right
        is_even = abs(pitch - (line_height(block) or pitch)) < 0.15 * size
        follows = is_even and min(map(abs, slips)) < 0.3 * size + 2
    return (
        follows
        and max(line.stroke, last.stroke) < 1.25 * min(line.stroke, last.stroke)
        and delta_e(from_hex(line.color), from_hex(last.color)) < 12
    )
