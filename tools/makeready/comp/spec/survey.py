"""Sort all that a comp shows into words, controls, surfaces, artwork, marks and rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from makeready.comp.load import Comp
from makeready.comp.spec.rows import Rows
from makeready.imaging import artwork
from makeready.imaging.arrays import Pixels, Plane, frame_of, scaled
from makeready.imaging.color import commonest, delta_e, from_hex, sample, to_hex
from makeready.imaging.erase import box_mask, calmest_patch, disk, filled, grain, lettering_mask, widened
from makeready.imaging.layers import CLEAR_GROUND
from makeready.imaging.shapes import corner_radius
from makeready.models.design import ShownAsset
from makeready.models.geometry import Box
from makeready.models.reading import CompReading, Correction, Surface, TextLine

LEGIBLE_CONFIDENCE = 0.7
TALLEST_CONTROL = 96
SMALLEST_MARK = 10
# The typical grain, in levels, of a ground that reads as paper or cloth and not as a compressed flat color.
TEXTURE_GRAIN = 1.0


@dataclass(frozen=True)
class CompSurvey:
    comp: Comp
    plain: Pixels
    """The comp at a pixel to the CSS pixel."""
    wordless: Pixels
    """`plain` without `lines`."""
    background: str
    lines: list[TextLine]
    """The interface's words."""
    drawn_lines: list[TextLine]
    """Words that are part of artwork."""
    controls: list[Surface]
    surfaces: list[Surface]
    artwork: list[Box]
    drawings: list[Box]
    """Large shapes in a few flat colors, which CSS or SVG can draw."""
    marks: list[Box]
    rules: list[Box]
    textures: list[Box]
    busy: Plane
    """Where `wordless` shows something."""
    corrections: list[Correction] = field(default_factory=list)
    assets: Sequence[ShownAsset] = ()
    """Their boxes are among `artwork` or `marks`."""
    gradient: str | None = None
    notes: Sequence[str] = ()

    @property
    def frame(self) -> Box:
        return frame_of(self.plain)

    def lines_in(self, box: Box) -> list[TextLine]:
        return [line for line in self.lines if holds(box, line.box)]


def holds(outer: Box, inner: Box, share: float = 0.7) -> bool:
    return outer.overlap(inner) >= share * inner.area


def is_mark(box: Box) -> bool:
    return min(box.width, box.height) < artwork.SMALLEST_ARTWORK_SIDE


