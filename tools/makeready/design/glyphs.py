"""Lay a face's glyphs on a comp's word. The browser draws each glyph once, and words are put together here."""

import asyncio
import base64
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.comp.load import Comp
from makeready.design.overlay import rim_color
from makeready.engine import off_loop
from makeready.imaging.arrays import Plane
from makeready.imaging.color import from_hex
from makeready.imaging.outlines import WEIGHED
from makeready.models.base import Model
from makeready.models.reading import Word
from makeready.page.snapshot import Lettering

EM = 48
# A glyph's cell, and its origin there.
WIDTH, HEIGHT, LEFT, BASELINE = 80, 70, 12, 52
# Taller words are compared at a reduced size.
TALLEST = 36
TIGHTEST, WIDEST = -0.15, 0.6


class _Sheet(Model):
    png: str
    advances: dict[str, float]
    kerning: dict[str, float]
    ascent: float
    descent: float


@page_script("design/glyphs")
async def _sheet(page: LivePage, face: Lettering, characters: list[str], pairs: list[str], cell: list[int]) -> _Sheet:
    """The face's glyphs and measures."""


class Glyphs:
    """Of one face. Lengths are in ems."""

    def __init__(self, face: Lettering, sheet: _Sheet, characters: list[str]) -> None:
        self.face, self.sheet = face, sheet
        strip = cv2.imdecode(np.frombuffer(base64.b64decode(sheet.png), np.uint8), cv2.IMREAD_GRAYSCALE)
        assert strip is not None
        self.cells = dict(zip(characters, np.hsplit(strip.astype(np.float32) / 255, len(characters)), strict=True))
        self.moments = {each: _moments(cell) for each, cell in self.cells.items()}

    def starts(self, text: str) -> Plane:
        """Of each character, and the end of the last."""
        steps = (self.sheet.advances[x] + self.sheet.kerning.get(x + y, 0) for x, y in pairwise(f"{text}\0"))
        return np.cumsum([0, *steps])


async def glyphs_of(page: LivePage, faces: Sequence[Lettering], texts: Iterable[str], more: str = "") -> list[Glyphs]:
    """With the characters of `texts`, and `more`."""
    joined = " ".join(texts)
    characters, pairs = sorted({*joined, *more, " "}), sorted({x + y for x, y in pairwise(joined)})
    sized = [Lettering(each.family, EM, each.weight, each.italic) for each in faces]
    sheets = await asyncio.gather(*(_sheet(page, x, characters, pairs, [WIDTH, HEIGHT, LEFT, BASELINE]) for x in sized))
    return await off_loop(lambda: [Glyphs(x, sheet, characters) for x, sheet in zip(faces, sheets, strict=True)])


def _moments(ink: Plane) -> tuple[float, float, float, float]:
    """Mass, its center, and its variance across. A pixel's center is at a half."""
    sums = cv2.moments(ink)
    mass = sums["m00"] + 1e-6
    return mass, sums["m10"] / mass + 0.5, sums["m01"] / mass + 0.5, sums["mu20"] / mass


@dataclass(frozen=True)
class Laid:
    likeness: float
    x: float
    """Where the word would start if it had no tracking, and its middle stayed. In CSS pixels, like `baseline`."""
    middle: float
    """The place of its middle among its characters."""
    baseline: float
    tracking: float
    strength: float
    """Of the comp's ink, if these glyphs are its own. At 1 it has the color that was read."""


