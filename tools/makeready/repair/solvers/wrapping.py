"""Give text that breaks at other words the width that the comp's lines need."""

from itertools import pairwise

import numpy as np

from makeready.css.properties import ACROSS
from makeready.imaging.arrays import Plane
from makeready.match.order import breaks_there
from makeready.match.placing import PlacedWord
from makeready.repair.candidates import Alternatives, Case, Choice
from makeready.repair.parameters import parameters_for
from makeready.repair.solvers.lengths import declared_on

HOLDERS = 3
SPARE_WIDTHS = (2, 8, 20, 40, 70)


async def widths(case: Case) -> list[Alternatives]:
    """Each block's own width, or that of something around it."""
    return [await _widths_of(case, block) for block in case.match.rewrapped]


async def _widths_of(case: Case, block: int) -> Alternatives:
    match, cascade, snapshot = case.match, case.bench.cascade, case.match.snapshot
    words = match.blocks[block]
    ids = {each.word.id for each in words}
    rows = np.array([anchor.side == 1 and anchor.word in ids for anchor in match.anchors])
    goals = np.array([anchor.goal for anchor in match.anchors])

    def wrong_breaks(layout: Plane) -> int:
        return int((np.abs(np.diff((layout - goals)[rows])) > 0.6 * words[0].word.box.height).sum())

    around = [
        each for each in declared_on(cascade, snapshot, snapshot.with_ancestors([block])) if each.row.axis == ACROSS
    ]
    holders = [node for node in snapshot.lineage(block) if node.parent is not None][:HOLDERS]
    own = [
        each for ways in (await cascade.additions(((x.id, ""), "max-width") for x in holders)).values() for each in ways
    ]
    needed, choices = _longest_line(words) - snapshot.nodes[block].box.width, []
    for parameter in await parameters_for(case.bench, snapshot, [*around, *own]):
        share = 1 if parameter.row.is_width else -1 / len(parameter.parts)
        lengths = (round(parameter.start + share * (needed + spare)) for spare in SPARE_WIDTHS)
        choices += [Choice(parameter.at(length), parameter.price) for length in lengths]
    return Alternatives(choices, wrong_breaks, (ACROSS,))


def _longest_line(words: list[PlacedWord]) -> float:
    starts = [0, *(place for place, pair in enumerate(pairwise(words), 1) if breaks_there(*pair)), len(words)]
    return max(words[end - 1].there.right - words[start].there.x for start, end in pairwise(starts))
