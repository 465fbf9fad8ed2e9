import pytest

from makeready.brand.roles import color_roles, primary_votes
from makeready.models.observation import Accent, Usage

ORANGE, BLACK, BLUE, BOOTSTRAP, TEAL = "#e2571e", "#111111", "#0000ff", "#0d6efd", "#0f766e"


def links(color):
    return [("link", color, 40), ("declared-link", color, 1)]


@pytest.mark.parametrize(
    ("seen", "primary"),
    [
        ([("button", ORANGE, 1), *links(BLUE)], ORANGE),
        ([("button", ORANGE, 1), *links("#0066cc")], ORANGE),
        ([("button", BLACK, 1), *links(BLUE)], BLACK),
        ([("button", ORANGE, 1), *links(BOOTSTRAP), ("variable", BOOTSTRAP, 1)], ORANGE),
        ([("button", ORANGE, 1), *links(TEAL), ("variable", TEAL, 1)], TEAL),
        ([("button", BLACK, 1), *links(TEAL)], TEAL),
        (links(BOOTSTRAP), BOOTSTRAP),
        ([("variable", ORANGE, 1), *links(TEAL)], ORANGE),
        ([("accent-variable", ORANGE, 1), ("footer", TEAL, 30)], ORANGE),
    ],
)
def test_one_filled_button_outweighs_links_unless_their_color_was_chosen_as_the_brands(seen, primary):
    accents = [Accent(source=source, value=color, count=count) for source, color, count in seen]
    assert next(iter(primary_votes(accents, "#ffffff"))) == primary


def test_a_tinted_gray_is_an_ink_or_a_border_and_no_accent():
    gray, lilac, violet, line = "#a7a2c4", "#b79cff", "#7c3aed", "#2a2650"
    seen = [("button", violet, 2), ("link", gray, 6), ("text", gray, 9), ("link", lilac, 3)]
    roles = color_roles(
        canvas="#0c0a1a",
        accents=[Accent(source=source, value=color, count=count) for source, color, count in seen],
        body_inks=[gray],
        heading_inks=[],
        fills=[],
        border_colors=[Usage(value=line)],
        components=[],
    )
    assert (roles.primary, roles.link, roles.secondary, roles.border) == (violet, lilac, lilac, line)
