"""One slip that throws many distances, against an export. The right edit undoes it, and no length makes up for it."""

from urllib.parse import quote

import pytest

from tests.judge.pages import named, numbers, swapped
from tests.repair.test_exports import repairs_of
from tests.repair.test_rough_builds import spoiled

pytestmark = pytest.mark.anyio
CHART = """<svg xmlns="http://www.w3.org/2000/svg" width="400" height="100"><path d="M0 0h400v100H0z" fill="#0e7490"/>
<circle cx="70" cy="40" r="28" fill="#fde047"/><path d="M150 90l50-70 40 50 30-30 70 50z" fill="#f0fdfa"/></svg>"""
PASS = f"""<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>
* {{ box-sizing: border-box; margin: 0 }}
body {{ padding: 24px; font: 16px/24px Arial, sans-serif; color: #1f2937; background: #cbd5e1 }}
.pass {{ max-width: 480px; margin: 0 auto; overflow: hidden; background: #fff }}
.chart {{ display: block; width: 100% }}
.text {{ display: grid; gap: 12px; padding: 20px 32px 20px 24px }}
h1 {{ font-size: 28px; line-height: 36px }}
h2 {{ font-size: 20px; line-height: 28px }}
.owner {{ display: flex; align-items: center; gap: 16px }}
.owner i {{ width: 32px; height: 32px; background: #be123c }}
.fares {{ display: grid; grid-template-columns: repeat(2, 1fr); color: #fff }}
.fare {{ padding: 16px 24px; background: #1d4ed8 }}
.late {{ background: #334155 }}
.book {{ display: block; margin-top: 12px; padding: 13px 0 11px; text-align: center; color: #111; background: #fde047 }}
</style><main class="pass"><img class="chart" src="data:image/svg+xml,{quote(CHART)}">
<div class="text"><h1>Island day pass</h1><p>Sail as often as you like</p><h2>What it covers</h2>
<div class="owner"><i></i><p>Harbour ferries</p></div></div>
<div class="fares"><div class="fare"><p>Morning boats</p><a class="book">Book early</a></div>
<div class="fare late"><p>Evening boats</p><a class="book">Book late</a></div></div></main>"""


@pytest.mark.parametrize(
    ("old", "new", "repair"),
    [
        ("{ display: grid; gap: 12px", "{ gap: 12px", (".text", "display", "grid")),
        (".book { display: block;", ".book {", (".book", "display", "block")),
        ("repeat(2, 1fr)", "repeat(3, 1fr)", (".fares", "grid-template-columns", "repeat(2, 1fr)")),
        ("width: 100% }", "width: 580px }", (".chart", "width", "100%")),
        ("center; gap: 16px", "center", (".owner", "gap", "16px")),
        ("border-box; margin: 0", "border-box", ("*", "margin", "0")),
        ("* { box-sizing: border-box; margin: 0 }", "", ("*", "margin", "0")),
        ("margin: 0 auto", "margin: 0 190px", (".pass", "margin", "0 auto")),
        ("padding: 13px 0 11px", "padding: 21px 0 19px", (".book", "padding", "12px 0")),
        ("gap: 16px }", "gap: 16px; padding: 24px 0 }", (".owner", "padding", "0")),
    ],
)
async def test_it_is_undone(desk, old, new, repair):
    assert await repairs_of(desk, swapped(old, new, PASS), PASS) == {repair}


@pytest.mark.parametrize(
    ("rule", "told"), [("", "margin the browser's own"), ("; margin: 9px 0 0", "margin 9px on every element")]
)
async def test_margins_all_over_the_page_are_one_difference(desk, rule, told):
    result = await desk.judge(swapped("border-box; margin: 0", f"border-box{rule}", PASS), PASS, "export")
    assert named(result) == [("moved", "body", "margin 0", told)]


async def test_default_margins_that_the_design_has_too_are_no_lost_reset(desk):
    design = spoiled(PASS, "border-box; margin: 0", "border-box", "gap: 12px", "gap: 0")
    result = await desk.judge(swapped("gap: 0", "gap: 8px", design), design, "export", size=(800, 720))
    assert named(result) == [("moved", ".text", "row-gap 0px", "row-gap 8px")]


async def test_columns_that_are_too_narrow_are_told_beside_a_wrong_space_down(desk):
    page = spoiled(PASS, "repeat(2, 1fr)", "repeat(3, 1fr)", "margin-top: 12px", "margin-top: 24px")
    result = await desk.judge(page, PASS, "export")
    assert [numbers(x.comp) for x in result.differences if x.comp.startswith("width")] == [[240]], named(result)


async def test_a_line_that_fills_its_narrower_box_in_the_comp_is_not_called_centered(desk):
    design = spoiled(PASS, "Morning boats", "Morning boats leave at six", "16px 24px", "16px 27px")
    result = await desk.judge(swapped("max-width: 480px", "max-width: 620px", design), design, "export")
    assert named(result) == [("resized", ".pass", "max-width 480px", "max-width 620px")]


async def test_unlike_sides_get_their_measured_values_together(desk):
    design = spoiled(PASS, "<h2>What it covers</h2>", "<h2>What it covers</h2><a class=book>Compare passes</a>")
    design = spoiled(design, "20px 32px 20px 24px", "20px 64px 20px 40px", "h1 {", "h1 { text-align: center;")
    page = swapped("20px 64px 20px 40px", "20px 40px 20px 24px", design)
    assert await repairs_of(desk, page, design) == {(".text", "padding", "20px 64px 20px 40px")}
