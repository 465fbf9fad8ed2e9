"""The editor changes what an edit says and nothing else, in any layout."""

import subprocess

import pytest
import tinycss2
from hypothesis import given, settings
from hypothesis import strategies as st

from makeready.models.offers import Spot
from makeready.source.editor import edited
from makeready.source.outline import outline
from makeready.source.unified import unified
from tests.support.edits import edit

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)
SIDES = ["top", "right", "bottom", "left"]


def spot(action, start, end, file="a.css", **more):
    return Spot(file=file, sha256="", action=action, start=start, end=end, **more)


LENGTHS = st.sampled_from(["0", "4px", "1.5rem", "calc(1px + 2%)"])
NOISE = [
    "content: '}; /*'",
    "background: url(data:x;a,{b})",
    "--é: [a]",
    'quotes: "\\"" "\\\\"',
    "COLOR : red !important",
]
DECLARATIONS = st.one_of(
    st.sampled_from(NOISE),
    st.builds(lambda side, length: f"padding-{side}: {length}", st.sampled_from(SIDES), LENGTHS),
    st.lists(LENGTHS, min_size=1, max_size=4).map(lambda lengths: f"padding:{' '.join(lengths)}"),
)


@st.composite
def sheets(draw):
    gap = st.sampled_from(["", " ", "\n  ", "\n\t", " /* ;} */\n  ", "/**/"])
    rules = []
    for number in range(draw(st.integers(1, 3))):
        body = ";".join(draw(gap) + each for each in draw(st.lists(DECLARATIONS, max_size=4)))
        rules.append(f".r{number} {{{body}{draw(st.sampled_from(['', ';'])) if body else ''}{draw(gap)}}}")
    newline = draw(st.sampled_from(["\n", "\r\n"]))
    return draw(st.sampled_from(["", "\ufeff"])) + ("\n".join(rules) + "\n").replace("\n", newline), newline


def meaning(text):
    """Each rule's final values, by tinycss2 and the cascade, with `padding` spelled out."""
    rules = []
    for rule in tinycss2.parse_stylesheet(text.removeprefix("\ufeff"), skip_comments=True, skip_whitespace=True):
        values = {}
        for each in tinycss2.parse_blocks_contents(rule.content, skip_comments=True, skip_whitespace=True):
            words = [word.serialize() for word in each.value if word.type != "whitespace"]
            if each.lower_name == "padding":
                order = {1: (0, 0, 0, 0), 2: (0, 1, 0, 1), 3: (0, 1, 2, 1), 4: (0, 1, 2, 3)}[len(words)]
                values |= {f"padding-{side}": [words[place]] for side, place in zip(SIDES, order, strict=True)}
            elif axis := {"padding-block": ("top", "bottom"), "padding-inline": ("left", "right")}.get(each.lower_name):
                values |= {f"padding-{axis[0]}": words[:1], f"padding-{axis[1]}": words[-1:]}
            else:
                values[each.lower_name] = words
        rules.append(values)
    return rules


@SEEDED
@given(sheets(), st.lists(st.tuples(st.integers(0, 2), st.sampled_from(SIDES), LENGTHS), unique_by=lambda e: e[:2]))
def test_a_sheet_means_the_same_but_for_its_edits(sheet, wishes):
    text, newline = sheet
    blocks, expected, changes = outline(text).children, meaning(text), []
    for number, side, length in (wish for wish in wishes if wish[0] < len(blocks)):
        setting = [each for each in blocks[number].declarations if each.name in ("padding", f"padding-{side}")]
        at = setting[-1] if setting else blocks[number]
        changes.append((spot("change" if setting else "add", at.start, at.end), edit("p", f"padding-{side}", length)))
        expected[number][f"padding-{side}"] = [length]
    after = edited(text, changes)
    assert meaning(after) == expected
    assert after.count("\n") == after.count(newline)
    assert all(after.count(kept) == text.count(kept) for kept in [*NOISE, "/* ;} */", "/**/", "\ufeff"])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a {\n\tcolor: red; /* why */\n}", "a {\n\tcolor: red; /* why */\n\ttop: 0;\n}"),
        ("a {\r\n  color: red\r\n}", "a {\r\n  color: red;\r\n  top: 0;\r\n}"),
        ("a { color: red }", "a { color: red; top: 0 }"),
        ("a{color:red}", "a{color:red;top:0}"),
        ("a {\n  -o-flex: 1;\n     flex: 1;\n}", "a {\n  -o-flex: 1;\n     flex: 1;\n  top: 0;\n}"),
        ("a {\n}", "a {\n  top: 0;\n}"),
    ],
)
def test_a_new_declaration_follows_the_rules_layout(before, after):
    block = outline(before).children[0]
    assert edited(before, [(spot("add", block.start, block.end), edit("a", "top", "0"))]) == after


def test_a_font_name_from_a_page_stays_text():
    name = edit("a", "font-family", '"R&D\'s </style>", serif')
    assert edited('<a style="top: 0">', [(spot("add", 10, 16, quote='"'), name)]) == (
        '<a style="top: 0; font-family: &quot;R&amp;D\'s \\3c /style>&quot;, serif">'
    )
    assert "\\0000e9 " in edited("/* \udce9 */", [(spot("append", 0, 7), edit("a", "font-family", "é"))])


CONTENTS = st.lists(st.sampled_from([b"a", b"\n", b"\r\n", b"\xe9", b"\x0c", b"-- b\n", b"\xef\xbb\xbf"]), min_size=1)


@pytest.mark.parametrize("program", [["git", "apply"], ["patch", "-p1", "--binary"]])
@settings(SEEDED, max_examples=30)
@given(before=CONTENTS, after=CONTENTS, name=st.sampled_from(["a.css", "mon thème.css", 'q"t.css']))
def test_other_programs_apply_the_diff(tmp_path_factory, program, before, after, name):
    folder = tmp_path_factory.mktemp("diff")
    before, after = b"".join(before), b"x" + b"".join(after)
    (folder / name).write_bytes(before)
    diff = unified(name, before, after) + unified("new.css", None, after)
    subprocess.run(program, input=diff.encode(errors="surrogateescape"), cwd=folder, check=True, capture_output=True)
    assert (folder / name).read_bytes() == (folder / "new.css").read_bytes() == after
