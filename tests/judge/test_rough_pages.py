"""Pages that are off in several ways at once, against an export. Each fault keeps its own name and value."""

from urllib.parse import quote

import pytest

from tests.judge.pages import map_picture, named, numbers

pytestmark = pytest.mark.anyio


def page(css, body):
    return f"""<!doctype html><meta charset="utf-8"><style>
body {{ margin: 0; font: 16px/24px Arial, sans-serif; color: #1f2937; background: #fff }}
main {{ padding: 32px }} h1, h2, p {{ margin: 0 0 16px; line-height: 48px }} {css}</style>{body}"""


async def differences(desk, css, ours, theirs, body):
    return named(await desk.judge(page(css % ours, body), page(css % theirs, body), "export"))


def values(found, kind):
    return {selector: numbers(comp)[0] for each, selector, comp, _ in found if each == kind}


async def test_a_size_is_told_from_a_tracking_when_both_are_wrong(desk):
    body = "<main><h1>Weekend crossings return</h1><h2>HARBOR TIMETABLES</h2><p>Boats leave every hour</p></main>"
    css = "h1 { font-size: %dpx; letter-spacing: %gpx } h2 { font-size: %dpx; letter-spacing: %gpx }"
    found = await differences(desk, css, (34, 0, 14, 1), (40, -1.5, 12, 4), body)
    assert values(found, "font-size") == {"h1": 40, "h2": 12}
    assert values(found, "letter-spacing") == pytest.approx({"h1": -1.5, "h2": 4}, abs=0.2)


async def test_a_submit_button_is_read_in_the_case_that_it_shows(desk):
    body = '<main><p>Boats leave from the north landing</p><input type="submit" value="Reserve a cabin"></main>'
    css = "input { width: 300px; height: 48px; border: 0; font: bold %dpx Arial; text-transform: uppercase }"
    assert await differences(desk, css, 18, 15, body) == [("font-size", "input", "15px", "18px")]


async def test_a_currency_sign_of_another_size_is_not_missing(desk):
    body = "<main><p>Boats leave from the north landing</p><h1><small>$</small>149.50</h1></main>"
    found = await differences(desk, "h1 { font-size: 64px } small { font-size: %dpx }", 32, 44, body)
    assert [(kind, selector) for kind, selector, *_ in found] == [("font-size", "small")]
    assert values(found, "font-size")["small"] == pytest.approx(44, abs=2)


async def test_a_photograph_that_reaches_the_windows_side_is_wider_and_has_no_margin(desk):
    body = f'<section><main><h1>Night ferry</h1><p>Cabins open at nine</p></main><img src="{map_picture()}"></section>'
    css = "section { display: flex; height: 560px } main { flex: 1 } img { width: %dpx; object-fit: cover }"
    [(kind, selector, comp, _)] = await differences(desk, css, 320, 360, body)
    assert (kind, selector, numbers(comp)) == ("resized", "img", [360])


async def test_rules_that_all_moved_are_not_taken_for_one_another(desk):
    rows = "".join(f"<hr><div>{x}</div>" for x in ("Morning boat", "Evening boat", "Midnight boat"))
    css = "h1 { margin-bottom: %dpx } hr { margin: 12px 0; border: 0; height: 1px; background: #94a3b8 }"
    body = f"<main><h1>Night ferry</h1>{rows}<hr></main>"
    [(kind, _, comp, _)] = await differences(desk, css, 16, 62, body)
    assert (kind, numbers(comp)) == ("moved", [pytest.approx(62, abs=1)])


async def test_stars_that_stand_further_apart_keep_their_order(desk):
    path = "<path d='m10 1 3 6 6 1-4 5 1 6-6-3-6 3 1-6-4-5 6-1z'/>"
    star = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 20'>{path}</svg>"
    stars = f'<img src="data:image/svg+xml,{quote(star)}">' * 5
    body = f"<main><h1>Night ferry</h1><div>{stars}<b>Rated by travelers</b></div></main>"
    css = "div { display: flex } b { margin-left: 24px } img { width: 20px; margin-right: %dpx }"
    [(kind, _, comp, _)] = await differences(desk, css, 0, 10, body)
    assert (kind, numbers(comp)) == ("moved", [pytest.approx(10, abs=1)])
