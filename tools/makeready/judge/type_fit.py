"""Fit specimens of the page's face, in other sizes, weights and trackings, to one text of the comp."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import log
from statistics import fmean, median

from makeready.browser.page import LivePage
from makeready.engine import off_loop
from makeready.imaging.registration import Pose, Template, search, softened
from makeready.judge.ink import InkPair, longest, solid_area, solid_area_in
from makeready.judge.memory import roughly
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.words import PlacedWord
from makeready.judge.specimens import Specimen, distinct_weights, draw_specimens
from makeready.judge.texts import Text
from makeready.page.snapshot import Lettering

MOST_SAMPLES = 5
# What a hypothesis pays for each value that is not the page's, in squared error bars.
PRICES = {
    "size": 4,
    "weight": 4,
    "rare weight": 1.5,
    "weight by width alone": 4,
    "tracking": 5,
    "size and tracking": 4,
    "no tracking": 3,
    "changes that cancel": 40,
    "tight body text": 5,
    "italic": 6,
    "half": 1.5,
    "half in a design": 8,
    "fraction": 3,
    "color": 5,
    "other strokes": 12,
}
# An export's resampling spreads a stroke by this share at 1x, where 100 in weight makes about 0.13. The error of that
# is the second share of the stems' own.
SPREAD, SPREAD_ERROR = 0.07, 0.22
# Below this size in pixels, hinting moves the tops of small letters.
HINTED_SIZE = 30
# Designers tighten headings, and seldom text below this size.
BODY_SIZE = 20
# In ems.
TIGHTER = 0.025
# In likeness: specimens that fit so much worse than the page's own words have other glyphs.
OTHER_GLYPHS = 0.05
# A search over sizes starts from this likeness, and with this many gaps between letters.
OWN_GLYPHS, FEW_GAPS, MOST_CLIMBS = 0.85, 3, 3
# The share by which a fit is wider or narrower than the comp's words if its tracking is right.
SNUG = 0.008
# Two sizes fit alike within this likeness, and this share of what the better one lacks.
AS_LIKE = 0.0004, 0.2


@dataclass(frozen=True)
class _Fit:
    lettering: Lettering
    likeness: float
    across: float
    down: float
    area: float
    solid_area: float
    width: float
    """Of the samples' ink, in all."""


@dataclass(frozen=True)
class _Choice:
    own: _Fit
    best: _Fit
    likest: float


def measured_strokes(pairs: Pairs, text: Text) -> InkPair | None:
    """Its ink, if that shows how thick they are. This browser's own letters tell their weight by their shape."""
    return text.ink if pairs.noise.source != "render" and text.ink and text.ink.shows_strokes else None


