"""Seeded faults in our own page. The right repair is the declaration that was spoiled, as it was."""

import numpy as np
import pytest
from PIL import ImageColor

from tests.repair.conftest import BAKERY, spoiled
from tests.repair.goldens import assert_golden

pytestmark = pytest.mark.anyio

# comp, designed, built, kind of difference, selector, property, value
FAULTS = [
    ("comp.png", "padding: 3rem 40px", "padding: 2rem 40px", "moved", "main", "padding", "3rem 40px"),
    ("comp.jpg", "gap: 32px", "gap: 20px", "moved", "nav", "gap", "32px"),
    ("comp@2x.png", "padding: 10px 24px", "padding: 15px 36px", "resized", ".button", "padding", "10px 24px"),
    ("comp.png", "max-width: 480px", "max-width: 380px", "wrapping", ".lead", "max-width", "480px"),
    ("comp.jpg", "font-size: 44px", "font-size: 36px", "font-size", "h1", "font-size", "44px"),
    ("comp.png", "font-weight: 700", "font-weight: 400", "font-weight", ".logo", "font-weight", "700"),
    ("comp.png", "letter-spacing: 1px", "letter-spacing: 2px", "letter-spacing", ".card span", "letter-spacing", "1px"),
    ("comp.png", "line-height: 1.25", "line-height: 1.75", "line-height", "h1", "line-height", "1.25"),
    ("comp.png", "--accent: #b23a1e", "--accent: #1e5ab2", "fill", ":root", "--accent", "#b23a1e"),
    ("comp.jpg", "a { color: var(--muted)", "a { color: #3a8f5a", "text-color", "nav a", "color", "var(--muted)"),
    ("comp.png", "border-radius: 12px", "border-radius: 2px", "radius", ".card", "border-radius", "12px"),
    ("comp.png", "solid #d9d0bf", "solid #5a80d0", "border", ".card", "border-color", "#d9d0bf"),
]


@pytest.mark.parametrize(("comp", "designed", "built", "kind", "selector", "property", "value"), FAULTS)
async def test_one_fault_gives_one_difference_and_its_repair(
    bakery, comp, designed, built, kind, selector, property, value
):
    page = spoiled(designed, built)
    result = await bakery.diff(page, comp)

    [repair] = result.repairs
    # The accent is the button's fill and the numbers' color.
    kinds = [kind, "text-color"] if property == "--accent" else [kind]
    assert [(each.kind, each.repairs) for each in result.differences] == [(each, [1]) for each in kinds]
    assert (repair.selector, repair.property, repair.proposed) == (selector, property, value)
    assert repair.source.file == "page.html"
    assert built in page.splitlines()[repair.source.line - 1]
    assert repair.gain > 0.99
    assert result.elements.matching < result.elements.total == result.elements_after.matching
    assert await bakery.wrong_after(page, result.patch_css) == 0
    assert_golden(f"{selector} {property}", result)


async def test_a_shift_is_told_once_with_its_size_and_what_it_displaced(bakery):
    result = await bakery.diff(spoiled("margin: 0 0 12px", "margin: 0 0 15px"))

    [difference] = result.differences
    assert (difference.kind, difference.selector) == ("moved", "h1")
    assert (difference.comp, difference.page) == ("margin-bottom 12px", "margin-bottom 15px")
    # The lead, the button, three cards with two texts each, and the seal.
    assert difference.displaced == 12


async def test_several_faults_are_undone_in_one_call(bakery):
    page = spoiled(
        "font-size: 32px", "font-size: 26px", "gap: 24px", "gap: 12px", "margin: 0 0 24px", "margin: 0 0 37px",
        "padding: 16px 40px", "padding: 10px 40px", "background: #faf6ee", "background: #e6f0fa",
    )  # fmt: skip
    result = await bakery.diff(page)

    assert len(result.repairs) == 5
    assert [repair.gain for repair in result.repairs] == sorted((each.gain for each in result.repairs), reverse=True)
    assert await bakery.wrong_after(page, result.patch_css) == 0
    assert result.overall < result.overall_after == 1
    assert_golden("several faults", result)


async def test_a_declaration_that_is_absent_is_added_to_the_elements_rule(bakery):
    page = spoiled(" margin-top: 40px;", "", "margin: 0 0 24px", "margin: 0 0 24px; clear: both")
    result = await bakery.diff(page)

    assert [(each.selector, each.property, each.proposed) for each in result.repairs] == [
        (".cards", "margin-top", "40px")
    ]


