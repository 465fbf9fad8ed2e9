"""Rough builds of a design, against an export of it. The right edits are those that its stylesheet has."""

import pytest

from tests.judge.pages import swapped

pytestmark = pytest.mark.anyio
TICKET = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>
* { box-sizing: border-box }
body { margin: 0; padding: 40px 0; font: 16px/24px Arial, sans-serif; color: #1f2937; background: #cbd5e1 }
.ticket { width: 440px; margin: 0 auto; padding: 32px; background: #fff }
.terms { margin: 0 24px 20px }
h1 { margin: 0 0 12px; font-size: 28px; line-height: 36px }
h2 { margin: 0; font-size: 20px; line-height: 28px }
p { margin: 0 0 12px }
.actions { text-align: center }
button { width: 100%; padding: 12px 20px; border: 0; font: inherit; color: #fff; background: #1d4ed8 }
</style><main class="ticket"><h1>Evening river tour</h1>
<section class="terms"><h2>Before you board</h2><p>Bring warm clothes</p><p>Children travel free</p></section>
<div class="actions"><button>Reserve two seats</button></div></main>"""


async def repairs_of(desk, page, design=TICKET, **arguments):
    result = await desk.judge(page, design, "export", repair=True, time_budget=120, **arguments)
    return {(each.selector, each.property, each.proposed) for each in result.repairs}


async def test_a_narrow_card_gets_its_width_and_its_button_fills_it(desk):
    page = swapped("width: 440px", "width: 340px", swapped("button { width: 100%; ", "button { ", TICKET))
    assert await repairs_of(desk, page) == {
        (".ticket", "width", "440px"),
        (".ticket", "max-width", "100%"),
        ("button", "width", "100%"),
    }


async def test_an_indent_goes_to_the_wrapper_and_not_to_each_text(desk):
    page = swapped("margin: 0 24px 20px", "margin: 0 8px 20px", TICKET)
    assert await repairs_of(desk, page) == {(".terms", "margin", "0 24px 20px")}


async def test_a_first_line_loses_an_indent_that_the_design_lacks(desk):
    long = "Bring warm clothes and a hat for the open deck, since the wind is cold after sunset"
    design = swapped("Bring warm clothes", long, TICKET)
    page = swapped("p { margin:", "p { text-indent: 1em; margin:", design)
    assert await repairs_of(desk, page, design) == {("p", "text-indent", "0")}


async def test_numbers_that_stand_elsewhere_are_neither_removed_nor_recolored(desk):
    items = "<ol><li>Bring warm clothes</li><li>Children travel free</li></ol>"
    page = swapped("<p>Bring warm clothes</p><p>Children travel free</p>", items, TICKET)
    design = swapped("</style>", "ol { padding-left: 24px } li { padding-left: 16px }</style>", page)
    assert not {name for _, name, _ in await repairs_of(desk, page, design)} & {"list-style", "color"}


async def test_a_fixed_width_gives_way_to_a_phones_window(desk):
    design = swapped("width: 440px;", "width: 440px; max-width: 100%;", TICKET)
    design, page = (
        swapped("Bring warm clothes", "Bring warm clothes and a hat for the open deck", x) for x in (design, TICKET)
    )
    [(selector, name, value)] = await repairs_of(desk, page, design, size=(320, 560))
    assert (selector, name, value) in {
        (".ticket", "max-width", "100%"),
        (".ticket", "width", "100%"),
        (".ticket", "width", "auto"),
    }


async def test_one_rule_serves_every_variant_of_a_card(desk):
    cards = "".join(
        f'<div class="card {name}"><header><p>Leaves at {name}</p></header><p>Tickets from the kiosk</p></div>'
        for name in ("dawn", "noon", "dusk")
    )
    page = f"<!doctype html><style>body {{ font: 16px/24px Arial }} p {{ margin: 8px }}</style>{cards}"
    design = swapped("</style>", ".card > p { font-weight: 700 }</style>", page)
    assert await repairs_of(desk, page, design) == {(".card > p", "font-weight", "700")}


async def test_a_gap_that_is_too_large_for_one_pair_shrinks_and_the_others_get_margins(desk):
    column = ".ticket { display: flex; flex-direction: column; gap: %dpx } h1 { margin: 0 }"
    page = swapped("</style>", f"{column % 32} .actions {{ order: 0 }}</style>", TICKET)
    design = swapped("</style>", f"{column % 12} .actions {{ margin-top: 20px }}</style>", TICKET)
    assert await repairs_of(desk, page, design) == {(".ticket", "row-gap", "12px"), (".actions", "margin-top", "20px")}


async def test_a_buttons_padding_stays_the_same_above_and_below(desk):
    design = swapped("padding: 12px 20px", "padding: 18px 20px 17px", TICKET)
    assert await repairs_of(desk, TICKET, design) in [{("button", "padding", f"{x}px 20px")} for x in (17, 18)]


async def test_a_section_loses_the_windows_height_where_the_design_has_none(desk):
    page = swapped("</style>", ".terms { height: 60vh }</style>", TICKET)
    assert await repairs_of(desk, page) == {(".terms", "height", "auto")}


async def test_a_new_rule_wins_by_its_selector_and_is_not_important(desk):
    parts = "".join(
        f'<div class="{x}"><div class="inner"><h1>Evening river {x}</h1></div></div>' for x in ("up", "down")
    )
    rules = "body { font: 16px Arial } .up .inner h1, .down .inner h1 { font-size: 36px; line-height: 44px }"
    page = f"<!doctype html><style>{rules}</style>{parts}"
    design = swapped("</style>", ".down .inner h1 { font-size: 28px }</style>", page)
    result = await desk.judge(page, design, "export", repair=True, time_budget=120)
    assert result.patch_css == ".down .inner h1 { font-size: 28px; }"


async def test_translucent_text_of_another_hue_gets_the_solid_color(desk):
    inks = "#7c3aed", "rgb(0 0 0 / 0.7)"
    design, page = (swapped("h1 { margin", f"h1 {{ color: {x}; margin", TICKET) for x in inks)
    [(selector, name, value)] = await repairs_of(desk, page, design)
    assert (selector, name) == ("h1", "color")
    # JPEG keeps a letter's color no better.
    assert list(bytes.fromhex(value[1:])) == pytest.approx([0x7C, 0x3A, 0xED], abs=20)


@pytest.mark.parametrize("is_declared", [True, False])
async def test_of_lengths_that_leave_the_page_as_wrong_as_it_was_only_declared_ones_are_offered(desk, is_declared):
    rows = "".join(f'<p class="stop{x}">Boats call at landing {x} twice</p>' for x in "ABCDEF")
    design = f"<!doctype html><style>body {{ font: 16px/24px Arial }} %s</style><h1>Stops</h1>{rows}"
    spaces = "".join(f".stop{x} {{ margin: %dpx 0 0 }}" for x in "ABCDEF")
    own = (
        spaces % (8, 8, 8, 8, 8, 8)
        if is_declared
        else "p { margin: 8px 0 0 }" + spaces.replace("margin: %dpx 0 0", "color: #000")
    )
    # No repair undoes a transform.
    page = design % (own + "body { translate: 90px 0 }")
    result = await desk.judge(page, design % (spaces % (8, 24, 32, 40, 20, 28)), "export", repair=True, time_budget=120)
    assert len(result.differences) > 3
    measured = {".stopB": "24px", ".stopC": "32px", ".stopD": "40px", ".stopE": "20px", ".stopF": "28px"}
    assert {each.selector: each.proposed for each in result.repairs} == (measured if is_declared else {})


async def test_one_tag_of_a_component_is_edited_apart_from_others_with_its_class(desk):
    panels = "".join(
        f'<section class="{x}"><h2 class="mb-2 font-bold">Leaves at {x}</h2><p class="mb-2">Tickets from the kiosk</p>'
        "<p>Children travel free</p></section>"
        for x in ("dawn", "dusk")
    )
    rules = "* { margin: 0 } body { padding: 24px; font: 16px/24px Arial } .mb-2 { margin-bottom: 8px }"
    page = f"<!doctype html><style>{rules}</style>{panels}"
    design = swapped("</style>", "h2.mb-2 { margin-bottom: 24px }</style>", page)
    [(selector, name, value)] = await repairs_of(desk, page, design)
    assert ("h2" in selector, name, value) == (True, "margin-bottom", "24px")


async def test_faded_text_gets_another_alpha_and_keeps_its_color(desk):
    design, page = (swapped("h1 { margin", f"h1 {{ color: rgb(0 0 0 / {x}); margin", TICKET) for x in (0.5, 0.9))
    assert await repairs_of(desk, page, design) == {("h1", "color", "rgb(0 0 0 / 0.5)")}
