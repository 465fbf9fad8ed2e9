"""Where a session keeps its comparisons: diff/history.json, and diff/<run>/ for each."""

from pathlib import Path

from makeready.models.comp_diff import CompDiffResult, DiffHistory, DiffRun
from makeready.models.scores import SpecOutline
from makeready.store.files import read_document, write_document
from makeready.store.runs import RunFolders
from makeready.store.session import Session


def spec_path(session: Session) -> Path:
    return session.path("spec", "spec.json")


class DiffStore:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.folders = RunFolders(session, "diff")

    def spec_outline(self) -> SpecOutline | None:
        return read_document(spec_path(self._session), SpecOutline)

    def history(self) -> DiffHistory:
        return read_document(self._session.path("diff", "history.json"), DiffHistory) or DiffHistory()

    def report_path(self, run: int) -> Path:
        return self.folders.path(run, "report.json")

    def report(self, run: int) -> CompDiffResult | None:
        return read_document(self.report_path(run), CompDiffResult)

    def record(self, history: DiffHistory, entry: DiffRun, report: CompDiffResult) -> None:
        """The history is written last: a run that it lists is whole."""
        write_document(self.report_path(entry.run), report)
        runs = [*history.runs, entry]
        write_document(self._session.path("diff", "history.json"), DiffHistory(runs=runs))
        self.folders.prune([(each.run, each.overall) for each in runs if same_series(each, entry)])


def same_series(one: DiffRun, other: DiffRun) -> bool:
    return (one.comp_sha256, one.target, one.viewport) == (other.comp_sha256, other.target, other.viewport)
