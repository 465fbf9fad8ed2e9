"""Time and memory of a server in its own process. Memory is read from /proc, so these benchmarks need Linux."""

import re
import time
from contextlib import asynccontextmanager
from pathlib import Path

from mcp import Client

from tests.support.clients import listening_server


async def timed(work):
    """(seconds, answer) of an awaitable."""
    start = time.perf_counter()
    answer = await work
    return time.perf_counter() - start, answer


def megabytes(process, field="VmRSS"):
    """VmRSS is the memory in use now, and VmHWM the most so far."""
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1024


def descendants(process):
    children = [
        int(each) for file in Path(f"/proc/{process}/task").glob("*/children") for each in file.read_text().split()
    ]
    return children + [each for child in children for each in descendants(child)]


@asynccontextmanager
async def metered_server(workspace):
    """Yields a client and the server's process id."""
    with listening_server(workspace, "http") as (url, process):
        async with Client(url) as client:
            await client.list_tools()
            yield client, process.pid
