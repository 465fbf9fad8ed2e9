"""How far down a page is read for what its comp shows."""

from makeready.browser.page import LivePage
from makeready.comp.build import Build
from makeready.judge.pairing.pairs import Pairs
from makeready.page.recording import take_snapshot
from makeready.words.text import skeleton

# In letters: fewer are an icon that OCR misread, or a word that a long page repeats by chance.
LEAST_TAIL = 8


def usual_reach(build: Build) -> float:
    """A page that has drifted down has the comp's last things below its end."""
    comp = build.comp
    return comp.height * (1.5 if comp.height > comp.viewport.height + 1 else 1)


async def further_reach(page: LivePage, pairs: Pairs) -> float | None:
    """Where the comp's last words end, if the page goes on with them below the words that were read of it."""
    snapshot, placed = pairs.scene.snapshot, pairs.words.values()
    end = max((each.there.bottom for each in placed), default=0)
    tail = [skeleton(each.text) for each in pairs.unpaired if each.box.y >= end]
    if sum(map(len, tail)) < LEAST_TAIL or not snapshot.complete:
        return None
    last = max((each.word.ink.bottom for each in placed), default=0)
    following = [each for each in (await take_snapshot(page, None)).words if each.ink.y >= last]
    # The same words further on, such as a footer's links, are others.
    found = [each for each in following[: 2 * len(tail)] if skeleton(each.text) in tail]
    bottom = max((each.ink.bottom for each in found), default=0)
    is_unread = bottom > max((each.ink.bottom for each in snapshot.words), default=0)
    return bottom if is_unread and 2 * len(found) > len(tail) else None
