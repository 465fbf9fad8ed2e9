"""perception_step: one iteration of the loop that converges a page on a goal."""

from dataclasses import dataclass

from makeready.browser.loaded import recording_sources
from makeready.calls.review import attach_review
from makeready.engine import Engine, off_loop
from makeready.models.base import quoted
from makeready.models.decisions import Decisions
from makeready.models.goal import Dimension, Goal
from makeready.models.offers import Offer, Placement
from makeready.models.perception_step import (
    Escalation,
    Fix,
    Loop,
    LoopIteration,
    Patterns,
    PerceptionStepRequest,
    PerceptionStepResult,
    Verified,
)
from makeready.perception.critic import BlockedError
from makeready.perception.fixes import Trials
from makeready.perception.goals import how_to_add
from makeready.perception.lock import Terms, terms_of
from makeready.perception.measure import open_scorer
from makeready.perception.memory import harvest, learned_gains, summary_of
from makeready.perception.picture_fixes import fix_picture
from makeready.perception.pictures import step_picture
from makeready.perception.scoring import CONVERGED, MOST_ITERATIONS, PLACES, WEIGHTS, band_of, verdict_of
from makeready.perception.spec_fixes import fix_spec
from makeready.perception.usable import Usable, check_usable
from makeready.progress import progress
from makeready.repair.patch import patch_css
from makeready.source.locate import locate, numbered_edits
from makeready.store.decisions import read_decisions
from makeready.store.offers import record_offer
from makeready.store.perception import PerceptionStore
from makeready.store.session import Session, now

MOST_BLOCKED = 5
MOST_WAIVED = 40
SWEPT_FROM = 0.5
MOST_DISCREPANCIES = 8
# Of each dimension's assertions. A picture has hundreds, and goal.json holds them all.
RUBRIC_SHOWN = 16
PICTURE_RUBRIC_SHOWN = 3


@dataclass(frozen=True)
class MeasuredStep:
    trials: Trials
    ranked: list[int]
    placements: list[Placement]
    usable: Usable
    obstacles: list[str]


async def perception_step(engine: Engine, request: PerceptionStepRequest) -> PerceptionStepResult:
    """Render, criticize and score the target on the session's goal, try fixes, and give the verdict."""
    session = Session(engine.workspace, request.session)
    store = PerceptionStore(session)
    async with session.locked():
        terms = await terms_of(engine, store, request)
        goal, loop, patterns = terms.goal, terms.loop, store.patterns()
        shows_rubric, placements, swept = not loop.iterations, [], None
        try:
            with recording_sources() as sources:
                step = await _measure(engine, terms, request.target, patterns, read_decisions(session))
        except BlockedError as error:
            result = _blocked(loop, error)
        else:
            placements, swept, loop.sources = step.placements, step.usable.swept, sources
            result = await off_loop(_record, store, terms, step, patterns)
            result.notes += comp.notes if shows_rubric and (comp := step.trials.scorer.comp) else []
        if terms.replaces:
            ended = summary_of(*terms.replaces)
            ended.status = "restarted" if ended.status in ("continue", "blocked") else ended.status
            store.archive(*terms.replaces, ended)
        store.save(goal, loop, summary_of(goal, loop))
        offer = Offer(
            tool="perception_step",
            target=loop.target,
            viewport=goal.viewport,
            capture=loop.capture,
            usability=swept,
            placements=placements,
        )
        record_offer(session, offer)
    result.rubric = _rubric(goal) if shows_rubric else None
    result.not_understood = [quoted(each).strip('"') for each in goal.not_understood[:20]]
    result.waived = [quoted(each).strip('"') for each in goal.waived[:MOST_WAIVED]]
    if goal.not_understood and goal.spec:
        result.goal_spec = goal.spec.model_dump(exclude_defaults=True) | {"gaps": goal.not_understood}
        result.notes.append(
            f"The loop cannot converge while its goal has gaps. {how_to_add(with_aspects=shows_rubric)}"
        )
    elif goal.spec and result.discrepancies and result.band == "converged":
        result.goal_spec = goal.spec.model_dump(exclude_defaults=True)
        result.notes.append(
            "The loop cannot converge while an assertion fails. If the user gives one up, send `goal_spec` without it."
        )
    elif goal.words and goal.spec and shows_rubric:
        result.goal_spec = goal.spec.model_dump(exclude_defaults=True)
        result.notes.append(
            "`goal_spec` is all that the words were taken to mean. If it is not what you meant, correct it and send it "
            f"with restart=true. {how_to_add(with_aspects=False)}"
        )
    if optional := [each.name for each in (goal.spec.components if goal.spec else ()) if not each.required]:
        result.notes += [f"Not required, and so not scored: {', '.join(map(quoted, optional[:8]))}."] * shows_rubric
    result.files = {name: str(engine.workspace.root / path) for name, path in result.files.items()}
    result.files |= {"goal": str(store.goal_path), "log": str(store.log_path)}
    if result.status in ("converged", "stalled", "exhausted"):
        await attach_review(session, result)
    return result


