"""apply_changes plans, writes, measures, reverts and undoes."""

import subprocess
import time

import pytest

from makeready import MakereadyError
from makeready.calls.apply_changes import apply_changes
from makeready.calls.extract_brand import extract_brand
from makeready.calls.judges import is_loss
from makeready.calls.verify_target import verify_target
from makeready.models.apply_changes import ApplyChangesRequest, Gain
from makeready.models.base import CaptureArguments
from makeready.models.brand import ExtractBrandRequest
from makeready.models.geometry import Viewport
from makeready.models.offers import Offer
from makeready.models.verification import VerifyTargetRequest
from makeready.progress import listening
from makeready.source.locate import locate
from makeready.store.offers import record_offer
from makeready.store.session import Session
from makeready.store.workspace import Workspace
from tests.support.clients import call
from tests.support.edits import edit, save
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio

BODY = "<div class=card><h1>Spring sale</h1></div>"
PAGE = f"<!doctype html><link rel=stylesheet href=site.css>{BODY}"
RIGHT = "\ufeff.card {\r\n\tpadding: 40px 20px 10px;\r\n\tbackground: #fc0;\r\n}\r\nh1 { color: navy }"
WRONG = RIGHT.replace("40px 20px 10px", "10px 20px").replace("navy", "red")
MENDS = edit(".card", "padding-top", "40px"), edit("h1", "color", "navy")


@pytest.fixture
async def offer(engine, workspace):
    """`await offer(edits)` stores them as comp_diff would, for a page with two faults."""
    save(workspace, {"index.html": PAGE, "site.css": WRONG})
    comp = await picture_of(engine, f"<!doctype html>{BODY}", size=(400, 300), css=RIGHT[1:])
    comp.save(workspace / "comp.png")

    async def record(edits, target="index.html"):
        async with engine.render(target, Viewport(400, 300), CaptureArguments()) as page:
            fields = {"target": page.target.label, "viewport": "400x300", "capture": page.capture, "comp": "comp.png"}
            placements = await locate(page, engine.workspace, edits)
        record_offer(Session(engine.workspace, "default"), Offer(tool="comp_diff", placements=placements, **fields))

    return record


async def apply(engine, **arguments):
    return await apply_changes(engine, ApplyChangesRequest(**arguments))


def sheet(workspace, name="site.css"):
    return (workspace / name).read_bytes().decode()


async def test_a_client_plans_writes_and_undoes(workspace, offer, connect):
    await offer([*MENDS, edit(".gone", "top", "0")])
    async with connect(workspace) as client:
        plan = await call(client, "apply_changes")
        assert (plan["status"], plan["repairs"], sheet(workspace)) == ("planned", [1, 2], WRONG)
        assert [each["number"] for each in plan["skipped"]] == [3]
        subprocess.run(["git", "apply"], input=plan["diff"].encode(), cwd=workspace, check=True, capture_output=True)
        assert sheet(workspace) == RIGHT
        save(workspace, {"site.css": WRONG})

        reply = await client.call_tool("apply_changes", {"write": True})
        gain = reply.structured_content["gain"]
        assert gain["before"] < gain["after"] == gain["error_removed"] == 1
        assert "-> 100.00%, visible error -100.0%" in reply.content[0].text
        assert sheet(workspace) == RIGHT

        assert (await call(client, "apply_changes", undo=True))["status"] == "undone"
        assert sheet(workspace) == WRONG


async def test_repairs_are_written_one_by_one_and_undone_in_a_moved_workspace(engine, workspace, offer):
    await offer(MENDS)
    assert (await apply(engine, repairs=[2], write=True)).status == "written"
    halfway = sheet(workspace)
    assert halfway == WRONG.replace("red", "navy")
    moved = workspace.rename(workspace.with_name("moved"))
    engine.workspace = Workspace(moved)
    assert (await apply(engine, write=True)).repairs == [1]
    assert sheet(moved) == RIGHT
    assert (await apply(engine, write=True)).status == "unchanged"
    for expected in (halfway, WRONG):
        await apply(engine, undo=True)
        assert sheet(moved) == expected
    with pytest.raises(MakereadyError, match="no write to undo"):
        await apply(engine, undo=True)


async def test_a_loss_is_reverted(engine, workspace, offer):
    await offer([edit(".card", "background-color", "black")])
    result = await apply(engine, write=True)
    assert (result.status, sheet(workspace)) == ("reverted", WRONG)
    assert result.gain.error_removed < 0
    with pytest.raises(MakereadyError, match="no write to undo"):
        await apply(engine, undo=True)


