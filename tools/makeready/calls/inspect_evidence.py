"""inspect_evidence: read what the tools have stored, by name and field, a page at a time."""

import json
import re
from dataclasses import dataclass
from typing import Any

from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.models.evidence import InspectEvidenceRequest, InspectEvidenceResult
from makeready.store.evidence import PICTURE_TYPES, EvidenceStore, session_names
from makeready.store.session import Session
from makeready.store.workspace import Workspace

PAGE_CHARACTERS = 4500
# In an object too large for one page, a member over this size is folded, so that the first page shows every key.
MEMBER_CHARACTERS = 700
MOST_SESSIONS = 50


@dataclass(frozen=True)
class Page:
    value: Any
    total: int | None = None
    next_offset: int | None = None
    folded: list[str] | None = None


async def inspect_evidence(engine: Engine, request: InspectEvidenceRequest) -> InspectEvidenceResult:
    """Nothing is measured, created or changed."""
    return await off_loop(_inspect, engine.workspace, request)


def _inspect(workspace: Workspace, request: InspectEvidenceRequest) -> InspectEvidenceResult:
    session, names = Session(workspace, request.session), session_names(workspace)
    result = InspectEvidenceResult(session=session.name, next="Call inspect_evidence with one of these as `name`.")
    if not request.name:
        result.sessions = names[:MOST_SESSIONS]
        if session.name not in names and "session" not in request.model_fields_set:
            result.next = (
                "Call inspect_evidence with a `session`." if names else "Call extract_brand or comp_diff first."
            )
            return result
    evidence = EvidenceStore(session)
    path = evidence.find(request.name or "")
    result.name = evidence.name_of(path) if request.name else None
    if request.field and path.suffix != ".json":
        raise MakereadyError("`field` reads into a JSON document. Give one as `name`, or leave `field` out.")
    if path.suffix in PICTURE_TYPES:
        result.files, result.next = {"picture": str(path)}, "Look at the picture, then go on with your last tool."
        return result
    if path.is_dir():
        found = evidence.children(path) if request.name else evidence.files()
        page = _page([evidence.name_of(each) for each in found], request.offset, "")
        result.entries = page.value
    else:
        page = _page(_field(evidence.read(path), request.field or ""), request.offset, request.field or "")
        result.field, result.value, result.folded, result.files = (
            request.field,
            page.value,
            page.folded,
            {"file": str(path)},
        )
        result.next = "Call inspect_evidence with a folded `field`." if page.folded else "Go on with your last tool."
    result.total, result.next_offset = page.total, page.next_offset
    if page.next_offset:
        result.next = f"Call inspect_evidence again with offset={page.next_offset} for the rest."
    return result


def _field(value: Any, field: str) -> Any:
    """A step is a key, an index (from the end, if negative), or the `id` of an item. A key may hold dots."""
    rest = re.sub(r"\[(-?\d+)\]", r".\1", field).strip(".")
    while rest:
        members = _members(value)
        step = max((key for key in members if f"{rest}.".startswith(f"{key}.")), key=len, default=None)
        if step is None:
            if isinstance(value, dict):
                there = f"The fields there are {', '.join(key[:40] for key in list(value)[:40])}"
            else:
                there = f"That list has {len(value)} items" if isinstance(value, list) else "That value has no fields"
            raise MakereadyError(f"field {field[:100]!r} stops at {rest[:60]!r}. {there}.")
        value, rest = members[step], rest[len(step) + 1 :]
    return value


def _members(value: Any) -> dict[str, Any]:
    if not isinstance(value, list):
        return value if isinstance(value, dict) else {}
    by_id = {str(item["id"]): item for item in value if isinstance(item, dict) and "id" in item}
    return by_id | {str(place): value[place] for place in range(-len(value), len(value))}


def _size(value: Any) -> int:
    return len(json.dumps(value, ensure_ascii=False))


def _page(value: Any, offset: int, field: str) -> Page:
    total = len(value) if isinstance(value, str | list | dict) else 0
    if offset and offset >= total:
        raise MakereadyError(f"offset {offset} is past the end, which is {total}. Start from 0.")
    if isinstance(value, str):
        end = offset + PAGE_CHARACTERS
        return Page(value[offset:end], total, end if end < total else None)
    if not isinstance(value, list | dict):
        return Page(value)
    is_object = isinstance(value, dict)
    largest = MEMBER_CHARACTERS if is_object and _size(value) > PAGE_CHARACTERS else PAGE_CHARACTERS
    kept: dict[Any, Any] = {}
    folded, room = [], PAGE_CHARACTERS
    for key, member in list(value.items() if isinstance(value, dict) else enumerate(value))[offset:]:
        path = f"{field}.{key}".lstrip(".") if _size(member) > largest else ""
        shown = f"<folded: {_size(member)} characters>" if path else member
        room -= _size(shown) + _size(path) + is_object * _size(key)
        if room < 0 and kept:
            break
        kept[key] = shown
        folded += [path] * bool(path)
    end = offset + len(kept)
    return Page(kept if is_object else list(kept.values()), total, end if end < total else None, folded or None)
