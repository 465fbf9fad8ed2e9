"""A run beside the earlier runs of its history."""

from makeready.brand.scoring import LEAST_COVERAGE
from makeready.models.verification import Assessment, VerificationHistory, VerificationRun

REGRESSION_POINTS = -2


def add_run(
    history: VerificationHistory, assessment: Assessment, *, run: int, at: str, label: str | None, files: dict[str, str]
) -> VerificationRun:
    """Append the run to `history`, and mark the best."""
    scores = {name: check.score for name, check in assessment.checks.items() if check.status in ("measured", "partial")}
    # A run that measured nothing, such as one behind an overlay, is no baseline.
    last = next((each for each in reversed(history.runs) if each.coverage), None) if assessment.coverage else None
    deltas = {name: scores[name] - before for name, before in last.scores.items() if name in scores} if last else {}
    entry = VerificationRun(
        **dict(assessment),
        run=run,
        at=at,
        label=label,
        scores=scores,
        target_met=assessment.verdict == "on-brand" and assessment.score >= history.target_score,
        score_delta=assessment.score - last.score if last else None,
        deltas={name: delta for name, delta in deltas.items() if delta},
        regressions=[name for name, delta in deltas.items() if delta < REGRESSION_POINTS],
        files=files,
    )
    history.runs.append(entry)
    history.best_run = best(history).run
    return entry


def best(history: VerificationHistory) -> VerificationRun:
    """Evidence comes before verdict, and verdict before score. The earliest wins a tie."""
    standing = ("off-brand", "needs-review", "on-brand")
    return max(
        history.runs,
        key=lambda run: (run.coverage >= LEAST_COVERAGE, standing.index(run.verdict), run.score, run.coverage),
    )
