"""The brand sheet: palette, type, recipes and logo in one picture."""

from typing import Any

from makeready.brand.exports.css import font_stack
from makeready.brand.exports.recipes import declarations, named_at
from makeready.brand.values import px
from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.imaging.arrays import Pixels, scaled
from makeready.models.base import Model
from makeready.models.brand import Brand
from makeready.models.geometry import Box, Viewport
from makeready.models.observation import Observation, TypeStyle

SHEET = Viewport(1200, 1400)
LOGO_ROOM = Viewport(420, 80)
LARGEST_SPECIMEN = 56
MOST_SWATCHES = 12
DRAWN = ("button", "link", "field", "card")


class _DrawnSheet(Model):
    height: int
    logo: Box


@page_script("brand/sheet")
async def _draw_sheet(
    page: LivePage,
    *,
    name: str,
    logo: dict[str, int] | None,
    colors: list[tuple[str, str]],
    palette: list[str],
    type: list[dict[str, Any]],
    parts: list[tuple[str, dict[str, str]]],
    gradients: list[str],
    canvas: str,
    ink: str,
    facts: list[str],
) -> _DrawnSheet:
    """Cover the page with the sheet, leaving room for a logo of that size."""


async def draw_sheet(page: LivePage, brand: Brand, screenshot: Pixels) -> Pixels:
    """`page` shows the brand's first capture, and is of no use afterwards."""
    capture, tokens = brand.captures[0], brand.tokens
    logo = _logo(capture, screenshot)
    named = named_at(brand, capture.viewport)
    styles = {name: declarations(each, brand) for name, each in named.items()}
    inks = {name: own["color"] for name, own in styles.items() if named[name].kind == "heading"}
    scales = {
        "Spacing": [px(length) for length in tokens.spacing.values()],
        "Radii": list(tokens.radii.values()),
        "Content widths": [px(length) for length in tokens.widths.values()],
        "Motion": [f"{time}ms" for time in tokens.durations.values()],
    }
    await page.resize(SHEET)
    drawn = await _draw_sheet(
        page,
        name=brand.name,
        logo=None if logo is None else {"width": logo.shape[1], "height": logo.shape[0]},
        colors=list(brand.colors.named().items()),
        palette=[row.value for row in brand.palette[:MOST_SWATCHES]],
        type=[
            _specimen(role, style, capture, inks.get(style.role, brand.colors.ink))
            for role, style in tokens.type.items()
        ],
        parts=[(name, own) for name, own in styles.items() if named[name].role in DRAWN],
        gradients=list(tokens.gradients.values()),
        canvas=brand.colors.canvas,
        ink=brand.colors.ink,
        facts=[f"{name}: {', '.join(values) or 'none'}" for name, values in scales.items()],
    )
    sheet = (await page.screenshot())[: drawn.height]
    if logo is not None:
        top, left = round(drawn.logo.y), round(drawn.logo.x)
        sheet[top : top + logo.shape[0], left : left + logo.shape[1]] = logo
    return sheet


def _logo(capture: Observation, screenshot: Pixels) -> Pixels | None:
    box = capture.logo.box if capture.logo else None
    crop = screenshot[box.grown(6).slices()] if box else screenshot[:0]
    return scaled(crop, min(1, LOGO_ROOM.width / crop.shape[1], LOGO_ROOM.height / len(crop))) if crop.size else None


def _specimen(role: str, style: TypeStyle, capture: Observation, ink: str) -> dict[str, Any]:
    face = capture.face(style.family)
    drawn = f", drawn as {face.drawn}" if face and face.is_stand_in else ""
    return {
        "caption": f"{role}: {px(style.size)} {style.weight} {style.family}{drawn}",
        "words": "Sphinx of black quartz, judge my vow",
        "style": {
            "font-family": font_stack(style.stack),
            "color": ink,
            "fontSize": px(min(style.size, LARGEST_SPECIMEN)),
            "fontWeight": style.weight,
            "fontStyle": "italic" if style.italic else "normal",
            "letterSpacing": px(style.letter_spacing),
            "textTransform": style.transform,
        },
    }
