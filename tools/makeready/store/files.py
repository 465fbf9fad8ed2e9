"""Atomic writes, and JSON documents that carry a format version."""

import json
import os
import secrets
import shutil
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from makeready.errors import MakereadyError
from makeready.models.base import Model

FORMAT = 1
Document = TypeVar("Document", bound=BaseModel)


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """A reader sees the old file or the new one, whenever we are killed. Pictures need not be `durable`."""
    scratch = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("xb") as file:
                file.write(content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, scratch)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from error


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
