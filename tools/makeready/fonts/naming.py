"""Name the few families that a page's texts are set in, and each text's weight, size and tracking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from makeready.fonts.catalog import Family, catalog
from makeready.fonts.evidence import Evidence, evidence_of
from makeready.fonts.odds import face_scores, family_priors, fit_odds, nearness, worth
from makeready.imaging.arrays import Pixels, Plane
from makeready.imaging.threads import one_blas_thread
from makeready.models.reading import TextLine
from makeready.models.typefaces import FontCandidate

# The letters read from a whole comp, and from one of its texts.
MOST_LETTERS, FEWEST_EACH, MOST_EACH = 700, 8, 64
# In log odds, what each family that a page already has adds to the cost of another.
FAMILY_COST = 4.0
MOST_FAMILIES = 5
# The same, for a text to have another weight than its like.
WEIGHT_COST = 3.0
SAME_SIZE = 0.035
# Over the letters' spread in pixels, the tracking in ems that hinting or an error in their size can feign.
UNTRACKED = 0.045
BENEFIT_OF_DOUBT = 2.0
STAND_IN_SLACK = 1.0
MISFIT_ODDS = -8.0
CANDIDATES = 3
SUREST = 0.99
OPEN_ODDS = -6.0
FEWEST_TO_MATCH = 4


@dataclass(frozen=True, eq=False)
class Typeface:
    """One of a page's families."""

    candidates: list[tuple[Family, float]]
    """The likeliest first, each with the chance that it is the very one."""
    matches: bool
    """False if the letters are of no face in the catalog, and the candidates only the nearest."""
    odds: Plane
    """For each family of the catalog, its log odds against the likeliest."""

    @property
    def family(self) -> Family:
        return self.candidates[0][0]

    @property
    def listed(self) -> list[FontCandidate]:
        return [FontCandidate(family=family.name, confidence=chance) for family, chance in self.candidates]

    def certainly(self, family: Family) -> "Typeface":
        return Typeface([(family, SUREST)], True, np.array([0 if x is family else -np.inf for x in catalog().families]))

    def may_be(self, family: Family) -> bool:
        """Whether the letters leave it open, as they do between a family and its near copies."""
        return bool(self.odds[catalog().families.index(family)] > OPEN_ODDS)


@dataclass(frozen=True, eq=False)
class NamedText:
    typeface: Typeface
    weight: int
    italic: bool
    size: float
    tracking: float
    advance: float
    """Of its average letter. In CSS pixels, like `size` and `tracking`."""
    fits: bool
    """False where its own letters are unlike the face, as a wordmark's may be that has no family to itself."""
    odds: Plane
    """Like its typeface's, by its own letters alone."""

    @property
    def matches(self) -> bool:
        return self.typeface.matches and self.fits

    def may_be(self, family: Family) -> bool:
        return self.typeface.may_be(family) or bool(self.odds[catalog().families.index(family)] > 0)


def name_texts(pixels: Pixels, ratio: float, texts: Sequence[Sequence[TextLine]], lossy: bool) -> dict[int, NamedText]:
    """By place in `texts`, each of which is lines in one style. Those with no Latin letter or digit are left out."""
    most = _letters_each([sum(len(line.text) for line in lines) for lines in texts])
    with one_blas_thread():
        found = {place: evidence_of(pixels, ratio, lines, most) for place, lines in enumerate(texts)}
        return named({place: text for place, text in found.items() if text}, lossy)


def _letters_each(lengths: Sequence[int]) -> int:
    fitting = (most for most in range(MOST_EACH, FEWEST_EACH, -4) if np.minimum(lengths, most).sum() <= MOST_LETTERS)
    return next(fitting, FEWEST_EACH)


