import socket
from urllib.parse import urlsplit

import pytest

from makeready import CompDiffRequest, Engine, MakereadyError, comp_diff
from tests.support.flag import RIGHT, write_flag
from tests.support.grids import cdp_browser

pytestmark = pytest.mark.anyio


async def test_a_cdp_browser_renders_workspace_files_and_outlives_us(workspace, tmp_path, browser_path, monkeypatch):
    monkeypatch.setenv("MAKEREADY_BROWSER", "no-such-browser")
    with cdp_browser(tmp_path, browser_path) as url:
        for endpoint in (f"http://{urlsplit(url).netloc}", url):
            async with Engine(write_flag(workspace), browser_endpoint=endpoint) as engine:
                assert (await comp_diff(engine, CompDiffRequest(**RIGHT))).overall == 1


async def test_a_dead_endpoint_is_named_without_its_key(workspace):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unused.getsockname()[1]}"
        async with Engine(write_flag(workspace), browser_endpoint=f"cdp+ws://me:hush@{host}/hush?k=hush") as engine:
            with pytest.raises(MakereadyError, match=f"at ws://{host}: nothing is listening") as failure:
                await comp_diff(engine, CompDiffRequest(**RIGHT))
    assert "hush" not in str(failure.value)
