"""Installers are stand-ins on an otherwise empty PATH: nothing is downloaded or installed."""

import shutil
import sys

import pytest

from makeready import MakereadyError
from makeready.browser import locate
from tests.support.programs import program

COPY = shutil.which("cp")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """The folder of programs on a machine with no browser, where Playwright's download fails."""
    monkeypatch.delenv("MAKEREADY_BROWSER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(locate, "browser_places", list)
    monkeypatch.setattr(locate, "_playwrights_own", lambda: str(tmp_path / "downloaded"))
    monkeypatch.setattr(sys, "executable", program(tmp_path / "python", "exit 1"))
    program(tmp_path / "apt-get", f'[ "$1" != install ] || {COPY} "$0" "{tmp_path}/chromium"')
    return tmp_path


def test_the_variable_comes_before_an_installed_browser_and_that_before_playwrights(machine, monkeypatch):
    assert locate.find_browser() is None
    for name in ("downloaded", "microsoft-edge", "chromium", "google-chrome"):
        assert program(machine / name) == locate.ensure_browser(pytest.fail)
    monkeypatch.setenv("MAKEREADY_BROWSER", program(machine / "my browser"))
    assert locate.find_browser() == str(machine / "my browser")


def test_a_stub_that_does_not_run_is_passed_over(machine):
    program(machine / "chromium-browser", "echo 'requires the chromium snap'; exit 1")
    assert program(machine / "microsoft-edge") == locate.find_browser()


def test_a_variable_that_names_no_program_is_an_error(machine, monkeypatch):
    monkeypatch.setenv("MAKEREADY_BROWSER", str(machine / "absent"))
    with pytest.raises(MakereadyError, match=r"MAKEREADY_BROWSER .* not a program"):
        locate.ensure_browser(pytest.fail)


def test_playwrights_download_is_tried_first(machine):
    program(machine / "python", f'[ "$2 $3" = "playwright install" ] && {COPY} "$0" "{machine}/downloaded"')
    said = []
    assert locate.ensure_browser(said.append) == str(machine / "downloaded")
    assert said[-1] == f"Installed {machine / 'downloaded'}."
    assert not (machine / "chromium").exists()


def test_root_falls_back_on_the_system_package(machine, monkeypatch):
    monkeypatch.setattr(locate, "is_root", lambda: True)
    said = []
    assert locate.ensure_browser(said.append) == str(machine / "chromium")
    assert "apt-get" in said[1]


def test_another_user_is_told_what_to_install(machine, monkeypatch):
    monkeypatch.setattr(locate, "is_root", lambda: False)
    with pytest.raises(MakereadyError, match="sudo apt-get install chromium"):
        locate.ensure_browser(lambda _: None)
    assert not (machine / "chromium").exists()


def test_a_browser_that_a_memory_limit_stops_is_not_called_absent(machine, monkeypatch):
    program(machine / "chromium", "exit 133")
    monkeypatch.setattr(locate, "memory_limit", lambda: 4_096_000_000)
    with pytest.raises(MakereadyError, match=r"chromium did not start under .* 4\.1 GB .* `ulimit -v unlimited`"):
        locate.ensure_browser(pytest.fail)
