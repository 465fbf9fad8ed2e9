"""A small difference does not hide a large one, and a thing with no place in the comp gets no paint from it."""

from urllib.parse import quote

import pytest

from tests.judge.pages import named, numbers
from tests.judge.test_presence import page
from tests.repair.test_lost_paint import HILLS

pytestmark = pytest.mark.anyio
IMAGE = f'<img src="data:image/svg+xml,{quote(HILLS)}">'
WORDS = "<h1>Night ferry</h1><p>Cabins open at nine</p>"


async def test_a_column_that_is_far_too_narrow_is_told_beside_a_margin_of_the_bodys(desk):
    body = f'<div class="row"><div class="side">{IMAGE}</div><div>{WORDS}</div></div>'
    css = "body { padding-top: %dpx } .row { display: flex } .side { width: %s } img { width: 90%% }"
    result = await desk.judge(page(body, css % (36, "40%")), page(body, css % (32, "50%")), "export")
    [width] = [comp for kind, selector, comp, _ in named(result) if (kind, selector) == ("resized", ".side")]
    assert numbers(width) == [pytest.approx(736 / 2, abs=3)]


async def test_a_space_is_measured_below_a_face_that_has_a_line_gap(desk):
    face = '@font-face { font-family: Airy; src: local("Arial"), local("Liberation Sans"); line-gap-override: 15%% }'
    css = face + " body { padding-top: %dpx } h1 { font: 32px Airy; margin-bottom: %dpx }"
    result = await desk.judge(page(WORDS, css % (38, 24)), page(WORDS, css % (32, 16)), "export")
    assert ("h1", "margin-bottom 24px") in [(selector, ours) for _, selector, _, ours in named(result)]


async def test_a_picture_that_the_windows_edge_cuts_has_its_whole_width(desk):
    css = "img { display: block; width: %dpx; margin-left: -64px }"
    result = await desk.judge(page(IMAGE, css % 400), page(IMAGE, css % 460), "export")
    [(kind, selector, comp, _)] = named(result)
    assert (kind, selector, numbers(comp)) == ("resized", "img", [pytest.approx(460, abs=3)])


async def test_a_hard_shadow_of_another_color_is_no_border(desk):
    css = "main { width: 320px; padding: 24px; border: 1px solid #111; box-shadow: 8px 8px 0 %s }"
    result = await desk.judge(*(page(f"<main>{WORDS}</main>", css % x) for x in ("#333", "#000")), "export")
    assert [each[:3] for each in named(result)] == [("shadow", "main", "8px 8px 0 #000000")]


async def test_a_link_whose_words_the_comp_lacks_keeps_its_border(desk):
    css = "a { display: inline-block; margin-top: 40px; padding: 8px 16px; border: 2px solid #111 }"
    result = await desk.judge(page(f"{WORDS}<nav><a>Share this page</a></nav>", css), page(WORDS), "export")
    assert {kind for kind, *_ in named(result)} == {"invented"}


async def test_glyphs_that_a_canvas_cannot_draw_still_tell_their_size(desk):
    css = "h1 { font-size: %dpx; line-height: 48px; font-variant-caps: small-caps }"
    result = await desk.judge(page(WORDS, css % 28), page(WORDS, css % 32), "export")
    [(kind, selector, comp, _)] = named(result)
    assert (kind, selector, numbers(comp)) == ("font-size", "h1", [pytest.approx(32, abs=1)])
