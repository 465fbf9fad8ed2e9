"""The type of each of a comp's lines: named from the catalog, and measured by drawing where its face is at hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from makeready.browser.capture import blank_page
from makeready.browser.page import LivePage
from makeready.comp.fonts import Face, available_faces
from makeready.comp.lettering import Sample, fit_lettering
from makeready.comp.load import Comp
from makeready.comp.spec.paragraphs import paragraphs, rough_size
from makeready.design.bullets import bullet_before
from makeready.design.fitting import LOOKALIKES, InkLine, fit, weighted_median
from makeready.design.glyphs import Glyphs, WordInk, glyphs_of
from makeready.engine import Engine, ahead, off_loop
from makeready.fonts.catalog import Family, catalog, plain_name
from makeready.fonts.drawn import name_drawn
from makeready.fonts.naming import SUREST, NamedText, Typeface, name_texts
from makeready.models.design import Bullet
from makeready.models.geometry import Box
from makeready.models.reading import TextLine
from makeready.models.typefaces import FontCandidate
from makeready.page.snapshot import Lettering

SAMPLE_LETTERS = 18
FEWEST_TO_CONFIRM = 8
FINALISTS = 2
# Likenesses: of a face that the catalog names too, of one that must speak for itself, and of this browser's drawing.
BELIEVED, OWN_FACE, SAME_PIXELS = 0.86, 0.955, 0.99
# The same outlines, under the names by which a project can install them.
OPEN_NAMES = {"Liberation Sans": "Arimo", "Liberation Serif": "Tinos", "Liberation Mono": "Cousine"}
# In ems.
BOLD_STROKE = 0.122
TIGHTEST_TRACKING = -0.04


@dataclass(eq=False)
class LineType:
    """Of one line."""

    lettering: Lettering
    """Its `family` is a plain name."""
    drawn: InkLine
    """In its own face, or else in the browser's fallback."""
    face: Face | None = None
    """Its own, if that is at hand."""
    is_fitted: bool = False
    """`drawn` tells its weights and tracking."""
    is_hinted: bool = False
    scale_x: float | None = None
    """How far to squeeze it, where the comp's face is narrower than the nearest known one."""
    matches: bool | None = None
    candidates: Sequence[FontCandidate] = ()
    bullet: Bullet | None = None


Settings = dict[int, LineType]
"""By the `id` of a line."""


