import re
import time

import anyio
import numpy as np
import pytest

from makeready import MakereadyError
from makeready.browser import capture, settle
from tests.browser.pages import GREEN, RED, TURN_GREEN, color_at, hang, html

pytestmark = pytest.mark.anyio


async def test_late_data_is_waited_for_and_a_stream_is_not(shoot, site):
    def stream(request):
        request.send_response(200)
        request.send_header("Content-Type", "text/event-stream")
        request.end_headers()
        request.hang()

    def slow(request):
        time.sleep(0.3)
        request.answer("{}")

    script = f"new EventSource('/live'); fetch('/live'); setTimeout(() => fetch('/data').then(() => {TURN_GREEN}), 200)"
    still, notes = await shoot(site({"/": html(f"<script>{script}</script>"), "/live": stream, "/data": slow}))
    assert (color_at(still), notes) == (GREEN, "")


async def test_a_stalled_font_is_named_and_its_text_is_drawn_in_the_fallback(shoot, site, impatient):
    face = "@font-face { font-family: Late; src: url(/late.woff2); font-display: block }"
    style = "h1 { font-family: Late, sans-serif }"
    origin = site({"/": html("<h1>Words</h1>", face + style), "/plain": html("<h1>Words</h1>"), "/late.woff2": hang})
    still, notes = await shoot(origin)
    assert "late.woff2" in notes
    assert np.array_equal(still.pixels, (await shoot(f"{origin}/plain"))[0].pixels)


async def test_a_stalled_stylesheet_or_image_is_named_and_the_rest_is_drawn(shoot, site, impatient):
    page = "<link rel=stylesheet href=/late.css>" + html("<img src=/late.png>", "body { background: green }")
    still, notes = await shoot(site({"/": page, "/late.css": hang, "/late.png": hang}))
    assert color_at(still) == GREEN
    assert "late.css" in notes


async def test_a_long_poll_is_left_open(shoot, site, impatient):
    script = f"{TURN_GREEN}; fetch('/poll?key=hush').catch(() => document.body.style.background = 'red')"
    still, notes = await shoot(site({"/": html(f"<script>{script}</script>"), "/poll": hang}))
    assert color_at(still) == GREEN
    assert "/poll" in notes
    assert "hush" not in notes


async def test_a_redirect_by_script_is_followed(shoot, site):
    first = html("<script>fetch('/poll'); setTimeout(() => location = '/next', 150)</script>")
    still, notes = await shoot(site({"/": first, "/poll": hang, "/next": html(css="body { background: green }")}))
    assert (color_at(still), notes) == (GREEN, "")


async def test_dialogs_and_popups_do_not_block(shoot, site):
    page = html(f"<script>alert('hi'); confirm('sure?'); open('/other'); {TURN_GREEN}</script>")
    still, _ = await shoot(site({"/": page, "/other": html()}))
    assert color_at(still) == GREEN


async def test_failed_files_and_thrown_errors_are_noted(shoot, site):
    page = html("<img src=/gone.png><script>null.mount()</script>", "body { background: red }")
    still, notes = await shoot(site({"/": page}))
    assert color_at(still) == RED
    assert "gone.png" in notes
    assert "TypeError" in notes


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (hang, "server has not answered"),
        (html("<script src=/stuck.js></script>"), "still waiting for .*stuck.js"),
        (html("<script>for (;;);</script>"), "script never returns"),
        (html("<script>setTimeout(() => { for (;;); }, 30)</script>"), "script that never returns"),
        (html("<script>setTimeout(() => location.reload(), 20)</script>"), "keeps navigating"),
    ],
    ids=["no answer", "blocking script", "loop while loading", "loop after loading", "reloads for ever"],
)
async def test_a_page_that_hangs_is_an_error_that_names_the_cause(shoot, site, impatient, monkeypatch, page, cause):
    if "setTimeout" not in str(page):
        monkeypatch.setattr(capture, "LOAD_SECONDS", 1.5)
    if "reload" not in str(page):
        monkeypatch.setattr(settle, "STUCK_SECONDS", 0.5)
    with pytest.raises(MakereadyError, match=cause):
        await shoot(site({"/": page, "/stuck.js": hang}))


