"""Decide a picture's assertions from the judge's verdict, with the loop's tolerances."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from makeready.counterparts import Counterparts, is_worded, ratio_of
from makeready.imaging.arrays import Pixels, channel_step
from makeready.judge.differences import Discrepancy
from makeready.judge.texts import line_break
from makeready.judge.verdict import Verdict
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.goal import Assertion, PictureMark
from makeready.perception.colors import SAME_DELTA_E
from makeready.perception.lengths import SPACING_TOLERANCE, TYPE_TOLERANCE
from makeready.perception.outcome import Outcome
from makeready.perception.scoring import Score
from makeready.words.text import skeleton

SAME_STEP = 12
WEIGHT_RATIO = 1.3
LEAST_LIVE_SHARE = 0.1
# A rounder corner retreats by this share of its radius along each side.
CORNER_SHARE = 1 - 0.5**0.5
AS_SHOWN = Outcome(True, "as in the picture")


def score_picture(assertions: Sequence[Assertion], verdict: Verdict, pixels: Pixels) -> Score:
    """`pixels` are the page as it draws itself, where the judge may have drawn it another way."""
    page = Counterparts(verdict)
    parts = [(claim, _decide(claim, page)) for claim in assertions if claim.aspect != "whole"]
    steps = channel_step(verdict.build.comp.pixels, pixels)
    outcomes = [*(outcome for _, outcome in parts), _whole(parts, page)]
    return Score(assertions, outcomes, float(steps[steps > SAME_STEP].sum()))


def _decide(claim: Assertion, page: Counterparts) -> Outcome:
    if claim.kind == "background":
        return _within_tolerance(page.differing(page.verdict.scene.frame, "fill", share=0.5), page)
    mark = claim.marks[0]
    if (here := _place(mark, page)) is None:
        return Outcome(False, "none", missing=claim.aspect == "words", box=mark.box)
    words = page.words(mark.box) if mark.text else []
    match claim.aspect:
        case "fill":
            return _within_tolerance(page.about(mark.box, "fill"), page, here)
        case "ink":
            return _within_tolerance(page.of_words(words, "text-color"), page, here)
        case "type":
            return _within_tolerance(
                page.of_words(words, "font-size") + page.of_words(words, "font-weight"), page, here
            )
        case "gap":
            return _gap(claim.marks, here, page)
        case "words":
            said, other = " ".join(each.word.text for each in words), _rewordings(mark, page)
            if other and skeleton(mark.text) not in skeleton(said):
                return Outcome(False, quoted(said, 40) if other[0].kind == "missing" else other[0].told()[1], box=here)
            return AS_SHOWN
    misses = np.abs(np.subtract(mark.box.edges, here.edges))
    # A line may be set from its left, its right or its middle.
    across = min(misses[0], misses[2], abs(mark.box.center[0] - here.center[0]))
    miss = max(across, min(misses[1], misses[3])) if mark.text else max(misses)
    wraps = any(line_break(*pair)[0] for pair in pairwise(words))
    return Outcome(bool(miss <= SPACING_TOLERANCE) and not wraps, str(here.rounded()), box=here)


def _rewordings(mark: PictureMark, page: Counterparts) -> list[Discrepancy]:
    return list(filter(is_worded, page.differing(mark.box, "words", "missing")))


def _place(mark: PictureMark, page: Counterparts) -> Box | None:
    """Where the page has it. By the judge's shifts, since OCR's box and a font's ink differ by a pixel or two."""
    box = mark.box
    if mark.text and (words := page.words(box)):
        level = [each for each in words if not line_break(words[0], each)[0]]
        here, there = Box.around(each.word.ink for each in level), Box.around(each.there for each in level)
    elif not mark.text and (pair := page.element(box)):
        here, there = pair.here, pair.there
    elif other := _rewordings(mark, page) if mark.text else page.differing(box, "missing", share=0.5):
        return other[0].box if other[0].kind == "words" else None
    else:
        return box.moved(*page.shift(box))
    return Box.from_edges(*(np.add(box.edges, here.edges) - there.edges).tolist())


def _gap(marks: Sequence[PictureMark], here: Box, page: Counterparts) -> Outcome:
    wanted, length = marks[0].box.y, here.y
    for upper in marks[1:]:
        if (above := _place(upper, page)) is None:
            return Outcome(False, "nothing above it", box=here)
        wanted, length = wanted - upper.box.bottom, length - above.bottom
    return Outcome(abs(length - wanted) <= SPACING_TOLERANCE, f"{length:.0f}px", box=here)


def _within_tolerance(found: Sequence[Discrepancy], page: Counterparts, box: Box | None = None) -> Outcome:
    if not (visible := next((each for each in found if _is_visible(each, page)), None)):
        return AS_SHOWN
    theirs, ours = visible.told()
    return Outcome(False, f"{visible.kind} {ours}, for {theirs}" if visible.kind.startswith("font") else ours, box=box)


def _is_visible(found: Discrepancy, page: Counterparts) -> bool:
    match found.kind:
        case "fill" | "text-color" | "border":
            is_unpainted = found.kind == "fill" and "none" in found.told()
            return is_unpainted or page.color_distance(found) >= SAME_DELTA_E
        case "appearance":
            return not page.has_picture(found.there) or page.color_distance(found) >= SAME_DELTA_E
        case "font-size":
            return found.off > TYPE_TOLERANCE
        case "font-weight":
            return not 1 / WEIGHT_RATIO <= ratio_of(found) <= WEIGHT_RATIO
        case "moved" | "resized" | "line-height":
            return found.off > SPACING_TOLERANCE
        case "radius":
            return CORNER_SHARE * found.off > SPACING_TOLERANCE
        case "letter-spacing":
            return abs(found.box.width - found.there.width) > SPACING_TOLERANCE
    return found.kind != "shadow"


def _whole(parts: Sequence[tuple[Assertion, Outcome]], page: Counterparts) -> Outcome:
    lines = [claim.marks[0] for claim, _ in parts if claim.aspect == "words"]
    live = "".join(skeleton(word.text) for word in page.verdict.scene.words)
    if len(lines) >= 3 and sum(skeleton(each.text) in live for each in lines) < LEAST_LIVE_SHARE * len(lines):
        return Outcome(False, "the picture's words, but not as text")
    if visible := [each for each in page.verdict.discrepancies if _is_visible(each, page)]:
        box = visible[0].box.rounded()
        return Outcome(False, f"{len(visible)} differences, the gravest {visible[0].kind} in {box}", box=box)
    wrong = sum(not outcome.holds for _, outcome in parts)
    return Outcome(not wrong, f"{wrong} other differences")
