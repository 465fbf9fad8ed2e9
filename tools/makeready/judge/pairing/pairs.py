"""Pair words first, then pictures and boxes by the words in and around them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from makeready.imaging.arrays import channel_step
from makeready.judge.memory import Memory, roughly
from makeready.judge.pairing.edges import FAINTEST, NEAR, Content, find_edges, shown_sides
from makeready.judge.pairing.hard_shadows import HardShadow, find_hard_shadow
from makeready.judge.pairing.insets import find_insets, find_paddings
from makeready.judge.pairing.noise import Noise, noise_of
from makeready.judge.pairing.pictures import (
    LARGEST_ICON,
    PICTURE_TAGS,
    SAME_PICTURE,
    Picture,
    find_picture,
    pictures_of,
)
from makeready.judge.pairing.repeats import in_order, rows_of
from makeready.judge.pairing.words import SAME_SHAPE, PlacedWord, glyphs_of, place_words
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


def pair(scene: Scene, earlier: Pairs | None = None) -> Pairs:
    """`earlier` is of the same page and comp, under other styles."""
    known, places, memory = {}, {}, Memory()
    # Against this browser's own pixels, a word is found exactly only once it stands in its place.
    if earlier and earlier.noise.source != "render":
        known = {glyphs_of(earlier.scene, x.word): x for x in earlier.words.values() if x.likeness >= SAME_SHAPE}
        places = {x.node.id: x.there for x in earlier.pictures if x.part == "image" and x.likeness >= SAME_PICTURE}
        memory = earlier.memory
    pairs = Pairs(scene, *place_words(scene, known), memory=memory)
    for each in pairs.words.values():
        pairs.note(each.word.node, each.word.ink, each.there)
    pictures, painted = list(pictures_of(scene)), {node.id for node in scene.painters[1:]}
    for row in rows_of([each for each in pictures if each.part == "image"]):
        found = []
        for picture in row:
            as_before = [replace(picture, there=there).shifts] if (there := places.get(picture.node.id)) else []
            found.append(_found(pairs, picture, [*as_before, *pairs.nearby(picture.here, 3), STILL]))
        for picture in in_order(scene, found):
            _keep_image(pairs, picture, has_box=picture.node.id in painted)
            painted.discard(picture.node.id)
    # Inner boxes first, since an outer one lies around them.
    for node in (each for each in reversed(scene.snapshot.nodes.values()) if each.id in painted):
        _pair_box(pairs, node)
    for picture in (each for each in pictures if each.part != "image"):
        holder, guesses = pairs.shifts(picture.node), pairs.nearby(picture.here, 2)
        corners = [(holder[x], holder[y]) * 2 for x, y in ((0, 1), (2, 3), (2, 1))]
        guesses = [*corners[:2], *guesses] if picture.part == "generated" else [*corners, holder]
        pairs.pictures.append(_found(pairs, picture, guesses))
    return pairs


def _keep_image(pairs: Pairs, image: Picture, *, has_box: bool) -> None:
    pairs.pictures.append(image)
    if has_box:
        _pair_box(pairs, image.node)
    if image.there:
        # The comp may crop it otherwise.
        edges, sides = pairs.there(image.node).edges, pairs.edges.get(image.node.id, ())
        crop = Box.from_edges(*(edges[x] if x in sides else image.there.edges[x] for x in range(4)))
        pairs.note(image.node.parent, image.here, image.there.within(crop))


def _cut_sides(scene: Scene, image: Picture, sides: Sequence[int]) -> dict[int, float]:
    """Where the frame or a parent cuts a photograph, its pixels say where it ends: also beyond, if uncropped."""
    box = image.node.box
    if not image.there or image.here != scene.visible(image.node).within(scene.frame):
        return {}
    beyond = np.subtract(image.there.edges, scene.frame.edges) * (-1, -1, 1, 1)
    is_whole = model_of(image.node).aspect and image.likeness >= SAME_PICTURE
    in_comp = {x: image.shifts[x] for x in sides if -1.5 < beyond[x] < (np.inf if is_whole else 1.5)}
    on_page = (x for x in (0, 2) if is_whole and image.here.edges[x] != box.edges[x])
    return in_comp | {x: image.shifts[x] + image.rim(x) for x in on_page}


def _ends_line(scene: Scene, rule: Node, found: dict[int, float], side: int) -> bool:
    """Whether a thin line reaches that far in the comp, where any edge that crosses its way looks like its end."""
    inward, top = 1 - side, rule.box.y + found.get(1, 0)
    left = rule.box.edges[side] + found[side] + 8 * inward - 4
    across = scene.comp_luma[scene.window(Box(x=left, y=top - 4, width=8, height=rule.box.height + 8))]
    return not across.size or bool(np.ptp(across.mean(axis=1)) >= FAINTEST / 2)


def _found(pairs: Pairs, picture: Picture, guesses: Sequence[Shifts]) -> Picture:
    scene, here = pairs.scene, picture.here
    luma = scene.page_luma[scene.window(here)]
    quarters = (
        each.mean() for half in np.array_split(luma, 2) for each in np.array_split(half, 2, axis=1) if each.size
    )
    looks = roughly([here.width, here.height]), roughly(quarters, 8)
    key = picture.node.id, picture.part, looks, roughly(np.add(here.edges, guesses[0]), 16)
    found = pairs.memory.recall(key, lambda: find_picture(scene, picture, guesses))
    return replace(found, node=picture.node, here=here)


def _pair_box(pairs: Pairs, node: Node) -> None:
    scene = pairs.scene
    sides = shown_sides(scene, node)
    image = next((each for each in pairs.pictures if each.node is node and each.there), None)
    # An icon may touch the edges of its file, but has no box.
    is_icon = node.tag in PICTURE_TAGS and min(node.box.width, node.box.height) < LARGEST_ICON
    if not sides or (is_icon and (image or len(sides) < 4)):
        return
    guesses = [image.shifts, *pairs.guesses(node)] if image else pairs.guesses(node)
    found = _edges(pairs, node, sides, guesses, content := pairs.content(node))
    found |= _cut_sides(scene, image, sides) if image else {}
    # A picture that fills it hides its own edges.
    for inner in (x for x in scene.snapshot.children.get(node.id, ()) if x.media and x.box == node.box):
        found |= pairs.edges.get(inner.id, {})
    if node.box.height <= THICKEST_LINE:
        found = {side: shift for side, shift in found.items() if side % 2 or _ends_line(scene, node, found, side)}
    if found and not (content and _is_undrawn(pairs, node, found)):
        pairs.edges[node.id] = found
        # A cropped photograph's pixels do not say where it ends.
        found |= dict.fromkeys(pairs.flush_sides(node) if image else (), 0)
        if content and pairs.is_invaded(node):
            found = pairs.edges[node.id] = _edges(pairs, node, sides, guesses, content, is_wary=True) or found
        if content:
            found |= find_insets(scene, node, content, found) | find_paddings(scene, node, found)
        if shadow := find_hard_shadow(scene, node, found):
            pairs.hard_shadows[node.id] = shadow
            found |= shadow.edges
        if len(found) == 4:
            pairs.note(node.parent, node.box, pairs.there(node))
    else:
        pairs.lost.add(node.id)


def _edges(
    pairs: Pairs,
    node: Node,
    sides: list[int],
    guesses: Sequence[Shifts],
    content: Content | None,
    *,
    is_wary: bool = False,
) -> dict[int, float]:
    """A box that has only moved, with all that it holds, is where it was found before. Near there, it shows better."""
    scene, ground = pairs.scene, pairs.scene.ground_of(node.parent)
    drawn = [round(each * scene.ratio) / scene.ratio for each in node.box.edges]

    def places() -> dict[int, float]:
        return {x: drawn[x] + y for x, y in find_edges(scene, node, sides, guesses, content, is_wary=is_wary).items()}

    looks = node.fill, ground.fill, node.shadow, *node.borders, *model_of(node).radii, *sides
    key = (
        node.id,
        looks,
        is_wary,
        roughly(np.add(node.box.edges, guesses[0]), 4),
        content and roughly(content.there.edges, 4),
    )
    found = pairs.memory.recall(key, places) if max(map(abs, guesses[0])) > 4 * NEAR else places()
    return {side: place - drawn[side] for side, place in found.items()}


def _is_undrawn(pairs: Pairs, node: Node, found: dict[int, float]) -> bool:
    """Whether the comp has the ground's color around its content, so that edges found far off are other things'."""
    scene, guess = pairs.scene, pairs.guesses(node)[0]
    color = scene.ground_color(node.parent)
    if node.fill[3] < 1 or node.bordered_sides or node.shadow != "none":
        return False
    # The comp's box may hug the content, where the page's is stretched.
    shifts = [(max if side < 2 else min)(guess[side], found.get(side, guess[side])) for side in range(4)]
    inside = scene.comp[scene.window(Box.from_edges(*np.add(node.box.edges, shifts).tolist()))].reshape(-1, 3)
    if not len(inside) or max(abs(shift - guess[side]) for side, shift in found.items()) <= NEAR:
        return False
    theirs, ours = (np.abs(np.subtract(each, color)).max() for each in (np.median(inside[::7], axis=0), node.fill[:3]))
    return bool(theirs < 2 and ours > 24)


def _shares_edges(scene: Scene) -> bool:
    """Whether most of the page's soft outlines are in the comp to the level, as no other renderer would have them."""
    outlines = channel_step(scene.page[1:], scene.page[:-1]) > 8
    return bool(outlines.any() and (channel_step(scene.comp, scene.page)[1:][outlines] <= 1).mean() > 0.3)
