"""The prompts of `makeready_prompts`, as MCP has them."""

from collections.abc import Mapping

from mcp import types
from mcp.shared.exceptions import MCPError

from makeready_prompts import DEFAULTS, prompts


def listed_prompts() -> list[types.Prompt]:
    return [
        types.Prompt(
            name=prompt.name,
            title=prompt.title,
            description=prompt.description,
            arguments=[
                types.PromptArgument(name=name, description=description, required=name not in DEFAULTS)
                for name, description in prompt.arguments.items()
            ],
        )
        for prompt in prompts().values()
    ]


def filled_prompt(name: str, arguments: Mapping[str, str]) -> types.GetPromptResult:
    prompt = prompts().get(name)
    if prompt is None:
        raise MCPError(types.INVALID_PARAMS, f"There is no prompt {name[:60]!r}. They are {', '.join(prompts())}.")
    # A form in a client sends "" for a field that was left empty.
    given = {key: value for key, value in arguments.items() if value.strip()}
    if unknown := [key[:60] for key in given if key not in prompt.arguments]:
        raise MCPError(types.INVALID_PARAMS, f"{name} takes {', '.join(prompt.arguments)}, not {unknown[0]!r}.")
    if missing := [key for key in prompt.arguments if key not in given | DEFAULTS]:
        raise MCPError(types.INVALID_PARAMS, f"{name} needs {' and '.join(missing)}.")
    message = types.PromptMessage(role="user", content=types.TextContent(type="text", text=prompt.filled(given)))
    return types.GetPromptResult(description=prompt.description, messages=[message])
