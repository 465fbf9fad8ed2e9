"""Hold every request of a browser to the address policy, before it is sent."""

import asyncio
import socket
from contextlib import suppress
from typing import Any

import anyio
from playwright.async_api import CDPSession, Error

from makeready.browser.addresses import FORBIDDEN, AddressPolicy, address_of, host_and_port, is_forbidden
from makeready.browser.relay import Streams
from makeready.browser.target import LOCAL_HOST

BLOCKED = "net::ERR_BLOCKED_BY_CLIENT"
LOOKUP_KEPT_SECONDS = 60
MOST_LOOKUPS_KEPT = 1000
RELAY_FAILED = "net::ERR_SOCKS_CONNECTION_FAILED"
CONNECT_SECONDS = 10
# So long does one address get before the next is tried beside it (RFC 8305).
HEAD_START_SECONDS = 0.25


class Guard:
    def __init__(self, policy: AddressPolicy) -> None:
        self.policy = policy
        self._looked_up: dict[str, tuple[float, bool]] = {}
        self._failures: dict[tuple[str, int | None], str] = {}

    async def refusal(self, url: str) -> str | None:
        """The policy's answer, for the URL's host and for the addresses that its name stands for."""
        host, _ = host_and_port(url)
        if host == LOCAL_HOST or not url.lower().startswith("http"):
            return None
        if reason := self.policy.refusal(url):
            return reason
        return f"its host's address {FORBIDDEN}" if await self._leads_to_forbidden(host) else None

    async def watch(self, cdp: CDPSession) -> None:
        """Playwright's routes would miss redirects. A browser's session sees its frames, popups and workers too."""

        async def decide(event: dict[str, Any]) -> None:
            request = {"requestId": event["requestId"]}
            # The page may have closed meanwhile.
            with suppress(Error):
                if await self.refusal(event["request"]["url"]):
                    await cdp.send("Fetch.failRequest", {**request, "errorReason": "BlockedByClient"})
                else:
                    await cdp.send("Fetch.continueRequest", request)

        cdp.on("Fetch.requestPaused", decide)
        await cdp.send("Fetch.enable", {"patterns": [{"urlPattern": "http*"}]})

    async def dial(self, host: str, port: int) -> Streams | None:
        """For the relay: a connection to an address that the policy allows."""
        url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        place = host, _ = host_and_port(url)
        addresses = [] if self.policy.refusal(url) else await look_up(host)
        if self.policy.refusal(url) or self._judge(host, addresses):
            return None
        if address_of(host) or f".{host}".endswith(".localhost"):
            addresses = [host] if address_of(host) else ["127.0.0.1", "::1"]
        if streams := await _first_to_answer(addresses, port):
            return streams
        if len(self._failures) >= MOST_LOOKUPS_KEPT:
            self._failures.clear()
        self._failures[place] = "net::ERR_CONNECTION_REFUSED" if addresses else "net::ERR_NAME_NOT_RESOLVED"
        return None

    def in_plain_terms(self, message: str, url: str) -> str:
        """The browser's `message`, as it would be without the relay, whose failures it cannot tell apart."""
        if RELAY_FAILED not in message:
            return message
        place = host_and_port(url)
        is_refused = self.policy.refusal(url) or self._looked_up.get(place[0], (0, False))[1]
        return message.replace(RELAY_FAILED, BLOCKED if is_refused else self._failures.get(place, RELAY_FAILED))

    async def _leads_to_forbidden(self, host: str) -> bool:
        when, forbidden = self._looked_up.get(host, (None, False))
        if when is None or anyio.current_time() - when > LOOKUP_KEPT_SECONDS:
            return self._judge(host, await look_up(host))
        return forbidden

    def _judge(self, host: str, addresses: list[str]) -> bool:
        forbidden = any(map(is_forbidden, addresses))
        if len(self._looked_up) >= MOST_LOOKUPS_KEPT:
            self._looked_up.clear()
        self._looked_up[host] = (anyio.current_time(), forbidden)
        return forbidden


async def _first_to_answer(addresses: list[str], port: int) -> Streams | None:
    opened: list[Streams] = []

    async def attempt(address: str, failed: anyio.Event) -> None:
        try:
            opened.append(await asyncio.open_connection(address, port))
            attempts.cancel_scope.cancel()
        except OSError:
            failed.set()

    with anyio.move_on_after(CONNECT_SECONDS):
        async with anyio.create_task_group() as attempts:
            for address in addresses:
                attempts.start_soon(attempt, address, failed := anyio.Event())
                with anyio.move_on_after(HEAD_START_SECONDS):
                    await failed.wait()
    for _, late in opened[1:]:
        late.close()
    return next(iter(opened), None)


async def look_up(host: str) -> list[str]:
    """Nothing for a name that is unknown here: a proxy or a remote browser may know it, or else the load fails."""
    if address_of(host) or f".{host}".endswith(".localhost"):
        return []
    try:
        return [str(entry[4][0]) for entry in await anyio.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, ValueError):
        return []
