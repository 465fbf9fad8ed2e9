import os

import pytest

from makeready import MakereadyError
from makeready.store.workspace import MAX_INPUT_BYTES, Workspace


def test_the_root_is_the_argument_else_the_project_variable_else_here(workspace, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(workspace))
    assert (Workspace(".").root, Workspace().root) == (workspace.parent, workspace)
    monkeypatch.delenv("CLAUDE_PROJECT_DIR")
    assert Workspace().root == workspace.parent
    with pytest.raises(MakereadyError, match="not a folder"):
        Workspace("absent")


@pytest.mark.parametrize("name", ["../workspace-2/comp.png", "link.png", "linked/comp.png"])
def test_a_file_outside_needs_its_folder_allowed(workspace, name):
    outside = workspace.with_name("workspace-2")
    outside.mkdir()
    (outside / "comp.png").write_bytes(b"x")
    (workspace / "link.png").symlink_to(outside / "comp.png")
    (workspace / "linked").symlink_to(outside)
    with pytest.raises(MakereadyError, match=r"outside the workspace.*--allow"):
        Workspace(workspace).input_file(name, "comp")
    assert Workspace(workspace, [outside]).input_file(name, "comp") == outside / "comp.png"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent", "does not exist"),
        ("empty", "is empty"),
        ("huge", "over the limit"),
        (".", "not a regular file"),
        ("pipe", "not a regular file"),
        ("loop", "not a regular file"),
    ],
)
def test_an_unusable_input_is_named(workspace, name, cause):
    (workspace / "empty").touch()
    (workspace / "huge").touch()
    os.truncate(workspace / "huge", MAX_INPUT_BYTES + 1)
    os.mkfifo(workspace / "pipe")
    (workspace / "loop").symlink_to("loop")
    with pytest.raises(MakereadyError, match=f"comp '{name}' .*{cause}"):
        Workspace(workspace).input_file(name, "comp")
