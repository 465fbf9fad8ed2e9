"""The demo's landing page: as designed, and as a hurried build of it."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from makeready.models.geometry import Viewport

VIEWPORT = Viewport(1280, 800)
PAGE = "index.html"
STYLES = "styles.css"


class SeededFault(NamedTuple):
    designed: str
    built: str


FAULTS = (
    SeededFault("--accent: #c2452d;", "--accent: #2f6fde;"),
    SeededFault("gap: 40px;", "gap: 20px;"),
    SeededFault("font-size: 60px;", "font-size: 48px;"),
    SeededFault("border-radius: 28px;", "border-radius: 4px;"),
    SeededFault("padding: 24px;", "padding: 12px;"),
)


def write_example(folder: Path, faults: Iterable[SeededFault] = ()) -> None:
    """Write the page and its stylesheet. Without `faults` it is the design."""
    page, styles = (files(__name__).joinpath(name).read_text(encoding="utf-8") for name in (PAGE, STYLES))
    for fault in faults:
        styles = styles.replace(fault.designed, fault.built)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / PAGE).write_text(page, encoding="utf-8")
    (folder / STYLES).write_text(styles, encoding="utf-8")
