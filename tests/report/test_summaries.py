"""What `makeready report` gives a pull request."""

from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from makeready import BuildPhaseRequest, build_phase_status
from tests.support.reviews import measure_flag

pytestmark = pytest.mark.anyio
REASON = "<b>a</b> | *b* [c](https://example.com) `d` @everyone #12 \x1b& é"


def report(command, workspace):
    """The exit code, the Markdown as HTML, and the test suite."""
    flags = ["--check", "--markdown", "out/summary.md", "--junit", "out/junit.xml"]
    done = command("report", *flags)
    assert done.stdout.strip().endswith("review.html"), done.stderr
    html = MarkdownIt().enable("table").render((workspace / "out/summary.md").read_text("utf-8"))
    suite = ElementTree.parse(workspace / "out/junit.xml").find("testsuite")
    return done.returncode, ElementTree.fromstring(f"<main>{html}</main>"), suite


async def test_the_exit_code_and_both_files_say_whether_the_work_is_done(engine, workspace, command):
    await measure_flag(engine, "navy")
    code, summary, suite = report(command, workspace)
    assert (code, summary.findtext("h2")) == (0, "Makeready: done")
    assert (suite.get("tests"), suite.get("failures"), suite.findall(".//failure")) == ("1", "0", [])

    await measure_flag(engine, "green")
    await build_phase_status(engine, BuildPhaseRequest(action="start", comp="flag.png", target="flag.html"))
    await build_phase_status(engine, BuildPhaseRequest(action="advance", force=True, reason=REASON))
    code, summary, suite = report(command, workspace)
    assert (code, summary.findtext("h2"), len(summary.findall(".//tbody/tr"))) == (3, "Makeready: not done", 2)
    comp, gates = suite.findall("testcase")
    assert (suite.get("failures"), comp.get("name")) == ("2", "flag.png: flag.html at 400x300, whole comp")
    assert comp.find("failure").get("message") == "1 difference remains."
    assert "comp #000080; page #008000" in comp.findtext("failure")

    told = "Reason for forcing spec: " + REASON.replace("\x1b", "")
    last = summary.findall(".//li")[-1]
    assert (gates.findtext("failure"), last.text.replace("\u2060", ""), list(last)) == (told, told, [])
    assert not [each for each in ("@everyone", "#12", "https://") if each in last.text]
