"""A review as HTML. The templates escape everything, and the page may load nothing and run only its own script."""

import base64
import hashlib
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from makeready.imaging.arrays import Pixels, resized, scaled
from makeready.imaging.codec import decode_own, encode_jpeg, encode_png
from makeready.imaging.drawing import heatmap
from makeready.report.contents import Review

WIDEST = 1600
# A picture that is larger as a PNG is photographic, and JPEG's losses hardly show in it.
LARGEST_PNG_BYTES = 400_000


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


def _embedded(picture: Pixels | bytes) -> str:
    """`bytes` are a stored PNG file."""
    kind, content = "png", picture if isinstance(picture, bytes) else encode_png(picture := _narrowed(picture))
    if len(content) > LARGEST_PNG_BYTES:
        kind, content = (
            "jpeg",
            encode_jpeg(_narrowed(decode_own(picture)) if isinstance(picture, bytes) else picture, 88),
        )
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _heat(build: Pixels, comp: Pixels) -> Pixels:
    """A gate's picture may end at the fold, above the comp's end."""
    rows, columns = build.shape[:2]
    return heatmap(_narrowed(resized(comp[:rows], columns, rows)), _narrowed(build))


def _percent(share: float) -> str:
    """Rounded down, so that only a perfect score reads 100."""
    return f"{int(share * 1000 + 1e-6) / 10:g}%"
