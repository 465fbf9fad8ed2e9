"""comp_diff: measure a page or a picture against a comp, and find the edits that close the gap."""

from pathlib import Path

from makeready.browser.loaded import recording_sources
from makeready.calls.diff_look import DiffLook, look_at_page, look_at_picture
from makeready.calls.diff_picture import pictures_of
from makeready.calls.diff_report import report_of
from makeready.calls.diff_summary import abridged, change_since, label
from makeready.calls.screen_repairs import with_screen
from makeready.comp.load import is_picture
from makeready.engine import Engine, ahead, off_loop
from makeready.models.comp_diff import CompDiffRequest, CompDiffResult, DiffRun
from makeready.models.offers import Offer
from makeready.progress import progress
from makeready.store.diffs import DiffStore, same_series
from makeready.store.offers import record_offer
from makeready.store.session import Session, now

NAMED_PICTURES = ("differences", "side-by-side", "heatmap")


async def comp_diff(engine: Engine, request: CompDiffRequest) -> CompDiffResult:
    """Measure `request.target` against `request.comp`, and store the report and its pictures in the session."""
    session, request = Session(engine.workspace, request.session), with_screen(engine.workspace, request)
    store = DiffStore(session)
    await progress("Opening the comp")
    look_at = look_at_picture if is_picture(engine.workspace, request.target) else look_at_page
    with recording_sources() as sources:
        look = await look_at(engine, session, request)
    look.sources.update(sources)
    await progress("Scoring")
    drawing = ahead(pictures_of, look)
    (report, measured), pictures = await off_loop(report_of, request, look), await drawing
    async with session.locked():
        history, report.run = store.history(), store.folders.next_number()
        entry = _entry(look, report)
        last = next((each for each in reversed(history.runs) if same_series(each, entry)), None)
        report.since_last = change_since(last, entry) if last else None
        named = [file for name in NAMED_PICTURES for file in pictures if file.startswith(name)]
        files = {
            Path(file).stem.replace("-", "_"): store.folders.path(report.run, file)
            for file in (*named, "regions", "report.json")
        }
        report.files = {name: engine.workspace.relative(path) for name, path in files.items()}
        await off_loop(store.folders.write_pictures, report.run, pictures)
        await off_loop(store.folders.write_measured, report.run, measured)
        await off_loop(store.record, history, entry, report)
        # An older offer may hold repairs for what has just been settled.
        if look.verdicts and (request.repair or request.accept or request.reject):
            await off_loop(record_offer, session, _offer(request, look))
    return abridged(report).model_copy(update={"files": {name: str(path) for name, path in files.items()}})


def _entry(look: DiffLook, report: CompDiffResult) -> DiffRun:
    comp = look.renders[0].comp
    return DiffRun(
        run=report.run,
        at=now(),
        comp=comp.name,
        comp_sha256=comp.sha256,
        target=look.label,
        viewport=report.viewport,
        overall=report.overall,
        elements=report.elements,
        regions={region.id: region.score for region in report.regions},
        differences=[label(each) for each in (*report.differences, *look.accepted)],
    )


def _offer(request: CompDiffRequest, look: DiffLook) -> Offer:
    comp = look.renders[0].comp
    return Offer(
        tool="comp_diff",
        target=look.label,
        viewport=str(comp.viewport),
        capture=request,
        comp=comp.name,
        comp_sha256=comp.sha256,
        arguments={"views": [each.model_dump() for each in request.views], "tolerance": request.tolerance},
        placements=look.placements,
    )
