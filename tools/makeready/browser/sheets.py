"""The text of stylesheets that a page's own scripts may not read."""

from collections.abc import Iterable
from contextlib import suppress

import webencodings
from playwright.async_api import Error

from makeready.browser.page import LivePage


async def sheet_texts(page: LivePage, urls: Iterable[str]) -> dict[str, str]:
    """By URL, for those that loaded."""
    texts = {}
    for url in urls:
        if response := page.events.responses.get(url):
            with suppress(Error):
                texts[url] = webencodings.decode(await response.body(), "utf-8")[0]
    return texts
