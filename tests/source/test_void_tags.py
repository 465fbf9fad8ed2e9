"""Text that follows a tag with no content belongs to the tag around both."""

from pathlib import Path

import pytest

from makeready.source.code.templates import ParsedTemplate
from makeready.source.project import File


@pytest.mark.parametrize("void", ["<br>", "<br/>", '<img src="a.png">', "<INPUT>"])
def test_words_after_a_void_tag_are_their_parents(void):
    text = f"<p>Baked daily{void}Sold by noon</p>"
    paragraph, inner = ParsedTemplate(File(Path("index.html"), "index.html", text, "own"), 0, len(text)).tags

    assert [each.words for each in paragraph.content.stretches] == ["Baked daily", "Sold by noon"]
    assert inner.content.stretches == []
