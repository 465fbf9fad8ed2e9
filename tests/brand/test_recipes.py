"""A brand's recipes, and new pages that use only its values, well or badly."""

import json
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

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


async def test_a_heading_under_the_top_bar_is_covered_and_gets_no_ink(judge):
    """The heading's line runs from 99px to 152px, so a part of it shows."""
    bar = "<div style='position: fixed; inset: 0 0 auto; height: 135px; background: #1e1b4b'></div>"
    result = await judge(page("Prices", "Year").replace("Lark Allotments", "<br>") + bar)
    assert ['"Prices" is covered by the bar' in gate.reason for gate in result.failed_gates] == [True]
    assert result.patch_css == ""


async def test_the_brands_faint_label_excuses_no_paragraph_and_one_rule_mends_them_all(judge):
    html = page("Prices", "Year", "Season", css=".copy { color: #e2e8f0 }").replace("<p>A", "<p class=copy>A")
    result = await judge(html.replace("<p>Grow", "<p class=copy>Grow").replace(".copy {", "p.copy {"))
    assert (gates(result), result.patch_css) == ({"legibility"}, "p.copy { color: #334155; }")


async def test_a_grid_class_gets_no_ink_and_a_band_no_gutters(judge):
    css = "main { padding: 0 } .col-6 { color: #fffdf8 }"
    html = page("Prices", css=css).replace(
        "<h1>Prices</h1>", "<h1>Prices</h1><div class=col-6><b>Open all year</b></div>"
    )
    result = await judge(html)
    assert gates(result) == {"legibility", "room"}
    assert ".col-6 {" not in result.patch_css and "main {" not in result.patch_css


async def test_a_new_rule_stays_out_of_a_templates_sheet(judge, engine, workspace):
    (workspace / "styles.css").write_text(sheet := "/*! Allotment theme, MIT */" + STYLES)
    html = page("Prices", "Year", css="h3 { margin: 0 }")
    await judge(
        html.replace("<p>The gates stay open late.</p>", "<b>The gates stay open late.</b>").replace(
            "night>", "dusk style='background: #334155; padding: 24px'>"
        )
    )
    await apply_changes(engine, ApplyChangesRequest(write=True))
    assert (workspace / "styles.css").read_text() == sheet and "color: #" in (workspace / "new.html").read_text()


MISFITS = """<img src=square.png><svg viewBox="0 0 24 24"><circle cx=12 cy=12 r=9 /></svg>
<form><label for=a>Name</label><input id=a><label for=b>Town</label><input id=b></form>
<p>You may still <a class=go href=#>rent a plot</a> for the rest of this year, if you write to us.</p></main>"""


@pytest.mark.parametrize("is_spoiled", [True, False])
async def test_mistakes_of_layout_fail_and_their_sound_twins_do_not(judge, workspace, is_spoiled):
    Image.new("RGB", (80, 80), "#9a3412").save(workspace / "square.png")
    css = """img { width: 200px; height: 100px } form { width: 330px } input { width: 200px }
    p .go { padding: 12px 24px } .plots { display: block } .plot { width: 280px; margin-bottom: 24px }"""
    sound = """img { object-fit: cover } svg { width: 200px } label { display: block } ul { list-style: none }
    p .go { padding: 4px 24px } .plot { margin-inline: auto }"""
    html = page("Prices", "Year", "Season", "Month", css=css + sound * (not is_spoiled)).replace("</main>", MISFITS)
    found = await flaws_of(judge, html.replace("</header>", "<nav><ul><li><a href=#>Plots</a></ul></nav></header>"))
    reasons = ("stretched", "no size", "bullet", "wrapped away", "middle of a sentence", "in a stack")
    assert [each for each in reasons if (each in found["components"]) != is_spoiled] == []


async def test_exports_suit_the_canvas_and_an_ink_for_dark_bands_fails_on_it(engine, workspace):
    """On white, #22bbee has a contrast of 2.2, #a0a0a8 of 2.6 and #ffdd44 of 1.3."""
    head = """<!doctype html><meta name=viewport content="width=device-width"><style>
    body { font: 16px sans-serif; color: #222222; margin: 24px } h2 { font: 24px serif } a { color: #0055aa }
    section { background: #102040; padding: 24px } .sky { color: #22bbee } p.muted { color: #a0a0a8 }
    footer a { color: #ffdd44 } button { font: 700 16px sans-serif; background: #0055aa; color: #fff; border: 0 }
    .menu { font: 12px/3 sans-serif; text-transform: uppercase } @media (min-width: 600px) { .menu { display: none } }
    </style>"""
    (workspace / "index.html").write_text(
        f"""{head}<button class=menu>Menu</button><button class=menu>Search</button><h1>Ferries</h1>
        <section><h2 class=sky>Crossings</h2></section><p class=muted>{"Boats leave on the hour. " * 9}</p>
        <button>Book</button><footer>Harbor Ferries <a href=#>Terms</a> <a href=#>Privacy</a></footer>"""
    )
    result, _ = await extract(engine, "index.html", viewports=["1000x600", "390x700"])
    css = Path(result.files["recipes"]).read_text()
    inks = dict(re.findall(r"\.brand-([\w-]+) \{[^}]*? color: (#\w+)", css))
    assert {inks[name] for name in ("page", "h2", "body", "footer")} == {result.colors.ink} == {"#222222"}
    assert inks["link"] == result.colors.link == "#0055aa" and "@media" not in css
    (workspace / "new.html").write_text(f"{head}<h2 class=sky>Fares</h2><p>Children go free.</p>")
    assert "legibility" in gates(await verify(engine, "new.html", profile="new-page", usability=False))


async def test_text_that_scrolls_out_from_under_a_fixed_bar_is_not_lost(judge):
    bar = "<div style='position: fixed; inset: 90px 0 auto; height: 80px; background: #1e1b4b'></div>"
    assert gates(await judge(page("Prices", "Year") + bar)) == set()
