"""A page under a patch. Nothing here changes a patch: trying another makes another stylist."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from makeready.browser.page import LivePage
from makeready.browser.repair_scripts import meets, run_trials
from makeready.css.selectors import listed
from makeready.css.shorthands import overlaps
from makeready.css.style_target import Slot
from makeready.deadline import Deadline
from makeready.repair.cascade import Cascade, Declaration, Place

Patch = Mapping[Declaration, str]
"""New values, in the order in which they are appended."""
BATCH = 150


def without(patch: Patch, keys: Iterable[Declaration]) -> dict[Declaration, str]:
    dropped = set(keys)
    return {key: value for key, value in patch.items() if key not in dropped}


def as_css(patch: Patch) -> str:
    rules = []
    for declaration, value in patch.items():
        place = declaration.place
        name = declaration.logical or declaration.property
        rule = f"{_reaching(place)}{{{name}:{value}{'!important' * place.important}}}"
        wrappers = (*place.wrappers, *place.guards)
        rules.append("".join(f"{wrapper}{{" for wrapper in wrappers) + rule + "}" * len(wrappers) + "\n")
    return "".join(rules)


def _reaching(place: Place) -> str:
    """One sheet of ours serves all shadow trees, so a rule for one of them names its host."""
    if not place.host:
        return place.selector
    host = f":where(:host({place.host}))"
    return ",".join(host + (each if each.startswith(":host") else f" {each}") for each in listed(place.selector))


@dataclass(frozen=True)
class Watch:
    """What to read back in a trial: four edges for each word and node, and a value for each style.

    With `faults`, also the sideways overflow and the number of overlapping texts.
    """

    words: Sequence[int] = ()
    nodes: Sequence[int] = ()
    styles: Sequence[tuple[Slot, str]] = ()
    faults: bool = False


@dataclass(frozen=True)
class Outcomes:
    start: list[Any]
    changes: list[tuple[list[int], list[Any]]]
    """For each trial, the places in `start` that it changed and their new values."""


@dataclass(frozen=True, kw_only=True)
class Stylist:
    """Tries CSS in a page and reads layout and styles back. No pictures."""

    page: LivePage
    cascade: Cascade
    deadline: Deadline = field(default_factory=Deadline)
    patch: Patch = field(default_factory=dict)

    @property
    def has_time(self) -> bool:
        return self.deadline.allows()

    @property
    def css(self) -> str:
        return as_css(self.patch)

    def under(self, patch: Patch) -> Self:
        return replace(self, patch=patch)

    def written(self, declaration: Declaration) -> str | None:
        return self.patch.get(declaration, declaration.authored)

    def spelled_like(self, declaration: Declaration) -> str | None:
        """A value whose unit a new length should take: its own, or where that has none, the sheet's."""
        written, row = self.written(declaration), declaration.row
        has_unit = written and written != "0px" and (re.search(r"\d[a-z%]", written) or written.startswith("calc"))
        in_rem = self.cascade.prefers_rem and (row.is_spacing or row.is_width or row.role == "type-size")
        return "0rem" if in_rem and not has_unit else written

    async def trials(self, watch: Watch, patches: Sequence[Patch] = (), *, whole: bool = False) -> Outcomes:
        """Each patch on top of the present one, or with `whole` in its place. Late ones miss the deadline untried."""
        styles = [(*slot, property) for slot, property in watch.styles]
        start, changes = [], []
        for first in range(0, max(1, len(patches)), BATCH):
            if first and not self.has_time:
                break
            some = patches[first : first + BATCH]
            batch = [self._trial(each, whole=whole) for each in some]
            answer = await run_trials(self.page, self.css, batch, watch.words, watch.nodes, styles, watch.faults)
            start = answer["start"]
            changes += answer["changes"]
        return Outcomes(start, changes + [([], [])] * (len(patches) - len(changes)))

    def _trial(self, patch: Patch, *, whole: bool) -> dict[str, object]:
        """Setting a declaration on the elements where it wins is the same as overriding it, and spares the browser
        from matching every rule again. That holds while nothing else in the patch competes with it."""
        if whole:
            return {"whole": self.under(patch).css}
        for each in patch:
            rivals = (other for other in self.patch if other != each and None in (each.authored, other.authored))
            if (
                each.stands_for
                or any(name for _, name in each.slots)
                or any(map(each.competes_with, rivals))
                or any(other.order < 0 and overlaps(each.property, other.property) for other in self.patch)
            ):
                return {"css": as_css(patch)}
        return {"inline": [([node for node, _ in each.slots], each.property, value) for each, value in patch.items()]}

    async def in_force(self) -> Patch:
        """The patch, less what stands under a query that does not hold in this page."""
        conditions = {key: (*key.place.wrappers, *key.place.guards) for key in self.patch}
        queries = sorted({x for own in conditions.values() for x in own if x.startswith("@media")})
        unmet = {x for x, holds in zip(queries, await meets(self.page, queries), strict=True) if not holds}
        return {key: value for key, value in self.patch.items() if unmet.isdisjoint(conditions[key])}

    async def show(self) -> None:
        await self.trials(Watch())

    async def computed(self, styles: Sequence[tuple[Slot, str]]) -> list[str]:
        """Colors come as "r g b a"."""
        return (await self.trials(Watch(styles=styles))).start
