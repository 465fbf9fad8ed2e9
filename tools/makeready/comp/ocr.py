"""Characters in a picture, with where each one stands."""

import hashlib
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeVar

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, scaled
from makeready.imaging.threads import THREADS
from makeready.models.geometry import Box
from makeready.models.stated import StatedType

# The detector sees CSS pixels, in strips, so that its memory does not grow with a tall page.
STRIP_HEIGHT = 1280
STRIP_OVERLAP = 256
WIDEST = 2048
# The detector enlarges a picture until its shorter side has this many pixels.
SHORTEST = 480
LEAST_CONFIDENCE = 0.5
MOST_SLOPE = 0.06
MOST_RECENT = 16
# The recognizer pads a line to this width, at 48 pixels high. Its own 320 is mostly padding for a label.
NARROWEST_LINE = 128
KNOWN_SHARE = 0.25
_one_at_a_time = threading.Lock()
unwanted: ContextVar[threading.Event | None] = ContextVar("unwanted", default=None)
"""Once its event is set, a reading ends in CancelledError."""
Step = TypeVar("Step")


@dataclass(frozen=True)
class Character:
    text: str
    x: float
    """Near its middle, give or take half a character."""
    confidence: float
    starts_word: bool
    type: StatedType | None = None


@dataclass(frozen=True)
class Detection:
    """One line, in the picture's own pixels."""

    box: Box
    characters: list[Character]
    upright: bool


# By a picture's content. Each gate after the hero looks at the hero again, which has seldom changed.
_recent: dict[object, list[Detection]] = {}


@cache
def _detector() -> Any:
    """It leaves a core to the work beside it, since its threads spin while they wait for one another."""
    from rapidocr import RapidOCR

    settings = {"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": max(1, THREADS - 1)}
    sizes = {"Global.max_side_len": 4096, "Det.limit_side_len": SHORTEST}
    models = RapidOCR(params=settings | sizes | {"Det.box_thresh": 0.4})
    # The model is loaded by its first use.
    models(np.zeros((96, 96, 3), np.uint8), use_det=True, use_cls=False, use_rec=False)
    # Its own mean and deviation, but one for all channels and in single precision, which NumPy applies much faster.
    models.text_det.mean = models.text_det.std = np.float32(0.5)
    return models


@cache
def _recognizer() -> Any:
    """One thread a line, and several lines at once: a line is too small to share between threads."""
    from rapidocr import RapidOCR

    settings = {"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1}
    models = RapidOCR(params=settings | {"Rec.rec_batch_num": 1})
    # The model is loaded by its first use.
    models(np.zeros((48, 96, 3), np.uint8), use_det=False, use_cls=False, use_rec=True)
    models.text_rec.rec_image_shape = [3, 48, NARROWEST_LINE]
    return models.text_rec


def read_characters(image: Pixels, ratio: float, known: Sequence[Box] = ()) -> list[Detection]:
    """Every line of text in `image`, which has `ratio` pixels to the CSS pixel, but for those in `known` boxes."""
    key = hashlib.sha256(np.ascontiguousarray(image).data).digest(), image.shape, ratio, *(each.edges for each in known)
    with _one_at_a_time:
        _recent[key] = _recent.pop(key) if key in _recent else _read(image, ratio, known)
        if len(_recent) > MOST_RECENT:
            del _recent[next(iter(_recent))]
        return list(_recent[key])


def read_line(image: Pixels, box: Box) -> str:
    """The words in a box that is known to hold one line or none."""
    corners = np.array([(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)])
    with _one_at_a_time:
        found = _recognize(_recognizer(), image, corners)
    return "".join(" " * each.starts_word + each.text for each in found.characters).strip() if found else ""


def read_words(image: Pixels) -> Iterator[str]:
    """A line is read only when its words are asked for."""
    with _one_at_a_time:
        boxes = list(map(_box_of, _find_lines(image, 1)))
    return (word for box in boxes for word in read_line(image, box).split())


def _read(image: Pixels, ratio: float, known: Sequence[Box]) -> list[Detection]:
    def is_known(box: Box) -> bool:
        return sum(map(box.overlap, known)) > KNOWN_SHARE * box.area

    lines = [corners for corners in _find_lines(image, ratio) if not is_known(_box_of(corners))]
    if not lines:
        return []
    with ThreadPoolExecutor(THREADS) as pool:
        return list(filter(None, _while_wanted(pool.map(partial(_recognize, _recognizer(), image), lines))))


def _while_wanted(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        if (event := unwanted.get()) and event.is_set():
            raise CancelledError
        yield step


def _box_of(corners: Any) -> Box:
    return Box.from_edges(*map(float, corners.min(axis=0)), *map(float, corners.max(axis=0))).rounded()


def _find_lines(image: Pixels, ratio: float) -> Iterator[Any]:
    factor = min(1 / ratio, WIDEST / image.shape[1])
    small = scaled(image, factor)
    step = STRIP_HEIGHT - STRIP_OVERLAP
    for top in _while_wanted(range(0, max(1, len(small) - STRIP_OVERLAP), step)):
        strip = cv2.cvtColor(small[top : top + STRIP_HEIGHT], cv2.COLOR_RGB2BGR)
        if (strip == strip[0, 0]).all():
            continue
        # Widened, or a narrow strip would be enlarged to many times its height.
        margin = max(0, len(strip) * SHORTEST // WIDEST - strip.shape[1])
        strip = cv2.copyMakeBorder(strip, 0, 0, 0, margin, cv2.BORDER_REPLICATE)
        found = _detector()(strip, use_det=True, use_cls=False, use_rec=False).boxes
        first = STRIP_OVERLAP / 2 if top else 0
        last = STRIP_HEIGHT - STRIP_OVERLAP / 2 if top + STRIP_HEIGHT < len(small) else STRIP_HEIGHT
        for corners in () if found is None else found:
            if first <= corners[:, 1].mean() < last:
                yield (corners + np.array([0, top])) / factor


def _recognize(recognizer: Any, image: Pixels, corners: Any) -> Detection | None:
    from rapidocr.ch_ppocr_rec import TextRecInput

    box = _box_of(corners)
    crop = image[box.slices()]
    if min(crop.shape[:2]) < 4 or len(crop) > 3 * crop.shape[1]:
        return None
    answer = recognizer(TextRecInput(img=[cv2.cvtColor(crop, cv2.COLOR_RGB2BGR)], return_word_box=True))
    text, detail = answer.txts[0], answer.word_results[0]
    if not text.strip() or answer.scores[0] < LEAST_CONFIDENCE:
        return None
    columns = iter(column for word in detail.word_cols for column in word)
    characters = []
    for place, (letter, confidence) in enumerate(zip(text, detail.confs, strict=False)):
        if not letter.isspace():
            x = box.x + (next(columns) + 0.5) / detail.line_txt_len * crop.shape[1]
            characters.append(Character(letter, x, confidence, place == 0 or text[place - 1].isspace()))
    run, rise = corners[1] - corners[0]
    return Detection(box, characters, abs(rise) <= max(MOST_SLOPE * run, 0.2 * box.height))
