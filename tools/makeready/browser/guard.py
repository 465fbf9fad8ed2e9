"""Hold every request of a browser to the address policy, before it is sent."""

import socket
from contextlib import suppress
from typing import Any

import anyio
from playwright.async_api import CDPSession, Error

from makeready.browser.addresses import FORBIDDEN, AddressPolicy, address_of, host_and_port, is_forbidden
from makeready.browser.target import LOCAL_HOST

BLOCKED = "net::ERR_BLOCKED_BY_CLIENT"
LOOKUP_KEPT_SECONDS = 60
MOST_LOOKUPS_KEPT = 1000


class Guard:
    def __init__(self, policy: AddressPolicy) -> None:
        self.policy = policy
        self._looked_up: dict[str, tuple[float, bool]] = {}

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

    async def _leads_to_forbidden(self, host: str) -> bool:
        when, forbidden = self._looked_up.get(host, (None, False))
        if when is None or anyio.current_time() - when > LOOKUP_KEPT_SECONDS:
            forbidden = any(map(is_forbidden, await look_up(host)))
            if len(self._looked_up) >= MOST_LOOKUPS_KEPT:
                self._looked_up.clear()
            self._looked_up[host] = (anyio.current_time(), forbidden)
        return forbidden


async def look_up(host: str) -> list[str]:
    """Nothing for a name that is unknown here: a proxy or a remote browser may know it, or else the load fails."""
    if address_of(host) or f".{host}".endswith(".localhost"):
        return []
    try:
        return [str(entry[4][0]) for entry in await anyio.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, ValueError):
        return []
