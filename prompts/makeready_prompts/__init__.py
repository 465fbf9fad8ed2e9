"""MCP prompts, as Markdown files with a YAML head. Each ends with the rules in discipline.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template

NAMES = ("build_from_comp", "match_brand", "perception_loop", "finish_review")
SESSION = {"session": "The session that keeps this work. Default: default."}
DEFAULTS = {"session": "default"}


@dataclass(frozen=True)
class Prompt:
    name: str
    title: str
    description: str
    arguments: dict[str, str]
    """Descriptions by name. An argument is required unless it is in DEFAULTS."""
    body: str

    def filled(self, values: Mapping[str, str]) -> str:
        return f"{Template(self.body).substitute({**DEFAULTS, **values})}\n{discipline()}"


def discipline() -> str:
    return _text("discipline")


@cache
def prompts() -> dict[str, Prompt]:
    import yaml

    found = {}
    for name in NAMES:
        _, head, body = _text(name).split("---\n", 2)
        fields = yaml.safe_load(head)
        arguments = fields.get("arguments", {}) | SESSION
        found[name] = Prompt(name, fields["title"], fields["description"], arguments, body)
    return found


def _text(name: str) -> str:
    return files(__name__).joinpath(f"{name}.md").read_text(encoding="utf-8")
