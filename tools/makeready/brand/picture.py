"""The measured screenshot beside the reference's, with the off-brand values marked."""

from collections.abc import Sequence
from pathlib import Path

from makeready.imaging.arrays import Pixels, resized, scaled
from makeready.imaging.codec import decode_own, encode_png
from makeready.imaging.drawing import RED, draw_box, draw_tag, panels
from makeready.models.geometry import Box

PANEL_WIDTH = 720


def side_by_side(reference: Path, screenshot: Pixels, marks: Sequence[Box]) -> bytes:
    """`marks` are numbered from 1. A reference of another size, or one that was deleted, is left out."""
    scale = min(1, PANEL_WIDTH / screenshot.shape[1])
    theirs = scaled(screenshot, scale).copy()
    for number, box in enumerate(marks, 1):
        if box.y < len(screenshot):
            draw_box(theirs, box.grown(3), RED, scale=scale)
            draw_tag(theirs, str(number), box.x * scale, box.y * scale - 18, RED, 12)
    pictures = [("target", theirs)]
    if reference.exists():
        pictures.insert(0, ("brand", resized(decode_own(reference.read_bytes()), theirs.shape[1], len(theirs))))
    return encode_png(panels(pictures))
