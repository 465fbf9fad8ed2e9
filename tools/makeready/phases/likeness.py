"""The hero and sections gates: hold the first view to its comp, and look for shortcuts."""

from dataclasses import replace

from makeready.comp.build import Build
from makeready.comp.measured import subject_of, view_pictures
from makeready.comp.pictures import side_by_side
from makeready.comp.reading import read_comp
from makeready.counterparts import Counterparts
from makeready.design.overruled import up_to_date
from makeready.design.reading import resurveyed
from makeready.engine import off_loop
from makeready.imaging.codec import encode_png
from makeready.judge.rendering import Rendering, drawn
from makeready.judge.verdict import Verdict
from makeready.models.measured import MeasuredView
from makeready.phases.faults import Accepted, blockers_of, waivers_of
from makeready.phases.fidelity import LEAST_REST, Fidelity, SurveyedDesign, judge_page
from makeready.phases.layers import look
from makeready.phases.site import Report, moving_blockers
from makeready.progress import progress
from makeready.store.workspace import Workspace


async def check_likeness(
    workspace: Workspace,
    verdict: Verdict,
    design: SurveyedDesign,
    accepted: Accepted,
    *,
    hero: bool,
    sections: bool,
    again: bool,
) -> Report:
    """Judge the first screen, the rest, or both. `again` says that the hero has passed before."""
    build, comp = verdict.build, verdict.build.comp
    reading = await read_comp(workspace, comp)
    if comp.layer or reading.corrections != design.found.corrections:
        found = await off_loop(resurveyed, workspace, comp, reading, design.found.assets)
        design = replace(design, found=found, spec=up_to_date(found, design.spec))
    await progress("Looking for the comp's words and plates")
    height = comp.height if sections else min(comp.viewport.height, comp.height)
    # The pairs say where things stood as the judge drew them.
    async with drawn(build, Rendering(verdict.rendering.css)):
        layers = await look(build, design.spec, height)
    parts, notes = await off_loop(judge_page, design, layers, Counterparts(verdict), accepted)
    report = Report(notes=verdict.notes + notes + build.page.notes)
    for part in parts:
        top, bottom = part.span
        moving = [each for each in build.unmatched_movers if top <= max(0, each.box.y) < bottom]
        blockers = blockers_of(part.faults, accepted) + moving_blockers(moving)
        report.views.append(_measured(build, part, blockers))
        report.verdicts |= {region.id: region.verdict for region in part.comparison.regions}
        if top or hero:
            report.blockers += ["The hero no longer holds: " * (again and not top) + each for each in blockers]
            report.waived |= waivers_of(part.faults, accepted)
    shown = parts[0 if hero and report.views[0].blockers else -1].comparison
    theirs, ours = (each[: round(height * comp.ratio)] for each in (comp.pixels, build.real))
    report.score = shown.overall
    report.pictures["side-by-side.png"] = await off_loop(
        lambda: encode_png(side_by_side(theirs, ours, comp.ratio, shown))
    )
    report.pictures["build.png"] = await off_loop(encode_png, ours)
    report.pictures |= await off_loop(view_pictures, 1, comp, None, None)
    return report


def _measured(build: Build, part: Fidelity, blockers: list[str]) -> MeasuredView:
    comp, (top, bottom) = build.comp, part.span
    is_whole = not top and bottom >= comp.height - LEAST_REST - 1
    extent = "whole comp" if is_whole else "below the first screen" if top else "first screen"
    return MeasuredView(
        subject=subject_of(comp, build.page.target.label, build.page.capture).model_copy(update={"extent": extent}),
        pixel_ratio=comp.ratio,
        rows=None if is_whole else (round(top * comp.ratio), round(bottom * comp.ratio)),
        masks=build.masks,
        overall=part.comparison.overall,
        scores=part.comparison.scores,
        blockers=blockers,
    )
