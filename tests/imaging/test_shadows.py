"""Reading a box-shadow back from shade that was painted as CSS prescribes: a rectangle under a Gaussian blur."""

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

from makeready.imaging.shadows import fit_shadow
from makeready.models.geometry import Box

BOX, GROUND = Box(x=60, y=60, width=120, height=80), np.array([240.0, 235, 225])
AROUND = np.zeros((220, 240), bool)
AROUND[::3, ::3], AROUND[60:140, 60:180] = True, False
POINTS = np.argwhere(AROUND)[:, ::-1] + 0.5


def shade(x, y, blur, spread, color, alpha):
    cover = np.zeros(AROUND.shape)
    cover[60 + y - spread : 140 + y + spread, 60 + x - spread : 180 + x + spread] = alpha
    return gaussian_filter(cover, blur / 2)[AROUND][:, None] * (np.array(color) - GROUND)


@pytest.mark.parametrize("lengths", [(0, 8, 16, 0), (0, 10, 20, 0), (6, 6, 10, 0), (0, 20, 24, -4)])
def test_a_black_shadow_is_read_back(lengths):
    found = fit_shadow([BOX], POINTS, shade(*lengths, (0, 0, 0), 0.3), GROUND)
    assert found.lengths == pytest.approx(lengths, abs=1)
    assert (*found.color, found.alpha) == pytest.approx((0, 0, 0, 0.3), abs=0.03)


def test_a_colored_shadow_gets_a_color_and_opacity_that_paint_the_same():
    found = fit_shadow([BOX], POINTS, shade(0, 12, 24, 0, (40, 60, 220), 0.4), GROUND)
    assert found.lengths == (0, 12, 24, 0)
    assert found.alpha * (found.color - GROUND) == pytest.approx(0.4 * (np.array([40, 60, 220]) - GROUND), abs=1)


def test_noise_and_shade_too_faint_to_see_are_no_shadow():
    noise = np.random.default_rng(1).normal(0, 8, (len(POINTS), 3))
    assert fit_shadow([BOX], POINTS, noise, GROUND) is None
    assert fit_shadow([BOX], POINTS, shade(0, 8, 16, 0, (0, 0, 0), 0.008), GROUND) is None
