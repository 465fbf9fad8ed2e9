"""Lost declarations that are no plain fill or distance. The right patch is the declaration as it was designed."""

from urllib.parse import quote

import pytest

from tests.repair.conftest import spoiled

pytestmark = pytest.mark.anyio
HILLS = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 240"><path fill="#bfe3f2" d="M0 0h960v240H0z"/>
<circle cx="760" cy="70" r="44" fill="#f7d154"/><path fill="#7a8fa6" d="M0 200 170 50l150 120 130-90 200 160H0z"/>
<path fill="#3d7a4f" d="M0 240c200-90 380-20 560-70s300-10 400 10v60z"/></svg>"""
LODGE = """<!doctype html><meta charset="utf-8"><style>
body { margin: 0; font: 16px/24px Arial, sans-serif; color: #1f2937; background: #fff }
.hero { position: relative; height: 240px; background: url("HILLS") center / cover }
.shade { position: absolute; inset: 0; background-color: #102030; opacity: 0.5; }
.rooms { padding: 8px 40px 16px; background-color: #e7efe9; }
h1 { margin: 0; font-size: 56px; line-height: 72px }
h1 span { background-image: linear-gradient(90deg, #c2410c, #1d4ed8); background-clip: text; color: transparent }
.note { width: 400px; margin: 16px 40px; padding: 12px; background: #fff; border: 2px solid #1f2937; }
nav { margin: 0 40px 83px }
a { color: inherit; text-decoration: none; }
i { display: inline-block; vertical-align: top; width: 40px; line-height: 24px; font-style: normal; font-size: 36px; }
i::before { content: "\\25A0" }
h2 { margin: 0 40px; font-size: 20px; margin-bottom: 10px; }
p { margin: 0 40px }
</style><div class="hero"><div class="shade"></div></div>
<section class="rooms"><h1>Sleep under <span>quiet mountains</span></h1>Twelve rooms with a view</section>
<div class="note">Breakfast is served until ten</div>
<nav><i></i><a href="#"><b>Directions</b></a></nav>
<h2>Walks from the door</h2><p>Three marked trails begin behind the boathouse</p>""".replace(
    "HILLS", f"data:image/svg+xml,{quote(HILLS)}"
)


@pytest.fixture(scope="module")
async def lodge(bakery):
    return await bakery.draw("lodge.png", LODGE)


@pytest.mark.parametrize(
    ("selector", "designed", "built"),
    [
        (".shade", "opacity: 0.5;", ""),
        (".rooms", "background-color: #e7efe9;", ""),
        (".note", "border: 2px solid #1f2937;", ""),
        ("a", "text-decoration: none;", ""),
        ("i", "font-size: 36px;", "font-size: 44px;"),
        ("h2", "margin-bottom: 10px;", "margin-bottom: 5px;"),
    ],
    ids=["opacity", "section", "frame", "underline", "glyph", "cut line"],
)
async def test_it_comes_back_as_it_was_designed(bakery, lodge, selector, designed, built):
    result = await bakery.diff(spoiled(designed, built, page=LODGE), lodge)

    assert result.patch_css == f"{selector} {{ {designed} }}"


async def test_an_overlay_gets_its_color_from_the_photograph_under_it(bakery, lodge):
    result = await bakery.diff(spoiled("background-color: #102030;", "", page=LODGE), lodge)

    [repair] = result.repairs
    assert (repair.selector, repair.property) == (".shade", "background-color")
    assert list(bytes.fromhex(repair.proposed[1:])) == pytest.approx([0x10, 0x20, 0x30], abs=2)


async def test_a_bar_that_hides_the_photograph_loses_its_fill(bakery, lodge):
    bar = '<div style="position: absolute; inset: 0 0 auto; height: 60px" class="bar"></div><section'
    page = spoiled("<section", bar, "</style>", ".bar { background-color: #fff }</style>", page=LODGE)

    assert (await bakery.diff(page, lodge)).patch_css == ".bar { background-color: transparent; }"


async def test_letters_that_nothing_paints_are_not_done(bakery, lodge):
    result = await bakery.diff(
        spoiled("background-image: linear-gradient(90deg, #c2410c, #1d4ed8);", "", page=LODGE), lodge
    )

    assert not result.done
    [repair] = result.repairs
    assert (repair.selector, repair.property) == ("h1 span", "background-image")
    assert repair.proposed.startswith(("linear-gradient(90deg", "linear-gradient(to right"))
