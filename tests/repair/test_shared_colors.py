"""A color that suits the light cards is not written where it also reaches the dark one."""

import pytest

from tests.repair.test_exports import repairs_of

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
    selectors = [selector for selector, *_ in await repairs_of(desk, cards("", room), design)]

    assert selectors
    assert all(any(name in each for name in (".light", ".pale", ".white", ".dark")) for each in selectors), selectors
