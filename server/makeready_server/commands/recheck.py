"""`makeready recheck`."""

from typing import Annotated

import anyio
import typer

import makeready
from makeready.models.base import quoted
from makeready.models.perception_step import RecheckRequest, RecheckResult
from makeready_server.commands.options import EXIT_ERROR, EXIT_SHORT, AllowOption, JsonOption, WorkspaceOption
from makeready_server.commands.tool_command import json_text


def recheck(
    session: Annotated[str | None, typer.Option(help=RecheckRequest.model_fields["session"].description)] = None,
    origin: Annotated[str | None, typer.Option(help=RecheckRequest.model_fields["origin"].description)] = None,
    workspace: WorkspaceOption = None,
    allow: AllowOption = None,
    as_json: JsonOption = False,
) -> None:
    """Score the components that perception_step verified again. Exits with 3 on a loss."""
    from makeready.calls.recheck import recheck as run

    async def call() -> RecheckResult:
        async with makeready.Engine(workspace, allow=allow or []) as engine:
            return await run(engine, RecheckRequest(session=session, origin=origin))

    result = anyio.run(call)
    typer.echo(json_text(result) if as_json else "\n".join(_lines(result)))
    if not result.passed:
        raise typer.Exit(EXIT_SHORT if any(each.status == "lost" for each in result.components) else EXIT_ERROR)


def _lines(result: RecheckResult) -> list[str]:
    lines = []
    for each in result.components:
        scope = f" {quoted(each.selector)}" if each.selector else ""
        score = "" if each.aggregate is None else f" -> {each.aggregate:.2f}"
        lines.append(
            f"{each.status}: {each.target}{scope} at {each.viewport} ({each.session}), {each.verified:.2f}{score}"
        )
        lines += [f"  {reason}" for reason in each.reasons]
    return [*lines, f"next: {result.next}"]
