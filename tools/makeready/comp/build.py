"""Photograph a live page the way its comp shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from PIL.Image import Resampling

from makeready.browser.consent import show_consent_banners
from makeready.browser.page import LivePage
from makeready.browser.still import VISIBLE_STEP, Mover, Still, take_still
from makeready.comp.framing import find_page
from makeready.comp.ground import on_page_ground
from makeready.comp.load import Comp
from makeready.comp.score import masked
from makeready.engine import off_loop
from makeready.imaging.align import aligned
from makeready.imaging.arrays import Pixels, channel_step, filtered, gray
from makeready.imaging.codec import Decoded
from makeready.imaging.color import commonest
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.scores import Alignment
from makeready.page.recording import place_origin

MOST_GLYPH_BOXES = 5
MOST_MOVERS_NAMED = 5
# In CSS pixels: how far another fault may have moved them.
GLYPH_REACH = 200
SAME_BOXES = 0.8


@dataclass(frozen=True)
class Build:
    """A frozen page beside its comp. Open the page at the comp's viewport, with the comp's ratio as its scale."""

    page: LivePage
    comp: Comp
    still: Still
    part: tuple[int, Box] | None = None
    """If the comp shows one component: its element's id, and its box in the comp. Pictures follow that element."""
    resampling: Resampling | None = None
    """How pictures are reduced, where the page is drawn larger than the comp."""

    def masking(self, boxes: Sequence[Box]) -> "Build":
        return replace(self, still=replace(self.still, excluded=[*self.still.excluded, *boxes]))

    async def corner(self) -> tuple[float, float]:
        """Where in the document the picture's corner now lies."""
        return await place_origin(self.page) if self.part or not self.still.area else (0, 0)

    @property
    def masks(self) -> list[Box]:
        return self.still.masks

    @cached_property
    def real(self) -> Pixels:
        """The first photograph, at the comp's size. Nothing is pasted into it."""
        return self._fitted(self.still.pixels)

    @cached_property
    def as_it_stood(self) -> Pixels:
        """What is scored: `real`, filled from the comp where it is left out, but not where it moves."""
        return masked(self.comp.pixels, self.real, [*self.still.ignored, *self.still.excluded], self.comp.ratio)

    @cached_property
    def pixels(self) -> Pixels:
        """What trials are held against: `real`, with all the masks filled from the comp."""
        return self._masked(self.real)

    @cached_property
    def unmatched_movers(self) -> list[Mover]:
        """Those that did not stand as the comp shows them."""
        windows = [(each, each.box.slices(self.comp.ratio)) for each in self.still.movers]
        return [
            each
            for each, window in windows
            if self.real[window].size
            and channel_step(self.comp.pixels[window], self.as_it_stood[window]).max() > VISIBLE_STEP
        ]

    @property
    def png(self) -> bytes | None:
        """The browser's own file, if it shows just what `real` does."""
        return self.still.png if self.still.pixels.shape == self.comp.pixels.shape else None

    async def reshoot(self) -> Pixels:
        """Like `pixels`, with whatever CSS has been set since."""
        area = self.still.area
        if self.part and area:
            x, y = await self.corner()
            area = area.moved(x - area.x, y - area.y)
        elif area:
            # Other styles give the page another length.
            height = min(round(self.comp.height), await self.page.document_height())
            area = Box(x=0, y=0, width=area.width, height=max(height, self.page.viewport.height))
        shot = await self.page.screenshot(area)
        return await off_loop(lambda: self._masked(self._fitted(shot)))

    def _masked(self, shot: Pixels) -> Pixels:
        return masked(self.comp.pixels, shot, self.masks, self.comp.ratio)

    def _fitted(self, shot: Pixels) -> Pixels:
        rows, columns = self.comp.pixels.shape[:2]
        if self.resampling:
            shot = filtered(shot, columns, round(len(shot) * columns / shot.shape[1]), self.resampling)
        return aligned(shot, columns, rows, "top")


def not_measured(movers: Sequence[Mover]) -> list[str]:
    """A line for each of the first few elements."""
    names = list(dict.fromkeys(each.selector for each in movers))
    lines = [f"{quoted(each, 120)} keeps changing, and did not stand as the comp shows it." for each in names]
    more = len(lines) - MOST_MOVERS_NAMED
    return lines[:MOST_MOVERS_NAMED] + [f"{more} more elements keep changing."] * (more > 0)


async def photograph(page: LivePage, comp: Comp) -> Build:
    """Use the build's `comp` from here on: one with transparency now lies on the page's own background."""
    await page.allow_for_scrollbar(comp.scrollbar_width)
    still = await take_still(page, comp.height)
    comp = await on_page_ground(page, comp, still)
    build = Build(page, comp, still)
    if not page.hidden_banners:
        return build
    await show_consent_banners(page, True)
    with_banner = Build(page, comp, await take_still(page, comp.height))
    window = Box.around(page.hidden_banners).slices(comp.ratio)
    shown, hidden = await off_loop(
        lambda: [channel_step(comp.pixels, each.pixels)[window].sum() for each in (with_banner, build)]
    )
    if shown < hidden / 2:
        return with_banner
    await show_consent_banners(page, False)
    page.note("A consent banner was hidden, not answered.")
    return build


def lacks_glyphs(build: Build) -> bool:
    """Whether text is drawn as boxes that the comp does not show. One rendered without the font shows them too."""
    ratio, boxes = build.comp.ratio, build.still.missing_glyphs.boxes
    for box in sorted(boxes, key=lambda box: -box.area)[:MOST_GLYPH_BOXES]:
        ours, around = build.pixels[box.slices(ratio)], build.comp.pixels[box.grown(GLYPH_REACH).slices(ratio)]
        if ours.size and np.ptp(gray(ours)):
            likeness = cv2.matchTemplate(gray(around), gray(ours), cv2.TM_CCOEFF_NORMED)
            if np.abs(likeness).max() < SAME_BOXES:
                return True
    return False


def beside_picture(comp: Comp, picture: Decoded, how: Alignment) -> tuple[Comp, Pixels, list[str]]:
    """For a build that is only a picture: the comp on its background, the picture at the comp's size, and notes."""
    (rows, columns), shot, notes = comp.pixels.shape[:2], picture.pixels, list(picture.notes)
    if shot.shape != comp.pixels.shape and (framing := find_page(picture, comp.viewport, None)).cuts:
        shot = shot[framing.box.slices()]
        notes.append(f"Cut away from the target: {', '.join(framing.cuts)}.")
    surplus = round(len(shot) * comp.viewport.width / shot.shape[1] - comp.height)
    if how == "top" and abs(surplus) > 1:
        longer = "taller than the comp. What lies below the comp's end was not compared"
        shorter = "shorter than the comp, and was continued in the color of its last row"
        notes.append(f"The target is {abs(surplus)} CSS pixels {longer if surplus > 0 else shorter}.")
    pixels = aligned(shot, columns, rows, how)
    if comp.layer and len(behind := pixels[::3, ::3][comp.layer.alpha[::3, ::3] < 128]):
        comp = comp.over(commonest(behind))
    return comp, pixels, notes
