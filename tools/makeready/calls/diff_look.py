"""One look at a comp_diff's target: judge each view, settle what the user has decided, and search for repairs."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from anyio import current_time

from makeready.calls.diff_decisions import decide
from makeready.calls.diff_design import name_pictures
from makeready.calls.diff_render import Scored, ViewRender, render_of, score_renders
from makeready.calls.diff_summary import MOST_DIFFERENCES, listed
from makeready.calls.diff_wording import worded_two_ways
from makeready.comp.build import Build, beside_picture
from makeready.comp.detector import detect
from makeready.comp.load import load_picture, open_comp
from makeready.comp.views import open_views
from makeready.engine import Engine, ahead, off_loop
from makeready.errors import MakereadyError
from makeready.imaging.arrays import Pixels, scaled
from makeready.judge.verdict import Verdict, judge
from makeready.models.comp_diff import CompDiffRequest
from makeready.models.decisions import Decisions
from makeready.models.detector import Finding
from makeready.models.geometry import Box
from makeready.models.offers import Placement
from makeready.models.repair import Difference
from makeready.repair.findings import Findings, find_repairs
from makeready.source.locate import placements_of, survey
from makeready.source.owners import with_owners
from makeready.store.changes import ChangeStore, digest
from makeready.store.diffs import DiffStore
from makeready.store.session import Session
from makeready.store.sources import edited_sources

# In CSS pixels: how much of the page is photographed below a difference that lies past the comp's end.
BELOW = 80


@dataclass
class DiffLook:
    label: str
    renders: list[ViewRender]
    notes: list[str]
    scored: list[Scored] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    """Empty if only pixels could be compared."""
    decisions: Decisions = field(default_factory=Decisions)
    differences: list[Difference] = field(default_factory=list)
    """Those that count against `done`, numbered."""
    accepted: list[Difference] = field(default_factory=list)
    longer: dict[int, Pixels] = field(default_factory=dict)
    """By view, the page down to its listed differences, where some lie past the comp's end."""
    findings: Findings = field(default_factory=Findings)
    placements: list[Placement] = field(default_factory=list)
    detected: list[Finding] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)


def in_view(differences: Sequence[Difference], number: int) -> list[Difference]:
    return [each for each in differences if (each.view or 1) == number]


async def look_at_picture(engine: Engine, session: Session, request: CompDiffRequest) -> DiffLook:
    if request.selector or request.other_views:
        raise MakereadyError("`selector` and `other_views` need a live page. Give `target` as a URL or an HTML file.")
    workspace = engine.workspace
    loading = ahead(load_picture, workspace, request.target, "target")
    comp = await open_comp(engine, request.comp, request.viewport, request.pixel_ratio)
    picture = await loading
    comp, pixels, notes = await off_loop(beside_picture, comp, picture, request.align)
    file = workspace.input_file(request.target, "target")
    name = workspace.relative(file)
    png = picture.png if picture.pixels.shape == pixels.shape else None
    look = DiffLook(name, [ViewRender(comp, pixels, pixels, png, request.views[0])], comp.notes + notes)
    look.sources[name] = digest(file.read_bytes())
    look.decisions, _ = await decide(session, request, [])
    look.scored = await off_loop(score_renders, look.renders, DiffStore(session).spec_outline())
    return look


