"""The size, weight, slant and tracking of the comp's text. The page's own are the first hypothesis."""

import asyncio
from collections.abc import Iterator, Sequence
from math import log
from statistics import median

from makeready.browser.page import LivePage
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.texts import Text
from makeready.judge.type_fit import HINTED_SIZE, TypeFitter, measured_strokes


def stem_gain(texts: Sequence[Text]) -> float:
    """How much more ink the comp's renderer puts on a text that is right."""
    ratios = [text.ink.ratio for text in texts if text.ink and 0.85 < text.ink.ratio < 1.2]
    return median([1, 1, *ratios])


async def read_lettering(page: LivePage, pairs: Pairs, texts: Sequence[Text], tolerance: float) -> None:
    """Give each text that the page's lettering does not explain the one that does."""
    stems = 1 if pairs.noise.source == "render" else stem_gain(texts)
    doubtful = [text for text in texts if _is_doubtful(pairs, text, stems, tolerance)]
    waiting = iter([text for text in texts if text in doubtful or _has_other_strokes(pairs, text)])

    async def read() -> None:
        for text in waiting:
            reader = TypeFitter(page, pairs, text, stems, is_about_weight=text not in doubtful)
            await reader.read(_is_too_wide(pairs, text, tolerance))

    # The browser draws for one text while another is being fitted.
    await asyncio.gather(read(), read())


def _is_doubtful(pairs: Pairs, text: Text, stems: float, tolerance: float) -> bool:
    noise = pairs.noise
    height = median(each.there.height / max(each.word.ink.height, 1) for each in text.words)
    hinting = 0.06 * (text.font.size * pairs.scene.ratio < HINTED_SIZE and noise.source != "render")
    return (
        _is_too_wide(pairs, text, tolerance)
        or text.likeness < noise.same_face
        or abs(height - 1) > noise.height + hinting + 0.3 / text.font.size
        or bool(text.ink and abs(log(text.ink.ratio / stems + 0.001)) > noise.stems)
    )


def _has_other_strokes(pairs: Pairs, text: Text) -> bool:
    return bool((ink := measured_strokes(pairs, text)) and abs(log(ink.thickening)) > 0.7 * pairs.noise.stems)


def _is_too_wide(pairs: Pairs, text: Text, tolerance: float) -> bool:
    """Or too narrow: past the error bar, or so that its lines end out of place."""
    (length, share), votes = pairs.noise.width, []
    for line in text.lines:
        start, end, width = line[0].shifts[0], line[-1].shifts[2], line[-1].word.ink.right - line[0].word.ink.x
        bar = length + share * width
        if max(abs(start), abs(end)) > tolerance + pairs.noise.line:
            bar = min(bar, max(length, tolerance) + 2 * pairs.noise.line)
        votes.append((width, (end - start) / bar))
    return abs(sum(width * max(-2, min(2, vote)) for width, vote in votes)) > sum(width for width, _ in votes)


def letterings(pairs: Pairs, texts: Sequence[Text]) -> Iterator[Measurement]:
    for text in texts:
        own, new = text.font, text.wanted
        if new is None:
            continue
        is_loose = text.is_loose(pairs) and new.family == own.family
        is_scaled = abs(new.tracking - own.tracking * new.size / own.size) < 0.006
        for node in text.nodes:
            boxes, size = text.boxes(node), (0.06 if is_loose else 0.01) * own.size
            yield Measurement("font-size", node.id, "font-size", new.size / node.scale, node.em, *boxes, size)
            yield Measurement(
                "font-weight", node.id, "font-weight", new.weight, own.weight, *boxes, 50 + 100 * is_loose
            )
            slants = ("italic" if each.italic else "normal" for each in (new, own))
            yield Measurement("typeface", node.id, "font-style", next(slants), next(slants), *boxes)
            if not is_scaled:
                bar = 0.04 * own.size if is_loose else 0.8 / min(max(text.letters, 1), 160)
                yield Measurement("letter-spacing", node.id, "letter-spacing", new.tracking, own.tracking, *boxes, bar)
