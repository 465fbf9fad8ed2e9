"""The gates' limits for words: each line of the comp is on the page, says the same, and stands near its place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from makeready.comp.spec.audit import lines_by_region
from makeready.comp.spec.paragraphs import baseline, in_order, rough_size
from makeready.comp.spec.survey import CompSurvey, holds
from makeready.counterparts import Counterparts, Shift, is_worded
from makeready.judge.differences import Discrepancy
from makeready.judge.pairing.words import PlacedWord
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.reading import TextLine
from makeready.models.spec import Spec, SpecRegion
from makeready.phases.faults import Fault
from makeready.phases.layers import PaintLayers
from makeready.words.text import could_be, letters, reading_of

# A line may stand this far above or below its place, or from where the line above it has pushed it.
REACH_DOWN = 32
# All the pushes together, in the first screen; further down, as a share of the distance from the top.
MOST_PUSH = 96
MOST_PUSH_SHARE = 0.1
# As a share of the comp's width: a wider face moves the end of a menu a long way.
REACH_ACROSS = 0.08
SMALLEST_SIZE_SHARE = 0.55


@dataclass(eq=False)
class PairedLine:
    """A line of the comp, and what the judge paired with it."""

    region: SpecRegion
    line: TextLine
    words: list[PlacedWord]
    shift: Shift
    generated: Box | None = None
    """Where `content` writes it. The judge takes that for a picture."""
    fault: Fault | None = None

    @property
    def is_written(self) -> bool:
        return bool(self.words or self.generated)

    @property
    def is_reworded(self) -> bool:
        """Whether other words stand in its place."""
        return self.fault is not None and any(each.kind == "words" for each in self.fault.causes)

    @property
    def push(self) -> float:
        """How far down its end has moved."""
        return -self.words[-1].shifts[1]


def judge_lines(found: CompSurvey, spec: Spec, layers: PaintLayers, page: Counterparts) -> list[PairedLine]:
    """Every line of the spec that lies wholly in sight, from the top down."""
    regions = {region.id: region for region in spec.regions}
    lines = [
        PairedLine(regions[name], line, page.words(line.box), page.shift(line.box))
        for name, own in lines_by_region(found, spec).items()
        for line in own
        # The picture's edge takes the descenders off a line, and OCR then misreads it.
        if line.box.bottom <= len(layers.page) - 2
    ]
    lines.sort(key=lambda each: (round(baseline(each.line) / 4), each.line.box.x))
    for each in lines:
        each.generated = None if each.words else _generated(each, lines, layers, page)
    for difference in filter(is_worded, page.verdict.discrepancies):
        _judge_wording(difference, [each for each in lines if not each.generated], found, page)
    for each in lines:
        if each.words and not each.fault:
            each.fault = _smallness(each, page) or _misplacement(each, lines, page)
    return lines


def is_near_its_place(box: Box, down: float, lines: Sequence[PairedLine], slack: float = REACH_DOWN) -> bool:
    """Whether what the comp has in `box` may stand `down` pixels lower."""
    above = [each for each in lines if each.words and each.line.box.bottom <= box.y + 2]
    in_column = [each for each in above if each.line.box.x < box.right and box.x < each.line.box.right]
    nearest = [max(group, key=lambda each: each.line.box.bottom) for group in (in_column, above) if group]
    most = max(MOST_PUSH, MOST_PUSH_SHARE * box.y)
    return any(abs(down - push) <= slack for push in (0, *(np.clip(each.push, -most, most) for each in nearest)))


def is_near_across(here: Box, there: Box, page: Counterparts) -> bool:
    aside = min(abs(here.x - there.x), abs(here.center[0] - there.center[0]), abs(here.right - there.right))
    return aside <= REACH_ACROSS * page.verdict.build.comp.bounds.width


def displacing(page: Counterparts, box: Box) -> list[Discrepancy]:
    """The differences that put out of place what the page has in `box`."""
    around = {node.id for node in page.verdict.scene.snapshot.nodes.values() if holds(node.box, box)}
    return [
        each
        for each in page.verdict.discrepancies
        if around & each.displaced or (each.kind in ("moved", "resized", "order") and around.intersection(each.nodes))
    ]


def _generated(placed: PairedLine, lines: Sequence[PairedLine], layers: PaintLayers, page: Counterparts) -> Box | None:
    read, box = reading_of([placed.line]), placed.line.box
    near = (
        run
        for run in layers.paint.runs
        if run.is_generated
        and is_near_across(run.box, box, page)
        and is_near_its_place(box, run.box.center[1] - box.center[1], lines)
    )
    return next((run.box for run in near if could_be(read, letters(run.text))), None)


def _judge_wording(difference: Discrepancy, lines: Sequence[PairedLine], found: CompSurvey, page: Counterparts) -> None:
    """Set the fault of the lines that a difference is about."""
    assert page.verdict.pairs
    pairs, (theirs, ours) = page.verdict.pairs, difference.told()
    touched = [each for each in lines if difference.there.grown(-1).overlap(each.line.box) > 0]

    def blame(own: Sequence[PairedLine], text: str) -> None:
        for each in own:
            each.fault = each.fault or Fault(text, [difference])

    if difference.kind == "order":
        named = [x for x in touched if x.words and quoted(x.words[0].word.text, 20)[:-1] in ours]
        blame((named or touched)[:1], f"is out of order: the page has {ours}. Restore the order {theirs}")
    elif difference.kind == "missing":
        absent = [each for each in touched if not _says([each], [x.word.text for x in each.words])]
        blame(absent, "is not on the page as visible text. Add it")
    elif difference.kind == "invented":
        ink = [word.ink for word in pairs.scene.words if word.id not in pairs.words and holds(difference.box, word.ink)]
        covered = [x for x in lines if any(holds(box, word.word.ink, 0.5) for word in x.words for box in ink)]
        blame(covered, "has other text over it. Remove that")
    elif theirs == "nothing":
        block = pairs.by_block.get(pairs.scene.snapshot.block_of(difference.first.node).id, [])
        own = [each for each in lines if any(word in block for word in each.words)][-1:]
        blame([x for x in own if _plainly_ends(x, found)], f"has {ours} added on the page. Write the comp's words")
    else:
        unmatched = [
            word for word in pairs.scene.words if word.id not in pairs.words and holds(difference.box, word.ink)
        ]
        written = sorted([*unmatched, *(x.word for each in touched for x in each.words)], key=lambda word: word.id)
        if not _says(touched, [word.text for word in written]):
            wrong = [each for each in touched if not _says([each], [x.word.text for x in each.words])]
            blame((wrong or touched)[:1], f"reads {ours} on the page, for {theirs}. Write the comp's words")


def _says(lines: Sequence[PairedLine], words: Sequence[str]) -> bool:
    """But for case, accents, spacing, punctuation and OCR's slips. The spec may have put those right."""
    written, read = letters("".join(words)), reading_of(in_order([each.line for each in lines]))
    return could_be(read, written) or any(written == letters(each.region.text or "-") != "" for each in lines)


