"""makeready check"""

import shlex
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import anyio
import typer

from makeready.errors import MakereadyError
from makeready.models.screens import DESIGN_FILE, ScreenTable
from makeready_server.commands.options import (
    EXIT_SHORT,
    AllowOption,
    BrowserEndpointOption,
    JsonOption,
    JunitOption,
    MarkdownOption,
    SessionOption,
    WorkspaceOption,
)
from makeready_server.commands.report import write_summaries
from makeready_server.commands.tool_command import json_text, showing_progress
from makeready_server.tool import as_lines

if TYPE_CHECKING:
    from makeready.store.session import Session


def check(
    screens: Annotated[list[str] | None, typer.Argument(help="Their names. Default: all.", show_default=False)] = None,
    base_url: Annotated[str | None, typer.Option(help="In place of the file's. Its command is then not run.")] = None,
    shard: Annotated[str | None, typer.Option(help="Such as 2/8: check that part, and write its report.")] = None,
    accept: Annotated[
        list[str] | None, typer.Option(help="First write this id of the last check into the file. Repeatable.")
    ] = None,
    reason: Annotated[str, typer.Option(help="For --accept.", show_default=False)] = "",
    markdown: MarkdownOption = None,
    junit: JunitOption = None,
    session: SessionOption = "default",
    workspace: WorkspaceOption = None,
    allow: AllowOption = None,
    browser_endpoint: BrowserEndpointOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge the screens of makeready.toml, with its dev server started. Exits with 3 if they are not done."""
    from makeready.browser.target import parse_target
    from makeready.calls import check_screens
    from makeready.engine import Engine
    from makeready.screens import shards
    from makeready.screens.design_file import DesignFile
    from makeready.store.screens import ScreenStore
    from makeready.store.session import Session
    from makeready_server.dev_server import serving

    engine = Engine(workspace, allow=allow or (), browser_endpoint=browser_endpoint)
    stored, part = Session(engine.workspace, session), shards.parse_shard(shard) if shard else None
    if accept:
        check_screens.accept(stored, accept, reason)
    file = DesignFile(engine.workspace, base_url)
    chosen = shards.share_of(file.named(screens or ()), part or (1, 1))

    async def call() -> ScreenTable:
        async with engine:
            with showing_progress("Checking"):
                return await check_screens.checked_table(engine, stored, file, chosen)

    with ExitStack() as stack:
        if file.settings.command and chosen and not base_url:
            if not file.base_url:
                raise MakereadyError(f"{DESIGN_FILE} has a `command` but no `base_url`. Say where its server answers.")
            base = parse_target(file.base_url, engine.workspace)
            stack.enter_context(serving(file.settings.command, base, engine.workspace.root))
        table = anyio.run(call)
    files = {"shard": shards.write_report(engine.workspace, ScreenStore(stored), table, part)} if part else {}
    conclude(stored, table, files, markdown, junit, as_json=as_json)


def conclude(
    session: "Session",
    table: ScreenTable,
    files: dict[str, Path],
    markdown: Path | None,
    junit: Path | None,
    *,
    as_json: bool,
) -> None:
    """The summaries and the exit code are of this table alone, whatever else the session holds."""
    from makeready.calls.check_screens import result_of
    from makeready.calls.review import gather, review_of_table, save_page
    from makeready_server.tools.check_screens import result_lines

    result, files = result_of(session, table), files | {"review_page": save_page(session, gather(session))}
    result.files |= {name: str(path) for name, path in files.items()}
    # There may be more shards than screens.
    if table.views:
        write_summaries(review_of_table(session, table), markdown, junit)
    if as_json:
        typer.echo(json_text(result))
    else:
        lines = [*result_lines(result, sys.maxsize), *(f"{name}: {path}" for name, path in files.items())]
        if result.causes:
            mend = f"makeready comp-diff --screen {shlex.quote(result.causes[0].screens[0])}"
            lines.append(f"next: `{mend}` tries repairs. `makeready check --accept ID --reason WHY` accepts a cause.")
        typer.echo(as_lines(lines))
    raise typer.Exit(0 if result.done else EXIT_SHORT)
