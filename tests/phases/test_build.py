"""A build from start to finish, and the ways of talking past it."""

import json
from pathlib import Path

import pytest
from PIL import Image

from makeready import ApplyChangesRequest, CompDiffRequest, apply_changes, comp_diff
from makeready.calls.build_phase_status import build_phase_status
from makeready.calls.make_plate import make_plate
from makeready.calls.spec_grid import spec_grid
from makeready.errors import MakereadyError
from makeready.models.decisions import Decision, Decisions
from makeready.models.phases import BuildPhaseRequest
from makeready.models.plates import MakePlateRequest
from makeready.models.spec import SpecGridRequest
from makeready.store.decisions import write_decisions
from makeready.store.session import Session
from tests.support.clients import call
from tests.support.designs import ART, PAGE, VIEWPORT, painting
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
NARROW = """<style>@media (max-width: 900px) { header, ul { flex-wrap: wrap; height: auto; gap: 8px }
main, li { height: auto }
p, .art { position: static; width: 100% } li { flex: 100% } }</style>"""


async def act(engine, action="advance", **arguments):
    return await build_phase_status(engine, BuildPhaseRequest(action=action, **arguments))


async def to_hero(engine, target="index.html"):
    await act(engine, "start", target=target)
    await act(engine)
    await make_plate(engine, MakePlateRequest())
    assert (await act(engine)).phase == "hero"


async def test_a_client_goes_from_comp_to_review(design, connect):
    page = PAGE.replace("art.png", "assets/plates/image-1.webp") + NARROW
    async with connect(design) as client:

        async def gate(html=page, action="advance"):
            (design / "index.html").write_text(html)
            return await call(client, "build_phase_status", action=action)

        await call(client, "build_phase_status", action="start", comp="comp.png", target="index.html")
        assert (await call(client, "spec_grid", save=True))["saved"]
        assert "make_plate" in (await gate())["next"]
        assert "has no plate" in (await gate())["blockers"][0]
        await call(client, "make_plate")
        assert [(await gate())["phase"] for _ in range(2)] == ["hero", "sections"]

        unfinished = await gate(
            page + '<p style="margin-top: 99px">Lorem ipsum<img src=gone.png><script>boom()</script>'
        )
        assert unfinished["phase"] == "sections"
        for fault, blocker in zip(("placeholder", "broken image", "boom"), unfinished["blockers"], strict=True):
            assert fault in blocker
        assert "cannot finish" in (await gate(action="finish"))["blockers"][0]
        assert [(await gate())["phase"] for _ in range(2)] == ["motion", "responsive"]
        # The artwork ends at 912 px, and the narrow layout begins at 900.
        [between] = (await gate())["blockers"]
        assert between.startswith('At 901-910px, ".art" makes the page scroll sideways')
        page = page.replace("900px", "959px")
        assert (await gate(page))["phase"] == "review"

        lapsed = await gate("<body>", "finish")
        assert (lapsed["phase"], lapsed["verdict"]) == ("review", "in-progress")
        assert lapsed["blockers"][0].startswith("The hero no longer holds")
        done = await gate(page, "finish")
    assert (done["phase"], done["verdict"], done["derived_plates"]) == ("done", "passed", ["image-1"])
    sheet = Path(done["files"]["review"]).read_text()
    assert "| sections | passed | 2 |" in sheet
    assert "| image-1 | assets/plates/image-1.png | local | derived from the comp |" in sheet
    page = Path(done["files"]["review_page"]).read_text("utf-8")
    assert "review_page" in done["next"] and "7 of 7" in page and 'alt="The build, review gate"' in page


async def test_a_hero_refusal_carries_the_repair_that_lifts_it(engine, design):
    await to_hero(engine)
    page = PAGE.replace("padding: 0 48px; list-style", "padding: 44px 48px; list-style")
    (design / "index.html").write_text(page)
    refused = await act(engine)
    assert (refused.phase, refused.gate) == ("hero", "refused")
    assert refused.repairs[0].source.file == "index.html"
    (design / "index.html").write_text(f"{page}<style>{refused.patch_css}</style>")
    assert (await act(engine)).phase == "sections"


