"""Read a comp once: its words with tight ink boxes, its flat surfaces and its exact colors."""

import asyncio
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import Context
from dataclasses import replace
from itertools import filterfalse, pairwise

import cv2
import numpy as np

from makeready.comp.corrections import corrected, corrections_by_page, told
from makeready.comp.load import Comp
from makeready.comp.ocr import Character, Detection, read_characters, unwanted
from makeready.comp.stated import stated_characters, stated_surfaces, type_of
from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels, Plane, scaled
from makeready.imaging.color import palette, to_hex
from makeready.imaging.erase import widened
from makeready.imaging.ink import INKED, Ink, find_ink
from makeready.imaging.shapes import flat_shapes
from makeready.models.geometry import Box
from makeready.models.reading import CompReading, Correction, Surface, TextLine, Word
from makeready.models.stated import Stated
from makeready.page.snapshot import PageWord
from makeready.progress import progress
from makeready.store.cache import cached, is_cached, remember
from makeready.store.corrections import corrections_for, keep_corrections
from makeready.store.workspace import Workspace

# Part of the cache key. Raise it when a comp would be read differently.
METHOD = 6
# In heights of the line's ink: a gap this wide parts two words, and one this wide two labels.
WORD_GAP = 0.6
LABEL_GAP = 1.15
THICK_STROKE = 5
SURE_IDEOGRAPH = 0.9
_one_at_a_time = threading.Lock()
_read_ahead: dict[str, CompReading] = {}


async def read_comp(workspace: Workspace, comp: Comp) -> CompReading:
    reading = await _read_once(workspace, comp)
    known = await off_loop(corrections_for, workspace, comp.sha256)
    return await off_loop(corrected, reading, comp, known) if known else reading


async def overrule(workspace: Workspace, comp: Comp, corrections: Sequence[Correction]) -> list[str]:
    """Keep corrections with the comp. Returns a note on each."""
    if corrections:
        await off_loop(keep_corrections, workspace, comp.sha256, corrections)
    return list(map(told, corrections))


async def overrule_by_page(workspace: Workspace, comp: Comp, words: Sequence[PageWord]) -> list[str]:
    """Test the page's own words against the ink, where OCR read others."""
    found = await off_loop(corrections_by_page, comp, await read_comp(workspace, comp), words)
    return await overrule(workspace, comp, found)


async def _read_once(workspace: Workspace, comp: Comp) -> CompReading:
    if reading := await off_loop(cached, workspace, _key(comp), CompReading):
        return reading
    await progress("Reading the comp")
    return await off_loop(_read_and_keep, workspace, comp)


@contextmanager
def reading_ahead(workspace: Workspace, comp: Comp) -> Iterator[None]:
    """Start on what `read_comp` will be asked within the block. Nothing is stored unless it is asked."""
    ended = threading.Event()

    def read() -> None:
        unwanted.set(ended)
        # Whoever asks for the reading meets the same error.
        with suppress(Exception), _one_at_a_time:
            if not (_key(comp) in _read_ahead or is_cached(workspace, _key(comp))):
                _read_ahead[_key(comp)] = reading_of(comp)

    # One with transparency is read on the page's background, which is not known yet.
    if not comp.layer:
        asyncio.get_running_loop().run_in_executor(None, Context().run, read)
    try:
        yield
    finally:
        ended.set()
        _read_ahead.pop(_key(comp), None)


def _key(comp: Comp) -> str:
    return f"{comp.sha256[:32]}-{comp.ratio:.4f}-{METHOD}{comp.variant and '-'}{comp.variant}"


def _read_and_keep(workspace: Workspace, comp: Comp) -> CompReading:
    with _one_at_a_time:
        if not (reading := cached(workspace, _key(comp), CompReading)):
            reading = _read_ahead.pop(_key(comp), None) or reading_of(comp)
            remember(workspace, _key(comp), reading)
    return reading


def reading_of(comp: Comp) -> CompReading:
    plain = scaled(comp.pixels, 1 / comp.ratio)
    with ThreadPoolExecutor(1) as pool:
        shapes = pool.submit(lambda: list(flat_shapes(plain, noisy=comp.lossy)))
        lines = read_lines(comp.pixels, comp.ratio, comp.stated)
    surfaces = [
        Surface(
            box=Box.from_edges(*shape.edges),
            fill=to_hex(shape.fill),
            radius=round(shape.radius),
            border_width=shape.border_width,
            border_color=to_hex(shape.border_color) if shape.border_color else None,
        )
        for shape in shapes.result()
    ]
    # The stem of a large letter is a flat rectangle too.
    surfaces = [each for each in surfaces if all(line.box.grown(2).overlap(each.box) < each.box.area for line in lines)]
    if comp.stated:
        surfaces = stated_surfaces(plain, surfaces, comp.stated, comp.ratio)
    if layer := comp.layer:
        surfaces = [
            each for each in surfaces if each.border_width or layer.clear_share(each.box.slices(comp.ratio)) < 0.5
        ]
    return CompReading(background=to_hex(palette(plain)[0].color), lines=lines, surfaces=surfaces)


def read_lines(pixels: Pixels, ratio: float, stated: Stated | None = None) -> list[TextLine]:
    read = stated_characters(pixels, ratio, stated) if stated else read_characters(pixels, ratio)
    return [line for found in _without_icons(read) for line in _lines(pixels, ratio, found)]


