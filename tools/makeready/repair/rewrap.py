"""Give text that breaks at other words the width that the comp's lines need."""

from itertools import pairwise

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.match.correspondence import breaks_there
from makeready.match.placing import PlacedWord
from makeready.repair.line_search import LineSearch, Trial
from makeready.repair.parameters import parameters_for
from makeready.repair.suspects import declared_suspects, is_across, with_ancestors

SPARE_WIDTHS = (2, 8, 20, 40, 70)


async def rewrap(search: LineSearch, block: int) -> bool:
    """The block's own width, or that of something around it. Rows below it move, so this comes before they are set."""
    match, stylist, misfit = search.match, search.stylist, search.misfit
    words, node = match.blocks[block], match.snapshot.nodes[block]
    ids = {each.word.id for each in words}
    rows = np.array([anchor.side == 1 and anchor.word in ids for anchor in misfit.anchors])
    across = np.array([anchor.side % 2 == 0 for anchor in misfit.anchors])

    def wrong_breaks(layout: Plane) -> int:
        return int((np.abs(np.diff((layout - misfit.goal)[rows])) > 0.6 * words[0].word.box.height).sum())

    if not wrong_breaks(search.layout):
        return False
    around = declared_suspects(stylist.cascade, match.snapshot, with_ancestors(match.snapshot, [block]))
    own = (await stylist.cascade.additions([(block, "max-width")]))[block, "max-width"]
    settings = []
    for parameter in await parameters_for(
        stylist, match.snapshot, [*(each for each in around if is_across(each.property)), *own]
    ):
        share = 1 if "width" in parameter.effect else -1 / len(parameter.parts)
        needed = _longest_line(words) - node.box.width
        settings += [Trial(parameter, round(parameter.start + share * (needed + spare))) for spare in SPARE_WIDTHS]
    better = [each for each in await search.tried(settings) if wrong_breaks(each.layout) < wrong_breaks(search.layout)]
    if not better:
        return False
    best = min(
        better,
        key=lambda each: (
            wrong_breaks(each.layout),
            misfit.loss(np.where(across, each.layout, misfit.goal)) + each.parameter.price,
        ),
    )
    search.adopt(best.patch, best.layout, [best.parameter])
    return True


def _longest_line(words: list[PlacedWord]) -> float:
    starts = [0, *(place for place, pair in enumerate(pairwise(words), 1) if breaks_there(*pair)), len(words)]
    return max(words[end - 1].there.right - words[start].there.x for start, end in pairwise(starts))
