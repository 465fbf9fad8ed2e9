"""Astro's components on its own dev server."""

import pytest

from tests.support.dev_servers import dev_server
from tests.support.npm import npm_install
from tests.support.writing import check_writes, on_element, on_rule, words

pytestmark = pytest.mark.anyio


async def test_astro(engine, workspace):
    home, page, light = workspace / "site", "pages/index.astro", "components/Light.astro"
    with dev_server(
        "astro", home, npm_install("astro@7.4.13"), "astro", "dev", "--host", "127.0.0.1", "--port"
    ) as origin:
        await check_writes(engine, origin, home / "src", {
            "a page's title": (on_rule("h1", "font-size", "3rem"), page, "2rem", "3rem"),
            "a component's title": (on_rule("h2", "font-size", "2rem"), light, "1rem", "2rem"),
            "a new scoped rule": (
                on_element("article", "padding", "8px"),
                light, "1rem; }\n", "1rem; }\n  article { padding: 0.5rem; }\n"),
            "a style within an expression": (on_element("li", "padding", "6px", inline=True), page, "2px", "6px"),
            "words": (words("h1", "Lighthouses", "Lights"), page, "Lighthouses", "Lights"),
            "words in the front matter": (words("h2", "Fastnet", "Tuskar"), page, "Fastnet", "Tuskar"),
        })  # fmt: skip
