"""Words that the browser shows otherwise than they are written are not other words, and are never rewritten."""

import pytest

from tests.judge.pages import named
from tests.judge.test_inline import LONG
from tests.judge.test_presence import page

pytestmark = pytest.mark.anyio
DIALOG = "position: absolute; left: 150px; top: 70px; padding: 20px; background: #fff; box-shadow: 0 4px 12px #0005"
DROP_CAP = "float: left; margin-right: 6px; font-size: 48px; line-height: 48px"
BODIES = {
    "quoted": "<p><q>Best crossing ever</q> said a guest</p>",
    "covered": f'<p style="width: 400px">{LONG}</p><div style="{DIALOG}">Confirm your booking</div>',
    "drop cap": f'<style>div::first-letter {{ {DROP_CAP} }}</style><div style="width: 330px">{LONG}</div>',
    "date": '<input type="date" value="2026-05-14" style="width: 180px; margin: 16px 0; padding: 8px; font: inherit">',
}


def around(body, css=""):
    return page(f"<h1>Island ferries</h1>{body}<p>Children travel free</p>", css)


@pytest.mark.parametrize("name", BODIES)
async def test_a_faithful_page_is_done(desk, name):
    result = await desk.judge(around(BODIES[name]), around(BODIES[name]), "export")
    assert result.done, named(result)


@pytest.mark.parametrize(
    ("body", "css"),
    [
        (BODIES["quoted"], "q { font-size: 12px }"),
        (
            '<p style="width: 150px">The inter&shy;continental cross&shy;ing is extra&shy;ordi&shy;narily calm</p>',
            "h1 { margin-bottom: 12px }",
        ),
    ],
)
@pytest.mark.parametrize("kind", ["png", "export"])
async def test_another_fault_beside_them_changes_no_text(desk, body, css, kind):
    result = await desk.judge(around(body, css), around(body), kind)
    assert result.differences and "words" not in [each.kind for each in result.differences], named(result)


async def test_quotes_that_the_page_lacks_are_other_words(desk):
    result = await desk.judge(around("<p>Best crossing ever</p>"), around("<p>“Best crossing ever”</p>"), "png")
    assert result.differences[0].kind == "words", named(result)


async def test_a_placeholder_that_an_empty_field_lacks_is_missing(desk):
    field = '<input %s style="margin: 16px 0; padding: 4px; font: inherit">'
    result = await desk.judge(around(field % ""), around(field % 'placeholder="Your name"'), "export")
    assert [(each.kind, each.comp) for each in result.differences] == [("missing", '"Your name"')]


MOVED = {
    "covered": BODIES["covered"],
    "drop cap": BODIES["drop cap"],
    "broken": '<p style="width: 150px; word-break: break-all">Intercontinental crossings are extraordinarily calm</p>',
    "beside a radio button": '<label><input type="checkbox" checked> Bring a bicycle</label> '
    '<label><input type="radio" checked> Return ticket</label>',
    "right above a field": '<input style="width: 220px; font: inherit" value="Lighthouse point">',
}


@pytest.mark.parametrize("name", MOVED)
async def test_a_space_above_them_is_the_only_difference(desk, name):
    result = await desk.judge(around(MOVED[name], "h1 { margin-bottom: 12px }"), around(MOVED[name]))
    assert [(kind, selector, page) for kind, selector, _, page in named(result)] == [
        ("moved", "h1", "margin-bottom 12px")
    ]


PATCH = '<p>Cabins open at nine tonight</p><div style="position: absolute; %s"></div>'
BOX = "left: 24px; top: 50px; width: 240px; height: 36px; background: #fde68a; z-index: %d"


@pytest.mark.parametrize("kind", ["png", "export"])
async def test_words_that_a_box_hides_only_in_the_page_are_a_difference(desk, kind):
    result = await desk.judge(around(PATCH % (BOX % 1)), around(PATCH % (BOX % -1)), kind)
    assert not result.done


async def test_words_in_front_of_a_box_are_measured(desk):
    design = around(PATCH % (BOX % -1))
    result = await desk.judge(design.replace("nine", "five"), design, "export")
    assert [(each.kind, each.comp) for each in result.differences] == [("words", '"nine"')]
