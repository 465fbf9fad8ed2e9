"""Colors: hex, Lab, distances and palettes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from makeready.imaging.arrays import Pixels, Plane

Rgb = tuple[int, int, int]
SAMPLES = 40_000
SAME_SWATCH_DELTA_E = 6


class Swatch(NamedTuple):
    color: Rgb
    share: float


def to_hex(color: Iterable[float]) -> str:
    return "#" + "".join(f"{min(255, max(0, round(channel))):02x}" for channel in color)


def from_hex(text: str) -> Rgb:
    red, green, blue = bytes.fromhex(text[1:7])
    return red, green, blue


def linear_light(channels: ArrayLike) -> Plane:
    """From sRGB's levels of 0-255 to shares of full light."""
    unit = np.asarray(channels, np.float64) / 255
    return np.where(unit > 0.04045, ((unit + 0.055) / 1.055) ** 2.4, unit / 12.92)


def to_lab(colors: ArrayLike) -> Plane:
    """CIE Lab (D65) of N sRGB colors in 0-255, as N x 3."""
    to_xyz = np.array([[0.412453, 0.357580, 0.180423], [0.212671, 0.715160, 0.072169], [0.019334, 0.119193, 0.950227]])
    xyz = linear_light(colors).reshape(-1, 3) @ to_xyz.T / (0.95047, 1, 1.08883)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=1)


def delta_e(one: ArrayLike, other: ArrayLike) -> float:
    """CIEDE2000 between two sRGB colors. About 2 is just noticeable."""
    from skimage.color import deltaE_ciede2000

    return float(deltaE_ciede2000(to_lab(one), to_lab(other))[0])


def sample(image: Pixels, most: int = SAMPLES) -> Plane:
    """Up to about `most` of the picture's own pixels, evenly spread, as N x 3."""
    stride = max(1, int((image.size / 3 / most) ** 0.5))
    return np.ascontiguousarray(image[::stride, ::stride]).reshape(-1, 3)


def _tally(colors: Plane) -> tuple[Plane, Plane]:
    """The distinct ones of N x 3 colors, and how often each occurs."""
    wide = colors.astype(np.int32)
    packed, counts = np.unique(wide[:, 0] << 16 | wide[:, 1] << 8 | wide[:, 2], return_counts=True)
    return np.stack([packed >> 16, packed >> 8 & 255, packed & 255], axis=1), counts


def commonest(colors: Plane) -> Rgb:
    """The most frequent of N x 3 colors."""
    distinct, counts = _tally(colors)
    red, green, blue = distinct[counts.argmax()].tolist()
    return red, green, blue


def palette(image: Pixels, *, most: int = 6) -> list[Swatch]:
    """Dominant colors, largest first. Quantizing only groups them: each swatch is a color that really occurs."""
    colors, times = _tally(sample(image, SAMPLES // 4))
    coarse = colors >> 4
    bins = coarse[:, 0] << 8 | coarse[:, 1] << 4 | coarse[:, 2]
    counts = np.bincount(bins, times) / times.sum()
    fullest = [index for index in np.argsort(-counts, kind="stable")[: most * 4] if counts[index]]
    members = [tuple(colors[(times * (bins == index)).argmax()].tolist()) for index in fullest]
    labs = to_lab(members)
    distances = np.linalg.norm(labs[:, None] - labs[None], axis=2)
    shares: dict[int, float] = {}
    for place, index in enumerate(fullest):
        leader = next((each for each in shares if distances[place, each] < SAME_SWATCH_DELTA_E), place)
        shares[leader] = shares.get(leader, 0) + float(counts[index])
    ranked = sorted(shares, key=lambda place: -shares[place])[:most]
    return [Swatch(members[place], shares[place]) for place in ranked]


def histogram(image: Pixels, bins: int = 8) -> Plane:
    """A normalized RGB histogram. Each pixel is shared between neighboring bins, so no bin edge splits a flat fill."""
    colors, times = _tally(sample(image, SAMPLES // 8))
    places = colors.T * ((bins - 1) / 255)
    lower = np.minimum(places.astype(np.intp), bins - 2)
    red, green, blue = np.stack([lower + 1 - places, places - lower], axis=1)
    weights = red[:, None, None] * green[:, None] * blue * (times / times.sum())
    corners = np.ravel_multi_index(tuple(np.indices((2, 2, 2))), (bins,) * 3)
    cells = corners[..., None] + np.ravel_multi_index(tuple(lower), (bins,) * 3)
    return np.bincount(cells.ravel(), weights.ravel(), bins**3)
