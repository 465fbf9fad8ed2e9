"""The steps that bring a page into a state: read them, and carry them out."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from playwright.async_api import Error
from playwright.async_api import TimeoutError as BrowserTimeout

from makeready.browser.events import is_gone
from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.errors import StepError, keep_secret

SELECTOR_SECONDS = 8
SECRET_PREFIX = "MAKEREADY_SECRET_"
# Anything shorter is all over a page by chance, and hiding it there would give it away.
SHORTEST_SECRET = 4
SECRET_MARK = "data-makeready-secret"
FORMS = (
    '"click SELECTOR" (or hover, focus, check, uncheck, scroll, wait), "fill SELECTOR = TEXT", '
    '"select SELECTOR = OPTION", "press KEY", "press SELECTOR = KEY", "scroll PIXELS" or "unhover"'
)
_STEP = re.compile(r"(?is)\s*(click|hover|focus|check|uncheck|scroll|wait|fill|select|press)(?::\s*|\s+)(\S.*?)\s*")
# The first lone = outside quotes and brackets ends the selector.
_WITH_VALUE = re.compile(r"""(?s)((?>"[^"]*"|(?<!\w)'[^']*'|\[[^\]]*\]|.)+?)\s=(?:\s+(["']?)(.*)\2)?""")


@dataclass(frozen=True)
class UserStep:
    written: str
    action: str
    selector: str = ""
    value: str = field(default="", repr=False)
    is_secret: bool = False


@page_script("capture/hide_secrets")
async def _hide_secrets(page: LivePage, secrets: Sequence[str], mark: str) -> bool:
    """Put dots in their place, from now on, and `mark` the elements. Says whether there were any."""


def parse_step(written: str) -> UserStep:
    if written.strip().lower() == "unhover":
        return UserStep(written, "unhover")
    if found := _STEP.fullmatch(written):
        action, rest = found[1].lower(), found[2]
        if action in ("fill", "select", "press") and (parts := _WITH_VALUE.fullmatch(rest)):
            value = parts[3] or ""
            if action == "fill" and value.startswith("env:"):
                return UserStep(written, action, parts[1].strip(), _secret(written, value[4:]), is_secret=True)
            return UserStep(written, action, parts[1].strip(), value)
        if action == "press" or (action == "scroll" and re.fullmatch(r"\d{1,6}(px)?", rest)):
            return UserStep(written, action, value=rest)
        if action not in ("fill", "select"):
            return UserStep(written, action, rest)
    raise StepError(written, f"Step {written[:80]!r} is not understood. Write {FORMS}.")


def _secret(written: str, name: str) -> str:
    variable = SECRET_PREFIX + name.removeprefix(SECRET_PREFIX)
    # A value that was read from a file ends in a line break.
    if len(value := os.environ.get(variable, "").rstrip("\r\n")) < SHORTEST_SECRET:
        problem = f"has fewer than {SHORTEST_SECRET} characters, too few to keep hidden" if value else "is not set"
        raise StepError(written, f"The variable {variable[:80]} {problem}. Set it where Makeready is started.")
    keep_secret(value)
    return value


async def perform(page: LivePage, step: UserStep) -> None:
    name = f"{step.action} {step.selector or step.value!r}"
    # Playwright's own error repeats what was typed, so it is not kept as the cause.
    try:
        await _act(page, step)
    except BrowserTimeout:
        what = "element with that option" if step.action == "select" else "element"
        problem = f"no such {what} was visible and ready in {SELECTOR_SECONDS} s. Check the selector."
        raise StepError(step.written, f"{name}: {problem}") from None
    except Error as error:
        if is_gone(error):
            raise
        reason = error.message.splitlines()[0].split(": ", 1)[-1].removeprefix("Error: ")[:160]
        if re.search("pars|selector|engine", reason, re.IGNORECASE):
            raise StepError(step.written, f"{name} is not a valid selector. Correct it.") from None
        raise StepError(step.written, f"{name} cannot be done: {reason}.") from None


async def _act(page: LivePage, step: UserStep) -> None:
    tab, timeout = page.page, SELECTOR_SECONDS * 1000
    if step.action == "unhover":
        await tab.mouse.move(-1, -1)
    elif not step.selector:
        await (tab.keyboard.press(step.value) if step.action == "press" else _scroll(page, step.value))
    else:
        element = tab.locator(step.selector).filter(visible=True).first
        if step.action == "scroll":
            await element.evaluate("each => each.scrollIntoView({ behavior: 'instant' })", timeout=timeout)
        else:
            act = getattr(element, {"select": "select_option", "wait": "wait_for"}.get(step.action, step.action))
            await act(*[step.value] * (step.action in ("fill", "select", "press")), timeout=timeout)


async def _scroll(page: LivePage, top: str) -> None:
    await page.evaluate(f"scrollTo({{ top: {float(top.removesuffix('px'))}, behavior: 'instant' }})")


class Hovers:
    """One pointer is in one place, so the hovers that end the steps are each noted, and then forced together.

    It has a DevTools session of its own, which stays open: asking a session for the document undoes what it forced.
    """

    def __init__(self, page: LivePage) -> None:
        self._page = page
        self._nodes: set[int] = set()

    async def start(self) -> None:
        page = self._page
        session = await page.page.context.new_cdp_session(page.page)
        self._inspector = LivePage(page.page, session, page.target, page.capture)
        self._document = (await self._inspector.send("DOM.getDocument", depth=0))["root"]["nodeId"]
        self._top = await self._scrolled()

    async def note(self) -> None:
        # A hover may have led to another document.
        with suppress(Error):
            found = await self._inspector.send("DOM.querySelectorAll", nodeId=self._document, selector=":hover")
            self._nodes.update(found["nodeIds"])

    async def hold(self) -> None:
        """With the page scrolled as it was before them."""
        await self._inspector.send("CSS.enable")
        for node in self._nodes:
            with suppress(Error):
                await self._inspector.send("CSS.forcePseudoState", nodeId=node, forcedPseudoClasses=["hover"])
        if await self._scrolled() != self._top:
            await self._page.page.mouse.move(-1, -1)
            await _scroll(self._page, self._top)

    async def _scrolled(self) -> str:
        return str((await self._page.evaluate("scrollY"))["value"])


async def hide_secrets(page: LivePage, steps: Sequence[UserStep]) -> None:
    """Wherever the page shows one, no picture may. No comp has those words either, so their elements are ignored."""
    if (secrets := [each.value for each in steps if each.is_secret]) and await _hide_secrets(
        page, secrets, SECRET_MARK
    ):
        page.capture = page.capture.model_copy(update={"ignore": [*page.capture.ignore, f"[{SECRET_MARK}]"]})
