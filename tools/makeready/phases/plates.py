"""Is each plate really shown, by a raster, in its region?"""

from collections.abc import Sequence
from dataclasses import dataclass

from makeready.comp.plates.leftovers import drawn_twice, how_to_remove, marks_in
from makeready.comp.plates.reference import Reference
from makeready.comp.score import score_pair, working_copy
from makeready.counterparts import Counterparts, Shift, is_worded
from makeready.imaging.arrays import Pixels, channel_step, resized, scaled
from makeready.imaging.artwork import activity
from makeready.imaging.erase import filled, widened
from makeready.models.spec import SpecRegion
from makeready.phases.faults import Fault
from makeready.phases.layers import PaintLayers, cut
from makeready.phases.lines import PairedLine
from makeready.phases.regions import misplacement

# A raster is placed if it paints this share of its region's content, and scores this against comp or plate.
LEAST_RASTER_SHARE = 0.5
LEAST_PLACED_SCORE = 0.7


@dataclass(frozen=True)
class Plate:
    path: str
    reference: Reference
    fitted: Pixels | None
    """None for a file of the project's own, and if the plates gate was forced without a plate."""


def plate_fault(
    region: SpecRegion, plate: Plate, layers: PaintLayers, page: Counterparts, lines: Sequence[PairedLine]
) -> Fault | None:
    # A new plate has none of the comp's pixels to be found by, and may have stayed where the words have moved.
    fault = _fault_at(region, plate, layers, page, page.shift(region.box))
    if fault and not _fault_at(region, plate, layers, page, (0, 0)):
        return None
    return fault or misplacement(region, page, lines)


def doubled(region: SpecRegion, plate: Plate, layers: PaintLayers) -> str | None:
    """A warning, if its plate holds marks that the page draws as well."""
    if plate.fitted is None:
        return None
    box = region.box
    marks = [each.moved(box.x, box.y) for each in marks_in(scaled(plate.fitted, 1 / plate.reference.ratio))]
    twice = drawn_twice(marks, layers.without_rasters) if marks else []
    return f"{region.id} holds marks that the page also draws {how_to_remove(twice)}." if twice else None


def _fault_at(region: SpecRegion, plate: Plate, layers: PaintLayers, page: Counterparts, shift: Shift) -> Fault | None:
    box, is_texture = region.box.within(layers.frame).moved(*shift), region.kind == "texture"
    shown, bare = cut(layers.page, box), cut(layers.without_rasters, box)
    rows, columns = shown.shape[:2]

    def plain(picture: Pixels) -> Pixels:
        return resized(scaled(picture, 1 / plate.reference.ratio)[:rows], columns, rows)

    covered, clean = widened(plain(plate.reference.overlay), 4), plain(plate.reference.clean)
    content = (activity(clean) > (0 if is_texture else 6)) & (covered == 0)
    if not content.any():
        return None
    causes = [each for each in page.differing(region.box, "missing", "appearance", "fill") if not is_worded(each)]
    if (channel_step(shown, bare)[content] > (0 if is_texture else 3)).mean() < LEAST_RASTER_SHARE:
        # Artwork that was vector in the first place needs no plate.
        if not is_texture and not causes and (page.verdict.pairs is None or page.has_picture(region.box)):
            return None
        return Fault(f"shows no raster there. Place {plate.path} in that box, with nothing opaque over it", causes)
    seen = working_copy(filled(cut(layers.without_text, box), covered), 1)
    wanted = (filled(each, covered) for each in (clean, *([] if plate.fitted is None else [plain(plate.fitted)])))
    score = max(score_pair(working_copy(each, 1), seen, region.kind)[0] for each in wanted)
    advice = f"shows a picture that scores only {score:.2f} against its plate. Let {plate.path} cover just that box"
    return Fault(advice, causes) if score < LEAST_PLACED_SCORE else None
