"""Every kind of result goes stale when a file that the page loaded changes."""

import pytest
from PIL import Image

from makeready import (
    BuildPhaseRequest,
    CompDiffRequest,
    PerceptionStepRequest,
    SpecGridRequest,
    build_phase_status,
    comp_diff,
    perception_step,
    spec_grid,
)
from tests.support.brands import VIEWPORT, extract, verify, write_site
from tests.support.flag import PICTURES, write_flag
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
HEAD = '<!doctype html><meta name="viewport" content="width=device-width">'
HERO = "<body style='margin: 0'><img src=hero.png style='display: block'>"
FLAG = {"comp": "flag.png", "viewport": "400x300", "repair": False}


def check(command):
    """The exit code of `report --check`, and what it says."""
    done = command("report", "--check")
    return done.returncode, done.stderr


def assert_stale(command, name):
    code, said = check(command)
    assert code == 3 and f"Edited since it was measured: {name}." in said


async def test_a_comp_goes_stale_with_its_hero_picture_however_many_files_come_first(engine, workspace, command):
    Image.new("RGB", (400, 100), "navy").save(write_flag(workspace) / "hero.png")
    for number in range(60):
        (workspace / f"{number}.css").touch()
    (workspace / "index.html").write_text("".join(f"<link rel=stylesheet href={n}.css>" for n in range(60)) + HERO)
    await comp_diff(engine, CompDiffRequest(target="index.html", **FLAG))
    (workspace / "unused.css").write_text("body { display: none }")
    assert check(command)[0] == 0
    (workspace / "hero.png").unlink()
    assert_stale(command, "hero.png")


async def test_a_picture_that_was_the_target_counts_too(engine, workspace, command):
    write_flag(workspace).joinpath("shot.png").write_bytes((workspace / "flag.png").read_bytes())
    await comp_diff(engine, CompDiffRequest(**PICTURES | {"target": "shot.png"}))
    (workspace / "upside-down.png").replace(workspace / "shot.png")
    assert_stale(command, "shot.png")


async def test_a_dev_servers_page_goes_stale_with_the_files_that_its_urls_name(engine, workspace, site, command):
    hero = write_flag(workspace) / "public" / "hero.png"
    hero.parent.mkdir()
    Image.new("RGB", (400, 100), "navy").save(hero)
    await comp_diff(engine, CompDiffRequest(target=site({"/": HERO, "/hero.png": hero.read_bytes()}), **FLAG))
    Image.new("RGB", (400, 100), "red").save(hero)
    assert_stale(command, "public/hero.png")


async def test_a_brand_goes_stale_at_every_viewport(engine, workspace, command):
    write_site(workspace / "site")
    await extract(engine, "site/index.html", viewports=[VIEWPORT, "390x700"])
    await verify(engine, "site/index.html")
    assert (await verify(engine, "site/index.html", viewport="390x700")).next.startswith("Done")
    assert check(command)[0] == 0
    with (workspace / "site/styles.css").open("a") as sheet:
        sheet.write("@media (width > 900px) { body { background: red } }")
    assert_stale(command, "site/styles.css")
    narrow = await verify(engine, "site/index.html", viewport="390x700")
    assert narrow.target_met and narrow.next.endswith(f"has not passed yet: {VIEWPORT}.")


async def test_a_goal_goes_stale(engine, workspace, command):
    (workspace / "index.html").write_text(f"{HEAD}<link rel=stylesheet href=site.css><h1>Night ferry</h1>")
    (workspace / "site.css").write_text("body { background: #111; color: #fff }")
    request = PerceptionStepRequest(target="index.html", viewport="600x300", goal="dark background")
    assert [(await perception_step(engine, request)).status for _ in range(2)] == ["continue", "converged"]
    assert check(command)[0] == 0
    (workspace / "site.css").write_text("")
    assert_stale(command, "site.css")


async def test_a_finished_build_reopens_for_a_file_that_only_a_phone_loads(engine, workspace, command):
    async def act(action="advance", **arguments):
        return await build_phase_status(engine, BuildPhaseRequest(action=action, **arguments))

    page = f"""{HEAD}<style>@media (width < 500px) {{ h1 {{ background: url(phone.png) }} }}</style>
    <body style="font: 20px Arial"><h1>Night ferry</h1><p>Leaves at nine"""
    (await picture_of(engine, page, size=(800, 400))).save(workspace / "comp.png")
    (workspace / "index.html").write_text(page)
    Image.new("RGB", (8, 8), "white").save(workspace / "phone.png")
    await act("start", comp="comp.png", viewport="800x400", target="index.html")
    await spec_grid(engine, SpecGridRequest(save=True))
    assert [(await act()).phase for _ in range(7)][-1] == "done"
    Image.new("RGB", (8, 8), "ivory").save(workspace / "phone.png")
    status = await act("status")
    assert (status.phase, status.verdict) == ("review", "in-progress") and '"phone.png" changed' in status.blockers[0]
    assert check(command)[0] == 3
    assert (await act("finish")).verdict == "passed"
