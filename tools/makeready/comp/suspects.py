"""Which element a comp of one component shows, by its words and its size."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import log
from statistics import median

from makeready.models.geometry import Box
from makeready.models.reading import CompReading
from makeready.page.snapshot import Node, PageWord, Snapshot
from makeready.words.pairing import CompWord, comp_words
from makeready.words.text import skeleton

USUAL_RATIOS = (1, 2, 3, 4)
# The least agreement of words, and the most misfit of size, with which an element can be the one shown.
LEAST_AGREEMENT, MOST_MISFIT = 0.55, 0.9
MOST_MISFIT_WITHOUT_WORDS = 0.2
MOST_CANDIDATES = 6
# What words that are not its own take from an element's agreement.
BORROWED = 0.05


@dataclass(frozen=True)
class Suspect:
    node: Node
    box: Box
    """Where the comp has it."""
    cost: float


def _twins(snapshot: Snapshot, reading: CompReading) -> tuple[list[CompWord], dict[str, list[PageWord]]]:
    ours: dict[str, list[PageWord]] = {}
    for word in snapshot.words:
        ours.setdefault(skeleton(word.text), []).append(word)
    ours.pop("", None)
    return [word for word in comp_words(reading, set(ours)) if skeleton(word.text)], ours


def enlargement(snapshot: Snapshot, reading: CompReading) -> float | None:
    """How much wider the comp's words are than the page's."""
    theirs, ours = _twins(snapshot, reading)
    rare = [
        (word, ours[key]) for word in theirs if 0 < len(ours.get(key := skeleton(word.text), ())) < 9 and len(key) > 2
    ]
    shares = [word.box.width / max(median(each.ink.width for each in twins), 1) for word, twins in rare]
    return median(shares) if shares else None


def usual_ratio(measured: float) -> float:
    """Wrong type makes the measure up to a quarter out, so a usual ratio that near is the likelier truth."""
    nearest = min(USUAL_RATIOS, key=lambda each: abs(log(measured / each)))
    return nearest if abs(log(measured / nearest)) < 0.24 else min(max(round(measured * 4) / 4, 0.25), 4)


def shows_top_of_page(snapshot: Snapshot, reading: CompReading, zoom: float) -> bool:
    """Whether its words, enlarged by `zoom`, lie about where the page has them."""
    theirs, ours = _twins(snapshot, reading)
    distances = [
        min(abs(word.box.x * zoom - each.ink.x) + abs(word.box.y * zoom - each.ink.y) for each in ours[key])
        for word in theirs
        if (key := skeleton(word.text)) in ours
    ]
    return bool(distances) and median(distances) < 16


def box_in_comp(node: Node, reading: CompReading, frame: Box) -> Box:
    """All of the comp, unless it was exported with room around the component's own surface."""
    around = [each.box for each in reading.surfaces if node.paints and each.box.area > 0.3 * frame.area]
    centered = [box for box in around if abs(box.center[0] - frame.center[0]) < 2 and box.y > 1 < box.x]
    return min([frame, *centered], key=lambda box: _misfit(node, box) + 0.02 * (box is not frame))


def suspects(snapshot: Snapshot, reading: CompReading, frame: Box) -> list[Suspect]:
    """The likeliest first."""
    theirs, _ = _twins(snapshot, reading)
    wanted, found = _counted(theirs), []
    for node in snapshot.nodes.values():
        if not node.shown or not node.box.area or node.tag in ("html", "body"):
            continue
        box = box_in_comp(node, reading, frame)
        if (misfit := _misfit(node, box)) > MOST_MISFIT:
            continue
        own = [word for word in snapshot.words_within.get(node.id, []) if skeleton(word.text)]
        # A cut from a page also shows what other elements lay over this one.
        shown = [word for word in snapshot.words if word.ink.overlap(node.box) and skeleton(word.text)] if own else []
        agreement, words = max(
            (_agreement(own, wanted), own), (_agreement(shown, wanted) - BORROWED, shown), key=lambda each: each[0]
        )
        if agreement >= LEAST_AGREEMENT:
            found.append(Suspect(node, box, 2 * (1 - agreement) + misfit + _word_offset(node, box, words, theirs)))
        elif _letters(_counted(own)) < 4 > _letters(wanted) and misfit <= MOST_MISFIT_WITHOUT_WORDS:
            found.append(Suspect(node, box, misfit))
    return sorted(found, key=lambda each: each.cost)[:MOST_CANDIDATES]


def _counted(words: Iterable[PageWord | CompWord]) -> Counter[str]:
    return Counter(skeleton(word.text) for word in words)


def _agreement(words: list[PageWord], wanted: Counter[str]) -> float:
    own = _counted(words)
    return 2 * _letters(own & wanted) / max(_letters(own) + _letters(wanted), 1)


def _letters(words: Counter[str]) -> int:
    return sum(len(word) * count for word, count in words.items())


def _misfit(node: Node, box: Box) -> float:
    """A wrong style changes a component's height more easily than its width."""
    return 2 * abs(log(node.box.width / box.width)) + abs(log(node.box.height / box.height))


def _word_offset(node: Node, box: Box, ours: list[PageWord], theirs: list[CompWord]) -> float:
    """How far the first words are from their places, if the element's corner is laid on the box's."""
    dx, dy = box.x - node.box.x, box.y - node.box.y
    distances = [
        min(near)
        for word in theirs[:4]
        if (
            near := [
                abs(x.ink.x + dx - word.box.x) + abs(x.ink.y + dy - word.box.y)
                for x in ours
                if skeleton(x.text) == skeleton(word.text)
            ]
        )
    ]
    return min(median(distances or [0]) / 300, 0.3)
