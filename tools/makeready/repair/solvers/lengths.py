"""The lengths that may own a measured distance: the ones that the judge names, and those declared around them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from makeready.css.properties import ACROSS, PROPERTIES, SIDES, property_of
from makeready.css.values import Unit, absolute, pixels, track_units, unit_of
from makeready.judge.differences import Discrepancy
from makeready.judge.scene import model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node
from makeready.repair.candidates import Candidate, Case, Follower, Parameter
from makeready.repair.cascade import Declaration
from makeready.repair.prices import PRICES, Setting

LAYOUT_KINDS = ("moved", "resized", "line-height", "wrapping")
LENGTHS = [row for row in PROPERTIES.values() if row.is_layout_length and row.role != "border"]
NORMAL_LINE_HEIGHT = 1.15
# In pixels: how much wider than its longest line a text's box may be.
TEXT_ROOM = (1, 4, 10, 20, 36, 64)
TALLEST_CONTROL, WIDEST_PHONE, BANNER = 120, 600, 300
OTHER_GAP = {"row-gap": "column-gap", "column-gap": "row-gap"}
USUAL_RATIOS = ("1", "1.1", "1.15", "1.2", "1.25", "1.3", "1.4", "1.5", "1.6", "1.75")


def axes_of(difference: Discrepancy) -> set[int]:
    names = [each.property for each in difference.measurements]
    axes = {"xy".index(name) if name in ("x", "y") else property_of(name).axis for name in names}
    return {ACROSS} if difference.kind == "wrapping" else {0, 1} if None in axes else {x for x in axes if x is not None}


async def lengths(case: Case, differences: Sequence[Discrepancy], axis: int) -> list[Parameter | Candidate]:
    reasons: dict[Declaration, tuple[Discrepancy, float | None, bool]] = {}
    for difference in differences:
        named = {(node, each.property): each.comp for each in difference.measurements for node in difference.nodes[:2]}
        spaces = dict.fromkeys([*named, *(rival for each in difference.measurements for rival in each.rivals[:12])])
        asked = [
            x
            for node, name in spaces
            if name in PROPERTIES
            and PROPERTIES[name].axis == axis
            and (PROPERTIES[name].role != "leading" or (node, name) in named)
            for x in _addable(case, node, name)
        ]
        if difference.kind == "wrapping" or (
            axis == ACROSS and difference.first.property in ("display", "alignment", "x")
        ):
            asked += [
                ((each.id, ""), "max-width")
                for each in list(case.view.snapshot.lineage(difference.nodes[0]))[:2]
                if each.tag not in ("html", "body")
            ]
        if difference.first.property == "y" and axis != ACROSS:
            asked += [((each, ""), "margin-bottom") for each in case.before(difference.nodes[0])]
        added = await case.cascade.additions(asked)
        for (slot, name), declarations in added.items():
            value = named.get((slot[0], name), named.get((slot[0], name.partition("-")[2])))
            for each in declarations:
                reasons.setdefault(each, (difference, value if isinstance(value, float) else None, True))
        for node in case.around(difference, 8 if axis == ACROSS else 3):
            slots = [(node, pseudo) for pseudo in ("", *case.view.snapshot.nodes[node].pseudos)]
            for slot, row in ((slot, row) for slot in slots for row in LENGTHS if row.axis == axis):
                is_named = (node, row.name) in spaces or (node, row.name.partition("-")[2]) in spaces
                is_named |= row.role == "offset" and node in difference.nodes
                # Against an export, only a text's own line height is taken for the room around it.
                is_own = (node, row.name) in named or case.is_exact or case.cascade.winner(slot, row.name)
                if row.role == "leading" and not is_own:
                    continue
                for owner in list(case.cascade.owners(case.view.snapshot, slot, row.name))[:1]:
                    value = named.get((node, row.name))
                    if is_named or owner not in reasons:
                        reasons[owner] = (
                            difference,
                            value if isinstance(value, float) else None,
                            is_named or row.is_width or row.kind == "tracks",
                        )
    # An edit that an earlier round put under a query is the one to turn now.
    patched = [x for x in await case.stylist.in_force() if x.order < 0 and x.slots[0][0] in case.view.snapshot.nodes]
    reasons |= {each: reasons[other] for each in patched for other in list(reasons) if each.competes_with(other)}
    reasons |= {x: reasons[each] for each in list(reasons) if (x := case.cascade.variable(case.view.snapshot, each))}
    usable = [each for each in reasons if not each.is_reset and each.slots[0][0] in case.view.snapshot.nodes]
    usable = [x for x in usable if case.is_exact or not _shows_itself(case, x, *reasons[x][:2])]
    computed = await case.stylist.computed([(each.slots[0], each.effect) for each in usable])
    singles = [
        x for each, now in zip(usable, computed, strict=True) for x in _parameters(case, each, now, *reasons[each])
    ]
    parameters = [*singles, *_tied(case, singles)]
    parameters += _variants(case, parameters)
    choices = [x for each in usable if each.authored is not None for x in _keywords(case, each, reasons[each][0])]
    return [
        *parameters,
        *choices,
        *_resets(case, differences),
        *await _own_resets(case, differences),
        *_variables(case, parameters),
        *_text_widths(case, differences, parameters),
    ]


def _shows_itself(case: Case, declaration: Declaration, reason: Discrepancy, measured: float | None) -> bool:
    """What can be measured directly is not solved from the room around it: a line height, or a drawn box's size."""
    node, row = case.view.snapshot.nodes[declaration.slots[0][0]], declaration.row
    if row.role == "leading":
        return case.has_lines(node.id if measured is None else reason.nodes[0])
    is_size = row.role == "size" or (row.role == "padding" and node.box.height <= TALLEST_CONTROL)
    if not is_size or measured is not None or node.id == reason.nodes[0]:
        return False
    if (growth := case.growth(node.id, row.axis or 0)) is None:
        return row.role == "size" and row.axis != ACROSS and is_photograph(node)
    return abs(growth) <= case.verdict.slack


