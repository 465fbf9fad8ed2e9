"""Open a comp, and work out the viewport and pixel ratio that it was drawn for."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from makeready.comp.framing import Framing, find_page
from makeready.comp.screens import MAX_PAGE_HEIGHT, infer_viewport, likely_ratio
from makeready.comp.sources.export import Export, Origin, export_of
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.imaging.arrays import Pixels, frame_of
from makeready.imaging.codec import SUFFIXES, Decoded, decode, encode_png, flattening_note
from makeready.imaging.color import to_hex
from makeready.imaging.layers import Layer
from makeready.models.geometry import Box, Viewport
from makeready.models.stated import Stated
from makeready.store.cache import remember_shown
from makeready.store.workspace import Workspace

USUAL_VIEWPORT = Viewport(1440, 900)
FULL_SIZE = 0.98


@dataclass(frozen=True)
class Comp:
    name: str
    """A path, maybe with a page or a node, or a link. `open_comp` takes it again."""
    sha256: str
    pixels: Pixels
    lossy: bool
    viewport: Viewport
    ratio: float
    notes: list[str]
    content: bytes = b""
    """The picture file, if `pixels` are all of it."""
    origin: Origin = "picture"
    stated: Stated | None = None
    layer: Layer | None = None
    """If it has transparency. `pixels` then show it on some ground."""
    frame: Box | None = None
    """Where `pixels` lie in the picture, if they are not all of it."""
    scrollbar: int = 0
    """The width of one that was cut away, in the picture's pixels."""
    variant: str = ""
    """Tells apart the crops and grounds of one file."""

    @property
    def height(self) -> float:
        """In CSS pixels. More than the viewport's for a whole page."""
        return len(self.pixels) / self.ratio

    @property
    def scrollbar_width(self) -> int:
        """In CSS pixels."""
        return round(self.scrollbar / self.ratio)

    @property
    def bounds(self) -> Box:
        """In CSS pixels."""
        return Box(x=0, y=0, width=round(self.pixels.shape[1] / self.ratio, 6), height=self.height)

    def over(self, ground: ArrayLike) -> "Comp":
        """With `ground`, a color or a picture of its size, showing where it is transparent."""
        if not self.layer:
            return self
        pixels = self.layer.over(ground)
        return replace(self, pixels=pixels, variant=hashlib.sha256(pixels.data).hexdigest()[:12])


def is_picture(workspace: Workspace, target: str) -> bool:
    """Whether `target` names a picture file, and not a page."""
    name = workspace.meant(target)
    return "://" not in name and Path(name).suffix.lower() in SUFFIXES


def load_picture(workspace: Workspace, name: str, role: str) -> Decoded:
    return decode(workspace.input_file(name, role).read_bytes(), f"{role} {name!r}")


async def open_comp(
    engine: Engine,
    name: str,
    viewport: str | None = None,
    ratio: float | None = None,
    *,
    part: bool = False,
    role: str = "comp",
) -> Comp:
    """A picture, a PDF or SVG file, or a Figma frame.

    One that shows only a `part` of the page is taken whole, and its width says nothing of the viewport.
    """
    given = Viewport.parse(viewport) if viewport else None
    export = await export_of(engine, name, given.width if given and not part else None, role)
    comp = await off_loop(comp_from, export, given, ratio, part=part)
    if comp.origin != "picture" or comp.variant or not comp.content:
        await off_loop(
            remember_shown, engine.workspace, comp.sha256, str(comp.viewport), lambda: encode_png(comp.pixels)
        )
    return comp


def comp_from(export: Export, given: Viewport | None, ratio: float | None = None, *, part: bool = False) -> Comp:
    picture = export.picture
    whole = frame_of(picture.pixels)
    if part or export.stated:
        framing = Framing((export.frame or whole).rounded().within(whole))
    else:
        framing = find_page(picture, given, ratio or export.ratio)
    window = framing.box.slices()
    pixels, layer = np.ascontiguousarray(picture.pixels[window]), picture.layer and picture.layer.part(window)
    notes = [each for each in picture.notes if not each.endswith(flattening_note(""))]
    notes += export.stated.notes if export.stated else []
    if part:
        viewport, ratio = given or USUAL_VIEWPORT, ratio or export.ratio or likely_ratio(*pixels.shape[1::-1])
    else:
        viewport = _viewport(framing, given, ratio, export.ratio)
        ratio = framing.box.width / viewport.width
        notes += framing.notes(viewport)
        if not given:
            notes.append(
                f"Inferred viewport {viewport} at {ratio:.3g}x from the comp. Pass `viewport` if that is wrong."
            )
    if ratio < FULL_SIZE:
        longest = round(max(pixels.shape[:2]) / ratio)
        notes.append(
            f"The comp is at {ratio:.2g}x, so small faults cannot be seen. Export it at 1x or more. "
            f"If it is from Figma's MCP server, ask again with `maxDimension` {longest}."
        )
    if len(pixels) / ratio > MAX_PAGE_HEIGHT:
        raise MakereadyError(f"The comp is over {MAX_PAGE_HEIGHT} CSS pixels tall. Crop it.")
    comp = Comp(
        export.name, export.sha256, pixels, picture.lossy, viewport, ratio, notes, export.content, export.origin
    )
    if framing.box != whole:
        variant = "-".join(f"{edge:g}" for edge in framing.box.edges)
        comp = replace(comp, content=b"", frame=framing.box, scrollbar=framing.scrollbar, variant=variant)
    if not layer:
        return replace(comp, stated=export.stated)
    ground = layer.legible_ground()
    if layer.clear_share() > 0.01:
        notes.append(
            "The comp's transparent pixels ask for nothing: they take the page's own background, "
            f"or {to_hex(ground)} where there is no page."
        )
    return replace(comp, stated=export.stated, layer=layer).over(ground)


def _viewport(framing: Framing, given: Viewport | None, asked: float | None, declared: float | None) -> Viewport:
    columns, rows = framing.box.width, framing.box.height
    screen = columns + framing.scrollbar
    if not given:
        ratio = asked or declared or framing.likely_ratio()
        return infer_viewport(columns / ratio, rows / ratio)
    if asked and all(abs(width / asked - given.width) > 1 for width in (columns, screen)):
        raise MakereadyError(
            f"The comp is {columns:g} pixels wide, which at pixel_ratio {asked:g} is not viewport {given}. "
            "Give only one of the two."
        )
    if not 0.25 <= columns / given.width <= 4:
        raise MakereadyError(f"A comp {columns:g} pixels wide cannot show viewport {given}. Leave `viewport` out.")
    if framing.counts_scrollbar(given):
        return Viewport(round(given.width * columns / screen), given.height)
    return given
