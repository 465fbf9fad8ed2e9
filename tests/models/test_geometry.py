from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from makeready import MakereadyError
from makeready.models.geometry import Box, Viewport
from tests.support.properties import QUICK, scrambled

SIDES = st.integers(0, 9000) | st.sampled_from([99, 100, 7680, 7681])
BOXES = st.builds(Box, **dict.fromkeys(("x", "y", "width", "height"), st.integers(0, 12)))


@QUICK
@given(SIDES, SIDES, st.sampled_from(["{}x{}", " {} X {} ", "{}\u00d7{}", "{}px x {}px"]))
def test_a_viewport_is_read_in_any_spelling_if_it_is_in_range(width, height, form):
    if min(width, height) >= 100 and max(width, height) <= 7680:
        assert str(Viewport.parse(form.format(width, height))) == f"{width}x{height}"
    else:
        with pytest.raises(MakereadyError, match="out of range"):
            Viewport.parse(form.format(width, height))


@QUICK
@given(scrambled("1440", "900", "x", "px", "1440x", most=4))
def test_any_text_is_a_viewport_or_is_refused(text):
    with suppress(MakereadyError):
        viewport = Viewport.parse(text)
        assert Viewport.parse(str(viewport)) == viewport


@QUICK
@given(BOXES, BOXES)
def test_overlap_counts_the_shared_pixels(one, other):
    def pixels(box):
        return {(x, y) for x in range(int(box.x), int(box.right)) for y in range(int(box.y), int(box.bottom))}

    assert one.overlap(other) == other.overlap(one) == len(pixels(one) & pixels(other))
