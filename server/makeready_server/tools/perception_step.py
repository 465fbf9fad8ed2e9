"""The perception_step tool."""

import json
from collections.abc import Iterator

from makeready.models.base import quoted
from makeready.models.perception_step import Fix, FixEdit, PerceptionStepRequest, PerceptionStepResult
from makeready_server.lines import edit_line, section, usability_line
from makeready_server.tool import Tool


def _text(result: PerceptionStepResult) -> list[str]:
    if result.aggregate is None:
        lines = [f"blocked: a broken render is not scored ({result.iteration} of 8 iterations used)"]
    else:
        is_held = result.band == "converged" and (
            (result.goal_spec and result.discrepancies)
            or result.not_understood
            or result.not_measured
            or any(x.blocks for x in result.usability)
        )
        band = "held back" if is_held else result.band
        lines = [f"{result.status}: aggregate {result.aggregate:.3f} ({band}), iteration {result.iteration} of 8"]
    lines += [
        f"  {name} {each.score:.2f} ({each.passed}/{each.total}, weight {each.weight:.2f})"
        for name, each in result.dimensions.items()
    ]
    if len(result.history) > 1:
        lines.append(f"history: {' -> '.join(f'{each:.3f}' for each in result.history)}")
    if escalation := result.escalation:
        best = (
            f" The best was {escalation.best:.3f}, at iteration {escalation.best_iteration}." if result.history else ""
        )
        lines.append(f"escalated: {escalation.reason}{best}")
    problems = (f"{each.kind}: {' at '.join(filter(None, (each.message, each.source)))}" for each in result.problems)
    lines += section("problems", problems)
    lines += section("rubric (locked)", (f"{name}: {'; '.join(own)}" for name, own in (result.rubric or {}).items()))
    lines += section("not understood", map(quoted, result.not_understood))
    lines += section("not measured", result.not_measured or ())
    lines += section("waived", map(quoted, result.waived))
    lines += [f"goal_spec: {json.dumps(result.goal_spec, ensure_ascii=False)}"] * bool(result.goal_spec)
    lines += section(
        "discrepancies",
        (
            f"{number}. [{each.dimension} {each.impact:.2f}] {each.expected}; found {each.found}"
            for number, each in enumerate(result.discrepancies, 1)
        ),
    )
    lines += section("fixes", (line for fix in result.fixes for line in _fix_lines(fix)))
    lines += section("usability", [*map(usability_line, result.usability), *map(_edit_line, result.usability_edits)])
    if result.patch_css:
        lines += section(f"patch_css (aggregate {result.aggregate_after:.3f} with it)", result.patch_css.splitlines())
    lines += [f"warning: {each}" for each in result.warnings] + [f"note: {each}" for each in result.notes]
    return lines + section("files", (f"{name}: {path}" for name, path in result.files.items()))


def _fix_lines(fix: Fix) -> Iterator[str]:
    gain = "" if fix.gain is None else f", gain {fix.gain:+.3f}"
    yield f"{fix.action} ({fix.type}, confidence {fix.confidence:g}{gain}): {fix.gap}"
    yield from map(_edit_line, fix.edits)
    yield from (f"  {each}" for each in (fix.instruction, fix.markup) if each)


def _edit_line(edit: FixEdit) -> str:
    return f"  {edit_line(edit)}"


TOOL = Tool(
    name="perception_step",
    title="Take one step toward a goal",
    description=(
        "One iteration toward a goal. The first call gives `goal_spec` (best), `goal` or `goal_image`, then locked. "
        "Refuses a broken render, scores it, checks usability at all widths, and returns tried fixes. Apply them "
        "and call again while `status` is continue or blocked."
    ),
    request=PerceptionStepRequest,
    result=PerceptionStepResult,
    text=_text,
    pictures=lambda result: [result.files["picture"]] if "picture" in result.files else [],
    falls_short=lambda result: result.status in ("blocked", "stalled", "exhausted"),
    positional=("target",),
)
