"""A text that the page or the comp cuts off with an ellipsis. Its words from the cut on are no other wording."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from makeready.judge.measurement import Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.scene import model_of
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.page.snapshot import PageWord
from makeready.words.pairing import CompWord
from makeready.words.text import skeleton

ELLIPSES = ("..", "…")
# In ems: two cuts at one width end so near each other, and dots that are wider than the second are no full stop.
SAME_CUT, WIDEST_STOP = 2.5, 0.6
CUT_IT = "Keep the words, and cut them off with `text-overflow: ellipsis` or `line-clamp` where the comp does."
SHOW_IT = "Give the text room for all its words."


@dataclass(frozen=True)
class Truncation:
    ours: Sequence[PageWord]
    theirs: Sequence[CompWord]
    """Each side's words from the cut on."""
    measurement: Measurement | None


def truncation(pairs: Pairs, block: int, words: Sequence[PageWord], absent: Sequence[CompWord]) -> Truncation | None:
    """`absent` are the comp's words that the page does not show."""
    last = next((x for word in words[::-1] if (x := pairs.words.get(word.id)) and x.partner), None)
    if not (last and last.partner and last.word.id >= 0):
        return None
    node, ours = pairs.scene.snapshot.nodes[block], words[words.index(last.word) :]
    is_cut, after = model_of(node).is_truncated, _rest_of_paragraph(last.partner, absent)
    end, first = (after or [last.partner])[-1], ours[min(len(after), len(ours) - 1)]
    is_shortened = skeleton(first.text).startswith(skeleton(end.text)) and skeleton(first.text) != skeleton(end.text)
    # OCR may read an ellipsis as one dot.
    is_dotted = is_shortened or end.line.box.right - end.box.x - first.ink.width > WIDEST_STOP * node.em
    is_elided = end.line.text.endswith(ELLIPSES) or (end.line.text.endswith(".") and is_dotted and len(after) < 2)
    has_more = (is_shortened or first is not ours[-1]) and not any(each.text.endswith(ELLIPSES) for each in ours)
    if not (is_cut or (is_elided and has_more and len(after) < 2)):
        return None
    here = Box.around(each.ink for each in ours).within(node.box if is_cut else pairs.scene.frame)
    there = Box.around(each.box for each in (last.partner, *after))
    across, down = np.abs(np.subtract(there.edges[2:], here.moved(*last.shifts[:2]).edges[2:]))
    if is_cut and across < SAME_CUT * node.em and down < node.em / 2:
        return Truncation(ours, after, None)
    theirs = f"cut off at {quoted(end.text)}" if is_elided else "not cut off"
    page = f"cut off at {quoted(ours[-1].text)}" if is_cut else "no ellipsis"
    found = Measurement("appearance", block, "text-overflow", theirs, page, here, there)
    found.instruction = CUT_IT if is_elided else SHOW_IT
    return Truncation(ours, after, found)


def _rest_of_paragraph(word: CompWord, absent: Sequence[CompWord]) -> list[CompWord]:
    rest = [word]
    for each in sorted(absent, key=lambda each: (each.line.box.y, each.box.x)):
        above, line = rest[-1].line.box, each.line.box
        is_in_line = min(abs(line.x - above.x), abs(line.center[0] - above.center[0])) < 4
        is_next = not each.place and is_in_line and 0 <= line.y - above.bottom < max(above.height, line.height)
        if is_next or (each.line is rest[-1].line and each.box.x > rest[-1].box.x):
            rest.append(each)
    return rest[1:]
