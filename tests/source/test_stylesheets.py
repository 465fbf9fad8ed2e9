"""An edit of a stylesheet reads as its author's own: in the block, rule, order and words that the sheet has."""

import re
from difflib import SequenceMatcher

import pytest
import tinycss2
from hypothesis import given, settings
from hypothesis import strategies as st

from makeready.models.base import CaptureArguments
from makeready.models.offers import Offer
from makeready.models.repair import Repair
from makeready.source.editor import edited
from makeready.source.locate import as_the_author_names, locate
from makeready.source.plans import plan_repairs, undo_last, write_plan
from makeready.store.changes import ChangeStore
from makeready.store.session import Session
from tests.support.edits import edit, save
from tests.support.properties import QUICK
from tests.support.writing import VIEWPORT

pytestmark = pytest.mark.anyio

PAGE = """<!doctype html><link rel=stylesheet href=site.css>
<main><h1>Seed swap</h1><p class=lead>Bring a jar.</p><ul><li>Beans</ul>
<i class=seed_list__label>Free</i><a class=join href=#>Join</a>
<input placeholder=Name><footer><small>Since spring</small></footer></main>"""
SHEET = """:root {
    --moss: #3f6212;
    --space-l: 40px;
}

main {
    padding: 72px 0;
    border: 1px solid #d6d3d1;
}

h1 {
    font-weight: 600;
    color: black;
    margin-bottom: 8px;
    text-transform: uppercase;
}

.lead {
    background: tan;
    color: gray;
    margin: 0 auto;
    width: 300px;
}

ul {
    padding-top: 4px;
    padding-bottom: 4px;
    list-style: none;
}

.join {
    text-decoration: none;
    max-width: 90px;
}

.join:hover {
    background: wheat;
}

.seed_list__label {
    float: left;
}

input {
    color: navy;
}

input::placeholder {
    color: pink;
}

footer {
    letter-spacing: 2px;
}

@media screen and (min-width: 48em) {
    h1 {
        font-size: 40px;
    }

    small {
        display: block;
    }
}

@media (min-width: 1200px) {
    h1 {
        font-size: 56px;
    }
}
"""
PLACEHOLDER = "input::placeholder"
TABLET, LAPTOP, WIDE = (f"@media (min-width: {width}px)" for width in (768, 1000, 1200))


def new(selector, prop, value, *wrappers, **more):
    return edit(selector, prop, value, rule=None, wrappers=list(wrappers), **more)


def rule(head, *lines, indent=""):
    return "".join(f"{indent}{each}\n" for each in (f"{head} {{", *(f"    {line}" for line in lines), "}"))


def query(head, *rules):
    return f"{head} {{\n" + "\n".join(rule(*each, indent="    ") for each in rules) + "}\n"


