"""Time and memory of a server in its own process. Memory is read from /proc, so these benchmarks need Linux."""

import re
import time
from contextlib import asynccontextmanager, suppress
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
    with suppress(OSError, TypeError):
        return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1024
    # It has just ended.
    return 0


def descendants(process):
    parents = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parents[int(file.parent.name)] = int(file.read_text().rpartition(") ")[2].split()[1])
    family = [process]
    for member in family:
        family += [each for each, parent in parents.items() if parent == member]
    return family[1:]


@asynccontextmanager
async def metered_server(workspace):
    """Yields a client and the server's process id."""
    with listening_server(workspace, "http") as (url, process):
        async with Client(url) as client:
            await client.list_tools()
            yield client, process.pid
