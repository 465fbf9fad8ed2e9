"""A plate's file: write one, and judge one."""

import hashlib
import io
from dataclasses import dataclass

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from makeready.comp.plates.reference import LEAST_SCORE, Reference, cover_digest
from makeready.imaging.arrays import Pixels
from makeready.imaging.codec import decode
from makeready.imaging.erase import lingers
from makeready.models.base import quoted
from makeready.models.plates import PlateRecord, Provider
from makeready.models.spec import RASTER, Spec, SpecRegion
from makeready.store.builds import BuildStore
from makeready.store.workspace import Workspace

WEBP_QUALITY = 88
LONGEST_WEBP_SIDE = 16383


@dataclass(frozen=True)
class JudgedPlate:
    record: PlateRecord
    fitted: Pixels
    """At the size of the region's crop."""
    faults: list[str]
    """What the plates gate would refuse."""


def plate_png(pixels: Pixels, **text: str) -> bytes:
    """With `text` embedded, so that the file tells where it came from wherever it goes."""
    chunks, file = PngInfo(), io.BytesIO()
    for name, value in text.items():
        chunks.add_text(name, value)
    Image.fromarray(pixels).save(file, "PNG", pnginfo=chunks, compress_level=3)
    return file.getvalue()


def plate_path(store: BuildStore, region: SpecRegion) -> str:
    """Where it was registered, else the project's own file, else where the spec expects it."""
    record = store.plates().get(region.id)
    return record.path if record else region.asset or region.plate or store.plate_place(region.id)


def page_path(store: BuildStore, region: SpecRegion) -> str:
    """The file that the page should show."""
    record = store.plates().get(region.id)
    return (record and record.webp) or plate_path(store, region)


def is_stale(store: BuildStore, spec: Spec, region: SpecRegion) -> bool:
    """It was lifted from the comp when other regions lay over it."""
    record = store.plates().get(region.id)
    return record is not None and record.cover not in (None, cover_digest(spec, region))


def missing_plates(workspace: Workspace, store: BuildStore, spec: Spec) -> list[SpecRegion]:
    """And the stale ones."""
    return [
        each
        for each in spec.of_kind(*RASTER)
        if is_stale(store, spec, each) or not workspace.resolve(plate_path(store, each), "plate").exists()
    ]


def plate_webp(pixels: Pixels) -> bytes | None:
    """None for a picture that the format cannot hold."""
    if max(pixels.shape[:2]) > LONGEST_WEBP_SIDE:
        return None
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "WEBP", quality=WEBP_QUALITY)
    return file.getvalue()


def judge(reference: Reference, content: bytes, path: str, provider: Provider) -> JudgedPlate:
    pixels = decode(content, f"plate {quoted(path, 120)}").pixels
    rows, columns = pixels.shape[:2]
    fitted, score = reference.fitted(pixels), reference.score(pixels)
    faults = []
    # Placed to cover its region, a plate of another aspect shows only part of its width.
    shown = min(columns, round(rows * reference.crop.shape[1] / len(reference.crop)))
    if shown < reference.least_width - 0.5 * reference.region.aspect - 0.5:
        faults.append(f"covers its region with {shown} px of width, and needs {reference.least_width}")
    if score < LEAST_SCORE:
        faults.append(f"scores {score:.2f} against the comp, and needs {LEAST_SCORE}")
    corner = reference.region.box
    for line in reference.lines:
        window = line.box.moved(-corner.x, -corner.y).slices(reference.ratio)
        if len(line.text) > 2 and lingers(reference.crop[window], reference.clean[window], fitted[window]):
            faults.append(f"still shows the page's words, such as {quoted(line.text, 30)}, which must be live text")
            break
    record = PlateRecord(
        region=reference.region.id,
        path=path,
        provider=provider,
        derived=provider == "local" or reference.is_source_of(pixels),
        score=score,
        size=f"{columns}x{rows}",
        sha256=hashlib.sha256(content).hexdigest(),
    )
    return JudgedPlate(record, fitted, faults)
