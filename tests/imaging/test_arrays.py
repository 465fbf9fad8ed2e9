"""Tall pictures are worked in stretches, and no seam may show."""

import cv2
import numpy as np
import pytest

from makeready.imaging.arrays import blob_edges, in_stretches, is_near, quantile


def test_patches_are_whole_wherever_they_lie_in_a_tall_mask():
    patches = [(2, 10, 6, 20), (8, 1000, 12, 1100), (1, 1101, 5, 1103), (3, 1500, 4, 3900), (9, 3999, 10, 4000)]
    mask = np.zeros((4000, 16), bool)
    for left, top, right, bottom in patches:
        mask[top:bottom, left:right] = True
    assert blob_edges(mask) == patches
    assert blob_edges(mask, join=4)[1] == (1, 1000, 12, 1103)


def test_a_filter_gives_the_same_in_stretches_as_on_the_whole():
    noise = np.random.default_rng(1).integers(0, 256, (2500, 12), np.uint8)
    assert np.array_equal(in_stretches(lambda part: cv2.blur(part, (7, 7)), noise, reach=3), cv2.blur(noise, (7, 7)))


def test_nearness_holds_in_every_channel_up_to_the_step_and_at_the_ends_of_the_range():
    row = np.array([[(0, 255, 100), (2, 253, 98), (3, 255, 100), (0, 255, 103)]], np.uint8)
    assert is_near(row, (0, 255, 100), 2).tolist() == [[True, True, False, False]]


@pytest.mark.parametrize("kind", [np.uint8, np.float32])
@pytest.mark.parametrize("share", [0, 0.25, 0.5, 0.995, 1])
@pytest.mark.parametrize(("shape", "axis"), [((1,), 0), ((8,), 0), ((7, 3), 0), ((5, 6, 3), 1)])
def test_a_quantile_is_numpys(kind, share, shape, axis):
    values = np.random.default_rng(1).integers(0, 256, shape).astype(kind)
    assert quantile(values, share, axis) == pytest.approx(np.quantile(values, share, axis=axis), abs=1e-3)
