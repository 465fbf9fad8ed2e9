"""Differences that CSS cannot mend: other words, and text that is missing, invented or out of order."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from makeready.imaging.ink import find_ink
from makeready.match.correspondence import Correspondence, reading_order
from makeready.match.pairing import CompWord
from makeready.match.surplus import has_lettering
from makeready.match.text import skeleton
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.reading import Surface
from makeready.page.snapshot import PageWord
from makeready.repair.explain.causes import box_of
from makeready.repair.explain.discrepancy import Discrepancy

# OCR's confidence from which a word is believed where the pixels cannot back it.
BELIEVED = 0.85
CAP_HEIGHT_EM = 0.8


def content_differences(match: Correspondence) -> list[Discrepancy]:
    ours = [list(group) for _, group in groupby(_strays(match), key=lambda word: word.run)]
    found = [_other_words([each.word], each.partner.text) for each in match.misspelt if each.partner]
    found += _reordered(match)
    for theirs in _absent(match):
        box, text = Box.around(word.box for word in theirs), _said(theirs)
        rival = max(ours, key=lambda words: _expected(match, words).grown(4).overlap(box), default=None)
        # A lone letter may replace a word, but where the page has a sentence it is an icon.
        if rival and _expected(match, rival).grown(4).overlap(box) and (len(rival) == 1 or _is_lettering(theirs)):
            ours.remove(rival)
            found.append(_other_words(rival, text))
        elif _is_lettering(theirs) and not _has_own_lettering(match, box):
            _add_missing(found, match, theirs, _lost_surface(match, box))
    for words in ours:
        # Marks in the comp at that place may be these very words, which OCR could not read.
        if skeleton(_said(words)) and (
            match.tolerances.same_glyphs or not has_lettering(match.metric, _expected(match, words))
        ):
            _add_invented(found, match, words)
    return found


def _said(words: Sequence[PageWord | CompWord]) -> str:
    """Words are cut after a hyphen too, since a line may break there."""
    return re.sub(r"(?<=\w-) ", "", " ".join(word.text for word in words))


def _add_invented(found: list[Discrepancy], match: Correspondence, words: Sequence[PageWord]) -> None:
    """The texts of one surplus button, card or section are one difference."""
    snapshot, text = match.snapshot, quoted(_said(words))
    whole = next((each for each in reversed(list(snapshot.lineage(words[0].node))) if each.id in match.surplus), None)
    boxed = [each for each in snapshot.lineage(words[0].node) if each.id in match.surplus and each.paints]
    if whole is None or (not boxed and len(snapshot.words_within[whole.id]) == len(words)):
        advice, box = f"Remove the text {text}: the comp does not have it.", Box.around(word.ink for word in words)
        found.append(Discrepancy("invented", [words[0].node], box, "nothing", text, instruction=advice))
    elif all((each.kind, each.nodes) != ("invented", [whole.id]) for each in found):
        text = quoted(_said(snapshot.words_within[whole.id]))
        # A bare wrapper may be far larger than what it shows, and may hold its neighbors in place.
        parts = [snapshot.nodes[node] for node in match.surplus if whole in snapshot.lineage(node)]
        shown = [*(each.box for each in parts if each.paints), *(word.ink for word in snapshot.words_within[whole.id])]
        subject = "this element" if whole.paints else "what is in this element"
        advice = f"Remove {subject}, with the text {text}: the comp does not have it."
        found.append(Discrepancy("invented", [whole.id], Box.around(shown), "nothing", text, instruction=advice))


def _add_missing(
    found: list[Discrepancy], match: Correspondence, words: Sequence[CompWord], surface: Surface | None
) -> None:
    """The texts of one lost button or card are one difference."""
    box, text, line = Box.around(word.box for word in words), _said(words), words[0].line
    size = line.box.height / CAP_HEIGHT_EM
    told = f"{quoted(text, 120)} at {box.x:.0f},{box.y:.0f}, about {size:.0f}px, {line.color} on {line.backdrop}"
    if surface is None:
        found.append(
            Discrepancy(
                "missing", [holder_of(match, box)], box, quoted(text), "nothing", instruction=f"Add the text {told}."
            )
        )
    elif known := next((each for each in found if each.kind == "missing" and each.box == surface.box), None):
        known.instruction = f"{known.instruction} Also {told}."[:600]
    else:
        advice = f"Add a {surface.fill} box of {surface.box}, radius {surface.radius:g}px, with the text {told}."
        found.append(
            Discrepancy(
                "missing", [holder_of(match, surface.box)], surface.box, quoted(text), "nothing", instruction=advice
            )
        )


def _lost_surface(match: Correspondence, text: Box) -> Surface | None:
    """The surface right behind `text`, if the page lacks that too."""
    behind = min(
        (each for each in match.reading.surfaces if each.box.overlap(text) > 0.9 * text.area),
        key=lambda each: each.box.area,
        default=None,
    )
    if behind is None or any(each.there.overlap(behind.box) for each in match.placed.values()):
        return None
    boxes = (match.snapshot.nodes[node].box for node in match.boxes)
    kept = any(box.likeness(behind.box) > 0.7 for box in boxes)
    return None if kept or behind.box.area > match.frame.area / 3 else behind


def holder_of(match: Correspondence, box: Box) -> int:
    """The smallest element around `box` that is more than a piece of text."""
    nodes = list(match.snapshot.nodes.values())
    texts = {word.node for word in match.snapshot.words} - match.snapshot.children.keys()
    around = [node for node in nodes if node.shown and node.id not in texts and node.box.overlap(box) >= 0.8 * box.area]
    return min(reversed(around), key=lambda node: node.box.area, default=nodes[0]).id


def _other_words(ours: Sequence[PageWord], theirs: str) -> Discrepancy:
    text = _said(ours)
    advice = f"Change {quoted(text)} to {quoted(theirs, 120)}."
    box = Box.around(word.ink for word in ours)
    return Discrepancy("words", [ours[0].node], box, quoted(theirs), quoted(text), instruction=advice)


def _strays(match: Correspondence) -> Iterator[PageWord]:
    """The page's visible words that the comp has nowhere."""
    for word in match.snapshot.words:
        box, color = word.ink.grown(2), match.snapshot.nodes[word.node].color
        if word.id in match.placed or not word.whole or box.overlap(match.frame) < 0.95 * box.area:
            continue
        ink = find_ink(match.shot.pixels[box.slices(match.metric.ratio)], color[:3] if color[3] == 1 else None)
        expected = _expected(match, [word])
        if (
            ink
            and not match.metric.is_same(match.shot, word.ink)
            and expected.overlap(match.frame) > 0.95 * expected.area
        ):
            yield word


