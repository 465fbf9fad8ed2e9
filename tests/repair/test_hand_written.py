"""Habits of hand-written CSS, against an export. The right edits are those that the design's stylesheet has."""

import pytest

from makeready import ApplyChangesRequest, apply_changes
from tests.judge.pages import SIZE, named, numbers
from tests.repair.test_exports import TICKET, repairs_of
from tests.repair.test_rough_builds import GUIDE, spoiled
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
PHONE = (400, 560)
LINES = "Bring warm clothes and a hat for the open deck, since the wind is cold after sunset"
BROKEN = LINES.replace("clothes and", "clothes%sand")


def both(page, old, ours, theirs):
    """The page and its design."""
    return spoiled(page, old, ours), spoiled(page, old, theirs)


async def test_a_percentage_width_is_named_although_what_it_holds_differs_too(desk):
    page, design = both(TICKET, "width: 440px", "width: 60%", "width: 55%")
    result = await desk.judge(spoiled(page, "font-size: 28px", "font-size: 22px"), design, "export")

    [width] = [each for each in result.differences if each.kind == "resized"]
    assert (width.selector, numbers(width.comp), numbers(width.page)) == (".ticket", [440], [480])


async def test_a_percentage_of_a_parent_that_is_too_wide_is_not_at_fault(desk):
    page = spoiled(TICKET, "width: 100%", "width: 80%")
    result = await desk.judge(spoiled(page, "width: 440px", "width: 520px"), page, "export")

    assert [each.selector for each in result.differences] == [".ticket"], named(result)


@pytest.mark.parametrize("width", ["%d%%", "%dvw", "min(%d%%, 440px)"])
async def test_a_share_that_fills_a_phone_stays_a_share(desk, width):
    page, design = both(TICKET, "width: 440px", f"width: {width % 92}", f"width: {width % 84}")

    assert await repairs_of(desk, page, design, size=PHONE) == {(".ticket", "width", width % 84)}


@pytest.mark.parametrize(
    ("old", "written", "ours", "theirs", "selector"),
    [
        ("width: 440px", "width: min(90%%, %s)", "380px", "440px", ".ticket"),
        ("font-size: 28px", "font-size: clamp(1rem, 5vw, %s)", "1.375rem", "1.75rem", "h1"),
    ],
)
async def test_only_the_bound_that_is_in_force_changes(desk, old, written, ours, theirs, selector):
    page, design = both(TICKET, old, written % ours, written % theirs)

    assert await repairs_of(desk, page, design) == {(selector, *(written % theirs).split(": "))}


async def test_a_content_box_is_told_the_width_to_declare(desk):
    result = await desk.judge(spoiled(GUIDE, "width: 376px", "width: 340px"), GUIDE, "export")

    assert [(x.comp, x.page) for x in result.differences] == [("width 376px", "width 340px")]


async def test_a_margin_outgrows_the_one_that_it_collapses_into(desk):
    notes = "<p>Tickets from the kiosk</p><p>Dogs travel on a lead</p><p>No bicycles on board</p>"
    page = spoiled(GUIDE, '<section class="tips">', f'{notes}<section class="tips">')
    design = spoiled(page, ".tips { ", ".tips { margin-top: 32px; ")

    assert await repairs_of(desk, page, design) == {(".tips", "margin-top", "32px")}


async def test_the_space_below_a_picture_that_stands_on_a_line_is_measured(desk):
    picture = '<div><canvas width="376" height="80" style="background: #0e7490"></canvas></div><h1>'
    page = spoiled(TICKET, "<h1>", picture, ".ticket { ", ".ticket { display: flex; flex-direction: column; ")
    page, design = both(page, "h1 { margin: 0", "h1 { margin: 16px", "h1 { margin: 8px")
    result = await desk.judge(spoiled(page, "padding: 32px", "padding: 32px 32px 16px"), design, "export")

    assert {each.selector for each in result.differences} == {"h1", ".ticket"}, named(result)


async def test_square_corners_stay_square_when_the_round_ones_grow(desk):
    page, design = both(
        GUIDE, "#dbeafe", "#1d4ed8; border-radius: 8px 8px 0 0", "#1d4ed8; border-radius: 24px 24px 0 0"
    )
    result = await desk.judge(page, design, "export", repair=True, time_budget=120)

    assert "bottom" not in result.patch_css
    assert (await desk.judge(spoiled(page, "</style>", f"{result.patch_css}</style>"), design, "export")).done


async def test_two_corners_that_should_be_square_are_named_without_the_others(desk):
    page, design = both(GUIDE, "#dbeafe", "#1d4ed8; border-radius: 24px", "#1d4ed8; border-radius: 24px 24px 0 0")
    result = await desk.judge(page, design, "export")

    assert {each.property for each in result.differences} == {"border-bottom-left-radius", "border-bottom-right-radius"}


