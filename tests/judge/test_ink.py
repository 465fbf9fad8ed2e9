"""Against an export, a text's weight and its color are each read right, although both change how much ink it has."""

import pytest

from tests.judge.pages import colors, named
from tests.support.open_assets import font_face

pytestmark = pytest.mark.anyio


def notice(weight, color):
    faces = "".join(font_face("Work", "work-sans", each) for each in (300, 400, 500, 600, 700))
    return f"""<!doctype html><meta charset="utf-8"><style>{faces}
body {{ margin: 48px; font: 18px/28px Work; color: #111827; background: #fff }}
.notice {{ font-weight: {weight}; color: {color} }}
</style><p>The night boat leaves from the north pier while the harbor is being dredged.</p>
<p>Tickets that were bought before the first of March stay valid on every crossing.</p>
<p class="notice">Bicycles travel free on weekdays outside the summer season</p>"""


@pytest.mark.parametrize(
    ("designed", "built"),
    [
        ((600, "#808080"), (400, "#a8a8a8")),
        ((600, "#808080"), (400, "#404040")),
        ((300, "#404040"), (500, "#909090")),
    ],
    ids=["both add ink", "a darker color makes up for thin strokes", "a paler color makes up for thick ones"],
)
async def test_a_wrong_weight_in_a_wrong_color(desk, designed, built):
    result = await desk.judge(notice(*built), notice(*designed), "export")
    found = {each.property: each.comp for each in result.differences}

    assert found.keys() == {"font-weight", "color"}, named(result)
    assert int(found["font-weight"]) == designed[0]
    # Two renderers differ by up to a seventh in how much ink they give thin letters.
    [gray] = colors(designed[1])
    assert colors(found["color"]) == [pytest.approx(gray, abs=(255 - gray[0]) / 7)]


@pytest.mark.parametrize("built", ["#e4ecec", "#d7ebc3", "#1f2937"])
async def test_white_letters_on_a_strong_color_are_read_as_white(desk, built):
    def band(color):
        return notice(600, color).replace("</style>", "body { background: #3ebffe }</style>")

    [found] = (await desk.judge(band(built), band("#fff"), "export")).differences

    assert (found.kind, found.page) == ("text-color", built)
    assert colors(found.comp) == [pytest.approx((255, 255, 255), abs=16)]
