"""What really paints a page: its pictures with one kind of paint taken off, at a pixel to the CSS pixel."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from makeready.browser.paint import Paint, read_paint, shot_without
from makeready.comp.build import Build
from makeready.comp.detector import detect
from makeready.comp.reading import read_lines
from makeready.engine import off_loop
from makeready.imaging.align import aligned
from makeready.imaging.arrays import Pixels, Plane, channel_step, frame_of, scaled
from makeready.models.detector import Finding
from makeready.models.geometry import Box
from makeready.models.reading import TextLine
from makeready.models.spec import RASTER, Spec, SpecRegion


@dataclass(frozen=True)
class PaintLayers:
    """Nothing is masked: an area that moves is judged as it stood."""

    page: Pixels
    without_text: Pixels
    without_rasters: Pixels
    without_graphics: Pixels
    """Less pictures, gradients and shadows, but for those of an element that has a control's or a card's box."""
    paint: Paint
    findings: list[Finding]

    @property
    def frame(self) -> Box:
        return frame_of(self.page)

    @cached_property
    def live_ink(self) -> Plane:
        """How much each pixel owes to text."""
        return channel_step(self.page, self.without_text)

    @cached_property
    def painted_lines(self) -> list[TextLine]:
        """The words that stay when all text is hidden."""
        return read_lines(self.without_text, 1)


def is_card(region: SpecRegion) -> bool:
    """A control or a card, which has to be an element. A band may well be part of the page's background."""
    return region.fill is not None and region.normalized.width < 0.9


async def look(build: Build, spec: Spec, height: float) -> PaintLayers:
    """At the first `height` CSS pixels."""
    page, area, ratio = build.page, build.still.area, build.comp.ratio
    rows, columns = round(height * ratio), build.comp.pixels.shape[1]

    async def plain(shot: Pixels) -> Pixels:
        return await off_loop(lambda: scaled(aligned(shot, columns, rows, "top"), 1 / ratio))

    paint, findings = await read_paint(page), await detect(page)
    # Taken anew, since timers ran on after the still.
    shot = await page.screenshot(area)
    without_text = await plain(await shot_without(page, "text", area))
    without_rasters = await shot_without(page, "rasters", area) if spec.of_kind(*RASTER) else shot
    surfaces = [region.box for region in spec.regions if is_card(region)]
    without_graphics = await shot_without(page, "graphics", area, surfaces) if surfaces else shot
    return PaintLayers(
        page=await plain(shot),
        without_text=without_text,
        without_rasters=await plain(without_rasters),
        without_graphics=await plain(without_graphics),
        paint=paint,
        findings=findings,
    )


def cut(image: Pixels, box: Box) -> Pixels:
    """Past the picture's edge, its last pixels continue."""
    rows = np.clip(np.arange(max(round(box.height), 1)) + round(box.y), 0, len(image) - 1)
    columns = np.clip(np.arange(max(round(box.width), 1)) + round(box.x), 0, image.shape[1] - 1)
    return image.take(rows, axis=0).take(columns, axis=1)
