"""Which gates are closed, worked out from the attempts on record and the files as they are now."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from makeready.comp.plates.files import plate_path
from makeready.comp.sources.export import current_digest
from makeready.models.base import quoted
from makeready.models.phases import PHASES, Attempt, BuildRecord, Force, Phase, PhaseStatus
from makeready.models.spec import RASTER
from makeready.store.builds import BuildStore
from makeready.store.sources import edited_sources
from makeready.store.workspace import Workspace

MOST_NAMED = 3


@dataclass(frozen=True)
class LedgerState:
    closed: dict[Phase, Attempt]
    open: Phase | None
    changed: list[str]
    """What reopened the open phase, if it had been closed."""

    def is_forced(self, phase: Phase) -> bool:
        return phase in self.closed and self.closed[phase].outcome == "forced"

    def is_overridden(self, phase: Phase) -> bool:
        """An acceptance settles one difference, and so, unlike `force`, leaves the gate to be judged again."""
        return self.is_forced(phase) and bool(self.closed[phase].blockers)


def basis(workspace: Workspace, store: BuildStore, build: BuildRecord, phase: Phase) -> dict[str, str]:
    """Digests of what a gate's answer rests on, besides the page."""
    if phase == "spec":
        return {"the comp": current_digest(workspace, build.comp) or "absent", "the spec": _digest(store.spec_path)}
    if phase == "plates":
        spec = store.spec()
        paths = {region.id: plate_path(store, region) for region in (spec.of_kind(*RASTER) if spec else ())}
        return {f"plate {name}": _digest(workspace.resolve(path, "plate")) for name, path in paths.items()}
    if phase == "hero":
        return {"the target": build.target or "", "the capture settings": build.capture.model_dump_json()}
    if phase == "responsive":
        return {
            f"view {number}": f"{current_digest(workspace, view.comp)} {view.model_dump_json()}"
            for number, view in enumerate(build.other_views, 2)
        }
    return {}


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else "absent"


def standing(workspace: Workspace, store: BuildStore, build: BuildRecord) -> LedgerState:
    """A gate is closed if its last attempt went through, after the gate before it, on files that are unchanged.

    The page's own files are edited between gates, so only the review, which runs them all again, rests on those.
    """
    closed: dict[Phase, Attempt] = {}
    since = 0
    for phase in PHASES:
        last = last_attempt(build, phase)
        if last is None or last.outcome == "refused" or last.number < since:
            return LedgerState(closed, phase, [])
        now = basis(workspace, store, build, phase)
        if changed := [name for name in now | last.basis if now.get(name) != last.basis.get(name)]:
            return LedgerState(closed, phase, changed)
        measured = store.attempts.measured(last.number) if phase == "review" else None
        if measured and (edited := edited_sources(workspace, measured.sources)):
            return LedgerState(closed, phase, [quoted(each, 120) for each in edited[:MOST_NAMED]])
        closed[phase], since = last, last.number
    return LedgerState(closed, None, [])


def last_attempt(build: BuildRecord, phase: Phase) -> Attempt | None:
    return next((each for each in reversed(build.attempts) if each.phase == phase), None)


def statuses(build: BuildRecord, now: LedgerState) -> list[PhaseStatus]:
    found = []
    for phase in PHASES:
        last = last_attempt(build, phase)
        status = PhaseStatus(
            phase=phase,
            state="open" if phase == now.open else "waiting",
            attempts=sum(each.phase == phase for each in build.attempts),
            score=last.score if last else None,
        )
        if phase in now.closed:
            status.state = "forced" if now.is_forced(phase) else "passed"
        found.append(status)
    return found


def forces(build: BuildRecord) -> list[Force]:
    """Also those of gates that were reopened and passed since."""
    return [
        Force(phase=each.phase, at=each.at, reason=each.reason or "", blockers=len(each.blockers) + len(each.waived))
        for each in build.attempts
        if each.outcome == "forced"
    ]
