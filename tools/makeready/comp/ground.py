"""What a page shows behind a comp's transparent pixels, which ask for nothing."""

from makeready.browser.page import LivePage
from makeready.browser.still import Still
from makeready.comp.load import Comp
from makeready.engine import off_loop
from makeready.imaging.align import aligned
from makeready.models.geometry import Box
from makeready.page.recording import selectors_for, take_snapshot

# A box that covers this much of the comp is the page's canvas.
CANVAS_SHARE = 0.9
BARE = (
    "* { visibility: hidden !important; -webkit-text-fill-color: transparent !important; text-shadow: none !important }"
)


async def on_page_ground(page: LivePage, comp: Comp, still: Still) -> Comp:
    """The comp laid on the page's backgrounds alone, so that a misplaced element does not become part of it."""
    if not (layer := comp.layer):
        return comp
    frame = Box(x=0, y=0, width=comp.viewport.width, height=comp.height)
    screen = Box(x=0, y=0, width=frame.width, height=min(frame.height, comp.viewport.height))

    def is_ground(box: Box) -> bool:
        is_band = box.width >= CANVAS_SHARE * frame.width and layer.clear_share(box.slices(comp.ratio)) > 0.5
        return is_band or box.overlap(frame) >= CANVAS_SHARE * frame.area or box == screen

    nodes = (await take_snapshot(page, comp.height, with_words=False)).nodes.values()
    grounds = [[node.id] for node in nodes if (node.paints or (node.shown and node.pseudos)) and is_ground(node.box)]
    kept = ", ".join(each for names in await selectors_for(page, grounds) for each in names)
    await page.set_css(BARE + f"{kept} {{ visibility: visible !important }}" * bool(kept), "ground")
    shot = await page.screenshot(still.area)
    await page.set_css("", "ground")
    rows, columns = comp.pixels.shape[:2]
    return await off_loop(lambda: comp.over(aligned(shot, columns, rows, "top")))
