"""The dot before a list's item, which is too small for a mark and too far from its words for OCR."""

import cv2
import numpy as np

from makeready.comp.load import Comp
from makeready.design.overlay import rim_color
from makeready.imaging.color import to_hex
from makeready.imaging.outlines import WEIGHED
from makeready.models.design import Bullet
from makeready.models.geometry import Box
from makeready.models.reading import TextLine

# In ems: how far before the words it may lie, and its least and most width.
REACH, SMALLEST, LARGEST = 3, 0.15, 0.55
LEAST_CONTRAST = 40


def bullet_before(comp: Comp, line: TextLine, size: float) -> Bullet | None:
    words = line.words[0].box
    room = Box.from_edges(words.x - REACH * size, words.y - 2, words.x - 0.2 * size, words.y + size)
    rows, columns = room.slices(comp.ratio)
    patch = comp.pixels[rows, columns].astype(np.float32)
    if min(patch.shape[:2]) < 4:
        return None
    # The room may reach past the edge of a card, so the ground is what lies next to the words.
    steps = np.abs((patch - rim_color(patch[:, -patch.shape[1] // 3 :])) @ WEIGHED[:, 0])
    _, labels, stats, _ = cv2.connectedComponentsWithStats((steps > LEAST_CONTRAST).astype(np.uint8))
    if len(stats) < 2:
        return None
    label = 1 + int((stats[1:, 0] + stats[1:, 2]).argmax())
    x, y, width, height, area = stats[label].tolist()
    is_dot = abs(width - height) <= comp.ratio and area > 0.65 * width * height
    is_alone = x > 0 and not labels[:, max(0, x - 2 * width) : x].any() and x + width < patch.shape[1]
    # A full stop lies lower.
    is_level = 0.25 < (y + height / 2) / len(patch) < 0.68
    if not (is_dot and is_alone and is_level and SMALLEST <= width / comp.ratio / size <= LARGEST):
        return None
    box = Box(x=columns.start + x, y=rows.start + y, width=width, height=height).scaled(1 / comp.ratio)
    return Bullet(box=box, color=to_hex(patch[labels == label][steps[labels == label].argmax()]))
