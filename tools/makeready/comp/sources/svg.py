"""An SVG file, drawn by the browser with scripts and the network off."""

import gzip
import io
import re
import zlib
from xml.etree import ElementTree

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.browser.svg import open_svg
from makeready.browser.target import Target
from makeready.comp.vector import MOST_CHARACTERS, VectorGlyph, drawing_ratio, lines_of
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.models.base import Model, quoted
from makeready.models.geometry import Box, Viewport
from makeready.models.stated import Stated, StatedType
from makeready.store.workspace import MAX_INPUT_BYTES

SVG = "{http://www.w3.org/2000/svg}"
PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
# A content security policy does not stop these from opening a connection or another document.
UNDRAWN = ("script", "link", "meta", "base", "iframe", "frame", "object", "embed")
_NUMBER = r"[-+]?(?:\d{1,9}\.?\d*|\.\d+)(?:e[-+]?\d)?"


class _Run(Model):
    glyphs: list[tuple[str, Box]]
    face: str
    """The family that was really drawn."""
    type: StatedType


@page_script("comp/svg_glyphs")
async def _list_glyphs(page: LivePage, most: int) -> list[_Run]:
    """Its real text."""


async def draw_svg(engine: Engine, content: bytes, name: str, width: int | None) -> tuple[bytes, Stated]:
    """As a PNG file, for a viewport `width` CSS pixels wide. `name` stands for the file in messages."""
    svg, size, notes = await off_loop(_prepared, content, name, width)
    ratio = drawing_ratio(*size, name)
    async with open_svg(engine.browser, Target("about:blank", name, engine.workspace), svg, size, ratio) as page:
        runs = await _list_glyphs(page, MOST_CHARACTERS)
        png = await page.png()
    if absent := sorted({run.type.family for run in runs if run.face != run.type.family}):
        notes.append(
            f"{name} is set in {', '.join(map(quoted, absent[:4]))}, which is neither in the file nor installed, so "
            "another face was drawn. Install it, or export with the text outlined."
        )
    glyphs = (VectorGlyph(letter, box, run.type) for run in runs for letter, box in run.glyphs)
    return png, Stated(unit=ratio, texts=lines_of(glyphs), notes=notes)


def _prepared(content: bytes, name: str, width: int | None) -> tuple[bytes, Viewport, list[str]]:
    root = _parsed(content, name)
    across, down = _size(root, name)
    root.attrib.setdefault("viewBox", f"0 0 {across} {down}")
    size = Viewport(width or round(across), round(down * (width or across) / across))
    root.set("style", f"{root.get('style', '')};width:{size.width}px;height:{size.height}px")
    for parent in list(root.iter()):
        for child in parent:
            if child.tag.rpartition("}")[2].lower() in UNDRAWN:
                # Emptied and not removed, which would take the text after it along.
                child.tag, child.attrib, child.text = f"{SVG}desc", {}, None
    linked = sum(
        attribute.endswith("href") and not address.strip().startswith("data:")
        for image in root.iter(f"{SVG}image")
        for attribute, address in image.items()
    )
    notes = [f"{name} links to pictures ({linked}), which were not loaded. Export it with them embedded."]
    try:
        return ElementTree.tostring(root, "utf-8"), size, notes * bool(linked)
    except RecursionError:
        raise MakereadyError(f"{name} is nested too deeply. Export it as PNG.") from None


def _parsed(content: bytes, name: str) -> ElementTree.Element:
    try:
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_INPUT_BYTES)
        root = ElementTree.fromstring(content.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError, OSError, EOFError, zlib.error) as error:
        raise MakereadyError(f"{name} is not well-formed SVG: {quoted(str(error), 100)}. Export it again.") from None
    if root.tag == "svg":
        # Markup that was copied out of a page has no namespace.
        for each in root.iter():
            each.tag = each.tag if each.tag.startswith("{") else SVG + each.tag
    if root.tag != f"{SVG}svg":
        raise MakereadyError(f"{name} is not SVG: it does not open with <svg>. Export it again.")
    return root


def _size(root: ElementTree.Element, name: str) -> tuple[float, float]:
    width, height = (_pixels(root.get(side, "")) for side in ("width", "height"))
    view = [float(each) for each in re.findall(_NUMBER, root.get("viewBox", ""))]
    if len(view) == 4 and min(view[2:]) > 0:
        width = width or (height * view[2] / view[3] if height else view[2])
        height = height or width * view[3] / view[2]
    if min(width, height) <= 0:
        raise MakereadyError(f"{name} has no size. Give its <svg> a width and a height, or a viewBox.")
    return width, height


def _pixels(length: str) -> float:
    """0 for a length that depends on a page, such as 100%."""
    found = re.fullmatch(rf"\s*({_NUMBER})([a-z]*)\s*", length.lower())
    return float(found[1]) * PIXELS_IN.get(found[2], 0) if found else 0
