"""Claude Code, Codex and Gemini CLI call comp_diff through the file that `connect` wrote, in a project that has moved.

uv run python -m tests.benchmarks.clients [--first-run] [--keep FOLDER] [claude-code] [codex] [gemini]

Each client has an empty home folder and a scripted model on loopback. With --first-run the package is freshly installed
and there is no browser: the model runs the command that the first reply names, against a stand-in for Playwright's
download, and calls the same server again. Needs Linux.
"""

import argparse
import base64
import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import anyio
from PIL import Image

from makeready import Engine
from makeready.browser.locate import _playwrights_own, ensure_browser
from tests.benchmarks.scripted_model import INSTALL, Script, scripted_model
from tests.support.npm import npm_install
from tests.support.pictures import picture_of
from tests.support.sites import serve

PACKAGES = ("@anthropic-ai/claude-code@2.1.358", "@openai/codex@0.177.3", "@google/gemini-cli@0.72.0")
PAGE = "<!doctype html><style>h1 {{ font: 32px sans-serif; margin: {}px }}</style><h1>Spring sale</h1><p>Until May</p>"
CALL = {"comp": "comp.png", "target": "index.html", "viewport": "800x600"}
PROMPT = "Compare the page with its comp."
PASSED_ON = ("OPENAI_API_KEY", "OPENAI_BASE_URL", "FIGMA_TOKEN", "HTTPS_PROXY")


def claude_code(home, project, model):
    environment = {
        "ANTHROPIC_BASE_URL": model,
        "ANTHROPIC_API_KEY": "scripted",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_TELEMETRY": "1",
        "DISABLE_AUTOUPDATER": "1",
    }
    return ["claude", "-p", PROMPT, "--allowedTools", "mcp__makeready__comp_diff"], environment


def codex(home, project, model):
    (home / ".codex").mkdir()
    (home / ".codex/config.toml").write_text(
        f"""model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
model_providers.scripted = {{ name = "scripted", base_url = "{model}/v1", wire_api = "responses" }}
projects."{project}".trust_level = "trusted"
"""
    )
    return ["codex", "exec", "--cd", str(project / "src"), PROMPT], {}


def gemini(home, project, model):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    }
    (home / ".gemini").mkdir()
    (home / ".gemini/settings.json").write_text(json.dumps(settings))
    (home / ".gemini/trustedFolders.json").write_text(json.dumps({str(project): "TRUST_FOLDER"}))
    command = ["gemini", "-p", PROMPT, "-m", "gemini-2.5-pro", "--allowed-tools", "mcp_makeready_comp_diff"]
    return command, {"GOOGLE_GEMINI_BASE_URL": model, "GEMINI_API_KEY": "scripted"}


CLIENTS = {"claude-code": claude_code, "codex": codex, "gemini": gemini}


async def write_project(folder):
    (folder / "src").mkdir(parents=True)
    (folder / "index.html").write_text(PAGE.format(12))
    subprocess.run(["git", "init", "-q", folder], check=True)
    async with Engine(folder) as engine:
        (await picture_of(engine, PAGE.format(40), size=(800, 600))).save(folder / "comp.png")


def telling_browser(folder):
    """A script that notes the variables that the server got, and then is the real browser."""
    told = " ".join(f"{name}=${name}" for name in PASSED_ON)
    browser = shlex.quote(ensure_browser(print))
    return f'#!/bin/sh\nPATH={os.defpath}\necho "{told}" > {folder}/variables\nexec {browser} "$@"\n'


def download_of(script):
    """Routes that answer any path with a zip of `script`."""
    content = io.BytesIO()
    entry = zipfile.ZipInfo("/".join(Path(_playwrights_own()).parts[-2:]))
    entry.external_attr = 0o100755 << 16
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(entry, script)

    class Anything(dict):
        def get(self, _):
            return content.getvalue()

    return Anything()


def fresh_install(folder):
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    command = ["uv", "tool", "install", "--quiet", "--python", sys.executable, Path(__file__).parents[2]]
    subprocess.run(command, env=os.environ | places, check=True)
    return folder / "bin" / "makeready"


def trial(name, folder, first_run):
    installed, home, script = npm_install(*PACKAGES), folder / "home", telling_browser(folder)
    home.mkdir()
    anyio.run(write_project, folder / "before")
    program = fresh_install(folder) if first_run else shutil.which("makeready")
    # So that the server's start is the first to compile anything.
    writing = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    subprocess.run([program, "connect", name, "--write"], cwd=folder / "before", env=writing, check=True)
    project = (folder / "before").rename(folder / "after")

    def install():
        subprocess.run([program, "install-browser"], env=environment, check=True)

    told = Script([CALL], install)
    with scripted_model(told) as model, serve(download_of(script)) as downloads:
        command, environment = CLIENTS[name](home, project, model)
        given = {"OPENAI_API_KEY": "sk-scripted", "OPENAI_BASE_URL": model, "FIGMA_TOKEN": "fig", "HTTPS_PROXY": model}
        environment |= given | {"HOME": str(home), "HTTP_PROXY": model, "NO_PROXY": "127.0.0.1,localhost"}
        environment["PATH"] = str(installed.modules / ".bin")
        if first_run:
            environment["PLAYWRIGHT_DOWNLOAD_HOST"] = downloads
        else:
            (folder / "browser").write_text(script)
            (folder / "browser").chmod(0o755)
            environment |= {"MAKEREADY_BROWSER": str(folder / "browser"), "MAKEREADY_ONLY_HOSTS": "localhost:5173"}
            told.calls.append(CALL | {"target": model})
        start = time.monotonic()
        done = subprocess.run(command, cwd=project, env=environment, input="", capture_output=True, text=True)
    seconds = time.monotonic() - start
    (folder / "log.txt").write_text("\n\n".join([done.stdout, done.stderr, *(each.text for each in told.handed)]))
    replies = [each for each in told.handed if INSTALL not in each.text]
    if len(replies) != len(told.calls):
        return {"calls answered": False}, seconds
    text, pictures = replies[0].text, [Image.open(io.BytesIO(base64.b64decode(each))) for each in replies[0].pictures]
    for number, picture in enumerate(pictures, 1):
        picture.save(folder / f"picture-{number}.png")
    variables = (folder / "variables").read_text().split() if (folder / "variables").exists() else []
    checks = {
        "words": all(word in text for word in ("h1", "margin", "12px", "40px", "index.html")),
        "picture": bool(pictures),
        "next call": "call apply_changes" in text,
        "variables": variables == [f"{each}={given[each]}" for each in PASSED_ON],
    }
    if first_run:
        return checks | {"browser installed meanwhile": len(told.handed) > 1}, seconds
    return checks | {"allowlist": "not on the allowlist" in replies[1].text}, seconds


def main(options):
    has_failed = False
    for name in options.clients or CLIENTS:
        with tempfile.TemporaryDirectory() as folder:
            checks, seconds = trial(name, Path(folder).resolve(), options.first_run)
            for file in (*Path(folder).glob("*.png"), Path(folder, "log.txt")) if options.keep else ():
                shutil.copy(file, options.keep / f"{name}-{file.name}")
        verdicts = ", ".join(f"{check} {'ok' if held else 'FAILED'}" for check, held in checks.items())
        print(f"{name:12} {verdicts} ({seconds:.0f} s)", flush=True)
        has_failed |= not all(checks.values())
    sys.exit(has_failed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clients", nargs="*")
    parser.add_argument("--first-run", action="store_true")
    parser.add_argument("--keep", type=Path, help="A folder for what the model was handed.")
    main(parser.parse_args())
