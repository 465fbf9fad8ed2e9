"""Find the page's pictures in the comp by their own pixels: images, background images, bullets and icons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import cv2
import numpy as np

from makeready.imaging.arrays import Plane, blob_edges
from makeready.imaging.registration import Pose, Template, sampled, search, softened
from makeready.judge.pairing.stencils import find_stencil
from makeready.judge.scene import Scene, is_veil, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

PICTURE_TAGS = ("img", "svg", "canvas", "video", "iframe", "object", "embed")
# Larger pictures are compared at a reduced size. The first is for finding, the second for measuring.
COARSE_SIDE, FINE_SIDE = 40, 200
TWIN, SAME_PICTURE, LIKE_PICTURE = 0.998, 0.94, 0.8
ZOOMS = (0.9, 1.1, 0.8, 1.22, 0.72, 1.36, 0.64, 1.52, 0.56, 1.7, 0.48, 2, 0.4, 2.5, 0.32, 3.1)
# The least step, in levels, that is a mark's outline, and the gap within which its pieces are one mark.
OUTLINE_STEP, MARK_GAP = 5, 6
MOST_MARKS = 8
LARGEST_ICON = 64


@dataclass(frozen=True, eq=False)
class Picture:
    node: Node
    part: Literal["image", "background", "generated"]
    here: Box
    """What shows of it. For a transparent image or a mark, around its ink."""
    there: Box | None = None
    """Where those pixels are in the comp. None if they were not found."""
    likeness: float = 0
    errors: tuple[float, float] = (0, 0)
    is_stencil: bool = False
    """It was found by its shape alone, since other things show through it in the comp."""

    @property
    def shifts(self) -> list[float]:
        return [one - other for one, other in zip((self.there or self.here).edges, self.here.edges, strict=True)]

    @property
    def is_doubtful(self) -> bool:
        """Whether it was not found, or only roughly and out of shape."""
        if not self.there:
            return True
        stretch = self.there.width * self.here.height / (self.there.height * self.here.width)
        return self.likeness < SAME_PICTURE and abs(stretch - 1) > 0.15

    def rim(self, side: int) -> float:
        """How much further its element's side moves than its ink's, since the file's own blank is scaled too."""
        axis, shifts = side % 2, self.shifts
        grown = (shifts[axis + 2] - shifts[axis]) / (self.here.width, self.here.height)[axis]
        inset = (model_of(self.node).padding[side] + self.node.borders[side]) * (1 if side > 1 else -1)
        return (self.node.box.edges[side] - inset - self.here.edges[side]) * grown * (abs(grown) > 0.08)


def pictures_of(scene: Scene) -> Iterator[Picture]:
    for node in scene.snapshot.nodes.values():
        model, box = model_of(node), scene.visible(node).within(scene.frame)
        if not node.shown or node.opacity < 0.05 or min(box.width, box.height) < 2 or scene.is_ignored(box):
            continue
        if node.tag in PICTURE_TAGS:
            if marks := _marks(scene, node, box):
                ink = Box.around(marks)
                yield Picture(node, "image", box if ink.area > 0.85 * box.area else ink)
        elif node.pictured and model.picture:
            marks = _marks(scene, node, box)
            # Pieces that other things cut apart are not marks of their own.
            is_cut = any(not own_pixels(scene, node, each.grown(5).within(box)).all() for each in marks)
            is_one = is_cut or len(marks) > MOST_MARKS or (marks and marks[0].area > 0.1 * box.area)
            whole = [Box.around(marks)] if is_one and marks else marks
            yield from (Picture(node, "background", each) for each in whole)
        elif (node.pseudos or model.has_marker) and not node.pictured and node is not scene.canvas:
            # A list's marker hangs outside its item.
            reach = Box.from_edges(box.x - 2 * node.font.size * model.has_marker, *box.edges[1:])
            marks = _marks(scene, node, reach.within(scene.frame))
            apart = [each for each in marks if each.right <= box.x or _is_apart(scene, each)]
            yield from (Picture(node, "generated", each) for each in apart[:2] if max(each.width, each.height) < 200)


