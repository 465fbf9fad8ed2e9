"""Cut a line of a comp into its letters. OCR says which they are, but only roughly where."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from makeready.fonts.catalog import catalog
from makeready.fonts.glyphs import TELLING
from makeready.imaging.arrays import Pixels, Plane, scaled
from makeready.imaging.ink import find_ink
from makeready.imaging.moments import Moments, moments_of
from makeready.models.reading import TextLine, Word

# Taller lines are reduced, and shorter ones enlarged while their cuts are sought.
TALLEST_PIXELS = 72
CUT_HEIGHT = 28
SLANTS = (0, 0.12, 0.17, 0.22, 0.28)
CLEARLY_SLANTED = 1.1
# What a cut costs, in units of the word's mean ink per column: for a width that is off by the mean advance, and for
# lying that far from where OCR put it.
WIDTH_COST, DRIFT_COST = 5.0, 1.0
# A blob with this share of its ink between two cuts is one letter's, even where it overhangs the next.
OWN_SHARE = 0.8
OTHER_ADVANCE = 0.6


@dataclass(frozen=True)
class Glyph:
    character: str
    place: int
    """In its line's text."""
    coverage: Plane
    ink: Moments
    """Within `coverage`."""
    at: Moments
    """In CSS pixels of the comp."""


def glyphs_of(pixels: Pixels, ratio: float, line: TextLine, most: int) -> list[Glyph]:
    """The letters and digits of the line's words, until there are `most`."""
    window = line.box.grown(max(2, 0.2 * line.box.height)).slices(ratio)
    crop = pixels[window]
    reduced = scaled(crop, min(1, TALLEST_PIXELS / max(line.box.height * ratio, 1))) if crop.size else crop
    if not (ink := find_ink(reduced)):
        return []
    coverage, scale = ink.coverage.astype(np.float32), ratio * reduced.shape[1] / crop.shape[1]
    left, top = window[1].start / ratio, window[0].start / ratio
    if len(line.text) > 3:
        lower = coverage[round(0.65 * len(coverage)) :]
        lower[(lower > 0.3).sum(axis=1) > 0.95 * line.box.width * scale] = 0  # An underline.
    slant, found, place = _slant(coverage), list[Glyph](), 0
    for word in line.words:
        if len(found) < most and any(each in TELLING for each in word.text) and len(word.cuts) == len(word.text) + 1:
            start = max(int((word.box.x - left) * scale) - 1, 0)
            piece = coverage[:, start : int((word.box.right - left) * scale) + 2]
            guesses = (np.array(word.cuts) - left) * scale - start
            for offset, own, column in _parted(piece, word, guesses, slant):
                there = moments_of(own)
                x, y = left + (start + column + there.x) / scale, top + there.y / scale
                at = Moments(x, y, there.spread_x / scale, there.spread_y / scale, there.mass / scale**2)
                found.append(Glyph(word.text[offset], place + offset, own, there, at))
        place += len(word.text) + 1
    return found


def bare(character: str) -> str:
    """Without its accent, which seldom changes its width."""
    return unicodedata.normalize("NFD", character)[0]


def _sheared(coverage: Plane, slant: float, zoom: float = 1) -> Plane:
    rows, columns = coverage.shape
    matrix = np.array([[zoom, zoom * slant, (zoom - 1) / 2 - zoom * slant * (rows - 1) / 2], [0, 1, 0]])
    return np.asarray(cv2.warpAffine(coverage, matrix, (max(round(columns * zoom), 1), rows)))


def _slant(coverage: Plane) -> float:
    """The shear under which stems stand upright, and so give the sharpest columns."""
    soft = cv2.blur(coverage[:, : 14 * len(coverage)], (2, 1))
    sharpness = np.array([np.square(np.diff(_sheared(soft, each, 2).sum(axis=0))).sum() for each in SLANTS])
    return SLANTS[int(sharpness.argmax())] if sharpness.max() > CLEARLY_SLANTED * sharpness[0] else 0


