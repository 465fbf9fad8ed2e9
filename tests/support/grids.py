"""Browsers that run apart from Makeready, on loopback."""

import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from makeready.browser.launch import FLAGS
from tests.support.programs import program

# No name resolves, so these browsers reach nothing but the tests' own servers.
QUIET = (*FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
PLAYWRIGHT = [sys.executable, "-m", "playwright"]


@contextmanager
def _announced(command, env=None):
    """Yields the first ws:// URL that the program prints."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=env, start_new_session=True, **pipes) as process:
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"ws://\S+", line)))
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def playwright_server(folder, browser):
    """It launches only the browser that Playwright installs, so `browser` is put in that one's place."""
    env = os.environ | {"PLAYWRIGHT_BROWSERS_PATH": str(folder / "browsers")}
    plan = subprocess.run(
        [*PLAYWRIGHT, "install", "--dry-run", "--only-shell", "chromium"], env=env, capture_output=True, text=True
    )
    home = Path(re.search(r"Install location: +(.*headless_shell.*)", plan.stdout)[1])
    home.mkdir(parents=True)
    for system in ("linux64", "linux-arm64", "mac-x64", "mac-arm64"):
        script = f'exec {shlex.quote(browser)} "$@" {shlex.join(QUIET)}'
        program(home / f"chrome-headless-shell-{system}" / "chrome-headless-shell", script)
    return _announced([*PLAYWRIGHT, "run-server", "--host", "127.0.0.1", "--port", "0"], env)


def cdp_browser(folder, browser):
    flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={folder / 'profile'}"]
    return _announced([browser, *flags, *QUIET, "about:blank"])
