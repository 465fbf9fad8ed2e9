import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import gaussian_filter
from skimage.color import rgb2lab
from skimage.metrics import structural_similarity

from makeready.imaging import metrics
from makeready.imaging.color import delta_e, histogram, palette, to_lab


def texture(seed, shape=(96, 96)):
    noise = gaussian_filter(np.random.default_rng(seed).normal(size=shape), 1.5)
    return (128 + 40 * noise / noise.std()).astype(np.float32)


def stripes(*sections):
    """(rows, color) from the top down."""
    return np.concatenate([np.full((rows, 200, 3), color, np.uint8) for rows, color in sections])


def test_ssim_agrees_with_scikit_image():
    one, other = texture(1), 0.6 * texture(1) + 0.3 * texture(2)
    _, expected = structural_similarity(one, other, data_range=255, use_sample_covariance=False, full=True)
    assert metrics.ssim_map(one, other)[0][3:-3, 3:-3] == pytest.approx(expected[3:-3, 3:-3], abs=1e-3)


def test_structure_of_busy_pictures_is_the_mean_ssim_of_their_blurs():
    one, other = texture(1), 0.5 * texture(1) + 0.5 * texture(2)
    blurs = [gaussian_filter(each, 1.5) for each in (one, other)]
    assert metrics.structure(one, other) == pytest.approx(structural_similarity(*blurs, data_range=255), abs=0.02)


@pytest.mark.parametrize(("right", "down"), [(0, 0), (3, -5), (-8, 8)])
def test_the_search_finds_a_shift(right, down):
    surroundings = texture(3)
    assert metrics.best_shift(surroundings[8 + down :, 8 + right :][:80, :80], surroundings) == (right, down)


def test_the_search_does_not_wander_along_a_stripe():
    surroundings = stripes((50, 255), (46, 0))[:, :96, 0].astype(np.float32)
    assert metrics.best_shift(surroundings[12:92, :80], surroundings) == (0, 4)


def test_lab_agrees_with_scikit_image():
    colors = np.random.default_rng(4).integers(0, 256, (50, 3))
    assert to_lab(colors) == pytest.approx(rgb2lab(colors / 255), abs=0.01)
    assert delta_e((0, 0, 0), (255, 255, 255)) == pytest.approx(100, abs=0.01)


def test_a_palette_reports_true_colors_and_their_shares():
    swatches = palette(stripes((60, (255, 255, 255)), (30, (194, 69, 45)), (10, (254, 254, 253))))
    assert swatches == [((255, 255, 255), pytest.approx(0.7)), ((194, 69, 45), pytest.approx(0.3))]


def test_the_histogram_shares_a_color_between_the_bins_around_it():
    # With 4 bins at 0, 85, 170 and 255, level 102 lies a fifth of the way from the second to the third.
    cube = histogram(stripes((8, (255, 102, 0))), bins=4).reshape(4, 4, 4)
    assert cube[3, :, 0] == pytest.approx([0, 0.8, 0.2, 0])


def test_color_is_the_share_that_kept_its_color():
    white, half = stripes((40, 255)), stripes((20, 255), (20, 0))
    assert histogram(half).sum() == pytest.approx(1)
    assert metrics.color(white, half) == metrics.color(half, white) == pytest.approx(0.5)
    assert metrics.color(white, stripes((40, 0))) == 0


def test_color_has_no_cliff_at_a_bin_edge():
    assert metrics.color(stripes((8, 127)), stripes((8, 128))) > 0.95


def test_detail_is_the_ratio_of_fine_amplitude_wherever_the_marks_lie():
    one = texture(5)
    assert metrics.detail(one, one / 2) == pytest.approx((0.5, 0.5), abs=0.02)
    assert metrics.detail(one, texture(6))[0] > 0.85
    assert metrics.detail(one, np.zeros_like(one))[1] < 0.01


def test_section_boundaries_are_edges_however_faint_and_rows_of_letters_are_not():
    image = Image.fromarray(stripes((40, 255), (80, 247), (40, 30)))
    ImageDraw.Draw(image).text((0, 60), "THE TREE FEEL", "black", ImageFont.load_default(28))
    assert [row for row, _ in metrics.band_edges(np.asarray(image))] == [40, 120]


def test_bands_fall_with_the_distance_between_boundaries():
    comp = stripes((60, 255), (100, 0))
    scores = [metrics.bands(comp, stripes((60 + by, 255), (100 - by, 0))) for by in (0, 6, 12, 40)]
    assert scores[0] == 1 > scores[1] > 0.85 > scores[2] > 0.5 > 0.15 > scores[3]
