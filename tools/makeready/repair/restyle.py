"""Given the style that each element should have, find the few declarations that give it to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from makeready.repair.cascade import BORDER_COLORS, CORNERS, INHERITED, Declaration, Slot
from makeready.repair.scene import Rgba, Scene
from makeready.repair.values import Unit, number_and_unit, parse_color, pixels, unit_of, write_color
from makeready.repair.workbench import Patch, Stylist, Watch, joined

Value = float | str | Rgba
"""A length in pixels, a keyword or a color."""
BREAKING = 1.5
MOST_OWNERS = 3
MOST_ROUNDS = 4
SIBLINGS = {CORNERS[0]: CORNERS, **dict.fromkeys(BORDER_COLORS, BORDER_COLORS)}


@dataclass(frozen=True)
class Wish:
    """What one property of one element should be. Wishes that already hold guard what is right."""

    slot: Slot
    property: str
    value: Value
    slack: float = 0
    weight: float = 1
    written: str | None = None
    """How to write the value, where that is not how it computes."""

    def is_met(self, computed: str) -> bool:
        if isinstance(self.value, str):
            return computed.replace('"', "") == self.value.replace('"', "")
        if isinstance(self.value, int | float):
            return abs((pixels(computed) or 0) - self.value) <= self.slack + 1e-3
        color = parse_color(computed)
        return abs(color[3] - self.value[3]) < 0.03 and bool(
            np.abs(np.subtract(color, self.value)[:3]).max() <= self.slack
        )


async def grant(stylist: Stylist, scene: Scene, wishes: Sequence[Wish]) -> list[Patch]:
    """Patches, the most useful first, that grant wishes about one property. The stylist's own patch is left alone."""
    watch = Watch(styles=[(wish.slot, wish.property) for wish in wishes])
    start, granted = stylist.patch, []
    for _ in range(MOST_ROUNDS):
        computed = await stylist.computed(watch.styles)
        met = [wish.is_met(value) for wish, value in zip(wishes, computed, strict=True)]
        unmet = [(wish, value) for wish, value, holds in zip(wishes, computed, met, strict=True) if not holds]
        if not unmet or not stylist.has_time:
            break
        options = await _options(stylist, scene, sorted(unmet, key=lambda entry: -entry[0].weight))
        outcomes = await stylist.trials(watch, options)
        ranked = []
        for patch, (places, values) in zip(options, outcomes.changes, strict=True):
            after = [wishes[place].is_met(value) for place, value in zip(places, values, strict=True)]
            gain = sum(
                (holds - met[place]) * (1 if holds else BREAKING) for place, holds in zip(places, after, strict=True)
            )
            # An element that was wrong before and is another wrong now is a sign of the wrong rule.
            gain -= 0.2 * sum(not holds and not met[place] for place, holds in zip(places, after, strict=True))
            ranked.append((gain - 0.3 * next(iter(patch)).price, patch, set(places)))
        touched: set[int] = set()
        for worth, patch, places_changed in sorted(ranked, key=lambda entry: -entry[0]):
            if worth > 0 and not places_changed & touched:
                touched |= places_changed
                granted.append(patch)
                stylist.patch = joined(stylist.patch, patch)
        if not touched:
            break
    stylist.patch = start
    return granted


async def _options(stylist: Stylist, scene: Scene, unmet: Sequence[tuple[Wish, str]]) -> list[Patch]:
    cascade = stylist.cascade

    def holders(wish: Wish) -> list[tuple[int, str]]:
        lineage = list(scene.lineage(wish.slot[0]))[: 3 if wish.property in INHERITED else 1]
        return [] if wish.slot[1] else [(node.id, wish.property) for node in lineage if node.parent is not None]

    additions = await cascade.additions(each for wish, _ in unmet for each in holders(wish))
    options: dict[tuple[object, ...], Patch] = {}
    for wish, computed in unmet:
        owners = list(cascade.owners(scene, wish.slot, wish.property))[:MOST_OWNERS]
        variables = [found for each in owners if (found := cascade.variable(scene, each))]
        for declaration in [*variables, *owners, *(each for holder in holders(wish) for each in additions[holder])]:
            for value in _values(stylist, scene, declaration, wish, computed):
                patch = dict.fromkeys(with_siblings(stylist, declaration), value)
                options.setdefault(tuple(patch.items()), patch)
    return list(options.values())


def with_siblings(stylist: Stylist, declaration: Declaration) -> list[Declaration]:
    """All the corners, or all the sides, that the same rule sets alike."""
    names = SIBLINGS.get(declaration.property, [declaration.property])
    if declaration.authored is None:
        return [Declaration(declaration.place, name, declaration.slots) for name in names]
    alike = (
        each
        for each in stylist.cascade.declarations
        if (each.order, each.authored) == (declaration.order, declaration.authored)
    )
    return [each for each in alike if each.property in names] or [declaration]


def _values(stylist: Stylist, scene: Scene, declaration: Declaration, wish: Wish, computed: str) -> Iterator[str]:
    if isinstance(wish.value, str):
        yield wish.written or wish.value
        return
    if not isinstance(wish.value, int | float):
        yield write_color(wish.value[:3], wish.value[3])
        return
    lineage = list(scene.lineage(wish.slot[0]))
    styled = {node for node, _ in declaration.slots}
    holder = next((node for node in lineage if node.id in styled), lineage[0])
    rem, now = lineage[-1].font.size, pixels(computed) or 0
    written = stylist.patch.get(declaration, declaration.authored)
    if wish.property != "font-size":
        yield unit_of(written, now, wish.property, holder.font.size, rem).write(wish.value)
        if wish.property == "letter-spacing" and len(styled) > 1 and wish.value:
            yield Unit("{}em", holder.font.size).write(wish.value)
        return
    # The holder may be an ancestor, from whose size the element's own follows in proportion.
    parsed = number_and_unit(written)
    size = parsed[0] * (rem if parsed[1] == "rem" else 1) if parsed and parsed[1] in ("px", "rem") else holder.font.size
    wanted = size * wish.value / now if now else wish.value
    if abs(wanted - round(wanted)) < 0.12 and size != now:
        wanted = round(wanted)
    yield unit_of(written, size, "font-size", holder.font.size, rem).write(wanted)
    if len(styled) > 1 and holder.parent is not None:
        yield Unit("{}em", scene.nodes[holder.parent].font.size).write(wanted)