def is_photograph(node: Node) -> bool:
    return (node.media or bool(node.pictured and model_of(node).picture)) and node.box.width > BANNER


def is_running(case: Case, node: Node) -> bool:
    """Whether its words should give it its height. Over a photograph, the photograph does."""
    return case.has_lines(node.id) and node.box.height > TALLEST_CONTROL and not is_photograph(node)


def _addable(case: Case, node_id: int, name: str) -> list[tuple[tuple[int, str], str]]:
    """What an author would add for that space: a limit for a size, and the other side too."""
    node, row = case.view.snapshot.nodes[node_id], PROPERTIES[name]
    if node.tag == "html" or row.role == "offset":
        return []
    if row.role == "size" and not node.media:
        is_empty = node.id not in case.view.snapshot.words_within and node.id not in case.view.snapshot.children
        names = [name] * (is_empty or (node.paints and row.axis == ACROSS)) + [
            "max-width" if row.axis == ACROSS else "min-height"
        ] * (row.axis == ACROSS or node.paints)
    elif row.role in ("margin", "padding"):
        family, _, side = name.partition("-")
        names = [name, f"{family}-{SIDES[SIDES.index(side) ^ 2]}"]
    else:
        names = [name]
    return [((node_id, ""), each) for each in names]


def _parameters(
    case: Case, declaration: Declaration, computed: str, reason: Discrepancy, measured: float | None, is_named: bool
) -> Iterator[Parameter]:
    written, row, snapshot = case.stylist.written(declaration), declaration.row, case.view.snapshot
    node, surcharge = snapshot.nodes[declaration.slots[0][0]], 0 if is_named else PRICES["not the measured space"]
    surcharge += PRICES["another space than the likeliest"] * (measured is None)
    surcharge += PRICES["padding that nothing shows"] * (
        row.role == "padding" and declaration.authored is None and not node.paints
    )
    if row.kind == "tracks":
        tracks = list(track_units(written or "", computed, snapshot.rem))
        for size, unit in tracks:
            track = Parameter([declaration], size, unit, reason, Setting(size, case.is_exact), surcharge)
            if unit.name != "fr" or case.is_exact:
                yield track
            elif size < 0.7 * max(each for each, _ in tracks):
                # Nobody types 3.24fr. The narrow column has a width.
                yield replace(track, unit=Unit(unit.template.replace("{}fr", "{}px")))
        return
    owner = case.cascade.winner(declaration.slots[0], declaration.effect)
    # A length in place of an `auto` that centers would hold at one width only.
    if row.role == "margin" and "auto" in (written, owner and case.stylist.written(owner)) and pixels(computed):
        return
    # A full width, or the half that centers a positioned box, is the layout's own and no measurement's.
    is_full = written in ("100%", "100vw") and (row.is_width or row.role == "offset")
    if not case.is_exact and (is_full or (written == "50%" and row.name in SIDES[:2])):
        return
    start = pixels(computed) if (fixed := absolute(written, snapshot.rem)) is None else fixed
    if start is None and computed == "normal":
        start = NORMAL_LINE_HEIGHT * node.em if row.role == "leading" else 0
    elif row.role == "limit" and (
        start is None
        or ((row.name.startswith("max") == (start > _size(node.box, row.axis) + 1)) and measured is not None)
    ):
        start = _size(node.box, row.axis) / node.scale
    if start is None or not node.em:
        return
    unit = unit_for(case, declaration, start)
    plain = Parameter([declaration], start, unit, reason, _setting(case, declaration, start), surcharge, measured)
    yield plain
    sizes = {snapshot.nodes[each].em for each, _ in declaration.slots if each in snapshot.nodes}
    if row.role == "leading" and unit.name:
        yield replace(plain, unit=Unit("{}", node.em), surcharge=surcharge + (0.03 if case.is_exact else 0.5))
    elif len(sizes) > 1 and row.role in ("margin", "padding") and start and unit.name != "em":
        yield replace(plain, unit=Unit("{}em", node.em), surcharge=surcharge + 0.1)


