"""Worded claims about one page, each true or false by a look at its source."""

import pytest

from makeready import Engine
from makeready.models.base import CaptureArguments
from makeready.models.goal import GoalSpec
from makeready.models.perception_step import PerceptionStepRequest
from makeready.perception.checks import judge
from makeready.perception.colors import GRAYS, HUES, color_goal
from makeready.perception.goals import goal_of
from makeready.perception.measure import open_scorer
from makeready.perception.rubric import assertions_of
from makeready.perception.wording import compile_words
from tests.perception.pages import DASHBOARD, DASHBOARD_WORDS, LANDING

pytestmark = pytest.mark.anyio

TRUE = [
    DASHBOARD_WORDS, "220px sidebar", "sidebar 224px wide", "dark sidebar with links", "search box in the header",
    "three cards with rounded corners, 24px padding", "cards with 20px padding", "no shadows", "24px gap",
    "blue pill button", 'a button labelled "Add a sailing"', "#2a66ee button", "light text on a dark background",
    "serif headline", "38px bold headline", "sans-serif body text", "14-16px text", "blue links", "blue accent",
    "no footer or table", "not light", "relaxed spacing", "8px spacing unit", "full-height sidebar", "no hero",
    "left-aligned text", "minimal", "heading size >= 24px", "button below the cards", "vertical nav",
    "three features side by side", "four menu items stacked", "the sidebar is about 200px wide", "a solid button",
    'the "Add a sailing" button is blue', "search on the right of the header", "sidebar to the left of the cards",
    "a transparent header", "links to Tides, Crew and Fuel", "no download button", "normal letter spacing",
]  # fmt: skip
FALSE = [
    "light theme", "right sidebar", "225px sidebar", "no sidebar", "4-column grid", "single column", "two cards",
    "cards with 19px padding", "square cards", "cards with shadows", "29px gap", "red button", "#7c3aed button",
    'a button labelled "Cancel"', "dark text", "sans-serif headline", "39px headline", "monospace text",
    "breadcrumbs in the sidebar", "a footer", "a table", "a chart", "images", "tight spacing", "colorful",
    "centered headline", "uppercase links", "sticky header", "monochrome", "a form", "underlined headings",
    "button above the cards", "gradient background", "horizontal sidebar", "four features side by side",
    "five menu items", "cards are stacked", "the sidebar is about 300px wide", 'the "Cancel" button is blue',
    "search on the left of the header", "the sidebar is to the right of the cards", "a transparent sidebar",
    "links to Tides and Cargo", "a download button", "a login page", "wide letter spacing", "a 2x2 grid",
]  # fmt: skip


TRUE_OF_LANDING = [
    "a hero with a photo behind the text", "the active menu item is red", "alternating image and text rows",
    "a green section below the hero", "a striped table with two columns", "the table has three rows",
    "a form with an email field", 'a "Keep me posted" checkbox', "social icons in the footer", "a copyright line",
    "a testimonial", "a blue Join button",
]  # fmt: skip
FALSE_OF_LANDING = [
    "the hero has no image", "the active menu item is green", "a red section", "a table with three columns",
    "the table has four rows", "a phone field", 'a "Remember me" checkbox', "social icons in the header",
    "a gray Join button",
]  # fmt: skip


async def view_of(html, warm_browser, folder):
    engine = Engine(folder)
    engine.browser = warm_browser
    (engine.workspace.root / "index.html").write_text(html)
    goal = await goal_of(engine.workspace, PerceptionStepRequest(target="", goal="dark", viewport="1200x700"))
    async with open_scorer(engine, goal, "index.html", CaptureArguments()) as scorer:
        look = scorer.first
        return look.view


@pytest.fixture(scope="module")
async def views(warm_browser, tmp_path_factory):
    return [await view_of(html, warm_browser, tmp_path_factory.mktemp("page")) for html in (DASHBOARD, LANDING)]


@pytest.mark.parametrize("words", TRUE + FALSE + TRUE_OF_LANDING + FALSE_OF_LANDING)
async def test_a_claim_holds_only_if_it_is_true(views, words):
    view = views[words not in TRUE + FALSE]
    spec, strange = compile_words(words)
    outcomes = {claim.text: judge(view, claim) for claim in assertions_of(spec)}
    assert outcomes and not strange
    failed = {text: each.found for text, each in outcomes.items() if not each.holds}
    assert bool(failed) == (words in FALSE + FALSE_OF_LANDING), failed or list(outcomes)


WITHOUT_EFFECT = """<!doctype html><style>
body { margin: 0; font: 16px Arial }
a { text-decoration: underline transparent }
table { border-collapse: collapse; border-radius: 12px; border: 1px solid } tr { padding: 24px } td { padding: 0 }
main { display: grid }
.shop { display: flex; justify-content: space-between } .shop p { margin: 8px; height: 60px; border: 1px solid }
.filters { width: 200px } .goods { width: 500px } .goods p { height: 120px }
</style><main><p>Read <a href="#1">the timetable</a></p><p>Boats leave hourly</p></main>
<table><tr><td>North<td>9:00<tr><td>South<td>9:30<tr><td>East<td>10:00</table>
<div class="shop"><div class="filters"><p>Price<p>Size<p>Brand</div><div class="goods"><p>Mug<p>Jug<p>Cup</div></div>"""


async def test_what_is_declared_and_does_not_show_does_not_hold(warm_browser, tmp_path):
    view = await view_of(WITHOUT_EFFECT, warm_browser, tmp_path)
    for name, aspect, false, true in [
        ("links", "underline", "yes", "none"),
        ("table rows", "padding", "24px", "none"),
        ("table", "radius", "12px", "none"),
        ("main", "type", "grid", "stack"),
        ("filters", "side", "right", "left"),
        ("products", "side", "left", "right"),
    ]:
        specs = (GoalSpec.model_validate({"components": [{"name": name, aspect: each}]}) for each in (false, true))
        assert [judge(view, assertions_of(each)[-1]).holds for each in specs] == [False, True], name


@pytest.mark.parametrize(
    ("words", "admitted", "refused"),
    [
        ("dark", "#1a1a2e", "#8a8a8a"), ("light gray", "#f5f7fb", "#ffffff"), ("white", "#fdfdfd", "#e5e5e5"),
        ("navy", "#112e51", "#2563eb"), ("teal", "#1abb9c", "#2563eb"), ("light blue", "#dbeafe", "#1e3a8a"),
        ("black", "#212529", "#112e51"), ("dark (#1a1a2e or similar)", "#1d1d33", "#0b3d1a"),
        ("tomato", "#ff6347", "#b91c1c"), ("oklch(0.63 0.26 29)", "#ff0000", "#ff8800"),
    ],
)  # fmt: skip
def test_color_words(words, admitted, refused):
    goal = color_goal(words)
    assert [goal.admits(tuple(bytes.fromhex(each[1:]))) for each in (admitted, refused)] == [True, False]


@pytest.mark.parametrize(
    "name", [*HUES, *GRAYS, "dark", "light", "dark green", "light blue", "light gray", "dark gray"]
)
def test_the_color_that_a_fix_writes_is_one_that_the_goal_admits(name):
    goal = color_goal(name)
    assert goal.admits(tuple(bytes.fromhex(goal.usual[1:])))
