"""A time limit that remembers whether it cut any work short."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from anyio import current_time

# The least and the most of the time that is kept for the work's ending.
ENDING = 0.12, 0.45


class Deadline:
    def __init__(self, seconds: float = inf) -> None:
        self._start, self.seconds, self._turn_ends = current_time(), seconds, inf
        self.was_missed = False
        """Some work was refused for want of time, so what rests on it is not measured."""
        self.ending = 0.0
        """The seconds that it is expected to take to finish what was begun."""

    def allows(self) -> bool:
        return self._is_before(self.seconds)

    def allows_more(self, left: float = 1) -> bool:
        """Whether there is time to begin more, and then for that share of the ending."""
        return self._is_before(min(self._last_start(left), self._turn_ends))

    @contextmanager
    def turn(self, share: float) -> Iterator[None]:
        """Within it, more is allowed only for that share of the time that is left."""
        now = current_time() - self._start
        self._turn_ends = now + share * (self._last_start(1) - now)
        try:
            yield
        finally:
            self._turn_ends = inf

    def _last_start(self, left: float) -> float:
        return self.seconds * (1 - left * min(max(self.ending / self.seconds, ENDING[0]), ENDING[1]))

    def _is_before(self, seconds: float) -> bool:
        is_in_time = current_time() - self._start < seconds
        self.was_missed |= not is_in_time
        return is_in_time
