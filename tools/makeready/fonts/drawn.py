"""Which face a page really draws for a font stack, whatever its CSS calls it."""

import base64
from dataclasses import dataclass

import cv2
import numpy as np

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.engine import off_loop
from makeready.fonts.naming import NamedText, name_texts
from makeready.models.geometry import Box
from makeready.models.reading import TextLine, Word
from makeready.page.snapshot import Lettering

# Most letters, and none of the pairs that fonts join.
SPECIMEN = "Quartz Gym vexed by Rowing Jacks half up"
SIZE = 64


@dataclass(frozen=True)
class _Specimen:
    png: str
    starts: list[float]
    top: float
    bottom: float


@page_script("fonts/specimen")
async def _specimen(page: LivePage, text: str, lettering: Lettering) -> _Specimen:
    """The text on a canvas of the page."""


@page_script("fonts/absent")
async def absent_families(page: LivePage, stack: str) -> list[tuple[str, bool]]:
    """The families that the stack names before the one that is drawn, each with whether its file failed to load."""


async def name_drawn(page: LivePage, stack: str, weight: int = 400, italic: bool = False) -> NamedText | None:
    """None if it draws no letters."""
    return await off_loop(_named, await _specimen(page, SPECIMEN, Lettering(stack, SIZE, weight, italic)))


def _named(specimen: _Specimen) -> NamedText | None:
    pixels = cv2.imdecode(np.frombuffer(base64.b64decode(specimen.png), np.uint8), cv2.IMREAD_COLOR)
    if pixels is None or specimen.bottom <= specimen.top:
        return None
    words, first = [], 0
    for text in SPECIMEN.split():
        cuts = specimen.starts[first : first + len(text) + 1]
        box = Box.from_edges(cuts[0], specimen.top, cuts[-1], specimen.bottom).grown(SIZE / 20)
        words.append(Word(text=text, box=box, color="#000000", cuts=cuts, confidence=1))
        first += len(text) + 1
    box = Box.around(word.box for word in words)
    line = TextLine(words=words, box=box, color="#000000", backdrop="#ffffff", stroke=0, upright=True)
    return name_texts(pixels, 1, [[line]], lossy=False).get(0)
