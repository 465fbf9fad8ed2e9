"""Make a patch read like the page's own CSS: shorthands, and the page's tokens."""

import re
from collections.abc import Iterator
from dataclasses import replace

from makeready.css.properties import POSITIONAL
from makeready.css.values import absolute
from makeready.imaging.color import to_hex
from makeready.repair.cascade import Cascade, Declaration
from makeready.repair.objective import Workbench
from makeready.repair.trial import Patch

# In pixels of error. Two paintings of the very same page can differ so much.
REPAINT_NOISE = 1.5


async def tidy(bench: Workbench) -> Workbench:
    """Each rewriting is kept only if the picture is no worse for it."""
    bench = await _if_no_worse(bench, with_shorthands(bench.patch), REPAINT_NOISE)
    tokens = {key: _as_token(bench.cascade, key, value, bench.view.snapshot.rem) for key, value in bench.patch.items()}
    return await _if_no_worse(bench, tokens, 0)


async def _if_no_worse(bench: Workbench, patch: Patch, slack: float) -> Workbench:
    return bench.under(patch) if await bench.under(patch).error() <= await bench.error() + slack + 1e-6 else bench


def with_shorthands(patch: Patch) -> Patch:
    for shorthand, longhands in POSITIONAL.items():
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
        by_rule.setdefault(each.rule_key, {})[each.property] = each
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
    # A length token is used only for what its name says that it measures.
    if (length := absolute(value, rem)) and (hint := declaration.row.hint):
        names = [
            name for name, each in cascade.lengths.items() if absolute(each, rem) == length and re.search(hint, name)
        ]

    def aptness(name: str) -> tuple[bool, int, int]:
        return name.rpartition("-")[2] in declaration.place.selector, cascade.spellings[f"var({name})"], -len(name)

    return f"var({max(names, key=aptness)})" if names else value
