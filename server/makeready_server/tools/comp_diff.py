"""The comp_diff tool."""

from makeready.models.comp_diff import CompDiffRequest, CompDiffResult
from makeready_server.tool import Tool


def _text(result: CompDiffResult) -> list[str]:
    scores = ", ".join(f"{name} {score:.0%}" for name, score in result.scores)
    lines = [f"{result.verdict}: overall {result.overall:.1%} ({scores}) at {result.viewport}, {result.pixel_ratio:g}x"]
    if result.passed is not None:
        lines.append("The threshold is met." if result.passed else "Below the threshold.")
    lines += ["regions:", *(f"  {each.id} ({each.box}): {each.verdict} {each.score:.0%}" for each in result.regions)]
    lines += [f"note: {note}" for note in result.notes]
    return [*lines, "files:", *(f"  {name}: {path}" for name, path in result.files.items())]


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
    pictures=lambda result: [result.files["side_by_side"], result.files["heatmap"]],
    falls_short=lambda result: result.passed is False,
    positional=("comp", "target"),
)
