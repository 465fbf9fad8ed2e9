"""The address of a browser that runs elsewhere."""

import os
import re
from dataclasses import dataclass, field

from makeready.errors import MakereadyError

_ADDRESS = re.compile(r"(?P<cdp>cdp\+)?(?P<url>(?P<scheme>wss?|https?)://([^/]*@)?(?P<host>[\w.:\[\]-]+)([/?]\S*)?)")


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    is_cdp: bool
    label: str
    """Safe to show: a grid's key may be in any other part of the URL."""


def chosen_endpoint(given: str | None) -> Endpoint | None:
    """`given`, or else what MAKEREADY_BROWSER_ENDPOINT names."""
    text = (given or os.environ.get("MAKEREADY_BROWSER_ENDPOINT", "")).strip()
    if not text:
        return None
    found = _ADDRESS.fullmatch(text)
    if not found:
        raise MakereadyError(
            "The browser endpoint is not a usable URL. Write ws://HOST:PORT/ for a Playwright server, "
            "and http://HOST:PORT or cdp+ws://HOST/PATH for a CDP browser."
        )
    is_cdp = bool(found["cdp"]) or found["scheme"].startswith("http") or "/devtools/browser" in text
    return Endpoint(found["url"], is_cdp, f"{found['scheme']}://{found['host']}")
