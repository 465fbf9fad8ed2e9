"""No argument is unbounded, and one past its bound is refused by name before any work."""

import pytest
from mcp import Client

from makeready import Engine
from makeready_server.app import MakereadyServer
from makeready_server.tools import TOOLS

pytestmark = pytest.mark.anyio
LONG = "x" * 300_000
MANY = 2000


def excesses(schema, definitions):
    """An oversized value for each string and list that `schema` admits."""
    schema = definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    for choice in schema.get("anyOf", ()):
        yield from excesses(choice, definitions)
    if schema.get("type") == "string":
        yield LONG
    elif schema.get("type") == "array":
        yield [{"string": "a", "integer": 1}.get(schema["items"].get("type"), {})] * MANY
        yield from ([each] for each in excesses(schema["items"], definitions))
    for name, field in schema.get("properties", {}).items():
        yield from ({name: each} for each in excesses(field, definitions))


async def refusal(workspace, tool, **arguments):
    async with Client(MakereadyServer(lambda: Engine(workspace))) as client:
        reply = await client.call_tool(tool, arguments)
    assert reply.is_error
    return reply.content[0].text


@pytest.mark.parametrize("tool", TOOLS)
async def test_every_string_and_list_has_a_bound(workspace, tool):
    schema = TOOLS[tool].request.model_json_schema()
    required = dict.fromkeys(schema.get("required", ()), "a")
    cases = list(excesses(schema, schema.get("$defs")))
    assert {"session": LONG} in cases
    for case in cases:
        message = await refusal(workspace, tool, **required | case)
        assert f"`{next(iter(case))}" in message
        assert "at most" in message or "Input should be '" in message
        assert len(message) < 500
    assert list(workspace.iterdir()) == []


def doubling(line):
    """Forty levels that each name the one before twice: a million million items, if they are ever spelled out."""
    return "a0: &a0 {x: y}\n" + "".join(f"a{n + 1}: &a{n + 1} {line.format(f'*a{n}')}\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (doubling("[{0}, {0}]") + "components: *a40", "must be an object"),
        (doubling("{{!!merge <<: [{0}, {0}]}}") + "colors: *a40", "not a field"),
        ("components: &self [*self]", "not valid JSON or YAML"),
        ("components: " + "[" * 1200, "not valid JSON or YAML"),
        ("components: [" + "logo, " * 61 + "]", "at most 60"),
        ("colors: {background: dark}\n#" + LONG, "over the limit of 256 KB"),
    ],
    ids=["aliases", "merges", "a loop", "depth", "parts", "size"],
)
async def test_a_goal_spec_cannot_grow_without_end(workspace, text, cause):
    (workspace / "index.html").write_text("<p>")
    (workspace / "goal.yaml").write_text(text)
    assert cause in await refusal(workspace, "perception_step", target="index.html", goal_spec="goal.yaml")
