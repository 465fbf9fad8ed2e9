"""The folders that Makeready may read and write."""

import os
from collections.abc import Iterable
from pathlib import Path

from makeready.errors import MakereadyError

STATE_FOLDER = ".makeready"
MAX_INPUT_BYTES = 100 * 2**20


class Workspace:
    def __init__(self, root: str | Path | None = None, allow: Iterable[str | Path] = ()) -> None:
        self.root = _folder(root or os.environ.get("CLAUDE_PROJECT_DIR") or Path.cwd())
        self.folders = (self.root, *map(_folder, allow))

    def holds(self, path: Path) -> bool:
        """Whether `path`, with its symlinks resolved, lies in an allowed folder."""
        if "\0" in str(path):
            return False
        real = Path(os.path.realpath(path))
        return any(real.is_relative_to(folder) for folder in self.folders)

    def resolve(self, name: str | Path, role: str) -> Path:
        """The real path of `name`, which need not exist. `role` names the argument in errors."""
        if "\0" in str(name):
            raise MakereadyError(f"{role} holds a NUL character, which no file name can.")
        given = self.root / os.path.expanduser(name)  # noqa: PTH111 (never raises)
        path = Path(os.path.realpath(given))
        if not self.holds(path):
            raise MakereadyError(
                f"{role} {str(name)[:200]!r} leads outside the workspace {self.root}. "
                "Copy it there, or start Makeready with --allow FOLDER."
            )
        # State is overwritten, pruned and set aside unasked. A link must not turn that on the project's files.
        state = self.root / STATE_FOLDER
        if Path(os.path.normpath(given)).is_relative_to(state) and not path.is_relative_to(os.path.realpath(state)):
            raise MakereadyError(f"{role} {str(name)[:200]!r} is a link that leads out of {STATE_FOLDER}. Remove it.")
        return path

    def input_file(self, name: str | Path, role: str, most_bytes: int = MAX_INPUT_BYTES) -> Path:
        """The real path of a file that exists, and is neither empty nor oversized."""
        path = self.resolve(name, role)
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            problem = "is not a regular file" if os.path.lexists(path) else "does not exist"
            raise MakereadyError(f"{role} {str(name)[:200]!r} {problem}. Give a file's path, relative to {self.root}.")
        size = path.stat().st_size
        if size == 0:
            raise MakereadyError(f"{role} {str(name)!r} is empty. Save or export it again.")
        if size > most_bytes:
            raise MakereadyError(
                f"{role} {str(name)!r} is {_amount(size)}, over the limit of {_amount(most_bytes)}. "
                "Export a smaller file."
            )
        return path

    def relative(self, path: Path) -> str:
        """`path` as it is stored: relative to the root where it can be, so that a moved workspace still opens."""
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()


def _amount(size: int) -> str:
    return f"{size >> 20} MB" if size >> 20 else f"{size >> 10} KB"


def _folder(name: str | Path) -> Path:
    path = Path(name).expanduser().resolve()
    if not path.is_dir():
        raise MakereadyError(f"{path} is not a folder. Create it, or name another.")
    return path
