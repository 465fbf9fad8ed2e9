"""Make a patch read like the page's own CSS: shorthands, and the page's tokens."""

import re
from collections.abc import Iterator
from dataclasses import replace

from makeready.css.properties import POSITIONAL, PROPERTIES
from makeready.css.values import absolute
from makeready.imaging.color import to_hex
from makeready.repair.cascade import Cascade, Declaration
from makeready.repair.trial import Patch


def tidied(patch: Patch, cascade: Cascade, rem: float, whole: Patch) -> Patch:
    """`patch` is a part of the `whole`."""
    tokens = {key: _as_token(cascade, key, value, rem) for key, value in patch.items()}
    # A variable that the patch changes no longer has the value that it was chosen for.
    changed = {f"var({key.property})" for key in whole if key.stands_for}
    return with_shorthands({key: patch[key] if x in changed else x for key, x in tokens.items()}, cascade, whole)


def with_shorthands(patch: Patch, cascade: Cascade, whole: Patch) -> Patch:
    for shorthand, longhands in POSITIONAL.items():
        for group in list(_groups(patch, longhands, cascade, shorthand)):
            # Another view's edit may set one of the sides that this would restate.
            if any(each in whole and each not in patch for each in group):
                continue
            # Other rules may hold one side on a few elements. The narrowest selector is safe for all sides.
            narrowest = min(group, key=lambda each: (len(each.slots), -len(each.place.selector)))
            authored = [each.authored for each in group if each.authored]
            was = _shortest(authored) if len(authored) == len(group) else None
            merged = replace(narrowest, property=shorthand, authored=was, logical=None)
            values = (patch.get(each) or each.authored or "" for each in group)
            value = _shortest(["0" if each == "0px" else each for each in values])
            last = [key for key in patch if key in group][-1]
            patch = dict(
                (merged, value) if key == last else (key, each)
                for key, each in patch.items()
                if key == last or key not in group
            )
    return {_as_people_name(key, cascade): value for key, value in patch.items()}


def _as_people_name(declaration: Declaration, cascade: Cascade) -> Declaration:
    row = PROPERTIES.get(declaration.property)
    if row and row.usual:
        return replace(declaration, property=row.usual)
    if row and declaration.authored is None and row.role in ("margin", "padding") and cascade.prefers_logical:
        return replace(declaration, logical=cascade.logical_name(row.name))
    return declaration


def _groups(patch: Patch, longhands: tuple[str, ...], cascade: Cascade, shorthand: str) -> Iterator[list[Declaration]]:
    by_rule: dict[object, dict[str, Declaration]] = {}
    for each in (each for each in patch if each.property in longhands):
        by_rule.setdefault(each.rule_key, {})[each.property] = each
    for names in by_rule.values():
        first = next(iter(names.values()))
        is_logical = cascade.prefers_logical if first.authored is None else bool(first.logical)
        if len(names) == 2 and len(longhands) == 4 and first.row.is_spacing and first.authored and not is_logical:
            # Both sides of one axis: the rule's own shorthand says it, with the others as they are.
            others = (cascade.winner(first.slots[0], name) for name in longhands)
            names = {
                x.property: x for x in others if x and x.authored and (x.order, x.slots) == (first.order, first.slots)
            } | names
        # A utility class for one axis stands for `padding-block` or the like, however it is spelled.
        is_foreign = shorthand.endswith(("-block", "-inline")) and not is_logical and first.place.size != 2
        if (
            len(names) == len(longhands)
            and len({each.place.important for each in names.values()}) == 1
            and not is_foreign
        ):
            yield [names[name] for name in longhands]


def _shortest(values: list[str]) -> str:
    if len(values) == 4 and values[3] == values[1]:
        values = values[:2] if values[2] == values[0] else values[:3]
    return values[0] if len(set(values)) == 1 else " ".join(values)


def _as_token(cascade: Cascade, declaration: Declaration, value: str, rem: float) -> str:
    if declaration.stands_for:
        return value
    names = [name for name, color in cascade.colors.items() if color[3] == 1 and to_hex(color[:3]) == value]
    # A length token is used only for what its name says that it measures.
    if (length := absolute(value, rem)) and (hint := declaration.row.hint):
        names = [
            name for name, each in cascade.tokens.items() if absolute(each, rem) == length and re.search(hint, name)
        ]

    def aptness(name: str) -> tuple[bool, int, int]:
        return name.rpartition("-")[2] in declaration.place.selector, cascade.spellings[f"var({name})"], -len(name)

    return f"var({max(names, key=aptness)})" if names else value
