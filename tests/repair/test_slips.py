"""One slip that throws many distances, against an export. The right edit undoes it, and no length makes up for it."""

from urllib.parse import quote

import pytest

from makeready import ApplyChangesRequest, apply_changes
from tests.judge.pages import colors, named, numbers, swapped
from tests.judge.test_presence import page
from tests.repair.test_exports import repairs_of
from tests.repair.test_rough_builds import spoiled

pytestmark = pytest.mark.anyio
CHART = """<svg xmlns="http://www.w3.org/2000/svg" width="400" height="100"><path d="M0 0h400v100H0z" fill="#0e7490"/>
<circle cx="70" cy="40" r="28" fill="#fde047"/><path d="M150 90l50-70 40 50 30-30 70 50z" fill="#f0fdfa"/></svg>"""
SOURCE = f"data:image/svg+xml,{quote(CHART)}"
PASS = f"""<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>
* {{ box-sizing: border-box; margin: 0 }}
body {{ padding: 24px; font: 16px/24px Arial, sans-serif; color: #1f2937; background: #cbd5e1 }}
.pass {{ max-width: 480px; margin: 0 auto; overflow: hidden; background: #fff }}
.chart {{ display: block; width: 100% }}
.text {{ display: grid; gap: 12px; padding: 20px 32px 20px 24px }}
h1 {{ font-size: 28px; line-height: 36px }}
h2 {{ font-size: 20px; line-height: 28px }}
.owner {{ display: flex; align-items: center; gap: 16px }}
.owner i {{ width: 32px; height: 32px; background: #be123c }}
.fares {{ display: grid; grid-template-columns: repeat(2, 1fr); color: #fff }}
.fare {{ padding: 16px 24px; background: #1d4ed8 }}
.late {{ background: #334155 }}
.book {{ display: block; margin-top: 12px; padding: 13px 0 11px; text-align: center; color: #111; background: #fde047 }}
</style><main class="pass"><img class="chart" src="{SOURCE}">
<div class="text"><h1>Island day pass</h1><p>Sail as often as you like</p><h2>What it covers</h2>
<div class="owner"><i></i><p>Harbour ferries</p></div></div>
<div class="fares"><div class="fare"><p>Morning boats</p><a class="book">Book early</a></div>
<div class="fare late"><p>Evening boats</p><a class="book">Book late</a></div></div></main>"""


@pytest.mark.parametrize(
    ("old", "new", "repair"),
    [
        ("{ display: grid; gap: 12px", "{ gap: 12px", (".text", "display", "grid")),
        (".book { display: block;", ".book {", (".book", "display", "block")),
        ("repeat(2, 1fr)", "repeat(3, 1fr)", (".fares", "grid-template-columns", "repeat(2, 1fr)")),
        ("width: 100% }", "width: 580px }", (".chart", "width", "100%")),
        ("center; gap: 16px", "center", (".owner", "gap", "16px")),
        ("border-box; margin: 0", "border-box", ("*", "margin", "0")),
        ("* { box-sizing: border-box; margin: 0 }", "", ("*", "margin", "0")),
        ("margin: 0 auto", "margin: 0 190px", (".pass", "margin", "0 auto")),
        ("padding: 13px 0 11px", "padding: 21px 0 19px", (".book", "padding", "12px 0")),
        ("gap: 16px }", "gap: 16px; padding: 24px 0 }", (".owner", "padding", "0")),
    ],
)
async def test_it_is_undone(desk, old, new, repair):
    assert await repairs_of(desk, swapped(old, new, PASS), PASS) == {repair}


@pytest.mark.parametrize(
    ("rule", "told"), [("", "margin the browser's own"), ("; margin: 9px 0 0", "margin 9px on every element")]
)
async def test_margins_all_over_the_page_are_one_difference(desk, rule, told):
    result = await desk.judge(swapped("border-box; margin: 0", f"border-box{rule}", PASS), PASS, "export")
    assert named(result) == [("moved", "body", "margin 0", told)]


async def test_default_margins_that_the_design_has_too_are_no_lost_reset(desk):
    design = spoiled(PASS, "border-box; margin: 0", "border-box", "gap: 12px", "gap: 0")
    result = await desk.judge(swapped("gap: 0", "gap: 8px", design), design, "export", size=(800, 720))
    assert named(result) == [("moved", ".text", "row-gap 0px", "row-gap 8px")]


async def test_columns_that_are_too_narrow_are_told_beside_a_wrong_space_down(desk):
    built = spoiled(PASS, "repeat(2, 1fr)", "repeat(3, 1fr)", "margin-top: 12px", "margin-top: 24px")
    result = await desk.judge(built, PASS, "export")
    assert [numbers(x.comp) for x in result.differences if x.comp.startswith("width")] == [[240]], named(result)


