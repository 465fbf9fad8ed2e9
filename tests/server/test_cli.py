import json
import os
import pty
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version

import pytest

from tests.support.clients import MAKEREADY
from tests.support.flag import write_flag

WRONG = ["comp-diff", "flag.png", "upside-down.png", "--no-repair"]


def test_a_low_score_is_readable_and_no_failure(run):
    done = run(*WRONG)
    assert (done.returncode, done.stderr) == (0, "")
    assert "overall" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("next: ")


def test_json_and_exit_3_below_the_threshold(run):
    done = run(*WRONG, "--json", "--threshold", "0.8")
    assert (done.returncode, json.loads(done.stdout)["passed"]) == (3, False)


def test_the_first_line_says_whether_the_work_is_done(run):
    same = ["comp-diff", "flag.png", "flag.png"]

    assert run(*same, "--threshold", "1").stdout.splitlines()[0] == "done: yes"
    assert run(*WRONG, "--threshold", "0.8").stdout.splitlines()[0] == "done: NO, the threshold is missed"


def test_a_terminal_sees_progress_and_the_result_stays_clean(workspace):
    screen, terminal = pty.openpty()
    command = [*MAKEREADY, "comp_diff", "flag.png", "flag.html", "--workspace", write_flag(workspace), "--json"]
    command += ["--no-repair", "--threshold=1", "--ignore", "i", "--ignore", "b"]
    with ThreadPoolExecutor() as pool:
        shown = pool.submit(everything_on, screen)
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"})
        os.close(terminal)
    assert "Rendering flag.html" in shown.result()
    assert done.returncode == 0
    assert '`ignore` matched nothing for "i", "b".' in json.loads(done.stdout)["notes"]


def everything_on(screen):
    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as stream, suppress(OSError):
        while more := stream.read(4096):
            shown += more
    return shown.decode()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["comp-diff", "absent.png", "flag.png"], "does not exist"),
        (["comp-diff", "flag.png"], "`target` is required"),
        ([*WRONG, "--treshold", "1"], "--treshold"),
        (["serve", "--workspace", "absent"], "not a folder"),
        (["serve", "--transport", "http", "--port", "BUSY"], "in use"),
    ],
)
def test_an_error_is_one_message_and_exit_1(run, arguments, cause):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = run(*(each.replace("BUSY", str(busy.getsockname()[1])) for each in arguments))
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_version_and_browser_are_reported(run, browser_path):
    assert run("--version").stdout == f"makeready {version('makeready')}\n"
    assert run("install-browser").stdout == f"Browser: {browser_path}\n"


def test_the_server_starts_without_the_heavy_libraries():
    script = "import sys, makeready_server.cli, makeready_server.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"numpy", "cv2", "playwright", "PIL", "scipy"} & set(loaded) == set()


def test_report_prints_the_path_of_the_page(run, workspace):
    run(*WRONG, "--session", "été 2")
    assert run("report", "--session", "été 2").stdout == f"{workspace / '.makeready' / 'été 2' / 'review.html'}\n"
    assert "The sessions are: été 2." in run("report").stderr


def test_help_lists_commands_and_tools(run):
    listed = {line.split()[0] for line in run("--help").stdout.partition("Commands:\n")[2].splitlines()}
    assert {"serve", "connect", "doctor", "report", "install-browser", "comp-diff", "perception-step"} <= listed
