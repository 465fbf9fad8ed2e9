"""Work stops early enough to end in time, by a clock that the test sets."""

import pytest

from makeready.deadline import Deadline


@pytest.mark.parametrize(("ending", "stops_at"), [(0, 88), (30, 70), (80, 55)])
def test_the_ending_gets_what_it_needs_but_neither_nothing_nor_most_of_the_time(monkeypatch, ending, stops_at):
    now = 0
    monkeypatch.setattr("makeready.deadline.current_time", lambda: now)
    deadline = Deadline(100)
    deadline.ending = ending

    now = stops_at - 1
    assert deadline.allows_more() and not deadline.was_missed
    now = stops_at + 1
    assert deadline.allows() and not deadline.allows_more() and deadline.was_missed


def test_a_turn_ends_at_its_share_of_what_is_left_and_the_work_goes_on_after_it(monkeypatch):
    now = 0
    monkeypatch.setattr("makeready.deadline.current_time", lambda: now)
    deadline = Deadline(100)
    deadline.ending, now = 30, 10

    with deadline.turn(1 / 3):
        now = 29
        assert deadline.allows_more()
        now = 31
        assert not deadline.allows_more()
    assert deadline.allows_more()