class _Typesetter:
    def __init__(self, page: LivePage, comp: Comp, lines: Sequence[TextLine]) -> None:
        self.page, self.comp, self.texts = page, comp, [line.text for line in lines]
        self.inks = {id(line): [WordInk(comp, word) for word in line.words] for line in lines}
        self._glyphs: dict[tuple[str, int, bool], Glyphs] = {}

    async def line(self, line: TextLine, css: str, weights: Sequence[int], guess: Lettering) -> InkLine:
        """At the nearest of `weights`, and not yet fitted."""
        keys = [(css, weight, guess.italic) for weight in weights]
        new = [key for key in keys if key not in self._glyphs]
        faces = [Lettering(css, 1, *key[1:]) for key in new]
        drawn = await glyphs_of(self.page, faces, self.texts, "".join(LOOKALIKES.values())) if new else []
        self._glyphs |= zip(new, drawn, strict=True)
        own = [self._glyphs[key] for key in keys]
        nearest = min(own, key=lambda each: abs(each.face.weight - guess.weight))
        return InkLine(self.inks[id(line)], own, (nearest, max(5, round(guess.size))))

    async def fitted(self, line: TextLine, face: Face, guess: Lettering) -> InkLine:
        guess = replace(guess, italic=guess.italic and bool(face.weights(italic=True)))
        drawn = await self.line(line, face.css, face.weights(italic=guess.italic) or [400], guess)
        await off_loop(drawn.climb)
        return drawn

    async def nearest(self, line: TextLine, faces: Sequence[Face], guess: Lettering) -> list[Face]:
        """The few that a glance at one line's longest word leaves."""
        if len(faces) <= FINALISTS:
            return list(faces)
        ink = max(self.inks[id(line)], key=lambda each: len(each.word.text))
        tried = await glyphs_of(self.page, [replace(guess, family=each.css) for each in faces], [ink.word.text])
        sizes = [guess.size * share for share in (0.93, 1, 1.07)]
        alike = await off_loop(lambda: [max(ink.laid(each, size).likeness for size in sizes) for each in tried])
        return [face for _, face in sorted(zip(alike, faces, strict=True), key=lambda each: -each[0])][:FINALISTS]

    async def own_face(
        self, scouts: Sequence[tuple[TextLine, Lettering]], faces: Sequence[Face], typeface: Typeface | None
    ) -> Face | None:
        """The face whose glyphs lie on the comp's, unless the catalog has a clearly likelier one."""
        named = [each for each in faces if typeface and _known_as(each) is typeface.family]
        for origins in (("workspace", "package"), ("system",)):
            near = await self.nearest(scouts[0][0], [x for x in faces if x.origin in origins], scouts[0][1])
            rated = []
            for face in dict.fromkeys([*(each for each in named if each.origin in origins), *near]):
                drawn = [await self.fitted(line, face, guess) for line, guess in scouts]
                likeness = sum(x.likeness * x.letters for x in drawn) / sum(x.letters for x in drawn)
                rated.append((likeness + 0.005 * (face in named), face, drawn))
            for likeness, face, drawn in sorted(rated, key=lambda each: -each[0]):
                family = _known_as(face)
                is_likely = typeface and family and typeface.may_be(family) and (face.file or face in named)
                if is_likely and likeness >= (BELIEVED if face.file or (typeface and typeface.matches) else OWN_FACE):
                    return face
                if likeness >= OWN_FACE and sum(each.letters for each in drawn) >= FEWEST_TO_CONFIRM:
                    style = drawn[0].style[0].face
                    if not typeface or not typeface.matches or (face.file and likeness > (1 + OWN_FACE) / 2):
                        return face
                    twin = await name_drawn(self.page, face.css, style.weight, style.italic)
                    if twin and typeface.may_be(twin.typeface.family):
                        return face
        return None

    async def as_this_browser_draws(self, settings: Sequence[tuple[TextLine, LineType]]) -> None:
        """Hinting changes the shapes and the widths of small letters. Drawn the same way, they agree exactly."""
        styles: dict[Lettering, list[tuple[TextLine, LineType]]] = {}
        for line, setting in sorted(settings, key=lambda each: (bool(each[1].drawn.others), -each[1].drawn.letters)):
            css = setting.drawn.style[0].face.family
            styles.setdefault(replace(setting.lettering, family=css), []).append((line, setting))
        samples = [replace(_sample(users[0][0]), start=start) for start, users in styles.items()]
        scouts = await fit_lettering(self.page, self.comp, samples[:2])
        if not any(fits and fits[0].likeness >= SAME_PIXELS for fits in scouts):
            return
        fitted = [*scouts, *await fit_lettering(self.page, self.comp, samples[2:])]
        for users, sample, fits in zip(styles.values(), samples, fitted, strict=True):
            for _, setting in users:
                setting.is_hinted = True
                if fits and fits[0].likeness > users[0][1].drawn.likeness:
                    # A short word's width cannot tell a fraction of a pixel.
                    found = replace(fits[0].lettering, family=setting.lettering.family)
                    setting.lettering = found if len(sample.text) > 10 else replace(found, size=round(found.size))
                elif abs(tracking := weighted_median(list(setting.drawn.trackings()))) > 0.015 * setting.lettering.size:
                    setting.lettering = replace(setting.lettering, tracking=round(tracking, 1))
            for _, setting in users:
                face = min(setting.drawn.faces, key=lambda each: abs(each.face.weight - setting.lettering.weight))
                setting.drawn.style = face, setting.lettering.size


async def typeset(engine: Engine, comp: Comp, lines: Sequence[TextLine]) -> Settings:
    if not lines:
        return {}
    blocks = paragraphs([line for line in lines if not line.type], [])
    # Two threads are about to ask for it, and must get the same one.
    await off_loop(catalog)
    naming = ahead(name_texts, comp.pixels, comp.ratio, blocks, comp.lossy)

    async def likely_families() -> list[Family]:
        seen = (family for _, text in sorted((await naming).items()) for family, _ in text.typeface.candidates)
        stated = (catalog().family_named(line.type.family) for line in lines if line.type)
        return list({each.name: each for each in (*seen, *stated) if each}.values())

    async with blank_page(engine.browser, engine.workspace) as page:
        faces = await available_faces(page, engine.workspace, likely_families)
        named = {id(line): text for place, text in (await naming).items() for line in blocks[place]}
        groups: dict[Typeface | None, list[TextLine]] = {}
        for line in (line for block in blocks for line in block):
            groups.setdefault(named[id(line)].typeface if id(line) in named else None, []).append(line)
        guesses = {id(line): _guess(line, named.get(id(line))) for line in lines}
        setter, own = await off_loop(_Typesetter, page, comp, lines), dict[int, Face | None]()
        for typeface, members in groups.items():
            # A short word can be very like its namesake in any face.
            scouts = sorted(members, key=lambda x: -min(len(x.text), SAMPLE_LETTERS) * x.box.height**0.5)[:2]
            face = await setter.own_face([(x, guesses[id(x)]) for x in scouts], faces, typeface)
            own |= dict.fromkeys(map(id, members), face)
        at_hand = list(dict.fromkeys([*filter(None, own.values()), *[x for x in faces if x.file][:FINALISTS]]))
        settings = {}
        for line in lines:
            if line.type:
                face = next((x for x in faces if plain_name(x.name) == plain_name(line.type.family)), None)
                settings[id(line)] = await _placed(setter, line, guesses[id(line)], face)
            else:
                guess, text = guesses[id(line)], named.get(id(line))
                settings[id(line)] = await _measured(setter, line, guess, text, own[id(line)], at_hand)
        fitted = [(line, each) for line in lines if (each := settings[id(line)]).is_fitted]
        await off_loop(fit, [each.drawn for _, each in fitted])
        for _, each in fitted:
            glyphs, size = each.drawn.style
            each.lettering = Lettering(each.lettering.family, size, glyphs.face.weight, glyphs.face.italic)
        if fitted and not comp.lossy and comp.ratio == 1:
            await setter.as_this_browser_draws(fitted)
    for line in lines:
        settings[id(line)].bullet = bullet_before(comp, line, settings[id(line)].lettering.size)
    return settings