def survey(
    comp: Comp, reading: CompReading, assets: Sequence[ShownAsset] = (), notes: Sequence[str] = ()
) -> CompSurvey:
    plain = scaled(comp.pixels, 1 / comp.ratio)
    frame = frame_of(plain)
    lines = [line for line in reading.lines if _is_writing(line, frame)]
    wordless = filled(plain, lettering_mask(plain, lines))
    controls = _controls(wordless, lines, reading.surfaces)
    surfaces = [
        each
        for each in reading.surfaces
        if each.box.area < 0.9 * frame.area
        and not any(holds(control.box.grown(4), each.box, 0.6) for control in controls)
    ]

    busy = (artwork.activity(wordless) > artwork.BUSY_STEP).astype(np.uint8)
    explained = box_mask(busy.shape, (each.box.grown(4) for each in controls)) | _outlines(busy.shape, surfaces)
    pictured = _pictured(busy.shape, assets)
    explained |= pictured
    level, upright = artwork.straight_runs(busy & (1 - explained))
    explained |= widened(level | upright, 4)
    loose = busy & (1 - explained)
    cards = [each.box for each in surfaces if min(each.box.width, each.box.height) > TALLEST_CONTROL]
    figure = artwork.figure_mask(wordless, cards, noisy=comp.lossy) & (1 - pictured)
    figure &= 1 - box_mask(busy.shape, (each.box.grown(8) for each in surfaces if each.gradient))
    shaded = box_mask(busy.shape, (each.box.grown(24) for each in (*surfaces, *controls) if each.shadow))
    shaded &= 1 - box_mask(busy.shape, cards)
    figure &= 1 - (shaded & (1 - loose))
    large = artwork.artwork_boxes(wordless, loose, explained, figure)
    drawings = [box for box in large if not comp.lossy and artwork.is_flat(wordless[box.slices()], noisy=False)]
    walls = [
        each.box
        for each in surfaces
        if each.box in cards and delta_e(*map(from_hex, (each.fill, reading.background))) > 1
    ]
    fragments = _fragments(loose, level, upright, lines)
    pictures = artwork.merged(
        [
            artwork.with_fragments(box, wordless, _within_reach(box, fragments, walls), _room(box, walls, frame))
            for box in large
            if box not in drawings
        ]
    )
    skies = [[card for card in cards if artwork.is_sky_of(card, box, wordless)] for box in pictures]
    pictures = artwork.merged([Box.around([box, *own]) for box, own in zip(pictures, skies, strict=True)])
    surfaces = [each for each in surfaces if not any(each.box in own for own in skies)]
    spoken_for = [*large, *pictures, *(each.box for each in lines)]
    pictures += [box for box in artwork.thumbnails(wordless, figure) if not any(map(box.overlap, spoken_for))]

    # A drawing's wider parts pass for ground, so its outline says where it ends.
    outlines = artwork.patches(loose | level | upright, 12)
    drawings = artwork.merged([Box.around([box, *filter(box.grown(4).overlap, outlines)]) for box in drawings])

    drawn = _drawn_lines(reading.lines, lines, pictures)
    lines = [line for line in lines if line not in drawn]
    if drawn:
        wordless = filled(plain, lettering_mask(plain, lines))
    controls = [each for each in controls if any(holds(each.box, line.box) for line in lines)]
    surfaces = [each for each in surfaces if _stands_clear(each, wordless, pictures, lines)]

    named = box_mask(busy.shape, (box.grown(4) for box in (*pictures, *drawings)))
    marks = [box.grown(-1) for box in artwork.patches(loose & (1 - named), 8)]
    marks = [box for box in marks if min(box.width, box.height) >= SMALLEST_MARK and not _trims(box, lines)]
    # Compression smears the colors at a box's corner.
    boxes = [each.box for each in (*surfaces, *controls)]
    marks = [x for x in marks if not any(holds(box.grown(10), x, 0.9) and not holds(box, x, 0.9) for box in boxes)]
    marks += _label_icons(loose & named, busy, lines)
    edges = box_mask(busy.shape, (x.grown(3) for x in (*marks, *(x.box for x in lines), *(x.box for x in controls))))
    rules = artwork.thin_lines(wordless, named | pictured | edges | _outlines(busy.shape, surfaces))
    rules = [box for box in rules if frame.grown(-6).overlap(box)]
    badges = [each.box for each in surfaces if max(each.box.width, each.box.height) <= artwork.LARGEST_MARK]
    marks = artwork.merged([*marks, *(box for box in badges if any(holds(box, mark) for mark in marks))])
    surfaces = [each for each in surfaces if not any(holds(box.grown(3), each.box) for box in (*marks, *drawings))]
    taken = (
        named
        | widened(busy, 4)
        | box_mask(busy.shape, (box.grown(6) for box in [each.box for each in lines] + [each.box for each in controls]))
    )
    textures = _textures(plain, taken)
    return CompSurvey(
        comp,
        plain,
        wordless,
        "transparent" if comp.layer and comp.layer.clear_share() > CLEAR_GROUND else reading.background,
        lines,
        drawn,
        controls,
        surfaces,
        pictures + [each.box for each in assets if not is_mark(each.box)],
        drawings,
        marks + [each.box for each in assets if is_mark(each.box)],
        rules,
        textures,
        busy,
        reading.corrections,
        assets,
        reading.gradient,
        notes,
    )


def _pictured(shape: tuple[int, ...], assets: Sequence[ShownAsset]) -> Plane:
    """Where the comp shows nothing but files of the workspace."""
    mask = np.zeros(shape, np.uint8)
    for asset in assets:
        mask[asset.box.grown(4).slices()] = 1
        # A card's outline holds the card, but a speck is only the file drawn a little otherwise.
        for box in asset.covers:
            mask[box.slices()] &= min(box.width, box.height) < SMALLEST_MARK
    return mask


