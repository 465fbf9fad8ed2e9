"""The door to the page scripts: each is one module in scripts/, and one typed Python function."""

import inspect
from collections.abc import Callable, Coroutine
from functools import cache, wraps
from typing import Any, Concatenate, NewType, ParamSpec, TypeVar, get_type_hints

from pydantic import TypeAdapter
from pydantic.alias_generators import to_camel

from makeready.browser.page import LivePage

Handle = NewType("Handle", str)
"""As a script's answer: an element, by its DevTools object id."""
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Script = Callable[Concatenate[LivePage, Arguments], Coroutine[Any, Any, Answer]]


def page_script(module: str) -> Callable[[Script[Arguments, Answer]], Script[Arguments, Answer]]:
    """Make a function that has only a signature call the default export of scripts/`module`.js.

    The script gets the arguments after `page` in one object, named in camelCase. Its answer is validated as the
    function's return type.
    """

    def bind(declared: Script[Arguments, Answer]) -> Script[Arguments, Answer]:
        signature = inspect.signature(declared)

        @cache
        def reader() -> TypeAdapter[Answer] | None:
            answer = get_type_hints(declared)["return"]
            return None if answer is Handle else TypeAdapter(answer)

        @wraps(declared)
        async def call(page: LivePage, /, *given: Arguments.args, **named: Arguments.kwargs) -> Any:
            bound = signature.bind(page, *given, **named)
            bound.apply_defaults()
            request = {to_camel(name): value for name, value in list(bound.arguments.items())[1:]}
            if adapter := reader():
                return adapter.validate_json(await page.call_script(module, request))
            return await page.script_handle(module, request)

        return call

    return bind
