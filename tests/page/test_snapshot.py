"""One walk over a page, saved and replayed."""

import pytest

from makeready.models.base import CaptureArguments
from makeready.models.geometry import Box, Viewport
from makeready.page.recording import matching, take_markup, take_snapshot
from makeready.page.snapshot import Looking, Snapshot
from makeready.perception.view import elements_of

pytestmark = pytest.mark.anyio

PAGE = """<!doctype html><body style="margin: 0">
<div class="card" style="margin: 20px; width: 200px; height: 60px; background: #102030; padding: 5px">Two words</div>
<p style="display: none">Gone</p><p style="opacity: 0">Faded</p>
<span><template shadowrootmode="open"><b>Inside <slot></slot></b></template>slotted</span>"""


async def test_a_saved_snapshot_replays_as_the_page_that_it_saw(engine, workspace):
    (workspace / "index.html").write_text(PAGE)
    async with engine.render("index.html", Viewport(400, 300), CaptureArguments()) as page:
        saved = (await take_snapshot(page, None, ["padding-left"], looking=Looking(selectors=[".card"]))).to_json()
    snapshot = Snapshot.from_json(saved)
    assert [word.text for word in snapshot.words] == ["Two", "words", "Inside", "slotted"]
    card = snapshot.nodes[snapshot.words[0].node]
    assert (card.box, card.fill) == (Box(x=20, y=20, width=210, height=70), (16, 32, 48, 1))
    assert card.styles == {"padding-left": "5px"}
    seen = elements_of(snapshot)
    assert [each.text for each in seen if each.selected] == ["Two words"]
    assert "Faded" not in seen[0].words and "Inside" in seen[0].words
    assert snapshot.to_json() == saved


async def test_markup_has_what_is_not_drawn_and_gives_it_no_id(engine, workspace):
    (workspace / "index.html").write_text(PAGE)
    async with engine.render("index.html", Viewport(400, 300), CaptureArguments()) as page:
        await take_snapshot(page, None)
        snapshot = Snapshot.from_json((await take_markup(page, 300)).to_json())
        assert await matching(page, "p[style*=none]") == []
    worded = [(each.words, each.seen, each.in_shadow) for each in snapshot.markup if each.words]
    assert worded == [
        ("Two words", True, False),
        ("Gone", False, False),
        ("Faded", False, False),
        ("slotted", True, False),
        ("Inside", True, True),
    ]
    assert snapshot.rem == 16


async def test_an_element_has_one_id_in_views_that_hide_other_elements(engine, workspace):
    hiding = "<style>@media (max-width: 500px) { nav { display: none } }</style>"
    (workspace / "index.html").write_text(f"<!doctype html>{hiding}<nav><a>Boats</a><a>Fares</a></nav><h1>Ferry</h1>")
    ids = []
    for width in (800, 400):
        async with engine.render("index.html", Viewport(width, 300), CaptureArguments()) as page:
            ids += [each.id for each in (await take_snapshot(page, None)).nodes.values() if each.tag == "h1"]
    assert ids == [ids[0]] * 2
