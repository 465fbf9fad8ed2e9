"""Open a review page, and read its pixels."""

import io
from contextlib import asynccontextmanager

from PIL import Image

from makeready import CompDiffRequest, comp_diff, write_review
from tests.support.flag import PAGE, RIGHT, write_flag

NAVY, GREEN, WHITE = (0, 0, 128), (0, 128, 0), (255, 255, 255)
MARKUP = '</q><img src=x onerror="document.title=1"> & <b>é</b>'


@asynccontextmanager
async def opened(engine, **options):
    """The page may log nothing, and load nothing but itself."""
    path = await write_review(engine)
    async with engine.browser.context(**options) as context:
        page, trouble = await context.new_page(), []
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: trouble.append(request.url))
        await page.goto(path.as_uri())
        yield page
        assert set(trouble) == {path.as_uri()}


def colors_in(png, *places):
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    return [picture.getpixel(place) for place in places]


async def colors(element, *places):
    return colors_in(await element.screenshot(), *places)


async def tiles(page):
    """Each tile's title, subject, figure and state."""
    parts = "tile => ['b', 'small', '.figure', '.badge'].map((part) => tile.querySelector(part).textContent)"
    return [tuple(each) for each in await page.locator(".tile").evaluate_all(f"all => all.map({parts})")]


async def measure_flag(engine, *fills, **arguments):
    """One run of comp_diff for each fill of the flag's band, which should be navy."""
    folder = write_flag(engine.workspace.root)
    for fill in fills:
        (folder / "flag.html").write_text(PAGE.format(fill))
        result = await comp_diff(engine, CompDiffRequest(**RIGHT | {"repair": True} | arguments))
    return result
