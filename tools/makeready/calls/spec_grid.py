"""spec_grid: propose, correct and save the spec of a comp."""

from collections import Counter
from pathlib import Path

from makeready.comp.plates.reference import plate_prompt
from makeready.comp.reading import overrule, read_comp
from makeready.comp.sources.export import stored_name
from makeready.comp.spec import sheets
from makeready.comp.spec.audit import audit
from makeready.comp.spec.changes import changed
from makeready.comp.spec.icons import icon_lines, icons_in, with_icons
from makeready.comp.spec.overruled import asked_corrections, with_corrections
from makeready.comp.spec.regions import measured, propose
from makeready.comp.spec.session import measures, spec_from, surveyed
from makeready.comp.spec.survey import Survey, survey
from makeready.comp.spec.typefaces import typefaces_of
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.imaging.codec import encode_png
from makeready.models.base import quoted
from makeready.models.spec import RASTER, Spec, SpecGridRequest, SpecGridResult, SpecRegion
from makeready.progress import progress
from makeready.store.builds import BuildStore
from makeready.store.session import Session
from makeready.store.stack import stack_of

LISTED_CHARACTERS = 4400
LISTED_LAYOUTS = 12


async def spec_grid(engine: Engine, request: SpecGridRequest) -> SpecGridResult:
    """Changes gather in a draft until `save`. A save that is refused changes nothing."""
    session = Session(engine.workspace, request.session)
    store = BuildStore(session)
    found = await _survey_of(engine, store, request)
    async with session.locked():
        kept = (each for each in (store.draft(), store.spec()) if each and measures(each, found) and not request.reset)
        found, spec, notes = await _changed(engine, store, found, next(kept, None), request)
        refusals = await off_loop(audit, found, spec)
        if request.save and refusals:
            raise MakereadyError(f"The spec was not saved. {' '.join(refusals[:6])} reset=true restores the proposal.")
        shown = _region(spec, request.show) if request.show else None
        if request.save:
            store.save_spec(spec)
        elif spec != store.spec() or store.draft():
            store.keep_draft(spec)
        saved = spec == store.spec()
        files = await off_loop(_write_sheets, store, found, spec, shown)
    listed, stack = [] if shown else _listed(spec), stack_of(engine.workspace)
    if not shown and len(listed) < len(spec.regions):
        notes.append(f"{len(spec.regions) - len(listed)} more regions are in files.compact.")
    if not shown and len(spec.layouts) > LISTED_LAYOUTS:
        notes.append(f"{len(spec.layouts) - LISTED_LAYOUTS} more layouts are in files.css.")
    return SpecGridResult(
        saved=saved,
        viewport=spec.viewport,
        pixel_ratio=spec.pixel_ratio,
        background=spec.background,
        counts=dict(Counter(region.kind for region in spec.regions)),
        spec=[sheets.region_line(shown)] if shown else listed,
        layouts=[] if shown else list(map(sheets.layout_line, spec.layouts[:LISTED_LAYOUTS])),
        typefaces=[] if shown else await off_loop(typefaces_of, spec, stack),
        icons=icon_lines([shown] if shown else spec.regions, stack),
        refusals=refusals[:6],
        region=shown,
        plate_prompt=plate_prompt(found, spec, shown) if shown and shown.kind in RASTER else None,
        notes=found.comp.notes + notes,
        files={"spec": str(store.spec_path if saved else store.draft_path), **{k: str(v) for k, v in files.items()}},
        next=_next(store, saved, bool(refusals)),
    )


async def _survey_of(engine: Engine, store: BuildStore, request: SpecGridRequest) -> Survey:
    known = [each for each in (store.state(), store.draft(), store.spec()) if each]
    if request.comp:
        name = stored_name(engine.workspace, request.comp)
        known = [each for each in known if each.comp == name]
    elif not known:
        raise MakereadyError("This session has no comp yet. Give `comp`, the path of the design image.")
    viewport = request.viewport or (known[0].viewport if known else None)
    return await surveyed(engine, request.comp or known[0].comp, viewport)


async def _changed(
    engine: Engine, store: BuildStore, found: Survey, kept: Spec | None, request: SpecGridRequest
) -> tuple[Survey, Spec, list[str]]:
    """The survey is another if a correction has overruled OCR."""
    is_new = not kept or bool(request.regions)
    icons = await off_loop(icons_in, found, stack_of(engine.workspace)) if is_new else []
    proposal = kept.regions if kept else await off_loop(propose, found, [each.box for each in icons])
    lines = (await read_comp(engine.workspace, found.comp)).lines if request.regions else []
    asked = await off_loop(asked_corrections, found, lines, with_corrections(found, proposal), request.regions)
    if overruled := await overrule(engine.workspace, found.comp, asked):
        found = await off_loop(survey, found.comp, await read_comp(engine.workspace, found.comp))
    entries, notes = changed(found, with_corrections(found, proposal), request.regions)
    await progress("Measuring the regions")
    regions = await measured(engine, found, entries)
    spec = spec_from(store, found, with_icons(regions, icons) if is_new else regions)
    if not kept and found.drawn_lines:
        words = ", ".join(quoted(line.text, 24) for line in found.drawn_lines[:5])
        notes.append(f"Words that stay with the artwork: {words}. If one is the page's own, add a text region.")
    return found, spec, [f"{note} Every tool now reads it so." for note in overruled] + notes


def _region(spec: Spec, name: str) -> SpecRegion:
    if region := next((each for each in spec.regions if each.id == name.lower()), None):
        return region
    raise MakereadyError(f"There is no region {quoted(name)} to show. Call spec_grid without `show` for the list.")


def _write_sheets(store: BuildStore, found: Survey, spec: Spec, shown: SpecRegion | None) -> dict[str, Path]:
    contents = {
        "picture": ("regions.png", encode_png(sheets.grid_picture(found.plain, spec))),
        "grid": ("grid.png", encode_png(sheets.grid_picture(found.plain))),
        "compact": ("spec.md", "".join(f"    {sheets.region_line(each)}\n" for each in spec.regions).encode()),
        "css": ("scaffold.css", sheets.scaffold(spec).encode()),
    }
    if shown:
        contents["crop"] = f"crops/{shown.id}.png", encode_png(found.comp.pixels[shown.box.slices(found.comp.ratio)])
    return {role: store.write_sheet(name, content) for role, (name, content) in contents.items()}


def _listed(spec: Spec) -> list[str]:
    """As many lines as a reply has room for. Marks and rules are the first to be left out."""
    lines, room = {}, LISTED_CHARACTERS
    for region in sorted(
        spec.regions, key=lambda each: (each.kind not in RASTER, not (each.text or each.icon), not each.fill)
    ):
        lines[region.id] = sheets.region_line(region, 160)
        room -= len(lines[region.id]) + 3
        if room < 0:
            break
    return [lines[region.id] for region in spec.regions if region.id in lines]


def _next(store: BuildStore, saved: bool, refused: bool) -> str:
    if refused:
        return "Mend the refusals with `regions`, then call spec_grid with save=true."
    if not saved:
        return "Check the picture, then call spec_grid with save=true, and `regions` for anything that is wrong."
    if store.state():
        return "Call build_phase_status with action=advance."
    return "Call build_phase_status with action=start and `target`, the page that you will write."
