"""Where a session keeps its perception loops: perception/, with earlier ones in loops/ and evidence in steps/."""

from pathlib import Path

from makeready.models.goal import Goal
from makeready.models.perception_step import (
    ConvergenceHistory,
    Loop,
    LoopSummary,
    Patterns,
    PerceptionStepResult,
    Verified,
    VerifiedComponents,
)
from makeready.store.files import read_document, write_document
from makeready.store.runs import RunFolders
from makeready.store.session import Session


class PerceptionStore:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.steps = RunFolders(session, "perception", "steps")
        self.goal_path = self._path("goal.json")
        self.log_path = self._path("iterations.json")

    def _path(self, *parts: str) -> Path:
        return self._session.path("perception", *parts)

    def picture_name(self, step: int) -> str:
        """Relative to the workspace."""
        return self._session.workspace.relative(self.steps.path(step, "page.png"))

    def current(self) -> tuple[Goal, Loop] | None:
        loop, goal = read_document(self.log_path, Loop), read_document(self.goal_path, Goal)
        return (goal, loop) if goal and loop else None

    def history(self) -> ConvergenceHistory:
        return read_document(self._path("history.json"), ConvergenceHistory) or ConvergenceHistory()

    def patterns(self) -> Patterns:
        return read_document(self._path("patterns.json"), Patterns) or Patterns()

    def verified(self) -> list[Verified]:
        return (read_document(self._path("verified.json"), VerifiedComponents) or VerifiedComponents()).components

    def archive(self, goal: Goal, loop: Loop, summary: LoopSummary) -> None:
        """The log goes, so that no crash can leave it beside the next goal."""
        write_document(self._path("loops", f"{loop.number:04}", "goal.json"), goal)
        write_document(self._path("loops", f"{loop.number:04}", "iterations.json"), loop)
        self._summarize(summary)
        self.log_path.unlink()

    def save(self, goal: Goal, loop: Loop, summary: LoopSummary) -> None:
        write_document(self.goal_path, goal)
        write_document(self.log_path, loop)
        self._summarize(summary)
        if loop.iterations:
            self.steps.prune([(each.step, each.after.aggregate) for each in loop.iterations])

    def _summarize(self, summary: LoopSummary) -> None:
        others = [each for each in self.history().loops if each.loop != summary.loop]
        write_document(self._path("history.json"), ConvergenceHistory(loops=[*others, summary]))

    def save_patterns(self, patterns: Patterns) -> None:
        write_document(self._path("patterns.json"), patterns)

    def save_report(self, step: int, report: PerceptionStepResult, picture: bytes) -> None:
        self.steps.write_pictures(step, {"page.png": picture})
        write_document(self.steps.path(step, "report.json"), report)

    def verify(self, component: Verified) -> None:
        """In place of an earlier record of the same component in the same state."""

        def identity(each: Verified) -> tuple[object, ...]:
            return each.target, each.goal.selector, each.goal.viewport, each.capture.color_scheme, each.capture.steps

        others = [each for each in self.verified() if identity(each) != identity(component)]
        write_document(self._path("verified.json"), VerifiedComponents(components=[*others, component]))
