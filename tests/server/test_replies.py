import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

from makeready import MakereadyError
from makeready.models.base import Result
from makeready_server.replies import picture, structured


class Odd(Result):
    values: list[float]
    absent: str | None = None


def test_structured_content_holds_nothing_that_breaks_a_transport():
    fields = structured(Odd(next="half \ud83d", values=[float("nan"), np.float32(0.25), 2.0, 1 / 3]))
    assert json.dumps(fields, allow_nan=False) == '{"next": "half ?", "values": [0, 0.25, 2, 0.3333]}'


@pytest.mark.parametrize(("size", "aspect"), [((3000, 1500), 2), ((1200, 9000), 1200 / 1568)], ids=["wide", "tall"])
def test_a_large_noisy_picture_is_shrunk_or_cropped_to_what_clients_accept(tmp_path, size, aspect):
    Image.effect_noise(size, 90).save(tmp_path / "noise.png", compress_level=0)
    sent = picture(tmp_path / "noise.png")
    shown = Image.open(io.BytesIO(base64.b64decode(sent.data)))
    assert len(sent.data) < 450_000
    assert max(shown.size) <= 1568
    assert shown.width / shown.height == pytest.approx(aspect, abs=0.01)
    assert sent.mime_type == shown.get_format_mimetype()


def test_a_small_png_is_sent_as_it_is_unless_it_is_cut_short(tmp_path):
    file = tmp_path / "small.png"
    Image.effect_noise((90, 60), 90).save(file)
    assert base64.b64decode(picture(file).data) == file.read_bytes()
    file.write_bytes(file.read_bytes()[:2000])
    with pytest.raises(MakereadyError, match="damaged"):
        picture(file)
