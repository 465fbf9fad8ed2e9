"""OKLab (Ottosson 2020), for hex colors. A distance of 0.02 is just noticeable."""

import math
from functools import lru_cache

from makeready.imaging.color import from_hex, linear_light


@lru_cache(maxsize=8192)
def oklab(color: str) -> tuple[float, float, float]:
    """Lightness, a and b. Alpha is left aside."""
    red, green, blue = linear_light(from_hex(color)).tolist()
    long = math.cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue)
    medium = math.cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue)
    short = math.cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue)
    return (
        0.2104542553 * long + 0.7936177850 * medium - 0.0040720468 * short,
        1.9779984951 * long - 2.4285922050 * medium + 0.4505937099 * short,
        0.0259040371 * long + 0.7827717662 * medium - 0.8086757660 * short,
    )


def distance(one: str, other: str) -> float:
    return math.dist(oklab(one), oklab(other))


def lightness(color: str) -> float:
    return oklab(color)[0]


def chroma(color: str) -> float:
    return math.hypot(*oklab(color)[1:])
