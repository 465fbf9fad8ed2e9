import io

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw

from makeready.comp.load import open_comp
from makeready.comp.plates.files import plate_png
from makeready.design import assets
from makeready.design.assets import find_assets
from tests.support.designs import painting

pytestmark = pytest.mark.anyio
PLACE = (300, 60, 620, 300)


def comp_with(picture, corner=PLACE[:2]):
    comp = Image.new("RGB", (720, 480), "#f0ede6")
    comp.paste(picture, corner, picture if picture.mode == "RGBA" else None)
    return comp


def shown(size=(320, 240)):
    return painting().resize(size, Image.Resampling.LANCZOS)


def flag(color, side):
    large = Image.new("RGBA", (240, 240))
    ImageDraw.Draw(large).polygon([(20, 10), (230, 70), (60, 140), (60, 235), (20, 235)], color)
    return large.resize((side, side), Image.Resampling.BOX)


async def found(engine, comp, name="comp.jpg"):
    comp.save(engine.workspace.root / name, quality=88)
    return (await find_assets(engine, await open_comp(engine, name, "720x480")))[0]


def edges(box):
    return pytest.approx(box.edges, abs=1.5)


async def test_a_crop_under_a_card_is_found_with_the_place_of_the_whole(engine, workspace):
    painting().save(workspace / "art.jpg", quality=95)
    painting(2).save(workspace / "decoy.jpg")
    comp = comp_with(shown((480, 360)).crop((30, 100, 350, 340)))
    ImageDraw.Draw(comp).rectangle((260, 200, 420, 330), "white")
    [art] = await found(engine, comp)
    assert (art.file, art.size, art.tint) == ("art.jpg", (640, 480), None)
    assert (edges(art.box), edges(art.whole)) == (PLACE, (270, -40, 750, 320))


@pytest.mark.parametrize("blend", ["veil", "multiply"])
async def test_a_tinted_photograph_is_found_with_its_tint(engine, workspace, blend):
    painting().save(workspace / "art.png")
    color = Image.new("RGB", (320, 240), (170, 90, 220))
    tinted = Image.blend(shown(), color, 0.6) if blend == "veil" else ImageChops.multiply(shown(), color)
    [art] = await found(engine, comp_with(tinted))
    assert edges(art.box) == PLACE
    assert list(bytes.fromhex(art.tint[1:7])) == pytest.approx([170, 90, 220], abs=20)
    assert art.tint.endswith("multiply") if blend == "multiply" else int(art.tint[7:], 16) == pytest.approx(153, abs=15)


async def test_an_icon_is_found_at_each_size_and_color_and_an_avatar_though_it_is_round(engine, workspace):
    flag("black", 96).save(workspace / "flag.png")
    face = painting(5).crop((0, 0, 160, 160))
    face.save(workspace / "face.jpg")
    comp, disc = comp_with(flag("black", 24), (40, 40)), Image.new("L", (160, 160))
    comp.paste(flag("#d02020", 40), (140, 40), flag("#d02020", 40))
    ImageDraw.Draw(disc).ellipse((0, 0, 159, 159), 255)
    comp.paste(face.resize((48, 48), Image.Resampling.BOX), (40, 200), disc.resize((48, 48), Image.Resampling.BOX))
    avatar, red, black = await found(engine, comp)
    assert (avatar.file, edges(avatar.box), avatar.corners) == ("face.jpg", (40, 200, 88, 248), [24] * 4)
    assert (black.file, edges(black.box), black.tint) == ("flag.png", (40, 40, 64, 64), None)
    assert edges(red.box) == (140, 40, 180, 80)
    assert list(bytes.fromhex(red.tint[1:])) == pytest.approx([208, 32, 32], abs=30)


@pytest.mark.parametrize("name", ["comp.png", "comp.jpg"])
async def test_the_comps_own_pixels_are_never_an_asset(engine, workspace, name):
    comp_with(shown()).save(workspace / name, quality=88)
    comp = Image.open(workspace / name)
    piece = comp.crop(PLACE)
    comp.save(workspace / "copy.webp", quality=90)
    comp.resize((480, 320), Image.Resampling.LANCZOS).save(workspace / "preview.jpg")
    piece.save(workspace / "piece.png")
    piece.save(workspace / "piece.jpg", quality=80)
    piece.save(workspace / "piece.avif", quality=70, speed=9)
    for quality in (75, 92):
        piece.save(workspace / f"piece-{quality}.webp", quality=quality)
    piece.resize((200, 150), Image.Resampling.LANCZOS).save(workspace / "reduced.png")
    for file in ["enlarged.png", *["enlarged.webp"] * (name == "comp.jpg")]:
        piece.resize((640, 480), Image.Resampling.LANCZOS).save(workspace / file, quality=90)
    (workspace / "plate.png").write_bytes(plate_png(np.asarray(painting()), Source="Derived from the comp"))
    named, [note] = await find_assets(engine, await open_comp(engine, name, "720x480"))
    assert (named, note.startswith("Taken for pieces cut from the comp")) == ([], True)


@pytest.mark.parametrize("name", ["comp.png", "comp.jpg"])
@pytest.mark.parametrize(("file", "width"), [("art.webp", 320), ("art.jpg", 320), ("art.png", 200), ("art.webp", 640)])
async def test_the_file_that_a_comp_was_made_from_is_no_piece_of_it(engine, workspace, name, file, width):
    shown((width, width * 3 // 4)).save(workspace / file, quality=85)
    comp = comp_with(Image.open(workspace / file).resize((320, 240), Image.Resampling.BICUBIC))
    assert [each.file for each in await found(engine, comp, name)] == [file]


async def test_damaged_files_are_passed_over_and_the_search_is_bounded(engine, workspace, monkeypatch):
    monkeypatch.setattr(assets, "MOST_FILES", 5)
    file = io.BytesIO()
    painting().save(file, "PNG")
    for name, content in {
        "ART.PNG": file.getvalue(),
        "cut.png": file.getvalue()[:900],
        "a.svg": b"<svg",
        "b.jpg": b"",
    }.items():
        (workspace / name).write_bytes(content)
    (workspace / "far/away").mkdir(parents=True)
    painting(2).save(workspace / "far/away/other.png")
    comp_with(shown()).save(workspace / "comp.jpg")
    [art], [note] = await find_assets(engine, await open_comp(engine, "comp.jpg", "720x480"))
    assert (art.file, note.endswith("and 1 were not.")) == ("ART.PNG", True)
