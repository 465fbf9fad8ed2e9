"""Text that is underlined on one side only."""

import numpy as np

from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels
from makeready.match.correspondence import Correspondence
from makeready.match.placing import PlacedWord
from makeready.models.geometry import Box
from makeready.repair.candidates import Case, OneOf
from makeready.repair.solvers.placement import covering

PROPERTY = "text-decoration-line"
MOST_KINDS = 5
CONTRAST = 40
# Of a word's width, the longest unbroken stroke: an underline has at least the first, and letters alone the second.
UNDERLINED, BARE = 0.55, 0.4


async def underlines(case: Case) -> list[OneOf]:
    kinds = await off_loop(_wanted, case.match)
    return [OneOf(await covering(case, nodes, PROPERTY, key[0], 3)) for key, nodes in list(kinds.items())[:MOST_KINDS]]


def _wanted(match: Correspondence) -> dict[tuple[str, str, str], list[int]]:
    """By value and kind of element, the elements to be given it."""
    longest: dict[int, PlacedWord] = {}
    for each in sorted(match.placed.values(), key=lambda each: each.ink.width):
        longest[each.word.node] = each
    found: dict[tuple[str, str, str], list[int]] = {}
    for node, word in longest.items():
        lineage, em = list(match.snapshot.lineage(node)), match.snapshot.nodes[node].font.size
        if word.ink.width < 1.4 * em or (word.likeness > 0.995 and match.metric.is_same(match.shot, word.ink.grown(4))):
            continue
        ink = word.word.ink
        foot = Box.from_edges(ink.x, ink.bottom - 0.25 * em, ink.right, ink.bottom + 0.3 * em + 1)
        dx, dy = (word.dx, word.dy) if word.exact else (word.there.x - ink.x, word.there.y - ink.y)
        ours, theirs = _longest_stroke(match.plain, foot), _longest_stroke(match.metric.plain, foot.moved(dx, dy))
        if abs(word.there.width / word.ink.width - 1) > 0.1:
            # At another size, the comp's baseline is not where it was sought.
            continue
        lined = next((each for each in lineage if "underline" in each.styles[PROPERTY]), None)
        if lined and theirs < min(BARE, 0.6 * ours):
            found.setdefault(("none", lined.tag, lined.classes), []).append(lined.id)
        elif not lined and ours < BARE and theirs > UNDERLINED:
            holder = next((each for each in lineage[:3] if each.tag == "a"), lineage[0])
            found.setdefault(("underline", holder.tag, holder.classes), []).append(holder.id)
    return found


def _longest_stroke(picture: Pixels, box: Box) -> float:
    patch = picture[box.slices()].astype(np.int16)
    if not patch.size:
        return 0
    inked = np.abs(patch - np.median(patch, axis=(0, 1))).max(axis=2) > CONTRAST
    ends = np.flatnonzero(np.diff(np.pad(inked, ((0, 0), (1, 1))).ravel()))
    return float((ends[1::2] - ends[::2]).max(initial=0) / patch.shape[1])
