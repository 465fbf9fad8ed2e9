"""Find a Chromium to drive, or install one."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from makeready.errors import MakereadyError
from makeready.system import browser_commands, browser_places, is_root, memory_limit

SYSTEM_INSTALLS = {
    "apt-get": (["update", "-qq"], ["install", "-y", "-qq", "chromium", "fonts-liberation"]),
    "dnf": (["install", "-y", "chromium", "liberation-fonts"],),
    "apk": (["add", "chromium", "font-liberation"],),
}
DOWNLOAD_SECONDS = 600


def no_browser() -> MakereadyError:
    if program := next(_on_path(), None):
        return did_not_start(program, "`--version` fails")
    return MakereadyError(
        "No Chrome, Chromium or Edge was found. "
        "Run `makeready install-browser` and call again, or set MAKEREADY_BROWSER to one's path."
    )


def did_not_start(program: str, message: str) -> MakereadyError:
    if limit := memory_limit():
        return MakereadyError(
            f"{program} did not start under this process's limit of {limit / 10**9:.1f} GB of address space, of which "
            "Chromium reserves far more than it uses. Lift it with `ulimit -v unlimited`."
        )
    if library := re.search(r"shared libraries: ([\w.+-]+)", message):
        return MakereadyError(
            f"{program} did not start: the system lacks {library[1]}. "
            f"Run `sudo {sys.executable} -m playwright install-deps chromium`."
        )
    return MakereadyError(
        f"{program} did not start: {message[:200]}. Set MAKEREADY_BROWSER to a working Chrome, Chromium or Edge, "
        "or run `makeready install-browser`."
    )


def installed_browser() -> str | None:
    """The browser that MAKEREADY_BROWSER names, or else one that the system has."""
    if chosen := os.environ.get("MAKEREADY_BROWSER"):
        if found := shutil.which(chosen):
            return found
        raise MakereadyError(
            f"MAKEREADY_BROWSER is {chosen!r}, which is not a program. "
            "Correct it, or unset it and run `makeready install-browser`."
        )
    return next(chain(filter(_runs, _on_path()), filter(None, map(shutil.which, map(str, browser_places())))), None)


def _on_path() -> Iterator[str]:
    return filter(None, map(shutil.which, browser_commands()))


def _runs(command: str) -> bool:
    """Ubuntu's chromium-browser can be a stub that only asks for a snap."""
    try:
        return not subprocess.run([command, "--version"], input=b"", capture_output=True, timeout=30).returncode
    except (OSError, subprocess.TimeoutExpired):
        return False


def find_browser() -> str | None:
    """An installed browser, or else Playwright's own. Not for use inside an event loop."""
    if found := installed_browser():
        return found
    own = _playwrights_own()
    return own if Path(own).exists() else None


def _playwrights_own() -> str:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return playwright.chromium.executable_path


def ensure_browser(say: Callable[[str], object]) -> str:
    """The path of a browser. If there is none, one is installed, and `say` hears about it."""
    if found := find_browser():
        return found
    if memory_limit() and any(_on_path()):
        raise no_browser()
    say("No browser was found. Downloading Playwright's Chromium.")
    _attempt([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
    if found := find_browser():
        if is_root():
            _attempt([sys.executable, "-m", "playwright", "install-deps", "chromium"])
    elif is_root() and (manager := next(filter(shutil.which, SYSTEM_INSTALLS), None)):
        say(f"The download failed. Installing the system's chromium package with {manager}.")
        for arguments in SYSTEM_INSTALLS[manager]:
            _attempt([manager, *arguments])
        found = find_browser()
    if not found:
        raise MakereadyError(
            "Could not install a browser. Install Chrome, Chromium or Edge yourself (on Debian: "
            "sudo apt-get install chromium), or set MAKEREADY_BROWSER to one's path."
        )
    say(f"Installed {found}.")
    return found


def _attempt(command: list[str]) -> None:
    """Failure is not an error here: whether a browser is there afterwards decides."""
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(command, env=environment, input=b"", capture_output=True, timeout=DOWNLOAD_SECONDS, check=False)
