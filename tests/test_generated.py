import json
import re
from importlib.metadata import version

import yaml

from makeready_server.tools import TOOLS
from tests.generated import COMMAND, ROOT, generated
from tests.support.npm import npm_install

PLUGIN = ROOT / "agents" / "claude-code"


def test_no_generated_file_is_stale():
    stale = [path for path, text in generated().items() if (ROOT / path).read_text("utf-8") != text]
    assert not stale, f"Run `{COMMAND}`"


def test_agents_are_told_only_of_tools_arguments_and_fields_that_exist():
    known = {
        name for tool in TOOLS.values() for name in (tool.name, *tool.request.model_fields, *tool.result.model_fields)
    }
    for path in [*ROOT.glob("agents/*/**/*.md"), *ROOT.glob("prompts/*/*.md")]:
        assert set(re.findall(r"`([a-z]+_\w+)`", path.read_text("utf-8"))) <= known, path


def test_claude_code_accepts_the_plugin(tmp_path, monkeypatch):
    claude = npm_install("@anthropic-ai/claude-code@2.1.358")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    monkeypatch.setenv("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
    for manifest in (PLUGIN, PLUGIN / ".claude-plugin" / "plugin.json"):
        done = claude.run("claude", "plugin", "validate", manifest, cwd=tmp_path)
        assert (done.returncode, "Validation passed\n" in done.stdout) == (0, True), done.stdout + done.stderr
    assert json.loads((PLUGIN / ".claude-plugin" / "plugin.json").read_text())["version"] == version("makeready")


def test_the_codex_skill_names_itself_and_its_server():
    skill = ROOT / "agents" / "codex" / "makeready"
    head = yaml.safe_load((skill / "SKILL.md").read_text("utf-8").split("---\n")[1])
    settings = yaml.safe_load((skill / "agents" / "openai.yaml").read_text())
    assert f"${head['name']}" in settings["interface"]["default_prompt"]
    assert [(each["type"], each["value"]) for each in settings["dependencies"]["tools"]] == [("mcp", "makeready")]
