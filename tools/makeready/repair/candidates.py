"""What a solver is given, and the kinds of candidate that it can return. Each kind is tried in its own way."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from makeready.imaging.arrays import Plane
from makeready.match.correspondence import Correspondence
from makeready.match.style_target import Slot, StyleTarget
from makeready.page.snapshot import Node
from makeready.repair.cascade import Declaration
from makeready.repair.objective import Workbench
from makeready.repair.parameters import Parameter
from makeready.repair.trial import Patch


@dataclass(frozen=True)
class Case:
    bench: Workbench
    """For reading styles and measuring. It cannot be changed."""
    match: Correspondence
    memory: dict[object, Any] = field(default_factory=dict)
    """Lasts for the whole search."""
    misses: Sequence[float] = ()
    """For layout solvers, how far each of the match's anchors must still move."""
    nodes: Sequence[Node] = ()
    """For solvers of leftovers, the elements that best fit a patch of wrong pixels."""


@dataclass(frozen=True)
class Restyle:
    """Measured values of one property. The search finds the rules that give them."""

    targets: Sequence[StyleTarget[Slot]]
    certain: bool = False
    """Kept without a picture: right type may look worse until the layout is solved."""


class Choice(NamedTuple):
    """Values to try on layout, as they stand."""

    patch: Patch
    price: float


@dataclass(frozen=True)
class Alternatives:
    """Ways to one end, of which the search keeps the best if it has fewer `faults` than the present layout."""

    choices: Sequence[Choice]
    faults: Callable[[Plane], float]
    axes: tuple[int, ...] = (0, 1)
    """Those on which the anchors break a tie."""


class Guess(NamedTuple):
    """Values that only a picture can judge."""

    patch: Patch
    parameter: Parameter | None = None
    length: float = 0
    """Where the patch has the parameter. The search goes on from there."""


@dataclass(frozen=True)
class Recolor:
    """A color that the search reads off the picture, by changing it and seeing what follows."""

    declaration: Declaration


Candidate = Restyle | Parameter | Alternatives | Guess | Recolor
Solver = Callable[[Case], Awaitable[Iterable[Candidate]]]
