"""Load a target and bring it to the state that is to be measured."""

import json
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Error
from playwright.async_api import TimeoutError as BrowserTimeout

from makeready.browser.badges import hide_badges
from makeready.browser.consent import hide_consent_banners
from makeready.browser.events import is_gone
from makeready.browser.guard import BLOCKED, Guard
from makeready.browser.linker import standalone
from makeready.browser.loaded import record_sources
from makeready.browser.local_files import serve_local_files
from makeready.browser.page import LivePage
from makeready.browser.pool import BrowserPool
from makeready.browser.script import page_script
from makeready.browser.settle import settle
from makeready.browser.steps import Hovers, UserStep, hide_secrets, parse_step, perform
from makeready.browser.target import LOCAL_ORIGIN, Folders, Target
from makeready.errors import BrokenPageError, MakereadyError
from makeready.imaging.codec import MAX_PIXELS
from makeready.models.base import CaptureArguments, Model, quoted
from makeready.models.geometry import Viewport
from makeready.progress import progress
from makeready.system import is_root

# These run in the page's own world, before its scripts.
EARLY_SCRIPTS = ("capture/clock", "capture/steady_size")
BLANK = "about:blank"
LOAD_SECONDS = 12
LOGIN_PATH = re.compile(r"(?<![a-z])(log[-_]?[io]n|sign[-_]?in|o?auth(orize|enticate)?|sso)(?![a-z])", re.IGNORECASE)
# A page with a password field and more words than this is a page that happens to have a form.
LOGIN_WORDS = 120
NETWORK_MENDS = {
    "ERR_CONNECTION_REFUSED": "nothing is listening there. Start the server, or correct the port",
    "ERR_NAME_NOT_RESOLVED": "its host name is unknown. Check the spelling and the network",
    "ERR_TOO_MANY_REDIRECTS": "it redirects without end. Mend that, or pass `storage_state` if it wants a login",
    "ERR_CERT_": "its certificate is not trusted. A self-signed one is accepted only on localhost",
    "ERR_SSL_PROTOCOL_ERROR": "it does not speak https. Try http://",
    "ERR_UNSAFE_PORT": "browsers refuse that port. Serve on another",
    "ERR_INVALID_AUTH_CREDENTIALS": "it wants a password. Put the user name and password in the URL",
    "ERR_HTTP_RESPONSE_CODE_FAILURE": "it answered with an error status. Check the path",
    "Download is starting": "it is a download, not a page. Give a page's URL",
}


@dataclass(frozen=True)
class RenderOptions:
    viewport: Viewport
    capture: CaptureArguments
    scale: float = 1
    storage_state: Path | None = None
    beside: bool = False
    """The same call has another page open, and this one shares its turn."""


class _WrongPageSigns(Model):
    overlay: str | None
    password: bool
    form: bool
    words: int


@page_script("capture/wrong_page")
async def _find_wrong_page(page: LivePage) -> _WrongPageSigns:
    """Signs that what loaded is not the design."""


@page_script("capture/invalid_selectors")
async def invalid_selectors(page: LivePage, selectors: Sequence[str]) -> list[str]:
    """Those that the browser cannot parse."""


