"""A centered landing page against an export, with the faults that first attempts at one have."""

import pytest

from makeready.css.style_target import StyleTarget
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport
from makeready.repair.direct import edits_for
from tests.judge.pages import named, numbers
from tests.repair.test_exports import repairs_of
from tests.repair.test_rough_builds import spoiled

pytestmark = pytest.mark.anyio
LANDING = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>
* { box-sizing: border-box; margin: 0 }
body { font: 16px/24px Arial, sans-serif; color: #1f2937; text-align: center; background: #fff }
header { padding: 64px 0 40px; background: #fef3c7 }
h1 { margin-bottom: 16px; font-size: 32px; line-height: 40px }
p { max-width: 400px; margin: 0 auto 32px; font-size: 16px; line-height: 1.75 }
button { width: 320px; padding: 16px; border: 0; border-radius: 28px; font: inherit; color: #fff; background: #16b89a }
</style><header><div class="hero"><h1>Every crossing in one place</h1>
<p>See when the next boat leaves, book a cabin and keep all your tickets together</p>
<button>Download the timetable</button></div></header>"""


async def test_a_line_height_is_a_ratio_to_the_size_that_the_text_is_given(engine, workspace):
    (workspace / "index.html").write_text(spoiled(LANDING, "16px; line-height: 1.75", "20px; line-height: 1.1"))
    async with engine.render("index.html", Viewport(800, 560), CaptureArguments()) as page:
        edits = await edits_for(page, [StyleTarget("p", "font-size", "16px"), StyleTarget("p", "line-height", "28px")])

    assert [[each.value for each in own] for own in edits] == [["16px"], ["1.75"]]


async def test_a_line_that_runs_too_wide_gets_a_limit_beside_another_fault(desk):
    # No repair moves one of two like labels, so that difference stays in the paragraph's holder.
    design = spoiled(LANDING, "</h1>", "</h1><b style='margin-right: 120px'>North</b> <b>South</b>")
    page = spoiled(design, "max-width: 400px; ", "", " style='margin-right: 120px'", "")
    found = {(selector, name): value for selector, name, value in await repairs_of(desk, page, design)}

    # In Arial, the first line is 389 px wide, and 409 px with the next word.
    assert 389 <= numbers(found["p", "max-width"])[0] < 409


async def test_room_at_the_top_of_a_band_is_its_padding_and_no_margin_that_collapses(desk):
    design = spoiled(LANDING, "padding: 64px 0 40px", "padding-top: 64px; padding-bottom: 40px")
    page = spoiled(design, "padding-top: 64px; ", "")
    assert await repairs_of(desk, page, design) == {("header", "padding-top", "64px")}


async def test_blotches_in_a_jpeg_are_not_the_ends_of_a_button(desk):
    page = spoiled(LANDING, "width: 320px;", "width: 220px; box-shadow: 5px 5px 5px #16b89a;")
    result = await desk.judge(page, LANDING, "export")
    [width] = [numbers(each.comp)[0] for each in result.differences if each.kind == "resized"]

    assert abs(width - 320) <= 3, named(result)
