"""makeready serve"""

import socket
from typing import Annotated, Literal

import typer

import makeready
from makeready.errors import MakereadyError
from makeready.store.workspace import Workspace
from makeready_server.commands.options import AllowOption, WorkspaceOption

LOOPBACK = "127.0.0.1"


def serve(
    transport: Annotated[Literal["stdio", "sse", "http"], typer.Option(help="http is streamable HTTP.")] = "stdio",
    workspace: WorkspaceOption = None,
    allow: AllowOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="For sse and http. 0 takes a free one.")] = 8000,
    structured: Annotated[
        Literal["auto", "always", "never"],
        typer.Option(help="Send structured results. auto leaves them out for clients that would drop the pictures."),
    ] = "auto",
) -> None:
    """Run the MCP server."""
    import anyio

    from makeready_server.app import MakereadyServer

    root = Workspace(workspace, allow or ()).root
    server = MakereadyServer(lambda: makeready.Engine(root, allow=allow or ()), structured)

    if transport != "stdio":
        port = _free_port(port)
        typer.echo(f"Serving {root} at http://{LOOPBACK}:{port}/{'sse' if transport == 'sse' else 'mcp'}", err=True)

    async def run() -> None:
        try:
            if transport == "stdio":
                await server.run_stdio_async()
            elif transport == "sse":
                await server.run_sse_async(host=LOOPBACK, port=port)
            else:
                await server.run_streamable_http_async(host=LOOPBACK, port=port)
        finally:
            await server.close()

    anyio.run(run)


def _free_port(wanted: int) -> int:
    try:
        with socket.create_server((LOOPBACK, wanted)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        raise MakereadyError(f"Port {wanted} is in use or not allowed. Choose another with --port.") from error
