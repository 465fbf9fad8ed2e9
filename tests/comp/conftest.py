import io

import pytest

from makeready import CompDiffRequest, comp_diff
from tests.support import harbor
from tests.support.pictures import picture_of

_drawn = {}


@pytest.fixture
def harbor_picture(engine):
    """`await harbor_picture(scale)`, drawn once."""

    async def draw(scale=1):
        if scale not in _drawn:
            _drawn[scale] = await picture_of(engine, harbor.PAGE, size=harbor.SIZE, scale=scale)
        return _drawn[scale].copy()

    return draw


@pytest.fixture
def diff(engine, workspace):
    """`await diff(comp, html)`"""

    async def measure(comp, html=harbor.PAGE, **arguments):
        (workspace / "index.html").write_text(html)
        return await comp_diff(engine, CompDiffRequest(comp=comp, target="index.html", time_budget=120, **arguments))

    return measure


def png_of(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def edits(result):
    return [(each.selector, each.property, each.proposed) for each in result.repairs]
