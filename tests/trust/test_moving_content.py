"""An area that keeps changing is not taken to match."""

import io

import numpy as np
import pytest
from PIL import Image

from makeready import BuildPhaseRequest, CompDiffRequest, SpecGridRequest, build_phase_status, comp_diff, spec_grid
from tests.support.pictures import picture_of
from tests.support.reviews import opened, tiles

pytestmark = pytest.mark.anyio
PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><style>
body { margin: 0; font: 20px Arial } h1, p { margin: 0; padding-left: 20px; height: 50px } p { width: 280px }
</style><h1>Harbor status</h1><p id=status>All ferries run on time</p>"""
TICKING = """<style>#status { color: #f00 }</style><script>let attempt = 0;
setInterval(() => document.querySelector("p").textContent = `Error: retrying, attempt ${++attempt}`, 100)</script>"""
ARGUMENTS = {"comp": "comp.png", "target": "index.html", "viewport": "600x400"}


@pytest.fixture(autouse=True)
async def ticking(engine, workspace):
    (await picture_of(engine, PAGE, size=(600, 400))).save(workspace / "comp.png")
    (workspace / "index.html").write_text(PAGE + TICKING)


async def test_a_ticking_error_is_not_done_until_it_is_ignored(workspace, connect):
    async with connect(workspace) as client:
        reply = await client.call_tool("comp_diff", ARGUMENTS)
        ignoring = (await client.call_tool("comp_diff", ARGUMENTS | {"ignore": ["#status"]})).structured_content
    result = reply.structured_content
    assert not result["done"] and result["overall"] < 1
    assert result["not_measured"][0].startswith('"p" keeps') and result["not_measured"][0] in reply.content[0].text
    assert result["differences"] and not ignoring["differences"]
    assert (ignoring["done"], ignoring["overall"], ignoring.get("not_measured")) == (True, 1, None)


async def test_what_comes_to_stand_as_the_comp_shows_it_is_done(engine, workspace):
    # It ticks until our clock stops it, and then shows the comp's sentence.
    script = """<script>const line = document.querySelector("#status"), words = line.textContent;
    const tick = setInterval(() => line.textContent = Math.random(), 100), clock = window.__makereadyClock;
    const stop = clock.stop; clock.stop = () => { stop(); line.textContent = words }</script>"""
    (workspace / "index.html").write_text(PAGE + script)
    result = await comp_diff(engine, CompDiffRequest(**ARGUMENTS))
    assert any("kept changing" in each for each in result.notes)
    assert (result.done, result.not_measured) == (True, None)


async def test_a_component_answers_only_for_what_moves_inside_it(engine, workspace):
    whole = await picture_of(engine, PAGE, size=(600, 400))
    for selector, box, is_done in (("h1", (0, 0, 600, 50), True), ("#status", (0, 50, 300, 100), False)):
        whole.crop(box).save(workspace / "part.png")
        request = CompDiffRequest(**ARGUMENTS | {"comp": "part.png", "selector": selector, "pixel_ratio": 1})
        result = await comp_diff(engine, request)
        assert (result.done, not result.not_measured) == (is_done, is_done)


@pytest.mark.parametrize("ignore", [[], ["#status"]])
async def test_the_review_shows_the_real_page_hatched(engine, ignore):
    await comp_diff(engine, CompDiffRequest(**ARGUMENTS, ignore=ignore))
    async with opened(engine, viewport={"width": 1400, "height": 900}) as page:
        assert (await tiles(page))[0][3].lower() == ("done" if ignore else "not done")
        await page.get_by_text("Side by side").click()
        shot = Image.open(io.BytesIO(await page.locator(".pane.build img").screenshot())).convert("RGB")
    pixels = np.asarray(shot.resize((600, 400), Image.Resampling.NEAREST), int)
    assert (pixels[50:80, :300, 0] - pixels[50:80, :300, 1] > 120).sum() > 200
    # Below the words, the element's box is stripes on white. Beside it, the page is white.
    assert 0.05 < (pixels[82:98, 5:295].min(axis=2) < 235).mean() < 0.5
    assert pixels[82:98, 310:590].min() == 255


async def test_a_gate_blocks_on_it_and_force_passes(engine, workspace):
    async def act(action="advance", **arguments):
        return await build_phase_status(engine, BuildPhaseRequest(action=action, **arguments))

    spinner = """<canvas id=dot width=12 height=12></canvas><script>const pen = dot.getContext("2d"); let turn = 0;
    setInterval(() => { pen.fillStyle = `hsl(${turn += 47} 90% 50%)`; pen.fillRect(0, 0, 12, 12) }, 100)</script>"""
    (workspace / "index.html").write_text(PAGE + spinner)
    await act("start", **ARGUMENTS)
    await spec_grid(engine, SpecGridRequest(save=True))
    refused = [await act() for _ in range(3)][-1]
    assert (refused.phase, refused.gate) == ("hero", "refused")
    assert any(each.startswith('Not measured: "canvas"') for each in refused.blockers)
    forced = await act(force=True, reason="The dot is a live indicator")
    assert (forced.phase, forced.verdict) == ("sections", "forced")


async def test_a_picture_goal_does_not_converge_over_it(step):
    results = [await step(goal_image="comp.png", viewport="600x400"), await step(viewport="600x400")]
    assert results[-1].status == "continue" and results[-1].not_measured[0].startswith('"p" keeps')
    await step(viewport="600x400", ignore=["#status"], restart=True)
    assert (await step(viewport="600x400")).not_measured is None
