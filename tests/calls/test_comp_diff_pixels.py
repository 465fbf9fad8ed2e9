"""comp_diff's pixel scores, through the Python function."""

import hashlib
import json
from pathlib import Path

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from makeready import CompDiffRequest, comp_diff
from makeready_server.example import write_example
from tests.support.flag import PAGE, write_flag
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio


@pytest.fixture
def measure(engine, workspace):
    write_flag(workspace)
    return lambda comp, target, **more: comp_diff(
        engine, CompDiffRequest(comp=comp, target=target, repair=False, **more)
    )


@pytest.mark.parametrize(
    ("name", "size", "scale", "whole", "least"),
    [
        ("a.png", (390, 844), 3, False, 1),
        ("b.webp", (390, 844), 2, True, 0.98),
        ("c.avif", (1280, 800), 1, False, 0.98),
    ],
)
async def test_a_page_matches_its_own_export(engine, workspace, site, measure, name, size, scale, whole, least):
    write_example(workspace)
    origin = site({f"/{file.name}": file.read_bytes() for file in workspace.iterdir()})
    comp = await picture_of(engine, f"{origin}/index.html", size=size, scale=scale, full_page=whole)
    comp.save(workspace / name, speed=10)
    result = await measure(name, "index.html", threshold=least)
    assert (result.viewport, result.pixel_ratio, result.passed) == ("{}x{}".format(*size), scale, True)
    assert result.regions[-1].box.bottom == comp.height / scale


async def test_a_loss_below_the_fold_shows_in_a_whole_page_comp(engine, workspace, measure):
    top, rest = (
        PAGE.format("navy"),
        "<div style='height: 1400px'></div><div style='background: #eee; padding: 30px'>" + "Words " * 200,
    )
    (await picture_of(engine, top + rest, size=(390, 844), full_page=True)).save(workspace / "page.png")
    result = await measure("page.png", "flag.html")
    assert [band.verdict for band in result.regions if band.box.y < 900] == ["match"] * 3
    assert (result.regions[-1].verdict, result.regions[-1].box.y) == ("missing", pytest.approx(1500, abs=2))


@pytest.mark.parametrize("size", [(427, 320), (200, 150)])
async def test_a_comp_at_any_scale_is_measured_at_the_given_viewport(workspace, measure, size):
    with Image.open(workspace / "flag.png") as flag:
        flag.resize(size, Image.Resampling.BOX).save(workspace / "scaled.png")
    result = await measure("scaled.png", "flag.html", viewport="400x300")
    assert result.pixel_ratio == pytest.approx(size[0] / 400, abs=0.001)
    assert result.overall > 0.97


async def test_an_image_target_is_aligned_as_asked(workspace, measure):
    with Image.open(workspace / "flag.png") as flag:
        flag.resize((800, 1200), Image.Resampling.NEAREST).save(workspace / "tall.PNG")
    scores = {how: (await measure("flag.png", "tall.PNG", align=how)).overall for how in ("top", "stretch", "cover")}
    assert scores["stretch"] == 1
    assert max(scores["top"], scores["cover"]) < 0.8


async def test_ignored_elements_count_as_equal(workspace, measure):
    (workspace / "red.html").write_text(PAGE.format("red"))
    assert (await measure("flag.png", "red.html")).overall < 0.9
    assert (await measure("flag.png", "red.html", ignore=["div"])).overall == 1


async def test_a_consent_banner_is_kept_only_if_the_comp_has_it(engine, workspace, measure):
    style = "position: fixed; inset: auto 0 0; height: 80px; background: gold"
    page = PAGE.format("navy") + f"<p style='{style}'>We use cookies. <button>Accept</button>"
    (workspace / "banner.html").write_text(page)
    (await picture_of(engine, page, size=(400, 300))).save(workspace / "banner.png")
    for comp, hidden in (("flag.png", True), ("banner.png", False)):
        result = await measure(comp, "banner.html")
        assert (result.overall, any("consent banner" in note for note in result.notes)) == (1, hidden)


async def test_a_spec_gives_the_regions_of_its_own_comp_only(workspace, measure):
    spec = workspace / ".makeready/default/spec/spec.json"
    spec.parent.mkdir(parents=True)
    digest = hashlib.sha256((workspace / "flag.png").read_bytes()).hexdigest()
    regions = [{"id": "top bar", "kind": "chrome", "box": {"x": 0, "y": 0, "width": 400, "height": 100}}]
    spec.write_text(json.dumps({"format": 1, "comp_sha256": digest, "viewport": "400x300", "regions": regions}))
    result = await measure("flag.png", "upside-down.png")
    assert [each.name for each in Path(result.files["regions"]).iterdir()] == ["top bar.png"]
    report = json.loads(Path(result.files["report"]).read_text())
    assert [(each["id"], each["verdict"]) for each in report["regions"]] == [("top bar", "missing")]
    assert [each.id for each in (await measure("upside-down.png", "flag.png")).regions] == ["band-1", "band-2"]


@pytest.mark.parametrize("saved", ["plain", "annotated", "transparent", "doubled"])
async def test_the_stored_build_has_the_pixels_that_were_scored_and_nothing_else(workspace, measure, saved):
    expected, remarks = Image.new("RGB", (400, 300), "white"), PngInfo()
    remarks.add_text("Comment", "for my eyes")
    target = {"transparent": Image.new("RGBA", (400, 300)), "doubled": expected.resize((800, 600))}.get(saved, expected)
    target.save(workspace / "shot.png", pnginfo=remarks if saved == "annotated" else None)
    result = await measure("flag.png", "shot.png", viewport="400x300")
    with Image.open(Path(result.files["report"]).with_name("build.png")) as stored:
        assert (stored.size, stored.tobytes(), stored.text) == (expected.size, expected.tobytes(), {})
