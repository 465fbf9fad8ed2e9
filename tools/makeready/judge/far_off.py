"""Whether a page is too far from its comp for edits, and has to be rebuilt."""

from collections.abc import Sequence

from makeready.judge.differences import Discrepancy
from makeready.judge.pairing.pairs import Pairs
from makeready.words.text import skeleton

# This share of the comp's letters is absent, or of its placed words so many pixels from their places.
ABSENT, ASTRAY, FAR = 0.4, 0.3, 48


def is_far_off(pairs: Pairs, found: Sequence[Discrepancy]) -> bool:
    holes = [each.there for each in found if each.kind == "missing"]
    absent = sum(len(skeleton(x.text)) for x in pairs.unpaired if any(hole.overlap(x.box) for hole in holes))
    present = sum(len(each.word.text) for each in pairs.words.values())
    if absent > 40 and absent > ABSENT * (absent + present):
        return True
    astray = sum(max(map(abs, each.shifts)) > FAR for each in pairs.words.values())
    is_astray = astray > max(3, ASTRAY * len(pairs.words))
    return is_astray and sum(each.first.is_layout_mode() for each in found) > 1
