"""What an agent is told of each difference: its owner in the source, its words and its picture."""

import re

import numpy as np
import pytest
from PIL import Image

from makeready import CompDiffRequest, comp_diff
from makeready.calls.diff_summary import abridged, next_step
from makeready.models.repair import Repair, Source
from makeready_server.tools import TOOLS
from tests.support.clients import call
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
STYLES = """* { margin: 0; padding: 0 }
body {
  font: 20px Arial;
  color: #111111;
}
.card {
  display: flex;
  gap: 24px;
  margin: 40px;
  padding: 20px;
  background: #dbeafe;
  border-radius: 24px;
}
p { white-space: nowrap }
.note {
  margin: 40px;
}
"""
MARKUP = """<!doctype html><meta name="viewport" content="width=device-width"><link rel=stylesheet href=styles.css>
<div class=card><p>Apples</p><p>Quinces</p></div>
<p class=note>Pressed on the hill</p>
<div class=note style="height: 40px; background: #15803d"></div>"""
ARGUMENTS = {"comp": "comp.png", "target": "index.html", "viewport": "600x400", "repair": False}
PHONE = [{"comp": "phone.png", "viewport": "390x600"}]


@pytest.fixture
async def spoil(engine, workspace):
    for name, size in (("comp.png", (600, 400)), ("phone.png", (390, 600))):
        (await picture_of(engine, MARKUP, css=STYLES, size=size)).save(workspace / name)

    def write(*changes):
        for name, text in (("index.html", MARKUP), ("styles.css", STYLES)):
            for old, new in changes:
                text = text.replace(old, new)
            (workspace / name).write_text(text)

    return write


@pytest.mark.parametrize(
    ("change", "rule", "place"),
    [
        (("gap: 24px", "gap: 40px"), ".card", "styles.css:8"),
        (("padding: 20px", "padding: 20px 20px 20px 36px"), ".card", "styles.css:10"),
        (("#111111", "#b91c1c"), "body", "styles.css:4"),
        (("  border-radius: 24px;\n", ""), ".card", "styles.css:6"),
        (("#15803d", "#b91c1c"), None, "index.html:4"),
        (("hill", "farm"), None, "index.html:3"),
    ],
)
async def test_a_difference_names_its_owner(engine, spoil, change, rule, place):
    spoil(change)
    first = (await comp_diff(engine, CompDiffRequest(**ARGUMENTS))).differences[0]
    assert (first.rule, f"{first.source.file}:{first.source.line}") == (rule, place)


async def test_a_utility_is_traced_to_the_tag_that_has_it(engine, workspace, spoil):
    (workspace / "lib.min.css").write_text("/*! Lib v1.2.3 */.text-red{color:#b91c1c!important}")
    spoil(("styles.css>", "styles.css><link rel=stylesheet href=lib.min.css>"), ("=card", "='card text-red'"))
    [red] = (await comp_diff(engine, CompDiffRequest(**ARGUMENTS))).differences
    assert (red.kind, red.source.file, red.source.line) == ("text-color", "index.html", 2)


async def test_the_text_has_a_line_for_each_rule_and_each_view_has_pictures(workspace, spoil, connect):
    spoil(("gap: 24px", "gap: 30px"), ("#dbeafe", "#fde68a"))
    async with connect(workspace) as client:
        reply = await client.call_tool("comp_diff", ARGUMENTS | {"other_views": PHONE})
        stored = await call(client, "inspect_evidence", name="diff/1/report", field="differences")
    result = reply.structured_content
    [line] = [each for each in reply.content[0].text.splitlines() if each.startswith("  .card (styles.css:")]
    assert line.count("gap 24px, has 30px") == line.count("#dbeafe, has #fde68a") == 1
    assert [each["view"] for each in result["differences"]] == [1, 2, 1, 2]
    assert all(each["id"] in line for each in result["differences"]) and len(stored["value"]) == 4
    assert [each.type for each in reply.content] == ["text", "image", "image"]
    for name, size in (("heatmap", (600, 400)), ("heatmap_2", (390, 600))):
        with Image.open(result["files"][name]) as picture:
            assert picture.size == size


