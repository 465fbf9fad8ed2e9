import io

import numpy as np
import pytest
from coloraide import Color
from PIL import Image, ImageCms

from makeready import MakereadyError
from makeready.imaging import codec
from tests.imaging.profiles import display_p3, gray_press

RUST = (200, 80, 40)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def saved(image, kind="PNG", **options):
    image.save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


def opened(mode, color, kind="PNG", **options):
    picture = codec.decode(saved(Image.new(mode, (16, 16), color), kind, **options), "comp")
    assert (picture.pixels.shape, picture.pixels.dtype) == ((16, 16, 3), np.uint8)
    return picture.pixels[8, 8].tolist(), picture


@pytest.mark.parametrize(
    ("kind", "options", "lossy"),
    [
        ("PNG", {}, False),
        ("JPEG", {}, True),
        ("WEBP", {}, True),
        ("WEBP", {"lossless": True}, False),
        ("AVIF", {}, True),
    ],
)
def test_every_format_opens_and_an_srgb_profile_changes_nothing(kind, options, lossy):
    color, picture = opened("RGB", RUST, kind, icc_profile=SRGB, **options)
    assert color == pytest.approx(RUST, abs=3 if lossy else 0)
    assert (picture.lossy, picture.notes) == (lossy, [])


@pytest.mark.parametrize(
    ("mode", "stored", "options", "expected"),
    [
        ("I;16", 100 * 257, {}, (100, 100, 100)),
        ("L", 100, {}, (100, 100, 100)),
        ("1", 1, {}, (255, 255, 255)),
        ("P", RUST, {}, RUST),
        ("P", RUST, {"transparency": 0}, (255, 255, 255)),
        ("I;16", 1000, {"transparency": 1000}, (255, 255, 255)),
        ("RGBA", (0, 0, 0, 0), {}, (255, 255, 255)),
        ("RGBA", (0, 0, 255, 51), {}, (204, 204, 255)),
        ("LA", (0, 51), {}, (204, 204, 204)),
    ],
)
def test_every_png_mode_keeps_its_color_and_transparency_goes_on_white(mode, stored, options, expected):
    color, picture = opened(mode, stored, **options)
    assert tuple(color) == expected
    assert any("#ffffff" in note for note in picture.notes) == ("A" in mode or bool(options))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF"])
def test_a_picture_stored_on_its_side_is_turned_upright(kind):
    image = Image.new("RGB", (64, 32), "white")
    image.paste("black", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[0x0112] = 6  # The stored left side is the top.
    pixels = codec.decode(saved(image, kind, exif=exif), "comp").pixels
    assert pixels.shape == (64, 32, 3)
    assert pixels[8, 16].max() < 10 < 245 < pixels[56, 16].min()


@pytest.mark.parametrize(("mode", "stored"), [("RGB", RUST), ("RGBA", (*RUST, 255)), ("P", RUST)])
def test_display_p3_is_converted(mode, stored):
    expected = Color("display-p3", [channel / 255 for channel in RUST]).convert("srgb").coords()
    color, picture = opened(mode, stored, icc_profile=display_p3())
    assert color == pytest.approx([channel * 255 for channel in expected], abs=1.5)
    assert "converted to sRGB" in picture.notes[0]


def test_cmyk_follows_its_profile_if_it_has_one():
    assert opened("CMYK", (255, 0, 0, 0), "JPEG")[0] == [0, 255, 255]
    assert opened("CMYK", (255, 0, 0, 0), "JPEG", icc_profile=gray_press())[0] == pytest.approx([119] * 3, abs=2)


@pytest.mark.parametrize("profile", [SRGB, b"not a profile"], ids=["RGB on gray", "damaged"])
def test_a_profile_that_does_not_fit_is_noted_and_passed_over(profile):
    color, picture = opened("L", 100, icc_profile=profile)
    assert color == [100] * 3
    assert "read as sRGB" in picture.notes[0]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF"])
@pytest.mark.parametrize("kept", [0.001, 0.5, 0.95])
def test_a_cut_file_is_refused(kind, kept):
    noise = np.random.default_rng(1).integers(0, 256, (64, 64, 3), np.uint8)
    content = saved(Image.fromarray(noise), kind)
    with pytest.raises(MakereadyError, match=r"comp is (cut short|not a whole)"):
        codec.decode(content[: int(len(content) * kept)], "comp")


@pytest.mark.parametrize(("size", "cause"), [((9000, 8000), "over 64 million"), ((4, 400), "only 4x400")])
def test_a_picture_of_an_unusable_size_is_refused(size, cause):
    with pytest.raises(MakereadyError, match=cause):
        codec.decode(saved(Image.new("1", size)), "comp")
