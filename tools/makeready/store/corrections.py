"""The corrections of each comp's reading, kept by the comp's content and shared by all sessions."""

from collections.abc import Sequence
from pathlib import Path

from makeready.models.reading import Correction, Corrections
from makeready.store.files import read_document, write_document
from makeready.store.session import prepare_state_folder, state_path
from makeready.store.workspace import Workspace


def _path(workspace: Workspace, sha256: str) -> Path:
    return state_path(workspace, ".corrections", f"{sha256[:32]}.json")


def corrections_for(workspace: Workspace, sha256: str) -> list[Correction]:
    return (read_document(_path(workspace, sha256), Corrections) or Corrections()).corrections


def keep_corrections(workspace: Workspace, sha256: str, new: Sequence[Correction]) -> None:
    """A new one takes the place of any on the same spot."""
    kept = [x for x in corrections_for(workspace, sha256) if not any(x.box.likeness(each.box) > 0.3 for each in new)]
    prepare_state_folder(workspace)
    write_document(_path(workspace, sha256), Corrections(corrections=[*kept, *new]))
