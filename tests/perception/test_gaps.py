"""A loop verifies only what it measured, and only a page that people can use."""

import pytest

from makeready import MakereadyError
from makeready.calls.recheck import recheck
from makeready.models.goal import GoalSpec
from makeready.models.perception_step import RecheckRequest
from makeready.perception.accounting import account_for
from makeready.perception.rubric import assertions_of
from makeready.perception.scoring import verdict_of
from tests.perception.pages import CARD_WORDS, DASHBOARD_WORDS
from tests.support.clients import call

pytestmark = pytest.mark.anyio
WORDS = "three pricing cards, generous spacing, highlighted middle card, readable on a phone"
PRICING = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<style>
body { margin: 0; font: 11px/1.5 Arial; color: #aaa }
.plans { display: flex; gap: 32px; padding: 40px }
.plan { flex: none; width: 224px; padding: 32px; border: 1px solid #ddd; border-radius: 8px }
.plan a { display: block; padding: 12px; background: #1d4ed8; color: #fff }
</style>
<section class="plans">
<div class="plan"><h2>Basic</h2><p>$9 a month</p><a href="#1">Choose Basic</a></div>
<div class="plan"><h2>Pro</h2><p>$29 a month</p><a href="#2">Choose Pro</a></div>
<div class="plan"><h2>Team</h2><p>$99 a month</p><a href="#3">Choose Team</a></div>
</section>"""


@pytest.mark.parametrize(
    ("words", "listed"),
    [
        (WORDS, ["highlighted", "middle card", "readable on a phone"]),
        ("a header, a single column on a phone", ["a single column on a phone"]),
        ("three cards of equal height, the left card is blue", ["equal height", "left card is blue"]),
        ("a table of orders", ["orders"]),
        ("blue or green buttons", ["blue", "green buttons"]),
        ("a settings page with links to Notifications and Billing", []),
        ("account settings with a form", []),
        ("no sidebar or footer, and the logo in the middle of the header", []),
        ("a left sidebar on the left, about 250px wide", []),
        (DASHBOARD_WORDS, []),
        (CARD_WORDS, []),
    ],
)
def test_every_word_is_scored_or_listed(words, listed):
    spec, found = account_for(words)
    assert found == listed
    assert "card: at the center" not in {each.text for each in assertions_of(spec)}


def test_an_obstacle_keeps_a_loop_from_converging_and_clearing_one_is_progress():
    assert verdict_of([1, 1], [["a"], ["a"]]) == "continue"
    assert verdict_of([1, 1, 1], [["a"], ["a"], ["a"]]) == "stalled"
    assert verdict_of([1, 1, 1], [["a", "b"], ["a", "b"], ["b"]]) == "continue"
    assert verdict_of([1, 1], [["a"], []]) == "converged"


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ({"stands_out": "loudly"}, "first, middle, last"),
        ({"hover": {"sparkle": "yes"}}, "hover takes"),
        ({"nth": "0"}, "no place"),
        ({"min_contrast": "high"}, "write a number"),
        ({"order": ["Basic"]}, "two entries"),
        ({"viewports": ["phone"]}, "not a size"),
    ],
)
def test_a_bad_value_names_what_it_should_be(part, message):
    with pytest.raises(MakereadyError, match=message):
        assertions_of(GoalSpec(components=[{"name": "cards", **part}]))


async def test_three_like_cards_in_small_gray_type_converge_only_when_they_are_mended(workspace, engine, connect):
    page = workspace / "index.html"
    page.write_text(PRICING)
    async with connect(workspace) as client:

        async def step(**arguments):
            return await call(client, "perception_step", target="index.html", **arguments)

        first, second = await step(goal=WORDS), await step()
        assert (second["aggregate"], second["status"]) == (1, "continue") and "`gaps`" in second["next"]
        assert [each["kind"] for each in first["usability"]] == ["overflow", "contrast", "text-size"]
        spec = first["goal_spec"]
        assert spec.pop("gaps") == first["not_understood"]
        spec["components"][0]["stands_out"] = "middle"
        spec |= {"viewports": ["390x844"], "colors": {"min_contrast": 4.5}, "typography": {"min_size": "14px"}}
        steps = [await step(goal_spec=spec)]
        while steps[-1]["status"] == "continue":
            if steps[-1].get("patch_css"):
                assert (await call(client, "apply_changes", write=True))["status"] == "written"
            steps.append(await step())
    assert (steps[-1]["status"], steps[-1]["aggregate"]) == ("converged", 1)
    assert all(each in page.read_text() for each in ("flex-wrap: wrap", "14px", "2px solid #1d4ed8"))
    page.write_text(page.read_text() + "<style>@media (width < 360px) { .plans { width: 500px } }</style>")
    assert "scroll sideways" in (await recheck(engine, RecheckRequest())).components[0].reasons[0]


async def test_a_waived_gap_is_named_when_the_loop_is_done(step):
    spec = {"components": ["heading"], "gaps": ["jaunty"]}
    assert (await step("<h1>Hello</h1><h2>There</h2>", goal_spec=spec)).not_understood == ["jaunty"]
    await step(goal_spec=spec | {"gaps": [], "waived": ["jaunty"]})
    done = await step()
    assert (done.status, done.waived) == ("converged", ["jaunty"]) and "waived" in done.next


async def test_order_hover_and_standing_out_are_measured(step):
    css = """<style>.plan:last-child { background: #eef2ff } .plan:hover { box-shadow: 0 8px 24px #0006 }
    @media (max-width: 500px) { .plans { flex-direction: column } }</style>"""
    cards = {"name": "cards", "selector": ".plan"}
    holding = [
        cards | {"order": ["Basic", "Pro", "Team"], "stands_out": "last", "hover": {"shadow": "yes"}},
        cards | {"columns": 1, "viewports": ["390x844"]},
        cards | {"nth": 2, "label": "Pro", "hover": True, "shadow": "none"},
    ]
    failing = [
        cards | {"order": ["Team", "Basic"], "stands_out": "middle"},
        {"name": "button", "hover": {"color": "red"}},
    ]
    spec = {"layout": {"order": ["Basic", "$99"]}, "components": holding + failing}
    result = await step(PRICING + css, goal_spec=spec, viewport="1100x500")
    assert {(each.expected.partition(": ")[2], each.found) for each in result.discrepancies} == {
        ('in the order "Team", "Basic"', '"Basic" before "Team"'),
        ("one stands out: middle", "number 3 differs in fill"),
        ("color red", "#1d4ed8"),
    }
    assert ".plan a:hover { background-color:" in result.patch_css


async def test_a_fix_invents_no_content(step):
    result = await step(PRICING, goal='a section, a sidebar, a "Contact us" button')
    assert [each.expected for each in result.discrepancies] == ["sidebar: present", 'button: says "Contact us"']
    assert [each.markup for each in result.fixes] == [None, None] and "real content" in result.fixes[0].instruction
