"""Find a patch of the page in the comp."""

from dataclasses import dataclass

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, resized
from makeready.models.geometry import Box

FLATTEST_PATCH = 2.0


@dataclass(frozen=True)
class TemplateMatch:
    dx: float
    dy: float
    likeness: float
    zoom: float = 1

    @property
    def is_twin(self) -> bool:
        return self.zoom == 1 and self.likeness >= 0.95


class Matcher:
    """Correlates gray patches, so that a wrong color does not hide a right shape. Lengths are CSS pixels."""

    def __init__(self, page: Pixels, comp: Pixels, ratio: float) -> None:
        self.page, self.comp = (cv2.cvtColor(each, cv2.COLOR_RGB2GRAY) for each in (page, comp))
        self.ratio = ratio
        self.frame = Box(x=0, y=0, width=comp.shape[1] / ratio, height=len(comp) / ratio)

    def has_marks(self, box: Box) -> bool:
        patch = self.page[box.slices(self.ratio)]
        return min(patch.shape) >= 3 and float(cv2.meanStdDev(patch)[1][0, 0]) >= FLATTEST_PATCH

    def find(self, box: Box, near: tuple[float, float], reach: float, zoom: float = 1) -> TemplateMatch | None:
        """The page's `box`, sought within `reach` of the offset `near`. Of equal matches the nearest wins."""
        if not self.has_marks(box):
            return None
        rows, columns = box.slices(self.ratio)
        patch = self.page[rows, columns]
        height, width = patch.shape
        if zoom != 1:
            patch = resized(patch, round(width * zoom), round(height * zoom))
        home_x, home_y = columns.start + (width - patch.shape[1]) / 2, rows.start + (height - len(patch)) / 2
        x, y, span = (
            round(home_x + near[0] * self.ratio),
            round(home_y + near[1] * self.ratio),
            round(reach * self.ratio),
        )
        left, top = max(0, x - span), max(0, y - span)
        area = self.comp[top : max(0, y + span + len(patch)), left : max(0, x + span + patch.shape[1])]
        if len(area) < len(patch) or area.shape[1] < patch.shape[1] or min(patch.shape) < 3:
            return None
        scores = np.abs(cv2.matchTemplate(_soft(area), _soft(patch), cv2.TM_CCOEFF_NORMED))
        down, across = np.ogrid[top - y : top - y + len(scores), left - x : left - x + scores.shape[1]]
        row, column = np.unravel_index(
            (scores - 0.0003 / self.ratio * (abs(down) + abs(across))).argmax(), scores.shape
        )
        fraction, rise = _peak(scores[row], int(column))
        dx, dy = (left + column + fraction - home_x) / self.ratio, (top + row - home_y) / self.ratio
        return TemplateMatch(float(dx), float(dy), min(1, float(scores[row, column] + rise)), zoom)


def _soft(plane: Plane) -> Plane:
    """Blurred across, where glyphs fall between pixels."""
    return cv2.GaussianBlur(plane.astype(np.float32), (3, 1), 0, borderType=cv2.BORDER_REPLICATE)


def _peak(scores: Plane, at: int) -> tuple[float, float]:
    """Where between its neighbors a parabola puts the top, and how much higher."""
    if not 0 < at < len(scores) - 1 or scores[at] > 0.999:
        return 0, 0
    before, top, after = (float(each) for each in scores[at - 1 : at + 2])
    curve = before - 2 * top + after
    if curve >= 0 or top < max(before, after):
        return 0, 0
    return (before - after) / (2 * curve), -((after - before) ** 2) / (8 * curve)