# Edits, a text that the sheet has once, and what stands there afterwards.
CASES = {
    "a query's rule, spelled otherwise": ([new("h1", "font-size", "44px", TABLET)], "size: 40px", "size: 44px"),
    "added to a query's rule": (
        [new("h1", "line-height", "1.1", WIDE)], "56px;\n", "56px;\n        line-height: 1.1;\n"),
    "a new rule in a query": (
        [new("li", "order", "1", WIDE)], "56px;\n    }\n", "56px;\n    }\n\n" + rule("li", "order: 1;", indent="    ")),
    "a new query, between its neighbors": (
        [new("h1", "font-size", "48px", LAPTOP), new("li", "order", "1", LAPTOP), new("h1", "opacity", "0.5", LAPTOP)],
        WIDE, query(LAPTOP, ("h1", "font-size: 48px;", "opacity: 0.5;"), ("li", "order: 1;")) + f"\n{WIDE}"),
    "the other direction is another query": (
        [edit("h1", "font-size", "20px", wrappers=["@media (max-width: 48em)"])],
        "56px;\n    }\n}\n", "56px;\n    }\n}\n\n" + query("@media (max-width: 48em)", ("h1", "font-size: 20px;"))),
    "no query in a query": (
        [new("li", "order", "1", TABLET, "@media (min-width: 1300px)", "@media (max-width: 1500px)")],
        "56px;\n    }\n}\n",
        "56px;\n    }\n}\n\n" + query("@media (min-width: 1300px) and (max-width: 1500px)", ("li", "order: 1;"))),
    "a base rule goes before the queries": (
        [new("small", "display", "inline-block")],
        "2px;\n}\n", "2px;\n}\n\n" + rule("small", "display: inline-block;")),
    "and beside its parent's": ([new("li", "color", "red")], ".join {", rule("li", "color: red;") + "\n.join {"),
    "both sides": ([edit("main", "padding-top", "80px"), edit("main", "padding-bottom", "80px")], "72px", "80px"),
    "a shorthand is extended": (
        [new(".lead", "margin-top", "4px"), new(".lead", "margin-bottom", "9px")], "0 auto", "4px auto 9px"),
    "new sides make a shorthand": (
        [edit("footer", "margin-bottom", "9px"), edit("footer", "margin-top", "4px")],
        "2px;\n}", "2px;\n    margin: 4px 0 9px;\n}"),
    "but not over the browser's own sides": (
        [edit("input", "padding-left", "9px"), edit("input", "padding-right", "4px")],
        "navy;\n", "navy;\n    padding-right: 4px;\n    padding-left: 9px;\n"),
    "one axis": (
        [new(".lead", f"margin-{side}", "9px", WIDE) for side in ("bottom", "top")],
        "56px;\n    }\n", "56px;\n    }\n\n" + rule(".lead", "margin-block: 9px;", indent="    ")),
    "a name that looks hashed": (
        [new(".seed_list__label", "order", "1")],
        ".seed_list__label {\n    float: left;\n", ".seed_list__label {\n    float: left;\n    order: 1;\n"),
    "longhands stay longhands": (
        [edit("ul", "padding-block", "6px 7px")],
        "top: 4px;\n    padding-bottom: 4px", "top: 6px;\n    padding-bottom: 7px"),
    "beside its kin": ([edit("h1", "font-style", "italic")], "600;\n", "600;\n    font-style: italic;\n"),
    "top before bottom": ([edit("h1", "margin-top", "3px")], "black;\n", "black;\n    margin-top: 3px;\n"),
    "in an alphabet": ([edit(".lead", "align-self", "end")], ".lead {\n", ".lead {\n    align-self: end;\n"),
    "a placeholder": (
        [edit("input", "color", "#64748b", PLACEHOLDER, selector=PLACEHOLDER, pseudo="::placeholder")],
        "pink", "#64748b"),
    "a state": ([edit(".join", "background-color", "red", ".join:hover", selector=".join:hover")], "wheat", "red"),
    "a token inside the error bar": ([edit("h1", "color", "#416014", error=3)], "black", "var(--moss)"),
    "a token outside it": ([edit("h1", "color", "#416014", error=1)], "black", "#416014"),
    "a color of the sheet's": ([edit("h1", "color", "#d5d3d3", error=3)], "black", "#d6d3d1"),
    "a length's token": ([edit("h1", "margin-bottom", "41px", error=1)], "bottom: 8px", "bottom: var(--space-l)"),
    "a line is deleted": ([edit("h1", "text-transform", "none")], "    text-transform: uppercase;\n", ""),
    "a limit is deleted": ([edit(".join", "max-width", "none")], "    max-width: 90px;\n", ""),
    "with its rule": ([edit("footer", "letter-spacing", "normal")], rule("footer", "letter-spacing: 2px;") + "\n", ""),
    "unless the rule gains another": (
        [edit("footer", "letter-spacing", "normal"), edit("footer", "opacity", "0.5")],
        "letter-spacing: 2px", "opacity: 0.5"),
    "not where the browser has another value": ([edit("h1", "margin-bottom", "0")], "bottom: 8px", "bottom: 0"),
    "nor where another rule has": ([edit("h1", "font-size", "medium", wrappers=[WIDE])], "56px", "medium"),
}  # fmt: skip


async def test_each_edit_is_written_as_the_sheets_author_would(engine, workspace):
    save(workspace, {"index.html": PAGE, "site.css": SHEET})
    wrong = []
    async with engine.render("index.html", VIEWPORT, CaptureArguments()) as page:
        for name, (edits, old, wanted) in CASES.items():
            assert SHEET.count(old) == 1, name
            placements = await locate(page, engine.workspace, edits)
            after = edited(SHEET, [(spot, each.edit) for each in placements for spot in each.spots])
            wrong += [f"{name}: {_changes(SHEET, after)}"] * (after != SHEET.replace(old, wanted))
    assert not wrong, "\n".join(wrong)


