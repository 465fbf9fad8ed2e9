import numpy as np
import pytest

from makeready.comp.reading import read_lines
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport
from makeready.models.usability import Standard
from makeready.repair.patch import patch_css
from makeready.usability.check import check_usability, open_sweep
from makeready.usability.designed import Shown
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
HOME = Viewport(1440, 900)
HEAD = '<!doctype html><meta name="viewport" content="width=device-width"><style>body { margin: 0; font: 16px/20px Arial }</style>'  # noqa: E501
WORDS = "Words that run on for a good while"


async def checked(engine, html, comps=(), home=HOME):
    (engine.workspace.root / "index.html").write_text(HEAD + html)
    async with open_sweep(engine, "index.html", CaptureArguments(), Standard(), home) as sweep:
        return await check_usability(sweep, comps)


def listed(findings):
    return {(each.problem.kind, each.selector): each.problem.ranges for each in findings}


async def test_each_fault_of_layout_is_named_with_its_widths_and_its_repair_holds(engine):
    html = f"""<style>
    .cards {{ display: flex; gap: 20px }} .card {{ flex: none; width: 380px; height: 40px }}
    @media (max-width: 1024px) {{ .cards {{ display: block }} .card {{ width: auto }} }}
    .short {{ width: 100px; height: 30px; overflow: hidden }}
    .under {{ position: relative }} .over {{ position: absolute; left: 10vw }}
    </style><div class=cards><p class=card>One<p class=card>Two<p class=card>Three</div>
    <p class=short>{WORDS}</p><p class=under>Left label <span class=over>Right label</span></p>"""
    found = await checked(engine, html)
    ranges = listed(found.faults)
    # Three cards and two gaps are 1180 px wide, and one pixel is allowed for.
    [(first, last)] = ranges.pop(("overflow", ".card:last-child"))
    assert first == 1025 and 1175 <= last <= 1178
    assert ranges.pop(("clipped", ".short")) == [(320, 1920)]
    assert [(key, own[0][0]) for key, own in ranges.items()] == [(("overlap", ".under"), 320)]
    assert patch_css(found.faults[0].edits) == ".cards { flex-wrap: wrap; }"
    assert patch_css(found.faults[1].edits) == ".short { height: auto; }"
    assert not (await checked(engine, f"{html}<style>{patch_css(found.edits)}</style>")).faults


async def test_what_is_meant_passes(engine):
    found = await checked(
        engine,
        f"""<style>.cut {{ overflow: hidden; white-space: nowrap }}</style>
        <p class=cut style="width: 90px; text-overflow: ellipsis">{WORDS}</p>
        <p class=cut style="position: absolute; width: 1px; height: 1px; color: #eee">{WORDS}</p>
        <div style="overflow-x: auto"><p style="width: 2000px">{WORDS * 7}</div>
        <div class=cut><p style="translate: 100%">The next slide</div>
        <div class=cut style="height: 0; padding-top: 14px"><a style="display: block; padding: 8px">Closed</a></div>
        <nav style="position: fixed; left: 100%; width: 200px">A closed menu</nav>
        <h1 style="width: 200px; font-size: 40px; line-height: .95">Tight lines of a heading</h1>
        <p>See <a href=#a>this</a> or <a href=#b>that</a>, with a note<sup style="font-size: 9px">123</sup></p>
        <button disabled style="color: #ccc; background: #fff">Sold out</button>
        <div style="position: relative; color: #fff"><i style="position: absolute; inset: 0; background: #123"></i>
        <span style="position: relative">White on a layer that is no ancestor</span></div>
        <p id=sized style="background: #eee">Sized by a script</p>
        <script>(onresize = () => setTimeout(() => sized.style.width = innerWidth + "px", 30))()</script>""",
    )
    assert listed(found.faults) == {}


async def test_links_on_artwork_are_judged_by_the_pixels_behind_them(engine):
    html = """<style>header { height: 200px; background: linear-gradient(90deg, #efe9dc 850px, #10202c 0) }
    nav { display: flex; justify-content: end; gap: 30px; padding: 20px } nav a { color: #fff }
    p { color: #1c2430 }</style><header><nav><a href=#a>Shop</a><a href=#b>Journal</a></nav></header><p>Lanterns"""
    [found] = (await checked(engine, html)).faults
    assert (found.selector, found.problem.ranges) == ("a", [(390, 768)])
    assert "contrast of 1.2 (#ffffff on #efe9dc)" in found.sentence
    assert patch_css(found.edits) == "@media (max-width: 1023px) { nav a { color: #1c2430; } }"

    [found] = (await checked(engine, html.replace("#efe9dc 850px", "#cfc9bc, #efe9dc 850px"))).faults
    dimmed = "header { background-color: rgb(0 0 0 / 0.5); background-blend-mode: darken; }"
    assert patch_css(found.edits) == f"@media (max-width: 1023px) {{ {dimmed} }}"


async def test_a_desktop_layout_is_mended_before_its_text_is_judged_and_the_design_stays(engine):
    html = """<style>body { background: #111 } ul { display: grid; grid-template-columns: 440px 440px 440px;
    height: 60px; margin: 0; padding: 0; list-style: none; background: #eee }
    li + li { border-left: 1px solid; padding-left: 60px }
    </style><ul><li>Adapts to your work<li>Reveals what matters<li>Built for growth</ul>"""
    found = await checked(engine, html)
    assert [each.problem.kind for each in found.faults] == ["overflow"]
    assert all("max-width" in "".join(each.wrappers) or each.value.startswith("min(60px") for each in found.edits)
    assert not (await checked(engine, f"{html}<style>{patch_css(found.edits)}</style>")).faults


async def test_a_phone_needs_text_that_can_be_read_and_targets_that_can_be_hit(engine):
    html = """<style>.terms { font-size: 10px } .pages a { display: block; line-height: 16px }</style>
    <p class=terms>Prices include tax</p><div class=pages><a href=#a>Returns</a><a href=#b>Contact</a></div>"""
    found = await checked(engine, html)
    assert listed(found.faults) == {("text-size", ".terms"): [(320, 390)], ("tap-target", "a"): [(320, 390)]}
    assert [(each.property, each.value) for each in found.edits] == [("font-size", "12px"), ("min-height", "24px")]


async def test_what_the_comp_shows_is_a_note_and_what_the_page_adds_is_not(engine):
    page = "<style>p { margin: 40px } .pale { color: #999 } .own { color: %s }</style>"
    page += "<p class=pale>A pale caption by design</p><p class=own>The story of the orchard</p>"
    comp = np.asarray(await picture_of(engine, HEAD + page % "#111", size=(800, 300)))
    found = await checked(engine, page % "#aaa", [Shown(comp, read_lines(comp, 1))], Viewport(800, 300))
    assert [each.selector for each in found.designed] == [".pale"]
    assert [each.selector for each in found.faults] == [".own"]
