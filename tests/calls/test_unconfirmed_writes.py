"""Each edit is confirmed in the reloaded page, and a source that is ahead of the page is left alone."""

import time

import pytest

from makeready import ApplyChangesRequest, apply_changes
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport
from makeready.models.offers import Offer
from makeready.source.locate import locate
from makeready.store.offers import record_offer
from makeready.store.session import Session
from tests.support.clients import call
from tests.support.edits import edit, save
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
BODY = "<h1>Spring sale</h1><p>Forty kinds of apple</p><div class=card></div>"
PAGE = f"<!doctype html><link rel=stylesheet href=plain.css><link rel=stylesheet href=card.css>{BODY}"
PLAIN = "body {{ font: 20px Arial }}\nh1 {{ color: {} }}\np {{ color: {} }}\n"
CARD = ".card {{\n  height: 120px;\n  width: 200px;\n  border-radius: {};\n  background: {};\n}}\n"
SASS = "$r: {};\n$brand: {};\n" + CARD.format("$r", "$brand").replace("{", "{{").replace("}", "}}")
RIGHT_PLAIN, RIGHT_CARD, WRONG_CARD = ("#1e3a8a", "#14532d"), ("24px", "#1d4ed8"), ("4px", "#c2410c")
ARGUMENTS = {"comp": "comp.png", "target": "index.html", "viewport": "400x300", "time_budget": 120}


@pytest.fixture(autouse=True)
async def project(engine, workspace, monkeypatch):
    monkeypatch.setattr("makeready.calls.apply_write.REBUILD_SECONDS", 0)
    right = PLAIN.format(*RIGHT_PLAIN) + CARD.format(*RIGHT_CARD)
    (await picture_of(engine, f"<!doctype html>{BODY}", size=(400, 300), css=right)).save(workspace / "comp.png")
    sheets = {"plain.css": PLAIN.format("#b91c1c", "#a21caf"), "card.css": CARD.format(*WRONG_CARD)}
    save(workspace, {"index.html": PAGE, "card.scss": SASS.format(*WRONG_CARD)} | sheets)


async def write(engine, edits, target="index.html"):
    """Offer `edits` as comp_diff would, and write them."""
    async with engine.render(target, Viewport(400, 300), CaptureArguments()) as page:
        placements = await locate(page, engine.workspace, edits)
    fields = {"target": page.target.label, "viewport": "400x300", "capture": page.capture, "comp": "comp.png"}
    record_offer(Session(engine.workspace, "default"), Offer(tool="comp_diff", placements=placements, **fields))
    return await apply_changes(engine, ApplyChangesRequest(write=True))


async def test_edits_in_sass_that_nothing_compiles_are_named_and_not_written_twice(workspace, connect):
    sass = workspace / "card.scss"
    async with connect(workspace) as client:
        first = await call(client, "comp_diff", **ARGUMENTS)
        in_sass = [each["number"] for each in first["repairs"] if each["source"]["file"] == "card.scss"]
        assert (len(first["repairs"]), len(in_sass)) == (4, 2)
        written = await call(client, "apply_changes", write=True)
        assert (written["status"], written["unconfirmed"]) == ("unconfirmed", in_sass)
        assert f"a build is needed: {in_sass[0]}, {in_sass[1]}." in written["notes"][0]
        assert sass.read_text() == SASS.format(*RIGHT_CARD)

        for session in ("default", "another"):
            again = await call(client, "comp_diff", session=session, **ARGUMENTS)
            assert len(again["repairs"]) == 2 and "#1d4ed8" in again["patch_css"]
            skipping = await call(client, "apply_changes", write=True, session=session)
            assert skipping["status"] == "unchanged" and skipping["next"].startswith("Run the build")
            assert ["a build is needed" in each["source"]["note"] for each in skipping["skipped"]] == [True, True]
            assert sass.read_text() == SASS.format(*RIGHT_CARD)

        save(workspace, {"card.css": CARD.format(*RIGHT_CARD)})
        assert (await call(client, "comp_diff", **ARGUMENTS))["done"]


