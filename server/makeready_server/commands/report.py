"""makeready report"""

from pathlib import Path
from typing import Annotated

import typer

from makeready_server.commands.options import EXIT_SHORT, AllowOption, WorkspaceOption


def report(
    session: Annotated[str, typer.Option(help="The session to review.")] = "default",
    show: Annotated[bool, typer.Option("--open", help="Open the page in your browser.")] = False,
    markdown: Annotated[Path | None, typer.Option(help="Also write a Markdown summary to this file.")] = None,
    junit: Annotated[Path | None, typer.Option(help="Also write JUnit XML to this file.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Exit with 3 if the work is not done.")] = False,
    workspace: WorkspaceOption = None,
    allow: AllowOption = None,
) -> None:
    """Write a session's review page, one self-contained HTML file, and print its path."""
    from makeready.calls.review import gather, save_page
    from makeready.engine import Engine
    from makeready.report.outcomes import is_done, outcomes_of
    from makeready.report.summaries import junit_report, markdown_summary, plain_summary
    from makeready.store.session import Session

    stored = Session(Engine(workspace, allow=allow or ()).workspace, session)
    review = gather(stored)
    page = save_page(stored, review)
    for path, summary in ((markdown, markdown_summary), (junit, junit_report)):
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            # In place, since a CI system may have the file open, and /dev/stdout cannot be replaced.
            path.write_bytes(summary(review).encode())
    typer.echo(page)
    if show:
        typer.launch(str(page))
    if check:
        typer.echo(plain_summary(review), err=True)
        raise typer.Exit(0 if is_done(outcomes_of(review)) else EXIT_SHORT)
