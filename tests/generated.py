"""The files that are made from others. `uv run python -m tests.generated` writes them again."""

import json
from pathlib import Path
from string import Template

from jinja2 import StrictUndefined
from jinja2 import Template as Text

from makeready_prompts import discipline, prompts
from makeready_server.schemas import portable_schema
from makeready_server.tools import TOOLS

ROOT = Path(__file__).parents[1]
COMMAND = "uv run python -m tests.generated"
COPIES = {
    "agents/claude-code/skills/makeready/SKILL.md": "skill.md",
    "agents/codex/makeready/SKILL.md": "skill.md",
    "agents/claude-code/agents/plate-producer.md": "plate-producer.md",
    "agents/claude-code/agents/finish-reviewer.md": "finish-reviewer.md",
}


def generated():
    """The text that each file should have, by its path."""
    return {"docs/tools.md": tool_reference()} | {path: agent_text(source) for path, source in COPIES.items()}


def agent_text(source):
    bodies = {
        name: Template(prompt.body).substitute({argument: f"<{argument}>" for argument in prompt.arguments})
        for name, prompt in prompts().items()
    }
    text = Text((ROOT / "agents" / "sources" / source).read_text("utf-8"), undefined=StrictUndefined).render(
        bodies,
        discipline=discipline(),
        tools=lambda *names: ", ".join(f"mcp__plugin_makeready_makeready__{TOOLS[name].name}" for name in names),
    )
    return text.rstrip() + "\n"


def tool_reference():
    lines = [
        "# Tool reference",
        "",
        f"Generated from the server by `{COMMAND}`. Do not edit it.",
        "",
        "Each tool is also a subcommand, with `-` for `_` and its arguments as flags. `--json` prints the result.",
        "A field that has no value is left out of a result.",
        *table(("Tool", "Job"), [(f"[`{name}`](#{name})", tool.title) for name, tool in TOOLS.items()]),
    ]
    for name, tool in TOOLS.items():
        effects = (
            "Read-only." if tool.read_only else "Edits source files." if tool.destructive else "Edits no source file."
        )
        usage = " ".join(["makeready", name.replace("_", "-"), *(each.upper() for each in tool.positional)])
        lines += ["", f"## {name}", "", tool.description, "", f"{effects} Subcommand: `{usage}`."]
        lines += table(("Argument", "Type", "Meaning"), fields(portable_schema(tool.request), " (required)"))
        lines += table(("Result field", "Type", "Meaning"), fields(portable_schema(tool.result), ""))
    lines += ["", "## Prompts"]
    rows = [(f"`{name}`", ", ".join(each.arguments), each.description) for name, each in prompts().items()]
    return "\n".join([*lines, *table(("Prompt", "Arguments", "Job"), rows), ""])


def fields(schema, required):
    return [
        (f"`{name}`" + required * (name in schema.get("required", ())), type_of(field), field.get("description", ""))
        for name, field in sorted(
            schema["properties"].items(), key=lambda each: each[0] not in schema.get("required", ())
        )
    ]


def type_of(field):
    if "enum" in field:
        return ", ".join(f"`{json.dumps(each)}`" for each in field["enum"])
    if "items" in field:
        return f"list of {type_of(field['items'])}"
    if "properties" in field:
        return f"`{{{', '.join(field['properties'])}}}`"
    if isinstance(field.get("additionalProperties"), dict):
        return f"map of {type_of(field['additionalProperties'])}"
    return field.get("type", "any")


def table(heads, rows):
    body = [f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |" for row in (heads, *rows)]
    return ["", body[0], "|---" * len(heads) + "|", *body[1:]]


if __name__ == "__main__":
    for path, text in generated().items():
        (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / path).write_text(text, "utf-8")
