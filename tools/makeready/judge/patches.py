"""Patches of pixels in which the comp plainly differs from the redrawn page."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, blob_edges, channel_step, scaled, strongest
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

MOST_PATCHES = 60
# In CSS pixels: the gap within which patches are one, and the least length of a hairline.
PATCH_GAP, HAIRLINE = 10, 31
# Around a strong edge, a JPEG rings and bleeds by this share of it.
RINGING = 0.25
# Hues bleed by this share of their step, so many pixels far.
BLEEDING, BLEEDING_REACH = 0.5, 12
# In levels: the most that soft paint changes from one pixel to the next but one.
SOFT = 10
RIM = 3
ARTWORK = 100
# A piece of something larger is joined to it along this share of its shorter side.
JOINED = 0.6


@dataclass(frozen=True, eq=False)
class Patch:
    box: Box
    comp: Pixels
    page: Pixels
    mask: Plane
    """The pixels that differ. All three are a little larger than `box`."""
    holder: Node
    """Whose paint the page shows in most of them."""
    flat: float
    """The error of a flat color."""

    @cached_property
    def colors(self) -> tuple[Plane, Plane]:
        """The usual one of the comp's differing pixels, and of the page's."""
        return _median(self.comp, self.mask), _median(self.page, self.mask)

    @cached_property
    def is_flat(self) -> tuple[bool, bool]:
        step = 2 * self.flat + 2
        theirs, ours = (
            bool(cv2.inRange(image, np.ceil(color - step), np.floor(color + step))[self.mask].mean() / 255 > 0.6)
            for image, color in zip((self.comp, self.page), self.colors, strict=True)
        )
        return theirs, ours

    @cached_property
    def is_soft(self) -> bool:
        """Whether both sides change only gently there, as shadows and gradients do."""
        return all(np.quantile(_range(each, 3)[self.mask], 0.85) <= SOFT for each in (self.comp, self.page))

    @property
    def has_outline(self) -> bool:
        return bool((_range(self.comp, 3) > SOFT).sum() > self.box.width)

    @property
    def share(self) -> float:
        """Of its box that differs."""
        return float(self.mask[RIM:-RIM, RIM:-RIM].mean()) if min(self.mask.shape) > 2 * RIM else 1

    @property
    def is_bare(self) -> bool:
        """Whether the page has only its background there."""
        around = np.median(self.page[::2, ::2].reshape(-1, 3), axis=0)
        return self.is_flat[1] and bool(np.abs(around - self.colors[1]).max() <= 2 * self.flat)

    @property
    def stands_alone(self) -> bool:
        """Whether its color ends with it in the comp, as that of a scrap beside a misplaced thing does not."""
        ring = ~self.mask
        ring[1:-1, 1:-1] = False
        own, around = self.colors[0] - self.colors[1], self.comp[ring] - self.colors[1]
        is_alike = around @ own > np.linalg.norm(own) * np.maximum(
            0.9 * np.linalg.norm(around, axis=1), np.linalg.norm(own) / 2
        )
        shorter = min(self.mask.shape) - 2 * RIM
        return bool(is_alike.sum() <= JOINED * shorter) or (shorter > ARTWORK and not self.is_flat[0])


def patches_of(pairs: Pairs, redrawn: Redrawn, tolerance: float) -> Iterator[Patch]:
    """They are sought at no more than one pixel to the CSS pixel."""
    scene, ratio = pairs.scene, max(pairs.scene.ratio, 1)
    comp, page = scaled(scene.comp, 1 / ratio), scaled(redrawn.pixels, 1 / ratio)
    known = scaled(redrawn.known.view(np.uint8) * 255, 1 / ratio) == 255
    wrong, unit = _wrong_pixels(pairs, comp, page, known.view(np.uint8), tolerance), scene.ratio / ratio
    boxes = sorted((Box.from_edges(*each) for each in blob_edges(wrong, join=PATCH_GAP)), key=lambda each: -each.area)

    boxes = [x for x in boxes if pairs.noise.source == "render" or not _is_trim(x, wrong)]

    def patch(box: Box) -> Patch:
        window = box.grown(RIM).slices()
        mask, owners = wrong[window] > 0, redrawn.owners[scene.window(box.grown(RIM).scaled(1 / unit))]
        owners = cv2.resize(owners, mask.shape[::-1], interpolation=cv2.INTER_NEAREST)
        holder = scene.snapshot.nodes[int(np.bincount(owners[mask]).argmax())]
        return Patch(box.scaled(1 / unit), comp[window], page[window], mask, holder, pairs.noise.flat)

    found = [x for x in map(patch, boxes[:MOST_PATCHES]) if x.mask.sum() >= pairs.noise.patch * unit**2]
    for _, group in groupby(sorted(found, key=lambda each: each.holder.id), key=lambda each: each.holder):
        own = list(group)
        # A photograph that is lost or moved differs in many places, and so does a control that is drawn otherwise.
        holder, total = own[0].holder, sum(each.box.area for each in own)
        whole = Box.around(each.box for each in own)
        is_lost = not (own[0].is_flat[0] or own[0].is_soft) and total > whole.area / 4
        is_photo = model_of(scene.backdrop_of(holder.id)).picture or holder.media or is_lost
        is_one = len(own) > 2 and ((is_photo and total > ARTWORK**2) or holder.box.area < 4 * ARTWORK**2)
        yield from [patch(whole.scaled(unit))] if is_one else own


def _is_trim(box: Box, picture: Plane) -> bool:
    """A stretch of an export's outermost pixels, which are blended with what lies around the frame."""
    rows, columns = picture.shape
    is_in_row = box.height <= 1 and box.y in (0, rows - 1) and box.width < columns / 2
    return is_in_row or (box.width <= 1 and box.x in (0, columns - 1) and box.height < rows / 2)


