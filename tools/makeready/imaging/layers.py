"""A picture with transparency, which can be laid on any ground."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from makeready.imaging.arrays import Pixels, Plane
from makeready.imaging.color import Rgb

WHITE, DARK = (255, 255, 255), (24, 24, 24)
# No stroke of a letter is as thick, in the picture's pixels.
STROKE = 15
LIGHT_INK = 170
# A picture that is clear over more than this share has no background of its own.
CLEAR_GROUND = 0.2


@dataclass(frozen=True)
class Layer:
    on_white: Pixels
    alpha: Plane

    def over(self, ground: ArrayLike) -> Pixels:
        """`ground` is a color, or a picture of this size."""
        darkening = cv2.bitwise_not(
            np.ascontiguousarray(np.broadcast_to(np.asarray(ground, np.uint8), self.on_white.shape))
        )
        through = cv2.cvtColor(cv2.bitwise_not(self.alpha), cv2.COLOR_GRAY2RGB)
        return cv2.subtract(self.on_white, cv2.multiply(darkening, through, scale=1 / 255))

    def part(self, window: tuple[slice, slice]) -> "Layer | None":
        """None if that part is opaque."""
        alpha = np.ascontiguousarray(self.alpha[window])
        return Layer(np.ascontiguousarray(self.on_white[window]), alpha) if alpha.min() < 255 else None

    def clear_share(self, window: tuple[slice, slice] = (slice(None), slice(None))) -> float:
        alpha = self.alpha[window]
        return float((alpha < 128).mean()) if alpha.size else 0

    def legible_ground(self) -> Rgb:
        """White, unless most of the lettering that stands on nothing is light."""
        solid = (self.alpha >= 160).astype(np.uint8)
        bodies = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((STROKE, STROKE), np.uint8))
        strokes = solid > cv2.dilate(bodies, np.ones((STROKE, STROKE), np.uint8))
        levels = cv2.cvtColor(self.on_white, cv2.COLOR_RGB2GRAY)[strokes]
        return DARK if len(levels) and np.median(levels) > LIGHT_INK else WHITE
