"""The comp_diff tool."""

from makeready.models.comp_diff import CompDiffRequest, CompDiffResult
from makeready_server.lines import difference_line, repair_line, section
from makeready_server.tool import Tool


def _text(result: CompDiffResult) -> list[str]:
    scores = ", ".join(f"{name} {score:.0%}" for name, score in result.scores)
    lines = [
        f"overall {_percent(result.overall)}, {result.verdict} ({scores}) at {result.viewport}, {result.pixel_ratio:g}x"
    ]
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
    lines += section("differences", map(difference_line, result.differences))
    lines += section("repairs, each tried in the page", map(repair_line, result.repairs))
    if result.unlisted:
        lines.append(
            f"{result.unlisted} more differences and repairs are in the report file; patch_css has every repair."
        )
    if result.overall_after is not None and (after := result.elements_after):
        lines.append(
            f"with all repairs: {_percent(result.overall_after)}, {after.matching} of {after.total} elements match"
        )
    lines += section("patch_css", result.patch_css.splitlines())
    lines += section("detected", map(str, result.detected or ()))
    lines += section("regions", (f"{each.id} ({each.box}): {each.verdict} {each.score:.0%}" for each in result.regions))
    lines += [f"note: {note}" for note in result.notes]
    return lines + section("files", (f"{name}: {path}" for name, path in result.files.items()))


def _percent(score: float) -> str:
    """Rounded down, so that only a perfect score reads 100."""
    return f"{int(score * 1000 + 1e-6) / 10:g}%"


def _pictures(result: CompDiffResult) -> list[str]:
    if result.elements:
        return [result.files.get("differences", result.files["side_by_side"])]
    return [result.files["side_by_side"], result.files["heatmap"]]


TOOL = Tool(
    name="comp_diff",
    title="Compare a page with its comp",
    description=(
        "Render a page and measure it against a comp (a mockup image). Returns scores, a verdict per region, "
        "differences element by element, and CSS repairs that were tried in the page, with file and line. "
        "Call it after every edit."
    ),
    request=CompDiffRequest,
    result=CompDiffResult,
    text=_text,
    pictures=_pictures,
    falls_short=lambda result: result.passed is False,
    positional=("comp", "target"),
)
