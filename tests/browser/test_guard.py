"""The policy in a real browser. What must be refused is a loopback server of the test's own, which counts visits."""

from urllib.parse import urlsplit

import anyio
import pytest

from makeready import Engine, MakereadyError
from makeready.browser import guard
from tests.browser.pages import GREEN, color_at, html, redirect
from tests.support.clients import call, stdio_client
from tests.support.flag import PAGE, RIGHT, write_flag
from tests.support.grids import cdp_browser, playwright_server
from tests.support.sites import serve

pytestmark = pytest.mark.anyio
WAYS = ("image", "sheet", "fetch", "beacon", "frame", "worker", "socket", "hop", "frame-hop")


def reaching_for(other, frame):
    """A page that asks `other` for something in each of the WAYS, and turns green when all have ended."""
    script = f"""
    const ended = (thing) => new Promise((end) => (thing.onload = thing.onerror = thing.onmessage = end));
    const work = "fetch('{other}/worker', {{mode: 'no-cors'}}).catch(() => 0).then(() => postMessage(0))";
    navigator.sendBeacon("{other}/beacon");
    Promise.allSettled([
      fetch("{other}/fetch"),
      ended(new Worker(URL.createObjectURL(new Blob([work])))),
      ended(new WebSocket("{other.replace("http", "ws")}/socket")),
    ]).then(() => (document.body.style.background = "green", document.body.append(document.createElement("hr"))));
    """
    return html(
        f"<img src='{other}/image'><link rel=stylesheet href='{other}/sheet'><img src='/hop'>"
        f"<iframe hidden src='{other}/frame'></iframe><iframe hidden src='{frame}/framed'></iframe>"
        f"<script>{script}</script>"
    )


@pytest.fixture(scope="module")
def sites():
    """Our site, under two names so that a frame gets a process of its own, and the other with its visits."""
    visits = set()

    def count(request):
        visits.add(request.path[1:])
        request.answer("")

    routes = {}
    with serve({f"/{way}": count for way in WAYS}) as elsewhere, serve(routes) as ours:
        other, second_name = elsewhere.replace("127.0.0.1", "other.localhost"), ours.replace("127.0.0.1", "localhost")
        routes |= {
            "/": reaching_for(other, second_name),
            "/framed": html("<img src='/frame-hop'>"),
            "/hop": redirect(f"{other}/hop"),
            "/frame-hop": redirect(f"{other}/frame-hop"),
            "/later": html(f"<script>setTimeout(() => (location = '{other}/hop'), 20)</script>"),
            "/link": html(f"<a href='{other}/hop'>Leave</a>"),
        }
        yield ours, other, visits


@pytest.fixture
def visits(sites):
    sites[2].clear()
    return sites[2]


class TestWithNoAllowlist:
    async def test_every_way_reaches_the_other_server(self, opened, sites, visits):
        async with opened(sites[0], wait_for="hr"):
            with anyio.fail_after(20):
                while set(WAYS) - visits:
                    await anyio.sleep(0.05)

    async def test_a_name_that_stands_for_a_forbidden_address_is_refused(
        self, engine, shoot, sites, visits, monkeypatch
    ):
        # Only our lookup gives this answer. The browser's leads to loopback, so a failure sends nothing elsewhere.
        async def look_up(host):
            return ["127.0.0.1", "169.254.0.7"] if host == "other.localhost" else []

        monkeypatch.setattr(guard, "look_up", look_up)
        monkeypatch.setattr(guard, "LOOKUP_KEPT_SECONDS", -1)
        try:
            for target in (f"{sites[1]}/hop", f"{sites[0]}/hop"):
                with pytest.raises(MakereadyError, match="address is a link-local"):
                    await shoot(target)
            await shoot(sites[0], wait_for="hr")
        finally:
            engine.browser.guard._looked_up.clear()
        assert visits <= {"socket"}


class TestWithAnAllowlist:
    @pytest.fixture(scope="class")
    @classmethod
    async def engine(cls, tmp_path_factory):
        async with Engine(tmp_path_factory.mktemp("listed"), only_hosts=["127.0.0.1", "localhost"]) as engine:
            yield engine

    async def test_the_page_is_measured_and_nothing_reaches_the_other_server(self, shoot, sites, visits):
        still, notes = await shoot(sites[0], wait_for="hr")
        assert color_at(still) == GREEN
        assert f'Refused by the address policy: "{sites[1]}/' in notes
        assert visits == set()

    @pytest.mark.parametrize(("path", "steps"), [("/hop", []), ("/later", []), ("/link", ["click a"])])
    async def test_a_redirect_there_is_an_error_that_names_it(self, shoot, sites, visits, path, steps):
        with pytest.raises(MakereadyError, match=f'leads to "{sites[1]}/hop", and its host is not on the allowlist'):
            await shoot(sites[0] + path, steps=steps)
        assert visits == set()


@pytest.mark.parametrize("grid", [cdp_browser, playwright_server])
async def test_a_server_guards_a_remote_browser_too(workspace, tmp_path, browser_path, site, grid):
    visited = []
    other = site({"/": visited.append})
    ours = site({"/": PAGE.format("navy") + f"<img hidden src='{other}'>", "/hop": redirect(other)})
    with grid(tmp_path, browser_path) as endpoint:
        flags = ("--browser-endpoint", endpoint, "--only-host", urlsplit(ours).netloc)
        async with stdio_client(write_flag(workspace), *flags) as client:
            for target in (other, f"{ours}/hop"):
                reply = await client.call_tool("comp_diff", RIGHT | {"target": target})
                assert reply.is_error
                assert "not on the allowlist" in reply.content[0].text
            for target in (ours, "flag.html"):
                assert (await call(client, "comp_diff", **RIGHT | {"target": target}))["overall"] == 1
    assert visited == []
