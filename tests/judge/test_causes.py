"""Which declared spaces are blamed for a set of misplaced things. The relations are made up, with no browser."""

from types import SimpleNamespace

import pytest

from makeready.judge.layout.causes import find_causes
from makeready.judge.layout.lines import Line, Space
from makeready.judge.layout.relations import Relation
from makeready.judge.layout.tree import Item

ROW, CARDS = 0, (1, 2, 3)
NODES = {each: SimpleNamespace(id=each, media=False, pictured=False, fill=(0, 0, 0, 1)) for each in (ROW, *CARDS)}
SCENE = SimpleNamespace(snapshot=SimpleNamespace(nodes=NODES), kind_of=lambda node: "card" if node else "row")
GAP = Space(ROW, "column-gap", 24)


def relation(card, shift, spaces, error=0.3, astray=None):
    misfit = Line(shift, error, spaces, abs(shift) if astray is None else astray)
    return Relation(Item(NODES[card], None), Item(NODES[ROW], None), 0, misfit)


def blamed(*relations, tolerance=0):
    return [(set(each.spaces), each.growth) for each in find_causes(SCENE, relations, tolerance)]


def test_one_gap_is_preferred_to_a_new_margin_on_each_card():
    between = [relation(card, 8, {Space(card, "margin-left", 0): 1, GAP: 1}) for card in (2, 3)]
    assert blamed(*between) == [({GAP}, 8)]


def test_a_gap_that_is_right_elsewhere_is_not_blamed():
    margins = {card: Space(card, "margin-left", 0) for card in (2, 3)}
    wrong, right = (relation(card, shift, {GAP: 1, margins[card]: 1}) for card, shift in ((2, 8), (3, 0)))
    assert blamed(wrong, right) == [({margins[2]}, 8)]


def test_like_cards_share_one_cause_with_the_middle_measurement():
    paddings = [Space(card, "padding-top", 20) for card in CARDS]
    insets = [relation(x.node, shift, {x: 1}, error=0.5) for x, shift in zip(paddings, (3.8, 4, 4.3), strict=True)]
    assert blamed(*insets) == [(set(paddings), 4)]


def test_a_space_that_moves_a_thing_by_half_must_grow_twice_as_much():
    width = Space(ROW, "width", 600)
    assert blamed(relation(1, -10, {width: -0.5})) == [({width}, 20)]


def test_unrelated_faults_have_a_cause_each():
    top = Space(1, "padding-top", 20)
    assert blamed(relation(2, -6, {GAP: 1}), relation(1, 5, {top: 1})) == [({GAP}, -6), ({top}, 5)]


def test_a_padding_is_not_asked_to_be_negative():
    padding, margin = Space(ROW, "padding-top", 4), Space(1, "margin-top", 4)
    assert blamed(relation(1, -12, {padding: 1, margin: 1})) == [({margin}, -12)]


def test_a_misfit_that_no_space_explains_is_still_reported():
    assert blamed(relation(1, 9, {})) == [(set(), 9)]


@pytest.mark.parametrize(
    ("shift", "error", "astray", "counts"),
    [(2.4, 0.5, 2.4, False), (2.6, 0.5, 2.6, True), (3.6, 0.5, 1.8, False), (-2.6, 0.5, 2.6, True)],
)
def test_a_misfit_counts_past_the_tolerance_and_its_error_if_something_is_out_of_place(shift, error, astray, counts):
    assert blamed(relation(2, shift, {GAP: 1}, error, astray), tolerance=2) == [({GAP}, shift)] * counts
