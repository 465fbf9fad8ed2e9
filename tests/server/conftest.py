import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from makeready_server.cli import main
from tests.support.flag import write_flag


@pytest.fixture
def run(workspace, monkeypatch, capsys):
    """The command, in this process and in the workspace."""
    monkeypatch.chdir(write_flag(workspace))
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)

    def run_command(*arguments):
        monkeypatch.setattr(sys, "argv", ["makeready", *arguments])
        # On a thread of its own, since the command starts an event loop and the tests have one.
        with pytest.raises(SystemExit) as leaving, ThreadPoolExecutor() as pool:
            pool.submit(main).result()
        return subprocess.CompletedProcess(arguments, leaving.value.code, *capsys.readouterr())

    return run_command
