"""Lay a patch of one picture on another, to a fraction of a pixel (Lucas and Kanade, with a free gain and offset)."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from makeready.imaging.arrays import Plane, in_stretches

MOST_STEPS = 6
SETTLED = 0.03
# Neighboring pixels of a blurred picture are not independent, so a fit is less sure than their count says.
CORRELATED = 4


@dataclass(frozen=True)
class Pose:
    """Where a patch's middle lies in the other picture, and how much larger it is there."""

    x: float
    y: float
    across: float = 1
    down: float = 1
    likeness: float = 0
    """The correlation, whichever of the two is the darker."""
    errors: tuple[float, float] = (0, 0)
    """Of the patch's edges along each axis, in pixels."""


def softened(plane: Plane, sigma: float = 0.8) -> Plane:
    def blurred(part: Plane) -> Plane:
        return cv2.GaussianBlur(part.astype(np.float32, copy=False), (0, 0), sigma)

    return in_stretches(blurred, plane, reach=round(4 * sigma) + 1)


def sampled(image: Plane, pose: Pose, shape: tuple[int, ...]) -> Plane:
    """What `image` shows under a patch of `shape`."""
    rows, columns = shape[:2]
    left, top = pose.x - 0.5 - pose.across * (columns - 1) / 2, pose.y - 0.5 - pose.down * (rows - 1) / 2
    matrix = np.array([[pose.across, 0, left], [0, pose.down, top]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, matrix, (columns, rows), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def search(patch: Plane, image: Plane, start: Pose, reach: tuple[float, float]) -> Pose | None:
    """The best whole-pixel place within `reach` of `start`, at its scale. Of equal places the nearest wins."""
    size = max(2, round(patch.shape[1] * start.across)), max(2, round(len(patch) * start.down))
    if size != patch.shape[::-1]:
        patch = cv2.resize(patch, size, interpolation=cv2.INTER_AREA)
    x, y, across, down = round(start.x - size[0] / 2), round(start.y - size[1] / 2), round(reach[0]), round(reach[1])
    left, top = max(0, x - across), max(0, y - down)
    area = image[top : max(0, y + down + size[1]), left : max(0, x + across + size[0])]
    if len(area) < size[1] or area.shape[1] < size[0]:
        return None
    scores = np.abs(cv2.matchTemplate(area, patch, cv2.TM_CCOEFF_NORMED))
    if across + down > 12:
        # Rounding makes a flat stretch correlate with anything.
        mean, square = (cv2.blur(each, size, anchor=(0, 0)) for each in (area, area * area))
        scores[(square - mean * mean)[: len(scores), : scores.shape[1]] < 0.5] = 0
    rows, columns = np.ogrid[top - y : top - y + len(scores), left - x : left - x + scores.shape[1]]
    row, column = divmod(int((scores - 0.012 * np.log1p(np.hypot(rows, columns) / 8)).argmax()), scores.shape[1])
    middle = left + column + size[0] / 2, top + row + size[1] / 2
    return Pose(*middle, start.across, start.down, float(scores[row, column]))


class Template:
    def __init__(self, patch: Plane, mask: Plane | None = None, *, scales: bool = True) -> None:
        """Only the pixels of `mask` count. Without `scales` the patch only moves."""
        self.patch, self._mask = patch, None if mask is None else mask.ravel()
        rows, columns = patch.shape
        across, down = (cv2.Sobel(patch, cv2.CV_32F, *way, ksize=1, borderType=1) / 2 for way in ((1, 0), (0, 1)))
        basis = [patch, across, down]
        if scales:
            basis += [across * np.linspace(-1, 1, columns, dtype=np.float32)]
            basis += [down * np.linspace(-1, 1, rows, dtype=np.float32)[:, None]]
        stacked = np.array(basis).reshape(len(basis), -1)
        stacked = stacked if self._mask is None else stacked[:, self._mask]
        self._basis = stacked - stacked.mean(axis=1, keepdims=True)
        normal = (self._basis @ self._basis.T).astype(np.float64)
        self._energy = float(normal[0, 0])
        # A patch of stripes says nothing along them.
        ridge = np.full(len(basis), 1e-3 * (normal[1, 1] + normal[2, 2]) + 1e-6)
        ridge[0] = 1e-6
        self._inverse = np.linalg.inv(normal + np.diag(ridge))

    def likeness(self, image: Plane, pose: Pose) -> float:
        return self._compare(image, pose)[0]

    def fit(self, image: Plane, pose: Pose) -> Pose:
        """The best pose near `pose`."""
        rows, columns = self.patch.shape
        best = replace(pose, likeness=-1)
        for _ in range(MOST_STEPS):
            likeness, products = self._compare(image, pose)
            if likeness <= best.likeness:
                break
            best = replace(pose, likeness=likeness)
            gain, *turns = (self._inverse @ products).tolist()
            if abs(gain) < 1e-3:
                break
            x, y, wider, taller = (min(1.5, max(-1.5, -each / gain)) for each in [*turns, 0, 0][:4])
            if max(abs(x), abs(y), abs(wider), abs(taller)) < SETTLED:
                break
            scale = pose.across * (1 + 2 * wider / columns), pose.down * (1 + 2 * taller / rows)
            pose = Pose(pose.x + x * pose.across, pose.y + y * pose.down, *scale)
        unexplained = self._energy * (1 / max(best.likeness, 0.1) ** 2 - 1) / self._basis.shape[1]
        spread = np.append(np.diag(self._inverse), [0, 0]) * max(unexplained, 0)
        across, down = (CORRELATED * float(np.sqrt(spread[at] + spread[at + 2])) for at in (1, 2))
        return replace(best, errors=(across, down))

    def _compare(self, image: Plane, pose: Pose) -> tuple[float, Plane]:
        seen = sampled(image, pose, self.patch.shape).ravel()
        seen = seen if self._mask is None else seen[self._mask]
        seen = seen - seen.mean()
        products = self._basis @ seen
        return min(1, abs(float(products[0])) / (self._energy * float(seen @ seen) + 1e-3) ** 0.5), products
