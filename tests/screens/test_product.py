"""A product of four screens, from its folder of comps to a guarded token."""

import json
import tomllib
from xml.etree import ElementTree

import pytest

from tests.support.clients import call
from tests.support.ferry import BOOKING, write_ferry

pytestmark = pytest.mark.anyio


async def test_init_check_one_wrong_token_and_one_write(engine, run, connect):
    root = await write_ferry(engine)
    assert run("init").returncode == 0
    file = root / "makeready.toml"
    screens = tomllib.loads(file.read_text())["screens"]
    assert {name: (x["target"], [each["comp"][7:-4] for each in x["views"]]) for name, x in screens.items()} == {
        "home": ("index.html", ["home-desktop", "Frame 7", "home-hover"]),
        "prices": ("fares.html", ["prices", "Frame 5"]),
        "times": ("times.html", ["Frame 2", "Frame 6"]),
        "book": ("book.html", ["book-desktop", "book-mobile", "book-desktop-success"]),
    }
    assert screens["home"]["views"][2]["steps"] == ["hover text=Times", "hover text=Plan your day"]
    file.write_text(file.read_text().replace('["TODO"]', json.dumps(BOOKING)))
    passed = run("check")
    assert (passed.returncode, passed.stdout.splitlines()[0]) == (0, "done: yes, all 10 views")

    tokens = root / "tokens.css"
    tokens.write_text(tokens.read_text().replace("#0b6e8a", "#7a3fb0"))
    failed = run("check", "--markdown", "summary.md", "--junit", "junit.xml")
    [cause] = [line for line in failed.stdout.splitlines() if line.startswith("  [")]
    assert (failed.returncode, failed.stdout.count("--accent (tokens.css:4)")) == (3, 1)
    assert cause.endswith("has #7a3fb0. On book, home, times, prices.")
    assert (root / "summary.md").read_text().count("--accent") == 1
    assert ElementTree.parse(root / "junit.xml").find("testsuite").get("failures") == "10"

    async with connect(root) as client:
        await call(client, "comp_diff", screen="prices")
        written = await call(client, "apply_changes", write=True)
        assert (written["status"], written["edited"]) == ("written", ["tokens.css"])
        stored = (await call(client, "build_phase_status"))["screens"]
        assert [each["not_measured"] for each in stored] == [["Edited since it was measured: tokens.css."]] * 10
        assert (await call(client, "check_screens"))["done"]
    assert run("report", "--check").returncode == 0
