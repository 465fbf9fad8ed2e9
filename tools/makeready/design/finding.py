"""Where a comp shows a picture file. Three kinds of guess are tried: by features, by blobs and by the file's size."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import cv2
import numpy as np

from makeready.comp.load import Comp
from makeready.design.overlay import (
    AssetPicture,
    cut,
    directions,
    edge_recall,
    features_of,
    mark_likeness,
    over,
    rim_color,
    settled,
)
from makeready.design.placing import LARGE, Canvas, aligned, is_a_copy, placed
from makeready.imaging.arrays import Plane, resized, scaled
from makeready.imaging.artwork import BUSY_STEP, patches
from makeready.models.design import ShownAsset
from makeready.models.geometry import Box
from makeready.models.reading import TextLine

FEATURE_SCALE, FEWEST_FEATURES, MANY_FEATURES = 0.6, 6, 120
THUMBNAIL = 12
SMALLEST_BLOB, SMALLEST_PHOTO, LARGEST_BLOB = 6, 16, 760
# Blobs that are tried in vain before a file is given up, and the most places that one file is found at.
MOST_MISSES, MOST_PLACES = 5, 60
SAME_MARK, SAME_TINY_MARK = 0.86, 0.93
LEAST_RECALL = 0.3


class Finder:
    def __init__(self, comp: Comp, lines: Sequence[TextLine], features: tuple[Plane, Plane]) -> None:
        self.canvas, self._features = Canvas(comp, lines), features
        self._directions: dict[int, Plane] = {}

    def find(self, picture: AssetPicture) -> list[ShownAsset]:
        found: list[ShownAsset] = []
        tried: list[Box] = []
        for guesses in (self._by_features, self._by_blobs, self._by_size):
            misses = 0
            for guess in guesses(picture) if guesses != self._by_size or not found else ():
                if guesses == self._by_features and is_a_copy(self.canvas, picture, guess):
                    return []
                if any(guess.likeness(each) > 0.4 and guess.overlap(each) > 0.5 * guess.area for each in tried):
                    continue
                is_photo = picture.is_opaque and max(guess.width, guess.height) >= LARGE
                likeness, whole = (
                    (0, guess) if is_photo and guesses != self._by_blobs else self._as_mark(picture, guess)
                )
                if likeness and is_photo:
                    whole = aligned(self.canvas, picture, whole, may_scale=True)
                is_clear = likeness > 0
                if not is_clear and guesses != self._by_blobs:
                    likeness, whole = self._as_large(picture, guess, is_close=guesses == self._by_features)
                tried += [whole] * bool(likeness)
                if likeness and (shown := placed(self.canvas, picture, whole, likeness, is_clear=is_clear)):
                    found.append(shown)
                elif (misses := misses + 1) >= MOST_MISSES:
                    break
        return found[:MOST_PLACES]

    def _as_mark(self, picture: AssetPicture, guess: Box) -> tuple[float, Box]:
        side, canvas = max(guess.width, guess.height), self.canvas
        window = _inked(picture, guess).grown(3).rounded().within(canvas.frame)
        if side > 1.2 * LARGEST_BLOB or min(window.width, window.height) < SMALLEST_BLOB:
            return 0, guess
        zoom = min(1, 64 / (window.area**0.5))
        likeness = mark_likeness(picture, cut(canvas.plain, window, zoom), window, zoom)
        best, whole = settled(likeness, guess, (1 / zoom, 0.5 / zoom, 0.25 / zoom), 0.55)
        if picture.is_opaque and min(whole.width, whole.height) < SMALLEST_PHOTO:
            return 0, guess
        return best * (best >= (SAME_TINY_MARK if side < 14 else SAME_MARK)), whole

    def _as_large(self, picture: AssetPicture, guess: Box, *, is_close: bool) -> tuple[float, Box]:
        window = guess.rounded().within(self.canvas.frame)
        if max(window.width, window.height) < LARGE or min(window.width, window.height) < 16:
            return 0, guess
        zoom = min(1, 180 / window.area**0.5)
        recall = edge_recall(picture, directions(cut(self.canvas.plain, window, zoom)), window, zoom)
        steps = () if is_close else (1 / zoom, 0.4 / zoom)
        best, whole = settled(recall, guess, steps, 0.8 * LEAST_RECALL, ways=2)
        # Features that agree are evidence themselves, and most of the file may be cropped away.
        if best < LEAST_RECALL * (0.5 if is_close else 1):
            return 0, guess
        return best, aligned(self.canvas, picture, whole, may_scale=is_close)

    def _by_features(self, picture: AssetPicture) -> Iterator[Box]:
        """SIFT (Lowe 2004). Each pair of like features votes for one scale and place."""
        if max(picture.size) < LARGE and not picture.is_vector:
            return
        width, (ours, marks) = picture.features()
        if len(ours) < FEWEST_FEATURES or not len(self._features[0]):
            return
        alike = self._features[1] @ marks.T
        nearest, second = np.sqrt(np.maximum(2 - 2 * np.partition(alike, -2, axis=1)[:, :-3:-1], 0)).T
        theirs, ours = self._features[0], ours[alike.argmax(axis=1)]
        kept = (nearest < 0.8 * second) & (np.cos(np.radians(theirs[:, 3] * FEATURE_SCALE - ours[:, 3])) > 0.95)
        order = np.flatnonzero(kept)[np.argsort(nearest[kept])][:600]
        theirs, ours = theirs[order], ours[order]
        while len(ours) >= FEWEST_FEATURES:
            scales = theirs[:, 2] / ours[:, 2]
            steps, spans = (each[:, None, :2] - each[None, :, :2] for each in (theirs, ours))
            astray = np.linalg.norm(steps - scales[:, None, None] * spans, axis=2)
            agree = astray < 3 + 0.1 * np.linalg.norm(steps, axis=2)
            agree &= np.abs(np.log(scales[:, None] / scales)) < 0.25
            members = voters = agree[agree.sum(axis=1).argmax()]
            for reach in (12, 5, 2.5, 1.5, 1.5):
                if len(np.unique(ours[members, :2], axis=0)) < FEWEST_FEATURES:
                    return
                here, there = ours[members, :2], theirs[members, :2]
                spread = here - here.mean(axis=0)
                scale = float((spread * there).sum() / (spread**2).sum())
                x, y = np.median(there - scale * here, axis=0).tolist()
                members = np.linalg.norm(theirs[:, :2] - scale * ours[:, :2] - (x, y), axis=1) < reach * max(
                    1, scale / 2
                )
            if scale > 0:
                yield Box(x=x, y=y, width=scale * width, height=scale * width / picture.aspect)
            theirs, ours = theirs[~(members | voters)], ours[~(members | voters)]

    @cached_property
    def _blobs(self) -> tuple[list[Box], Plane]:
        """Clusters of edges, with and without the words beside them, and a thumbnail of each."""
        canvas, boxes = self.canvas, dict[tuple[float, ...], Box]()
        for step in (BUSY_STEP, 3 * BUSY_STEP):
            _, labels, stats, _ = cv2.connectedComponentsWithStats((canvas.activity > step).astype(np.uint8))
            is_piece = (stats[:, 2:4].max(axis=1) <= LARGEST_BLOB) & (np.arange(len(stats)) > 0)
            is_loose = np.bincount(labels[canvas.written > 0], minlength=len(stats)) < 0.5 * stats[:, 4]
            rough = [Box(x=x, y=y, width=w, height=h) for x, y, w, h in stats[is_piece & is_loose, :4].tolist()]
            is_small = stats[:, 2:4].min(axis=1) <= 100
            for kept, joins in ((is_piece & is_loose & is_small, (3, 10)), (is_piece & is_small, (5, 16))):
                mask = kept[labels]
                rough += [box for join in joins for box in patches(mask, join)]
            boxes |= {each.edges: each for each in rough if 9 <= max(each.width, each.height) <= LARGEST_BLOB}
        tight = {each.edges: each for each in map(self._tightened, boxes.values()) if min(each.width, each.height) >= 4}
        thumbnails = [_thumbnail(canvas.plain[each.slices()]) for each in tight.values()]
        return list(tight.values()), np.array(thumbnails).reshape(-1, THUMBNAIL**2)

    def _tightened(self, box: Box) -> Box:
        patch = self.canvas.plain[box.slices()].astype(np.float32)
        steps = np.abs(patch - rim_color(patch)) @ np.array([0.3, 0.55, 0.15])
        x, y, width, height = cv2.boundingRect((steps > min(24, 0.4 * steps.max())).astype(np.uint8))
        return Box(x=box.x + x, y=box.y + y, width=width, height=height)

    def _by_blobs(self, picture: AssetPicture) -> Iterator[Box]:
        (boxes, thumbnails), ink, layer = self._blobs, picture.ink, picture.reduced(64)
        rows, columns = layer.shape[:2]
        inked = layer[
            Box(x=ink.x * columns, y=ink.y * rows, width=ink.width * columns, height=ink.height * rows).slices()
        ]
        if not (boxes and inked.size):
            return
        looks = [over(inked, np.full(3, level)) for level in (0, 255)]
        if picture.is_solid:
            away = np.hypot(*np.meshgrid(*(np.linspace(-1, 1, side) for side in inked.shape[1::-1]))) > 1
            looks = [looks[0], *(np.where(away[..., None], level, looks[0]) for level in (0, 255))]
        alike = thumbnails @ np.array(list(map(_thumbnail, looks))).T
        aspect = picture.aspect * ink.width / ink.height
        unlike = np.array([abs(np.log(x.width / x.height / aspect)) - 1.5 / min(x.width, x.height) for x in boxes])
        scores = (alike if picture.color is None else np.abs(alike)).max(axis=1) - 2 * np.maximum(unlike - 0.05, 0)
        for place in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 0.45)]:
            box = boxes[place]
            width = (box.width if aspect > 1 else box.height * aspect) / ink.width
            width = max(box.width, box.height * aspect) if picture.is_opaque else width
            height = width / picture.aspect
            x, y = box.center[0] - ink.center[0] * width, box.center[1] - ink.center[1] * height
            yield Box(x=x, y=y, width=width, height=height)

    def _by_size(self, picture: AssetPicture) -> Iterator[Box]:
        """A backdrop has no features and no outline, but is nearly always at its own size, half that, or the page's."""
        frame = self.canvas.frame
        if picture.is_opaque and min(picture.size) > 3 * LARGE and len(picture.features()[1][0]) > MANY_FEATURES:
            return
        widths = [picture.size[0], *[picture.size[0] / 2] * (not picture.is_vector)]
        widths += [frame.width] * (
            picture.size[0] > frame.width / 4 and not 0.99 < picture.size[0] / frame.width < 1.01
        )
        for width in widths:
            whole = Box(x=0, y=0, width=width, height=width / picture.aspect)
            if min(whole.width, whole.height) < 24 or width > 1.5 * frame.width:
                continue
            step = 2 if min(whole.width, whole.height) < 64 else 4 if whole.area < 300**2 else 8
            if step not in self._directions:
                self._directions[step] = directions(scaled(self.canvas.plain, 1 / step))
            ours = directions(picture.drawn(whole, whole, 1 / step))
            # Level and upright edges are everywhere in a page.
            ours[..., 0] *= 0.5
            # A large one may hang over the comp's edge.
            down, across = (side // 2 * (step > 2) for side in ours.shape[:2])
            theirs = cv2.copyMakeBorder(
                self._directions[step], down, down, across, across, cv2.BORDER_CONSTANT, value=0
            )
            if len(ours) <= len(theirs) and ours.shape[1] <= theirs.shape[1]:
                scores = cv2.matchTemplate(theirs, ours, cv2.TM_CCORR)
                for _ in range(2):
                    _, best, _, (x, y) = cv2.minMaxLoc(scores)
                    if best > 0.25 * np.vdot(ours, ours) + 2:
                        yield whole.moved((x - across) * step, (y - down) * step)
                    cv2.circle(scores, (x, y), max(ours.shape) // 2, 0, -1)


def comp_features(comp: Comp) -> tuple[Plane, Plane]:
    """In stretches, since the scale space of a tall comp would take gigabytes."""
    plain, parts = scaled(comp.pixels, 1 / comp.ratio), []
    for top in range(0, len(plain), 1500):
        start = max(0, top - 100)
        points, marks = features_of(scaled(plain[start : top + 1600], FEATURE_SCALE), 4000)
        points = points / FEATURE_SCALE + (0, start, 0, 0)
        own = (top <= points[:, 1]) & (points[:, 1] < top + 1500)
        parts.append((points[own], marks[own]))
    return np.concatenate([each[0] for each in parts]), np.concatenate([each[1] for each in parts])


def _inked(picture: AssetPicture, whole: Box) -> Box:
    ink = picture.ink
    x, y = whole.x + ink.x * whole.width, whole.y + ink.y * whole.height
    return Box(x=x, y=y, width=ink.width * whole.width, height=ink.height * whole.height)


def _thumbnail(patch: Plane) -> Plane:
    cells = resized(patch.astype(np.float32), THUMBNAIL, THUMBNAIL).mean(axis=2).ravel()
    return np.asarray((cells - cells.mean()) / (THUMBNAIL * cells.std() + 1e-3))
