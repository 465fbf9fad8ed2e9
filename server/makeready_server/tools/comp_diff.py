"""The comp_diff tool."""

from itertools import accumulate
from pathlib import Path

from makeready.models.comp_diff import CompDiffRequest, CompDiffResult
from makeready.models.repair import Repair
from makeready.models.scores import percent
from makeready.models.views import ViewScore
from makeready_server.difference_lines import decision_line, grouped_lines
from makeready_server.lines import edit_line, section
from makeready_server.tool import Tool

# In characters. What the verdict and the differences leave of it goes to repairs, then to the patch and the regions.
ROOM = 4900
FEWEST_REPAIRS = 5
LAYOUT_ROOM = 1500


def _text(result: CompDiffResult) -> list[str]:
    # The repairs that a listed difference cites come first.
    cited = {number for each in result.differences for number in each.repairs or ()}
    ranked = sorted(result.repairs, key=lambda each: each.number not in cited)
    extras = {
        "patch_css": result.patch_css.splitlines(),
        "regions": [f"{x.id} ({x.box}): {x.verdict} {percent(x.score)}" for x in result.regions],
    }
    kept = {name: lines for name, lines in extras.items() if lines}
    while True:
        left_out = [name for name, lines in extras.items() if lines and name not in kept]
        lines = [*_standing(result), *_findings(result, ranked, kept, left_out), *_ending(result)]
        if len("\n".join([*lines, result.next])) <= ROOM or not (kept or len(ranked) > FEWEST_REPAIRS):
            return lines
        if kept:
            kept.popitem()
        else:
            ranked.pop()


def _standing(result: CompDiffResult) -> list[str]:
    scores = ", ".join(f"{name} {percent(score)}" for name, score in result.scores)
    where = f"at {result.viewport}, {result.pixel_ratio:g}x" + (f", on {result.selector}" if result.selector else "")
    lines = [_lead(result), f"overall {percent(result.overall)}, {result.verdict} ({scores}) {where}"]
    lines += section("views", (f"{number}. {_view_line(each)}" for number, each in enumerate(result.views or (), 1)))
    if result.elements:
        lines.append(f"elements: {result.elements.matching} of {result.elements.total} match")
    if result.passed is not None:
        lines.append("The threshold is met." if result.passed else "Below the threshold.")
    if change := result.since_last:
        moves = "".join(
            f"; {way}: {', '.join(names)}"
            for way, names in (("better", change.better), ("worse", change.worse))
            if names
        )
        lines.append(f"since the last call: {change.overall * 100:+.1f} points{moves}")
    return lines


def _findings(
    result: CompDiffResult, repairs: list[Repair], extras: dict[str, list[str]], left_out: list[str]
) -> list[str]:
    layout = result.layout or []
    rows = layout[: sum(each <= LAYOUT_ROOM for each in accumulate(map(len, layout)))]
    numbers = {each.number for each in repairs}
    lines = section("layout of the comp, to rebuild from", rows)
    lines += section(
        "differences (number [id]: what the comp shows, what the page has)", grouped_lines(result.differences, numbers)
    )
    lines += section("accepted", map(decision_line, result.accepted or ()))
    lines += section("rejected, so not repaired", map(decision_line, result.rejected or ()))
    lines += section("not measured", result.not_measured or ())
    lines += section("repairs, each tried in the page", (edit_line(x) for x in result.repairs if x.number in numbers))
    if result.overall_after is not None and (after := result.elements_after):
        lines.append(
            f"with all repairs: {percent(result.overall_after)}, {after.matching} of {after.total} elements match"
        )
    lines += [line for name, entries in extras.items() for line in section(name, entries)]
    counts = {"layout rows": len(layout) - len(rows), "differences": result.unlisted}
    counts["repairs"] = len(result.repairs) - len(repairs)
    if rest := [*(f"{count} more {name}" for name, count in counts.items() if count), *left_out]:
        lines.append(f'inspect_evidence with name="diff/{result.run}/report" has the rest: {", ".join(rest)}.')
    return lines


def _ending(result: CompDiffResult) -> list[str]:
    paths = list(map(Path, result.files.values()))
    files = [f"files in {paths[0].parent}: {', '.join(each.name for each in paths)}"] if paths else []
    return [*section("detected", map(str, result.detected or ())), *(f"note: {x}" for x in result.notes), *files]


def _lead(result: CompDiffResult) -> str:
    if result.done:
        return "done: yes"
    count = len(result.differences) + (result.unlisted or 0)
    reasons = ["the threshold is missed"] * (result.passed is False)
    reasons += [f"{count} difference{'s remain' if count > 1 else ' remains'}"] * (count > 0)
    reasons += ["not everything was measured"] * bool(result.not_measured)
    return f"done: NO, {' and '.join(reasons) or 'only pixel scores were taken, and those miss small faults'}"


def _view_line(view: ViewScore) -> str:
    conditions = [view.viewport, *["dark"] * (view.color_scheme == "dark"), *view.steps]
    conditions += filter(None, [view.selector, view.target])
    line = f"{view.comp} ({', '.join(conditions)}): {percent(view.overall)}"
    line += f", {view.elements.matching} of {view.elements.total} elements" if view.elements else ""
    return line + (f"; with all repairs {percent(view.overall_after)}" if view.overall_after is not None else "")


def _pictures(result: CompDiffResult) -> list[str]:
    if result.elements:
        marked = [path for name, path in result.files.items() if name.startswith("differences")]
        return marked[:2] or [result.files["side_by_side"]]
    return [result.files["side_by_side"], result.files["heatmap"]]


TOOL = Tool(
    name="comp_diff",
    title="Compare a page with its comp",
    description=(
        "Render a page and judge it against a comp (a mockup image). Returns `done`, each difference with both "
        "values, file and line, and CSS repairs that were tried in the page. Call it after every edit."
    ),
    request=CompDiffRequest,
    result=CompDiffResult,
    text=_text,
    pictures=_pictures,
    falls_short=lambda result: result.passed is False,
    positional=("comp", "target"),
    shows_review=True,
)
