"""One description of a tool, from which both the MCP tool and the subcommand are made."""

import gc
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import anyio
from pydantic import ValidationError

from makeready.errors import MakereadyError
from makeready.models.base import Request, Result

if TYPE_CHECKING:
    from makeready.engine import Engine

Asked = TypeVar("Asked", bound=Request)
Answered = TypeVar("Answered", bound=Result)
_CONTROLS = re.compile(r"[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029]+")


class Verbatim(str):
    """Lines of a result that have to stay as they are, such as a diff."""


@dataclass(frozen=True, kw_only=True)
class Tool(Generic[Asked, Answered]):
    name: str
    """Also the name of the engine call in `makeready`."""
    title: str
    description: str
    request: type[Asked]
    result: type[Answered]
    text: Callable[[Answered], list[str]]
    """The result as lines, complete without the structured form. The `next` line is added to them."""
    pictures: Callable[[Answered], Sequence[str]] = lambda _: ()
    """Paths of the pictures to show, best first. A reply carries at most two."""
    falls_short: Callable[[Answered], bool] = lambda _: False
    """Whether the subcommand exits with 3."""
    positional: tuple[str, ...] = ()
    """Arguments that the subcommand takes without a flag."""
    shows_review: bool = False
    """Whether a client with MCP Apps shows the review page beside a reply."""
    read_only: bool = False
    destructive: bool = False
    open_world: bool = True

    def parse(self, arguments: Mapping[str, Any]) -> Asked:
        # Some clients send null for an argument that they leave out.
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            return self.request.model_validate(given)
        except ValidationError as error:
            problems = [self._explain(problem) for problem in error.errors()[:5]]
            raise MakereadyError(f"{self.name}: {' '.join(problems)}") from None

    def _explain(self, problem: Mapping[str, Any]) -> str:
        name = ".".join(map(str, problem["loc"]))[:60]
        if problem["type"] == "extra_forbidden" and len(problem["loc"]) == 1:
            return f"Unknown argument `{name}`. The arguments are {', '.join(self.request.model_fields)}."
        if problem["type"] == "missing":
            return f"`{name}` is required."
        return f"`{name}`: {problem['msg']}." if name else f"{problem['msg']}."

    def load(self) -> Any:
        """The engine call. The first time its imports take a second or so, which is too long for the event loop."""
        return getattr(_imported(self.name), self.name)

    async def call(self, engine: "Engine", request: Asked) -> Answered:
        function = await anyio.to_thread.run_sync(self.load)
        try:
            answer: Answered = await function(engine, request)
        except ExceptionGroup as group:
            raise _mendable(group) or group from None
        except OSError as error:
            raise MakereadyError(f"{error}. Check the path, its permissions and the free space.") from error
        return answer

    def as_text(self, result: Answered) -> str:
        return f"{as_lines(self.text(result))}\nnext: {result.next}"


@cache
def _imported(name: str) -> object:
    module = import_module(f"makeready.calls.{name}")
    # Or each full collection would walk all that the imports made, and stall some call for a tenth of a second.
    gc.freeze()
    return module


def as_lines(lines: Sequence[str]) -> str:
    """A line break in a page's selector or file name must not start a line that reads as ours."""
    return "\n".join(each if isinstance(each, Verbatim) else _CONTROLS.sub(" ", each) for each in lines)


def _mendable(error: Exception) -> MakereadyError | None:
    """A task group wraps whatever its tasks raise."""
    if isinstance(error, ExceptionGroup):
        return next(filter(None, map(_mendable, error.exceptions)), None)
    return error if isinstance(error, MakereadyError) else None
