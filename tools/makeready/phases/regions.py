"""The gates' limits for cards, controls and icons, which allow for another icon set and a little drift."""

from collections.abc import Sequence

import numpy as np

from makeready.comp.spec.survey import SMALLEST_MARK, CompSurvey, holds
from makeready.counterparts import Counterparts, is_worded, ratio_of
from makeready.imaging.arrays import Pixels
from makeready.imaging.artwork import BUSY_STEP, activity
from makeready.judge.differences import Discrepancy
from makeready.models.geometry import Box
from makeready.models.spec import SpecRegion
from makeready.phases.faults import Fault
from makeready.phases.layers import PaintLayers, cut, is_card
from makeready.phases.lines import PairedLine, displacing, is_near_across, is_near_its_place
from makeready.words.text import letters

OTHER_COLOR_DELTA_E = 20
SIZE_RANGE = (0.7, 1.65)
# An element draws a card if this share of the card's outline has an edge this near.
LEAST_OUTLINE = 0.45
EDGE_REACH = 12


def chrome_fault(
    region: SpecRegion, found: CompSurvey, layers: PaintLayers, page: Counterparts, lines: Sequence[PairedLine]
) -> Fault | None:
    box = region.box
    here = box.moved(*page.shift(box))
    if here.y + EDGE_REACH >= len(layers.page):
        return misplacement(region, page, lines)
    look = f"fill {region.fill}" if region.fill else f"colors {' '.join(region.palette[:3])}"
    if not page.element(box) and ((causes := _absence(region, page)) or _is_unanswered(region, here, layers, page)):
        advice = "; make_plate can cut it from the comp" * (not region.fill)
        return Fault(f"is not on the page. Add it ({look}){advice}", causes)
    if is_card(region) and found.lines_in(box) and not _is_outlined(layers.without_graphics, here.within(layers.frame)):
        return Fault(f"is only painted into a larger picture. Build it as an element ({look})")
    return misplacement(region, page, lines)


def misplacement(region: SpecRegion, page: Counterparts, lines: Sequence[PairedLine]) -> Fault | None:
    """One that holds words is in its place if they are."""
    pair = page.element(region.box)
    if pair is None or any(each.words and holds(region.box, each.line.box) for each in lines):
        return None
    here, there = pair.here, pair.there
    beside = [
        each for each in lines if each.words and each.line.box.y < there.bottom and there.y < each.line.box.bottom
    ]
    is_level = any(is_near_its_place(there, here.edges[side] - there.edges[side], lines) for side in (1, 3)) or any(
        is_near_its_place(there, here.y - there.y - each.push, []) for each in beside
    )
    if is_level and is_near_across(here, there, page):
        return None
    return Fault(f"stands at {here.x:.0f},{here.y:.0f} on the page. Move it to its place", displacing(page, here))


def contradictions(region: SpecRegion, lines: Sequence[PairedLine], page: Counterparts) -> list[Discrepancy]:
    """The differences that give it other words, a clearly other color or a clearly other size of type."""
    own = [each for each in lines if each.region is region]
    words = max(own, key=lambda each: each.line.box.width).words if own else []
    colors = [*page.about(region.box, "fill") * bool(region.fill), *page.of_words(words, "text-color")]
    return [
        *(cause for each in own if each.fault and each.is_reworded for cause in each.fault.causes),
        *(each for each in colors if page.color_distance(each) > OTHER_COLOR_DELTA_E),
        *(each for each in page.of_words(words, "font-size") if not SIZE_RANGE[0] < ratio_of(each) < SIZE_RANGE[1]),
    ]


def _absence(region: SpecRegion, page: Counterparts) -> list[Discrepancy]:
    """For a region at which no box or picture of the page was found."""
    box = region.box
    lost = [each for each in page.differing(box, "missing", share=0.4) if region.fill or not is_worded(each)]
    unpainted = [each for each in page.about(box, "fill", "border") if is_card(region) or each.first.page == "none"]
    return [*lost, *unpainted, *page.about(box, "appearance") * bool(region.fill)]


def _is_unanswered(region: SpecRegion, here: Box, layers: PaintLayers, page: Counterparts) -> bool:
    """In an element of the wrong size the judge names nothing small. Then an icon's place must at least not be bare."""
    pairs, box = page.verdict.pairs, region.box
    if not pairs or region.fill or min(box.width, box.height) < SMALLEST_MARK:
        return False
    near = here.grown(EDGE_REACH)
    # An icon font's marks are text, and OCR may have passed over a word.
    glyphs = [run for run in layers.paint.runs if run.box.overlap(near) and not letters(run.text)]
    is_text = glyphs or any(each.there.overlap(box) > 0.3 * box.area for each in pairs.words.values())
    return not is_text and bool(activity(cut(layers.without_text, near)).max() <= BUSY_STEP)


def _is_outlined(bare: Pixels, box: Box) -> bool:
    edges, depth = activity(cut(bare, box.grown(EDGE_REACH))) >= 1, 2 * EDGE_REACH
    sides = (edges[:depth], edges[-depth:], edges.T[:depth], edges.T[-depth:])
    return bool(np.concatenate([each.any(axis=0) for each in sides]).mean() >= LEAST_OUTLINE)
