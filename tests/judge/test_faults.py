"""One fault on a faithful page is named first, at its element, with the value that the design's CSS has."""

import pytest

from tests.judge.pages import FERRY, colors, named, numbers, styled, swapped
from tests.support.open_assets import font_face

pytestmark = pytest.mark.anyio
# The browser's own pixels, and a compressed picture from another rasterizer.
both_comps = pytest.mark.parametrize("comp", ["png", "export"])


def first(result, kind, element):
    assert not result.done
    assert 1 <= len(result.differences) <= 3, named(result)
    found = result.differences[0]
    assert found.kind in kind.split() and found.selector.endswith(element), named(result)
    return found


@pytest.mark.parametrize("comp", ["png", "jpeg", "double", "small", "export"])
async def test_a_faithful_page_is_done(desk, comp):
    result = await desk.judge(FERRY, kind=comp)
    assert (result.done, named(result)) == (True, [])
    assert result.elements.matching == result.elements.total > 10


@both_comps
@pytest.mark.parametrize(
    ("element", "name", "designed", "built", "kind", "slack"),
    [
        (".routes", "gap", 24, 12, "moved", 1),
        (".route", "padding", 20, 28, "moved resized", 1),
        ("h1", "font-size", 36, 32, "font-size", 0.5),
        (".port", "font-weight", 700, 400, "font-weight", 0),
        (".time", "letter-spacing", 1, 2, "letter-spacing", 0.15),
        (".lead", "line-height", 24, 32, "line-height", 1),
        (".route", "border-radius", 12, 2, "radius", 2),
    ],
)
async def test_a_wrong_number(desk, comp, element, name, designed, built, kind, slack):
    page = styled(f"{element} {{ {name}: {built}{'px' * (name != 'font-weight')} }}")
    found = first(await desk.judge(page, kind=comp), kind, element)
    assert found.property == name
    assert numbers(found.comp) and all(abs(each - designed) <= slack for each in numbers(found.comp)), found.comp
    assert set(numbers(found.page)) == {built}


@both_comps
@pytest.mark.parametrize(
    ("element", "name", "designed", "built", "kind", "slack"),
    [
        ("h1", "color", "#1f2937", "#1f5137", "text-color", 10),
        (".button", "background-color", "#0f766e", "#238a82", "fill", 3),
    ],
)
async def test_a_wrong_color(desk, comp, element, name, designed, built, kind, slack):
    found = first(await desk.judge(styled(f"{element} {{ {name}: {built} }}"), kind=comp), kind, element)
    assert (found.property, found.page) == (name, built)
    assert colors(found.comp) == [pytest.approx(colors(designed)[0], abs=slack)]


@both_comps
async def test_a_gradient_that_runs_the_wrong_way(desk, comp):
    found = first(await desk.judge(swapped("90deg", "180deg"), kind=comp), "fill", ".banner")
    assert "90deg" in found.comp or "to right" in found.comp
    assert colors(found.comp) == [pytest.approx(each, abs=6) for each in colors("#0e7490 #6d28d9")]


@both_comps
async def test_a_border_of_another_color(desk, comp):
    found = first(await desk.judge(styled(".route { border-color: #f59e0b }"), kind=comp), "border", ".route")
    assert numbers(found.comp) == [pytest.approx(2, abs=0.5)]
    assert colors(found.comp) == [pytest.approx(colors("#64748b")[0], abs=16)]


@both_comps
async def test_a_lost_shadow(desk, comp):
    found = first(await desk.judge(styled(".notice { box-shadow: none }"), kind=comp), "shadow", ".notice")
    assert numbers(found.comp)[:3] == pytest.approx([0, 8, 16], abs=2)
    assert found.page == "none"


@both_comps
@pytest.mark.parametrize(
    ("css", "kind"),
    [("width: 128px; height: 96px", "resized"), ("left: 570px", "moved"), ("filter: sepia(0.6)", "appearance")],
    ids=["size", "place", "tint"],
)
async def test_a_wrong_picture(desk, comp, css, kind):
    found = first(await desk.judge(styled(f".map {{ {css} }}"), kind=comp), kind, ".map")
    # It is 40 px below the banner, which is 64 px high.
    assert found.comp_box.edges == pytest.approx((580, 104, 740, 224), abs=1.5)


