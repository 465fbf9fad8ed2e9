"""Read-only access to what the tools have stored, by name. Locks, undo backups and offers are no evidence."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from makeready.errors import MakereadyError
from makeready.store.pasted import unpasted
from makeready.store.session import Session, state_path
from makeready.store.workspace import Workspace

PICTURE_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".webp": "image/webp"}
MEDIA_TYPES = PICTURE_TYPES | {
    ".json": "application/json",
    ".css": "text/css",
    ".md": "text/markdown",
    ".html": "text/html",
}
PRIVATE_FOLDERS = ("changes", "undo", "backups")
LATEST = "latest"


def session_names(workspace: Workspace) -> list[str]:
    return sorted(each.name for each in state_path(workspace).glob("*") if each.is_dir() and _is_public(each))


def _is_public(path: Path) -> bool:
    hidden = path.name.startswith(".") or path.is_symlink()
    return not hidden and (path.is_dir() or (path.is_file() and path.suffix in MEDIA_TYPES))


class EvidenceStore:
    """A name is followed through listings, step by step, so that nothing unlisted can be reached."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._root = session.path()
        if session.name not in session_names(session.workspace):
            others = ", ".join(session_names(session.workspace)[:20]) or "none yet: call a measuring tool first"
            raise MakereadyError(f"There is no session {session.name!r}. The sessions are: {others}.")

    def name_of(self, path: Path) -> str:
        return path.relative_to(self._root).as_posix() + "/" * path.is_dir()

    def children(self, folder: Path) -> list[Path]:
        return sorted(each for each in folder.iterdir() if _is_public(each) and each.name not in PRIVATE_FOLDERS)

    def files(self, folder: Path | None = None) -> Iterator[Path]:
        """Every file, but of numbered runs only the latest."""
        found = self.children(folder or self._root)
        older = _runs(found)[:-1]
        for each in found:
            if each.is_file():
                yield each
            elif each not in older:
                yield from self.files(each)

    def find(self, name: str) -> Path:
        """`name` may be a path from a reply, may leave out a suffix or a run's zeros, and may say `latest`."""
        place, name = self._root, unpasted(name)
        given = self._session.workspace.root / name
        parts = given.relative_to(place).parts if given.is_relative_to(place) else Path(name).parts
        for part in parts:
            found = self.children(place) if place.is_dir() else []
            runs = _runs(found)
            matches = [each for each in found if part in (each.name, each.stem)]
            matches += (
                runs[-1:] if part == LATEST else [each for each in runs if each.name == part.zfill(len(each.name))]
            )
            if not matches:
                there = ", ".join(self.name_of(each) for each in found[-12:]) or "nothing"
                raise MakereadyError(f"Session {self._session.name!r} has no {name[:120]!r}. Nearest to it: {there}.")
            place = matches[0]
        # "brand" means the document brand/brand.json, and "brand/" the folder.
        namesake = place / f"{place.name}.json"
        return namesake if parts and not name.endswith("/") and place.is_dir() and _is_public(namesake) else place

    def read(self, path: Path) -> Any:
        """A document's value, or a text file's text. Unlike a tool, this leaves a damaged file where it is."""
        try:
            text = path.read_text(encoding="utf-8-sig")
            return json.loads(text) if path.suffix == ".json" else text
        except (ValueError, RecursionError) as error:
            raise MakereadyError(f"{self.name_of(path)} is damaged. Measure again.") from error


def _runs(paths: list[Path]) -> list[Path]:
    """Oldest first. A run that was cut short before its report comes before all that are whole."""
    runs = (each for each in paths if each.name.isdecimal() and each.is_dir())
    return sorted(runs, key=lambda each: ((each / "report.json").exists(), int(each.name)))
