"""One open page, read at many widths."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.browser.settle import settle
from makeready.browser.sheets import foreign_stylesheets
from makeready.browser.still import freeze
from makeready.css.queries import breakpoints_of
from makeready.imaging.color import Rgb
from makeready.models.geometry import Viewport
from makeready.models.usability import Standard
from makeready.page.snapshot import Looking
from makeready.usability.contrast import contrasts_of, faint_texts, grounds_of
from makeready.usability.faults import LAYOUT, PAINT, SIZES, Key, Kind, ShownText, WidthFault, WidthReading, is_told
from makeready.usability.widths import PAINTED, PHONES, widths_to_sweep

PHONE_HEIGHT, HEIGHT = 844, 900
MOST_PROBES = 16


@dataclass(frozen=True)
class _Declared:
    queries: list[str]
    is_scalable: bool
    is_scripted: bool
    waits: bool


@page_script("usability/prepare")
async def _prepare(page: LivePage, foreign: Mapping[str, str]) -> _Declared:
    """What the page declares about widths."""


@page_script("usability/survey")
async def _survey(
    page: LivePage, looking: Looking, text_size: float, tap_size: float, with_texts: bool
) -> WidthReading:
    """What is wrong at the present width."""


@dataclass
class Sweep:
    page: LivePage
    standard: Standard
    home: Viewport
    """The viewport that the page was designed at."""
    breakpoints: list[int]
    is_scalable: bool
    is_scripted: bool
    waits: bool
    """Some of the page comes only when it is scrolled to."""
    _lasting: set[Key] = field(default_factory=set)

    @classmethod
    async def of(cls, page: LivePage, standard: Standard, home: Viewport) -> Self:
        found = await _prepare(page, await foreign_stylesheets(page))
        await freeze(page)
        breakpoints = breakpoints_of(found.queries)
        return cls(page, standard, home, breakpoints, found.is_scalable, found.is_scripted, found.waits)

    @property
    def widths(self) -> list[int]:
        found = widths_to_sweep(self.breakpoints, self.standard.narrowest, self.standard.widest)
        return sorted({*found, self.home.width})

    @property
    def looking(self) -> Looking:
        return Looking(self.standard.scope, ignore=self.page.capture.ignore)

    def kinds_at(self, width: int) -> tuple[Kind, ...]:
        return LAYOUT + PAINT * (width in (*PAINTED, self.home.width)) + SIZES * (width in PHONES)

    async def resize(self, width: int) -> None:
        usual = Viewport(width, PHONE_HEIGHT if width in PHONES else HEIGHT)
        viewport = self.home if width == self.home.width else usual
        if viewport != self.page.viewport:
            await self.page.resize(viewport)

    async def read(
        self, width: int, kinds: tuple[Kind, ...] = LAYOUT, grounds: dict[int, list[Rgb]] | None = None
    ) -> WidthReading:
        """`grounds` spares the photographs, where only inks have changed since they were read."""
        await self.resize(width)
        # What a script has set moving since, such as a toast that fades, is not judged halfway.
        if self.is_scripted and "contrast" in kinds:
            await freeze(self.page)
        standard = self.standard
        asked = standard.text_size * ("text-size" in kinds), standard.tap_size * ("tap-target" in kinds)
        found = await _survey(self.page, self.looking, *asked, "contrast" in kinds)
        # A script may lay the page out again a moment after a resize.
        if self.is_scripted and {key for key in found.keys if key[0] in LAYOUT and is_told(key)} - self._lasting:
            await settle(self.page)
            await freeze(self.page)
            found = await _survey(self.page, self.looking, *asked, "contrast" in kinds)
            self._lasting |= found.keys
        grounds = grounds or await grounds_of(self.page, found.texts)
        faults = [*found.faults, *faint_texts(found.texts, grounds, standard)]
        return replace(found, faults=faults, kinds=kinds, grounds=grounds)

    async def skim(self, width: int) -> list[WidthFault]:
        """With no picture and no waiting, so a script may not have caught up."""
        await self.resize(width)
        standard, is_phone = self.standard, width in PHONES
        found = await _survey(
            self.page, self.looking, standard.text_size * is_phone, standard.tap_size * is_phone, is_phone
        )
        return [
            *(each for each in found.faults if is_told(each.key)),
            *faint_texts(found.texts, {x.node: [x.ground] for x in found.texts if x.ground}, standard),
        ]

    async def look(self) -> WidthReading:
        """The layout's faults and the texts, at the present width and with no picture."""
        return await _survey(self.page, self.looking, 0, 0, True)

    async def texts(self) -> list[ShownText]:
        return (await self.look()).texts

    async def contrasts(self) -> dict[int, WidthFault]:
        """By element, each text that shows with its least contrast, however high."""
        texts = await self.texts()
        return {each.node: each for each in contrasts_of(texts, await grounds_of(self.page, texts), self.standard)}

    async def read_all(self, widths: Iterable[int]) -> dict[int, WidthReading]:
        """Upwards: where a script lags behind, it leaves a layout that is too narrow, which breaks nothing."""
        return {width: await self.read(width, self.kinds_at(width)) for width in sorted(widths)}

    async def narrow_down(self, readings: dict[int, WidthReading], keys: set[Key]) -> None:
        """Add readings that close in on where each of `keys` begins and ends."""
        for _ in range(MOST_PROBES):
            edges = [
                (other - one, one, other)
                for one, other in pairwise(sorted(readings))
                if other - one > 1 and (readings[one].keys ^ readings[other].keys) & keys
            ]
            if not edges:
                return
            _, one, other = max(edges)
            readings[(one + other) // 2] = await self.read((one + other) // 2)
