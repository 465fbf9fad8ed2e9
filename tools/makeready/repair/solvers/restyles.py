"""The rules and variables that could give elements a wanted style, each with the value written in its own unit."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from makeready.css.properties import property_of
from makeready.css.style_target import Slot, StyleTarget
from makeready.css.type_scale import leading_with
from makeready.css.values import Unit, absolute, decimal, parse_color, pixels, unit_of, write_color
from makeready.page.snapshot import Snapshot
from makeready.repair.candidates import Candidate
from makeready.repair.cascade import Cascade, Declaration
from makeready.repair.trial import Stylist

Target = StyleTarget[Slot]
HUES = re.compile(r"\b(red|orange|yellow|green|teal|cyan|blue|purple|violet|pink|white|black)\b", re.IGNORECASE)
# In levels.
OTHER_HUE = 128
MOST_OWNERS = 3
TRACKING_STEP = 0.005
# Two declarations that one class says cost less than a size that leaves its line height behind.
ONE_CLASS = -0.2


async def restyles(stylist: Stylist, snapshot: Snapshot, targets: dict[Target, object]) -> list[Candidate]:
    """For each target that is not met: its value in each rule or variable that could give it."""
    cascade = stylist.cascade
    computed = await stylist.computed([(each.subject, each.property) for each in targets])
    unmet = [(target, now) for target, now in zip(targets, computed, strict=True) if not target.is_met(now)]

    def holders(target: Target) -> list[tuple[Slot, str]]:
        row = property_of(target.property)
        lineage = list(snapshot.lineage(target.subject[0]))
        lineage = lineage[: 4 if row.inherited or row.usual else 1] + lineage[4:][-2:-1] * row.inherited
        slots = [target.subject] if target.subject[1] else [(x.id, "") for x in lineage if x.parent is not None]
        return [(slot, target.property) for slot in slots]

    additions = await cascade.additions(each for target, _ in unmet for each in holders(target))
    ems = await _font_sizes(stylist, snapshot.with_ancestors(target.subject[0] for target, _ in unmet))
    in_force = await stylist.in_force() if unmet and any(each.origin for each in stylist.patch) else {}
    wishes, texts = Counter((x.property, x.value) for x, _ in unmet), len({x.node for x in snapshot.words})
    found: dict[object, Candidate] = {}
    for target, now in unmet:
        owners = [each for each in cascade.owners(snapshot, target.subject, target.property) if not each.is_reset]
        del owners[MOST_OWNERS:]
        variables = [variable for each in owners if (variable := cascade.variable(snapshot, each))]
        variables = [each for each in variables if not _belies(each.property, now, target)]
        # What no rule sets, and much of the text lacks, is the page's base style.
        is_base = not owners and 3 * wishes[target.property, target.value] > texts
        added = [each for holder in holders(target) for each in additions[holder]]
        # An edit that an earlier round put under a query is the one to change now.
        scoped = [x for x in in_force if x.order < 0 and x.origin in (*owners, *added)]
        for declaration in [*scoped, *variables, *owners, *added]:
            alike = cascade.with_siblings(declaration)
            groups = [alike] if target.weight < 1 or len(alike) == 1 or target.written else [alike, [declaration]]
            for group in groups:
                for value in _values(stylist, snapshot, ems, declaration, target, now):
                    patch = dict.fromkeys(group, value)
                    # Of two rules that would do, the nearer owner is the one that a reader looks at.
                    far = 0.02 * owners.index(declaration) if declaration in owners else 0
                    far -= 0.02 * (is_base and declaration.place.rule == "body")
                    found.setdefault(tuple(patch.items()), Candidate(patch, targets[target], far))
                    if leading := _leading(cascade, snapshot, declaration, value):
                        patch = patch | leading
                        found.setdefault(tuple(patch.items()), Candidate(patch, targets[target], far + ONE_CLASS))
    return list(found.values())


def _belies(variable: str, now: str, target: Target) -> bool:
    """Whether it is named for its hue, and would get quite another color."""
    if not (isinstance(target.value, tuple) and HUES.search(variable)):
        return False
    return max(abs(x - y) for x, y in zip(parse_color(now)[:3], target.value[:3], strict=True)) > OTHER_HUE


async def _font_sizes(stylist: Stylist, nodes: Collection[int]) -> dict[int, float]:
    """Under the patch, which may have changed them since the snapshot."""
    sizes = await stylist.computed([((each, ""), "font-size") for each in nodes]) if nodes else []
    return {node: pixels(size) or 0 for node, size in zip(nodes, sizes, strict=True)}


def _leading(cascade: Cascade, snapshot: Snapshot, declaration: Declaration, value: str) -> dict[Declaration, str]:
    """The line height that the class for that size would bring, where the present class gives one."""
    name = declaration.property if declaration.stands_for else declaration.place.rule or ""
    ratio = leading_with(absolute(value, snapshot.rem) or 0, name)
    if not (declaration.row.role == "type-size" and ratio):
        return {}
    if (owner := cascade.winner(declaration.slots[0], "line-height")) and declaration.stands_for:
        owner = cascade.variable(snapshot, owner)
    return {owner: decimal(ratio)} if owner and owner.order == declaration.order else {}


def _values(
    stylist: Stylist, snapshot: Snapshot, ems: dict[int, float], declaration: Declaration, target: Target, now: str
) -> Sequence[str]:
    if isinstance(target.value, str):
        return [target.written or target.value]
    if not isinstance(target.value, int | float):
        # One rule for all links serves those in the header and those in the footer only so.
        is_link = declaration.row.is_ink and snapshot.nodes[target.subject[0]].tag in ("a", "button")
        inherited = ["inherit"] * (is_link and len(declaration.slots) > 1 and not declaration.stands_for)
        return [target.written or write_color(target.value[:3], target.value[3]), *inherited]
    if declaration.row.kind == "number":
        return [decimal(target.value)]
    lineage, styled = list(snapshot.lineage(target.subject[0])), {node for node, _ in declaration.slots}
    holder = next((node for node in lineage if node.id in styled), lineage[0])
    length, spelled = pixels(now) or 0, stylist.spelled_like(declaration)
    em = ems[lineage[0].id if declaration.row.role == "leading" else holder.id]
    if declaration.row.role != "type-size":
        unit = unit_of(spelled, length, target.property, em, snapshot.rem)
        unit = Unit("{}", em) if declaration.row.role == "leading" and unit.name in ("%", "em") else unit
        unit = Unit() if unit.name == "%" else unit
        if declaration.row.role != "tracking":
            # Nobody adds a line height of 1.43, nor hands one in pixels down to other sizes.
            is_odd = not (unit.name or declaration.authored) and abs(round(20 * target.value / em, 1) % 1 - 0.5) < 0.35
            is_odd &= not declaration.has_several_sizes(snapshot, with_heirs=True)
            return [*[Unit().typed(target.value)] * is_odd, unit.typed(target.value)]
        # Tracking in ems holds at every size, so a round one goes first unless the rule has pixels.
        round_ems = TRACKING_STEP * em * round(target.value / em / TRACKING_STEP)
        is_round = abs(round_ems - target.value) <= target.slack and "px" not in (declaration.authored or "px")
        relative = Unit("{}em", em).write(round_ems if is_round else target.value)
        return [*[relative] * is_round, unit.typed(target.value), *[relative] * (len(styled) > 1)]
    # The holder may be an ancestor, from whose size the element's own follows in proportion.
    size = absolute(stylist.written(declaration), snapshot.rem) or em
    wanted = size * target.value / length if length else target.value
    if size != length:
        # A size that only works out for one heir is not that rule's.
        if abs(wanted - round(wanted)) > 0.12 or (holder.parent is None and declaration.authored is None):
            return []
        wanted = round(wanted)
    above = ems[holder.parent] if holder.parent is not None and len(styled) > 1 else 0
    in_ems = [Unit("{}em", above).write(wanted)] if above and round(20 * wanted / above, 2) % 1 == 0 else []
    # A bound of a clamp() does nothing past the fluid size between them.
    plain = [Unit("{}rem", snapshot.rem).typed(wanted)] * (spelled or "").startswith(("clamp", "min", "max"))
    return [unit_of(spelled, size, target.property, em, snapshot.rem).typed(wanted), *plain, *in_ems]
