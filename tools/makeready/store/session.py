"""A session: one named folder of state, with a lock that holds across processes."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

import anyio
from filelock import FileLock, Timeout

from makeready.errors import MakereadyError
from makeready.store.files import give_to_folders_owner, make_folder, unwritable, write_atomically
from makeready.store.workspace import STATE_FOLDER, Workspace
from makeready.system import is_device_name

LOCK_WAIT_SECONDS = 120
_NAME = re.compile(r"\w([\w. -]{0,62}\w)?")


def safe_name(name: str, role: str) -> str:
    """`name`, if it can be one part of a path."""
    if not _NAME.fullmatch(name):
        raise MakereadyError(
            f"{role} {name[:70]!r} is not a usable name. Use up to 64 letters and digits, with . _ - or spaces between."
        )
    if is_device_name(name):
        raise MakereadyError(f"{role} {name!r} is the name of a device on Windows. Choose another.")
    return name


def now(timespec: str = "seconds") -> str:
    return datetime.now(UTC).isoformat(timespec=timespec)


def state_path(workspace: Workspace, *parts: str) -> Path:
    return workspace.resolve(Path(STATE_FOLDER, *parts), "The state path")


def prepare_state_folder(workspace: Workspace) -> None:
    ignore = state_path(workspace, ".gitignore")
    if not ignore.exists():
        write_atomically(ignore, b"*\n")


class Session:
    """Naming a session creates nothing; taking its lock does. Reads need no lock, since writes are atomic."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        self.workspace = workspace
        self.name = safe_name(name, "session")

    def path(self, *parts: str) -> Path:
        """A place in the session's folder. For the modules of this package, which own the layout."""
        return state_path(self.workspace, self.name, *parts)

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Hold this around every read-then-write. It is not re-entrant."""
        prepare_state_folder(self.workspace)
        path = self.path(".lock")
        lock = FileLock(path, thread_local=False)
        deadline = anyio.current_time() + LOCK_WAIT_SECONDS
        while not _took(lock, path):
            if anyio.current_time() > deadline:
                raise MakereadyError(f"Session {self.name!r} is busy with another call. Wait, or use another session.")
            await anyio.sleep(0.02)
        try:
            yield
        finally:
            lock.release()


def _took(lock: FileLock, path: Path) -> bool:
    try:
        make_folder(path.parent)
        lock.acquire(blocking=False)
        give_to_folders_owner(path)
    except Timeout:
        return False
    except OSError as error:
        raise unwritable(path, error) from error
    return True
