"""A page that lacks one layout declaration gets that back, and no length that would look the same at one size."""

import pytest

from makeready import ApplyChangesRequest, apply_changes
from makeready.imaging.color import from_hex
from tests.judge.pages import named, numbers
from tests.repair.test_exports import TICKET, repairs_of
from tests.repair.test_hand_written import LINES, PHONE, both
from tests.repair.test_rough_builds import spoiled

pytestmark = pytest.mark.anyio
GUEST = '<div class="guest"><i></i><p>Guided by the harbor club</p></div>'
BYLINE = spoiled(
    TICKET,
    '<div class="actions">',
    f'{GUEST}<div class="actions">',
    "</style>",
    """.guest { display: flex; align-items: center; gap: 12px; margin-bottom: 16px }
.guest i { width: 36px; height: 36px; background: #0e7490 }
.guest p { margin: 0 }</style>""",
)
CENTERED = spoiled(
    TICKET, "padding: 40px 0;", "padding: 16px 0; min-height: 100vh; display: flex; align-items: center;"
)
TAGGED = spoiled(
    TICKET,
    "<h1>",
    '<p class="tag">Last seats</p><h1>',
    "</style>",
    ".tag { width: fit-content; padding: 4px 12px; background: #facc15 }</style>",
)


@pytest.mark.parametrize("ours", ["", "align-items: flex-start;", "align-items: flex-end;"])
async def test_a_name_beside_a_small_picture_is_centered_by_their_row(desk, ours):
    page = spoiled(BYLINE, "align-items: center;", ours)

    assert await repairs_of(desk, page, BYLINE) == {(".guest", "align-items", "center")}


@pytest.mark.parametrize("lost", ["min-height: 100vh", "align-items: center"])
async def test_a_card_in_the_middle_of_the_window_is_centered_and_not_pushed_down(desk, lost):
    design = spoiled(CENTERED, "padding: 32px", "padding: 16px 32px")
    page = spoiled(design, f"{lost};", "align-items: flex-start;" * lost.startswith("align"))

    assert await repairs_of(desk, page, design) == {("body", *lost.split(": "))}


async def test_equal_room_above_and_below_a_card_on_a_phone_stays_a_length(desk):
    design = spoiled(CENTERED, "width: 440px", "width: 340px")
    page = spoiled(design, " min-height: 100vh; display: flex; align-items: center;", "")

    assert {name for _, name, _ in await repairs_of(desk, page, design, size=PHONE)} <= {"padding", "padding-top"}


@pytest.mark.parametrize("centering", [{}, {"margin-left": "auto", "margin-right": "auto"}])
async def test_a_stretched_tag_keeps_its_fill_and_hugs_its_words(desk, centering):
    design = spoiled(TAGGED, ".tag { ", ".tag { " + "".join(f"{x}: {y}; " for x, y in centering.items()))
    wanted = {"width": "fit-content", **centering}

    assert await repairs_of(desk, spoiled(TAGGED, "width: fit-content; ", ""), design) == {
        (".tag", *each) for each in wanted.items()
    }


@pytest.mark.parametrize("wrapper", ["%s", "<div>%s</div>"])
async def test_a_card_that_its_text_widens_is_named_and_not_the_text(desk, wrapper):
    card = TICKET[TICKET.index("<main") :]
    page = spoiled(TICKET, card, wrapper % card, "Bring warm clothes", LINES, "margin: 0 auto; ", "")
    page = spoiled(page, "padding: 40px 0;", "padding: 40px 0; display: grid; justify-items: center;")
    page, design = both(page, "width: 440px; ", "", "max-width: 400px; ")
    result = await desk.judge(page, design, "export", repair=True, time_budget=120)

    first = result.differences[0]
    assert (first.selector, *numbers(first.comp)) == (".ticket", pytest.approx(400, abs=1)), named(result)
    assert [(x.selector, x.property, x.proposed) for x in result.repairs] == [(".ticket", "max-width", "400px")]


async def test_a_column_gets_one_gap_and_not_two_margins(desk):
    page = spoiled(TICKET, ".terms { margin: 0 24px 20px }", "", "h1 { margin: 0 0 12px", "h1 { margin: 0")
    page = spoiled(page, "<h1>Evening river tour</h1>", "<header><h1>Evening river tour</h1></header>")
    page = spoiled(page, "</style>", "header, button { background: #fde68a } h2 { background: #dbeafe }</style>")
    page, design = both(page, ".ticket { ", ".ticket { display: grid; ", ".ticket { display: grid; gap: 24px; ")

    assert await repairs_of(desk, page, design) == {(".ticket", "gap", "24px")}


@pytest.mark.parametrize("fill", ["#fff", "none"])
async def test_a_container_gets_a_limit_and_keeps_its_auto_margins(desk, fill):
    page = spoiled(TICKET, "background: #fff }", f"background: {fill} }}", "<h1>", '<h1 style="text-align: right">')
    page, design = both(page, "width: 440px; ", "", "max-width: 440px; ")

    assert await repairs_of(desk, page, design) == {(".ticket", "max-width", "440px")}


