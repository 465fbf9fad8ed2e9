"""spec_grid: propose, correct and save the spec of a comp."""

from collections import Counter

from makeready.calls.spec_draft import proof_of
from makeready.comp.fonts import workspace_fonts
from makeready.comp.plates.reference import plate_prompt
from makeready.comp.reading import overrule, read_comp
from makeready.comp.sources.export import stored_name
from makeready.comp.spec.audit import audit
from makeready.comp.spec.survey import CompSurvey
from makeready.design import sheets
from makeready.design.changes import changed
from makeready.design.icons import icon_lines
from makeready.design.overruled import asked_corrections, with_corrections
from makeready.design.reading import read_design
from makeready.design.session import drawable, measures, proposal, remeasured, spec_from, surveyed
from makeready.design.tokens import project_variables, values_in
from makeready.design.typefaces import typefaces_of
from makeready.design.whole import Design, design_of
from makeready.engine import Engine, ahead, off_loop
from makeready.errors import MakereadyError
from makeready.imaging.codec import encode_png
from makeready.models.base import quoted
from makeready.models.spec import RASTER, Spec, SpecGridRequest, SpecGridResult, SpecRegion
from makeready.progress import progress
from makeready.store.builds import BuildStore
from makeready.store.session import Session
from makeready.store.stack import stack_of

LISTED_CHARACTERS, TREE_CHARACTERS = 4400, 6000
LISTED_LAYOUTS = 12


async def spec_grid(engine: Engine, request: SpecGridRequest) -> SpecGridResult:
    """Changes gather in a draft until `save`. A save that is refused changes nothing."""
    session = Session(engine.workspace, request.session)
    store = BuildStore(session)
    # The project's files are read while OCR runs. What its fonts hold is remembered until they are set.
    reading, fonts = ahead(project_variables, engine.workspace), ahead(workspace_fonts, engine.workspace)
    found, variables, _ = await _survey_of(engine, store, request), await reading, await fonts
    async with session.locked():
        kept = (each for each in (store.draft(), store.spec()) if each and measures(each, found) and not request.reset)
        found, spec, notes = await _changed(engine, store, found, next(kept, None), request, [*variables.values()])
        refusals = await off_loop(audit, found, spec)
        if request.save and refusals:
            raise MakereadyError(f"The spec was not saved. {' '.join(refusals[:6])} reset=true restores the proposal.")
        shown = _region(spec, request.show) if request.show else None
        others, known = [], [*variables.values(), *values_in(spec)]
        for view in request.other_views:
            other = await surveyed(engine, view.comp, view.viewport)
            others.append((spec_from(store, other, await proposal(engine, other, known)), other.frame))
        design = await off_loop(design_of, [(await drawable(engine, found, spec), found.frame), *others], variables)
        if request.save:
            store.save_spec(spec)
        elif spec != store.spec() or store.draft():
            store.keep_draft(spec)
        saved = spec == store.spec()
        draft = await off_loop(lambda: store.write_sheet("draft.html", design.page(store.link_from_sheets).encode()))
        drawing = ahead(_sheets, found, spec, design, shown)
        proof = None if shown else await proof_of(engine, found.comp, draft, notes)
        files = {"draft": draft} | {role: await off_loop(store.write_sheet, *x) for role, x in (await drawing).items()}
    tree = [] if shown else design.listed(TREE_CHARACTERS)
    listed, stack = [] if shown else _listed(spec), stack_of(engine.workspace)
    if not shown and (tree != design.lines or len(listed) < len(spec.regions)):
        notes.append("This reply is abridged. The whole tree is in files.tree, and all regions are in files.compact.")
    return SpecGridResult(
        saved=saved,
        viewport=spec.viewport,
        pixel_ratio=spec.pixel_ratio,
        background=spec.background,
        counts=dict(Counter(region.kind for region in spec.regions)),
        tree=tree,
        tokens=None if shown else design.tokens,
        draft=proof,
        changes=design.changes or None,
        spec=[sheets.region_line(shown)] if shown else listed,
        layouts=[] if shown else list(map(sheets.layout_line, spec.layouts[:LISTED_LAYOUTS])),
        typefaces=[] if shown else await off_loop(typefaces_of, spec, stack),
        icons=icon_lines([shown] if shown else spec.regions, stack),
        refusals=refusals[:6],
        region=shown,
        plate_prompt=plate_prompt(found, spec, shown) if shown and shown.kind in RASTER else None,
        notes=[*found.comp.notes, *found.notes, *notes],
        files={"spec": str(store.spec_path if saved else store.draft_path), **{k: str(v) for k, v in files.items()}},
        next=_next(store, saved, bool(refusals)),
    )