def _is_apart(scene: Scene, mark: Box) -> bool:
    """What touches words is a piece of something behind them."""
    return not scene.lettered[scene.window(mark.grown(3))].any()


def own_pixels(scene: Scene, node: Node, box: Box, *, with_ground: bool = False) -> Plane:
    """A mask of what in `box` is neither words nor another element that lies over it."""
    window = scene.window(box)
    behind = [each.id for each in scene.snapshot.lineage(node.id)] + [scene.canvas.id]
    # A picture shows through a veil.
    veils = [x.id for x in scene.painters if x.box.overlap(box) > 0.3 * box.area and is_veil(x)]
    owners = [node.id, *veils, *behind * with_ground] if node.media or node.pictured else behind
    return scene.is_among(scene.owners[window], owners) & ~scene.lettered[window]


def _marks(scene: Scene, node: Node, box: Box) -> list[Box]:
    """The patches of detail in an element's own paint, largest first."""
    window, ratio = scene.window(box), scene.ratio
    plane = scene.page_luma[window]
    if min(plane.shape) < 2:
        return []
    outlines = cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > OUTLINE_STEP
    outlines &= cv2.erode(own_pixels(scene, node, box).astype(np.uint8), np.ones((5, 5), np.uint8)) > 0
    if node.tag not in PICTURE_TAGS:
        outlines &= _clear_of_boxes(scene, node, box)
    left, top = window[1].start, window[0].start
    boxes = [
        Box.from_edges(*(each / ratio for each in (left + x0, top + y0, left + x1, top + y1)))
        for x0, y0, x1, y1 in blob_edges(outlines, join=round(MARK_GAP * ratio))
    ]
    return sorted((each for each in boxes if min(each.width, each.height) >= 4), key=lambda each: -each.area)


def _clear_of_boxes(scene: Scene, node: Node, box: Box) -> Plane:
    """A mask without the outlines of this and other boxes, which are measured as such."""
    rows, columns = scene.window(box)
    clear = np.ones((rows.stop - rows.start, columns.stop - columns.start), bool)
    for each in (x for x in scene.painters[1:] if x.box.grown(3).overlap(box)):
        own = each.box.moved(-columns.start / scene.ratio, -rows.start / scene.ratio)
        inner = own.grown(-max(each.borders) - 3 - 0.3 * max(model_of(each).radii)).slices(scene.ratio)
        kept = clear[inner].copy()
        clear[own.grown(3).slices(scene.ratio)] = False
        clear[inner] = kept
    return clear


def find_picture(scene: Scene, picture: Picture, guesses: Sequence[Sequence[float]]) -> Picture:
    """Each guess has a shift for all four sides."""
    finder = _Finder(scene, picture)
    if not finder.has_detail:
        return picture
    starts = [finder.pose_of(guess) for guess in dict.fromkeys(map(tuple, guesses))]
    best = max(map(finder.as_it_is, starts), key=lambda each: each.likeness)
    if best.likeness >= TWIN:
        return finder.placed(best)
    if best.likeness < SAME_PICTURE and (there := find_stencil(scene, picture.node, guesses[0])):
        return replace(picture, here=picture.node.box, there=there, likeness=LIKE_PICTURE, is_stencil=True)
    best = Pose(0, 0)
    for pose in finder.candidates(starts):
        best = max(best, pose, key=lambda each: each.likeness - 0.02 * (each is pose and best.likeness > 0))
        # One bullet is as good as another, so the nearest must do.
        if best.likeness >= (LIKE_PICTURE if picture.part == "generated" else SAME_PICTURE):
            break
    # Moved by whole pixels and no more, if that fits as well.
    if (rigid := finder.as_it_is(best)).likeness >= best.likeness - 0.05 * (1 - best.likeness) - 0.0005:
        best = replace(rigid, errors=best.errors)
    is_zoomed = max(abs(best.across - 1), abs(best.down - 1)) > 0.15 and picture.part != "image"
    return finder.placed(best) if best.likeness >= (SAME_PICTURE + 0.02 if is_zoomed else LIKE_PICTURE) else picture


