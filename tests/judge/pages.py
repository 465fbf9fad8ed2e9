"""A small page of our own, and a desk at which any page is judged against a picture of another."""

import base64
import hashlib
import io
import re
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw

from makeready import CompDiffRequest, Engine, comp_diff
from tests.support.pictures import picture_of

SIZE = (800, 560)
JPEG = {"format": "JPEG", "quality": 80, "subsampling": "4:2:0"}


def map_picture():
    picture = Image.new("RGB", (320, 240), "#7dd3fc")
    pen = ImageDraw.Draw(picture)
    pen.ellipse((24, 30, 150, 120), "#15803d")
    pen.polygon([(180, 200), (240, 70), (300, 180)], "#a16207")
    pen.rectangle((50, 160, 120, 210), "#be123c")
    pen.line([(90, 120), (160, 170), (230, 130)], "#ffffff", 6)
    picture.save(content := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(content.getvalue()).decode()}"


FERRY = (Path(__file__).parents[1] / "fixtures" / "judge" / "ferry.html").read_text().replace("MAP", map_picture())


def styled(css, page=FERRY):
    return page.replace("</style>", f"{css}\n</style>")


def swapped(old, new, page=FERRY):
    assert page.count(old) == 1, old
    return page.replace(old, new)


def numbers(told):
    """The numbers in a difference's value, its colors aside."""
    return [float(each) for each in re.findall(r"-?\d*\.?\d+", re.sub(r"#\w+|rgba?\(.*?\)", "", told))]


def colors(told):
    return [tuple(bytes.fromhex(each)) for each in re.findall(r"#([0-9a-f]{6})", told)]


def named(result):
    """The differences, in a form that reads well in a failure."""
    return [(each.kind, each.selector, each.comp, each.page) for each in result.differences]


@dataclass
class Desk:
    engine: Engine
    calls: int = 0

    async def comp(self, design=FERRY, kind="png", size=SIZE):
        """The name of a picture of `design`. An `export` is one that this browser cannot draw again."""
        stem = hashlib.sha256(f"{design} {size}".encode()).hexdigest()[:8]
        file = self.engine.workspace.root / f"{stem}-{kind}.{'jpg' if kind in ('jpeg', 'export') else 'png'}"
        if file.exists():
            return file.name
        if kind in ("export", "small"):
            unhinted = "* { text-rendering: geometricPrecision }"
            large = await picture_of(self.engine, design, size=size, scale=3, css=unhinted)
            ratio = 0.7 if kind == "small" else 1
            picture = large.resize([round(ratio * side) for side in size], Image.Resampling.LANCZOS)
        else:
            picture = await picture_of(self.engine, design, size=size, scale=2 if kind == "double" else 1)
        picture.save(file, **JPEG if file.suffix == ".jpg" else {})
        return file.name

    async def judge(self, page, design=FERRY, kind="png", size=SIZE, **arguments):
        """Each call has a session of its own, and tries no repair unless it says so."""
        self.calls += 1
        (self.engine.workspace.root / "page.html").write_text(page)
        usual = {"session": f"call-{self.calls}", "viewport": "{}x{}".format(*size), "repair": False}
        comp = await self.comp(design, kind, size)
        return await comp_diff(self.engine, CompDiffRequest(comp=comp, target="page.html", **usual | arguments))