async def test_a_line_that_fills_its_narrower_box_in_the_comp_is_not_called_centered(desk):
    design = spoiled(PASS, "Morning boats", "Morning boats leave at six", "16px 24px", "16px 27px")
    result = await desk.judge(swapped("max-width: 480px", "max-width: 620px", design), design, "export")
    assert named(result) == [("resized", ".pass", "max-width 480px", "max-width 620px")]


async def test_unlike_sides_get_their_measured_values_together(desk):
    design = spoiled(PASS, "<h2>What it covers</h2>", "<h2>What it covers</h2><a class=book>Compare passes</a>")
    design = spoiled(design, "20px 32px 20px 24px", "20px 64px 20px 40px", "h1 {", "h1 { text-align: center;")
    built = swapped("20px 64px 20px 40px", "20px 40px 20px 24px", design)
    assert await repairs_of(desk, built, design) == {(".text", "padding", "20px 64px 20px 40px")}


FORM = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>
* { box-sizing: border-box; margin: 0 }
body { padding: 32px; font: 16px/24px Arial, sans-serif; color: #1f2937; background: #cbd5e1 }
main { max-width: 440px; margin: 0 auto; padding: 32px; background: #fff }
h1 { font-size: 28px; line-height: 36px }
a { display: block; width: 100%; margin-top: 16px; padding: 12px 24px; color: #fff; background: #1d4ed8 }
table { width: 100%; margin-top: 16px; border-collapse: collapse }
td { padding: 12px 0 }
tr { border-bottom: 1px solid #64748b }
</style><main><h1>Choose a crossing</h1><table><tr><td>North landing<td>Every hour<tr><td>South landing<td>Twice daily
<tr><td>Seal rocks<td>On request<tr><td>Lighthouse point<td>Summer only</table><a>Show the fares</a></main>"""


@pytest.mark.parametrize(
    ("lost", "repair"),
    [
        ("box-sizing: border-box; ", ("*", "box-sizing", "border-box")),
        ("; border-collapse: collapse", ("table", "border-collapse", "collapse")),
    ],
)
async def test_a_lost_box_model_comes_back(desk, lost, repair):
    assert await repairs_of(desk, swapped(lost, "", FORM), FORM) == {repair}


async def test_links_in_two_colors_inherit_them(desk):
    links = '<h1><a href="#">Island ferries</a></h1><p class="note"><a href="#">Timetables and fares</a></p>'
    design = page(links, "a { color: inherit; text-decoration: none } h1 { color: #be123c } .note { color: #0f766e }")
    assert await repairs_of(desk, swapped("inherit", "#4338ca", design), design) == {("a", "color", "inherit")}


@pytest.mark.parametrize(
    ("lost", "repair"),
    [
        ("grid-column: 1 / -1; ", (".all", "grid-column", "1 / -1")),
        ("grid-template-columns: 1fr 1fr; ", (".fares", "grid-template-columns", "repeat(2, 1fr)")),
    ],
)
async def test_a_grid_whose_first_row_is_one_wide_item_gets_that_or_its_columns(desk, lost, repair):
    fares = '<p class="all">Any boat all day</p><p class="early">Morning boats</p><p class="late">Evening boats</p>'
    css = """.fares { display: grid; grid-template-columns: 1fr 1fr; max-width: 560px; margin: 0 auto; color: #fff }
    p { padding: 40px } .all { grid-column: 1 / -1; background: #be123c }
    .early { background: #1d4ed8 } .late { background: #334155 }"""
    design = page(f'<div class="fares">{fares}</div>', css)
    assert await repairs_of(desk, swapped(lost, "", design), design) == {repair}


async def test_a_color_that_no_rule_sets_goes_to_the_body(desk):
    design = swapped("#1f2937", "#0f766e", swapped("<h1>", "<p>Summer season</p><h1>", FORM))
    [(selector, name, value)] = await repairs_of(desk, swapped("color: #0f766e; ", "", design), design)
    assert (selector, name, colors(value)) == ("body", "color", [pytest.approx((0x0F, 0x76, 0x6E), abs=16)])


async def test_areas_with_no_sizes_get_equal_columns(desk):
    fares = '<p class="early">Morning boats</p><p class="late">Evening boats sail until the last train has left</p>'
    css = """.fares { display: grid; grid-template-areas: "a b"; grid-template-columns: 1fr 1fr; gap: 24px }
    p { padding: 24px; color: #fff; background: #1d4ed8 } .late { background: #334155 }"""
    design = page(f'<div class="fares">{fares}</div>', css)
    built = swapped("grid-template-columns: 1fr 1fr; ", "", design)
    assert await repairs_of(desk, built, design) == {(".fares", "grid-template-columns", "repeat(2, 1fr)")}


async def test_a_card_gets_its_padding_where_its_picture_lies_along_its_edges(desk):
    body = f'<main><img src="{SOURCE}"><h1>Island day pass</h1><p>Sail as you like</p></main>'
    css = """* { box-sizing: border-box } body { color: #fff; background: #0d1a2d } img { display: block; width: 100% }
    main { width: 440px; margin: 0 auto; padding: 24px; background: #15273f } h1 { margin-top: 16px }"""
    design = page(body, css)
    assert await repairs_of(desk, swapped("padding: 24px; ", "", design), design) == {("main", "padding", "24px")}


async def test_a_window_high_body_with_padding_gets_border_box_and_keeps_its_padding(desk):
    css = """* { box-sizing: border-box } body { display: grid; place-items: center; min-height: 100vh }
    p { padding: 40px; background: #fde047 }"""
    design = page("<p>The next boat leaves at six</p>", css)
    built = swapped("* { box-sizing: border-box }", "", design)
    assert await repairs_of(desk, built, design) == {("*", "box-sizing", "border-box")}


async def test_a_lost_face_is_the_only_edit_of_the_type(desk):
    design = swapped("16px/24px Arial, sans-serif", "16px/24px serif; font-family: Arial, sans-serif", FORM)
    design = swapped("h1 {", "body a { font-family: Arial } h1 {", design)
    found = await repairs_of(desk, swapped("; font-family: Arial, sans-serif", "", design), design)
    assert [(selector, name) for selector, name, _ in found] == [("body", "font-family")]


GALLERY = page(
    "".join(
        f'<div class="{name}"><img src="{SOURCE}" width="800" height="200"></div><p>{words}</p>'
        for name, words in (("row", "North landing"), ("shot", "South landing"), ("shot", "Seal rocks"))
    ),
    "img { display: block; width: 400px; height: auto } .row { display: flex } .shot { background: #111 }",
)


@pytest.mark.parametrize(
    ("lost", "repair"), [("display: block; ", ("display", "block")), ("; height: auto", ("height", "auto"))]
)
async def test_pictures_get_what_their_rule_lacks_although_the_first_is_a_flex_item(desk, lost, repair):
    assert await repairs_of(desk, swapped(lost, "", GALLERY), GALLERY) == {("img", *repair)}


async def test_a_section_with_a_line_above_it_is_not_held_to_a_phones_edges(desk):
    text = "Boats leave from the north landing every hour until late in the evening"
    body = f"<main><h1>Island ferries</h1><p>{text}</p><section><h2>Fares</h2><p>{text}</p></section></main>"
    css = (
        "body { padding: 32px 0 } main { padding: 0 32px } section { margin-top: 24px; border-top: 1px solid #cbd5e1 }"
    )
    design = page(body, css)
    found = await repairs_of(desk, swapped("padding: 0 32px", "color: inherit", design), design, size=(375, 560))
    assert {(selector, max(numbers(value))) for selector, _, value in found} in ({("main", 32)}, {("body", 32)})


async def test_a_new_reset_is_written_at_the_top_of_the_stylesheet(desk):
    built = swapped("* { box-sizing: border-box; margin: 0 }\n", "", PASS)
    await desk.judge(built, PASS, "export", repair=True, time_budget=120, session="reset")
    assert (await apply_changes(desk.engine, ApplyChangesRequest(session="reset", write=True))).status == "written"
    written = (desk.engine.workspace.root / "page.html").read_text()
    assert written.split() == swapped("<style>\n", "<style>\n* { margin: 0; }\n", built).split()


async def test_one_line_height_in_pixels_for_two_sizes_becomes_a_ratio(desk):
    body = "".join(f"<{x}>{y}</{x}><p>Every hour</p>" for x, y in (("h1", "Fares"), ("h2", "Boats"), ("h2", "Piers")))
    design = page(body, "h1 { font-size: 40px } h2 { font-size: 24px; margin: 24px 0 8px } h1, h2 { line-height: 1 }")
    built = swapped("line-height: 1 }", "line-height: 42px }", design)
    assert await repairs_of(desk, built, design) == {("h1, h2", "line-height", "1")}


async def test_margins_of_one_size_in_a_rule_for_texts_are_no_reset(desk):
    body = "<h1>Fares</h1><p>Adults pay six</p><h2>Boats</h2><p>Every hour</p><h2>Piers</h2><p>North and south</p>"
    design = page(body, "h2 { margin: 0 }")
    result = await desk.judge(
        swapped("</style>", "h1, h2, p { margin-bottom: 16px }</style>", design), design, "export"
    )
    assert result.differences
    assert "body" not in {each.selector for each in result.differences}


async def test_a_card_does_not_take_in_a_neighbor_of_its_color(desk):
    body = f'<main><div><img src="{SOURCE}"><p>Island day pass</p></div><aside>Sail</aside></main>'
    css = """body { background: #cbd5e1 } main { display: flex } div, aside { background: #fff } aside { padding: 24px }
    img { display: block } p { padding: 16px }"""
    design = page(body, css)
    assert named(await desk.judge(design, design, "export")) == []
