"""How closely a kind of comp can be followed. Lengths are CSS pixels, and colors levels of 255."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

# The slack of an edge that the browser rounds to a whole pixel.
SNAP = 0.5
# Words this alike come from one renderer, and from the same fonts.
OWN_RENDERER, SAME_FONTS = 0.9997, 0.955
FEW_TWINS = 3


class Noise(NamedTuple):
    """What compression alone does to a color."""

    flat: int
    stroke: int


CLEAN, KNOWN_JPEG, UNKNOWN_LOSS = Noise(2, 4), Noise(5, 10), Noise(8, 26)


@dataclass(frozen=True)
class Tolerances:
    """The defaults suit a picture that our own browser drew with the page's fonts."""

    same_glyphs: bool = True
    """The page's letters can be laid on the comp's."""
    same_pixels: bool = True
    """And where they are right, not a pixel differs."""
    stems: float = 0
    """The share by which one text's strokes may be darker or lighter than the others'."""
    lettering_noise: float = 0
    """What another lettering must gain in likeness over the page's own."""
    least_gain: float = 0.0001
    """The share of the error that an edit must mend. Less is the comp's noise."""
    surest: float = 0.99
    """The highest confidence that an edit can earn."""
    line: tuple[float, float, float] = (0.3, 0.4, SNAP)
    """For the start, end and baseline of words whose shapes were found."""
    read_line: float = 1.0
    """For words that only OCR found."""
    edge: float = SNAP
    anchor_weight: float = 1
    """The less it is, the more an edit must put right to be worth making."""
    band_weight: float = 2
    """How hard a band that meets the frame is held there."""
    pickiness: float = 1
    """How much an odd value counts against an edit."""
    fill: float = 2
    stroke: float = 0
    radius: tuple[float, float, float] = (0.8, 0.06, 0)
    """A length, a share of the radius, and a share of the root of the box's shorter side."""
    shade: tuple[int, int, int] = (4, 1, 1)
    """A shadow's least depth at its box, then a row further out and the least depth there."""
    believed: float = 0
    """OCR's confidence from which a word counts."""
    same_lettering: float = 0.988
    """The likeness below which text is fitted anew."""
    patch_step: int = 16
    """How far blurred pictures differ in a patch that is reported."""
    patch_area: int = 16
    patch_side: int = 0
    patch_gap: int = 12
    guesses: int = 48
    """How many pictures may go on edits that nothing measured asks for."""

    def with_noise(self, noise: Noise) -> Self:
        fill, step = self.fill + noise.flat // 4, self.patch_step + 2 * noise.flat
        return replace(self, fill=fill, stroke=max(self.stroke, noise.stroke), patch_step=step)


RENDERED = Tolerances()
# The same fonts, drawn by another renderer.
FOREIGN = Tolerances(
    same_pixels=False, stems=0.12, lettering_noise=0.012, least_gain=0.002, surest=0.9, line=(0.8, 1.1, 1.05),
    read_line=1.3, edge=1.05, pickiness=2, fill=3, stroke=10, radius=(1.5, 0.1, 0), shade=(7, 2, 3), believed=0.85,
    patch_step=48, patch_area=40, patch_side=4, guesses=16,
)  # fmt: skip
# A generated picture, or a design in other fonts. Its rows are a pixel or two uneven, and cannot justify fractions.
DRAWN = Tolerances(
    same_glyphs=False, same_pixels=False, stems=0.1, least_gain=0.003, surest=0.8,
    line=(1.5, 2, 1.5), read_line=1.6, edge=2, anchor_weight=0.5, band_weight=3, pickiness=3,
    fill=6, stroke=20, radius=(4, 0, 0.6), shade=(12, 3, 6), believed=0.85, same_lettering=0.95,
    patch_step=44, patch_area=200, patch_side=6, patch_gap=48, guesses=0,
)  # fmt: skip


def measured(likenesses: Sequence[float], small: Sequence[float], noise: Noise) -> Tolerances:
    """By how alike the comp's words are to the page's, where their shapes could be laid on each other.

    In a draft most words fall on another fraction of a pixel, but a few `small` twins prove the renderer.
    """
    ranked = sorted(likenesses, reverse=True)
    best = ranked[min(len(ranked) // 10 + 1, len(ranked) - 1)] if ranked else 0
    if (best >= OWN_RENDERER and (len(ranked) > 1 or best == 1)) or sum(x >= OWN_RENDERER for x in small) >= FEW_TWINS:
        return RENDERED.with_noise(noise)
    if len(ranked) < 2 or ranked[len(ranked) // 4] < SAME_FONTS:
        return DRAWN.with_noise(noise)
    usual = ranked[len(ranked) // 2]
    return replace(FOREIGN, same_lettering=usual - max(0.015, 1.5 * (best - usual))).with_noise(noise)
