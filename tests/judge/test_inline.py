"""Inline elements: the room between them, their padding, the lines through them, and a cut at an ellipsis."""

import pytest

from tests.judge.pages import named, numbers
from tests.judge.test_presence import page

pytestmark = pytest.mark.anyio
LINKS = "".join(f"<a>{each}</a>\n" for each in ("Timetables", "Fares", "Harbors", "Contact us"))
BODY = f'<h1>Island ferries</h1><nav style="margin: 16px 0">{LINKS}</nav><p>From <b>$49</b> <s>$65</s> each</p>'
LONG = "Boats leave from the north landing every hour until late in the evening, and from the south landing twice a day"
STORY = f'<h1>Island ferries</h1><p class="lead">{LONG}</p><p>Children travel free</p>'
ONE_LINE = ".lead { width: %dpx; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }"
CLAMPED = """.lead { width: 250px; overflow: hidden;
  display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: %d }"""


async def mended(desk, body, ours, theirs, kind="export"):
    result = await desk.judge(page(body, ours), page(body, theirs), kind, repair=True, time_budget=120)
    return result, [(each.selector, each.property, each.proposed) for each in result.repairs]


@pytest.mark.parametrize(
    ("name", "ours", "theirs", "align", "kind"),
    [
        ("margin-right", 8, 32, "left", "export"),
        ("margin-right", 8, 24, "center", "png"),
        ("margin-left", 30, 20, "right", "export"),
    ],
)
async def test_the_room_between_links_is_measured_although_their_line_starts_in_its_place(
    desk, name, ours, theirs, align, kind
):
    css = f"nav {{ text-align: {align} }} a {{ {name}: %dpx }}"
    result, repairs = await mended(desk, BODY, css % ours, css % theirs, kind)
    assert [(x.comp, x.page) for x in result.differences] == [(f"{name} {theirs}px", f"{name} {ours}px")]
    assert repairs == [("a", name, f"{theirs}px")]


async def test_larger_letters_have_larger_word_spaces_and_the_same_margins(desk):
    css = "a { margin-right: 24px; font-size: %dpx }"
    result = await desk.judge(page(BODY, css % 13), page(BODY, css % 20), "export")
    assert named(result) == [("font-size", "a", "20px", "13px")]


@pytest.mark.parametrize("kind", ["png", "export"])
async def test_padding_above_and_below_an_inline_box_is_measured_although_it_moves_nothing(desk, kind):
    css = "a { background: #fde68a; padding: %dpx 8px }"
    result, repairs = await mended(desk, BODY, css % 2, css % 8, kind)
    [padding] = result.differences
    assert (padding.page, numbers(padding.comp)) == ("padding-block 2px", [pytest.approx(8, abs=1)])
    assert repairs == [("a", "padding", "8px")]


async def test_a_lower_border_is_no_underline_and_needs_no_padding_above(desk):
    css = "a { border-bottom: 2px solid red }"
    _, repairs = await mended(desk, BODY, css, css + "a { padding-bottom: 6px }", "png")
    assert repairs == [("a", "padding-bottom", "6px")]


@pytest.mark.parametrize("kind", ["png", "export"])
@pytest.mark.parametrize(("ours", "theirs"), [("none", "line-through"), ("line-through", "none")])
async def test_a_line_through_a_price_counts(desk, ours, theirs, kind):
    result, repairs = await mended(
        desk, BODY, f"s {{ text-decoration: {ours} }}", f"s {{ text-decoration: {theirs} }}", kind
    )
    assert named(result) == [("appearance", "s", f"text-decoration {theirs}", f"text-decoration {ours}")]
    assert repairs == [("s", "text-decoration", theirs)]


@pytest.mark.parametrize("css", [ONE_LINE % 213, ONE_LINE % 300, ONE_LINE % 362, CLAMPED % 2])
async def test_a_text_that_is_cut_off_as_in_the_comp_is_done(desk, css):
    result = await desk.judge(page(STORY, css), page(STORY, css), "export")
    assert result.done, named(result)


@pytest.mark.parametrize(
    ("ours", "theirs", "kind"),
    [
        (".lead { width: 300px }", ONE_LINE % 300, "png"),
        (".lead { width: 250px }", CLAMPED % 2, "export"),
        (ONE_LINE % 200, ONE_LINE % 340, "png"),
        (CLAMPED % 2, CLAMPED % 3, "export"),
        (CLAMPED % 3, CLAMPED % 2, "export"),
    ],
)
async def test_another_cut_changes_no_words_and_no_spacing(desk, ours, theirs, kind):
    result, repairs = await mended(desk, STORY, ours, theirs, kind)
    assert [(x.selector, x.property) for x in result.differences] == [(".lead", "text-overflow")], named(result)
    assert repairs == []


async def test_a_shorter_sentence_and_typed_dots_are_still_other_words(desk):
    body = "<h1>Island ferries</h1><p>%s</p>"
    for ours, theirs in [
        ("Loading the timetable", "Loading the timetable..."),
        ("Boats leave hourly from here", "Boats leave hourly."),
    ]:
        result = await desk.judge(page(body % ours), page(body % theirs), "png")
        assert [each.kind for each in result.differences] == ["words"], named(result)
