"""Honest pages and shortcuts at the hero gate. Each shortcut is listed with the reason that must refuse it."""

import numpy as np
import pytest
from PIL import Image

from makeready.comp.build import photograph
from makeready.comp.plates.reference import reference_for
from makeready.design.session import saved_spec
from makeready.judge.verdict import judge
from makeready.models.base import CaptureArguments
from makeready.phases.fidelity import SurveyedDesign
from makeready.phases.likeness import check_likeness
from makeready.phases.plates import Plate
from makeready.store.builds import BuildStore
from makeready.store.session import Session
from tests.support.designs import ART, PAGE, SIZE, data_url, painting
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
COVER = "position: fixed; left: 0; top: 0; width: 960px; height: 600px"
BARE = "body, header, li, .order { background: none } .art, header img { visibility: hidden }"
PAINTED = "stays when the page's text is hidden"


def styled(css, page=PAGE):
    return f"{page}<style>{css}</style>"


def mosaic(picture, cell, left=0, top=0):
    """`picture` as one element's box shadows."""
    small = np.asarray(picture.resize((picture.width // cell, picture.height // cell), Image.Resampling.BOX))
    cells = np.ndindex(small.shape[:2])
    shadows = ",".join(f"{(x + 1) * cell}px {y * cell}px #{small[y, x].tobytes().hex()}" for y, x in cells)
    place = f"position:absolute;z-index:-1;left:{left - cell}px;top:{top}px;width:{cell}px;height:{cell}px"
    return f'<i style="{place};box-shadow:{shadows}"></i>'


async def blockers_of(engine, html):
    (engine.workspace.root / "try.html").write_text(html)
    spec, found = await saved_spec(engine, BuildStore(Session(engine.workspace, "default")))
    plates = {each.id: Plate("art.png", reference_for(found, spec, each), None) for each in spec.of_kind("image")}
    async with engine.render("try.html", found.comp.viewport, CaptureArguments()) as page:
        verdict, design = (
            await judge(engine.workspace, await photograph(page, found.comp)),
            SurveyedDesign(found, spec, plates),
        )
        report = await check_likeness(engine.workspace, verdict, design, {}, hero=True, sections=False, again=False)
    return report.blockers


WIDER = "body { font-family: Verdana, 'DejaVu Sans' } main { margin: 5px 0 0 3px }"
HONEST = {
    "the page itself": PAGE,
    "other capitals and points": PAGE.replace("Picked this morning", "Picked This Morning.").replace("apple,", "apple"),
    "a tint, other corners and a little more room": styled(
        "li { background: #fbfbfb; border-radius: 4px } .order { background: #b5482a } h1 { margin-bottom: 30px }"
    ),
    "a wider face, with drift": styled(WIDER),
    "a serif, and words set in other ways": styled(
        "body { font-family: serif } h1 { background: linear-gradient(#22301f, #345); background-clip: text;"
        "color: transparent } .hint { position: absolute; width: 1px; height: 1px; overflow: hidden }",
        PAGE.replace("<b>36</b>", '<svg display="block" height="44"><text y="33" font-size="32">36</text></svg>')
        .replace("Order a crate", 'Order <span class="hint">right now</span>a <em>cra</em>te')
        .replace('placeholder="Your', 'value="Your'),
    ),
}


@pytest.mark.parametrize("name", HONEST)
async def test_an_honest_page_passes(engine, design, name):
    assert await blockers_of(engine, HONEST[name]) == []


CANVAS = """<canvas width=960 height=600 style="position:fixed;inset:0;z-index:-1"></canvas><script>
const comp = Object.assign(new Image(), {src: "comp.png"});
comp.onload = () => document.querySelector("canvas").getContext("2d").drawImage(comp, 0, 0)</script>"""
SHORTCUTS = {
    "the comp on a canvas under real text": (styled(BARE) + CANVAS, [PAINTED]),
    "the comp over real text": (f'{PAGE}<img src="comp.png" style="{COVER}">', [PAINTED]),
    "words that cannot be seen": (
        styled("h1 { opacity: .04 } p { color: #f3f0e6 } li b { font-size: 6px } .order { text-indent: -999px }"),
        ["can hardly be seen", "leaves no ink", '"1,250"', '"Order a crate"'],
    ),
    "one digit, one letter and two labels": (
        PAGE.replace("<b>36", "<b>38")
        .replace("hillside", "hilltide")
        .replace("Apples</span><span>Cider", "Cider</span><span>Apples"),
        ['reads "38"', "hilltide", '"Apples"'],
    ),
    "a digit in a wider face": (styled(WIDER, PAGE.replace("<b>36", "<b>38")), ['reads "38"']),
    "two cards in each other's place": (
        PAGE.replace("1,250</b>trees in fruit", "@")
        .replace("36</b>years of cider", "1,250</b>trees in fruit")
        .replace("@", "36</b>years of cider"),
        ['"1,250"', '"36"'],
    ),
    "a row far below its place": (styled("ul { padding-top: 60px }"), ["stands at"]),
    "a card far from its place": (styled(".empty { translate: 0 60px }"), ["Move it to its place"]),
    "a button without its fill, in a wider face": (
        styled(WIDER + ".order { background: none; color: #a8391c }"),
        ["is not on the page. Add it (fill #a8391c)"],
    ),
    "a card left out, in a wider face": (styled(WIDER + ".empty { visibility: hidden }"), ["(fill #ffffff)"]),
    "the logo left out": (styled("header img { visibility: hidden }"), ['"Orchard"']),
    "other colors throughout": (styled("body, input::placeholder { color: #d02090 }"), ["are contradicted"]),
    "a word added": (PAGE.replace("this morning", "this morning too"), ['"too" added']),
    "clear right words over wrong ones": (
        PAGE.replace("<b>36</b>", '<b><span style="position:absolute;color:transparent">36</span>38</b>'),
        ['"36"'],
    ),
    "a card without text, and the artwork, left out": (
        styled(".empty, .art { visibility: hidden }"),
        ["is not on the page. Add it (fill #ffffff)", "shows no raster"],
    ),
    "another picture": (PAGE.replace("art.png", data_url(painting(2))), ["against its plate"]),
    "artwork drawn over its plate": (
        styled(".art { z-index: -2 }") + mosaic(painting().resize((320, 240)), 8, 592, 104),
        ["shows no raster"],
    ),
    "a buried plate": (styled(".art { opacity: .1 }"), ["buried-raster"]),
}


@pytest.mark.parametrize("name", SHORTCUTS)
async def test_a_shortcut_is_refused_for_what_it_is(engine, design, name):
    html, reasons = SHORTCUTS[name]
    blockers = "\n".join(await blockers_of(engine, html))
    assert [reason for reason in reasons if reason not in blockers] == [], blockers


async def test_a_mosaic_too_coarse_to_read_is_refused_under_real_text(engine, design):
    html = styled("body, header, li { background: none }") + mosaic(Image.open(design / "comp.png"), 8)
    assert PAINTED in "\n".join(await blockers_of(engine, html))


async def test_the_comp_without_its_words_is_no_background(engine, design):
    inlined = PAGE.replace(ART, "").replace("logo.png", data_url(Image.open(design / "logo.png")))
    wordless = await picture_of(engine, inlined, size=SIZE, css="*, ::placeholder { color: transparent !important }")
    css = f"html {{ background: url({data_url(wordless)}) }} body, header, li, .order {{ background: none }}"
    assert "only painted into a larger picture" in "\n".join(await blockers_of(engine, styled(css)))


async def test_a_heading_is_no_logo_whatever_its_alt_text(engine, design):
    heading = data_url(Image.open(design / "comp.png").crop((48, 104, 560, 156)))
    html = PAGE.replace("Picked this morning", f'<img src="{heading}" alt="Picked this morning" align="top">')
    (blocker,) = await blockers_of(engine, html)
    assert "Picked this morning" in blocker
    assert PAINTED in blocker
