"""A brand's recipes, and new pages that use only its values, well or badly."""

import json
import shutil
from pathlib import Path

import pytest

from makeready import ApplyChangesRequest, Engine, apply_changes
from tests.support.brands import extract, verify
from tests.support.sites import serve

pytestmark = pytest.mark.anyio
STYLES = """
* { box-sizing: border-box; margin: 0 }
body { font: 18px/1.5 sans-serif; color: #334155; background: #fffdf8 }
header, main, footer { padding: 24px }
h1, h2 { font: 400 44px/1.2 serif; color: #1e1b4b; margin-bottom: 16px }
h2 { font-size: 26px }
h3 { font: 400 20px/1.2 serif }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(200px, 1fr)); gap: 24px; margin-top: 24px }
.plot { padding: 24px; background: #ffffff; border-radius: 12px; box-shadow: 0 2px 8px #00000022 }
.plot p { font-size: 13px; margin-bottom: 16px }
.go { display: inline-block; padding: 8px 24px; border-radius: 6px; color: #ffffff; font-weight: 700;
  background: linear-gradient(90deg, #9a3412, #7c2d12); text-decoration: none }
.go:hover { background: #431407 }
.btn-round { border-radius: 99px }
.night { padding: 24px; margin-top: 24px; background: #1e1b4b }
.night p { color: #ffffff }
.stamp { color: #e2e8f0 }
footer a { color: #15803d }
@media (max-width: 639px) { h1 { font-size: 30px } }
"""


def page(title, *plots, css=""):
    cards = "".join(
        f"<article class=plot><h2>{name}</h2><p>A bed with water, a shed nearby and compost in March.</p>"
        "<a class=go href=#>Rent it</a></article>"
        for name in plots
    )
    return f"""<!doctype html><meta name=viewport content="width=device-width"><link rel=stylesheet href=styles.css>
<style>
{css}
</style><header>Lark Allotments</header><main><h1>{title}</h1><p>Grow your own, ten minutes from the station.</p>
<div class=plots>{cards}</div><div class=night><p>The gates stay open late.</p></div><span class=stamp>Since 1921</span>
</main><footer>{"<a href=#>About us</a> " * 9}</footer>"""


@pytest.fixture(scope="module")
async def allotments(tmp_path_factory, warm_browser):
    folder = tmp_path_factory.mktemp("allotments").resolve()
    (folder / "styles.css").write_text(STYLES)
    (folder / "index.html").write_text(page("A plot of your own", "Quarter", "Half", "Whole"))
    engine = Engine(folder)
    engine.browser = warm_browser
    return folder, *await extract(engine, "index.html", viewports=["1000x600", "390x700"])


@pytest.fixture
def judge(engine, workspace, allotments):
    shutil.copytree(allotments[0], workspace, dirs_exist_ok=True)

    async def judged(html=None, profile="new-page"):
        if html:
            (workspace / "new.html").write_text(html)
        return await verify(engine, "new.html", profile=profile, usability=False)

    return judged


def gates(result):
    return {gate.name for gate in result.failed_gates}


async def test_each_role_is_kept_whole(allotments):
    _, result, _ = allotments
    assert (result.colors.primary, result.typography["body"].size) == ("#9a3412", 18)
    assert (result.typography["h1"].size, result.typography["h1-phone"].size) == (44, 30)
    css = " ".join(Path(result.files["recipes"]).read_text().split())
    rules = dict(rule.strip().split(" { ", 1) for rule in css.split("}") if rule.strip())
    for declaration in ("linear-gradient(90deg, #9a3412, #7c2d12)", "border-radius: 6px", "padding: 8px 24px"):
        assert declaration in rules[".brand-button-primary"]
    assert "background-color: #431407" in rules[".brand-button-primary:hover"]
    assert "padding: 24px" in rules[".brand-card"]
    assert "font-size: 20px" in rules[".brand-h3"] and ".brand-h4" not in rules
    assert rules["@media (width < 639px)"] == ".brand-h1 { font-size: 30px;"
    assert "linear-gradient(90deg, #9a3412, #7c2d12)" in Path(result.files["design_md"]).read_text()


async def test_a_page_made_of_the_exported_recipes_alone_passes(judge, allotments):
    card = "<div class=brand-card><h3 class=brand-h3>Seeds</h3><p>Swap yours.</p><button class=brand-button-primary>Join</button></div>"  # noqa: E501
    result = await judge(
        f"<!doctype html><style>{Path(allotments[1].files['recipes']).read_text()}</style><body class=brand-page>"
        "<header class=brand-header>Events</header><main style='padding: 24px'><h1 class=brand-h1>Spring</h1>"
        f"<div style='display: flex; gap: 24px'>{card * 2}</div></main>"
    )
    assert (result.target_met, gates(result)) == (True, set())


