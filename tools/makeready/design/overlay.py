"""Lay a picture file over a place in the comp, and measure how alike the two are there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, quantile, resized, rim_of
from makeready.models.geometry import Box

# In levels for each pixel: a slope that is as likely compression's as the design's.
FAINT_SLOPE = 0.8


@dataclass(eq=False)
class AssetPicture:
    pixels: Plane
    """Red, green and blue times alpha, and alpha."""
    size: tuple[int, int]
    content: bytes
    """The file, or a PNG of it."""
    is_vector: bool = False
    _reduced: dict[int, Plane] = field(default_factory=dict)
    _features: tuple[int, tuple[Plane, Plane]] | None = None

    @cached_property
    def is_opaque(self) -> bool:
        return bool((self.pixels[..., 3] < 200).mean() < 0.002)

    @cached_property
    def is_solid(self) -> bool:
        """Opaque but for its corners."""
        return bool((self.pixels[..., 3] > 200).mean() > 0.75)

    @cached_property
    def color(self) -> Plane | None:
        """Of a shape that has only one."""
        pixels = self.reduced(96).reshape(-1, 4)
        solid = pixels[pixels[:, 3] > 0.5 * pixels[:, 3].max()]
        colors = 255 * solid[:, :3] / solid[:, 3:] if len(solid) and not self.is_opaque else None
        return colors.mean(axis=0) if colors is not None and colors.std(axis=0).max() < 4 else None

    @cached_property
    def ink(self) -> Box:
        """What is not clear, in shares of its sides."""
        alpha = self.pixels[..., 3]
        x, y, width, height = cv2.boundingRect((alpha > 0.3 * alpha.max()).astype(np.uint8))
        rows, columns = alpha.shape
        return Box(x=x / columns, y=y / rows, width=width / columns, height=height / rows)

    def features(self) -> tuple[int, tuple[Plane, Plane]]:
        """With the width at which they were found. No `cached_property`, whose lock in Python 3.11 all files share."""
        if not self._features:
            layer = self.reduced(320 * min(self.aspect, 3) ** 0.5)
            ground = np.full(3, 90 if layer[..., :3].mean() > 0.8 * layer[..., 3].mean() else 255)
            self._features = layer.shape[1], features_of(over(layer, ground).astype(np.uint8), 500)
        return self._features

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    def reduced(self, width: float) -> Plane:
        """A little wider than `width`, as floats."""
        rows, columns = self.pixels.shape[:2]
        width = min(columns, int(1.2 ** np.ceil(np.log(max(width, 4)) / np.log(1.2) + 1)))
        if width not in self._reduced:
            self._reduced[width] = resized(self.pixels, width, round(rows * width / columns)).astype(np.float32)
        return self._reduced[width]

    def drawn(self, whole: Box, window: Box, zoom: float = 1) -> Plane:
        """What `window` shows of it if it lies at `whole`. An opaque one runs on, since its edges say nothing of it."""
        source = self.reduced(whole.width * zoom)
        across, down = zoom * whole.width / source.shape[1], zoom * whole.height / len(source)
        left, top = zoom * (whole.x - window.x) + (across - 1) / 2, zoom * (whole.y - window.y) + (down - 1) / 2
        size = max(1, round(window.width * zoom)), max(1, round(window.height * zoom))
        border = cv2.BORDER_REPLICATE if self.is_opaque else cv2.BORDER_CONSTANT
        return cv2.warpAffine(source, np.array([[across, 0, left], [0, down, top]]), size, borderMode=border)


def features_of(image: Pixels, most: int) -> tuple[Plane, Plane]:
    """Each one's x, y, size and angle, and its description at unit length."""
    sift = cv2.SIFT.create(most, contrastThreshold=0.015)
    points, marks = sift.detectAndCompute(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), None)
    if not points:
        return np.empty((0, 4)), np.empty((0, 128), np.float32)
    # From the corner of the first pixel. OpenCV's doubling of the picture has added a quarter already.
    places = np.array([(each.pt[0] + 0.25, each.pt[1] + 0.25, each.size, each.angle) for each in points])
    return places, marks / (np.linalg.norm(marks, axis=1, keepdims=True) + 1e-6)


