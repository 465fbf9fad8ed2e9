"""A declaration as a length that can be turned, alone or with those that people keep equal to it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from makeready.css.properties import ACROSS, SIDES, Property
from makeready.css.values import Unit, absolute, pixels, track_units, unit_of
from makeready.judge.differences import Discrepancy
from makeready.judge.scene import covers, model_of
from makeready.page.snapshot import Node
from makeready.repair.candidates import Case, Follower, Parameter
from makeready.repair.cascade import Declaration
from makeready.repair.prices import PRICES, LengthContext
from makeready.repair.solvers.contexts import context_of, fills_phone, is_running

NORMAL_LINE_HEIGHT = 1.15
OTHER_GAP = {"row-gap": "column-gap", "column-gap": "row-gap"}


def parameters_of(
    case: Case, declaration: Declaration, computed: str, reason: Discrepancy, measured: float | None, is_named: bool
) -> Iterator[Parameter]:
    written, row, snapshot = case.stylist.written(declaration), declaration.row, case.view.snapshot
    node, surcharge = snapshot.nodes[declaration.slots[0][0]], 0 if is_named else PRICES["not the measured space"]
    surcharge += PRICES["another space than the likeliest"] * (measured is None)
    surcharge += PRICES["padding that nothing shows"] * (
        row.role == "padding" and declaration.authored is None and not node.paints
    )
    is_card = node.shadow != "none" or (model_of(node).clips and any(model_of(node).radii))
    surcharge += PRICES["a clear rim inside a shadow or round corners"] * (
        row.role == "padding" and declaration.authored is None and is_card and not covers(node)
    )
    if row.kind == "tracks":
        tracks = list(track_units(written or "", computed, snapshot.rem))
        for size, unit in tracks:
            track = Parameter([declaration], size, unit, reason, LengthContext(size, case.is_exact), surcharge)
            if unit.name != "fr" or case.is_exact:
                yield track
            elif size < 0.7 * max(each for each, _ in tracks) or [x for x, _ in tracks] == [size] * 2:
                # Nobody types 3.24fr. The narrow column has a width, or one of two halves.
                yield replace(track, unit=Unit(unit.template.replace("{}fr", "{}px")))
        return
    owner = case.cascade.winner(declaration.slots[0], declaration.effect)
    # A length in place of an `auto` that centers would hold at one width only.
    if row.role == "margin" and "auto" in (written, owner and case.stylist.written(owner)) and pixels(computed):
        return
    if row.role == "limit" and row.is_width and written is None and case.is_bar(node):
        return
    # Words that run out of their box are no reason for another height than the comp's.
    if row.role == "limit" and row.axis != ACROSS and measured is None and not case.is_exact and is_running(case, node):
        return
    # A full width or height, or the half that centers a positioned box, is the layout's own and no measurement's.
    is_full = written in ("100%", "100vw") and (row.is_width or row.role == "offset")
    is_full |= written in ("100vh", "100dvh", "100svh") and row.role == "limit"
    if not case.is_exact and (is_full or (written == "50%" and row.name in SIDES[:2])):
        return
    start = pixels(computed) if (fixed := absolute(written, snapshot.rem)) is None else fixed
    if start is None and computed == "normal":
        start = NORMAL_LINE_HEIGHT * node.em if row.role == "leading" else 0
    elif row.role == "limit" and (
        start is None or ((row.is_maximum == (start > _size(node, row.axis) + 1)) and measured is not None)
    ):
        start = _size(node, row.axis)
    if start is None or not node.em:
        return
    unit = unit_for(case, declaration, start)
    is_fluid = unit.name in ("%", "vw") or "," in unit.template or bool(unit.base)
    setting = replace(context_of(case, declaration, start), stays_fluid=is_fluid)
    start = max(start, _collapsed_into(case, node, row) or start)
    plain = Parameter([declaration], start, unit, reason, setting, surcharge, measured)
    yield plain
    is_mixed = declaration.has_several_sizes(snapshot, with_heirs=True)
    if row.role == "leading" and not (unit.name or written or is_mixed):
        yield replace(plain, unit=Unit(), setting=replace(setting, in_pixels=True), surcharge=surcharge + 0.1)
    elif row.role == "leading" and unit.name:
        yield replace(plain, unit=Unit("{}", node.em), surcharge=surcharge + (0.03 if case.is_exact else 0.5))
    elif is_mixed and row.role in ("margin", "padding") and start and unit.name != "em":
        yield replace(plain, unit=Unit("{}em", node.em), surcharge=surcharge + 0.1)


def unit_for(case: Case, declaration: Declaration, start: float) -> Unit:
    """A wrong share of the window or the parent gives way to a length, unless it places a box or fills a phone."""
    snapshot = case.view.snapshot
    node = snapshot.nodes[declaration.slots[0][0]]
    unit = unit_of(case.stylist.spelled_like(declaration), start, declaration.row.name, node.em, snapshot.rem)
    is_placed = not (model_of(node).in_flow or declaration.row.is_spacing)
    is_gutter = (unit.name in ("%", "vw") or unit.base) and declaration.row.is_width and fills_phone(case, node)
    if is_gutter or (unit.name == "%" and (is_placed or (declaration.row.is_width and case.is_bar(node)))):
        return unit
    if unit.name in ("%", "vw", "vh", "ch") or unit.base:
        return Unit("{}rem", snapshot.rem) if case.cascade.prefers_rem else Unit()
    return unit


def _size(node: Node, axis: int | None) -> float:
    """As a declaration would give it."""
    first, model = int(axis != ACROSS), model_of(node)
    insets = sum(model.padding[first::2]) + node.scale * sum(node.borders[first::2])
    return ((node.box.width, node.box.height)[first] - insets * model.is_content_box) / node.scale


def _collapsed_into(case: Case, node: Node, row: Property) -> float:
    """The neighbor's margin that one above or below it must outgrow before anything moves."""
    snapshot, step = case.view.snapshot, {"margin-top": -1, "margin-bottom": 1}.get(row.name)
    flow = [x for x in snapshot.children[node.parent] if x is node or (x.box.height and model_of(x).in_flow)]
    if not (step and 0 <= (at := flow.index(node) + step) < len(flow)):
        return 0
    upper, lower = (flow[at], node)[::-step]
    is_collapsed = abs(lower.box.y - upper.box.bottom - (margin := model_of(flow[at]).margin[2 - step])) < 0.5
    return margin * is_collapsed * (snapshot.nodes[node.parent or 0].display == "block")


