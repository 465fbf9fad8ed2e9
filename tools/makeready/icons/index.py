"""The shipped measurements of open icons. `python -m catalogs.icons` builds them."""

import io
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from zipfile import ZipFile

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.imaging.moments import PIXEL_BLUR, Moments, gaussian_taps

FILE = "index.zip"
# An icon's whole square is kept as SIDE by SIDE cells of coverage, from 0 to LEVELS, and CHUNK icons are zipped as one.
SIDE, LEVELS, CHUNK = 48, 15, 32
# An outline has GRID by GRID cells, and reaches this many times the ink's radius of gyration from its center.
GRID, REACH = 18, 1.9
BLUR = 0.65


@dataclass(frozen=True)
class Icon:
    set: str
    name: str
    style: str
    """Empty for the set's usual one."""
    stroke: float | None
    """Its stroke-width, if it is drawn in strokes."""


def outline_of(coverage: Plane, ink: Moments) -> Plane:
    """A coarse picture of unit length, which is the same at any size and place."""
    cell = 2 * REACH * float(np.hypot(ink.spread_x, ink.spread_y)) / GRID
    steps, blur = (np.arange(GRID) - (GRID - 1) / 2) * cell, max((BLUR * cell) ** 2 - PIXEL_BLUR, 0.2) ** 0.5
    across, down = (gaussian_taps(ink[axis] + steps, coverage.shape[1 - axis], blur) for axis in (0, 1))
    cells = (down @ coverage @ across.T).ravel()
    return np.asarray(cells / np.linalg.norm(cells), np.float32)


class Index:
    def __init__(self, archive: bytes) -> None:
        self._archive = ZipFile(io.BytesIO(archive))
        self._rows = self._archive.read("icons.txt").decode().splitlines()
        basis, mixes = (np.load(io.BytesIO(self._archive.read(f"{name}.npy"))) for name in ("basis", "mixes"))
        self._projection = np.linalg.pinv(basis / np.linalg.norm(basis, axis=1, keepdims=True)).T.astype(np.float32)
        self._mixes = mixes.astype(np.float32)
        self._mixes /= np.linalg.norm(self._mixes, axis=0)
        self._chunk = lru_cache(256)(self._read_chunk)

    def icon(self, number: int) -> Icon:
        icon_set, name, style, stroke = self._rows[number].split(",")
        return Icon(icon_set, name, style, float(stroke) if stroke else None)

    def nearest(self, outline: Plane, count: int) -> list[int]:
        likeness = (self._projection @ outline) @ self._mixes
        return sorted(np.argpartition(-likeness, count)[:count].tolist())

    def pictures(self, numbers: list[int]) -> Plane:
        packed = np.array([self._chunk(each // CHUNK)[each % CHUNK] for each in numbers])
        return np.stack([packed >> 4, packed & 15], axis=-1).reshape(-1, SIDE, SIDE).astype(np.float32) / LEVELS

    def _read_chunk(self, number: int) -> Plane:
        return np.frombuffer(self._archive.read(str(number)), np.uint8).reshape(-1, SIDE, SIDE // 2)


@cache
def index() -> Index:
    return Index(files("makeready.icons").joinpath(FILE).read_bytes())
