"""What the page has is never called missing, however far it is from the comp's place or size. What it lacks is."""

import io
from urllib.parse import quote

import pytest
from PIL import Image

from makeready import CompDiffRequest, comp_diff
from tests.judge.pages import SIZE, named, numbers, swapped
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
SHAPES = {
    "sail": '<path d="M11 1v17H1zM13 6l9 12h-9zM2 20h20l-4 4H6z"/>',
    "buoy": '<circle cx="12" cy="12" r="9" fill="none" stroke="#000" stroke-width="5"/><path d="M11 0h2v24h-2z"/>',
    "flag": '<path d="M2 0h4v24H2zM6 2h18l-6 6 6 6H6z"/>',
}
WORDMARK = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 170 34">
<text y="26" font-family="Arial" font-weight="700" font-size="32" fill="#0f766e">tidewater</text></svg>"""


def page(body, css=""):
    return f"""<!doctype html><meta charset="utf-8"><style>
body {{ margin: 0; padding: 32px; font: 16px/24px Arial, sans-serif; color: #1f2937; background: #fff }}
h1, p, ul {{ margin: 0 }} {css}</style>{body}"""


def icon(name):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{SHAPES[name]}</svg>'


def absent(result):
    return [each for each in named(result) if each[0] in ("missing", "invented")]


async def test_a_wordmark_of_another_size_is_found_although_the_words_beside_it_moved_away(desk):
    body = f'<img src="data:image/svg+xml,{quote(WORDMARK)}"><p>Timetables and fares for the islands</p>'
    design = page(body, "img { width: 170px } p { margin: 16px 0 0 40px }")
    result = await desk.judge(page(body, "img { width: 124px } p { margin: 16px 0 0 420px }"), design, "export")
    assert absent(result) == []
    assert ("img", "width 170px") in [(x.selector, x.comp.split(",")[0]) for x in result.differences], named(result)


async def test_a_word_that_wraps_onto_a_line_of_its_own_is_the_same_word(desk):
    body = "<h1>Where would you like to sail</h1><p>Boats leave from the north landing every hour</p>"
    design = page(body, "h1 { width: 560px; font: 700 44px/52px Arial }")
    result = await desk.judge(page(body, "h1 { font: 700 34px/52px Arial }"), design, "export")
    assert [each for each in named(result) if each[0] in ("missing", "invented", "words")] == []


async def test_icons_that_touch_are_each_found_and_their_order_is_told_by_their_files(desk):
    for name in SHAPES:
        (desk.engine.workspace.root / f"{name}.svg").write_text(icon(name))

    def row(names, gap, source):
        items = "".join(f'<li><img src="{source(x)}"></li>' for x in names)
        css = (
            f"ul {{ display: flex; gap: {gap}px; padding: 0; list-style: none }} img {{ display: block; width: 24px }}"
        )
        return page(f"<p>Signals at the harbor</p><ul>{items}</ul>", css)

    design = row(("sail", "buoy", "flag"), 24, lambda x: f"data:image/svg+xml,{quote(icon(x))}")
    result = await desk.judge(row(("sail", "flag", "buoy"), 0, lambda x: f"{x}.svg"), design, "export")
    assert absent(result) == []
    [order] = [each for each in result.differences if each.kind == "order"]
    assert (order.comp, order.page) == ('"buoy.svg", "flag.svg"', '"flag.svg", "buoy.svg"')


async def test_a_longer_highlight_behind_a_link_is_that_links_and_no_missing_graphic(desk):
    body = '<p>Boats leave every hour</p><a href="#">All timetables</a>'
    css = """a { position: relative; display: inline-block; margin-top: 24px; color: inherit; text-decoration: none }
a::after { content: ""; position: absolute; z-index: -1; inset: 14px %s -4px; background: #fbbf24 }"""
    result = await desk.judge(page(body, css % "0"), page(body, css % "-10px"), "export")
    assert absent(result) == []
    assert {each.selector for each in result.differences} == {"a"}, named(result)


@pytest.mark.parametrize("kind", ["png", "export"])
async def test_an_icon_beside_its_label_is_still_missing(desk, kind):
    css = "p { display: flex; gap: 6px; align-items: center } svg { width: 24px } .gone { visibility: hidden }"
    design = page(f"<p>{icon('sail')}Sailing today</p><p>Boats leave every hour</p>", css)
    result = await desk.judge(swapped("<svg ", '<svg class="gone" ', design), design, kind)
    [lost] = result.differences
    assert lost.kind == "missing" and abs(lost.comp_box.x - 33) <= 2 and abs(lost.comp_box.y - 33) <= 2


async def test_hues_that_a_harsh_jpeg_smeared_and_a_blended_outer_row_are_no_differences(engine):
    css = """html { background: #e2e8f0 } body { background: none }
a { display: inline-block; margin-top: 24px; padding: 16px 40px; border-radius: 28px;
  background: #6174ff; color: #fff }"""
    design = page("<p>Boats leave every hour</p><a>Book a crossing</a> <a>See the fares</a>", css)
    large = await picture_of(engine, design, size=SIZE, scale=3, css="* { text-rendering: geometricPrecision }")
    large.resize(SIZE, Image.Resampling.LANCZOS).save(harsh := io.BytesIO(), "JPEG", quality=92, subsampling="4:2:0")
    luma, *hues = Image.open(harsh).convert("YCbCr").split()
    smeared = (x.resize((SIZE[0] // 10, SIZE[1] // 10), Image.Resampling.BOX).resize(SIZE) for x in hues)
    comp = Image.merge("YCbCr", [luma, *smeared]).convert("RGB")
    comp.paste("#ffffff", (300, 0, 420, 1))
    comp.save(engine.workspace.root / "comp.jpg", quality=90)
    (engine.workspace.root / "page.html").write_text(design)
    request = CompDiffRequest(comp="comp.jpg", target="page.html", viewport="800x560", repair=False)
    assert absent(await comp_diff(engine, request)) == []


async def test_room_that_two_paddings_share_is_not_taken_by_a_negative_margin(desk):
    body = "<h1>Island ferries</h1><p>Boats leave from the north landing every hour</p>"
    design = page(body, "h1 { padding-bottom: 8px } p { padding-top: 8px }")
    result = await desk.judge(page(body, "h1 { padding-bottom: 48px } p { padding-top: 56px }"), design, "export")
    [space] = result.differences
    assert "Rather than a negative margin" in space.instruction and abs(numbers(space.instruction)[0] - 88) <= 1
    assert "`p` has padding-top 56px" in space.instruction and "`h1` has padding-bottom 48px" in space.instruction


async def test_links_that_stand_far_apart_have_no_such_line_height(desk):
    body = "<ul><li>Timetables</li><li>Fares and passes</li><li>Contact the harbor</li></ul>"
    css = "ul { padding: 0; list-style: none }"
    result = await desk.judge(page(body, css), page(body, css + "li { padding: 24px 0 }"), "export")
    assert result.differences and "line-height" not in [each.kind for each in result.differences], named(result)


TRIP = "<h1>Island ferries</h1><p>Boats leave from the north landing</p>"
FARES = "<h2>Fares and passes</h2>"


@pytest.mark.parametrize("kind", ["png", "export"])
@pytest.mark.parametrize("room", [1800, 9000])
async def test_words_that_a_space_pushed_screens_down_are_not_missing(desk, kind, room):
    design = page(TRIP + FARES, "h2 { margin: 40px 0 0 }")
    result = await desk.judge(swapped("margin: 40px", f"margin: {room}px", design), design, kind)
    [space] = result.differences
    assert (space.selector, space.page) == ("h2", f"margin-top {room}px")
    assert numbers(space.comp) == [pytest.approx(40, abs=2)]


async def test_a_lost_heading_is_missing_although_the_footer_repeats_its_words(desk):
    rest = '<p style="margin-top: 1800px">Bicycles and dogs travel free on every crossing</p><p>Fares and passes</p>'
    result = await desk.judge(page(TRIP + rest), page(TRIP + FARES + rest), "export")
    assert [(x.kind, x.comp) for x in result.differences] == [("missing", '"Fares and passes"')]


@pytest.mark.parametrize("kind", ["png", "export"])
async def test_an_icon_that_is_padded_on_a_disc_grows_and_its_padding_does_not(desk, kind):
    css = "svg { display: block; width: %dpx; padding: 8px; border-radius: 50%%; background: #dbeafe }"
    result = await desk.judge(page(icon("sail") + TRIP, css % 24), page(icon("sail") + TRIP, css % 36), kind)
    assert named(result) == [("resized", "svg", "width 36px", "width 24px")]
