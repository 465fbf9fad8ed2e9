"""The screens that people design for, and which of them a picture shows."""

import re

from makeready.errors import MakereadyError
from makeready.models.geometry import VIEWPORT_SIDES, Viewport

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
USUAL_RATIOS = (1, 2, 3, 1.5, 1.25, 1.75, 4)
NARROWEST_DESKTOP = 1280


def declared_ratio(columns: int, file_name: str, dpi: float | None) -> float | None:
    """From a name such as home@1.5x.png, or a screenshot's DPI. macOS counts that from 72, and Windows from 96."""
    named = re.search(r"@(\d(?:[.,]\d\d?)?)x", file_name, re.IGNORECASE)
    if named and 0.25 <= (ratio := float(named[1].replace(",", "."))) <= 4:
        return ratio
    dots = round(dpi or 0)
    of_windows = dots / 96 if dots in (120, 144, 168, 192) and is_desktop(columns * 96 / dots) else None
    if dots in (144, 216) and (columns * 72 / dots in SCREENS or not of_windows):
        return dots / 72
    return of_windows


def is_desktop(width: float) -> bool:
    return width in SCREENS and width >= NARROWEST_DESKTOP


def exact_ratio(columns: int, rows: int) -> float | None:
    """The ratio at which the picture is a whole screen."""
    fits = (each for each in USUAL_RATIOS if each in (1, 2, 3) or is_desktop(columns / each))
    return next((each for each in fits if (columns / each, round(rows / each)) in EXACT_SCREENS), None)


def known_ratio(columns: int, rows: int) -> float | None:
    """The ratio at which the picture is as wide as a screen."""
    if exact := exact_ratio(columns, rows):
        return exact
    if columns in SCREENS:
        return 1
    whole = (3, 2) if columns < 1400 else (2, 3)
    return next((each for each in whole if columns / each in SCREENS and rows / each >= SHORTEST_SCREEN), None)


def likely_ratio(columns: int, rows: int) -> float:
    return known_ratio(columns, rows) or (2 if columns > 2200 else 1)


def infer_viewport(width: float, height: float) -> Viewport:
    nearest = min(SCREENS, key=lambda known: abs(known - width))
    screen = round(SCREENS[nearest] * width / nearest)
    is_whole_page = height > WHOLE_PAGE_SCREENS * screen and (width, height) not in EXACT_SCREENS
    sides = round(width), screen if is_whole_page else round(height)
    if sides[0] not in VIEWPORT_SIDES:
        raise MakereadyError(f"No viewport fits a comp {sides[0]} CSS pixels wide. Pass `viewport` or `pixel_ratio`.")
    return Viewport(sides[0], max(sides[1], VIEWPORT_SIDES[0]))
