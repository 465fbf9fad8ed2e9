"""What a dev server draws over a page is no part of it."""

from makeready.browser.page import LivePage

BADGES = (
    "nextjs-portal", "#__next-build-watcher", "astro-dev-toolbar", "#__vue-devtools-container__",
    "#vue-inspector-container", "#nuxt-devtools-container", "#svelte-inspector-host", "vite-devtools-dock-embedded",
    ".tsqd-parent-container", ".TanStackRouterDevtools", "vercel-live-feedback",
)  # fmt: skip


async def hide_badges(page: LivePage) -> None:
    """Next.js sets its badge's `display` inline, and may do so late."""
    await page.set_css(f"{', '.join(BADGES)} {{ display: none !important }}", layer="badges")
