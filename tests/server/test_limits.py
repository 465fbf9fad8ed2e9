"""Inputs past each limit, refused by a server that has too little memory and time to take them in."""

import struct
import sys
import zlib

import pytest

from tests.support.clients import call, stdio_client
from tests.support.flag import PAGE, PICTURES, RIGHT, write_flag

pytestmark = pytest.mark.anyio
# The browser is another process, so its launcher lifts the caps again.
CAPPED = """
import resource
for limit, most in ((resource.RLIMIT_DATA, 1536 * 2**20), (resource.RLIMIT_CPU, 60)):
    resource.setrlimit(limit, (most, resource.getrlimit(limit)[1]))
from makeready_server.cli import main
main()
"""


def png(width, height, *extra):
    """A whole, valid picture of black at one bit a pixel, which as RGB takes 24 times that."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = zlib.compress(bytes((1 + -(-width // 8)) * height), 1)
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)), *extra, (b"IDAT", rows), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = write_flag(tmp_path_factory.mktemp("limits").resolve())
    (folder / "bomb.png").write_bytes(png(30_000, 30_000))
    (folder / "just-over.png").write_bytes(png(8001, 8000))
    (folder / "note-bomb.png").write_bytes(png(400, 300, (b"zTXt", b"note\0\0" + zlib.compress(bytes(2**27), 1))))
    (folder / "tall.png").write_bytes(png(400, 20_001))
    (folder / "wide.png").write_bytes(png(30_720, 8))
    with (folder / "heavy.png").open("wb") as file:
        file.truncate(2**32)
    crowd = "<div hidden></div><script>document.querySelector('[hidden]').innerHTML = '<i></i>'.repeat(100001)</script>"
    (folder / "crowded.html").write_text(PAGE.format("navy") + crowd)
    return folder


@pytest.fixture(scope="module")
async def client(home, browser_path):
    launcher = home / "browser"
    launcher.write_text(f'#!/bin/sh\nulimit -S -d "$(ulimit -H -d)"\nexec "{browser_path}" "$@"\n')
    launcher.chmod(0o755)
    env = {"MAKEREADY_BROWSER": str(launcher), "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "2"}
    async with stdio_client(home, program=[sys.executable, "-c", CAPPED], env=env) as client:
        yield client


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("comp_diff", PICTURES | {"comp": "bomb.png"}, "over 64 million pixels"),
        ("comp_diff", PICTURES | {"target": "bomb.png"}, "over 64 million pixels"),
        ("spec_grid", {"comp": "just-over.png"}, "over 64 million pixels"),
        ("perception_step", {"target": "flag.html", "goal_image": "bomb.png"}, "over 64 million pixels"),
        ("comp_diff", PICTURES | {"comp": "note-bomb.png"}, "too large"),
        ("comp_diff", PICTURES | {"comp": "heavy.png"}, "4096 MB, over the limit of 100 MB"),
        ("comp_diff", PICTURES | {"comp": "tall.png"}, "over 20000 CSS pixels tall"),
        ("comp_diff", RIGHT | {"viewport": "400x7681"}, "from 100 to 7680"),
        ("comp_diff", RIGHT | {"comp": "wide.png", "viewport": "7680x7680"}, "x has over 64 million pixels"),
        ("comp_diff", RIGHT | {"time_budget": 601}, "time_budget"),
        ("comp_diff", RIGHT | {"target": "crowded.html"}, "over 100,000 elements"),
    ],
)
async def test_an_input_past_a_limit_is_refused_and_the_server_goes_on(client, tool, arguments, cause):
    reply = await client.call_tool(tool, arguments)
    assert reply.is_error
    assert cause in reply.content[0].text
    assert (await call(client, "comp_diff", **PICTURES))["overall"] == 1
