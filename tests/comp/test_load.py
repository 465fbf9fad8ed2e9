import pytest
from PIL import Image

from makeready import MakereadyError
from makeready.comp.load import comp_from
from makeready.comp.sources.export import picture_export
from makeready.models.geometry import Viewport


def loaded(workspace, size, name="comp.png", dpi=None, viewport=None, ratio=None):
    Image.new("1", size).save(workspace / name, dpi=dpi)
    export = picture_export(name, (workspace / name).read_bytes(), "comp")
    return comp_from(export, viewport and Viewport.parse(viewport), ratio)


@pytest.mark.parametrize(
    ("size", "viewport", "ratio"),
    [
        ((1440, 900), "1440x900", 1),
        ((1440, 1024), "1440x1024", 1),
        ((2048, 1152), "2048x1152", 1),
        ((1536, 1024), "1536x1024", 1),
        ((2880, 1800), "1440x900", 2),
        ((2560, 1440), "1280x720", 2),
        ((750, 1334), "375x667", 2),
        ((640, 1136), "320x568", 2),
        ((1536, 2048), "768x1024", 2),
        ((2048, 2732), "1024x1366", 2),
        ((1170, 2532), "390x844", 3),
        ((1080, 2400), "360x800", 3),
        ((1440, 5200), "1440x900", 1),
        ((780, 6000), "390x844", 2),
        ((1800, 1125), "1440x900", 1.25),
        ((2160, 1350), "1440x900", 1.5),
        ((4320, 2700), "1440x900", 3),
    ],
)
def test_viewport_and_ratio_are_inferred_and_stated(workspace, size, viewport, ratio):
    comp = loaded(workspace, size)
    assert (str(comp.viewport), comp.ratio, comp.height) == (viewport, ratio, size[1] / ratio)
    assert f"Inferred viewport {viewport} at {ratio}x" in comp.notes[0]


@pytest.mark.parametrize(
    "hint", [{"name": "Héro final@2x.png"}, {"dpi": (144, 144)}, {"ratio": 2}, {"viewport": "720x450"}]
)
def test_a_name_a_retina_dpi_or_an_argument_outranks_the_size(workspace, hint):
    comp = loaded(workspace, (1440, 900), **hint)
    assert (str(comp.viewport), comp.ratio) == ("720x450", 2)


@pytest.mark.parametrize(
    ("size", "arguments", "cause"),
    [
        ((1440, 900), {"viewport": "wide"}, "not a size"),
        ((1440, 900), {"viewport": "1440x900", "ratio": 2}, "only one of the two"),
        ((1440, 900), {"viewport": "320x568"}, "cannot show viewport"),
        ((64, 64), {}, "No viewport fits"),
        ((390, 21_000), {}, "Crop it"),
    ],
)
def test_a_size_that_cannot_be_meant_is_refused(workspace, size, arguments, cause):
    with pytest.raises(MakereadyError, match=cause):
        loaded(workspace, size, **arguments)


@pytest.mark.parametrize(
    ("hint", "viewport", "ratio"),
    [
        ({"name": "home@1.5x.png"}, "1280x720", 1.5),
        ({"name": "home@0.75x.png"}, "2560x1440", 0.75),
        ({"dpi": (144, 144)}, "1280x720", 1.5),
        ({"dpi": (120, 120)}, "1536x864", 1.25),
        ({"dpi": (96, 96)}, "1920x1080", 1),
    ],
)
def test_a_fractional_ratio_is_read_from_the_name_or_a_windows_dpi(workspace, hint, viewport, ratio):
    comp = loaded(workspace, (1920, 1080), **hint)
    assert (str(comp.viewport), comp.ratio) == (viewport, ratio)
