"""Common ways to size, center and space a page, against an export. The edit stays within the author's idiom."""

from urllib.parse import quote

import pytest

from tests.repair.test_exports import repairs_of
from tests.repair.test_lost_paint import HILLS
from tests.repair.test_rough_builds import spoiled

pytestmark = pytest.mark.anyio
PHONE = (376, 560)
PICTURE = f"data:image/svg+xml,{quote(HILLS)}"
CARD = "<main><h1>Night ferry</h1><p>Cabins open at nine</p></main>"
LONG = "Boats leave from the north landing every hour until late in the evening"


def page(css, body=CARD):
    return f"""<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>
body {{ margin: 0; padding: 32px 0; font: 16px/24px Arial, sans-serif; color: #1f2937; background: #fff }}
h1 {{ font-size: 28px; line-height: 36px }} {css}</style>{body}"""


async def test_a_card_that_two_percentages_center_gets_a_limit_and_auto_margins(desk):
    card = "main { box-sizing: border-box; padding: 8px 24px; background: #dbeafe; %s }"
    design, ours = (page(card % x) for x in ("width: 320px; margin: auto", "width: 50%; margin-left: 25%"))
    assert await repairs_of(desk, ours, design) == {
        ("main", "width", "auto"),
        ("main", "max-width", "320px"),
        ("main", "margin-left", "auto"),
        ("main", "margin-right", "auto"),
    }


@pytest.mark.parametrize("width", ["min(100%% - %s, 40rem)", "calc(100%% - %s)"])
async def test_a_phones_gutter_is_changed_where_it_is_written(desk, width):
    card = "main { width: %s; margin: auto; padding: 8px 0; text-indent: 24px; background: #dbeafe }"
    design, ours = (page(card % (width % x)) for x in ("4rem", "2rem"))
    assert await repairs_of(desk, ours, design, size=PHONE) == {("main", "width", width % "4rem")}


async def test_a_padded_card_that_would_overflow_a_small_phone_gets_a_limit_in_place_of_its_width(desk):
    card = "main { width: %s; margin: auto; padding: 8px 24px; background: #dbeafe }"
    design, ours = (page(card % x) for x in ("18em", "16em"))
    assert await repairs_of(desk, ours, design, size=PHONE) == {
        ("main", "width", "auto"),
        ("main", "max-width", "18em"),
    }


async def test_a_progress_bar_keeps_a_percentage(desk):
    bar = ".track { width: 400px; margin: auto; background: #cbd5e1 } i { display: block; height: 16px; width: %s; %s }"
    body = '<h1>Seats taken</h1><div class="track"><i></i></div>'
    design, ours = (page(bar % (x, "background: #be123c"), body) for x in ("62%", "75%"))
    assert await repairs_of(desk, ours, design) == {("i", "width", "62%")}


async def test_columns_that_grow_give_up_the_room_between_them(desk):
    row = ".row { display: flex; justify-content: center; text-align: center } p { width: %dpx; margin: 0 %dpx }"
    body = '<div class="row">' + "".join(f"<p>{x} {LONG}</p>" for x in ("Morning", "Evening", "Midnight")) + "</div>"
    design, ours = page(row % (240, 10), body), page(row % (180, 40), body)
    found = {name: value for _, name, value in await repairs_of(desk, ours, design)}
    width, margin = (int(found[x].split()[-1].removesuffix("px")) for x in ("width", "margin"))
    assert (width + 2 * margin, width) == (260, pytest.approx(240, abs=16))


async def test_a_height_that_a_picture_needs_is_not_taken_from_the_text_beside_it(desk):
    halves = (
        ".half { height: %dpx } .photo { background: url('"
        + PICTURE.replace("%", "%%")
        + "') center / cover } p { margin: 0 24px }"
    )
    body = f'<div class="half photo"></div><div class="half"><p>{LONG} {LONG}</p></div><h1>Timetable</h1>'
    design = page(halves % 160 + " .half:not(.photo) { height: 120px }", body)
    assert (".half", "height", "auto") not in await repairs_of(desk, page(halves % 160, body), design, size=PHONE)


async def test_a_reset_in_where_gets_no_space_for_one_box(desk):
    css = ":where(body, main, h1, p) { margin: 0 } main { padding: 8px 24px; background: #dbeafe }"
    ours = spoiled(page(css), "body { margin: 0; ", "body { ")
    found = await repairs_of(desk, ours, spoiled(ours, "main { padding", "main { margin: 0 24px; padding"), size=PHONE)
    assert found and {selector for selector, *_ in found} <= {"main", "body"}


async def test_a_line_height_that_several_sizes_inherit_is_a_ratio(desk):
    body = f'<div style="width: 300px"><p>{LONG}</p><p>{LONG}</p><p>{LONG}</p><h2>Fares</h2></div>'
    ours = spoiled(page("", body), "font: 16px/24px", "font-size: 16px; font-family:")
    found = await repairs_of(desk, ours, spoiled(ours, "font-size: 16px;", "font-size: 16px; line-height: 1.6875;"))
    assert found and not any(selector != "p" and value.endswith("27px") for selector, _, value in found)


async def test_a_picture_that_starts_the_page_gets_another_aspect_ratio(desk):
    css = "body { padding: 0 } img { display: block; width: 100%%; aspect-ratio: %s; object-fit: cover }"
    design, ours = (page(css % x, f'<div><img src="{PICTURE}"></div>{CARD}') for x in ("4 / 3", "16 / 9"))
    assert await repairs_of(desk, ours, design, size=PHONE) == {("img", "aspect-ratio", "4 / 3")}