async def test_a_new_rule_is_not_appended_again_until_a_build_has_run(engine, workspace):
    (workspace / "plain.css").write_text("")
    new = [edit("h1", "color", "#1e3a8a", rule=None, current="#000000")]
    assert (await write(engine, new)).unconfirmed == [1]
    once = (workspace / "card.scss").read_text()
    assert once.count("#1e3a8a") == 1
    assert "a build is needed" in (await write(engine, new)).skipped[0].source.note
    assert (workspace / "card.scss").read_text() == once
    # With the source put back by hand, it is level with the page again.
    save(workspace, {"card.scss": SASS.format(*WRONG_CARD)})
    assert (await write(engine, new)).repairs == [1]


@pytest.mark.parametrize(
    ("source", "served", "is_ahead"),
    [
        ("margin: 0px 8px 0 8px", "margin:0 8px", False),
        ("margin: 0 8px", "margin:0 .2133rem", False),
        ("margin: $r * 2", "margin:8px", False),
        ("margin: $gap", "margin:8px", False),
        ("color: WHITE", "color:#fff", False),
        ("color: darken(#888, 10%)", "color:#6f6f6f", False),
        ("margin: 0 12px", "margin:0 8px", True),
        ("margin: $r", "margin:0", True),
        ("margin: 8px; margin-left: 20px", "margin:8px", True),
        ("color: $brand", "color:#fff", True),
    ],
)
async def test_a_hand_edit_is_told_from_what_a_build_respells(engine, workspace, source, served, is_ahead):
    sass = f"$r: 4px;\n$gap: 2px !default;\n$brand: navy;\n.card {{ height: 99px; {source} }}"
    save(workspace, {"card.scss": sass, "card.css": f".card{{height:99px;{served}}}"})
    wanted = ("color", "#14532d") if "color" in source else ("margin-left", "20px")
    result = await write(engine, [edit(".card", *wanted)])
    assert (result.status, len(result.skipped)) == (("unchanged", 1) if is_ahead else ("unconfirmed", 0))


async def test_an_edit_that_another_rule_overrides_needs_no_build(engine, workspace):
    save(workspace, {"plain.css": "h1 { color: red }\np { color: red }\nbody > p { color: red }\n"})
    result = await write(engine, [edit("h1", "color", "#1e3a8a"), edit("p", "color", "#14532d", important=True)])
    assert result.status == "unconfirmed" and "another rule wins" in result.notes[0]
    async with engine.render("index.html", Viewport(400, 300), CaptureArguments()) as page:
        color = await page.page.evaluate("getComputedStyle(document.querySelector('p')).color")
    assert (color, result.unconfirmed) == ("rgb(255, 0, 0)", [2])


async def test_edits_for_another_width_or_state_are_confirmed_by_the_served_rules(engine, workspace):
    rules = "{0}:hover {{ color: red }}\n@media (width > 900px) {{ {0} {{ margin-top: 4px }} }}\n"
    save(workspace, {"plain.css": rules.format("h1"), "card.css": rules.format("p"), "card.scss": rules.format("p")})
    edits = [
        each
        for tag in ("h1", "p")
        for each in (
            edit(tag, "color", "navy", rule=f"{tag}:hover", selector=f"{tag}:hover"),
            edit(tag, "margin-top", "9px", wrappers=["@media (width > 900px)"]),
        )
    ]
    result = await write(engine, edits)
    assert (result.repairs, result.unconfirmed) == ([1, 2, 3, 4], [3, 4])


async def test_a_watcher_that_is_slower_than_the_plain_css_is_waited_for(engine, workspace, site, monkeypatch):
    monkeypatch.setattr("makeready.calls.apply_write.REBUILD_SECONDS", 120)
    sass = workspace / "card.scss"

    def compiled(handler):
        is_built = "#1d4ed8" in sass.read_text() and time.time() - sass.stat().st_mtime > 5
        save(workspace, {"card.css": CARD.format("4px", "#1d4ed8" if is_built else WRONG_CARD[1])})
        handler.answer((workspace / "card.css").read_text(), kind="text/css")

    def plain(handler):
        handler.answer((workspace / "plain.css").read_text(), kind="text/css")

    target = site({"/": PAGE, "/plain.css": plain, "/card.css": compiled})
    result = await write(engine, [edit("h1", "color", "#1e3a8a"), edit(".card", "background-color", "#1d4ed8")], target)
    assert (result.status, result.unconfirmed, result.edited) == ("written", [], ["plain.css", "card.scss"])
