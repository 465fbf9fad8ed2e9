"""One page of a PDF file, drawn by PDFium."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing

import cv2
import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from makeready.comp.screens import SCREENS
from makeready.comp.vector import MOST_CHARACTERS, VectorGlyph, drawing_ratio, lines_of
from makeready.errors import MakereadyError
from makeready.imaging.codec import decode, encode_png
from makeready.imaging.layers import WHITE
from makeready.models.geometry import Box
from makeready.models.stated import Stated

PIXELS_TO_THE_POINT = 4 / 3
# A browser prints 96 pixels to the inch. A design tool writes a pixel as a point.
BROWSERS = re.compile("Skia/PDF|Chrom|Firefox|Safari")
# Browsers round the paper up by about this many pixels.
PAPER_ROUNDING = 1.5
# PDFium converts places to whole numbers only.
FINENESS = 100
# PDFium may be used by one thread at a time.
_one_at_a_time = threading.Lock()


def draw_pdf(content: bytes, name: str, number: int | None, width: int | None) -> tuple[bytes, Stated]:
    """Page `number` as a PNG file, for a viewport `width` CSS pixels wide. `name` stands for the file in messages."""
    try:
        with _one_at_a_time, closing(pdfium.PdfDocument(content)) as document:
            pages = len(document)
            if number and number > pages:
                raise MakereadyError(f"{name} has no page {number}. Its last is #page={pages}.")
            makers = " ".join(document.get_metadata_value(each) for each in ("Producer", "Creator"))
            png, stated = _drawn(document[(number or 1) - 1], name, width, bool(BROWSERS.search(makers)))
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise MakereadyError(f"{name} is locked with a password. Open it, and save a copy without one.") from None
        raise MakereadyError(f"{name} is cut short, damaged or no PDF file. Export or copy it again.") from None
    if pages > 1 and not number:
        stated.notes.append(f"{name} has {pages} pages, and the first was used. For another, end its name in #page=2.")
    return png, stated


def _natural_size(points: float, is_printed: bool) -> tuple[int, float]:
    """The page's width in CSS pixels, and how many of those make a point."""
    scales = (PIXELS_TO_THE_POINT,) if is_printed else (1, PIXELS_TO_THE_POINT)
    known = ((width, scale) for scale in scales for width in SCREENS if abs(points * scale - width) <= PAPER_ROUNDING)
    return next(known, (round(points * scales[0]), scales[0]))


def _drawn(page: pdfium.PdfPage, name: str, width: int | None, is_printed: bool) -> tuple[bytes, Stated]:
    across, down = page.get_size()
    natural, scale = _natural_size(across, is_printed)
    if width and abs(width - across * scale) > PAPER_ROUNDING:
        scale = width / across
    width, height = width or natural, math.floor(down * scale + 0.01)
    if abs(height - SCREENS.get(width, 0)) <= PAPER_ROUNDING:
        height = min(height, SCREENS.get(width, height))
    ratio = drawing_ratio(width, height, name)
    bitmap = pdfium.PdfBitmap.new_native(width * ratio, height * ratio, raw.FPDFBitmap_BGRA)
    # With a matrix the scale is exact. PDFium's other call stretches the page to whole pixels.
    matrix = raw.FS_MATRIX(scale * ratio, 0, 0, scale * ratio, 0, 0)
    raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, raw.FS_RECTF(0, 0, bitmap.width, bitmap.height), 0)
    png = cv2.imencode(".png", np.asarray(bitmap.to_numpy()))[1].tobytes()
    # Paper is white, so only light lettering shows that a background was left out.
    picture = decode(png, name)
    if not picture.layer or picture.layer.legible_ground() == WHITE:
        png = encode_png(picture.pixels)
    return png, Stated(unit=ratio, texts=lines_of(_glyphs(page, scale)))


def _glyphs(page: pdfium.PdfPage, scale: float) -> Iterator[VectorGlyph]:
    size = [round(side * scale * FINENESS) for side in page.get_size()]
    text, upright = page.get_textpage(), math.radians(page.get_rotation())

    def shown(x: float, y: float) -> tuple[float, float]:
        across, down = ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(page, 0, 0, *size, 0, x, y, across, down)
        return across.value / FINENESS, down.value / FINENESS

    for at in range(min(text.count_chars(), MOST_CHARACTERS)):
        left, bottom, right, top = text.get_charbox(at, loose=True)
        across, down = zip(shown(left, top), shown(right, bottom), strict=True)
        # Slanted lettering, and what a font does not map to Unicode, are left to OCR.
        is_upright = math.cos(raw.FPDFText_GetCharAngle(text, at) + upright) > 0.9
        is_known = is_upright and not raw.FPDFText_HasUnicodeMapError(text, at)
        letter = chr(min(raw.FPDFText_GetUnicode(text, at), 0x10FFFF)) if is_known else " "
        letter = "-" if raw.FPDFText_IsHyphen(text, at) == 1 else letter
        yield VectorGlyph(letter, Box.from_edges(min(across), min(down), max(across), max(down)))
