"""What was measured in a comp, kept while its page is restyled and judged again. The comp does not change."""

from collections.abc import Awaitable, Callable, Hashable, Iterable
from typing import Any, TypeVar

Measured = TypeVar("Measured")


class Memory:
    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}

    def recall(self, key: Hashable, measure: Callable[[], Measured]) -> Measured:
        """`key` holds all that the measurement rests on."""
        if key not in self._known:
            self._known[key] = measure()
        measured: Measured = self._known[key]
        return measured

    async def recall_from_page(self, key: Hashable, measure: Callable[[], Awaitable[Measured]]) -> Measured:
        if key not in self._known:
            self._known[key] = await measure()
        measured: Measured = self._known[key]
        return measured


def roughly(lengths: Iterable[float], step: float = 1) -> tuple[int, ...]:
    return tuple(round(each / step) for each in lengths)
