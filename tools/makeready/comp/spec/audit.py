"""Judge a spec against its comp: it must name all that shows, each thing as what it is."""

from collections.abc import Iterator, Sequence

import numpy as np

from makeready.comp.corrections import told
from makeready.comp.spec.grid import span_of
from makeready.comp.spec.paragraphs import in_order
from makeready.comp.spec.rows import Rows
from makeready.comp.spec.survey import CompSurvey, holds
from makeready.imaging.artwork import is_flat
from makeready.imaging.erase import box_mask, calmest_patch, grain
from makeready.models.base import first_few, quoted
from makeready.models.geometry import Box
from makeready.models.reading import TextLine
from makeready.models.spec import ARTWORK, WORDED, Spec, SpecRegion
from makeready.words.text import could_be, letters, reading_of

# A region over this share of the comp that holds words must be one thing that the comp really shows.
GIANT_SHARE = 0.5
# A logo or a screenshot may take words into artwork, up to this share of the interface's lettering.
MOST_CEDED = 1 / 3
# A word read with more confidence than this cannot be corrected.
CERTAIN_WORD = 0.99
SMALLEST_UNNAMED = 24
FAINTEST_GRAIN = 0.3


def audit(found: CompSurvey, spec: Spec) -> list[str]:
    """The reasons to refuse `spec`."""
    return [*_giants(found, spec), *_words(found, spec), *_artwork(found, spec), *_chrome(found, spec)]


def lines_by_region(found: CompSurvey, spec: Spec) -> dict[str, list[TextLine]]:
    """Each line goes to the smallest text or control region that holds it."""
    regions = sorted(spec.of_kind(*WORDED), key=lambda region: region.box.area)
    owned: dict[str, list[TextLine]] = {region.id: [] for region in regions}
    rows = Rows(regions, lambda region: region.box)
    for line in (*found.lines, *found.drawn_lines):
        if owner := next((region for region in rows.near(line.box) if holds(region.box, line.box)), None):
            owned[owner.id].append(line)
    return {name: in_order(lines) for name, lines in owned.items()}


def ceded_lines(found: CompSurvey, spec: Spec) -> list[TextLine]:
    """The interface's words that the spec leaves to artwork."""
    named = {id(line) for lines in lines_by_region(found, spec).values() for line in lines}
    pictures = [region.box for region in spec.of_kind(*ARTWORK)]
    return [line for line in found.lines if id(line) not in named and any(holds(box, line.box) for box in pictures)]


def liberties(found: CompSurvey, spec: Spec) -> list[str]:
    """Where an accepted spec departs from the reading, for the review."""
    owned = lines_by_region(found, spec)
    notes = [f"{quoted(line.text)} was left to the artwork." for line in ceded_lines(found, spec)]
    notes += map(told, found.corrections)
    for region in spec.of_kind(*WORDED):
        if letters(region.text or "") != reading_of(owned[region.id]).letters:
            read = " ".join(line.text for line in owned[region.id])
            notes.append(f"{region.id} was read as {quoted(read)} and corrected to {quoted(region.text or '')}.")
    return notes


def headline(lines: Sequence[TextLine]) -> TextLine | None:
    return max(lines, key=lambda line: line.box.height * line.box.width**0.5, default=None)


def _giants(found: CompSurvey, spec: Spec) -> Iterator[str]:
    for region in spec.regions:
        if region.box.area <= 0.1 * found.frame.area:
            continue
        lines = found.lines_in(region.box)
        if region.kind in WORDED:
            heights = [line.box.height for line in lines]
            controls = [each for each in found.controls if holds(region.box, each.box)]
            is_mixed = len(controls) > (region.kind == "control") or (lines and max(heights) > 2 * min(heights))
            is_giant = bool(is_mixed) and len(lines) > 2
        else:
            is_giant = (
                len(lines) > 1 and region.box.area > GIANT_SHARE * found.frame.area and not _is_real(found, region)
            )
        if is_giant:
            yield (
                f"{region.id} is one giant {region.kind} region ({region.span}) over {len(lines)} lines of text and "
                "controls. Drop it, or shrink it to the one thing that it names."
            )


