import json
import tomllib

import pytest
from mcp import Client, StdioServerParameters

from makeready_server.connecting import jsonc

FILES = {
    "claude-code": (".mcp.json", "mcpServers"),
    "codex": (".codex/config.toml", "mcp_servers"),
    "cursor": (".cursor/mcp.json", "mcpServers"),
    "vscode": (".vscode/mcp.json", "servers"),
    "gemini": (".gemini/settings.json", "mcpServers"),
}
JSONC = """// Zoë's servers
{
\t"inputs": [{"id": "servers", "note": "a } and // and ,] in a string"},],
\t/* "servers": {} */
\t"servers": { // ours
\t\t"docs": {"url": "http://localhost:1/mcp", "timeout": 1.50}, // keep
\t},
}
"""
TOML = """# Zoë's settings
model = 'small'   # cheap

[mcp_servers.docs]
command = "docs"  # keep

[profiles.fast]
effort = "low"

[mcp_servers.search]
args = [
  "a", # first
]"""


@pytest.fixture
def config(workspace):
    def place(client, content):
        path = workspace / FILES[client][0]
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        return path

    return place


def parsed(client, text):
    return (tomllib.loads if client == "codex" else jsonc.parse)(text)


def is_kept(before, after):
    rest = iter(after)
    return all(byte in rest for byte in before)


@pytest.mark.parametrize("client", FILES)
def test_what_is_printed_is_what_is_written(run, workspace, client):
    file, section = FILES[client]
    parse = tomllib.loads if client == "codex" else json.loads
    printed = parse(run("connect", client).stdout)
    assert not (workspace / file).exists()
    assert run("connect", client, "--write").stdout.startswith("Added")
    assert parse((workspace / file).read_text()) == printed
    assert "serve" in printed[section]["makeready"]["args"]


@pytest.mark.anyio
async def test_codex_gets_its_settings_and_a_command_that_starts(run, workspace, tmp_path):
    entry = tomllib.loads(run("connect", "codex").stdout)["mcp_servers"]["makeready"]
    assert (entry["required"], entry["default_tools_approval_mode"]) == (True, "approve")
    assert "PLAYWRIGHT_BROWSERS_PATH" in entry["env_vars"]
    async with Client(StdioServerParameters(command=entry["command"], args=entry["args"], cwd=tmp_path)) as client:
        reply = await client.call_tool("comp_diff", {"comp": "absent.png", "target": "flag.html"})
    assert f"relative to {workspace}" in reply.content[0].text


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize(
    ("client", "text"),
    [
        ("vscode", JSONC),
        ("vscode", "// nothing yet"),
        ("cursor", '{"mcpServers":{}}'),
        ("gemini", '{\n    "theme": "dark"\n}\n'),
        ("codex", TOML),
        ("codex", 'model = "small"'),
        ("codex", 'mcp_servers = { docs = { command = "docs" } }\n'),
        ("codex", 'mcp_servers.docs.command = "docs"\nmodel = "small"\n'),
    ],
)
def test_merging_only_adds(run, config, client, text, mark, newline):
    before = (mark + text.replace("\n", newline)).encode()
    path = config(client, before)
    path.chmod(0o600)
    assert run("connect", client, "--write").stderr == ""
    after = path.read_bytes()
    assert is_kept(before, after)
    assert after.startswith(mark.encode())
    assert after.count(b"\r\n") == (after.count(b"\n") if b"\r\n" in before else 0)
    assert path.stat().st_mode & 0o777 == 0o600
    section = FILES[client][1]
    old, new = parsed(client, text), parsed(client, after.decode("utf-8-sig"))
    assert "serve" in new[section].pop("makeready")["args"]
    assert new == {section: {}} | old
    assert "already" in run("connect", client, "--write").stdout
    assert path.read_bytes() == after


def test_an_entry_keeps_the_users_own_flags_and_values(run, config):
    printed = run("connect", "codex").stdout
    edited = printed.replace("required = true\n", "").replace('"approve"', '"prompt"')
    path = config("codex", edited.replace('"]\n', '", "--max-captures", "1"]\n', 1).encode())
    run("connect", "codex", "--write")
    entry = tomllib.loads(path.read_text())["mcp_servers"]["makeready"]
    assert (entry["required"], entry["default_tools_approval_mode"], entry["args"][-1]) == (True, "prompt", "1")


@pytest.mark.parametrize(
    ("client", "content", "cause"),
    [
        ("cursor", b'{\n"mcpServers": {', "line 2"),
        ("cursor", b"[]", "not hold an object"),
        ("cursor", b'{"mcpServers": []}', "`mcpServers` is not"),
        ("cursor", b'{"mcpServers": {}, "mcpServers": {}}', "appears twice"),
        ("cursor", "{}".encode("utf-16"), "not UTF-8"),
        ("cursor", b'{"mcpServers": {"makeready": {"url": "http://localhost:1"}}}', "another command"),
        ("codex", b"model = ", "Invalid value"),
    ],
)
def test_what_cannot_be_merged_is_left_alone(run, config, client, content, cause):
    path = config(client, content)
    done = run("connect", client, "--write")
    assert (done.returncode, path.read_bytes()) == (1, content)
    assert cause in done.stderr
