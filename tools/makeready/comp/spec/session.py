"""The comp that a session is about, and its survey."""

from makeready.comp.load import open_comp
from makeready.comp.reading import read_comp
from makeready.comp.spec.overruled import up_to_date
from makeready.comp.spec.regions import free_id, slug
from makeready.comp.spec.survey import Survey, survey
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.models.spec import RASTER, Spec, SpecRegion
from makeready.models.stated import AutoLayout
from makeready.store.builds import BuildStore


async def surveyed(engine: Engine, name: str, viewport: str | None) -> Survey:
    comp = await open_comp(engine, name, viewport)
    return await off_loop(survey, comp, await read_comp(engine.workspace, comp))


def spec_from(store: BuildStore, found: Survey, regions: list[SpecRegion]) -> Spec:
    comp = found.comp
    return Spec(
        comp=comp.name,
        comp_sha256=comp.sha256,
        viewport=str(comp.viewport),
        pixel_ratio=round(comp.ratio, 3),
        background=found.background,
        regions=[
            each.model_copy(update={"plate": store.plate_place(each.id) if each.kind in RASTER else None})
            for each in regions
        ],
        layouts=_layouts(found),
    )


def _layouts(found: Survey) -> list[AutoLayout]:
    """In CSS pixels, each under a name that a class can have."""
    layouts: dict[str, AutoLayout] = {}
    if stated := found.comp.stated:
        for each in stated.layouts:
            name = free_id(slug(each.name, "frame"), layouts, numbered=False)
            layouts[name] = AutoLayout(name=name, box=each.box.scaled(stated.unit / found.comp.ratio), css=each.css)
    return list(layouts.values())


def measures(spec: Spec, found: Survey) -> bool:
    return (spec.comp_sha256, spec.viewport) == (found.comp.sha256, str(found.comp.viewport))


async def saved_spec(engine: Engine, store: BuildStore) -> tuple[Spec, Survey]:
    spec = store.spec()
    if spec is None:
        raise MakereadyError("This session has no spec. Call spec_grid with `comp` and save=true first.")
    found = await surveyed(engine, spec.comp, spec.viewport)
    if not measures(spec, found):
        raise MakereadyError("The comp has changed since its spec was saved. Call spec_grid with save=true again.")
    return up_to_date(found, spec), found
