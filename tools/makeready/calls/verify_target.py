"""verify_target: hold a page to the session's brand, and record the run in its history."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path

from makeready.brand.brevity import shorten
from makeready.brand.history import add_run, best
from makeready.brand.picture import side_by_side
from makeready.brand.verify import Verification, assess_picture
from makeready.browser.loaded import recording_sources
from makeready.calls.legibility import observe_whole
from makeready.calls.off_brand import Mends, mend
from makeready.calls.review import attach_review, prepare_review
from makeready.comp.load import is_picture, load_picture
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.imaging.arrays import Pixels
from makeready.imaging.codec import encode_png
from makeready.imaging.color import palette
from makeready.models.base import CaptureArguments
from makeready.models.brand import Brand
from makeready.models.geometry import Box, Viewport
from makeready.models.offers import Offer
from makeready.models.verification import (
    Assessment,
    Profile,
    Series,
    VerificationReport,
    VerifyTargetRequest,
    VerifyTargetResult,
)
from makeready.progress import progress
from makeready.repair.patch import patch_css
from makeready.source.locate import numbered_edits
from makeready.store.brands import BrandStore
from makeready.store.offers import record_offer
from makeready.store.session import Session, now
from makeready.store.verifications import VerificationStore
from makeready.usability.advice import Advice, advise, glance
from makeready.usability.faults import WidthFault

MOST_NOTES = 6
REPORTED = (
    "Mend what fails and compare the picture by eye. Then stop, and tell the user that a brand from Firecrawl alone "
    "is too little evidence to pass a page."
)


@dataclass(frozen=True)
class BrandRun:
    label: str
    assessment: Assessment
    pictures: dict[str, bytes]
    notes: list[str]
    mends: Mends = field(default_factory=Mends)
    advice: Advice = field(default_factory=Advice)


async def verify_target(engine: Engine, request: VerifyTargetRequest) -> VerifyTargetResult:
    """Judge `request.target` under `request.profile`. Each call is one run of a history."""
    session = Session(engine.workspace, request.session)
    brands, store = BrandStore(session), VerificationStore(session)
    brand = await off_loop(brands.brand)
    viewport = Viewport.parse(request.viewport or brand.captures[0].viewport)
    request = _in_brand_scheme(request, brand)
    reference = brands.screenshot_path(str(viewport))
    with recording_sources() as sources:
        if is_picture(engine.workspace, request.target):
            found = await off_loop(_measure_picture, engine, request, brand, reference)
        else:
            found = await _measure_page(engine, request, brand, viewport, reference)
    pictures = found.pictures
    series = Series(
        brand=brand.id,
        target=found.label,
        viewport=str(viewport),
        profile=request.profile,
        target_score=request.target_score,
    )
    async with session.locked():
        history, run = store.history(series), store.folders.next_number()
        files = {name: store.folders.path(run, f"{name.replace('_', '-')}.png") for name in pictures}
        files |= {"report": store.report_path(run), "history": store.history_path(series)}
        stored = {name: engine.workspace.relative(path) for name, path in files.items()}
        entry = add_run(history, found.assessment, run=run, at=now(), label=request.label, files=stored)
        unpassed = await off_loop(_unpassed, store, brand, series)
        report = VerificationReport(
            **dict(series) | dict(found.assessment) | dict(entry),
            verified_at=entry.at,
            sources=sources,
            iteration=len(history.runs),
            best_run=history.best_run,
            best_score=best(history).score,
            off_brand=found.mends.values,
            edits=numbered_edits(found.mends.placements),
            patch_css=patch_css(each.edit for each in found.mends.placements),
            usability=found.advice.findings,
            notes=found.notes[:MOST_NOTES] + found.advice.notes,
            next=REPORTED if brand.provider == "firecrawl" else _next(entry.target_met, found, unpassed),
        )
        offer = Offer(
            tool="verify_target",
            target=found.label,
            viewport=series.viewport,
            capture=request,
            arguments={"profile": request.profile},
            placements=found.mends.placements,
        )
        await off_loop(store.folders.write_pictures, run, {files[name].name: png for name, png in pictures.items()})
        await off_loop(store.record, history, report)
        await off_loop(record_offer, session, offer)
    absolute = {name: str(path) for name, path in files.items()}
    result = VerifyTargetResult.model_validate(report.model_dump() | {"files": absolute})
    if result.target_met and not unpassed:
        await attach_review(session, result)
    shorten(result)
    return result


async def brand_assessment(
    engine: Engine, session: Session, target: str, viewport: Viewport, capture: CaptureArguments, profile: Profile
) -> Assessment:
    """What `verify_target` would say, with no run recorded."""
    brand = await off_loop(BrandStore(session).brand)
    async with engine.render(target, viewport, capture) as page:
        observed, _ = await observe_whole(page, [*brand.captures, *brand.pages])
    return await off_loop(Verification(brand, observed.observation, profile).assessment)


def _in_brand_scheme(request: VerifyTargetRequest, brand: Brand) -> VerifyTargetRequest:
    if "color_scheme" in request.model_fields_set and request.color_scheme != brand.color_scheme:
        raise MakereadyError(
            f"The session's brand was extracted in the {brand.color_scheme} scheme. "
            f"Call extract_brand with color_scheme {request.color_scheme} in another session, and verify there."
        )
    return request.model_copy(update={"color_scheme": brand.color_scheme})


def _measure_picture(engine: Engine, request: VerifyTargetRequest, brand: Brand, reference: Path) -> BrandRun:
    picture = load_picture(engine.workspace, request.target, "target")
    label = engine.workspace.relative(engine.workspace.input_file(request.target, "target"))
    assessment = assess_picture(brand, palette(picture.pixels), request.profile)
    return BrandRun(
        label, assessment, _pictures(reference, picture.pixels, encode_png(picture.pixels), []), picture.notes
    )


async def _measure_page(
    engine: Engine, request: VerifyTargetRequest, brand: Brand, viewport: Viewport, reference: Path
) -> BrandRun:
    async with engine.render(request.target, viewport, request) as page:
        observed, sweep = await observe_whole(page, [*brand.captures, *brand.pages])
        await progress("Scoring")
        verification = Verification(brand, observed.observation, request.profile)

        def assess() -> Assessment:
            assessment = verification.assessment()
            if assessment.score >= request.target_score:
                prepare_review(Session(engine.workspace, request.session))
            return assessment

        async def glimpse() -> list[WidthFault]:
            return await glance(sweep) if request.usability is None else []

        async def in_the_page() -> tuple[Mends, dict[str, bytes], list[WidthFault]]:
            mends, still = await mend(page, engine.workspace, observed.snapshot, verification), observed.still
            drawing = off_loop(_pictures, reference, still.pixels, still.png, mends.boxes)
            return mends, *await asyncio.gather(drawing, glimpse())

        assessment, (mends, pictures, seen) = await asyncio.gather(off_loop(assess), in_the_page())
    is_asked, elements = bool(request.usability), len(observed.snapshot.nodes)
    advice = await advise(engine, request.target, request, viewport, seen, elements, is_asked=is_asked)
    if brand.provider != "firecrawl" and not brand.captures[0].arrangement:
        page.notes.insert(0, "The brand has no recipes, so their gates were not measured. Call extract_brand again.")
    if brand.steps and not request.steps:
        page.notes.append("The brand was extracted after `steps`, and this page was measured with none.")
    return BrandRun(page.target.label, assessment, pictures, page.notes, mends, advice)


def _pictures(reference: Path, pixels: Pixels, png: bytes, marks: list[Box]) -> dict[str, bytes]:
    return {"screenshot": png, "side_by_side": side_by_side(reference, pixels, marks)}


def _unpassed(store: VerificationStore, brand: Brand, series: Series) -> list[str]:
    """The other extracted viewports whose latest run, if there is one, fell short or saw older files."""
    others = [each.viewport for each in brand.captures if each.viewport != series.viewport]
    runs = {size: store.history(series.model_copy(update={"viewport": size})).runs for size in others}
    return [
        size
        for size in others
        if not (runs[size] and runs[size][-1].target_met and store.is_current(runs[size][-1].run))
    ]


def _next(target_met: bool, found: BrandRun, unpassed: list[str]) -> str:
    failing = [each.category for each in found.assessment.findings if each.severity == "fail"]
    if target_met and failing:
        return (
            f"The score meets the target, but these checks fail: {', '.join(failing)}. Carry out their actions and "
            "call verify_target again, or tell the user why they stay."
        ) + (f" Not passed yet: {', '.join(unpassed)}." if unpassed else "")
    if target_met and unpassed:
        return f"Call verify_target at each viewport that has not passed yet: {', '.join(unpassed)}."
    if target_met:
        return (
            f"Done: every extracted viewport has passed. Look at the picture once before you finish.{found.advice.next}"
        )
    if any(each.spots for each in found.mends.placements):
        step = "Call apply_changes with write=true (or edit the off-brand values yourself), then verify_target again."
    elif found.mends.placements:
        step = "Make the edits in patch_css, carry out the first action, then call verify_target again."
    else:
        step = "Carry out the first action, then call verify_target again."
    return step + (f" Not passed yet either: {', '.join(unpassed)}." if unpassed else "")
