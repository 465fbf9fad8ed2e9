"""Fixtures for every test: a browser, a workspace, an engine and loopback sites."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from mcp import Client

from makeready import Engine
from makeready.browser.locate import ensure_browser
from makeready.browser.pool import BrowserPool
from makeready_server.app import MakereadyServer
from makeready_server.cli import main
from tests.judge.pages import Desk
from tests.support.npm import ensure_npm
from tests.support.sites import serve

BROWSER = pytest.StashKey[str]()


def pytest_sessionstart(session):
    """Browser tests are never skipped: with no browser, one is installed before they start."""
    session.config.stash[BROWSER] = ensure_browser(print)
    ensure_npm(print)


@pytest.fixture(scope="session")
def browser_path(pytestconfig):
    return pytestconfig.stash[BROWSER]


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
async def warm_browser(anyio_backend):
    pool = BrowserPool()
    yield pool
    await pool.close()


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy machine must not run a healthy page into a cap. Tests of the caps set their own."""
    monkeypatch.setattr("makeready.browser.settle.SETTLE_SECONDS", 30)
    monkeypatch.setattr("makeready.browser.settle.DATA_SECONDS", 20)
    monkeypatch.setattr("makeready.browser.capture.LOAD_SECONDS", 40)


@pytest.fixture
def workspace(tmp_path):
    folder = tmp_path / "workspace"
    folder.mkdir()
    return folder.resolve()


@pytest.fixture
def engine(workspace, warm_browser):
    """An engine on a fresh workspace. All tests share one browser, as all calls to a server do."""
    engine = Engine(workspace)
    engine.browser = warm_browser
    return engine


@pytest.fixture
def connect(warm_browser):
    """`async with connect(folder) as client`: the server in this process, which has its browser and its OCR already.

    Tests of the process or of a transport use `stdio_client`.
    """

    def client_of(folder, **options):
        engine = Engine(folder)
        engine.browser = warm_browser
        return Client(MakereadyServer(lambda: engine), **options)

    return client_of


@pytest.fixture
def command(workspace, monkeypatch, capsys):
    """`makeready`, in this process and in the workspace."""
    monkeypatch.chdir(workspace)
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)

    def run_command(*arguments):
        monkeypatch.setattr(sys, "argv", ["makeready", *arguments])
        # On a thread of its own, since the command starts an event loop and the tests have one.
        with pytest.raises(SystemExit) as leaving, ThreadPoolExecutor() as pool:
            pool.submit(main).result()
        return subprocess.CompletedProcess(arguments, leaving.value.code, *capsys.readouterr())

    return run_command


@pytest.fixture
def site():
    """`site({"/": "<h1>Hi</h1>"})` starts a loopback server for this test, and returns its origin."""
    with ExitStack() as servers:
        yield lambda routes, **options: servers.enter_context(serve(routes, **options))


@pytest.fixture(scope="session")
def desk(tmp_path_factory, warm_browser):
    """One workspace, so that each comp is drawn and read once."""
    engine = Engine(tmp_path_factory.mktemp("judge"))
    engine.browser = warm_browser
    return Desk(engine)
