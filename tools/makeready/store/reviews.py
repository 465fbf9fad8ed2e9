"""Where a session keeps its review page, review.html, and the stored evidence that goes into it."""

from pathlib import Path

from makeready.models.perception_step import PerceptionStepResult
from makeready.models.verification import VerificationHistory, VerificationReport
from makeready.store.builds import BuildStore
from makeready.store.diffs import DiffStore
from makeready.store.files import read_document, write_atomically
from makeready.store.perception import PerceptionStore
from makeready.store.session import Session
from makeready.store.verifications import VerificationStore


class ReviewStore:
    """A picture may have been pruned, so its path need not exist."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.brand_sheet = session.path("brand", "sheet.png")

    def diff_build(self, run: int) -> Path:
        return DiffStore(self._session).folders.path(run, "build.png")

    def diff_heatmap(self, run: int) -> Path:
        return DiffStore(self._session).folders.path(run, "heatmap.png")

    def gate_build(self, attempt: int) -> Path:
        return BuildStore(self._session).attempts.path(attempt, "build.png")

    def verification_histories(self) -> list[VerificationHistory]:
        found = self._session.path("verify").glob("history-*.json")
        paths = [self._session.path("verify", each.name) for each in found]
        return [history for path in paths if (history := read_document(path, VerificationHistory))]

    def verification(self, run: int) -> tuple[VerificationReport | None, Path]:
        store = VerificationStore(self._session)
        report = read_document(store.report_path(run), VerificationReport)
        return report, store.folders.path(run, "side-by-side.png")

    def step(self, number: int) -> tuple[PerceptionStepResult | None, Path]:
        steps = PerceptionStore(self._session).steps
        return read_document(steps.path(number, "report.json"), PerceptionStepResult), steps.path(number, "page.png")

    def save(self, page: bytes) -> Path:
        path = self._session.path("review.html")
        write_atomically(path, page, durable=False)
        return path
