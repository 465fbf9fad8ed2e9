"""Parameters: a length, or a few that belong together, that the search can turn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from makeready.css.properties import ACROSS, IN_STEP, Property
from makeready.css.values import Unit, absolute, number_and_unit, pixels, track_units, unit_of
from makeready.page.snapshot import Snapshot
from makeready.repair.cascade import Declaration
from makeready.repair.trial import Patch, Stylist

NORMAL_LINE_HEIGHT = 1.15
LINE_HEIGHTS = (1, 1.2, 1.5)
# Rules for these are too general for one element's spacing, although they may move only that one on this page.
BARE = ("html", "body", "a", "div", "span")
FACTORS = (0, 0.6, 0.8, 1.25, 1.6)


@dataclass(frozen=True)
class Length:
    declaration: Declaration
    start: float
    """In pixels, under the present patch."""
    unit: Unit
    em: float = 0
    is_assumed: bool = False
    """The browser does not tell its start."""


@dataclass(frozen=True)
class Parameter:
    parts: tuple[Length, ...]
    """The first leads. The others keep their proportion to it."""
    price: float

    @property
    def start(self) -> float:
        return self.parts[0].start

    @property
    def row(self) -> Property:
        return self.parts[0].declaration.row

    @property
    def declarations(self) -> list[Declaration]:
        return [part.declaration for part in self.parts]

    def at(self, length: float) -> Patch:
        length = max(length, self.row.least)
        return {part.declaration: part.unit.write(self._share(part, length)) for part in self.parts}

    def _share(self, part: Length, length: float) -> float:
        if part.start == self.start:
            return length
        exact = length * part.start / self.start
        return round(exact) if length == round(length) and abs(exact - round(exact)) < 0.4 else exact

    def far_lengths(self) -> list[float]:
        """Large turns. A unitless line height also tries the usual ones, since a fixed one may be far from all."""
        unit = self.parts[0].unit
        usual = LINE_HEIGHTS if unit.template == "{}" else ()
        return [*(self.start * factor for factor in FACTORS), *(unit.size * each for each in usual)]

    def keywords(self) -> list[Patch]:
        if any(each.stands_for for each in self.declarations):
            return []
        return [dict.fromkeys(self.declarations, word) for word in self.row.keywords]


async def parameters_for(stylist: Stylist, snapshot: Snapshot, declarations: Iterable[Declaration]) -> list[Parameter]:
    """For those of `declarations` that are lengths, as they stand under the present patch."""
    chosen = [each for each in dict.fromkeys(declarations) if each.slots and each.slots[0][0] in snapshot.nodes]
    chosen = [each for each in chosen if not each.is_reset]
    variables = [found for each in chosen if (found := stylist.cascade.variable(snapshot, each))]
    chosen = list(dict.fromkeys(chosen + variables))
    computed = await stylist.computed([(each.slots[0], each.effect) for each in chosen])
    parameters: list[Parameter] = []
    by_rule: dict[object, dict[str, Length]] = {}
    for declaration, value in zip(chosen, computed, strict=True):
        parts, price = _lengths(declaration, stylist, value, snapshot), _price(stylist, declaration)
        parameters += [Parameter((part,), price + 0.1 * place) for place, part in enumerate(parts)]
        if parts and declaration.row.kind != "tracks":
            by_rule.setdefault(declaration.rule_key, {})[declaration.property] = parts[0]
    for by_name in by_rule.values():
        for names in IN_STEP:
            together = sorted((by_name[name] for name in names if name in by_name), key=lambda part: -abs(part.start))
            if len(together) == len(names) and _turn_together(together):
                # Keeping a shorthand's symmetry is more natural than breaking it. Adding a side for it is not.
                symmetry = -0.05 if together[0].start == together[-1].start != 0 else 0.2
                symmetry += 0.6 * (len(together) > 2 and together[0].declaration.authored is None)
                price = max(_price(stylist, part.declaration) for part in together) + symmetry
                parameters.append(Parameter(tuple(together), price))
    return parameters


def _turn_together(parts: Sequence[Length]) -> bool:
    starts = {round(part.start, 1) for part in parts}
    if parts[0].declaration.authored is None:
        return len(starts) == 1
    return len(starts) == 1 or 0 not in starts


def _price(stylist: Stylist, declaration: Declaration) -> float:
    if stylist.written(declaration) == "auto" and declaration.row.role == "margin":
        # A length in its place holds at one width only.
        return 4
    if declaration in stylist.patch:
        return 0.3
    if declaration.place.rule in BARE and declaration.authored in (None, "0", "0px"):
        return declaration.price + 1.5 * declaration.row.is_spacing + 0.05
    if declaration.authored is None or declaration.stands_for:
        return declaration.price + 0.05 * (not declaration.row.favored)
    # A zero, a keyword or a value that many rules share was probably meant. A lone odd one may be the slip.
    parsed = number_and_unit(declaration.authored)
    meant = 0.3 if not (parsed and parsed[0]) else 0.05 * min(stylist.cascade.spellings[declaration.authored] - 1, 3)
    return declaration.price + meant + 0.3 * (declaration.row.role in ("border", "radius"))


def _lengths(declaration: Declaration, stylist: Stylist, computed: str, snapshot: Snapshot) -> list[Length]:
    written = stylist.written(declaration)
    row, node = declaration.row, snapshot.nodes[declaration.slots[0][0]]
    em, rem = node.em, snapshot.rem
    if row.kind == "tracks":
        return [Length(declaration, *each) for each in track_units(written or "", computed, rem)]
    length = pixels(computed) if (fixed := absolute(written, rem)) is None else fixed
    if length is None and computed == "normal":
        length = NORMAL_LINE_HEIGHT * em if row.role == "leading" else 0
    elif length is None and row.role == "limit" and declaration.authored is None:
        length = (node.box.width if row.axis == ACROSS else node.box.height) / node.scale
    if length is None or not em:
        return []
    units = [unit_of(stylist.spelled_like(declaration), length, row.name, em, rem)]
    sizes = {snapshot.nodes[each].em for each, _ in declaration.slots if each in snapshot.nodes}
    if row.role == "leading":
        units.append(Unit("{}", em))
    elif len(sizes) > 1 and row.role in ("margin", "padding") and length:
        units.append(Unit("{}em", em))
    return [
        Length(declaration, length, unit, em, (row.role, computed) == ("leading", "normal"))
        for unit in dict.fromkeys(units)
    ]
