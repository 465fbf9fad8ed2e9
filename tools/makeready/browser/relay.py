"""A SOCKS5 proxy (RFC 1928) on loopback, which opens the browser's connections for it.

A name is looked up once, and the connection goes to the very address that was judged. A name whose answer changes
between two lookups therefore gains nothing.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from ipaddress import ip_address

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]
Dial = Callable[[str, int], Awaitable[Streams | None]]

VERSION, CONNECT = 5, 1
NO_AUTHENTICATION = bytes([VERSION, 0])
ADDRESS_BYTES = {1: 4, 4: 16}
# Neither names the address that we bound, which no client needs.
SUCCEEDED, FAILED = (bytes([VERSION, code, 0, 1, 0, 0, 0, 0, 0, 0]) for code in (0, 1))
CHUNK_BYTES = 2**18


class Relay:
    def __init__(self, dial: Dial) -> None:
        self._dial = dial
        self._server: asyncio.Server | None = None
        self._carrying: set[asyncio.Task[None]] = set()

    @property
    def port(self) -> int | None:
        return int(self._server.sockets[0].getsockname()[1]) if self._server else None

    async def start(self) -> None:
        self._server = self._server or await asyncio.start_server(self._accept, "127.0.0.1", 0)

    async def stop(self) -> None:
        server, self._server = self._server, None
        if server:
            server.close()
        for task in self._carrying:
            task.cancel()
        await asyncio.gather(*self._carrying, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task = asyncio.create_task(self._carry(reader, writer))
        self._carrying.add(task)
        task.add_done_callback(self._carrying.discard)
        task.add_done_callback(lambda _: writer.close())

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError, ValueError):
            far = await self._dial(*await _destination(reader, writer))
            writer.write(SUCCEEDED if far else FAILED)
            if far:
                await asyncio.gather(_copy(reader, far[1]), _copy(far[0], writer))


async def _destination(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> tuple[str, int]:
    version, methods = await reader.readexactly(2)
    if version != VERSION:
        raise ValueError("not SOCKS5")
    await reader.readexactly(methods)
    writer.write(NO_AUTHENTICATION)
    _, command, _, kind = await reader.readexactly(4)
    if command != CONNECT:
        raise ValueError("only CONNECT is offered")
    address = await reader.readexactly(ADDRESS_BYTES.get(kind) or (await reader.readexactly(1))[0])
    host = str(ip_address(address)) if kind in ADDRESS_BYTES else address.decode("ascii")
    return host, int.from_bytes(await reader.readexactly(2))


async def _copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    try:
        with suppress(OSError):
            while chunk := await source.read(CHUNK_BYTES):
                sink.write(chunk)
                await sink.drain()
    finally:
        sink.close()