def _plainly_ends(placed: PairedLine, found: CompSurvey) -> bool:
    """Whether the comp would show any words that came after it."""
    box = placed.region.box
    is_whole = box.bottom + 2 * rough_size(placed.line) < found.frame.bottom
    is_cut_short = re.search(r"…|\.\.", placed.region.text or "")
    return is_whole and not is_cut_short and not found.busy[box.grown(12).slices()].any()


def _smallness(placed: PairedLine, page: Counterparts) -> Fault | None:
    if max(each.word.ink.height / max(each.there.height, 1) for each in placed.words) >= SMALLEST_SIZE_SHARE:
        return None
    advice = f"is far too small. Set it at about {rough_size(placed.line):.0f}px"
    return Fault(advice, page.of_words(placed.words, "font-size"))


def _misplacement(placed: PairedLine, lines: Sequence[PairedLine], page: Counterparts) -> Fault | None:
    assert page.verdict.pairs
    first, size = placed.words[0], rough_size(placed.line)
    block = next(words for words in page.verdict.pairs.by_block.values() if first in words)
    # In another face, a paragraph's later lines start elsewhere.
    pitch = min((step for each in block if (step := first.baseline - each.baseline) > 0.5 * size), default=0)
    here = Box.around(each.word.ink for each in placed.words)
    is_level = is_near_its_place(placed.line.box, -first.shifts[1], lines, max(REACH_DOWN, 0.5 * size) + pitch)
    if is_level and (pitch or is_near_across(here, placed.line.box, page)):
        return None
    advice = f"stands at {here.x:.0f},{here.y:.0f} on the page. Move it to its place"
    return Fault(advice, displacing(page, first.word.ink))
