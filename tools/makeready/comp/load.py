"""Open a comp, and work out the viewport and pixel ratio that it was drawn for."""

import hashlib
import re
from dataclasses import dataclass

from makeready.errors import MakereadyError
from makeready.imaging.arrays import Pixels
from makeready.imaging.codec import Decoded, decode
from makeready.models.geometry import VIEWPORT_SIDES, Viewport
from makeready.store.workspace import Workspace

# Widths that people design for, each with its usual height.
SCREENS = {
    320: 568, 360: 800, 375: 812, 390: 844, 393: 852, 402: 874, 412: 915, 414: 896, 428: 926, 430: 932, 440: 956,
    744: 1133, 768: 1024, 810: 1080, 820: 1180, 834: 1194, 1024: 768, 1200: 800, 1280: 800, 1366: 768, 1400: 900,
    1440: 900, 1470: 956, 1512: 982, 1536: 864, 1600: 900, 1680: 1050, 1728: 1117, 1920: 1080,
}  # fmt: skip
# Whole screens, which settle the ratio even where the width alone would say otherwise.
EXACT_SCREENS = {(375, 667), (1024, 1366), (1032, 1376), *SCREENS.items()}
SHORTEST_SCREEN = 600
# A comp this many screens tall is a whole page, not a first viewport.
WHOLE_PAGE_SCREENS = 1.35
MAX_PAGE_HEIGHT = 20_000


@dataclass(frozen=True)
class Comp:
    name: str
    sha256: str
    pixels: Pixels
    lossy: bool
    viewport: Viewport
    ratio: float
    notes: list[str]

    @property
    def height(self) -> float:
        """In CSS pixels. More than the viewport's for a whole page."""
        return len(self.pixels) / self.ratio


def load_picture(workspace: Workspace, name: str, role: str) -> Decoded:
    return decode(workspace.input_file(name, role).read_bytes(), f"{role} {name!r}")


def load_comp(workspace: Workspace, name: str, viewport: str | None = None, ratio: float | None = None) -> Comp:
    given = Viewport.parse(viewport) if viewport else None
    path = workspace.input_file(name, "comp")
    content = path.read_bytes()
    picture = decode(content, f"comp {name!r}")
    rows, columns = picture.pixels.shape[:2]
    notes = list(picture.notes)
    if given:
        if ratio and abs(columns / ratio - given.width) > 1:
            raise MakereadyError(
                f"The comp is {columns} pixels wide, which at pixel_ratio {ratio:g} is not viewport {given}. "
                "Give only one of the two."
            )
        ratio = columns / given.width
        if not 0.25 <= ratio <= 4:
            raise MakereadyError(f"A comp {columns} pixels wide cannot show viewport {given}. Leave `viewport` out.")
    else:
        ratio = ratio or infer_ratio(columns, rows, path.name, picture.dpi)
        given = infer_viewport(columns / ratio, rows / ratio)
        ratio = columns / given.width
        notes.append(f"Inferred viewport {given} at {ratio:.3g}x from the comp. Pass `viewport` if that is wrong.")
    if rows / ratio > MAX_PAGE_HEIGHT:
        raise MakereadyError(f"The comp is over {MAX_PAGE_HEIGHT} CSS pixels tall. Crop it.")
    digest = hashlib.sha256(content).hexdigest()
    return Comp(workspace.relative(path), digest, picture.pixels, picture.lossy, given, ratio, notes)


def infer_ratio(columns: int, rows: int, file_name: str, dpi: float | None) -> int:
    """From an @2x name, a Retina screenshot's DPI, or a width that is a multiple of a known screen's."""
    if named := re.search(r"@([1-4])x", file_name, re.IGNORECASE):
        return int(named[1])
    if dpi and round(dpi) in (144, 216):
        return round(dpi / 72)
    for ratio in (1, 2, 3):
        if (columns / ratio, rows / ratio) in EXACT_SCREENS:
            return ratio
    if columns in SCREENS:
        return 1
    for ratio in (3, 2) if columns < 1400 else (2, 3):
        if columns / ratio in SCREENS and rows / ratio >= SHORTEST_SCREEN:
            return ratio
    return 2 if columns > 2200 else 1


def infer_viewport(width: float, height: float) -> Viewport:
    nearest = min(SCREENS, key=lambda known: abs(known - width))
    screen = round(SCREENS[nearest] * width / nearest)
    is_whole_page = height > WHOLE_PAGE_SCREENS * screen and (width, height) not in EXACT_SCREENS
    sides = round(width), screen if is_whole_page else round(height)
    if sides[0] not in VIEWPORT_SIDES:
        raise MakereadyError(f"No viewport fits a comp {sides[0]} CSS pixels wide. Pass `viewport` or `pixel_ratio`.")
    return Viewport(sides[0], max(sides[1], VIEWPORT_SIDES[0]))
