"""A custom property stands for a length only if its name says that it measures such a thing."""

import re

import pytest

from makeready.css.properties import property_of


@pytest.mark.parametrize(
    ("name", "is_padding"),
    [("--btn-p", True), ("--card-px", True), ("--main-padding", True), ("--font-size-p", False), ("--text-p", False)],
)
def test_a_paragraphs_font_size_is_no_padding(name, is_padding):
    assert bool(re.search(property_of("padding-bottom").hint, name)) == is_padding
