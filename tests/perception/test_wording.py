import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from makeready import Engine, MakereadyError
from makeready.models.perception_step import PerceptionStepRequest
from makeready.perception.goals import goal_of
from makeready.perception.rubric import assertions_of
from makeready.perception.vocabulary import TERMS
from makeready.perception.wording import compile_words
from tests.perception.pages import CARD_WORDS, DASHBOARD_WORDS

pytestmark = pytest.mark.anyio


def compiled(words):
    spec, strange = compile_words(words)
    return {each.text for each in assertions_of(spec)}, strange


@pytest.mark.parametrize(
    ("words", "claims"),
    [
        (DASHBOARD_WORDS, {"page: color dark", "grid: 3 across", "sidebar: at the left", "header: present",
                           "navigation in sidebar: present", "breadcrumbs in header: present"}),
        (CARD_WORDS, {"card: present", "card: minimal palette", "card: corner radius rounded", "card: shadow subtle",
                      "card: padding 16px", "page: face sans-serif"}),
        ("Big, bold headline", {"headline: font size large", "headline: weight bold"}),
        ("no sidebar or footer", {"no sidebar", "no footer"}),
        ("no sidebar, a footer", {"no sidebar", "footer: present"}),
        ("header without a search box", {"header: present", "no search in header"}),
        ("the buttons are not red", {"buttons: present", "buttons: not color red"}),
        ("cards without shadows", {"cards: present", "cards: shadow none"}),
        ("white on black", {"body text: text color white", "page: color black"}),
        ("Grey colour scheme; sidebar on the right", {"page: color grey", "sidebar: at the right"}),
        ("24px padding in the cards", {"cards: padding 24px", "cards: present"}),
        ("it doesn't have a footer", {"no footer"}),
        ("a navigation sidebar instead of tabs", {"sidebar: present", "navigation in sidebar: present", "no tabs"}),
        ("sidebar on left, 250px wide", {"sidebar: at the left", "sidebar: width 250px"}),
        ("blue theme", {"primary: color blue"}),
        ("yellow and pink accents", {"accents: color yellow", "accents: color pink"}),
        ("footer on a dark background", {"footer: present", "footer: color dark"}),
        ("cards on a gray background", {"cards: present", "page: color gray"}),
        ("headings in Georgia", {"headings: face Georgia"}),
        ("a header with a logo and a table", {"header: present", "logo in header: present", "table: present"}),
        ("At the top of the page is a search box", {"search: at the top"}),
        ("Below the hero, a table", {"hero: present", "table: present", "table: below the hero"}),
        ("links sit on the left of the navbar", {"links in header: at the left"}),
        ("a photo to the left of the form", {"image: present", "image: left of the form", "form: present"}),
        ("a chart with a button under it", {"chart: present", "button: present", "button: below the chart"}),
        ("the button in the hero is black", {"button in hero: present", "button in hero: color black"}),
        ("the header and footer are dark", {"header: present", "header: color dark", "footer: present",
                                            "footer: color dark"}),
        ("each card has an icon, a title and a price", {"card: present", "icon in card: present",
                                                        "heading in card: present", "price in card: present"}),
        ("the sidebar is 240px wide, dark", {"sidebar: present", "sidebar: width 240px", "sidebar: color dark"}),
        ("the color of the footer is navy", {"footer: present", "footer: color navy"}),
        ("cards with 16px of padding", {"cards: present", "cards: padding 16px"}),
        ("three plans side by side", {"pricing cards: 3 across"}),
        ("at least six products in a 3x2 grid", {"items in grid: >= 6 of them", "grid: 3x2 across"}),
        ("a table of orders", {"table: present"}),
        ("name, email and phone fields", {"input: for name", "input: for email", "inputs: for phone"}),
        ("a red Pay button", {'button: says "Pay"', 'button "Pay": color red'}),
        ("links to Home and Our Story", {"links: present", 'links: says "Home"', 'links: says "Our Story"'}),
        ("no download button", {'no button "download"'}),
        ("dark text on white", {"body text: text color dark", "page: color white"}),
        ("features with icons", {"items: present", "icons in item: present"}),
        ("Reviews and Maps links", {"links: present", 'links: says "Reviews"', 'links: says "Maps"'}),
        ("Inter for headings", {"headings: face Inter"}),
        ("a link to Notifications", {'link: says "Notifications"'}),
        ("a Dark Mode toggle", {'toggle: says "Dark Mode"'}),
        ("a card titled Recent Alerts", {'card: says "Recent Alerts"'}),
        ("Dark Theme With Left Sidebar", {"page: color dark", "sidebar: at the left"}),
        ("a page with a Header and a Chart", {"header: present", "chart: present"}),
        ("links with a blue background", {"links: background blue"}),
        ("a sidebar with white labels", {"sidebar: present", "body text in sidebar: text color white"}),
        ("filters on the left", {'"filters": at the left'}),
        ("a quote with a gray background", {"quote: present", "quote: background gray"}),
        ("code in white boxes", {"code: present", "code: background white"}),
        ("no login form", {"no password field"}),
    ],
)  # fmt: skip
def test_words_compile_in_full(words, claims):
    assert compiled(words) == (claims, [])


