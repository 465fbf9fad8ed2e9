"""Stored pictures, as data URLs of a bounded size."""

import base64
import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np

from makeready.imaging.arrays import Pixels, resized, scaled
from makeready.imaging.codec import PNG_END, decode, decode_own, encode_jpeg, encode_png, png_size
from makeready.imaging.drawing import heatmap

# The page is written again after each passing call, and few of its pictures are new.
PICTURES_KEPT = 32


@dataclass(frozen=True)
class StoredPicture:
    """Files of the same content are one picture."""

    path: Path = field(compare=False)
    sha256: str
    size: tuple[int, int] | None
    """Of a PNG file that we stored. None for a comp, which may have any format."""
    rows: tuple[int, int] | None = None
    """Those that are shown, if not all."""


@dataclass(frozen=True)
class Quality:
    widest: int = 1600
    largest_png: int = 400_000
    """In bytes. A picture that is larger is photographic, and JPEG's losses hardly show in it."""
    jpeg: int = 88


def stored_picture(path: Path, rows: tuple[int, int] | None = None) -> StoredPicture | None:
    """None for one that was pruned, or cut short by a power cut."""
    with suppress(FileNotFoundError):
        if size := png_size(content := path.read_bytes()):
            return StoredPicture(path, hashlib.sha256(content).hexdigest(), size, rows)
    return None


@lru_cache(maxsize=PICTURES_KEPT)
def embedded(picture: StoredPicture, quality: Quality) -> str:
    if not picture.size or picture.rows:
        return _encoded(_pixels(picture), quality)
    if picture.path.stat().st_size <= quality.largest_png:
        # What follows the end may be the part of a screenshot that somebody cropped away.
        return _data_url("png", picture.path.read_bytes().partition(PNG_END)[0] + PNG_END)
    # Encoded again at its own size, a file that is far too large would be so still.
    if picture.size[0] <= quality.widest and picture.path.stat().st_size > 2 * quality.largest_png:
        return _data_url("jpeg", encode_jpeg(_pixels(picture), quality.jpeg))
    return _encoded(_pixels(picture), quality)


@lru_cache(maxsize=PICTURES_KEPT)
def heat(build: StoredPicture, comp: StoredPicture, quality: Quality) -> str:
    rows, columns = (ours := _pixels(build)).shape[:2]
    theirs = resized(_pixels(comp)[:rows], columns, rows)
    return _encoded(np.asarray(heatmap(_narrowed(theirs, quality), _narrowed(ours, quality)).convert("RGB")), quality)


def _narrowed(picture: Pixels, quality: Quality) -> Pixels:
    return scaled(picture, min(1, quality.widest / picture.shape[1]))


def _pixels(picture: StoredPicture) -> Pixels:
    content = picture.path.read_bytes()
    whole = decode_own(content) if picture.size else decode(content, "The comp").pixels
    return whole[slice(*picture.rows)] if picture.rows else whole


def _encoded(pixels: Pixels, quality: Quality) -> str:
    png = encode_png(pixels := _narrowed(pixels, quality))
    if len(png) <= quality.largest_png:
        return _data_url("png", png)
    return _data_url("jpeg", encode_jpeg(pixels, quality.jpeg))


def _data_url(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
