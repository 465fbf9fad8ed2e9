"""Colors and radii, read off the comp. The expected ones stand in the sample page's stylesheet."""

import pytest

from makeready.match.paint import PaintReader
from tests.match.replay import named, replayed

ACCENT, MUTED, BORDER = (0xB2, 0x3A, 0x1E, 1), (0x6B, 0x64, 0x5A, 1), (0xD9, 0xD0, 0xBF, 1)


def wanted(page, name, property):
    match = replayed(page)
    values = {(x.subject[0], x.property): x.value for kind in PaintReader(match).targets() for x in kind}
    return [values[node.id, property] for node in named(match, name)]


@pytest.mark.parametrize(
    ("name", "property", "values", "slack"),
    [
        ("button", "background-color", [ACCENT], 0),
        ("b", "color", [ACCENT] * 3, 3),
        ("card", "border-top-color", [BORDER] * 3, 0),
        ("card", "border-top-left-radius", [12] * 3, 1),
        ("lead", "color", [MUTED], 0),
        ("button", "border-top-left-radius", [6], 0),
    ],
    ids=["fill", "text", "border", "radius", "right text", "right radius"],
)
def test_paint_is_read_as_it_was_designed(name, property, values, slack):
    assert wanted("painted", name, property) == [pytest.approx(each, abs=slack) for each in values]


def test_what_only_moved_keeps_its_paint():
    assert wanted("shifted", "button", "background-color") == [ACCENT]
    assert wanted("shifted", "lead", "color") == [MUTED]
    assert wanted("shifted", "card", "border-top-left-radius") == [12] * 3
