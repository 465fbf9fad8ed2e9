"""Next.js with Turbopack, Tailwind 4 and components in the manner of shadcn/ui, below a monorepo's root."""

import anyio
import pytest

from makeready import Engine, MakereadyError
from makeready.models.base import CaptureArguments
from tests.support.clients import call
from tests.support.dev_servers import dev_server
from tests.support.npm import npm_install
from tests.support.writing import VIEWPORT, check_writes, on_element, on_rule, words

pytestmark = pytest.mark.anyio

PACKAGES = (
    "next@16.5.3", "react@19.3.1", "react-dom@19.3.1", "tailwindcss@4.3.5", "@tailwindcss/postcss@4.3.5",
    "class-variance-authority@0.7.1", "clsx@2.1.1", "tailwind-merge@3.7.3",
    "typescript@5.9.3", "@types/react@19.3.4", "@types/node@26.6.12",
)  # fmt: skip
PAGE, BUTTON = "app/page.tsx", "components/ui/button.tsx"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    home = tmp_path_factory.mktemp("monorepo").resolve() / "apps" / "web"
    with dev_server("next", home, npm_install(*PACKAGES), "next", "dev", "-H", "127.0.0.1", "-p") as origin:
        yield home, origin


@pytest.fixture
def engine(app, warm_browser):
    engine = Engine(app[0].parents[1])
    engine.browser = warm_browser
    return engine


async def until(condition):
    """The dev server takes its time to notice a file."""
    with anyio.fail_after(90):
        while not await condition():
            await anyio.sleep(0.3)


async def test_each_edit_is_made_where_its_author_would(engine, app):
    large = on_element("button:not(:last-child)", "padding-inline", "2rem")
    primary = [on_rule("button", "background-color", "#336699"), on_rule("button + button", "color", "#336699")]
    await check_writes(engine, app[1], app[0], {
        "under its variant, and not in a comment": (
            on_rule("h1", "font-size", "3rem"), PAGE, '4xl">Deliveries by', '5xl">Deliveries by'),
        "all uses of a variant": (large, BUTTON, "px-6", "px-8"),
        "one use, which tailwind-merge lets win": (
            on_element("button:first-child", "padding-inline", "2rem"),
            PAGE, '"lg">Assign', '"lg" className="px-8">Assign'),
        "an override that is not needed": (
            on_rule("button:last-child", "padding-inline", "1rem"), PAGE, ' className="px-10"', ""),
        "a shared component": (on_rule("section", "gap", "1rem"), "components/ui/card.tsx", "gap-2", "gap-4"),
        "a branch in a client component": (
            on_rule("nav span", "font-weight", "600"), "components/tabs.tsx", "font-bold", "font-semibold"),
        "a token, in its own notation": (primary, "app/globals.css", "220 70% 45%", "210 50% 40%"),
        "a CSS module": (on_rule("p", "margin-top", "20px"), "app/page.module.css", "12px", "20px"),
        "words in data": (words("section + section i", "61 parcels", "16 parcels"), "lib/rounds.ts", "61", "16"),
    })  # fmt: skip


async def test_a_client_undoes_a_fault_in_the_source(engine, app, connect):
    (home, origin), card = app, app[0] / "components/ui/card.tsx"
    written = card.read_text()
    async with engine.render(origin, VIEWPORT, CaptureArguments()) as page:
        await page.page.screenshot(path=home / "comp.png", style="nextjs-portal { display: none !important }")

    async def is_rebuilt():
        async with engine.render(origin, VIEWPORT, CaptureArguments()) as page:
            return await page.page.locator("section").first.evaluate("e => getComputedStyle(e).padding") == "12px"

    card.write_text(written.replace("p-6", "p-3"))
    await until(is_rebuilt)
    async with connect(engine.workspace.root) as client:
        found = await call(client, "comp_diff", comp="apps/web/comp.png", target=origin, viewport=str(VIEWPORT))
        change = await call(client, "apply_changes", write=True)
    assert [(each["selector"], each["source"]) for each in found["repairs"]] == [
        ("Card", {"file": "apps/web/components/ui/card.tsx", "line": 4, "swap": "p-3 -> p-6"})
    ]
    assert "invented" not in [each["kind"] for each in found["differences"]]
    assert (change["status"], change["gain"]["after"], card.read_text()) == ("written", 1, written)


async def test_a_compile_error_is_quoted(engine, app):
    (app[0] / "lib/rounds.ts").write_text('export { rounds } from "./mislaid";')

    async def is_refused():
        try:
            async with engine.render(app[1], VIEWPORT, CaptureArguments()):
                return False
        except MakereadyError as error:
            refusals.append(str(error))
            return True

    refusals = []
    await until(is_refused)
    assert "./mislaid" in refusals[0]