async def _measure(engine: Engine, terms: Terms, target: str, patterns: Patterns, decisions: Decisions) -> MeasuredStep:
    async with open_scorer(
        engine, terms.goal, target, terms.loop.capture, is_first=not terms.loop.iterations
    ) as scorer:
        trials, first = Trials(scorer), scorer.first
        ranked = first.score.ranked(learned_gains(patterns))
        # The caller asked for each assertion of words or a spec. A picture's many small ones count in the aggregate.
        unmet = [] if terms.goal.picture else [first.score.assertions[at].text for at in first.score.failing]
        obstacles = [*terms.goal.not_understood, *unmet, *first.not_measured]
        if verdict_of([*terms.loop.aggregates, first.score.aggregate], [obstacles]) != "converged":
            await progress("Trying fixes")
            if first.verdict:
                await fix_picture(trials, first.verdict, ranked, decisions)
            else:
                await fix_spec(trials, ranked)
        # A page that is still to be rebuilt is not worth sweeping.
        is_near = trials.latest.score.aggregate >= (CONVERGED if scorer.comp else SWEPT_FROM)
        usable = await check_usable(engine, trials, target) if is_near else Usable()
        obstacles += [f"{each.kind} {each.selector} {each.widths}" for each in usable.blocking]
        await scorer.page.set_css("")
        placements = await locate(scorer.page, engine.workspace, [*trials.edits, *usable.edits])
        return MeasuredStep(trials, ranked, placements, usable, obstacles)


def _blocked(loop: Loop, error: BlockedError) -> PerceptionStepResult:
    loop.blocked, loop.problems = loop.blocked + 1, error.problems
    is_stuck = loop.blocked >= MOST_BLOCKED
    return PerceptionStepResult(
        status="blocked",
        iteration=len(loop.iterations),
        history=loop.aggregates,
        problems=error.problems,
        escalation=_escalation(loop, f"The render was broken {loop.blocked} times in a row.") if is_stuck else None,
        warnings=error.warnings,
        next="Stop, and show the user these problems. Call perception_step again once they are mended."
        if is_stuck
        else "Fix these problems, then call perception_step again. No iteration was used.",
    )


