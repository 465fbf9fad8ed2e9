"""The tutorial's commands, run in order, print what it quotes."""

import re
import shlex
import shutil
from pathlib import Path

from tests.support.open_assets import modules

DOCS = Path(__file__).parents[1] / "docs"


def sessions():
    """Each command with the stretches of its reply that are quoted."""
    for block in re.findall(r"```console\n(.*?)```", (DOCS / "tutorial.md").read_text(), re.DOTALL):
        for command, quoted in re.findall(r"^\$ makeready (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            yield shlex.split(command), [part.strip() for part in re.split(r"\.\.\.|\n", quoted) if part.strip()]


def fix_by_hand(page):
    before, heading, after = page.read_text().replace("$40", "$45").rpartition("</h2>")
    page.write_text(f"{before}{heading}\n      <p>A whole day, from $70</p>{after}")


def test_the_tutorial_goes_as_it_says(workspace, command):
    shutil.copytree(DOCS / "tutorial", workspace, dirs_exist_ok=True)
    for arguments, quoted in sessions():
        if arguments[0] == "init":
            for font in ("@fontsource/fraunces", "@fontsource/work-sans"):
                shutil.copytree(modules() / font, workspace / "node_modules" / font)
        if arguments[0] == "comp-diff":
            fix_by_hand(workspace / "index.html")
        done = command(*arguments)
        assert [part for part in quoted if part not in done.stdout] == [], done.stdout + done.stderr
    assert (arguments[:2], done.returncode) == (["check", "--accept"], 0)
