"""Judge each view once, put the gates' limits to its verdict, and on a refusal find repairs for the same verdicts."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from makeready.comp.build import photograph
from makeready.comp.load import Comp
from makeready.comp.score import masked
from makeready.comp.views import OpenView, open_views
from makeready.engine import off_loop
from makeready.imaging.codec import encode_png
from makeready.judge.verdict import Verdict, judge
from makeready.models.decisions import Decisions
from makeready.models.measured import picture_name
from makeready.models.offers import Offer
from makeready.models.views import ViewRequest
from makeready.phases.faults import accepted_in
from makeready.phases.fidelity import SurveyedDesign
from makeready.phases.likeness import check_likeness
from makeready.phases.site import ADVANCING, Report, Site
from makeready.phases.unfinished import unfinished
from makeready.phases.views import check_view
from makeready.repair.findings import find_repairs
from makeready.source.locate import as_the_author_names, locate, with_listed_repairs

REPAIR_SECONDS = 15


async def check_comps(
    site: Site,
    design: SurveyedDesign,
    decisions: Decisions,
    others: Sequence[ViewRequest],
    *,
    hero: bool,
    sections: bool,
    again: bool,
) -> Report:
    workspace, comp = site.engine.workspace, design.found.comp
    async with _opened(site, comp, others) as views:
        verdicts = [await judge(workspace, each.build) for each in views]
        first, accepted = verdicts[0], accepted_in(verdicts[0], decisions)
        report = await check_likeness(workspace, first, design, accepted, hero=hero, sections=sections, again=again)
        for number, (view, verdict) in enumerate(zip(views[1:], verdicts[1:], strict=True), 2):
            report.add(await check_view(number, view, verdict, accepted_in(verdict, decisions)))
        if report.blockers:
            listed = [(view, each) for view, verdict in enumerate(verdicts, 1) for each in verdict.differences]
            report.differences = [
                each.model_copy(update={"number": number, "view": view if others else None})
                for number, (view, each) in enumerate(listed, 1)
            ]
            # No CSS edit mends a page that is blank or only a picture.
            if not design.found.lines or any(each.pairs and each.pairs.scene.words for each in verdicts):
                await _offer_repairs(site, views, verdicts, decisions, report)
        if sections:
            report.blockers += await unfinished(first.build.page, comp.height)
    return report


@asynccontextmanager
async def _opened(site: Site, comp: Comp, others: Sequence[ViewRequest]) -> AsyncIterator[list[OpenView]]:
    first = ViewRequest(comp=comp.name, viewport=str(comp.viewport), steps=site.capture.steps)
    if others:
        async with open_views(site.engine, site.target, site.capture, [first, *others]) as views:
            yield views
    else:
        async with site.render(scale=comp.ratio) as page:
            yield [OpenView(first, await photograph(page, comp))]


async def _offer_repairs(
    site: Site, views: Sequence[OpenView], verdicts: Sequence[Verdict], decisions: Decisions, report: Report
) -> None:
    workspace, first = site.engine.workspace, views[0].build
    left_alone = {each.id for each in report.differences if decisions.leaves_alone(each)}
    findings = await find_repairs(workspace, verdicts, REPAIR_SECONDS, left_alone)
    placements = await locate(first.page, workspace, findings.edits, first)
    report.repairs = as_the_author_names(findings.repairs([each.source for each in placements]), placements)
    report.patch_css = findings.patch_css
    report.differences = with_listed_repairs(findings.linked(report.differences), placements)
    for number, (view, shot) in enumerate(zip(views, findings.after, strict=False), 1):
        after = masked(view.build.real, shot, view.build.masks, view.build.comp.ratio)
        report.pictures[picture_name("repaired", number)] = await off_loop(encode_png, after)
    # They are comp_diff's kind of repair, and apply_changes measures them its way.
    report.offer = Offer(
        tool="comp_diff",
        caller=ADVANCING,
        target=first.page.target.label,
        viewport=str(site.viewport),
        capture=site.capture,
        comp=first.comp.name,
        arguments={"views": [each.request.model_dump() for each in views]} if views[1:] else {},
        placements=placements,
    )
