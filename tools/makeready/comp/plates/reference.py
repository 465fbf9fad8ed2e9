"""What a plate should show: its region of the comp, less the interface that lies over it."""

import hashlib
import math
from dataclasses import dataclass

import cv2
import numpy as np

from makeready.comp.score import score_pair, working_copy
from makeready.comp.spec.audit import lines_by_region
from makeready.comp.spec.survey import CompSurvey, holds
from makeready.imaging.align import aligned
from makeready.imaging.arrays import Pixels, Plane, channel_step, resized
from makeready.imaging.artwork import activity
from makeready.imaging.erase import box_mask, calmest_patch, filled, lettering_mask, mirrored, widened
from makeready.imaging.regrain import regrained
from makeready.models.reading import TextLine
from makeready.models.spec import ARTWORK, Spec, SpecRegion

LEAST_WIDTH_FACTOR = 1.5
LEAST_SCORE = 0.5
# A control's shadow and antialiasing reach this far beyond its box.
CONTROL_FRINGE = 6
HALO = 3
TEXTURE_PATCH = 384


@dataclass(frozen=True)
class Reference:
    region: SpecRegion
    ratio: float
    crop: Pixels
    """As the comp has it, in the comp's own pixels."""
    overlay: Plane
    """Where the interface covers it."""
    clean: Pixels
    """The crop with the interface painted out. For a texture, a clean patch of it, repeated."""
    lines: list[TextLine]

    @property
    def least_width(self) -> int:
        return math.ceil(LEAST_WIDTH_FACTOR * int(self.crop.shape[1]))

    def enlarged(self, picture: Pixels) -> Pixels:
        """`picture`, at least as large as the gate asks."""
        factor = max(1, self.least_width / picture.shape[1], LEAST_WIDTH_FACTOR * len(self.crop) / len(picture))
        return resized(picture, math.ceil(picture.shape[1] * factor - 1e-6), math.ceil(len(picture) * factor - 1e-6))

    def fitted(self, plate: Pixels) -> Pixels:
        return aligned(plate, self.crop.shape[1], len(self.crop), "cover")

    def score(self, plate: Pixels) -> float:
        """Against the comp, with the overlay masked out on both sides."""
        pair = [self.clean, self.fitted(plate)]
        if self.region.kind != "texture":
            pair = [filled(each, self.overlay) for each in pair]
        ours, theirs = (working_copy(each, self.ratio) for each in pair)
        return round(score_pair(ours, theirs, self.region.kind)[0], 3)

    def is_source_of(self, plate: Pixels) -> bool:
        """Whether `plate` is the comp's own pixels, whoever cropped them."""
        steps = channel_step(*(working_copy(each, self.ratio) for each in (self.clean, self.fitted(plate))))
        return bool(np.quantile(steps, 0.8) <= 3)


def reference_for(found: CompSurvey, spec: Spec, region: SpecRegion) -> Reference:
    pixels, ratio = found.comp.pixels, found.comp.ratio
    owned = [line for lines in lines_by_region(found, spec).values() for line in lines]
    lines = [line for line in owned if region.box.grown(4).overlap(line.box)]
    overlay = lettering_mask(pixels, lines, ratio)
    covers = [each for each in spec.regions if each.id != region.id and _covers(each, region)]
    overlay |= box_mask(
        pixels.shape, (each.box.grown(CONTROL_FRINGE * (each.kind != "text")) for each in covers), ratio
    )
    window = region.box.slices(ratio)
    crop, overlay = pixels[window], overlay[window]
    if region.kind == "texture":
        taken = overlay | widened(activity(crop) > 24, 3 * ratio)
        if (patch := calmest_patch(crop, taken, round(TEXTURE_PATCH * ratio))) is not None:
            return Reference(region, ratio, crop, overlay, mirrored(_evened(patch), crop.shape[1], len(crop)), lines)
    # Compression and sharpening leave a halo around lettering, which would stay as its outline.
    return Reference(region, ratio, crop, overlay, regrained(crop, widened(overlay, HALO * ratio), ratio), lines)


def cover_digest(spec: Spec, region: SpecRegion) -> str:
    """Changes with the region's place, and with whatever is painted out of it."""
    over = [each for each in spec.regions if each.kind == "text" or each.id == region.id or _covers(each, region)]
    listed = sorted(f"{each.kind} {each.box}" for each in over if region.box.grown(4).overlap(each.box))
    return hashlib.sha256(f"{spec.comp_sha256} {listed}".encode()).hexdigest()[:16]


def _covers(other: SpecRegion, region: SpecRegion) -> bool:
    """Whether `other` hides its whole box of `region`. Lettering that was read hides only its strokes."""
    if not other.box.overlap(region.box) or holds(other.box.grown(4), region.box, 0.9):
        return False
    if other.kind == "text":
        return other.font_size is None
    if other.kind in ARTWORK:
        return region.kind == "texture"
    return other.kind == "control" or (other.kind == "chrome" and holds(region.box, other.box, 0.3))


def _evened(patch: Pixels) -> Pixels:
    """Without slow changes of tone, which would repeat as a pattern."""
    tone = cv2.GaussianBlur(patch.astype(np.float32), (0, 0), len(patch) / 10)
    return np.asarray((patch - tone + patch.mean(axis=(0, 1))).round().clip(0, 255).astype(np.uint8))


def plate_prompt(found: CompSurvey, spec: Spec, region: SpecRegion) -> str:
    subject = {
        "texture": "only the background material, as an even texture from edge to edge with nothing on it",
        "image": "the photograph alone",
    }.get(region.kind, "the artwork alone")
    has_lettering = any(holds(region.box, line.box) for line in found.drawn_lines)
    overlaid = [each for each in spec.of_kind("text", "control") if each.box.overlap(region.box)]
    return " ".join(
        [
            f"The reference is a crop of a web page design. Render {subject}, sharp and at full resolution.",
            "Keep the composition, the position and scale of every subject, the lighting and the grain.",
            *["Paint out the page's headings, paragraphs, links and buttons, and continue what lies behind them."]
            * bool(overlaid),
            *["Lettering that is printed on objects in the scene stays."] * has_lettering,
            f"Its colors are {', '.join(region.palette)}, and its aspect ratio is {region.aspect:.2f} to 1.",
            "Add no text, border or watermark.",
        ]
    )
