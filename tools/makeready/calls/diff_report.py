"""Make comp_diff's full report, and the review page's record, of one look at the target."""

from makeready.calls.diff_design import layout_of
from makeready.calls.diff_look import DiffLook, in_view
from makeready.calls.diff_summary import next_step
from makeready.comp.measured import subject_of
from makeready.comp.part import which_one
from makeready.comp.score import masked, overall_score
from makeready.imaging.arrays import channel_step
from makeready.imaging.errors import VISIBLE_STEP
from makeready.models.base import CaptureArguments
from makeready.models.comp_diff import CompDiffRequest, CompDiffResult
from makeready.models.measured import AMBIGUOUS, MISSING_GLYPHS, ONLY_PIXELS, Measured, MeasuredView
from makeready.models.views import ViewScore
from makeready.source.locate import as_the_author_names, with_listed_repairs
from makeready.store.session import now

INSTALL_FONT = (
    "Glyphs are missing. Install the font that `notes` names, or `ignore` that text, then call comp_diff again."
)


def report_of(request: CompDiffRequest, look: DiffLook) -> tuple[CompDiffResult, Measured]:
    comp, findings, placements = look.renders[0].comp, look.findings, look.placements
    views = [_view_score(request, look, place) for place in range(len(look.renders))]
    questions = [which_one(x.part.selector, x.part.rival) for x in look.renders if x.part and x.part.rival]
    moving = [
        f"View {number}: " * (len(views) > 1) + each
        for number, render in enumerate(look.renders, 1)
        for each in render.moving
    ]
    report = CompDiffResult(
        **dict(look.scored[0].comparison),
        run=0,
        viewport=str(comp.viewport),
        pixel_ratio=round(comp.ratio, 3),
        passed=None if request.threshold is None else all(each.overall >= request.threshold for each in views),
        selector=views[0].selector,
        views=views if len(views) > 1 else None,
        elements=views[0].elements,
        differences=with_listed_repairs(findings.linked(look.differences), placements),
        accepted=look.decisions.accepted or None,
        rejected=look.decisions.rejected or None,
        not_measured=moving or None,
        repairs=as_the_author_names(findings.repairs([each.source for each in placements]), placements),
        layout=layout_of(look.verdicts) if look.differences else None,
        detected=look.detected or None,
        patch_css=findings.patch_css,
        overall_after=views[0].overall_after,
        elements_after=findings.elements_after[0] if findings.edits else None,
        notes=[*dict.fromkeys(look.notes), *(f"{question} The first was measured." for question in questions)],
        next="",
    )
    measured = Measured(
        at=now("microseconds"),
        views=[_measured(look, report, place, each) for place, each in enumerate(views)],
        threshold=request.threshold,
        repairs=report.repairs,
        patch_css=report.patch_css,
        sources=look.sources,
    )
    is_open = moving or any(each.shortfall or each.differences for each in measured.views)
    report.done = report.passed is not False and not is_open
    if questions:
        report.next = questions[0]
    elif any(each.lacks_glyphs for each in look.renders) and not report.repairs:
        report.next = INSTALL_FONT
    else:
        report.next = next_step(report, searched=request.repair, writable=any(each.spots for each in placements))
    return report, measured


def _measured(look: DiffLook, report: CompDiffResult, place: int, score: ViewScore) -> MeasuredView:
    render, capture = look.renders[place], CaptureArguments(color_scheme=score.color_scheme, steps=score.steps)
    is_examined = look.verdicts or channel_step(render.comp.pixels, render.pixels).max() <= VISIBLE_STEP
    shortfall = MISSING_GLYPHS if render.lacks_glyphs else None if is_examined else ONLY_PIXELS
    return MeasuredView(
        subject=subject_of(render.comp, score.target or look.label, capture, score.selector),
        number=place + 1,
        pixel_ratio=render.comp.ratio,
        masks=render.masks,
        overall=score.overall,
        scores=look.scored[place].comparison.scores,
        overall_after=score.overall_after,
        elements=score.elements,
        differences=in_view(report.differences, place + 1),
        accepted=in_view(look.accepted, place + 1),
        not_measured=render.moving,
        shortfall=AMBIGUOUS if render.part and render.part.rival else shortfall,
    )


def _view_score(request: CompDiffRequest, look: DiffLook, place: int) -> ViewScore:
    render, comparison = look.renders[place], look.scored[place].comparison
    comp, shots = render.comp, look.findings.after
    after = masked(render.pixels, shots[place], render.masks, comp.ratio) if shots else None
    return ViewScore(
        comp=comp.name,
        target=render.target if render.view.target else None,
        viewport=str(comp.viewport),
        color_scheme=render.view.color_scheme or request.color_scheme,
        steps=render.view.steps,
        selector=render.part.selector if render.part else None,
        overall=comparison.overall,
        verdict=comparison.verdict,
        elements=look.verdicts[place].elements if look.verdicts else None,
        overall_after=None if after is None else overall_score(comp.pixels, after, comp.ratio),
    )
