"""Everyday goals get the edit that the page's author would make."""

import pytest
from coloraide import Color

pytestmark = pytest.mark.anyio
HEAD = '<!doctype html><meta name="viewport" content="width=device-width">'
SETTINGS = f"""{HEAD}<style>
:root {{ --bg: #f6f7f9; --surface: #ffffff; --text: #1b1f27; --border: #dfe3e8; --accent: #2563eb }}
body {{ margin: 0; padding: 16px; font: 16px/1.5 Arial; background: var(--bg); color: var(--text) }}
nav {{ background: var(--surface); border-bottom: 1px solid var(--border) }}
nav a {{ display: inline-block; padding: 12px; color: var(--text) }}
nav .active {{ font-weight: 700 }}
form {{ margin-top: 24px; padding: 16px; background: var(--surface); border: 1px solid var(--border) }}
.field {{ margin-bottom: 12px }}
input {{ width: 120px; padding: 8px; background: var(--surface); color: var(--text); border: 1px solid var(--border) }}
button {{ padding: 12px 16px; border: 0; background: var(--accent); color: #fff }}
</style><nav><a class="active" href="#1">Profile</a><a href="#2">Notifications</a><a href="#3">Billing</a></nav>
<form><h1>Settings</h1><div class="field"><label for="n">Name</label> <input id="n"></div>
<div class="field"><label for="e">Email</label> <input id="e"></div><button>Save</button></form>"""
IN_ROWS = SETTINGS.replace(".field {", ".field { display: flex; align-items: center;").replace(
    "<button>Save</button>", '<div class="end" style="display: flex"><button>Undo</button><button>Save</button></div>'
)
CARDS = (
    f"{HEAD}<style>body {{ margin: 0; font: 16px Arial; background: #eee }} .box {{ background: #fff; padding: 16px }}"
)
BOXES = '<div class="box"><h2>Tide</h2><p>High at noon</p></div>' * 3


def edits_of(result):
    assert [fix.action for fix in result.fixes] == ["apply"] * len(result.fixes) and result.aggregate_after == 1
    return {(each.selector, each.property): each.proposed for fix in result.fixes for each in fix.edits}


async def test_a_dark_theme_changes_the_variables_and_nothing_else(step):
    edits = edits_of(await step(SETTINGS, goal="dark theme"))
    assert edits.keys() == {(":root", name) for name in ("--bg", "--surface", "--text", "--border")}
    bg, surface, border, text = (int(edits[":root", f"--{x}"][1:3], 16) for x in ("bg", "surface", "border", "text"))
    assert bg < surface < border < 100 < 200 < text


async def test_labels_a_fill_and_a_button_are_mended_in_flow(step):
    result = await step(SETTINGS, goal="labels above inputs, a fill on the active link, right-aligned Save button")
    assert edits_of(result) == {
        ("label", "display"): "block",
        # The accent at 14% on white.
        ("nav .active", "background-color"): "#e0e9fc",
        ("button", "display"): "block",
        ("button", "margin-left"): "auto",
    }
    assert result.goal_spec["components"][0] == {"name": "labels", "above": "input"}


async def test_labels_and_a_button_are_mended_in_flex_rows(step):
    parts = [{"name": "labels", "above": "inputs"}, {"name": "button", "label": "Save", "align": "right"}]
    edits = edits_of(await step(IN_ROWS, goal_spec={"components": parts}))
    assert {name: value for (_, name), value in edits.items()} == {
        "flex-direction": "column",
        "align-items": "flex-start",
        "justify-content": "flex-end",
    }


async def test_full_width_stacked_cards_are_cards_and_no_bars(step):
    page = f"{CARDS} .box {{ margin-bottom: 16px }}</style>{BOXES}"
    assert (await step(page, goal="three full-width stacked cards, no header or footer")).aggregate == 1


