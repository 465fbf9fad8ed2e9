"""A style goes into the widest rule that is right for all that it reaches, in every view."""

import re

import pytest

from makeready import ApplyChangesRequest, apply_changes
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport
from tests.judge.pages import SIZE
from tests.repair.test_exports import repairs_of
from tests.repair.test_views import PHONE

pytestmark = pytest.mark.anyio
CARD = '<div class="card {}"><h2>{}</h2><p>{} leaves from the north pier, and bicycles travel free</p></div>'
BOATS = [("light", "Night", "The Tern"), ("pale", "Morning", "Our Puffin"), ("white", "Noon", "A launch")]


def cards(css, room):
    markup = "".join(CARD.format(*each) for each in (*BOATS, ("dark", "Evening", "Every ferry")))
    return f"""<!doctype html><style>* {{ margin: 0 }} body {{ font: bold 20px/28px Arial; color: #fff }} {css}
.card {{ padding: {room}px 16px }} .light, .pale, .white {{ color: #000; background: #eee }}
.dark {{ background: #123 }}</style>{markup}"""


@pytest.mark.parametrize("room", [32, 72], ids=["the dark card is a little off", "it lies below the comp"])
async def test_no_rule_for_all_cards_darkens_the_text_of_the_dark_one(desk, room):
    design = cards("p { color: #556 } .dark p { color: #ccc }", room)
    assert await repairs_of(desk, cards("", room), design, session=f"cards-{room}")
    await apply_changes(desk.engine, ApplyChangesRequest(write=True, session=f"cards-{room}"))

    inks = await computed(desk, "p", "color")
    assert [max(each) < 128 for each in inks[:3]] == [True] * 3
    assert min(inks[3]) > 180


async def computed(desk, selector, name):
    """The written page's colors, as numbers."""
    async with desk.engine.render("page.html", Viewport(*SIZE), CaptureArguments()) as page:
        colors = await page.page.eval_on_selector_all(selector, f"all => all.map(x => getComputedStyle(x).{name})")
    return [[int(each) for each in re.findall(r"\d+", color)] for color in colors]


BUTTONS = """<!doctype html><meta name="viewport" content="width=device-width"><style>
body {{ margin: 24px; font: 20px/28px Arial }}
.button {{ display: block; margin-bottom: 16px; padding: 12px; color: #fff; {} }}
.book {{ background: {} }}
.call {{ display: none; background: #14532d }}
@media (min-width: 700px) {{ .call {{ display: block }} }}
</style><p>Boats leave on the hour</p><a class="button book">Book a crossing today</a>
<a class="button call">Call the harbour office</a>"""


async def views_of(desk, page, desktop, phone):
    views = [{"comp": await desk.comp(phone, "export", PHONE), "viewport": "390x600"}]
    return await repairs_of(desk, page, desktop, other_views=views)


async def test_a_weight_that_two_variants_lack_goes_into_their_rule_though_a_phone_shows_one(desk):
    design = BUTTONS.format("font-weight: 700", "#1d4ed8")
    assert await views_of(desk, BUTTONS.format("", "#1d4ed8"), design, design) == {(".button", "font-weight", "700")}


async def test_a_fill_that_one_export_shows_a_little_otherwise_gets_no_breakpoint(desk):
    page = BUTTONS.format("", "#1d4ed8")
    assert await views_of(desk, page, page, BUTTONS.format("", "#2a58cc")) == set()


async def test_a_fill_that_is_plainly_another_on_a_phone_gets_one(desk):
    page = BUTTONS.format("", "#1d4ed8")
    assert {name for _, name, _ in await views_of(desk, page, page, BUTTONS.format("", "#9a3412"))} == {
        "background-color"
    }


async def test_a_fill_that_a_hover_changes_a_little_gets_its_rule(desk):
    page = BUTTONS.format("", "#1d4ed8")
    views = [{"comp": await desk.comp(BUTTONS.format("", "#2a58cc"), "export"), "steps": ["hover .book"]}]
    assert [each[:2] for each in await repairs_of(desk, page, page, other_views=views)] == [
        (".book:hover", "background-color")
    ]


async def test_faded_text_on_a_translucent_panel_gets_another_alpha(desk):
    design, page = (
        f"""<!doctype html><style>body {{ margin: 40px; font: bold 32px/48px Arial; background: #102030 }}
main {{ padding: 32px; background: rgb(255 255 255 / 0.1) }} h1 {{ font: inherit; color: rgb(250 200 80 / {alpha}) }}
</style><main><h1>The night boat is moored</h1></main>"""
        for alpha in (0.5, 0.9)
    )
    assert await repairs_of(desk, page, design) == {("h1", "color", "rgb(250 200 80 / 0.5)")}
