"""The spec_grid tool."""

from makeready.models.spec import SpecGridRequest, SpecGridResult
from makeready_server.lines import typeface_line
from makeready_server.tool import Tool


def _text(result: SpecGridResult) -> list[str]:
    counts = ", ".join(f"{count} {kind}" for kind, count in result.counts.items()) or "no regions"
    state = "Saved spec" if result.saved else "Proposed spec, not saved"
    lines = [f"{state}: {counts}, on {result.background} at {result.viewport}, {result.pixel_ratio:g}x"]
    lines += [f"typeface: {typeface_line(each)}" for each in result.typefaces]
    lines += [f"icons: {line}" for line in result.icons]
    lines += [f"  {line}" for line in result.spec]
    lines += [f"layout: {line}" for line in result.layouts]
    if region := result.region:
        lines.append(f"span {region.span}, aspect {region.aspect}, detail {region.detail}, {' '.join(region.palette)}")
    if result.plate_prompt:
        lines.append(f"plate prompt: {result.plate_prompt}")
    lines += [f"refused: {refusal}" for refusal in result.refusals]
    lines += [f"note: {note}" for note in result.notes]
    return [*lines, "files:", *(f"  {name}: {path}" for name, path in result.files.items())]


TOOL = Tool(
    name="spec_grid",
    title="Measure a comp into a spec",
    description=(
        "Propose a comp's regions (artwork, text, controls, chrome) with words, type, colors and boxes, drawn on a "
        "10x10 grid, plus a CSS scaffold. Correct them with `regions`; accept with `save`."
    ),
    request=SpecGridRequest,
    result=SpecGridResult,
    text=_text,
    pictures=lambda result: [result.files.get("crop") or result.files["picture"]],
    falls_short=lambda result: bool(result.refusals),
    positional=("comp",),
    open_world=False,
)
