"""Turn measurements into differences: keep what lies beyond its error bar, join what has one cause, and rank it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median_low

import numpy as np

from makeready.css.properties import family_of
from makeready.judge.measurement import Color, Measurement, Value, color_of, written
from makeready.judge.scene import Scene
from makeready.models.geometry import Box
from makeready.models.repair import DifferenceKind

# One rule hands these down to elements of many kinds.
INHERITED = (
    "color",
    "font-size",
    "font-weight",
    "font-style",
    "font-variant-numeric",
    "font-family",
    "letter-spacing",
    "line-height",
    "text-align",
    "text-transform",
)
# How much a designer would mind each kind, where all else is equal.
GRAVITY: dict[DifferenceKind, float] = {
    "missing": 40, "invented": 40, "words": 30, "order": 30, "typeface": 16, "font-size": 8, "font-weight": 6,
    "letter-spacing": 5, "line-height": 5, "resized": 4, "moved": 3, "fill": 3, "text-color": 3, "icon": 3,
    "wrapping": 1.5, "border": 1.5, "radius": 1.5, "appearance": 1, "shadow": 1,
}  # fmt: skip
# Properties that start so are named in a difference, since its kind does not say which is meant.
TOLD_BY_NAME = (
    "text-", "font-style", "font-variant", "border-t", "border-b", "border-l", "border-ri", "border-s", "overflow",
    "opacity",
)  # fmt: skip
LAYOUT_FAMILIES = ("padding", "margin", "gap", "size")
# In pixels or levels.
HALF_MISFIT = 8


@dataclass(eq=False)
class Discrepancy:
    """A difference before it has a selector, a number and a place in the source."""

    kind: DifferenceKind
    nodes: list[int]
    measurements: list[Measurement]
    """One for each property, pooled over the elements."""
    displaced: set[int]

    @property
    def first(self) -> Measurement:
        return self.measurements[0]

    @property
    def box(self) -> Box:
        return self.first.box

    @property
    def there(self) -> Box:
        return self.first.there

    @property
    def property_name(self) -> str:
        """What it is about, which stays the same while its values change."""
        name = self.first.property
        return family_of(name) if family_of(name) in LAYOUT_FAMILIES else name

    @property
    def off(self) -> float:
        """In pixels or levels. Infinite where words or keywords differ."""
        return max(each.off() for each in self.measurements)

    @property
    def misfit(self) -> float:
        """One, and up to one more by how far off it is."""
        return 2 - HALF_MISFIT / (HALF_MISFIT + self.off)

    def told(self) -> tuple[str, str]:
        """The comp's value and the page's."""
        is_named = self.kind in ("moved", "resized") or self.first.property.startswith(TOLD_BY_NAME)
        theirs, ours = [], []
        for name, each in _with_shorthands(self.measurements):
            label = f"{name} " * (is_named and name not in ("", "display"))
            theirs.append(label + written(each.comp, each.property, each.error))
            ours.append(label + written(each.page, each.property, 0.05))
        return ", ".join(theirs), ", ".join(ours).strip()


def _with_shorthands(measurements: Sequence[Measurement]) -> list[tuple[str, Measurement]]:
    named = {each.property: each for each in measurements}
    for joined, parts in (("inline", ("left", "right")), ("block", ("top", "bottom")), ("", ("inline", "block"))):
        for family in ("padding", "margin"):
            one, other = (named.get(f"{family}-{part}") for part in parts)
            if one and other and one.page == other.page and _is_near(one, other):
                named = {key: each for key, each in named.items() if each not in (one, other)}
                named[f"{family}-{joined}".rstrip("-")] = _pooled([one, other])
    return list(named.items())


def differences_of(scene: Scene, measurements: Iterable[Measurement], *, drift: bool) -> list[Discrepancy]:
    """The gravest first. `drift` says whether what only adds up down the page counts."""
    alike: dict[object, list[list[Measurement]]] = {}
    for each in measurements:
        if each.off() > each.error and (drift or not each.is_drift):
            groups = alike.setdefault(_rule(scene, each), [])
            if (group := next((x for x in groups if _is_near(x[0], each)), None)) is None:
                groups.append(group := [])
            group.append(each)
    found: dict[object, Discrepancy] = {}
    order = {node: place for place, node in enumerate(scene.snapshot.nodes)}
    for group in (each for groups in alike.values() for each in groups):
        pooled, nodes = _pooled(group), sorted({each.node for each in group}, key=order.__getitem__)
        family = family_of(pooled.property)
        key = (family, scene.kind_of(nodes[0])) if family in LAYOUT_FAMILIES else id(group)
        known = found.get(key)
        if known and (
            set(known.nodes).isdisjoint(nodes) or any(x.property == pooled.property for x in known.measurements)
        ):
            key, known = id(group), None
        known = found.setdefault(key, Discrepancy(pooled.kind, [], [], set()))
        known.nodes += [each for each in nodes if each not in known.nodes]
        known.measurements.append(pooled)
        known.displaced.update(node for each in group for node in each.displaced)
    for known in found.values():
        known.displaced -= set(known.nodes)
    return sorted(found.values(), key=lambda each: -_gravity(scene, each))


def _rule(scene: Scene, each: Measurement) -> object:
    """The same for measurements that one declaration may well account for."""
    if each.kind in ("missing", "invented", "order", "wrapping") or (each.kind == "words" and not each.property):
        return scene.kind_of(each.node) if each.kind == "wrapping" else id(each)
    page = round(each.page, 1) if isinstance(each.page, float) else each.page
    is_shared = each.property in INHERITED or (each.kind == "fill" and isinstance(each.page, Color))
    if _is_marker(each):
        return "marker", scene.kind_of(each.node)
    if each.property in ("x", "y"):
        return each.property, scene.kind_of(each.node), round(each.off() / 3)
    return each.kind, each.property, page, None if is_shared else scene.kind_of(each.node)


def _is_marker(each: Measurement) -> bool:
    """Whether it is the place of a list's marker or a pseudo-element."""
    return each.kind == "moved" and not each.property


