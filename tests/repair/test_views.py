"""Comps as designers hand them over: another renderer's, one component's, and several views of one page."""

import re

import pytest
from PIL import Image

from makeready import ApplyChangesRequest, MakereadyError, apply_changes
from tests.repair.conftest import BAKERY, SIZE, spoiled
from tests.repair.test_structure import styled
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
PHONE = (390, 600)
# The cards lie below a header of 65, 48 of padding, a heading of 67, a lead of 72, a button of 44 and a margin of 40.
FIRST_CARD = (40, 336, 317, 482)


@pytest.fixture(scope="module")
async def export(bakery):
    large = await picture_of(bakery.engine, BAKERY, size=SIZE, scale=4, css="* { text-rendering: geometricPrecision }")
    large.resize(SIZE, Image.HAMMING).save(bakery.engine.workspace.root / "export.png")
    return "export.png"


async def test_another_renderers_type_is_no_difference(bakery, export):
    result = await bakery.diff(BAKERY, export)

    assert (result.done, result.differences, result.repairs) == (True, [], [])


async def test_two_pixels_are_a_difference_in_another_renderers_picture(bakery, export):
    result = await bakery.diff(spoiled("margin: 0 0 12px", "margin: 0 0 14px"), export)

    assert result.patch_css == "h1 { margin-bottom: 12px; }"


@pytest.fixture(scope="module")
def card(bakery):
    root = bakery.engine.workspace.root
    Image.open(root / "comp@2x.png").crop([2 * edge for edge in FIRST_CARD]).save(root / "card.png")
    return "card.png"


async def test_a_component_is_found_below_the_fold_and_repaired_from_its_own_corner(bakery, card):
    page = spoiled("margin-top: 40px", "margin-top: 900px", "font-size: 32px", "font-size: 26px")
    result = await bakery.diff(page, card)

    assert (result.selector, result.pixel_ratio) == (".card:first-child", 2)
    assert result.patch_css == ".card b { font-size: 32px; }"


async def test_a_component_is_found_under_the_words_that_another_element_lays_over_it(bakery):
    design = styled(
        "body { position: relative } nav { position: absolute; top: 20px; right: 40px }",
        spoiled("<nav><a>Breads</a><a>Pastries</a><a>Opening hours</a></nav>\n</header>", "</header>"),
    ).replace("<main>", "<nav><a>Breads and rolls</a><a>Pastries and cakes</a><a>Opening hours</a></nav><main>")
    whole = await picture_of(bakery.engine, design, size=SIZE, scale=2)
    whole.crop((0, 0, 1920, 130)).save(bakery.engine.workspace.root / "bar@2x.png")
    moved = design.replace("<header>", '<div style="height: 200px"></div><header>').replace("top: 20px", "top: 220px")
    result = await bakery.diff(moved, "bar@2x.png")

    assert (result.selector, result.differences) == ("header", [])


async def test_two_equal_components_get_a_question(bakery, card):
    result = await bakery.diff(spoiled("<b>12</b><span>kinds of flour", "<b>48</b><span>hours of proofing"), card)

    assert not result.done
    assert '".card:first-child" or ".card:nth-child(2)"?' in result.next


@pytest.mark.parametrize(
    ("page", "selector", "message"),
    [
        (BAKERY, ".card", "matches 3 elements"),
        (BAKERY, ".plan", "matches nothing"),
        (BAKERY, "..card", "not a valid"),
        ("<h1>Closed today</h1>", None, "No element of"),
    ],
    ids=["many", "none", "invalid", "not on the page"],
)
async def test_a_component_that_cannot_be_told_is_an_error(bakery, card, page, selector, message):
    with pytest.raises(MakereadyError, match=message):
        await bakery.diff(page, card, selector=selector, pixel_ratio=2)


