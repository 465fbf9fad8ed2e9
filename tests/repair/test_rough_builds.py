"""Builds with several faults, or in a beginner's CSS, against an export. The right edits are the design's values."""

from urllib.parse import quote

import pytest

from tests.judge.pages import swapped
from tests.repair.test_exports import TICKET, repairs_of
from tests.repair.test_lost_paint import HILLS

pytestmark = pytest.mark.anyio
GUIDE = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>
body { margin: 0; font: 16px/24px Arial, sans-serif; color: #1f2937; background: #fff }
.sheet { margin: 40px auto; padding-top: 16px; width: 440px }
h1 { margin: 8px 0 16px; font-size: 28px; line-height: 36px }
.tips { width: 376px; padding: 32px; background: #dbeafe }
h2 { margin: 0 0 8px; font-size: 20px; line-height: 28px }
ul { margin: 8px 0 0 }
</style><main class="sheet"><h1>Packing for the ridge</h1>
<section class="tips"><h2>Before you leave</h2><ul><li>Check the weather</li><li>Fill both bottles</li></ul></section>
<p>Huts close in October</p></main>"""


def spoiled(page, *swaps):
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        page = swapped(old, new, page)
    return page


async def test_a_card_whose_margins_collapse_through_the_body_is_not_taken_for_centered(desk):
    page = spoiled(GUIDE, "margin: 40px auto", "margin: 120px auto")
    assert await repairs_of(desk, page, GUIDE) == {(".sheet", "margin", "40px auto")}


async def test_two_margins_that_collapse_shrink_together(desk):
    page = spoiled(GUIDE, "h2 { margin: 0 0 8px", "h2 { margin: 0 0 24px", "ul { margin: 8px", "ul { margin: 20px")
    assert await repairs_of(desk, page, GUIDE) == {("h2", "margin-bottom", "8px"), ("ul", "margin-top", "8px")}


async def test_spaces_that_add_up_all_go_and_none_turns_negative(desk):
    design = spoiled(GUIDE, "margin: 40px auto; padding-top: 16px", "margin: 0 auto 40px; padding-top: 0")
    page = spoiled(GUIDE, "padding-top: 16px", "padding-top: 24px")
    assert await repairs_of(desk, page, design) == {(".sheet", "margin-top", "0"), (".sheet", "padding-top", "0")}


async def test_a_content_box_keeps_its_size_when_its_padding_grows(desk):
    page = spoiled(GUIDE, "width: 376px; padding: 32px", "width: 408px; padding: 32px 16px")
    assert await repairs_of(desk, page, GUIDE) == {(".tips", "padding", "32px"), (".tips", "width", "376px")}


async def test_a_box_that_touches_both_sides_of_the_window_gets_the_designs_margins(desk):
    page = spoiled(GUIDE, "; width: 440px", "", "width: 376px; ", "margin: 0; ")
    design = spoiled(page, ".tips { margin: 0;", ".tips { margin: 0 32px;")
    assert await repairs_of(desk, page, design, size=(376, 560)) == {(".tips", "margin", "0 32px")}


async def test_markers_that_stand_elsewhere_are_one_difference(desk):
    items = "".join(f"<li>Leaves at {x}</li>" for x in ("dawn", "noon", "dusk", "midnight"))
    page = spoiled(GUIDE, "<ul><li>Check the weather</li><li>Fill both bottles</li></ul>", f"<ol>{items}</ol>")
    design = spoiled(page, "</style>", "ol { padding-left: 24px } li { padding-left: 16px }</style>")
    result = await desk.judge(page, design, "export")
    assert [each.kind for each in result.differences] == ["moved"]


async def test_a_gap_in_a_centered_grid_gets_its_own_value_and_makes_up_for_nothing(desk):
    cards = "".join(f"<p>Boats call at {x} landing</p>" for x in ("north", "south", "east", "west"))
    design = f"""<!doctype html><style>
body {{ display: grid; place-items: center; min-height: 100vh; margin: 0; box-sizing: border-box; padding-top: 16px }}
main {{ display: grid; grid-template-columns: 260px 260px; gap: 24px 32px; font: 16px/24px Arial }}
p {{ margin: 0; padding: 32px; background: #dbeafe }}</style><main>{cards}</main>"""
    page = spoiled(design, "gap: 24px 32px", "gap: 40px 32px", "padding-top: 16px", "padding-top: 48px")
    assert await repairs_of(desk, page, design) == {("main", "row-gap", "24px"), ("body", "padding-top", "16px")}


async def test_a_box_that_is_placed_by_shares_stays_so(desk):
    rule = ".ticket { position: absolute; left: %s; top: 40px; width: 440px; margin: 0;"
    design, page = (spoiled(TICKET, ".ticket { width: 440px; margin: 0 auto;", rule % x) for x in ("10%", "25%"))
    assert await repairs_of(desk, page, design) == {(".ticket", "left", "10%")}


async def test_a_photograph_gets_its_height_wherever_that_was_typed(desk):
    rules = ".row { max-height: %dpx } img { display: block; width: 440px; height: %dpx; object-fit: cover }</style>"
    photograph = f'<div class="row"><img src="data:image/svg+xml,{quote(HILLS)}"></div><h1>'
    design, page = (spoiled(GUIDE, "</style>", rules % (x, x), "<h1>", photograph) for x in (160, 128))
    assert await repairs_of(desk, page, design) == {(".row", "max-height", "160px"), ("img", "height", "160px")}


async def test_a_box_that_only_happens_to_be_as_high_as_a_photograph_keeps_its_height(desk):
    rules = "img { display: block; width: 440px; height: %dpx; object-fit: cover }"
    rules += "aside { height: 128px; background: #fde68a }"
    photograph = f'<img src="data:image/svg+xml,{quote(HILLS)}"><aside></aside><h1>'
    design, page = (spoiled(GUIDE, "</style>", rules % x + "</style>", "<h1>", photograph) for x in (160, 128))
    assert await repairs_of(desk, page, design) == {("img", "height", "160px")}


async def test_a_squeezed_photograph_that_the_design_shows_whole_loses_its_height(desk):
    hills = HILLS.replace("viewBox", 'width="960" height="240" preserveAspectRatio="none" viewBox')
    rule, photograph = (
        "img { display: block; width: 100%%; %s }</style>",
        f'<img src="data:image/svg+xml,{quote(hills)}"><h1>',
    )
    design, page = (spoiled(GUIDE, "</style>", rule % x, "<h1>", photograph) for x in ("", "height: 96px"))
    assert await repairs_of(desk, page, design) == {("img", "height", "auto")}


async def test_a_column_that_spreads_its_items_gets_the_designs_uneven_spaces(desk):
    page = """<!doctype html><style>body { margin: 0; font: 16px/24px Arial } h1, p { margin: 0 }
main { display: flex; flex-direction: column; height: 320px; padding: 32px; background: #dbeafe; %s }
h1 { font-size: 28px; line-height: 36px } small { font-size: 14px; %s }
</style><main><h1>Packing for the ridge</h1><p>Huts close in October</p><small>Ask at the station</small></main>"""
    design, page = page % ("row-gap: 16px", "margin-top: 48px"), page % ("justify-content: space-between", "")
    assert await repairs_of(desk, page, design) == {
        ("main", "justify-content", "flex-start"),
        ("main", "row-gap", "16px"),
        ("small", "margin-top", "48px"),
    }


async def test_two_fills_that_are_paler_by_the_same_share_do_not_fade_the_whole_page(desk):
    boxes = "</style>", "aside, footer { height: 40px } aside { background: %s } footer { background: %s }</style>"
    page = spoiled(GUIDE, *boxes, "</main>", "</main><aside></aside><footer></footer>")
    design, page = page % ("#f7f7f7", "#bfbfff"), page % ("#efefef", "#7f7fff")
    assert {each[:2] for each in await repairs_of(desk, page, design)} == {
        ("aside", "background-color"),
        ("footer", "background-color"),
    }


async def test_a_padding_that_adds_up_along_a_long_row_gets_its_value_on_both_sides(desk):
    links = "".join(f"<li><a>{x}</a></li>" for x in ("Maps", "Huts", "Food", "Gear", "Snow", "Help"))
    page = "<!doctype html><style>ul { display: flex; flex-wrap: wrap; width: 600px; margin: 0; font: 16px Arial }"
    page += "li, a { display: block; padding: 0 %dpx }</style><ul>" + links + "</ul>"
    result = await desk.judge(page % 14, page % 8, repair=True, time_budget=120)
    assert [(each.selector, each.proposed) for each in result.repairs] == [("li, a", "0 8px")]


async def test_centered_words_whose_box_has_uneven_sides_get_even_ones(desk):
    design = spoiled(GUIDE, "width: 376px; padding: 32px", "text-align: center; padding: 32px 40px 32px 40px")
    design = spoiled(design, "<ul><li>Check the weather</li><li>Fill both bottles</li></ul>", "Check the weather")
    page = spoiled(design, "40px 32px 40px", "40px 32px 72px")
    assert await repairs_of(desk, page, design) == {(".tips", "padding-left", "40px")}


async def test_a_reset_for_form_controls_is_left_alone(desk):
    page = spoiled(TICKET, "font: inherit; ", "", "</style>", "input, button, select { font: inherit }</style>")
    design = spoiled(page, "</style>", "button { font-weight: 700 }</style>")
    result = await desk.judge(page, design, "export", repair=True, time_budget=120)
    [repair] = result.repairs
    assert "button { width" in page.splitlines()[repair.source.line - 1] or ".actions" in repair.selector


async def test_a_text_size_class_brings_its_line_height(desk):
    rule = ".text-%s { font-size: %dpx; line-height: %s }</style>"
    plain = spoiled(GUIDE, "; font-size: 28px; line-height: 36px", "")
    design, page = (
        spoiled(plain, "</style>", rule % x, "<h1>", f'<h1 class="text-{x[0]}">')
        for x in (("2xl", 24, "32px"), ("3xl", 30, "1.2"))
    )
    assert await repairs_of(desk, page, design) == {
        (".text-3xl", "font-size", "24px"),
        (".text-3xl", "line-height", "1.3333"),
    }


async def test_a_length_ends_round_where_that_takes_no_edge_out_of_its_place(desk):
    design = spoiled(GUIDE, "margin: 40px auto; padding-top: 16px", "margin: 41px auto; padding-top: 16px")
    page = spoiled(GUIDE, "margin: 40px auto", "margin: 80px auto", "h2 { margin: 0 0 8px", "h2 { margin: 0 0 28px")
    assert await repairs_of(desk, page, design) == {(".sheet", "margin", "40px auto"), ("h2", "margin-bottom", "8px")}


async def test_a_headline_whose_size_and_tracking_are_both_wrong_gets_both(desk):
    headline = "<!doctype html><style>h1 { font: 700 %dpx/56px Arial; letter-spacing: %spx }</style><h1>%s</h1>"
    headline += '<p style="font: 16px Arial">Trays leave the nursery every Friday morning</p>'
    design, page = (headline % (*x, "Young plants, raised nearby") for x in ((48, -1.2), (36, 0.9)))
    result = await desk.judge(page, design, "jpeg")
    kinds = "font-size", "letter-spacing"
    measured = {each.kind: float(each.comp.removesuffix("px")) for each in result.differences if each.kind in kinds}
    assert (measured["font-size"], measured["letter-spacing"]) == (48, pytest.approx(-1.2, abs=0.15))
