"""The review page's pictures and controls, in a real browser."""

from itertools import combinations

import pytest
from PIL import Image

from makeready import (
    BuildPhaseRequest,
    CompDiffRequest,
    MakereadyError,
    PerceptionStepRequest,
    build_phase_status,
    comp_diff,
    perception_step,
    write_review,
)
from tests.support.brands import extract, verify, write_site
from tests.support.flag import PICTURES, RIGHT, write_flag
from tests.support.npm import npm_install
from tests.support.reviews import GREEN, MARKUP, NAVY, WHITE, colors, measure_flag, opened

pytestmark = pytest.mark.anyio
SIDES = (100, 60), (300, 60)
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True}


async def test_the_views_and_the_way_from_a_difference_to_its_repair(engine):
    await measure_flag(engine, "green", "navy")
    async with opened(engine) as page:
        stage, press = page.locator(".stage"), page.keyboard.press
        assert await colors(stage, *SIDES) == [NAVY, NAVY]
        assert await page.locator(".chart circle").count() == 2
        await page.get_by_label("run 2").first.focus()
        await press("ArrowLeft")
        assert await colors(stage, *SIDES) == [NAVY, GREEN]
        await page.get_by_label("With repairs").check()
        assert await colors(stage, *SIDES) == [NAVY, NAVY]
        await page.get_by_label("With repairs").uncheck()
        await stage.click(position={"x": 380, "y": 200})
        assert await colors(stage, *SIDES) == [NAVY, NAVY]

        await page.get_by_label("Slider").focus()
        for key in ("ArrowRight", "Tab", "End"):
            await press(key)
        assert await colors(stage, SIDES[1]) == [NAVY]
        for _ in range(5):
            await press("PageDown")
        assert (await colors(stage, SIDES[1]))[0] == pytest.approx((0, 64, 64), abs=2)

        await page.get_by_text("Heatmap", exact=True).click()
        [(red, green, _), unchanged] = await colors(stage, SIDES[1], (300, 250))
        assert (red > 2 * green, unchanged) == (True, WHITE)
        assert (await page.locator(".legend:visible").inner_text()).split() == ["Same", "Very", "different"]

        await page.get_by_text("Side by side").click()
        await page.get_by_role("link", name="Difference 1,").press("Enter")
        panes = await page.locator("figure.pane:visible").all()
        assert [(await each.inner_text()).split(",")[0] for each in panes] == ["Comp", "Page", "With repairs"]
        assert await page.locator(".pin.lit").count() == 1
        assert [(await colors(each, (100, 30)))[0] for each in panes] == [NAVY, GREEN, NAVY]
        await page.locator(":focus").get_by_role("link", name="Repair 1").press("Enter")
        assert "background" in await page.locator(":focus ins").inner_text()
        assert "flag.html:1" in await page.locator(":focus").inner_text()


async def test_a_reload_keeps_the_choices_until_there_is_a_new_attempt(engine):
    await measure_flag(engine, "green", "navy", repair=False)
    async with opened(engine, color_scheme="dark") as page:
        await page.locator("label", has_text="run 1").click()
        await page.locator("#theme").press("Enter")
        await page.reload()
        assert await colors(page.locator(".stage"), *SIDES) == [NAVY, GREEN]
        assert await colors(page.locator(".bar"), (2, 2)) == [WHITE]
        await measure_flag(engine, "white", repair=False)
        await write_review(engine)
        await page.reload()
        assert await colors(page.locator(".stage"), *SIDES) == [NAVY, WHITE]


async def test_on_a_phone_numbers_keep_apart_controls_stay_and_a_finger_scrolls(engine, workspace):
    fills, comp = ("#c00000", "#00a000", "#0000c0", "#a0a000", "#00a0a0"), Image.new("RGB", (1200, 6000), "white")
    for place, fill in enumerate(fills):
        comp.paste(fill, (40 + 40 * place, 40, 70 + 40 * place, 70))
    comp.save(workspace / "tall.png")
    chips = "".join(
        f"<div id=c{n} style='position: absolute; left: {40 + 40 * n}px; top: 40px; padding: 15px; background: {x}'>"
        "</div>"
        for n, x in enumerate(("#222", "#444", "#666", "#888", "#aaa"))
    )
    (workspace / "tall.html").write_text(f"<!doctype html><body style='margin: 0; height: 6000px'>{chips}")
    await comp_diff(engine, CompDiffRequest(comp="tall.png", target="tall.html", viewport="1200x800"))
    async with opened(engine, **PHONE) as page:
        # They are spread in the first frame.
        await page.wait_for_selector(".pin .number[style]")
        boxes = [await each.bounding_box() for each in await page.locator(".pin .number").all()]
        assert len(boxes) == 5
        assert all(abs(a["x"] - b["x"]) >= 20 or abs(a["y"] - b["y"]) >= 20 for a, b in combinations(boxes, 2))

        touch, slider = await page.context.new_cdp_session(page), page.get_by_role("slider")

        async def swipe(x, y, across, down):
            for step in range(11):
                point = {"x": x + across * step / 10, "y": y + down * step / 10}
                await touch.send(
                    "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
                )
            await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        await page.evaluate("scrollTo(0, 700)")
        handle = await page.locator(".handle").bounding_box()
        stage = await page.locator(".stage").bounding_box()
        await swipe(195, handle["y"] + 10, stage["width"] / 4, 0)
        assert await slider.input_value() == "75"
        await swipe(60, 650, 4, -250)
        await page.wait_for_function("() => scrollY > 800")
        assert await slider.input_value() == "75"
        assert 0 < (await slider.bounding_box())["y"] < 250


