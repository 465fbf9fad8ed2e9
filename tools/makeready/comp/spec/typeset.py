"""The closest available type for each block of a comp's words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from makeready.browser.capture import RenderOptions, open_page
from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.browser.target import Target
from makeready.comp.fonts import available_faces
from makeready.comp.lettering import Sample, fit_lettering, rate_letterings
from makeready.comp.load import Comp
from makeready.comp.spec.paragraphs import rough_size, text_of
from makeready.engine import Engine
from makeready.imaging.arrays import Plane
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Box
from makeready.models.reading import TextLine
from makeready.page.snapshot import Lettering

SAMPLE_LETTERS = 18
# With more faces at hand than FINALISTS, the SCOUTS largest lines choose among them.
SCOUTS = 10
FINALISTS = 12
STYLES = ((400, False), (700, False), (400, True))
# Likenesses: a first glance that is worth a close fit, a fit that shows the face to be the comp's own, and a
# fit in such a face that is believed. Below them, laying glyph on glyph says little about weight or size.
PROMISING = 0.8
OWN_FACE = 0.965
BELIEVED = 0.88
# Designs use few faces. Another than the usual one, or an italic, must be this much more alike.
LOYALTY = 0.1
# What a face loses in likeness for each em by which its letters must be pressed together to fit.
CROWDING_COST = 2
# In ems.
BOLD_STROKE = 0.122
TIGHTEST_TRACKING = -0.04


@dataclass(frozen=True)
class Setting:
    lettering: Lettering
    scale_x: float | None = None
    """How far to squeeze it, where the comp's face is narrower than the closest one at hand."""


async def typeset(engine: Engine, comp: Comp, blocks: Sequence[Sequence[TextLine]]) -> list[Setting]:
    """Each `family` is a face's plain name."""
    if not blocks:
        return []
    lines = [max(block, key=lambda line: line.box.width) for block in blocks]
    blank = Target("about:blank", "a blank page", engine.workspace)
    async with open_page(
        engine.browser, blank, RenderOptions(comp.viewport, CaptureArguments.model_validate({}))
    ) as page:
        names = {face.css: face.name for face in await available_faces(page, engine.workspace)}
        families = list(names) or ["sans-serif"]
        if len(families) > FINALISTS:
            scouts = sorted(lines, key=lambda line: -line.box.area)[:SCOUTS]
            rated = np.array([await _glance(page, comp, line, families) for line in scouts]).max(axis=2)
            ranked = dict.fromkeys([*rated.argmax(axis=1), *np.argsort(-rated.sum(axis=0), kind="stable")])
            families = [families[place] for place in ranked][:FINALISTS]
        glances = np.array([await _glance(page, comp, line, families) for line in lines])
        own = await _in_own_faces(page, comp, lines, families, glances.max(axis=2))
        usual = glances.max(axis=2).sum(axis=0).argmax()
        settings = [
            own.get(place) or await _stand_in(page, line, families, glances[place], usual)
            for place, line in enumerate(lines)
        ]
    return [
        replace(each, lettering=replace(each.lettering, family=names.get(each.lettering.family, each.lettering.family)))
        for each in settings
    ]


async def _glance(page: LivePage, comp: Comp, line: TextLine, families: list[str]) -> Plane:
    """The likeness of the line's longest word in each family and each of STYLES, stretched to the word's box."""
    word = max(line.words, key=lambda word: sum(map(str.isalnum, word.text)))
    sample = Sample(word.text, word.box) if len(word.text) > 3 else _sample(line)
    faces = [Lettering(family, 1, weight, italic) for family in families for weight, italic in STYLES]
    settings = await _filling(page, sample, faces)
    tried = [
        replace(each.lettering, tracking=TIGHTEST_TRACKING * each.lettering.size) if each.scale_x else each.lettering
        for each in settings
    ]
    # Capitals are often tracked out by design.
    crowding = np.array(
        [max(-each.tracking, 0 if sample.text.isupper() else each.tracking / 2) / each.size for each in tried]
    )
    likeness = np.array(await rate_letterings(page, comp, [sample], tried)) - CROWDING_COST * crowding
    return np.asarray(likeness).reshape(len(families), len(STYLES))


async def _in_own_faces(
    page: LivePage, comp: Comp, lines: list[TextLine], families: list[str], glances: Plane
) -> dict[int, Setting]:
    """Exact fits, for the lines whose very face is at hand. A short word can be very like its namesake in any face."""
    samples, usual = [_sample(line) for line in lines], glances.sum(axis=0).argmax()
    fits = {}
    for place, own in enumerate(glances):
        tried = [families[each] for each in dict.fromkeys((usual, own.argmax())) if own[each] >= PROMISING]
        if tried and (found := (await fit_lettering(page, comp, [samples[place]], tried))[0]):
            fits[place] = found[0]
    used = {
        fit.lettering.family for place, fit in fits.items() if fit.likeness >= OWN_FACE and len(samples[place].text) > 7
    }
    return {
        place: Setting(fit.lettering)
        for place, fit in fits.items()
        if fit.lettering.family in used and fit.likeness >= BELIEVED
    }


async def _stand_in(page: LivePage, line: TextLine, families: list[str], glance: Plane, usual: np.intp) -> Setting:
    """The face by its look, and the weight by the comp's strokes."""
    likeness = glance.max(axis=1)
    chosen = likeness.argmax() if likeness.max() > likeness[usual] + LOYALTY else usual
    weight = 700 if line.stroke > BOLD_STROKE * rough_size(line) else 400
    italic = bool(glance[chosen, 2] > glance[chosen, :2].max() + LOYALTY)
    return (await _filling(page, _sample(line, math.inf), [Lettering(families[chosen], 1, weight, italic)]))[0]


@page_script("comp/ink_extents")
async def _ink_extents(page: LivePage, text: str, faces: list[Lettering]) -> list[tuple[float, float]]:
    """The width and height of the text's ink in each face, in ems."""


async def _filling(page: LivePage, sample: Sample, faces: list[Lettering]) -> list[Setting]:
    """Each face at the size that gives the sample's height, and tracked or squeezed to its width."""
    extents = await _ink_extents(page, sample.text, faces)
    settings = []
    for face, (width, height) in zip(faces, extents, strict=True):
        size = sample.box.height / max(height, 0.3)
        tracking = (sample.box.width - width * size) / max(len(sample.text) - 1, 1)
        if tracking < TIGHTEST_TRACKING * size:
            settings.append(Setting(replace(face, size=size), round(sample.box.width / (width * size), 2)))
        else:
            settings.append(Setting(replace(face, size=size, tracking=tracking)))
    return settings


def _sample(line: TextLine, most_letters: float = SAMPLE_LETTERS) -> Sample:
    """Words from the first one that has letters: a leading bullet or tick would mislead."""
    lettered = [place for place, word in enumerate(line.words) if any(map(str.isalnum, word.text))]
    words = line.words[lettered[0] : lettered[-1] + 1]
    while sum(len(word.text) for word in words[:-1]) >= most_letters:
        words = words[:-1]
    return Sample(text_of([line.model_copy(update={"words": words})]), Box.around(word.box for word in words))
