"""Readings of comps, kept by content and shared by all sessions. Safe to delete."""

from contextlib import suppress

from pydantic import BaseModel

from makeready.errors import MakereadyError
from makeready.store.files import Document, read_document, serialized, write_atomically
from makeready.store.session import prepare_state_folder, state_path
from makeready.store.workspace import Workspace


def cached(workspace: Workspace, key: str, model: type[Document]) -> Document | None:
    # A damaged or newer entry is only a miss: it can be worked out again.
    with suppress(MakereadyError):
        return read_document(state_path(workspace, ".cache", f"{key}.json"), model)
    return None


def remember(workspace: Workspace, key: str, document: BaseModel) -> None:
    prepare_state_folder(workspace)
    write_atomically(state_path(workspace, ".cache", f"{key}.json"), serialized(document))
