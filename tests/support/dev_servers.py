"""Real dev servers on a copy of a fixture app."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

STACKS = Path(__file__).parents[1] / "fixtures" / "stacks"
QUIET = {
    "NEXT_TELEMETRY_DISABLED": "1",
    "ASTRO_TELEMETRY_DISABLED": "1",
    "ASTRO_DISABLE_UPDATE_CHECK": "true",
    "NODE_OPTIONS": f"--import={(STACKS / 'loopback_only.mjs').as_uri()}",
}
START_SECONDS = 120


@contextmanager
def dev_server(name, home, packages, *command):
    """Serve the app `name` from the folder `home`, and yield its origin. The port is added to `command`."""
    shutil.copytree(STACKS / name, home)
    # Turbopack refuses a link that leads out of the project, and Makeready reads nothing outside the workspace.
    shutil.copytree(packages.modules, home / "node_modules", symlinks=True, copy_function=_linked)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    program, log = home / "node_modules" / ".bin" / command[0], home.with_suffix(".log")
    with log.open("w") as output:
        options = {"stdin": subprocess.PIPE, "stdout": output, "stderr": output, "start_new_session": True}
        server = subprocess.Popen([program, *command[1:], str(port)], cwd=home, env=packages.env | QUIET, **options)
    with server:
        try:
            _await_answer(f"http://127.0.0.1:{port}", server, log)
            yield f"http://127.0.0.1:{port}"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def _linked(source, copy):
    try:
        os.link(source, copy)
    except OSError:
        shutil.copy2(source, copy)


def _await_answer(origin, server, log):
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            return build_opener(ProxyHandler({})).open(origin, timeout=START_SECONDS).close()
        except OSError as error:
            if hasattr(error, "status"):
                return error.close()
            time.sleep(0.1)
    raise AssertionError(f"The dev server did not start: {log.read_text()}")