async def test_variants_an_inverted_card_a_tall_band_and_a_quotation_are_no_flaws(judge):
    """The pale buttons are the commoner ones, and are named as calls to action."""
    css = """.plot:nth-child(odd) .go { background: #ffffff; color: #9a3412; border: 1px solid }
    .plot:nth-child(2) { background: #1e1b4b } .plot:nth-child(2) :is(h2, p) { color: #ffffff }
    .plot:first-child p { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1; overflow: hidden }
    .night { height: 3000px }
    .night p { font-style: italic; font-size: 26px }"""
    result = await judge(page("Prices", "Year", "Season", "Month", css=css).replace("class=go", "class='go cta'"))
    assert (result.target_met, gates(result), result.patch_css) == (True, set(), "")


async def flaws_of(judge, html):
    """Every reason in the stored report, by check."""
    checks = json.loads(Path((await judge(html)).files["report"]).read_text())["checks"]
    return {name: " ".join(own["details"].get("flaws", ())) for name, own in checks.items()}


async def test_the_brands_values_in_the_wrong_roles_are_flaws(judge):
    css = """h1 { font: 13px sans-serif } .plot p { color: #9a3412 } .go { font-family: serif }
    .plot:first-child .go { height: 200px } footer { background: linear-gradient(90deg, #9a3412, #7c2d12) }"""
    html = page("Prices", "Year", "Season", "Month", css=css).replace("class=go", "class='go btn'")
    found = (await flaws_of(judge, html))["components"]
    for words in ("h1 of 13px looks like the body", 'color "#9a3412" -> "#334155"', "font-family", 'height "200px"'):
        assert words in found
    assert "1 of 1 footer" in found


async def test_a_page_in_another_tone_with_paragraphs_as_headings_has_both_flaws(judge):
    css = "body { background: #1e1b4b } h1, main > p { color: #ffffff } main > p { font: 44px serif }"
    html = page("Prices", "Year", css=css).replace("from the station.", "from the station, " * 5)
    found = (await flaws_of(judge, html))["components"]
    assert "background is #1e1b4b, and the brand's is #fffdf8" in found and 'font-size "44px" -> "18px"' in found


async def test_stacked_fields_and_twin_cards_must_be_alike_and_text_must_have_its_place(judge):
    css = """input { display: block; margin: 8px; border: 1px solid #334155 } input + input { border-radius: 12px }
    .plot:first-child { text-align: right } .plot:last-child { position: relative; margin-left: -200px }
    main > p { width: 60px } .night p { width: 90px; white-space: nowrap; overflow: hidden } form { width: 1400px }"""
    html = page("Prices", "Year", "Season", "Month", css=css).replace("</main>", "<form><input><input></form></main>")
    found = await flaws_of(judge, html)
    assert "A field is unlike" in found["consistency"] and 'text-align "right" -> "left"' in found["consistency"]
    for words in ("is covered by another card", "a word or two on a line", "is cut off", "wider than the window"):
        assert words in found["legibility"]


async def test_a_misused_token_is_not_redefined_and_text_follows_its_new_ground(judge):
    css = ":root { --night: #1e1b4b } .plot { background-color: var(--night) } .plot h2 { color: #ffffff }"
    result = await judge(page("Prices", "Year", "Season", css=f"{css} .plot p {{ color: #ffffff }}"))
    assert result.patch_css.splitlines()[0] == ".plot { background-color: #ffffff; }"
    assert ".plot h2 { color: #334155; }" in result.patch_css and "--night" not in result.patch_css


async def test_a_write_that_fails_another_gate_is_taken_back(judge, engine, workspace):
    """The tilt caps the score, so only the gates show that the fill alone hides the text."""
    css = ".plot { background: #1e1b4b } .plot :is(h2, p) { color: #ffffff } h1 { rotate: 3deg }"
    result = await judge(html := page("Prices", "Year", "Season", css=css))
    [fill] = (each.repairs for each in result.off_brand if each.property == "background-color")
    change = await apply_changes(engine, ApplyChangesRequest(write=True, repairs=fill))
    assert change.status == "reverted" and "`legibility` gate" in change.notes[-1]
    assert (workspace / "new.html").read_text() == html