def _is_writing(line: TextLine, frame: Box) -> bool:
    """Not an icon that resembles a letter, and not a line that the comp's edge has cut beyond reading."""
    letters = [each for each in line.text if each.isalnum()]
    if line.box.bottom >= frame.bottom - 1 and line.confidence < 0.9:
        return False
    if len(letters) == 1:
        return letters[0].isdigit() and line.confidence >= 0.9
    return bool(letters) and line.confidence >= (0.5 if len(letters) > 4 else LEGIBLE_CONFIDENCE)


def _controls(wordless: Pixels, lines: list[TextLine], surfaces: list[Surface]) -> list[Surface]:
    """Small surfaces that hold one label."""
    found: list[Surface] = []
    rows = Rows(surfaces, lambda each: each.box)
    for line in lines:
        if any(holds(each.box, line.box) for each in found):
            continue
        tallest = min(TALLEST_CONTROL, 6 * line.box.height)
        around = [
            each for each in rows.near(line.box) if holds(each.box, line.box, 0.95) and each.box.height <= tallest
        ]
        surface = min(around, key=lambda each: each.box.area, default=None)
        if surface is None and (box := artwork.enclosure(wordless, line.box)) and box.height <= tallest:
            surface = surface_at(wordless, box)
        if surface and surface.box.width < 0.5 * wordless.shape[1]:
            labels = Box.around(each.box for each in lines if holds(surface.box, each.box))
            if labels.height < 1.6 * line.box.height and labels.width < line.box.width + 16 * line.box.height:
                found.append(surface)
    return found


def surface_at(wordless: Pixels, box: Box) -> Surface:
    """The fill and radius of a box that was not read as one flat color."""
    left, top, right, bottom = (round(edge) for edge in box.edges)
    fill = to_hex(np.median(sample(wordless[box.slices()]), axis=0))
    return Surface(box=box, fill=fill, radius=round(corner_radius(wordless, (left, top, right, bottom)) or 0))


def _outlines(shape: tuple[int, ...], surfaces: list[Surface]) -> Plane:
    mask = np.zeros(shape, np.uint8)
    for surface in surfaces:
        left, top, right, bottom = (round(edge) for edge in surface.box.edges)
        arcs = []
        for turns, radius in enumerate(surface.corners or [surface.radius] * 4):
            inset = round(min(radius, (right - left) / 2, (bottom - top) / 2))
            center = (right - inset if turns in (1, 2) else left + inset, bottom - inset if turns > 1 else top + inset)
            arcs.append(cv2.ellipse2Poly(center, (inset, inset), 0, 180 + 90 * turns, 270 + 90 * turns, 10))
        outline = cv2.convexHull(np.concatenate(arcs, dtype=np.int32))
        cv2.polylines(mask, [outline], True, 1, 9 + 2 * round(surface.border_width))
        # A hard shadow has an outline of its own.
        if hard := re.match(r"\S+ (-?\d+)px (-?\d+)px [0-4]px", surface.shadow or ""):
            cv2.polylines(mask, [outline + np.array(hard.groups(), np.int32)], True, 1, 11)
    return mask


def _fragments(loose: Plane, level: Plane, upright: Plane, lines: list[TextLine]) -> list[Box]:
    """Specks and strokes that stand beside no label and do not cross the page."""
    boxes = [box for mask in (loose, level, upright) for box in artwork.patches(mask, 8)]
    labels = box_mask(loose.shape, (line.box.grown(2 * min(line.box.height, 24)) for line in lines))
    return [
        box for box in boxes if box.area > 16 and box.width < 0.8 * loose.shape[1] and not labels[box.slices()].any()
    ]


def _within_reach(picture: Box, fragments: list[Box], cards: list[Box]) -> list[Box]:
    """What lies on a card that the artwork does not touch is the card's."""
    others = [card.grown(4) for card in cards if not card.overlap(picture)]
    return [each for each in fragments if not any(holds(card, each) for card in others)]


