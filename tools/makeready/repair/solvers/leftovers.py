"""For a wrong patch that neither words nor edges explain: other values in the rules around it."""

from collections.abc import Iterable

from makeready.css.properties import PROPERTIES, named
from makeready.repair.candidates import Case, Guess, Recolor
from makeready.repair.cascade import Declaration
from makeready.repair.parameters import parameters_for

FACTORS = {"radius": (1 / 3, 2), "margin": (2 / 3, 5 / 3), "padding": (2 / 3, 5 / 3)}
OTHER_FACTORS = (0.8, 1.25)
FIRST_RADIUS = 4.0


async def colors(case: Case) -> list[Recolor]:
    def draws(each: Declaration) -> bool:
        node = case.match.snapshot.nodes.get(each.slots[0][0])
        return bool(each.row.difference != "border" or not node or each.slots[0][1] or node.bordered_sides)

    names = sorted((row.name for row in PROPERTIES.values() if row.kind == "color"), key=len)
    return [Recolor(each) for each in filter(draws, _owners(case, names))]


async def lengths(case: Case) -> list[Guess]:
    names = [*named("type-size", "tracking", "radius"), *sorted(k for k, v in PROPERTIES.items() if v.is_layout_length)]
    guesses = []
    for parameter in await parameters_for(case.bench, case.match.snapshot, _owners(case, names)):
        role = parameter.row.role
        if role == "radius" and len(parameter.parts) == 1:
            continue
        near = [_rounded(parameter.start * factor) for factor in FACTORS.get(role, OTHER_FACTORS)]
        tried = near if parameter.start else [FIRST_RADIUS] * (role == "radius")
        guesses += [Guess(parameter.at(length), parameter, length) for length in tried]
        guesses += [Guess(patch) for patch in parameter.keywords() if parameter.start]
    for each in _owners(case, named("type")):
        guesses += [Guess({each: word}) for word in each.row.keywords if word != each.authored]
    return guesses


def _owners(case: Case, properties: Iterable[str]) -> list[Declaration]:
    cascade, snapshot = case.bench.cascade, case.match.snapshot
    slots = [(node.id, name) for node in case.nodes for name in ("", *node.pseudos, *["::placeholder"] * node.media)]
    found = (next(cascade.owners(snapshot, slot, name), None) for slot in slots for name in properties)
    is_held = not cascade.awaiting_faces.isdisjoint(node.id for node in case.nodes)
    held = named("type-size", "tracking", "type") if is_held else ()
    return list(dict.fromkeys(each for each in found if each and each.property not in held))


def _rounded(length: float) -> float:
    return float(round(length)) if abs(length) >= 3 else round(length * 2) / 2
