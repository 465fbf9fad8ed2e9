from math import exp

import pytest
from coloraide import Color

from makeready.brand.checks import check_color, check_typography
from makeready.imaging.oklab import oklab
from tests.support.brands import observation, style

PLAIN = {"text_colors": {"#000000": 10}, "fills": {"#ffffff": 10}}


def apart(one, other):
    return Color(one).distance(other, space="oklab")


@pytest.mark.parametrize("color", ["#000000", "#ffffff", "#0f766e", "#ff0000", "#020305"])
def test_oklab_agrees_with_coloraide(color):
    assert oklab(color) == pytest.approx(Color(color).convert("oklab").coords(), abs=1e-4)


def test_a_stray_color_costs_its_distance_times_its_share():
    ours = observation(text_colors={"#000000": 10, "#ff0000": 1})
    check = check_color(ours, observation(text_colors={"#000000": 5, "#ff0000": 1, "#ff5500": 4}))
    assert check.score == round(100 * exp(-8 * 0.4 * apart("#ff5500", "#ff0000")))
    assert check.evidence == "#ff5500 on 4 elements -> #ff0000"


def test_a_gray_between_ink_and_canvas_belongs():
    assert check_color(observation(**PLAIN), observation(text_colors={"#000000": 1, "#666666": 9})).score == 100


@pytest.mark.parametrize(("reds", "capped"), [(4, False), (40, True)])
def test_missing_reference_colors_lower_the_score_and_then_cap_it(reds, capped):
    ours = observation(text_colors={"#000000": 10}, fills={"#ffffff": 10, "#ff0000": reds})
    coverage = exp(-8 * apart("#ff0000", "#ffffff") * reds / ((20 + reds) * 1.1))
    check = check_color(ours, observation(**PLAIN))
    assert check.score == (64 if capped else round(75 + 25 * coverage))
    assert check.details["missing"] == ["#ff0000"]


def test_mostly_unreadable_colors_cap_the_score():
    assert check_color(observation(**PLAIN), observation(text_colors={"#000000": 4, "url(x)": 5})).score == 64


def page(*styles, drawn=None, sha=None):
    faces = [
        {"family": name, "drawn": drawn or name, "loaded": not drawn, "sha256": [] if drawn else [sha or name]}
        for name in {each.family for each in styles}
    ]
    return observation(type=styles, faces=faces)


BODY, TITLE = style("body", "Fern", 16, count=3), style("h1", "Fern", 40)


def test_a_resized_heading_costs_hierarchy_and_style_grammar():
    raw = 0.55 + 0.2 * exp(-4 * 0.1) + 0.25
    check = check_typography(page(BODY, TITLE), page(BODY, style("h1", "Fern", 44)))
    assert check.score == round(100 * (0.8 * raw + 0.2 * 0.75)) == 90


def test_without_headings_the_other_terms_share_the_weight():
    check = check_typography(page(BODY), page(BODY, style("nav", "Other", 16)))
    declared = (0.4 + 0.25 * exp(-2 * 0.25)) / 0.65
    assert check.score == round(100 * (0.55 * declared + 0.25) / 0.8)


def test_a_face_that_never_loads_is_capped_at_35():
    check = check_typography(page(BODY, TITLE), page(BODY, TITLE, drawn="Times"))
    assert (check.score, check.evidence) == (35, '"Fern" is declared, but "Times" was drawn')


def test_one_heading_role_in_another_family_or_all_restyled_is_capped_at_74():
    many = [BODY, *(style(f"h{level}", "Fern", 20, count=9) for level in range(1, 6))]
    assert check_typography(page(*many, style("h6", "Fern", 20)), page(*many, style("h6", "Other", 20))).score == 74
    restyled = style("h1", "Fern", 40.5, weight=700, line_height=50, letter_spacing=1)
    assert check_typography(page(BODY, TITLE), page(BODY, restyled)).score == 74


def test_an_alias_counts_only_if_its_bytes_match_one_family():
    renamed = page(style("body", "House", 16), sha="Fern")
    assert check_typography(page(BODY), renamed).score == 100
    ambiguous = check_typography(page(BODY, style("nav", "Twin", 16), sha="Fern"), renamed)
    assert ambiguous.score < 35 and ambiguous.details["ambiguous_aliases"] == {"House": ["Fern", "Twin"]}