async def _survey_of(engine: Engine, store: BuildStore, request: SpecGridRequest) -> CompSurvey:
    known = [each for each in (store.state(), store.draft(), store.spec()) if each]
    if request.comp:
        name = stored_name(engine.workspace, request.comp)
        known = [each for each in known if each.comp == name]
    elif not known:
        raise MakereadyError("This session has no comp yet. Give `comp`, the path of the design image.")
    viewport = request.viewport or (known[0].viewport if known else None)
    return await surveyed(engine, request.comp or known[0].comp, viewport)


async def _changed(
    engine: Engine, store: BuildStore, found: CompSurvey, kept: Spec | None, request: SpecGridRequest, known: list[str]
) -> tuple[CompSurvey, Spec, list[str]]:
    """The survey is another if a correction has overruled OCR."""
    await progress("Measuring the regions")
    regions = kept.regions if kept else await proposal(engine, found, known)
    lines = (await read_comp(engine.workspace, found.comp)).lines if request.regions else []
    asked = await off_loop(asked_corrections, found, lines, with_corrections(found, regions), request.regions)
    if overruled := await overrule(engine.workspace, found.comp, asked):
        found = await read_design(engine, found.comp)
    entries, notes = changed(found, with_corrections(found, regions), request.regions)
    known = [*known, *values_in(spec_from(store, found, regions))]
    spec = spec_from(store, found, await remeasured(engine, found, entries, known))
    if not kept and found.drawn_lines:
        words = ", ".join(quoted(line.text, 24) for line in found.drawn_lines[:5])
        notes.append(f"Text that is taken as part of an image: {words}. If it is page text, add a text region.")
    return found, spec, [f"{note} Every tool now reads it so." for note in overruled] + notes


def _region(spec: Spec, name: str) -> SpecRegion:
    if region := next((each for each in spec.regions if each.id == name.lower()), None):
        return region
    raise MakereadyError(f"There is no region {quoted(name)} to show. Call spec_grid without `show` for the list.")


def _sheets(found: CompSurvey, spec: Spec, design: Design, shown: SpecRegion | None) -> dict[str, tuple[str, bytes]]:
    contents = {
        "tree": ("tree.md", "".join(f"    {line}\n" for line in design.lines).encode()),
        **{role: (name, text.encode()) for role, (name, text) in design.exports().items()},
        "picture": ("regions.png", encode_png(sheets.grid_picture(found.plain, spec))),
        "grid": ("grid.png", encode_png(sheets.grid_picture(found.plain))),
        "compact": ("spec.md", "".join(f"    {sheets.region_line(each)}\n" for each in spec.regions).encode()),
        "css": ("scaffold.css", sheets.scaffold(spec).encode()),
    }
    if shown:
        contents["crop"] = f"crops/{shown.id}.png", encode_png(found.comp.pixels[shown.box.slices(found.comp.ratio)])
    return contents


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
        return "Correct what `refusals` lists with `regions`, then call spec_grid with save=true."
    if not saved:
        if store.state():
            return "Check the picture, then call spec_grid with save=true, and `regions` for anything that is wrong."
        return "Write the page, starting from files.draft, then call comp_diff. (A phased build needs save=true.)"
    if store.state():
        return "Call build_phase_status with action=advance."
    return "Call build_phase_status with action=start and `target`, the page that you will write."
