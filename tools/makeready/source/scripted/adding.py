"""New entries for a style object, in the manner of those that it has."""

import re
from collections.abc import Mapping, Sequence

from makeready.css.properties import is_custom, property_of
from makeready.models.offers import Spot
from makeready.source.code.nodes import Code
from makeready.source.code.stretches import script_text
from makeready.source.code.tags import Tag
from makeready.source.editor import line_end
from makeready.source.scripted.bodies import SX_KEYS, Body
from makeready.source.scripted.terms import UNITLESS, as_literal, quote_in

# MUI's default steps, in pixels.
SX_SPACING, SX_RADIUS = 8, 4
_SX_SHORT = {name: key for key, name in reversed(SX_KEYS.items())}


def unit_of_number(name: str, body: Body | None, *, is_sx: bool = False) -> float | None:
    """How many pixels a bare number stands for. None if it stands for itself."""
    if name in UNITLESS or is_custom(name) or (body and not body.code.file.name.endswith(("sx", "js", "ts"))):
        return None
    if is_sx or (body and body.is_sx):
        row = property_of(name)
        return SX_SPACING if row.is_spacing else SX_RADIUS if (row.role, row.alike) == ("radius", name) else 1
    return 1


def _entries(said: Mapping[str, str], near: Code, body: Body | None, is_sx: bool) -> list[str]:
    quote, entries = quote_in(near), []
    for name, value in said.items():
        key = (
            _SX_SHORT[name]
            if is_sx and name in _SX_SHORT
            else re.sub(r"-([a-z])", lambda found: found[1].upper(), name)
        )
        key = _string(name, quote) if is_custom(name) else key
        entries.append(f"{key}: {as_literal(value, None, unit_of_number(name, body, is_sx=is_sx), quote)}")
    return entries


def _string(text: str, quote: str) -> str:
    return quote[0] + script_text(text, quote) + quote[0]


def _nested(entries: list[str], preludes: Sequence[str], near: Code) -> list[str]:
    for prelude in reversed(preludes):
        entries = [f"{_string(prelude, quote_in(near))}: {{ {', '.join(entries)} }}"]
    return entries


def entries_after(body: Body, last: Code | None, said: Mapping[str, str], preludes: Sequence[str] = ()) -> Spot:
    """After the entry `last`, or else after the body's last."""
    table, last = body.code, last or next(iter(body.code.parts[::-1]), None)
    entries = _nested(_entries(said, table, body, body.is_sx), preludes, table)
    if last is None:
        return table.file.spot(
            "replace", table.start + 1, table.start + 1, text=", ".join(entries), frame=(" ", ", ", " ")
        )
    before = last.file.text[: last.start].rpartition("\n")[2]
    joint = ", " if before.strip() else f",{line_end(last.file.text)}{before}"
    return last.file.spot("replace", last.end, last.end, text=joint.join(entries), frame=(joint, joint, ""))


def new_attribute(tag: Tag, near: Code, attribute: str, said: Mapping[str, str], preludes: Sequence[str] = ()) -> Spot:
    entries = _nested(_entries(said, near, None, attribute == "sx"), preludes, near)
    at, frame = tag.attributes_end, (f" {attribute}={{{{ ", ", ", " }}")
    return tag.file.spot("replace", at, at, text=", ".join(entries), frame=frame)
