"""Answer a workspace page's requests from the allowed folders."""

import base64
import mimetypes
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import anyio
from playwright.async_api import Error

from makeready.browser.page import LivePage
from makeready.browser.target import LOCAL_ORIGIN

LARGEST_FILE_BYTES = 50 * 2**20
# Python's own table. The module's functions also ask the system, and Windows' registry may call a script text/plain.
_MEDIA_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".xhtml": "application/xhtml+xml",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".ttf": "font/ttf",
    ".otf": "font/otf",
    ".cjs": "text/javascript",
}


async def serve_local_files(page: LivePage) -> None:
    """Not through Playwright's routes, which miss the requests that DevTools makes for a stylesheet's text."""
    page.cdp.on("Fetch.requestPaused", partial(_answer, page))
    await page.send("Fetch.enable", patterns=[{"urlPattern": f"{LOCAL_ORIGIN}/*"}])


async def _answer(page: LivePage, event: dict[str, Any]) -> None:
    response = await anyio.to_thread.run_sync(_response, page.target.file_at(event["request"]["url"]))
    # The page may have closed meanwhile.
    with suppress(Error):
        await page.cdp.send("Fetch.fulfillRequest", {"requestId": event["requestId"], **response})


def _response(file: Path | None) -> dict[str, Any]:
    try:
        if file is None or file.stat().st_size > LARGEST_FILE_BYTES:
            return {"responseCode": 404, "body": ""}
        body = file.read_bytes()
    except OSError:
        return {"responseCode": 403, "body": ""}
    kind = _MEDIA_TYPES.get(file.suffix.lower(), "application/octet-stream")
    # The browser works out a page's encoding by itself, but it considers UTF-8 only for file: URLs.
    if kind == "text/html" and body.decode(errors="ignore").encode() == body:
        kind += "; charset=utf-8"
    headers = [{"name": "Content-Type", "value": kind}, {"name": "Content-Length", "value": str(len(body))}]
    return {"responseCode": 200, "responseHeaders": headers, "body": base64.b64encode(body).decode()}
