"""Draw the page the way the comp was drawn. Design tools and Macs set type unhinted, and exports are often reduced."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from makeready.imaging.codec import MAX_PIXELS
from makeready.match.correspondence import Correspondence
from makeready.repair.objective import NEGLIGIBLE, View

UNHINTED = "* { text-rendering: geometricPrecision !important }"
# Below this likeness the comp has other fonts, which no way of drawing can mend.
OTHER_FONTS = 0.9
# What a way of drawing must gain over a cheaper one. A larger picture makes every trial slower.
GAIN = 0.002
LARGEST_PICTURE = MAX_PIXELS / 2


class Manner(NamedTuple):
    css: str
    scale: float


def _manners(view: View) -> Iterator[Manner]:
    ratio = view.build.comp.ratio
    yield Manner(UNHINTED, ratio)
    for manner in (Manner(UNHINTED, 3), Manner(UNHINTED, 2), Manner("", 2)):
        if manner.scale > ratio + 0.01 and view.frame.area * manner.scale**2 <= LARGEST_PICTURE:
            yield manner


async def drawn_alike(view: View) -> View:
    """The view in the manner whose words are most like the comp's. The page stays so until `as_it_was`."""
    if view.start.error <= NEGLIGIBLE or (match := await view.correspondence("")).tolerances.same_pixels:
        return view
    best, chosen, closest = view, Manner("", view.build.comp.ratio), _likeness(match)
    for manner in _manners(view):
        await _draw(view, manner)
        other = await view.again()
        if other.start.error <= NEGLIGIBLE:
            return other
        match = await other.correspondence("")
        if (likeness := _likeness(match)) > max(OTHER_FONTS, closest + GAIN * (not match.tolerances.same_pixels)):
            best, chosen, closest = other, manner, likeness
        if match.tolerances.same_pixels or closest < OTHER_FONTS:
            break
    await _draw(view, chosen)
    return best


async def as_it_was(view: View) -> None:
    await _draw(view, Manner("", view.build.comp.ratio))


async def _draw(view: View, manner: Manner) -> None:
    page = view.build.page
    await page.set_css(manner.css, "manner")
    if page.scale != manner.scale:
        await page.resize(page.viewport, manner.scale)


def _likeness(match: Correspondence) -> float:
    """Of the better half of the words, since faults spoil the rest."""
    ranked = sorted((each.likeness for each in match.placed.values() if len(each.word.text) > 2), reverse=True)
    alike = [each for each in ranked if each]
    return fmean(alike[: (len(alike) + 1) // 2]) if len(alike) > 1 else 0
