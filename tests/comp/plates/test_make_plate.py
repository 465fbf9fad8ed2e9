import base64
import io
import json
from email.parser import BytesParser

import numpy as np
import pytest
from openai.types import Image as SdkImage
from openai.types import ImagesResponse
from openai.types.image_edit_params import ImageEditParamsNonStreaming
from PIL import Image

from makeready.calls.make_plate import make_plate
from makeready.calls.spec_grid import spec_grid
from makeready.comp.plates.generate import nearest_size
from makeready.errors import MakereadyError
from makeready.models.plates import MakePlateRequest
from makeready.models.spec import SpecGridRequest
from tests.support.designs import data_url, painting
from tests.support.pictures import picture_of
from tests.support.sites import Handler

pytestmark = pytest.mark.anyio
KEY = "sk-test-0123456789abcdef"


async def test_a_local_plate_is_the_artwork_without_the_interface(engine, workspace):
    art = painting().point(lambda level: level // 2)
    html = f"""<body style="margin:0;background:url({data_url(art)});font:bold 48px Arial;color:#fff">
    <p style="margin:60px">Harvest supper</p>
    <a style="margin:60px;padding:14px 30px;background:#fff;color:#000;font-size:18px">Reserve a seat</a>"""
    comp = await picture_of(engine, html, size=art.size)
    comp.save(workspace / "comp.png")
    await spec_grid(engine, SpecGridRequest(comp="comp.png", viewport="640x480", save=True))
    (made,) = (await make_plate(engine, MakePlateRequest())).plates
    plate = Image.open(workspace / made.path)
    assert (made.derived, made.warnings, plate.size) == (True, [], (960, 720))
    assert "comp.png" in plate.text["Source"]
    # The painting has no level above 127, so anything brighter is a leftover.
    assert np.asarray(plate).max() < 160
    assert np.abs(np.asarray(plate.resize(art.size), int) - np.asarray(art)).mean() < 4

    comp.resize((1280, 960)).save(workspace / "whole.png")
    (whole,) = (await make_plate(engine, MakePlateRequest(file="whole.png"))).plates
    assert whole.derived
    assert "still shows the page's words" in whole.warnings[0]


async def test_a_file_is_scored_like_any_plate(engine, design):
    async def register(picture, **more):
        picture.save(design / "my art.webp")
        return (await make_plate(engine, MakePlateRequest(region="image-1", file="my art.webp", **more))).plates[0]

    good = await register(painting())
    assert (good.path, good.provider, good.warnings) == ("my art.webp", "file", [])
    assert good.score > 0.9
    assert "needs 480" in (await register(painting().resize((476, 357)))).warnings[0]
    flat = await register(Image.new("RGB", (640, 480), "gray"))
    assert flat.score < 0.5
    assert "needs 0.5" in flat.warnings[0]
    assert not (await register(painting(2), min_score=0.8)).accepted
    with pytest.raises(MakereadyError, match="live text"):
        await make_plate(engine, MakePlateRequest(region="picked-this"))


async def test_a_file_in_the_plates_place_is_not_lost(engine, design):
    (design / "assets/plates").mkdir(parents=True)
    (design / "assets/plates/image-1.png").write_bytes(b"precious")
    await make_plate(engine, MakePlateRequest(region="image-1"))
    assert [each.read_bytes() for each in design.glob(".makeready/*/plates/replaced/*")] == [b"precious"]


@pytest.mark.parametrize(
    ("wanted", "size"),
    [((1536, 864), (1536, 864)), ((300, 300), (816, 816)), ((7680, 4320), (3840, 2160)), ((3072, 300), (3072, 1024))],
)
def test_the_nearest_size_keeps_to_the_endpoints_limits(wanted, size):
    assert nearest_size(*wanted) == size


@pytest.fixture
def endpoint(site, monkeypatch):
    """Answers with each of `script` in turn: a picture, or an HTTP status. Returns the forms that it received."""

    def start(*script):
        waiting, forms = list(script), []

        def edit(handler):
            body = handler.rfile.read(int(handler.headers["Content-Length"]))
            message = BytesParser().parsebytes(
                f"Content-Type: {handler.headers['Content-Type']}\r\n\r\n".encode() + body
            )
            form = {
                each.get_param("name", header="content-disposition"): each.get_payload(decode=True)
                for each in message.get_payload()
            }
            forms.append(form | {"authorization": handler.headers["Authorization"]})
            answer = waiting.pop(0)
            if isinstance(answer, int):
                error = {"message": f"Refused for {KEY}", "type": "invalid_request_error", "param": None, "code": None}
                handler.answer(
                    json.dumps({"error": error}),
                    status=answer,
                    kind="application/json",
                    headers={"retry-after-ms": "1"},
                )
                return
            file = io.BytesIO()
            answer.resize(tuple(map(int, form["size"].split(b"x")))).save(file, "PNG")
            reply = ImagesResponse(created=1, data=[SdkImage(b64_json=base64.b64encode(file.getvalue()).decode())])
            handler.answer(reply.model_dump_json(), kind="application/json")

        monkeypatch.setattr(Handler, "do_POST", Handler.do_GET, raising=False)
        monkeypatch.setenv("OPENAI_BASE_URL", site({"/v1/images/edits": edit}) + "/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        return forms

    return start


async def test_openai_gets_the_crop_and_waits_out_a_rate_limit(engine, design, endpoint):
    forms = endpoint(429, painting().rotate(2), Image.new("RGB", (64, 48), "gray"))
    (made,) = (await make_plate(engine, MakePlateRequest(region="image-1", provider="openai"))).plates
    form = forms[1]
    assert form.pop("authorization") == f"Bearer {KEY}"
    assert form.keys() <= ImageEditParamsNonStreaming.__annotations__.keys()
    assert Image.open(io.BytesIO(form["image"])).size == pytest.approx((320, 240), abs=2)
    assert Image.open(design / made.path).text["prompt"] == form["prompt"].decode()
    assert (made.provider, made.derived, made.accepted) == ("openai", False, True)

    kept = (design / made.path).read_bytes()
    (poor,) = (await make_plate(engine, MakePlateRequest(region="image-1", provider="openai", min_score=0.5))).plates
    assert not poor.accepted
    assert (design / made.path).read_bytes() == kept
    assert not any(KEY.encode() in each.read_bytes() for each in design.rglob("*") if each.is_file())


@pytest.mark.parametrize(
    ("script", "mend"),
    [
        ((401,), "OPENAI_API_KEY"),
        ((429,) * 3, "quota"),
        ((400,), "`model`"),
        ((500,), "HTTP 500"),
        ((408,), "HTTP 408"),
    ],
)
async def test_an_error_names_its_mend_and_never_the_key(engine, design, endpoint, script, mend):
    forms = endpoint(*script)
    with pytest.raises(MakereadyError, match=mend) as error:
        await make_plate(engine, MakePlateRequest(provider="openai"))
    assert KEY not in str(error.value)
    assert len(forms) == len(script)
    assert not (design / "assets").exists()


async def test_nothing_is_sent_unasked_or_without_a_key(engine, design, endpoint, monkeypatch):
    forms = endpoint()
    await make_plate(engine, MakePlateRequest())
    monkeypatch.delenv("OPENAI_API_KEY")
    with pytest.raises(MakereadyError, match="OPENAI_API_KEY"):
        await make_plate(engine, MakePlateRequest(provider="openai"))
    assert forms == []


async def test_a_request_that_times_out_is_not_paid_for_again(engine, design, endpoint, site, monkeypatch):
    endpoint()
    asked = []
    silent = site({"/images/edits": lambda request: (asked.append(request), request.hang())})
    monkeypatch.setenv("OPENAI_BASE_URL", silent)
    monkeypatch.setattr("makeready.comp.plates.generate.ANSWER_SECONDS", 1)
    with pytest.raises(MakereadyError, match="may be billed"):
        await make_plate(engine, MakePlateRequest(provider="openai"))
    assert len(asked) == 1
