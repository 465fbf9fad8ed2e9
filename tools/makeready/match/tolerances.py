"""How closely a kind of comp can be followed. Lengths are CSS pixels, and colors levels of 255."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

# The slack of an edge that the browser rounds to a whole pixel.
SNAP = 0.5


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
    line: tuple[float, float, float] = (0.3, 0.4, SNAP)
    """For the start, end and baseline of words whose shapes were found."""
    read_line: float = 1.0
    """For words that only OCR found."""
    edge: float = SNAP
    anchor_weight: float = 1
    """The less it is, the more an edit must put right to be worth making."""
    band_weight: float = 0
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
# A generated picture, or a design in other fonts. Its rows are a pixel or two uneven, and cannot justify fractions.
DRAWN = Tolerances(
    same_glyphs=False, line=(1.5, 2, 1.5), read_line=1.6, edge=2, anchor_weight=0.5, band_weight=3, pickiness=3,
    fill=6, stroke=20, radius=(4, 0, 0.6), shade=(12, 3, 6), believed=0.85, same_lettering=0.95,
    patch_step=44, patch_area=200, patch_side=6, patch_gap=48, guesses=0,
)  # fmt: skip