@asynccontextmanager
async def open_page(pool: BrowserPool, target: Target, options: RenderOptions) -> AsyncIterator[LivePage]:
    steps = [parse_step(step) for step in options.capture.steps]
    if options.viewport.width * options.viewport.height * options.scale**2 > MAX_PIXELS:
        raise MakereadyError(
            f"Viewport {options.viewport} at {options.scale:.3g}x has over {MAX_PIXELS // 10**6} million pixels. "
            "Give a smaller one."
        )
    if reason := await pool.guard.refusal(target.url):
        raise MakereadyError(f"Cannot open {target.label}: {reason}.")
    await progress(f"Rendering {target.label} at {options.viewport}")
    chosen = _context_options(target, options)
    try:
        async with pool.context(recurring=not options.beside, in_turn=not options.beside, **chosen) as context:
            await context.add_init_script("".join(f"{standalone(each)}();" for each in EARLY_SCRIPTS))
            tab = await pool.new_tab(context)
            page = LivePage(tab, await context.new_cdp_session(tab), target, options.capture)
            page.first_bytes = partial(pool.first_bytes, context, login=chosen.get("http_credentials"))
            if pool.is_sandboxed is False and not is_root() and not target.is_local:
                page.note("This system does not allow Chromium's sandbox, so the site was opened without it.")
            if target.file:
                await serve_local_files(page)
            await page.resize(options.viewport, options.scale)
            if target.url == BLANK:
                await page.enter_world()
                pool.open_spare(chosen)
                yield page
                return
            await _navigate(page, pool.guard)
            await settle(page, partial(pool.open_spare, chosen))
            await _refuse_blocked(page, pool.guard)
            await _refuse_wrong_page(page)
            await hide_badges(page)
            await hide_consent_banners(page)
            await _reach_state(page, steps)
            await _refuse_blocked(page, pool.guard)
            _note_failures(page, pool.guard)
            await record_sources(page)
            yield page
            await record_sources(page)
    except Exception as error:
        if isinstance(error, MakereadyError) or not (isinstance(error, Error) or is_gone(error)):
            raise
        reason = "it, or its driver, was ended" if is_gone(error) else str(error).splitlines()[0][:200]
        if options.storage_state and re.search("storage ?state|cookie", reason, re.IGNORECASE):
            raise _unusable_state(options.storage_state) from None
        raise MakereadyError(
            f"The browser failed while measuring {target.label} ({reason}). Call again: it restarts by itself."
        ) from error


def blank_page(pool: BrowserPool, folders: Folders, *, beside: bool = False) -> AbstractAsyncContextManager[LivePage]:
    """For drawing on a canvas."""
    options = RenderOptions(Viewport(800, 600), CaptureArguments.model_validate({}), beside=beside)
    return open_page(pool, Target(BLANK, "a blank page", folders), options)


def _context_options(target: Target, options: RenderOptions) -> dict[str, Any]:
    # The viewport is set on our own DevTools session, whose screenshots would otherwise undo it.
    chosen: dict[str, Any] = {
        "no_viewport": True,
        "color_scheme": options.capture.color_scheme,
        "accept_downloads": False,
        "service_workers": "block",
    }
    if target.credentials:
        name, password = target.credentials
        chosen["http_credentials"] = {"username": name, "password": password, "origin": target.origin}
    if options.storage_state:
        try:
            state = json.loads(options.storage_state.read_bytes())
            chosen["storage_state"] = {"cookies": list(state["cookies"]), "origins": list(state.get("origins", []))}
        except (ValueError, KeyError, TypeError) as error:
            raise _unusable_state(options.storage_state) from error
    return chosen


def _unusable_state(file: Path) -> MakereadyError:
    return MakereadyError(
        f"storage_state {file.name!r} is not a Playwright storage-state file. "
        "Save one with `playwright codegen --save-storage=FILE URL`."
    )


async def _navigate(page: LivePage, guard: Guard) -> None:
    label = page.target.label
    try:
        await page.page.goto(page.target.url, wait_until="domcontentloaded", timeout=LOAD_SECONDS * 1000)
    except BrowserTimeout as error:
        raise MakereadyError(f"{label} did not load in {LOAD_SECONDS} s. {await _why_stalled(page)}.") from error
    except Error as error:
        await _refuse_blocked(page, guard)
        _refuse_error_status(page)
        message = guard.in_plain_terms(error.message, page.events.document_url)
        mend = next((mend for sign, mend in NETWORK_MENDS.items() if sign in message), None)
        if code := re.search(r"net::\w+", message):
            mend = mend or f"{code[0]}. Check that it opens in a browser"
        if mend is None:
            raise
        raise MakereadyError(f"Cannot open {label}: {mend}.") from error
    # A dev server answers a compile error with 500 and an overlay, which says more than the status.
    if page.events.document_status != 500:
        _refuse_error_status(page)


async def _why_stalled(page: LivePage) -> str:
    if not page.events.responses:
        return "The server has not answered. If it is still compiling, call again; otherwise check its log"
    blocking = [each for each in page.events.pending if each.resource_type in ("script", "stylesheet")]
    if urls := sorted(quoted(page.target.shown(each.url), 120) for each in blocking):
        return f"It is still waiting for {', '.join(urls[:3])}: serve or remove that"
    state = await page.state()
    if state == "busy":
        return page.why_busy()
    return (
        f"{'A script never returns' if state == 'scripting' else 'The response never ends'}: mend that and call again"
    )


