import pytest

from makeready.css.queries import breakpoints_of
from makeready.imaging.contrast import contrast
from makeready.usability.widths import query_for, widths_to_sweep


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("(min-width: 768px)", [768]),
        ("screen and (max-width: 767.98px)", [768]),
        ("(max-width:768px)", [769]),
        ("(width >= 40rem)", [640]),
        ("(width < 1030px)", [1030]),
        ("(600px < width <= 50em)", [601, 801]),
        ("(min-height: 500px)", []),
    ],
)
def test_a_breakpoint_is_the_first_width_on_its_wider_side(query, wanted):
    assert breakpoints_of([query]) == wanted


def test_both_ends_and_each_side_of_a_breakpoint_are_swept():
    widths = widths_to_sweep([1025, 3000], 320, 1920)
    assert {320, 390, 1024, 1025, 1920} <= set(widths) and (min(widths), max(widths)) == (320, 1920)


@pytest.mark.parametrize(
    ("first", "last", "breakpoints", "wanted"),
    [
        (None, 610, [701, 1200], "@media (max-width: 700px)"),
        (None, 610, [], "@media (max-width: 639px)"),
        (1025, 1187, [1025], "@media (min-width: 1025px) and (max-width: 1279px)"),
        (None, 1402, [1600], "@media (max-width: 1409px)"),
    ],
)
def test_a_query_takes_the_pages_own_breakpoints_and_spares_the_designs_width(first, last, breakpoints, wanted):
    assert query_for(first, last, breakpoints, 1440) == wanted


def test_contrast_is_that_of_wcag():
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert contrast((0x76,) * 3, (255, 255, 255)) == pytest.approx(4.54, abs=0.005)
    assert contrast((0, 0, 0, 0), (255, 255, 255)) == 1
