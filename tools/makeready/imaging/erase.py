"""Take lettering and controls off a picture."""

from collections.abc import Iterable

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane
from makeready.imaging.color import from_hex
from makeready.imaging.ink import find_ink
from makeready.models.geometry import Box
from makeready.models.reading import TextLine

# A trace of words has this share of their contrast, and this correlation with them.
LINGERING_STRENGTH = 0.25
LINGERING_LIKENESS = 0.6


def disk(radius: float) -> Plane:
    side = 2 * max(1, round(radius)) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def widened(mask: Plane, radius: float) -> Plane:
    return cv2.dilate(mask.astype(np.uint8), disk(radius))


def box_mask(shape: tuple[int, ...], boxes: Iterable[Box], ratio: float = 1) -> Plane:
    mask = np.zeros(shape[:2], np.uint8)
    for box in boxes:
        mask[box.slices(ratio)] = 1
    return mask


def lettering_mask(image: Pixels, lines: Iterable[TextLine], ratio: float = 1) -> Plane:
    """The strokes of `lines` with their fringe. Small words are masked whole, since little shows between strokes."""
    mask = np.zeros(image.shape[:2], np.uint8)
    for line in lines:
        fringe = 2 + 0.04 * line.box.height
        if line.box.height < 28:
            mask[line.box.grown(fringe).slices(ratio)] = 1
            continue
        for word in line.words:
            window = word.box.grown(0.25 * line.box.height).slices(ratio)
            if ink := find_ink(image[window], from_hex(word.color)):
                own, (rows, columns) = np.zeros_like(mask[window]), word.box.grown(2).slices(ratio)
                own[_within(rows, window[0]), _within(columns, window[1])] = 1
                mask[window] |= widened(own * (ink.coverage > 0.3), fringe * ratio)
            else:
                mask[word.box.grown(fringe).slices(ratio)] = 1
    return mask


def _within(inner: slice, outer: slice) -> slice:
    return slice(max(0, inner.start - outer.start), inner.stop - outer.start)


def filled(image: Pixels, mask: Plane) -> Pixels:
    """`image` with the masked pixels blended in from their surroundings, coarse to fine (pull-push)."""
    if not mask.any() or mask.all():
        return image
    known, holes, result = (mask == 0).astype(np.float32), mask > 0, image.copy()
    # A channel at a time: a tall comp's floats run to hundreds of megabytes.
    for channel in range(image.shape[2]):
        result[..., channel][holes] = _pull_push(image[..., channel] * known, known)[holes].round().clip(0, 255)
    return result


def _pull_push(weighted: Plane, weight: Plane) -> Plane:
    if weight.min() > 0.2 or max(weight.shape) <= 2:
        return np.asarray(weighted / np.maximum(weight, 1e-6))
    coarse: Plane = cv2.pyrUp(_pull_push(cv2.pyrDown(weighted), cv2.pyrDown(weight)), dstsize=weight.shape[::-1])
    # Where a third of the weight is known, the mean stands alone. Below that the coarser level makes up the rest.
    enough = np.maximum(weight, 1 / 3)
    coarse *= enough - weight
    coarse += weighted
    coarse /= enough
    return coarse


def grain(image: Pixels) -> Plane:
    return np.asarray(image - cv2.GaussianBlur(image.astype(np.float32), (0, 0), 2.5))


def mirrored(patch: Pixels, width: int, height: int) -> Pixels:
    """`patch` repeated, every other copy flipped, so that no seam shows."""
    patch = patch[:height, :width]
    return cv2.copyMakeBorder(patch, 0, height - len(patch), 0, width - patch.shape[1], cv2.BORDER_REFLECT)


def calmest_patch(image: Pixels, taken: Plane, side: int) -> Pixels | None:
    """The largest square, up to `side`, that holds nothing `taken`; of several, the one that varies least."""
    room = cv2.distanceTransform(np.pad((taken == 0).astype(np.uint8), 1), cv2.DIST_C, 3)[1:-1, 1:-1]
    half = int(min(side / 2, room.max() - 1))
    if half < 6:
        return None
    plane = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY).astype(np.float32)
    plane -= np.median(plane[taken == 0][:: 1 + plane.size // 10**6])
    spread = cv2.blur(plane * plane, (2 * half, 2 * half))
    y, x = np.unravel_index(np.where(room > half, spread, np.inf).argmin(), room.shape)
    return image[y - half : y + half, x - half : x + half]


def lingers(worded: Pixels, wordless: Pixels, other: Pixels) -> bool:
    """Whether `other` still shows the words that `worded` has and `wordless` lacks, even blurred or as a mosaic."""
    if min(worded.shape[:2]) < 6:
        return False
    blur = max(0.8, len(worded) / 14)
    # Only what changes along the line counts: an underline or a badge behind the words may stay.
    words, trace = (
        cv2.GaussianBlur(step, (0, 0), blur) - cv2.GaussianBlur(step, (0, 0), 5 * blur, sigmaY=blur)
        for step in (each.astype(np.float32) - wordless for each in (worded, other))
    )
    shared, own = float((words * trace).sum()), float((words * words).sum())
    return (
        shared > LINGERING_STRENGTH * own and shared > LINGERING_LIKENESS * (own * float((trace * trace).sum())) ** 0.5
    )
