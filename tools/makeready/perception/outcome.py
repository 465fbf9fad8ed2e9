"""How an assertion came out, and what would mend it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from makeready.models.geometry import Box
from makeready.perception.view import Element


class Wish(NamedTuple):
    elements: Sequence[Element]
    property: str
    value: str


@dataclass(frozen=True)
class Outcome:
    holds: bool
    found: str
    wishes: Sequence[Wish] = ()
    """CSS that should make it hold."""
    missing: bool = False
    """What it is about is not on the page."""
    box: Box | None = None
