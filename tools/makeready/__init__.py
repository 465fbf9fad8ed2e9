"""Measure a web page against its design.

    async with Engine("my-site") as engine:
        result = await comp_diff(engine, CompDiffRequest(comp="comp.png", target="localhost:5173"))

The names exported here are the public interface. They load on first use, so that a server starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from makeready.calls.comp_diff import comp_diff as comp_diff
    from makeready.engine import Engine as Engine
    from makeready.errors import MakereadyError as MakereadyError
    from makeready.models.comp_diff import CompDiffRequest as CompDiffRequest
    from makeready.models.comp_diff import CompDiffResult as CompDiffResult

_HOMES = {
    "CompDiffRequest": "models.comp_diff",
    "CompDiffResult": "models.comp_diff",
    "Engine": "engine",
    "MakereadyError": "errors",
    "comp_diff": "calls.comp_diff",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'makeready' has no attribute {name!r}")
    return getattr(import_module(f"makeready.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
