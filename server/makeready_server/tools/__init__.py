"""The tools, a file each."""

from typing import Any

from makeready_server.tool import Tool
from makeready_server.tools.comp_diff import COMP_DIFF

_ALL: list[Tool[Any, Any]] = [
    COMP_DIFF,
]
TOOLS = {tool.name: tool for tool in _ALL}
