"""Run the gate of one phase."""

from dataclasses import dataclass

from makeready.comp.load import load_picture
from makeready.comp.plates.files import is_stale, judge, page_path, plate_path
from makeready.comp.plates.reference import reference_for
from makeready.comp.spec.audit import audit, liberties
from makeready.comp.spec.survey import CompSurvey
from makeready.design.overruled import up_to_date
from makeready.design.session import measures, proposal, spec_from, surveyed
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.models.base import quoted
from makeready.models.decisions import Decisions
from makeready.models.phases import BuildRecord, Phase
from makeready.models.spec import RASTER, Spec
from makeready.phases.comps import check_comps
from makeready.phases.fidelity import SurveyedDesign
from makeready.phases.ledger import LedgerState
from makeready.phases.motion import check_motion
from makeready.phases.plates import Plate
from makeready.phases.responsive import check_widths
from makeready.phases.site import Report, Site
from makeready.store.builds import BuildStore
from makeready.usability.designed import Shown


@dataclass(frozen=True)
class Gates:
    engine: Engine
    store: BuildStore
    build: BuildRecord
    standing: LedgerState
    decisions: Decisions
    target: str | None
    """As given, so with its password."""

    async def run(self, phase: Phase) -> Report:
        found = await surveyed(self.engine, self.build.comp, self.build.viewport)
        saved = self.store.spec()
        saved = up_to_date(found, saved) if saved and measures(saved, found) else saved
        if phase == "spec":
            return await off_loop(_check_spec, found, saved)
        if saved and measures(saved, found):
            spec = saved
        else:
            # The spec gate was forced without one.
            spec = spec_from(self.store, found, await proposal(self.engine, found))
        if phase == "plates":
            return await off_loop(self._check_plates, found, spec)
        if self.target is None:
            raise MakereadyError("This build has no page yet. Give `target`: a URL, or an HTML file's path.")
        design = SurveyedDesign(found, spec, await off_loop(self._plates, found, spec))
        try:
            return await self._check_page(
                phase, Site(self.engine, self.target, self.build.capture, found.comp.viewport), design
            )
        except MakereadyError as error:
            return Report([f"The page could not be measured: {error}"])

    async def _check_page(self, phase: Phase, site: Site, design: SurveyedDesign) -> Report:
        def applies(gate: Phase) -> bool:
            """The review runs every gate again, since the page has been edited. What was forced stays forced."""
            return gate == phase or ((gate == "hero" or phase == "review") and not self.standing.is_overridden(gate))

        report = await check_comps(
            site,
            design,
            self.decisions,
            self.build.other_views if applies("responsive") else [],
            hero=applies("hero"),
            sections=applies("sections"),
            again=phase != "hero",
        )
        if applies("motion"):
            report.add(await check_motion(site))
        if applies("responsive"):
            # One reply numbers one set of repairs, and those that follow a comp come first.
            report.add(await check_widths(site, await self._shown(design.found), offers=not report.repairs))
        return report

    async def _shown(self, first: CompSurvey) -> list[Shown]:
        """The comps that show the whole page in the state in which it is swept."""
        views = [
            x for x in self.build.other_views if not (x.selector or x.steps or x.target or x.color_scheme == "dark")
        ]
        found = [first, *[await surveyed(self.engine, each.comp, each.viewport) for each in views]]
        return [Shown(each.plain, [*each.lines, *each.drawn_lines]) for each in found]

    def _check_plates(self, found: CompSurvey, spec: Spec) -> Report:
        report, scores, known = Report(), [], self.store.plates()
        for region in spec.of_kind(*RASTER):
            path = plate_path(self.store, region)
            if path == region.asset:
                # Under any name, since it may have been moved to where the page needs it.
                if not any(each.box.likeness(region.box) > 0.9 for each in found.assets):
                    report.blockers.append(
                        f"{quoted(path, 120)} is gone, or is not what the comp shows at {region.id}. "
                        "Restore it, or call make_plate for that region."
                    )
                continue
            if not self.engine.workspace.resolve(path, "plate").exists():
                report.blockers.append(f"{region.id} has no plate at {quoted(path, 120)}. Call make_plate for it.")
                continue
            try:
                content = self.engine.workspace.input_file(path, "plate").read_bytes()
                judged = judge(reference_for(found, spec, region), content, path, "file")
            except MakereadyError as error:
                report.blockers.append(f"{region.id}: {error}")
                continue
            record, earlier = judged.record, known.get(region.id)
            if earlier and earlier.sha256 == record.sha256:
                record = earlier.model_copy(update={"score": record.score})
            self.store.record_plate(record)
            if is_stale(self.store, spec, region):
                report.blockers.append(f"{region.id} is stale: the regions over it have changed. Call make_plate.")
            scores.append(record.score)
            report.blockers += [f"{region.id} {fault}. Make it again with make_plate." for fault in judged.faults]
        report.score = min(scores, default=None)
        return report

    def _plates(self, found: CompSurvey, spec: Spec) -> dict[str, Plate]:
        plates = {}
        for region in spec.of_kind(*RASTER):
            reference, path, fitted = reference_for(found, spec, region), plate_path(self.store, region), None
            if not self.standing.is_forced("plates") and path != region.asset:
                fitted = reference.fitted(load_picture(self.engine.workspace, path, "plate").pixels)
            plates[region.id] = Plate(quoted(page_path(self.store, region), 120), reference, fitted)
        return plates


def _check_spec(found: CompSurvey, spec: Spec | None) -> Report:
    if spec is None:
        return Report(["No spec is saved. Call spec_grid, check its picture, and call it with save=true."])
    if not measures(spec, found):
        return Report(["The saved spec measures another comp or viewport. Call spec_grid again, with save=true."])
    if not spec.regions:
        return Report(["The spec has no regions. Add them with spec_grid."])
    if len({region.id for region in spec.regions}) < len(spec.regions) or not all(
        region.box.area > 0 and found.frame.overlap(region.box) == region.box.area for region in spec.regions
    ):
        return Report(["The spec file repeats an id or has a box outside the comp. Call spec_grid with reset=true."])
    return Report(audit(found, spec), liberties(found, spec))
