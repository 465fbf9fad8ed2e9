"""A page under a patch. Nothing here changes a patch: trying another makes another stylist."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import anyio

from makeready.browser.page import LivePage
from makeready.match.style_target import Slot
from makeready.repair.cascade import Cascade, Declaration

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
        rule = f"{place.selector}{{{declaration.property}:{value}{'!important' * place.important}}}"
        rules.append("".join(f"{wrapper}{{" for wrapper in place.wrappers) + rule + "}" * len(place.wrappers))
    return "".join(rules)


@dataclass(frozen=True)
class Watch:
    """What to read back in a trial: four edges for each word and node, then one value for each style."""

    words: Sequence[int] = ()
    nodes: Sequence[int] = ()
    styles: Sequence[tuple[Slot, str]] = ()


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
    deadline: float
    patch: Patch = field(default_factory=dict)
    settled: Patch = field(default_factory=dict)
    """What other views asked for. It lies under every trial, and its elements are another page's."""

    @property
    def has_time(self) -> bool:
        return anyio.current_time() < self.deadline

    @property
    def css(self) -> str:
        return as_css(self.settled) + as_css(self.patch)

    def under(self, patch: Patch) -> Self:
        return replace(self, patch=patch)

    def plus(self, more: Patch) -> Self:
        return self.under({**without(self.patch, more), **more})

    def minus(self, keys: Iterable[Declaration]) -> Self:
        return self.under(without(self.patch, keys))

    def written(self, declaration: Declaration) -> str | None:
        return self.patch.get(declaration, self.settled.get(declaration, declaration.authored))

    async def trials(self, watch: Watch, patches: Sequence[Patch] = (), *, whole: bool = False) -> Outcomes:
        """Each patch on top of the present one, or with `whole` in its place. Late ones change nothing."""
        styles = [(*slot, property) for slot, property in watch.styles]
        request = {"base": self.css, "words": watch.words, "nodes": watch.nodes, "styles": styles}
        start, changes = [], []
        for first in range(0, max(1, len(patches)), BATCH):
            if first and not self.has_time:
                break
            some = patches[first : first + BATCH]
            batch = [{"whole": self.under(each).css} if whole else self._trial(each) for each in some]
            answer = await self.page.run("trials", request | {"trials": batch})
            start = answer["start"]
            changes += answer["changes"]
        return Outcomes(start, changes + [([], [])] * (len(patches) - len(changes)))

    def _trial(self, patch: Patch) -> dict[str, object]:
        """Setting a declaration on the elements where it wins is the same as overriding it, and spares the browser
        from matching every rule again. That holds while nothing else in the patch competes with it."""
        added = {other.property for other in (*self.settled, *self.patch) if other.authored is None}
        for each in patch:
            if (
                each.authored is None
                or each.stands_for
                or each.property in added
                or any(name for _, name in each.slots)
            ):
                return {"css": as_css(patch)}
        return {"inline": [([node for node, _ in each.slots], each.property, value) for each, value in patch.items()]}

    async def show(self) -> None:
        await self.trials(Watch())

    async def computed(self, styles: Sequence[tuple[Slot, str]]) -> list[str]:
        """Colors come as "r g b a"."""
        return (await self.trials(Watch(styles=styles))).start
