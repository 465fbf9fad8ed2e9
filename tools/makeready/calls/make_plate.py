"""make_plate: produce or register the file for a raster region, and score it."""

import hashlib
import math
from pathlib import Path

from makeready.comp.plates.files import JudgedPlate, judge, missing_plates, plate_png, plate_webp
from makeready.comp.plates.generate import generate, nearest_size
from makeready.comp.plates.leftovers import beside_labels, how_to_remove, marks_in
from makeready.comp.plates.reference import Reference, cover_digest, plate_prompt, reference_for
from makeready.comp.spec.survey import CompSurvey, holds
from makeready.css.values import css_string
from makeready.design.session import saved_spec
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.imaging import drawing
from makeready.imaging.arrays import scaled
from makeready.imaging.codec import decode, encode_png
from makeready.models.base import quoted
from makeready.models.plates import MadePlate, MakePlateRequest, MakePlateResult, Provider
from makeready.models.spec import ARTWORK, RASTER, WORDED, Spec, SpecRegion
from makeready.progress import progress
from makeready.store.builds import BuildStore
from makeready.store.files import write_users_file
from makeready.store.session import Session

PREVIEW_SIDE = 760
MOST_PREVIEWS = 2


async def make_plate(engine: Engine, request: MakePlateRequest) -> MakePlateResult:
    """A plate that is replaced or refused is kept in the session's folder."""
    session = Session(engine.workspace, request.session)
    store = BuildStore(session)
    provider = request.provider or ("file" if request.file else "local")
    if (provider == "file") != bool(request.file):
        raise MakereadyError("`file` goes with provider=file, and only with it. Give both, or leave `provider` out.")
    spec, found = await saved_spec(engine, store)
    plates: list[MadePlate] = []
    files: dict[str, str] = {}
    for region in _regions(engine, store, spec, request, provider):
        await progress(f"Making plate {region.id}")
        reference = await off_loop(reference_for, found, spec, region)
        path = store.plate_place(region.id)
        warnings: list[str] = []
        if request.file:
            file = engine.workspace.input_file(request.file, "file")
            path, content = engine.workspace.relative(file), await off_loop(file.read_bytes)
        else:
            content, warnings = await _produced(found, spec, reference, provider, request.model)
        judged = await off_loop(judge, reference, content, path, provider)
        accepted = judged.record.score >= (request.min_score or 0)
        warnings += [f"It {fault}." for fault in judged.faults] + await off_loop(_leftovers, spec, reference, judged)
        sizes: dict[str, int] = {}
        async with session.locked():
            if not accepted:
                warnings.insert(0, f"Refused: it scores below min_score {request.min_score:g}.")
                path = (
                    path
                    if request.file
                    else str(store.keep_plate_file(_kept_name(region, "refused", content), content))
                )
            else:
                if not request.file:
                    sizes, replaced = await off_loop(_write_both, engine, store, region, judged, content)
                    warnings += replaced
                judged.record.cover = cover_digest(spec, region) if provider == "local" else None
                store.record_plate(judged.record)
            if len(files) < MOST_PREVIEWS:
                preview = await off_loop(_preview, reference, judged)
                files[f"preview_{len(files) + 1}"] = str(store.keep_plate_file(f"{region.id}.png", preview))
        fields = judged.record.model_copy(update={"path": path}).model_dump(exclude={"sha256", "cover"})
        css = _css(region, judged.record.webp or path) if accepted else None
        plates.append(MadePlate(**fields, accepted=accepted, kilobytes=sizes, css=css, warnings=warnings))
    if plates:
        files["plate"] = str(engine.workspace.root / plates[0].path)
    return MakePlateResult(
        path=plates[0].path if plates else None,
        score=min((plate.score for plate in plates), default=None),
        plates=plates,
        files=files,
        next=_next(engine, store, spec, plates),
    )


def _regions(
    engine: Engine, store: BuildStore, spec: Spec, request: MakePlateRequest, provider: Provider
) -> list[SpecRegion]:
    rasters = spec.of_kind(*RASTER)
    known = f"The image regions are {', '.join(each.id for each in rasters[:20]) or 'none'}."
    if request.region is None:
        if provider != "local" and len(rasters) != 1:
            raise MakereadyError(f"provider={provider} makes one plate at a time, so give `region`. {known}")
        return missing_plates(engine.workspace, store, spec) if provider == "local" else rasters
    region = next((each for each in spec.regions if each.id == request.region.lower()), None)
    if region is None:
        raise MakereadyError(f"The saved spec has no region {quoted(request.region)}. {known}")
    if region.kind in WORDED:
        raise MakereadyError(f"{region.id} is {region.kind}, which the page must show as live text. {known}")
    return [region]


