"""Find the frames on a board: rectangles of screens' sizes on a plain canvas."""

import cv2
import numpy as np

from makeready.comp.screens import EXACT_SCREENS, SCREENS
from makeready.imaging.arrays import Pixels, Plane, is_near, rim_of
from makeready.imaging.color import commonest
from makeready.models.geometry import Box

# In levels: a white frame on a light gray canvas is about twice as far from it, and a JPEG's noise less.
CANVAS_STEP = 4
# In pixels: how far a shadow and a JPEG's ringing may reach past a frame, and how thick a label may be.
FRINGE, RINGING, LABEL = 40, 9, 41
WIDTH_SLACK = 2
# A frame is at least this share of its screen's height.
SHORTEST = 0.6
RATIOS = (1, 2, 3, 1.5, 0.5)


def frames_of(pixels: Pixels) -> tuple[list[Box], float]:
    """In reading order, with their pixel ratio. There are none unless the picture is a board."""
    rim = rim_of(pixels)
    off_canvas = (~is_near(pixels, commonest(rim), CANVAS_STEP).astype(bool)).astype(np.uint8)
    cv2.drawContours(off_canvas, _outlines(off_canvas), -1, (1,), cv2.FILLED)
    solid = cv2.morphologyEx(off_canvas, cv2.MORPH_OPEN, np.ones((LABEL, LABEL), np.uint8))
    shapes = [(cv2.boundingRect(each), cv2.contourArea(each)) for each in _outlines(solid)]
    boxes = [_sharpened(pixels, *rect) for rect, area in shapes if area > 0.9 * rect[2] * rect[3]]
    for ratio in RATIOS:
        frames = [frame for each in boxes if (frame := _as_screen(each, ratio))]
        # A page may have a row of cards that are each as wide as a phone.
        is_page = any(pixels.shape[1] / each in SCREENS for each in RATIOS[:3])
        is_sure = not is_page or all((x.width / ratio, round(x.height / ratio)) in EXACT_SCREENS for x in frames)
        if len(frames) > 1 and is_sure and sum(x.area for x in frames) > 0.8 * sum(area for _, area in shapes):
            tops = {x.edges: min(y.y for y in frames if y.y <= x.y < y.y + 0.5 * y.height) for x in frames}
            return sorted(frames, key=lambda each: (tops[each.edges], each.x)), ratio
    return [], 1


def _outlines(mask: Plane) -> list[Plane]:
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def _sharpened(pixels: Pixels, x: int, y: int, width: int, height: int) -> Box:
    """Each side moves in to the first sharp step, since a shadow fades and a frame does not."""
    edges = []
    for lines, start, end in (
        (pixels[y : y + height].swapaxes(0, 1), x, x + width),
        (pixels[:, x : x + width], y, y + height),
    ):
        for edge, way in ((start, 1), (end, -1)):
            places = [at for at in range(edge - way, edge + way * FRINGE, way) if 0 < at < len(lines)]
            steps = [np.median(np.abs(lines[at].astype(np.int16) - lines[at - 1]).max(axis=1)) for at in places]
            first = next((at for at, step in enumerate(steps) if step > CANVAS_STEP), len(steps))
            near = steps[first : first + RINGING] if 0 < edge < len(lines) else []
            edges.append(places[first + int(np.argmax(near))] if near else edge)
    return Box.from_edges(edges[0], edges[2], edges[1], edges[3])


def _as_screen(box: Box, ratio: float) -> Box | None:
    """Without its outline, if it has one."""
    width = min(SCREENS, key=lambda each: abs(each * ratio - box.width))
    spare = box.width - width * ratio
    if abs(spare) > WIDTH_SLACK * max(1, ratio) or box.height < SHORTEST * SCREENS[width] * ratio:
        return None
    inset = max(0, spare) // 2
    return Box(x=box.x + inset, y=box.y + inset, width=round(width * ratio), height=box.height - 2 * inset)