async def test_forces_checks_goals_and_the_brand_are_accessible_text(engine):
    folder = engine.workspace.root
    await measure_flag(engine, "navy", "green")
    await build_phase_status(engine, BuildPhaseRequest(action="start", comp="flag.png", target="flag.html"))
    await build_phase_status(engine, BuildPhaseRequest(action="advance", force=True, reason=MARKUP))
    write_site(folder / "site")
    await extract(engine, "site")
    write_site(folder / "site", ("styles.css", "--primary: #0f766e", "--primary: #c026d3"))
    await verify(engine, "site")
    await perception_step(engine, PerceptionStepRequest(target="site", goal=f"dark theme, {MARKUP}"))
    axe = (npm_install("axe-core@4.14.1").modules / "axe-core" / "axe.min.js").read_text("utf-8")
    async with opened(engine, **PHONE, permissions=["clipboard-read", "clipboard-write"]) as page:
        assert await page.locator("q").all_inner_texts() == [MARKUP, f"dark theme, {MARKUP}"]
        assert await page.locator(".checks li").count() == 9
        assert await page.evaluate("document.documentElement.scrollWidth") == 390
        phases = await page.locator("#phases").inner_text()
        assert ("The spec gate was forced" in phases, "No spec is saved." in phases) == (True, True)
        assert "spec_grid" not in await page.locator("main").text_content()

        tried = (await page.locator(".off-brand .edit").first.inner_text()).splitlines()
        assert tried == [":root", "--primary: #c026d3", "--primary: #0f766e", "site/styles.css:3"]
        primary = page.locator(".swatches li").first
        assert await colors(primary, (20, 20)) == [(15, 118, 110)]
        await primary.get_by_role("button").click()
        await page.get_by_text("Copied #0f766e").wait_for()
        assert await page.evaluate("navigator.clipboard.readText()") == "#0f766e"

        await page.evaluate(axe)
        await page.locator("details").evaluate_all("all => all.forEach((each) => each.open = true)")
        for scheme, width in (("light", 390), ("dark", 390), ("light", 1400), ("dark", 1400)):
            await page.emulate_media(color_scheme=scheme)
            await page.set_viewport_size({"width": width, "height": 900})
            found = await page.evaluate("axe.run()")
            assert "color-contrast" in [each["id"] for each in found["passes"]]
            grave = (each for each in found["violations"] if each["impact"] in ("serious", "critical"))
            assert [(each["id"], node["html"]) for each in grave for node in each["nodes"]] == []


async def test_a_png_with_bytes_after_its_end_is_shown(engine):
    folder = write_flag(engine.workspace.root)
    for name in ("flag.png", "upside-down.png"):
        (folder / name).write_bytes((folder / name).read_bytes() + b"left over")
    await comp_diff(engine, CompDiffRequest(**RIGHT | {"target": "upside-down.png"}))
    async with opened(engine) as page:
        assert await colors(page.locator(".stage"), *SIDES, (300, 250)) == [NAVY, WHITE, NAVY]


async def test_a_comp_that_changed_is_not_passed_off_as_the_one_measured(engine):
    folder = write_flag(engine.workspace.root)
    with pytest.raises(MakereadyError, match="nothing to review"):
        await write_review(engine)
    assert not (folder / ".makeready").exists()
    await comp_diff(engine, CompDiffRequest(**PICTURES))
    (folder / "upside-down.png").replace(folder / "flag.png")
    page = (await write_review(engine)).read_text("utf-8")
    assert ("<h1>Not done" in page, "changed or gone" in page, 'alt="The comp"' in page) == (True, True, False)
