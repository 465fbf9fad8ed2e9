"""The linear solve, on a column of five anchors. Gap n moves anchor n and all below it."""

import numpy as np
import pytest

from makeready.repair.joint import sparse_turns

GAPS = np.triu(np.ones((5, 5)))


def turns(misses, slopes=GAPS, prices=None, lowest=-100):
    count = len(slopes)
    prices, bounds = np.array(prices or [(1.0, 0)] * count), np.array([(lowest, 100.0)] * count)
    return sparse_turns(slopes, np.array(misses, float), np.full(5, 0.5), np.ones(5), prices, bounds).tolist()


def about(*values):
    return pytest.approx(list(values), abs=0.75)


def test_two_causes_get_two_turns():
    found = turns([0, 8, 8, -4, -4])

    assert found == about(0, 8, 0, -12, 0)
    assert np.count_nonzero(found) == 2


def test_one_shared_gap_beats_four_of_its_own():
    shared = np.vstack([GAPS, np.arange(5)])

    assert turns([0, 6, 12, 18, 24], shared) == about(0, 0, 0, 0, 0, 6)


def test_of_two_that_do_the_same_the_cheaper_is_turned():
    assert turns([0, 0, 9, 9, 9], GAPS[[2, 2]], prices=[(2.0, 0), (1.0, 0)]) == about(0, 9)


def test_a_long_turn_goes_to_the_length_that_may_be_far_out():
    assert turns([0, 0, 90, 90, 90], GAPS[[2, 2]], prices=[(1.0, 0.2), (1.5, 0.002)]) == about(0, 90)


def test_a_mismatched_anchor_turns_nothing():
    assert turns([5, 5, 60, 5, 5], GAPS[:1]) == about(5)


def test_a_length_stops_at_its_limit_and_the_next_takes_the_rest():
    assert sorted(turns([0, 0, -15, -15, -15], GAPS[[2, 2]], prices=[(1.0, 0), (1.2, 0)], lowest=-10)) == about(-10, -5)


def test_misses_within_the_slack_turn_nothing():
    assert turns([0.3, -0.3, 0.2, 0, 0.3]) == [0] * 5
