"""Measure what each edit of a patch is worth, and keep only those that earn their place."""

from dataclasses import dataclass

import numpy as np

from makeready.engine import off_loop
from makeready.imaging.arrays import channel_step
from makeready.match.pixel_error import FULL_STEP, Photo
from makeready.match.tolerances import Tolerances
from makeready.repair.cascade import Declaration
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.objective import Objective, View, Workbench
from makeready.repair.scoping import narrower_ways
from makeready.repair.trial import as_css, without

MOST_EDITS = 76
# In pixels of error. An edit that gains less is noise.
LEAST_GAIN = 3
# From this many edits on, one that puts about an anchor right is kept too.
MANY_EDITS, LEAST_LAYOUT_GAIN = 10, 1.0
# In a view that is far from right, any change moves the error by about this share.
CHANCE = 0.02
# A length in a rule that had none, or for one of several like elements, may look right and not be the cause.
SUREST_NEW_LENGTH = 0.85


@dataclass(frozen=True)
class Worth:
    gain: float
    """The error that comes back without it, as a share of the error at the start."""
    confidence: float
    """From 0.5 to 0.99, by how much of what it touches is then right."""


async def confirm(
    objective: Objective, bench: Workbench, tolerances: Tolerances
) -> tuple[Workbench, dict[Declaration, Worth]]:
    """Leaves each edit out in turn. One that is not missed stays out, and one that harms a view is kept from it."""
    start = await bench.under({}).photo()
    worths: dict[Declaration, Worth] = {}
    hurts: dict[Declaration, int] = {}
    measure = LayoutLoss(await bench.correspondence()) if len(bench.patch) >= MANY_EDITS else None
    for declaration in reversed(list(bench.patch)):
        rest = bench.minus([declaration])
        whole, lacking = await bench.photo(), await rest.photo()
        is_missed = lacking.error - whole.error >= max(LEAST_GAIN, tolerances.least_gain * whole.error)
        if not is_missed and measure and not declaration.row.only_paints:
            # Where much is still wrong, a right edit may bring a word nearer and win no pixel by it.
            now, (left_out,) = await measure.layouts(bench, [rest.patch], whole=True)
            is_missed = (
                float(measure.loss(left_out) - measure.loss(now)) >= LEAST_LAYOUT_GAIN / tolerances.anchor_weight
            )
        spared = is_missed and await _sparing_others(objective, bench, declaration)
        if not spared:
            bench = rest
            continue
        bench, kept = spared
        gains = np.subtract(await objective.errors(rest.css), await objective.errors(bench.css))
        confidence = min(await off_loop(_confidence, whole, lacking), tolerances.surest, _surest(declaration))
        worths[kept] = Worth(round(min(1, float(gains.clip(0).sum()) / objective.start_error), 4), confidence)
        hurts[kept] = whole.wrong - lacking.wrong
    ranked = sorted(worths, key=lambda each: -worths[each].gain)
    bench = bench.minus(ranked[MOST_EDITS:])
    # The promise is on plain wrong pixels too, which the search's own measure only resembles.
    for doomed in ([each for each in ranked if hurts[each] > 0], ranked):
        photo = await bench.photo()
        if photo.wrong > (1 + CHANCE) * start.wrong or photo.error >= start.error:
            bench = bench.minus(doomed)
    return bench, {each: worths[each] for each in ranked if each in bench.patch}


async def _sparing_others(
    objective: Objective, bench: Workbench, edit: Declaration
) -> tuple[Workbench, Declaration] | None:
    def is_later_state(view: View) -> bool:
        """Its own search can put its look back, under its state. That reads better than a `:not(:hover)` here."""
        is_later = objective.views.index(view) > objective.views.index(bench.view)
        return is_later and view.build.page.viewport.width == bench.page.viewport.width

    async def harmed_by(trial: Workbench) -> list[View]:
        before = [
            (view, await view.error(bench.minus([edit]).css)) for view in bench.others if not is_later_state(view)
        ]
        return [view for view, error in before if await view.error(trial.css) > (1 + CHANCE) * error + LEAST_GAIN]

    if not (harmed := await harmed_by(bench)):
        return bench, edit
    async for way in narrower_ways(bench, edit, [view.build.page for view in harmed]):
        trial = bench.under({(way if key == edit else key): value for key, value in bench.patch.items()})
        if await trial.error() <= await bench.error() + LEAST_GAIN and not await harmed_by(trial):
            return trial, way
    return None


async def drop_harmful(objective: Objective) -> None:
    """At the end no view may be worse than it began. The edits that it misses least go until that holds."""
    for view in objective.views if len(objective.views) > 1 else ():
        while objective.patch and await view.error(as_css(objective.patch)) > view.start.error + LEAST_GAIN:
            rests = {each: without(objective.patch, [each]) for each in objective.patch}
            worst = min(
                [(await view.error(as_css(rest)), place, each) for place, (each, rest) in enumerate(rests.items())]
            )[2]
            objective.benches = {key: bench.minus([worst]) for key, bench in objective.benches.items()}


def _surest(edit: Declaration) -> float:
    is_new = edit.authored is None and edit.row.is_layout_length and edit.row.role != "border"
    return SUREST_NEW_LENGTH if edit.place.lone or (is_new and not edit.place.rule) else 1


def _confidence(whole: Photo, lacking: Photo) -> float:
    touched = channel_step(whole.raw, lacking.raw) > 0
    before, after = (float(np.minimum(each.steps[touched], FULL_STEP).sum()) for each in (lacking, whole))
    return round(0.5 + 0.49 * max(0, 1 - after / max(before, 1)), 2)
