"""Make a patch read like the page's own CSS: shorthands, and the page's tokens."""

import re
from collections.abc import Iterator
from dataclasses import replace

from makeready.css.values import number_and_unit
from makeready.imaging.color import to_hex
from makeready.repair.cascade import BORDER_COLORS, CORNERS, Cascade, Declaration
from makeready.repair.workbench import Patch, Workbench

_AROUND = ("top", "right", "bottom", "left")
SHORTHANDS = {
    **{kind: tuple(f"{kind}-{side}" for side in _AROUND) for kind in ("margin", "padding")},
    **{f"{kind}-block": (f"{kind}-top", f"{kind}-bottom") for kind in ("margin", "padding")},
    **{f"{kind}-inline": (f"{kind}-left", f"{kind}-right") for kind in ("margin", "padding")},
    "gap": ("row-gap", "column-gap"),
    "border-radius": CORNERS,
    "border-color": (*BORDER_COLORS[1:], BORDER_COLORS[0]),
    "border-width": tuple(f"border-{side}-width" for side in _AROUND),
}
# In pixels of error. Two paintings of the very same page can differ so much.
REPAINT_NOISE = 1.5
# A length token is used only for what its name says that it measures.
TOKEN_NAMES = {"radius": r"radi|round", "font-size": r"text|font|size", "margin|padding|gap": r"spac|gap|gutter|pad"}


async def tidy(bench: Workbench, rem: float) -> None:
    """Each rewriting is kept only if the picture is no worse for it."""
    error = await bench.error()
    for rewriting, slack in ((with_shorthands(bench.patch), REPAINT_NOISE), (None, 1e-6)):
        patch = rewriting or {key: _as_token(bench.cascade, key, value, rem) for key, value in bench.patch.items()}
        if await bench.error(patch) <= error + slack:
            bench.patch, error = patch, await bench.error(patch)


def with_shorthands(patch: Patch) -> Patch:
    for shorthand, longhands in SHORTHANDS.items():
        for group in list(_groups(patch, longhands)):
            # Other rules may hold one side on a few elements. The narrowest selector is safe for all sides.
            narrowest = min(group, key=lambda each: (len(each.slots), -len(each.place.selector)))
            authored = [each.authored for each in group if each.authored]
            merged = replace(
                narrowest, property=shorthand, authored=_shortest(authored) if len(authored) == len(group) else None
            )
            value, last = _shortest([patch[each] for each in group]), max(group, key=list(patch).index)
            patch = dict(
                (merged, value) if key == last else (key, each)
                for key, each in patch.items()
                if key == last or key not in group
            )
    return patch


def _groups(patch: Patch, longhands: tuple[str, ...]) -> Iterator[list[Declaration]]:
    by_rule: dict[object, dict[str, Declaration]] = {}
    for each in patch:
        by_rule.setdefault(each.order if each.authored is not None else each.place, {})[each.property] = each
    for names in by_rule.values():
        if all(name in names for name in longhands) and len({names[name].place.important for name in longhands}) == 1:
            yield [names[name] for name in longhands]


def _shortest(values: list[str]) -> str:
    if len(values) == 4 and values[3] == values[1]:
        values = values[:2] if values[2] == values[0] else values[:3]
    return values[0] if len(set(values)) == 1 else " ".join(values)


def _as_token(cascade: Cascade, declaration: Declaration, value: str, rem: float) -> str:
    if declaration.stands_for:
        return value
    names = [name for name, color in cascade.colors.items() if color[3] == 1 and to_hex(color[:3]) == value]
    if length := _pixels(value, rem):
        hints = [hint for kinds, hint in TOKEN_NAMES.items() if re.search(kinds, declaration.property)]
        names = [
            name
            for name, each in cascade.lengths.items()
            if _pixels(each, rem) == length and any(re.search(hint, name) for hint in hints)
        ]

    def aptness(name: str) -> tuple[bool, int, int]:
        return name.rpartition("-")[2] in declaration.place.selector, cascade.spellings[f"var({name})"], -len(name)

    return f"var({max(names, key=aptness)})" if names else value


def _pixels(value: str, rem: float) -> float | None:
    number, unit = number_and_unit(value) or (0, "")
    return {"px": number, "rem": number * rem}.get(unit)
