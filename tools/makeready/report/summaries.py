"""A review for a pull request: lines for a log, Markdown to read, and JUnit XML for a CI system."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from makeready.models.base import page_text
from makeready.models.screens import COLUMNS
from makeready.report.contents import Review, Screens
from makeready.report.outcomes import WorkOutcome, is_done, outcomes_of

MOST_DETAILS = 12
LONGEST_LINE = 600


def plain_summary(review: Review) -> str:
    return "\n".join(
        _line(" ".join([f"{each.state}: {each.title}, {each.subject}: {each.figure}.", *each.reasons]))
        for each in outcomes_of(review)
    )


def markdown_summary(review: Review) -> str:
    outcomes = outcomes_of(review)
    lines = [f"## Makeready: {'done' if is_done(outcomes) else 'not done'}", ""]
    lines += _screens(review.screens) if review.screens else []
    outcomes = [each for each in outcomes if not each.is_in_table]
    lines += ["| State | What | Result | Why |", "|---|---|---|---|"] * bool(outcomes)
    for each in outcomes:
        state = f"**{each.state}**" if each.state == "not done" else each.state
        what = f"{_literal(each.title)}: {_literal(each.subject)}"
        lines.append(f"| {state} | {what} | {each.figure} | {_literal(' '.join(each.reasons))} |")
    for each in (outcome for outcome in outcomes if outcome.state == "not done" and outcome.details):
        lines += ["", f"### {_literal(each.title)}: {_literal(each.subject)}", ""]
        lines += [f"- {_literal(line)}" for line in _details(each)]
    if earlier := review.phases.forced_earlier if review.phases else []:
        lines += ["", "### Forced in earlier builds", ""]
        lines += [f"- {_literal(f'{each.phase} of {build.comp}: {each.reason}')}" for build, each in earlier]
    for title, decided in (("Accepted", review.decisions.accepted), ("Repairs rejected", review.decisions.rejected)):
        lines += ["", f"### {title}", ""] * bool(decided)
        told = (f"{x.kind} {x.selector}: comp {x.comp}; page {x.page}. {x.reason or ''}" for x in decided)
        lines += [f"- {_literal(each)}" for each in told]
    return "\n".join([*lines, ""])


def _screens(screens: Screens) -> list[str]:
    rows = [each.row for each in screens.views]
    lines = [f"| {' | '.join(COLUMNS)} |", "|---" * len(COLUMNS) + "|"]
    for row in rows:
        cells = [f"**{x}**" if at == 2 and x != "done" else _literal(x) for at, x in enumerate(row.cells)]
        lines.append(f"| {' | '.join(cells)} |")
    for title, told in (
        ("Causes", [each.line for each in screens.causes]),
        ("Not measured", screens.problems + [f"{row.screen}: {each}" for row in rows for each in row.not_measured]),
        ("Usability", [f"{row.screen}: {each}" for row in rows for each in row.usability or ()]),
    ):
        lines += ["", f"### {title}", ""] * bool(told) + [f"- {_literal(each)}" for each in dict.fromkeys(told)]
    return [*lines, ""]


def junit_report(review: Review) -> str:
    """A test case for each outcome. One that does not count is skipped."""
    outcomes, root = outcomes_of(review), Element("testsuites")
    states = [each.state for each in outcomes]
    skipped = sum(bool(each.set_aside) for each in outcomes)
    counts = {"tests": len(states), "failures": states.count("not done"), "skipped": skipped}
    name = f"makeready.{review.session}"
    suite = SubElement(root, "testsuite", {key: str(count) for key, count in counts.items()}, name=name, errors="0")
    for each in outcomes:
        case = SubElement(suite, "testcase", classname=name, name=_line(f"{each.title}: {each.subject}"))
        if each.state != "done":
            kind = "skipped" if each.set_aside else "failure"
            SubElement(case, kind, message=_line(" ".join(each.reasons))).text = "\n".join(map(_line, _details(each)))
        SubElement(case, "system-out").text = each.figure
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _details(outcome: WorkOutcome) -> list[str]:
    rest = len(outcome.details) - MOST_DETAILS
    return outcome.details[:MOST_DETAILS] + [f"{rest} more are on the review page."] * (rest > 0)


def _line(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return page_text(text, LONGEST_LINE)


def _literal(text: str) -> str:
    """Forges make links of mentions, issue numbers and addresses even when escaped, so a word joiner parts those."""
    escaped = re.sub(r"[\\`*_\[\]<>|&~$#]|^[-+]|(?<=^\d)[.)]", r"\\\g<0>", _line(text))
    return re.sub(r"@|#(?=\d+\b)|:(?=//)|www(?=\.)", r"\g<0>&#8288;", escaped)
