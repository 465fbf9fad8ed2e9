"""Ask the page which screen a picture shows, where the picture's size could mean several.

1920x1080 is also 1280x720 at 150%, and a chat app makes any size of any other. The size of the page's words tells.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import fmean, median

from makeready.browser.page import LivePage
from makeready.browser.still import freeze
from makeready.comp.framing import surround_of
from makeready.comp.load import Comp, comp_from, open_comp
from makeready.comp.reading import read_comp
from makeready.comp.screens import SCREENS, USUAL_RATIOS, declared_ratio, exact_ratio, infer_viewport
from makeready.comp.sources.export import Export, export_of
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.imaging.arrays import frame_of
from makeready.models.base import CaptureArguments, Model
from makeready.models.geometry import Box, Viewport
from makeready.models.reading import CompReading
from makeready.page.recording import take_snapshot
from makeready.store.cache import cached, remember
from makeready.words.text import skeleton

FEWEST_PAIRS = 4
# How far the words' sizes may be from what a screen would give them. Hinting alone changes them by a few percent.
SIZE_SLACK = 0.05
MOST_TRIED = 4
# In CSS pixels.
IN_PLACE = 5
# The share of lines' edges that must be in place, and by how much that must beat the first guess.
CONVINCING, LEAD = 0.55, 0.25
# What a width loses for being no screen's.
ODDNESS = 0.08


class _Settled(Model):
    viewport: str | None
    """None if the first guess stands."""


async def open_for_page(
    engine: Engine,
    name: str,
    viewport: str | None,
    ratio: float | None,
    target: str,
    capture: CaptureArguments,
    *,
    role: str = "comp",
    beside: bool = False,
) -> Comp:
    """Like `open_comp`. Where nothing states the viewport, the page is asked, once for each comp."""
    comp = await open_comp(engine, name, viewport, ratio, role=role)
    if viewport or ratio or not _is_doubtful(comp):
        return comp
    key = f"{comp.sha256[:32]}-screen-{hashlib.sha256(target.encode()).hexdigest()[:16]}"
    settled = await off_loop(cached, engine.workspace, key, _Settled)
    if not settled:
        # A page that is broken, or not yet written, has no say.
        with suppress(MakereadyError):
            async with engine.render(target, comp.viewport, capture, beside=beside) as page:
                settled = await _asked(engine, page, comp)
        if settled:
            await off_loop(remember, engine.workspace, key, settled)
    if not (settled and settled.viewport):
        return comp
    better = await open_comp(engine, name, settled.viewport, role=role)
    note = (
        f"The page's words line up with the comp at viewport {better.viewport} and {better.ratio:.3g}x, not at "
        f"{comp.viewport}. Pass `viewport` if that is wrong, and to tools that see no page."
    )
    return replace(better, notes=[*better.notes, note])


def _is_untouched(comp: Comp) -> bool:
    """A lossless picture of just a screen's size was not resized. A page with too small a font must not say so."""
    return not comp.lossy and not comp.frame and bool(exact_ratio(*comp.pixels.shape[1::-1]))


def _is_doubtful(comp: Comp) -> bool:
    columns = comp.pixels.shape[1]
    if comp.origin != "picture" or declared_ratio(columns, comp.name.rpartition("/")[2], None):
        return False
    return not _is_untouched(comp) or any(columns / each in SCREENS for each in USUAL_RATIOS if each != comp.ratio)


async def _asked(engine: Engine, page: LivePage, comp: Comp) -> _Settled | None:
    """None while the page has too little of the comp to tell."""
    await freeze(page)
    words, starts = _words_of(await read_comp(engine.workspace, comp), comp)
    shown = await _page_words(page, comp)
    pairs = [(box, shown[text]) for text, box in words.items() if text in shown]
    if len(pairs) < FEWEST_PAIRS:
        return None
    first = _agreement(starts, shown, comp)
    if first >= CONVINCING + LEAD:
        return _Settled(viewport=None)
    ratio = median(ours.width / max(theirs.width, 1) for ours, theirs in pairs)
    export = await export_of(engine, comp.name, None, "comp")
    best, winner = max(CONVINCING, first + LEAD), None
    for viewport in await off_loop(lambda: _candidates(export, comp, ratio)):
        with suppress(MakereadyError):
            other = await off_loop(comp_from, export, viewport)
            is_odd = other.viewport.width + other.scrollbar_width not in SCREENS
            if (share := _agreement(starts, await _page_words(page, other), other) - ODDNESS * is_odd) > best:
                best, winner = share, str(viewport)
    return _Settled(viewport=winner) if winner or first >= CONVINCING else None


def _unique(words: Sequence[tuple[str, Box]]) -> dict[str, Box]:
    counts = Counter(skeleton(text) for text, _ in words)
    return {skeleton(text): box for text, box in words if counts[skeleton(text)] == 1 and len(skeleton(text)) > 2}


def _words_of(reading: CompReading, comp: Comp) -> tuple[dict[str, Box], dict[str, Box]]:
    """All that occur once, and those of them that start a line, in the pixels of the uncut picture."""
    left, top = (comp.frame.x, comp.frame.y) if comp.frame else (0, 0)
    words = _unique(
        [(word.text, word.box.scaled(comp.ratio).moved(left, top)) for line in reading.lines for word in line.words]
    )
    starts = {skeleton(line.words[0].text) for line in reading.lines}
    return words, {text: box for text, box in words.items() if text in starts}


async def _page_words(page: LivePage, comp: Comp) -> dict[str, Box]:
    await page.resize(comp.viewport)
    await page.allow_for_scrollbar(comp.scrollbar_width)
    words = (await take_snapshot(page, comp.height)).words
    return _unique([(word.text, word.ink) for word in words if word.box.y < 1.5 * comp.height])


def _agreement(starts: dict[str, Box], shown: dict[str, Box], comp: Comp) -> float:
    left, top = (comp.frame.x, comp.frame.y) if comp.frame else (0, 0)
    pairs = [
        (box.moved(-left, -top).scaled(1 / comp.ratio), shown[text]) for text, box in starts.items() if text in shown
    ]
    misses = [miss for ours, theirs in pairs for miss in (ours.x - theirs.x, ours.bottom - theirs.bottom)]
    return fmean(abs(each) <= IN_PLACE for each in misses) if len(pairs) >= FEWEST_PAIRS - 1 else 0


def _candidates(export: Export, comp: Comp, ratio: float) -> list[Viewport]:
    """The viewports at which the picture would have about `ratio` pixels to the CSS pixel, nearest first."""
    whole, inner = frame_of(export.picture.pixels), surround_of(export.picture)
    found: dict[Viewport, float] = {}
    for box in filter(None, (comp.frame, whole, inner.box if inner else None)):
        for width in _widths(box, comp, ratio):
            with suppress(MakereadyError):
                viewport = infer_viewport(width, box.height * width / box.width)
                found.setdefault(viewport, abs(box.width / width / ratio - 1))
    near = (
        each for each in sorted(found, key=found.__getitem__) if found[each] <= SIZE_SLACK and each != comp.viewport
    )
    return list(near)[:MOST_TRIED]


def _widths(box: Box, comp: Comp, ratio: float) -> Iterator[float]:
    usual = [box.width / each for each in USUAL_RATIOS]
    if _is_untouched(comp):
        yield from (each for each in usual if each in SCREENS)
    elif box == comp.frame:
        # A window may have any width, and a screen's is less by the scrollbar.
        yield from (each * box.width / (box.width + comp.scrollbar) for each in SCREENS)
        yield from (*usual, box.width / ratio)
    else:
        yield from SCREENS
