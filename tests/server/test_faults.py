"""Faults around the real server, in its own process. After each, nothing is lost and the next call works."""

import json
import os
import signal
import sys
import threading
import time
from pathlib import Path

import anyio
import pytest
from mcp import Client, MCPError

from tests.support.clients import call, listening_server, stdio_client
from tests.support.flag import PAGE, PICTURES, RIGHT, stored_state, write_flag
from tests.support.programs import until_gone, watched_browser

pytestmark = pytest.mark.anyio
FAULTY = str(Path(__file__).parents[1] / "support" / "faulty_server.py")


def faulty_client(workspace, orders, env=None):
    return stdio_client(workspace, env=env, program=[sys.executable, "-P", FAULTY, str(orders)])


def listed_runs(workspace, session="default"):
    history = json.loads((workspace / ".makeready" / session / "diff/history.json").read_text())
    return [each["run"] for each in history["runs"]]


async def refusal(client, tool, **arguments):
    reply = await client.call_tool(tool, arguments)
    assert reply.is_error
    return reply.content[0].text


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = write_flag(tmp_path_factory.mktemp("faults").resolve())
    (folder / "words.html").write_text("<h1>A brand needs words</h1>")
    return folder


@pytest.fixture(scope="module")
def orders(tmp_path_factory):
    file = tmp_path_factory.mktemp("orders") / "orders"
    file.touch()
    return file


@pytest.fixture(scope="module")
def watched(tmp_path_factory, browser_path):
    browser, launches = watched_browser(tmp_path_factory.mktemp("browser"), browser_path)
    return {"MAKEREADY_BROWSER": browser}, launches


@pytest.fixture(scope="module")
async def client(home, orders, watched):
    async with faulty_client(home, orders, watched[0]) as client:
        yield client


@pytest.fixture
def order(orders):
    yield orders.write_text
    orders.write_text("")


@pytest.mark.parametrize(("file", "arguments"), [("heatmap.png", PICTURES), ("history.json", RIGHT)])
async def test_the_server_is_killed_in_the_middle_of_a_write(client, home, tmp_path, browser_path, file, arguments):
    session = file.partition(".")[0]
    await call(client, "comp_diff", **PICTURES, session=session)
    before = stored_state(home)
    (tmp_path / "orders").write_text(f"kill {file}")
    browser, launches = watched_browser(tmp_path, browser_path)
    async with faulty_client(home, tmp_path / "orders", {"MAKEREADY_BROWSER": browser}) as doomed:
        with pytest.raises(MCPError, match="Connection closed"):
            await doomed.call_tool("comp_diff", arguments | {"session": session})
    assert len(launches()) == (arguments is RIGHT)
    for process in (each for launch in launches() for each in launch):
        await until_gone(process)

    assert before.items() <= stored_state(home).items()
    latest = await call(client, "inspect_evidence", session=session, name="diff/latest/report", field="overall")
    assert latest["value"] == 1
    assert (await call(client, "comp_diff", **PICTURES, session=session))["run"] == 3
    assert listed_runs(home, session) == [1, 3]


async def test_the_browser_is_killed_in_the_middle_of_a_capture(client, home, watched, site):
    await call(client, "comp_diff", **RIGHT)
    before, (browser, _) = stored_state(home), watched[1]()[-1]
    origin = site({"/": PAGE.format("navy") + "<img src=/kill>", "/kill": lambda _: os.kill(browser, signal.SIGKILL)})
    assert "Call again" in await refusal(client, "extract_brand", url=origin, viewports=["400x300"])
    assert stored_state(home) == before
    assert (await call(client, "comp_diff", **RIGHT))["overall"] == 1


