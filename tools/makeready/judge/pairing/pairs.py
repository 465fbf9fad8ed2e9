"""What of the page was found in the comp, and where the rest is likely to be."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from makeready.imaging.arrays import channel_step
from makeready.judge.memory import Memory
from makeready.judge.pairing.edges import Content
from makeready.judge.pairing.hard_shadows import HardShadow
from makeready.judge.pairing.noise import Noise, noise_of
from makeready.judge.pairing.pictures import (
    Picture,
)
from makeready.judge.pairing.words import PlacedWord
from makeready.judge.scene import Scene, covers, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node
from makeready.words.pairing import CompWord

Shifts = Sequence[float]
"""How far the left, top, right and bottom of something must move to be as in the comp."""
STILL = (0.0, 0.0, 0.0, 0.0)
# In pixels.
CARRIED, THICKEST_LINE = 60, 3
# In pixels: the widest room beside a box that fills a window.
GUTTER = 48


@dataclass(eq=False)
class Pairs:
    scene: Scene
    words: dict[int, PlacedWord]
    unpaired: list[CompWord]
    """The comp's words that no word of the page answers to."""
    edges: dict[int, dict[int, float]] = field(default_factory=dict)
    """By element, the shift of each side that shows on the page and was found in the comp."""
    lost: set[int] = field(default_factory=set)
    """Elements whose edges show on the page, and none of them in the comp."""
    pictures: list[Picture] = field(default_factory=list)
    hard_shadows: dict[int, HardShadow] = field(default_factory=dict)
    memory: Memory = field(default_factory=Memory)
    _within: dict[int, list[tuple[Box, Box]]] = field(default_factory=dict)
    _contents: dict[int, Content | None] = field(default_factory=dict)
    _marks: list[list[float]] = field(default_factory=list)

    @cached_property
    def noise(self) -> Noise:
        return noise_of(self.scene, self.words.values(), len(self.words) < 9 and _shares_edges(self.scene))

    @cached_property
    def has_moved(self) -> bool:
        shifts = [
            *(x for each in self.words.values() for x in each.shifts),
            *(x for each in self.edges.values() for x in each.values()),
        ]
        return any(abs(each) > 0.1 for each in shifts)

    @cached_property
    def by_node(self) -> dict[int, list[PlacedWord]]:
        found: dict[int, list[PlacedWord]] = {}
        for each in self.words.values():
            found.setdefault(each.word.node, []).append(each)
        return found

    @cached_property
    def by_block(self) -> dict[int, list[PlacedWord]]:
        """By the box in which they wrap."""
        found: dict[int, list[PlacedWord]] = {}
        for each in self.words.values():
            node = each.word.node
            found.setdefault(node if each.word.id < 0 else self.scene.snapshot.block_of(node).id, []).append(each)
        return found

    def note(self, holder: int | None, here: Box, there: Box) -> None:
        """Something in `holder` was found."""
        self._marks.append([*here.edges, *np.subtract(there.edges, here.edges)])
        for node in self.scene.snapshot.lineage(holder):
            self._within.setdefault(node.id, []).append((here, there))
            self._contents.pop(node.id, None)

    def content(self, node: Node) -> Content | None:
        """What was found in it, less what hangs out of it."""
        if node.id not in self._contents:
            room = node.box.grown(2)
            inside = [pair for pair in self._within.get(node.id, ()) if room.overlap(pair[0]) > 0.5 * pair[0].area]
            self._contents[node.id] = Content(*map(Box.around, zip(*inside, strict=True))) if inside else None
        return self._contents[node.id]

    def nearby(self, box: Box, most: int = 1) -> list[Shifts]:
        """As the things nearest to `box` moved."""
        if not self._marks:
            return [STILL]
        marks, (left, top, right, bottom) = np.array(self._marks), box.edges
        across = np.maximum(0, np.maximum(marks[:, 0] - right, left - marks[:, 2]))
        down = np.maximum(0, np.maximum(marks[:, 1] - bottom, top - marks[:, 3]))
        found: list[Shifts] = []
        for mark in marks[np.argsort(across + 2 * down, kind="stable")[:40]].tolist():
            x, y = mark[6 if mark[2] <= left else 4], mark[7 if mark[3] <= top else 5]
            if len(found) < most and all(abs(x - each[0]) + abs(y - each[1]) > 4 for each in found):
                found.append((x, y, x, y))
        return found

    def is_invaded(self, node: Node) -> bool:
        """Whether things that lie outside it on the page would lie well inside it in the comp."""
        marks, there = np.array(self._marks), self.there(node).edges
        here, moved = marks[:, :4], marks[:, :4] + marks[:, 4:]
        is_outside = ((here[:, :2] > node.box.edges[2:]) | (here[:, 2:] < node.box.edges[:2])).any(axis=1)
        return bool((is_outside & ((moved[:, :2] > there[:2]) & (moved[:, 2:] < there[2:])).all(axis=1)).any())

    def guesses(self, node: Node) -> list[Shifts]:
        """As its content moved, or else its neighbors."""
        if content := self.content(node):
            sides = np.subtract(content.there.edges, content.here.edges).tolist()
            return [sides, sides[:2] * 2, STILL]
        near = self.nearby(node.box, 3)
        # Where all around it has moved far, what the comp has in its old place is another thing.
        is_carried = model_of(node).in_flow and min(abs(x[1]) for x in near) > min(
            CARRIED, CARRIED / 3 + node.box.height
        )
        return near if is_carried else [*near, STILL]

    def shifts(self, node: Node) -> Shifts:
        """Measured where a side was found, and guessed for the others."""
        if node is self.scene.canvas:
            return STILL
        found = self.edges.get(node.id, {})
        if len(found) == 4:
            return [found[side] for side in range(4)]
        image = next((x for x in self.pictures if x.node is node and x.part == "image" and x.there), None)
        guess = list(image.shifts if image else self.guesses(node)[0])
        has_own = image or self.content(node)
        for side, (edge, limit) in enumerate(zip(node.box.edges, self.scene.frame.edges, strict=True)):
            if abs(edge - limit) < 1 and not image and (side < 3 or side ^ 2 not in found):
                guess[side] = 0
            elif side ^ 2 in found and not has_own:
                guess[side] = found[side ^ 2]
        return [found.get(side, guess[side]) for side in range(4)]

    def shows_unfound(self, node: Node) -> bool:
        """Whether its backdrop is a picture that was not found in the comp."""
        behind = self.scene.backdrop_of(node.id)
        return any(each.node is behind and not each.there for each in self.pictures)

    def starts_both(self, node: Node) -> bool:
        """Whether it is at the very top of the page, and the comp too has something else than the ground there."""
        first = self.scene.comp[self.scene.window(node.box)][:2].reshape(-1, 3)
        if node.box.y != 0 or not first.size:
            return False
        return bool(np.abs(np.median(first, axis=0) - self.scene.ground_color(node.parent)).max() > self.noise.step)

    def flush_sides(self, node: Node) -> list[int]:
        """Left and right, if its paint reaches that side of the window in both pictures. No step shows there."""
        scene, there, found = self.scene, self.there(node), []
        touching = [x for x in (0, 2) if abs(node.box.edges[x] - scene.frame.edges[x]) < 1 and covers(node)]
        # What shows through a transparent picture stays there when that has moved away.
        touching = [x for x in touching if abs(there.edges[x] - scene.frame.edges[x]) <= GUTTER]
        for side in (x for x in touching if x not in self.edges.get(node.id, ())):
            ours, theirs = (
                image[scene.window(box)[0], :: 1 - side][2:-2, : round(GUTTER * scene.ratio)].astype(np.float32)
                for image, box in ((scene.page, node.box), (scene.comp, there))
            )
            if len(ours) and len(theirs):
                color, steps = (
                    np.median(theirs[:, 0], axis=0),
                    np.median(channel_step(theirs[:, 2:], theirs[:, :-2]), 0),
                )
                own, ground = (
                    np.abs(color - x).max() for x in (np.median(ours[:, 0], 0), scene.ground_color(node.parent))
                )
                found += [side] * bool(own < min(ground, self.noise.step) and steps.max() <= 2 * self.noise.flat)
        return found

    def edge_error(self, node: Node, shift: float) -> float:
        """A browser rounds an edge to a whole pixel, and a round box has no straight stretch to measure."""
        if abs(shift) <= 0.3:
            return self.noise.edge
        is_round = max(model_of(node).radii) > 0.2 * max(node.box.width, node.box.height)
        return max(self.noise.edge, 0.5) + 0.6 * is_round

    def there(self, node: Node) -> Box:
        """Its box in the comp."""
        left, top, right, bottom = np.add(node.box.edges, self.shifts(node)).tolist()
        return Box.from_edges(left, top, max(right, left + 1), max(bottom, top + 1))


def _shares_edges(scene: Scene) -> bool:
    """Whether most of the page's soft outlines are in the comp to the level, as no other renderer would have them."""
    outlines = channel_step(scene.page[1:], scene.page[:-1]) > 8
    return bool(outlines.any() and (channel_step(scene.comp, scene.page)[1:][outlines] <= 1).mean() > 0.3)