def unit_for(case: Case, declaration: Declaration, start: float) -> Unit:
    """A wrong share of the window or the parent gives way to a length, but for a box that is placed by shares."""
    snapshot = case.view.snapshot
    node = snapshot.nodes[declaration.slots[0][0]]
    unit = unit_of(case.stylist.spelled_like(declaration), start, declaration.row.name, node.em, snapshot.rem)
    if unit.name == "%" and not (model_of(node).in_flow or declaration.row.is_spacing):
        return unit
    if unit.name in ("%", "vw", "vh", "ch"):
        return Unit("{}rem", snapshot.rem) if case.cascade.prefers_rem else Unit()
    return unit


def _setting(case: Case, declaration: Declaration, start: float) -> Setting:
    snapshot, (family, _, side) = case.view.snapshot, declaration.effect.partition("-")
    node, origin, opposite = snapshot.nodes[declaration.slots[0][0]], start, None
    if any(declaration.competes_with(each) for each in case.stylist.patch):
        owner = declaration if declaration.authored else case.cascade.winner(declaration.slots[0], declaration.effect)
        origin = absolute(owner.authored, snapshot.rem) or 0 if owner else 0
    if family in ("margin", "padding") and side in SIDES:
        opposite = getattr(model_of(node), family)[SIDES.index(side) ^ 2]
    others = (each.box for each in snapshot.children[node.parent] if each is not node and each.box.area)
    is_beside = any(each.y < node.box.bottom - 2 and each.bottom > node.box.y + 2 for each in others)
    is_alone = not (is_beside or node.display.startswith(("inline", "list-item")) or node.tag in ("ul", "ol"))
    fills_phone = not node.media and case.verdict.scene.frame.width < min(WIDEST_PHONE, 1.5 * node.box.width)
    is_text = not node.paints and {snapshot.block_of(x.node).id for x in snapshot.words_within.get(node.id, ())} == {
        node.id
    }
    return Setting(
        origin,
        case.is_exact,
        opposite,
        is_running(case, node),
        is_alone,
        is_text and node.display != "list-item",
        node.em,
        fills_phone,
        node.paints and node.box.height <= TALLEST_CONTROL,
        bool(opposite) and opposite in (origin, start),
        node.id in snapshot.words_within,
    )


