import pytest

from makeready.browser.consent import show_consent_banners
from makeready.browser.still import take_still
from tests.browser.pages import GREEN, RED, TURN_GREEN, WHITE, color_at, html

pytestmark = pytest.mark.anyio
BAR = "position: fixed; inset: auto 0 0; width: 400px; height: 100px; border: 0; background: red"
ASKS = "We use cookies to improve your visit. <button onclick='fetch(`/accepted`)'>Accept all</button>"


@pytest.mark.parametrize(
    "banner",
    [
        f'<div style="{BAR}">Wir verwenden Cookies. <a href=#>Alle akzeptieren</a></div>',
        f'<div><template shadowrootmode=closed><div style="{BAR}">{ASKS}</div></template></div>',
        f'<iframe style="{BAR}" src="OTHER"></iframe>',
    ],
    ids=["german", "closed shadow root", "cross-origin frame"],
)
async def test_a_banner_is_hidden_and_can_be_shown_again(opened, site, banner):
    other = site({"/": html(ASKS)}).replace("127.0.0.1", "localhost")
    async with opened(site({"/": html(banner.replace("OTHER", other))})) as page:
        hidden = await take_still(page)
        await show_consent_banners(page, True)
        shown = await take_still(page)
    assert (color_at(hidden, y=290), color_at(shown, y=290)) == (WHITE, RED)


async def test_hiding_clears_backdrop_blur_and_scroll_lock_and_answers_nothing(shoot, site):
    answers = []
    body = f"""<main style="filter: blur(8px); height: 900px; background: green">Page</main>
        <div style="position: fixed; inset: 0; background: #0008"></div><div style="{BAR}">{ASKS}</div>"""
    page = html(body, "body { overflow: hidden; position: fixed; width: 100% }")
    still, _ = await shoot(site({"/": page, "/accepted": answers.append}), 900)
    assert {color_at(still, 399, y) for y in (0, 290, 899)} == {GREEN}
    assert answers == []


async def test_steps_work_behind_a_hidden_modal_dialog(shoot, site):
    body = f"""<button id=go onclick="{TURN_GREEN}">Go</button>
        <dialog id=ask onclose="go.remove()">{ASKS}</dialog><script>ask.showModal()</script>"""
    still, _ = await shoot(site({"/": html(body)}), steps=["click #go"])
    assert color_at(still) == GREEN


async def test_a_banner_that_comes_with_the_awaited_element_is_hidden(shoot, site):
    script = (
        f'setTimeout(() => document.body.innerHTML = `<p>App</p><div style="{BAR}">We use cookies <a>OK</a>`, 1000)'
    )
    still, _ = await shoot(site({"/": html(f"<script>{script}</script>")}), wait_for="p")
    assert color_at(still, y=290) == WHITE


async def test_recipes_promotions_and_policies_are_not_banners(opened, site):
    floating = [
        "Use code SWEET for 20% off all cookies <button>Got it</button>",
        "Fresh cookies for the holidays <button>Dismiss</button>",
        "Chewy oat cookies are ready in 20 minutes <button>OK</button>",
        "We use cookies, and this bar has nothing to press.",
        "<nav><a href=#>Cookie policy</a> <a href=#>Manage account</a></nav>",
    ]
    body = "".join(f'<div style="{BAR}">{each}</div>' for each in floating) + f"<article>{ASKS}</article>"
    async with opened(site({"/": html(body)})) as page:
        assert page.hidden_banners == []
