import pytest

from makeready import CompDiffRequest, comp_diff
from makeready.browser.glyphs import advice
from tests.browser.pages import html
from tests.support.pictures import picture_of

# Hieroglyphs from Unicode 16, for which systems have no font.
UNKNOWN = "&#x13460;&#x13461;&#x13462;"
PAGE = (
    "<h1>Our shop</h1><p>Fresh bread every day, from seven in the morning</p><button>{}</button> <button>More</button>"
)
STYLE = "button { padding: 10px 24px; border: 0; background: navy; color: white; font-size: 20px }"


@pytest.mark.parametrize(
    ("characters", "fonts", "packages"),
    [
        ("日の。", "Noto Sans CJK", "fonts-noto-cjk"),
        ("ก", "Noto Sans Thai", "fonts-noto-core"),
        ("한🚀", "Noto Sans CJK and Noto Color Emoji", "fonts-noto-cjk fonts-noto-color-emoji"),
    ],
)
def test_the_font_to_install_is_named(characters, fonts, packages):
    assert f"Install {fonts} where the browser runs (on Debian: apt-get install {packages})" in advice([*characters])


@pytest.mark.anyio
async def test_boxes_get_a_note_and_no_repair(engine, workspace):
    (await picture_of(engine, html(PAGE.format("WWWW"), STYLE), size=(500, 300))).save(workspace / "comp.png")
    (workspace / "index.html").write_text(html(PAGE.format(UNKNOWN), STYLE))
    result = await comp_diff(engine, CompDiffRequest(comp="comp.png", target="index.html", viewport="500x300"))
    assert (result.repairs, result.done) == ([], False)
    assert result.notes[0].startswith("Glyphs are missing")
    assert "Install the font" in result.next


@pytest.mark.anyio
async def test_text_that_is_drawn_or_hidden_gets_no_note(shoot, site):
    _, notes = await shoot(site({"/": html(f"<p>Привет, κόσμε → €5 &#xe900;</p><p hidden>{UNKNOWN}</p>")}))
    assert notes == ""


@pytest.mark.anyio
async def test_a_comp_with_the_same_boxes_elsewhere_is_repaired_as_usual(engine, workspace):
    page = PAGE.format(UNKNOWN)
    (await picture_of(engine, html(page, STYLE + "h1 { margin: 40px 0 }"), size=(500, 300))).save(
        workspace / "comp.png"
    )
    (workspace / "index.html").write_text(html(page, STYLE + "h1 { margin: 20px 0 }"))
    result = await comp_diff(engine, CompDiffRequest(comp="comp.png", target="index.html", viewport="500x300"))
    assert [(each.selector, each.proposed.split()[0]) for each in result.repairs] == [("h1", "40px")]
