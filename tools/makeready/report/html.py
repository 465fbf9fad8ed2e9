"""A review as HTML. The templates escape everything, and the page may load nothing and run only its own script."""

import base64
import hashlib
from functools import cache, lru_cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from makeready.imaging.arrays import Pixels, resized, scaled
from makeready.imaging.codec import decode, decode_own, encode_jpeg, encode_png
from makeready.imaging.drawing import heatmap
from makeready.report.contents import Picture, Review

WIDEST = 1600
# A picture that is larger as a PNG is photographic, and JPEG's losses hardly show in it.
LARGEST_PNG_BYTES = 400_000
JPEG_QUALITY = 88
# The page is written again after each passing call, and few of its pictures are new.
PICTURES_KEPT = 24


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("makeready.report", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"embedded": _embedded, "heat": _heat, "percent": _percent}
    return templates


def review_html(review: Review) -> bytes:
    styles, script = (
        files("makeready.report").joinpath("page", name).read_text("utf-8") for name in ("review.css", "review.js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = _templates().get_template("review.html").render(review=review, styles=styles, script=script, digest=digest)
    return page.encode(errors="replace")


def _narrowed(picture: Pixels) -> Pixels:
    return scaled(picture, min(1, WIDEST / picture.shape[1]))


def _pixels(picture: Picture) -> Pixels:
    content = picture.path.read_bytes()
    return decode_own(content) if picture.size else decode(content, "The comp").pixels


@lru_cache(maxsize=PICTURES_KEPT)
def _embedded(picture: Picture) -> str:
    if not picture.size:
        return _encoded(_pixels(picture))
    if picture.path.stat().st_size <= LARGEST_PNG_BYTES:
        return _data_url("png", picture.path.read_bytes())
    return _data_url("jpeg", encode_jpeg(_narrowed(_pixels(picture)), JPEG_QUALITY))


@lru_cache(maxsize=PICTURES_KEPT)
def _heat(build: Picture, comp: Picture) -> str:
    """A gate's picture may end at the fold, above the comp's end."""
    rows, columns = (ours := _pixels(build)).shape[:2]
    return _encoded(heatmap(_narrowed(resized(_pixels(comp)[:rows], columns, rows)), _narrowed(ours)))


def _encoded(pixels: Pixels) -> str:
    png = encode_png(pixels := _narrowed(pixels))
    return (
        _data_url("png", png) if len(png) <= LARGEST_PNG_BYTES else _data_url("jpeg", encode_jpeg(pixels, JPEG_QUALITY))
    )


def _data_url(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _percent(share: float) -> str:
    """Rounded down, so that only a perfect score reads 100."""
    return f"{int(share * 1000 + 1e-6) / 10:g}%"
