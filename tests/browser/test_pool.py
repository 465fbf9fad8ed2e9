import json
import os
import signal
from urllib.parse import urlsplit

import anyio
import pytest
from playwright.async_api import Error

from makeready import Engine, MakereadyError, system
from makeready.browser import launch, pool
from tests.browser.pages import BLUE, GREEN, color_at, html
from tests.support.certificates import self_signed
from tests.support.programs import program, until_gone, watched_browser

pytestmark = pytest.mark.anyio
FORM = "<form><input autocomplete=name><input type=email><input autocomplete=street-address><input type=password>"


@pytest.fixture
async def engine(workspace):
    """With a browser of its own, which a test may end."""
    (workspace / "index.html").write_text(html(FORM, "body { background: green }"))
    async with Engine(workspace) as engine:
        yield engine


@pytest.fixture
def watch(tmp_path, monkeypatch, browser_path):
    def launch_with(*flags):
        browser, launches = watched_browser(tmp_path, browser_path, *flags)
        monkeypatch.setenv("MAKEREADY_BROWSER", browser)
        return launches

    return launch_with


async def test_one_browser_stays_warm_closes_when_idle_and_comes_back(shoot, watch, monkeypatch):
    launches = watch()
    await shoot("index.html")
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.05)
    await shoot("index.html")
    [(browser, _)] = launches()
    await until_gone(browser)
    assert color_at((await shoot("index.html"))[0]) == GREEN


async def test_a_crash_fails_its_own_call_and_no_other(shoot, opened, watch):
    launches = watch()
    with pytest.raises(MakereadyError, match="Call again"):
        async with opened("index.html") as page:
            os.kill(launches()[0][0], signal.SIGKILL)
            await until_gone(launches()[0][0])
            await page.screenshot()
    assert color_at((await shoot("index.html"))[0]) == GREEN


async def test_a_font_that_was_just_installed_is_drawn_with(shoot, watch, tmp_path, monkeypatch):
    launches = watch()
    monkeypatch.setattr(system, "font_folders", lambda: [tmp_path / "fonts"])
    await shoot("index.html")
    (tmp_path / "fonts").mkdir()
    await shoot("index.html")
    assert len(launches()) == 2


async def test_a_frozen_browser_is_replaced_and_ended(shoot, watch, monkeypatch):
    launches = watch()
    await shoot("index.html")
    monkeypatch.setattr(pool, "FROZEN_SECONDS", 3)
    monkeypatch.setattr(pool, "CLOSE_SECONDS", 0.3)
    os.kill(launches()[0][0], signal.SIGSTOP)
    assert color_at((await shoot("index.html"))[0]) == GREEN
    await until_gone(launches()[0][0])


async def test_a_page_is_not_held_for_ever(shoot, opened, monkeypatch):
    monkeypatch.setattr(pool, "CONTEXT_SECONDS", 0.5)
    with pytest.raises(MakereadyError, match="still being measured after"):
        async with opened("index.html"):
            await anyio.sleep_forever()
    monkeypatch.setattr(pool, "CONTEXT_SECONDS", 60)
    assert color_at((await shoot("index.html"))[0]) == GREEN


async def test_the_browser_asks_for_nothing_but_the_page(engine, opened, watch, tmp_path):
    log = tmp_path / "network.json"
    # No name resolves, so nothing leaves the machine even when this test fails.
    watch(f"--log-net-log={log}", "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server")
    async with opened("index.html"):
        await anyio.sleep(3)
    await engine.browser.close()
    events = json.loads(log.read_text())["events"]
    asked = {urlsplit(event["params"]["url"]).netloc for event in events if "url" in event.get("params", {})}
    assert asked - {"localhost:1"} == {"workspace.makeready.localhost"}


async def test_a_self_signed_certificate_is_refused_for_any_other_name(shoot, site, watch, tmp_path):
    watch("--host-resolver-rules=MAP shop.test 127.0.0.1", "--no-proxy-server")
    origin = site({"/": html()}, tls=self_signed(tmp_path))
    with pytest.raises(MakereadyError, match="certificate is not trusted"):
        await shoot(origin.replace("127.0.0.1", "shop.test"))


@pytest.mark.parametrize("root", [True, False])
async def test_the_sandbox_is_off_only_for_root_and_a_failed_start_is_named(shoot, tmp_path, monkeypatch, root):
    monkeypatch.setattr(launch, "is_root", lambda: root)
    monkeypatch.setenv("MAKEREADY_BROWSER", program(tmp_path / "broken", f'echo "$@" > "{tmp_path}/flags"; exit 1'))
    with pytest.raises(MakereadyError, match=r"(?s)broken did not start.*install-browser"):
        await shoot("index.html")
    assert ("--no-sandbox" in (tmp_path / "flags").read_text().split()) == root


async def test_where_the_system_denies_the_sandbox_the_browser_starts_without(
    engine, shoot, tmp_path, monkeypatch, browser_path
):
    script = f'case "$*" in *--no-sandbox*) exec "{browser_path}" "$@";; esac; echo "No usable sandbox!" >&2; exit 1'
    monkeypatch.setattr(launch, "is_root", lambda: False)
    monkeypatch.setenv("MAKEREADY_BROWSER", program(tmp_path / "confined", script))
    assert color_at((await shoot("index.html"))[0]) == GREEN
    assert engine.browser.is_sandboxed is False


REMEMBERS = html(
    "<script>if (localStorage.seen || document.cookie) document.body.style.background = 'red';"
    "localStorage.seen = 1; document.cookie = 'seen=1'</script>",
    "body { background: green } @media (prefers-color-scheme: dark) { body { background: blue } }",
)


async def test_a_tab_opened_ahead_of_time_is_fresh_and_has_the_options_of_its_call(shoot, site):
    origin = site({"/": REMEMBERS})
    schemes = ("light", "light", "dark", "dark", "light")
    colors = [color_at((await shoot(origin, color_scheme=scheme))[0]) for scheme in schemes]
    assert colors == [GREEN, GREEN, BLUE, BLUE, GREEN]


async def test_tabs_are_opened_between_calls_and_each_is_fresh(engine, shoot, site):
    origin = site({"/": REMEMBERS})
    async with engine.browser.context() as context:
        browser = context.browser
    await shoot(origin)
    with anyio.fail_after(20):
        while [tab.url for each in browser.contexts for tab in each.pages] != ["about:blank"] * 3:
            await anyio.sleep(0.05)
    assert [color_at((await shoot(origin))[0]) for _ in range(4)] == [GREEN] * 4


async def test_a_tab_that_dies_while_it_waits_fails_no_call(engine, shoot):
    await shoot("index.html")
    async with engine.browser.context() as context:
        with anyio.fail_after(20):
            while not (waiting := [tab for each in context.browser.contexts for tab in each.pages]):
                await anyio.sleep(0.05)
        with pytest.raises(Error):
            await waiting[0].goto("chrome://crash")
    assert color_at((await shoot("index.html"))[0]) == GREEN
