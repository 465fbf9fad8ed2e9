import json

import pytest

from makeready import MakereadyError
from makeready.calls.inspect_evidence import inspect_evidence
from makeready.models.evidence import InspectEvidenceRequest

pytestmark = pytest.mark.anyio
REGIONS = [{"id": f"region-{number}", "words": "é" * 200} for number in range(60)]


@pytest.fixture
def inspect(engine, workspace):
    files = {
        "default/spec/spec.json": json.dumps({"regions": REGIONS, "sizes": {"1.5x": 0}, "long": "x" * 9000}),
        "default/diff/0001/report.json": '{"run": 1}',
        "default/diff/0012/report.json": '{"run": 12}',
        "default/diff/broken.json": "{",
        "default/changes/offer.json": "{}",
        "default/.lock": "",
        "my shop/brand/exports/tokens.css": ":root {}",
        ".cache/reading.json": "{}",
        "../private.json": "{}",
    }
    for name, text in files.items():
        (path := workspace / ".makeready" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (workspace / ".makeready/default/link.json").symlink_to(workspace / "private.json")
    return lambda **arguments: inspect_evidence(engine, InspectEvidenceRequest(**arguments))


async def test_lists_sessions_and_the_latest_files(inspect):
    result = await inspect()
    assert result.sessions == ["default", "my shop"]
    assert result.entries == ["diff/0012/report.json", "diff/broken.json", "spec/spec.json"]
    assert (await inspect(name="diff")).entries == ["diff/0001/", "diff/0012/", "diff/broken.json"]


async def test_an_empty_workspace_stays_empty(engine, workspace):
    assert (await inspect_evidence(engine, InspectEvidenceRequest())).sessions == []
    assert not list(workspace.iterdir())


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("diff/latest/report", "run", 12),
        ("diff/1/report.json", "run", 1),
        (".makeready/default/diff/0001/report.json", "run", 1),
        ("spec", "regions[-1].id", "region-59"),
        ("spec", "regions.region-7.id", "region-7"),
        ("spec", "sizes.1.5x", 0),
    ],
)
async def test_reads_a_field(inspect, name, field, value):
    assert (await inspect(name=name, field=field)).value == value


async def test_a_large_document_is_folded_and_its_pages_add_up(inspect):
    whole = await inspect(name="spec")
    assert (whole.folded, whole.value["sizes"]) == (["regions", "long"], {"1.5x": 0})
    for field, due in (("regions", REGIONS), ("long", "x" * 9000)):
        pages = [await inspect(name="spec", field=field)]
        while pages[-1].next_offset:
            pages.append(await inspect(name="spec", field=field, offset=pages[-1].next_offset))
        assert [each for page in pages for each in page.value] == list(due)
        assert max(len(page.model_dump_json()) for page in pages) < 6000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "../my shop/brand/exports/tokens.css"}, "has no"),
        ({"name": "../../private.json"}, "has no"),
        ({"name": "link.json"}, "has no"),
        ({"name": "changes/offer.json"}, "has no"),
        ({"name": ".lock"}, "has no"),
        ({"session": "gone"}, "The sessions are: default, my shop"),
        ({"name": "spec", "field": "region"}, "The fields there are regions, sizes, long"),
        ({"name": "spec", "field": "regions.60"}, "has 60 items"),
        ({"name": "spec", "field": "regions", "offset": 60}, "past the end"),
        ({"name": "diff/broken"}, "is damaged"),
        ({"name": "diff", "field": "run"}, "JSON document"),
    ],
)
async def test_refusals_name_the_cause_and_change_nothing(inspect, workspace, arguments, message):
    before = sorted(workspace.rglob("*"))
    with pytest.raises(MakereadyError, match=message):
        await inspect(**arguments)
    assert sorted(workspace.rglob("*")) == before