def _is_near(one: Measurement, other: Measurement) -> bool:
    if one.kind in ("wrapping", "shadow", "border", "appearance") or one.property in ("x", "y") or _is_marker(one):
        return True
    if isinstance(one.comp, str) or isinstance(other.comp, str):
        return one.comp == other.comp
    slack = 0.5 * (one.property in INHERITED and one.kind != "letter-spacing")
    slack = 14 if one.kind == "text-color" and isinstance(one.comp, Color) else slack
    # Two weights are a hundred apart, which their error bars just span.
    slack -= one.kind == "font-weight"
    slack += 1.5 * (one.kind in ("moved", "resized")) + 0.1 * (one.kind == "letter-spacing")
    return bool(np.abs(np.subtract(one.comp, other.comp)).max() <= one.error + other.error + slack)


def _pooled(group: Sequence[Measurement]) -> Measurement:
    first, value = group[0], group[0].comp
    if isinstance(value, Color):
        weights = [each.box.area / (each.error + 1) ** 2 + 1e-6 for each in group]
        value = color_of(np.average([each.comp for each in group], axis=0, weights=weights))
    elif not isinstance(value, str) and first.property not in ("x", "y"):
        value = _middle([each.comp for each in group])
    rivals = list(dict.fromkeys(rival for each in group for rival in each.rivals))
    # Lines that show their height leave no doubt that it is the space at fault.
    rivals *= first.kind != "line-height" or all(each.rivals for each in group)
    return replace(first, comp=value, error=min(each.error for each in group), rivals=rivals)


def _middle(values: Sequence[Value]) -> float:
    return median_low(each for each in values if isinstance(each, float | int))


def _gravity(scene: Scene, each: Discrepancy) -> float:
    """By its kind, by how far off it is, by its size, and by how much it displaces."""
    first, off = each.first, each.off
    gravity = GRAVITY[each.kind]
    if each.kind in ("missing", "invented") and '"' not in f"{first.comp}{first.page}":
        gravity = 1.5 + 38 * min(1, first.there.area / (0.02 * scene.frame.width**2))
    if first.property in ("display", "alignment", "text-align", "text-transform"):
        gravity *= 4 if first.is_layout_mode() else 2
    elif np.isfinite(off):
        scale = 20 if isinstance(first.comp, Color) else 6 if each.kind in ("moved", "resized") else None
        gravity *= min(2.5, (off / scale) ** 0.5) if scale else 1
    size = min(2, max(0.6, (first.box.area * len(each.nodes) / 8000) ** 0.15))
    return float(gravity * size * (1 + 0.25 * np.log1p(len(each.displaced))))