async def test_cards_that_touch_the_chart_are_parted_by_their_own_gap(step):
    page = f"""{CARDS} .row {{ display: grid; grid-template-columns: repeat(3, 1fr); gap: 12px }}</style>
    <h1>Harbor</h1><div class="row">{BOXES}</div><canvas style="display: block; width: 100%; height: 200px"></canvas>"""
    result = await step(page, goal="three cards, a chart")
    assert [each.found for each in result.discrepancies] == ["no room to the chart below"]
    assert edits_of(result) == {(".row", "margin-bottom"): "12px"}
    spec = {"components": [{"name": "cards", "count": 3, "apart": False}, "chart"]}
    waived = await step(goal_spec=spec)
    assert (waived.aggregate, waived.waived) == (1, ["cards: apart from the blocks above and below"])


ORDERS = f"""{HEAD}<style>
:root {{ --bg: #f6f7f9; --surface: #ffffff; --text: #1f2937; --muted: #5b6472; --accent: #2563eb }}
body {{ margin: 0; display: flex; font: 16px/1.5 Arial; background: var(--bg); color: var(--text) }}
aside {{ width: 100px; height: 100vh; background: var(--surface) }}
aside a {{ display: block; padding: 12px; color: var(--muted) }}
aside a.active {{ color: var(--accent) }}
main {{ flex: 1; padding: 16px; background: var(--surface) }}
table {{ width: 100% }}
th, td {{ text-align: left }}
.paid {{ background: #dcfce7; color: #166534 }}
.late {{ background: #fef3c7; color: #92400e }}
.btn {{ padding: 12px; border: 0; background: var(--accent); color: #fff }}
</style><aside><a class="active" href="#1">Orders</a><a href="#2">Stock</a><a href="#3">Staff</a></aside>
<main><h1>Orders</h1><table><tr><th>State<th class="sum">Total
{'<tr><td><b class="paid">Paid</b><td class="sum">12<tr><td><b class="late">Late</b><td class="sum">340' * 2}</table>
<button class="btn">Cancel</button> <button class="btn save">Save</button></main>"""
POSTS = f"""{HEAD}<style>
body {{ margin: 0; font: 16px/1.5 Arial }}
header {{ padding: 16px; border-bottom: 1px solid #ccc }}
main {{ max-width: 400px }}
form {{ padding: 8px; border: 1px solid #ccc }}
.pager {{ display: flex; gap: 24px }}
</style><header>Field notes</header><main><div class="all">{'<div class="one">A note</div>' * 3}</div>
<form><input aria-label="Email"></form><nav class="pager"><a href="#1">1</a><a href="#2">2</a></nav></main>
<div style="height: 900px"></div>"""


async def test_a_fix_for_one_part_spares_what_shares_its_rule(step):
    parts = [
        {"name": "table header", "font_size": "13px"},
        {"name": "totals", "selector": ".sum", "align": "right"},
        {"name": "button", "label": "Save", "color": "#15803d"},
    ]
    assert edits_of(await step(ORDERS, goal_spec={"components": parts})) == {
        ("th", "font-size"): "13px",
        (".sum", "text-align"): "right",
        (".save", "background-color"): "#15803d",
    }


async def test_a_fix_for_one_part_spares_what_shares_its_variable(step):
    result = await step(ORDERS, goal="dark sidebar, striped table")
    selectors = {selector for selector, _ in edits_of(result)}
    assert {each.split()[0] for each in selectors} == {"aside", "tr:nth-child(even)"}
    assert "important" not in result.patch_css and not result.usability


async def test_a_dark_theme_keeps_the_hue_of_a_tint_and_edits_the_rule_that_wins(step):
    edits = edits_of(await step(ORDERS, goal="dark theme"))
    paid, late = (bytes.fromhex(edits[each, "background-color"][1:]) for each in (".paid", ".late"))
    assert paid[0] + 20 < paid[1] < 90 and late[2] + 20 < late[0] < 90
    assert [each for each, _ in edits if "active" in each] == ["aside a.active"]


async def test_a_declaration_that_has_no_effect_does_not_pass(step):
    css = "<style>header { position: sticky } a { text-align: center }</style>"
    parts = [{"name": "header", "sticky": "yes"}, {"name": "pagination", "align": "center"}]
    edits = edits_of(await step(POSTS + css, goal_spec={"components": parts}))
    assert (edits["header", "top"], edits[".pager", "justify-content"]) == ("0", "center")