async def test_an_edit_that_only_the_desktop_wants_goes_under_the_projects_breakpoint(bakery):
    wide = "@media (min-width: 700px) { .logo { letter-spacing: 1px } h1 { font-size: 44px } }"
    design = styled(wide, spoiled("font-size: 44px", "font-size: 30px"))
    page = spoiled(" h1 { font-size: 44px }", "", "gap: 24px", "gap: 12px", page=design)
    views = [{"comp": await bakery.draw("phone.png", design, size=PHONE), "viewport": "390x600"}]
    result = await bakery.diff(page, await bakery.draw("desktop.png", design), other_views=views)

    assert set(result.patch_css.splitlines()) == {
        "@media (min-width: 700px) { h1 { font-size: 44px; } }",
        ".cards { gap: 24px; }",
    }
    assert [(each.viewport, each.overall_after) for each in result.views] == [("960x600", 1), ("390x600", 1)]


@pytest.mark.parametrize(
    ("base", "own", "missing"),
    [
        ("font-size: 30px", "@media (min-width: 700px) { .logo { letter-spacing: 1px } ", "h1 { font-size: 44px } "),
        ("font-size: 44px", "@media (max-width: 699px) { .logo { letter-spacing: 1px } ", "h1 { font-size: 30px } "),
    ],
    ids=["mobile first", "desktop first"],
)
async def test_a_wrong_base_value_that_the_other_screen_needs_moves_into_the_sheets_own_query(
    bakery, base, own, missing
):
    design = styled(f"{own}{missing}}}", spoiled("font-size: 44px", base))
    page = spoiled(missing, "", base, missing[5:-3], page=design)
    views = [{"comp": await bakery.draw("way-phone.png", design, size=PHONE), "viewport": "390x600"}]
    result = await bakery.diff(page, await bakery.draw("way.png", design), other_views=views, session=base[-4:])
    await apply_changes(bakery.engine, ApplyChangesRequest(write=True, session=base[-4:]))
    after = (bakery.engine.workspace.root / "page.html").read_text()

    assert all(each.current != each.proposed for each in result.repairs)
    assert re.sub(r"[\s;]", "", after) == re.sub(r"[\s;]", "", design)


async def test_an_edit_that_the_phones_own_rule_overrides_gets_no_query(bakery):
    design = styled("@media (max-width: 699px) { h1 { font-size: 28px } .cards { gap: 8px } }")
    page = spoiled("font-size: 44px", "font-size: 36px", "gap: 24px", "gap: 12px", page=design)
    views = [{"comp": await bakery.draw("own-phone.png", design, size=PHONE), "viewport": "390x600"}]
    await bakery.diff(page, await bakery.draw("own.png", design), other_views=views, session="own")
    await apply_changes(bakery.engine, ApplyChangesRequest(write=True, session="own"))

    assert (bakery.engine.workspace.root / "page.html").read_text() == design


async def test_a_sheet_without_breakpoints_gets_one(bakery):
    design = styled("@media (max-width: 767px) { h1 { font-size: 30px } .card b { font-size: 24px } }")
    page = spoiled("font-size: 32px", "font-size: 24px")
    views = [{"comp": await bakery.draw("one-phone.png", design, size=PHONE), "viewport": "390x600"}]
    result = await bakery.diff(page, await bakery.draw("one.png", design), other_views=views)

    assert len(set(re.findall("@media [^{]*", result.patch_css))) == 1
    assert [await bakery.wrong_after(page, result.patch_css, design, size=each) for each in (SIZE, PHONE)] == [0, 0]


async def test_a_base_edit_that_a_query_overrides_in_the_first_view_is_confirmed(bakery):
    design = styled(
        "@media (min-width: 700px) { h1 { font-size: 44px } }", spoiled("font-size: 44px", "font-size: 30px")
    )
    page = spoiled("h1 { font-size: 44px }", ".logo { color: var(--ink) }", "size: 30px", "size: 36px", page=design)
    views = [{"comp": await bakery.draw("small.png", design, size=PHONE), "viewport": "390x600"}]
    await bakery.diff(page, await bakery.draw("large.png", design), other_views=views, session="both")
    result = await apply_changes(bakery.engine, ApplyChangesRequest(write=True, session="both"))

    assert (result.status, len(result.repairs), result.gain.differences[1]) == ("written", 2, 0)


