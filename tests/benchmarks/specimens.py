"""Sheets of texts in random faces of the catalog's packages, drawn by the browser and read by the product's OCR."""

import base64
import io
import pickle
import random
from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image

from catalogs.packages import contents, declared, fetch
from catalogs.typefaces import LATIN_FILE
from makeready.comp.reading import read_lines
from makeready.models.geometry import Box
from tests.benchmarks.corpus import CACHE

SIZE, ROW, COLUMN = (1440, 900), 90, 720
# Browser scale, comp scale, and whether glyphs are hinted.
MANNERS = {"1x export": (3, 1, False), "2x export": (3, 2, False), "screenshot": (1, 1, True), "JPEG": (2, 1, False)}
SCHEMES = [("#fff", "#111"), ("#101828", "#e4e7ec"), ("#f6f1e7", "#5b4636"), ("#fff", "#667085"), ("#2546c9", "#fff")]
WORDS = """about account across after always analytics before billing board bright build calendar change checkout city
coffee contact create customers dashboard deploy design docs early every explore export faster features field find from
garden get good growth help home invoice join journey just keep language learn light make market menu monthly more new
now of open orders our overview payments people plan pricing privacy product project quality quick ready reports request
review save search settings share ship simple start story studio support team the today together track travel up users
view week with work year your zero 24 2025 318 97""".split()  # noqa: SIM905


@dataclass
class Specimen:
    package: str
    weight: int
    italic: bool
    size: int
    tracking: float
    kind: str
    text: str
    box: Box
    manner: str = ""
    lines: list = None


@cache
def faces_of(package):
    fetch([package])
    found = contents(package, LATIN_FILE.fullmatch)
    return {(int(x[1]), x[2] == "italic"): found[x[0]] for x in map(LATIN_FILE.fullmatch, found)}


def _specimen(chance, box):
    packages = declared("typefaces.txt")
    (package,) = chance.choices(packages, [1 / (rank + 30) for rank in range(len(packages))])
    kind = chance.choice(["headline", "paragraph", "label"])
    usual = {"headline": (400, 600, 700, 800), "paragraph": (400,), "label": (400, 500, 600)}[kind]
    styles = list(faces_of(package))
    odds = [(8 if weight in usual else 1 if weight > 200 else 0.2) * (0.1 if x else 1) for weight, x in styles]
    ((weight, italic),) = chance.choices(styles, odds)
    sizes, count = {"headline": ((28, 52), 3), "paragraph": ((14, 19), 20), "label": ((12, 18), 2)}[kind]
    text = " ".join(chance.sample(WORDS, count)).capitalize()
    tracking = chance.choice([0, 0, -0.01, -0.025]) if kind == "headline" else 0
    if kind != "paragraph" and chance.random() < 0.15:
        text, tracking = text.upper(), chance.choice([0, 0.05])
    return Specimen(package, weight, italic, chance.randint(*sizes), tracking, kind, text, box)


def _page(specimens, scheme, hinted):
    parts = [
        f"<body style='background:{scheme[0]};color:{scheme[1]}{';text-rendering:geometricPrecision' * (not hinted)}'>"
    ]
    for number, each in enumerate(specimens):
        file = base64.b64encode(faces_of(each.package)[each.weight, each.italic]).decode()
        parts.append(
            f"<style>@font-face {{ font-family: f{number}; src: url(data:font/woff;base64,{file}) }}</style>"
            f"<div style='position:absolute;overflow:hidden;padding:0 20px;left:{each.box.x}px;top:{each.box.y + 4}px;"
            f"width:{COLUMN - 80}px;height:{each.size * 1.5 * (3 if each.kind == 'paragraph' else 1)}px;"
            f"font:{each.size}px/1.5 f{number};letter-spacing:{each.tracking}em'>{each.text}</div>"
        )
    return "".join(parts)


async def drawn(browser, html, manner):
    """The page as a comp of that manner, and the comp's pixel ratio."""
    scale, ratio, _ = MANNERS[manner]
    viewport = dict(zip(("width", "height"), SIZE, strict=True))
    async with browser.context(viewport=viewport, device_scale_factor=scale) as context:
        page = await browser.new_tab(context)
        await page.set_content(html)
        await page.evaluate("document.fonts.ready")
        picture = Image.open(io.BytesIO(await page.screenshot(timeout=120_000))).convert("RGB")
    picture = picture.resize((SIZE[0] * ratio, SIZE[1] * ratio), Image.Resampling.BOX)
    if manner == "JPEG":
        picture.save(file := io.BytesIO(), "JPEG", quality=85)
        picture = Image.open(file)
    return np.asarray(picture), ratio


async def sheet(browser, seed):
    """Its pixels, its pixel ratio and its specimens with the lines that were read. Kept, since OCR is slow."""
    kept = CACHE / "specimens" / f"{seed}.pickle"
    if not kept.exists():
        chance, manner = random.Random(seed), list(MANNERS)[seed % len(MANNERS)]
        cells = [Box(x=x, y=y, width=COLUMN, height=ROW) for x in (0, COLUMN) for y in range(0, SIZE[1], ROW)]
        specimens = [_specimen(chance, box) for box in cells]
        pixels, ratio = await drawn(browser, _page(specimens, chance.choice(SCHEMES), MANNERS[manner][2]), manner)
        lines = read_lines(pixels, ratio)
        for each in specimens:
            each.manner, each.lines = manner, [x for x in lines if each.box.overlap(x.box) > 0.7 * x.box.area]
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps((pixels, ratio, specimens)))
    return pickle.loads(kept.read_bytes())
