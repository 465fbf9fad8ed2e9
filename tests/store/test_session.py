import subprocess
import sys

import pytest

from makeready import MakereadyError
from makeready.store import session
from makeready.store.runs import RunFolders
from makeready.store.session import Session
from makeready.store.workspace import Workspace

pytestmark = pytest.mark.anyio
HOLDER = """
import sys, anyio
from makeready.store.session import Session
from makeready.store.workspace import Workspace

async def hold():
    async with Session(Workspace(sys.argv[1]), "default").locked():
        print("held", flush=True)
        sys.stdin.read()

anyio.run(hold)
"""


@pytest.mark.parametrize("name", ["", "..", "../up", "a/b", "a\\b", ".cache", "a" * 65, "a\n"])
def test_a_name_cannot_lead_out_of_its_folder(workspace, name):
    with pytest.raises(MakereadyError, match="not a usable name"):
        Session(Workspace(workspace), name)


async def test_state_is_created_on_first_write_and_ignored_by_git(workspace):
    named = Session(Workspace(workspace), "écran 2")
    assert list(workspace.iterdir()) == []
    async with named.locked():
        assert (workspace / ".makeready" / "écran 2").is_dir()
    assert (workspace / ".makeready" / ".gitignore").read_text() == "*\n"


async def test_state_is_not_written_through_a_link_to_elsewhere(workspace, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (workspace / ".makeready").symlink_to(elsewhere)
    with pytest.raises(MakereadyError, match="outside the workspace"):
        async with Session(Workspace(workspace), "default").locked():
            pass
    assert list(elsewhere.iterdir()) == []


async def test_the_lock_holds_across_processes_for_one_session_and_ends_with_its_holder(workspace, monkeypatch):
    async def can_lock(name):
        try:
            async with Session(Workspace(workspace), name).locked():
                return True
        except MakereadyError:
            return False

    monkeypatch.setattr(session, "LOCK_WAIT_SECONDS", 0.1)
    command = [sys.executable, "-c", HOLDER, str(workspace)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"held\n"
        assert (await can_lock("default"), await can_lock("other")) == (False, True)
        holder.kill()
    assert await can_lock("default")


def test_pruning_keeps_every_report_and_the_first_best_and_latest_pictures(workspace):
    folders = RunFolders(Session(Workspace(workspace), "default"), "diff")
    for run in range(1, 11):
        folders.write_pictures(run, {"regions/a.png": b"x", "report.json": b"{}"})
    folders.prune([(run, 0.9 if run == 3 else 0.5) for run in range(1, 11)])
    assert [run for run in range(1, 11) if folders.path(run, "regions/a.png").exists()] == [1, 3, 6, 7, 8, 9, 10]
    assert all(folders.path(run, "report.json").exists() for run in range(1, 11))
    assert folders.next_number() == 11