async def test_a_change_to_a_plate_the_spec_or_the_comp_reopens_its_gate(engine, design):
    await to_hero(engine)
    state = design / ".makeready/default/build/state.json"
    before = state.read_bytes()

    async def reopened():
        status = await act(engine, "status")
        return status.phase, status.blockers[0]

    painting(2).save(design / "assets/plates/image-1.png")
    assert await reopened() == ("plates", "The plates gate has reopened, because plate image-1 changed after it.")
    path = design / ".makeready/default/spec/spec.json"
    spec = json.loads(path.read_text())
    path.write_text(json.dumps(spec | {"regions": [each for each in spec["regions"] if each["kind"] != "text"]}))
    assert await reopened() == ("spec", "The spec gate has reopened, because the spec changed after it.")
    assert state.read_bytes() == before
    assert "No text or control region names" in (await act(engine)).blockers[0]

    path.write_text(json.dumps(spec))
    assert (await act(engine)).phase == "plates"
    Image.new("RGB", (960, 600), "white").save(design / "comp.png")
    assert await reopened() == ("spec", "The spec gate has reopened, because the comp changed after it.")
    assert "another comp" in (await act(engine)).blockers[0]


async def test_a_forced_build_never_reads_as_passed(engine, design):
    await act(engine, "start", target="unwritten.html")
    with pytest.raises(MakereadyError, match="reason"):
        await act(engine, force=True, reason=" ")
    states = [await act(engine, force=True, reason="No <b>time</b> | left") for _ in range(7)]
    # A gate that passes by itself is not counted as forced.
    assert [each.gate for each in states] == ["passed"] + ["forced"] * 6
    for status in (await act(engine, "start", comp="comp.png"), await act(engine, "status")):
        assert (status.phase, status.verdict) == ("done", "forced")
        assert status.forces[0].reason == "No <b>time</b> | left"
    sheet = Path(status.files["review"]).read_text()
    assert sheet.startswith("# Review: FORCED, not passed")
    assert r"No \<b\>time\</b\> \| left" in sheet


async def test_a_picture_is_no_target_and_a_password_is_not_stored(engine, design):
    assert (await act(engine, "status")).phase == "none"
    with pytest.raises(MakereadyError, match="render the page themselves"):
        await act(engine, "start", target="comp.png")
    await act(engine, "start", target="http://ada:hunter2@127.0.0.1:9/")
    assert "hunter2" not in (design / ".makeready/default/build/state.json").read_text()


async def test_the_rest_of_a_tall_comp_is_compared_at_the_sections_gate(engine, workspace):
    page = """<body style="margin:0;font:28px Arial"><p style="height:240px;margin:0;padding:30px;background:#dde">Above
    the fold</p><p style="height:240px;margin:0;padding:30px;background:#edd">Further down"""
    (await picture_of(engine, page, size=(480, 300), full_page=True)).save(workspace / "tall.png")
    (workspace / "index.html").write_text(page.replace("Further down", "Something else"))
    await act(engine, "start", comp="tall.png", viewport="480x300", target="index.html")
    await spec_grid(engine, SpecGridRequest(save=True))
    assert [(await act(engine)).phase for _ in range(3)] == ["plates", "hero", "sections"]
    assert '"Further down"' in (await act(engine)).blockers[0]
    (workspace / "index.html").write_text(page)
    assert (await act(engine)).phase == "motion"


async def test_a_band_is_not_missing_because_the_one_below_it_is(engine, workspace):
    hero = '<body style="margin:0;font:28px Arial;background:#fff"><p style="height:50px;margin:0">Orchard</p>'
    hero += '<p style="height:440px;margin:0;padding:30px;background:#f6f2ea">Above the fold</p>'
    below = '<p style="height:200px;margin:0;padding:30px;background:#234;color:#fff">Further down'
    (await picture_of(engine, hero + below, size=(480, 300), full_page=True)).save(workspace / "tall.png")
    (workspace / "index.html").write_text(hero)
    await act(engine, "start", comp="tall.png", viewport="480x300", target="index.html")
    await spec_grid(engine, SpecGridRequest(save=True))
    assert [(await act(engine)).phase for _ in range(3)] == ["plates", "hero", "sections"]
    [absent] = [each for each in (await act(engine)).blockers if "is not on the page. Add" in each]
    assert "fill #223344" in absent