async def _measured(
    setter: _Typesetter, line: TextLine, guess: Lettering, text: NamedText | None, own: Face | None, others: list[Face]
) -> LineType:
    """In its family's face, or in another of the page's that fits it clearly better."""
    tried = [(await setter.fitted(line, own, guess), own)] if own else []
    if not tried or tried[0][0].likeness < OWN_FACE - 0.02:
        least = max(tried[0][0].likeness + 0.02, BELIEVED) if tried else OWN_FACE - 0.02
        rivals = [(face, guess) for face in others if face != own]
        rivals += [(own, replace(guess, italic=False))] if own and guess.italic else []
        found = [(await setter.fitted(line, face, style), face) for face, style in rivals]
        is_open = [bool(text and (family := _known_as(face)) and text.may_be(family)) for _, face in found]
        tried += [
            x for x, may_be in zip(found, is_open, strict=True) if x[0].likeness > (BELIEVED if may_be else least)
        ]
    if tried:
        drawn, face = max(tried, key=lambda each: each[0].likeness)
        name = OPEN_NAMES.get(face.name, face.name)
        sure = [FontCandidate(family=name, confidence=SUREST)]
        return LineType(replace(guess, family=name), drawn, face, is_fitted=True, matches=True, candidates=sure)
    setting = await _placed(setter, line, guess, None)
    setting.matches, setting.candidates = (text.matches, text.typeface.listed) if text else (False, ())
    if text and not text.typeface.matches and guess.tracking < TIGHTEST_TRACKING * guess.size:
        setting.lettering, setting.scale_x = replace(guess, tracking=0), round(1 + guess.tracking / text.advance, 2)
    return setting


async def _placed(setter: _Typesetter, line: TextLine, lettering: Lettering, face: Face | None) -> LineType:
    """Its type is known, so drawing only tells where it stands."""
    weight = lettering.weight if face else 700 if lettering.weight > 500 else 400
    drawn = await setter.line(line, face.css if face else generic_of(lettering.family), [weight], lettering)
    drawn.style = drawn.style[0], max(lettering.size, 1)
    return LineType(lettering, drawn, face)


def generic_of(name: str) -> str:
    family = catalog().family_named(name)
    return family.generic if family and family.generic != "cursive" else "sans-serif"


def _guess(line: TextLine, text: NamedText | None) -> Lettering:
    if stated := line.type:
        return Lettering(stated.family, stated.size, stated.weight, stated.italic, stated.tracking)
    if not text:
        return Lettering(
            "sans-serif", round(rough_size(line)), 700 if line.stroke > BOLD_STROKE * rough_size(line) else 400
        )
    # Designers type whole sizes, and tracking makes up the width.
    size = round(text.size)
    tracking = text.tracking + (text.size - size) * text.advance / text.size
    is_tracked = abs(tracking) > 0.006 * size + 0.04
    return Lettering(text.typeface.family.name, size, text.weight, text.italic, round(tracking, 1) * is_tracked + 0)


def _known_as(face: Face) -> Family | None:
    return catalog().family_named(OPEN_NAMES.get(face.name, face.name))


def _sample(line: TextLine) -> Sample:
    """Words from the first one that has letters: a leading bullet or tick would mislead."""
    lettered = [place for place, word in enumerate(line.words) if any(map(str.isalnum, word.text))] or [0]
    words = line.words[lettered[0] : lettered[-1] + 1]
    while sum(len(word.text) for word in words[:-1]) >= SAMPLE_LETTERS:
        words = words[:-1]
    return Sample(" ".join(word.text for word in words), Box.around(word.box for word in words))
