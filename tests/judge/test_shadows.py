"""A lost shadow is that shadow and no border, even if it is one band with its box's border."""

import pytest

from tests.judge.pages import named, numbers, styled
from tests.judge.test_presence import page

pytestmark = pytest.mark.anyio
CARD = "<main><h1>Island ferries</h1><p>Boats leave from the north landing every hour</p></main>"


def card(ground, border, radius, more=""):
    own = f"width: 320px; padding: 24px; border: {border}px solid #111; border-radius: {radius}px; background: #fff"
    return page(CARD, f"html, body {{ background: {ground} }} main {{ {own}; {more} }}")


@pytest.mark.parametrize(
    ("look", "offsets", "kind"),
    [
        (("#f4d04e", 1, 20), "3px 3px", "export"),
        (("#f4d04e", 1, 20), "8px 8px", "export"),
        (("#f4d04e", 1, 20), "-6px 4px", "export"),
        (("#fff", 2, 0), "3px 3px", "export"),
        (("#fff", 2, 0), "6px 6px", "export"),
        (("#fff", 2, 0), "0 4px", "export"),
        (("#f4d04e", 1, 20), "12px 12px", "png"),
        (("#e2e8f0", 0, 12), "0 4px", "png"),
    ],
)
async def test_it_has_its_own_offsets_and_the_border_stays(desk, look, offsets, kind):
    result = await desk.judge(card(*look), card(*look, f"box-shadow: {offsets} #000"), kind)
    assert named(result) == [("shadow", "main", f"{offsets} 0 #000000", "none")]


async def test_its_repair_is_one_declaration(desk):
    look = "#f4d04e", 1, 20
    result = await desk.judge(card(*look), card(*look, "box-shadow: 4px 4px #000"), "export", repair=True)
    [repair] = result.repairs
    assert (repair.selector, repair.property, numbers(repair.proposed)[:2]) == ("main", "box-shadow", [4, 4])


@pytest.mark.parametrize("wider", ["border-width: 5px", "border-left-width: 6px"])
async def test_a_thicker_border_is_no_shadow(desk, wider):
    look = "#f4d04e", 1, 0
    result = await desk.judge(card(*look), card(*look, wider), "export")
    kinds = {each.kind for each in result.differences}
    assert "border" in kinds and "shadow" not in kinds, named(result)


@pytest.mark.parametrize("kind", ["png", "jpeg"])
async def test_a_soft_shadow_around_a_box_in_its_grounds_color_is_no_border(desk, kind):
    result = await desk.judge(styled(".notice { box-shadow: none }"), kind=kind)
    assert [(each.kind, each.selector) for each in result.differences] == [("shadow", ".notice")]
