"""Atomic writes, and JSON documents that carry a format version."""

import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from makeready.errors import MakereadyError
from makeready.models.base import Model
from makeready.system import copy_owner, is_root, replace_file

FORMAT = 1
Document = TypeVar("Document", bound=BaseModel)


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """A reader sees the old file or the new one, whenever we are killed. Pictures need not be `durable`."""
    try:
        with _scratch_for(path, content, durable) as scratch:
            if path.exists():
                shutil.copymode(path, scratch)
            give_to_folders_owner(scratch)
            replace_file(scratch, path)
    except OSError as error:
        raise unwritable(path, error) from error


def write_users_file(path: Path, content: bytes) -> None:
    """It keeps its owner, mode and hard links: by an atomic replacement if one can, and otherwise in place."""
    if not path.exists():
        write_atomically(path, content)
        return
    if is_read_only(path):
        raise MakereadyError(f"{path} is read-only, so it was left as it is. Make it writable.")
    try:
        # The scratch file also shows that the disk has room, before the only copy is touched.
        with _scratch_for(path, content, durable=True) as scratch:
            if path.stat().st_nlink == 1 and copy_owner(path, scratch):
                shutil.copymode(path, scratch)
                # A file that is mounted into a container by itself cannot be replaced.
                with suppress(OSError):
                    replace_file(scratch, path)
                    return
        with path.open("r+b") as file:
            file.write(content)
            file.truncate()
            os.fsync(file.fileno())
    except OSError as error:
        raise unwritable(path, error) from error


def is_read_only(path: Path) -> bool:
    """The mode says what its owner wants even where we are root, whom it does not stop."""
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


@contextmanager
def _scratch_for(path: Path, content: bytes, durable: bool) -> Iterator[Path]:
    scratch = path.with_name(f".{secrets.token_hex(6)}.tmp")
    make_folder(path.parent)
    try:
        with scratch.open("xb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        yield scratch
    finally:
        discard(scratch)


def make_folder(path: Path) -> None:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
        give_to_folders_owner(path)


def give_to_folders_owner(path: Path) -> None:
    """What root makes in a mounted project, the project's owner could neither change nor delete."""
    if is_root():
        copy_owner(path.parent, path)


def discard(path: Path) -> None:
    """For a file that is only in the way. Windows keeps one that a viewer has open, which must not fail a call."""
    with suppress(FileNotFoundError, PermissionError):
        path.unlink()


def unwritable(path: Path, error: OSError) -> MakereadyError:
    return MakereadyError(f"Cannot write {path}: {error.strerror}. Make the folder writable or free some space.")


def write_document(path: Path, document: BaseModel) -> None:
    ensure_replaceable(path)
    write_atomically(path, serialized(document))


def ensure_replaceable(path: Path) -> None:
    """A tool that starts afresh reads nothing first, and still may not write over a damaged or a newer document."""
    read_document(path, Model)


def serialized(document: BaseModel) -> bytes:
    return json.dumps({"format": FORMAT, **document.model_dump(mode="json")}, separators=(",", ":")).encode()


def read_document(path: Path, model: type[Document]) -> Document | None:
    """None if there is no such file. A damaged one is set aside and named; a newer one is left alone."""
    try:
        fields: Any = json.loads(path.read_bytes())
        if fields["format"] > FORMAT:
            raise MakereadyError(
                f"{path} has state format {fields['format']}, and this Makeready reads up to {FORMAT}. "
                "Upgrade Makeready, or use another session."
            )
        return model.model_validate({name: value for name, value in fields.items() if name != "format"})
    except FileNotFoundError:
        return None
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        aside = path.with_name(f"{path.name}.damaged-{secrets.token_hex(3)}")
        path.rename(aside)
        raise MakereadyError(f"{path} is damaged, and was set aside as {aside.name}. Call again.") from error
