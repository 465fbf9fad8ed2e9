"""What a patch does at other widths: overflow, spilled or overlapping text, lost centering, a stretched picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from makeready.css.properties import DOWN, Property
from makeready.imaging.arrays import Plane
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.scene import model_of
from makeready.models.geometry import Viewport
from makeready.repair.objective import View
from makeready.repair.trial import Patch, Watch

WIDTHS = (320, 600, 768, 1024, 1280, 1920)
# In pixels: how much further a page may scroll sideways, and how far from the middle a centered box may come.
OVERFLOW, OFF_CENTER = 1.5, 12
STRETCH = 0.03


@dataclass(eq=False)
class Damage:
    view: View
    widths: Sequence[int]
    is_exact: bool = False
    """Against this browser's own pixels, type and spacing are the designer's at every width."""
    pairs: Pairs | None = None
    """With the comp. A box that it has off center is in the middle only by the page's fault."""
    _sound: set[object] = field(default_factory=set)

    def __post_init__(self) -> None:
        snapshot, width = self.view.snapshot, self.view.stylist.page.viewport.width
        shown = [each for each in snapshot.nodes.values() if each.shown and each.box.area and each.box_model]
        middle = [x for x in shown if x.paints and abs(x.box.center[0] - width / 2) < 2 and x.box.width < 0.9 * width]
        self._centered = [
            x.id for x in middle if not self.pairs or abs(self.pairs.there(x).center[0] - width / 2) < OFF_CENTER
        ]
        photos = [each for each in shown if model_of(each).aspect and each.box.width > 40]
        # The last word of each text that a box of fixed height holds, with that box.
        fixed = [x for x in shown if x.paints and x.tag not in ("html", "body") and model_of(x).sizes[1] == "height"]
        self._held = [
            (word.id, x.id) for x in fixed for word in {y.run: y for y in snapshot.words_within.get(x.id, ())}.values()
        ]
        self._aspects = np.array([model_of(each).aspect for each in photos])
        self._watch = Watch(
            [word for word, _ in self._held],
            [*self._centered, *(box for _, box in self._held), *(each.id for each in photos)],
            faults=True,
        )

    async def first_harm(self, patches: Sequence[Patch]) -> tuple[int, list[int]] | None:
        """`patches` grow by one step each, from none. A step that brings lasting damage, and the widths at which."""
        last = {key: value for key, value in patches[-1].items() if self._may_harm(key.row)}
        if not last or (key := frozenset(last.items())) in self._sound:
            return None
        page, blamed = self.view.stylist.page, dict[int, list[int]]()
        viewport = page.viewport
        for width in self.widths:
            await page.resize(Viewport(width, viewport.height))
            bare, whole = await self._faults([patches[0], patches[-1]], width)
            if (lasting := whole > bare + self._slack).any():
                sound, harmed = 0, len(patches) - 1
                while harmed - sound > 1:
                    [faults] = await self._faults([patches[middle := (sound + harmed) // 2]], width)
                    is_harmed = ((faults > bare + self._slack) & lasting).any()
                    sound, harmed = (sound, middle) if is_harmed else (middle, harmed)
                blamed.setdefault(sound, []).append(width)
        await page.resize(viewport)
        if not blamed:
            self._sound.add(key)
        return min(blamed.items(), default=None)

    def _may_harm(self, row: Property) -> bool:
        if self.is_exact:
            return row.is_width or row.kind == "tracks" or row.role == "flow"
        is_room = row.axis == DOWN and row.role in ("margin", "padding", "gap")
        return not row.only_paints and not (is_room and not self._held)

    @property
    def _slack(self) -> Plane:
        return np.array([OVERFLOW, 0.5, 0.5, *[OFF_CENTER] * len(self._centered), *[STRETCH] * len(self._aspects)])

    async def _faults(self, patches: Sequence[Patch], width: int) -> Plane:
        outcomes = await self.view.stylist.under({}).trials(self._watch, patches, whole=True)
        rows = []
        for places, values in outcomes.changes:
            state = np.array(outcomes.start, float)
            state[places] = values
            words, centered, holders, photos = np.split(
                state[:-2].reshape(-1, 4), np.cumsum([len(self._held), len(self._centered), len(self._held)])
            )
            off = np.abs(centered[:, 0] + centered[:, 2] - width) / 2 * (centered[:, 2] > centered[:, 0])
            sizes = photos[:, 2:] - photos[:, :2]
            stretch = np.abs(sizes[:, 0] / np.maximum(sizes[:, 1], 1) / self._aspects - 1) * (sizes.min(axis=1) > 0)
            spilled = (words[:, 3] > holders[:, 3] + 4).sum()
            rows.append([*state[-2:], spilled, *off, *stretch])
        return np.array(rows)
