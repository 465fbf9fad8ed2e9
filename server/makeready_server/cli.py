"""The `makeready` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from makeready.errors import MakereadyError
from makeready_server.commands.demo import demo
from makeready_server.commands.install_browser import install_browser
from makeready_server.commands.options import EXIT_ERROR
from makeready_server.commands.recheck import recheck
from makeready_server.commands.serve import serve
from makeready_server.commands.tool_command import tool_command
from makeready_server.tools import TOOLS

COMMANDS = (
    demo,
    serve,
    recheck,
    install_browser,
)
USAGE_ERROR = 2


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"makeready {version('makeready')}")
        raise typer.Exit


def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


def main() -> None:
    app = typer.Typer(
        help="Measure a web page against its design. Exit codes: 0 done, 3 below the bar, 1 error.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for command in COMMANDS:
        app.command()(command)
    for tool in TOOLS.values():
        app.command(tool.name.replace("_", "-"), short_help=tool.title)(tool_command(tool))
    try:
        # A tool's own name, with its underscores, works as well.
        app(token_normalize_func=lambda word: word.replace("_", "-"))
    except (MakereadyError, OSError) as error:
        typer.echo(f"error: {error}", err=True)
        sys.exit(EXIT_ERROR)
    except SystemExit as leaving:
        sys.exit(EXIT_ERROR if leaving.code == USAGE_ERROR else leaving.code)
