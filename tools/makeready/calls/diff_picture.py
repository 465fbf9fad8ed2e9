"""The pictures of a comp_diff run. The first shows the worst differences, each as comp and page at full size."""

from collections.abc import Sequence

import numpy as np

from makeready.calls.diff_look import DiffLook, in_view
from makeready.calls.diff_summary import listed
from makeready.comp.measured import view_pictures
from makeready.comp.score import masked
from makeready.imaging import drawing
from makeready.imaging.arrays import Pixels, scaled
from makeready.imaging.codec import encode_png
from makeready.models.geometry import Box
from makeready.models.measured import of_view
from makeready.models.repair import Difference

MOST_SHOWN = 5
# In CSS pixels: the room around a difference, and the least and the most of the page that one panel shows.
MARGIN = 32
SMALLEST, TALLEST = (340, 110), 380
HALF_WIDTH = (drawing.LONGEST_SIDE - drawing.GUTTER) // 2


def pictures_of(look: DiffLook) -> dict[str, bytes]:
    pictures, shown, shots = dict[str, bytes](), listed(look.differences), look.findings.after
    for number, (render, scored) in enumerate(zip(look.renders, look.scored, strict=True), 1):
        comp = render.comp
        pictures |= {of_view(name, number): each for name, each in scored.pictures.items()}
        repaired = masked(render.real, shots[number - 1], render.masks, comp.ratio) if shots else None
        pictures |= view_pictures(number, comp, None, repaired)
        if own := in_view(shown, number):
            sheet = close_ups(comp.pixels, look.longer.get(number, render.real), comp.ratio, own)
            pictures[of_view("differences.png", number)] = encode_png(sheet)
    return pictures


def close_ups(comp: Pixels, page: Pixels, ratio: float, differences: Sequence[Difference]) -> Pixels:
    """A row for each of the first few places, as far as a client shows a picture without reducing it."""
    places: dict[tuple[float, ...], list[Difference]] = {}
    for each in differences:
        places.setdefault(each.box.edges, []).append(each)
    rows: list[Pixels] = []
    for alike in list(places.values())[:MOST_SHOWN]:
        row = _row(comp, page, ratio, alike)
        if sum(map(len, rows)) + len(row) <= drawing.LONGEST_SIDE:
            rows.append(row)
    sheet = np.full((sum(map(len, rows)), max(row.shape[1] for row in rows), 3), drawing.INK, np.uint8)
    for top, row in zip(np.cumsum([0, *map(len, rows)]), rows, strict=False):
        sheet[top : top + len(row), : row.shape[1]] = row
    return sheet


def _row(comp: Pixels, page: Pixels, ratio: float, differences: Sequence[Difference]) -> Pixels:
    here = differences[0].box
    there = differences[0].comp_box or here
    both = Box.around([here, there])
    # One window for both shows a shift as a shift. On a page that has drifted far, each needs its own.
    is_near = both.height <= max(here.height, there.height) + MARGIN and both.width <= here.width + HALF_WIDTH / 2
    subjects = (both, both) if is_near else (there, here)
    width = max(SMALLEST[0], *(each.width + 2 * MARGIN for each in subjects))
    height = max(SMALLEST[1], *(each.height + 2 * MARGIN for each in subjects))
    size = (
        round(min(width, drawing.LONGEST_SIDE, comp.shape[1] / ratio)),
        round(min(height, TALLEST, len(comp) / ratio)),
    )
    theirs, ours = _panel(comp, ratio, subjects[0], size, there), _panel(page, ratio, subjects[1], size, here)
    names = ", ".join(f"{each.number} {each.property or each.kind}" for each in differences[:3])
    return drawing.panels([(f"comp: {names}", theirs), (f"page: {names}", ours)], stacked=size[0] > HALF_WIDTH)


def _panel(picture: Pixels, ratio: float, subject: Box, size: tuple[int, int], marked: Box) -> Pixels:
    """`size` CSS pixels around `subject`, or from its corner if it is larger."""
    (width, height), (x, y) = size, subject.center
    left = round(max(0, min(x - width / 2, subject.x - MARGIN, picture.shape[1] / ratio - width)))
    top = round(max(0, min(y - height / 2, subject.y - MARGIN, len(picture) / ratio - height)))
    crop = scaled(picture[Box(x=left, y=top, width=width, height=height).slices(ratio)], 1 / ratio)[:height, :width]
    panel = np.full((height, width, 3), drawing.INK, np.uint8)
    panel[: len(crop), : crop.shape[1]] = crop
    # Well outside it, so that its own edges, corners and shadow show.
    drawing.draw_box(panel, marked.moved(-left, -top).grown(8), drawing.RED, thickness=1)
    return panel