def _parted(piece: Plane, word: Word, guesses: Plane, slant: float) -> Iterator[tuple[int, Plane, int]]:
    """Each telling letter's place in the word, its own ink, and the column at which that picture starts."""
    if not piece.any():
        return
    zoom = CUT_HEIGHT / len(piece) * 1.4
    cuts = _cuts(_sheared(piece, slant, zoom).sum(axis=0), word.text, guesses * zoom) / zoom
    rows, columns = np.indices(piece.shape)
    owners: Plane = np.asarray(np.searchsorted(cuts, columns + 0.5 + slant * (rows - (len(piece) - 1) / 2)))
    count, blobs = cv2.connectedComponents((piece >= 0.4).astype(np.uint8), connectivity=4)
    letters = len(word.text)
    shares = np.bincount((blobs * letters + owners).ravel(), piece.ravel(), count * letters).reshape(count, letters)
    whole = (shares.max(axis=1) >= OWN_SHARE * shares.sum(axis=1)) & (np.arange(count) > 0)
    cores = np.where(blobs > 0, np.where(whole[blobs], shares.argmax(axis=1)[blobs], owners) + 1, 0).astype(np.float32)
    # A faint pixel belongs to the letters whose solid ink it touches, or else to its cell.
    solid = cv2.blur(np.where(cores > 0, piece, 0), (3, 3))
    for offset, character in enumerate(word.text):
        if character in TELLING and (inked := np.nonzero((cores == offset + 1).any(axis=0))[0].tolist()):
            span = slice(None), slice(max(int(inked[0]) - 2, 0), int(inked[-1]) + 3)
            mine = cores[span] == offset + 1
            near = cv2.blur(mine * piece[span], (3, 3)) / np.maximum(solid[span], 1e-3)
            share = np.where(cores[span] > 0, mine, np.where(solid[span] > 1e-3, near, owners[span] == offset))
            yield offset, (piece[span] * np.minimum(share, 1)).astype(np.float32), int(span[1].start)


def _cuts(profile: Plane, text: str, guesses: Plane) -> Plane:
    """The places between letters: through little ink, at likely widths, and near OCR's guesses."""
    if len(text) == 1 or not profile.any():
        return np.asarray(guesses[1:-1])
    inked = np.flatnonzero(profile > 0.1 * profile.max())
    pitch = (inked[-1] + 1 - inked[0]) / (len(text) - 0.15)
    start, end = inked[0] - 0.075 * pitch, inked[-1] + 1 + 0.075 * pitch
    places = np.arange(len(profile), dtype=np.float32) + 0.5
    through = profile / profile[inked].mean()
    usual = np.array([catalog().usual_advances.get(bare(each), OTHER_ADVANCE) for each in text])
    steps, best = (places[:, None] - places) / np.float32(pitch), (np.inf, guesses[1:-1])
    # As in a proportional face, and as in a monospaced one.
    for widths in (usual / usual.mean(), np.ones(len(text))):
        totals, origins = WIDTH_COST * ((places - start) / pitch - widths[0]) ** 2, []
        for number in range(1, len(text)):
            totals = totals + through + DRIFT_COST * np.minimum(((places - guesses[number]) / pitch) ** 2, 2)
            if number < len(text) - 1:
                ways = totals.astype(np.float32) + WIDTH_COST * (steps - np.float32(widths[number])) ** 2
                origins.append(ways.argmin(axis=1))
                totals = ways[np.arange(len(places)), origins[-1]]
        totals = totals + WIDTH_COST * ((end - places) / pitch - widths[-1]) ** 2
        path = [int(totals.argmin())]
        for each in reversed(origins):
            path.append(int(each[path[-1]]))
        best = min(best, (totals.min(), np.sort(places[path])), key=lambda each: each[0])
    return np.asarray(best[1])
