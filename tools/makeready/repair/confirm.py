"""Measure what each edit of a patch is worth, and keep only those that earn their place."""

from dataclasses import dataclass, replace

import numpy as np

from makeready.engine import off_loop
from makeready.imaging.arrays import channel_step
from makeready.match.pixel_error import FULL_STEP, Photo
from makeready.models.geometry import Viewport
from makeready.repair.cascade import Declaration
from makeready.repair.objective import Objective, Workbench
from makeready.repair.trial import Patch, Stylist, without

PHONE = Viewport(390, 844)
MOST_EDITS = 72
# In pixels of error. An edit that gains less is noise.
LEAST_GAIN = 3


@dataclass(frozen=True)
class Worth:
    gain: float
    """The error that comes back without it, as a share of the error at the start."""
    confidence: float
    """From 0.5 to 0.99, by how much of what it touches is then right."""


async def confirm(objective: Objective, bench: Workbench) -> tuple[Workbench, dict[Declaration, Worth]]:
    """Leaves each edit out in turn. One that is not missed stays out, as does one that harms any view."""
    start, own = await bench.under({}).photo(), objective.views.index(bench.view)
    worths: dict[Declaration, Worth] = {}
    hurts: dict[Declaration, int] = {}
    for declaration in reversed(list(bench.patch)):
        rest = bench.minus([declaration])
        whole, lacking = await bench.photo(), await rest.photo()
        gains = np.subtract(await objective.errors(rest.css), await objective.errors(bench.css))
        if gains[own] < max(LEAST_GAIN, 0.0001 * whole.error) or gains.min() < -LEAST_GAIN:
            bench = rest
            continue
        gain = min(1, float(gains.sum()) / objective.start_error)
        worths[declaration] = Worth(round(gain, 4), await off_loop(_confidence, whole, lacking))
        hurts[declaration] = whole.wrong - lacking.wrong
    ranked = sorted(worths, key=lambda each: -worths[each].gain)
    bench = bench.minus(ranked[MOST_EDITS:])
    # The promise is on plain wrong pixels too, which the search's own measure only resembles.
    for doomed in ([each for each in ranked if hurts[each] > 0], ranked):
        photo = await bench.photo()
        if photo.wrong > start.wrong or photo.error >= start.error:
            bench = bench.minus(doomed)
    return bench, {each: worths[each] for each in ranked if each in bench.patch}


def _confidence(whole: Photo, lacking: Photo) -> float:
    touched = channel_step(whole.raw, lacking.raw) > 0
    before, after = (float(np.minimum(each.steps[touched], FULL_STEP).sum()) for each in (lacking, whole))
    return round(0.5 + 0.49 * max(0, 1 - after / max(before, 1)), 2)


async def spare_phones(stylist: Stylist) -> dict[Declaration, Declaration]:
    """Edits that would make the page overflow on a phone, each with its replacement for wide screens only."""
    page, patch = stylist.page, stylist.patch
    measured = page.viewport
    sizing = [each for each in patch if not each.row.only_paints]
    if measured.width <= PHONE.width or not sizing:
        return {}
    await page.resize(PHONE)

    async def width_under(trial: Patch) -> float:
        await stylist.under(trial).show()
        return float(await page.run("page_width"))

    allowed, kept = await width_under({}), patch
    if await width_under(patch) > allowed:
        kept = without(patch, sizing)
        for declaration in sizing:
            trial = {key: value for key, value in patch.items() if key in kept or key == declaration}
            if await width_under(trial) <= allowed:
                kept = trial
    await page.resize(measured)
    wide = f"@media (min-width: {min(1024, measured.width)}px)"
    return {
        each: replace(each, place=replace(each.place, wrappers=(*each.place.wrappers, wide), rule=None, inline=False))
        for each in patch
        if each not in kept
    }
