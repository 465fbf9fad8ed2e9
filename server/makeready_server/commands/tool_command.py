"""Make a subcommand of a tool: its request's fields become arguments and flags."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from inspect import Parameter, Signature
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import anyio
import typer
from pydantic.fields import FieldInfo

import makeready
from makeready.errors import MakereadyError
from makeready.models.base import Result
from makeready.progress import listening
from makeready_server.commands.options import EXIT_SHORT, AllowOption, JsonOption, WorkspaceOption
from makeready_server.tool import Tool

PLAIN = (str, int, float, bool, list[str], list[int])


def tool_command(tool: Tool[Any, Any]) -> Callable[..., None]:
    fields = tool.request.model_fields

    def command(workspace: Path | None, allow: list[Path] | None, as_json: bool, **given: Any) -> None:
        arguments = {name: _value(name, fields[name], value) for name, value in given.items() if value is not None}
        result = anyio.run(_call, tool, tool.parse(arguments), workspace, allow or [])
        typer.echo(json_text(result) if as_json else tool.as_text(result))
        if tool.falls_short(result):
            raise typer.Exit(EXIT_SHORT)

    names = [*tool.positional, *(name for name in reversed(fields) if name not in tool.positional)]
    parameters = [_parameter(name, fields[name], name in tool.positional) for name in names]
    shared = [("workspace", WorkspaceOption, None), ("allow", AllowOption, None), ("as_json", JsonOption, False)]
    parameters += [
        Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=usual) for name, kind, usual in shared
    ]
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    command.__doc__ = tool.description
    return command


def json_text(result: Result) -> str:
    # Here, because it brings in the SDK, which takes most of a second.
    from makeready_server.replies import structured

    return json.dumps(structured(result), indent=2)


async def _call(tool: Tool[Any, Any], request: Any, workspace: Path | None, allow: list[Path]) -> Result:
    with showing_progress(tool.title):
        async with makeready.Engine(workspace, allow=allow) as engine:
            result: Result = await tool.call(engine, request)
    return result


@contextmanager
def showing_progress(title: str) -> Iterator[None]:
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    with console.status(title) if console.is_terminal else nullcontext() as status:

        async def show(message: str) -> None:
            if status:
                status.update(Text(message))

        with listening(show):
            yield


def _choices(field: FieldInfo) -> list[Any]:
    is_union = get_origin(field.annotation) in (Union, UnionType)
    choices = [each for each in get_args(field.annotation) if each is not NoneType] if is_union else [field.annotation]
    return [get_args(each)[0] if get_origin(each) is Annotated else each for each in choices]


def _plain_type(field: FieldInfo) -> Any:
    """The field's type if a flag can hold it. Anything else is typed as JSON."""
    first, *others = _choices(field)
    return first if not others and (first in PLAIN or get_origin(first) is Literal) else None


def _parameter(name: str, field: FieldInfo, positional: bool) -> Parameter:
    plain = _plain_type(field)
    description = (field.description or "") + ("" if plain else " As JSON.")
    marker = (typer.Argument if positional else typer.Option)(help=description, show_default=False)
    annotation = Annotated[(plain or str) | None, marker]  # type: ignore[valid-type]
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=None)


def _value(name: str, field: FieldInfo, typed: Any) -> Any:
    if _plain_type(field) or (str in _choices(field) and not typed.lstrip().startswith(("{", "["))):
        return typed
    try:
        return json.loads(typed)
    except ValueError as error:
        raise MakereadyError(f"--{name.replace('_', '-')} takes JSON: {error}.") from error
