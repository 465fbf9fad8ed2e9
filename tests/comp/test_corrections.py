"""A widely tracked wordmark that OCR misreads, in every tool."""

import json

import pytest

from makeready import CompDiffRequest, MakereadyError, comp_diff
from makeready.calls.build_phase_status import build_phase_status
from makeready.calls.review import write_review
from makeready.calls.spec_grid import spec_grid
from makeready.comp.corrections import correction_of
from makeready.comp.load import open_comp
from makeready.comp.reading import read_comp
from makeready.models.geometry import Box
from makeready.models.phases import BuildPhaseRequest
from makeready.models.reading import Word
from makeready.models.spec import SpecGridRequest
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
VIEWPORT = "640x240"
PAGE = """<!doctype html><meta charset="utf-8"><body style="margin: 40px; font: 20px Arial; color: #433; background: #e9e2d4">
<div style="font-size: 22px; letter-spacing: .7em">%s</div><p style="margin-top: 70px">Linen for 96 quiet rooms</p>"""  # noqa: E501


@pytest.fixture
async def misread(engine, workspace):
    """The comp has A's without bars, and its stored reading has lost them and the V. Returns the comp."""
    (await picture_of(engine, PAGE % "LEV\u039bNZ\u039b", size=(640, 240))).save(workspace / "comp.webp", quality=85)
    (workspace / "index.html").write_text(PAGE % "LEVANZA")
    comp = await open_comp(engine, "comp.webp", VIEWPORT)
    reading = await read_comp(engine.workspace, comp)
    mark, rest = ([x for x in reading.lines if (x.box.y < 80) == is_mark] for is_mark in (True, False))
    # The Z ends at 204 px, and the last A at 234.
    box = Box.from_edges(mark[0].box.x, mark[0].box.y, 206, mark[0].box.bottom)
    word = Word(text="LENZ", box=box, color=mark[0].color, cuts=[box.x, 62, 120, 183, 206], confidence=0.995)
    reading.lines = [mark[0].model_copy(update={"words": [word], "box": box}), *rest]
    [cached] = workspace.glob(".makeready/.cache/*.json")
    cached.write_text(json.dumps(json.loads(cached.read_text()) | reading.model_dump(mode="json")))
    return comp


async def test_only_what_the_ink_bears_out_is_accepted_and_it_is_kept_with_the_comp(engine, misread):
    mark, line = (await read_comp(engine.workspace, misread)).lines
    wrong = ["LEVONZO", "LAVENZA", "LEVANZAS", "LEVANTA", "LENS"]
    assert [each for each in wrong if correction_of(misread, [mark], each)] == []
    assert [
        x for x in ("Linen for 98 quiet rooms", "Linen for 96 quaint rooms") if correction_of(misread, [line], x)
    ] == []

    def asking(text):
        return SpecGridRequest(comp="comp.webp", viewport=VIEWPORT, regions=[{"id": "lenz", "text": text}], save=True)

    with pytest.raises(MakereadyError, match="its ink does not bear yours out"):
        await spec_grid(engine, asking("LEVONZO"))
    saved = await spec_grid(engine, asking("LEVANZA"))
    assert saved.saved and "chrome" not in saved.counts and any("LEVANZA" in each for each in saved.notes)
    other = await spec_grid(engine, SpecGridRequest(comp="comp.webp", viewport=VIEWPORT, session="other"))
    assert other.spec[0].split()[0] == "levanza"


async def test_the_hero_gate_takes_the_pages_own_words_where_the_ink_says_them(engine, workspace, misread):
    async def act(action="advance", **arguments):
        return await build_phase_status(engine, BuildPhaseRequest(action=action, **arguments))

    await act("start", comp="comp.webp", viewport=VIEWPORT, target="index.html")
    await spec_grid(engine, SpecGridRequest(save=True))
    assert [(await act()).phase for _ in range(2)] == ["plates", "hero"]
    (workspace / "index.html").write_text(PAGE % "LEVONZO")
    assert "LENZ" in (await act()).blockers[0]
    (workspace / "index.html").write_text(PAGE % "LEVANZA")
    assert (await act()).phase == "sections"
    assert "<q>LENZ</q> is <q>LEVANZA</q>" in (await write_review(engine)).read_text("utf-8")


async def test_comp_diff_calls_no_word_wrong_that_the_ink_says(engine, misread):
    result = await comp_diff(engine, CompDiffRequest(comp="comp.webp", viewport=VIEWPORT, target="index.html"))
    assert [each for each in result.differences if each.kind in ("words", "missing", "invented")] == []
    assert any('"LEVANZA"' in each for each in result.notes)
