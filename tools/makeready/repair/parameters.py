"""Knobs: a length, or a few that belong together, that the search can turn."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from makeready.css.values import Unit, number_and_unit, pixels, unit_of
from makeready.page.snapshot import Snapshot
from makeready.repair.cascade import CORNERS, SIDES, SPACING, TRACKS, Declaration
from makeready.repair.workbench import Patch, Stylist

TOGETHER = [
    *(
        (f"{kind}-{one}", f"{kind}-{other}")
        for kind in ("margin", "padding")
        for one, other in (("top", "bottom"), ("left", "right"))
    ),
    *(tuple(f"{kind}-{side}" for side in SIDES) for kind in ("margin", "padding")),
    tuple(f"border-{side}-width" for side in SIDES),
    ("row-gap", "column-gap"),
    ("width", "height"),
    CORNERS,
]
KEYWORDS = {
    "width": ("auto", "100%"),
    "height": ("auto", "100%"),
    "max-width": ("none", "100%"),
    "max-height": ("none", "100%"),
    "min-width": ("0", "100%"),
    "min-height": ("0", "100%", "100vh"),
    "flex-basis": ("auto",),
    "line-height": ("normal", "inherit"),
    **dict.fromkeys((f"margin-{side}" for side in SIDES), ("auto",)),
}
NORMAL_LINE_HEIGHT = 1.15
LINE_HEIGHTS = (1, 1.2, 1.5)
FACTORS = (0, 0.6, 0.8, 1.25, 1.6)
_RESET = re.compile(r"((\*|:root|html|body|a|div|span)(, *|$))+")


@dataclass(frozen=True)
class Length:
    declaration: Declaration
    start: float
    """Its present length in pixels."""
    unit: Unit


@dataclass(frozen=True)
class Parameter:
    parts: tuple[Length, ...]
    """The first leads. The others keep their proportion to it."""
    price: float

    @property
    def start(self) -> float:
        return self.parts[0].start

    @property
    def effect(self) -> str:
        return self.parts[0].declaration.effect

    @property
    def declarations(self) -> list[Declaration]:
        return [part.declaration for part in self.parts]

    @property
    def least(self) -> float:
        if self.effect.startswith(("margin", "letter")) or self.effect in SIDES:
            return -2000
        return 0 if self.effect.startswith(("padding", "border", "min", "row", "column")) else 1

    def at(self, length: float) -> Patch:
        length = max(length, self.least)
        return {part.declaration: part.unit.write(self._share(part, length)) for part in self.parts}

    def _share(self, part: Length, length: float) -> float:
        if part.start == self.start:
            return length
        exact = length * part.start / self.start
        return round(exact) if length == round(length) and abs(exact - round(exact)) < 0.4 else exact

    def far_lengths(self) -> list[float]:
        """Large turns. A unitless line height also tries the usual ones, since a fixed one may be far from all."""
        unit = self.parts[0].unit
        usual = LINE_HEIGHTS if self.effect == "line-height" and unit.template == "{}" else ()
        return [*(self.start * factor for factor in FACTORS), *(unit.size * each for each in usual)]

    def keywords(self) -> list[Patch]:
        if any(each.stands_for for each in self.declarations):
            return []
        return [dict.fromkeys(self.declarations, word) for word in KEYWORDS.get(self.effect, ())]


async def parameters_for(stylist: Stylist, snapshot: Snapshot, declarations: Iterable[Declaration]) -> list[Parameter]:
    """Knobs for those of `declarations` that are lengths, as they stand under the present patch."""
    cascade = stylist.cascade
    chosen = [each for each in dict.fromkeys(declarations) if each.slots and each.slots[0][0] in snapshot.nodes]
    chosen = list(dict.fromkeys(chosen + [found for each in chosen if (found := cascade.variable(snapshot, each))]))
    computed = await stylist.computed([(each.slots[0], each.effect) for each in chosen])
    rem = next(iter(snapshot.nodes.values())).font.size
    parameters: list[Parameter] = []
    by_rule: dict[object, dict[str, Length]] = {}
    for declaration, value in zip(chosen, computed, strict=True):
        written = stylist.patch.get(declaration, declaration.authored)
        parts = _dials(declaration, written, value, snapshot, rem)
        price = _price(stylist, declaration)
        parameters += [Parameter((part,), price + 0.1 * place) for place, part in enumerate(parts)]
        if parts and declaration.effect not in TRACKS:
            rule = declaration.order if declaration.authored is not None else declaration.place
            by_rule.setdefault(rule, {})[declaration.property] = parts[0]
    for dials_by_name in by_rule.values():
        for names in TOGETHER:
            together = sorted(
                (dials_by_name[name] for name in names if name in dials_by_name), key=lambda part: -abs(part.start)
            )
            if len(together) == len(names) and _turn_together(together):
                # Keeping a shorthand's symmetry is more natural than breaking it. Adding a side for it is not.
                symmetry = -0.05 if together[0].start else 0.2
                parameters.append(
                    Parameter(tuple(together), max(_price(stylist, part.declaration) for part in together) + symmetry)
                )
    return parameters


def _turn_together(parts: Sequence[Length]) -> bool:
    starts = {round(part.start, 1) for part in parts}
    if parts[0].declaration.authored is None:
        return len(starts) == 1 and len(parts) == 2
    return len(starts) == 1 or 0 not in starts


def _price(stylist: Stylist, declaration: Declaration) -> float:
    if declaration in stylist.patch:
        return 0.3
    # A reset is no place for one element's spacing, although it may move only that one on this page.
    if _RESET.fullmatch(declaration.place.selector) and declaration.authored in (None, "0", "0px"):
        return declaration.price + 1.5 * (declaration.property in SPACING) + 0.05
    if declaration.authored is None or declaration.stands_for:
        return declaration.price + 0.05 * (declaration.property not in ("margin-top", "margin-left", "line-height"))
    # A zero, a keyword or a value that many rules share was probably meant. A lone odd one may be the slip.
    parsed = number_and_unit(declaration.authored)
    meant = 0.3 if not (parsed and parsed[0]) else 0.05 * min(stylist.cascade.spellings[declaration.authored] - 1, 3)
    return declaration.price + meant + 0.3 * declaration.property.startswith("border")


def _dials(
    declaration: Declaration, written: str | None, computed: str, snapshot: Snapshot, rem: float
) -> list[Length]:
    name, em = declaration.effect, snapshot.nodes[declaration.slots[0][0]].font.size
    if name in TRACKS:
        return _track_dials(declaration, written or "", computed, rem)
    parsed, length = number_and_unit(written), pixels(computed)
    if parsed and parsed[1] in ("px", "rem"):
        length = parsed[0] * (rem if parsed[1] == "rem" else 1)
    elif length is None and computed == "normal":
        length = NORMAL_LINE_HEIGHT * em if name == "line-height" else 0
    elif length is None and name.startswith(("max-", "min-")) and declaration.authored is None:
        box = snapshot.nodes[declaration.slots[0][0]].box
        length = box.width if name.endswith("width") else box.height
    if length is None or not em:
        return []
    units = [unit_of(written, length, name, em, rem)]
    sizes = {snapshot.nodes[node].font.size for node, _ in declaration.slots if node in snapshot.nodes}
    if name == "line-height":
        units.append(Unit("{}", em))
    elif len(sizes) > 1 and name.startswith(("margin", "padding")) and length:
        units.append(Unit("{}em", em))
    return [Length(declaration, length, unit) for unit in dict.fromkeys(units)]


def _track_dials(declaration: Declaration, written: str, computed: str, rem: float) -> list[Length]:
    """One for each fixed length or flexible share in a track list."""
    parts = []
    tracks = [pixels(each) for each in computed.split()]
    for found in re.finditer(r"(?<![\w.-])(\d*\.?\d+)(px|rem|fr)\b", written):
        number, place = float(found[1]), len(written[: found.start()].split())
        size = {"px": 1, "rem": rem}.get(found[2])
        if size is None and "(" not in written and number and len(tracks) > max(place, 1):
            size = (tracks[place] or 0) / number
        if size and "{" not in written:
            parts.append(
                Length(
                    declaration,
                    number * size,
                    Unit(f"{written[: found.start()]}{{}}{found[2]}{written[found.end() :]}", size),
                )
            )
    return parts
