from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from makeready.models.goal import Assertion
from makeready.perception.outcome import Outcome
from makeready.perception.scoring import Score, band_of, verdict_of

# In hundredths, where the rules' comparisons are exact. Small steps make the edges likely.
hundredths = st.one_of(st.integers(0, 100), st.integers(81, 89))
histories = st.lists(hundredths, min_size=1, max_size=8)


def verdict(history):
    return verdict_of([each / 100 for each in history])


def is_twice_over_the_bar(history):
    return len(history) > 1 and history[-1] >= 85 and history[-2] >= 85


def is_twice_without_gain(history):
    return len(history) > 2 and history[-1] - history[-2] <= 2 and history[-2] - history[-3] <= 2


@given(histories)
def test_converged_exactly_when_twice_over_the_bar_whatever_else_holds(history):
    assert (verdict(history) == "converged") == is_twice_over_the_bar(history)


@given(histories)
def test_stalled_exactly_after_two_small_gains_short_of_converging(history):
    assert (verdict(history) == "stalled") == (is_twice_without_gain(history) and not is_twice_over_the_bar(history))


@given(histories)
def test_otherwise_it_continues_until_the_eighth(history):
    if not is_twice_over_the_bar(history) and not is_twice_without_gain(history):
        assert verdict(history) == ("exhausted" if len(history) == 8 else "continue")


@given(st.lists(hundredths, min_size=8, max_size=8))
def test_every_loop_ends(history):
    assert verdict(history) != "continue"


@pytest.mark.parametrize(
    ("score", "band"),
    [(0.85, "converged"), (0.849, "acceptable"), (0.7, "acceptable"), (0.5, "needs-work"), (0.499, "far"), (0, "far")],
)
def test_bands(score, band):
    assert band_of(score) == band


def score_of(**dimensions):
    pairs = [(name, at, holds) for name, results in dimensions.items() for at, holds in enumerate(results)]
    claims = [Assertion(dimension=name, text="", kind=name, aspect=str(at)) for name, at, _ in pairs]
    return Score(claims, [Outcome(bool(holds), "") for _, _, holds in pairs])


def test_the_aggregate_weighs_each_dimensions_pass_rate():
    score = score_of(layout=[1, 1, 0], colors=[1, 0, 0], typography=[1], spacing=[1, 0], components=[1, 1, 1, 1, 0])
    assert score.aggregate == pytest.approx(0.2 + Fraction(1, 12) + 0.2 + 0.075 + 0.08, abs=1e-4)
    assert [score.assertions[at].dimension for at in score.ranked({})] == [
        "colors", "colors", "layout", "spacing", "components",
    ]  # fmt: skip


def test_weights_are_renormalized_over_dimensions_with_assertions():
    assert score_of(layout=[1], components=[0]).aggregate == 0.75


def test_what_has_gained_most_breaks_ties_only():
    score = score_of(colors=[0, 0], spacing=[0])
    assert score.ranked({}) == [0, 1, 2]
    assert score.ranked({"colors 1": 0.1, "spacing 0": 0.9}) == [1, 0, 2]
