"""Where the comp has the edges of each box that the page paints."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from makeready.imaging.arrays import Pixels, Plane, scaled
from makeready.match.pixel_error import Photo, PixelError
from makeready.match.placing import PlacedWord
from makeready.match.templates import Matcher, TemplateMatch
from makeready.models.geometry import Box
from makeready.page.snapshot import Node, Snapshot

FAINTEST_EDGE = 5
PROBES = 17
LOST = math.inf
NEAR = 24
# What counts against an edge that would take a neighbor's words into the box.
PAST_A_NEIGHBOR = 0.6
SAME_PICTURE = 0.92
# An icon this alike, right where it is expected, is the same one drawn by another hand.
REDRAWN = 0.65
LARGEST_PICTURE = 400
LARGEST_ICON = 130
ZOOMS = (0.6, 0.67, 0.75, 0.8, 0.86, 0.93, 1.08, 1.16, 1.25, 1.33, 1.5, 1.67)
Shifts = dict[int, float]
"""How far each side (0 left, 1 top, 2 right, 3 bottom) must move. A side that cannot be found is left out."""


class BoxFinder:
    def __init__(
        self, snapshot: Snapshot, placed: Mapping[int, PlacedWord], metric: PixelError, shot: Photo, matcher: Matcher
    ) -> None:
        self.snapshot, self.placed, self.metric, self.shot, self.matcher = snapshot, placed, metric, shot, matcher
        self.page = scaled(shot.pixels, 1 / matcher.ratio)
        self.pictures: dict[int, TemplateMatch] = {}
        """Icons and images that were recognized."""
        self.lost: set[int] = set()
        """Boxes with more edges that the comp lacks than that it has."""

    def is_picture(self, node: Node) -> bool:
        wordless = node.id not in self.snapshot.words_within and node.id not in self.snapshot.children
        graphic = node.tag in ("img", "svg", "canvas", "video")
        return node.shown and (graphic or (wordless and (node.pictured or bool(node.pseudos))))

    def find_all(self) -> dict[int, Shifts]:
        found = {}
        for node in self.snapshot.nodes.values():
            if node.box.overlap(self.matcher.frame) >= 9 and (node.paints or self.is_picture(node)):
                # Where the box and all around it are right already, no word that went astray may say otherwise.
                stays = self.metric.is_same(self.shot, node.box.grown(24))
                guess = [0.0] * 4 if stays else likely_shifts(self.snapshot, self.placed, node)
                shifts = (self._by_shape(node, guess) if self.is_picture(node) else {}) or self._by_edges(node, guess)
                if shifts:
                    found[node.id] = shifts
        doubtful = self._unlike_their_twins(found)
        self.lost |= doubtful
        return {node: shifts for node, shifts in found.items() if node not in doubtful}

    def _unlike_their_twins(self, found: Mapping[int, Shifts]) -> set[int]:
        """Bare boxes that are alike on the page are alike in the comp. Other edges belong to pictures in them."""
        kinds: dict[object, dict[int, tuple[int, int] | None]] = {}
        for node in (x for x in self.snapshot.nodes.values() if x.id in found or x.id in self.lost):
            if node.id not in self.snapshot.words_within and node.id not in self.pictures:
                sides = found.get(node.id, {})
                growth = (round(sides[2] - sides[0]), round(sides[3] - sides[1])) if len(sides) == 4 else None
                kinds.setdefault((node.tag, node.classes, node.box.width, node.box.height), {})[node.id] = growth
        doubtful = set()
        for twins in (each for each in kinds.values() if len(each) > 2):
            ((usual, count),) = Counter(twins.values()).most_common(1)
            if usual != (0, 0):
                is_agreed = usual is not None and 2 * count > len(twins)
                moved = {node for node in twins if any(found.get(node, {}).values())}
                doubtful |= {node for node in moved if not is_agreed or twins[node] != usual}
        return doubtful

    def _by_shape(self, node: Node, guess: list[float]) -> Shifts:
        box = node.box
        found = self._recognize(box, (guess[0], guess[1])) if self.matcher.has_marks(box) else None
        if found is None:
            return {}
        self.pictures[node.id] = found
        across, down = (found.zoom - 1) * box.width / 2, (found.zoom - 1) * box.height / 2
        return {0: found.dx - across, 1: found.dy - down, 2: found.dx + across, 3: found.dy + down}

    def _recognize(self, box: Box, near: tuple[float, float]) -> TemplateMatch | None:
        """Close to where its words went first: further off, a twin is often just the next row's icon."""
        if abs(near[0]) + abs(near[1]) < 12 and self.metric.is_same(self.shot, box):
            return TemplateMatch(0, 0, 1)
        if box.area > LARGEST_PICTURE**2:
            return None
        is_icon = max(box.width, box.height) <= LARGEST_ICON
        patch, close = box.grown(is_icon), 4 + min(box.width, box.height) / 4
        nearby = self.matcher.find(patch, near, close)
        if nearby and nearby.is_twin:
            return nearby
        others = [self.matcher.find(patch, near, 2 * close, zoom) for zoom in ZOOMS if is_icon]
        others += [
            self.matcher.find(patch, (0, 0), 4),
            self.matcher.find(patch, near, 20 if nearby and nearby.likeness > REDRAWN else 60),
        ]
        best = max(filter(None, others), key=lambda each: each.likeness - 0.02 * (each.zoom != 1), default=None)
        if best and best.likeness >= max(SAME_PICTURE, nearby.likeness + 0.04 if nearby else 0):
            return best
        return nearby if nearby and nearby.likeness >= (REDRAWN if is_icon else SAME_PICTURE) else None

    def _by_edges(self, node: Node, guess: list[float]) -> Shifts:
        if not node.paints:
            return {}
        words = [self.placed[each.id] for each in self.snapshot.words_within.get(node.id, []) if each.id in self.placed]
        inside = [each.there for each in words if each.ink.overlap(node.box) > 0.95 * each.ink.area]
        held = Box.around(inside).edges if inside else None
        fences = self._fences(node, held) if held else [-math.inf, -math.inf, math.inf, math.inf]
        shifts: Shifts = {}
        lost = 0
        # Top and bottom first: wide boxes are found by those, and they tell where to look for the others.
        for side in (1, 3, 0, 2):
            moves = [shifts.get(each, guess[each]) for each in range(4)]
            between = held[side] if held else None, fences[side]
            shift = self._edge(node, side, moves, *between, rounded=node.radius != "0px")
            if shift == LOST and node.radius == "0px":
                # The comp's box may be a pill, whose side is straight only in the middle.
                curved = self._edge(node, side, moves, *between, rounded=True)
                shift = curved if curved is not None and abs(curved - guess[side]) <= 1 else LOST
            if shift == LOST:
                lost += 1
            elif shift is not None:
                shifts[side] = shift
        for first, size in ((0, node.box.width), (1, node.box.height)):
            found = [side for side in (first, first + 2) if side in shifts]
            # No box is inside out, so the edge that lies further from its guess is another box's.
            if found and size + shifts.get(first + 2, guess[first + 2]) - shifts.get(first, guess[first]) <= 0:
                del shifts[max(found, key=lambda side: abs(shifts[side] - guess[side]))]
                lost += 1
        if lost <= len(shifts):
            return shifts
        self.lost.add(node.id)
        # A like edge far off belongs to something else.
        return {side: shift for side, shift in shifts.items() if min(abs(shift), abs(shift - guess[side])) <= NEAR}

    def _fences(self, node: Node, held: Sequence[float]) -> list[float]:
        """On each side of an element's words, where the comp has the next word that the page has outside its box."""
        here, there = self._word_edges
        box = np.array(node.box.edges)
        others = there[((here[:, :2] >= box[2:]) | (here[:, 2:] <= box[:2])).any(axis=1)]
        before, after = [], []
        for axis in (0, 1):
            level = others[(others[:, 1 - axis] < held[3 - axis]) & (others[:, 3 - axis] > held[1 - axis])]
            before.append(level[level[:, axis + 2] <= held[axis], axis].max(initial=-math.inf))
            after.append(level[level[:, axis] >= held[axis + 2], axis + 2].min(initial=math.inf))
        return [*before, *after]

    @cached_property
    def _word_edges(self) -> tuple[Plane, Plane]:
        words = self.placed.values()
        return np.array([each.ink.edges for each in words]), np.array([each.there.edges for each in words])

    def _edge(
        self, node: Node, side: int, moves: list[float], held: float | None, fence: float, *, rounded: bool
    ) -> float | None:
        """None if the page does not show the edge, and LOST if only the comp does not."""
        edges, along = node.box.edges, 1 - side % 2
        page, comp = (each if side % 2 else each.swapaxes(0, 1) for each in (self.page, self.metric.plain))
        at = round(edges[side])
        if (
            not 2 <= at <= len(page) - 2
            or abs(np.clip(at, node.clip.edges[side % 2], node.clip.edges[side % 2 + 2]) - at) > 1
        ):
            return None
        ours = _probes(edges[along], edges[along + 2], page.shape[1], rounded)
        theirs = _probes(edges[along] + moves[along], edges[along + 2] + moves[along + 2], page.shape[1], rounded)
        if ours is None or theirs is None:
            return None
        window = page[np.ix_(np.clip(np.arange(at - 3, at + 3), 0, len(page) - 1), ours)]
        profile = _steps(window)
        if profile[2] < FAINTEST_EDGE:
            return None
        guess, outward = moves[side], 1 if side >= 2 else -1
        if (
            abs(guess) < 0.5
            and outward * (at - fence) < 0
            and np.abs(comp[at - 2 : at + 2, ours].astype(int) - window[1:5]).max() <= self.metric.noise
        ):
            return 0
        reach = round(max(40, 2.5 * (edges[side % 2 + 2] - edges[side % 2])))
        low, high = at + round(min(guess, 0)) - reach, at + round(max(guess, 0)) + reach
        if held is not None:
            low, high = (low, min(high, round(held) + 1)) if side < 2 else (max(low, round(held) - 1), high)
        low, high = max(low, 1), min(high, len(comp) - 1)
        if high < low:
            return None
        strip = comp[np.ix_(np.clip(np.arange(low - 3, high + 3), 0, len(comp) - 1), theirs)]
        profiles = np.lib.stride_tricks.sliding_window_view(_steps(strip), 5)
        colors, own = _middle(strip), _middle(window)
        shape = np.abs(np.sqrt(profiles) - np.sqrt(profile)).sum(axis=1) / (
            np.sqrt(profiles).sum(axis=1) + np.sqrt(profile).sum()
        )
        tint = (
            sum(
                np.minimum(np.abs(colors[row : row + len(profiles)] - own[row]).max(axis=1) / 60, 1)
                for row in (1, 2, 3, 4)
            )
            / 4
        )
        offsets = np.arange(low, high + 1) - at
        strays = np.minimum(np.abs(offsets - guess), np.abs(offsets) + 2)
        costs = shape + 0.6 * tint + 0.07 * np.log1p(strays / 2) + 9 * (profiles[:, 2] < 0.6 * FAINTEST_EDGE)
        costs += PAST_A_NEIGHBOR * (outward * (at + offsets - fence) >= 0)
        best = int(costs.argmin())
        return float(offsets[best]) if costs[best] < 0.85 else LOST