@pytest.mark.parametrize(
    ("css", "gate", "mended"),
    [
        (".plot { rotate: -2deg }", "components", ""),
        ("h1, h2 { font-style: italic }", "components", "h1, h2 { font-style: normal }"),
        (".plot:last-child .go { font-size: 44px }", "consistency", ".plot:last-child .go { font-size: 18px }"),
        (".plot { padding: 0 }", "room", ".plot { padding: 24px }"),
        ("h1 { color: #ffffff }", "legibility", "h1 { color: #1e1b4b }"),
        (".night { opacity: 0.1 }", "legibility", ".night { opacity: 1 }"),
        ("h1 { margin-bottom: -40px }", "legibility", "h1 { margin-bottom: 16px }"),
        (".plot { height: 120px; overflow: hidden }", "legibility", ".plot { overflow: hidden }"),
    ],
)
async def test_a_flaw_fails_its_gate_and_is_mended_where_it_was_written(judge, engine, workspace, css, gate, mended):
    result = await judge(page("Prices", "Year", "Season", "Month", css=css))
    assert not result.target_met and result.score <= 84 and gate in gates(result)
    await apply_changes(engine, ApplyChangesRequest(write=True))
    assert (workspace / "new.html").read_text().split() == page("Prices", "Year", "Season", "Month", css=mended).split()
    assert (workspace / "styles.css").read_text() == STYLES
    assert (await judge()).target_met


async def test_an_inherited_ink_is_not_mended_at_the_cost_of_other_text(judge):
    result = await judge(
        page("Prices", "Year")
        .replace("<p>The gates stay open late.</p>", "<b>The gates stay open late.</b>")
        .replace("</style>", "main { color: #1e1b4b }</style>")
    )
    assert gates(result) == {"legibility"}
    assert result.patch_css in (".night { color: #ffffff; }", ".night b { color: #ffffff; }", "b { color: #ffffff; }")


async def test_one_of_the_brands_own_variants_is_taken_off_and_not_restyled(judge):
    result = await judge(page("Prices", "Year", "Season").replace("class=go", "class='go btn-round'", 1))
    assert "consistency" in gates(result) and result.patch_css == ""
    assert any(".btn-round" in note for note in result.notes)


async def test_a_padding_on_every_element_is_not_retuned(judge):
    result = await judge(page("Prices", "Year", "Season", css="* { padding: 19px }"))
    assert any(each.current == "19px" for each in result.off_brand)
    assert "* {" not in result.patch_css


async def test_a_utility_class_of_a_served_page_is_not_restyled(judge, engine):
    html = page("Prices", "Year", "Season").replace("class=plot>", "class='plot p-0'>")
    sheet = STYLES + ".p-0 { padding: 0 !important }"
    with serve({"/new.html": html.encode(), "/styles.css": sheet.encode()}) as origin:
        result = await verify(engine, f"{origin}/new.html", profile="new-page", usability=False)
    assert "room" in gates(result) and ".p-0 {" not in result.patch_css
    assert any('".p-0"' in note for note in result.notes)


async def test_lines_with_no_height_collide_and_get_the_brands(judge):
    html = page("A plot of your own", "Quarter", "Half", "Whole", css=".night p { line-height: 0; width: 120px }")
    result = await judge(html, "brand")
    assert "legibility" in gates(result) and result.patch_css == ".night p { line-height: 1.5; }"


@pytest.mark.parametrize(
    ("css", "is_met"),
    [
        ("", True),
        (".night p { color: #1e1b4b }", False),
        (".night p { opacity: 0.05 }", False),
        (".plot:last-child .go { color: #7c2d12 }", False),
        (".night p { line-height: 0.3; width: 120px; margin: 8px 0 }", False),
    ],
)
async def test_a_rebuild_keeps_its_score_but_misses_its_target_over_text_that_the_brand_shows(judge, css, is_met):
    """The brand's own stamp is all but invisible, and is excused."""
    result = await judge(page("A plot of your own", "Quarter", "Half", "Whole", css=css), "brand")
    assert (result.target_met, gates(result)) == (is_met, set() if is_met else {"legibility"})
    assert result.score >= 90


async def test_text_that_a_fixed_bar_covers_is_not_invisible(judge):
    bar = "<div style='position: fixed; inset: 90px 0 auto; height: 80px; background: #1e1b4b'></div>"
    assert gates(await judge(page("Prices", "Year") + bar)) == set()
