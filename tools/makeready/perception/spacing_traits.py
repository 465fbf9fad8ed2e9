"""Judge the room inside and between things."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from makeready.css.style_target import StyleTarget
from makeready.models.geometry import Box
from makeready.models.goal import Assertion
from makeready.perception.kinds import find
from makeready.perception.layout_traits import USUAL_GAP, holder_of, peers, repeaters
from makeready.perception.lengths import SPACING_TOLERANCE, span_of
from makeready.perception.outcome import Outcome, Restyling
from makeready.perception.view import Element, PageView, outermost, rows_of

# Of a page's paddings and gaps, how many must be whole units.
ON_UNIT_SHARE = 0.8
BLOCK_GAP_LIMIT = 200
# What a card must keep clear of.
BLOCKS = ("chart", "table", "map", "form")


def _padded(element: Element) -> Element:
    """A card often leaves its padding to its body."""
    if any(element.padding):
        return element
    filling = (each for each in element.subtree if any(each.padding) and each.box.width >= 0.95 * element.box.width)
    return max(filling, key=lambda each: each.box.area, default=element)


def padding(_: PageView, element: Element, claim: Assertion) -> Outcome:
    cells = [each for each in element.subtree if each.tag in ("td", "th")] if element.tag in ("table", "tr") else []
    span, padded = span_of("padding", claim.value), cells or [_padded(element)]
    lengths = padded[len(padded) // 2].padding
    holds = span.admits(sum(lengths) / 4) if claim.value.isalpha() else all(map(span.admits, lengths))
    found = " ".join(f"{each:g}px" for each in (lengths[:1] if len(set(lengths)) == 1 else lengths))
    return Outcome(holds, found, [StyleTarget(padded, "padding", f"{span.aim:g}px")])


def _visible(cell: Element) -> Box:
    """A grid's cell may be an unpainted wrapper whose padding makes the gutter."""
    left, right = (0, 0) if cell.is_boxed else (cell.padding[3], cell.padding[1])
    return Box.from_edges(cell.box.x + left, cell.box.y, cell.box.right - right, cell.box.bottom)


def _gaps_in(container: Element) -> list[float]:
    rows = list(rows_of(each for each in container.children if each.node.display != "inline"))
    across = [_visible(other).x - _visible(one).right for row in rows for one, other in pairwise(row)]
    down = [other[0].box.y - max(each.box.bottom for each in one) for one, other in pairwise(rows)]
    return [round(each, 1) for each in across or down if each >= 0]


def gap(view: PageView, element: Element, claim: Assertion) -> Outcome:
    if claim.kind in ("page", "main"):
        element = next(iter(repeaters(view, element)), element)
    elif claim.plural or (claim.selector and claim.kind.endswith("s")):
        element = holder_of(peers(view, element, claim))
    while len(element.children) == 1:
        element = element.children[0]
    span, gaps = span_of("gap", claim.value), _gaps_in(element)
    if not gaps:
        return Outcome(False, "no row or stack in it")
    # A gap does nothing in a plain block.
    targets = [StyleTarget([element], "display", "grid")] * (element.node.display == "block")
    targets.append(StyleTarget([element], "gap", f"{span.aim:g}px"))
    return Outcome(span.admits(median(gaps)), f"{median(gaps):g}px", targets)


def _spaces(view: PageView, element: Element) -> Iterator[tuple[Element, str, float]]:
    """The paddings of panels and the gaps between blocks."""
    for each in element.subtree:
        if each.box.width < 120 or each.box.height < 48 or each.tag in ("html", "tr", "tbody", "table"):
            continue
        if each.is_boxed and any((padded := _padded(each)).padding):
            yield padded, "padding", min(filter(None, padded.padding))
        if gaps := [length for length in _gaps_in(each) if 0 < length < BLOCK_GAP_LIMIT]:
            yield each, "gap", median(gaps)


def _respaced(spaces: Sequence[tuple[Element, str, float]], aims: Sequence[float]) -> list[Restyling]:
    groups: dict[tuple[str, float], list[Element]] = {}
    for (element, name, length), aim in zip(spaces, aims, strict=True):
        if aim != length and (name == "padding" or element.node.display in ("flex", "grid")):
            groups.setdefault((name, aim), []).append(element)
    return [StyleTarget(elements, name, f"{aim:g}px") for (name, aim), elements in groups.items()]


def density(view: PageView, element: Element, claim: Assertion) -> Outcome:
    span, spaces = span_of("density", claim.value), list(_spaces(view, element))
    if not spaces:
        return Outcome(span.admits(0), "no paddings or gaps")
    usual = median(length for _, _, length in spaces)
    aims = [length if span.admits(length) else span.aim for _, _, length in spaces]
    return Outcome(span.admits(usual), f"paddings and gaps of about {usual:.0f}px", _respaced(spaces, aims))


def unit(view: PageView, element: Element, claim: Assertion) -> Outcome:
    """The 4 px tolerance would pass any length on a small unit, so it shrinks with the unit."""
    step, spaces = max(span_of("unit", claim.value).aim, 1), list(_spaces(view, element))
    if not spaces:
        return Outcome(False, "no paddings or gaps")
    slack = min(SPACING_TOLERANCE, step / 8)
    nearest = [(length, max(1, round(length / step)) * step) for _, _, length in spaces]
    aims = [length if abs(length - whole) <= slack else whole for length, whole in nearest]
    share = sum(aim == length for aim, (length, _) in zip(aims, nearest, strict=True)) / len(spaces)
    return Outcome(share >= ON_UNIT_SHARE, f"{share:.0%} of paddings and gaps on it", _respaced(spaces, aims))


def apart(view: PageView, element: Element, _: Assertion) -> Outcome:
    """From the block above or below. Like siblings may be joined, as the rows of a list are."""
    kinds = {each: kind for kind in ("card", *BLOCKS) for each in find(view, kind)}
    for other in outermost(each for each in kinds if each not in element.lineage and element not in each.lineage):
        upper, lower = sorted((element, other), key=lambda each: each.box.y)
        is_over = min(upper.box.right, lower.box.right) - max(upper.box.x, lower.box.x) > SPACING_TOLERANCE
        is_twin = (upper.parent, upper.node.classes, upper.box.width) == (
            lower.parent,
            lower.node.classes,
            lower.box.width,
        )
        if is_over and not is_twin and abs(lower.box.y - upper.box.bottom) < SPACING_TOLERANCE:
            branch = next(each for each in upper.lineage if each.parent in lower.lineage)
            # The room that the cards keep among themselves is the page's own.
            gaps = [each for up in element.lineage[1:3] for each in _gaps_in(up) if each >= SPACING_TOLERANCE]
            length, parent = f"{round(gaps[0]) if gaps else USUAL_GAP}px", branch.lineage[1]
            has_gap = parent.node.display in ("flex", "grid")
            target = StyleTarget([parent if has_gap else branch], "row-gap" if has_gap else "margin-bottom", length)
            kind = next((kinds[each] for each in other.subtree if kinds.get(each) in BLOCKS), "card")
            return Outcome(False, f"no room to the {kind} {'below' if other is lower else 'above'}", [target])
    return Outcome(True, "room above and below")