def _size(box: Box, axis: int | None) -> float:
    return box.width if axis == ACROSS else box.height


def _tied(case: Case, singles: Sequence[Parameter]) -> Iterator[Parameter]:
    """Opposite sides and gaps that one rule sets alike, and a picture's two sizes."""
    by_rule = {(x.declarations[0].rule_key, x.declarations[0].property, x.unit.name): x for x in singles}
    for (rule, name, unit), one in by_rule.items():
        family, _, side = name.partition("-")
        first = one.declarations[0]
        if side in SIDES[:2] and (other := by_rule.get((rule, f"{family}-{SIDES[SIDES.index(side) + 2]}", unit))):
            if abs(one.start - other.start) < 0.1:
                is_new_margin = family == "margin" and first.authored is None
                surcharge = min(one.surcharge, other.surcharge) + (0.03 if is_new_margin else -0.03)
                measured = one.measured or other.measured
                pair = replace(one, declarations=[first, *other.declarations], surcharge=surcharge, measured=measured)
                yield pair
                yield from _inside(case, pair) if name == "padding-left" else ()
                if name == "padding-left" and (ends := _top_and_bottom(case, first)):
                    yield replace(pair, declarations=[*pair.declarations, *ends], surcharge=surcharge - 0.02)
        elif name in OTHER_GAP and (gap := _other_axis(case, first, OTHER_GAP[name])):
            yield replace(one, declarations=[first, gap], surcharge=one.surcharge - 0.03)
        elif name == "width" and one.start and (height := case.cascade.winner(first.slots[0], "height")):
            tall = absolute(case.stylist.written(height), case.view.snapshot.rem)
            if tall and height.order == first.order:
                yield replace(one, follower=Follower(height, tall, tall / one.start, one.unit))


def _inside(case: Case, padding: Parameter) -> Iterator[Parameter]:
    """Padding that takes its room from the content, where a width is the content's alone."""
    slot, snapshot = padding.declarations[0].slots[0], case.view.snapshot
    node = snapshot.nodes[slot[0]]
    if owner := case.cascade.winner(slot, model_of(node).sizes[0]):
        width = absolute(case.stylist.written(owner), snapshot.rem) or 0
        if padding.start and abs(width + 2 * padding.start + sum(node.borders[::2]) - node.box.width) < 1:
            yield replace(padding, follower=Follower(owner, width, -2, unit_for(case, owner, width)))


def _variants(case: Case, parameters: Sequence[Parameter]) -> list[Parameter]:
    """One length that several rules give to like siblings, as CSS-in-JS makes a class for each variant."""
    groups: dict[object, list[Parameter]] = {}
    for each in (x for x in parameters if x.declarations[0].authored is not None and not x.follower):
        node = case.view.snapshot.nodes[each.declarations[0].slots[0][0]]
        said = tuple((x.property, x.authored) for x in each.declarations)
        groups.setdefault((node.parent, node.tag, said, each.unit), []).append(each)
    return [
        replace(max(own, key=lambda x: x.is_named), declarations=[x for each in own for x in each.declarations])
        for own in groups.values()
        if len(own) > 1
    ]


def _other_axis(case: Case, one: Declaration, name: str) -> Declaration | None:
    """The declaration `name`, where one value of a shorthand sets both or would."""
    other = case.cascade.winner(one.slots[0], name)
    if one.authored is None:
        return None if (other and not other.is_reset) or one.stands_for else one.setting(name)
    return other if other and (other.order, other.authored) == (one.order, one.authored) else None


def _top_and_bottom(case: Case, padding: Declaration) -> list[Declaration]:
    """For a box that is drawn, and has the same padding all round."""
    node = case.view.snapshot.nodes[padding.slots[0][0]]
    ends = [x for side in ("top", "bottom") if (x := _other_axis(case, padding, f"padding-{side}"))]
    return ends if len(ends) == 2 and node.paints and len(set(model_of(node).padding)) == 1 else []


