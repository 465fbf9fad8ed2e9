"""Whole loops, through the engine."""

import json
import subprocess

import pytest

from makeready import MakereadyError
from makeready.calls.recheck import recheck
from makeready.imaging.codec import encode_png
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Box, Viewport
from makeready.models.perception_step import RecheckRequest
from tests.perception.pages import CARD_WORDS, DASHBOARD_WORDS, SHOP, STORY
from tests.support.clients import MAKEREADY

pytestmark = pytest.mark.anyio
VIEWPORT = Viewport(800, 400)


async def patched_to_the_end(step, html, **goal):
    results = [await step(html, **goal)]
    while results[-1].status == "continue":
        html += f"<style>{results[-1].patch_css}</style>"
        results.append(await step(html))
    return results, html


def stored(workspace, name):
    return json.loads((workspace / ".makeready/default/perception" / name).read_text())


async def save_picture(engine, html, area=None):
    (engine.workspace.root / "design.html").write_text(html)
    async with engine.render("design.html", VIEWPORT, CaptureArguments()) as page:
        (engine.workspace.root / "goal.png").write_bytes(encode_png(await page.screenshot(area)))


async def test_a_story_converges_on_its_own_patches_and_is_remembered(step, engine, workspace):
    results, html = await patched_to_the_end(step, STORY, goal=CARD_WORDS, selector="#story")
    first = results[0]
    assert [each.status for each in results] == ["continue", "continue", "converged"]
    assert ["review_page" in each.files for each in results] == [False, False, True]
    assert [(fix.type, fix.confidence) for fix in first.fixes][:2] == [("font", 0.9), ("spacing", 0.9)]
    assert len(first.fixes) == 3 and first.rubric and not results[1].rubric
    assert first.aggregate_after == results[1].aggregate
    padding = first.fixes[1].edits[0]
    assert (padding.proposed, padding.source.file, padding.source.line) == ("16px", "index.html", 4)

    log = stored(workspace, "iterations.json")["iterations"]
    assert log[1]["before"] == log[0]["after"] and all(fix["closed"] for fix in log[0]["fixes"])
    best = stored(workspace, "patterns.json")["remedies"][0]
    assert (best["gap"], best["closed"], best["total_gain"]) == ("page family", 1, pytest.approx(0.2 / 0.7, abs=1e-3))
    with pytest.raises(MakereadyError, match="ended as converged"):
        await step()

    assert (await recheck(engine, RecheckRequest())).passed
    (workspace / "index.html").write_text(html + "<style>#story { padding: 0 !important }</style>")
    done = subprocess.run([*MAKEREADY, "recheck", "--workspace", workspace], capture_output=True, text=True)
    assert done.returncode == 3 and "card: padding 16px (found 0px)" in done.stdout
    (workspace / "index.html").unlink()
    assert (await recheck(engine, RecheckRequest())).components[0].status == "not-measured"


async def test_an_idle_loop_stalls_and_only_a_restart_changes_its_goal(step, workspace):
    first = await step(SHOP, goal=DASHBOARD_WORDS + ", jaunty")
    assert first.not_understood == ["jaunty"] and first.goal_spec["gaps"] == ["jaunty"]
    assert first.goal_spec["colors"] == {"background": "dark"}
    proposed = next(fix for fix in first.fixes if fix.action == "propose")
    assert proposed.confidence == 0.6 and not proposed.edits and "a tall column" in proposed.instruction
    for change, message in (({"goal": "light theme"}, "goal is locked"), ({"viewport": "900x400"}, "`viewport` is")):
        with pytest.raises(MakereadyError, match=message):
            await step(**change)
    assert (await step(goal=DASHBOARD_WORDS)).status == "continue"
    last = await step()
    assert (last.status, last.escalation.best, last.history) == ("stalled", first.aggregate, [first.aggregate] * 3)
    assert last.discrepancies

    again = await step(goal="single column, a left sidebar", restart=True)
    assert (again.iteration, again.history) == (1, [again.aggregate])
    assert [each["status"] for each in stored(workspace, "history.json")["loops"]] == ["stalled", "continue"]
    assert len(stored(workspace, "loops/0001/iterations.json")["iterations"]) == 3
    assert stored(workspace, "patterns.json")["gaps"][0] | {"example": ""} == {
        "gap": "sidebar side", "loops": [1, 2], "example": "",
    }  # fmt: skip


async def test_a_dark_background_keeps_the_text_legible(step, engine):
    result = await step(SHOP, goal="dark background, header at the bottom")
    assert [(fix.type, fix.action) for fix in result.fixes] == [("rewrite", "escalate"), ("color", "apply")]
    async with engine.render("index.html", VIEWPORT, CaptureArguments()) as page:
        await page.set_css(result.patch_css)
        red = "tag => +getComputedStyle(document.querySelector(tag)).color.match(/\\d+/)[0]"
        assert await page.page.evaluate(red, "h1") > 200 and await page.page.evaluate(red, "li") < 60


