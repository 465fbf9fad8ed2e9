"""comp_diff: measure a page or a picture against a comp."""

from pathlib import Path

from makeready.comp.build import photograph
from makeready.comp.load import Comp, load_comp, load_picture
from makeready.comp.pictures import comparison_pictures
from makeready.comp.score import compare
from makeready.engine import Engine, off_loop
from makeready.imaging.align import aligned
from makeready.imaging.arrays import Pixels
from makeready.imaging.codec import SUFFIXES
from makeready.models.comp_diff import CompDiffRequest, CompDiffResult, DiffRun
from makeready.progress import progress
from makeready.store.diffs import DiffStore
from makeready.store.session import Session, now


async def comp_diff(engine: Engine, request: CompDiffRequest) -> CompDiffResult:
    """Score `request.target` against `request.comp`, and store the report and its pictures in the session."""
    session = Session(engine.workspace, request.session)
    store = DiffStore(session)
    await progress("Opening the comp")
    comp = await off_loop(load_comp, engine.workspace, request.comp, request.viewport, request.pixel_ratio)
    spec = store.spec_outline()
    measures_comp = spec and spec.comp_sha256 == comp.sha256 and spec.viewport == str(comp.viewport)
    pixels, label, notes = await _picture_of(engine, request, comp)
    await progress("Scoring")
    comparison = await off_loop(
        compare, comp.pixels, pixels, comp.ratio, spec.regions if spec and measures_comp else None
    )
    pictures = await off_loop(comparison_pictures, comp.pixels, pixels, comp.ratio, comparison)
    async with session.locked():
        history, run = store.history(), store.folders.next_number()
        places = {
            "side_by_side": "side-by-side.png",
            "heatmap": "heatmap.png",
            "regions": "regions",
            "report": "report.json",
        }
        files = {name: store.folders.path(run, place) for name, place in places.items()}
        result = CompDiffResult(
            **dict(comparison),
            run=run,
            viewport=str(comp.viewport),
            pixel_ratio=round(comp.ratio, 3),
            passed=None if request.threshold is None else comparison.overall >= request.threshold,
            notes=comp.notes + notes,
            files={name: engine.workspace.relative(path) for name, path in files.items()},
            next="Look at the pictures, mend the weakest region, and call comp_diff again.",
        )
        entry = DiffRun(
            run=run,
            at=now(),
            comp=comp.name,
            comp_sha256=comp.sha256,
            target=label,
            viewport=result.viewport,
            overall=result.overall,
            regions={region.id: region.score for region in result.regions},
            differences=[],
        )
        await off_loop(store.folders.write_pictures, run, pictures)
        await off_loop(store.record, history, entry, result)
    return result.model_copy(update={"files": {name: str(path) for name, path in files.items()}})


async def _picture_of(engine: Engine, request: CompDiffRequest, comp: Comp) -> tuple[Pixels, str, list[str]]:
    if "://" not in request.target and Path(request.target).suffix.lower() in SUFFIXES:
        picture = await off_loop(load_picture, engine.workspace, request.target, "target")
        rows, columns = comp.pixels.shape[:2]
        label = engine.workspace.relative(engine.workspace.resolve(request.target, "target"))
        return await off_loop(aligned, picture.pixels, columns, rows, request.align), label, picture.notes
    async with engine.render(request.target, comp.viewport, request, scale=comp.ratio) as page:
        return (await photograph(page, comp)).pixels, page.target.label, page.notes
