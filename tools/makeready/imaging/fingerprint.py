"""A screenshot reduced to what the visual and composition checks compare."""

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, gray
from makeready.imaging.color import to_hex
from makeready.models.observation import Cell, Fingerprint

GRID = (8, 6)
MAP = (48, 36)
# The picture is first reduced to this many samples a side for each point of the maps.
SAMPLES = 8
EDGE_STEP = 0.06


def fingerprint(image: Pixels) -> Fingerprint:
    small = cv2.resize(image, (MAP[0] * SAMPLES, MAP[1] * SAMPLES), interpolation=cv2.INTER_AREA)
    luma = gray(small) / 255
    across, down = np.diff(luma, axis=1, append=luma[:, -1:]), np.diff(luma, axis=0, append=luma[-1:])
    edges = (np.hypot(across, down) > EDGE_STEP).astype(np.float32)
    mean = _means(luma, GRID)
    contrast = np.sqrt(np.maximum(0, _means(luma * luma, GRID) - mean * mean))
    columns = zip(_means(small, GRID).tolist(), *map(_listed, (mean, contrast, _means(edges, GRID))), strict=True)
    return Fingerprint(
        width=image.shape[1],
        height=image.shape[0],
        columns=GRID[0],
        rows=GRID[1],
        cells=[
            Cell(color=to_hex(rgb), luma=level, contrast=spread, edges=share) for rgb, level, spread, share in columns
        ],
        map_columns=MAP[0],
        map_rows=MAP[1],
        luma=_listed(_means(luma, MAP)),
        edges=_listed(_means(edges, MAP)),
    )


def _means(plane: Plane, grid: tuple[int, int]) -> Plane:
    return cv2.resize(plane, grid, interpolation=cv2.INTER_AREA).reshape(grid[0] * grid[1], *plane.shape[2:])


def _listed(values: Plane) -> list[float]:
    return [round(value, 3) for value in values.tolist()]
