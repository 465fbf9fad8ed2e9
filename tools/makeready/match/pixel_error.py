"""How far a picture of the page is from the comp, in pixels that a person could see."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from PIL import Image, JpegImagePlugin

from makeready.imaging.arrays import Pixels, Plane, blob_edges, channel_step, scaled
from makeready.imaging.codec import decode_own
from makeready.match.tolerances import CLEAN, KNOWN_JPEG, UNKNOWN_LOSS
from makeready.models.geometry import Box

VISIBLE_STEP = 12
FULL_STEP = 48
COARSE = 4
# A photograph that is cropped a little otherwise is wrong in every pixel, and would drown all that lies on it.
ARTWORK_WEIGHT, SMALLEST_ARTWORK, SHARP = 0.1, 61, 110
USUAL_JPEG: dict[str, object] = {"quality": 90}


@dataclass(frozen=True)
class Photo:
    raw: Pixels
    pixels: Pixels
    """With the comp's own compression, if that is known."""
    steps: Plane
    error: float
    wrong: int
    """Pixels that differ visibly, in CSS pixels."""


class PixelError:
    """Our picture is compressed as the comp was, so that equal pages have equal artifacts and those cancel."""

    def __init__(self, comp: Pixels, ratio: float, content: bytes, lossy: bool, page: Pixels | None = None) -> None:
        self.comp, self.ratio = comp, ratio
        self._jpeg = _jpeg_settings(content, comp)
        self.compression = KNOWN_JPEG if self._jpeg else CLEAN
        if not self._jpeg and (lossy or (page is not None and _was_compressed(comp, page))):
            self._jpeg, self.compression = USUAL_JPEG, UNKNOWN_LOSS
        self.noise = self.compression.flat
        self._weights = np.clip((np.arange(256) - self.noise) / (FULL_STEP - self.noise), 0, 1) ** 0.5

    @cached_property
    def plain(self) -> Pixels:
        """The comp at one pixel to the CSS pixel."""
        return scaled(self.comp, 1 / self.ratio)

    @cached_property
    def _coarse(self) -> Pixels:
        return self._shrunk(self.comp)

    @cached_property
    def _artwork(self) -> Plane | None:
        """A mask of the comp's photographs, less their sharpest edges, which may be words."""
        plane = cv2.cvtColor(self.plain, cv2.COLOR_RGB2GRAY)
        swing = cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
        grainy = cv2.morphologyEx((swing >= self.noise).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        artwork = cv2.morphologyEx(grainy, cv2.MORPH_OPEN, np.ones((SMALLEST_ARTWORK,) * 2, np.uint8))
        return np.where(swing < SHARP, artwork, 0) if artwork.any() else None

    def _shrunk(self, pixels: Pixels) -> Pixels:
        return cv2.blur(scaled(pixels, 1 / (COARSE * self.ratio)), (3, 3))

    def measure(self, raw: Pixels) -> Photo:
        pixels = _compressed(raw, self._jpeg) if self._jpeg else raw
        steps = channel_step(self.comp, pixels)
        fine, weighed = (each / self.ratio**2 for each in _histograms(steps, self._artwork))
        # The coarse term rewards being nearly right, where no pixel is exactly right: a substitute font, say.
        coarse = _histograms(channel_step(self._coarse, self._shrunk(pixels)), self._artwork)[1] * COARSE**2
        return Photo(
            raw, pixels, steps, float((weighed + coarse) @ self._weights), round(fine[VISIBLE_STEP + 1 :].sum())
        )

    def leftovers(self, shot: Photo, step: int, explained: Iterable[Box] = (), join: int = 12) -> list[Box]:
        """Patches where the blurred pictures differ by over `step`, largest first. Blur forgives antialiasing."""
        ours, theirs = (cv2.blur(each, (3, 3)) for each in (scaled(shot.pixels, 1 / self.ratio), self.plain))
        wrong = channel_step(ours, theirs) > step
        for box in explained:
            wrong[box.grown(3).slices()] = False
        boxes = [Box.from_edges(*edges) for edges in blob_edges(wrong, join=join)]
        return sorted((box for box in boxes if box.area >= 6), key=lambda box: -box.area)

    def is_same(self, shot: Photo, box: Box) -> bool:
        """Whether the page shows in `box` what the comp does."""
        steps = shot.steps[box.slices(self.ratio)]
        return bool(steps.size) and int(steps.max()) <= 2 * self.noise


def _compressed(pixels: Pixels, settings: dict[str, object]) -> Pixels:
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, "JPEG", **settings)
    return decode_own(buffer.getvalue())


def _was_compressed(comp: Pixels, page: Pixels) -> bool:
    """Whether a lossless comp was once compressed: it rings beside edges, where the page is flat."""
    plane = cv2.cvtColor(comp, cv2.COLOR_RGB2GRAY)
    swing = cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    ours = cv2.morphologyEx(cv2.cvtColor(page, cv2.COLOR_RGB2GRAY), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    beside = (
        (cv2.dilate(np.minimum(swing, ours), np.ones((7, 7), np.uint8)) > 40) & (ours == 0) & (swing <= VISIBLE_STEP)
    )
    # A browser dithers a gradient by a level or so, beside edges and far from them alike.
    dither = int((swing[::3, ::3] == 1).mean() > 0.05)
    return bool(beside.sum() > 200 and (swing[beside] > dither).mean() > 0.5 - 0.1 * dither)


def _histograms(steps: Plane, artwork: Plane | None) -> tuple[Plane, Plane]:
    """Of all the steps, and with those on artwork counting for less."""
    whole = cv2.calcHist([steps], [0], None, [256], [0, 256]).ravel().astype(np.float64)
    if artwork is None:
        return whole, whole
    mask = cv2.resize(artwork, steps.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return whole, whole - (1 - ARTWORK_WEIGHT) * cv2.calcHist([steps], [0], mask, [256], [0, 256]).ravel()


def _jpeg_settings(content: bytes, comp: Pixels) -> dict[str, object] | None:
    if not content.startswith(b"\xff\xd8"):
        return None
    image = Image.open(io.BytesIO(content))
    if not isinstance(image, JpegImagePlugin.JpegImageFile) or image.mode != "RGB":
        return None
    if image.size != comp.shape[1::-1]:
        return None
    return {"qtables": image.quantization, "subsampling": JpegImagePlugin.get_sampling(image)}
