"""Selectors are compared as their author typed them."""

import pytest

from makeready.css.selectors import flattened, is_reset, leading_class, listed, plain


def test_a_list_is_split_only_at_its_own_commas():
    assert listed('a:is(b, c) , [title="x,y"]') == ("a:is(b, c)", '[title="x,y"]')


@pytest.mark.parametrize(
    ("served", "typed"),
    [
        ("._card_1a2b3_12 > p", ".card > p"),
        (".Home_title__aB3_x", ".title"),
        (".card[data-v-7ba5bd90]", ".card"),
        (".card.svelte-1x2y3z", ".card"),
        ("a:before", "a::before"),
        ("[type=text]", "[type='text']"),
    ],
)
def test_what_a_bundler_respells_is_the_same_selector(served, typed):
    assert plain(served) == plain(typed) != plain(f"{typed} b")


def test_nested_rules_come_to_every_combination():
    assert flattened([".a, .b", "&:hover, p"]) == {".a:hover", ".b:hover", ".a p", ".b p"}


def test_a_leading_class_is_unescaped():
    assert leading_class(r".md\:w-1\/2:hover") == "md:w-1/2"
    assert leading_class("p.lead") is None


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("*, *::before", True),
        ("h1, h2, p", True),
        (":where(h1, p)", True),
        ("h1", False),
        ("h1, .title", False),
        ("", False),
    ],
)
def test_a_reset_is_for_every_element_or_a_list_of_tags(selector, expected):
    assert is_reset(selector) == expected
