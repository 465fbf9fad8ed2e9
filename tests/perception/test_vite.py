"""The loop as an agent runs it: a real client, a real server and a Vite dev server."""

import re
import subprocess

import pytest

from tests.support.clients import call
from tests.support.npm import npm_install

pytestmark = pytest.mark.anyio

MAIN = """import "./style.css";
import { routes } from "./%s.js";
document.querySelector("#app").innerHTML = routes.map((name) => `<div class="route">${name}</div>`).join("");
"""
STYLE = """body { background: #ffffff; color: #222222; font-family: serif; }
#app { display: grid; grid-template-columns: repeat(2, 1fr); gap: 16px; }
.route { padding: 4px; min-height: 60px; border: 1px solid #888888; }
"""


@pytest.fixture
def vite(workspace):
    (workspace / "index.html").write_text(
        '<!doctype html><div id="app"></div><script type="module" src="/main.js"></script>'
    )
    (workspace / "main.js").write_text(MAIN % "ruotes")
    (workspace / "routes.js").write_text('export const routes = ["North", "South", "East", "West", "Bay", "Cape"];')
    (workspace / "style.css").write_text(STYLE)
    tools = npm_install("vite@7.1.0")
    command = [tools.program("vite"), "--host", "127.0.0.1", "--port", "0"]
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=workspace, env=tools.env, text=True, **options) as process:
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://[\d.:]+/", line)))
        finally:
            process.kill()


async def test_a_broken_import_blocks_and_once_mended_the_loop_converges_through_apply_changes(
    vite, workspace, connect
):
    goal = "dark theme, 3-column grid, cards with 24px padding, sans-serif typography"
    async with connect(workspace) as client:
        step = await call(client, "perception_step", target=vite, viewport="800x500", goal=goal)
        assert step["status"] == "blocked" and "main.js" in step["problems"][0]["source"]
        assert "ruotes" in step["problems"][0]["message"]

        (workspace / "main.js").write_text(MAIN % "routes")
        while (step := await call(client, "perception_step", target=vite))["status"] == "continue":
            assert {fix["action"] for fix in step["fixes"]} <= {"apply"}
            if step["patch_css"]:
                written = await call(client, "apply_changes", write=True)
                assert (written["status"], written["edited"]) == ("written", ["style.css"])
                assert written["gain"]["after"] == step["aggregate_after"]
        assert (step["status"], step["aggregate"]) == ("converged", 1)
        patterns = await call(client, "inspect_evidence", name="perception/patterns.json", field="remedies")
        assert "grid columns" in [each["gap"] for each in patterns["value"] if each["closed"]]
    style = (workspace / "style.css").read_text()
    assert "padding: 24px" in style and "repeat(3," in style and len(style.splitlines()) == 3