@both_comps
async def test_a_missing_text(desk, comp):
    found = first(await desk.judge(swapped("Winter timetables begin in November", "&nbsp;"), kind=comp), "missing", "")
    assert "Winter timetables begin in November" in found.comp
    assert found.selector.endswith(".notice")


@both_comps
async def test_a_missing_picture(desk, comp):
    found = first(await desk.judge(styled(".map { display: none }"), kind=comp), "missing", "")
    assert found.comp_box.edges == pytest.approx((580, 104, 740, 224), abs=3)


@both_comps
async def test_an_element_that_the_comp_lacks(desk, comp):
    extra = '<b class="offer" style="position: absolute; top: 400px; left: 560px">Children travel free</b></main>'
    found = first(await desk.judge(swapped("</main>", extra), kind=comp), "invented", ".offer")
    assert "Children travel free" in found.page


@both_comps
async def test_other_words(desk, comp):
    found = first(await desk.judge(swapped("Book a crossing", "Book a voyage"), kind=comp), "words", ".button")
    assert "crossing" in found.comp and "voyage" in found.page


async def test_a_text_color_in_the_browsers_own_picture_is_read_to_the_level(desk):
    found = first(await desk.judge(styled(".lead { color: #c026d3 }")), "text-color", ".lead")
    assert found.comp == "#475569"


@both_comps
async def test_centered_lines_are_told_from_the_comp_wherever_the_page_breaks_them(desk, comp):
    result = await desk.judge(styled(".lead { width: 380px }"), styled(".lead { text-align: center }"), comp)
    assert ("moved", ".lead", "text-align centered", "text-align left") in named(result)


async def test_tabular_figures_are_no_other_face(desk):
    fares = "".join(f'<p class="fare">{each}</p>' for each in ("11.10", "17.15", "111.41"))
    css = f"{font_face('Own', 'work-sans')} body {{ font: 24px Own }}"
    page = f"<!doctype html><style>{css}</style><p>Harbour ferry fares</p>{fares}"
    found = first(
        await desk.judge(page, styled(".fare { font-variant-numeric: tabular-nums }", page)), "typeface", ".fare"
    )
    assert (found.property, found.comp) == ("font-variant-numeric", "font-variant-numeric tabular-nums")


async def test_a_faint_hairline_does_not_widen_its_corner(desk):
    card = "<div style='width: 300px; padding: 40px; border: 1px solid #e3d5bf; background: #fff; border-radius: %dpx'>"
    page = f"<!doctype html><body style='margin: 30px; font: 16px Arial; background: #fdf6ec'>{card}Harbour fares</div>"
    found = first(await desk.judge(page % 8, page % 20), "radius", "div")
    assert numbers(found.comp) == [pytest.approx(20, abs=0.5)]


async def test_transparent_words_lack_their_color(desk):
    found = first(await desk.judge(styled("h1 { color: transparent }")), "text-color", "h1")
    assert (found.comp, found.page) == ("#1f2937", "transparent")


@both_comps
async def test_a_lost_hard_shadow_is_one_difference(desk, comp):
    result = await desk.judge(FERRY, styled(".button { box-shadow: 6px 6px 0 #000; border-radius: 0 }"), comp)
    assert [(each.kind, each.selector, numbers(each.comp)[:2]) for each in result.differences] == [
        ("shadow", ".button", pytest.approx([6, 6], abs=1))
    ]


@both_comps
async def test_a_lost_fill_behind_a_short_label(desk, comp):
    page = styled(".time { display: inline-block; padding: 6px 12px }")
    found = first(await desk.judge(page, styled(".time { background: #fbbf24 }", page), comp), "fill", ".time")
    assert colors(found.comp) == [pytest.approx(colors("#fbbf24")[0], abs=10)]


@pytest.mark.parametrize("offset", [1, 2])
async def test_the_color_of_words_whose_underline_runs_along_the_edge_of_their_ink(desk, offset):
    page = f"""<body style="background: #f1f1f1"><p style="font: 12px Arial">An official timetable of the harbour
    <u style="color: INK; text-underline-offset: {offset}px">here are our seven vans</u></p>"""
    result = await desk.judge(page.replace("INK", "#3c99a8"), page.replace("INK", "#0071bc"), "double", (400, 120))
    assert [(each.kind, each.comp) for each in result.differences] == [("text-color", "#0071bc")]