@pytest.mark.parametrize(
    ("words", "claims", "strange"),
    [
        ("dark theme, playful café vibe", {"page: color dark"}, ["playful café vibe"]),
        ("a wobbly footer", {"footer: present"}, ["wobbly"]),
        ("a purple unicorn", set(), ["purple unicorn"]),
        ("no annoying banners", set(), ["no annoying banners"]),
        ("blue shadow", set(), ["blue shadow"]),
        ("a dashboard with padding", set(), ["padding"]),
        ("a footer, links turn blue on hover", {"footer: present"}, ["links turn blue on hover"]),
        ("the footer dwarfs the header", set(), ["footer dwarfs the header"]),
        ("the mascot is drawn in blue", set(), ["mascot", "blue"]),
        ("reports on the left", set(), ["reports", "left"]),
        ("six sailings", set(), ["six sailings"]),
        ("links to profile, notifications and billing", {"links: present"}, ["profile", "notifications", "billing"]),
        ("a sidebar with Reviews, Maps and Alerts", {"sidebar: present"}, ["Reviews, Maps and Alerts"]),
        ("a sidebar with alerts, maps and billing", {"sidebar: present"}, ["alerts", "maps", "billing"]),
        ("a link to the gallery, a footer", {"link: present", "footer: present"}, ["gallery"]),
        ("a toggle for notifications", {"toggle: present"}, ["notifications"]),
        ("a chart of reviews", {"chart: present"}, ["reviews"]),
        ("a photo of a white table", {"image: present"}, ["white table"]),
        ("the Black Friday banner is red", {"banner: present", "banner: color red"}, ["Black Friday"]),
        ("a button that says show map", set(), ["button that says show map"]),
        ("notification settings page", set(), ["notification settings page"]),
        ("a dark mode toggle", set(), ["dark mode toggle"]),
        ("a photo editor", set(), ["photo editor"]),
        ("a table or a chart", set(), ["table", "chart"]),
        ("links: profile, alerts, billing", {"links: present"}, ["profile", "alerts", "billing"]),
        ("a title says Back to the Map", set(), ["title says Back to the Map"]),
        ("maybe a sidebar", set(), ["maybe a sidebar"]),
    ],
)
def test_what_is_not_understood_is_listed(words, claims, strange):
    assert compiled(words) == (claims, strange)


@settings(max_examples=400, deadline=None)
@given(st.lists(st.sampled_from([*map(" ".join, TERMS), ",", ".", "12px", "3", "#12345", "2 columns"]), max_size=8))
def test_any_words_compile_and_a_strange_one_is_never_dropped(terms):
    for place in (0, len(terms) // 2, len(terms)):
        assert "zorp" in " ".join(compiled(" ".join([*terms[:place], "zorp", *terms[place:]]))[1])


SPEC = {
    "layout": {"type": "grid", "columns": 3, "regions": ["header", "left sidebar"]},
    "colors": {"background": "dark", "primary": "#2563eb"},
    "typography": {"family": "mono", "scale": "compact"},
    "spacing": {"density": "relaxed", "unit": 8},
    "components": [
        {"name": "data cards", "location": "main", "required": True},
        {"name": "chart", "required": False},
        {"name": "café menu", "selector": "#menu", "sticky": True},
    ],
}
SPEC_AS_YAML = """target_spec:
  layout: {type: grid, columns: 3, regions: [header, left sidebar]}
  colors: {background: dark, primary: "#2563eb"}
  typography: {family: mono, scale: compact}
  spacing: {density: relaxed, unit: 8}
  components:
    - {name: data cards, location: main, required: true}
    - {name: chart, required: false}
    - {name: café menu, selector: "#menu", sticky: True}
"""


async def goal_from(workspace, spec):
    return await goal_of(Engine(workspace), PerceptionStepRequest(target="", goal_spec=spec))


async def test_a_spec_means_the_same_as_an_object_or_a_file(workspace):
    (workspace / "my goal.json").write_text(json.dumps(SPEC, ensure_ascii=False), encoding="utf-8-sig")
    (workspace / "goal.yml").write_text(SPEC_AS_YAML, encoding="utf-8-sig", newline="\r\n")
    goal = await goal_from(workspace, SPEC)
    assert {each.dimension for each in goal.assertions} == {"layout", "colors", "typography", "spacing", "components"}
    assert len(goal.assertions) == 14
    for other in ("my goal.json", "goal.yml", json.dumps(SPEC)):
        assert (await goal_from(workspace, other)).assertions == goal.assertions


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("colours: {background: dark}", "`colours` is not a field"),
        ("colors:\n  background: #1a1a2e", "put a color in quotes"),
        ("colors: {background: moody}", "colors.background 'moody' is not understood"),
        ("layout: {type: spiral}", "one of grid, flex, stack"),
        ("components: [{name: logo, location: attic}]", "'attic' is not a region"),
        ("- dark", "must be an object"),
        ("colors: {background: dark\nlayout: 3", "not valid JSON or YAML on line 2"),
        ("colors: {}", "asserts nothing"),
    ],
)
async def test_a_bad_spec_names_its_fault(workspace, text, message):
    (workspace / "goal.yaml").write_text(text)
    with pytest.raises(MakereadyError, match=message):
        await goal_from(workspace, "goal.yaml")