async def test_a_refusal_without_repairs_leaves_the_last_numbers_in_force(engine, design):
    await to_hero(engine)
    page = design / "index.html"
    page.write_text(spoiled := PAGE.replace("font-size: 44px", "font-size: 38px"))
    assert (await comp_diff(engine, CompDiffRequest(comp="comp.png", viewport=VIEWPORT, target="index.html"))).repairs
    page.write_text(PAGE.replace(ART, ""))
    refused = await act(engine)
    assert (refused.gate, refused.repairs) == ("refused", [])
    page.write_text(spoiled)
    assert (await apply_changes(engine, ApplyChangesRequest(repairs=[1]))).repairs == [1]


async def decide(engine, verb, kind, reason=None):
    """Settle the one difference of `kind` that comp_diff lists."""
    listed = await comp_diff(engine, CompDiffRequest(comp="comp.png", viewport=VIEWPORT, target="index.html"))
    [found] = [each for each in listed.differences if each.kind == kind]
    decision = Decision(**found.model_dump(), reason=reason)
    write_decisions(Session(engine.workspace, "default"), Decisions(**{verb: [decision]}))
    return found.id


async def test_an_acceptance_counts_as_a_force_and_settles_nothing_else(engine, design):
    await to_hero(engine)
    page, reworded = design / "index.html", PAGE.replace("this morning", "this evening") + NARROW.replace("900", "959")
    page.write_text(reworded)
    assert (await act(engine)).gate == "refused"
    name = await decide(engine, "accepted", "words", "Legal changed it")
    page.write_text(reworded.replace(ART, ""))
    [blocker] = (await act(engine)).blockers
    assert "shows no raster" in blocker

    page.write_text(reworded)
    forced = await act(engine)
    assert (forced.gate, forced.phase, forced.blockers) == ("forced", "sections", [])
    assert [(x.phase, x.reason, x.blockers) for x in forced.forces] == [
        ("hero", f"Accepted {name}: Legal changed it", 1)
    ]
    page.write_text(reworded.replace("evening", "weekend"))
    assert (await act(engine)).blockers[0].startswith("The hero no longer holds")

    page.write_text(reworded)
    assert [(await act(engine)).phase for _ in range(3)] == ["motion", "responsive", "review"]
    done = await act(engine, "finish")
    assert (done.phase, done.verdict) == ("done", "forced")
    assert "evening" in Path(done.files["review"]).read_text()


async def test_a_rejected_difference_still_blocks_and_gets_no_repair(engine, design):
    await to_hero(engine)
    (design / "index.html").write_text(PAGE.replace("padding: 0 48px; list-style", "padding: 44px 48px 0; list-style"))
    await decide(engine, "rejected", "moved")
    refused = await act(engine)
    assert (refused.gate, refused.repairs) == ("refused", [])


@pytest.mark.parametrize("is_shown", [True, False])
async def test_an_icon_is_asked_for_in_a_card_of_another_size(engine, workspace, is_shown):
    page = """<body style="margin:40px;font:20px Arial"><div style="width:%dpx;padding:30px;background:#e4ecf4">
    <p>Ferries leave every hour</p><svg width=24 height=24 style="visibility:%s">
    <path d="M12 0 24 24H0z" fill="#c33"/></svg><p>Tickets on board</p></div>"""
    (await picture_of(engine, page % (340, "visible"), size=(600, 400))).save(workspace / "card.png")
    (workspace / "index.html").write_text(page % (356, "visible" if is_shown else "hidden"))
    await act(engine, "start", comp="card.png", viewport="600x400", target="index.html")
    await spec_grid(engine, SpecGridRequest(save=True))
    hero = [await act(engine) for _ in range(3)][-1]
    assert ["is not on the page" in each for each in hero.blockers] == [True] * (not is_shown)
