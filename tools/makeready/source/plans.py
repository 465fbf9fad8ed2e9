"""Work out what chosen repairs do to each file, write that, and take it back."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from makeready.css.properties import longhands
from makeready.css.shorthands import sides_of
from makeready.errors import MakereadyError
from makeready.models.apply_changes import Skipped, Write, WrittenFile
from makeready.models.base import quoted
from makeready.models.offers import Offer, Placement
from makeready.models.repair import Edit
from makeready.source.arrival import Fate
from makeready.source.code.documents import Document
from makeready.source.editor import edited
from makeready.source.project import (
    COMPONENT_SUFFIXES,
    DATA_SUFFIXES,
    SCRIPT_SUFFIXES,
    File,
    decoded,
    encoded,
    encoding_of,
    role_in,
)
from makeready.store.changes import ChangeStore, digest
from makeready.store.files import is_read_only, write_users_file
from makeready.store.session import now
from makeready.store.workspace import Workspace


@dataclass(frozen=True)
class FileChange:
    """None stands for a file that does not exist."""

    name: str
    before: bytes | None
    after: bytes | None
    repairs: list[int] = field(default_factory=list)
    measured: str | None = None


@dataclass
class Plan:
    files: list[FileChange]
    offer: str = ""
    repairs: list[int] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    missing: dict[int, Fate] = field(default_factory=dict)
    """Once it is written, the repairs that the page does not show."""
    comp_sha256: str = ""
    changed: list[tuple[str, str]] = field(default_factory=list)
    """As in a `Write`."""
    compiled: bool = False
    """Whether a build step lies between some of the files and the page."""


def plan_repairs(workspace: Workspace, store: ChangeStore, offer: Offer, numbers: list[int] | None) -> Plan:
    plan = Plan([], digest(offer.model_dump_json().encode()))
    offered = dict(enumerate(_unless_ahead(workspace, store.writes(), offer.placements, plan.offer), 1))
    if unknown := [number for number in numbers or [] if number not in offered]:
        known = f"repairs 1 to {len(offered)}" if offered else "no repairs"
        raise MakereadyError(f"There is no repair {unknown[0]}: the last {offer.call} call offered {known}.")
    chosen = {number: each for number, each in offered.items() if numbers is None or number in numbers}
    chosen |= {each.done_by: offered[each.done_by] for each in chosen.values() if each.done_by}
    plan.skipped = [skipped(number, each) for number, each in chosen.items() if not each.spots and not each.done_by]
    earlier = [each for write in store.writes() if write.offer == plan.offer for each in write.files]
    fresh: set[int] = set()
    for name, measured in {spot.file: spot.sha256 for each in chosen.values() for spot in each.spots}.items():
        current = content_of(workspace, name)
        # Repairs of one offer may be written in several calls. Each starts again from the measured text.
        done = next((each.repairs for each in earlier if (each.file, each.after) == (name, _digest(current))), [])
        if current is None or (not done and digest(current) != measured):
            raise MakereadyError(
                f"{name} has changed since it was measured, so nothing was written. Call {offer.call} again."
            )
        wanted = {number for number, each in chosen.items() if any(spot.file == name for spot in each.spots)}
        held = sorted({*done, *wanted})
        changes = [(spot, offered[n].edit) for n in held for spot in offered[n].spots if spot.file == name]
        after = encoded(edited(decoded(store.backup(measured) if done else current), changes), encoding_of(current))
        _refuse_broken_syntax(name, current, after)
        if after != current:
            plan.files.append(FileChange(name, current, after, held, measured))
            fresh |= wanted - set(done)
    if locked := [each.name for each in plan.files if is_read_only(_editable(workspace, each.name))]:
        plan.notes.append(f"Read-only, and refused until it is made writable: {', '.join(locked)}.")
    plan.repairs, plan.comp_sha256 = sorted(fresh), offer.comp_sha256
    plan.changed = [key for number in plan.repairs for key in _changed_by(offered[number].edit)]
    plan.compiled = any(spot.compiled for number in fresh for spot in offered[number].spots)
    if already := [str(number) for number, each in chosen.items() if each.spots and number not in fresh]:
        plan.notes.append(f"The source already says what these repairs say: {', '.join(already)}.")
    return plan


def _unless_ahead(
    workspace: Workspace, writes: list[Write], placements: list[Placement], offer: str
) -> list[Placement]:
    """An edit that never reached the page, and is offered again from the same value, shows that no build has run."""

    def fault(edit: Edit) -> tuple[object, ...]:
        return edit.selector, edit.wrappers, edit.property, edit.current

    ahead: set[str] = set()
    for place, write in enumerate(writes):
        ours = {(each.file, each.after) for later in writes[place:] for each in later.files}
        for late in write.undelivered if write.offer != offer else ():
            again = [each for each in placements if fault(each.edit) == fault(late.edit)]
            if again and all((name, _digest(content_of(workspace, name))) in ours for name in late.files):
                ahead |= {*late.files, *(spot.file for each in again for spot in each.spots)}
    return held_back(placements, ahead)


def held_back(placements: list[Placement], ahead: Collection[str | None]) -> list[Placement]:
    """With nothing to write in the files that are `ahead` of the page."""
    return [each.awaiting_build() if any(spot.file in ahead for spot in each.spots) else each for each in placements]


def _refuse_broken_syntax(name: str, before: bytes, after: bytes) -> None:
    if not name.endswith(SCRIPT_SUFFIXES + COMPONENT_SUFFIXES + DATA_SUFFIXES):
        return
    documents = (Document(File(Path(name), name, decoded(each), "own")) for each in (before, after))
    had, has = (sum(1 for _ in each.find("ERROR")) for each in documents)
    if has > had:
        raise MakereadyError(f"Together the repairs would break the syntax of {name}. Choose fewer with `repairs`.")


def skipped(number: int, placement: Placement, why: str | None = None) -> Skipped:
    edit, source = placement.edit, placement.source.noting(why or placement.source.note)
    change = f"{edit.property}: {quoted(edit.value, 80)} for {quoted(edit.selector, 80)}"
    return Skipped(number=number, change=change, source=source)


def write_plan(workspace: Workspace, store: ChangeStore, plan: Plan) -> None:
    """All files or none."""
    for each in plan.files:
        _refuse_changed(workspace, each)
        if is_read_only(_editable(workspace, each.name)):
            raise MakereadyError(f"{each.name} is read-only, so nothing was written. Make it writable.")
    files = [
        WrittenFile(
            file=each.name,
            before=_digest(each.before),
            after=digest(each.after or b""),
            repairs=each.repairs,
            measured=each.measured,
        )
        for each in plan.files
    ]
    originals = [each.before for each in plan.files if each.before is not None]
    store.push(
        Write(
            at=now(),
            offer=plan.offer,
            repairs=plan.repairs,
            files=files,
            comp_sha256=plan.comp_sha256,
            changed=plan.changed,
        ),
        originals,
    )
    try:
        for each in plan.files:
            # Again, since keeping the backups took a while.
            _refuse_changed(workspace, each)
            _put(workspace, [each])
    except MakereadyError:
        ours = [each for each in plan.files if content_of(workspace, each.name) == each.after]
        _put(workspace, [FileChange(each.name, each.after, each.before) for each in ours])
        store.pop()
        raise


def _refuse_changed(workspace: Workspace, change: FileChange) -> None:
    if content_of(workspace, change.name) != change.before:
        raise MakereadyError(f"{change.name} changed during this call, so nothing was written. Measure again.")


def edited_since(workspace: Workspace, plan: Plan) -> list[str]:
    """The files of a written plan that somebody else has saved since."""
    return [each.name for each in plan.files if content_of(workspace, each.name) not in (each.after, each.before)]


def undo_last(workspace: Workspace, store: ChangeStore) -> Plan:
    """Restore the files of the last write, and return what that changed. A later edit is never overwritten."""
    if not (writes := store.writes()):
        raise MakereadyError("This session has no write to undo. Check `session`.")
    plan = Plan([], repairs=writes[-1].repairs)
    for each in writes[-1].files:
        current = content_of(workspace, each.file)
        if _digest(current) == each.before:
            continue
        if _digest(current) != each.after:
            old = f"its earlier text is in {store.backup_path(each.before)}" if each.before else "it was a new file"
            raise MakereadyError(
                f"{each.file} was changed after apply_changes wrote it, so nothing was undone. "
                f"Take the change back by hand: {old}."
            )
        plan.files.append(FileChange(each.file, current, store.backup(each.before) if each.before else None))
    _put(workspace, plan.files)
    store.pop()
    return plan


def content_of(workspace: Workspace, name: str) -> bytes | None:
    path = _editable(workspace, name)
    return path.read_bytes() if path.is_file() else None


def _put(workspace: Workspace, files: list[FileChange]) -> None:
    for each in files:
        if each.after is None:
            _editable(workspace, each.name).unlink()
        else:
            write_users_file(_editable(workspace, each.name), each.after)


def _editable(workspace: Workspace, name: str) -> Path:
    path = workspace.resolve(name, "The file")
    if role_in(workspace, path) != "own":
        raise MakereadyError(f"{name} is a dependency or build output, which is never edited. Edit its source.")
    return path


def _changed_by(edit: Edit) -> list[tuple[str, str]]:
    before, after = (sides_of(edit.property, each) for each in (edit.current, edit.value))
    return [(edit.selector, x) for x in longhands(edit.property) if x not in after or before.get(x) != after[x]]


def _digest(content: bytes | None) -> str | None:
    return None if content is None else digest(content)
