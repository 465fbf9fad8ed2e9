"""The review page in a second engine."""

import pytest

from makeready import write_review
from tests.support.firefox import FIREFOX, firefox_tab
from tests.support.reviews import GREEN, NAVY, colors_in, measure_flag

pytestmark = [pytest.mark.anyio, pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed (firefox-esr).")]


async def test_the_views_themes_and_phone_layout_work_in_firefox(engine, tmp_path):
    await measure_flag(engine, "navy", "green")
    url = (await write_review(engine)).as_uri()
    with firefox_tab(tmp_path / "profile") as tab:

        def band():
            return colors_in(tab.screenshot(".stage"), (100, 60), (300, 60))

        tab.open(url, 1400, 900)
        assert (tab.evaluate("document.querySelector('h1').innerText"), band()) == ("Not done", [NAVY, GREEN])
        tab.click(".stage", 40, 200)
        assert band() == [GREEN, GREEN]
        tab.click(".for-repaired")
        assert band() == [NAVY, NAVY]
        tab.click("label:has([value=beside])")
        lefts = [tab.box(f"{each} img")["left"] for each in (".comp", "[data-shot='2'] .build", ".repaired")]
        assert lefts[0] + 200 < lefts[1] < lefts[2] - 200

        [light] = colors_in(tab.screenshot(".bar"), (2, 2))
        tab.click("#theme")
        tab.reload()
        [dark] = colors_in(tab.screenshot(".bar"), (2, 2))
        assert max(dark) < 60 < 230 < min(light)
        assert tab.evaluate("document.querySelector('.proof').dataset.view") == "beside"

        tab.open(url, 390, 800)
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
        number, page = tab.box(".pin .number"), tab.box("[data-shot='2'] .build")
        assert page["left"] <= number["left"] < page["right"] and page["top"] <= number["top"] < page["bottom"]
