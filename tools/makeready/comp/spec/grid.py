"""The 10x10 grid over a comp: columns A to J, rows 0 to 9."""

import math
import re

from makeready.errors import MakereadyError
from makeready.models.base import quoted
from makeready.models.geometry import Box

COLUMNS = "ABCDEFGHIJ"
CELLS = len(COLUMNS)


def span_box(span: str, frame: Box) -> Box:
    """The cells from one corner to the other, both included. One cell alone is a span too."""
    found = re.fullmatch(r"\s*([A-J])([0-9])(?:\s*[:-]\s*([A-J])([0-9]))?\s*", span.upper())
    if not found:
        raise MakereadyError(f'span {quoted(span)} is not on the grid. Write columns A-J and rows 0-9, as in "E0:J4".')
    left, right = sorted(COLUMNS.index(letter) for letter in (found[1], found[3] or found[1]))
    top, bottom = sorted(int(digit) for digit in (found[2], found[4] or found[2]))
    across, down = frame.width / CELLS, frame.height / CELLS
    return Box.from_edges(left * across, top * down, (right + 1) * across, (bottom + 1) * down).rounded()


def span_of(box: Box, frame: Box) -> str:
    def cell(x: float, y: float) -> str:
        column, row = (
            min(CELLS - 1, max(0, math.floor(CELLS * share))) for share in (x / frame.width, y / frame.height)
        )
        return f"{COLUMNS[column]}{row}"

    # By more than the half pixel that rounding may have moved an edge.
    left, top, right, bottom = box.grown(-0.51).edges
    return f"{cell(left, top)}:{cell(right, bottom)}"