def _wrong_pixels(pairs: Pairs, comp: Pixels, page: Pixels, known: Plane, tolerance: float) -> Plane:
    noise, wrong = pairs.noise, np.zeros(comp.shape[:2], np.uint8)
    slack = int(tolerance + noise.edge + 0.5) if noise.source != "render" or tolerance else int(pairs.has_moved)
    steps, side = channel_step(comp, page), 2 * slack + 1
    # Most of a page is flat and right, and is not looked at again.
    apart = ((steps > noise.shade) & (known > 0)).view(np.uint8) * 255
    for edges in blob_edges(cv2.resize(apart, (0, 0), fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA) > 6, join=4):
        window = Box.from_edges(*edges).scaled(8).grown(16).slices()
        theirs, ours, sure = comp[window], page[window], known[window]
        if noise.source != "render":
            theirs, ours = cv2.GaussianBlur(theirs, (3, 3), 0), cv2.GaussianBlur(ours, (3, 3), 0)
        bleeding = _bleeding(theirs, ours, sure) if pairs.scene.compression.jpeg and noise.source != "render" else None
        beyond = _past(bleeding, lambda x, y: cv2.max(_beyond(x, y, side), _beyond(y, x, side)), theirs, ours)
        ringing = RINGING * _range(ours, side) if pairs.scene.compression.jpeg else 0
        wrong[window] |= (beyond > noise.step + ringing) & (cv2.erode(sure, _square(side)) > 0)
        # A tint is too faint for that, but is wide.
        faint = (beyond > noise.shade) & (sure > 0) & (cv2.max(_range(theirs, 3), _range(ours, 3)) < noise.step)
        wrong[window] |= _opened(faint, 5, 5)
        # So is a hairline, which is long, and shows where the other picture has nothing at all.
        plain = _past(bleeding, lambda x, y: strongest(cv2.absdiff(x, y)), comp[window], page[window])
        lined = (plain > noise.shade + 2) & (cv2.min(_range(theirs, 9), _range(ours, 9)) < noise.shade)
        lined &= (sure > 0) & (_opened(lined, 5, 5) == 0)
        wrong[window] |= _opened(lined, 1, HAIRLINE) | _opened(lined, HAIRLINE, 1)
    return wrong


def _bleeding(theirs: Pixels, ours: Pixels, known: Plane) -> Plane:
    """An export may have been through a far harsher JPEG than its last, which smears hues but keeps luma."""
    hues, own = (cv2.subtract(x, cv2.merge([_gray(x)] * 3), dtype=cv2.CV_16S) for x in (theirs, ours))
    # The comp's words bleed too, and the redrawn page has none.
    cv2.copyTo(own, known, hues)
    return (BLEEDING * _range(hues, 2 * BLEEDING_REACH + 1)).clip(0, 255).astype(np.uint8)


def _past(bleeding: Plane | None, steps: Callable[[Pixels, Pixels], Plane], theirs: Pixels, ours: Pixels) -> Plane:
    """The `steps` between the two that no bleeding accounts for."""
    if bleeding is None:
        return steps(theirs, ours)
    return cv2.max(steps(_gray(theirs), _gray(ours)), cv2.subtract(steps(theirs, ours), bleeding))


def _gray(image: Pixels) -> Plane:
    return cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)


def _median(image: Pixels, mask: Plane) -> Plane:
    """By counting, since a patch may be the whole page."""
    counts = [np.bincount(channel[mask]).cumsum() for channel in cv2.split(image)]
    return np.array([np.searchsorted(each, [(each[-1] + 1) // 2, each[-1] // 2 + 1]).mean() for each in counts])


def _square(side: int) -> Plane:
    return np.ones((side, side), np.uint8)


def _opened(mask: Plane, rows: int, columns: int) -> Plane:
    """What of `mask` is at least so large."""
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((rows, columns), np.uint8), borderValue=0)


def _range(image: Pixels, side: int) -> Plane:
    """How far the colors near each pixel lie apart."""
    return strongest(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, _square(side)))


def _beyond(one: Pixels, other: Pixels, side: int) -> Plane:
    """How far each pixel of `one` is from all that `other` has near its place."""
    lightest, darkest = cv2.dilate(other, _square(side)), cv2.erode(other, _square(side))
    return strongest(cv2.max(cv2.subtract(one, lightest), cv2.subtract(darkest, one)))
