"""What a verdict says about one box of the comp. The gates and picture goals set their own limits on it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from makeready.imaging.color import delta_e, from_hex
from makeready.judge.differences import Discrepancy
from makeready.judge.pairing.pictures import SAME_PICTURE
from makeready.judge.pairing.words import PlacedWord
from makeready.judge.verdict import Verdict
from makeready.models.geometry import Box
from makeready.models.repair import DifferenceKind
from makeready.words.text import letters

Shift = tuple[float, float]
"""From a place in the comp to its place on the page."""
# Two boxes of the comp are one thing from this share of their union.
SAME_BOX = 0.6


@dataclass(frozen=True)
class Counterpart:
    here: Box
    """On the page."""
    there: Box

    def shift(self, box: Box) -> Shift:
        """Of a box of the comp that goes with the nearer sides of this."""
        sides = [axis + 2 * (box.edges[axis] >= self.there.edges[axis + 2]) for axis in (0, 1)]
        across, down = (self.here.edges[side] - self.there.edges[side] for side in sides)
        return across, down


@dataclass(frozen=True)
class Counterparts:
    """A page with the comp's very pixels has no pairs and no differences, and all of it stands where it should."""

    verdict: Verdict

    def words(self, box: Box) -> list[PlacedWord]:
        """The page's words that answer to those in `box`, from the left."""
        placed = self.verdict.pairs.words.values() if self.verdict.pairs else ()
        found = (each for each in placed if box.grown(1).overlap(each.there) > 0.5 * each.there.area)
        return sorted((each for each in found if letters(each.word.text)), key=lambda each: each.there.x)

    def element(self, box: Box) -> Counterpart | None:
        """The painted box or picture of the page that was found there."""
        found = max(self._elements, key=lambda each: each.there.likeness(box), default=None)
        return found if found and found.there.likeness(box) >= SAME_BOX else None

    def shift(self, box: Box) -> Shift:
        """As its own element moved, or else the nearest word."""

        def distance(each: PlacedWord) -> float:
            other = each.there
            return max(other.x - box.right, box.x - other.right, 0) + max(other.y - box.bottom, box.y - other.bottom, 0)

        if element := self.element(box):
            return element.shift(box)
        word = min(self.verdict.pairs.words.values(), key=distance, default=None) if self.verdict.pairs else None
        return Counterpart(word.word.ink, word.there).shift(box) if word else (0, 0)

    def differing(self, box: Box, *kinds: DifferenceKind, share: float = 0) -> list[Discrepancy]:
        """The differences of these kinds, or of any, that cover more than `share` of `box`."""
        own = (each for each in self.verdict.discrepancies if not kinds or each.kind in kinds)
        return [each for each in own if any(box.overlap(x) > share * box.area for x in self._places[each])]

    def about(self, box: Box, *kinds: DifferenceKind) -> list[Discrepancy]:
        """The differences of these kinds in an element that has `box`, and not in one around or inside it."""
        own = (each for each in self.verdict.discrepancies if each.kind in kinds)
        return [each for each in own if any(box.likeness(x) >= SAME_BOX for x in self._places[each])]

    def of_words(self, words: list[PlacedWord], kind: DifferenceKind) -> list[Discrepancy]:
        nodes = {each.word.node for each in words}
        return [each for each in self.verdict.discrepancies if each.kind == kind and nodes.intersection(each.nodes)]

    def has_picture(self, box: Box) -> bool:
        """Whether the page has the very picture that the comp shows there, wherever and however tinted."""
        pictures = self.verdict.pairs.pictures if self.verdict.pairs else ()
        return any(
            x.there and x.likeness >= SAME_PICTURE and x.there.overlap(box) > SAME_BOX * box.area for x in pictures
        )

    def color_distance(self, found: Discrepancy) -> float:
        """In CIEDE2000, between the furthest of its colors. Where a side has none, what lies behind it shows."""
        ground = self.verdict.scene.ground_of(found.first.node).fill
        behind = [ground[:3] if ground[3] else from_hex("#ffffff")]
        theirs, ours = ([from_hex(x) for x in re.findall(r"#[0-9a-f]{6}", side)] or behind for side in found.told())
        return max(delta_e(theirs[end], ours[end]) for end in (0, -1))

    @cached_property
    def _elements(self) -> list[Counterpart]:
        if not (pairs := self.verdict.pairs):
            return []
        scene = pairs.scene
        boxes = [(node.box, pairs.there(node)) for node in map(scene.snapshot.nodes.__getitem__, pairs.edges)]
        boxes += [(each.here, each.there) for each in pairs.pictures if each.there]
        return [Counterpart(here.within(scene.frame), there.within(scene.frame)) for here, there in boxes]

    @cached_property
    def _places(self) -> dict[Discrepancy, list[Box]]:
        """One difference may stand for many elements, and has the box of only the first."""

        def places(found: Discrepancy) -> Iterator[Box]:
            yield found.there
            if pairs := self.verdict.pairs:
                others = (pairs.scene.snapshot.nodes[x] for x in found.nodes if x != found.first.node)
                yield from map(pairs.there, others)

        return {each: list(places(each)) for each in self.verdict.discrepancies}


def is_worded(found: Discrepancy) -> bool:
    """Whether it is about what a text says, and not about a graphic or the way that words are set."""
    is_content = found.kind in ("missing", "invented", "words", "order")
    return is_content and any('"' in side for side in found.told())


def ratio_of(found: Discrepancy) -> float:
    """The page's size or weight as a multiple of the comp's."""
    theirs, ours = found.first.comp, found.first.page
    assert isinstance(theirs, float | int) and isinstance(ours, float | int)
    return ours / theirs
