"""Where each client keeps a project's servers, and what Makeready's entry has to say there."""

import shutil
import sys
import sysconfig
from dataclasses import dataclass, field
from typing import Any, Literal

from makeready.store.workspace import Workspace

ClientName = Literal["claude-code", "codex", "cursor", "vscode", "gemini"]


@dataclass(frozen=True)
class Client:
    file: str
    """Relative to the project."""
    section: str
    afterwards: str
    workspace: str | None = "{root}"
    """How the server learns the project's folder. None if the client tells it."""
    settings: dict[str, Any] = field(default_factory=dict)

    def entry(self, workspace: Workspace) -> dict[str, Any]:
        command, *arguments = [*_program(), "serve"]
        if self.workspace:
            arguments += ["--workspace", self.workspace.replace("{root}", str(workspace.root))]
        for folder in workspace.folders[1:]:
            arguments += ["--allow", str(folder)]
        return {"command": command, "args": arguments, **self.settings}


CLIENTS: dict[ClientName, Client] = {
    "claude-code": Client(".mcp.json", "mcpServers", "Start Claude Code there, and approve the server.", None),
    "codex": Client(
        ".codex/config.toml",
        "mcp_servers",
        "Start Codex there, and trust the project. With default_tools_approval_mode = approve, which `codex exec` "
        "needs, it calls these tools without asking, apply_changes included.",
        settings={
            # Otherwise a server that takes over a second to start is missing from the first turn.
            "required": True,
            "startup_timeout_sec": 30,
            "tool_timeout_sec": 180,
            "default_tools_approval_mode": "approve",
            # Codex passes on only the variables that are named.
            "env_vars": ["PLAYWRIGHT_BROWSERS_PATH", "MAKEREADY_BROWSER", "MAKEREADY_BROWSER_ENDPOINT"],
        },
    ),
    "cursor": Client(
        ".cursor/mcp.json", "mcpServers", "Enable the server in Cursor's MCP settings.", "${workspaceFolder}"
    ),
    "vscode": Client(
        ".vscode/mcp.json",
        "servers",
        "Start the server from VS Code's `MCP: List Servers`.",
        "${workspaceFolder}",
        {"type": "stdio"},
    ),
    "gemini": Client(".gemini/settings.json", "mcpServers", "Start Gemini CLI there, and trust the folder."),
}


def _program() -> list[str]:
    """By its full path, since an editor's PATH is often not the shell's."""
    script = shutil.which("makeready", path=sysconfig.get_path("scripts"))
    return [script] if script else [sys.executable, "-P", "-m", "makeready_server"]
