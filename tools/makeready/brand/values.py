"""Reading the CSS values of an observation, which the page scripts wrote in one spelling."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from makeready.models.observation import Observation, TypeStyle, Usage

PILL = "9999px"


class ShadowLayer(NamedTuple):
    color: str
    x: float
    y: float
    blur: float
    spread: float
    inset: bool


def pixels(length: str) -> float:
    return float(length.removesuffix("px"))


def px(length: float) -> str:
    return f"{length:g}px"


def alpha(color: str) -> float:
    return int(color[7:9] or "ff", 16) / 255


def shadow_layers(shadow: str) -> list[ShadowLayer]:
    layers = []
    for layer in shadow.split(", "):
        x, y, blur, spread = [*map(float, re.findall(r"(-?[\d.]+)px", layer)), 0.0][:4]
        layers.append(ShadowLayer(layer.split()[0], x, y, blur, spread, layer.endswith("inset")))
    return layers


def merged(*lists: Iterable[Usage]) -> list[Usage]:
    """One row for each value, commonest first."""
    rows: dict[str, Usage] = {}
    for row in (row for each in lists for row in each):
        last = rows.get(row.value, Usage(value=row.value, count=0))
        rows[row.value] = Usage(value=row.value, count=last.count + row.count, examples=last.examples + row.examples)
    return sorted(rows.values(), key=lambda row: (-row.count, row.value))


def palette_of(observation: Observation) -> list[Usage]:
    return merged(observation.text_colors, observation.fills)


def family_shares(styles: Iterable[TypeStyle], *, by_characters: bool = False) -> dict[str, float]:
    """Each leading family's share of the elements, or of the characters, largest first."""
    amounts: Counter[str] = Counter()
    for style in styles:
        amounts[style.family] += style.characters if by_characters else style.count
    return {family: amount / amounts.total() for family, amount in amounts.most_common()}


def running_text(styles: Sequence[TypeStyle]) -> list[TypeStyle]:
    """The body copy, or on a page that has none, whatever text is not code."""
    return [each for each in styles if each.role == "body"] or [each for each in styles if each.role != "code"]


def typical(styles: Sequence[TypeStyle]) -> TypeStyle | None:
    """The style that sets most text, in the family that sets most text."""
    family = next(iter(family_shares(styles, by_characters=True)), None)
    return max((each for each in styles if each.family == family), key=lambda each: each.characters, default=None)


def type_roles(styles: Sequence[TypeStyle]) -> dict[str, TypeStyle]:
    """One style for each role that occurs, however rarely."""
    roles = {role: typical([each for each in styles if each.role == role]) for role in sorted({s.role for s in styles})}
    roles["body"] = typical(running_text(styles))
    order = sorted(roles, key=lambda role: (not role.startswith("h"), role))
    return {role: style for role in order if (style := roles[role])}
