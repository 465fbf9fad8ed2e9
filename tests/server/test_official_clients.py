"""The protocol's own inspector and conformance suite, which share no code with the Python SDK."""

import json
import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import MAKEREADY, listening_server
from tests.support.flag import write_flag
from tests.support.npm import npm_install
from tests.support.programs import program

SCENARIOS = (
    "server-initialize", "ping", "tools-list", "resources-list", "prompts-list", "server-sse-multiple-streams",
    "dns-rebinding-protection",
)  # fmt: skip


@pytest.fixture
def official(tmp_path, monkeypatch):
    installed = npm_install("@modelcontextprotocol/inspector@2.12.0", "@modelcontextprotocol/conformance@0.1.16")
    # The inspector keeps its settings there.
    monkeypatch.setenv("HOME", str(tmp_path))
    return installed


def inspector_measures(official, workspace, *server):
    call = ["--method", "tools/call", "--tool-name", "comp_diff"]
    call += ["--tool-arg", "comp=flag.png", "--tool-arg", "target=flag.png", "--tool-arg", "threshold=0.9"]
    done = official.run("mcp-inspector", "--cli", *server, *call, cwd=write_flag(workspace))
    assert done.returncode == 0, done.stdout + done.stderr
    reply = json.loads(done.stdout)
    assert (reply["structuredContent"]["overall"], reply["structuredContent"]["passed"]) == (1, True)
    assert [each["type"] for each in reply["content"]] == ["text", "image", "image"]


def test_the_inspector_over_stdio(official, workspace, tmp_path):
    command = shlex.join([*MAKEREADY, "serve", "--workspace", str(workspace)])
    inspector_measures(official, workspace, program(tmp_path / "server", f"exec {command}"))


def test_the_inspector_over_sse(official, workspace):
    with listening_server(workspace, "sse") as (url, _):
        inspector_measures(official, workspace, url, "--transport", "sse")


def test_the_inspector_and_the_conformance_scenarios_over_http(official, workspace, tmp_path):
    with listening_server(workspace, "http") as (url, _), ThreadPoolExecutor(2) as pool:
        inspector_measures(official, workspace, url, "--transport", "http")
        runs = pool.map(
            lambda name: official.run("conformance", "server", "--url", url, "--scenario", name, cwd=tmp_path),
            SCENARIOS,
        )
        for done in runs:
            assert (done.returncode, ", 0 failed" in done.stdout) == (0, True), done.stdout + done.stderr
