"""The visual and composition formulas, on grids small enough to work out by hand."""

from math import exp, sqrt

import numpy as np
import pytest

from makeready.brand.checks import check_composition, check_visual
from makeready.brand.regions import match_regions
from makeready.imaging.fingerprint import fingerprint
from makeready.models.geometry import Box, Viewport
from makeready.models.observation import PageRegion
from tests.support.brands import component, observation


def marks(colors=("#000000", "#ffffff"), luma=(0, 1, 0, 1), edges=(0, 0, 0, 0), contrast=0.0):
    cells = [{"color": color, "luma": 0, "contrast": contrast, "edges": 0} for color in colors]
    grid = {"width": 200, "height": 100, "columns": 2, "rows": 1, "map_columns": 2, "map_rows": 2}
    return grid | {"cells": cells, "luma": luma, "edges": edges}


def density(elements=(1, 0), text=(1, 0), assets=(0, 0)):
    return {"columns": 2, "rows": 1, "elements": elements, "text": text, "assets": assets}


def region(x, width=100, **fields):
    box = Box(x=x, y=0, width=width, height=100)
    return PageRegion(**{"selector": f"at-{x}", "role": "div", "box": box, "position": "fixed"} | fields)


def test_a_fingerprint_of_a_half_black_picture():
    picture = np.zeros((288, 384, 3), np.uint8)
    picture[:, 24:] = 255
    found = fingerprint(picture)
    first = found.cells[0]
    assert (first.luma, first.contrast, first.edges) == (0.5, 0.5, round(1 / 48, 3))
    assert (found.cells[1].color, found.luma[:4]) == ("#ffffff", [0, 0, 0, 1])


def test_visual_weighs_its_five_terms():
    other = marks(("#333333", "#ffffff"), (0, 1, 0, 0), (0.4, 0, 0, 0), 0.1)
    check = check_visual(observation(fingerprint=marks()), observation(fingerprint=other))
    due = 22 * exp(-0.1 * 5) + 22 * exp(-0.25 * 6) + 18 * exp(-0.1 * 7) + 13 * exp(-0.1 * 7) + 25 / sqrt(3)
    assert check.score == round(due) == 48
    assert check.evidence.startswith("100x100 at 0,0: #333333 -> #000000")


def test_what_either_side_masked_is_left_out():
    other = marks(("#ff0000", "#ffffff"), (0.7, 1, 0.2, 1))
    masked = observation(fingerprint=other, masks=[{"x": 0, "y": 0, "width": 100, "height": 100}])
    assert check_visual(observation(fingerprint=marks()), masked).score == 100


@pytest.mark.parametrize(
    "change", [{"viewport": "300x100"}, {"fingerprint": marks(luma=(0, 1))}, {"fingerprint": marks() | {"width": 400}}]
)
def test_visual_is_not_measured_on_evidence_that_does_not_fit(change):
    check = check_visual(observation(fingerprint=marks()), observation(**{"fingerprint": marks()} | change))
    assert (check.status, check.score) == ("not-measured", 0)


def test_composition_without_fingerprints_is_its_density_score():
    check = check_composition(observation(density=density()), observation(density=density((1, 1), (0, 1))))
    due = 40 * (0.55 / sqrt(2) + 0.45 * exp(-2.5)) + 35 * 0.45 * exp(-5) + 25
    assert check.score == round(due) == 42


def test_composition_is_half_rendered_structure():
    ours, theirs = marks(), marks(luma=(1, 0, 1, 0), edges=(0.1,) * 4)
    check = check_composition(*(observation(density=density(), fingerprint=each) for each in (ours, theirs)))
    assert check.score == round(50 + 50 * 0.35 * exp(-0.7))


def test_grammars_lower_composition_in_order():
    ours = {"spacing": {"8px": 1}, "widths": {"100px": 1}, "components": [component("button")], "regions": [region(0)]}
    theirs = {"spacing": {"16px": 1}, "widths": {"200px": 1}, "components": [component("button", radius="0px")]}
    due = 0.8 + 0.2 / 2**4
    due = 0.65 * due + 0.35 / 2**6
    # Components, at 6 of 7, stand above the score so far and cannot raise it.
    check = check_composition(observation(density=density(), **ours), observation(density=density(), **theirs))
    assert check.score == round(75 * due) == 40
    assert check.details["grammars"]["components"] == pytest.approx(6 / 7)
    assert check.evidence == "200px -> 100px"


def test_a_short_density_map_is_not_measured():
    assert (
        check_composition(observation(density=density()), observation(density=density((1,)))).status == "not-measured"
    )


def test_regions_are_paired_for_the_best_total_not_greedily():
    # The first is nearest to 110, but only 110 is within the second's reach.
    found = match_regions([region(100), region(200)], [region(110), region(60)], Viewport(200, 100))
    assert [each.assigned.selector for each in found] == ["at-60", "at-110"]
    assert [each.quality for each in found] == pytest.approx([exp(-5 * 0.05), exp(-5 * 0.1125)])
    assert [each.matched for each in found] == [True, False]


def test_a_regions_quality_counts_features_and_role_and_skips_plain_regions():
    ours = [region(0, shadow="#000000 0px 1px 2px 0px"), region(0, position="static")]
    (found,) = match_regions(ours, [region(0, role="aside")], Viewport(200, 100))
    assert found.quality == pytest.approx(0.7 + 0.2 / 2)