def _record(store: PerceptionStore, terms: Terms, step: MeasuredStep, patterns: Patterns) -> PerceptionStepResult:
    goal, loop, trials = terms.goal, terms.loop, step.trials
    score, scorer, number = trials.first.score, trials.scorer, store.steps.next_number()
    harvest(patterns, loop, score)
    before = loop.iterations[-1].after if loop.iterations else None
    iteration = LoopIteration(
        number=len(loop.iterations) + 1,
        step=number,
        at=now(),
        status=verdict_of(
            [*loop.aggregates, score.aggregate], [*(x.obstacles for x in loop.iterations), step.obstacles]
        ),
        obstacles=step.obstacles,
        before=before,
        after=score.summary,
        gain=round(score.aggregate - before.aggregate, PLACES) if before else None,
        failing=score.failing,
        fixes=[draft.fix(step.placements) for draft in trials.drafts],
    )
    loop.iterations.append(iteration)
    loop.blocked, loop.problems = 0, []
    shown = step.ranked[:MOST_DISCREPANCIES]
    reasons = {
        "stalled": "Two iterations in a row gained 0.02 or less.",
        "exhausted": f"All {MOST_ITERATIONS} iterations are used.",
    }
    notes = [note for note in scorer.page.notes if not note.startswith("Failed to load")]
    notes += step.usable.notes
    notes += [f"{len(step.ranked) - len(shown)} more assertions fail."] * (len(step.ranked) > len(shown))
    result = PerceptionStepResult(
        status=iteration.status,
        iteration=iteration.number,
        aggregate=score.aggregate,
        band=band_of(score.aggregate),
        history=loop.aggregates,
        dimensions=score.dimensions,
        not_measured=list(trials.first.not_measured) or None,
        discrepancies=[score.discrepancy(at) for at in shown],
        fixes=[Fix.model_validate(each.model_dump()) for each in iteration.fixes],
        usability=step.usable.findings,
        usability_edits=numbered_edits(step.placements)[len(trials.edits) :],
        patch_css=patch_css(each.edit for each in step.placements),
        aggregate_after=trials.latest.score.aggregate if step.placements else None,
        escalation=_escalation(loop, reasons[iteration.status]) if iteration.status in reasons else None,
        warnings=scorer.warnings,
        notes=notes,
        files={"picture": store.picture_name(number)},
        next=_next(goal, iteration, step),
    )
    store.save_report(number, result, step_picture(trials.first, scorer.comp, shown))
    store.save_patterns(patterns)
    if iteration.status == "converged":
        store.verify(
            Verified(
                target=loop.target,
                capture=loop.capture,
                goal=goal,
                scores=score.summary,
                failing=score.failing,
                at=now(),
                is_usable=not goal.picture,
            )
        )
    return result


def _escalation(loop: Loop, reason: str) -> Escalation:
    best = max(loop.iterations, key=lambda each: each.after.aggregate, default=None)
    if best is None:
        return Escalation(reason=reason)
    return Escalation(reason=reason, best=best.after.aggregate, best_iteration=best.number)


def _rubric(goal: Goal) -> dict[Dimension, list[str]]:
    most, rubric = PICTURE_RUBRIC_SHOWN if goal.picture else RUBRIC_SHOWN, {}
    for name in WEIGHTS:
        own = sorted((each for each in goal.assertions if each.dimension == name), key=lambda each: -each.weight)
        if own:
            rubric[name] = [each.text for each in own[:most]] + [f"and {len(own) - most} more"] * (len(own) > most)
    return rubric


def _next(goal: Goal, iteration: LoopIteration, step: MeasuredStep) -> str:
    placements = step.placements
    if iteration.status == "converged":
        left = {
            "which assertions still fail": iteration.failing,
            "what was waived": goal.waived,
            "what `usability` lists": step.usable.findings,
        }
        news = " and ".join(name for name, some in left.items() if some)
        done = f"Done: it is verified, but tell the user {news}." if news else "Done: it is verified."
        return f"{done} `makeready recheck` tests it again after later changes."
    if goal.not_understood:
        return (
            "Call perception_step with the `goal_spec` shown, after you have said each of its `gaps` with the spec's "
            "fields and taken it off that list. Move one that no field can say to `waived`."
        )
    if iteration.status != "continue":
        return "Stop, and show the user the best score and what remains. With their answer, use restart=true."
    steps = []
    if placements:
        is_writable = all(each.spots for each in placements)
        steps.append("call apply_changes with write=true" if is_writable else "make the edits of `patch_css`")
    if any(each.action == "propose" for each in iteration.fixes):
        steps.append("make the proposed changes")
    if any(not each.repairs for each in step.usable.blocking):
        steps.append("fix what `usability` lists")
    if step.trials.first.not_measured:
        steps.append("stop the moving content in `not_measured` (or `ignore` it, with restart=true)")
    if any(each.action == "escalate" for each in iteration.fixes):
        steps.append("ask the user about what is escalated")
    again = "call perception_step again" + (
        " to confirm" if iteration.after.aggregate >= CONVERGED and not step.obstacles else ""
    )
    sentence = f"{', '.join(steps)}, then {again}." if steps else f"{again}."
    return sentence[0].upper() + sentence[1:]
