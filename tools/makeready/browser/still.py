"""A stable picture of a live page."""

import asyncio
from dataclasses import dataclass, field, replace

import anyio
import numpy as np

from makeready.browser.glyphs import MissingGlyphs, note_missing_glyphs
from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.browser.settle import clock, settle
from makeready.imaging.arrays import Pixels, blob_edges, channel_step
from makeready.imaging.codec import decode_own, encode_png
from makeready.models.base import Model, quoted
from makeready.models.geometry import Box

MOST_SHOTS = 4
VISIBLE_STEP = 8
SAME_MOVER_PIXELS = 24
# What is left out counts as equal, so an animated backdrop would otherwise pass any page.
MOST_MOVING_SHARE = 0.3


@dataclass(frozen=True)
class Mover:
    """An area that would not hold still, and the smallest element that holds it."""

    selector: str
    box: Box


@dataclass(frozen=True)
class Still:
    """Its boxes count from the picture's corner."""

    pixels: Pixels
    png: bytes
    """The same picture, as the browser encoded it."""
    ignored: list[Box]
    """What the caller asked to leave out."""
    movers: list[Mover]
    """`pixels` has them as they stood when the page's timers were stopped."""
    area: Box | None
    """Give this to `LivePage.screenshot` for the same picture again."""
    missing_glyphs: MissingGlyphs = field(default_factory=MissingGlyphs)
    excluded: list[Box] = field(default_factory=list)
    """What we leave out ourselves, such as the artboard around a component."""

    @property
    def masks(self) -> list[Box]:
        return [*self.ignored, *self.excluded, *(each.box for each in self.movers)]

    def framed(self, area: Box, pixels: Pixels) -> "Still":
        """For `pixels`, another shot, of `area`."""
        return replace(
            self,
            pixels=pixels,
            png=encode_png(pixels),
            area=area,
            ignored=[each.moved(-area.x, -area.y) for each in self.ignored],
            movers=[replace(each, box=each.box.moved(-area.x, -area.y)) for each in self.movers],
        )


class _Masks(Model):
    ignored: list[Box]
    movers: list[Mover]
    unmatched: list[str]
    scrolled: int


class _Scrolled(Model):
    height: int
    scroller: str | None
    is_untouched: bool
    """Whether the page did nothing about it, and has no timer left."""


@page_script("capture/freeze")
async def freeze(page: LivePage) -> None:
    """End or rewind every animation, and switch transitions off."""


@page_script("capture/thaw")
async def thaw(page: LivePage) -> None:
    """Give a frozen page its transitions back."""


@page_script("capture/frame")
async def _next_frame(page: LivePage) -> None:
    """Wait for one."""


@page_script("capture/masks")
async def _find_masks(page: LivePage, ignore: list[str], moving: list[Box]) -> _Masks:
    """The ignored elements, and the owner of each moving patch."""


@page_script("capture/scroll_pass")
async def _scroll_through(page: LivePage, limit: float) -> _Scrolled:
    """Down to `limit` and back."""


async def take_still(page: LivePage, height: float | None = None, at_rest: anyio.Event | None = None) -> Still:
    """Freeze the page and photograph its first `height` CSS pixels, by default the viewport. Read motion before.

    `at_rest` is set once no timer will change the page, which may then be read while the shots are being encoded.
    """
    area = None
    if height and height > page.viewport.height + 1:
        area = Box(x=0, y=0, width=page.viewport.width, height=await reveal_page(page, height))

    async def fastest_tick() -> float:
        # The end of an animation may set a script going.
        await _next_frame(page)
        _, tick, pending = await asyncio.gather(freeze(page), clock(page, "tick"), clock(page, "pending"))
        if at_rest and not tick and not pending:
            at_rest.set()
        return tick / 1000

    await freeze(page)
    png, tick = await asyncio.gather(page.png(area), fastest_tick())
    decoding = _decoding(png)
    moving: list[Box] = []
    for shot in range(1, MOST_SHOTS):
        # Two shots tell what moves only if they are a tick of the page's fastest clock apart.
        if tick or shot > 1:
            await anyio.sleep(tick)
            await freeze(page)
        last, png, moving = png, await page.png(area), []
        if png != last:
            before, decoding = await decoding, _decoding(png)
            moving = await anyio.to_thread.run_sync(_changed, before, await decoding, page.scale)
        if not moving or (tick > 0.2 and shot == 1):
            break
    _, found, missing = await asyncio.gather(
        clock(page, "stop"),
        _find_masks(page, page.capture.ignore, moving),
        note_missing_glyphs(page, (area or page.viewport).height),
    )
    if at_rest:
        at_rest.set()
    ignored, movers = found.ignored, found.movers
    names, pixels = _listed(list(dict.fromkeys(each.selector for each in movers))), await decoding
    if movers:
        # A timer may have fired since the last shot, and the picture must show what the page now holds.
        png = await page.png(area)
        pixels = await _decoding(png)
    if _share([each.box for each in movers], pixels, page.scale) > MOST_MOVING_SHARE:
        page.note(f"{names} kept changing, and is too large to leave out: one frame of it was measured.")
        movers = []
    elif movers:
        page.note(f"Stopped as it stood, because it kept changing: {names}.")
    if ignored:
        page.note(f"`ignore` leaves out {_share(ignored, pixels, page.scale):.0%} of the picture.")
    if found.unmatched:
        page.note(f"`ignore` matched nothing for {_listed(found.unmatched)}.")
    if found.scrolled:
        page.note(f"The page was captured as it stood, scrolled down {found.scrolled} px.")
    return Still(pixels, png, ignored, movers, area, missing)


async def reveal_page(page: LivePage, height: float) -> float:
    """Scroll through the first `height` CSS pixels so that lazy content loads. Returns how many the page has."""
    found = await _scroll_through(page, height)
    if page.events.pending or not found.is_untouched:
        await settle(page)
    if found.scroller:
        page.note(
            f"The page scrolls inside {quoted(found.scroller)}, so only the first viewport was captured: "
            "coverage is partial. Give a taller `viewport` to see the rest."
        )
    return float(max(page.viewport.height, min(round(height), found.height)))


def _decoding(png: bytes) -> asyncio.Future[Pixels]:
    """Under way at once, while the browser takes the next shot."""
    return asyncio.get_running_loop().run_in_executor(None, decode_own, png)


def _listed(selectors: list[str]) -> str:
    return ", ".join(map(quoted, selectors[:5]))


def _share(boxes: list[Box], picture: Pixels, scale: float) -> float:
    if not boxes:
        return 0
    covered = np.zeros(picture.shape[:2], bool)
    for box in boxes:
        covered[box.slices(scale)] = True
    return float(covered.mean())


def _changed(before: Pixels, after: Pixels, scale: float) -> list[Box]:
    changed = channel_step(before, after) > VISIBLE_STEP
    if not changed.any():
        return []
    patches = blob_edges(changed, join=round(SAME_MOVER_PIXELS * scale))
    return [Box.from_edges(*(edge / scale for edge in edges)) for edges in patches]
