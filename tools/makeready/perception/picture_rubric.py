"""Derive assertions in all five dimensions from what a picture shows."""

from collections.abc import Iterator, Sequence

from makeready.imaging.layers import CLEAR_GROUND, Layer
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.goal import Assertion, Dimension, PictureMark
from makeready.models.reading import CompReading, TextLine
from makeready.words.text import skeleton

MOST_LINES = 120
MOST_SURFACES = 30
SURE = 0.8
SMALLEST_SURFACE = 16
# So much of the layout score hangs on the picture as a whole, which keeps a visibly different page under the bar.
WHOLE_SHARE = 0.6


def picture_assertions(reading: CompReading, layer: Layer | None) -> list[Assertion]:
    read = [(line, mark) for line in reading.lines if (mark := _legible(line))]
    lines = sorted(read, key=lambda pair: -pair[1].box.area)[:MOST_LINES]
    large = (each for each in reading.surfaces if min(each.box.width, each.box.height) >= SMALLEST_SURFACE)
    panels = [(each.fill, PictureMark(box=each.box)) for each in sorted(large, key=lambda each: -each.box.area)]
    panels = panels[:MOST_SURFACES]
    claims = [_claim("colors", f"background {reading.background}", "background", "fill", reading.background)]
    claims *= not layer or layer.clear_share() <= CLEAR_GROUND
    for fill, mark in panels:
        claims.append(_claim("layout", f"a surface of {mark.box}", "surface", "place", "", mark))
        claims.append(_claim("colors", f"the surface of {mark.box}: color {fill}", "surface", "fill", fill, mark))
    for line, mark in lines:
        name, box = quoted(mark.text, 40), mark.box
        claims += [
            _claim("components", f"the words {name}", "line", "words", "", mark),
            _claim("layout", f"{name}: at {box.x:.0f},{box.y:.0f}", "line", "place", "", mark),
            _claim("colors", f"{name}: color {line.color}", "line", "ink", line.color, mark),
            _claim("typography", f"{name}: ink {box.width:.0f}x{box.height:.0f}", "line", "type", "", mark),
        ]
    claims += _gaps([mark for _, mark in lines] or [mark for _, mark in panels])
    others = sum(each.dimension == "layout" for each in claims)
    whole = _claim("layout", "nothing differs visibly from the picture", "picture", "whole", "")
    return [*claims, whole.model_copy(update={"weight": max(others, 1) * WHOLE_SHARE / (1 - WHOLE_SHARE)})]


def _claim(dimension: Dimension, text: str, kind: str, aspect: str, value: str, *marks: PictureMark) -> Assertion:
    return Assertion(dimension=dimension, text=text, kind=kind, aspect=aspect, value=value, marks=list(marks))


def _legible(line: TextLine) -> PictureMark | None:
    """The line without the icons at its ends, which OCR reads as a letter."""
    sure = [at for at, word in enumerate(line.words) if len(skeleton(word.text)) > 1 or word.text.isdecimal()]
    if not sure or not line.upright or line.confidence < SURE:
        return None
    words = line.words[sure[0] : sure[-1] + 1]
    return PictureMark(text=" ".join(word.text for word in words), box=Box.around(word.box for word in words).rounded())


def _gaps(marks: Sequence[PictureMark]) -> Iterator[Assertion]:
    for mark in marks:
        box, name = mark.box, quoted(mark.text, 30) if mark.text else f"the surface of {mark.box}"
        above = (
            each for each in marks if each.box.bottom <= box.y and each.box.x < box.right and each.box.right > box.x
        )
        if nearest := max(above, key=lambda each: each.box.bottom, default=None):
            text = f"{name}: {box.y - nearest.box.bottom:.0f}px under {quoted(nearest.text, 30)}"
            yield _claim("spacing", text, "line", "gap", "", mark, nearest)
        else:
            yield _claim("spacing", f"{name}: {box.y:.0f}px from the top", "line", "gap", "", mark)
