"""makeready connect"""

from typing import Annotated

import typer

from makeready.store.files import write_users_file
from makeready.store.workspace import Workspace
from makeready_server.commands.options import AllowOption, WorkspaceOption
from makeready_server.connecting.clients import CLIENTS, ClientName
from makeready_server.connecting.merge import merged


def connect(
    client: Annotated[ClientName, typer.Argument(help="The MCP client.")],
    write: Annotated[bool, typer.Option("--write", help="Merge it into the project's configuration file.")] = False,
    workspace: WorkspaceOption = None,
    allow: AllowOption = None,
) -> None:
    """Print or write a client's configuration for this project."""
    project, chosen = Workspace(workspace, allow or ()), CLIENTS[client]
    entry = chosen.entry(project)
    if entry.get("required") is False:
        typer.echo(
            "This makeready is installed inside the project and cannot move with it, so it is not `required`, and may "
            "miss Codex's first turn. Install it with `uv tool install` to avoid that.",
            err=True,
        )
    if not write:
        typer.echo(merged(chosen, b"", entry, project.root).decode().strip())
        typer.echo(f"This belongs in {project.root / chosen.file}. --write merges it in.", err=True)
        return
    path = project.resolve(chosen.file, "The configuration file")
    before = path.read_bytes() if path.exists() else b""
    after = merged(chosen, before, entry, project.root)
    if after != before:
        write_users_file(path, after)
    typer.echo(f"{'Makeready is already in' if after == before else 'Added Makeready to'} {path}. {chosen.afterwards}")
