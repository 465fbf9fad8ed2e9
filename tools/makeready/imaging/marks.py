"""Whether two pictures show the same mark, whatever their size, format and margins."""

import base64
import io

import numpy as np
from PIL import Image, ImageFilter

from makeready.imaging.arrays import Pixels, channel_step
from makeready.imaging.artwork import activity

THUMBNAIL_PIXELS = 2000
INK_STEP = 64
OPAQUE_SHARE = 0.995
SAME_ASPECT = 0.06
# Two marks differ if they are this many levels apart anywhere, or this many where both are flat.
EDGE_STEP = 40
FLAT_STEP = 20


def trimmed(mark: Image.Image) -> Image.Image | None:
    """`mark` is RGBA. Its margin is what is transparent or, in a picture with no transparency, white."""
    if not (box := Image.fromarray(np.asarray(mark)[..., 3] >= 128).getbbox()):
        return None
    mark = mark.crop(box)
    pixels = np.asarray(mark)
    if (pixels[..., 3] >= 128).mean() < OPAQUE_SHARE:
        return mark
    darkness = 255 - pixels[..., :3].min(axis=2)
    return mark.crop(Image.fromarray(darkness >= min(darkness.max() / 2, INK_STEP)).getbbox())


def look_of(mark: Image.Image) -> str:
    """A trimmed mark as a small PNG, in base64."""
    factor = (THUMBNAIL_PIXELS / (mark.width * mark.height)) ** 0.5
    size = max(1, round(mark.width * factor)), max(1, round(mark.height * factor))
    file = io.BytesIO()
    mark.resize(size, Image.Resampling.BOX).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


def _difference(one: str, other: str) -> tuple[int, int]:
    """The largest difference anywhere, and the largest away from edges, in levels."""
    marks = [Image.open(io.BytesIO(base64.b64decode(each)), formats=["PNG"]).convert("RGBA") for each in (one, other)]
    ours, theirs = (each.width / each.height for each in marks)
    if abs(np.log(ours / theirs)) > SAME_ASPECT + 1 / min(marks[0].size):
        return 255, 255
    marks[1] = marks[1].resize(marks[0].size, Image.Resampling.BICUBIC)
    # White lettering shows only on black, but a picture without transparency has its white ground built in.
    is_clear = all(np.asarray(each)[..., 3].mean() < 250 for each in marks)
    anywhere = flat = 0
    for ground in ("white", "black")[: 1 + is_clear]:
        first, second = (_on(ground, each) for each in marks)
        steps = channel_step(first, second)
        is_flat = np.maximum(activity(first), activity(second)) <= FLAT_STEP
        anywhere, flat = max(anywhere, int(steps.max())), max(flat, int(steps[is_flat].max(initial=0)))
    return anywhere, flat


def is_same_mark(one: str, other: str) -> bool:
    anywhere, flat = _difference(one, other)
    return anywhere < EDGE_STEP and flat < FLAT_STEP


def _on(ground: str, mark: Image.Image) -> Pixels:
    """Blurred, so that edges which are half a pixel apart agree."""
    flat = Image.alpha_composite(Image.new("RGBA", mark.size, ground), mark).convert("RGB")
    return np.asarray(flat.filter(ImageFilter.GaussianBlur(1.2)))