async def test_a_phones_edit_goes_into_the_base_rule_though_the_first_view_has_another(bakery):
    design = styled("@media (min-width: 700px) { .card { padding: 28px } }")
    views = [{"comp": await bakery.draw("small-cards.png", design, size=PHONE), "viewport": "390x600"}]
    page, comp = spoiled("padding: 20px", "padding: 8px", page=design), await bakery.draw("large-cards.png", design)
    await bakery.diff(page, comp, other_views=views, session="base")
    await apply_changes(bakery.engine, ApplyChangesRequest(write=True, session="base"))

    assert (bakery.engine.workspace.root / "page.html").read_text() == design


async def test_a_fault_that_two_views_share_is_listed_for_both_and_repaired_once(bakery):
    views = [{"comp": await bakery.draw("narrow.png", size=PHONE), "viewport": "390x600"}]
    result = await bakery.diff(spoiled("nav a { color: var(--muted)", "nav a { color: #2050c0"), other_views=views)

    assert [(each.kind, each.view) for each in result.differences] == [("text-color", 1), ("text-color", 2)]
    assert [each.repairs for each in result.differences] == [[1], [1]]
    assert [each.elements.total - each.elements.matching for each in result.views] == [3, 3]


async def test_a_patch_for_a_base_rule_does_not_beat_the_phones_rule(bakery):
    design = styled("@media (max-width: 600px) { h1 { font-size: 28px } }")
    page = spoiled("font-size: 44px", "font-size: 38px", page=design)
    result = await bakery.diff(page)

    assert await bakery.wrong_after(page, result.patch_css, design) == 0
    assert await bakery.wrong_after(page, result.patch_css, design, size=PHONE) == 0


async def test_a_dark_comp_and_a_hovered_one_get_rules_of_their_own(bakery):
    dark = await bakery.draw("dark.png", styled("header { background: #c8d4e0 }"))
    hovered = await bakery.draw("hovered.png", styled(".button { background: #3a1e7a }"))
    views = [{"comp": dark, "color_scheme": "dark"}, {"comp": hovered, "steps": ["hover .button"]}]
    result = await bakery.diff(BAKERY, other_views=views)

    assert sorted(result.patch_css.splitlines(), reverse=True) == [
        "@media (prefers-color-scheme: dark) { header { background-color: #c8d4e0; } }",
        ".button:hover { background-color: #3a1e7a; }",
    ]
    assert [each.view for each in result.differences] == [2, 3]


async def test_a_rule_in_a_container_query_is_edited_there(bakery):
    query = "main { container-type: inline-size } @container (min-width: 700px) { h1 { font-size: 38px } }"
    result = await bakery.diff(styled(f"{query} @container (max-width: 699px) {{ h1 {{ font-size: 20px }} }}"))

    assert result.patch_css == "@container (min-width: 700px) { h1 { font-size: 44px; } }"


async def test_a_rule_in_a_shadow_tree_is_tried_there_and_left_out_of_the_patch(bakery):
    tree = (
        '<template shadowrootmode="open"><style>i { font: 700 18px/33px Arial }</style><i>Crumb Bakery</i></template>'
    )
    result = await bakery.diff(spoiled('<span class="logo">Crumb Bakery</span>', f"<x-logo>{tree}</x-logo>"))

    assert ("i", "font-size", "22px") in [(each.selector, each.property, each.proposed) for each in result.repairs]
    assert "font-size" not in result.patch_css


async def test_words_that_one_view_corrects_are_corrected_in_the_other_too(bakery):
    heading = re.search(r"<h1>(.*?)</h1>", BAKERY)[1]
    hidden = "@media (max-width: 699px) { h1 { color: transparent; font-size: 44px } }"
    design = styled(hidden)
    views = [{"comp": await bakery.draw("said-phone.png", design, size=PHONE), "viewport": "390x600"}]
    page = spoiled(heading, heading.replace("sunrise", "anyone-is-awake-again"), page=design)
    result = await bakery.diff(page, await bakery.draw("said.png", design), other_views=views)

    assert [(each.property, each.proposed) for each in result.repairs] == [("text", heading)]
    assert [each.overall_after for each in result.views] == [1, 1]