def _keywords(case: Case, declaration: Declaration, reason: Discrepancy) -> Iterator[Candidate]:
    """Taking a length away, so that the layout gives it."""
    row, written = declaration.row, case.stylist.written(declaration)
    nodes = case.view.snapshot.nodes
    # One length for several type sizes was a ratio.
    if row.role == "leading" and len({nodes[each].em for each, _ in declaration.slots if each in nodes}) > 1:
        yield from (Candidate({declaration: each}, reason) for each in USUAL_RATIOS if each != written)
    is_chance = row.role == "leading" and not case.is_exact
    for word in () if declaration.stands_for or is_chance else row.keywords:
        if word != written and (row.role != "margin" or row.axis == ACROSS):
            yield Candidate({declaration: word}, reason, -0.05)


def _resets(case: Case, differences: Sequence[Discrepancy]) -> Iterator[Candidate]:
    """Where several elements have the browser's own margins or padding, the rule for every element takes them away."""
    reset = next((x for x in case.cascade.declarations if (x.place.rule or "").startswith("*")), None)
    nodes = case.view.snapshot.nodes.values()
    for family in ("margin", "padding") if reset and differences else ():
        assert reset
        spaced = [each for each in nodes if any(getattr(model_of(each), family))]
        bare = {
            name: [x for x in spaced if not case.cascade.winner((x.id, ""), name)]
            for name in (f"{family}-{side}" for side in SIDES)
        }
        if (
            len({x.tag for side, own in enumerate(bare.values()) for x in own if getattr(model_of(x), family)[side]})
            > 1
        ):
            ways = (replace(reset.setting(name), slots=tuple((x.id, "") for x in own)) for name, own in bare.items())
            yield Candidate({each: "0" for each in ways if each.slots}, differences[0], -0.3)


async def _own_resets(case: Case, differences: Sequence[Discrepancy]) -> list[Candidate]:
    """`margin: 0` for an element that the browser indents, where the comp does not."""
    found = []
    for each in (x for x in differences if x.first.property in ("margin-left", "margin-right")):
        slot = each.nodes[0], ""
        if model_of(case.view.snapshot.nodes[slot[0]]).margin[0] and not case.cascade.winner(slot, "margin-left"):
            [ways] = await case.cascade.ways([(slot, "margin-left")])
            found += [Candidate({x.setting(f"margin-{side}"): "0" for side in SIDES}, each, -0.3) for x in ways[:1]]
    return found


def _variables(case: Case, parameters: Sequence[Parameter]) -> Iterator[Candidate]:
    """A rule that sets a variable and does not use it probably did."""
    for each in (x for x in parameters if len(x.declarations) <= 2):
        first = each.declarations[0]
        for name in (x for x in first.idle if re.search(first.row.hint or "$^", x)):
            yield Candidate(
                dict.fromkeys(each.declarations, f"var({name})"), each.reason, -0.05 - 0.05 * len(each.declarations)
            )


def _text_widths(
    case: Case, differences: Sequence[Discrepancy], parameters: Sequence[Parameter]
) -> Iterator[Candidate]:
    """Line breaks give a width only to within a word, so a few round ones in that range are tried."""
    for difference in (each for each in differences if each.kind == "wrapping"):
        block = case.view.snapshot.nodes[difference.nodes[0]]
        room = block.box.width - sum(model_of(block).padding[::2]) - sum(block.borders[::2])
        holders = {each.id for each in case.view.snapshot.lineage(block.id)}
        for each in parameters:
            first = each.declarations[0]
            is_pair = (
                first.row.role in ("padding", "margin") and first.row.axis == ACROSS and len(each.declarations) == 2
            )
            if holders.isdisjoint(node for node, _ in first.slots) or not (first.row.is_width or is_pair):
                continue
            wider = [difference.there.width + more - room for more in TEXT_ROOM]
            exact = [each.start + (-step / 2 if is_pair else step) for step in wider]
            for length in dict.fromkeys(
                round(x / size) * size for x in exact for size in ((4, 1) if is_pair else (20, 8, 2))
            ):
                if length >= first.row.least and length != each.start:
                    price = (
                        each.price_at(length) + min(0.1, abs(length - each.start) / 1000) - 0.04 * (length % 20 == 0)
                    )
                    yield Candidate(each.at(length), difference, price)
