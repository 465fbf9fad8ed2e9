"""Fields, buttons and bars that differ from an export by one declaration get that one."""

import pytest

from makeready.imaging.color import from_hex
from tests.repair.test_exports import repairs_of
from tests.repair.test_rough_builds import spoiled

pytestmark = pytest.mark.anyio
PASS = """<!doctype html><meta charset="utf-8"><style>
* { box-sizing: border-box }
body { margin: 0; padding: 24px; font: 16px/24px Arial, sans-serif; color: #1f2937; background: #eef2f7 }
.card { width: 520px; margin: 0 auto; padding: 24px; background: #fff }
h1 { margin: 0; font-size: 22px; line-height: 28px }
.tabs { display: flex; gap: 24px; margin: 16px 0 }
.tabs a { padding-bottom: 6px }
.bar { height: 10px; margin-bottom: 16px; background: #e2e8f0 }
.bar i { display: block; width: 60%; height: 100%; background: #7c3aed }
input { width: 100%; padding: 10px 14px; margin-bottom: 16px; border: 1px solid #999; border-radius: 8px;
  font: inherit }
.row { display: grid; grid-template-columns: 2fr 1fr; gap: 12px }
button { padding: 10px; border: 2px solid #7c3aed; border-radius: 8px; font: inherit; background: none; color: #7c3aed }
</style><main class="card"><h1>Harbor season pass</h1>
<nav class="tabs"><a>Overview</a> <a>Crossings</a> <a>Receipts</a></nav>
<div class="bar"><i></i></div><input placeholder="Name on the pass">
<div class="row"><button>Renew the pass</button><button>Cancel</button></div></main>"""


@pytest.mark.parametrize(
    ("old", "new", "repair"),
    [
        ("input { width: 100%; ", "input { ", ("input", "width", "100%")),
        ("width: 60%", "width: 40%", (".bar i", "width", "60%")),
        ("2fr 1fr", "1fr 1fr", (".row", "grid-template-columns", "2fr 1fr")),
        (".tabs { display: flex; ", ".tabs { ", (".tabs", "display", "flex")),
        ("border: 2px solid #7c3aed; ", "", ("button", "border", "2px solid #7c3aed")),
    ],
)
async def test_the_lost_or_wrong_declaration_comes_back(desk, old, new, repair):
    assert await repairs_of(desk, spoiled(PASS, old, new), PASS) == {repair}


@pytest.mark.parametrize("none", ["0", "none"])
async def test_a_field_whose_border_was_switched_off_gets_the_whole_shorthand(desk, none):
    [(selector, name, value)] = await repairs_of(desk, spoiled(PASS, "1px solid #999", none), PASS)
    assert (selector, name, value[:10]) == ("input", "border", "1px solid ")
    # A thin line comes out lighter in an export.
    assert from_hex(value[10:]) == pytest.approx(from_hex("#999999"), abs=20)


async def test_a_table_fills_its_card_and_no_cell_gets_a_width(desk):
    rows = [("Lighthouse point", "Twenty minutes", "Daily"), ("Seal rocks", "Forty minutes", "Sundays")]
    cells = "".join(f"<tr><td>{'</td><td>'.join(each)}</td></tr>" for each in rows)
    css = "table { width: 100%; border-collapse: collapse } td { padding: 6px; border-bottom: 1px solid #999 }</style>"
    design = spoiled(PASS, "</main>", f"<table>{cells}</table></main>", "</style>", css)
    assert await repairs_of(desk, spoiled(design, "table { width: 100%; ", "table { "), design) == {
        ("table", "width", "100%")
    }