def _absent(match: Correspondence) -> Iterator[list[CompWord]]:
    """Stretches of the comp's lines that nothing on the page accounts for."""
    taken = [each.there for each in match.placed.values() if each.exact and not each.partner]
    for node, found in match.pictures.items():
        box = match.snapshot.nodes[node].box
        taken.append(box.moved(found.dx, found.dy))
    words = [
        word
        for word in match.unpaired
        if word.confidence >= match.tolerances.believed and skeleton(word.text)
        and word.box.bottom < match.frame.bottom - 1
        and not match.metric.is_same(match.shot, word.box)
        and all(box.overlap(word.box) < 0.5 * word.box.area for box in taken)
    ]  # fmt: skip
    for _, group in groupby(enumerate(words), key=lambda entry: (id(entry[1].line), entry[1].place - entry[0])):
        yield [word for _, word in group]


def _is_lettering(words: Sequence[CompWord]) -> bool:
    """OCR reads an icon as a lone letter, and slanted words belong to artwork."""
    text = "".join(word.text for word in words)
    sure = words[0].line.upright and max(word.confidence for word in words) >= BELIEVED
    return sure and (len(skeleton(text)) >= 2 or text.isdigit())


def _has_own_lettering(match: Correspondence, box: Box) -> bool:
    """A picture, a field or generated content stands there, whose words are in no text node."""
    return match.matcher.has_marks(box) and any(
        (node.media or node.pictured or node.pseudos)
        and node.shown
        and node.box.grown(8).overlap(box) > 0.6 * box.area
        and node.id not in match.snapshot.words_within
        for node in match.snapshot.nodes.values()
    )


def _expected(match: Correspondence, words: Sequence[PageWord]) -> Box:
    """Where the comp would have these words, had they moved like their nearest placed neighbor."""
    box = Box.around(word.ink for word in words)
    near = min(match.placed.values(), key=lambda each: abs(each.word.id - words[0].id), default=None)
    return box.moved(near.dx, near.dy) if near else box


def _reordered(match: Correspondence) -> Iterator[Discrepancy]:
    def names(nodes: Sequence[int]) -> str:
        return ", ".join(
            quoted(" ".join(word.text for word in match.snapshot.words_within[node][:3]), 24) for node in nodes[:5]
        )

    for parent, theirs in match.reordered.items():
        ours = reading_order({node: box_of(match, [node]) for node in theirs})
        box = Box.around(match.snapshot.nodes[node].box for node in theirs)
        advice = f"Reorder the markup so that it reads {names(theirs)}."
        yield Discrepancy("order", [parent], box, names(theirs), names(ours), set(theirs), instruction=advice)