async def _refuse_blocked(page: LivePage, guard: Guard) -> None:
    url = page.events.document_url
    if reason := await guard.refusal(url):
        raise MakereadyError(f"{page.target.label} leads to {quoted(page.target.shown(url), 120)}, and {reason}.")


def _refuse_error_status(page: LivePage) -> None:
    status = page.events.document_status
    if status >= 400:
        login = "Pass `storage_state` with a login, or put the user name and password in the URL"
        mend = login if status in (401, 403) else "Check the path and the server's log"
        raise BrokenPageError(f"{page.target.label} answered HTTP {status}, so it was not measured. {mend}.")


async def _refuse_wrong_page(page: LivePage) -> None:
    label, state = page.target.label, await _find_wrong_page(page)
    if state.overlay is not None:
        raise BrokenPageError(
            f"{label} shows its dev server's error overlay, which says {quoted(state.overlay, 400)}. "
            "Mend that error and call again."
        )
    _refuse_error_status(page)
    asked, reached = (
        f"{url.netloc}{url.path}#{url.fragment}" for url in map(urlsplit, (page.target.url, page.page.url))
    )
    is_bare_form = state.password and state.words <= LOGIN_WORDS
    looks_like_login = is_bare_form or ((state.form or state.password) and LOGIN_PATH.search(reached))
    elsewhere = re.sub(r"\W", "", asked) != re.sub(r"\W", "", reached)
    if elsewhere and looks_like_login and not LOGIN_PATH.search(asked) and not page.capture.steps:
        raise BrokenPageError(
            f"{label} redirected to a login page, {page.target.shown(page.page.url)}. "
            "Pass `storage_state` with a signed-in session, or give that URL if the login page is the target."
        )


async def _reach_state(page: LivePage, steps: list[UserStep]) -> None:
    waits = [UserStep(each, "wait_for", each) for each in [page.capture.wait_for] if each]
    hovers, last = Hovers(page), len(steps)
    first = max((at + 1 for at, each in enumerate(steps) if each.action != "hover"), default=0)
    for at, step in enumerate(steps + waits):
        is_held = first <= at < last and last - first > 1
        if is_held and at == first:
            await hovers.start()
        await perform(page, step)
        if is_held:
            await hovers.note()
        if is_held and at == last - 1:
            await hovers.hold()
        await settle(page)
        await _refuse_wrong_page(page)
        await hide_badges(page)
    await hide_secrets(page, steps)
    # An app that draws late brings its banner late. After steps, though, an open one is what was asked for.
    if waits and not steps and not page.hidden_banners:
        await hide_consent_banners(page)
    if page.capture.ignore and (invalid := await invalid_selectors(page, page.capture.ignore)):
        raise MakereadyError(f"ignore {invalid[0]!r} is not a valid CSS selector. Correct it.")


def _note_failures(page: LivePage, guard: Guard) -> None:
    if thrown := next((problem for problem in page.events.problems if problem.kind == "exception"), None):
        page.note(f"A script threw {quoted(thrown.message, 120)}, so the page may be incomplete.")
    blocked = {
        each.url for each in page.events.problems if guard.in_plain_terms(each.message, each.url).startswith(BLOCKED)
    }
    failed = {
        problem.url
        for problem in page.events.problems
        if problem.resource_type in ("stylesheet", "script", "font", "image") and "favicon" not in problem.url
    }
    if blocked:
        page.note(f"Refused by the address policy: {_some(page, blocked)}.")
    if failed := {url for url in failed - blocked if page.target.shown(url) not in page.withheld}:
        is_ours = any(url.startswith(f"{LOCAL_ORIGIN}/") for url in failed)
        outside = " A workspace page gets only files in allowed folders." * is_ours
        page.note(f"Failed to load: {_some(page, failed)}.{outside}")


def _some(page: LivePage, urls: set[str]) -> str:
    names = sorted({page.target.shown(url) for url in urls})
    more = f" and {len(names) - 3} more" if len(names) > 3 else ""
    return ", ".join(quoted(name, 80) for name in names[:3]) + more