def named(evidence: Mapping[int, Evidence], lossy: bool) -> dict[int, NamedText]:
    if not evidence:
        return {}
    places, texts = list(evidence), list(evidence.values())
    faces, slacks = (np.array(each) for each in zip(*(_scores(text, lossy) for text in texts), strict=True))
    families = np.maximum.reduceat(faces, catalog().first_faces, axis=1)
    # Among stand-ins that are all about as near, the nearest is partly chance, and should not win a text a family.
    families -= 0.85 * np.maximum(families - (families.max(axis=1) - slacks)[:, None], 0)
    chosen = _few_families(families)
    best_families, found = np.array(chosen)[families[:, chosen].argmax(axis=1)], dict[int, NamedText]()
    for family in dict.fromkeys(best_families.tolist()):
        members = np.flatnonzero(best_families == family).tolist()
        own = np.where(catalog().family_of == family, faces, -np.inf)
        styles = _styles(texts, own, members)
        settled = {member: face for face, style in styles for member in style}
        worths = [worth(texts[each]) ** 2 for each in members]
        fit = float(np.average([fit_odds(texts[each], settled[each], lossy) for each in members], weights=worths))
        # Texts repeat their letters, so many short ones are not as telling as their sum.
        typeface = _typeface(family, families[members].sum(axis=0) * (max(worths) / sum(worths)) ** 0.25, fit)
        if sum(texts[each].letters for each in members) < FEWEST_TO_MATCH:
            typeface = Typeface(typeface.candidates, False, typeface.odds)
        for face, style in styles:
            size = _size_of([texts[each] for each in style], face)
            for each in style:
                odds = families[each] - families[each, family]
                found[places[each]] = _set_in(typeface, face, size, texts[each], odds, lossy)
    return dict(sorted(found.items()))


def _scores(text: Evidence, lossy: bool) -> tuple[Plane, float]:
    """The less its best face fits, the more a text is judged by which face would stand in best. With their slack."""
    exact = face_scores(text)
    trust = 1 / (1 + np.exp(-fit_odds(text, int(exact.argmax()), lossy) - BENEFIT_OF_DOUBT))
    return trust * exact + (1 - trust) * nearness(text), float((1 - trust) * STAND_IN_SLACK * worth(text))


def _few_families(scores: Plane) -> list[int]:
    """The set that best explains all texts (rows), each by one of them: added to and swapped while that pays."""
    chosen: list[int] = []

    def best_beside(others: list[int]) -> tuple[int, float]:
        explained = scores[:, others].max(axis=1, initial=-np.inf, keepdims=True)
        totals = np.maximum(scores, explained).sum(axis=0) + family_priors()
        return int(totals.argmax()), float(totals.max() - explained.sum())

    while len(chosen) < MOST_FAMILIES:
        family, gain = best_beside(chosen)
        if gain <= FAMILY_COST * len(chosen):
            break
        chosen.append(family)
        for place in range(len(chosen)):
            chosen[place] = best_beside(chosen[:place] + chosen[place + 1 :])[0]
    return chosen


def _styles(texts: Sequence[Evidence], scores: Plane, members: list[int]) -> list[tuple[int, list[int]]]:
    """Texts of about one size share a face and their size, unless their letters clearly say otherwise."""
    styles: list[list[int]] = []
    for member in sorted(members, key=lambda each: -texts[each].letters):
        for style in styles:
            pooled = scores[style].sum(axis=0)
            face = int((pooled + scores[member]).argmax())
            loss = pooled.max() + scores[member].max() - pooled[face] - scores[member, face]
            if loss < WEIGHT_COST and abs(np.log(texts[member].sizes[face] / texts[style[0]].sizes[face])) < SAME_SIZE:
                style.append(member)
                break
        else:
            styles.append([member])
    return [(int(scores[style].sum(axis=0).argmax()), style) for style in styles]


def _typeface(family: int, scores: Plane, fit: float) -> Typeface:
    odds = scores + family_priors()
    odds = np.minimum(odds - odds[family], 0)
    chances = np.exp(odds) / np.exp(odds).sum() / (1 + np.exp(-fit))
    ranked = list(dict.fromkeys([family, *np.argsort(-odds, kind="stable")[:CANDIDATES].tolist()]))[:CANDIDATES]
    return Typeface([(catalog().families[x], round(min(float(chances[x]), SUREST), 2)) for x in ranked], fit > 0, odds)


def _size_of(style: Sequence[Evidence], face: int) -> float:
    """Most text is not tracked, and then its width tells its size better than its letters' height does."""
    measures = [(each.sizes[face], each.trackings[face], each.advances[face], each.pixels) for each in style]
    size, tracking, advance, pixels = np.average(measures, axis=0, weights=[each.letters for each in style])
    return float(size + tracking / advance if abs(tracking) < UNTRACKED / pixels * size else size)


def _set_in(typeface: Typeface, face: int, size: float, text: Evidence, odds: Plane, lossy: bool) -> NamedText:
    """At `size`, with the tracking that keeps its width."""
    known = catalog()
    tracking = float(text.trackings[face] + (text.sizes[face] - size) * text.advances[face])
    weight, italic = int(known.weight_of[face]), bool(known.italic_of[face])
    fits = text.letters < FEWEST_TO_MATCH or fit_odds(text, face, lossy) > MISFIT_ODDS
    return NamedText(typeface, weight, italic, size, tracking, float(text.advances[face]) * size, fits, odds)
