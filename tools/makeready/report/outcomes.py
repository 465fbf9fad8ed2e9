"""Whether each piece of a session's work is done now. The page, the summaries and the exit code all say this."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from makeready.models.base import first_few
from makeready.models.repair import Difference
from makeready.models.scores import percent
from makeready.models.screens import DESIGN_FILE
from makeready.report.contents import MOST_SECTIONS, BrandWork, GoalWork, Phases, Proof, Review, Screens, Shot
from makeready.report.wording import all_for_people, conditions_of, counted

State = Literal["done", "not done", "superseded", "dropped"]
NOTHING_MEASURED = "No page has been measured yet."
MOST_NAMED = 8


@dataclass(frozen=True)
class WorkOutcome:
    title: str
    subject: str
    figure: str
    reasons: list[str]
    """Why it is not done."""
    anchor: str | None = None
    details: list[str] = field(default_factory=list)
    """What is wrong, one thing to a line."""
    set_aside: State | None = None
    """If it does not count."""
    is_in_table: bool = False

    @property
    def state(self) -> State:
        return self.set_aside or ("not done" if self.reasons else "done")


def outcomes_of(review: Review) -> list[WorkOutcome]:
    found = list(_of_screens(review.screens)) if review.screens else []
    found += [outcome for proof, outcome in proof_outcomes(review) if not proof.is_in_table]
    found += [_of_phases(review.phases)] if review.phases else []
    found += _of_brand(review.brand) if review.brand else []
    found += [_of_goal(review.goal)] if review.goal else []
    return found or [WorkOutcome("Page", review.session, "n/a", [NOTHING_MEASURED])]


def is_done(outcomes: list[WorkOutcome]) -> bool:
    states = {each.state for each in outcomes}
    return "done" in states and "not done" not in states


def shortfalls(shot: Shot, threshold: float | None) -> list[str]:
    """`threshold` is for a gate, which has none of its own."""
    view, bar = shot.view, threshold if shot.attempt else shot.measured.threshold
    reasons = [view.shortfall] if view.shortfall else []
    reasons += [f"Not measured: {each}" for each in view.not_measured]
    reasons += ["It does not pass the gate."] * bool(view.blockers)
    reasons += [f"It matches, but the {shot.label} refused."] * shot.is_refused
    if bar is not None and view.overall < bar:
        reasons.append(f"{percent(view.overall)} is below the threshold of {percent(bar)}.")
    return reasons + _remaining(len(view.differences))


def _remaining(count: int) -> list[str]:
    return [f"{counted(count, 'difference')} {'remains' if count == 1 else 'remain'}."] * bool(count)


def _details(differences: list[Difference]) -> list[str]:
    return [f"{x.kind} {x.selector}: comp {x.comp}; page {x.page}" for x in differences]


def _of_screens(screens: Screens) -> Iterator[WorkOutcome]:
    yield from (
        WorkOutcome(DESIGN_FILE, "settings", "n/a", [each], "screens", is_in_table=True) for each in screens.problems
    )
    for each in screens.views:
        row, reasons = each.row, each.row.not_measured + _remaining(each.row.differences)
        figure, details = (percent(each.view.overall), _details(each.view.differences)) if each.view else ("n/a", [])
        yield WorkOutcome(row.screen, row.name, figure, reasons, "screens", details, is_in_table=True)


def _stale(edited: list[str]) -> list[str]:
    return [f"Edited since it was measured: {first_few(edited, MOST_NAMED)}."] * bool(edited)


def telling_shot(proof: Proof) -> Shot:
    """The one that its state rests on."""
    last, stricter = proof.shots[-1], proof.stricter
    is_overruled = stricter and shortfalls(stricter, proof.threshold) and not shortfalls(last, proof.threshold)
    return stricter if stricter and is_overruled else last


def proof_outcomes(review: Review) -> list[tuple[Proof, WorkOutcome]]:
    """Those that have a section have an anchor."""
    numbered = enumerate(review.proofs, 1)
    return [(each, _of_proof(each, f"proof-{n}" if n <= review.most_sections else None)) for n, each in numbered]


def _of_proof(proof: Proof, anchor: str | None) -> WorkOutcome:
    telling = telling_shot(proof)
    reasons = shortfalls(telling, proof.threshold) + _stale(proof.edited)
    if not proof.is_comp_current:
        reasons.append("The comp has changed or gone since it was measured.")
    outcome = WorkOutcome(
        proof.subject.comp,
        conditions_of(proof.subject),
        percent(telling.view.overall),
        reasons,
        anchor,
        _details(telling.view.differences) or all_for_people(telling.view.blockers),
    )
    if proof.is_dropped:
        return replace(outcome, reasons=["It counts again if it is measured again."], details=[], set_aside="dropped")
    if proof.is_superseded:
        reasons = ["The page or the comp has changed since, and was measured again."]
        return replace(outcome, reasons=reasons, details=[], set_aside="superseded")
    return outcome


def _of_phases(phases: Phases) -> WorkOutcome:
    state, older = phases.state, phases.on_older_page
    passed = sum(each.state == "passed" and each.phase not in older for each in phases.statuses)
    reasons, blockers = [f"The {each.phase} gate was forced." for each in phases.forced], []
    if phase := next((each.phase for each in phases.statuses if each.state == "open"), None):
        last = state.attempts[-1] if state.attempts else None
        if phases.reopened_by:
            reasons.append(f"The {phase} gate has reopened, because {' and '.join(phases.reopened_by)} changed.")
        elif last and last.outcome == "refused":
            reasons.append(f"The {last.phase} gate refused.")
            blockers = all_for_people(last.blockers)
        else:
            reasons.append(f"The {phase} gate is still to be passed.")
    if older:
        reasons.append(f"Passed on an older page: {', '.join(older)}.")
    forces = [f"Reason for forcing {each.phase}: {each.reason}" for each in phases.forced]
    subject = f"{state.target or 'No page yet'} against {state.comp} at {state.viewport}"
    figure = f"{passed} of {len(phases.statuses)}"
    return WorkOutcome("Gates passed", subject, figure, list(dict.fromkeys(reasons)), "phases", blockers + forces)


def _of_brand(work: BrandWork) -> Iterator[WorkOutcome]:
    for number, each in enumerate(work.verifications, 1):
        report, reasons = each.report, []
        if report.score < report.target_score:
            reasons.append(f"{report.score} is below the target of {report.target_score}.")
        reasons += all_for_people(gate.reason for gate in report.failed_gates)
        if failing := [finding.category for finding in report.findings if finding.severity == "fail"]:
            reasons.append(f"These checks fail: {', '.join(failing)}.")
        if not reasons and not report.target_met:
            reasons.append(f"The verdict is {report.verdict}, with {report.coverage:.0%} coverage.")
        reasons += _stale(each.edited)
        details = [f"{x.selector} {x.property}: brand {x.proposed}; page {x.current}" for x in report.off_brand]
        anchor = f"verification-{number}" if number <= MOST_SECTIONS else None
        yield WorkOutcome("Brand", f"{report.target} at {report.viewport}", str(report.score), reasons, anchor, details)
    verified = [(each.report.target, each.report.viewport) for each in work.verifications]
    for target in dict.fromkeys(target for target, _ in verified):
        for size in (each.viewport for each in work.brand.captures if (target, each.viewport) not in verified):
            yield WorkOutcome("Brand", f"{target} at {size}", "n/a", ["Not verified at this viewport yet."], "brand")


def _of_goal(work: GoalWork) -> WorkOutcome:
    loop = work.loop
    reasons = {
        "converged": [],
        "continue": ["The goal has not been reached yet."],
        "stalled": ["The loop stalled short of the goal."],
        "exhausted": ["The loop used up its iterations short of the goal."],
    }[loop.status]
    found = work.report.discrepancies if work.report else []
    return WorkOutcome(
        "Goal",
        f"{loop.target} at {work.goal.viewport}",
        f"{loop.aggregates[-1]:.3f}" if loop.iterations else "n/a",
        ["The page does not render."] if loop.blocked else reasons + _stale(work.edited),
        "goal",
        [f"{each.dimension}: goal {each.expected}; page {each.found}" for each in found],
    )
