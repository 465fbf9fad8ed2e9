"""The closest available type for each block of a comp's words."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from makeready.browser.capture import RenderOptions, open_page
from makeready.browser.page import LivePage
from makeready.browser.target import Target
from makeready.comp.fonts import available_faces
from makeready.comp.lettering import Fit, Lettering, Sample, fit_lettering
from makeready.comp.load import Comp
from makeready.comp.spec.paragraphs import rough_size, text_of
from makeready.engine import Engine
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Box
from makeready.models.reading import TextLine

SAMPLE_LETTERS = 18
# A few blocks try every face, and the others only those that did well.
SCOUTS = 8
FINALISTS = 4
# Below this likeness the comp's face is not at hand, and laying glyph on glyph says little about weight or size.
OWN_FACE = 0.97
NEAR_FACE = 0.88
# In ems.
BOLD_STROKE = 0.122
TIGHTEST_TRACKING = -0.04
# Designs use few faces. Another than the usual one must fit a line's width better by this share.
FACE_LOYALTY = 0.15


@dataclass(frozen=True)
class Setting:
    lettering: Lettering
    scale_x: float | None = None
    """How far to squeeze it, where the comp's face is narrower than any at hand."""


async def typeset(engine: Engine, comp: Comp, blocks: Sequence[Sequence[TextLine]]) -> list[Setting]:
    """Each `family` is a face's plain name."""
    if not blocks:
        return []
    lines = [max(block, key=lambda line: line.box.width) for block in blocks]
    samples = [_sample(line) for line in lines]
    blank = Target("about:blank", "a blank page", engine.workspace)
    options = RenderOptions(comp.viewport, CaptureArguments.model_validate({}))
    async with open_page(engine.browser, blank, options) as page:
        names = {face.css: face.name for face in await available_faces(page, engine.workspace)}
        families = await _finalists(page, comp, samples, list(names) or ["sans-serif"])
        fits = [next(iter(own), None) for own in await fit_lettering(page, comp, samples, families)]
        exact = _exact(samples, fits)
        others = [(line, bool(fit and fit.lettering.italic)) for line, fit in zip(lines, fits, strict=True)]
        stand_ins = iter(await _stand_ins(page, [each for n, each in enumerate(others) if n not in exact], families))
    settings = [exact.get(place) or next(stand_ins) for place in range(len(lines))]
    return [
        replace(each, lettering=replace(each.lettering, family=names.get(each.lettering.family, each.lettering.family)))
        for each in settings
    ]


def _exact(samples: list[Sample], fits: list[Fit | None]) -> dict[int, Setting]:
    """The fits in a face that the comp really uses. A short word can be very like its namesake in any face."""
    pairs = [(place, fit) for place, fit in enumerate(fits) if fit]
    used = {fit.lettering.family for place, fit in pairs if fit.likeness >= OWN_FACE and len(samples[place].text) > 7}
    return {
        place: Setting(fit.lettering)
        for place, fit in pairs
        if fit.lettering.family in used and fit.likeness >= NEAR_FACE
    }


async def _finalists(page: LivePage, comp: Comp, samples: list[Sample], families: list[str]) -> list[str]:
    largest = sorted(samples, key=lambda sample: -sample.box.area)
    scouts = largest[:2] + largest[2 :: 1 + len(largest) // (SCOUTS - 2)]
    votes: Counter[str] = Counter()
    for own in await fit_lettering(page, comp, scouts, families):
        for place, fit in enumerate(own):
            votes[fit.lettering.family] += 20 if not place and fit.likeness >= OWN_FACE else max(1, 4 - place)
    return [family for family, _ in votes.most_common(FINALISTS)] or families[:1]


async def _stand_ins(page: LivePage, lines: list[tuple[TextLine, bool]], families: list[str]) -> list[Setting]:
    """Weight by the strokes, size by the ink's height, and face and tracking by its width."""
    samples = [_sample(line, math.inf) for line, _ in lines]
    texts: list[dict[str, Any]] = [
        {"text": sample.text, "weight": 700 if line.stroke > BOLD_STROKE * rough_size(line) else 400, "italic": italic}
        for sample, (line, italic) in zip(samples, lines, strict=True)
    ]
    extents = await page.run("ink_extents", {"texts": texts, "families": families})
    misfits = [
        [
            abs(math.log(max(width, 0.01) / max(height, 0.01) * sample.box.height / sample.box.width))
            for width, height in own
        ]
        for sample, own in zip(samples, extents, strict=True)
    ]
    # Tracked capitals are wide in any face, and have no say.
    voters = [own for own, sample in zip(misfits, samples, strict=True) if not sample.text.isupper()] or misfits
    # A monospaced face has the width of many others, and the look of none.
    narrow, wide = await page.run(
        "ink_extents", {"texts": [{"text": each * 20, "weight": 400} for each in "im"], "families": families}
    )
    places = [place for place in range(len(families)) if narrow[place][0] < 0.8 * wide[place][0]] or [0]
    usual = min(places, key=lambda place: sum(own[place] + 0.03 * place for own in voters))
    settings = []
    for sample, text, own, extent in zip(samples, texts, misfits, extents, strict=True):
        is_tracked = extent[usual][0] * sample.box.height < extent[usual][1] * sample.box.width
        chosen = usual if is_tracked else min(places, key=lambda place: own[place] + FACE_LOYALTY * (place != usual))
        width, height = extent[chosen]
        size, gaps = sample.box.height / max(height, 0.3), max(len(sample.text) - 1, 1)
        tracking, scale_x = (sample.box.width - width * size) / gaps, None
        if tracking < TIGHTEST_TRACKING * size:
            tracking, scale_x = 0, round(sample.box.width / (width * size), 2)
        settings.append(Setting(Lettering(families[chosen], size, text["weight"], text["italic"], tracking), scale_x))
    return settings


def _sample(line: TextLine, most_letters: float = SAMPLE_LETTERS) -> Sample:
    """Words from the first one that has letters: a leading bullet or tick would mislead."""
    lettered = [place for place, word in enumerate(line.words) if any(map(str.isalnum, word.text))]
    words = line.words[lettered[0] : lettered[-1] + 1]
    while sum(len(word.text) for word in words[:-1]) >= most_letters:
        words = words[:-1]
    return Sample(text_of([line.model_copy(update={"words": words})]), Box.around(word.box for word in words))
