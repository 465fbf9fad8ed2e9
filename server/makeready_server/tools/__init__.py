"""The tools, a file each. Each file defines TOOL."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from makeready_server.tool import Tool

TOOLS: dict[str, Tool[Any, Any]] = {
    module.name: import_module(f"{__name__}.{module.name}").TOOL for module in iter_modules(__path__)
}