async def test_text_in_another_face_is_not_faded_into_the_ground(bakery):
    # No face at hand has such slanted, stretched glyphs, as in a generated picture.
    warp = "h1, p, a, b, span, .logo { display: inline-block; transform: scale(1.1, 0.9) skewX(9deg) }"
    design = spoiled("</style>", warp + "h1, p { width: 100% }</style>")
    page = design.replace("scale(1.1, 0.9) skewX(9deg)", "none").replace("--ink: #23201c", "--ink: #8090f0")
    result = await bakery.diff(page, await bakery.draw("drawn.png", design))

    [color] = [each.proposed for each in result.repairs if each.property == "--ink"]
    assert np.abs(np.subtract(ImageColor.getrgb(color), ImageColor.getrgb("#23201c"))).max() < 45


async def test_a_plain_value_gives_way_to_the_variable_that_its_rule_sets_for_each_variant(bakery):
    variants = ".card { --card-padding-x: 20px; --card-padding-y: 20px; --card-hover-padding-x: 0 }"
    variants += ".card:nth-child(2) { --card-padding-x: 8px } .card:nth-child(3) { --card-padding-y: 8px }"
    padding = "padding: var(--card-padding-y) var(--card-padding-x);"
    design = spoiled("padding: 20px;", padding, "</style>", f"{variants}</style>")
    page = design.replace(padding, "padding: 12px;")
    result = await bakery.diff(page, await bakery.draw("variants.png", design))

    assert result.patch_css == f".card {{ {padding} }}"


async def test_a_fixed_line_height_on_several_sizes_becomes_the_ratio_that_it_was(bakery):
    design = spoiled(" line-height: 1.25;", "", "</style>", "h1, .card b, .logo { line-height: 1.2 }</style>")
    page = design.replace("line-height: 1.2 }", "line-height: 26px }")
    result = await bakery.diff(page, await bakery.draw("ratio.png", design))

    assert result.patch_css == "h1, .card b, .logo { line-height: 1.2; }"


async def test_a_missing_shadow_is_fitted(bakery):
    design = spoiled("border-radius: 12px;", "border-radius: 12px; box-shadow: 0 8px 16px rgba(0, 0, 0, 0.3);")
    result = await bakery.diff(BAKERY, await bakery.draw("shadow.png", design))

    assert [(each.kind, each.selector) for each in result.differences] == [("shadow", ".card")]
    assert await bakery.wrong_after(BAKERY, result.patch_css, design) == 0


async def test_a_patch_for_a_shared_rule_spares_what_a_later_rule_holds(bakery):
    layered = "@layer base { h1, .logo, .card b { font-size: 50px } h1 { font-size: 44px } .logo { font-size: 22px } }"
    page = spoiled(
        " font-size: 32px;", "", " font-size: 44px;", "", "font-size: 22px; ", "", "</style>", f"{layered}</style>"
    )
    result = await bakery.diff(page)

    assert result.patch_css == "@layer base { .card b { font-size: 32px; } }"
    assert await bakery.wrong_after(page, result.patch_css) == 0


async def test_an_inline_style_is_overridden_and_traced(bakery):
    page = spoiled("<h1>", '<h1 style="font-size: 38px">')
    result = await bakery.diff(page)

    assert result.patch_css == "h1 { font-size: 44px !important; }"
    assert "<h1 style" in page.splitlines()[result.repairs[0].source.line - 1]


async def test_a_width_that_would_overflow_a_phone_gets_a_limit(bakery):
    design = spoiled(".button { display: inline-block;", ".button { display: inline-block; width: 600px;")
    page = design.replace("width: 600px", "width: 200px")
    result = await bakery.diff(page, await bakery.draw("wide.png", design))

    assert result.patch_css == ".button { width: 600px; max-width: 100%; }"


async def test_a_search_out_of_time_says_so_and_does_no_harm(bakery, monkeypatch):
    def may_go_on(search):
        search.deadline.was_missed |= bool(search.steps)
        return not search.steps

    monkeypatch.setattr("makeready.repair.search.Search.may_go_on", property(may_go_on))
    page = spoiled("font-size: 32px", "font-size: 26px", "background: #faf6ee", "background: #e6f0fa")
    result = await bakery.diff(page)

    assert any("The verdict is whole" in note for note in result.notes)
    assert [each.property for each in result.repairs] == ["background-color"]
    assert "font-size" in [each.kind for each in result.differences if not each.repairs]
    assert await bakery.wrong_after(page, result.patch_css) < await bakery.wrong_after(page, "")
