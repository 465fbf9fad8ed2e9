"""Visit a page as somebody who has asked for less motion."""

from makeready.browser.page import LivePage
from makeready.browser.settle import settle


async def reload_with_reduced_motion(page: LivePage) -> None:
    """Scripts read the preference when they start, so the page is loaded again."""
    await page.page.emulate_media(reduced_motion="reduce")
    await page.page.reload(wait_until="domcontentloaded")
    await settle(page)
