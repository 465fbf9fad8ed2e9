"""The page's paint, with every box and picture moved to its place in the comp. What differs then is not a place."""

from dataclasses import dataclass, field
from typing import Self

import cv2
import numpy as np

from makeready.css.values import shadow_reach
from makeready.imaging.arrays import Pixels, Plane
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.pictures import Picture
from makeready.judge.scene import Window, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node
from makeready.words.text import skeleton

FRINGE = 2
# In square pixels: an element up to this size takes what its ::before and ::after draw along.
LARGEST_GENERATED = 40_000


@dataclass(eq=False)
class Redrawn:
    pixels: Pixels
    owners: Plane
    """For each pixel, the id of the element whose paint shows there."""
    known: Plane
    """False under words, and where nothing tells what the page would show."""
    refilled: set[int] = field(default_factory=set)
    """Elements that have been given the comp's fill."""

    @classmethod
    def of(cls, pairs: Pairs, tolerance: float) -> Self:
        """What moves against its ground by no more than `tolerance` is left on it."""
        scene = pairs.scene
        painter = _Painter(pairs, tolerance + 0.6)
        self = cls(painter.pixels, painter.owners, painter.known)
        for each in pairs.words.values():
            self.known[scene.window(each.there.grown(FRINGE + 1 / scene.ratio + 0.06 * each.there.height))] = False
            if rest := each.word.rest:
                # With the hyphen at the end of the line before.
                for box in (rest, each.word.box.moved(rest.height / 2, 0)):
                    self.known[scene.window(box.moved(*each.shifts[:2]).grown(FRINGE))] = False
        stencils = (box for x in pairs.pictures if x.is_stencil and x.there for box in (x.here, x.there))
        for box in (*scene.ignored, *stencils):
            self.known[scene.window(box.grown(FRINGE))] = False
        return self

    def strike_frame(self, pairs: Pairs, node: Node, outer: Box, rim: float) -> None:
        """A box's border and corners are accounted for, and all out to `outer`, with `rim` on both sides."""
        inset = max(node.borders) + 0.3 * max(model_of(node).radii) + rim
        inner = pairs.scene.window(pairs.there(node).grown(-inset))
        kept = self.known[inner].copy()
        self.known[pairs.scene.window(outer.grown(rim))] = False
        self.known[inner] = kept


@dataclass(frozen=True)
class _Move:
    """A box of the page and its place in the comp. Its corners keep their size, and what is between stretches."""

    here: Box
    there: Box
    corner: float = 0

    def knots(self, axis: int) -> tuple[list[float], list[float]]:
        (start, end), (first, last) = self.here.edges[axis::2], self.there.edges[axis::2]
        corner, far = min(self.corner, (end - start) / 2.1, (last - first) / 2.1), 1e5
        return (
            [start - far, start, start + corner, end - corner, end, end + far],
            [first - far, first, first + corner, last - corner, last, last + far],
        )

    def of(self, box: Box) -> Box:
        (left, right), (top, bottom) = (np.interp(box.edges[axis::2], *self.knots(axis)).tolist() for axis in (0, 1))
        return Box.from_edges(left, top, right, bottom)

    def carries(self, other: "_Move", slack: float) -> bool:
        return float(np.abs(np.subtract(self.of(other.here).edges, other.there.edges)).max()) <= slack


@dataclass(eq=False)
class _Layer:
    node: Node
    move: _Move
    rim: float
    """How far its paint reaches past its box."""
    is_mark: bool = False


