"""The render critic: tell a broken render, which is never scored, from one with harmless failures."""

import re
from urllib.parse import urlsplit

from makeready.browser.events import PageProblem
from makeready.browser.local_files import withheld_notes
from makeready.browser.page import LivePage
from makeready.errors import BrokenPageError
from makeready.models.base import quoted
from makeready.models.perception_step import RenderProblem

MOST_SHOWN = 4
# The browser reports these on the page's console, though none of the page's code wrote them.
BROWSER_REPORT = re.compile(
    r"Content[ -]Security[ -]Policy|blocked by CORS policy|^WebSocket connection to|^Mixed Content|^Manifest|"
    r"icon from the Manifest|Permissions[ -]policy|X-Frame-Options",
    re.IGNORECASE,
)
_FRAME = re.compile(r"(https?://\S+?):(\d+):\d+")
_FILE_AND_LINE = re.compile(r"([^\s\"'(]+\.[a-z]{2,6}):(\d+):\d+")


class BlockedError(BrokenPageError):
    def __init__(self, problems: list[RenderProblem], warnings: list[str] | None = None) -> None:
        super().__init__(f"The render is broken: {problems[0].message}")
        self.problems, self.warnings = problems[:MOST_SHOWN], warnings or []


def refused(error: BrokenPageError, root: str) -> BlockedError:
    """An error status or a dev server's overlay. An overlay names its file."""
    message = str(error).replace(f"{root}/", "")
    place = _FILE_AND_LINE.search(message)
    return BlockedError([RenderProblem(kind="page", message=message, source=place and f"{place[1]}:{place[2]}")])


def criticize(page: LivePage) -> list[str]:
    """Raises BlockedError, or returns the warnings."""
    blocking, warnings = [], []
    for problem in page.events.problems:
        source = _source(page, problem)
        what = f"The {problem.resource_type} failed to load: " if problem.kind == "request" else ""
        message = what + quoted(problem.message, 300)
        if _blocks(page, problem):
            blocking.append(RenderProblem(kind=problem.kind, message=message, source=source))
        elif problem.kind == "request" or "Content Security Policy" not in problem.message:
            warnings.append(f"{what}{quoted(problem.message, 100)} ({quoted(source or 'no source', 100)})")
    if len(warnings) > MOST_SHOWN:
        warnings[MOST_SHOWN - 1 :] = [f"{len(warnings) - MOST_SHOWN + 1} more of the same kinds."]
    if blocking:
        raise BlockedError(blocking, withheld_notes(page) + warnings)
    return warnings


def _blocks(page: LivePage, problem: PageProblem) -> bool:
    if problem.kind == "exception":
        return True
    own = urlsplit(page.page.url).netloc
    is_own = not problem.url or urlsplit(problem.url.removeprefix("blob:")).netloc in (own, "")
    if problem.kind == "request":
        return is_own and problem.resource_type in ("script", "stylesheet")
    refusal = re.match(r"Refused to \w+ \w+ from '(.*?)'", problem.message)
    is_foreign = bool(refusal and urlsplit(refusal[1]).netloc != own)
    return is_own and not is_foreign and not BROWSER_REPORT.search(problem.message)


def _source(page: LivePage, problem: PageProblem) -> str | None:
    frame = _FRAME.search(problem.stack)
    url, line = (frame[1], frame[2]) if frame else (problem.url, problem.line)
    return (page.target.shown(url) + (f":{line}" if line else "")) if url else None