async def _produced(
    found: CompSurvey, spec: Spec, reference: Reference, provider: Provider, model: str | None
) -> tuple[bytes, list[str]]:
    if provider == "local":
        source = f"Derived from the comp {found.comp.name}, region {reference.region.id}"
        return await off_loop(lambda: plate_png(reference.enlarged(reference.clean), Source=source)), []
    prompt = plate_prompt(found, spec, reference.region)
    size = nearest_size(reference.least_width, round(reference.least_width / reference.region.aspect))
    crop = await off_loop(encode_png, reference.clean if reference.region.kind == "texture" else reference.crop)
    pixels = (await off_loop(decode, await generate(crop, prompt, size, model), "OpenAI's picture")).pixels
    plate = await off_loop(reference.enlarged, pixels)
    warnings = [f"It came {pixels.shape[1]} px wide, and was enlarged."] * (plate.shape != pixels.shape)
    return await off_loop(plate_png, plate, prompt=prompt, Source="Generated by OpenAI"), warnings


def _leftovers(spec: Spec, reference: Reference, judged: JudgedPlate) -> list[str]:
    box = reference.region.box
    if reference.region.kind not in ARTWORK:
        return []
    marks = [each.moved(box.x, box.y) for each in marks_in(scaled(judged.fitted, 1 / reference.ratio))]
    own = beside_labels(marks, [each.box for each in spec.of_kind(*WORDED) if holds(box, each.box)], box.width)
    return [f"It holds marks that the page may draw too {how_to_remove(own)} again."] * bool(own)


def _kept_name(region: SpecRegion, folder: str, content: bytes, suffix: str = ".png") -> str:
    return f"{folder}/{region.id}-{hashlib.sha256(content).hexdigest()[:8]}{suffix}"


def _write_both(
    engine: Engine, store: BuildStore, region: SpecRegion, judged: JudgedPlate, png: bytes
) -> tuple[dict[str, int], list[str]]:
    """The PNG and its WebP. Returns their sizes, and notes on what they replace."""
    record, contents = judged.record, {"png": png}
    notes = _write(engine, store, region, record.path, png)
    if webp := plate_webp(judged.fitted):
        record.webp, contents["webp"] = f"{record.path.removesuffix('.png')}.webp", webp
        own = _write(engine, store, region, record.webp, webp)
        notes = notes or own
    return {name: math.ceil(len(content) / 1000) for name, content in contents.items()}, notes


def _write(engine: Engine, store: BuildStore, region: SpecRegion, path: str, content: bytes) -> list[str]:
    file, notes = engine.workspace.resolve(path, "The plate's path"), []
    if file.suffix != Path(path).suffix:
        raise MakereadyError(f"{path} is a link to a file that is no plate, so nothing was written. Remove the link.")
    if file.is_file() and (earlier := file.read_bytes()) != content:
        kept: Path = store.keep_plate_file(_kept_name(region, "replaced", earlier, file.suffix), earlier)
        notes.append(f"The file that it replaces is kept as {engine.workspace.relative(kept)}.")
    write_users_file(file, content)
    return notes


def _css(region: SpecRegion, path: str) -> str:
    box = region.box
    url = "/".join(css_string(part)[1:-1] for part in path.split("/"))
    return (
        f"position: absolute; left: {box.x:g}px; top: {box.y:g}px; width: {box.width:g}px; height: {box.height:g}px; "
        f'background: url("{url}") center / cover;'
    )


def _preview(reference: Reference, judged: JudgedPlate) -> bytes:
    rows, columns = reference.crop.shape[:2]
    is_wide, record = columns > 1.6 * rows, judged.record
    factor = min(2, PREVIEW_SIDE * (2 if is_wide else 1) / columns, PREVIEW_SIDE * (1 if is_wide else 2) / rows)
    caption = f"plate: {record.score:.2f}, {record.provider}{', derived from the comp' * record.derived}"
    pair = [(f"comp: {record.region}", scaled(reference.crop, factor)), (caption, scaled(judged.fitted, factor))]
    return encode_png(drawing.panels(pair, stacked=is_wide))


def _next(engine: Engine, store: BuildStore, spec: Spec, plates: list[MadePlate]) -> str:
    if not all(plate.accepted for plate in plates):
        return "Call make_plate again for that region, with a better file or provider=local."
    if missing_plates(engine.workspace, store, spec):
        return "Call make_plate without `region` for the plates that are still missing or stale."
    if not store.state():
        return "Call build_phase_status with action=start and `target`, the page that you will write."
    return "Call build_phase_status with action=advance."