def tied(case: Case, singles: Sequence[Parameter], patched: Sequence[Declaration]) -> Iterator[Parameter]:
    """Opposite sides and gaps that one rule sets alike, and a picture's two sizes. `patched` is in force here."""
    by_rule = {(x.declarations[0].rule_key, x.declarations[0].property, x.unit.name): x for x in singles}
    for (rule, name, unit), one in by_rule.items():
        family, _, side = name.partition("-")
        first = one.declarations[0]
        if side in SIDES[:2] and (other := by_rule.get((rule, f"{family}-{SIDES[SIDES.index(side) + 2]}", unit))):
            if abs(one.start - other.start) + abs(one.setting.origin - other.setting.origin) < 0.1:
                node = case.view.snapshot.nodes[first.slots[0][0]]
                # Padding that holds off one line has no use on the other side.
                is_single = family == "margin" or (len(node.bordered_sides) == 1 and not covers(node))
                is_single &= first.authored is None
                surcharge = min(one.surcharge, other.surcharge) + (0.03 if is_single else -0.03)
                measured = one.measured or other.measured
                pair = replace(one, declarations=[first, *other.declarations], surcharge=surcharge, measured=measured)
                yield pair
                yield from _inside(case, pair, patched) if name == "padding-left" else ()
                if name == "padding-left" and (ends := _top_and_bottom(case, first)):
                    yield replace(pair, declarations=[*pair.declarations, *ends], surcharge=surcharge - 0.02)
        elif name in OTHER_GAP and (gap := _other_axis(case, first, OTHER_GAP[name])):
            yield replace(one, declarations=[first, gap], surcharge=one.surcharge - 0.03)
        elif name == "width" and one.start and (follower := _height_of(case, one)):
            yield replace(one, follower=follower, setting=replace(one.setting, has_shape=False))
        elif name == "width":
            yield from _with_other_column(case, one)


def _with_other_column(case: Case, width: Parameter) -> Iterator[Parameter]:
    """Of two columns whose percentages fill their row, one gives up what the other gains."""
    snapshot, first = case.view.snapshot, width.declarations[0]
    node = snapshot.nodes[first.slots[0][0]]
    row = case.in_flow(snapshot.nodes[node.parent or 0])
    if len(row) != 2 or node not in row or not all(model_of(x).width_share for x in row):
        return
    other = row[row[0] is node]
    owner, shares = case.cascade.winner((other.id, ""), "width"), [model_of(x).width_share for x in (node, other)]
    if owner and owner.rule_key != first.rule_key and abs(sum(shares) - 1) < 0.002 and width.start:
        percent = Unit("{}%", width.start / shares[0] / 100)
        follower = Follower(owner, percent.size * 100 - width.start, -1, percent)
        setting = replace(width.setting, stays_fluid=True)
        yield replace(width, unit=percent, follower=follower, setting=setting, surcharge=width.surcharge - 0.05)


def _height_of(case: Case, width: Parameter) -> Follower | None:
    """The fixed height that keeps its shape. A picture may have that from its attribute or another rule."""
    first, snapshot = width.declarations[0], case.view.snapshot
    node, height = snapshot.nodes[first.slots[0][0]], case.cascade.winner(first.slots[0], "height")
    tall: float | None = width.setting.has_shape * node.box.height
    tall = absolute(case.stylist.written(height), snapshot.rem, node.em) if height else tall
    height = first.setting("height") if node.media and first.authored is None else height
    is_tied = tall and height and height.rule_key == first.rule_key and len(snapshot.children.get(node.id, ())) <= 1
    return Follower(height, tall, tall / width.start, width.unit) if is_tied and height and tall else None


def _inside(case: Case, padding: Parameter, patched: Sequence[Declaration]) -> Iterator[Parameter]:
    """Padding that takes its room from the content, where a width is the content's alone."""
    slot, snapshot = padding.declarations[0].slots[0], case.view.snapshot
    node = snapshot.nodes[slot[0]]
    owner = case.cascade.winner(slot, model_of(node).sizes[0]) if model_of(node).is_content_box else None
    owner = next((each for each in patched if owner and each.origin == owner), owner)
    written = (owner and case.stylist.written(owner)) or ""
    width = (
        _size(node, ACROSS) if written.endswith("%") and written != "100%" else absolute(written, snapshot.rem, node.em)
    )
    if owner and padding.start and width:
        yield replace(padding, follower=Follower(owner, width, -2, unit_for(case, owner, width)))


def variants(case: Case, parameters: Sequence[Parameter]) -> list[Parameter]:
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