async def look_at_page(engine: Engine, session: Session, request: CompDiffRequest) -> DiffLook:
    spec, start = DiffStore(session).spec_outline(), current_time()
    async with open_views(engine, request.target, request, request.views, will_read=True) as opened:
        builds, renders = [each.build for each in opened], await off_loop(lambda: list(map(render_of, opened)))
        scoring = ahead(score_renders, renders, spec)
        notes = [note for each in builds for note in (*each.comp.notes, *each.page.notes)]
        look = DiffLook(builds[0].page.target.label, renders, notes)
        pairs = list(zip(builds, renders, strict=True))
        # An edit that made up for the boxes' size would be wrong wherever the font is installed.
        is_legible = not any(y.lacks_glyphs and x.still.missing_glyphs.has_letters for x, y in pairs)
        judged = [x.masking(x.still.missing_glyphs.boxes) if y.lacks_glyphs else x for x, y in pairs if is_legible]
        judging = asyncio.gather(*(judge(engine.workspace, each, request.tolerance) for each in judged))
        look.verdicts, look.detected = await asyncio.gather(judging, detect(builds[0].page))
        gravest = {each.id for each in _in_turns(look.verdicts)[: 2 * MOST_DIFFERENCES]}
        look.notes += await name_pictures(engine, look.verdicts, gravest)
        left_alone = await _settle(session, request, look)
        if request.repair and any(each.id not in left_alone for each in look.differences):
            spent = current_time() - start
            written = _written(session, builds[0].comp.sha256)
            look.findings = await find_repairs(
                engine.workspace, look.verdicts, request.time_budget, left_alone, spent, written
            )
            look.notes += look.findings.notes
        await _trace(session, look)
    look.scored = await scoring
    return look


def _written(session: Session, comp_sha256: str) -> set[tuple[str, str]]:
    """What the session's repairs toward this comp have set, unless somebody has edited those files since."""
    writes = ChangeStore(session).writes()
    if edited_sources(session.workspace, {x.file: x.after for each in writes for x in each.files}):
        return set()
    return {key for each in writes if each.comp_sha256 == comp_sha256 for key in each.changed}


async def _settle(session: Session, request: CompDiffRequest, look: DiffLook) -> set[str]:
    """Part the differences that count from the rest. Returns the ids of those that may get no repair."""
    excused = await worded_two_ways(look.verdicts)
    found = [each for each in _in_turns(look.verdicts) if each.id not in excused]
    look.decisions, lapses = await decide(session, request, found)
    look.notes += [*(note for each in look.verdicts for note in each.notes), *excused.values(), *lapses]
    look.accepted = [each for each in found if look.decisions.acceptance(each)]
    counting = (each for each in found if each not in look.accepted)
    look.differences = [each.model_copy(update={"number": number}) for number, each in enumerate(counting, 1)]
    return {*excused, *(each.id for each in found if look.decisions.leaves_alone(each))}


def _in_turns(verdicts: Sequence[Verdict]) -> list[Difference]:
    """Each view's worst, then each view's second worst, so that no view crowds out another."""
    return [
        each.model_copy(update={"view": view if len(verdicts) > 1 else None})
        for turn in zip_longest(*(verdict.differences for verdict in verdicts))
        for view, each in enumerate(turn, 1)
        if each
    ]


async def _trace(session: Session, look: DiffLook) -> None:
    """Find in the source, and in a picture, the differences that the reply will list. Then place the repairs."""
    shown, edits, states = listed(look.differences), look.findings.edits, list[object]()
    for number, verdict in enumerate(look.verdicts, 1):
        build, own = verdict.build, in_view(shown, number)
        # An edit's element may be on another page, or only come after a step.
        states.append(state := (build.page.target.url, build.page.capture.steps))
        may_place = states.count(state) == 1 and sum(bool(x.source.file) for x in look.placements) < len(edits)
        if not (own or may_place):
            continue
        around = await survey(build.page, session.workspace, build)
        for each in await with_owners(around, verdict, own):
            look.differences[each.number - 1] = each
        if own and (longer := await _past_the_end(build, max(each.box.bottom for each in own))) is not None:
            look.longer[number] = longer
        if may_place:
            found = await placements_of(around, edits, build)
            look.placements = [
                old if old.source.file or not new.source.file else new
                for old, new in zip(look.placements or found, found, strict=True)
            ]


async def _past_the_end(build: Build, bottom: float) -> Pixels | None:
    comp = build.comp
    if build.part or bottom <= comp.height + 1:
        return None
    area = Box(x=0, y=0, width=comp.viewport.width, height=round(min(bottom, 1.5 * comp.height)) + BELOW)
    shot = await build.page.screenshot(area.moved(*await build.corner()))
    return await off_loop(scaled, shot, comp.ratio / build.page.scale)