def _label_icons(loose: Plane, busy: Plane, lines: list[TextLine]) -> list[Box]:
    """Chevrons and logos that lie on artwork but belong to a label: beside it, with calm all around."""
    return [
        box.grown(-1)
        for box in artwork.patches(loose, 8)
        if min(box.width, box.height) >= SMALLEST_MARK
        and busy[box.grown(14).slices()].sum() <= 1.1 * busy[box.slices()].sum()
        and not _trims(box, lines)
        and any(
            line.box.y < box.center[1] < line.box.bottom
            and line.box.grown(2 * line.box.height).overlap(box)
            and max(box.width, box.height) < min(80, 4 * line.box.height)
            for line in lines
        )
    ]


def _room(box: Box, cards: list[Box], frame: Box) -> Box:
    """The smallest card or band that holds `box`, else the comp between the bands above and below it."""
    bands = [each for each in cards if each.width > 0.95 * frame.width]
    top = max((each.bottom for each in bands if each.bottom <= box.y + 4), default=0)
    bottom = min((each.y for each in bands if each.y >= box.bottom - 4), default=frame.bottom)
    around = [each for each in cards if holds(each, box, 0.98)]
    return min(around, key=lambda each: each.area, default=Box.from_edges(0, top, frame.right, bottom))


def _drawn_lines(read: list[TextLine], lines: list[TextLine], pictures: list[Box]) -> list[TextLine]:
    """Lettering in artwork is slanted or barely legible, or stands among lettering that is."""
    inside = [line for line in read if any(holds(box, line.box) for box in pictures)]
    slanted = [line for line in inside if not line.upright]
    return [
        line
        for line in inside
        if line in lines
        and (
            not line.upright
            or (line.confidence < LEGIBLE_CONFIDENCE and len(line.text) < 5)
            or (len(line.text) < 12 and sum(bool(line.box.grown(160).overlap(each.box)) for each in slanted) > 1)
        )
    ]


def _stands_clear(surface: Surface, wordless: Pixels, pictures: list[Box], lines: list[TextLine]) -> bool:
    """A surface that touches artwork must hold words and have an edge of its own, or it is a calm part of the art."""
    box = surface.box
    if not any(picture.overlap(box) > 0.15 * box.area for picture in pictures):
        return True
    if not any(holds(box, line.box) for line in lines):
        return False
    if all(holds(box.grown(4), picture, 0.95) for picture in pictures if picture.overlap(box) > 0.15 * box.area):
        return bool(box.width < 0.9 * wordless.shape[1])
    inner, outer = (
        np.pad(wordless, ((6, 6), (6, 6), (0, 0)), mode="edge")[box.moved(6, 6).grown(step).slices()]
        for step in (-5, 5)
    )
    rims = [np.concatenate([each[[0, -1]].reshape(-1, 3), each[:, [0, -1]].reshape(-1, 3)]) for each in (inner, outer)]
    unlike = [(np.abs(rim.astype(int) - commonest(rims[0])).max(axis=1) > 10).mean() for rim in rims]
    return bool(unlike[0] < 0.15 and unlike[1] > 0.6)


def _trims(box: Box, lines: list[TextLine]) -> bool:
    """Punctuation, an underline or a missed letter: part of its line, and no mark of its own."""
    return any(holds(line.box.grown(0.35 * line.box.height), box, 0.5) for line in lines)


def _textures(plain: Pixels, taken: Plane) -> list[Box]:
    """The stretch of ground that has a grain, if much of it shows."""
    if taken.mean() > 0.9 or (patch := calmest_patch(plain, taken, 128)) is None:
        return []
    if len(patch) < 40 or np.median(np.abs(grain(patch))) < TEXTURE_GRAIN:
        return []
    alike = np.abs(cv2.blur(plain, (9, 9)) - patch.mean(axis=(0, 1))).max(axis=2) < 12
    open_ground = artwork.patches(cv2.erode((alike & (taken == 0)).astype(np.uint8), disk(6)), 0)
    wide = [box.grown(6) for box in open_ground if box.area > 0.02 * taken.size]
    return [Box.around(wide).within(frame_of(plain))] if wide else []
