"""The size, weights, tracking and place of lines of a known family, from how its glyphs lie on their ink."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from statistics import fmean, median

import numpy as np

from makeready.design.glyphs import Glyphs, Laid, WordInk
from makeready.imaging.arrays import Plane

SCOUTS = 5
# In log odds, what a designer is less likely to have typed, and the most that the other lines' choice counts.
PRICES = {"fraction": 2.0, "odd": 0.4, "tracking": 0.9, "weight": 0.15, "italic": 0.5, "faintness": 10}
COMPANY = 0.45
WEIGHT_DISLIKES = {400: 0, 700: 0, 500: 1, 600: 1, 300: 2, 800: 2, 900: 2}
# A line may have two weights if its words' ink differs by this factor. What each change between them must gain.
UNEVEN, SWITCH = 1.13, 0.9
# In log odds, for each share of ink that a word has beyond that.
EXCESS = 6
# Marks that OCR takes for one another.
LOOKALIKES = {"'": "’‘“”", '"': "“”", "-": "–—"}  # noqa: RUF001

Style = tuple[Glyphs, float]
"""A face and its size."""


@dataclass(eq=False)
class InkLine:
    inks: list[WordInk]
    faces: Sequence[Glyphs]
    """Its family's, from the lightest."""
    style: Style
    texts: list[str] = field(init=False)
    others: dict[int, Glyphs] = field(default_factory=dict)
    """By place, the words that have another face."""

    def __post_init__(self) -> None:
        self.texts = [each.word.text for each in self.inks]

    @property
    def letters(self) -> int:
        return sum(map(len, self.texts))

    def laid(self, place: int, style: Style | None = None) -> Laid:
        face, size = style or self.style
        return self.inks[place].laid(self.others.get(place, face), size, self.texts[place])

    def scouts(self) -> list[int]:
        own = [place for place in range(len(self.inks)) if place not in self.others]
        return sorted(own, key=lambda place: -sum(map(str.isalnum, self.texts[place])))[:SCOUTS]

    @property
    def likeness(self) -> float:
        scouts = self.scouts()
        return fmean([self.laid(x).likeness for x in scouts], [len(self.texts[x]) for x in scouts])

    def cost(self, style: Style) -> float:
        (face, size), scouts = style, self.scouts()
        lengths, laid = [len(self.texts[x]) for x in scouts], [self.laid(x, style) for x in scouts]
        misfit = fmean([_misfit(each) for each in laid], lengths)
        tracking = fmean([each.tracking for each in laid], [each**3 for each in lengths])
        # Ink tells the tracking of a short word only roughly.
        doubt = 0.004 * size + 0.6 / max(lengths) ** 1.5
        dislikes = {
            "fraction": size % 1 > 0,
            "odd": size > 18 and size % 2 > 0,
            "tracking": 1 - math.exp(-((tracking / doubt) ** 2) / 2) + 3 * abs(tracking) / size * (tracking < 0),
            "weight": WEIGHT_DISLIKES.get(face.face.weight, 3),
            # The color that was read is that of the strokes' middles, so the true one is no fainter.
            "faintness": max(0, 0.95 - fmean([each.strength for each in laid], lengths)),
            "italic": face.face.italic,
        }
        return float(sum(lengths) ** 0.6 * misfit + sum(PRICES[name] * much for name, much in dislikes.items()))

    def is_unsure(self, place: int) -> bool:
        """Its glyphs fit far worse than the line's, as they do where the word was misread or the ground is busy."""
        return 1 - self.laid(place).likeness > max(0.08, 2.5 * (1 - self.likeness))

    def climb(self) -> None:
        for _ in range(12):
            face, size = self.style
            at, step = self.faces.index(face), max(1, round(size / 30))
            sizes = {round(size) + each for each in (-step, -1, 0, 1, step)} | {size}
            near = [(face, x) for x in sorted(sizes) if x >= 5] + [
                (x, size) for x in self.faces[max(at - 1, 0) : at + 2]
            ]
            if (best := min(near, key=self.cost)) == self.style:
                break
            self.style = best
        if (size := self.style[1]) < 20 and not size % 1:
            self.style = min(((self.style[0], size + each) for each in (0, -0.5, 0.5)), key=self.cost)

    def find_other_weights(self) -> None:
        """Bold words in a regular line, or the other way round."""
        self.others = {}
        size, places = self.style[1], range(len(self.inks))
        strengths = [self.laid(place).strength for place in places if len(self.texts[place]) > 2]
        if len(strengths) < 2 or max(strengths) < UNEVEN * min(strengths):
            return
        worths = [len(each) ** 0.6 for each in self.texts]
        faces = [each for each in self.faces if abs(each.face.weight - self.style[0].face.weight) <= 400]
        costs = {
            x: np.array([_misfit(self.laid(at, (x, size))) for at in places]) * worths + _weight_price(x) / len(places)
            for x in faces
        }
        fits = np.max([[self.laid(at, (x, size)).likeness for at in places] for x in faces], axis=0)
        costs = {face: each * (1 - fits < max(0.06, 2.5 * np.median(1 - fits))) for face, each in costs.items()}
        for face in faces:
            # A bold word with a regular colon fits neither face well, but only one has its amount of ink.
            excess = np.array([self.laid(at, (face, size)).strength for at in places]) / min(strengths) - UNEVEN
            costs[face] += EXCESS * np.maximum(excess, 0) * worths
        best = min(each.sum() for each in costs.values())
        for light, bold in combinations(faces, 2):
            if bold.face.weight - light.face.weight >= 200:
                cost, is_bold = _switching(costs[light], costs[bold])
                if cost < best and 0 < sum(is_bold) < len(places):
                    is_main = np.dot(is_bold, worths) > sum(worths) / 2
                    best, self.style = cost, (bold if is_main else light, size)
                    self.others = {at: light if is_main else bold for at in places if is_bold[at] != is_main}

    def respell(self) -> None:
        """OCR loses spaces, and knows no curly quotes. The letters stay as they were read."""
        usual = median(self.laid(place).likeness for place in range(len(self.inks)))
        for place, text in enumerate(self.texts):
            is_poor = self.laid(place).likeness < (usual - 0.06 if len(self.inks) > 2 else 0.93)
            if len(text) < 24 and (spellings := list(_spellings(text, spaced=is_poor))):
                face, ink = self.others.get(place, self.style[0]), self.inks[place]
                best = max(spellings, key=lambda each: ink.laid(face, self.style[1], each).likeness)
                gain = _misfit(self.laid(place)) - _misfit(ink.laid(face, self.style[1], best))
                self.texts[place] = best if gain > (0.6 if " " in best else 0.05) else text

    def set_in(self, weight: int) -> None:
        """Its paragraph's, for all words that are about as bold."""
        face = min(self.faces, key=lambda each: abs(each.face.weight - weight))
        own = {at: self.others.get(at, self.style[0]) for at in range(len(self.inks))}
        others = {at: each for at, each in own.items() if abs(each.face.weight - weight) > 100}
        if len(others) < len(own):
            self.others, self.style = others, (face, self.style[1])

    def _untracked(self, size: float) -> tuple[Plane, Plane, float]:
        """For each word, where it says that the line starts, and how many characters precede its middle. The width."""
        starts, counts, at, count = [], [], 0.0, 0
        for place, text in enumerate(self.texts):
            laid, face = self.laid(place), self.others.get(place, self.style[0])
            starts.append(laid.x - at)
            counts.append(count + laid.middle)
            at += size * face.starts(f"{text} {''.join(self.texts[place + 1 : place + 2])[:1]}")[len(text) + 1]
            count += len(text) + 1
        return np.array(starts), np.array(counts), at - size * face.sheet.advances[" "]

    def trackings(self) -> Iterator[tuple[float, float]]:
        """Estimates of its tracking, each with its weight."""
        starts, counts, _ = self._untracked(self.style[1])
        yield from ((self.laid(x).tracking, len(text) / 3 + 0.01) for x, text in enumerate(self.texts))
        for one, other in combinations(range(len(starts)), 2):
            yield (starts[other] - starts[one]) / (counts[other] - counts[one]), counts[other] - counts[one]

    def place(self, tracking: float) -> tuple[float, float, float]:
        """Its start, baseline and width."""
        starts, counts, width = self._untracked(self.style[1])
        lengths = [sum(map(str.isalnum, each)) + 0.1 for each in self.texts]
        baseline = weighted_median([(self.laid(x).baseline, weight) for x, weight in enumerate(lengths)])
        x = weighted_median(list(zip(starts - tracking * counts, lengths, strict=True)))
        return x, baseline, width + tracking * len(" ".join(self.texts))


