"""The responsive gate: the page at a phone's, a tablet's and a desktop's width."""

from typing import Literal

import cv2

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.browser.still import freeze, reveal_page
from makeready.engine import off_loop
from makeready.imaging import drawing
from makeready.imaging.arrays import Pixels, scaled
from makeready.imaging.codec import encode_png
from makeready.models.base import Model, quoted
from makeready.models.geometry import Viewport
from makeready.phases.site import DEEPEST, Report, Site

DEVICES = {"phone": Viewport(390, 844), "tablet": Viewport(768, 1024), "desktop": Viewport(1440, 900)}
PICTURE_HEIGHT = 480


class LayoutFault(Model):
    kind: Literal["overflow", "clipped", "overlap"]
    selector: str
    pixels: int = 0
    text: str = ""
    other: str = ""


class _LayoutFaults(Model):
    faults: list[LayoutFault]
    scalable: bool


@page_script("gates/layout_faults")
async def _find_layout_faults(page: LivePage) -> _LayoutFaults:
    """Sideways overflow, clipped text and overlapping text."""


async def check_widths(site: Site) -> Report:
    report, shots = Report(), []
    seen: dict[tuple[str, str], tuple[LayoutFault, list[str]]] = {}
    for device, viewport in DEVICES.items():
        async with site.render(viewport) as page:
            await reveal_page(page, DEEPEST)
            await freeze(page)
            found = await _find_layout_faults(page)
            shots.append((f"{device} {viewport}", await page.screenshot()))
        for fault in found.faults:
            seen.setdefault((fault.kind, fault.selector), (fault, []))[1].append(f"{viewport.width}px")
    report.blockers = [f"At {' and '.join(widths)}, {_told(fault)}" for fault, widths in seen.values()]
    if not found.scalable:
        report.notes.append('Add <meta name="viewport" content="width=device-width">, or phones will shrink the page.')
    report.pictures["widths.png"] = await off_loop(_picture, shots)
    return report


def _told(fault: LayoutFault) -> str:
    name, text, other = quoted(fault.selector), quoted(fault.text, 30), quoted(fault.other)
    if fault.kind == "overflow":
        return f"{name} overflows the right edge by {fault.pixels}px. Let it shrink or wrap."
    if fault.kind == "clipped":
        return f"{name} has its text {text} cut off by {other}. Let it wrap, or give it room."
    return f"{name} has its text {text} over the text of {other}. Stack them, or give them room."


def _picture(shots: list[tuple[str, Pixels]]) -> bytes:
    panels = [drawing.panels([(caption, scaled(shot, PICTURE_HEIGHT / len(shot)))]) for caption, shot in shots]
    gutter = drawing.GUTTER
    return encode_png(
        cv2.hconcat(
            [cv2.copyMakeBorder(each, 0, 0, 0, gutter, cv2.BORDER_CONSTANT, value=drawing.INK) for each in panels]
        )
    )
