"""A small site to learn a brand from, and observations made by hand."""

import io
from functools import cache
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from makeready.calls.extract_brand import extract_brand
from makeready.calls.verify_target import verify_target
from makeready.models.brand import ExtractBrandRequest
from makeready.models.observation import Component, Observation, TypeStyle, Usage
from makeready.models.verification import VerifyTargetRequest
from makeready.store.brands import BrandStore
from makeready.store.session import Session

FIXTURE = Path(__file__).parents[1] / "fixtures" / "brand"
VIEWPORT = "1000x600"


@cache
def block_font(name):
    """A TrueType font that draws every ASCII letter as a block."""
    pen = TTGlyphPen(None)
    pen.moveTo((50, 0))
    for point in ((50, 600), (450, 600), (450, 0)):
        pen.lineTo(point)
    pen.closePath()
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder([".notdef", "block"])
    font.setupCharacterMap(dict.fromkeys(range(33, 127), "block") | {32: ".notdef"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "block": (500, 50)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": name, "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(content := io.BytesIO())
    return content.getvalue()


def write_site(folder, *changes):
    """Each change is (file, old text, new text)."""
    folder.mkdir(exist_ok=True)
    texts = {file.name: file.read_text() for file in FIXTURE.iterdir()}
    for name, old, new in changes:
        assert old in texts[name]
        texts[name] = texts[name].replace(old, new)
    for name, text in texts.items():
        (folder / name).write_text(text)
    (folder / "text.ttf").write_bytes(block_font("Fern Text"))


def picture_at(path):
    return Image.open(io.BytesIO(Path(path).read_bytes()))


async def extract(engine, url, **arguments):
    """The result, and the stored brand."""
    request = ExtractBrandRequest(url=url, **{"viewports": [VIEWPORT]} | arguments)
    return await extract_brand(engine, request), BrandStore(Session(engine.workspace, request.session)).brand()


async def verify(engine, target, **arguments):
    return await verify_target(engine, VerifyTargetRequest(target=target, **arguments))


def observation(**fields):
    """A dict where a list of usages is due stands for {value: count}."""
    counted = {
        name: [Usage(value=value, count=count) for value, count in given.items()]
        for name, given in fields.items()
        if isinstance(given, dict) and Observation.model_fields[name].annotation == list[Usage]
    }
    plain = {
        "target": "page",
        "viewport": "200x100",
        "colors": {"primary": "#000000", "canvas": "#ffffff", "ink": "#000000"},
    }
    return Observation.model_validate(plain | fields | counted)


def style(role, family, size, **fields):
    return TypeStyle(**{"role": role, "stack": [family, "serif"], "size": size, "line_height": 24} | fields)


def component(role, **fields):
    plain = {"background": "#000000", "foreground": "#ffffff", "border": "none", "radius": "4px", "shadow": "none"}
    return Component(**plain | {"role": role, "padding": "8px", "family": "Fern", "size": 16, "weight": 400} | fields)