async def test_a_users_edits_are_never_overwritten(engine, workspace, offer):
    await offer(MENDS)
    save(workspace, {"site.css": WRONG + " "})
    with pytest.raises(MakereadyError, match=r"site\.css has changed since it was measured"):
        await apply(engine, write=True)
    save(workspace, {"site.css": WRONG})
    await apply(engine, write=True)
    save(workspace, {"site.css": RIGHT + " "})
    with pytest.raises(MakereadyError, match=r"site\.css was changed after"):
        await apply(engine, undo=True)
    assert sheet(workspace) == RIGHT + " "


async def test_an_edit_during_the_write_is_kept_and_named(engine, workspace, offer):
    await offer(MENDS)

    async def edit_by_hand(message):
        if message.startswith("Rendering") and sheet(workspace) != WRONG:
            save(workspace, {"site.css": "body { background: black }"})

    with listening(edit_by_hand):
        result = await apply(engine, write=True)
    assert (result.status, result.gain, sheet(workspace)) == ("unconfirmed", None, "body { background: black }")
    assert "site.css was saved by something else" in result.notes[0]
    assert "undo" not in result.next + result.notes[0]


async def test_a_read_only_sheet_is_named_in_the_plan_and_not_written(engine, workspace, offer):
    await offer(MENDS)
    (workspace / "site.css").chmod(0o444)
    assert "Read-only" in (await apply(engine)).notes[0]
    with pytest.raises(MakereadyError, match="read-only"):
        await apply(engine, write=True)
    assert sheet(workspace) == WRONG


async def test_a_server_that_lags_behind_the_disk_is_waited_for(engine, workspace, offer, site):
    def late(handler):
        settled = time.time() - (workspace / "site.css").stat().st_mtime > 1
        handler.answer(sheet(workspace) if settled else WRONG, kind="text/css")

    await offer(MENDS, site({"/": PAGE, "/site.css": late}))
    result = await apply(engine, write=True)
    assert (result.status, result.gain.error_removed) == ("written", 1)


async def test_a_change_that_breaks_the_page_is_reverted(engine, workspace, offer, site):
    def page(handler):
        handler.answer(PAGE, status=200 if sheet(workspace) == WRONG else 500)

    await offer(MENDS, site({"/": page, "/site.css": WRONG}))
    result = await apply(engine, write=True)
    assert (result.status, sheet(workspace)) == ("reverted", WRONG)
    assert "HTTP 500" in result.notes[0]


async def test_a_source_that_nothing_rebuilds_is_written_but_unconfirmed(engine, workspace, offer, monkeypatch):
    monkeypatch.setattr("makeready.calls.apply_write.REBUILD_SECONDS", 0)
    save(workspace, {"site.scss": "$ink: red;\nh1 {\n  color: $ink;\n}\n"})
    await offer(MENDS[1:])
    assert (await apply(engine, write=True)).status == "unconfirmed"
    assert (sheet(workspace), sheet(workspace, "site.scss")) == (WRONG, "$ink: navy;\nh1 {\n  color: $ink;\n}\n")


async def test_a_call_that_cannot_be_served_names_the_mend(engine, offer):
    with pytest.raises(MakereadyError, match="holds no repairs"):
        await apply(engine)
    await offer(MENDS)
    with pytest.raises(MakereadyError, match=r"no repair 3: .* repairs 1 to 2"):
        await apply(engine, repairs=[1, 3])
    with pytest.raises(ValueError, match="only one of"):
        await apply(engine, repairs=[1], undo=True)


@pytest.mark.parametrize(
    ("after", "removed", "lost"),
    [(0.899, 0.3, False), (0.91, -0.01, False), (0.9, 0, False), (0.9, -0.01, True), (0.899, 0, True),
     (0.85, 0.3, True), (0.91, -0.5, True), (0.899, None, True), (0.901, None, False)],
)  # fmt: skip
def test_the_score_and_the_visible_error_judge_together(after, removed, lost):
    assert is_loss(Gain(measure="overall", before=0.9, after=after, error_removed=removed)) is lost


async def test_the_token_layer_is_planned_written_and_undone(engine, workspace, site):
    page = "<head>\n  <link rel=stylesheet href=site.css>\n</head>\n<h1>Ours</h1>"
    save(workspace, {"index.html": page, "site.css": "h1 { color: var(--brand-color-primary) }"})
    with pytest.raises(MakereadyError, match="extract_brand"):
        await apply(engine, tokens=True)
    brand = site(
        {"/": "<h1>Theirs</h1><button style='background: #0055aa; color: white; padding: 12px'>Buy now</button>"}
    )
    await extract_brand(engine, ExtractBrandRequest(url=brand, viewports=["800x600"]))
    assert (await apply(engine, tokens=True)).edited == ["brand-tokens.css", "index.html"]
    assert not (workspace / "brand-tokens.css").exists()
    assert (await apply(engine, tokens=True, write=True)).status == "written"
    async with engine.render("index.html", Viewport(400, 300), CaptureArguments()) as shown:
        assert await shown.page.evaluate("getComputedStyle(document.querySelector('h1')).color") == "rgb(0, 85, 170)"
    await apply(engine, undo=True)
    assert sheet(workspace, "index.html") == page
    assert not (workspace / "brand-tokens.css").exists()


