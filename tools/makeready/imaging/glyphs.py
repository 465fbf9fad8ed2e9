"""The separate marks of a line of lettering, and which characters each could be in any face."""

import string
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import skeletonize

from makeready.imaging.arrays import Plane
from makeready.imaging.ink import INKED

SIDE = 32
ALPHABET = string.ascii_letters + string.digits
# A character fits a mark if it is this near to it, in shares of the mark's height, and nearly as near as any other.
FARTHEST, NEARLY = 0.075, 0.022


def glyph_spans(coverage: Plane) -> list[tuple[int, int]]:
    """The columns of each mark, from left to right. Marks that lie one above the other are one."""
    _, _, stats, _ = cv2.connectedComponentsWithStats((coverage >= INKED).astype(np.uint8))
    spans: list[tuple[int, int]] = []
    for left, _, width, _, _ in sorted(row for row in stats[1:].tolist() if row[4] > 2):
        if spans and min(spans[-1][1], left + width) - left > 0.5 * min(width, spans[-1][1] - spans[-1][0]):
            spans[-1] = spans[-1][0], max(spans[-1][1], left + width)
        else:
            spans.append((left, left + width))
    return spans


def _distances(mask: Plane) -> Plane:
    """From the middle lines of a mark's strokes, with the mark stretched to a square. A narrow one stays narrow."""
    x, y, width, height = cv2.boundingRect(mask.astype(np.uint8))
    across = max(2, round(2 * SIDE * min(1, 2.5 * width / height - 0.3)))
    large = cv2.resize(mask[y : y + height, x : x + width].astype(np.float32), (across, 2 * SIDE)) > 0.5
    rows, columns = np.nonzero(skeletonize(np.pad(large, 1)))
    lines = np.ones((SIDE + 1, SIDE + 1), np.uint8)
    if len(rows):
        stretch = SIDE / max(int(np.ptp(columns)), SIDE)
        middle = (columns.max() + columns.min()) / 2
        down = (rows - rows.min()) * SIDE / max(int(np.ptp(rows)), 1)
        lines[down.round().astype(int), ((columns - middle) * stretch + SIDE / 2).round().astype(int)] = 0
    return np.asarray(cv2.distanceTransform(lines, cv2.DIST_L2, 3) / SIDE)


@cache
def _model(character: str) -> Plane:
    """In the plain sans-serif that Pillow carries."""
    sheet = Image.new("L", (160, 160))
    ImageDraw.Draw(sheet).text((30, 10), character, fill=255, font=ImageFont.load_default(96))
    return _distances(np.asarray(sheet) > 127)


def fitting(coverage: Plane) -> dict[str, float]:
    """The characters that one mark could be, each with its distance from it."""
    if not (mask := coverage >= INKED).any():
        return {}
    ours = _distances(mask)
    if not (ours == 0).any():
        return {}
    apart = {each: float(ours[_model(each) == 0].mean() + _model(each)[ours == 0].mean()) / 2 for each in ALPHABET}
    limit = min(FARTHEST, min(apart.values()) + NEARLY)
    return {each: distance for each, distance in apart.items() if distance <= limit}
