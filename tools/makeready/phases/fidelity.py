"""Hold one stretch of a page against the comp: the first screen for the hero, the rest for the sections."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from makeready.comp.score import compare
from makeready.comp.spec.survey import CompSurvey, holds
from makeready.counterparts import Counterparts
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.scores import Comparison, Region, Verdict, percent
from makeready.models.spec import ARTWORK, RASTER, Spec, SpecRegion
from makeready.phases.faults import Accepted, Fault
from makeready.phases.layers import PaintLayers
from makeready.phases.lines import PairedLine, judge_lines
from makeready.phases.painted_words import judge_painted
from makeready.phases.plates import Plate, doubled, plate_fault
from makeready.phases.regions import chrome_fault, contradictions

LEAST_SCORE = 0.72
MOST_CONTRADICTED = 1 / 3
# Lines with one and the same fault beyond this many are told as one blocker.
TOLD_SINGLY = 2
# A comp that passes the first screen by no more pixels than this is one screen.
LEAST_REST = 8


@dataclass(frozen=True)
class SurveyedDesign:
    found: CompSurvey
    spec: Spec
    plates: Mapping[str, Plate]


@dataclass(frozen=True)
class Fidelity:
    comparison: Comparison
    faults: list[Fault]
    span: tuple[int, int]
    """Its top and bottom, in CSS pixels."""


def judge_page(
    design: SurveyedDesign, layers: PaintLayers, page: Counterparts, accepted: Accepted
) -> tuple[list[Fidelity], list[str]]:
    """For the first screen and, if `layers` goes further, for the rest. With notes."""
    found, spec = design.found, design.spec
    lines = judge_lines(found, spec, layers, page)
    notes = judge_painted(found, spec, layers, page, lines)
    notes += [note for each in spec.of_kind(*ARTWORK) if (note := doubled(each, design.plates[each.id], layers))]
    fold, bottom = min(found.comp.viewport.height, len(layers.page)), len(layers.page)
    stretches = [(0, fold), (fold, bottom)] if bottom > fold + LEAST_REST else [(0, bottom)]
    return [_stretch(design, layers, page, accepted, lines, span) for span in stretches], notes


def _stretch(
    design: SurveyedDesign,
    layers: PaintLayers,
    page: Counterparts,
    accepted: Accepted,
    lines: Sequence[PairedLine],
    span: tuple[int, int],
) -> Fidelity:
    top, bottom = span
    # A region that the fold cuts belongs to the side that has most of it, or to both if it is tall.
    regions = [
        region
        for region in design.spec.regions
        if min(region.box.bottom, bottom) - max(region.box.y, top) >= min(0.5 * region.box.height, 200)
    ]
    own = [each for each in lines if top < each.line.box.bottom <= bottom + 1]
    rasters = {x.id: plate_fault(x, design.plates[x.id], layers, page, lines) for x in regions if x.kind in RASTER}
    chrome = {
        x.id: chrome_fault(x, design.found, layers, page, lines) for x in regions if x.kind in ("control", "chrome")
    }
    faults = [fault.about(f"{x.id} ({x.box})") for x in regions if (fault := rasters.get(x.id))]
    faults += _word_faults(own, accepted)
    faults += [fault.about(f"{x.id} ({x.box})") for x in regions if (fault := chrome.get(x.id))]
    faults += [
        Fault(str(each))
        for each in layers.findings
        if any(holds(x.box, each.box, 0.5) or holds(each.box, x.box, 0.5) for x in regions if x.kind in RASTER)
    ]
    missing = {name for name, fault in (rasters | chrome).items() if fault}
    missing |= {x.region.id for x in own if x.fault and not x.is_written and not x.is_reworded}
    against = {x.id: causes for x in regions if x.id not in missing and (causes := contradictions(x, own, page))}
    if len(against) > (most := MOST_CONTRADICTED * len(regions)):
        causes = [each for group in against.values() for each in group]
        # The few that are not accepted would pass by themselves.
        if sum(any(each not in accepted for each in group) for group in against.values()) <= most:
            causes = [each for each in causes if each in accepted]
        told = f"{len(against)} of {len(regions)} regions are contradicted, and at most a third may be"
        faults.append(Fault(f"{told}: {', '.join([*against][:8])}. Give them the spec's colors and sizes.", causes))
    comparison = _scores(page, regions, own, span)
    for each in comparison.regions:
        # Other glyphs or another icon set are a drift, whatever the pixels say.
        mild: Verdict = "match" if each.verdict == "match" else "drift"
        each.verdict = "missing" if each.id in missing else "contradicted" if each.id in against else mild
    if comparison.overall < LEAST_SCORE:
        weakest = sorted(comparison.regions, key=lambda each: (each.score - 1) * each.box.area**0.5)[:3]
        told = f"The page scores {percent(comparison.overall)}, and needs {percent(LEAST_SCORE)}."
        told += f" Start with {', '.join(f'{x.id} ({percent(x.score)})' for x in weakest)}." * bool(weakest)
        faults.append(Fault(told, page.differing(Box.from_edges(0, top, design.found.frame.right, bottom))))
    return Fidelity(comparison, faults, span)


def _scores(
    page: Counterparts, regions: Sequence[SpecRegion], lines: Sequence[PairedLine], span: tuple[int, int]
) -> Comparison:
    """The first screen is scored where it stands, each later one where its words have drifted to."""
    build, (top, bottom) = page.verdict.build, span
    comp = build.comp
    rows = np.arange(round(top * comp.ratio), min(round(bottom * comp.ratio), len(comp.pixels)))
    screens = (rows / comp.ratio - top) // comp.viewport.height
    shown = rows.copy()
    for screen in np.unique(screens) if top else ():
        own = [each for each in lines if each.words and (each.line.box.y - top) // comp.viewport.height == screen]
        shown[screens == screen] += round(comp.ratio * median(each.shift[1] for each in own)) if own else 0
    frame = Box.from_edges(0, top, comp.bounds.right, bottom)
    boxes = [Region(id=x.id, kind=x.kind, box=x.box.within(frame).moved(0, -top)) for x in regions]
    scores = compare(comp.pixels[rows], build.real[shown.clip(0, len(build.real) - 1)], comp.ratio, boxes)
    for each in scores.regions:
        each.box = each.box.moved(0, top)
    return scores


def _word_faults(lines: Sequence[PairedLine], accepted: Accepted) -> Iterator[Fault]:
    alike: dict[tuple[str, bool], list[tuple[PairedLine, Fault]]] = {}
    for each in lines:
        if each.fault:
            alike.setdefault((each.fault.text, each.fault.is_waived(accepted)), []).append((each, each.fault))
    for same in alike.values():
        told = [
            x.about(f"{at.region.id}: {quoted(at.line.text)} at {at.line.box.x:.0f},{at.line.box.y:.0f}")
            for at, x in same
        ]
        if len(same) > TOLD_SINGLY:
            others = ", ".join(dict.fromkeys(each.region.id for each, _ in same[1:7]))
            text = f"{told[0].text} So too {len(same) - 1} more lines, in {others}."
            # One that has no cause cannot be accepted, and so neither can they all.
            told = [Fault(text, [cause for x in told for cause in x.causes] * all(x.causes for x in told))]
        yield from told
