"""Pages of several sections against an export, where one fault moves all that follows it."""

from urllib.parse import quote

import pytest

from makeready import ApplyChangesRequest, apply_changes
from makeready.comp.build import photograph
from makeready.comp.load import open_comp
from makeready.judge.verdict import Standing
from makeready.models.base import CaptureArguments
from makeready.store.offers import last_offer, record_offer
from makeready.store.session import Session
from tests.judge.pages import colors, named
from tests.repair.test_exports import repairs_of
from tests.repair.test_rough_builds import GUIDE, spoiled

pytestmark = pytest.mark.anyio
STORY = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>
body { margin: 0; font: 16px/24px Arial, sans-serif; color: #1f2937; background: #fff }
section { display: flex; min-height: 260px; background: #fef3c7 }
.second { flex-direction: row-reverse; background: #dcfce7 }
.copy { flex: 1; padding: 40px 32px 40px 88px }
.art { width: 360px; background: #0e7490 }
h2 { margin: 0 0 16px; font-size: 28px; line-height: 36px }
p { margin: 0 }
</style><section><div class="copy"><h2>Sleep under canvas</h2><p>Tents are pitched before you arrive</p></div>
<div class="art"></div></section>
<section class="second"><div class="copy"><h2>Wake up beside the quiet harbour</h2><p>Breakfast comes by boat</p></div>
<div class="art"></div></section>"""
LANDINGS = ("north", "south", "east", "west", "upper", "lower", "old", "new")
ANCHOR = quote(
    '<svg xmlns="http://www.w3.org/2000/svg" width="48" height="48" viewBox="0 0 48 48" preserveAspectRatio="none">'
    '<path d="M6 6h20l16 18-16 18H6l14-18z" fill="#be123c"/><circle cx="28" cy="24" r="5" fill="#fff"/></svg>'
)


async def test_a_page_that_styles_lengthen_is_photographed_to_its_new_end(desk):
    page = "<body style='margin: 0'><div style='height: 700px'></div><div style='height: 100px; background: #00f'>"
    design = page.replace("700px", "1100px") + "</div><div style='height: 100px; background: #f00'>"
    (desk.engine.workspace.root / "short.html").write_text(design.replace("1100px", "700px"))
    file = desk.engine.workspace.root / await desk.comp(design, size=(400, 1300))
    comp = await open_comp(desk.engine, str(file), "400x600")
    async with desk.engine.render("short.html", comp.viewport, CaptureArguments()) as live:
        build = await photograph(live, comp)
        await live.set_css("div:first-child { height: 1100px !important }")
        shot = await build.reshoot()

    assert [shot[y, 200].tolist() for y in (1000, 1150, 1250)] == [[255, 255, 255], [0, 0, 255], [255, 0, 0]]


async def test_a_heading_that_ends_a_line_too_soon_gets_its_last_word(desk):
    result = await desk.judge(spoiled(STORY, "quiet harbour", "quiet"), STORY, "export", repair=True)

    assert [(x.property, x.proposed) for x in result.repairs] == [("text", "Wake up beside the quiet harbour")]


async def test_a_missing_list_item_is_not_the_end_of_the_one_before(desk):
    result = await desk.judge(spoiled(GUIDE, "<li>Fill both bottles</li>", ""), GUIDE, "export")

    assert {each.kind for each in result.differences} == {"missing"}, named(result)


async def test_a_section_whose_picture_is_on_the_other_side_gets_its_padding_mirrored(desk):
    design = spoiled(STORY, "</style>", ".second .copy { padding: 40px 88px 40px 32px }</style>")

    assert await repairs_of(desk, STORY, design) == {
        (".second .copy", "padding-left", "32px"),
        (".second .copy", "padding-right", "88px"),
    }


async def test_a_picture_that_shares_its_size_with_another_gets_both_sizes_of_its_own(desk):
    image = f'<img src="data:image/svg+xml,{ANCHOR}">'
    page = spoiled(
        GUIDE, "<h1>", f'<header class="top">{image}</header><h1>', "</main>", f"<footer>{image}</footer></main>"
    )
    page = spoiled(page, "</style>", "img { display: block; width: 72px; height: 72px }</style>")
    design = spoiled(page, "</style>", "footer img { width: 48px; height: 48px }</style>")

    assert await repairs_of(desk, page, design) == {("footer img", "width", "48px"), ("footer img", "height", "48px")}


async def test_room_above_a_paragraph_is_not_blamed_on_a_line_height_that_its_lines_show_to_be_right(desk):
    text = "<div>Huts close in October, and the last ferry of the year leaves on the first Sunday of November</div>"
    page = spoiled(GUIDE, "<p>Huts close in October</p>", f"{text}<h2>See you there</h2>")
    result = await desk.judge(page, spoiled(page, "</style>", "div { margin: 20px 0 }</style>"), "export")

    assert {each.kind for each in result.differences} == {"moved"}, named(result)


async def test_a_new_rule_that_overrides_one_in_a_media_query_is_written_there(desk):
    rules = "@media (max-width: 900px) {\n.first p, .second p { margin-top: 32px }\n}</style>"
    page = spoiled(STORY, "<section>", '<section class="first">', "</style>", rules)
    design = spoiled(page, "32px }\n}", "32px }\n.second p { margin-top: 56px }\n}")
    result = await desk.judge(page, design, repair=True, session="query")
    written = await apply_changes(desk.engine, ApplyChangesRequest(write=True, session="query"))

    assert result.patch_css.startswith("@media (max-width: 900px) {")
    assert (written.status, written.gain.differences) == ("written", [1, 0])


@pytest.mark.parametrize(("before", "after", "is_worse"), [(2, 3, True), (36, 39, False), (36, 45, True)])
def test_a_few_more_among_many_differences_are_no_harm(before, after, is_worse):
    was, now = (Standing(count, 0, {"moved": 1.5 * count}) for count in (before, after))

    assert now.is_worse_than(was) == is_worse


async def test_a_footer_and_the_ground_get_their_colors_although_no_edit_puts_them_in_place(desk):
    rows = "".join(f'<p class="{x}">Boats call at the {x} landing</p>' for x in LANDINGS)
    page = f"""<!doctype html><style>html, body {{ height: 100% }}
body {{ display: flex; flex-direction: column; margin: 0; font: 16px/24px Arial; background: #fff }}
p {{ margin: 12px 40px }} footer {{ flex: 1; padding: 32px; background: #e5e7eb }}
</style>{rows}<footer>Harbor office, open daily</footer>"""
    # Transforms and markup are the caller's to mend, so these differences stay.
    moves = "".join(f".{x} {{ translate: {60 + 37 * n * n % 300}px }}" for n, x in enumerate(LANDINGS))
    design = spoiled(
        page, "#fff }", "#fef3c7 }", "#e5e7eb }", f"#bfdbfe }} {moves}", "<footer>", "<p>Sold out</p><footer>"
    )
    result = await desk.judge(page, design, "export", repair=True, time_budget=120)

    fills = {x.selector: colors(x.proposed)[0] for x in result.repairs if x.property.startswith("background")}
    assert fills.keys() == {"body", "footer"}
    assert fills["body"] == pytest.approx((254, 243, 199), abs=2)
    assert fills["footer"] == pytest.approx((191, 219, 254), abs=2)


BANDS = """<!doctype html><meta name="viewport" content="width=device-width"><style>
body { margin: 0; font: 16px/24px Arial, sans-serif; text-align: center; background: #fff }
header { display: flex; flex-direction: column; padding: 96px 32px 24px; background: #f8fafc url("PICTURE") }
section { padding: 24px 32px }
h1, p { margin: 0 }
</style><header><h1>Island ferries</h1>
<p>Boats leave from the north landing every hour of the day in summer</p></header>
<section><p>Tickets are sold on board and at the harbor office, where you can also leave your luggage</p></section>"""


async def test_a_band_keeps_the_windows_top_and_sides_while_its_words_get_room(desk):
    design = spoiled(BANDS, ' url("PICTURE")', "")
    page = spoiled(design, "96px 32px 24px", "0 0 24px", "24px 32px }", "24px 0 }")
    repairs = await repairs_of(desk, page, design, size=(376, 560))

    assert [x for x in repairs if x[0] == "body" or (x[0] == "header" and x[1].startswith("margin"))] == []
    assert ("section", "padding", "24px 32px") in repairs and any("96px" in value for *_, value in repairs)


async def test_another_part_of_a_background_picture_is_not_taken_for_a_fill(desk):
    wave = '<svg xmlns="http://www.w3.org/2000/svg" width="376" height="900"><path d="M0 0h376v450H0z" fill="#bfdbfe"/>'
    wave += '<path d="M0 450h376v450H0z" fill="#fde68a"/><path d="M20 880l30-40 30 40z" fill="#be123c"/></svg>'
    design = spoiled(BANDS, "PICTURE", f"data:image/svg+xml,{quote(wave)}")
    page = spoiled(design, "</style>", "header { background-position: bottom }</style>")
    result = await desk.judge(page, design, "export", size=(376, 560))

    assert [(each.kind, each.selector) for each in result.differences] == [("appearance", "header")]


async def test_the_browsers_margin_around_a_full_width_band_goes_before_any_gutter_is_fitted(desk):
    design = spoiled(BANDS, '#f8fafc url("PICTURE")', "#fff")
    page = spoiled(
        design, "body { margin: 0;", "body {", "96px 32px 24px", "96px 12px 24px", "24px 32px }", "24px 12px }"
    )
    repairs = await repairs_of(desk, page, design, size=(376, 560))

    assert {("body", "margin", "0"), ("section", "padding", "24px 32px")} <= repairs


@pytest.mark.parametrize("since", ["nothing", "a hand edit", "another comp"])
async def test_a_later_call_does_not_guess_again_at_a_length_that_it_wrote(desk, since):
    """Line breaks only bound a width, where a margin is measured. The first call gives its repairs values that miss."""
    text = "<p>Huts close in October, and the last ferry of the year leaves on the first Sunday of November</p>"
    rule, file = "p {{ max-width: {}px; margin-top: {}px }}</style>", desk.engine.workspace.root / "page.html"
    page, design = (
        spoiled(GUIDE, "<p>Huts close in October</p>", text, "</style>", rule.format(*each))
        for each in ((420, 16), (200, 64))
    )
    await desk.judge(page, design, "export", repair=True, time_budget=120, session=(name := since.replace(" ", "-")))
    offer = last_offer(session := Session(desk.engine.workspace, name))
    for each in offer.placements:
        each.edit.value = each.spots[0].value = {"max-width": "300px", "margin-top": "40px"}[each.edit.property]
    record_offer(session, offer)
    await apply_changes(desk.engine, ApplyChangesRequest(write=True, session=name))
    page = file.read_text() + "\n" * (since == "a hand edit")
    design += "<p>Sold out</p>" * (since == "another comp")
    assert rule.format(300, 40) in page
    result = await desk.judge(page, design, "export", repair=True, time_budget=120, session=name)

    found = {each.property: each.proposed for each in result.repairs}
    assert found["margin-top"] == "64px" and ("max-width" in found) == (since != "nothing")
