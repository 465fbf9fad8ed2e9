"""Looks at the sample page that were saved once, so that the pure code is tested without a browser or OCR.

uv run python -m tests.match.replay    # saves them again
"""

import tempfile
from functools import cache
from pathlib import Path

import anyio
import numpy as np
from PIL import Image

from makeready import Engine
from makeready.comp.reading import read_comp
from makeready.comp.views import open_views
from makeready.match.correspondence import correspond
from makeready.match.pixel_error import PixelError
from makeready.models.base import CaptureArguments
from makeready.models.reading import CompReading
from makeready.models.views import ViewRequest
from makeready.page.snapshot import Snapshot, take_snapshot
from makeready.repair.objective import STYLES
from tests.repair.conftest import SIZE, Bakery, spoiled

SAVED = Path(__file__).parents[1] / "fixtures" / "match"
PAGES = {
    "shifted": spoiled("gap: 32px", "gap: 20px", "padding: 3rem 40px", "padding: 53px 40px"),
    "painted": spoiled("--accent: #b23a1e", "--accent: #1e5ab2", "radius: 12px", "radius: 3px", "#d9d0bf", "#8090a0"),
    "stacked": spoiled("display: grid;", ""),
    "swapped": spoiled(
        "<a>Breads</a><a>Pastries</a>", "<a>Pastries</a><a>Breads</a>", "kinds of flour", "kinds of rye"
    ),
}


@cache
def replayed(name):
    comp, page = (np.asarray(Image.open(SAVED / f"{each}.png").convert("RGB")) for each in ("comp", name))
    metric = PixelError(comp, 1, b"", lossy=False)
    snapshot = Snapshot.from_json((SAVED / f"{name}.json").read_text())
    reading = CompReading.model_validate_json((SAVED / "comp.json").read_text())
    return correspond(snapshot, metric.measure(page), metric, reading, [])


def named(match, name):
    """The elements with that class or tag."""
    return [node for node in match.snapshot.nodes.values() if name in (node.classes, node.tag)]


async def save():
    SAVED.mkdir(exist_ok=True)
    view = ViewRequest(comp="comp.png", viewport="{}x{}".format(*SIZE))
    with tempfile.TemporaryDirectory() as folder:
        async with Engine(folder) as engine:
            await Bakery(engine).draw("comp.png")
            for name, html in PAGES.items():
                Path(folder, "page.html").write_text(html)
                async with open_views(engine, "page.html", CaptureArguments(), [view]) as (opened,):
                    build = opened.build
                    (SAVED / f"{name}.json").write_text((await take_snapshot(build.page, SIZE[1], STYLES)).to_json())
                    Image.fromarray(build.pixels).save(SAVED / f"{name}.png", optimize=True)
            Image.fromarray(build.comp.pixels).save(SAVED / "comp.png", optimize=True)
            (SAVED / "comp.json").write_text((await read_comp(engine.workspace, build.comp)).model_dump_json())


if __name__ == "__main__":
    anyio.run(save)