async def test_a_card_at_the_top_of_the_window_moves_down_with_its_padding_as_it_is(desk):
    [(selector, name, value)] = await repairs_of(desk, spoiled(TICKET, "padding: 40px 0", "padding: 0"))

    assert selector == "body" or name.startswith("margin")
    assert numbers(value)[0] == 40


@pytest.mark.parametrize(
    ("old", "new", "selector"),
    [(".note { ", ".note { line-height: 32px; ", ".note"), ("line-height: 24px", "line-height: 32px", "body")],
)
async def test_the_room_around_single_lines_says_whose_line_height_is_wrong(desk, old, new, selector):
    page = spoiled(TICKET, "<p>Bring warm clothes", f'<p class="note">{LINES}', "</style>", ".note { top: 0 }</style>")
    page = spoiled(page, "font: 16px/24px Arial, sans-serif", "font-family: Arial; line-height: 24px")
    page = spoiled(page, "<p>Children travel free</p>", "<p>Children travel free</p><p>Dogs stay on a lead</p>")
    page = spoiled(page, "font: inherit", "font: 16px/24px Arial")

    repairs = await repairs_of(desk, page, spoiled(page, old, new))
    assert [(x, name) for x, name, _ in repairs] == [(selector, "line-height")]


@pytest.mark.parametrize(("box", "fill"), [("padding: 4px 12px", "#facc15"), ("padding: 24px", "#fff7fb")])
async def test_a_padded_box_gets_its_fill_although_that_is_faint_or_mostly_under_its_words(desk, box, fill):
    page = spoiled(TAGGED, "padding: 4px 12px; background: #facc15", f"font-weight: 700; {box}")
    design = spoiled(page, ".tag { ", f".tag {{ background: {fill}; ")
    [difference] = (await desk.judge(page, design, "export")).differences

    assert (difference.kind, difference.selector) == ("fill", ".tag")
    assert from_hex(difference.comp) == pytest.approx(from_hex(fill), abs=6)


async def test_a_card_cuts_off_the_panels_that_cover_its_corners(desk):
    page = spoiled(
        TICKET, "padding: 32px; background: #fff", "border-radius: 24px", "margin: 0 24px 20px", "padding: 32px"
    )
    page = spoiled(
        page, "</style>", "h1 { margin: 0; padding: 32px; background: #fff } .terms { background: #facc15 }</style>"
    )
    page = spoiled(page, '<div class="actions"><button>Reserve two seats</button></div>', "")
    design = spoiled(page, "border-radius: 24px", "border-radius: 24px; overflow: hidden")

    assert await repairs_of(desk, page, design, session="cut") == {(".ticket", "overflow", "hidden")}
    assert (await apply_changes(desk.engine, ApplyChangesRequest(write=True, session="cut"))).status == "written"


async def test_a_narrow_block_of_centered_lines_is_centered_and_not_padded(desk):
    page = spoiled(
        TICKET, "Bring warm clothes", LINES, "<p>Children travel free</p>", "", "width: 440px", "width: 640px"
    )
    page = spoiled(page, ".terms { ", ".terms { text-align: center; ", "p { margin: 0 0 12px", "p { max-width: 240px")
    design = spoiled(page, "p { max-width", "p { margin-inline: auto; max-width")

    assert await repairs_of(desk, page, design) == {("p", "margin-left", "auto"), ("p", "margin-right", "auto")}


@pytest.mark.parametrize(("name", "edited"), [("--accent", ":root"), ("--blue", "button")])
async def test_a_variable_that_is_named_for_its_hue_gets_no_other(desk, name, edited):
    page = spoiled(TICKET, "#1d4ed8", f"var({name})", "* {", f":root {{ {name}: #1d4ed8 }} * {{")
    design = spoiled(TICKET, "#1d4ed8", "#b91c1c")

    assert [selector for selector, *_ in await repairs_of(desk, page, design)] == [edited]


async def test_a_size_that_all_texts_lack_goes_to_the_body_however_deep_they_lie(desk):
    deep = "<div><div><div><div><%s>%s</%s></div></div></div></div>"
    page = TICKET[: TICKET.index("<main")] + "".join(deep % (x, LINES, x) for x in ("p", "span", "label"))
    page = spoiled(page, "font: 16px/24px Arial, sans-serif", "font-family: Arial; line-height: 24px")

    assert await repairs_of(desk, page, spoiled(page, "body { ", "body { font-size: 18px; ")) == {
        ("body", "font-size", "18px")
    }


async def test_a_banner_at_the_top_of_a_card_is_not_taken_for_room_above_it(desk):
    banner = '<div style="height: 120px; margin: -32px -32px 16px; background: #0e7490"></div><h1>'
    page = spoiled(TICKET, "padding: 40px 0", "padding: 0", "<h1>", banner)
    result = await desk.judge(page, page, "export")

    assert result.done, named(result)