def likely_shifts(snapshot: Snapshot, placed: Mapping[int, PlacedWord], node: Node) -> list[float]:
    """Each side probably moves as the word nearest to it does."""
    for holder in snapshot.lineage(node.id):
        words = [placed[each.id] for each in snapshot.words_within.get(holder.id, []) if each.id in placed]
        if words and holder is node:
            first, last = min(words, key=lambda each: each.ink.x), max(words, key=lambda each: each.ink.right)
            if all(each.exact and each.dx == first.dx for each in words):
                left = right = first.dx
            else:
                left = min(each.there.x for each in words) - first.ink.x
                right = max(each.there.right for each in words) - last.ink.right
            top, bottom = min(words, key=lambda each: each.ink.y), max(words, key=lambda each: each.ink.bottom)
            return [left, top.dy, right, bottom.dy]
        if words:
            nearest = min(words, key=lambda each: _distance(each.ink, node.box))
            return [nearest.dx if nearest.exact else nearest.there.x - nearest.ink.x, nearest.dy] * 2
    return [0, 0, 0, 0]


def _probes(start: float, end: float, limit: int, rounded: bool) -> Plane | None:
    """Places along an edge, clear of its corners."""
    margin = (end - start) * (0.36 if rounded and end - start < 130 else 0.12)
    start, end = max(start + margin, 0), min(end - margin, limit) - 1
    return np.linspace(start, end, PROBES).round().astype(int) if end >= start else None


def _steps(strip: Pixels) -> Plane:
    """For each boundary between rows, a step that most probes see. Text crosses too few of them to count."""
    steps = np.abs(np.diff(strip.astype(np.int16), axis=0)).max(axis=2)
    return np.asarray(np.sort(steps, axis=1)[:, PROBES // 4], np.float32)


def _middle(strip: Pixels) -> Plane:
    return np.asarray(np.sort(strip, axis=1)[:, PROBES // 2], np.float32)


def _distance(one: Box, other: Box) -> float:
    return max(one.x - other.right, other.x - one.right, 0) + 2 * max(one.y - other.bottom, other.y - one.bottom, 0)
