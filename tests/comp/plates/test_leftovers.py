import cv2
import numpy as np
import pytest
from PIL import Image

from makeready.calls.build_phase_status import build_phase_status
from makeready.calls.make_plate import make_plate
from makeready.calls.spec_grid import spec_grid
from makeready.comp.plates.leftovers import beside_labels, drawn_twice, marks_in
from makeready.imaging.regrain import regrained
from makeready.models.geometry import Box
from makeready.models.phases import BuildPhaseRequest
from makeready.models.plates import MakePlateRequest
from makeready.models.spec import SpecGridRequest


def grain_of(pixels):
    return float((pixels - cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), 3)).std())


def test_a_hole_gets_the_grain_of_its_own_surroundings():
    noise = np.random.default_rng(1).normal(0, 1, (300, 900, 1)) * np.repeat([0.5, 9], 450)[:, None]
    picture, mask = (np.full((300, 900, 3), 120) + noise).astype(np.uint8), np.zeros((300, 900), np.uint8)
    holes = np.s_[100:200, 100:300], np.s_[100:200, 600:800]
    picture[94:96, 50:400] = 250
    for hole in holes:
        picture[hole], mask[hole] = 255, 1
    clean = regrained(picture, mask)
    calm, rough = (grain_of(clean[hole][10:]) for hole in holes)
    assert calm < 1.5 and 5 < rough < 12
    assert (clean[mask == 0] == picture[mask == 0]).all()


def test_dots_a_letter_and_a_dashed_rule_are_told_from_the_artwork():
    plate = np.full((300, 600, 3), 30, np.uint8)
    plate[150:, 300:] = np.random.default_rng(1).integers(0, 255, (150, 300, 3))
    page = np.full_like(plate, 255)
    for sheet, level in ((plate, 230), (page, 40)):
        sheet[28:32, 200:204] = level
        for x in range(0, 600, 12):
            sheet[70:72, x : x + 7] = level
    cv2.putText(plate, "A", (40, 40), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (230,) * 3, 2)
    plate[250:254, 60:64] = 230
    marks = marks_in(plate)

    def rows(boxes):
        return sorted((round(each.center[1], -1), round(each.x, -2)) for each in boxes)

    assert rows(marks) == [(30, 0), (30, 200), (70, 0), (250, 100)]
    assert rows(beside_labels(marks, [Box(x=100, y=20, width=70, height=20)], 600)) == [(30, 0), (30, 200), (70, 0)]
    assert rows(drawn_twice(marks, page)) == [(30, 200), (70, 0)]


@pytest.mark.anyio
async def test_a_plate_has_a_webp_and_is_stale_once_a_region_is_added_over_it(engine, design):
    async def act(action="advance", **arguments):
        return await build_phase_status(engine, BuildPhaseRequest(action=action, **arguments))

    (made,) = (await make_plate(engine, MakePlateRequest())).plates
    assert np.asarray(Image.open(design / made.webp)).shape[:2] == (240, 320) and made.webp in made.css
    assert made.kilobytes["webp"] < made.kilobytes["png"] / 4
    assert (await make_plate(engine, MakePlateRequest())).plates == []

    badge = {"id": "badge", "kind": "chrome", "box": {"x": 700, "y": 200, "width": 40, "height": 40}}
    await spec_grid(engine, SpecGridRequest(regions=[badge], save=True))
    await act("start", target="index.html")
    assert "make_plate" in (await act()).next
    assert "image-1 is stale" in (await act()).blockers[0]
    assert [each.region for each in (await make_plate(engine, MakePlateRequest())).plates] == ["image-1"]
    assert (await act()).phase == "hero"
