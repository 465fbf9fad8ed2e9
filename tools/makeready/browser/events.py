"""What a page did while it loaded: requests, failures and errors."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from playwright.async_api import ConsoleMessage, Dialog, Error, Page, Request, Response

from makeready.errors import redact

MOST_PROBLEMS = 200
MOST_RESPONSES = 2000
# Streams and media never finish, so nobody waits for them.
AWAITED_TYPES = ("document", "stylesheet", "script", "font", "image", "fetch", "xhr")


@dataclass(frozen=True)
class PageProblem:
    """`message` is the page's text, and `url` is as the page asked for it: show it through `Target.shown`."""

    kind: Literal["exception", "console", "request"]
    message: str
    url: str = ""
    line: int | None = None
    resource_type: str = ""
    stack: str = ""


class PageEvents:
    def __init__(self, page: Page) -> None:
        self.problems: list[PageProblem] = []
        self.responses: dict[str, Response] = {}
        self.pending: set[Request] = set()
        self.document_status = 200
        self.document_url = ""
        self._page = page
        page.on("request", self._started)
        page.on("response", self._answered)
        page.on("requestfinished", self._finished)
        page.on("requestfailed", self._failed)
        page.on("console", self._logged)
        page.on("pageerror", self._threw)
        page.on("dialog", _dismiss)
        page.on("popup", _close)

    def _note(self, problem: PageProblem) -> None:
        if len(self.problems) < MOST_PROBLEMS and problem not in self.problems:
            self.problems.append(problem)

    def _is_document(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame == self._page.main_frame

    def _started(self, request: Request) -> None:
        if self._is_document(request):
            self.document_url = request.url
        if request.resource_type in AWAITED_TYPES:
            self.pending.add(request)

    def _finished(self, request: Request) -> None:
        self.pending.discard(request)

    def _answered(self, response: Response) -> None:
        request = response.request
        if len(self.responses) < MOST_RESPONSES:
            self.responses[response.url] = response
        if self._is_document(request):
            self.document_status = response.status
        if "event-stream" in response.headers.get("content-type", ""):
            self.pending.discard(request)
        if response.status >= 400:
            self.pending.discard(request)
            self._note(PageProblem("request", f"HTTP {response.status}", request.url, None, request.resource_type))

    def _failed(self, request: Request) -> None:
        self.pending.discard(request)
        if request.failure != "net::ERR_ABORTED":
            self._note(PageProblem("request", request.failure or "failed", request.url, None, request.resource_type))

    def _logged(self, message: ConsoleMessage) -> None:
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            place = message.location
            self._note(PageProblem("console", redact(message.text[:500]), place["url"], place["lineNumber"] + 1))

    def _threw(self, error: Error) -> None:
        message = f"{error.name}: {error.message}" if error.name else error.message
        self._note(PageProblem("exception", redact(message[:500]), stack=redact((error.stack or "")[:2000])))


def is_gone(error: Exception) -> bool:
    """Whether the browser or its driver has ended. For a driver, Playwright raises a bare Exception."""
    return any(sign in str(error) for sign in ("has been closed", "Connection closed", "Target crashed"))


async def _dismiss(dialog: Dialog) -> None:
    with suppress(Error):
        await dialog.dismiss()


async def _close(popup: Page) -> None:
    with suppress(Error):
        await popup.close()