def over(layer: Plane, ground: Plane) -> Plane:
    *colors, alpha = cv2.split(layer)
    clear, grounds = 1 - alpha / 255, np.asarray(ground, np.float32)
    return np.asarray(cv2.merge([color + clear * grounds[..., at] for at, color in enumerate(colors)]), np.float32)


def slopes(image: Plane) -> tuple[Plane, Plane]:
    soft = cv2.GaussianBlur(image.astype(np.float32, copy=False), (0, 0), 0.7)
    return cv2.Sobel(soft, cv2.CV_32F, 1, 0, scale=1 / 8), cv2.Sobel(soft, cv2.CV_32F, 0, 1, scale=1 / 8)


def directions(image: Plane) -> Plane:
    """Each pixel's edge as the cosine and sine of twice its angle, so that neither color nor contrast matters."""
    across, down = slopes(image)
    mean = np.full((1, image.shape[2]), 1 / 3, np.float32)
    xx, yy, xy = (cv2.transform(one * other, mean) for one, other in ((across, across), (down, down), (across, down)))
    energy = xx + yy + FAINT_SLOPE**2
    return cv2.merge([(xx - yy) / energy, 2 * xy / energy])


def cut(image: Pixels, window: Box, zoom: float) -> Plane:
    return resized(image[window.slices()], round(window.width * zoom), round(window.height * zoom)).astype(np.float32)


def rim_color(patch: Plane) -> Plane:
    return np.asarray(quantile(rim_of(patch)))


def mark_likeness(picture: AssetPicture, patch: Plane, window: Box, zoom: float) -> Callable[[Box], float]:
    """For a small thing that nothing covers: the correlation of the slopes, by where the file lies."""
    theirs, ground = np.dstack(slopes(patch)), rim_color(patch)
    rows, columns = np.indices(patch.shape[:2], np.float32) / zoom

    def likeness(whole: Box) -> float:
        layer, seen = picture.drawn(whole, window, zoom), theirs
        if picture.color is not None:
            # It may have been given any color.
            ours = np.stack(slopes(layer[..., 3]), axis=2).ravel()
            shared = np.linalg.norm(ours @ seen.reshape(-1, 3))
        else:
            ours = np.dstack(slopes(over(layer, ground)))
            if picture.is_solid:
                # It may have been cut round, and given a ring.
                x, y = whole.center[0] - window.x - 0.5, whole.center[1] - window.y - 0.5
                inside = np.hypot((columns - x) / whole.width, (rows - y) / whole.height) < 0.5 - 3 / whole.height
                ours, seen = ours[inside], seen[inside]
            shared = np.vdot(ours, seen)
        return float(shared / (np.linalg.norm(ours) * np.linalg.norm(seen) + 1e-3))

    return likeness


def edge_recall(picture: AssetPicture, theirs: Plane, window: Box, zoom: float) -> Callable[[Box], float]:
    """For a large thing: the share of its edges that `theirs`, the window's directions, has too."""

    def recall(whole: Box) -> float:
        ours = directions(picture.drawn(whole, window, zoom))
        return float(np.vdot(ours, theirs) / (np.vdot(ours, ours) + 10))

    return recall


def settled(
    likeness: Callable[[Box], float], whole: Box, steps: tuple[float, ...], least: float, ways: int = 3
) -> tuple[float, Box]:
    """Move `whole` across and down, and scale it, by each of `steps` while that helps. Give up under `least`."""
    best = likeness(whole)
    for step in steps:
        for _ in range(4):
            start = whole
            for way, sign in product(range(ways), (step, -step)):
                grow = sign / max(whole.width, whole.height) * (way == 2)
                x, y = (
                    whole.x + sign * (way == 0) - grow * whole.width,
                    whole.y + sign * (way == 1) - grow * whole.height,
                )
                tried = Box(x=x, y=y, width=whole.width * (1 + 2 * grow), height=whole.height * (1 + 2 * grow))
                if min(tried.width, tried.height) > 3 and (score := likeness(tried)) > best + 1e-4:
                    best, whole = score, tried
            if whole is start:
                break
        if best < least:
            break
    return best, whole