async def test_one_of_two_equal_columns_gets_its_width(desk):
    css = ".pair { display: grid; grid-template-columns: %s; gap: 32px; width: 640px; margin: auto } main { %s }"
    body = f'<div class="pair">{CARD}<p>Deck seats are free</p></div>'
    design, ours = (page(css % (x, "padding: 0 24px; background: #dbeafe"), body) for x in ("360px 1fr", "1fr 1fr"))
    found = await repairs_of(desk, ours, design)
    assert (".pair", "grid-template-columns", "360px 1fr") in found
    assert {selector for selector, *_ in found} == {".pair"}


async def test_a_margin_that_would_collapse_out_of_a_top_band_is_no_repair(desk):
    css = """body { padding: 0 } header { height: 200px; background: #c2410c } h2 { margin: 0; padding: %dpx 24px 0 }
main { margin: -80px 16px; padding: 24px; background: #fff; box-shadow: 0 0 40px #0008 }"""
    design, ours = (page(css % x, f"<header><h2>Island crossings</h2></header>{CARD}") for x in (60, 48))
    assert await repairs_of(desk, ours, design, size=PHONE) == {("h2", "padding-top", "60px")}


async def test_a_bare_container_gets_its_width_before_what_it_holds(desk):
    css = """main { width: %s; margin: auto } section { display: flex; gap: %dpx }
img { flex: 2; min-width: 0; height: 200px; object-fit: cover }
aside { flex: 1; padding: 16px; background: #dbeafe } nav { display: flex; justify-content: space-between }"""
    section = f'<section><img src="{PICTURE}"><aside>{LONG}</aside></section>'
    body = f"<main><nav><b>Ferries</b><b>Tickets</b></nav>{section}</main>"
    design, ours = page(css % ("640px", 32), body), page(css % ("90%", 16), body)
    assert await repairs_of(desk, ours, design) == {
        ("main", "width", "640px"),
        ("main", "max-width", "100%"),
        ("section", "gap", "32px"),
    }


async def test_a_box_widens_for_its_heading_and_the_text_below_keeps_its_lines(desk):
    css = "main { max-width: %dpx; margin: auto; text-align: center } p { %s }"
    body = f"<main><h1>Night ferries to the northern islands</h1><p>{LONG}, and {LONG.lower()}.</p></main>"
    design, ours = page(css % (520, "max-width: 400px; margin-inline: auto"), body), page(css % (400, ""), body)
    found = {(selector, name): value for selector, name, value in await repairs_of(desk, ours, design)}
    assert 480 <= int(found.pop(("main", "max-width")).removesuffix("px")) <= 560
    assert found == {("p", "max-width"): "400px", ("p", "margin-left"): "auto", ("p", "margin-right"): "auto"}


async def test_a_phones_gutter_leaves_room_for_the_comps_longest_line(desk):
    css = "body { padding: 32px %dpx } h1 { margin: 0; font-size: 22px; text-align: center } ul { padding: 0 %dpx }"
    css += "li { display: block; padding: 16px; margin-bottom: 16px; background: #dbeafe }"
    body = "<h1>Night ferries to northern islands</h1><ul><li>Morning boat</li><li>Evening boat</li></ul>"
    design, ours = page(css % (16, 24), body), page(css % (16, 0), body)
    assert await repairs_of(desk, ours, design, size=PHONE) == {("ul", "padding", "0 24px")}


async def test_a_fields_placeholder_is_moved_by_its_padding(desk):
    css = "input { box-sizing: border-box; width: 400px; padding: 16px %dpx; border: 1px solid #64748b; font: inherit }"
    body = '<h1>Night ferry</h1><input placeholder="Your booking number">'
    assert await repairs_of(desk, page(css % 16, body), page(css % 32, body)) == {("input", "padding", "16px 32px")}


async def test_two_columns_in_percentages_still_fill_their_row(desk):
    css = "main { display: flex; width: 600px; margin: auto } main > * { box-sizing: border-box; padding: 24px }"
    css += "article { width: %d%%; background: #dbeafe } aside { width: %d%%; background: #fde68a }"
    body = "<main><article><h1>Night ferry</h1></article><aside>Cabins open at nine</aside></main>"
    found = await repairs_of(desk, page(css % (50, 50), body), page(css % (60, 40), body))
    assert found == {("article", "width", "60%"), ("aside", "width", "40%")}


async def test_a_color_is_mended_beside_a_width_that_would_overflow_a_small_phone(desk):
    css = "body { display: flex; justify-content: center } main { flex: none; width: %dpx; padding: %dpx; color: %s }"
    css += "main { background: #1f2126 } h1 { color: #fff } p { padding: 8px; background: #33363d }"
    design, ours = page(css % (279, 24, "#fff")), page(css % (260, 20, "#aaa"))
    assert ("main", "color", "#fff") in await repairs_of(desk, ours, design, size=PHONE)


async def test_a_height_that_holds_a_positioned_text_box_stays(desk):
    css = "main { position: relative; height: %dpx } img { width: 480px } h1 { margin: 0 }"
    css += "aside { position: absolute; right: 0; bottom: 0; width: 240px; padding: 16px; background: #dbeafe }"
    body = f'<main><img src="{PICTURE}"><aside>{LONG}</aside></main><h1>Night ferry</h1>'
    [repair] = await repairs_of(desk, page(css % 220, body), page(css % 280, body))
    assert repair in [("main", "height", "280px"), ("main", "padding-bottom", "60px")]


async def test_a_heading_gets_its_size_though_an_underlined_word_in_it_is_not_read(desk):
    css = "h1 { font-size: %dpx; line-height: 80px } span { border-bottom: 4px solid #1f2937 }"
    body = "<h1>Night ferries <span>jiggy</span> north</h1>"
    assert ("h1", "font-size", "56px") in await repairs_of(desk, page(css % 48, body), page(css % 56, body))
