"""Tell a designer's picture from a piece that was cut out of the comp, however that was resized and saved."""

import io

import cv2
import numpy as np
from PIL import Image, ImageOps

from makeready.comp.load import Comp
from makeready.imaging.arrays import Pixels, Plane, gray, resized
from makeready.imaging.codec import is_lossy
from makeready.imaging.compression import Compression
from makeready.models.geometry import Box

JPEG_BLOCK, RIM = 8, 4
# In levels: how far two decoders are apart.
SAME_PIXELS = 0.15
# The share of the step between two pictures that is left once one is compressed as its descendant was.
NEARLY = 0.4
# Shares of the comp's fine detail: the least that its source has, and the most that an enlargement has beyond it.
SOURCE_DETAIL, ENLARGED_DETAIL = 0.93, 0.45


def is_piece(comp: Comp, content: bytes, whole: Box, *, has_words: bool) -> bool:
    """Of an opaque file that the comp shows whole and uncovered: it holds nothing that the comp lacks."""
    with Image.open(io.BytesIO(content)) as image:
        lossy, file = (
            is_lossy(image, content),
            np.asarray(ImageOps.exif_transpose(image).convert("RGBA").convert("RGB")),
        )
    frame, box = comp.bounds.scaled(comp.ratio).rounded(), whole.scaled(comp.ratio)
    zoom = file.shape[1] / box.width
    ours = resized(file, min(round(box.width), int(frame.width)), min(round(box.height), int(frame.height)))
    # Its place is known only to a pixel or so.
    near = box.grown(2 + 0.01 * max(box.width, box.height)).rounded().within(frame)
    misfits = cv2.matchTemplate(gray(comp.pixels[near.slices()]), gray(ours), cv2.TM_SQDIFF)
    x, y = np.add(cv2.minMaxLoc(misfits)[2], (near.x, near.y)).astype(int).tolist()
    theirs = comp.pixels[y : y + len(ours), x : x + ours.shape[1]]
    saving = Compression.of(comp.pixels, comp.content, comp.lossy)

    def as_saved(shift: int) -> Pixels:
        """Compressed as the comp was, in blocks that lie `shift` pixels from the comp's."""
        top, left = (y + shift) % JPEG_BLOCK, (x + shift) % JPEG_BLOCK
        return saving.applied(np.pad(ours, ((top, 0), (left, 0), (0, 0)), "edge"))[top:, left:]

    if zoom < 0.99:
        # A designer's export at 1x has less than a comp at 2x.
        is_export = file.shape[1] > 0.99 * whole.width and not has_words
        return not is_export and _detail(as_saved(0)) < SOURCE_DETAIL * _detail(theirs)
    again, step = as_saved(0), _step(ours, theirs)
    loss = float(np.mean([_step(ours, as_saved(shift)) for shift in (2, 3, 4, 5)]))
    if _step(again, theirs) < NEARLY * step and step > 0.8 * loss:
        return False  # Saving the file as the comp was saved gives the comp.
    own = Compression.of(file, content, lossy=False)
    if is_jpeg_twin := own.jpeg and file.shape == theirs.shape and comp.lossy and not has_words:
        if _step(own.applied(theirs), file) <= NEARLY * step:
            return True  # And the other way round.
        if not (x % JPEG_BLOCK or y % JPEG_BLOCK):
            return False  # Its own blocks would pass for the comp's.
    # What has been through the comp's blocks loses less by going through them again. A small picture may by chance.
    if _step(ours, again) < (0.96 - 6 / min(ours.shape[:2])) * loss:
        return True
    if zoom > 1.01:
        would_show = loss > 0.3 * _detail(ours) and not saving.is_guessed
        beyond = min(_step(resized(each, file.shape[1], len(file)), file) for each in (ours, theirs))
        return not would_show and beyond < ENLARGED_DETAIL * _detail(ours)
    if not comp.lossy:
        # Compression would have changed a piece. A lossy file that has not changed came before the comp.
        return not lossy or step > SAME_PIXELS
    if has_words or saving.is_guessed:
        return has_words or _detail(ours) <= _detail(theirs)
    return not is_jpeg_twin and step > 1.25 * loss


def _step(one: Plane, other: Plane) -> float:
    """The root mean square of the difference in brightness. The rim may have blended with the ground."""
    return float(np.sqrt(np.mean((gray(one) - gray(other))[RIM:-RIM, RIM:-RIM] ** 2)))


def _detail(image: Plane) -> float:
    return _step(image, cv2.GaussianBlur(image.astype(np.float32), (0, 0), 0.8))