async def written(engine, workspace, sheet, *edits):
    save(workspace, {"index.html": PAGE, "site.css": sheet})
    async with engine.render("index.html", VIEWPORT, CaptureArguments()) as page:
        placements = await locate(page, engine.workspace, edits)
    return edited(sheet, [(spot, each.edit) for each in placements for spot in each.spots])


async def test_an_edit_goes_to_its_own_rule_although_its_subject_is_another_element(engine, workspace):
    sheet = "h1 { font-size: 22px } p { font-size: 15px }"
    astray = edit("h1", "font-size", "28px").model_copy(update={"subject": "p"})

    assert await written(engine, workspace, sheet, astray) == "h1 { font-size: 28px } p { font-size: 15px }"


async def test_a_prefixed_twin_changes_or_goes_with_its_line(engine, workspace):
    sheet = "h1 { -webkit-box-shadow: 0 1px red; box-shadow: 0 1px red; color: red }"

    changed = await written(engine, workspace, sheet, edit("h1", "box-shadow", "0 4px red"))
    assert changed == "h1 { -webkit-box-shadow: 0 4px red; box-shadow: 0 4px red; color: red }"
    assert await written(engine, workspace, sheet, edit("h1", "box-shadow", "none")) == "h1 { color: red }"


@pytest.mark.parametrize(
    "sides", ["margin-bottom: 8px", "margin: auto; margin-top: 80px; margin-bottom: 80px", "margin-top: 0; margin: 4px"]
)
async def test_a_shorthand_leaves_no_dead_line_for_its_sides(engine, workspace, sides):
    after = await written(engine, workspace, f"h1 {{ color: red; {sides}; top: 0 }}", edit("h1", "margin", "12px auto"))
    assert after == "h1 { color: red; margin: 12px auto; top: 0 }"


@pytest.mark.parametrize(("error", "wanted"), [(4, "hsl(250, 84%, 57%)"), (None, "hsl(250.2, 83.6%, 57.1%)")])
async def test_a_color_gets_whole_numbers_if_its_error_bar_allows(engine, workspace, error, wanted):
    violet = edit("h1", "color", "#5536ed").model_copy(update={"error": error})
    assert await written(engine, workspace, "h1 { color: hsl(200, 80%, 60%) }", violet) == f"h1 {{ color: {wanted} }}"


async def test_a_query_for_other_widths_is_no_reason_for_a_second_block(engine, workspace):
    wide, narrow = (
        query(TABLET, *rules) for rules in ([("h1", "order: 1;")], [("h1", "order: 1;"), ("li", "order: 3;")])
    )
    phone = "\n" + query("@media (max-width: 767px)", ("li", "order: 2;"))

    assert await written(engine, workspace, wide + phone, new("li", "order", "3", TABLET)) == narrow + phone


async def test_a_new_rule_stays_one_where_only_some_of_it_must_follow_the_base_rule(engine, workspace):
    sheet = query(TABLET, ("h1", "order: 1;")) + "\n" + rule("li", "order: 2;")
    after = await written(engine, workspace, sheet, new("li", "order", "3", TABLET), new("li", "top", "0", TABLET))

    assert after.startswith(sheet)
    assert after.count("li {") == 2


async def test_a_line_goes_only_if_what_an_imported_reset_says_is_wanted(engine, workspace):
    sheet = '@import "reset.css";\nh1 { color: red; margin-top: 8px; text-transform: uppercase }'
    save(workspace, {"reset.css": "* { margin: 0; text-transform: lowercase }"})
    after = await written(engine, workspace, sheet, edit("h1", "margin-top", "0"), edit("h1", "text-transform", "none"))
    assert after == '@import "reset.css";\nh1 { color: red; text-transform: none }'


def _changes(before, after):
    """Each changed stretch of lines: its first and last, from 1, and what it becomes."""
    lines = after.splitlines()
    found = SequenceMatcher(None, before.splitlines(), lines, autojunk=False).get_opcodes()
    return [(start + 1, end, lines[first:last]) for kind, start, end, first, last in found if kind != "equal"]


