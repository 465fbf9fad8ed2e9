"""What an eye passes over in an export: faded text, a pale shadow, and an icon that has moved on a photograph."""

import re
from urllib.parse import quote

import pytest

from tests.judge.pages import FERRY, colors, named, numbers, swapped
from tests.judge.test_presence import page
from tests.repair.test_exports import repairs_of

pytestmark = pytest.mark.anyio
NOTICE = """<h1>Winter timetable</h1><p>Boats leave from the north landing</p><p>Tickets are sold on board</p>
<ul><li>Bicycles travel free of charge</li><li>Dogs must stay on the open deck</li></ul>"""
SHORE = """<svg xmlns="http://www.w3.org/2000/svg" width="800" height="560"><path d="M0 0h800v560H0z" fill="#0284c7"/>
<circle cx="400" cy="420" r="230" fill="#ea580c"/><circle cx="380" cy="330" r="90" fill="#365314"/></svg>"""
ANCHOR = """<svg xmlns="http://www.w3.org/2000/svg" width="40" height="100" fill="none" stroke="#fff" stroke-width="6">
<path d="M20 3v92M4 70q4 26 16 26t16-26M8 22h24"/></svg>"""


def band(css):
    return page(NOTICE, f"body {{ color: #fff; background: #0f9d9a }} h1 {{ line-height: 48px }} {css}")


@pytest.mark.parametrize(
    ("written", "name", "value"),
    [("opacity: {}", "opacity", "0.8"), ("color: rgb(255 255 255 / {})", "color", "rgb(255 255 255 / 0.8)")],
)
async def test_white_text_that_is_too_faint_gets_its_opacity(desk, written, name, value):
    built, design = (band(f"ul {{ {written.format(each)} }}") for each in (0.4, 0.8))
    [found] = (await desk.judge(built, design, "export")).differences
    assert (found.kind, found.page, numbers(found.comp)) == (
        "text-color",
        "opacity 0.4",
        [pytest.approx(0.8, abs=0.05)],
    )
    assert await repairs_of(desk, built, design) == {("ul", name, value)}


async def test_faded_text_that_is_too_strong_gets_another_opacity_and_not_another_color(desk):
    [(selector, name, value)] = await repairs_of(desk, band("ul { opacity: 0.9 }"), band("ul { opacity: 0.5 }"))
    assert (selector, name, float(value)) == ("ul", "opacity", pytest.approx(0.5, abs=0.06))


async def test_white_text_is_seen_to_be_dimmer_where_the_rest_has_kept_its_brightness(desk):
    result = await desk.judge(band(""), band("ul { opacity: 0.68 }"), "export")
    assert [(x.kind, x.selector) for x in result.differences] == [("text-color", "li")]


async def test_a_bold_heading_in_a_pale_green_is_not_white(desk):
    design = page(NOTICE, "body { color: #8bacda; background: #15263f } h1 { font-size: 22px; color: #fff }")
    [found] = (await desk.judge(swapped("color: #fff }", "color: #d7ebc3 }", design), design, "export")).differences
    assert (found.selector, colors(found.comp)) == ("h1", [pytest.approx((255, 255, 255), abs=16)])


async def test_a_pale_shadow_below_a_button_is_missed(desk):
    css = (
        "a { display: block; width: 240px; margin-top: 24px; padding: 12px; color: #111; background: #bef264; SHADOW }"
    )
    built, design = (
        swapped("</ul>", "</ul><a>Reserve</a>", band(css.replace("SHADOW", each)))
        for each in ("", "box-shadow: 0 10px 10px rgb(0 0 0 / 10%)")
    )
    assert [(x.kind, x.selector, x.page) for x in (await desk.judge(built, design, "export")).differences] == [
        ("shadow", "a", "none")
    ]
    assert named(await desk.judge(built, built, "export")) == []


async def test_cards_whose_shadows_fall_on_one_another_share_one(desk):
    cards = "".join(f"<p>{each}</p>" for each in ("Morning", "Midday", "Evening", "Night"))
    css = """body { background: #edf2f8 } div { display: grid; grid-template-columns: 240px 240px; gap: 24px }
    p { height: 120px; padding: 24px; background: #fff; box-shadow: 40px 60px 40px rgb(0 0 0 / 20%) }"""
    design = page(f"<div>{cards}</div>", css)
    result = await desk.judge(swapped("; box-shadow: 40px 60px 40px rgb(0 0 0 / 20%)", "", design), design, "export")
    assert [(x.kind, numbers(x.comp)[:3]) for x in result.differences] == [
        ("shadow", pytest.approx([40, 60, 40], abs=6))
    ]


@pytest.mark.parametrize(
    ("margin", "repair"), [("130px auto 0", ("margin-top", "80px")), ("80px 0 0", ("margin", "80px auto 0"))]
)
async def test_an_icon_is_found_on_another_part_of_its_photograph(desk, margin, repair):
    shore, anchor = (f"data:image/svg+xml,{quote(each)}" for each in (SHORE, ANCHOR))
    css = f"""body {{ padding: 0 }} header {{ height: 520px; padding-top: 40px; background: url("{shore}") }}
    h1 {{ color: #fff; text-align: center }} img {{ display: block; margin: 80px auto 0 }}"""
    design = page(f'<header><h1>Harbour days</h1><img src="{anchor}"></header>', css)
    built = swapped("80px auto 0", margin, design)
    assert [x.kind for x in (await desk.judge(built, design, "export")).differences] == ["moved"]
    assert await repairs_of(desk, built, design) == {("img", *repair)}


async def test_white_words_over_a_busy_picture_and_marked_ones_are_not_recolored(desk):
    photograph = re.search(r"data:image/png[^\"')]+", FERRY)[0]
    css = f"""div {{ width: 320px; height: 200px; padding: 12px; color: #fff; text-shadow: 0 1px 4px #000;
    background: url({photograph}) center / cover }}"""
    design = page("<h1>Island ferries</h1><div>Lighthouse point at dawn</div><p><mark>Sold out</mark> today</p>", css)
    assert named(await desk.judge(design, design, "export")) == []
