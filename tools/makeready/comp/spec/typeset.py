"""The type of each block of a comp's words: named from the catalog, and confirmed by drawing where that can be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from makeready.browser.capture import RenderOptions, open_page
from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.browser.target import Target
from makeready.comp.fonts import Face, available_faces
from makeready.comp.lettering import Sample, fit_lettering, rate_letterings
from makeready.comp.load import Comp
from makeready.comp.spec.paragraphs import paragraphs, rough_size, text_of
from makeready.engine import Engine, off_loop
from makeready.fonts.catalog import Family, catalog
from makeready.fonts.drawn import name_drawn
from makeready.fonts.naming import SUREST, NamedText, Typeface, name_texts
from makeready.imaging.arrays import Plane
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Box
from makeready.models.reading import TextLine
from makeready.models.typefaces import FontCandidate
from makeready.page.snapshot import Lettering

SAMPLE_LETTERS = 18
FEWEST_TO_CONFIRM = 8
FINALISTS = 3
STYLES = ((400, False), (700, False), (400, True))
# Likenesses: a first glance that is worth a close fit, a fit that shows the face to be the comp's own, and a
# fit in such a face that is believed. Below them, laying glyph on glyph says little about weight or size.
PROMISING = 0.8
OWN_FACE = 0.965
BELIEVED = 0.88
# The same outlines, under the names by which a project can install them.
OPEN_NAMES = {"Liberation Sans": "Arimo", "Liberation Serif": "Tinos", "Liberation Mono": "Cousine"}
# What a face loses in likeness for each em by which its letters must be pressed together to fit.
CROWDING_COST = 2
# In ems.
BOLD_STROKE = 0.122
TIGHTEST_TRACKING = -0.04


@dataclass(frozen=True)
class Setting:
    lettering: Lettering
    scale_x: float | None = None
    """How far to squeeze it, where the comp's face is narrower than the nearest known one."""
    matches: bool = False
    candidates: Sequence[FontCandidate] = ()
    file: str | None = None


async def typeset(
    engine: Engine, comp: Comp, blocks: Sequence[Sequence[TextLine]], others: Sequence[TextLine] = ()
) -> list[Setting]:
    """Each `family` is a face's plain name. The comp's `others` lines only help to tell the families."""
    if not blocks:
        return []
    names = await off_loop(name_texts, comp.pixels, comp.ratio, [*blocks, *paragraphs(others, [])], comp.lossy)
    lines = [max(block, key=lambda line: line.box.width) for block in blocks]
    groups: dict[Typeface | None, list[int]] = {}
    for place in range(len(blocks)):
        groups.setdefault(names[place].typeface if place in names else None, []).append(place)
    settings = {place: _from_catalog(names[place]) for place in range(len(blocks)) if place in names}
    blank = Target("about:blank", "a blank page", engine.workspace)
    async with open_page(
        engine.browser, blank, RenderOptions(comp.viewport, CaptureArguments.model_validate({}))
    ) as page:
        named = [family for each in groups if each for family, _ in each.candidates]
        faces = await available_faces(page, engine.workspace, named) or [Face("sans-serif", "sans-serif", "system")]
        for typeface, places in groups.items():
            drawn = await _drawn(page, comp, [lines[place] for place in places], typeface, faces)
            settings |= {place: each for place, each in zip(places, drawn, strict=True) if each}
    return [settings[place] for place in range(len(blocks))]


def _from_catalog(text: NamedText) -> Setting:
    typeface = text.typeface
    lettering = Lettering(typeface.family.name, text.size, text.weight, text.italic, text.tracking)
    if not typeface.matches and text.tracking < TIGHTEST_TRACKING * text.size:
        return Setting(
            replace(lettering, tracking=0), round(1 + text.tracking / text.advance, 2), False, typeface.listed
        )
    return Setting(lettering, None, text.matches, typeface.listed)


async def _drawn(
    page: LivePage, comp: Comp, lines: list[TextLine], typeface: Typeface | None, faces: list[Face]
) -> list[Setting | None]:
    """For lines of one family: exact fits if its very face is at hand, and stand-ins if the catalog had no name."""
    families = [face.css for face in faces]
    # A short word can be very like its namesake in any face.
    scout = max(lines, key=lambda line: min(len(_sample(line).text), SAMPLE_LETTERS) * line.box.height**0.5)
    glance = await _glance(page, comp, scout, families)
    ranked = np.argsort(-glance.max(axis=1), kind="stable")
    tried = [faces[each] for each in ranked[:FINALISTS] if glance[each].max() >= PROMISING]
    tried += [face for face in faces if typeface and _known_as(face) is typeface.family and face not in tried]
    settings: list[Setting | None] = [None] * len(lines)
    if own := await _own_face(page, comp, _sample(scout), tried, typeface):
        name = OPEN_NAMES.get(own.name, own.name)
        file = own.file if own.origin == "workspace" else None
        for place, fits in enumerate(await fit_lettering(page, comp, list(map(_sample, lines)), [own.css])):
            fitted = Setting(fits[0].lettering) if fits and fits[0].likeness >= BELIEVED else None
            setting = fitted or (await _stand_in(page, lines[place], own.css))
            confirmed = [FontCandidate(family=name, confidence=SUREST)]
            settings[place] = Setting(replace(setting.lettering, family=name), None, True, confirmed, file)
    elif not typeface:
        nearest = faces[ranked[0]]
        for place, line in enumerate(lines):
            setting = await _stand_in(page, line, nearest.css)
            settings[place] = replace(setting, lettering=replace(setting.lettering, family=nearest.name))
    return settings


def _known_as(face: Face) -> Family | None:
    return catalog().family_named(OPEN_NAMES.get(face.name, face.name))


async def _own_face(
    page: LivePage, comp: Comp, sample: Sample, faces: list[Face], typeface: Typeface | None
) -> Face | None:
    """The face whose drawing lies on the comp's letters, unless the catalog has a clearly likelier one."""
    if len(sample.text) < FEWEST_TO_CONFIRM or not faces:
        return None
    by_css = {face.css: face for face in faces}
    fits = (await fit_lettering(page, comp, [sample], list(by_css)))[0]
    if not fits or fits[0].likeness < OWN_FACE or not (face := by_css.get(fits[0].lettering.family)):
        return None
    if not typeface or not typeface.matches or _known_as(face) is typeface.family:
        return face
    drawn = await name_drawn(page, face.css, fits[0].lettering.weight, fits[0].lettering.italic)
    return face if drawn and typeface.may_be(drawn.typeface.family) else None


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


async def _stand_in(page: LivePage, line: TextLine, family: str) -> Setting:
    """The weight by the comp's strokes, and the size by its height."""
    weight = 700 if line.stroke > BOLD_STROKE * rough_size(line) else 400
    return (await _filling(page, _sample(line, math.inf), [Lettering(family, 1, weight)]))[0]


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
    lettered = [place for place, word in enumerate(line.words) if any(map(str.isalnum, word.text))] or [0]
    words = line.words[lettered[0] : lettered[-1] + 1]
    while sum(len(word.text) for word in words[:-1]) >= most_letters:
        words = words[:-1]
    return Sample(text_of([line.model_copy(update={"words": words})]), Box.around(word.box for word in words))
