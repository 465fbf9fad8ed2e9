"""Find each word of the page in the comp: roughly by its letters, then exactly by its shape."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from statistics import median

import numpy as np

from makeready.imaging.registration import Pose, Template, search
from makeready.judge.scene import Scene
from makeready.models.geometry import Box
from makeready.page.snapshot import PageWord
from makeready.words.pairing import CompWord, comp_words, pair_words
from makeready.words.text import skeleton

# Likenesses: of one renderer's pixels, of a shape that needs no reading to back it, and of one that has such backing.
TWIN, SAME_SHAPE, READ_SHAPE = 0.9995, 0.92, 0.75
# In CSS pixels: how far a word is sought from where it is expected, and a whole line that OCR could not read.
NEAR, FAR = 4, 160
# In CSS pixels: how near the picture's end a line may be cut, and how much of its height is then compared.
CUT_REACH, TOPS = 12, 4
FLATTEST = 1.5
# In CSS pixels: a lower sign has too plain a shape to be sought at other sizes.
SIGN = 10
SCALES = (1, 0.8, 1.25, 0.9, 1.12, 0.7, 1.4)
FEW_PAIRED = 0.3
DESCENDING = set("gjpqyQ,;()[]{}@$/|_")


@dataclass(frozen=True, eq=False)
class PlacedWord:
    word: PageWord
    there: Box
    """Its ink in the comp."""
    baseline: float
    """In the comp."""
    likeness: float
    """Zero if only OCR found it."""
    partner: CompWord | None

    @property
    def shifts(self) -> tuple[float, float, float, float]:
        """How far its left end, its baseline and its right end must move, as the sides of a box."""
        down = self.baseline - self.word.baseline
        return self.there.x - self.word.ink.x, down, self.there.right - self.word.ink.right, down

    @property
    def stretch(self) -> float:
        return self.there.width / max(self.word.ink.width, 0.1)


def glyphs_of(scene: Scene, word: PageWord) -> object:
    """The same for a word that has only moved."""
    return word.id, word.text, word.whole, scene.snapshot.nodes[word.node].font, scene.shows(word.ink)


def place_words(scene: Scene, known: Mapping[object, PlacedWord]) -> tuple[dict[int, PlacedWord], list[CompWord]]:
    """By the id of the page's word. With the comp's words that none of the page answers to.

    `known` has, by their glyphs, words that were found in this comp before.
    """
    vocabulary = {skeleton(word.text) for word in scene.words} - {""}
    theirs = [word for word in comp_words(scene.reading, vocabulary) if not scene.is_ignored(word.box)]
    # OCR makes anything of a line that the picture's edge cuts.
    theirs = [word for word in theirs if word.line.box.bottom < scene.frame.bottom - 2.5]
    placer = _Placer(scene, pair_words(scene.words, theirs))
    placer.by_reading(known)
    placer.over_misreadings()
    placer.by_neighbors()
    placer.by_resizing()
    placer.by_tops()
    placer.drop_chance_pairs()
    # A covered word's shape is that of what covers it, so only its letters can place it.
    placed = {
        x.id: y for x in scene.words if (y := placer.placed.get(x.id)) and not (x.id in scene.covered and y.likeness)
    }
    taken = {each.partner for each in placed.values()}
    # One other digit leaves a number's shape nearly the same, so what was read there must be tested.
    for each in [x for x in placed.values() if not x.partner and x.likeness < TWIN]:
        if read := next((x for x in theirs if x not in taken and x.box.likeness(each.there) > 0.6), None):
            placed[each.word.id] = replace(each, partner=read)
    return placed, [word for word in theirs if word not in taken and not placer.is_taken(word.box)]


def lines_of(words: Sequence[PageWord]) -> Iterator[list[PageWord]]:
    """Each text's words, line by line."""
    return (list(line) for _, line in groupby(words, key=lambda word: (word.run, round(word.baseline))))


class _Shape:
    """A stretch of the page's lettering, to be laid on the comp."""

    def __init__(self, scene: Scene, ink: Box, letters: int) -> None:
        self.scene, self.ink = scene, ink
        rows, columns = scene.window(ink.grown(1.5 / min(scene.ratio, 1.5)))
        patch = scene.page_luma[rows, columns]
        self.home = Pose((columns.start + columns.stop) / 2, (rows.start + rows.stop) / 2)
        is_seen = scene.shows(ink, 0.5) and min(patch.shape) >= 3 and float(patch.std()) >= FLATTEST
        self.template = Template(patch, scales=letters > 1 and scene.shows(ink)) if is_seen else None

    def stays(self) -> float:
        return self.template.likeness(self.scene.comp_luma, self.home) if self.template else 0

    def find(self, shift: Sequence[float], scale: tuple[float, float], reach: tuple[float, float]) -> Pose | None:
        ratio, comp = self.scene.ratio, self.scene.comp_luma
        start = Pose(self.home.x + shift[0] * ratio, self.home.y + shift[1] * ratio, *scale)
        found = self.template and search(self.template.patch, comp, start, (reach[0] * ratio, reach[1] * ratio))
        if not (self.template and found and found.likeness > 0.4):
            return None
        pose = self.template.fit(comp, found)
        # Letters that only grow taller are reaching for an underline.
        return found if abs(pose.across - 1) < 0.015 and pose.down > 1.05 and pose.likeness < 0.95 else pose

    def placed(self, word: PageWord, pose: Pose, partner: CompWord | None) -> PlacedWord:
        ratio = self.scene.ratio
        left, right = ((pose.x + (x * ratio - self.home.x) * pose.across) / ratio for x in word.ink.edges[::2])
        top, bottom, baseline = (
            (pose.y + (y * ratio - self.home.y) * pose.down) / ratio for y in (*word.ink.edges[1::2], word.baseline)
        )
        return PlacedWord(word, Box.from_edges(left, top, right, bottom), baseline, pose.likeness, partner)


