"""The edits that the search has kept, and the patch that they make."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from makeready.css.queries import breadth
from makeready.repair.objective import Aspect, View
from makeready.repair.trial import Patch

_breadth = lru_cache(256)(breadth)


@dataclass(frozen=True, eq=False)
class Step:
    """A candidate that was kept."""

    patch: Patch
    view: View
    aspect: Aspect | None
    """None if a picture judged it."""
    reason: object
    gain: float
    price: float
    is_sure: bool = False
    """Whether it has the judge's own value, or two views agree on it."""

    @property
    def unscoped(self) -> Patch | None:
        """If it was put under a query or a state: as it was proposed."""
        return {x.origin or x: y for x, y in self.patch.items()} if any(x.origin for x in self.patch) else None


def patch_of(steps: Iterable[Step]) -> Patch:
    return in_source_order({key: value for step in steps for key, value in step.patch.items()})


def in_source_order(patch: Patch) -> Patch:
    """So that the same rule wins as in the source. New rules come last, the narrower after the broader."""
    return dict(sorted(patch.items(), key=lambda x: (x[0].order < 0, x[0].order, _breadth(x[0].place.wrappers))))
