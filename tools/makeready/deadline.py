"""A time limit that remembers whether it cut any work short."""

from math import inf

from anyio import current_time

# The least and the most of the time that is kept for the work's ending.
ENDING = 0.12, 0.45


class Deadline:
    def __init__(self, seconds: float = inf) -> None:
        self._start, self.seconds = current_time(), seconds
        self.was_missed = False
        """Some work was refused for want of time, so what rests on it is not measured."""
        self.ending = 0.0
        """The seconds that it is expected to take to finish what was begun."""

    def allows(self, reserve: float = 0) -> bool:
        """Whether more than that share of the time is left."""
        is_in_time = current_time() - self._start < (1 - reserve) * self.seconds
        self.was_missed |= not is_in_time
        return is_in_time

    def allows_more(self) -> bool:
        """Whether there is time to begin more, and then to end."""
        return self.allows(min(max(self.ending / self.seconds, ENDING[0]), ENDING[1]))