async def test_text_that_a_dark_page_shows_through_to_is_kept_legible_too(step, engine):
    html = """<!doctype html><meta name="viewport" content="width=device-width">
    <style>body { background: #fff } h1 { color: #111; background: linear-gradient(#0000, #0001) }</style><h1>Pears"""
    result = await step(html, goal="dark background")
    async with engine.render("index.html", VIEWPORT, CaptureArguments()) as page:
        await page.set_css(result.patch_css)
        assert await page.page.evaluate("+getComputedStyle(document.querySelector('h1')).color.match(/\\d+/)[0]") > 200


@pytest.mark.parametrize(
    ("html", "kind", "message", "source"),
    [
        (SHOP + "\n<script>missing()</script>", "exception", "missing is not defined", "index.html:12"),
        (SHOP + "\n<script>console.error('no data')</script>", "console", "no data", "index.html:12"),
        (SHOP + "<script src=gone.js></script>", "request", "script failed", "gone.js"),
        (SHOP + "<link rel=stylesheet href=gone.css>", "request", "stylesheet failed", "gone.css"),
        ("<div id=root></div>", "blank", "blank", "index.html"),
    ],
)
async def test_a_broken_render_blocks(step, html, kind, message, source):
    result = await step(html, goal="a header")
    problem = result.problems[0]
    assert (result.status, result.iteration, result.aggregate) == ("blocked", 0, None)
    assert (problem.kind, problem.source) == (kind, source) and message in problem.message


async def test_five_blocks_escalate_and_harmless_failures_only_warn(step, site):
    other = site({"/noisy.js": "console.error('theirs')"})
    routes = {"/": lambda handler: handler.answer("Oops", status=500)}
    target = site(routes)
    results = [await step(target=target, goal="a header") for _ in range(5)]
    assert [bool(each.escalation) for each in results] == [False] * 4 + [True]
    routes["/"] = SHOP + f"<link rel=icon href=/no.ico><script src={other}/gone.js></script>"
    routes["/"] += f"<script src={other}/noisy.js></script><img src=/gone.png>"
    result = await step(target=target)
    assert (result.status, result.iteration, result.aggregate) == ("continue", 1, 1)
    assert all(any(name in each for each in result.warnings) for name in ("gone.js", "theirs", "gone.png"))


async def test_a_drifted_page_converges_on_its_picture(step, engine):
    await save_picture(engine, SHOP)
    drift = "<style>body { background: #cfe3ff } h1 { font-size: 36px } main { padding: 20px }</style>"
    results, _ = await patched_to_the_end(step, SHOP + drift, goal_image="goal.png")
    assert set(results[0].rubric) == {"layout", "colors", "typography", "spacing", "components"}
    assert results[0].aggregate < 0.7 and (results[-1].status, results[-1].aggregate) == ("converged", 1)

    for wrong in (
        SHOP.replace("31", "77"),
        SHOP + "<hr style='border:8px solid red'>",
        "<img src=goal.png style='position:fixed;inset:0'>",
    ):
        assert (await step(wrong, restart=True)).aggregate < 0.85
    await save_picture(engine, STORY)
    with pytest.raises(MakereadyError, match="changed since it was locked"):
        await step()


@pytest.mark.parametrize(
    ("within", "beyond", "dimension"),
    [
        ("main { padding-top: 51px }", "main { padding-top: 56px }", "spacing"),
        ("h1 { color: #283832 }", "h1 { color: #a03030 }", "colors"),
        ("body { background: #f0eee4 }", "body { background: #cfe3ff }", "colors"),
        ("header { background: #283832 }", "header { background: #603080 }", "colors"),
        ("h1 { font-size: 48.2px }", "h1 { font-size: 44px }", "typography"),
    ],
)
async def test_a_picture_allows_the_loops_tolerances_and_no_more(step, engine, monkeypatch, within, beyond, dimension):
    monkeypatch.setattr("makeready.perception.picture_fixes.SEARCH_SECONDS", 0)
    await save_picture(engine, SHOP)
    assert (await step(f"{SHOP}<style>{within}</style>", goal_image="goal.png")).aggregate == 1
    result = await step(f"{SHOP}<style>{beyond}</style>", restart=True)
    assert result.aggregate < 0.85 and result.dimensions[dimension].score < 1


async def test_a_component_converges_on_a_picture_of_it_alone(step, engine):
    story = STORY + "<style>#story { height: 120px; box-sizing: border-box; font-size: 20px }</style>"
    alone = story + "<style>body > p { display: none }</style>"
    await save_picture(engine, alone, Box(x=40, y=40, width=300, height=120))
    results, _ = await patched_to_the_end(
        step, story.replace("#eef1f6", "#ffd9a0"), goal_image="goal.png", selector="#story"
    )
    assert results[0].aggregate < 0.85 and "#eef1f6" in results[0].patch_css and results[-1].status == "converged"
