"""State of format 1 opens whole. The fixtures are real workspaces: never regenerate or edit them."""

import json
import shutil
from pathlib import Path

import pytest

from makeready.models.apply_changes import Journal
from makeready.models.brand import Brand
from makeready.models.comp_diff import CompDiffResult, DiffHistory
from makeready.models.goal import Goal
from makeready.models.measured import Measured
from makeready.models.offers import Offer
from makeready.models.perception_step import (
    ConvergenceHistory,
    Loop,
    Patterns,
    PerceptionStepResult,
    VerifiedComponents,
)
from makeready.models.phases import BuildState
from makeready.models.plates import PlateRecords
from makeready.models.reading import Corrections
from makeready.models.spec import Spec
from makeready.models.verification import VerificationHistory, VerificationReport
from makeready.store.files import read_document
from tests.support.clients import call

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1"
# Written by commit d1c30a5, with what the first lacks: two views, a force, a waiver, corrections and an unsaved spec.
# Its review page and region crops, which no tool reads back, are left out.
RELEASED = FIXTURE.with_name("format-1-d1c30a5")
MODELS = {
    ".corrections/*.json": Corrections,
    "measured.json": Measured,
    "spec/draft.json": Spec,
    "brand/brand.json": Brand,
    "build/state.json": BuildState,
    "changes/offer.json": Offer,
    "changes/undo/journal.json": Journal,
    "diff/history.json": DiffHistory,
    "diff/*/report.json": CompDiffResult,
    "goal.json": Goal,
    "iterations.json": Loop,
    "perception/history.json": ConvergenceHistory,
    "perception/patterns.json": Patterns,
    "perception/steps/*/report.json": PerceptionStepResult,
    "perception/verified.json": VerifiedComponents,
    "plates/plates.json": PlateRecords,
    "spec/spec.json": Spec,
    "verify/history-*.json": VerificationHistory,
    "verify/*/report.json": VerificationReport,
}


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*path, key))
    else:
        yield path, value


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FIXTURE, tmp_path / "moved workspace")


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "released")


def test_every_value_of_every_document_is_read(stored, released):
    files = [
        x for root in (stored, released) for x in root.rglob("*.json") if x.parent.name not in ("exports", ".cache")
    ]
    for file in files:
        [model] = [model for pattern, model in MODELS.items() if file.match(pattern)]
        read = dict(leaves(read_document(file, model).model_dump(mode="json"))) | {("format",): 1}
        assert dict(leaves(json.loads(file.read_bytes()))).items() <= read.items(), file
    assert all(any(file.match(pattern) for file in files) for pattern in MODELS)


@pytest.mark.anyio
async def test_each_tool_goes_on_where_it_stood(stored, connect):
    page = {"target": "index.html", "viewport": "360x320"}
    async with connect(stored) as client:
        build = await call(client, "build_phase_status")
        assert (build["phase"], [each["state"] for each in build["phases"][:3]]) == ("sections", ["passed"] * 3)
        label = await call(client, "inspect_evidence", name="verify/latest/report", field="label")
        assert label["value"] == "small heading"
        assert (await call(client, "apply_changes", undo=True))["status"] == "undone"
        assert "font-size: 26px" in (stored / "styles.css").read_text()
        diff = await call(client, "comp_diff", comp="comp.png", repair=False, **page)
        assert (diff["run"], "since_last" in diff) == (2, True)
        assert (await call(client, "verify_target", **page))["iteration"] == 2
        assert (await call(client, "perception_step", **page))["iteration"] == 2
    assert list(stored.rglob("*.damaged-*")) == []


@pytest.mark.anyio
async def test_a_stored_spec_gets_a_draft_and_stays_as_it_is(stored, connect):
    [file] = stored.glob(".makeready/*/spec/spec.json")
    before = file.read_bytes()
    async with connect(stored) as client:
        result = await call(client, "spec_grid", session=file.parents[1].name)
    assert (result["saved"], result["refusals"], file.read_bytes()) == (True, [], before)
    assert result["draft"]["words_in_place"] == result["draft"]["words"] > 0


@pytest.mark.anyio
async def test_each_tool_goes_on_where_the_release_left_it(released, connect):
    page = {"target": "index.html", "viewport": "480x240"}
    async with connect(released) as client:
        build = await call(client, "build_phase_status")
        assert [each["reason"] for each in build["forces"]] == ["Phones come later"]
        assert (await call(client, "apply_changes", write=True))["status"] == "written"
        assert "font-size: 32px" in (released / "styles.css").read_text()
        diff = await call(client, "comp_diff", comp="comp.png", other_views=[{"comp": "phone.png"}], **page)
        assert (diff["run"], diff["done"], "since_last" in diff) == (2, True, True)
        spec = await call(client, "spec_grid")
        assert (spec["saved"], any(each.startswith("harbor text") for each in spec["spec"])) == (False, True)
        assert (await call(client, "verify_target", **page))["iteration"] == 2
        step = await call(client, "perception_step", **page)
        assert (step["iteration"], step["waived"]) == (2, ["calm"])
        [review] = (await client.read_resource("ui://makeready/review/default")).contents
        assert "Phones come later" in review.text
    assert list(released.rglob("*.damaged-*")) == []
