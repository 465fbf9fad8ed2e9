"""Tell the faults that the design itself shows from those that the page brought."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2

from makeready.comp.spec.paragraphs import rough_size
from makeready.imaging.arrays import Pixels, frame_of, gray
from makeready.imaging.color import from_hex
from makeready.imaging.contrast import contrast
from makeready.models.geometry import Box
from makeready.models.reading import TextLine
from makeready.usability.faults import LAYOUT, PAINT, SIZES, Key, WidthFault
from makeready.usability.sweep import Sweep
from makeready.words.text import folded, letters

# How far a page may have drifted from its comp, in pixels.
DRIFT = 96
# A picture measures thin letters paler or darker than they are, and their size only roughly.
CONTRAST_SLACK, SIZE_SLACK = 0.75, 1.2
SAME_LOOK = 0.8


@dataclass(frozen=True)
class Shown:
    """A comp, at a pixel to the CSS pixel."""

    pixels: Pixels
    lines: Sequence[TextLine]


@dataclass(frozen=True)
class Designed:
    amounts: dict[Key, float]

    def excuses(self, fault: WidthFault) -> bool:
        """At any width, as long as it is about as bad as in the comp."""
        if fault.key not in self.amounts:
            return False
        return fault.amount >= self.amounts[fault.key] * (CONTRAST_SLACK if fault.kind == "contrast" else 0.9)


async def designed_faults(sweep: Sweep, comps: Sequence[Shown], keys: set[Key]) -> Designed:
    """Of `keys`, those that the page has at a comp's width, where that comp has them too."""
    amounts: dict[Key, float] = {}
    for comp in comps if keys else ():
        rows, columns = comp.pixels.shape[:2]
        kinds = LAYOUT + SIZES + PAINT * any(kind == "contrast" for kind, _ in keys)
        for fault in sorted((await sweep.read(columns, kinds)).faults, key=lambda each: each.amount):
            if fault.key in keys - amounts.keys() and fault.box.y < rows and await _shows(sweep, comp, fault):
                amounts[fault.key] = fault.amount
    return Designed(amounts)


async def _shows(sweep: Sweep, comp: Shown, fault: WidthFault) -> bool:
    if fault.kind in ("overflow", "tap-target"):
        return fault.kind == "tap-target"
    said, reach = folded(letters(fault.text)), fault.box.grown(DRIFT)
    own = [
        line
        for line in comp.lines
        if reach.overlap(line.box) and (read := folded(letters(line.text))) and (read in said or said in read)
    ]
    if fault.kind == "text-size" and own:
        return min(map(rough_size, own)) <= SIZE_SLACK * fault.amount
    if fault.kind == "contrast" and own:
        if fault.amount >= CONTRAST_SLACK * min(contrast(from_hex(x.color), from_hex(x.backdrop)) for x in own):
            return True
        # A line has one backdrop, though a part of it may lie on another.
        if len(set(fault.grounds)) == 1:
            return False
    return await _looks_alike(sweep, comp, fault.box)


async def _looks_alike(sweep: Sweep, comp: Shown, box: Box) -> bool:
    area = box.grown(4).rounded().within(frame_of(comp.pixels))
    if min(area.width, area.height) < 4:
        return False
    ours = gray(await sweep.page.screenshot(area, 1 / sweep.page.scale))
    theirs = gray(comp.pixels[area.grown(DRIFT).slices()])
    _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(theirs, ours, cv2.TM_CCOEFF_NORMED))
    there = theirs[y : y + len(ours), x : x + ours.shape[1]]
    return bool(likeness >= SAME_LOOK and ours.std() >= CONTRAST_SLACK * there.std())