class _Placer:
    def __init__(self, scene: Scene, partners: dict[int, CompWord]) -> None:
        self.scene, self.partners = scene, partners
        self.placed: dict[int, PlacedWord] = {}
        self._shape = cache(lambda word: _Shape(scene, word.ink, len(word.text)))
        self._taken = np.zeros(scene.comp.shape[:2], bool)
        stretches: dict[object, list[float]] = {}
        for word in scene.words:
            if (partner := partners.get(word.id)) and not partner.rough and len(word.text) > 1:
                for key in (word.node, self._style(word)):
                    stretches.setdefault(key, []).append(partner.box.width / max(word.ink.width, 1))
        self._stretches = {key: min(4, max(0.25, median(each))) for key, each in stretches.items()}

    def _style(self, word: PageWord) -> object:
        return self.scene.snapshot.nodes[word.node].font, self.scene.kind_of(word.node)

    def _scales(self, word: PageWord) -> list[tuple[float, float]]:
        """Wider words may be larger, or only more loosely set."""
        stretch = self._stretches.get(word.node) or self._stretches.get(self._style(word), 1)
        return [(1, 1)] if abs(stretch - 1) < 0.03 else [(stretch, stretch), (stretch, 1), (1, 1)]

    def _best(self, word: PageWord, shift: Sequence[float], reach: tuple[float, float]) -> Pose | None:
        best = None
        for scale in self._scales(word):
            pose = self._shape(word).find(shift, scale, reach)
            best = pose if pose and (not best or pose.likeness > best.likeness) else best
            if best and best.likeness > 0.93:
                break
        return best

    def is_taken(self, box: Box) -> bool:
        marks = self._taken[self.scene.window(box)]
        return bool(marks.size) and float(marks.mean()) > 0.5

    def _keep(self, placed: PlacedWord) -> None:
        self.placed[placed.word.id] = placed
        self._taken[self.scene.window(placed.there.grown(0.5))] = True

    def by_reading(self, known: Mapping[object, PlacedWord]) -> None:
        for word in self.scene.words:
            partner = self.partners.get(word.id)
            earlier = known.get(glyphs_of(self.scene, word))
            if partner and earlier and earlier.partner and earlier.partner.box == partner.box:
                self._keep(replace(earlier, word=word, partner=partner))
                continue
            is_here = partner is not None and partner.box.overlap(word.ink) > 0.3 * word.ink.area
            if (likeness := self._shape(word).stays()) >= TWIN and (len(word.text) > 1 or is_here):
                self._keep(PlacedWord(word, word.ink, word.baseline, likeness, partner if is_here else None))
            elif partner:
                self._keep(self._at_partner(word, partner))

    def _at_partner(self, word: PageWord, partner: CompWord) -> PlacedWord:
        shift = np.subtract(partner.box.center, word.ink.center).tolist()
        loose = abs(partner.box.width - word.ink.width * self._scales(word)[0][0]) / 2
        pose = self._best(word, shift, (NEAR + min(loose, 12), NEAR + 0.1 * word.ink.height))
        if pose and pose.likeness >= READ_SHAPE:
            return self._shape(word).placed(word, pose, partner)
        # As wide and a little taller: it may be underlined.
        if (
            abs(partner.box.width - word.ink.width) < 3
            and 0 <= partner.box.height - word.ink.height < 0.4 * word.ink.height
        ):
            there = word.ink.moved(partner.box.center[0] - word.ink.center[0], partner.box.y - word.ink.y)
            return PlacedWord(word, there, word.baseline + there.y - word.ink.y, 0, partner)
        below = (word.ink.bottom - word.baseline) / max(word.ink.height, 1) * bool(DESCENDING & set(partner.text))
        return PlacedWord(word, partner.box, partner.box.bottom - below * partner.box.height, 0, partner)

    def over_misreadings(self) -> None:
        """OCR takes a bullet or a bit of a picture into a word's box. Its shape then lies as its neighbors' do."""
        doubted = [each for each in self.placed.values() if each.likeness < SAME_SHAPE]
        sure = {at: each for at, each in self.placed.items() if each.likeness >= SAME_SHAPE}
        for each in doubted if sure else ():
            shape, shift = self._shape(each.word), next(_likely_shifts(sure, each.word))
            if each.there.overlap(each.word.ink.moved(*shift).grown(NEAR)):
                pose = shape.find(shift, (1, 1), (NEAR, NEAR))
                if pose and pose.likeness >= SAME_SHAPE:
                    self._keep(shape.placed(each.word, pose, each.partner))

    def by_neighbors(self) -> None:
        """What OCR skipped or misread lies where the words around it went."""
        for line in lines_of(self.scene.words):
            guess = None
            for word in (each for each in line if each.id not in self.placed and self._shape(each).template):
                is_begun = any(each.id in self.placed for each in line)
                guess = None if is_begun else guess or self._line_shift(line)
                is_short = len(word.text) < 3
                for shift in [guess] if guess else _likely_shifts(self.placed, word):
                    pose = self._best(word, shift, (NEAR if is_short else 2 * NEAR, NEAR))
                    if pose and pose.likeness >= SAME_SHAPE:
                        found = self._shape(word).placed(word, pose, None)
                        if is_short or not self.is_taken(found.there):
                            self._keep(found)
                            break

    def by_resizing(self) -> None:
        """OCR reads a currency sign as part of its number. In an element of its own, it may have another size."""
        for word in (x for x in self.scene.words if x.id not in self.placed and not skeleton(x.text)):
            if self.scene.snapshot.words_within.get(word.node) == [word] and word.ink.height >= SIGN:
                shift, reach = next(_likely_shifts(self.placed, word)), (word.ink.height, word.ink.height / 2)
                poses = filter(None, (self._shape(word).find(shift, (x, x), reach) for x in SCALES))
                if (pose := max(poses, key=lambda each: each.likeness, default=None)) and pose.likeness >= SAME_SHAPE:
                    self._keep(self._shape(word).placed(word, pose, None))

    def by_tops(self) -> None:
        """Of a line at the picture's end, the comp may show only the tops of its letters."""
        for line in lines_of([each for each in self.scene.words if each.id not in self.placed]):
            ink, end = Box.around(word.ink for word in line), self.scene.frame.bottom
            if end - CUT_REACH < ink.bottom and ink.y + TOPS < end and len(line) > 1:
                shape = _Shape(self.scene, Box.from_edges(ink.x, ink.y, ink.right, ink.y + TOPS), 1)
                pose = shape.find(next(_likely_shifts(self.placed, line[0])), (1, 1), (NEAR, CUT_REACH))
                for word in line if pose and pose.likeness >= SAME_SHAPE else ():
                    assert pose
                    self._keep(shape.placed(word, pose, None))

    def drop_chance_pairs(self) -> None:
        """Two paragraphs that say different things still share a few small words."""
        for _, run in groupby(self.scene.words, key=lambda word: self.scene.snapshot.block_of(word.node).id):
            words = [word for word in run if self.scene.shows(word.ink)]
            found = [self.placed[word.id] for word in words if word.id in self.placed]
            is_few = sum(len(each.word.text) for each in found) < FEW_PAIRED * sum(len(word.text) for word in words)
            if is_few and all(len(each.word.text) < 5 for each in found):
                for each in found:
                    del self.placed[each.word.id]
                    self._taken[self.scene.window(each.there.grown(0.5))] = False

    def _line_shift(self, line: Sequence[PageWord]) -> tuple[float, float] | None:
        ink, letters = Box.around(word.ink for word in line), sum(len(word.text) for word in line)
        shape, near = _Shape(self.scene, ink, letters), next(_likely_shifts(self.placed, line[0]))
        tries = [(1, NEAR), (1, FAR), *((each, FAR / 4) for each in SCALES[1:])]
        for scale, reach in tries if letters > 2 else tries[:1]:
            pose = shape.find(near, (scale, scale), (reach + abs(scale - 1) * ink.width, reach))
            if pose and pose.likeness >= SAME_SHAPE + 0.04 * (reach > NEAR):
                found = shape.placed(line[0], pose, None)
                if not self.is_taken(found.there):
                    self._stretches[line[0].node] = pose.across
                    return found.there.center[0] - line[0].ink.center[0], found.there.center[1] - line[0].ink.center[1]
        return None


def _likely_shifts(placed: Mapping[int, PlacedWord], word: PageWord) -> Iterator[tuple[float, float]]:
    """As the word before it moved, as the one after it did, or not at all."""
    ids = sorted(placed)
    at = bisect(ids, word.id)
    around = [placed[each] for each in ids[max(0, at - 1) : at + 1]]
    if word.id < 0 and ids:
        around = [min(placed.values(), key=lambda each: abs(each.word.baseline - word.baseline))]
    for other in sorted(around, key=lambda each: abs(each.word.baseline - word.baseline)):
        left, down, right, _ = other.shifts
        is_beside = abs(other.word.baseline - word.baseline) < 2
        is_after, grown = is_beside and other.word.id < word.id, (other.stretch - 1) * (other.word.run == word.run)
        yield (right + grown * (word.ink.center[0] - other.word.ink.right) if is_after else left), down
    yield 0, 0
