"""A time limit that remembers whether it cut any work short."""

from math import inf

from anyio import current_time


class Deadline:
    def __init__(self, seconds: float = inf) -> None:
        self._start, self.seconds = current_time(), seconds
        self.was_missed = False
        """Some work was refused for want of time, so what rests on it is not measured."""

    def allows(self, reserve: float = 0) -> bool:
        """Whether more than that share of the time is left."""
        is_in_time = current_time() - self._start < (1 - reserve) * self.seconds
        self.was_missed |= not is_in_time
        return is_in_time
