"""The table of properties agrees with a browser."""

import pytest

from makeready.css.properties import (
    PROPERTIES,
    SHORTHANDS,
    STORED_AS,
    animates_in_place,
    family_of,
    physical,
    property_of,
)

# Each property with a value that is not its initial one.
INHERITS = """(pairs) => pairs.filter(([name, value]) => {
  const parent = document.body.appendChild(document.createElement("div"));
  const child = parent.appendChild(document.createElement("div"));
  const before = getComputedStyle(child).getPropertyValue(name);
  parent.style.setProperty(name, value);
  return getComputedStyle(child).getPropertyValue(name) !== before;
}).map(([name]) => name)"""
LONGHANDS = """(name) => {
  const { style } = document.createElement("div");
  style.setProperty(name, "initial");
  return [...style];
}"""
SAMPLES = {"color": "red", "family": "cursive", "shadow": "1px 1px red", "number": "700", "length": "33px"}


@pytest.fixture
async def tab(warm_browser):
    async with warm_browser.context() as context:
        yield await context.new_page()


@pytest.mark.anyio
async def test_the_browser_knows_every_name_and_keyword(tab):
    said = [(name, word) for row in PROPERTIES.values() for name in (row.name, *row.twins) for word in row.keywords]
    said += [(name, "initial") for row in PROPERTIES.values() for name in (row.name, *row.twins)]
    assert await tab.evaluate("(pairs) => pairs.filter((pair) => !CSS.supports(...pair))", said) == []


@pytest.mark.anyio
async def test_a_shorthand_sets_the_longhands_that_the_table_gives_it(tab):
    for name, parts in SHORTHANDS.items():
        assert {STORED_AS.get(x, x) for x in parts} <= set(map(physical, await tab.evaluate(LONGHANDS, name))), name


@pytest.mark.anyio
async def test_type_and_paint_are_inherited_where_the_table_says_so(tab):
    rows = [x for x in PROPERTIES.values() if x.kind in SAMPLES and (x.inherited or not x.is_layout_length)]
    inherited = await tab.evaluate(INHERITS, [(x.name, SAMPLES[x.kind]) for x in rows])
    assert inherited == [x.name for x in rows if x.inherited]


def test_a_shorthand_a_logical_name_and_a_variable_each_have_a_row():
    assert property_of("padding").role == "padding"
    assert property_of("margin-inline-start").name == "margin-left"
    assert property_of("--brand").inherited
    assert property_of("caret-color").kind == "color"


@pytest.mark.parametrize(
    ("name", "expected"),
    [("opacity", True), ("border-top-color", True), ("--tint", True), ("transform", False), ("border-width", False)],
)
def test_only_paint_animates_in_place(name: str, expected: bool) -> None:
    assert animates_in_place(name) is expected


@pytest.mark.parametrize(
    ("name", "family"),
    [("padding-left", "padding"), ("margin", "margin"), ("row-gap", "gap"), ("max-width", "size"), ("height", "size")],
)
def test_a_property_belongs_to_its_shorthands_family(name, family):
    assert family_of(name) == family


@pytest.mark.parametrize(
    ("name", "opposite"),
    [("margin-left", "margin-right"), ("padding-block-end", "padding-top"), ("row-gap", None), ("left", None)],
)
def test_only_a_margin_or_a_padding_has_an_opposite_side(name, opposite):
    assert property_of(name).opposite == opposite
