"""A broken line is told from a solid one, and a numbered list from one with bullets."""

import pytest

from tests.judge.pages import named
from tests.judge.test_presence import page

pytestmark = pytest.mark.anyio
BODY = """<h1>Island ferries</h1><hr><aside>Drop your ticket here</aside>
<ol><li>Choose your crossing</li><li>Show the ticket aboard</li><li>Enjoy the view</li></ol>"""
CSS = """hr { border: 0; border-top: 1px solid #64748b }
aside { width: 300px; padding: 20px; border: 2px solid #7c3aed; border-radius: 8px }"""


@pytest.mark.parametrize(
    ("selector", "name", "ours", "theirs"),
    [
        ("hr", "border-top-style", "solid", "dashed"),
        ("aside", "border-style", "solid", "dashed"),
        ("aside", "border-style", "solid", "dotted"),
        ("aside", "border-style", "dashed", "solid"),
    ],
)
async def test_a_line_gets_the_comps_style_and_keeps_its_color_and_corners(desk, selector, name, ours, theirs):
    build, design = (page(BODY, f"{CSS} {selector} {{ {name}: {each} }}") for each in (ours, theirs))
    result = await desk.judge(build, design, "export", repair=True, time_budget=120)
    assert named(result) == [("border", selector, f"{name} {theirs}", f"{name} {ours}")]
    assert [(x.selector, x.property, x.proposed) for x in result.repairs] == [(selector, name, theirs)]


async def test_dots_that_an_export_blurs_are_as_the_pages(desk):
    design = page(BODY, CSS + "hr { border-top-style: dotted } aside { border-style: dashed }")
    result = await desk.judge(design, design, "export")
    assert result.done, named(result)


@pytest.mark.parametrize(
    ("ours", "theirs", "told"),
    [("disc", "decimal", ("numbers or icons", "bullets")), ("decimal", "disc", ("bullets", "numbers or icons"))],
)
async def test_bullets_are_not_numbers(desk, ours, theirs, told):
    build, design = (page(BODY, f"{CSS} ol {{ list-style: {each} }}") for each in (ours, theirs))
    assert named(await desk.judge(build, design, "export")) == [("appearance", "li", *told)]
