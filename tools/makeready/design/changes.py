"""Apply an agent's additions, corrections and drops to a spec's regions."""

import re
from collections.abc import Sequence

from makeready.comp.spec.audit import GIANT_SHARE
from makeready.comp.spec.grid import span_box
from makeready.comp.spec.survey import CompSurvey, holds
from makeready.design.regions import TEXT_MARGIN, Entry, free_id
from makeready.errors import MakereadyError
from makeready.imaging.artwork import patches
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.spec import ARTWORK, REGION_ID, WORDED, RegionChange, SpecKind, SpecRegion

# An edge of a typed box moves at most this far to meet the ink. A span's edges move as far as needed.
SNAP_REACH = 12
THINNEST = 2


def changed(
    found: CompSurvey, regions: Sequence[SpecRegion | Entry], changes: Sequence[RegionChange]
) -> tuple[list[SpecRegion | Entry], list[str]]:
    """The regions after `changes`, and notes on what happened besides."""
    entries: dict[str, SpecRegion | Entry] = {region.id: region for region in regions}
    notes = []
    for change in changes:
        name = change.id.lower() if change.id else None
        old = entries.get(name or "")
        if change.drop:
            if old is None:
                raise MakereadyError(f"There is no region {quoted(name or '')} to drop. Give the `id` of a listed one.")
            del entries[old.id]
            continue
        kind = change.kind or (old.kind if old else None)
        if kind is None or not (old or change.span or change.box):
            raise MakereadyError(f"Region {quoted(name or '')} is new, so it needs a `kind` and a `span` or `box`.")
        name = name or free_id(kind, entries, numbered=True)
        if not re.fullmatch(REGION_ID, name):
            raise MakereadyError(f"id {quoted(name)} cannot name a file. Use up to 40 letters, digits, - and _.")
        box = _placed(found, change, kind)
        if box and change.box and kind == "text" and not change.text and change.box.width > box.width + 2 * SNAP_REACH:
            notes.append(f"{name} was shrunk to the words that were read ({box}). If there are more, give its `text`.")
        text = change.text or (old.text if old and not box else None)
        box = box or entries[name].box
        lines = [line for line in (*found.lines, *found.drawn_lines) if holds(box, line.box)]
        entry = Entry(name, kind, box, lines, text) if kind in WORDED else Entry(name, kind, box)
        if replaced := [each.id for each in entries.values() if each.id != name and _replaces(found, entry, each)]:
            notes.append(f"{name} takes the place of {', '.join(replaced[:8])}{' and more' * (len(replaced) > 8)}.")
        entries = {each.id: each for each in entries.values() if each.id not in replaced} | {name: entry}
    return list(entries.values()), notes


def _replaces(found: CompSurvey, new: Entry, old: SpecRegion | Entry) -> bool:
    if new.kind in ARTWORK:
        is_drawn = old.kind == "chrome" and not any(holds(old.box, line.box) for line in found.lines)
        return (old.kind in ARTWORK or is_drawn) and holds(new.box, old.box)
    return new.kind in WORDED and old.kind == "text" and holds(new.box, old.box)


def typed_box(found: CompSurvey, change: RegionChange) -> Box | None:
    if change.span and change.box:
        raise MakereadyError("A region takes a `span` or a `box`. Give only one of them.")
    return span_box(change.span, found.frame) if change.span else change.box


def _placed(found: CompSurvey, change: RegionChange, kind: SpecKind) -> Box | None:
    if (asked := typed_box(found, change)) is None:
        return None
    box = asked.within(found.frame)
    # Written so that a side that is not a number fails too.
    if not (box.width >= THINNEST and box.height >= THINNEST):
        raise MakereadyError(f"The box {asked} is empty, or outside the comp ({found.frame}). Give CSS pixels.")
    ink = _ink_in(found, box, kind)
    # A giant span around a small thing is left as typed, for the audit to refuse.
    if ink is None or (box.area > GIANT_SHARE * found.frame.area and ink.area < 0.6 * box.area):
        return box
    if change.span or kind == "text":
        return ink
    # What was read as icons may be only the bolder parts of a picture, and to shrink to them would crop it.
    if kind in ARTWORK and not any(holds(box, each, 0.6) for each in found.artwork):
        return box
    pairs = zip(box.edges, ink.edges, strict=True)
    snapped = Box.from_edges(*(inked if abs(inked - typed) <= SNAP_REACH else typed for typed, inked in pairs))
    return snapped if min(snapped.width, snapped.height) >= THINNEST else box


def _ink_in(found: CompSurvey, box: Box, kind: SpecKind) -> Box | None:
    """The extent of what `box` holds, taking first what suits `kind`."""
    if kind == "texture":
        return None
    words = [line.box.grown(TEXT_MARGIN) for line in (*found.lines, *found.drawn_lines)]
    shapes = [*found.artwork, *found.drawings, *found.marks, *found.rules]
    surfaces = [each.box for each in (*found.controls, *found.surfaces)]
    choices = {"text": [words], "control": [surfaces, words], "chrome": [surfaces + shapes]}.get(kind, [shapes])
    for boxes in choices:
        if held := [each for each in boxes if holds(box, each, 0.6)]:
            return Box.around(held)
    rows, columns = box.slices()
    inked = patches(found.busy[rows, columns], 0)
    return Box.around(inked).moved(columns.start, rows.start) if inked else None