def _is_real(found: CompSurvey, region: SpecRegion) -> bool:
    if region.kind == "texture":
        patch = calmest_patch(found.wordless, found.busy | (1 - box_mask(found.busy.shape, [region.box])), 128)
        is_grainy = patch is not None and np.median(np.abs(grain(patch))) >= FAINTEST_GRAIN
        return is_grainy or any(holds(box, region.box) for box in found.textures)
    shown = found.drawings + (found.artwork if region.kind in ARTWORK else [each.box for each in found.surfaces])
    return bool(box_mask(found.busy.shape, shown)[region.box.slices()].mean() >= 0.6)


def _words(found: CompSurvey, spec: Spec) -> Iterator[str]:
    owned, ceded = lines_by_region(found, spec), ceded_lines(found, spec)
    named = {id(line) for lines in (*owned.values(), ceded) for line in lines}
    if unnamed := [line for line in found.lines if id(line) not in named]:
        listed = first_few([f"{quoted(line.text, 30)} ({span_of(line.box, found.frame)})" for line in unnamed], 4)
        yield f"No text or control region names {listed}. Add one."
    area, whole = (sum(line.box.area for line in lines) for lines in (ceded, found.lines))
    giants = [region.box for region in spec.of_kind(*ARTWORK) if region.box.area > GIANT_SHARE * found.frame.area]
    labels = [line for line in ceded for each in found.controls if holds(each.box, line.box)]
    hidden = [line for line in labels if any(holds(box, line.box) for box in giants)]
    if area > MOST_CEDED * whole or headline(found.lines) in ceded or hidden:
        listed = ", ".join(
            quoted(line.text, 30) for line in sorted(hidden or ceded, key=lambda line: -line.box.area)[:3]
        )
        yield (
            f"Artwork hides the page's own text and controls ({listed}). Name them as text or control regions: only a "
            "logo or a screenshot may keep its words."
        )
    for region in spec.of_kind(*WORDED):
        read, written = reading_of(owned[region.id], CERTAIN_WORD), letters(region.text or "")
        if read.letters and not could_be(read, written):
            shown = " ".join(line.text for line in owned[region.id])
            yield f"{region.id} changes the words: the comp says {quoted(shown)}, and its ink does not bear yours out."
        elif region.kind == "text" and not written:
            yield f"{region.id} holds no words that could be read. Give its `text`, or another kind."


def _artwork(found: CompSurvey, spec: Spec) -> Iterator[str]:
    pictured = box_mask(found.busy.shape, (region.box.grown(4) for region in spec.of_kind(*ARTWORK)))
    named = pictured | box_mask(found.busy.shape, (region.box.grown(4) for region in spec.of_kind("chrome", *WORDED)))
    for box in found.artwork:
        busy = found.busy[box.slices()]
        place = f"The artwork at {span_of(box, found.frame)} ({box})"
        if (busy & named[box.slices()]).sum() < 0.85 * busy.sum():
            yield f"{place} is not named. Cover it with a plate or image region."
        elif (busy & pictured[box.slices()]).sum() < 0.85 * busy.sum() and not is_flat(
            found.wordless[box.slices()], noisy=found.comp.lossy
        ):
            yield f"{place} has shading and grain that CSS and SVG cannot draw. Make it a plate or image region."


def _chrome(found: CompSurvey, spec: Spec) -> Iterator[str]:
    namers = Rows(((each, each.box.grown(4)) for each in spec.regions if each.kind != "texture"), lambda pair: pair[1])

    def is_named(box: Box) -> bool:
        """By a region of about its size, or as part of a picture."""
        return any(
            holds(reach, box) and (region.kind in ARTWORK or region.box.area <= 2 * box.grown(48).area)
            for region, reach in namers.near(box)
        )

    shown = [*(each.box for each in (*found.controls, *found.surfaces)), *found.drawings, *found.marks]
    if unnamed := [box for box in shown if max(box.width, box.height) > SMALLEST_UNNAMED and not is_named(box)]:
        listed = first_few([f"{span_of(box, found.frame)} ({box})" for box in unnamed], 4, "; ")
        yield f"Visible content is unnamed at {listed}. Add a chrome or control region for each."