def _without_icons(detections: list[Detection]) -> list[Detection]:
    """OCR names an icon after the ideograph that it resembles. Among alphabetic text, a stray one is an icon."""

    def is_ideograph(character: Character) -> bool:
        return unicodedata.east_asian_width(character.text) in ("W", "F") and character.confidence < 1

    def is_written(found: Detection) -> bool:
        return sum(is_ideograph(each) and each.confidence > SURE_IDEOGRAPH for each in found.characters) > 1

    if any(map(is_written, detections)):
        return detections
    kept = (replace(found, characters=list(filterfalse(is_ideograph, found.characters))) for found in detections)
    return [found for found in kept if found.characters]


def _lines(pixels: Pixels, ratio: float, found: Detection) -> Iterator[TextLine]:
    window = found.box.grown(ratio).slices()
    ink = find_ink(pixels[window])
    if ink is None:
        return
    left, top = window[1].start, window[0].start
    _, ink_top, _, ink_bottom = ink.edges()
    height = ink_bottom - ink_top
    rows = slice(top + int(max(ink_top, 0)), top + int(ink_bottom) + 1)
    # Gaps are sought in marks of any color: a link in a sentence may be far fainter than the rest.
    marks = np.linalg.norm(pixels[rows, window[1]] - ink.backdrop, axis=2).max(axis=0)
    profile = ink.coverage.max(axis=0)
    if np.quantile(marks, 0.08) < 0.1 * marks.max():
        profile = np.maximum(profile, marks / marks.max() * 1.2)
    words = []
    for characters, start, end in _word_spans(found.characters, profile >= INKED, left, height):
        crop = pixels[window[0], start:end]
        own = find_ink(np.pad(crop, ((0, 0), (3, 3), (0, 0)), mode="edge"))
        if own is None:
            continue
        own = _without_specks(own)
        x0, y0, x1, y1 = own.edges()
        box = Box.from_edges(*(round(edge / ratio, 2) for edge in (start - 3 + x0, top + y0, start - 3 + x1, top + y1)))
        between = [np.clip((one.x + other.x) / 2 / ratio, box.x, box.right) for one, other in pairwise(characters)]
        stated = type_of(characters)
        word = Word(
            text="".join(each.text for each in characters),
            box=box,
            color=(stated and stated.color) or to_hex(own.color),
            cuts=[round(float(cut), 2) for cut in (box.x, *between, box.right)],
            confidence=min(each.confidence for each in characters),
            type=stated,
        )
        words.append((word, own.stroke() / ratio))
    gaps = [other.box.x - one.box.right for (one, _), (other, _) in pairwise(words)]
    breaks = [place for place, gap in enumerate(gaps, 1) if gap > LABEL_GAP * height / ratio]
    for first, last in pairwise([0, *breaks, len(words)] if words else []):
        longest, stroke = max(words[first:last], key=lambda entry: entry[0].box.width)
        label = [word for word, _ in words[first:last]]
        yield TextLine(
            words=label,
            box=Box.around(word.box for word in label),
            color=longest.color,
            backdrop=to_hex(ink.backdrop),
            stroke=round(stroke, 2),
            upright=found.upright,
        )


def _without_specks(ink: Ink) -> Ink:
    """Large lettering on artwork picks up dots and grain, all far smaller than the dot of its own i."""
    stroke = ink.stroke()
    if stroke < THICK_STROKE:
        return ink
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink.coverage >= INKED).astype(np.uint8))
    kept = stats[:, cv2.CC_STAT_AREA] >= 0.4 * stroke**2
    kept[0] = False
    return replace(ink, coverage=ink.coverage * widened(kept[labels.astype(int)], 2)) if kept.any() else ink


def _word_spans(
    characters: list[Character], inked: Plane, left: int, height: float
) -> Iterator[tuple[list[Character], int, int]]:
    """Each word's characters, and the columns that hold it with a little room on both sides."""
    changes = np.flatnonzero(np.diff(np.concatenate([[1], inked, [1]]).astype(np.int8)))
    gaps = [(left + int(start), left + int(end)) for start, end in zip(changes[::2], changes[1::2], strict=True)]
    slack = 0.15 * height

    def widest(low: float, high: float) -> tuple[int, int]:
        near = [gap for gap in gaps if low - slack <= (gap[0] + gap[1]) / 2 <= high + slack]
        middle = round((low + high) / 2)
        return max(near, key=lambda gap: gap[1] - gap[0], default=(middle, middle))

    def outer(x: float, side: int) -> tuple[int, int]:
        """The first real gap beyond an end character. An icon past it is no part of the word."""
        beyond = [
            gap for gap in gaps[::side] if side * ((gap[0] + gap[1]) / 2 - x) > 0 and gap[1] - gap[0] > 0.3 * height
        ]
        limit = left if side < 0 else left + len(inked)
        return beyond[0] if beyond else (limit, limit)

    first, before = 0, outer(characters[0].x, -1)
    for place in range(1, len(characters) + 1):
        is_last = place == len(characters)
        after = outer(characters[-1].x, 1) if is_last else widest(characters[place - 1].x, characters[place].x)
        width = after[1] - after[0]
        if (
            is_last
            or characters[place].starts_word
            or (width > WORD_GAP * height and characters[place].x > after[0] > characters[place - 1].x)
        ):
            start, end = (
                max(before[1] - 2, (before[0] + before[1]) // 2),
                min(after[0] + 2, (after[0] + after[1] + 1) // 2),
            )
            if end > start:
                yield characters[first:place], start, end
            first, before = place, after
