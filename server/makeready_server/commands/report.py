"""makeready report"""

from typing import Annotated

import anyio
import typer

import makeready
from makeready_server.commands.options import AllowOption, WorkspaceOption


def report(
    session: Annotated[str, typer.Option(help="The session to review.")] = "default",
    show: Annotated[bool, typer.Option("--open", help="Open the page in your browser.")] = False,
    workspace: WorkspaceOption = None,
    allow: AllowOption = None,
) -> None:
    """Write a session's review page, one self-contained HTML file, and print its path."""
    from makeready.calls.review import write_review

    path = anyio.run(write_review, makeready.Engine(workspace, allow=allow or ()), session)
    typer.echo(path)
    if show:
        typer.launch(str(path))
