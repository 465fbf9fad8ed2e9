import base64
import json
import mimetypes
import socket

import pytest

from makeready import MakereadyError
from makeready.errors import BrokenPageError
from tests.browser.pages import BLUE, GREEN, RED, TURN_GREEN, WHITE, color_at, html, redirect
from tests.support.certificates import self_signed

pytestmark = pytest.mark.anyio
GREEN_PAGE = html(css="body { background: green }")
LOGIN_FORM = "<form><input name=user><input type=password><button>Enter</button></form>"


def shadowed(tag, content):
    return html(f"<{tag}><template shadowrootmode=open>{content}</template></{tag}>")


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        (None, "HTTP 404"),
        (lambda request: request.answer("", status=500), "HTTP 500"),
        (redirect("/session/new"), "redirected to a login page.*storage_state"),
        (html("<script>setTimeout(() => location = '/sso/start', 50)</script>"), "login page"),
        (shadowed("vite-error-overlay", "<p class=message-body>Unexpected token</p>"), "overlay.*Unexpected token"),
        (shadowed("nextjs-portal", "<p data-nextjs-dialog>Module not found</p>"), "overlay.*Module not found"),
        (html("<iframe id=webpack-dev-server-client-overlay srcdoc='Failed to compile'>"), "Failed to compile"),
    ],
    ids=["404", "500", "login", "login by script", "vite", "next", "webpack"],
)
async def test_a_page_that_is_not_the_design_is_refused_by_name(shoot, site, route, cause):
    logins = {"/session/new": LOGIN_FORM, "/sso/start": "<form><input type=email></form>"}
    with pytest.raises(BrokenPageError, match=cause):
        await shoot(site({"/authors": route, **logins}) + "/authors")


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("/lessons", LOGIN_FORM),
        ("/", LOGIN_FORM + "<p>A long landing page with a form to sign up." * 30),
        ("/lessons", shadowed("nextjs-portal", "<button>Toolbar</button>")),
    ],
    ids=["the login page itself", "a redirect to a landing page", "a healthy dev toolbar"],
)
async def test_a_page_that_only_resembles_one_is_measured(shoot, site, path, page):
    still, _ = await shoot(site({"/": redirect("/lessons"), "/lessons": GREEN_PAGE + page}) + path)
    assert color_at(still) == GREEN


async def test_a_server_that_is_down_a_redirect_loop_and_a_download_are_named(shoot, site):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(MakereadyError, match="nothing is listening"):
            await shoot(f"127.0.0.1:{reserved.getsockname()[1]}")
    origin = site({"/": redirect("/"), "/site.zip": b"PK"})
    with pytest.raises(MakereadyError, match="redirects without end"):
        await shoot(origin)
    with pytest.raises(MakereadyError, match="a download"):
        await shoot(f"{origin}/site.zip")


async def test_a_self_signed_certificate_is_accepted_on_loopback(shoot, site, tmp_path):
    still, _ = await shoot(site({"/": GREEN_PAGE}, tls=self_signed(tmp_path)))
    assert color_at(still) == GREEN


async def test_a_storage_state_signs_in_for_one_capture_only(shoot, site, workspace):
    def private(request):
        page = html("<script>document.body.style.background = localStorage.color</script>")
        request.answer(page, status=200 if request.headers["Cookie"] == "user=ada" else 403)

    origin = site({"/": private})
    state = {
        "cookies": [{"name": "user", "value": "ada", "url": origin}],
        "origins": [{"origin": origin, "localStorage": [{"name": "color", "value": "green"}]}],
    }
    (workspace / "login.json").write_text(json.dumps(state), encoding="utf-8-sig")
    assert color_at((await shoot(origin, storage_state="login.json"))[0]) == GREEN
    with pytest.raises(BrokenPageError, match=r"HTTP 403.*storage_state"):
        await shoot(origin)


@pytest.mark.parametrize("content", ["hush", '["hush"]', '{"cookies": [{"name": "a", "value": "hush"}]}'])
async def test_a_bad_storage_state_is_named_and_not_repeated(shoot, site, workspace, content):
    (workspace / "login.json").write_text(content)
    with pytest.raises(MakereadyError, match="not a Playwright storage-state file") as refusal:
        await shoot(site({"/": GREEN_PAGE}), storage_state="login.json")
    assert "hush" not in str(refusal.value)


async def test_a_password_in_the_url_signs_in_and_is_not_repeated(shoot, site):
    def private(request):
        known = request.headers["Authorization"] == f"Basic {base64.b64encode(b'ada:hush@1').decode()}"
        page = GREEN_PAGE + "<img src=gone.png>"
        request.answer(page, status=200 if known else 401, headers={"WWW-Authenticate": "Basic"})

    origin = site({"/": private})
    still, notes = await shoot(origin.replace("://", "://ada:hush%401@"))
    assert color_at(still) == GREEN
    assert "gone.png" in notes
    with pytest.raises(MakereadyError, match="password") as refusal:
        await shoot(origin.replace("://", "://ada:hush-wrong@"))
    assert "hush" not in notes + str(refusal.value)


async def test_dark_mode(shoot, site):
    origin = site({"/": html(css="@media (prefers-color-scheme: dark) { body { background: blue } }")})
    assert color_at((await shoot(origin))[0]) == WHITE
    assert color_at((await shoot(origin, color_scheme="dark"))[0]) == BLUE


async def test_steps_run_in_order_and_then_the_selector_is_waited_for(shoot, site):
    later = f"setTimeout(() => {{ {TURN_GREEN}; done.hidden = false }}, 900)"
    second = html(
        f'<button id=open onclick="{later}">Open</button><div id=tile></div><p id=done hidden>Done',
        "#tile { height: 50px } @media (hover: hover) { #tile:hover { background: red } }",
    )
    origin = site({"/": html("<a href=/second>On</a>"), "/second": second})
    still, _ = await shoot(origin, steps=["click a", "click #open", "hover: #tile"], wait_for="#done")
    assert (color_at(still), color_at(still, y=40)) == (GREEN, RED)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"steps": ["type hello"]}, "not understood"),
        ({"steps": ["click #absent"]}, "click '#absent': no such element"),
        ({"wait_for": "p[["}, "not a valid selector"),
        ({"ignore": ["p[["]}, "not a valid CSS selector"),
    ],
)
async def test_a_state_that_cannot_be_reached_is_named(shoot, site, impatient, arguments, cause):
    with pytest.raises(MakereadyError, match=cause):
        await shoot(site({"/": GREEN_PAGE}), **arguments)


async def test_a_step_that_leads_to_an_error_page_is_refused(shoot, site):
    with pytest.raises(BrokenPageError, match="HTTP 404"):
        await shoot(site({"/": html("<a href=/gone>On</a>")}), steps=["click a"])


async def test_a_module_script_runs_whatever_the_system_calls_its_type(workspace, shoot, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    (workspace / "index.html").write_text(html("<script type=module src=app.js></script>"))
    (workspace / "app.js").write_text("document.body.style.background = 'green'")
    assert color_at((await shoot("index.html"))[0]) == GREEN
