"""The shipped measurements of open typefaces. `python -m catalogs.typefaces` builds them."""

import io
import json
import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from zipfile import ZipFile

import numpy as np

from makeready.fonts.glyphs import GRID, SPACED
from makeready.imaging.arrays import Plane

FILE = "catalog.zip"
# Lengths are stored as whole numbers of these parts of an em, and areas of these parts of its square.
PARTS = 2000
ADVANCE, X, Y, SPREAD_X, SPREAD_Y, MASS = range(6)


@dataclass(frozen=True)
class Family:
    name: str
    package: str
    license: str
    category: str
    """Such as sans-serif, serif, monospace, display or handwriting."""
    on_google_fonts: bool
    in_next_font: bool
    """Whether `next/font/google` exports it."""
    weights: list[int]
    italic_weights: list[int]

    @property
    def generic(self) -> str:
        known = {"serif": "serif", "monospace": "monospace", "handwriting": "cursive"}
        return known.get(self.category, "sans-serif")


@dataclass(frozen=True)
class Letter:
    """One character's shape in every face: `mixes[face] @ basis`, of about unit length."""

    window: Plane
    basis: Plane
    mixes: Plane


class Catalog:
    """Families are in order of use. A face is a number: its family's upright weights come before its italics."""

    def __init__(self, archive: bytes) -> None:
        self._read = ZipFile(io.BytesIO(archive)).read
        self._letters: dict[str, Letter] = {}
        self.families = [Family(**each) for each in json.loads(self._read("families.json"))]
        faces = [
            (number, weight, italic)
            for number, family in enumerate(self.families)
            for italic, weights in enumerate((family.weights, family.italic_weights))
            for weight in weights
        ]
        self.family_of, self.weight_of, self.italic_of = np.array(faces).T
        self.first_faces = np.searchsorted(self.family_of, np.arange(len(self.families)))

    @cached_property
    def metrics(self) -> Plane:
        """By character of SPACED, by measure (ADVANCE and so on), by face. In ems from the origin, y downward."""
        return np.cumsum(self._array("metrics"), axis=2, dtype=np.float32) / PARTS

    @cached_property
    def usual_advances(self) -> dict[str, float]:
        return dict(zip(SPACED, np.median(self.metrics[:, ADVANCE], axis=1).tolist(), strict=True))

    def letter(self, character: str) -> Letter:
        if character not in self._letters:
            window, basis, mixes = (self._array(f"{ord(character)}-{part}") for part in ("window", "basis", "mixes"))
            basis = basis.astype(np.float32) / np.linalg.norm(basis, axis=1, keepdims=True).astype(np.float32)
            mixes = np.cumsum(mixes, axis=1, dtype=np.int8).T.astype(np.float32) / 127
            self._letters[character] = Letter(window, basis.reshape(-1, GRID, GRID), mixes)
        return self._letters[character]

    def family_named(self, name: str) -> Family | None:
        return self._by_name.get(plain_name(name))

    @cached_property
    def _by_name(self) -> dict[str, Family]:
        return {plain_name(each.name): each for each in self.families}

    def _array(self, name: str) -> Plane:
        return np.asarray(np.load(io.BytesIO(self._read(f"{name}.npy"))))


def plain_name(name: str) -> str:
    """The same for the ways in which CSS spells one family: "Open Sans Variable", `open-sans`, `__Open_Sans_1a2b3c`."""
    name = re.sub(r"^__(.+?)(_Fallback)?_[0-9a-f]{6}$", r"\1", name.strip("\"' "))
    return re.sub(r"[^a-z0-9]|\b(variable|var|vf)$", "", name.lower())


@cache
def catalog() -> Catalog:
    return Catalog(files("makeready.fonts").joinpath(FILE).read_bytes())
