"""Readings and drawings of comps, kept by content and shared by all sessions. Safe to delete."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from makeready.errors import MakereadyError
from makeready.imaging.codec import png_size
from makeready.store.files import Document, read_document, serialized, write_atomically
from makeready.store.session import prepare_state_folder, state_path
from makeready.store.workspace import Workspace


def cached(workspace: Workspace, key: str, model: type[Document]) -> Document | None:
    # A damaged or newer entry is only a miss: it can be worked out again.
    with suppress(MakereadyError):
        return read_document(state_path(workspace, ".cache", f"{key}.json"), model)
    return None


def is_cached(workspace: Workspace, key: str) -> bool:
    return state_path(workspace, ".cache", f"{key}.json").exists()


def remember(workspace: Workspace, key: str, document: BaseModel) -> None:
    prepare_state_folder(workspace)
    write_atomically(state_path(workspace, ".cache", f"{key}.json"), serialized(document))


def cached_picture(workspace: Workspace, key: str) -> bytes | None:
    with suppress(OSError):
        content = state_path(workspace, ".cache", f"{key}.png").read_bytes()
        return content if png_size(content) else None
    return None


def remember_picture(workspace: Workspace, key: str, png: bytes) -> None:
    prepare_state_folder(workspace)
    write_atomically(state_path(workspace, ".cache", f"{key}.png"), png)


def shown_path(workspace: Workspace, sha256: str, viewport: str) -> Path:
    """A comp as it was measured, where that is not just what its file shows."""
    return state_path(workspace, ".cache", f"{sha256[:32]}-{viewport}.png")


def remember_shown(workspace: Workspace, sha256: str, viewport: str, png: Callable[[], bytes]) -> None:
    if not (path := shown_path(workspace, sha256, viewport)).exists():
        remember_picture(workspace, path.stem, png())
