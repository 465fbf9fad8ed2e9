"""What loops teach: which fixes closed which gaps, at what gain, and which gaps come back."""

from makeready.models.goal import Goal
from makeready.models.perception_step import Loop, LoopSummary, Patterns, RecurringGap, Remedy
from makeready.perception.scoring import PLACES, Score


def learned_gains(patterns: Patterns) -> dict[str, float]:
    """For each gap, the mean gain of its best kind of fix, over the times that it was offered."""
    gains: dict[str, float] = {}
    for each in patterns.remedies:
        gains[each.gap] = max(gains.get(each.gap, 0), each.total_gain / each.offered)
    return gains


def harvest(patterns: Patterns, loop: Loop, score: Score) -> None:
    """Learn from a new score, before it joins the loop's log. The last iteration's fixes learn how they fared."""
    for fix in loop.iterations[-1].fixes if loop.iterations else ():
        if fix.assertion is None:
            continue
        claim, fix.closed = score.assertions[fix.assertion], fix.assertion not in score.failing
        remedy = next((each for each in patterns.remedies if (each.gap, each.type) == (claim.gap, fix.type)), None)
        if remedy is None:
            patterns.remedies.append(remedy := Remedy(gap=claim.gap, type=fix.type))
        remedy.offered += 1
        if fix.closed:
            dimension = score.dimensions[claim.dimension]
            gain = dimension.weight / dimension.total if fix.gain is None else fix.gain
            change = "; ".join(f"{each.property}: {each.proposed}" for each in fix.edits[:3]) or fix.instruction
            remedy.closed, remedy.total_gain = remedy.closed + 1, round(remedy.total_gain + gain, PLACES)
            remedy.example = f"{fix.gap} -> {change}"
    for at in score.failing:
        name = score.assertions[at].gap
        gap = next((each for each in patterns.gaps if each.gap == name), None)
        if gap is None:
            patterns.gaps.append(RecurringGap(gap=name, loops=[loop.number], example=score.gap(at)))
        elif loop.number not in gap.loops:
            gap.loops.append(loop.number)
    patterns.remedies.sort(key=lambda each: -each.total_gain)
    patterns.gaps.sort(key=lambda each: -len(each.loops))


def summary_of(goal: Goal, loop: Loop) -> LoopSummary:
    scores = loop.aggregates
    return LoopSummary(
        loop=loop.number,
        target=loop.target,
        selector=goal.selector,
        status="blocked" if loop.blocked else loop.status,
        aggregates=scores,
        velocity=round((scores[-1] - scores[0]) / (len(scores) - 1), PLACES) if len(scores) > 1 else None,
    )
