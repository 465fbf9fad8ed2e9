"""The exported logo, and the brand's logo in other files."""

import shutil

import pytest

from tests.support.brands import FIXTURE, picture_at, verify, write_site

pytestmark = pytest.mark.anyio

IMAGE = '<img src="logo.svg" alt="Fernway" width="96" height="28">'
DRAWING = (FIXTURE / "logo.svg").read_text()


async def test_the_export_is_the_logo_alone_on_transparency(learned):
    logo = picture_at(learned[1].files["logo"])
    assert (logo.format, logo.size) == ("PNG", pytest.approx((8 * 96, 8 * 28), abs=4))
    assert logo.getpixel((8 * 14, 8 * 20)) == (0x0F, 0x76, 0x6E, 255)
    assert logo.getpixel((8 * 60, 8 * 3))[3] == 0


@pytest.mark.parametrize(
    ("markup", "score"),
    [
        ('<img src="logo.png" alt="logo" height="36">', 100),
        (DRAWING.replace("<svg", '<svg aria-label="Fernway" width="120"'), 100),
        (DRAWING.replace("<svg", '<svg aria-label="Fernway" width="96"').replace("#0f766e", "#0f5e96"), 30),
    ],
    ids=["exported", "inlined", "recolored"],
)
async def test_a_logo_is_known_by_its_look(branded, workspace, learned, markup, score):
    write_site(workspace / "draft", ("pricing.html", IMAGE, markup))
    shutil.copy(learned[1].files["logo"], workspace / "draft")
    assert (await verify(branded, "draft/pricing.html", profile="new-page")).checks["logo"].score == score


async def test_a_rebuild_may_minify_the_logo(branded, workspace):
    write_site(workspace / "draft", ("logo.svg", "M36 10h60v8H36z", "m36 10h60v8h-60z"))
    assert (await verify(branded, "draft/index.html")).checks["assets"].score == 100


async def test_a_passing_score_does_not_hide_a_failing_logo(branded, workspace):
    write_site(workspace / "draft", ("pricing.html", IMAGE, "Fernway"))
    result = await verify(branded, "draft/pricing.html", profile="new-page")
    assert (result.target_met, result.checks["logo"].score) == (True, 60)
    assert "these checks fail: logo." in result.next
