"""makeready demo"""

import os
import sys
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anyio
import typer

import makeready
from makeready.errors import MakereadyError
from makeready.models.base import CaptureArguments
from makeready.models.scores import percent
from makeready_server.example import FAULTS, PAGE, STYLES, VIEWPORT, write_example

if TYPE_CHECKING:
    from mcp import Client

HOME = "makeready-demo"
COMP = "comp.png"


def demo() -> None:
    """Run an example in ./makeready-demo/.

    It writes a comp and a flawed build of it, then measures and repairs the build through an MCP client.
    """
    from makeready.browser.locate import ensure_browser

    ensure_browser(typer.echo)
    folder = unused_folder(Path.cwd() / HOME)
    write_example(folder)
    anyio.run(_draw_comp, folder)
    write_example(folder, FAULTS)
    typer.echo(f"Wrote a design ({COMP}) and a build with {len(FAULTS)} faults ({PAGE}, {STYLES}) to {folder}")
    if failure := anyio.run(_measure, folder):
        raise failure


def unused_folder(home: Path) -> Path:
    """An earlier run's files may have been edited since, so a later run goes beside them."""
    folders = (home if run == 1 else home / f"run-{run}" for run in count(1))
    return next(each for each in folders if not any(os.path.lexists(each / name) for name in (COMP, PAGE, STYLES)))


async def _draw_comp(folder: Path) -> None:
    """The comp is rendered here, not bundled, so that it has this machine's fonts."""
    from makeready.imaging.codec import encode_png

    async with makeready.Engine(folder) as engine, engine.render(PAGE, VIEWPORT, CaptureArguments()) as page:
        (folder / COMP).write_bytes(encode_png(await page.screenshot()))


async def _measure(folder: Path) -> MakereadyError | None:
    """A failure is returned, since the client would wrap a raised one in exception groups."""
    from mcp import Client, StdioServerParameters

    arguments = ["-m", "makeready_server", "serve", "--workspace", str(folder)]
    async with Client(StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))) as client:
        try:
            await _work(client)
        except MakereadyError as error:
            return error
    return None


async def _work(client: "Client") -> None:
    before = await _call(client, "comp_diff", comp=COMP, target=PAGE)
    await _call(client, "apply_changes", write=True)
    after = await _call(client, "comp_diff", comp=COMP, target=PAGE)
    for name, result in (("Before", before), ("After", after)):
        elements = "{matching} of {total} elements match".format_map(result["elements"])
        typer.secho(f"\n{name}: {percent(result['overall'])} overall, {elements}", bold=True)
        typer.echo("\n".join(f"  {path}" for path in result["files"].values() if path.endswith(".png")))


async def _call(client: "Client", tool: str, **arguments: Any) -> dict[str, Any]:
    """Call a tool as an agent would, and print what the agent would read."""

    async def show(progress: float, total: float | None, message: str | None) -> None:
        typer.secho(f"  {message}", dim=True)

    typer.secho(f"\n> {tool}({', '.join(f'{name}={value!r}' for name, value in arguments.items())})", bold=True)
    reply = await client.call_tool(tool, arguments, progress_callback=show)
    text = "\n".join(block.text for block in reply.content if block.type == "text")
    if reply.is_error:
        raise MakereadyError(text)
    typer.echo(text)
    result: dict[str, Any] = reply.structured_content
    return result
