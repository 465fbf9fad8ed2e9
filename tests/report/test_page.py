"""The review page, in a real browser."""

import io
from contextlib import asynccontextmanager

import pytest
from PIL import Image

from makeready import CompDiffRequest, MakereadyError, comp_diff
from makeready.calls.build_phase_status import build_phase_status
from makeready.calls.extract_brand import extract_brand
from makeready.calls.perception_step import perception_step
from makeready.calls.review import write_review
from makeready.calls.verify_target import verify_target
from makeready.models.brand import ExtractBrandRequest
from makeready.models.perception_step import PerceptionStepRequest
from makeready.models.phases import BuildPhaseRequest
from makeready.models.verification import VerifyTargetRequest
from tests.support.brands import VIEWPORT, write_site
from tests.support.flag import PAGE, PICTURES, RIGHT, write_flag

pytestmark = pytest.mark.anyio
NAVY, GREEN = (0, 0, 128), (0, 128, 0)
MARKUP = '</q><img src=x onerror="document.title=1"> & <b>é</b>'


@asynccontextmanager
async def opened(engine, path, **options):
    async with engine.browser.context(**options) as context:
        page, trouble = await context.new_page(), []
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: trouble.append(request.url))
        await page.goto(path.as_uri())
        yield page
        assert trouble == [path.as_uri()]


async def colors(element, *places):
    picture = Image.open(io.BytesIO(await element.screenshot())).convert("RGB")
    return [picture.getpixel(place) for place in places]


async def test_the_views_and_the_way_from_a_difference_to_its_repair(engine):
    folder = write_flag(engine.workspace.root)
    (folder / "flag.html").write_text(PAGE.format("green"))
    await comp_diff(engine, CompDiffRequest(**RIGHT | {"repair": True}))
    (folder / "flag.html").write_text(PAGE.format("navy"))
    await comp_diff(engine, CompDiffRequest(**RIGHT))
    async with opened(engine, await write_review(engine)) as page:
        stage, sides, press = page.locator(".stage"), [(100, 60), (300, 60)], page.keyboard.press
        assert await colors(stage, *sides) == [NAVY, NAVY]
        assert await page.locator(".chart circle").count() == 2
        await page.get_by_label("run 2").first.focus()
        await press("ArrowLeft")
        assert await colors(stage, *sides) == [NAVY, GREEN]
        await stage.click(position={"x": 380, "y": 200})
        assert await colors(stage, *sides) == [NAVY, NAVY]
        await page.get_by_label("Slider").focus()
        for key in ("ArrowRight", "Tab", "Home", "PageUp", "PageUp", "PageUp", "PageUp", "PageUp"):
            await press(key)
        assert (await colors(stage, sides[1]))[0] == pytest.approx((0, 64, 64), abs=2)
        await page.get_by_text("Heatmap", exact=True).click()
        [(red, green, _), unchanged] = await colors(stage, sides[1], (300, 250))
        assert (red > 2 * green, unchanged) == (True, (255, 255, 255))
        await page.get_by_role("link", name="Difference 1,").press("Enter")
        await page.locator(":target").get_by_role("link", name="Repair 1").press("Enter")
        assert "background" in await page.locator(":target ins").inner_text()
        assert "flag.html:1" in await page.locator(":target").inner_text()


async def test_forces_checks_and_goals_show_as_text_in_both_schemes_and_on_a_phone(engine):
    folder = write_flag(engine.workspace.root)
    write_site(folder / "site")
    await comp_diff(engine, CompDiffRequest(**PICTURES))
    await build_phase_status(engine, BuildPhaseRequest(action="start", comp="flag.png", target="flag.html"))
    await build_phase_status(engine, BuildPhaseRequest(action="advance", force=True, reason=MARKUP))
    await extract_brand(engine, ExtractBrandRequest(url="site", viewports=[VIEWPORT]))
    await verify_target(engine, VerifyTargetRequest(target="site"))
    await perception_step(engine, PerceptionStepRequest(target="site", goal=f"dark theme, {MARKUP}"))
    phone = {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark"}
    async with opened(engine, await write_review(engine), **phone) as page:
        assert await page.locator("q").all_inner_texts() == [MARKUP, f"dark theme, {MARKUP}"]
        assert "The spec gate was forced" in await page.locator("#phases").inner_text()
        assert await page.locator(".checks li").count() == 8
        assert await page.get_by_alt_text("The brand sheet").evaluate("image => image.naturalWidth") > 500
        assert await page.evaluate("document.documentElement.scrollWidth") == 360
        [dark] = await colors(page.locator(".bar"), (2, 2))
        await page.get_by_role("button").press("Enter")
        [light] = await colors(page.locator(".bar"), (2, 2))
        assert max(dark) < 60 < 230 < min(light)


async def test_a_comp_that_changed_is_not_passed_off_as_the_one_measured(engine):
    folder = write_flag(engine.workspace.root)
    with pytest.raises(MakereadyError, match="nothing to review"):
        await write_review(engine)
    assert not (folder / ".makeready").exists()
    await comp_diff(engine, CompDiffRequest(**PICTURES))
    (folder / "upside-down.png").replace(folder / "flag.png")
    page = (await write_review(engine)).read_text("utf-8")
    assert ("changed or gone" in page, 'alt="The comp"' in page) == (True, False)
