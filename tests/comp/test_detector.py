import re
from pathlib import Path

import pytest
from PIL import Image

from makeready.comp.detector import detect
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport

CASES = (Path(__file__).parents[1] / "fixtures/detector/cases.html").read_text()


@pytest.mark.anyio
async def test_each_labelled_case_falls_on_its_side_of_the_limit(engine, workspace):
    (workspace / "cases.html").write_text(CASES)
    Image.effect_noise((64, 64), 40).save(workspace / "photo.png")
    labels = dict(re.findall(r'id="([\w-]+)" data-expect="([\w-]+)"', CASES))
    async with engine.render("cases.html", Viewport(800, 600), CaptureArguments()) as page:
        found = {each.selector.removesuffix("::before")[1:]: each.rule for each in await detect(page)}
    assert set(labels.values()) == {"none", "organic-clip-path", "buried-raster"}
    assert found == {name: rule for name, rule in labels.items() if rule != "none"}
