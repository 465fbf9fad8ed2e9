"""Hold one stretch of a page against the comp: the first screen for the hero, the rest for the sections."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import median

import numpy as np

from makeready.comp.score import compare
from makeready.comp.spec.survey import Survey, holds
from makeready.models.base import quoted
from makeready.models.scores import Comparison, percent
from makeready.models.spec import ARTWORK, RASTER, Spec
from makeready.phases.painted_words import judge_painted
from makeready.phases.regions import Plate, RegionJudge
from makeready.phases.sight import Sight
from makeready.phases.words import Placed, place_lines

LEAST_SCORE = 0.72
MOST_CONTRADICTED = 1 / 3
# Lines with one and the same fault beyond this many are told as one blocker.
TOLD_SINGLY = 2
# A comp that passes the first screen by no more pixels than this is one screen.
LEAST_REST = 8


@dataclass(frozen=True)
class Fidelity:
    comparison: Comparison
    blockers: list[str]
    notes: list[str]
    span: tuple[int, int]
    """Its top and bottom, in CSS pixels."""


def judge_page(found: Survey, spec: Spec, sight: Sight, plates: Mapping[str, Plate]) -> list[Fidelity]:
    """For the first screen and, if `sight` goes further, for the rest."""
    lines = place_lines(found, spec, sight)
    notes = judge_painted(found, spec, sight, lines)
    judge = RegionJudge(found, sight, lines, plates)
    notes += [note for region in spec.of_kind(*ARTWORK) if (note := judge.doubled(region))]
    fold, bottom = min(found.comp.viewport.height, len(sight.page)), len(sight.page)
    stretches = [(0, fold), (fold, bottom)] if bottom > fold + LEAST_REST else [(0, bottom)]
    return [_stretch(judge, spec, top, end, [] if top else notes) for top, end in stretches]


def _stretch(judge: RegionJudge, spec: Spec, top: int, bottom: int, notes: list[str]) -> Fidelity:
    lines = [each for each in judge.lines if top < each.line.box.bottom <= bottom + 1]
    # A region that the fold cuts belongs to the side that has most of it, or to both if it is tall.
    regions = [
        region
        for region in spec.regions
        if min(region.box.bottom, bottom) - max(region.box.y, top) >= min(0.5 * region.box.height, 200)
    ]
    judged = [judge.judge(region) for region in regions]
    comparison = _overall(judge, lines, top, bottom).model_copy(update={"regions": [score for score, _ in judged]})
    blockers = [f"{score.id} ({score.box}) {fault}." for score, fault in judged if fault and score.kind in RASTER]
    blockers += _word_blockers(lines)
    blockers += [f"{score.id} ({score.box}) {fault}." for score, fault in judged if fault and score.kind not in RASTER]
    rasters = [region.box for region in regions if region.kind in RASTER]
    blockers += [
        str(each)
        for each in judge.sight.findings
        if any(holds(box, each.box, 0.5) or holds(each.box, box, 0.5) for box in rasters)
    ]
    contradicted = [each.id for each in comparison.regions if each.verdict == "contradicted"]
    if len(contradicted) > MOST_CONTRADICTED * len(regions):
        blockers.append(
            f"{len(contradicted)} of {len(regions)} regions are contradicted, and at most a third may be: "
            f"{', '.join(contradicted[:8])}. Give them the spec's colors and sizes."
        )
    if comparison.overall < LEAST_SCORE:
        weakest = sorted(comparison.regions, key=lambda each: (each.score - 1) * each.box.area**0.5)[:3]
        blockers.append(
            f"The page scores {percent(comparison.overall)}, and needs {percent(LEAST_SCORE)}."
            + f" Start with {', '.join(f'{each.id} ({percent(each.score)})' for each in weakest)}." * bool(weakest)
        )
    return Fidelity(comparison, blockers, notes, (top, bottom))


def _overall(judge: RegionJudge, lines: Sequence[Placed], top: int, bottom: int) -> Comparison:
    """The first screen is scored where it stands, each later one where its words have drifted to."""
    comp, sight = judge.found.comp, judge.sight
    rows = np.arange(round(top * comp.ratio), min(round(bottom * comp.ratio), len(sight.sharp)))
    screens = (rows / comp.ratio - top) // comp.viewport.height
    shown = rows.copy()
    for screen in np.unique(screens) if top else ():
        own = [each for each in lines if each.match and (each.line.box.y - top) // comp.viewport.height == screen]
        shown[screens == screen] += round(comp.ratio * median(each.shifts[0][1] for each in own)) if own else 0
    return compare(comp.pixels[rows], sight.sharp[shown.clip(0, len(sight.sharp) - 1)], comp.ratio, [])


def _word_blockers(lines: Sequence[Placed]) -> Iterator[str]:
    faulty = [each for each in lines if each.fault]
    faults = [each.fault for each in faulty]
    for fault, group in groupby(sorted(faulty, key=lambda each: faults.index(each.fault)), key=lambda each: each.fault):
        same = list(group)
        for each in same[: 1 if len(same) > TOLD_SINGLY else None]:
            others = ", ".join(dict.fromkeys(other.region.id for other in same[1:7]))
            more = f" So too {len(same) - 1} more lines, in {others}." * (len(same) > TOLD_SINGLY)
            box = each.line.box
            yield f"{each.region.id}: {quoted(each.line.text)} at {box.x:.0f},{box.y:.0f} {fault}.{more}"
