"""How far the letters of one text are from those of every face in the catalog."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise

import numpy as np

from makeready.fonts.catalog import ADVANCE, MASS, SPREAD_X, SPREAD_Y, X, Y, catalog
from makeready.fonts.glyphs import GRID, SPACED, shape_of
from makeready.fonts.letters import Glyph, bare, glyphs_of
from makeready.imaging.arrays import Pixels, Plane
from makeready.imaging.moments import gaussian_taps
from makeready.models.reading import TextLine

# Blur is rounded to steps of this factor, so that texts of about one size share their arithmetic.
BLUR_STEP = 1.35
LEAST_SOFTNESS = 0.25
# A glyph that is this many times further from its nearest face than the text's usual one is was misread or miscut.
MISCUT = 4.0
MOST_RECENT = 100
MEASURES = ("shape", "width", "height", "rise", "ink", "advance", "space", "tracking")


@dataclass(frozen=True)
class Evidence:
    """Each array has a column for every face."""

    letters: int
    distinct: int
    pixels: float
    """The size of its letters in the comp's own pixels, as the spread of their ink."""
    is_cut: bool
    """Whether the comp's lower edge runs through all its lines, which then say little of their face."""
    errors: Plane
    """A row for each of MEASURES: the mean unlikeness of shapes, then mean errors in ems, or as a share for ink."""
    sizes: Plane
    trackings: Plane
    """In CSS pixels, like `sizes`."""
    advances: Plane
    """The mean of its letters', in ems."""


# By a text's content. The judge of a draft names the texts that were just named to write it.
_recent: dict[object, Evidence | None] = {}


def evidence_of(pixels: Pixels, ratio: float, lines: Sequence[TextLine], most: int) -> Evidence | None:
    """From about `most` letters of lines in one style. None if they have no Latin letter or digit."""
    crops = (pixels[line.box.grown(2 + line.box.height).slices(ratio)].tobytes() for line in lines)
    key = sha256(b"".join(crops)).digest(), pixels.shape, ratio, most, *(line.model_dump_json() for line in lines)
    if len(_recent) > MOST_RECENT:
        _recent.clear()
    return _recent.get(key) or _recent.setdefault(key, _measured(pixels, ratio, lines, most))


def _measured(pixels: Pixels, ratio: float, lines: Sequence[TextLine], most: int) -> Evidence | None:
    whole = [line for line in lines if line.box.bottom < len(pixels) / ratio - 1]
    lines, found = whole or lines, list[tuple[int, Glyph]]()
    for number, line in enumerate(lines):
        if len(found) < most:
            found += [(number, each) for each in glyphs_of(pixels, ratio, line, most - len(found))]
    if not found:
        return None
    unlike = np.array([_unlikeness(glyph) for _, glyph in found])
    nearest = unlike.min(axis=1)
    kept = nearest <= MISCUT * np.median(nearest) + 0.002
    found, unlike = [each for each, keep in zip(found, kept, strict=True) if keep], unlike[kept]
    rows, glyphs = np.array([number for number, _ in found]), [glyph for _, glyph in found]
    seen = np.array([each.at for each in glyphs], np.float32).T[:, :, None]
    known = catalog().metrics[[SPACED.index(each.character) for each in glyphs]].transpose(1, 0, 2)
    sizes = np.exp(_typical(np.log(np.hypot(seen[2], seen[3]) / (np.hypot(*known[SPREAD_X:MASS]) + 1e-3)), 0.03))
    rises = seen[1] / sizes - known[Y]
    for row in set(rows.tolist()):
        rises[rows == row] -= _typical(rises[rows == row], 0.02)
    trackings, advance, space = _spacing(found, lines, sizes, known[X])
    errors = [
        np.exp(np.log(unlike + 0.001).mean(axis=0)),
        _mean_error(seen[2] / sizes - known[SPREAD_X], 0.02),
        _mean_error(seen[3] / sizes - known[SPREAD_Y], 0.02),
        _mean_error(rises, 0.04),
        np.abs(np.log(seen[4].sum() / sizes**2 / (known[MASS].sum(axis=0) + 1e-3))),
        advance,
        space,
        np.abs(trackings),
    ]
    spread = float(np.median([each.ink.spread_y for each in glyphs]))
    distinct = len({each.character for each in glyphs})
    advances = known[ADVANCE].mean(axis=0)
    table = np.array(errors, np.float32)
    return Evidence(len(glyphs), distinct, spread, not whole, table, sizes, trackings * sizes, advances)


def _typical(values: Plane, reach: float) -> Plane:
    """The mean of each column, in which a value further than `reach` from it counts little."""
    middle = values.mean(axis=0)
    for _ in range(2):
        weights = 1 / (1 + np.square((values - middle) / np.float32(reach)))
        middle = (values * weights).sum(axis=0) / weights.sum(axis=0)
    return np.asarray(middle)


def _mean_error(errors: Plane, worst: float) -> Plane:
    return np.asarray(np.minimum(np.abs(errors), worst).mean(axis=0))


def _spacing(
    found: list[tuple[int, Glyph]], lines: Sequence[TextLine], sizes: Plane, centers: Plane
) -> tuple[Plane, Plane, Plane]:
    """Tracking in ems, and what is left of the steps between letters and between words. Kerning is an outlier."""
    advances, within, between = catalog().metrics[:, ADVANCE], list[Plane](), list[Plane]()
    for place, ((row, one), (next_row, other)) in enumerate(pairwise(found)):
        passed = [bare(each) for each in lines[row].text[one.place : other.place]]
        if row == next_row and all(each in SPACED for each in passed):
            natural = (
                advances[[SPACED.index(each) for each in passed]].sum(axis=0) + centers[place + 1] - centers[place]
            )
            extra = ((other.at.x - one.at.x) / sizes - natural) / len(passed)
            (between if " " in passed else within).append(extra)
    nothing = np.zeros_like(sizes)
    trackings = _typical(np.array(within), 0.012) if within else nothing
    advance, space = (_mean_error(np.array(x) - trackings, 0.05) if x else nothing for x in (within, between))
    return trackings, advance, space


def _unlikeness(glyph: Glyph) -> Plane:
    """The share of the glyph's picture that each face's, blurred as much, leaves unexplained."""
    letter = catalog().letter(glyph.character)
    shape = shape_of(glyph.coverage, glyph.ink, letter.window)
    across, down = (_blur_level(each) for each in shape.softness)
    # Blurring the glyph once more has the effect of blurring every face's shape.
    cells = _blur(down).T @ (shape.cells / np.linalg.norm(shape.cells)) @ _blur(across)
    agreement = letter.mixes @ (letter.basis.reshape(-1, GRID * GRID) @ cells.ravel())
    return np.asarray(np.maximum(1 - np.square(agreement) / _energies(glyph.character, across, down), 0))


def _blur_level(softness: float) -> int:
    return round(np.log(softness / LEAST_SOFTNESS) / np.log(BLUR_STEP)) if softness > 0.8 * LEAST_SOFTNESS else -9


@lru_cache(64)
def _blur(level: int) -> Plane:
    taps = gaussian_taps(np.arange(GRID) + 0.5, GRID, (LEAST_SOFTNESS * BLUR_STEP**level) ** 0.5)
    return np.asarray(taps / taps[GRID // 2].sum())


@lru_cache(1024)
def _energies(character: str, across: int, down: int) -> Plane:
    letter = catalog().letter(character)
    basis = (_blur(down) @ letter.basis @ _blur(across).T).reshape(-1, GRID * GRID)
    return np.asarray(np.einsum("fk,fk->f", letter.mixes @ (basis @ basis.T), letter.mixes) + 1e-9)