async def test_centered_text_that_gets_a_width_stays_centered(desk):
    page = spoiled(
        TICKET, "Bring warm clothes", LINES, "p { margin: 0 0 12px }", "p { margin: 0 0 12px; text-align: center }"
    )
    design = spoiled(page, "p { margin: 0 0 12px;", "p { max-width: 240px; margin: 0 auto 12px;")
    result = await desk.judge(page, design, "export", repair=True, time_budget=120)

    assert (await desk.judge(spoiled(page, "</style>", f"{result.patch_css}</style>"), design, "export")).done


async def test_a_br_that_the_design_lacks_is_named_and_on_a_wide_screen_left_to_the_author(desk):
    page, design = both(TICKET, "Bring warm clothes", BROKEN % " <br>", LINES)
    result = await desk.judge(page, design, "export", repair=True, time_budget=120)

    [wrapping] = [each for each in result.differences if each.kind == "wrapping"]
    assert "<br>" in wrapping.instruction
    assert "display" not in result.patch_css


@pytest.mark.parametrize(("tag", "is_hidden"), [(" <br>", True), ("<br>", False)])
async def test_a_phone_hides_such_a_br_unless_that_would_join_two_words(desk, tag, is_hidden):
    page, design = both(spoiled(TICKET, "width: 440px; ", ""), "Bring warm clothes", BROKEN % tag, LINES)
    result = await desk.judge(page, design, "export", size=PHONE, repair=True, time_budget=120)

    hiding = [line for line in result.patch_css.splitlines() if "br { display: none; }" in line]
    assert [line.startswith("@media (max-width") for line in hiding] == [True] * is_hidden


async def test_a_button_in_the_browsers_font_inherits_the_pages(desk):
    page, design = both(
        spoiled(TICKET, "Arial, sans-serif", '"DejaVu Sans", sans-serif'),
        "font: inherit",
        "font-size: 16px; line-height: 24px; font-family: Arial",
        "font-size: 16px; line-height: 24px; font-family: inherit",
    )

    assert await repairs_of(desk, page, design) == {("button", "font-family", "inherit")}


async def test_a_class_named_text_is_the_authors_own(desk):
    page = spoiled(TICKET, "<h1>", '<h1 class="text">', "</style>", ".text { color: #111827 }</style>")
    page = spoiled(page, "h1 { margin: 0 0 12px; font-size: 28px; line-height: 36px }", "")
    design = spoiled(page, "color: #111827", "color: #111827; font-style: italic")

    assert await repairs_of(desk, page, design) == {(".text", "font-style", "italic")}


async def test_a_badge_across_an_edge_is_no_border(desk):
    badge = "b { position: absolute; inset: auto 60px %dpx; height: 48px; border: 3px solid #111; background: #fff }"
    page = spoiled(TICKET, "</main>", "<b></b></main>", ".ticket { ", ".ticket { position: relative; ")
    page, design = both(page, "</style>", f"{badge % -24}</style>", f"{badge % -45}</style>")
    result = await desk.judge(page, design, "export")

    assert {each.selector for each in result.differences} == {"b"}, named(result)


async def test_two_wrong_words_on_two_lines_of_the_source_leave_its_line_break(desk):
    page, design = both(GUIDE, "Huts close in October", "Tents close\n    in November", "Huts close in October")
    await desk.judge(page, design, repair=True, session="two-lines")
    await apply_changes(desk.engine, ApplyChangesRequest(write=True, session="two-lines"))

    assert "<p>Huts close\n    in October</p>" in (desk.engine.workspace.root / "page.html").read_text()


PLACED = spoiled(TICKET, "padding: 40px 0; ", "", "margin: 0 auto;", "position: absolute; left: 24px; top: 40px;")


async def test_a_phones_background_is_kept_from_the_desktop_although_the_body_has_no_height(desk):
    page = spoiled(PLACED, "width: 440px", "width: 320px")
    design = spoiled(page, "</style>", "@media (max-width: 767px) { body { background: #fde68a } }</style>")
    views = [{"comp": await desk.comp(design, "export", PHONE), "viewport": "400x560"}]
    result = await desk.judge(page, design, "export", repair=True, time_budget=120, other_views=views)

    drawn = [await picture_of(desk.engine, page, size=each, css=result.patch_css) for each in (SIZE, PHONE)]
    corners = [each.getpixel((4, 4))[:3] for each in drawn]
    assert corners == [(0xCB, 0xD5, 0xE1), pytest.approx((0xFD, 0xE6, 0x8A), abs=3)]


async def test_a_card_whose_corners_do_not_show_takes_the_radius_of_its_class(desk):
    plain = '<section class="tips plain"><h2>On the way</h2></section>'
    page = spoiled(GUIDE, "#dbeafe", "#1d4ed8; border-radius: 4px", "<p>Huts close in October</p>", plain)
    page = spoiled(page, "</style>", ".plain { margin-top: 16px; background: #fefefe }</style>")
    [(selector, name, value)] = await repairs_of(desk, page, spoiled(page, "radius: 4px", "radius: 20px"))

    assert (selector, name, numbers(value)) == (".tips", "border-radius", [pytest.approx(20, abs=1)])
