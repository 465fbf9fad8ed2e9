"""The real server, in a process of its own, behind a real MCP client."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from socket import socket
from urllib.parse import urlsplit

from mcp import Client, StdioServerParameters

MAKEREADY = [sys.executable, "-m", "makeready_server"]


def stdio_client(workspace, *flags, env=None, program=MAKEREADY, **options):
    """Use as `async with stdio_client(workspace) as client`."""
    arguments = [*program[1:], "serve", "--workspace", str(workspace), *flags]
    return Client(StdioServerParameters(command=program[0], args=arguments, env=os.environ | (env or {})), **options)


@contextmanager
def listening_server(workspace, transport, *flags, env=None):
    """Yields the URL and the process of a server on `sse` or `http`."""
    command = [*MAKEREADY, "serve", "--workspace", str(workspace), "--transport", transport, "--port", "0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | (env or {})) as process:
        try:
            url = process.stderr.readline().split()[-1]
            while not _accepts(urlsplit(url).port):
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.05)
            yield url, process
        finally:
            process.kill()


def _accepts(port):
    with socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


async def call(client, tool, **arguments):
    """The structured result of a call that must succeed."""
    reply = await client.call_tool(tool, arguments)
    assert not reply.is_error, reply.content[0].text
    return reply.structured_content
