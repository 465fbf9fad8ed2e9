"""Pages that misbehave, all at once in the real server, while it goes on measuring a sound one."""

import anyio
import pytest

from tests.browser.pages import redirect
from tests.support.clients import call, stdio_client
from tests.support.flag import PAGE, RIGHT, write_flag

pytestmark = pytest.mark.anyio
# Below the fold, so that the page is still the flag and has words for a brand.
FLAG = PAGE.format("navy") + "<h1 style='margin-top: 300px'>A troublesome page</h1>"
SCRIPTS = {
    "dialogs": "alert(1); confirm(2); prompt(3); onbeforeunload = () => 'Stay'; setInterval(alert, 100); print()",
    "popups": "for (let each = 0; each < 5; each++) open('/popups')",
    "download": "Object.assign(document.createElement('a'), { href: '/file.zip', download: '' }).click()",
    "endless-scroll": """
      const more = () => document.body.insertAdjacentHTML("beforeend", "<div style='height: 2000px'></div>");
      more(); onscroll = more""",
    "built-ins": """
      const fail = () => { throw Error("Not here"); };
      JSON.stringify = JSON.parse = getComputedStyle = Array.from = Object.keys = Promise.resolve = fail;
      Element.prototype.getBoundingClientRect = Document.prototype.querySelectorAll = fail;
      Array.prototype.map = Array.prototype.push = Array.prototype[Symbol.iterator] = Map.prototype.get = fail;
      Object.prototype.toJSON = setTimeout = requestAnimationFrame = eval = fail;
      Math = Date = Promise = Symbol = null""",
    "loop": "while (true);",
    "late-loop": "onload = () => setTimeout(() => { while (true); }, 20)",
    "reload": "onload = () => setTimeout(() => location.reload(), 20)",
}
ROUTES = {f"/{name}": f"{FLAG}<script>{script}</script>" for name, script in SCRIPTS.items()} | {
    "/redirects": redirect("/redirects"),
    "/file.zip": lambda request: request.answer(b"PK", headers={"Content-Disposition": "attachment"}),
}
REFUSED = {
    "loop": "A script never returns",
    "late-loop": "a script that never returns",
    "reload": "keeps navigating or reloading",
    "redirects": "redirects without end",
    "file.zip": "it is a download",
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return write_flag(tmp_path_factory.mktemp("hostile").resolve())


@pytest.fixture(scope="module")
async def client(home):
    async with stdio_client(home, "--max-captures", "8") as client:
        yield client


@pytest.mark.parametrize("name", [name for name in SCRIPTS if name not in REFUSED])
async def test_a_page_that_only_makes_trouble_is_measured(client, home, site, name):
    target = f"{site(ROUTES)}/{name}"
    assert (await call(client, "comp_diff", comp="flag.png", target=target))["overall"] == 1
    await call(client, "extract_brand", url=target, viewports=["400x300"], session=name)
    assert list(home.rglob("*.zip")) == []


async def test_a_page_that_cannot_be_measured_is_named_and_holds_up_no_other(client, home, site):
    origin, messages = site(ROUTES), {}

    async def attempt(name):
        reply = await client.call_tool("comp_diff", RIGHT | {"target": f"{origin}/{name}", "session": "refused"})
        messages[name] = reply.content[0].text if reply.is_error else "Measured"

    async with anyio.create_task_group() as calls:
        for name in REFUSED:
            calls.start_soon(attempt, name)
        assert (await call(client, "comp_diff", **RIGHT))["overall"] == 1
    assert {name: message for name, message in messages.items() if REFUSED[name] not in message} == {}
    assert not (home / ".makeready" / "refused").exists()
    assert (await call(client, "comp_diff", **RIGHT))["overall"] == 1
