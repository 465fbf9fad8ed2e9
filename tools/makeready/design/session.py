"""The comp that a session is about, and its survey."""

from collections.abc import Sequence

from makeready.comp.load import open_comp
from makeready.comp.spec.survey import CompSurvey
from makeready.design.icons import icons_in, with_icons
from makeready.design.overruled import up_to_date
from makeready.design.reading import read_design
from makeready.design.regions import Entry, free_id, measured, propose, slug
from makeready.design.tokens import pool
from makeready.design.typeset import typeset
from makeready.engine import Engine, ahead, off_loop
from makeready.errors import MakereadyError
from makeready.models.spec import RASTER, Spec, SpecRegion
from makeready.models.stated import AutoLayout
from makeready.store.builds import BuildStore
from makeready.store.stack import stack_of


async def surveyed(engine: Engine, name: str, viewport: str | None) -> CompSurvey:
    return await read_design(engine, await open_comp(engine, name, viewport))


async def proposal(engine: Engine, found: CompSurvey, known: Sequence[str] = ()) -> list[SpecRegion]:
    """`known` are colors and radii to prefer."""
    naming = ahead(icons_in, found, stack_of(engine.workspace))
    settings, icons = await typeset(engine, found.comp, found.lines), await naming
    regions = await off_loop(lambda: measured(found, propose(found, settings, [each.box for each in icons]), settings))
    pool(regions, [*known, found.background], lossy=found.comp.lossy)
    return with_icons(regions, icons)


async def remeasured(
    engine: Engine, found: CompSurvey, entries: Sequence[Entry | SpecRegion], known: Sequence[str]
) -> list[SpecRegion]:
    """`entries` as regions. One that is a region already stays as it is."""
    new = {each.id: each for each in entries if isinstance(each, Entry)}
    # A corrected text is set among the comp's others, which know its family better than it does.
    worded = [*found.lines, *found.drawn_lines] * any(each.lines for each in new.values())
    regions = await off_loop(measured, found, entries, await typeset(engine, found.comp, worded))
    pool([each for each in regions if each.id in new], known, lossy=found.comp.lossy)
    return with_icons(regions, await off_loop(icons_in, found, stack_of(engine.workspace))) if new else regions


async def drawable(engine: Engine, found: CompSurvey, spec: Spec) -> Spec:
    """A spec of format 1 may lack its texts' `typesetting`, without which no draft can place them."""
    entries = [
        Entry(x.id, x.kind, x.box, found.lines_in(x.box), x.text) if x.font_size and not x.typesetting else x
        for x in spec.regions
    ]
    return spec.model_copy(update={"regions": await remeasured(engine, found, entries, [])})


def spec_from(store: BuildStore, found: CompSurvey, regions: list[SpecRegion]) -> Spec:
    comp = found.comp
    return Spec(
        comp=comp.name,
        comp_sha256=comp.sha256,
        viewport=str(comp.viewport),
        pixel_ratio=round(comp.ratio, 3),
        background=found.background,
        regions=[
            each.model_copy(
                update={"plate": store.plate_place(each.id) if each.kind in RASTER and not each.asset else None}
            )
            for each in regions
        ],
        layouts=_layouts(found),
        gradient=found.gradient,
    )


def _layouts(found: CompSurvey) -> list[AutoLayout]:
    """In CSS pixels, each under a name that a class can have."""
    layouts: dict[str, AutoLayout] = {}
    if stated := found.comp.stated:
        for each in stated.layouts:
            name = free_id(slug(each.name, "frame"), layouts, numbered=False)
            layouts[name] = AutoLayout(name=name, box=each.box.scaled(stated.unit / found.comp.ratio), css=each.css)
    return list(layouts.values())


def measures(spec: Spec, found: CompSurvey) -> bool:
    return (spec.comp_sha256, spec.viewport) == (found.comp.sha256, str(found.comp.viewport))


async def saved_spec(engine: Engine, store: BuildStore) -> tuple[Spec, CompSurvey]:
    spec = store.spec()
    if spec is None:
        raise MakereadyError("This session has no spec. Call spec_grid with `comp` and save=true first.")
    found = await surveyed(engine, spec.comp, spec.viewport)
    if not measures(spec, found):
        raise MakereadyError("The comp has changed since its spec was saved. Call spec_grid with save=true again.")
    return up_to_date(found, spec), found
