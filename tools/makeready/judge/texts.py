"""Texts that were written alike and came out alike are measured together, so that their error bars narrow."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import log
from statistics import median

from makeready.judge.ink import InkPair, ink_color, ink_of
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.words import PlacedWord
from makeready.judge.scene import model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Lettering, Node
from makeready.words.text import skeleton

# A share of its width: a sign that has no letters tells its type only if it is of another size.
RESIZED = 0.08


@dataclass(eq=False)
class Text:
    """Elements of one kind and style, with those of their words that say what the comp's do."""

    nodes: list[Node]
    words: list[PlacedWord]
    ink: InkPair | None
    wanted: Lettering | None = None
    """The comp's lettering, if it is not the page's."""
    ink_gain: float = 1
    """How much more ink that lettering has."""
    strength_gain: float = 1
    """How much stronger the middle of its strokes is."""
    best_likeness: float = 1
    """Of the page's face, at whichever size and weight."""
    is_other_face: bool = False
    awaits_face: bool = False
    """The comp's face has yet to be loaded."""

    @property
    def font(self) -> Lettering:
        return self.nodes[0].font

    @cached_property
    def lines(self) -> list[list[PlacedWord]]:
        """The stretches that no line break parts, here or in the comp."""
        lines: list[list[PlacedWord]] = []
        for _, run in groupby(self.words, key=lambda each: each.word.run):
            last = None
            for each in run:
                if not last or each.word.id != last.word.id + 1 or any(line_break(last, each)):
                    lines.append([])
                lines[-1].append(last := each)
        return lines

    @property
    def likeness(self) -> float:
        words = [each for each in self.words if len(each.word.text) > 2] or self.words
        return median(each.likeness for each in words)

    @property
    def letters(self) -> int:
        return sum(len(each.word.text) for each in self.words)

    def is_loose(self, pairs: Pairs) -> bool:
        """Whether the comp's glyphs are not the page's."""
        return self.is_other_face or pairs.noise.source == "drawing"

    def boxes(self, node: Node) -> tuple[Box, Box]:
        """Around one element's words, on the page and in the comp."""
        own = [each for each in self.words if each.word.node == node.id]
        return Box.around(each.word.ink for each in own), Box.around(each.there for each in own)


def line_break(one: PlacedWord, other: PlacedWord) -> tuple[bool, bool]:
    """Whether one parts two neighboring words, on the page and in the comp."""
    step = 0.5 * max(one.word.ink.height, other.word.ink.height, 8)
    return other.word.baseline - one.word.baseline > step, other.baseline - one.baseline > step * min(1, one.stretch)


def texts_of(pairs: Pairs, reworded: set[int]) -> list[Text]:
    scene, kinds = pairs.scene, dict[object, list[Text]]()
    for node_id, placed in pairs.by_node.items():
        node, words = scene.snapshot.nodes[node_id], [x for x in placed if x.word.id not in reworded and x.word.whole]
        # An ellipsis is drawn in the place of a line's last letters.
        if model_of(block := scene.snapshot.block_of(node_id)).is_truncated:
            words = [each for each in words if each.word.ink.right < block.box.right - 1.5 * node.em]
        if words := [
            each
            for each in words
            if skeleton(each.word.text) or (each.likeness and abs(each.stretch - 1) > RESIZED)
            if scene.shows(each.there.grown(1)) and scene.shows(each.word.ink)
        ]:
            key = scene.kind_of(node_id), node.font, ink_color(node), node.opacity, node.transform
            kinds.setdefault(key, []).append(Text([node], words, ink_of(pairs, words)))
    return [text for singles in kinds.values() for text in _pooled(pairs, singles)]


def _pooled(pairs: Pairs, singles: list[Text]) -> Iterator[Text]:
    groups: list[list[Text]] = []
    for each in sorted(singles, key=lambda each: -each.letters):
        if (group := next((x for x in groups if _agree(pairs, x[0], each)), None)) is None:
            groups.append(group := [])
        group.append(each)
    for group in groups:
        group.sort(key=lambda each: each.words[0].word.id)
        words = [word for each in group for word in each.words]
        yield group[0] if len(group) == 1 else Text([x.nodes[0] for x in group], words, ink_of(pairs, words))


def _agree(pairs: Pairs, one: Text, other: Text) -> bool:
    def width(text: Text) -> float:
        return sum(each.word.ink.width for each in text.words)

    def stretch(text: Text) -> float:
        return sum(each.there.width for each in text.words) / max(width(text), 1)

    length, share = pairs.noise.width
    if abs(log(max(stretch(one), 0.01) / max(stretch(other), 0.01))) > 0.01 + 2 * share + 2 * length / max(
        width(other), 1
    ):
        return False
    if not (one.ink and other.ink):
        return True
    is_same_ground = abs(one.ink.page.ground - other.ink.page.ground).max() < 24
    return is_same_ground and abs(log((one.ink.ratio + 0.01) / (other.ink.ratio + 0.01))) < 0.06 + pairs.noise.stems
