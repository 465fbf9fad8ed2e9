"""Differences that the user accepts or rejects, and texts that two comps word differently."""

import pytest

from makeready import CompDiffRequest, comp_diff
from makeready.errors import MakereadyError
from makeready.store.offers import last_offer
from makeready.store.session import Session
from tests.support.clients import call
from tests.support.pictures import picture_of
from tests.support.reviews import opened, tiles

pytestmark = pytest.mark.anyio
PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><style>
body { margin: 24px; font: 20px Arial } h1 { font-size: 32px }
a { display: inline-block; padding: 12px 20px; color: #fff; background: #1d4ed8 }
</style><h1>Fresh cider daily</h1><p>Pressed on the hill</p><a>Order a crate</a>"""
ARGUMENTS = {"comp": "comp.png", "target": "index.html", "viewport": "600x300"}
REASON = "The <b>brand</b> color has changed"


@pytest.fixture
async def diff(engine, workspace):
    (await picture_of(engine, PAGE, size=(600, 300))).save(workspace / "comp.png")

    async def measure(button="#b91c1c", **more):
        (workspace / "index.html").write_text(PAGE.replace("#1d4ed8", button))
        return await comp_diff(engine, CompDiffRequest(**ARGUMENTS | {"repair": False} | more))

    return measure


async def test_an_accepted_difference_is_listed_apart_until_it_is_reopened(diff, workspace, connect):
    [red] = (await diff()).differences
    async with connect(workspace) as client:
        await call(client, "comp_diff", **ARGUMENTS, accept=[red.id], reason=REASON)
        later = await client.call_tool("comp_diff", ARGUMENTS)
        reopened = await call(client, "comp_diff", **ARGUMENTS, reopen=[red.id], repair=False)
        unreasoned = await client.call_tool("comp_diff", ARGUMENTS | {"accept": [red.id]})
    result = later.structured_content
    assert (result["done"], result["differences"], result["repairs"]) == (True, [], [])
    assert [(x["id"], x["page"], x["reason"]) for x in result["accepted"]] == [(red.id, "#b91c1c", REASON)]
    assert red.id in later.content[0].text and REASON in later.content[0].text
    assert (reopened["done"], reopened.get("accepted"), reopened["differences"][0]["id"]) == (False, None, red.id)
    assert unreasoned.is_error and "`reason`" in unreasoned.content[0].text


async def test_an_acceptance_covers_only_the_value_that_was_seen(diff):
    [red] = (await diff()).differences
    accepting = {"accept": [red.id], "reason": REASON}
    assert (await diff(**accepting)).done
    green = await diff("#15803d")
    assert (green.done, green.accepted, green.differences[0].page) == (False, None, "#15803d")
    assert any("lapsed" in each and red.id in each for each in green.notes)
    # Green was the last that the caller saw.
    assert not (await diff("#a16207", **accepting)).done


async def test_a_rejected_difference_counts_and_gets_no_repair(diff, engine):
    first = await diff(repair=True, tolerance="strict")
    assert [each.proposed for each in first.repairs] == ["#1d4ed8"]
    name, session = first.differences[0].id, Session(engine.workspace, "default")
    assert last_offer(session).arguments["tolerance"] == "strict"
    await diff(reject=[name])
    assert last_offer(session).placements == []
    later = await diff(repair=True)
    assert (later.done, later.repairs, later.patch_css) == (False, [], "")
    assert [each.id for each in later.differences] == [each.id for each in later.rejected] == [name]
    assert (await diff(repair=True, reopen=[name])).repairs


async def test_an_unknown_id_is_refused_and_nothing_is_stored(diff):
    [red] = (await diff()).differences
    for wrong in ({"accept": [red.id, "1"], "reason": REASON}, {"reject": ["1"]}, {"reopen": ["1"]}):
        with pytest.raises(MakereadyError, match=f"{next(iter(wrong))}: .*'1'"):
            await diff(**wrong)
    assert (await diff()).accepted is None


async def test_the_review_shows_an_acceptance_and_its_end(diff, engine):
    [red] = (await diff()).differences
    await diff(accept=[red.id], reason=REASON)
    async with opened(engine) as page:
        assert (await tiles(page))[0][3].lower() == "done"
        assert REASON in await page.locator("#decisions").inner_text()
    await diff(target="comp.png", reopen=[red.id])
    async with opened(engine) as page:
        assert sorted(each[3].lower() for each in await tiles(page)) == ["done", "not done"]


@pytest.mark.parametrize(("words", "wrong"), [("Order a crate", 0), ("Order a barrel", 0), ("Order a bottle", 2)])
async def test_a_page_may_follow_either_of_two_comps_that_disagree(diff, engine, workspace, words, wrong):
    (await picture_of(engine, PAGE.replace("crate", "barrel"), size=(390, 600))).save(workspace / "phone.png")
    (workspace / "other.html").write_text(PAGE.replace("Order a crate", words))
    phone = {"comp": "phone.png", "viewport": "390x600"}
    result = await diff(target="other.html", other_views=[phone], repair=not wrong)
    notes = [each for each in result.notes if "word" in each and "crate" in each and "barrel" in each]
    assert [each.kind for each in result.differences] == ["words"] * wrong
    assert (result.done, len(notes), result.repairs) == (not wrong, 0 if wrong else 1, [])
