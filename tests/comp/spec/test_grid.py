from contextlib import suppress

from hypothesis import example, given
from hypothesis import strategies as st

from makeready import MakereadyError
from makeready.comp.spec.grid import span_box, span_of
from makeready.models.geometry import Box
from tests.support.properties import QUICK, scrambled

CELLS = st.tuples(st.integers(0, 9), st.integers(0, 9))
FRAMES = st.builds(Box, x=st.just(0), y=st.just(0), width=st.integers(100, 7680), height=st.integers(100, 20_000))


def name(column, row):
    return f"{chr(ord('A') + column)}{row}"


@QUICK
@given(CELLS, CELLS, FRAMES, st.sampled_from([":", " - "]), st.sampled_from([str.upper, str.lower]))
@example((0, 0), (0, 2), Box(x=0, y=0, width=100, height=105), ":", str.upper)
def test_a_span_is_its_cells_from_either_corner_and_names_itself(one, other, frame, joint, case):
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    box = span_box(case(name(*one) + joint + name(*other)), frame)
    exact = left * frame.width, top * frame.height, (right + 1) * frame.width, (bottom + 1) * frame.height
    assert all(abs(edge - tenfold / 10) <= 0.5001 for edge, tenfold in zip(box.edges, exact, strict=True))
    assert span_of(box, frame) == f"{name(left, top)}:{name(right, bottom)}"


@QUICK
@given(scrambled("A0", "j9", "K", "E", "10", ":", most=4), FRAMES)
def test_any_text_is_a_box_in_the_frame_or_is_refused(text, frame):
    with suppress(MakereadyError):
        box = span_box(text, frame)
        assert frame.overlap(box) == box.area > 0
