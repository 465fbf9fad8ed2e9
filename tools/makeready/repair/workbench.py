"""The page under repair: the patch so far, and ways to try more."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import anyio

from makeready.browser.page import LivePage
from makeready.comp.build import Build
from makeready.engine import off_loop
from makeready.match.correspondence import Correspondence, correspond
from makeready.match.pixel_error import Photo, PixelError
from makeready.models.reading import CompReading
from makeready.page.snapshot import Snapshot, take_snapshot
from makeready.repair.cascade import Cascade, Declaration, Slot

Patch = dict[Declaration, str]
"""New values, in the order in which they are appended."""
BATCH = 150


def joined(patch: Mapping[Declaration, str], more: Mapping[Declaration, str]) -> Patch:
    return {**{key: value for key, value in patch.items() if key not in more}, **more}


def without(patch: Mapping[Declaration, str], keys: Iterable[Declaration]) -> Patch:
    dropped = set(keys)
    return {key: value for key, value in patch.items() if key not in dropped}


def as_css(patch: Mapping[Declaration, str]) -> str:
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


class Stylist:
    """Tries CSS in a page and reads layout and styles back. No pictures."""

    def __init__(self, page: LivePage, cascade: Cascade, deadline: float) -> None:
        self.page, self.cascade, self.deadline = page, cascade, deadline
        self.patch: Patch = {}

    @property
    def has_time(self) -> bool:
        return anyio.current_time() < self.deadline

    async def trials(self, watch: Watch, patches: Sequence[Patch] = (), *, whole: bool = False) -> Outcomes:
        """Each patch on top of the present one, or with `whole` in its place. Late ones change nothing."""
        styles = [(*slot, property) for slot, property in watch.styles]
        request = {"base": as_css(self.patch), "words": watch.words, "nodes": watch.nodes, "styles": styles}
        start, changes = [], []
        for first in range(0, max(1, len(patches)), BATCH):
            if first and not self.has_time:
                break
            batch = [{"whole": as_css(each)} if whole else self._trial(each) for each in patches[first : first + BATCH]]
            answer = await self.page.run("trials", request | {"trials": batch})
            start = answer["start"]
            changes += answer["changes"]
        return Outcomes(start, changes + [([], [])] * (len(patches) - len(changes)))

    def _trial(self, patch: Patch) -> dict[str, object]:
        """Trial a declaration on the elements where it wins is the same as overriding it, and spares the browser
        from matching every rule again. That holds while nothing else in the patch competes with it."""
        for each in patch:
            contested = any(other.property == each.property and other.authored is None for other in self.patch)
            if each.authored is None or each.stands_for or contested or any(pseudo for _, pseudo in each.slots):
                return {"css": as_css(patch)}
        return {"inline": [([node for node, _ in each.slots], each.property, value) for each, value in patch.items()]}

    async def show(self, patch: Patch) -> None:
        await self.page.run("trials", {"base": as_css(patch), "trials": []})

    async def computed(self, styles: Sequence[tuple[Slot, str]]) -> list[str]:
        """Colors come as "r g b a"."""
        return (await self.trials(Watch(styles=styles))).start


class Workbench(Stylist):
    """A stylist with the comp at hand."""

    def __init__(
        self, build: Build, metric: PixelError, reading: CompReading, cascade: Cascade, deadline: float
    ) -> None:
        super().__init__(build.page, cascade, deadline)
        self.build, self.metric, self.reading = build, metric, reading
        self.errors: dict[str, float] = {}
        self._latest: dict[str, Photo] = {}
        self._shot_seconds = 0.0

    @property
    def has_time(self) -> bool:
        """Time is kept back for one picture an edit, to measure its gain."""
        return anyio.current_time() + len(self.patch) * self._shot_seconds < self.deadline

    def remember(self, patch: Patch, shot: Photo) -> None:
        css = as_css(patch)
        self.errors[css] = shot.error
        self._latest[css] = shot
        kept = {css, "", as_css(self.patch), min(self._latest, key=lambda key: self.errors[key])}
        self._latest = {key: each for key, each in self._latest.items() if key in kept}

    async def shoot(self, patch: Patch | None = None) -> Photo:
        """The page under `patch`, by default the present one."""
        patch = self.patch if patch is None else patch
        css = as_css(patch)
        if css not in self._latest:
            start = anyio.current_time()
            await self.show(patch)
            self.remember(patch, await off_loop(self.metric.measure, await self.build.reshoot()))
            self._shot_seconds = min(self._shot_seconds or 9, anyio.current_time() - start)
        return self._latest[css]

    async def error(self, patch: Patch | None = None) -> float:
        css = as_css(self.patch if patch is None else patch)
        return self.errors[css] if css in self.errors else (await self.shoot(patch)).error

    async def keep_if_better(self, more: Patch, margin: float = 0) -> bool:
        """Add `more` if the picture's error falls by over `margin`."""
        before, patch = await self.error(), joined(self.patch, more)
        if await self.error(patch) >= before - margin:
            return False
        self.patch = patch
        return True

    async def correspondence(self, snapshot: Snapshot | None = None) -> Correspondence:
        shot = await self.shoot()
        await self.show(self.patch)
        snapshot = snapshot or await take_snapshot(self.page, self.build.comp.height)
        return await off_loop(correspond, snapshot, shot, self.metric, self.reading, self.build.masks)