class _Finder:
    def __init__(self, scene: Scene, picture: Picture) -> None:
        self.scene, self.picture = scene, picture
        here = picture.here
        # A small mark is known by its outline, and a photograph by its inside.
        self.is_small = max(here.width, here.height) < LARGEST_ICON and not any(model_of(picture.node).radii)
        rim = 0.3 * max(model_of(picture.node).radii) + 2 if picture.part == "image" else 0
        self.box = here.grown(2 if self.is_small or (here != picture.node.box and not rim) else -rim).within(
            scene.frame
        )
        rows, columns = self.window = scene.window(self.box)
        self.home = Pose((columns.start + columns.stop) / 2, (rows.start + rows.stop) / 2)
        self.patch = scene.page_luma[self.window]
        self.mask = own_pixels(scene, picture.node, self.box, with_ground=self.is_small)
        self.has_detail = min(self.patch.shape) >= 4 and self.mask.mean() > 0.15 and self.patch[self.mask].std() > 1

    def pose_of(self, shifts: Sequence[float]) -> Pose:
        here, ratio = self.picture.here, self.scene.ratio
        across, down = (max(0.2, 1 + (shifts[x + 2] - shifts[x]) / s) for x, s in enumerate((here.width, here.height)))
        x, y = ((shifts[axis] + shifts[axis + 2]) / 2 * ratio for axis in (0, 1))
        return Pose(self.home.x + x, self.home.y + y, across, down)

    def as_it_is(self, near: Pose) -> Pose:
        """At its own size, on the whole pixel that is nearest to `near`."""
        pose = Pose(self.home.x + round(near.x - self.home.x), self.home.y + round(near.y - self.home.y))
        step = 1 + int((self.patch.size / 40_000) ** 0.5)
        mask = self.mask[::step, ::step]
        ours, theirs = (
            x[::step, ::step][mask] for x in (self.patch, sampled(self.scene.comp_luma, pose, self.patch.shape))
        )
        is_flat = min(ours.std(), theirs.std()) < 0.5
        return replace(pose, likeness=0 if is_flat else abs(float(np.corrcoef(ours, theirs)[0, 1])))

    def candidates(self, starts: Sequence[Pose]) -> Iterator[Pose]:
        """From the cheap to the dear: as guessed, nearby, at other sizes, and anywhere."""
        ratio, size = self.scene.ratio, max(self.patch.shape)
        plain = list(dict.fromkeys([*starts, *(Pose(each.x, each.y) for each in starts)]))
        yield from (self._refined(self._coarse(each, 4 * ratio) or each) for each in plain)
        reach = 24 * ratio if self.picture.part == "generated" else 100 * ratio + 0.4 * size
        x, y = starts[0].x, starts[0].y
        if self.picture.part == "image":
            # Down, it moves with its neighbors. Across, it may as well have stayed.
            x, reach = (x + self.home.x) / 2, reach + abs(x - self.home.x) / 2
        if found := self._coarse(Pose(x, y), reach):
            yield self._refined(found)
        if size > 14 * ratio:
            zooms = ZOOMS if self.picture.part == "image" or size > LARGEST_ICON * ratio else ZOOMS[:8]
            zoomed = [found for zoom in zooms if (found := self._coarse(Pose(x, y, zoom, zoom), reach))]
            yield from map(self._refined, sorted(zoomed, key=lambda each: -each.likeness)[:2])
        if self.picture.part == "image" and (found := self._coarse(self.home, 1500 * ratio)):
            anywhere = self._refined(found)
            yield from [anywhere] * (anywhere.likeness >= SAME_PICTURE)

    def _reduced(self, around: Pose, reach: float, factor: float) -> tuple[Plane, int, int]:
        """The comp near `around` at a reduced size, and its corner."""
        rows, columns = self.patch.shape
        across, down = columns * around.across / 2 + reach, rows * around.down / 2 + reach
        height, width = self.scene.comp_luma.shape
        left, top = (
            int(min(max(0, x), size - 8)) for x, size in ((around.x - across, width), (around.y - down, height))
        )
        crop = self.scene.comp_luma[
            top : max(top + 8, int(around.y + down)), left : max(left + 8, int(around.x + across))
        ]
        return _shrunk(crop, factor), left, top

    @cached_property
    def _middle(self) -> Plane:
        """What another crop would keep of the patch."""
        trim = 0 if self.is_small or self.picture.here.area < 0.5 * self.picture.node.box.area else 0.15
        top, left = (round(trim * each) for each in self.patch.shape)
        filled = np.where(self.mask, self.patch, self.patch[self.mask].mean())
        return filled[top : len(filled) - top, left : filled.shape[1] - left]

    def _coarse(self, start: Pose, reach: float) -> Pose | None:
        rows, columns = self.patch.shape
        factor = min(1, max(COARSE_SIDE / (rows * columns * start.across * start.down) ** 0.5, 8 / min(rows, columns)))
        image, left, top = self._reduced(start, reach + 2 / factor, factor)
        local = Pose((start.x - left) * factor, (start.y - top) * factor, start.across * factor, start.down * factor)
        found = search(self._middle, image, local, (reach * factor + 1,) * 2)
        return found and Pose(left + found.x / factor, top + found.y / factor, start.across, start.down, found.likeness)

    def _refined(self, pose: Pose) -> Pose:
        side = (self.patch.size) ** 0.5
        for factor in dict.fromkeys(
            min(1, max(each / side, 6 / min(self.patch.shape))) for each in (COARSE_SIDE, FINE_SIDE)
        ):
            patch = _shrunk(self.patch, factor)
            mask = _shrunk(self.mask.astype(np.float32), factor) > 0.98
            if mask.sum() < 12:
                continue
            # Rounding the patch's size moves its middle.
            x, y = ((patch.shape[1 - axis] / factor - self.patch.shape[1 - axis]) / 2 for axis in (0, 1))
            image, left, top = self._reduced(pose, 8 / factor + 0.1 * side, factor)
            start = Pose((pose.x + x - left) * factor, (pose.y + y - top) * factor, pose.across, pose.down)
            fit = Template(patch, mask).fit(image, start)
            errors = fit.errors[0] / factor, fit.errors[1] / factor
            pose = Pose(left + fit.x / factor - x, top + fit.y / factor - y, fit.across, fit.down, fit.likeness, errors)
        return pose

    def placed(self, pose: Pose) -> Picture:
        ratio, here = self.scene.ratio, self.picture.here
        left, right = ((pose.x + (x * ratio - self.home.x) * pose.across) / ratio for x in here.edges[::2])
        top, bottom = ((pose.y + (y * ratio - self.home.y) * pose.down) / ratio for y in here.edges[1::2])
        # What fits badly, such as a transparent picture over another part of a photograph, is only roughly placed.
        rough = max(0, 0.97 - pose.likeness) * 0.8
        errors = pose.errors[0] / ratio + rough * here.width, pose.errors[1] / ratio + rough * here.height
        there = Box.from_edges(left, top, right, bottom)
        return Picture(self.picture.node, self.picture.part, here, there, pose.likeness, errors)


def _shrunk(plane: Plane, factor: float) -> Plane:
    if factor == 1:
        return plane
    if min(plane.shape) * factor < 1:
        return plane[:1, :1]
    return softened(cv2.resize(plane, (0, 0), fx=factor, fy=factor, interpolation=cv2.INTER_AREA), 0.6)
