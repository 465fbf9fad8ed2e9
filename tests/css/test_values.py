"""Values are read as they were typed, and written as their author would."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from makeready.css.values import Unit, decimal, number_and_unit, other_counts, shadow_reach, unit_of, write_color
from tests.support.properties import QUICK, scrambled


@QUICK
@given(st.integers(-(10**7), 10**7), st.sampled_from(["px", "rem", "em", "%", ""]))
def test_a_number_is_read_as_it_was_written(parts, unit):
    assert number_and_unit(decimal(parts / 10**4) + unit) == (parts / 10**4, unit)


@QUICK
@given(st.sampled_from([("2rem", 10), ("2em", 20), ("50%", 0.8), ("40px", 1), ("auto", 1)]), st.integers(1, 2000))
def test_a_length_is_written_in_the_authors_unit(authored, length):
    """Each authored value comes to 40 px or, with a root size of 10 px, to 20."""
    text, pixels_a_unit = authored
    number, _ = number_and_unit(unit_of(text, 40, "width", em=20, rem=10).write(length))
    assert number * pixels_a_unit == pytest.approx(length, abs=0.01)


@QUICK
@given(scrambled("calc(var(--a) * ", "1", "1.2.3", "0", ")", "em", "%", "e", most=4))
@example("calc(var(--a) * 1.2.3)")
def test_any_authored_value_gives_a_unit_to_write_in(authored):
    written = unit_of(authored, 40, "width", em=16, rem=16).write(24)
    assert any(each.isdigit() for each in written)


@pytest.mark.parametrize(
    ("unit", "length", "expected"),
    [
        (Unit("{}rem", 16), 24, "1.5rem"),
        (Unit("{}em", 16), 21, "1.3125em"),
        (Unit("{}rem", 16), 0, "0"),
        (Unit("{}vh", 9), 883, "883px"),
        (Unit("{}%", 4), 200, "50%"),
        (Unit("{}", 15), 25.5, "1.7"),
    ],
)
def test_a_number_that_nobody_types_is_written_in_pixels(unit, length, expected):
    assert unit.typed(length) == expected


def test_other_counts_of_columns_keep_the_spelling():
    assert other_counts("repeat(2, 1fr)") == ["repeat(1, 1fr)", "repeat(3, 1fr)", "repeat(4, 1fr)"]
    assert other_counts("1fr 1fr") == ["1fr", "1fr 1fr 1fr", "1fr 1fr 1fr 1fr"]
    assert other_counts("240px 1fr") == []


def test_a_color_is_hex_unless_it_lets_light_through():
    assert write_color((255, 128, 0)) == "#ff8000"
    assert write_color((255, 128, 0), 0.25) == "rgb(255 128 0 / 0.25)"


def test_a_shadow_reaches_by_its_offset_blur_and_spread_unless_it_is_inset():
    assert shadow_reach("rgba(0, 0, 0, 0.2) 2px -10px 20px -5px, rgb(0, 0, 0) 0px 0px 90px 0px inset") == 25
    assert shadow_reach("none") == 0


@pytest.mark.parametrize(
    ("authored", "expected"),
    [
        ("min(100% - 3rem, 70rem)", "min(100% - 4rem, 70rem)"),
        ("calc(100vw - 48px)", "calc(100vw - 64px)"),
        ("calc(100% - 2 * 1.5rem)", "calc(100% - 2 * 2rem)"),
    ],
)
def test_a_narrower_width_is_a_wider_gutter(authored, expected):
    assert unit_of(authored, 375 - 48, "width", em=16, rem=16).typed(375 - 64) == expected
