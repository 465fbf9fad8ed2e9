"""Compress a picture as another one was, so that equal pictures have equal artifacts."""

import io
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from PIL import Image, JpegImagePlugin

from makeready.imaging.arrays import Pixels, Plane, in_stretches
from makeready.imaging.codec import decode_own

USUAL_JPEG: dict[str, object] = {"quality": 90}
FAINT_STEP = 12


@dataclass(frozen=True)
class Compression:
    jpeg: dict[str, object] | None = None
    """Pillow's settings. None for a picture that lost nothing."""

    @classmethod
    def of(cls, pixels: Pixels, content: bytes, lossy: bool, clean: Pixels | None = None) -> Self:
        """`content` is the file. A `clean` picture of the same page gives away a JPEG that was saved as a PNG."""
        if settings := _jpeg_settings(content, pixels):
            return cls(settings)
        return cls(USUAL_JPEG if lossy or (clean is not None and _was_compressed(pixels, clean)) else None)

    @property
    def is_guessed(self) -> bool:
        return self.jpeg is USUAL_JPEG

    def applied(self, pixels: Pixels) -> Pixels:
        if not self.jpeg:
            return pixels
        buffer = io.BytesIO()
        Image.fromarray(pixels).save(buffer, "JPEG", **self.jpeg)
        return decode_own(buffer.getvalue())


def _was_compressed(comp: Pixels, page: Pixels) -> bool:
    """Whether a lossless comp was once compressed: it rings beside edges, where the page is flat."""

    def swings(part: Pixels) -> Plane:
        return cv2.morphologyEx(cv2.cvtColor(part, cv2.COLOR_RGB2GRAY), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))

    def beside_edges(theirs: Plane, part: Pixels) -> Plane:
        ours = swings(part)
        is_near = cv2.dilate(np.minimum(theirs, ours), np.ones((7, 7), np.uint8)) > 40
        return np.asarray(is_near & (ours == 0) & (theirs <= FAINT_STEP))

    swing = in_stretches(swings, comp, reach=1)
    beside = in_stretches(beside_edges, swing, page, reach=4)
    # A browser dithers a gradient by a level or so, beside edges and far from them alike.
    dither = int((swing[::3, ::3] == 1).mean() > 0.05)
    return bool(beside.sum() > 200 and (swing[beside] > dither).mean() > 0.5 - 0.1 * dither)


def _jpeg_settings(content: bytes, comp: Pixels) -> dict[str, object] | None:
    if not content.startswith(b"\xff\xd8"):
        return None
    image = Image.open(io.BytesIO(content))
    if not isinstance(image, JpegImagePlugin.JpegImageFile) or image.mode != "RGB":
        return None
    if image.size != comp.shape[1::-1]:
        return None
    return {"qtables": image.quantization, "subsampling": JpegImagePlugin.get_sampling(image)}
