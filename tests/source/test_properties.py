"""The readers of CSS and source maps take any text, and a write followed by an undo is no change."""

import json
from urllib.parse import quote

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from makeready.css.values import decimal, number_and_unit, unit_of
from makeready.models.base import CaptureArguments
from makeready.models.offers import Offer, Placement
from makeready.source.maps import load_map
from makeready.source.outline import components, outline
from makeready.source.plans import plan_repairs, undo_last, write_plan
from makeready.source.project import Project
from makeready.source.shorthands import rewritten
from makeready.store.changes import ChangeStore
from makeready.store.session import Session
from makeready.store.workspace import Workspace
from tests.support.edits import edit
from tests.support.properties import QUICK, scrambled

VALUE_PIECES = (
    "1px",
    "0",
    " ",
    "/",
    ",",
    "(",
    ")",
    "calc(",
    "var(--a)",
    "red",
    "#12",
    "rgb(",
    "bold",
    "*",
    '"',
    "\\",
    "/*",
    "*/",
    "url(",
)
VALUES = scrambled(*VALUE_PIECES)
SHEETS = scrambled(*VALUE_PIECES, "a", "{", "}", "top:", ";", "!important", "//", "#{", "@include ", "&amp;", most=14)
SHORTHANDS = [
    ("margin", "margin-left"), ("gap", "row-gap"), ("border", "border-color"), ("border-top", "border-top-width"),
    ("background", "background-color"), ("font", "font-weight"), ("font", "line-height"), ("font", "font-family"),
]  # fmt: skip


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("sources"))


@QUICK
@given(SHEETS, st.sampled_from(["css", "scss", "attribute"]))
def test_an_outline_of_any_text_points_into_that_text(text, syntax):
    for block in outline(text, syntax=syntax).walk():
        assert 0 <= block.start <= block.end <= len(text)
        for each in block.declarations:
            assert block.start <= each.start < each.value_start <= each.end <= block.end
            assert text[each.value_start :].startswith(each.value)


@QUICK
@given(VALUES)
def test_the_components_of_any_value_are_in_order_and_apart(value):
    spans = components(value)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(start < end <= len(value) for start, end in spans)


@QUICK
@given(st.sampled_from(SHORTHANDS), VALUES)
def test_any_shorthand_takes_the_new_value_or_is_left_alone(names, written):
    after = rewritten(names[0], written, names[1], "77px")
    assert after is None or "77px" in after


@QUICK
@given(st.integers(-(10**7), 10**7), st.sampled_from(["px", "rem", "em", "%", ""]))
def test_a_number_is_read_as_it_was_written(parts, unit):
    assert number_and_unit(decimal(parts / 10**4) + unit) == (parts / 10**4, unit)


@QUICK
@given(st.sampled_from([("2rem", 10), ("2em", 20), ("50%", 0.8), ("40px", 1), ("auto", 1)]), st.integers(1, 2000))
def test_a_length_is_written_in_the_authors_unit(authored, length):
    """Each authored value comes to 40 px or, with a root size of 10 px, to 20."""
    text, pixels_a_unit = authored
    number, _ = number_and_unit(unit_of(text, 40, "width", em=20, rem=10).write(length))
    assert number * pixels_a_unit == pytest.approx(length, abs=0.01)


@QUICK
@given(scrambled("calc(var(--a) * ", "1", "1.2.3", "0", ")", "em", "%", "e", most=4))
@example("calc(var(--a) * 1.2.3)")
def test_any_authored_value_gives_a_unit_to_write_in(authored):
    written = unit_of(authored, 40, "width", em=16, rem=16).write(24)
    assert any(each.isdigit() for each in written)


@QUICK
@given(
    scrambled("AAAA", "AACA", "AADA", "ACAA", "g", "////////////C", "A", ",", ";"),
    st.sampled_from([["a.scss"], [None], [1], "a", None]),
)
def test_any_source_map_leads_to_a_place_or_nowhere(folder, mappings, sources):
    url = "data:," + quote(json.dumps({"sources": sources, "mappings": mappings}))
    found = load_map(url, folder.root, Project(folder))
    if segment := found and found.segment(0, 99):
        assert 0 <= segment[1] < len(sources)
        assert all(0 <= number < 2**40 for number in segment[2:])


@settings(QUICK, max_examples=40)
@given(
    st.sampled_from(
        [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")]
    ),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.lists(st.sampled_from(["/* été: 1px; */", "a { top: 1px }", "\n", ".é::after { content: '€}' }"]), max_size=4),
)
def test_a_write_changes_one_value_and_undo_restores_every_byte(folder, form, newline, others):
    def saved(value):
        text = "".join([form[0], *others, f"h1 {{\n\tmargin: {value};\n}}", *others])
        return text.replace("\n", newline).encode(form[1])

    path, store = folder.root / "mon thème.css", ChangeStore(Session(folder, "default"))
    path.write_bytes(saved("1px"))
    file = Project(folder).read(path)
    (at,) = next(block.declarations for block in file.blocks if block.prelude == "h1")
    spots = [file.spot("change", at.start, at.end)]
    placed = Placement(edit=edit("h1", "margin-top", "2px"), source=file.source(at.start), spots=spots)
    assert placed.source.line == others.count("\n") + 2
    offer = Offer(tool="comp_diff", target="", viewport="", capture=CaptureArguments(), placements=[placed])
    write_plan(folder, store, plan_repairs(folder, store, offer, None))
    assert path.read_bytes() == saved("2px 1px 1px")
    undo_last(folder, store)
    assert path.read_bytes() == saved("1px")
