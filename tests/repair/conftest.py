"""A small page of our own, its comps, and a way to measure a spoiled copy of it."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from makeready import CompDiffRequest, Engine, comp_diff
from tests.support.pictures import picture_of, wrong_pixels

BAKERY = (Path(__file__).parents[1] / "fixtures" / "repair" / "bakery.html").read_text()
SIZE = (960, 600)


def spoiled(*swaps, page=BAKERY):
    """`page` with each (old, new) pair of texts swapped. The old text must occur exactly once."""
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert page.count(old) == 1, old
        page = page.replace(old, new)
    return page


@dataclass
class Bakery:
    engine: Engine
    calls: int = 0

    async def draw(self, name, page=BAKERY, scale=1, size=SIZE, **options):
        picture = await picture_of(self.engine, page, size=size, scale=scale)
        picture.save(self.engine.workspace.root / name, **options)
        return name

    async def diff(self, page, comp="comp.png", **arguments):
        self.calls += 1
        (self.engine.workspace.root / "page.html").write_text(page)
        arguments = {"session": f"call-{self.calls}", "viewport": "960x600", "time_budget": 120} | arguments
        return await comp_diff(self.engine, CompDiffRequest(comp=comp, target="page.html", **arguments))

    async def wrong_after(self, page, patch, design=BAKERY, size=SIZE):
        """Rendered by plain Playwright, with the patch appended as an agent would."""
        pictures = [
            await picture_of(self.engine, html, size=size, css=css) for html, css in ((design, ""), (page, patch))
        ]
        return wrong_pixels(*pictures)


@pytest.fixture(scope="session")
async def bakery(tmp_path_factory, warm_browser):
    """One workspace for all these tests, so that each comp is read once."""
    engine = Engine(tmp_path_factory.mktemp("bakery"))
    engine.browser = warm_browser
    bakery = Bakery(engine)
    await bakery.draw("comp.png")
    await bakery.draw("comp@2x.png", scale=2)
    await bakery.draw("comp.jpg", quality=85)
    return bakery