class TypeFitter:
    def __init__(self, page: LivePage, pairs: Pairs, text: Text, stems: float, *, is_about_weight: bool) -> None:
        """`is_about_weight` if nothing but its strokes is in doubt, which is no reason for another size or tracking."""
        self._is_about_weight = is_about_weight
        self.page, self.scene, self.noise, self.text = page, pairs.scene, pairs.noise, text
        self.memory = pairs.memory
        whole = [each for each in text.words if each.likeness or not (each.partner and each.partner.rough)]
        self.samples = longest(whole or text.words, MOST_SAMPLES)
        self.width = sum(each.there.width for each in self.samples)
        self.gaps = max(1, sum(len(each.word.text) - 1 for each in self.samples))
        self.ink = text.ink.ratio / stems if text.ink else None
        boxes = (each.there for each in self.samples)
        self._solid_area = solid_area_in(self.scene, self.scene.comp, boxes) if measured_strokes(pairs, text) else 0
        places = ((x.word.text, x.there.edges, x.baseline, bool(x.likeness)) for x in self.samples)
        self._words = bool(self._solid_area), *places
        own_width = sum(each.word.ink.width for each in self.samples)
        self._is_as_wide = self.noise.source == "render" and abs(self.width / max(own_width, 1) - 1) < 0.01

    async def read(self, must_change: bool) -> None:
        own, text = self.text.font, self.text
        doubts = (
            must_change,
            self._is_about_weight,
            text.likeness < self.noise.same_face,
            roughly([self.ink or 0], 0.03),
        )
        choice = await self.memory.recall_from_page((own, self._words, doubts), partial(self._choose, must_change))
        text.best_likeness = max(choice.likest, text.likeness)
        text.is_other_face = text.best_likeness < self.noise.same_face and text.letters >= 5
        is_unlike = choice.likest < text.likeness - OTHER_GLYPHS and text.likeness >= self.noise.same_face
        if is_unlike and (size := self._scaled_size()) and abs(size - choice.best.lettering.size) > 1:
            text.wanted = replace(own, size=size, tracking=own.tracking * size / own.size)
            text.ink_gain = (size / own.size) ** 2
        elif choice.best.lettering != own and text.best_likeness > 0.5:
            text.wanted, text.ink_gain = self._trimmed(choice.best), choice.best.area / max(choice.own.area, 1)
            text.strength_gain = text.ink_gain * choice.own.solid_area / max(choice.best.solid_area, 1)

    def _scaled_size(self) -> int | None:
        """A canvas lacks the page's font features, such as lining figures. The page's own glyphs still tell a size."""
        across = median(each.stretch for each in self.samples)
        down = median(each.there.height / max(each.word.ink.height, 1) for each in self.samples)
        return round(self.text.font.size * across) if abs(across - down) < self.noise.height < abs(across - 1) else None

    async def _choose(self, must_change: bool) -> _Choice:
        own = self.text.font
        faces = [replace(own, weight=each) for each in await self._weights(own)]
        if self.text.likeness < self.noise.same_face:
            await self._weights(slanted := replace(own, italic=not own.italic))
            faces.append(slanted)
        drawn = await self._draw(faces)
        area = _area(drawn[0])
        # The canvas knows nothing of the page's font features, so widths are taken relative to its own.
        self._bias = sum(each.word.ink.width for each in self.samples) / max(_width(drawn[0]), 1)
        if abs(self._bias - 1) < 0.02:
            self._bias = 1
        specimens = dict(zip(faces, drawn, strict=True))
        ems = {face: max(_width(each) - own.tracking * self.gaps, 1) / own.size for face, each in specimens.items()}
        tries = [own, *self._hypotheses(specimens, ems, area)]
        fits = await self._fits(tries)
        # Hinted widths do not scale, so a tracking that was solved for another size is drawn again once it is trimmed.
        resized = [x for x in fits if x.lettering.size != own.size and self._is_large(x.lettering.size)]
        trimmed = map(self._trimmed, sorted(resized, key=lambda each: -each.likeness)[:3])
        fits += await self._fits([each for each in trimmed if each not in tries])
        first = fits[0]
        if self.noise.source == "export" and not self._is_about_weight:
            fits = await self._at_likeliest_sizes(fits, ems)
        likest = max(each.likeness for each in fits)
        # Glyphs that fit nowhere say nothing of their slant.
        fits = [x for x in fits if x.lettering.italic == own.italic or x.likeness >= self.noise.same_face - 0.02]
        fits = [x for x in fits if not self._is_about_weight or x.lettering == own or x.lettering.weight != own.weight]
        rivals = [x for x in fits if x is not first or not must_change] or [first]
        best = min(rivals, key=lambda each: self._cost(each, likest, area) + self._stroke_cost(each, rivals))
        return _Choice(first, best, likest)

    async def _at_likeliest_sizes(self, fits: list[_Fit], ems: dict[Lettering, float]) -> list[_Fit]:
        """At one width, letters of another size stand elsewhere in their word, which tells more than their height.

        So each size is tried with the tracking that gives it the comp's width, from the likest fit on.
        """
        for _ in range(MOST_CLIMBS):
            peak = max(fits, key=lambda each: each.likeness)
            if peak.likeness < OWN_GLYPHS or self.gaps < FEW_GAPS:
                return fits
            width, size, weight = (
                peak.width * peak.across,
                round(peak.lettering.size * peak.across),
                peak.lettering.weight,
            )
            known = {(x.lettering.size, x.lettering.weight) for x in fits if abs(x.across - 1) < SNUG}
            tries = [
                # The least tracking would part ligatures.
                replace(face, size=each, tracking=round(spare / self.gaps, 2) if abs(spare) > SNUG * width else 0)
                for face, em in ems.items()
                if face.italic == peak.lettering.italic and (abs(face.weight - weight) <= 100 or face == self.text.font)
                for each in ((size - 1, size, size + 1) if face.weight == weight else (size,))
                if each > 4 and (each, face.weight) not in known
                for spare in [width - em * each]
            ]
            if not (tries := [x for x in tries if all(x != y.lettering for y in fits)]):
                break
            fits = [*fits, *await self._fits(tries)]
        snug = [x for x in fits if abs(x.across - 1) < 2 * SNUG]
        if (likest := max((x.likeness for x in snug), default=0)) < self.noise.same_face:
            return fits
        sizes = {x.lettering.size for x in snug if likest - x.likeness <= AS_LIKE[0] + AS_LIKE[1] * (1 - likest)}
        return [x for x in fits if x.lettering.size in sizes]

    async def _weights(self, face: Lettering) -> list[int]:
        key = face.family, face.weight, face.italic
        return await self.memory.recall_from_page(key, partial(distinct_weights, self.page, face))

    def _is_large(self, size: float) -> bool:
        return self.noise.source == "render" and size * self.scene.ratio >= HINTED_SIZE

    async def _fits(self, letterings: Sequence[Lettering]) -> list[_Fit]:
        tries = list(dict.fromkeys(letterings))
        drawn = await self._draw(tries) if tries else []
        words, fits = (self._bias, self._words), zip(tries, drawn, strict=True)
        return await off_loop(lambda: [self.memory.recall((x, words), partial(self._fit, x, y)) for x, y in fits])

    async def _draw(self, letterings: Sequence[Lettering]) -> list[list[Specimen]]:
        lines = [(each.word.text, lettering) for lettering in letterings for each in self.samples]
        drawn = await draw_specimens(
            self.page, lines, self.scene.ratio, self.scene.is_hinted and self.noise.source == "render"
        )
        return [drawn[first : first + len(self.samples)] for first in range(0, len(drawn), len(self.samples))]

    def _hypotheses(
        self, drawn: dict[Lettering, list[Specimen]], ems: dict[Lettering, float], area: float
    ) -> Iterator[Lettering]:
        """`ems` is how wide each face sets the samples, without tracking."""
        own, width = self.text.font, self.width / self._bias
        heights = [each.there.height / max(each.word.ink.height, 1) for each in self.samples]
        tall = own.size * median(heights)

        def surplus(face: Lettering) -> float:
            sizes = (own.size, (width - own.tracking * self.gaps) / ems[face])
            gains = (_area(drawn[face]) / max(area, 1) * (size / own.size) ** 2 for size in sizes)
            return min(abs(log(max(each, 0.01) / max(self.ink or 1, 0.01))) for each in gains)

        def stroke_miss(face: Lettering) -> float:
            size = (width - own.tracking * self.gaps) / ems[face]
            return abs(self._stroke_miss(_solid_area(drawn[face]) * (size / own.size) ** 2))

        upright = [face for face in drawn if face.italic == own.italic]
        by_ink = sorted(upright, key=surplus)
        likely = [*sorted(upright, key=stroke_miss)[:2], by_ink[0]] if self._solid_area else by_ink[:3]
        for face in dict.fromkeys([own, *likely, *(face for face in drawn if face.italic != own.italic)]):
            yield face
            for per_em in dict.fromkeys((own.tracking / own.size, 0)):
                for fixed in dict.fromkeys((own.tracking, 0) if not per_em else (0,)):
                    exact = (width - fixed * self.gaps) / (ems[face] + per_em * self.gaps)
                    for size in self._roundings(exact) if 4 < exact < 600 else ():
                        yield replace(face, size=size, tracking=round(fixed + per_em * size, 3))
            # Where size and tracking are both wrong, the letters' height tells a large size only to a pixel or two.
            steps = (0, -1, 1, -2, 2) if self._is_large(tall) and abs(tall - own.size) > 3 else (0,)
            sizes = (own.size, *(round(tall) + each for each in steps), round(tall * 0.94))
            for size in dict.fromkeys(sizes if face is own else (own.size,)):
                tracking = (width - ems[face] * size) / self.gaps
                if 4 < size < 600 and abs(tracking) < 0.6 * size:
                    # Hinted letters stand on whole pixels, so that a tracking which is nearly right fits badly.
                    round_ones = [round(2 * tracking) / 2, round(tracking, 1)] * (
                        self.noise.source == "render" and size == own.size
                    )
                    yield from (replace(face, size=size, tracking=x) for x in (*round_ones, round(tracking, 2)))

    def _stroke_miss(self, area: float) -> float:
        """In error bars: how much thicker the comp's strokes are. More ink alone may as well be a darker color."""
        if not self._solid_area:
            return 0
        return (log(self._solid_area / max(area, 1)) - SPREAD / self.scene.ratio) / (SPREAD_ERROR * self.noise.stems)

    def _stroke_cost(self, fit: _Fit, rivals: Sequence[_Fit]) -> float:
        """Strokes tell one weight from another. Between two sizes, a JPEG's blur would pass for the larger."""
        alike = [x for x in rivals if x.lettering.weight == fit.lettering.weight and abs(x.across - 1) < 0.02]
        own, *others = (min(self._stroke_miss(x.solid_area) ** 2, PRICES["other strokes"]) for x in (fit, *alike))
        return 0.25 * own + 0.75 * min([own, *others])

    def _roundings(self, size: float) -> list[float]:
        fine = [round(size, 1)] if self.noise.source == "render" else []
        return [round(size), round(2 * size) / 2, *fine] if self.noise.source != "drawing" else [round(size)]

    def _fit(self, lettering: Lettering, specimens: Sequence[Specimen]) -> _Fit:
        poses = [self._pose(word, each) for word, each in zip(self.samples, specimens, strict=True)]
        widths = [each.width for each in specimens]
        likeness, across, down = (
            fmean([getattr(pose, name) for pose in poses], [max(each, 0.1) for each in widths])
            for name in ("likeness", "across", "down")
        )
        solid = _solid_area(specimens) if self._solid_area else 0
        return _Fit(lettering, likeness, across / self._bias, down, _area(specimens), solid, sum(widths))

    def _pose(self, word: PlacedWord, specimen: Specimen) -> Pose:
        ratio, ink = self.scene.ratio, softened(specimen.ink)
        across = min(2, max(0.5, word.there.width / max(specimen.width, 1)))
        x = word.there.x * ratio + (specimen.columns / 2 - specimen.left) * across
        start = Pose(x, word.baseline * ratio + len(ink) / 2 - specimen.baseline, across, 1)
        if not word.likeness:
            start = search(ink, self.scene.comp_luma, start, (2 * ratio, 3 * ratio)) or start
        pose = Template(ink).fit(self.scene.comp_luma, start)
        return pose if pose.likeness > 0.8 else replace(pose, across=across)

    def _cost(self, fit: _Fit, likest: float, area: float) -> float:
        own, noise, new = self.text.font, self.noise, fit.lettering
        length, share = noise.width
        width_bar = 0.5 * (share + length * len(self.samples) ** 0.5 / max(self.width, 1))
        is_small = new.size * self.scene.ratio < HINTED_SIZE
        cost = (log(fit.across) / width_bar) ** 2 + (log(fit.down) / (noise.height * (0.7 if is_small else 0.3))) ** 2
        cost += (likest - fit.likeness) / (0.0005 + 0.25 * (1 - likest))
        if self.ink:
            more = log(max(self.ink, 0.01) * max(area, 1) / max(fit.area, 1))
            cost += min((2 * more / noise.stems) ** 2, PRICES["color"])
        is_scaled = abs(new.tracking - own.tracking * new.size / own.size) < 0.006
        is_tight = new.tracking < 0 <= own.tracking or new.tracking < own.tracking - TIGHTER * new.size
        changes = {
            "size and tracking": new.size != own.size and not is_scaled and new.tracking not in (0, own.tracking),
            "changes that cancel": new.size != own.size and not is_scaled and self._is_as_wide,
            "size": new.size != own.size,
            "half": new.size != own.size and new.size % 1 == 0.5,
            "fraction": new.size != own.size and new.size % 0.5 != 0,
            "weight": new.weight != own.weight,
            "rare weight": new.weight not in (own.weight, 400, 700),
            "weight by width alone": new.weight != own.weight and abs(log(self.ink or 1)) < 0.7 * noise.stems,
            "italic": new.italic != own.italic,
            "tight body text": is_tight and new.size < BODY_SIZE and noise.source != "render",
            "tracking" if new.tracking else "no tracking": new.tracking != own.tracking and not is_scaled,
        }
        # A designer's sizes are whole pixels far more often than a stylesheet's.
        changes["half in a design"] = changes["half"] and noise.source != "render"
        return float(cost + sum(PRICES[name] for name, is_changed in changes.items() if is_changed))

    def _trimmed(self, fit: _Fit) -> Lettering:
        """A tracking that was solved, made exact by the fit and then as round as its error bar allows."""
        own, new = self.text.font, fit.lettering
        if new.tracking in (0, own.tracking) or abs(new.tracking - own.tracking * new.size / own.size) < 0.006:
            return new
        if fit.likeness > 0.998 and new.tracking == round(new.tracking, 1):
            return new
        exact = new.tracking + (fit.across - 1) * fit.width / self.gaps
        bar = 0.4 * (self.noise.width[0] * len(self.samples) ** 0.5 + self.noise.width[1] * self.width) / self.gaps
        near = (round(round(exact / step) * step, 2) for step in (1, 0.5, 0.1, 0.05, 0.01))
        return replace(
            new, tracking=next((x for x in near if abs(x - exact) <= bar and x != own.tracking), round(exact, 2))
        )


def _area(specimens: Sequence[Specimen]) -> float:
    return float(sum(each.ink.sum() for each in specimens))


def _solid_area(specimens: Sequence[Specimen]) -> float:
    return solid_area([each.ink for each in specimens])


def _width(specimens: Sequence[Specimen]) -> float:
    return sum(each.width for each in specimens)
