"""Stand-in programs, and a way to tell whether a process is gone."""

import shlex
import subprocess
from contextlib import suppress
from pathlib import Path

import anyio


def program(path, script=""):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def watched_browser(folder, real, *flags):
    """A program that runs the `real` browser, and a function that gives (its id, its parent's) for each launch."""
    log = folder / "launches"
    log.touch()
    script = f'echo $$ $PPID >> {shlex.quote(str(log))}\nexec {shlex.quote(real)} "$@" {shlex.join(flags)}'
    return program(folder / "browser", script), lambda: [
        tuple(map(int, line.split())) for line in log.read_text().splitlines()
    ]


async def until_gone(process):
    with anyio.fail_after(30):
        while _is_running(process):
            await anyio.sleep(0.05)


def _is_running(process):
    """An orphan that nobody reaps, as in a container, still has its id."""
    if Path("/proc/self").exists():
        with suppress(OSError):
            return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
        return False
    return subprocess.run(["ps", "-p", str(process)], capture_output=True, check=False).returncode == 0