async def test_the_picture_shows_comp_and_page_at_full_size_even_past_the_comps_end(engine, workspace):
    page = """<body style="margin: 0; font: 20px Arial"><p>Cider by the crate</p>
    <p style="margin: {}px 40px 20px; width: 190px; height: 50px; background: #86efac">From the hill</p>"""
    comp = await picture_of(engine, page.format(900), size=(600, 400), scale=2, full_page=True)
    comp.save(workspace / "comp.png")
    (workspace / "index.html").write_text(page.format(1050))
    result = await comp_diff(engine, CompDiffRequest(**ARGUMENTS))
    assert result.differences[0].box.y > comp.height / 2
    with Image.open(result.files["differences"]) as picture:
        green = (np.asarray(picture.convert("RGB")) == (0x86, 0xEF, 0xAC)).all(axis=2)
    for half in np.array_split(green, 2, axis=1):
        assert half.sum(axis=1).max() == 190


@pytest.mark.parametrize("repairs", [20, 90])
async def test_a_long_report_gives_a_short_reply_that_cites_only_what_it_lists(engine, spoil, repairs):
    spoil(("gap: 24px", "gap: 30px"))
    report = await comp_diff(engine, CompDiffRequest(**ARGUMENTS, other_views=PHONE))
    report.differences = [
        report.differences[n % 2].model_copy(
            update={"number": n, "id": f"{n:06}", "rule": f".plan-{n} .heading", "repairs": [repairs - n % 20]}
        )
        for n in range(1, 61)
    ]
    report.differences[-1] = report.differences[-1].model_copy(
        update={"kind": "missing", "comp": '"Sale"', "repairs": None}
    )
    edit = {"property": "padding-inline", "current": "1.25rem", "proposed": "1.5rem", "gain": 0.1, "confidence": 0.9}
    source = Source(file="src/styles/components.css", line=120)
    report.repairs = [
        Repair(number=n + 1, selector=f".plan-{n} .heading", source=source, **edit) for n in range(repairs)
    ]
    report.patch_css = ".plan .heading { padding-inline: 1.5rem }\n" * repairs
    report.next = next_step(report, searched=True, writable=True)
    text = TOOLS["comp_diff"].as_text(abridged(report))
    told = set(re.findall(r"^  (\d+)\. \.plan", text, re.MULTILINE))
    assert len(text) < 5000 and "60" not in report.next and "48 more differences" in text
    assert set() < set(re.findall(r"-> repair (\d+)", text)) <= told
    assert len(told) == 20 if repairs == 20 else f"{90 - len(told)} more repairs" in text


async def test_loose_allows_what_normal_does_not(engine, spoil):
    spoil(("gap: 24px", "gap: 27px"))
    for tolerance, is_done in (("normal", False), ("loose", True)):
        assert (await comp_diff(engine, CompDiffRequest(**ARGUMENTS, tolerance=tolerance))).done == is_done


async def test_a_comp_below_1x_is_compared_with_a_reduced_page(engine, workspace, spoil):
    rule = ".card { border: 1px solid #111111 }"
    spoil(("p { white", f"{rule} p {{ white"))
    whole = await picture_of(engine, MARKUP, css=STYLES + rule, size=(1440, 900))
    whole.resize((720, 450), Image.Resampling.BOX).save(workspace / "comp.png")
    result = await comp_diff(engine, CompDiffRequest(**ARGUMENTS | {"viewport": "1440x900"}))
    assert (result.done, result.pixel_ratio, result.overall) == (True, 0.5, 1)
    assert any("`maxDimension` 1440" in each for each in result.notes)


@pytest.mark.parametrize(
    ("scale", "spare", "corner", "viewport"),
    [(2, (1, 1), (0, 0), None), (2, (1, 1), (1, 1), "375x667"), (1, (1, 0), (0, 0), None), (2, (0, 1), (0, 0), None)],
)
async def test_an_export_with_a_spare_pixel_is_cropped(engine, workspace, spoil, scale, spare, corner, viewport):
    spoil()
    export = Image.new("RGBA", (375 * scale + spare[0], 667 * scale + spare[1]))
    export.paste(await picture_of(engine, MARKUP, css=STYLES, size=(375, 667), scale=scale), corner)
    export.save(workspace / "comp.png")
    result = await comp_diff(engine, CompDiffRequest(**ARGUMENTS | {"viewport": viewport}))
    assert (result.done, result.viewport, result.pixel_ratio, result.overall) == (True, "375x667", scale, 1)