class WordInk:
    """One word of the comp."""

    def __init__(self, comp: Comp, word: Word) -> None:
        self.word, zoom = word, min(1, TALLEST / max(word.box.height * comp.ratio, 1))
        rows, columns = word.box.grown(2 + 0.03 * word.box.height).slices(comp.ratio)
        crop: Plane = comp.pixels[rows, columns].astype(np.float32)
        self.scale, self.corner = comp.ratio * zoom, (columns.start / comp.ratio, rows.start / comp.ratio)
        if zoom < 1 and min(crop.shape[:2]) * zoom > 2:
            crop = cv2.resize(crop, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        self.backdrop = rim_color(crop)
        toward = (from_hex(word.color) - self.backdrop) @ WEIGHED
        ink = ((crop - self.backdrop) @ (WEIGHED @ toward / (toward @ toward + 1))).astype(np.float32)
        lower = np.arange(len(ink)) > 0.65 * len(ink)
        # Serifs fill a row too, but with a gap at every letter.
        unbroken = cv2.erode(
            (ink > 0.3).astype(np.uint8), np.ones((1, 1 + int(0.45 * ink.shape[1])), np.uint8), borderValue=0
        )
        is_full = (ink > 0.3).sum(axis=1) > 0.85 * word.box.width * self.scale
        is_rule = lower & is_full & unbroken.any(axis=1) & (len(word.text) > 3)
        self.is_underlined = bool(0 < is_rule.sum() < 0.2 * len(ink) and (ink[is_rule.argmax() - 2] > 0.3).mean() < 0.7)
        ink[is_rule & self.is_underlined] = 0
        # Compression smears color beyond the strokes, but keeps its sum.
        total = (crop - self.backdrop).sum(axis=(0, 1))
        self.contrast = total / max(float(total @ WEIGHED @ toward / (toward @ toward + 1)), 1e-3)
        self.moments = _moments(np.where(ink > 0.15, ink, 0).astype(np.float32))
        self.soft = cv2.GaussianBlur(ink, (3, 3), 0.55)
        self._laid: dict[tuple[int, float, str], Laid] = {}

    def laid(self, glyphs: Glyphs, size: float, text: str | None = None) -> Laid:
        """Tracked so that its ink is spread as widely as the comp's."""
        text = text or self.word.text
        if (key := (id(glyphs), size, text)) not in self._laid:
            self._laid[key] = self._lay(glyphs, size, text)
        return self._laid[key]

    def color_at(self, strength: float) -> Plane:
        """No further from the backdrop than a color can be."""
        rooms = (np.where(self.contrast > 0, 255 - self.backdrop, self.backdrop) + 6) / (np.abs(self.contrast) + 1e-6)
        return np.asarray(
            self.backdrop + self.contrast * min(strength, rooms[np.abs(self.contrast) > 24].min(initial=9))
        )

    def _lay(self, glyphs: Glyphs, size: float, text: str) -> Laid:
        factor, (_, x, y, variance) = size * self.scale / EM, self.moments
        masses, across, down, own = np.array([glyphs.moments[each] for each in text]).T
        shares, starts, places = masses / masses.sum(), glyphs.starts(text)[:-1] * EM, np.arange(len(text))
        center, middle = shares @ (starts + across), shares @ places
        away, steps = starts + across - center, places - middle
        a, b, c = shares @ steps**2, shares @ (away * steps), shares @ (away**2 + own) - (variance - 1 / 12) / factor**2
        tracking = (np.sqrt(max(b * b - a * c, 0)) - b) / a if a > 0.1 else 0
        tracking = min(max(tracking, TIGHTEST * EM), WIDEST * EM)
        lefts = np.maximum(np.round(starts + tracking * places), 0).astype(int)
        large = np.zeros((HEIGHT, lefts.max() + WIDTH), np.float32)
        for left, each in zip(lefts.tolist(), text, strict=True):
            large[:, left : left + WIDTH] += glyphs.cells[each]
        small = cv2.resize(large, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
        shift = np.array([[1, 0, x - factor * (shares @ (lefts + across))], [0, 1, y - factor * (shares @ down)]])
        drawn = cv2.warpAffine(small, shift, self.soft.shape[::-1], flags=cv2.INTER_CUBIC)
        drawn = cv2.GaussianBlur(drawn, (3, 3), 0.55)
        shared, energy = float(np.vdot(drawn, self.soft)), float(np.vdot(drawn, drawn)) + 1e-6
        mass, theirs = float(drawn.sum()), float(self.soft.sum())
        spreads = (energy - mass**2 / drawn.size) * (float(np.vdot(self.soft, self.soft)) - theirs**2 / drawn.size)
        likeness = min(1, (shared - mass * theirs / drawn.size) / (max(spreads, 1e-6) ** 0.5))
        return Laid(
            likeness,
            self.corner[0] + (x - factor * (center - LEFT)) / self.scale,
            float(middle),
            self.corner[1] + (y - factor * (shares @ down - BASELINE)) / self.scale,
            float(tracking) * size / EM,
            # Glyphs that lie a little aside share less ink than there is.
            shared / energy / max(likeness, 0.75),
        )