class _Painter:
    def __init__(self, pairs: Pairs, slack: float) -> None:
        self.pairs, self.scene, self.slack = pairs, pairs.scene, slack
        scene, layers = pairs.scene, self._layers()
        self._bare, self._sure, self._under = scene.page.copy(), ~scene.lettered, scene.owners.copy()
        self._flat: dict[int, Plane | None] = {}
        for word in scene.words:
            if word.id in pairs.words:
                self._erase(word.ink.grown(FRINGE + 1 / scene.ratio), word.node)
            elif not skeleton(word.text):
                # An icon font's glyph is paint like any other.
                self._sure[scene.window(word.ink.grown(FRINGE))] = True
        lifted = [self._lift(each) for each in reversed(layers)][::-1]
        self.pixels, self.known, self.owners = self._bare, self._sure, self._under
        for layer, cut in zip(layers, lifted, strict=True):
            self._paste(layer, *cut)

    def _layers(self) -> list[_Layer]:
        """What does not move with the paint behind it, from the back to the front."""
        scene, pairs = self.scene, self.pairs
        moves: dict[int, _Move] = {}
        layers, still = list[_Layer](), _Move(scene.frame, scene.frame)
        pictures: dict[int, list[Picture]] = {}
        for each in (x for x in pairs.pictures if x.there):
            pictures.setdefault(each.node.id, []).append(each)

        def ground(node: int | None) -> _Move:
            return next((moves[each.id] for each in scene.snapshot.lineage(node) if each.id in moves), still)

        for node in scene.painters[1:]:
            is_image = node.media and node.id not in pairs.edges and node.id in pictures
            corner = 0 if node.media else max(model_of(node).radii) + max(node.borders) + FRINGE
            move = _Move(node.box, pairs.there(node), corner)
            if not is_image and not (below := ground(node.parent)).carries(move, self.slack):
                layers.append(_Layer(node, move, FRINGE + model_of(node).outline + shadow_reach(node.shadow)))
                moves[node.id] = move
            elif not is_image:
                moves[node.id] = below
        marks = [
            _Layer(each.node, move, FRINGE, is_mark=True)
            for each in pairs.pictures
            if each.there and not ground(each.node.id).carries(move := _Move(each.here, each.there), self.slack)
        ]
        for node in scene.snapshot.nodes.values():
            is_untracked = (
                node.shown and node.id not in moves and node.id not in pictures and node.box.area < LARGEST_GENERATED
            )
            if node.pseudos and is_untracked and node.box.area:
                move = _Move(node.box, pairs.there(node))
                marks += [_Layer(node, move, 2 * FRINGE, is_mark=True)] * (
                    not ground(node.id).carries(move, self.slack)
                )
        order = {node: place for place, node in enumerate(scene.snapshot.nodes)}
        return sorted([*layers, *marks], key=lambda each: (each.node.stack, order[each.node.id], each.is_mark))

    def _color(self, node: Node) -> Plane | None:
        """None unless its paint is one color."""
        if node.id not in self._flat:
            window = self.scene.window(self.scene.visible(node))
            step = 1 + int((self.scene.owners[window].size / 4000) ** 0.5)
            own = (self.scene.owners[window][::step, ::step] == node.id) & ~self.scene.lettered[window][::step, ::step]
            colors = self.scene.page[window][::step, ::step][own]
            typical = np.median(colors, axis=0) if len(colors) else None
            is_flat = typical is not None and (np.abs(colors - typical).max(axis=1) <= 3).mean() > 0.9
            is_plain = not node.pictured and node.tag not in ("img", "svg", "canvas", "video")
            if is_plain and node.fill[3] == 1 and node.opacity == 1:
                typical = np.array(node.fill[:3])
            self._flat[node.id] = typical if is_plain or is_flat else None
        return self._flat[node.id]

    def _erase(self, box: Box, holder: int | None, only: Plane | None = None) -> None:
        window, ground = self.scene.window(box), self.scene.ground_of(holder)
        where = np.ones(self._sure[window].shape, bool) if only is None else only
        color = self._color(ground)
        is_seen = color is not None and (only is not None or bool((self._under[window] == ground.id).all()))
        if color is not None and is_seen and (bare := self._bare[window]).size:
            filled = cv2.repeat(np.tile(color.astype(np.uint8), (1, bare.shape[1], 1)), len(bare), 1)
            cv2.copyTo(filled, where.view(np.uint8), bare)
        np.copyto(self._sure[window], is_seen, where=where)
        if only is not None:
            np.copyto(self._under[window], ground.id, where=only)

    def _lift(self, layer: _Layer) -> tuple[Window, Pixels, Plane, Plane, Plane]:
        """Take it off the page. Returns where it was, its pixels, what is known of them, their owners, and its own."""
        scene, node = self.scene, layer.node
        box = layer.move.here.grown(layer.rim).within(node.clip.grown(FRINGE))
        window, ground = (
            scene.window(box),
            self.scene.ground_of(node.id if layer.is_mark and not node.media else node.parent),
        )
        owners = self._under[window].copy()
        own = scene.is_among(owners, [node.id, ground.id, *(each.id for each in scene.descendants(node.id))])
        cut = window, self._bare[window].copy(), self._sure[window].copy(), owners, own
        if layer.is_mark and node.media and node.id in self.pairs.edges:
            self._sure[window][own] = False
        else:
            self._erase(box, ground.id, own)
        return cut

    def _paste(self, layer: _Layer, source: Window, pixels: Pixels, sure: Plane, owners: Plane, own: Plane) -> None:
        scene, node, move = self.scene, layer.node, layer.move
        window = scene.window(move.of(move.here.grown(layer.rim).within(node.clip.grown(FRINGE))))
        if not self.known[window].size:
            return
        if not own.size:
            self.known[window] = False
            return
        places, inside = [], []
        for axis, (ours, target) in enumerate(zip(source[::-1], window[::-1], strict=True)):
            here, there = move.knots(axis)
            at = np.interp((np.arange(target.start, target.stop) + 0.5) / scene.ratio, there, here) * scene.ratio
            at = np.floor(at).astype(int) - ours.start
            inside.append((at >= -1) & (at <= ours.stop - ours.start))
            places.append(at.clip(0, ours.stop - ours.start - 1))

        def moved(plane: Plane) -> Plane:
            return np.asarray(plane.take(places[1], axis=0).take(places[0], axis=1))

        ground = self.scene.ground_of(node.id if layer.is_mark and not node.media else node.parent)
        theirs = moved(owners)
        is_rim = (theirs == ground.id) if not (layer.is_mark and ground is node) else np.zeros(theirs.shape, bool)
        is_free = scene.is_among(self.owners[window], [ground.id, node.id])
        if layer.is_mark and (node.id in self.pairs.edges or ground is node):
            where = moved(own) & (self.owners[window] == node.id) & (theirs == node.id)
        else:
            where = moved(own) & (~is_rim | is_free)
        # A pattern behind it stays where it is.
        is_sure = moved(sure) & inside[0] & inside[1][:, None] & (~is_rim | (self._color(ground) is not None))
        cv2.copyTo(moved(pixels), where.view(np.uint8), self.pixels[window])
        np.copyto(self.known[window], is_sure, where=where)
        np.copyto(self.owners[window], theirs, where=where)
        self.known[window][~moved(own) & (theirs != ground.id) & is_free] = False