@pytest.mark.parametrize("wrapper", ["", "overflow-x: hidden; height: 900px"])
async def test_a_header_that_its_wrapper_carries_off_is_not_sticky(step, wrapper):
    header = f'<div style="{wrapper}"><header style="position: sticky; top: 0">Field notes</header></div>'
    result = await step(POSTS.replace("<header>Field notes</header>", header), goal="sticky header")
    assert [each.found for each in result.discrepancies] == ["that it scrolls away"]


async def test_a_column_is_centered_by_its_margins_and_its_items_become_a_grid(step):
    parts = [
        {"name": "form", "side": "center"},
        {"name": "main", "align": "center"},
        {"name": "notes", "selector": ".one", "columns": 3, "gap": "24px"},
        {"name": "notes", "selector": ".one", "columns": 1, "viewports": ["390x844"]},
    ]
    result = await step(POSTS, goal_spec={"components": parts})
    assert edits_of(result) == {
        ("main", "margin-left"): "auto",
        ("main", "margin-right"): "auto",
        (".all", "display"): "grid",
        (".all", "grid-template-columns"): "repeat(3, minmax(0, 1fr))",
        (".all", "gap"): "24px",
    }
    assert "@media (min-width: 768px) { .all {" in result.patch_css


CHECKOUT = f"""{HEAD}<style>
:root {{ --bg: #f9fafb; --text: #1f2937 }}
body {{ margin: 0; font: 16px/1.5 Arial; background: var(--bg); color: var(--text) }}
main {{ padding: 120px 16px 16px }}
.checkout {{ display: grid; grid-template-columns: 2fr 1fr; gap: 24px }}
form {{ height: 900px; padding: 16px; background: #fff }}
.entry {{ padding: 8px; font-size: 14px; border: 1px solid #9ca3af }}
.badge {{ padding: 2px 8px; font-size: 12px; border-radius: 4px; background: #e5e7eb }}
</style><main><div class="checkout"><form><div class="has-error"><label for="e">Email</label>
<input class="entry" id="e">
<p class="error">Enter an address.</p></div><label><input type="checkbox"> Save it</label></form>
<div class="summary"><h2>Total</h2><b class="badge">Sale</b></div></div></main>"""


async def test_a_column_sticks_by_itself_and_not_by_its_wrapper(step):
    css = "<style>.checkout, h2 { position: sticky; top: 0 }</style>"
    page = CHECKOUT.replace("Sale</b>", "Sale</b><p>Two items</p>") + css
    assert edits_of(await step(page, goal_spec={"components": [{"name": "summary", "sticky": True}]})) == {
        (".summary", "position"): "sticky",
        (".summary", "top"): "0",
        (".summary", "align-self"): "start",
    }


async def test_color_is_the_text_of_what_has_no_box_or_is_given_a_background(step):
    parts = [{"name": "error message", "color": "#b91c1c"}, {"name": "badge", "background": "#000", "color": "#fde68a"}]
    assert edits_of(await step(CHECKOUT, goal_spec={"components": parts})) == {
        (".error", "color"): "#b91c1c",
        (".badge", "background-color"): "#000000",
        (".badge", "color"): "#fde68a",
    }


async def test_an_empty_field_has_type_that_stays_legible(step):
    parts = [{"name": "inputs", "font_size": "16px", "color": "#111111"}]
    assert edits_of(await step(CHECKOUT, goal_spec={"components": parts})) == {
        (".entry", "font-size"): "16px",
        (".entry", "background-color"): "#111111",
        (".entry", "color"): "#ffffff",
    }


async def test_a_dark_theme_keeps_a_gray_border_gray_and_plain_and_gives_a_checkbox_no_ink(step):
    edits = edits_of(await step(CHECKOUT, goal="dark theme"))
    assert {selector for selector, name in edits if name == "color"} == {".entry"}
    border, fill = (edits[".entry", name] for name in ("border-color", "background-color"))
    # WCAG's ratio for #9ca3af on white.
    assert Color(border).contrast(fill) >= 2.54 and Color(border).convert("lab").convert("lch")["c"] < 5
