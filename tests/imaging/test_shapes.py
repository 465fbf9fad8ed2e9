"""A photograph is told from what CSS can paint."""

import cv2
import numpy as np
import pytest

from makeready.imaging.shapes import is_photograph


def tile(level=255):
    return np.full((80, 80, 3), level, np.uint8)


def grain(size):
    return np.random.default_rng(1).integers(40, 200, (*size, 3), np.uint8)


def product_shot():
    shot = tile()
    shot[15:65, 30:50] = grain((50, 20))
    return shot


def icon():
    return cv2.line(cv2.circle(tile(240), (40, 40), 20, (20, 90, 200), 2, cv2.LINE_AA), (20, 40), (60, 40), 0, 2)


@pytest.mark.parametrize(
    ("patch", "expected"),
    [
        (grain((80, 80)), True),
        (product_shot(), True),
        (tile(), False),
        (tile(0) + np.linspace(0, 160, 80, dtype=np.uint8)[:, None, None], False),
        (icon(), False),
        (cv2.circle(tile(), (40, 40), 25, (0, 0, 0), -1, cv2.LINE_AA), False),
    ],
    ids=["full", "on a plain ground", "fill", "gradient", "line icon", "filled icon"],
)
def test_only_broad_grain_is_a_photograph(patch, expected):
    assert is_photograph(patch) is expected
