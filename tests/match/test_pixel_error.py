"""Whether a lossless comp was once compressed."""

import io

import cv2
import numpy as np
from PIL import Image

from makeready.match.pixel_error import PixelError
from makeready.match.tolerances import CLEAN, UNKNOWN_LOSS


def lettered(ground):
    for row in range(30, 200, 30):
        cv2.putText(ground, "Warm bread at five", (10, row), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (20, 20, 20), 2)
    return ground


def test_a_dithered_ground_is_no_sign_of_compression_and_ringing_is():
    flat = np.full((300, 400, 3), 240, np.uint8)
    dithered = lettered(flat + np.random.default_rng(1).integers(0, 2, (300, 400, 1), np.uint8))
    page, buffer = lettered(flat.copy()), io.BytesIO()
    Image.fromarray(dithered).save(buffer, "JPEG", quality=80)

    assert PixelError(dithered, 1, b"", False, page).compression == CLEAN
    assert PixelError(np.asarray(Image.open(buffer)), 1, b"", False, page).compression == UNKNOWN_LOSS
