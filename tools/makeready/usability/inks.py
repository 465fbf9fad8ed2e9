"""The colors that would make a text legible, the nearest to the present one first."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from coloraide import Color

from makeready.css.values import Rgba
from makeready.imaging.color import Rgb, delta_e, from_hex, to_hex
from makeready.imaging.contrast import contrasts, luminance

# Room for rounding, and for grounds between the widths that were photographed.
MARGIN = 1.03
# A color that the page has already is taken if it is no more than this much farther off, in CIEDE2000.
OWN_COLOR_REACH = 10
# A change this large is no longer a shade of the same ink.
OTHER_INK = 35
MIDDLE_GRAY = 0.18


def nearest_shade(color: Sequence[float], others: Sequence[Sequence[float]], needed: float) -> str | None:
    """The same hue, only as much lighter or darker as it takes to stand out from all `others`."""
    start = Color(to_hex(color[:3])).convert("oklch")
    for lightness in sorted(np.linspace(0, 1, 101), key=lambda each: abs(each - start["l"])):
        shade = start.clone().set("l", float(lightness)).convert("srgb").to_string(hex=True)
        if contrasts(from_hex(shade), others).min() >= MARGIN * needed:
            return shade
    return None


def legible_inks(shown: Sequence[float], grounds: Sequence[Rgb], needed: float, used: Sequence[Rgba]) -> Iterator[str]:
    """`used` has the color of each text of the page."""
    if shade := nearest_shade(shown, grounds, needed):
        step = delta_e(shown, from_hex(shade))
        common = (each[:3] for each, _ in Counter(used).most_common(8) if each[3] == 1)
        own = [each for each in common if contrasts(each, grounds).min() >= needed]
        near = [each for each in own if step > OTHER_INK or delta_e(shown, each) <= step + OWN_COLOR_REACH]
        yield from map(to_hex, near[:1])
        yield shade


def veil_for(ink: Rgba, grounds: Sequence[Rgb], needed: float) -> Rgba | None:
    """The thinnest black or white behind a text that makes it stand out from a picture."""
    level = 0 if luminance(ink[:3]) > MIDDLE_GRAY else 255
    alphas = (tenths / 10 for tenths in range(1, 11))
    enough = (x for x in alphas if contrasts(ink, np.multiply(grounds, 1 - x) + level * x).min() >= MARGIN * needed)
    return next(((level, level, level, alpha) for alpha in enough), None)
