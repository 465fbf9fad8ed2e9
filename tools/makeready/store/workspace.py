"""The folders that Makeready may read and write."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from makeready.errors import MakereadyError
from makeready.store.pasted import lookalike, unpasted
from makeready.system import is_foreign_share

STATE_FOLDER = ".makeready"
MAX_INPUT_BYTES = 100 * 2**20


class Workspace:
    def __init__(self, root: str | Path | None = None, allow: Iterable[str | Path] = ()) -> None:
        self.root = _folder(root or os.environ.get("CLAUDE_PROJECT_DIR") or Path.cwd())
        self.folders = (self.root, *map(_folder, allow))

    def holds(self, path: Path) -> bool:
        """Whether `path`, with its symlinks resolved, lies in an allowed folder."""
        return "\0" not in str(path) and self._is_allowed(self._real(path))

    def _is_allowed(self, real: Path) -> bool:
        return any(real.is_relative_to(folder) for folder in self.folders)

    def _real(self, path: Path) -> Path:
        """With symlinks resolved. On macOS that leaves the case as it was typed, so an allowed folder is respelled."""
        if is_foreign_share(path, self.folders):
            return path
        real = Path(os.path.realpath(path))
        for folder in () if self._is_allowed(real) else self.folders:
            head = Path(*real.parts[: len(folder.parts)])
            with suppress(OSError):
                if str(head).casefold() == str(folder).casefold() and head.samefile(folder):
                    return folder / real.relative_to(head)
        return real

    def meant(self, argument: str) -> str:
        """A path or URL argument without the marks of pasting, unless a file really has them in its name."""
        plain = unpasted(argument)
        if plain != argument and self.holds(self.root / argument) and os.path.lexists(self.root / argument):
            return argument
        return plain

    def resolve(self, name: str | Path, role: str) -> Path:
        """The real path of `name`, which need not exist. `role` names the argument in errors."""
        name = self.meant(name) if isinstance(name, str) else name
        if "\0" in str(name):
            raise MakereadyError(f"{role} holds a NUL character, which no file name can.")
        given = self.root / os.path.expanduser(name)  # noqa: PTH111 (never raises)
        path = self._real(given)
        if not self._is_allowed(path):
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
        if not os.path.lexists(path):
            path = self.resolve(lookalike(path) or path, role)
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


def files_below(root: Path, is_skipped: Callable[[Path], bool], most_folders: int | None = None) -> Iterator[Path]:
    """In the same order on every system, and without dot folders. A file may be a link that leads anywhere."""
    for home, folders, names in islice(os.walk(root), most_folders):
        folders[:] = sorted(name for name in folders if not (name.startswith(".") or is_skipped(Path(home, name))))
        yield from (Path(home, name) for name in sorted(names))


def _amount(size: int) -> str:
    return f"{size >> 20} MB" if size >> 20 else f"{size >> 10} KB"


def _folder(name: str | Path) -> Path:
    path = Path(name if os.path.lexists(name) else unpasted(str(name))).expanduser().resolve()
    if not path.is_dir():
        raise MakereadyError(f"{path} is not a folder. Create it, or name another.")
    return path
