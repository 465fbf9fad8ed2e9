import json

import pytest

from makeready.browser.page import MODULES
from makeready.browser.still import take_still
from tests.browser.pages import GREEN, color_at, html

pytestmark = pytest.mark.anyio


async def test_css_is_applied_under_a_strict_content_security_policy(opened, site):
    policy = {"Content-Security-Policy": "default-src 'none'; require-trusted-types-for 'script'"}
    async with opened(site({"/": lambda request: request.answer("<p>Hi", headers=policy)})) as page:
        await page.set_css("body { background: green }")
        assert color_at(await take_still(page)) == GREEN


async def test_closed_shadow_roots_are_seen_however_they_were_made(opened, site):
    body = """<div><template shadowrootmode=closed>
        <p><template shadowrootmode=closed><b></b></template></template></div>
        <div id=late></div><script>late.attachShadow({ mode: "closed" }).innerHTML = "<i></i>"</script>
        <iframe srcdoc="<div><template shadowrootmode=closed><u></u></template></div>"></iframe>"""
    async with opened(site({"/": html(body)})) as page:
        found = f"{MODULES}['lib/dom'].elements(document.body)"
        tags = await page.evaluate(f"[...{found}].map((each) => each.localName).join(' ')")
    assert tags["value"] == "div p b div i script iframe"


async def test_a_page_that_redefines_built_ins_is_still_measured(shoot, site):
    script = "JSON.stringify = document.querySelectorAll = Element.prototype.getBoundingClientRect = null"
    body = f"<form style='height: 50px; margin: 0'><input name=id><input name=matches></form><script>{script}</script>"
    still, _ = await shoot(site({"/": html(body)}), ignore=["form"])
    assert [(box.width, box.height) for box in still.masks] == [(400, 50)]


async def test_an_svg_document_is_measured(shoot, site):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg"><rect width="400" height="300" fill="green"/></svg>'
    still, _ = await shoot(site({"/art.svg": drawing}) + "/art.svg")
    assert color_at(still) == GREEN


async def test_half_an_emoji_is_replaced_in_an_answer_and_what_only_looks_like_one_is_not(opened, site):
    texts = r"['a\ud83d', '\ude00b', '\ud83d\ude00', '\\ud83d', '\\\ud83d']"
    async with opened(site({"/": html("<p>Hi")})) as page:
        answer = await page.evaluate(f"{MODULES}['lib/answer'].asJson({texts})")
    assert json.loads(answer["value"]) == ["a\ufffd", "\ufffdb", "\U0001f600", "\\ud83d", "\\\ufffd"]
