"""The logo as a picture: to hand to whoever builds a page, and to know it again in another file."""

import base64
import io
from collections.abc import Sequence

from PIL import Image

from makeready.brand.scripts import isolate_logo
from makeready.browser.page import LivePage
from makeready.imaging.marks import is_same_mark, trimmed
from makeready.models.geometry import Box
from makeready.models.observation import Observation

# The logo is drawn this many times its size on the page, up to a longest side.
ZOOM = 8
LONGEST_SIDE = 1024
ALL_ELSE_HIDDEN = ":root { visibility: hidden !important } :root, body { background: none !important }"


async def photograph_logo(page: LivePage) -> bytes:
    """The logo's pictures alone, on transparency. Only pixels leave the page, so an SVG's scripts and links do not."""
    # Painting snaps to whole pixels, so the logo may lie a little outside its box.
    around = Box.around(await isolate_logo(page, True) or []).rounded().grown(2)
    box = Box.from_edges(max(around.x, 0), max(around.y, 0), max(around.right, 1), max(around.bottom, 1))
    zoom = min(ZOOM, LONGEST_SIDE / max(box.width, box.height))
    await page.set_css(ALL_ELSE_HIDDEN)
    await page.send("Emulation.setDefaultBackgroundColorOverride", color={"r": 0, "g": 0, "b": 0, "a": 0})
    clip = await page.clip(box, zoom / page.scale)
    shot = await page.send("Page.captureScreenshot", clip=clip, optimizeForSpeed=True)
    await page.send("Emulation.setDefaultBackgroundColorOverride")
    await page.set_css("")
    await isolate_logo(page, False)
    return base64.b64decode(shot["data"])


def cut_out(png: bytes) -> Image.Image | None:
    return trimmed(Image.open(io.BytesIO(png)).convert("RGBA"))


def logo_file(logo: Image.Image) -> bytes:
    file = io.BytesIO()
    logo.save(file, "PNG")
    return file.getvalue()


def with_brand_logo(pages: Sequence[Observation], target: Observation) -> Observation:
    """`target`, where a logo that looks the same as one of the brand's has that one's fingerprint."""
    theirs = target.logo
    if not theirs or not theirs.look:
        return target
    logos = (page.logo for page in pages if page.logo)
    ours = next((each for each in logos if each.look and is_same_mark(each.look, theirs.look)), None)
    if not ours:
        return target
    known = theirs.model_copy(update={"sha256": ours.sha256})
    return target.model_copy(update={"assets": [known if each is theirs else each for each in target.assets]})
