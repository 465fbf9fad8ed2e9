"""Measure a region, and propose all the regions of a comp."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from makeready.comp.score import working_copy
from makeready.comp.spec.grid import span_of
from makeready.comp.spec.paragraphs import line_height, paragraphs, text_of
from makeready.comp.spec.survey import Survey, holds, surface_at
from makeready.comp.spec.typeset import Setting, typeset
from makeready.engine import Engine, off_loop
from makeready.imaging.arrays import gray
from makeready.imaging.artwork import straight_sides, within
from makeready.imaging.color import palette, to_hex
from makeready.imaging.metrics import detail_energy
from makeready.models.geometry import Box
from makeready.models.reading import Surface, TextLine
from makeready.models.spec import SpecKind, SpecRegion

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


def propose(found: Survey, icons: Sequence[Box] = ()) -> list[Entry]:
    """`icons` are marks too, even those that are tiny or lie in a control."""
    entries: list[Entry] = []

    def add(stem: str, kind: SpecKind, box: Box, lines: Sequence[TextLine] = ()) -> None:
        entries.append(Entry(free_id(stem, {each.id for each in entries}, numbered=not lines), kind, box, lines))

    for box in found.textures:
        add("texture", "texture", box)
    for box in _top_down(found.artwork):
        kind: SpecKind = "image" if all(straight_sides(found.plain, box)) and not found.lines_in(box) else "plate"
        add(kind, kind, box)
    chrome = {
        # The inside of an outlined icon passes for a surface.
        "surface": [each.box for each in found.surfaces if not any(holds(x.grown(3), each.box, 0.9) for x in icons)],
        "shape": found.drawings,
        "rule": found.rules,
        "mark": _with_icons(found.marks, icons),
    }
    for stem, boxes in chrome.items():
        for box in _top_down(boxes):
            add(stem, "chrome", box)
    loose = list(found.lines)
    for control in found.controls:
        if label := [line for line in loose if holds(control.box, line.box)]:
            loose = [line for line in loose if line not in label]
            add(slug(text_of(label)), "control", control.box, label)
    for block in paragraphs(loose, [each.box for each in found.surfaces]):
        add(slug(text_of(block)), "text", Box.around(line.box for line in block).grown(TEXT_MARGIN), block)
    return entries


async def measured(engine: Engine, found: Survey, entries: Sequence[Entry | SpecRegion]) -> list[SpecRegion]:
    """`entries` as regions. One that is a region already stays as it is."""
    blocks = {each.id: each.lines for each in entries if isinstance(each, Entry) and each.lines}
    blocks = {name: lines for name, lines in blocks.items() if not _widest(lines).type}
    # A corrected text is named among the comp's others, which know its family better than it does.
    others = [line for line in found.lines if not line.type and not any(line in lines for lines in blocks.values())]
    settings = dict(zip(blocks, await typeset(engine, found.comp, list(blocks.values()), others), strict=True))
    return await off_loop(
        lambda: [_measure(found, each, settings.get(each.id)) if isinstance(each, Entry) else each for each in entries]
    )


def _measure(found: Survey, entry: Entry, setting: Setting | None) -> SpecRegion:
    frame = found.frame
    box = within(entry.box.rounded(), frame)
    crop = found.plain[box.slices()]
    wholes = {"x": frame.width, "y": frame.height, "width": frame.width, "height": frame.height}
    return SpecRegion(
        id=entry.id,
        kind=entry.kind,
        box=box,
        normalized=Box(**{name: round(side / wholes[name], 4) for name, side in box}),
        span=span_of(box, frame),
        palette=[to_hex(swatch.color) for swatch in palette(crop, most=5)],
        detail=round(float(detail_energy(gray(working_copy(crop, 1))).mean()), 2),
        aspect=round(box.width / box.height, 3),
        text=entry.text or text_of(entry.lines) or None,
        **(_type_of(entry.lines, setting) if setting else _stated_type(entry.lines)),
        **(_paint_of(surface) if (surface := _surface_of(found, entry.kind, box)) else {}),
    )


def _surface_of(found: Survey, kind: SpecKind, box: Box) -> Surface | None:
    if kind not in ("control", "chrome"):
        return None
    same = (
        each for each in (*found.controls, *found.surfaces) if holds(box, each.box, 0.8) and holds(each.box, box, 0.8)
    )
    return next(same, None) or (surface_at(found.wordless, box) if kind == "control" else None)


def _paint_of(surface: Surface) -> dict[str, Any]:
    half = min(surface.box.width, surface.box.height) / 2
    # Blur makes a pill's ends measure a little short.
    radius = round(half) if surface.radius > 0.8 * half else surface.radius
    return surface.model_dump(exclude={"box"}) | {"radius": radius}


def _type_of(lines: Sequence[TextLine], setting: Setting) -> dict[str, Any]:
    lettering = setting.lettering
    return {
        "scale_x": setting.scale_x,
        "font_size": round(2 * lettering.size) / 2,
        "font_weight": lettering.weight,
        "font_family": lettering.family,
        "font_matches": setting.matches,
        "font_candidates": list(setting.candidates) or None,
        "font_file": setting.file,
        "italic": lettering.italic,
        "letter_spacing": round(lettering.tracking, 1) + 0,
        "line_height": line_height(lines),
        "color": _widest(lines).color,
    }


def _widest(lines: Sequence[TextLine]) -> TextLine:
    return max(lines, key=lambda line: line.box.width)


def _stated_type(lines: Sequence[TextLine]) -> dict[str, Any]:
    if not (lines and (stated := _widest(lines).type)):
        return {}
    return {
        "font_size": stated.size,
        "font_weight": stated.weight,
        "font_family": stated.family,
        "italic": stated.italic,
        "letter_spacing": stated.tracking,
        "line_height": stated.line_height or line_height(lines),
        "color": stated.color or _widest(lines).color,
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
