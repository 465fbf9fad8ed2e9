import numpy as np
import pytest

from makeready.imaging.align import aligned


def ladder(*levels):
    """A picture 20 wide, with 10 rows of each gray level."""
    return np.repeat(np.array(levels, np.uint8), 10)[:, None, None] * np.ones((1, 20, 3), np.uint8)


@pytest.mark.parametrize(
    ("build", "how", "expected"),
    [
        ((10, 20, 30, 40), "top", [10] * 5 + [20] * 5),
        ((10, 20, 30, 40), "cover", [20] * 5 + [30] * 5),
        ((10, 20, 30, 40, 50), "stretch", [10, 10, 20, 20, 30, 30, 40, 40, 50, 50]),
        ((70,), "top", [70] * 10),
    ],
)
def test_a_build_is_fitted_to_a_square_comp(build, how, expected):
    fitted = aligned(ladder(*build), 10, 10, how)
    assert fitted.shape == (10, 10, 3)
    assert fitted[:, 5, 0].tolist() == expected


def test_cover_crops_a_wide_build_at_its_sides():
    wide = np.ascontiguousarray(ladder(10, 20, 30, 40).transpose(1, 0, 2))
    assert aligned(wide, 10, 10, "cover")[5, :, 0].tolist() == [20] * 5 + [30] * 5