def _misfit(laid: Laid) -> float:
    return math.log(1.003 - laid.likeness)


def _weight_price(glyphs: Glyphs) -> float:
    return PRICES["weight"] * WEIGHT_DISLIKES.get(glyphs.face.weight, 3)


def _switching(one: Plane, other: Plane) -> tuple[float, list[bool]]:
    """The cheapest way to set each word in one face or the `other` (Viterbi), and which are in the other."""
    ways: list[tuple[float, list[bool]]] = [(0, []), (0, [])]
    for costs in zip(one, other, strict=True):
        before = [min((cost + SWITCH * (at != to), path) for at, (cost, path) in enumerate(ways)) for to in (0, 1)]
        ways = [(cost + costs[to], [*path, bool(to)]) for to, (cost, path) in enumerate(before)]
    return min(ways)


def _spellings(text: str, *, spaced: bool) -> Iterator[str]:
    for at, letter in enumerate(text):
        yield from (text[:at] + each + text[at + 1 :] for each in LOOKALIKES.get(letter, ""))
        yield from [f"{text[:at]} {text[at:]}"] * (spaced and at > 0 and " " not in text)


def weighted_median(pairs: Sequence[tuple[float, float]]) -> float:
    values, weights = np.array(sorted(pairs)).T
    return float(values[np.searchsorted(np.cumsum(weights), weights.sum() / 2)])


def fit(lines: Sequence[InkLine]) -> None:
    """Each by itself, and then with a leaning to the styles that the others have."""
    for line in lines:
        line.climb()
        line.find_other_weights()
        line.respell()
        line.climb()
    for _ in range(2):
        users = Counter[Style]()
        for line in lines:
            users[line.style] += line.letters
        for line in lines:
            users[line.style] -= line.letters
            face, size = line.style
            near = [
                (other, other_size)
                for other, other_size in (line.style, *+users)
                if other in line.faces and abs(other_size - size) <= 0.5 + 0.06 * size
                if abs(other.face.weight - face.face.weight) <= 200
            ]
            near += [(face, each) for _, each in near]

            def company(style: Style) -> float:
                sized = sum(count for (_, each), count in users.items() if each == style[1])  # noqa: B023
                return COMPANY * (math.log1p(users[style] / 8) + math.log1p(sized / 8))  # noqa: B023

            line.style = min(near, key=lambda each: line.cost(each) - company(each))
            users[line.style] += line.letters
