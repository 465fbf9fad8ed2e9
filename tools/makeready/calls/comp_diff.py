"""comp_diff: measure a page or a picture against a comp, and find the edits that close the gap."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from makeready.comp.build import beside_picture, photograph
from makeready.comp.detector import detect
from makeready.comp.load import Comp, load_picture, open_comp
from makeready.comp.pictures import comparison_pictures
from makeready.comp.scale import open_for_page
from makeready.comp.score import compare
from makeready.engine import Engine, off_loop
from makeready.imaging.arrays import Pixels
from makeready.imaging.codec import SUFFIXES, encode_png
from makeready.models.comp_diff import CompDiffRequest, CompDiffResult, DiffRun
from makeready.models.detector import Finding
from makeready.models.offers import Offer, Placement
from makeready.progress import progress
from makeready.repair.explain.picture import numbered_differences
from makeready.repair.explain.summary import abridged, change_since, label, next_step
from makeready.repair.findings import Findings, find_repairs
from makeready.source.locate import as_the_author_names, locate
from makeready.store.diffs import DiffStore, same_series
from makeready.store.offers import record_offer
from makeready.store.session import Session, now

FILES = {
    "differences": "differences.png",
    "side_by_side": "side-by-side.png",
    "heatmap": "heatmap.png",
    "regions": "regions",
    "report": "report.json",
}


@dataclass(frozen=True)
class _Look:
    """What the target showed."""

    label: str
    pixels: Pixels
    notes: list[str]
    png: bytes | None
    """A file of `pixels`, if there is one already."""
    findings: Findings | None = None
    placements: list[Placement] = field(default_factory=list)
    detected: list[Finding] = field(default_factory=list)


async def comp_diff(engine: Engine, request: CompDiffRequest) -> CompDiffResult:
    """Measure `request.target` against `request.comp`, and store the report and its pictures in the session."""
    session = Session(engine.workspace, request.session)
    store = DiffStore(session)
    await progress("Opening the comp")
    if "://" not in request.target and Path(request.target).suffix.lower() in SUFFIXES:
        comp, look = await _look_at_picture(engine, request)
    else:
        comp = await open_for_page(engine, request.comp, request.viewport, request.pixel_ratio, request.target, request)
        comp, look = await _look_at_page(engine, request, comp)
    await progress("Scoring")
    report, pictures = await off_loop(_report, store, request, comp, look)
    async with session.locked():
        history, report.run = store.history(), store.folders.next_number()
        entry = DiffRun(
            run=report.run,
            at=now(),
            comp=comp.name,
            comp_sha256=comp.sha256,
            target=look.label,
            viewport=report.viewport,
            overall=report.overall,
            elements=report.elements,
            regions={region.id: region.score for region in report.regions},
            differences=[label(each) for each in report.differences],
        )
        last = next((each for each in reversed(history.runs) if same_series(each, entry)), None)
        report.since_last = change_since(last, entry) if last else None
        files = {
            name: store.folders.path(report.run, file)
            for name, file in FILES.items()
            if report.differences or name != "differences"
        }
        report.files = {name: engine.workspace.relative(path) for name, path in files.items()}
        await off_loop(store.folders.write_pictures, report.run, pictures)
        await off_loop(store.record, history, entry, report)
        if look.findings:
            offer = Offer(
                tool="comp_diff",
                target=look.label,
                viewport=report.viewport,
                capture=request,
                comp=comp.name,
                arguments={},
                placements=look.placements,
            )
            await off_loop(record_offer, session, offer)
    return abridged(report).model_copy(update={"files": {name: str(path) for name, path in files.items()}})


async def _look_at_picture(engine: Engine, request: CompDiffRequest) -> tuple[Comp, _Look]:
    workspace = engine.workspace
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(load_picture, workspace, request.target, "target")
        comp = await open_comp(engine, request.comp, request.viewport, request.pixel_ratio)
        picture = await off_loop(loading.result)
    comp, pixels, notes = await off_loop(beside_picture, comp, picture, request.align)
    name = workspace.relative(workspace.resolve(request.target, "target"))
    return comp, _Look(name, pixels, notes, picture.png if picture.pixels.shape == pixels.shape else None)


async def _look_at_page(engine: Engine, request: CompDiffRequest, comp: Comp) -> tuple[Comp, _Look]:
    async with engine.render(request.target, comp.viewport, request, scale=comp.ratio) as page:
        build = await photograph(page, comp)
        pixels, detected = await off_loop(lambda: build.pixels), await detect(page)
        if not request.repair:
            return build.comp, _Look(page.target.label, pixels, page.notes, build.png, detected=detected)
        findings = await find_repairs(engine.workspace, build, request.time_budget)
        placements = await locate(page, engine.workspace, findings.edits, build)
        notes = page.notes + findings.notes
        return build.comp, _Look(page.target.label, pixels, notes, build.png, findings, placements, detected)


def _report(
    store: DiffStore, request: CompDiffRequest, comp: Comp, look: _Look
) -> tuple[CompDiffResult, dict[str, bytes]]:
    spec = store.spec_outline()
    measures_comp = spec and (spec.comp_sha256, spec.viewport) == (comp.sha256, str(comp.viewport))
    comparison = compare(comp.pixels, look.pixels, comp.ratio, spec.regions if spec and measures_comp else None)
    pictures = comparison_pictures(comp.pixels, look.pixels, comp.ratio, comparison, look.png)
    report = CompDiffResult(
        **dict(comparison),
        run=0,
        viewport=str(comp.viewport),
        pixel_ratio=round(comp.ratio, 3),
        passed=None if request.threshold is None else comparison.overall >= request.threshold,
        detected=look.detected or None,
        notes=comp.notes + look.notes,
        next="",
    )
    if findings := look.findings:
        report.elements, report.differences = findings.views[0].elements, findings.differences
        report.repairs, report.patch_css = (
            as_the_author_names(findings.repairs([each.source for each in look.placements]), look.placements),
            findings.patch_css,
        )
        if findings.edits:
            report.overall_after = compare(comp.pixels, findings.views[0].after, comp.ratio, []).overall
            report.elements_after = findings.views[0].elements_after
        if findings.differences:
            picture = numbered_differences(comp.pixels, look.pixels, comp.ratio, findings.differences)
            pictures[FILES["differences"]] = encode_png(picture)
    report.next = next_step(report, writable=any(each.spots for each in look.placements))
    return report, pictures
