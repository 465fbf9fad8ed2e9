"""Things with boxes, filed by the rows that they cover, so that a tall comp is not searched whole for each."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from makeready.models.geometry import Box

Thing = TypeVar("Thing")
STRETCH = 128


class Rows(Generic[Thing]):
    def __init__(self, things: Iterable[Thing], box_of: Callable[[Thing], Box]) -> None:
        self._box_of = box_of
        self._things: list[Thing] = []
        self._places: dict[int, list[int]] = defaultdict(list)
        for thing in things:
            self.add(thing)

    def add(self, thing: Thing) -> None:
        for stretch in _stretches(self._box_of(thing)):
            self._places[stretch].append(len(self._things))
        self._things.append(thing)

    def near(self, box: Box) -> list[Thing]:
        """All that share a row with `box`, and some that nearly do, in the order in which they were added."""
        places = {place for stretch in _stretches(box) for place in self._places.get(stretch, ())}
        return [self._things[place] for place in sorted(places)]


def _stretches(box: Box) -> range:
    return range(int(box.y // STRETCH), int(box.bottom // STRETCH) + 1)
