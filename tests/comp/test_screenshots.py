"""The page is found in a screenshot, and a picture that is only the page is left whole."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from makeready import CompDiffRequest, PerceptionStepRequest, SpecGridRequest, comp_diff, perception_step, spec_grid
from makeready.comp.load import comp_from
from makeready.comp.sources.export import picture_export
from makeready.models.geometry import Viewport
from tests.comp.conftest import edits
from tests.support import harbor
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
DOT = '<i style="width: 12px; height: 12px; border-radius: 50%; background: {}"></i>'
LIGHTS = "".join(map(DOT.format, ("#ff5f57", "#febc2e", "#28c840")))
ARROW = '<svg width="24" height="16"><path d="M20 8H6l6-6M6 8l6 6" fill="none" stroke="#555" stroke-width="2"/></svg>'
ROW = (
    '<div style="display: flex; gap: 8px; align-items: center; padding: 0 14px; height: {}px; background: {}">{}</div>'
)
FIELD = (
    '<b style="flex: 1; margin-right: 60px; padding: 0 16px; border-radius: 16px; background: #e8ebf0; '
    'font: 14px/32px Arial">{}</b>'
)
RULE = '<div style="height: 1px; background: #c8ccd2"></div>'


def toolbar(words):
    return ROW.format(46, "#fff", 3 * ARROW + FIELD.format(words))


BARS = {
    "browser": (ROW.format(40, "#d3e3fd", "Harbor") + toolbar("harbor.example.com/berths") + RULE, 87),
    "bookmarks": (toolbar("localhost:5173") + ROW.format(33, "#fff", "Tides") + RULE, 80),
    "title": (ROW.format(36, "#e3e3e3", LIGHTS), 36),
}


def opened(picture, viewport=None, name="shot.png", quality=None):
    file = io.BytesIO()
    picture.save(file, "JPEG" if quality else "PNG", **({"quality": quality} if quality else {}))
    export = picture_export(name, file.getvalue(), "comp")
    comp = comp_from(export, viewport and Viewport.parse(viewport))
    # Later calls open it by the viewport that was stored.
    again = comp_from(export, comp.viewport)
    assert (again.frame, again.viewport) == (comp.frame, comp.viewport)
    return comp


async def under_bars(engine, page, html, height, scale=1):
    bars = await picture_of(engine, f'<body style="margin: 0">{html}', size=(page.width // scale, height), scale=scale)
    window = Image.new("RGB", (page.width, bars.height + page.height))
    window.paste(bars)
    window.paste(page, (0, bars.height))
    return window


def with_scrollbar(page, scale=1, inset=3, colors=("#fcfcfc", "#8b8b8b")):
    shot, width = Image.new("RGB", (page.width + 15 * scale, page.height), colors[0]), page.width
    shot.paste(page)
    thumb = width + inset * scale, 18 * scale, width + (15 - inset) * scale - 1, 300 * scale
    ImageDraw.Draw(shot).rounded_rectangle(thumb, inset * scale, colors[1])
    # Pillow 11 leaves out the middle column of so narrow a shape.
    shot.paste(colors[1], (thumb[0], thumb[1] + inset * scale, thumb[2] + 1, thumb[3] - inset * scale))
    return shot


def with_shadow(window, ground, radius=10):
    """As macOS saves a window, on transparency, or as it looks when pasted on `ground`."""
    size, corner = (window.width + 112, window.height + 112), (56, 38)
    shape, shade = Image.new("L", window.size), Image.new("L", size)
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, window.width - 1, window.height - 1), radius, 255)
    shade.paste(110, (56, 56), shape)
    shot = Image.new("RGBA", size)
    shot.putalpha(shade.filter(ImageFilter.GaussianBlur(16)))
    shot.paste(window, corner, shape)
    return Image.alpha_composite(Image.new("RGBA", size, ground), shot).convert("RGB") if ground else shot


def on_canvas(page, margin, color):
    shot = Image.new("RGB", (page.width + 2 * margin, page.height + 2 * margin), color)
    shot.paste(page, (margin, margin))
    ImageDraw.Draw(shot).text((margin, margin - 18), "Home / Desktop", "#888")
    return shot


@pytest.mark.parametrize(("kind", "scale"), [("browser", 1), ("browser", 2), ("bookmarks", 1), ("title", 1)])
async def test_a_windows_bars_are_cut_away(engine, harbor_picture, kind, scale):
    page = await harbor_picture(scale)
    comp = opened(await under_bars(engine, page, *BARS[kind], scale))
    assert np.array_equal(comp.pixels, page) and (comp.viewport, comp.ratio) == (harbor.SIZE, scale)
    assert f"bars ({BARS[kind][1] * scale} pixels)" in comp.notes[0]


@pytest.mark.parametrize("ground", [None, "#ffffff", "#2b2d31"])
async def test_a_windows_shadow_is_cut_away_with_its_bars(engine, harbor_picture, ground):
    page = await harbor_picture()
    comp = opened(with_shadow(await under_bars(engine, page, *BARS["browser"]), ground))
    assert comp.frame.edges == (56, 38 + 87, 56 + 1024, 38 + 87 + 768)
    assert "margin or shadow, the browser's bars" in comp.notes[0]


@pytest.mark.parametrize(
    ("color", "scale", "viewport", "quality"),
    [("#1e1e1e", 1, None, None), ("#e5e5e5", 2, None, 85), ("#ffffff", 1, "1024x768", None)],
)
async def test_an_artboards_margin_is_cut_away(harbor_picture, color, scale, viewport, quality):
    comp = opened(on_canvas(await harbor_picture(scale), 88, color), viewport, quality=quality)
    assert comp.frame.edges == (88, 88, 88 + 1024 * scale, 88 + 768 * scale) and comp.viewport == harbor.SIZE


@pytest.mark.parametrize(
    ("scale", "style"),
    [(1, {}), (2, {}), (1, {"inset": 0, "colors": ("#f1f1f1", "#c1c1c1")}), (1, {"colors": ("#2c2c2c", "#9f9f9f")})],
)
async def test_a_scrollbar_is_cut_away_and_the_page_laid_out_beside_it(harbor_picture, scale, style):
    page = (await harbor_picture(scale)).crop((0, 0, 1009 * scale, 768 * scale))
    for viewport in (None, "1024x768", "1009x768"):
        comp = opened(with_scrollbar(page, scale, **style), viewport)
        assert np.array_equal(comp.pixels, page) and (comp.viewport, comp.ratio) == ((1009, 768), scale)


BOX = '<body style="margin: 0; background: {}"><div style="margin: {}; height: {}px; background: {}">Harbor</div>'
LOOKALIKES = {
    "a boxed layout": (BOX.format("#ddd", "50px 80px", 800, "#fff"), (1440, 900)),
    "a boxed layout in an odd window": (BOX.format("#ddd", "50px 80px", 600, "#fff"), (1100, 700)),
    "a box of a screen's width": (BOX.format("#222", "40px 120px", 1300, "#fff"), (1440, 1380)),
    "a gutter beside a card": (ROW.format(90, "#555", "") + BOX.format("#fff", "0 15px", 800, "#333"), (390, 844)),
    "a search field": (f'<body style="margin: 0">{toolbar("Search berths")}{RULE}', (1440, 900)),
    "an address in a field": (f'<body style="margin: 0">{toolbar("you@example.com")}{RULE}', (1440, 900)),
    "a drawn window in the hero": (f'<body style="margin: 40px 200px">{BARS["title"][0]}', (1440, 900)),
}  # fmt: skip


@pytest.mark.parametrize("name", LOOKALIKES)
async def test_a_page_that_resembles_a_screenshot_is_left_whole(engine, name):
    html, size = LOOKALIKES[name]
    picture = await picture_of(engine, html, size=size)
    assert opened(picture).frame is None and opened(picture, f"{size[0]}x600").frame is None


async def test_the_pictures_own_size_as_viewport_keeps_bars_that_belong_to_the_design(engine, harbor_picture):
    assert opened(await under_bars(engine, await harbor_picture(), *BARS["title"]), "1024x804").frame is None


async def test_a_screenshot_gets_only_the_pages_own_repair(engine, workspace, diff):
    centered = harbor.PAGE.replace("main { padding: 48px", "main { max-width: 700px; margin: auto; padding: 48px")
    page = with_scrollbar(await picture_of(engine, centered, size=(1009, 768)))
    with_shadow(await under_bars(engine, page, *BARS["browser"]), None).save(workspace / "shot.png")
    # The window is 1024 px wide, and a media query counts its scrollbar in.
    centered += "<style>@media (width < 1024px) { h1 { font-size: 30px } }</style>"
    result = await diff("shot.png", centered.replace("gap: 24px", "gap: 40px"))
    assert edits(result) == [("section", "gap", "24px")] and result.viewport == "1009x768"
    assert "shadow, the browser's bars (87 pixels), a scrollbar (15 pixels)" in result.notes[0]


@pytest.mark.parametrize(("name", "size", "margin"), [("a.png", (1920, 1080), 0), ("b.jpg", (1152, 648), 40)])
async def test_the_page_tells_the_scale_of_a_picture_that_does_not(engine, workspace, diff, name, size, margin):
    picture = await picture_of(engine, harbor.PAGE, size=(1280, 720), scale=1.5)
    picture = picture.resize(size, Image.Resampling.LANCZOS)
    (on_canvas(picture, margin, "#1e1e1e") if margin else picture).save(workspace / name)
    result = await diff(name, harbor.PAGE.replace("gap: 24px", "gap: 40px"), repair=False)
    assert (result.viewport, result.pixel_ratio) == ("1280x720", round(size[0] / 1280, 3))
    assert "words line up" in result.notes[-1]


async def test_a_page_with_too_small_a_font_does_not_change_the_scale(engine, workspace, diff):
    (await picture_of(engine, harbor.PAGE, size=(1920, 1080))).save(workspace / "wide.png")
    small = harbor.PAGE.replace("font: 18px/28px", "font: 12px/19px").replace("font-size: 48px", "font-size: 32px")
    assert (await diff("wide.png", small, repair=False)).viewport == "1920x1080"


async def test_a_taller_picture_of_the_build_gets_a_note(engine, workspace, harbor_picture):
    page = await harbor_picture()
    page.save(workspace / "comp.png")
    page.crop((0, 0, 1024, 1068)).save(workspace / "tall.png")
    (await under_bars(engine, page, *BARS["browser"])).save(workspace / "window.png")
    tall, window = [
        await comp_diff(engine, CompDiffRequest(comp="comp.png", target=each)) for each in ("tall.png", "window.png")
    ]
    assert "300 CSS pixels taller than the comp" in tall.notes[-1]
    assert window.overall == 1 and "Cut away from the target: the browser's bars" in window.notes[-1]


DARK = harbor.PAGE.replace("color: #1c2b3a; background: #eef3f7", "color: #fff; background: GROUND").replace(
    "17px; background: #fff", "17px; background: #234"
)


@pytest.mark.parametrize("ground", ["#0b1220", "linear-gradient(120deg, #0b1220, #3b0764) fixed"])
async def test_transparent_pixels_ask_for_nothing(engine, workspace, diff, ground):
    async with engine.browser.context(viewport={"width": 1024, "height": 768}) as context:
        tab = await context.new_page()
        await tab.set_content(DARK.replace("GROUND", "none"))
        await tab.screenshot(path=workspace / "clear.png", omit_background=True)
    page = DARK.replace("GROUND", ground)
    result = await diff("clear.png", page.replace("gap: 24px", "gap: 40px"))
    assert (
        edits(result) == [("section", "gap", "24px")] and result.elements_after.matching == result.elements_after.total
    )
    assert "transparent pixels ask for nothing" in result.notes[-1]
    if ground.startswith("#"):
        (workspace / "index.html").write_text(page)
        step = await perception_step(engine, PerceptionStepRequest(goal_image="clear.png", target="index.html"))
        assert step.aggregate == 1 and "ask for nothing" in step.notes[-1]
        spec = await spec_grid(engine, SpecGridRequest(comp="clear.png"))
        assert spec.background == "transparent" and any("Tie up for the night" in line for line in spec.spec)
