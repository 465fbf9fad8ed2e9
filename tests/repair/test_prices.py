"""What a reviewer would send back has no price at all, and what they would rather see costs less. No browser."""

from math import inf

import pytest

from makeready.repair.cascade import Declaration, Place
from makeready.repair.prices import LengthContext, length_price


def price(names, before, after, *, is_exact=False, **context):
    """Of giving the properties `after` pixels. With None for `before`, the rule does not have them yet."""
    written = None if before is None else f"{before}px"
    declarations = [Declaration(Place(".card"), name, ((1, ""),), written) for name in names.split()]
    return length_price(declarations, after, LengthContext(before or 0, is_exact, em=16, **context))


@pytest.mark.parametrize(
    ("names", "before", "after", "context"),
    [
        ("margin-top", 16, -24, {}),
        ("top", 40, -120, {}),
        ("margin-top", None, 2, {}),
        ("margin-left", None, 24, {"is_alone": True}),
        ("margin-left", 16, 240, {}),
        ("padding-left", 24, 40, {"opposite": 24, "is_even": True}),
        ("padding-top", 12, 24, {"opposite": 12, "is_even": True, "is_control": True}),
        ("line-height", 24, 48, {}),
        ("max-width", None, 328, {"fills_phone": True}),
        ("height", None, 480, {"is_running": True}),
        ("height", None, 36, {"is_text": True}),
        ("width", 64, 48, {"has_shape": True, "is_picture": True}),
        ("padding-left padding-right", 16, 56, {"room": 24}),
        ("margin-left margin-right", None, 16, {"has_gap": True}),
        ("max-width", None, 256, {"is_in_column": True}),
        ("width", 48, 24, {"widest_part": 32}),
        ("margin-bottom", None, 96, {"room": 32}),
        ("padding-top padding-bottom", None, 4, {"has_shape": True}),
        ("line-height", None, 30, {}),
    ],
    ids=[
        "negative margin",
        "negative offset",
        "nudge",
        "indent on one side",
        "push for an alignment",
        "uneven sides",
        "lopsided button",
        "line height as padding",
        "fixed width on a phone",
        "fixed height for text",
        "fixed height for a heading",
        "squeezed picture",
        "padding for a width",
        "margins beside a gap",
        "limit for a column's width",
        "box narrower than its icon",
        "margin beyond the comp's room",
        "circle padded into an oval",
        "new high line",
    ],
)
def test_an_edit_that_only_fits_the_export_is_never_offered(names, before, after, context):
    assert price(names, before, after, **context) == inf


@pytest.mark.parametrize(
    ("names", "before", "after", "context"),
    [
        ("margin-top", 16, 24, {}),
        ("margin-top", -8, -24, {}),
        ("top", -40, -120, {}),
        ("padding-left padding-right", 24, 40, {"opposite": 24, "is_even": True}),
        ("padding-top padding-bottom", 12, 24, {"opposite": 12, "is_even": True, "is_control": True}),
        ("padding-left padding-right", 16, 24, {"room": 23}),
        ("margin-left margin-right", 8, 16, {"has_gap": True}),
        ("line-height", 24, 32, {}),
        ("max-width", 1200, 1112, {}),
        ("width height", 64, 48, {"is_picture": True}),
    ],
)
def test_another_round_value_for_what_the_author_wrote_is_free(names, before, after, context):
    assert price(names, before, after, **context) == 0


def test_a_comp_that_this_browser_drew_may_have_small_and_uneven_values():
    assert price("margin-top", None, 2, is_exact=True) < inf
    assert price("top", 40, -120, is_exact=True) < inf
    assert price("padding-left", 24, 40, is_exact=True, opposite=24, is_even=True) < inf


def test_a_round_length_goes_before_an_odd_one():
    assert price("margin-top", 16, 32) < price("margin-top", 16, 33)


def test_making_two_sides_alike_goes_before_parting_them():
    alike = price("padding-left", 40, 24, opposite=24)
    assert alike < price("padding-left", 40, 16, opposite=24)


def test_parting_equal_paddings_by_a_little_costs_more_than_making_them_equal():
    parted = price("padding-bottom", 16, 19, is_exact=True, opposite=16, is_even=True)
    assert parted > price("padding-bottom", 8, 5, is_exact=True, opposite=5) + 0.5


def test_the_room_after_a_section_goes_on_the_section_before_its_last_text():
    assert price("padding-bottom", 20, 160, is_text=True) > price("padding-bottom", None, 136) + 0.5
