"""Every path argument reads a pasted path alike."""

import sys

import pytest

from makeready import CompDiffRequest, PerceptionStepRequest, comp_diff
from makeready.browser.target import parse_target
from makeready.perception.goals import goal_of
from makeready.store.workspace import Workspace
from tests.support.flag import write_flag

FORMS = {
    "double quotes": lambda path: f'"{path}"',
    "single quotes": lambda path: f"'my files/{path.name}' ",
    "curly quotes": lambda path: f"\u201cmy files/{path.name}\u201d",
    "PowerShell": lambda path: f"& '{path}'",
    "spaces around": lambda path: f" my files/{path.name} \n",
    "file URL": lambda path: path.as_uri(),
    "quoted file URL": lambda path: f'"{path.as_uri()}"',
    "Windows separators": lambda path: f".\\my files\\{path.name}",
}
if sys.platform != "win32":
    FORMS["shell escapes"] = lambda path: f"my\\ files/{path.name}"


@pytest.mark.anyio
@pytest.mark.parametrize("form", FORMS)
async def test_comps_pictures_pages_folders_and_specs(engine, workspace, form):
    folder, pasted = write_flag(workspace / "my files"), FORMS[form]
    picture = pasted(folder / "flag.png")
    result = await comp_diff(engine, CompDiffRequest(comp=picture, target=picture, viewport="400x300"))
    assert result.overall == 1
    assert parse_target(pasted(folder / "flag.html"), engine.workspace).label == "my files/flag.html"
    (folder / "goal.yaml").write_text("colors: {background: dark}")
    goal = await goal_of(engine, PerceptionStepRequest(target="flag.html", goal_spec=pasted(folder / "goal.yaml")))
    assert goal.spec.colors.background == "dark"
    assert Workspace(f'"{folder}"').root == folder


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("'a'.png", "'a'.png"), ("'b.png'", "'b.png'"), ("Shot 9.41 AM.png", "Shot 9.41\u202fAM.png")],
)
def test_a_name_that_really_is_odd_is_found(workspace, typed, stored):
    for name in (stored, "b.png"):
        (workspace / name).write_text("x")
    assert Workspace(workspace).input_file(typed, "comp").name == stored


@pytest.mark.anyio
@pytest.mark.parametrize(
    "text",
    ["colors:\n  background: dark\n", "colors: {background: dark}", "{colors: {background: dark}}",
     '{"colors": {"background": "dark"}}'],
)  # fmt: skip
async def test_an_inline_spec_is_no_path(engine, text):
    goal = await goal_of(engine, PerceptionStepRequest(target="index.html", goal_spec=text))
    assert goal.spec.colors.background == "dark"