async def test_a_brands_repairs_are_judged_by_its_score(engine, workspace, site):
    page = "<style>\nbutton { background: #0055aa; color: white; padding: 12px }\n</style>"
    page += "<h1>Hi</h1><button>Buy now</button>"
    await extract_brand(engine, ExtractBrandRequest(url=site({"/": page}), viewports=["800x600"]))
    save(workspace, {"index.html": page.replace("#0055aa", "#cc2200")})
    verified = await verify_target(engine, VerifyTargetRequest(target="index.html", viewport="800x600"))
    gain = (await apply(engine, write=True)).gain
    assert (gain.measure, gain.before) == ("score", verified.score)
    assert gain.after > gain.before
    assert sheet(workspace, "index.html") == page


async def test_the_repairs_that_hold_are_one_write_and_the_rest_are_skipped(engine, workspace, offer):
    await offer([MENDS[0], edit(".card", "background-color", "black"), MENDS[1]])
    result = await apply(engine, write=True)
    assert (result.status, result.repairs, sheet(workspace)) == ("written", [1, 3], RIGHT)
    assert [(each.number, "further from the comp" in each.source.note) for each in result.skipped] == [(2, True)]
    assert result.gain.differences[1] == 0 and "black" not in result.diff
    await apply(engine, undo=True)
    assert sheet(workspace) == WRONG
    with pytest.raises(MakereadyError, match="no write to undo"):
        await apply(engine, undo=True)


async def test_a_base_value_and_its_override_are_not_parted_in_the_search_for_a_bad_repair(engine, workspace, offer):
    base = edit(".card", "width", "344px")
    narrow = edit(".card", "width", "auto", rule=None, wrappers=["@media (max-width: 399px)"])
    await offer([base, MENDS[0], edit("h1", "width", "380px"), narrow])
    result = await apply(engine, write=True)
    assert (result.repairs, [each.number for each in result.skipped]) == ([1, 2, 4], [3])


async def test_a_repair_that_overflows_where_no_comp_shows_is_left_out(engine, workspace, offer):
    # With its padding and the body's margin, the card just fills the comp's 400 px.
    await offer([*MENDS, edit(".card", "width", "344px")])
    result = await apply(engine, write=True)
    assert (result.repairs, sheet(workspace)) == ([1, 2], RIGHT)
    assert "overflow in a window 320 px wide" in result.skipped[0].source.note


async def test_a_right_repair_stays_though_more_pixels_are_wrong(engine, workspace, offer):
    """Two wrong spaces cancel out for all that lies below them, until one is mended."""
    rows = "".join(
        f"<p>{each} pears, picked and packed today</p>" for each in ("Red", "Green", "Bosc", "Asian", "Wild")
    )
    page = f"<!doctype html><link rel=stylesheet href=site.css><h1>Sale</h1><h2>Now</h2>{rows}"
    css = "body {{ font: 16px Arial }} * {{ margin: 0 }} h1 {{ margin-bottom: {}px }} h2 {{ margin-bottom: {}px }}"
    (await picture_of(engine, page, size=(400, 300), css=css.format(10, 30))).save(workspace / "comp.png")
    save(workspace, {"index.html": page, "site.css": css.format(20, 20)})
    await offer([edit("h1", "margin-bottom", "10px")])
    result = await apply(engine, write=True)
    assert (result.status, result.gain.differences, sheet(workspace)) == ("written", [2, 1], css.format(10, 20))
    assert result.gain.error_removed < -0.5


async def test_a_hovered_comps_fill_is_written_to_the_hover_rule(engine, workspace, connect):
    page = "<!doctype html><link rel=stylesheet href=site.css><a href=#>Book a crossing</a>"
    css = "a {{ display: block; padding: 24px; font: 20px Arial; background: #fde68a }}\na:hover {{ background: {} }}\n"
    resting = css.format("#bbf7d0").replace("a:hover", "a")
    (await picture_of(engine, page, size=(400, 300), css=resting)).save(workspace / "comp.png")
    save(workspace, {"index.html": page, "site.css": css.format("#fecaca")})
    async with connect(workspace) as client:
        await call(client, "comp_diff", comp="comp.png", target="index.html", viewport="400x300", steps=["hover a"])
        assert (await call(client, "apply_changes", write=True))["status"] == "written"
    assert sheet(workspace) == css.format("#bbf7d0")
