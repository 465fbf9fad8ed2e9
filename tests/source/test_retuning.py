"""Where the search imitates a wrong class with other edits, the class is what is named and written."""

import pytest

from makeready import ApplyChangesRequest, CompDiffRequest, apply_changes, comp_diff
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport
from makeready.models.offers import Placement
from makeready.models.repair import Edit, Source
from makeready.source.arrival import expectations, missing_edits
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
SHEET = r"""/*! tailwindcss v3.4.19 | MIT License | https://tailwindcss.com */
*, ::before, ::after { box-sizing: border-box; border: 0 solid #cbd5e1; --tw-shadow: 0 0 #0000 }
body { margin: 0; font: 16px/1.5 Arial, sans-serif }
button { padding: 0; font: inherit; line-height: inherit; color: inherit; background: none }
.flex { display: flex }
.gap-4 { gap: 1rem }
.border { border-width: 1px }
.bg-teal-100 { background-color: #ccfbf1 }
.p-8 { padding: 2rem }
.px-5 { padding-left: 1.25rem; padding-right: 1.25rem }
.py-2\.5 { padding-top: 0.625rem; padding-bottom: 0.625rem }
.py-4 { padding-top: 1rem; padding-bottom: 1rem }
"""
BODY = """<body class="p-8"><div class="flex gap-4">
<button class="px-5 py-2.5 bg-teal-100">Start sailing</button>
<button class="px-5 py-2.5 border">Read the timetable</button>
</div><p>Boats leave from the north quay.</p>"""


async def test_buttons_that_stretch_each_other_get_their_padding_back(engine, workspace):
    design = await picture_of(engine, f"<!doctype html><style>{SHEET}</style>{BODY}", size=(800, 480))
    design.save(workspace / "comp.png")
    (workspace / "built.css").write_text(SHEET)
    written = f'<!doctype html><link rel="stylesheet" href="built.css">{BODY}'
    (workspace / "index.html").write_text(written.replace("py-2.5", "py-4"))

    found = await comp_diff(engine, CompDiffRequest(comp="comp.png", target="index.html", viewport="800x480"))
    assert [(each.property, each.source.swap) for each in found.repairs] == [("padding-block", "py-4 -> py-2.5")]
    assert {number for each in found.differences for number in each.repairs or ()} == {found.repairs[0].number}
    await apply_changes(engine, ApplyChangesRequest(write=True))
    assert (workspace / "index.html").read_text() == written


async def test_a_write_is_confirmed_by_the_class_that_stands_in_for_its_edit(engine, workspace):
    def edit(name, current, value):
        return Edit(selector="button.border", subject="button.border", property=name, current=current, value=value)

    async def rendered(body, work):
        (workspace / "index.html").write_text(f"<!doctype html><style>{SHEET}</style>{body}")
        async with engine.render("index.html", Viewport(800, 480), CaptureArguments()) as page:
            return await work(page)

    found, stand_in = edit("line-height", "24px", "12px"), edit("padding-top", "16px", "10px")
    placement, wrong = Placement(edit=found, stand_in=stand_in, source=Source()), BODY.replace("py-2.5", "py-4")
    expected = await rendered(wrong, lambda page: expectations(page, {1: placement}))
    assert await rendered(wrong, lambda page: missing_edits(page, expected)) == {1: "undelivered"}
    assert await rendered(BODY, lambda page: missing_edits(page, expected)) == {}
