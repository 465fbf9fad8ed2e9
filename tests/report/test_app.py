"""The review as an MCP App: a real client, and the extension's own host library around a sandboxed frame."""

from contextlib import asynccontextmanager

import numpy as np
import pytest
from mcp import MCPError
from mcp.client.extension import advertise
from PIL import Image

from tests.support.clients import call
from tests.support.flag import PAGE, RIGHT, write_flag
from tests.support.npm import npm_install
from tests.support.reviews import GREEN, NAVY, colors

pytestmark = pytest.mark.anyio
MEDIA_TYPE = "text/html;profile=mcp-app"
# What the specification has a host enforce where a resource asks for nothing.
POLICY = (
    "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; media-src 'self' data:; connect-src 'none'"
)
HOST = """
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
const [html, input, result] = await given();
const frame = document.querySelector("iframe");
const hostContext = { theme: "dark", availableDisplayModes: ["inline", "fullscreen"] };
const bridge = new AppBridge(null, { name: "host", version: "1" }, { serverResources: {} }, { hostContext });
bridge.onreadresource = ({ uri }) => read(uri);
bridge.onsizechange = ({ height }) => frame.height = height;
bridge.onrequestdisplaymode = async ({ mode }) => ({ mode: document.title = mode });
bridge.oninitialized = async () => {
  await bridge.sendToolInput({ arguments: input });
  await bridge.sendToolResult(result);
};
await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
frame.srcdoc = html;
"""


def on_the_wire(message):
    return message.model_dump(mode="json", by_alias=True, exclude_none=True)


@pytest.fixture(scope="module")
def host_script(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    packages = npm_install("@modelcontextprotocol/ext-apps@2.2.0", "esbuild@0.28.2")
    packages.link_into(folder)
    (folder / "host.js").write_text(HOST)
    bundled = packages.run("esbuild", "host.js", "--bundle", "--format=esm", cwd=folder)
    assert bundled.returncode == 0, bundled.stderr
    return bundled.stdout


@pytest.fixture
def conversation(engine, site, host_script):
    markup = '<iframe sandbox="allow-scripts" width=720 height=40></iframe><script type=module src=host.js></script>'
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    origin = site({"/": policy + markup, "/host.js": host_script})

    @asynccontextmanager
    async def after_call(client, **arguments):
        async def read(uri):
            return on_the_wire(await client.read_resource(uri))

        tool = next(each for each in (await client.list_tools()).tools if each.name == "comp_diff")
        [app] = (await client.read_resource(tool.meta["ui"]["resourceUri"])).contents
        assert app.mime_type == MEDIA_TYPE
        result = on_the_wire(await client.call_tool("comp_diff", arguments))
        async with engine.browser.context() as context:
            page = await context.new_page()
            await page.expose_function("read", read)
            await page.expose_function("given", lambda: [app.text, arguments, result])
            await page.goto(origin)
            yield page, page.frame_locator("iframe")

    return after_call


async def test_a_host_shows_the_slider_in_the_conversation(workspace, conversation, connect):
    (write_flag(workspace) / "flag.html").write_text(PAGE.format("green"))
    apps = advertise("io.modelcontextprotocol/ui", {"mimeTypes": [MEDIA_TYPE]})
    async with connect(workspace, extensions=[apps]) as client:
        async with conversation(client, **RIGHT | {"repair": True, "session": "flag é"}) as (page, app):
            stage = app.locator(".stage")
            assert await app.locator("h1").inner_text() == "Not done"
            await page.wait_for_function("() => document.querySelector('iframe').height == 720")
            assert await colors(stage, (100, 60), (300, 60)) == [NAVY, GREEN]
            await stage.click(position={"x": 40, "y": 200})
            assert await colors(stage, (100, 60)) == [GREEN]
            assert max((await colors(app.locator(".lead"), (300, 4)))[0]) < 80
            await app.get_by_role("link", name="Repair 1").click()
            assert "background" in await app.locator(".chosen ins").inner_text()
            await app.get_by_role("button", name="Full screen").click()
            await page.wait_for_function("() => document.title === 'fullscreen'")
        async with conversation(client, **RIGHT | {"comp": "<b>.png"}) as (_, app):
            assert "<b>.png" in await app.get_by_text("Nothing was measured").inner_text()


async def test_the_review_of_photographs_fits_into_one_message(workspace, connect):
    for seed, name in enumerate(("comp.png", "page.png")):
        Image.fromarray(np.random.default_rng(seed).integers(0, 255, (1200, 1440, 3), np.uint8)).save(workspace / name)
    async with connect(workspace) as client:
        await call(client, "comp_diff", comp="comp.png", target="page.png", viewport="1440x900")
        answer = await client.read_resource("ui://makeready/review/default")
        with pytest.raises(MCPError, match="not a usable name"):
            await client.read_resource("ui://makeready/review/..%2Felsewhere")
    assert answer.contents[0].text.count("data:image/jpeg") == 3
    assert len(answer.model_dump_json()) < 2**20
