"""The real server, in a process of its own, behind a real MCP client."""

import os
import sys

from mcp import Client, StdioServerParameters

MAKEREADY = [sys.executable, "-m", "makeready_server"]


def stdio_client(workspace, *flags, env=None, **options):
    """Use as `async with stdio_client(workspace) as client`."""
    arguments = [*MAKEREADY[1:], "serve", "--workspace", str(workspace), *flags]
    return Client(StdioServerParameters(command=MAKEREADY[0], args=arguments, env=os.environ | (env or {})), **options)


async def call(client, tool, **arguments):
    """The structured result of a call that must succeed."""
    reply = await client.call_tool(tool, arguments)
    assert not reply.is_error, reply.content[0].text
    return reply.structured_content