async def test_the_driver_is_killed_while_the_page_settles(client, watched, site):
    await call(client, "comp_diff", **RIGHT)
    _, driver = watched[1]()[-1]

    def kill(_):
        time.sleep(0.3)
        os.kill(driver, signal.SIGKILL)

    origin = site({"/": PAGE.format("navy") + "<img src=/kill>", "/kill": kill})
    assert "its driver, was ended" in await refusal(client, "comp_diff", **RIGHT | {"target": origin})
    assert (await call(client, "comp_diff", **RIGHT))["overall"] == 1


async def test_a_cancelled_call_stores_nothing_and_frees_its_session(client, home, site):
    await call(client, "comp_diff", **PICTURES, session="cancelled")
    before, asked = stored_state(home), threading.Event()
    stalling = site({"/": lambda request: (asked.set(), request.hang())})
    async with anyio.create_task_group() as calls:
        arguments = {"target": stalling, "goal": "a white background", "session": "cancelled"}
        calls.start_soon(client.call_tool, "perception_step", arguments)
        assert await anyio.to_thread.run_sync(asked.wait, 30)
        calls.cancel_scope.cancel()
    assert stored_state(home) == before
    assert (await call(client, "comp_diff", **PICTURES, session="cancelled"))["run"] == 2


@pytest.mark.parametrize(("fault", "cause"), [("full", "File too large"), ("read-only", "Read-only file system")])
async def test_the_disk_takes_no_more(client, home, order, fault, cause):
    await call(client, "comp_diff", **PICTURES, session=fault)
    before = stored_state(home)
    order(fault)
    for session in (fault, f"new-{fault}"):
        message = await refusal(client, "comp_diff", **PICTURES, session=session)
        assert f"{cause}. Make the folder writable or free some space" in message
    assert (await call(client, "inspect_evidence", session=fault, name="diff/latest/report", field="run"))["value"] == 1
    assert {file: content for file, content in stored_state(home).items() if content} == {
        file: content for file, content in before.items() if content
    }
    order("")
    assert (await call(client, "comp_diff", **PICTURES, session=fault))["overall"] == 1
    assert len(listed_runs(home, fault)) == 2


BRAND = ("brand/brand.json", "extract_brand", {"url": "words.html", "viewports": ["400x300"]})
HISTORY = ("diff/history.json", "comp_diff", PICTURES)


@pytest.mark.parametrize(("name", "tool", "arguments"), [HISTORY, BRAND])
async def test_newer_state_is_left_alone_and_damaged_state_is_set_aside(client, home, name, tool, arguments):
    arguments = arguments | {"session": tool}
    await call(client, tool, **arguments)
    file = home / ".makeready" / tool / name
    whole = file.read_bytes()

    file.write_text(json.dumps(json.loads(whole) | {"format": 999}))
    before = stored_state(home)
    assert "state format 999" in await refusal(client, tool, **arguments)
    assert stored_state(home) == before

    file.write_bytes(whole[:50])
    message = await refusal(client, tool, **arguments)
    [aside] = file.parent.glob("*.damaged-*")
    assert aside.name in message
    await call(client, tool, **arguments)
    assert aside.read_bytes() == whole[:50]


async def test_eight_clients_at_once_on_one_session_and_on_several(workspace):
    results = {}

    async def measure(url, number):
        target = ("flag.html", "upside-down.png")[number % 2]
        async with Client(url) as client:
            for session in ("shared", f"own-{number}"):
                results[number, session] = await call(
                    client, "comp_diff", **RIGHT | {"target": target}, session=session
                )

    with listening_server(write_flag(workspace), "http") as (url, _):
        async with anyio.create_task_group() as clients:
            for number in range(8):
                clients.start_soon(measure, url, number)
    assert sorted(results[number, "shared"]["run"] for number in range(8)) == [*range(1, 9)]
    assert listed_runs(workspace, "shared") == [*range(1, 9)]
    assert [listed_runs(workspace, f"own-{number}") for number in range(8)] == [[1]] * 8
    assert all((result["overall"] == 1) == (number % 2 == 0) for (number, _), result in results.items())
