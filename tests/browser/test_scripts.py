"""The page scripts as a whole: how they are declared, and what a page cannot do to them."""

import ast
import re
from importlib.resources import files
from pathlib import Path

import pytest
from pydantic.alias_generators import to_camel

import makeready
from makeready import CompDiffRequest, ExtractBrandRequest, PerceptionStepRequest, VerifyTargetRequest
from makeready.browser.linker import needed_by, standalone
from makeready.browser.page import MODULES, ScriptError
from makeready.browser.script import page_script
from makeready.browser.still import take_still
from tests.browser.pages import html

pytestmark = pytest.mark.anyio
SOURCE = Path(str(files("makeready")))
SCRIPTS = SOURCE / "browser" / "scripts"
FORM_MEMBERS = "{ const names = []; for (const name in document.createElement('form')) names.push(name); `${names}` }"
DOCUMENT_MEMBERS = ["body", "documentElement", "querySelectorAll", "title", "images", "fonts", "styleSheets", "head"]
WINDOW_MEMBERS = ["makeready", "modules", "innerWidth", "getComputedStyle", "__makereadyClock"]
FORM_CSS = """form { margin: 20px; padding: %dpx; background: %s; border: 1px solid #333; position: relative }
    h1 { font-size: 28px; margin: 0 } button { background: #0a58ca; color: white; border: 0; padding: 8px 16px }"""


def declared_scripts():
    """The module and the arguments of each `page_script` in the source."""
    for file in SOURCE.rglob("*.py"):
        text = file.read_text()
        for node in ast.walk(ast.parse(text)) if "@page_script" in text else ():
            for decorator in getattr(node, "decorator_list", ()):
                if ast.unparse(decorator).startswith("page_script("):
                    names = [each.arg for each in (*node.args.args[1:], *node.args.kwonlyargs)]
                    yield decorator.args[0].value, set(map(to_camel, names))


def test_python_passes_each_script_the_arguments_that_it_takes():
    passed = {}
    for module, names in declared_scripts():
        passed.setdefault(module, set()).update(names)
    assert len(passed) > 30
    for module, names in passed.items():
        taken = re.search(r"export default [\w ]+\((.*?)\) \{", (SCRIPTS / f"{module}.js").read_text(), re.DOTALL)[1]
        assert set(re.findall(r"[{,]\s*(\w+)", taken)) == names, module


async def test_every_module_links_and_is_used(opened, site):
    modules = {file.relative_to(SCRIPTS).with_suffix("").as_posix() for file in SCRIPTS.rglob("*.js")}
    python = "".join(file.read_text() for file in SOURCE.rglob("*.py"))
    used = {each for module in modules if re.search(f"[\"']{module}[\"']", python) for each in needed_by(module)}
    assert used == modules
    async with opened(site({"/": html()})) as page:
        for module in modules:
            has_default = "export default" in (SCRIPTS / f"{module}.js").read_text()
            kind = await page.evaluate(f"typeof {standalone(module)}")
            assert kind["value"] == ("function" if has_default else "undefined"), module


async def test_a_script_that_throws_is_an_error_and_not_an_empty_answer(opened, site):
    @page_script("brand/motion")
    async def read_motion(page, ignore: list[str]) -> dict:
        """With a selector that no caller would let through."""

    async with opened(site({"/": html("<p>Hi")})) as page:
        with pytest.raises(ScriptError, match="not a valid selector"):
            await read_motion(page, ["p["])


@pytest.mark.parametrize(
    ("selector", "ranks"),
    [
        ("*", (0, 0, 0)),
        ("ul ol + li", (0, 0, 3)),
        ("h1 + *[rel=up]", (0, 1, 1)),
        ("#s12:not(foo)", (1, 0, 1)),
        (".foo :is(.bar, #baz)", (1, 1, 0)),
        (".qux:where(em, #foo#bar#baz)", (0, 1, 0)),
        (":nth-child(even of li, .item)", (0, 2, 0)),
        (r'.md\:w-1\/2[href="#a.b"]', (0, 2, 0)),
    ],
)
async def test_specificity_is_that_of_the_standard(opened, site, selector, ranks):
    """But for the last, the cases are from Selectors Level 4, "Calculating a selector's specificity"."""
    async with opened(site({"/": html(css="div { order: 7 !important }")})) as page:
        await page.call_script("repair/cascade", {"foreign": {}, "physical": {}})
        found = await page.evaluate(f"{MODULES}['lib/specificity'].specificityOf({selector!r})")
    assert found["value"] == ranks[0] * 10**6 + ranks[1] * 10**3 + ranks[2]


def form_page(prefix, form_members, padding, fill):
    fields = "".join(f"<input type=hidden name={prefix}{name}>" for name in form_members)
    names = "".join(f"<img hidden name={prefix}{name}>" for name in DOCUMENT_MEMBERS)
    ids = "".join(f"<i hidden id={prefix}{name}></i>" for name in WINDOW_MEMBERS)
    words = "<h1>Join the harbor club</h1>Weekly news <button>Sign up</button>"
    form = f"<form class=signup style='color: #222'>{words}{fields}</form>"
    return html(f"<main>{form}<form>Tide tables{fields}</form></main>{names}{ids}", FORM_CSS % (padding, fill))


async def test_no_name_in_a_page_changes_what_the_tools_say(engine, workspace, opened, site):
    """One page names its fields after every member of a form. Its twin has harmless names."""
    async with opened(site({"/": html()})) as page:
        members = (await page.evaluate(FORM_MEMBERS))["value"].split(",")
    assert {"children", "parentElement", "style", "matches"} < set(members)
    (workspace / "design.html").write_text(form_page("x", [], 24, "#eef2ff"))
    async with opened("design.html") as page:
        (workspace / "comp.png").write_bytes((await take_still(page)).png)
    said = {}
    for session, prefix in (("plain", "x"), ("shadowed", "")):
        (workspace / "index.html").write_text(form_page(prefix, members, 24, "#eef2ff"))
        brand = await makeready.extract_brand(
            engine, ExtractBrandRequest(url="index.html", viewports=["400x300"], session=session)
        )
        (workspace / "index.html").write_text(form_page(prefix, members, 12, "#ffe0c0"))
        asked = {"target": "index.html", "viewport": "400x300", "session": session}
        diff = await makeready.comp_diff(engine, CompDiffRequest(comp="comp.png", **asked))
        verified = await makeready.verify_target(engine, VerifyTargetRequest(**asked))
        step = await makeready.perception_step(engine, PerceptionStepRequest(goal="a red heading", **asked))
        said[session] = [brand.colors, diff.patch_css, diff.repairs, verified.checks, step.dimensions, step.patch_css]
        assert "padding: 24px" in diff.patch_css and "#eef2ff" in diff.patch_css and step.patch_css
    assert said["shadowed"] == said["plain"]
