"""The comp that a session is about, and its survey."""

from makeready.comp.load import load_comp
from makeready.comp.reading import read_comp
from makeready.comp.spec.survey import Survey, survey
from makeready.engine import off_loop
from makeready.errors import MakereadyError
from makeready.models.spec import RASTER, Spec, SpecRegion
from makeready.store.builds import BuildStore
from makeready.store.workspace import Workspace


async def surveyed(workspace: Workspace, name: str, viewport: str | None) -> Survey:
    comp = await off_loop(load_comp, workspace, name, viewport)
    return await off_loop(survey, comp, await read_comp(workspace, comp))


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
    )


def measures(spec: Spec, found: Survey) -> bool:
    return (spec.comp_sha256, spec.viewport) == (found.comp.sha256, str(found.comp.viewport))


async def saved_spec(workspace: Workspace, store: BuildStore) -> tuple[Spec, Survey]:
    spec = store.spec()
    if spec is None:
        raise MakereadyError("This session has no spec. Call spec_grid with `comp` and save=true first.")
    found = await surveyed(workspace, spec.comp, spec.viewport)
    if not measures(spec, found):
        raise MakereadyError("The comp has changed since its spec was saved. Call spec_grid with save=true again.")
    return spec, found
