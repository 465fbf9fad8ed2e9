"""Whatever is given as a goal is understood, or refused with a reason."""

import json
from html.parser import HTMLParser

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from makeready import Engine, MakereadyError
from makeready.models.goal import Assertion, Goal, GoalSpec
from makeready.models.perception_step import PerceptionStepRequest
from makeready.perception.aspects import ASPECTS
from makeready.perception.goals import goal_of
from makeready.perception.lengths import span_of
from makeready.perception.stubs import WORDED, stub_for
from makeready.perception.vocabulary import TERMS
from tests.support.properties import ODD, QUICK, scrambled

VALUES = (
    scrambled("dark", "not ", "#1a1a2e", "#12", "rgb(", "1 2 3", ")", "16", "px", "rem", ">=", "left", "0", most=3)
    | st.sampled_from([None, True, 0, -1, 3, 10**400, 1.5, [], {}])
)  # fmt: skip
PARTS = st.builds(
    lambda name, fields: {"name": name, **fields},
    st.sampled_from(["button", "grid", "left sidebar", "3 blue cards", "page", *ODD]),
    st.dictionaries(st.sampled_from([name for name in ASPECTS if name != "label"]), VALUES, max_size=2),
)
FIELDS = [
    (section, name)
    for section in ("layout", "colors", "typography", "spacing")
    for name in GoalSpec.model_fields[section].annotation.model_fields
]
SPECS = st.one_of(
    st.builds(lambda place, value: {place[0]: {place[1]: value}}, st.sampled_from(FIELDS), VALUES),
    st.builds(lambda part: {"components": [part]}, PARTS),
)
NUMBERS = [
    "12px",
    "0",
    "3",
    "#1a1a2e",
    "#12345",
    "rgb(1,2",
    "2 columns",
    "14-16px",
    '"',
    "'Buy'",
    ",",
    "x" * 130,
    f'"{"a" * 130}"',
]
WORDS = st.lists(st.sampled_from([*map(" ".join, TERMS)]) | st.sampled_from(NUMBERS + ODD), max_size=5).map(" ".join)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("goals")


def goal_from(folder, **given):
    """None if it is refused."""
    try:
        # Words and specs await nothing, and an event loop for each example would cost more than the example.
        goal_of(Engine(folder), PerceptionStepRequest(target="", **given)).send(None)
    except StopIteration as done:
        return done.value
    except MakereadyError:
        return None
    pytest.fail("It waited for something")


@QUICK
@given(WORDS)
def test_any_words_make_a_goal_that_can_be_stored_or_are_refused(folder, words):
    if goal := goal_from(folder, goal=words):
        assert goal.assertions
        assert Goal.model_validate_json(goal.model_dump_json()).assertions == goal.assertions


@QUICK
@given(SPECS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.sampled_from(["\n", "\r\n"]))
@example({"components": [{"name": "logo", "selector": None, "location": None}]}, "utf-8", "\n")
def test_any_spec_means_the_same_however_it_is_saved(folder, spec, encoding, newline):
    (folder / "mon été.json").write_text(json.dumps(spec, ensure_ascii=False, indent=1), encoding, newline=newline)
    (folder / "mon été.yaml").write_text(yaml.safe_dump(spec, allow_unicode=True), encoding, newline=newline)
    expected = goal_from(folder, goal_spec=spec)
    for name in ("mon été.json", "mon été.yaml"):
        assert goal_from(folder, goal_spec=name) == expected


@QUICK
@given(
    scrambled(
        "colors",
        "components",
        ": ",
        "dark",
        "- ",
        "\n  ",
        "{",
        "}",
        "[",
        "]",
        "&a ",
        "*a",
        "!!bool ",
        "!!timestamp ",
        "? ",
        "---\n",
        '"\\U99999999"',
        '"\\ud800"',
        "%YAML 9",
    )
)
@example('"\\U99999999"')
def test_any_text_in_a_spec_file_is_read_or_refused(folder, text):
    (folder / "goal.yaml").write_text(text, "utf-8")
    goal = goal_from(folder, goal_spec="goal.yaml")
    assert goal is None or goal.assertions


@QUICK
@given(st.integers(1, 999), st.integers(1, 999), st.sampled_from([("", 1), ("px", 1), (" rem", 16), ("pt", 96 / 72)]))
def test_a_range_admits_its_ends_and_its_aim_and_nothing_beyond(one, other, scale):
    unit, pixels = scale
    span, low, high = span_of("gap", f"{one}-{other}{unit}"), min(one, other) * pixels, max(one, other) * pixels
    assert [span.admits(each) for each in (low - 1, low, high, high + 1)] == [False, True, True, False]
    assert low - 0.05 <= span.aim <= high + 0.05


def tags(markup):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, [name for name, _ in attributes]))
    parser.feed(markup)
    return found


def test_a_comps_words_add_no_tag_or_attribute_to_a_stub():
    for kind in WORDED:
        plain, loud = (
            stub_for(Assertion(dimension="components", text="", kind=kind, aspect="label", value=words))
            for words in ("Buy", '" onload="a()"></textarea><script>%s{}')
        )
        assert tags(loud) == tags(plain) != []
