"""Several edits would meet the export alike. The right one is the declaration that was spoiled."""

import pytest

from makeready import ApplyChangesRequest, apply_changes
from makeready.repair.scoping import under
from makeready.repair.steps import Step
from tests.repair.test_exports import TICKET, repairs_of
from tests.repair.test_rough_builds import GUIDE, spoiled
from tests.repair.test_structure import styled
from tests.repair.test_views import PHONE

pytestmark = pytest.mark.anyio
HEAD = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>
* { box-sizing: border-box; margin: 0 }
"""
PASS = f"""{HEAD}
body {{ display: grid; place-items: center; min-height: 100vh; padding: 24px;
  font: 16px/24px Arial; background: #cbd5e1 }}
.pass {{ width: 100%; max-width: 420px; padding: 28px 24px; background: #fff }}
h1 {{ font-size: 20px; line-height: 24px }}
.note {{ margin: 16px 0 }}
.fare {{ display: flex; align-items: center; gap: 20px; padding: 16px; background: #dbeafe }}
.fare i {{ width: 48px; height: 48px; background: #1d4ed8 }}
.fare p {{ flex: 1 }}
.holder {{ display: flex; align-items: center; gap: 16px; margin-top: 16px; padding-top: 16px;
  border-top: 1px solid #475569 }}
.holder i {{ width: 32px; height: 32px; background: #b45309 }}
</style><main class="pass"><h1>Season pass</h1><p class="note">Valid on every boat</p>
<div class="fare"><i></i><p>Adult fare</p><b>Change</b></div>
<div class="holder"><i></i><p>Issued at the quay</p></div></main>"""


async def test_a_margin_that_collapses_into_a_larger_one_is_measured_whole(desk):
    page = spoiled(GUIDE, "ul { margin: 8px", "ul { margin: 20px")
    result = await desk.judge(page, spoiled(page, "h2 { margin: 0 0 8px", "h2 { margin: 0 0 40px"), "export")
    assert [each.comp for each in result.differences] in (["margin-bottom 40px"], ["margin-top 40px"])


async def test_a_rows_padding_is_not_imitated_by_margins_inside_it(desk):
    page = spoiled(PASS, "gap: 20px; padding: 16px", "gap: 20px; padding: 16px 8px", "420px", "380px")
    assert await repairs_of(desk, page, PASS) == {(".pass", "max-width", "420px"), (".fare", "padding", "16px")}


async def test_a_row_below_a_line_gets_its_top_padding(desk):
    page = spoiled(PASS, "padding-top: 16px", "padding-top: 8px")
    assert await repairs_of(desk, page, PASS) == {(".holder", "padding-top", "16px")}


async def test_a_phones_gutters_are_padding_and_no_width(desk):
    page = spoiled(PASS, "100vh; padding: 24px", "100vh; padding: 24px 8px", "420px", "370px")
    design = spoiled(PASS, "420px", "370px")
    assert await repairs_of(desk, page, design, size=PHONE) == {("body", "padding", "24px")}


async def test_a_rule_for_two_headings_is_edited_once(desk):
    design = spoiled(TICKET, "h1 { margin: 0 0 12px;", "h1, h2 { margin: 0 0 24px } h1 {", "h2 { margin: 0;", "h2 {")
    page = spoiled(design, "0 0 24px", "0 0 12px")
    assert await repairs_of(desk, page, design) == {("h1, h2", "margin-bottom", "24px")}


async def test_a_width_and_a_gap_that_only_fit_together_both_get_their_values(desk):
    cards = "".join(f"<p>Boats call at {x} landing twice a day</p>" for x in ("north", "south", "east", "west"))
    design = f"""{HEAD}body {{ padding: 40px 0; font: 16px/24px Arial }}
main {{ display: grid; grid-template-columns: repeat(4, 1fr); gap: 32px; max-width: 800px; margin: 0 auto }}
p {{ padding: 24px; background: #dbeafe }}</style><main>{cards}</main>"""
    page = spoiled(design, "gap: 32px; max-width: 800px", "gap: 16px; max-width: 752px")
    assert await repairs_of(desk, page, design) == {("main", "gap", "32px"), ("main", "max-width", "800px")}


async def test_a_patch_for_a_list_of_selectors_does_not_beat_the_phones_rule(bakery):
    design = styled("h1, .logo { color: #7a2e0e } @media (max-width: 600px) { h1, .logo { color: #14532d } }")
    page = spoiled(design, "#7a2e0e", "#1d4ed8")
    result = await bakery.diff(page, await bakery.draw("listed.png", design))

    assert await bakery.wrong_after(page, result.patch_css, design) == 0
    assert await bakery.wrong_after(page, result.patch_css, design, size=PHONE) == 0


async def test_an_override_that_keeps_the_sources_value_is_written(bakery, monkeypatch):
    async def run(rounds):
        phone = rounds.views.judged[1]
        [reason] = (each for each in phone.verdict.discrepancies if each.kind == "font-size")
        base = phone.view.stylist.cascade.winner((reason.nodes[0], ""), "font-size")
        for patch in ({base: "30px"}, {under(base, "@media (min-width: 700px)"): "44px"}):
            rounds.views.search.keep(Step(patch, phone.view, "style", reason, 1, 0.3))
        await rounds.views.look()

    # The search seldom takes this way, so the steps are given.
    monkeypatch.setattr("makeready.repair.rounds.Rounds.run", run)
    design = styled("@media (max-width: 699px) { h1 { font-size: 30px } }")
    views = [{"comp": await bakery.draw("kept-phone.png", design, size=PHONE), "viewport": "390x600"}]
    result = await bakery.diff(styled(""), other_views=views, session="kept")
    await apply_changes(bakery.engine, ApplyChangesRequest(write=True, session="kept"))
    written = (bakery.engine.workspace.root / "page.html").read_text()

    assert sorted((each.current, each.proposed) for each in result.repairs) == [("30px", "44px"), ("44px", "30px")]
    assert [await bakery.wrong_after(written, "", design, size=each) for each in ((960, 600), PHONE)] == [0, 0]


async def test_a_container_that_is_too_wide_gets_its_limit_and_no_padding(bakery):
    design = styled("main { box-sizing: border-box; max-width: 720px; margin: 0 auto }")
    result = await bakery.diff(
        spoiled(design, "max-width: 720px", "max-width: 960px"), await bakery.draw("limit.png", design)
    )
    assert result.patch_css == "main { max-width: 720px; }"


@pytest.mark.parametrize(
    ("css", "designed", "built"),
    [
        ("main { max-width: 600px; margin-left: auto; margin-right: auto }", "right: auto", "right: 260px"),
        ("main { width: auto; background: #e7dcc8 }", "width: auto", "width: 760px"),
    ],
    ids=["centered", "full-width"],
)
async def test_a_keyword_goes_before_the_length_that_it_comes_to(bakery, css, designed, built):
    design = styled(css)
    page = spoiled(design, designed, built)
    result = await bakery.diff(page, await bakery.draw("keyword.png", design))

    assert len(result.repairs) == 1
    assert await bakery.wrong_after(page, result.patch_css, design, size=(1200, 600)) == 0


async def test_a_box_that_only_the_fault_has_centered_may_leave_the_middle(bakery):
    design = styled("header { width: 100% } nav { padding: 4px 0; width: 320px; background: #e7dcc8 }")
    page = spoiled(design, "header { width: 100% }", "header { width: 680px }")
    result = await bakery.diff(page, await bakery.draw("middle.png", design))
    assert await bakery.wrong_after(page, result.patch_css, design) == 0


async def test_a_side_that_differs_from_its_opposite_is_the_one_at_fault(bakery):
    design = styled(".intro { padding: 24px 0 } .intro div { padding-left: 15px; padding-right: 15px }")
    design = spoiled(
        design, "<h1>", '<section class="intro"><div><h1 align="center">', "</h1>", "</h1></div></section>"
    )
    result = await bakery.diff(
        spoiled(design, "padding-left: 15px", "padding-left: 23px"), await bakery.draw("sides.png", design)
    )
    assert result.patch_css == ".intro div { padding-left: 15px; }"


async def test_cards_that_the_fold_cuts_off_get_the_radius_of_their_rule(bakery):
    low = '<section class="cards low">' + '<div class="card">Rye</div>' * 6 + "</section></main>"
    design = styled(".low { grid-template-columns: repeat(6, 1fr); margin-top: 24px } .low .card { height: 200px }")
    design = spoiled(design, "</main>", low, "radius: 12px", "radius: 3px")
    result = await bakery.diff(spoiled(design, "radius: 3px", "radius: 9px"), await bakery.draw("fold.png", design))
    assert result.patch_css == ".card { border-radius: 3px; }"


async def test_the_rule_for_every_element_gives_up_its_padding(bakery):
    design = spoiled(styled(""), "* { box-sizing: border-box; }", "* { box-sizing: border-box; padding: 0 }")
    page = spoiled(design, "padding: 0 }", "padding: 0 18px }")
    result = await bakery.diff(page, await bakery.draw("every.png", design))

    assert {each.selector.partition(":")[0] for each in result.repairs} == {"*"}
    assert await bakery.wrong_after(page, result.patch_css, design) == 0


async def test_a_line_height_of_no_whole_pixels_gets_its_ratio_and_no_space_makes_up_for_the_rest(desk):
    card = "<section><h2>Boats call at the {} landing daily</h2><p>Bicycles travel free</p></section>"
    design = f"""{HEAD}body {{ font: 15px/1.5 Arial; background: #cbd5e1 }}
section {{ width: 220px; margin: 12px; padding: 16px; background: #fff }}
h2 {{ margin-bottom: 0.66em; font-size: 17px; line-height: 1.1 }}
</style>{card.format("north")}{card.format("south")}<p>Timetables change in winter</p>"""
    result = await desk.judge(spoiled(design, "line-height: 1.1", "line-height: 30px"), design, "jpeg", repair=True)
    assert result.patch_css == "h2 { line-height: 1.1; }"
