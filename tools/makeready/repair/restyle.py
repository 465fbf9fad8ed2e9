"""Given the style that each element should have, find the few declarations that give it to them."""

from collections.abc import Iterator, Sequence

from makeready.css.values import Unit, number_and_unit, pixels, unit_of, write_color
from makeready.page.snapshot import Snapshot
from makeready.repair.cascade import BORDER_COLORS, CORNERS, INHERITED, Declaration, Slot
from makeready.repair.style_target import StyleTarget
from makeready.repair.workbench import Patch, Stylist, Watch, joined

BREAKING = 1.5
MOST_OWNERS = 3
MOST_ROUNDS = 4
SIBLINGS = {CORNERS[0]: CORNERS, **dict.fromkeys(BORDER_COLORS, BORDER_COLORS)}


async def grant(stylist: Stylist, snapshot: Snapshot, targets: Sequence[StyleTarget[Slot]]) -> list[Patch]:
    """Patches, the most useful first, that grant targets about one property. The stylist's own patch is left alone."""
    watch = Watch(styles=[(target.subject, target.property) for target in targets])
    start, granted = stylist.patch, []
    for _ in range(MOST_ROUNDS):
        computed = await stylist.computed(watch.styles)
        met = [target.is_met(value) for target, value in zip(targets, computed, strict=True)]
        unmet = [(target, value) for target, value, holds in zip(targets, computed, met, strict=True) if not holds]
        if not unmet or not stylist.has_time:
            break
        options = await _options(stylist, snapshot, sorted(unmet, key=lambda entry: -entry[0].weight))
        outcomes = await stylist.trials(watch, options)
        ranked = []
        for patch, (places, values) in zip(options, outcomes.changes, strict=True):
            after = [targets[place].is_met(value) for place, value in zip(places, values, strict=True)]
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


async def _options(stylist: Stylist, snapshot: Snapshot, unmet: Sequence[tuple[StyleTarget[Slot], str]]) -> list[Patch]:
    cascade = stylist.cascade

    def holders(target: StyleTarget[Slot]) -> list[tuple[int, str]]:
        lineage = list(snapshot.lineage(target.subject[0]))[: 3 if target.property in INHERITED else 1]
        return [] if target.subject[1] else [(node.id, target.property) for node in lineage if node.parent is not None]

    additions = await cascade.additions(each for target, _ in unmet for each in holders(target))
    options: dict[tuple[object, ...], Patch] = {}
    for target, computed in unmet:
        owners = list(cascade.owners(snapshot, target.subject, target.property))[:MOST_OWNERS]
        variables = [found for each in owners if (found := cascade.variable(snapshot, each))]
        for declaration in [*variables, *owners, *(each for holder in holders(target) for each in additions[holder])]:
            for value in _values(stylist, snapshot, declaration, target, computed):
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


def _values(
    stylist: Stylist, snapshot: Snapshot, declaration: Declaration, target: StyleTarget[Slot], computed: str
) -> Iterator[str]:
    if isinstance(target.value, str):
        yield target.written or target.value
        return
    if not isinstance(target.value, int | float):
        yield write_color(target.value[:3], target.value[3])
        return
    lineage = list(snapshot.lineage(target.subject[0]))
    styled = {node for node, _ in declaration.slots}
    holder = next((node for node in lineage if node.id in styled), lineage[0])
    rem, now = lineage[-1].font.size, pixels(computed) or 0
    written = stylist.patch.get(declaration, declaration.authored)
    if target.property != "font-size":
        yield unit_of(written, now, target.property, holder.font.size, rem).write(target.value)
        if target.property == "letter-spacing" and len(styled) > 1 and target.value:
            yield Unit("{}em", holder.font.size).write(target.value)
        return
    # The holder may be an ancestor, from whose size the element's own follows in proportion.
    parsed = number_and_unit(written)
    size = parsed[0] * (rem if parsed[1] == "rem" else 1) if parsed and parsed[1] in ("px", "rem") else holder.font.size
    wanted = size * target.value / now if now else target.value
    if abs(wanted - round(wanted)) < 0.12 and size != now:
        wanted = round(wanted)
    yield unit_of(written, size, "font-size", holder.font.size, rem).write(wanted)
    if len(styled) > 1 and holder.parent is not None:
        yield Unit("{}em", snapshot.nodes[holder.parent].font.size).write(wanted)