UTILITIES = """/*! tailwindcss v4.1.0 */
:root { --spacing: 0.25rem; --text-2xl: 1.5rem; --text-xl: 1.25rem }
.px-4 { padding-inline: calc(var(--spacing) * 4) }
.text-xl { font-size: var(--text-xl) }
.sm\\:text-4xl { @media (width >= 40rem) { font-size: 2.25rem; line-height: var(--tw-leading, 1.1111) } }
.leading-7 { line-height: 1.75rem }
.tracking-tight { letter-spacing: -0.025em }
.w-8 { width: 2rem }"""
MARKUP = {
    "src/Hero.jsx": """export const Hero = () => (
  <header className="px-4">
    <h2 className="text-xl leading-7 tracking-tight">Seedlings</h2>
    <b className="w-8">New</b>
    <h4 className="text-xl sm:text-4xl">Sale</h4>
  </header>
);
""",
    "src/Foot.jsx": 'export const Foot = () => (\n  <h3 className="tracking-tight">Compost</h3>\n);\n',
}
DRAWN = """<link rel=stylesheet href=a.css><header class="px-4">
<h2 class="text-xl leading-7 tracking-tight">Seedlings</h2><b class="w-8">New</b>
<h4 class="text-xl sm:text-4xl">Sale</h4></header>
<h3 class="tracking-tight">Compost</h3>"""
BOTH = edit("h2", "letter-spacing", "-1.7px", ".tracking-tight", selector=".tracking-tight")


@pytest.fixture
def mixed(engine, workspace, site):
    """`await mixed(edits)` locates them on a page with both a stylesheet and utility classes."""
    save(workspace, MARKUP | {"site.css": SHEET})
    origin = site({"/": PAGE + DRAWN, "/a.css": UTILITIES, "/site.css": SHEET})

    async def placed(*edits):
        async with engine.render(origin, VIEWPORT, CaptureArguments()) as page:
            return await locate(page, engine.workspace, edits)

    return placed


async def test_a_step_is_taken_only_inside_the_error_bar(mixed):
    asked = [("27.2px", 0.4), ("24.4px", 0.5), ("24.4px", None)]
    found = [(await mixed(edit("h2", "font-size", value, ".text-xl", error=error)))[0] for value, error in asked]
    assert [(each.source.swap, each.instead["proposed"]) for each in found] == [
        ("text-xl -> text-[27.2px]", "27.2px"),
        ("text-xl -> text-2xl", "1.5rem"),
        ("text-xl -> text-[24.4px]", "24.4px"),
    ]


async def test_brackets_hold_pixels_where_the_project_has_no_rems_in_any(mixed):
    [placed] = await mixed(edit("h2", "font-size", "1.375rem", ".text-xl"))
    assert placed.source.swap == "text-xl -> text-[22px]"


async def test_a_repair_lists_every_place_that_it_changes(mixed):
    source = (await mixed(BOTH))[0].source
    places = [(each.file, each.line) for each in (source, *source.also)]
    assert places == [("src/Hero.jsx", 3), ("src/Foot.jsx", 2)]


async def test_edits_to_one_element_are_composed(mixed):
    sides = (
        edit("header", "padding-left", "23px", ".px-4"),
        edit("header", "padding-right", "23px", None, selector="body > header"),
    )
    placements = await mixed(
        *sides, BOTH, edit("h2", "letter-spacing", "-0.8px", None), edit("b", "width", "auto", ".w-8")
    )
    fields = {"selector": "", "current": "", "gain": 0.1, "confidence": 1}
    repairs = [
        Repair(number=n, property=each.edit.property, proposed=each.edit.value, source=each.source, **fields)
        for n, each in enumerate(placements, 1)
    ]
    assert [
        (x.property, x.proposed, x.source.file, x.source.swap) for x in as_the_author_names(repairs, placements)
    ] == [
        ("padding-inline", "23px", "src/Hero.jsx", "px-4 -> px-[23px]"),
        ("letter-spacing", "-1.7px", "src/Foot.jsx", "tracking-tight -> tracking-[-1.7px]"),
        ("letter-spacing", "-0.8px", "src/Hero.jsx", "tracking-tight -> tracking-[-0.8px]"),
        ("width", "auto", "src/Hero.jsx", "remove w-8"),
    ]


