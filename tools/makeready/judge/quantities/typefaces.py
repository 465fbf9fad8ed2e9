"""Text whose glyphs no size or weight of the page's face explains."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from makeready.comp.build import Build
from makeready.comp.fonts import Face, available_faces
from makeready.comp.lettering import SAME_GLYPHS, Fit, Sample, fit_lettering
from makeready.judge.faces import FaceNamer, WantedFace, first_family
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.noise import EXPORT
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.texts import Text
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.store.workspace import Workspace
from makeready.words.text import joined

CONTROLS = ("button", "input", "select", "textarea")
MOST_SEARCHES, MOST_OWN_FACES = 4, 3
MOST_SAMPLE_WORDS = 4
# What another face must gain in likeness over the page's own, and the likeness below which that is plainly another.
TRUE_FACE_GAIN, UNLIKE = 0.02, 0.88


class Typefaces:
    """Keeps what it has learned of the comp's faces, since a page that is being repaired is judged many times."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._namer: FaceNamer | None = None
        self._fits: dict[object, list[Fit]] = {}

    async def measure(self, build: Build, pairs: Pairs, texts: Sequence[Text]) -> list[Measurement]:
        """Each text whose face is found gets it as the lettering that it wants."""
        figures = [each for each in texts if _has_other_figures(each, texts)]
        found = [x for each in figures for x in _figures(each)]
        found += [x for each in texts if each not in figures for x in await self._uninherited(build, pairs, each)]
        texts = [each for each in texts if not each.wanted or each.wanted.family == each.font.family]
        doubted = [each for each in texts if _is_doubted(each) and each not in figures]
        if not (doubted := sorted(doubted, key=lambda each: -each.letters * each.font.size)):
            return found
        faces = {face.css: face for face in await available_faces(build.page, self._workspace)}
        loaded = [face.name for face in faces.values() if face.origin == "page"]
        namer = self._namer = self._namer or FaceNamer(self._workspace, build, loaded)
        # Small text fits many a face, so those that the project has taken trouble over go first.
        known, searches = [face.css for face in faces.values() if face.origin == "page"][:MOST_OWN_FACES], 0
        # Small text in the same wrong face passes for another size of it.
        families = {each.font.family for each in doubted}
        for text in [*doubted, *(x for x in texts if x.wanted and x.font.family in families and x not in doubted)]:
            samples = _samples(text)
            fit = await self._closest(build, text, samples[0], known) if known else None
            if not fit and text not in doubted:
                continue
            if not fit and searches < MOST_SEARCHES:
                fit, searches = await self._closest(build, text, samples[0], list(faces)), searches + 1
            face = faces[fit.lettering.family] if fit else None
            known += [face.css] if face and face.css not in known else []
            if wanted := await _wanted(namer, pairs, text, samples, fit, face):
                text.wanted, text.awaits_face = wanted.lettering, wanted.instruction is not None
                told, advice = (wanted.comp, wanted.page), wanted.instruction
                found += [
                    Measurement("typeface", x.id, "font-family", *told, *text.boxes(x), instruction=advice)
                    for x in text.nodes
                ]
        return found

    async def _uninherited(self, build: Build, pairs: Pairs, text: Text) -> list[Measurement]:
        """A form control has the browser's face, which at another size passes for many a sans serif."""
        lineage = pairwise(pairs.scene.snapshot.lineage(text.nodes[0].id))
        around = next((parent.font for node, parent in lineage if node.tag in CONTROLS), text.font)
        if around.family == text.font.family or not (text.wanted or text.is_other_face):
            return []
        fit = await self._closest(build, text, _samples(text)[0], [around.family])
        if not fit or fit.lettering.family != around.family:
            return []
        text.wanted, told = fit.lettering, (first_family(around), first_family(text.font))
        return [Measurement("typeface", x.id, "font-family", *told, *text.boxes(x)) for x in text.nodes]

    async def _closest(self, build: Build, text: Text, sample: Sample, families: Sequence[str]) -> Fit | None:
        """Only a face that draws the comp's very glyphs."""
        key = sample.text, round(sample.box.center[1] / 8), *families
        if key not in self._fits:
            [self._fits[key]] = await fit_lettering(build.page, build.comp, [sample], families)
        fits = self._fits[key]
        own = max((each.likeness for each in fits if each.lettering.family == text.font.family), default=0)
        best = max(fits, key=lambda each: each.likeness, default=None)
        return best if best and best.likeness >= max(SAME_GLYPHS, own + TRUE_FACE_GAIN) else None


def _is_doubted(text: Text) -> bool:
    """A page that is all in the wrong face makes its comp pass for a drawing, in which any face is like enough."""
    return text.is_other_face or (text.letters >= 5 and max(text.likeness, text.best_likeness) < EXPORT.same_face)


def _has_other_figures(text: Text, texts: Sequence[Text]) -> bool:
    """Numbers as tall as the page's that no size or tracking explains, in a face that is right elsewhere."""
    digits = sum(map(str.isdigit, "".join(each.word.text for each in text.words)))
    height = median(each.there.height / max(each.word.ink.height, 1) for each in text.words)
    is_proven = any(x.font.family == text.font.family and x.letters >= 8 and not _is_doubted(x) for x in texts)
    return _is_doubted(text) and digits > text.letters / 2 and abs(height - 1) < EXPORT.height and is_proven


def _figures(text: Text) -> list[Measurement]:
    text.wanted = None
    is_wider = sum(each.there.width - each.word.ink.width for each in text.words) > 0
    told = ("tabular-nums", "normal") if is_wider else ("normal", "tabular-nums")
    return [Measurement("typeface", x.id, "font-variant-numeric", *told, *text.boxes(x)) for x in text.nodes]


def _samples(text: Text) -> list[Sample]:
    stretches = [line[:MOST_SAMPLE_WORDS] for line in text.lines]
    samples = [
        Sample(joined([x.word.text for x in each]), Box.around(x.there for x in each), text.font) for each in stretches
    ]
    return sorted(samples, key=lambda each: -len(each.text))[:3]


async def _wanted(
    namer: FaceNamer, pairs: Pairs, text: Text, samples: Sequence[Sample], fit: Fit | None, face: Face | None
) -> WantedFace | None:
    if fit and face and not face.file:
        return WantedFace(quoted(face.name), first_family(text.font), None, fit.lettering)
    own = text.wanted or text.font, max(text.likeness, text.best_likeness)
    unloaded = (face, fit.lettering) if fit and face else None
    if wanted := await namer.wanted(pairs.scene.reading, samples, text.font, own, unloaded):
        return wanted if wanted.lettering else replace(wanted, lettering=text.wanted)
    if text.best_likeness < UNLIKE and text.letters >= 8 and pairs.noise.source != "drawing":
        advice = "Put the design's font file in the workspace and call again, or accept the substitute."
        return WantedFace("a face that is not at hand", first_family(text.font), advice, text.wanted)
    return None
