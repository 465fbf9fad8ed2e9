"""The primary color, and what belongs to a brand, on frozen observations."""

import pytest

from makeready.brand.roles import primary_votes
from makeready.brand.tokens import name_tokens
from makeready.brand.verify import Verification
from makeready.models.brand import Brand
from makeready.models.observation import Accent, Declared
from tests.support.brands import component, observation, style

TEAL, STOCK, RED = "#0f766e", "#0d6efd", "#dc3545"


def accents(*rows):
    return [Accent(source=source, value=color, count=count) for source, color, count in rows]


@pytest.mark.parametrize(
    ("rows", "primary"),
    [
        ([("text", "#000000", 500), ("fill", "#ffffff", 90), ("link", TEAL, 1)], TEAL),
        ([("variable", STOCK, 1), ("declared-button", STOCK, 1), ("button", TEAL, 1)], TEAL),
        ([("variable", STOCK, 1), ("declared-button", TEAL, 1), ("link", RED, 1)], TEAL),
        ([("variable", TEAL, 1), ("link", TEAL, 2), ("fill", RED, 40)], TEAL),
        ([("logo", "#10776f", 1), ("link", TEAL, 1), ("button", RED, 1)], TEAL),
        ([("primary-button", "#111111", 3), ("text", RED, 2)], "#111111"),
        ([("text", "#000000", 500), ("border", RED, 1)], None),
    ],
)
def test_the_primary_is_a_real_member_with_real_support(rows, primary):
    assert next(iter(primary_votes(accents(*rows), "#ffffff")), None) == primary


def page(primary=TEAL, face="Fern", **fields):
    plain = {
        "colors": {"primary": primary, "canvas": "#ffffff", "ink": "#000000"},
        "accents": accents(("primary-button", primary, 1)),
        "text_colors": {"#000000": 9},
        "fills": {primary: 1},
        "type": [style("body", face, 16)],
    }
    return observation(**plain | fields)


def judged(home, target, **declared):
    tokens = name_tokens([home], home.colors)
    names = {"id": "", "name": "", "url": "", "extracted_at": "", "palette": []}
    brand = Brand(**names, colors=home.colors, tokens=tokens, declared=Declared(**declared), captures=[home])
    return Verification(brand, target, "new-page").assessment()


def gates(report):
    return [gate.name for gate in report.failed_gates]


def test_a_small_page_need_not_use_everything():
    home = page(radii={"4px": 3}, spacing={"8px": 5}, components=[component("button")])
    report = judged(home, page("#000000", accents=[], fills={}))
    assert (report.score, report.verdict, report.coverage) == (100, "on-brand", 1)
    assert report.checks["shape"].status == "unused"


def test_a_page_with_no_text_cannot_pass():
    assert judged(page(), page(type=[])).verdict != "on-brand"


def test_a_value_counts_as_shown_declared_in_another_role_or_not_at_all():
    texts = {"#000000": 16, "#b45309": 4, TEAL: 1, "#ff00ff": 9}
    report = judged(page(), page(text_colors=texts), text_colors=["#b45309"])
    assert report.checks["color"].score == round(50 + 50 * (4 + 2 * 0.9 + 0.6) / 10)
    assert "#ff00ff" in report.checks["color"].evidence


def test_a_frameworks_declared_colors_do_not_let_another_theme_pass():
    assert gates(judged(page(), page(STOCK), fills=[STOCK])) == ["primary-color"]


def test_recolored_buttons_fail_though_the_links_keep_the_primary():
    target = page(accents=accents(("link", TEAL, 60), ("button", "#7c3aed", 1)))
    assert gates(judged(page(), target)) == ["primary-color"]


def test_a_page_led_by_a_status_color_keeps_the_primary_that_it_declares():
    target = page(RED, accents=accents(("declared-button", TEAL, 1), ("button", RED, 4)))
    assert judged(page(), target, fills=[RED]).verdict == "on-brand"


def test_a_declared_face_is_still_not_the_body_face():
    assert gates(judged(page(), page(face="Mono"), families=["Mono"])) == ["body-face"]


def test_stock_themes_are_told_apart_by_their_navigation():
    def site(*menu, fill="#212529"):
        return page(STOCK, menu=menu, components=[component("navigation", background=fill)])

    home = site("Orders", "Stock", "Reports")
    assert judged(home, site("Orders", "Stock", "Reports", "Prices")).verdict == "on-brand"
    assert gates(judged(home, site("Shop", "About"))) == ["navigation"]
    assert gates(judged(home, site("Orders", "Stock", fill="#f8f9fa"))) == ["navigation"]


def test_the_brands_logo_file_settles_whose_page_it_is():
    logo = [{"kind": "logo", "role": "mark", "source": "logo.png", "sha256": "ours"}]
    assert gates(judged(page(STOCK, menu=["Orders"], assets=logo), page(STOCK, menu=["Help"], assets=logo))) == []


def test_a_component_of_another_build_is_named():
    other = component("button", radius="50%", weight=700, transform="uppercase")
    check = judged(page(components=[component("button")]), page(components=[other])).checks["components"]
    assert check.score == round(100 * 4 / 7) and check.evidence.startswith('radius "50%" -> "4px"')
