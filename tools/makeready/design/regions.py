"""Measure a region, and propose all the regions of a comp."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from makeready.comp.score import working_copy
from makeready.comp.spec.grid import span_of
from makeready.comp.spec.paragraphs import text_of
from makeready.comp.spec.survey import CompSurvey, holds, surface_at
from makeready.design.texts import paragraphs_of, type_of
from makeready.design.typeset import Settings
from makeready.imaging.arrays import gray
from makeready.imaging.artwork import straight_sides
from makeready.imaging.color import palette, to_hex
from makeready.imaging.metrics import detail_energy
from makeready.models.design import ShownAsset
from makeready.models.geometry import Box
from makeready.models.reading import Surface, TextLine
from makeready.models.spec import WORDED, SpecKind, SpecRegion

# A text region's box is its ink with this margin.
TEXT_MARGIN = 2


@dataclass(frozen=True)
class Entry:
    """A region that has yet to be measured."""

    id: str
    kind: SpecKind
    box: Box
    lines: Sequence[TextLine] = ()
    text: str | None = None
    """A correction of what `lines` say."""


def propose(found: CompSurvey, settings: Settings, icons: Sequence[Box] = ()) -> list[Entry]:
    """`icons` are marks too, even those that are tiny or lie in a control."""
    entries: list[Entry] = []

    def add(stem: str, kind: SpecKind, box: Box, lines: Sequence[TextLine] = ()) -> None:
        entries.append(Entry(free_id(stem, {each.id for each in entries}, numbered=not lines), kind, box, lines))

    for box in found.textures:
        add("texture", "texture", box)
    for box in _top_down(found.artwork):
        asset = _asset_at(found, box)
        is_plain = (
            asset.is_opaque or not (asset.covers or any(box.overlap(x.box) for x in found.lines))
            if asset
            else all(straight_sides(found.plain, box))
        )
        kind: SpecKind = "image" if is_plain and (asset or not found.lines_in(box)) else "plate"
        add(kind, kind, box)
    labels = [(each, paragraphs_of(found.lines_in(each.box), settings, [])) for each in found.controls]
    # One that holds several texts is a small card.
    cards = [*found.surfaces, *(each for each, blocks in labels if len(blocks) > 1)]
    chrome = {
        # The inside of an outlined icon passes for a surface.
        "surface": [each.box for each in cards if not any(holds(x.grown(3), each.box, 0.9) for x in icons)],
        "shape": found.drawings,
        "rule": found.rules,
        "mark": _with_icons(found.marks, icons),
    }
    for stem, boxes in chrome.items():
        for box in _top_down(boxes):
            add(stem, "chrome", box)
    loose = list(found.lines)
    for control in (each for each, blocks in labels if len(blocks) == 1):
        if label := [line for line in loose if holds(control.box, line.box)]:
            loose = [line for line in loose if line not in label]
            add(slug(text_of(label)), "control", control.box, label)
    for block in paragraphs_of(loose, settings, [each.box for each in cards]):
        add(slug(text_of(block)), "text", Box.around(line.box for line in block).grown(TEXT_MARGIN), block)
    return entries


def measured(found: CompSurvey, entries: Sequence[Entry | SpecRegion], settings: Settings) -> list[SpecRegion]:
    """`entries` as regions. One that is a region already stays as it is."""
    return [_measure(found, each, settings) if isinstance(each, Entry) else each for each in entries]


def _measure(found: CompSurvey, entry: Entry, settings: Settings) -> SpecRegion:
    frame = found.frame
    box = entry.box.rounded().within(frame)
    crop = found.plain[box.slices()]
    wholes = {"x": frame.width, "y": frame.height, "width": frame.width, "height": frame.height}
    type = type_of(entry.lines, settings, found.comp.ratio * (not found.comp.lossy)) if entry.lines else {}
    if entry.text and entry.text != type.get("text"):
        type["text"], texts = entry.text, entry.text.replace(" | ", "\n").split("\n")
        lines = type["typesetting"].lines if entry.lines else []
        for line, text in zip(lines, texts, strict=True) if len(lines) == len(texts) else ():
            line.runs = [line.runs[0].model_copy(update={"text": text})]
    asset = None if entry.kind in WORDED else _asset_at(found, box)
    surface = None if asset else _surface_of(found, entry.kind, box)
    return SpecRegion(
        id=entry.id,
        kind=entry.kind,
        box=box,
        normalized=Box(**{name: round(side / wholes[name], 4) for name, side in box}),
        span=span_of(box, frame),
        palette=[to_hex(swatch.color) for swatch in palette(crop, most=5)],
        detail=round(float(detail_energy(gray(working_copy(crop, 1))).mean()), 2),
        aspect=round(box.width / box.height, 3),
        **type,
        **(_placing_of(asset) if asset else surface.model_dump(exclude={"box"}) if surface else {}),
    )


def _surface_of(found: CompSurvey, kind: SpecKind, box: Box) -> Surface | None:
    if kind not in ("control", "chrome"):
        return None
    same = max((*found.controls, *found.surfaces), key=lambda each: each.box.likeness(box), default=None)
    if same and same.box.likeness(box) >= 0.8:
        return same
    return surface_at(found.wordless, box) if kind == "control" else None


def _asset_at(found: CompSurvey, box: Box) -> ShownAsset | None:
    return next((each for each in found.assets if each.box.likeness(box) > 0.9), None)


def _placing_of(asset: ShownAsset) -> dict[str, Any]:
    box, whole, corners = asset.box, asset.whole, asset.corners
    spare = sorted((whole.width - box.width, whole.height - box.height))
    is_cover = spare[0] <= 2 and max(abs(a - b) for a, b in zip(box.center, whole.center, strict=True)) <= 1.5
    return {
        "asset": asset.file,
        "asset_size": "{}x{}".format(*asset.size),
        "asset_fit": "whole" if spare[1] <= 2 else "cover" if is_cover else "crop",
        "asset_box": whole,
        "asset_tint": asset.tint,
        "radius": max(corners, key=corners.count, default=0) or None,
        "corners": corners if len(set(corners)) > 1 else None,
    }


def slug(text: str, otherwise: str = "text") -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", plain)[:2])[:20].strip("-") or otherwise


def free_id(stem: str, taken: Collection[str], *, numbered: bool) -> str:
    names = (f"{stem}-{number}" if numbered or number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)


def _with_icons(marks: Sequence[Box], icons: Sequence[Box]) -> list[Box]:
    """A mark that is a piece of an icon, or a row of icons, gives way to them."""

    def stays(mark: Box) -> bool:
        own = [icon for icon in icons if holds(mark, icon, 0.5)]
        return len(own) == 1 or not (own or any(holds(icon, mark) for icon in icons))

    kept = list(filter(stays, marks))
    return [*kept, *(icon for icon in icons if not any(holds(mark, icon, 0.5) for mark in kept))]


def _top_down(boxes: Sequence[Box]) -> list[Box]:
    return sorted(boxes, key=lambda box: (round(box.y / 16), box.x))
