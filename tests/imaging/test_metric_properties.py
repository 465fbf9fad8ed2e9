"""On any pictures: a metric stays within its bounds, is 1 for a picture and itself, and takes no side."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from makeready.comp.score import score_pair
from makeready.imaging import metrics, oklab
from makeready.imaging.arrays import gray
from makeready.imaging.color import delta_e, to_hex
from tests.support.properties import QUICK

COLORS = st.tuples(*[st.integers(0, 255)] * 3)
METRICS = {
    "structure": lambda one, other: metrics.structure(gray(one), gray(other)),
    "color": metrics.color,
    "detail": lambda one, other: metrics.detail(gray(one), gray(other))[0],
    "bands": metrics.bands,
}


def picture(shape, seed, blocks, grain):
    """A ground with blocks on it: from one flat color to pure noise."""
    random = np.random.default_rng(seed)
    pixels = np.full((*shape, 3), random.choice([0, 255, 128], 3), float)
    for _ in range(blocks):
        (top, bottom), (left, right) = (sorted(random.integers(0, side + 1, 2)) for side in shape)
        pixels[top:bottom, left // 4 : right * 2] = random.integers(0, 256, 3)
    return (pixels + random.normal(0, grain, pixels.shape)).clip(0, 255).astype(np.uint8)


@st.composite
def pairs(draw):
    shape = draw(st.integers(1, 90)), draw(st.integers(1, 90))
    recipes = st.tuples(st.integers(0, 999), st.integers(0, 6), st.sampled_from([0, 2, 200]))
    return picture(shape, *draw(recipes)), picture(shape, *draw(recipes))


@settings(QUICK, max_examples=40)
@given(pairs())
def test_each_metric_is_bounded_symmetric_and_one_for_equal_pictures(pair):
    one, other = pair
    for name, metric in METRICS.items():
        score = metric(one, other)
        assert 0 <= score <= 1 + 1e-6, name
        assert metric(other, one) == pytest.approx(score, abs=1e-4), name
        assert metric(one, one) == pytest.approx(1, abs=1e-3), name


@settings(QUICK, max_examples=30)
@given(pairs())
def test_the_overall_score_lies_between_its_parts(pair):
    overall, _, parts = score_pair(*pair)
    scores = [score for _, score in parts]
    assert 0 <= min(scores) <= overall + 1e-3
    assert overall - 1e-3 <= max(scores) <= 1


@settings(QUICK, max_examples=50)
@given(COLORS, COLORS)
def test_a_color_distance_is_symmetric_and_zero_only_for_one_color(one, other):
    for distance in (delta_e, lambda *colors: oklab.distance(*map(to_hex, colors))):
        assert distance(one, one) == 0
        assert distance(one, other) == pytest.approx(distance(other, one), abs=1e-3)
        assert (distance(one, other) > 0) == (one != other)