async def test_a_canvas_that_draws_itself_in_is_waited_for(shoot, site):
    script = """
        const pen = document.querySelector('canvas').getContext('2d'), start = performance.now();
        (function draw() {
          const done = performance.now() - start > 600;
          pen.fillStyle = done ? 'green' : 'red';
          pen.fillRect(0, 0, 400, 300);
          if (!done) requestAnimationFrame(draw);
        })();
    """
    still, notes = await shoot(site({"/": html(f"<canvas width=400 height=300></canvas><script>{script}</script>")}))
    assert (color_at(still), notes) == (GREEN, "")


async def test_svg_animations_are_shown_at_their_end(shoot, site):
    fade = "<animate attributeName='fill' from='red' to='green' dur='20s' fill='freeze'/>"
    still, _ = await shoot(
        site({"/": html(f"<svg width=400 height=300><rect width=400 height=300 fill=red>{fade}</rect></svg>")})
    )
    assert color_at(still) == GREEN


async def test_slow_styles_are_waited_for_and_not_taken_for_a_script(shoot, site, impatient, monkeypatch):
    # Each of these rules is tried on each element, which takes the browser seconds and runs no script.
    rules = "".join(f":not(.a{number}) ~ * [b{number}] :not(i) {{ color: red }}" for number in range(3000))
    page = html("<link rel=stylesheet href=/slow.css>" + "<p><b>.</b></p>" * 1500, "body { background: green }")
    monkeypatch.setattr(settle, "STUCK_SECONDS", 0.1)
    still, _ = await shoot(site({"/": page, "/slow.css": rules}))
    assert color_at(still) == GREEN


async def test_a_huge_stylesheet_is_named_when_the_page_stops_answering(opened, site):
    routes = {"/": html("<link rel=stylesheet href=/all.css>"), "/all.css": "/*" + " " * 4_000_000 + "*/"}
    async with opened(site(routes)) as page:
        assert re.search(r"busy with the 4 MB stylesheet .*all\.css", str(await page.unresponsive()))


async def test_changes_that_no_timer_announces_are_waited_for(shoot, site):
    script = """const { port1, port2 } = new MessageChannel();
        const end = performance.now() + 400;
        port1.onmessage = () => {
            document.body.dataset.at = performance.now();
            if (performance.now() < end) port2.postMessage(0);
            else document.body.style.background = "green";
        };
        port2.postMessage(0)"""
    still, _ = await shoot(site({"/": html(f"<p></p><script>{script}</script>")}))
    assert color_at(still) == GREEN


async def test_a_request_that_begins_while_the_timers_are_counted_is_waited_for(shoot, site, monkeypatch):
    count_timers = settle.clock

    async def count_late(page, action):
        await anyio.sleep(0.8)
        return await count_timers(page, action)

    def slow(request):
        time.sleep(1.5)
        request.answer("{}")

    monkeypatch.setattr(settle, "clock", count_late)
    script = f"onload = () => setTimeout(() => fetch('/data').then(() => {TURN_GREEN}), 600)"
    still, notes = await shoot(site({"/": html(f"<script>{script}</script>"), "/data": slow}))
    assert (color_at(still), notes) == (GREEN, "")


async def test_a_page_that_leaves_just_as_it_is_found_at_rest_is_followed(shoot, site, monkeypatch):
    origin = site({"/": "<p>Redirecting</p>", "/next": "<body style='background: green'>"})
    clock = settle.clock

    async def clock_after_leaving(page, action):
        if page.page.url == f"{origin}/":
            await page.page.goto(f"{origin}/next")
        return await clock(page, action)

    monkeypatch.setattr(settle, "clock", clock_after_leaving)
    still, _ = await shoot(f"{origin}/")

    assert color_at(still) == GREEN