async def test_classes_for_other_widths_are_the_fewest(mixed):
    small, large = "@media (width >= 40rem)", "@media (width >= 64rem)"
    sized = [
        edit("h4", *each, r".sm\:text-4xl", wrappers=[small]) for each in (("line-height", "1"), ("font-size", "48px"))
    ]
    placements = await mixed(
        *sized,
        # -0.025em of the 20 px that it has on a phone.
        edit("h4", "letter-spacing", "-0.5px", None, guards=["@media not (width >= 40rem)"]),
        edit("b", "width", "40px", ".w-8"),
        edit("b", "width", "41px", None, wrappers=[large], error=1),
        edit("h2", "--text-xl", "30px", None, selector=":root", wrappers=[large]),
    )
    assert [(each.source.swap, each.done_by) for each in placements] == [
        ("sm:text-4xl -> sm:text-5xl", None),
        (None, 1),
        ("add tracking-tight", None),
        ("w-8 -> w-10", None),
        (None, 4),
        ("add lg:text-3xl", None),
    ]


async def test_any_choice_of_repairs_changes_the_listed_lines_and_is_undone(engine, workspace, mixed):
    in_sheet = {(x.selector, x.property, *x.wrappers): x for edits, *_ in CASES.values() for x in edits}
    classes = BOTH, edit("header", "padding-left", "8px", ".px-4"), edit("h2", "font-size", "24px", ".text-xl")
    placements = await mixed(*in_sheet.values(), *classes, edit("h2", "font-style", "italic", None))
    assert all(each.spots for each in placements)
    offer = Offer(tool="comp_diff", target="", viewport="", capture=CaptureArguments(), placements=placements)
    store, files = ChangeStore(Session(engine.workspace, "default")), MARKUP | {"site.css": SHEET}

    @settings(QUICK, max_examples=60)
    @given(st.sets(st.integers(1, len(placements)), min_size=1))
    def holds(numbers):
        write_plan(engine.workspace, store, plan_repairs(engine.workspace, store, offer, sorted(numbers)))
        after = {name: (workspace / name).read_text() for name in files}
        undo_last(engine.workspace, store)
        assert {name: (workspace / name).read_bytes().decode() for name in files} == files
        sources = [placements[number - 1].source for number in numbers]
        listed = {(each.file, each.line) for source in sources for each in (source, *(source.also or ()))}
        assert {name for name in files if after[name] != files[name]} == {name for name, _ in listed}
        for name in MARKUP:
            pairs = enumerate(zip(files[name].splitlines(), after[name].splitlines(), strict=True), 1)
            assert {(name, line) for line, (a, b) in pairs if a != b} == {each for each in listed if each[0] == name}
            assert re.sub(r' className="[^"]*"', "", after[name]) == re.sub(r' className="[^"]*"', "", files[name])
        # A new declaration is listed at its rule's first line, and a new rule at the line that it follows.
        was, now = _rules(SHEET), _rules(after["site.css"])
        lines = {line for name, line in listed if name == "site.css"}
        for key, (first, last, said) in was.items():
            is_changed = key not in now or now[key][2] != said
            assert any(first <= line <= last for line in lines) or not is_changed
            assert is_changed or not any(first <= line < last for line in lines)

    holds()


def _rules(text):
    """By prelude: each style rule's first and last line and its declarations, as tinycss2 reads them."""

    def walk(nodes, outer):
        for node in nodes:
            assert node.type != "error"
            key = (*outer, tinycss2.serialize(node.prelude).strip())
            inner = tinycss2.parse_blocks_contents(node.content, skip_whitespace=True)
            if node.type == "at-rule":
                yield from walk(inner, key)
            else:
                assert {each.type for each in inner} == {"declaration"}
                yield key, (node.source_line, inner[-1].source_line + 1, [each.serialize() for each in inner])

    found = list(walk(tinycss2.parse_stylesheet(text, skip_whitespace=True), ()))
    assert len(dict(found)) == len(found)
    return dict(found)
