"""Each system's side of the differences, as far as another system can take it."""

import os
import subprocess
from pathlib import Path, PureWindowsPath

import pytest

from makeready import MakereadyError, system
from makeready.store.session import Session
from makeready.store.workspace import Workspace
from tests.support.clients import MAKEREADY


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(system, "IS_WINDOWS", True)


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("file:///C:/My%20Site/a.css", "C:/My Site/a.css"),
        ("file:///c%3A/site/a.css", "c:/site/a.css"),
        ("file://C:/site/a.css", "C:/site/a.css"),
        ("file://localhost/C:/site/a.css", "C:/site/a.css"),
        ("file://wsl.localhost/Ubuntu/a.css", "//wsl.localhost/Ubuntu/a.css"),
        ("FILE:/home/zo%C3%AB/a.css", "/home/zoë/a.css"),
        ("../maps/a%20b.map", "../maps/a b.map"),
    ],
)
def test_a_file_url_keeps_its_drive_or_share(windows, url, path):
    assert system.path_of_file_url(url) == path


def test_only_a_share_of_an_allowed_folder_is_looked_at():
    folders = [PureWindowsPath("C:/site"), PureWindowsPath("//nas/designs/site")]
    paths = ("D:/a", "//NAS/designs/b", "//nas/other/a", "//elsewhere/designs/a")
    assert [system.is_foreign_share(PureWindowsPath(each), folders) for each in paths] == [False, False, True, True]


@pytest.mark.parametrize("name", ["aux", "NUL", "com1.old"])
def test_windows_refuses_a_session_named_like_a_device(windows, workspace, name):
    with pytest.raises(MakereadyError, match="device"):
        Session(Workspace(workspace), name)
    assert Session(Workspace(workspace), "auxiliary").name == "auxiliary"


def test_windows_waits_for_a_reader_to_let_go(windows, tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, os.replace

    def held(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)
    (tmp_path / "new").write_text("new")
    system.replace_file(tmp_path / "new", tmp_path / "old")
    assert (tmp_path / "old").read_text() == "new"


def test_windows_has_browsers_and_fonts_that_a_user_installed_alone(windows, monkeypatch):
    monkeypatch.setenv("LOCALAPPDATA", "local")
    assert Path("local/Google/Chrome/Application/chrome.exe") in system.browser_places()
    assert Path("local/Microsoft/Windows/Fonts") in system.font_folders()
    assert not system.browser_commands()


def test_piped_output_is_utf8_whatever_the_code_page(tmp_path):
    project = tmp_path / "設計"
    project.mkdir()
    command = [*MAKEREADY, "connect", "cursor", "--write", "--workspace", str(project)]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert "設計" in done.stdout.decode()
