"""Judge where an element stands, how large it is, and how it spaces and arranges its content."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from makeready.models.geometry import Box
from makeready.models.goal import Assertion
from makeready.perception.kinds import find
from makeready.perception.lengths import SPACING_TOLERANCE, span_of
from makeready.perception.outcome import Outcome, Wish
from makeready.perception.regions import column_counts, content_box, grid_rows, splits
from makeready.perception.view import Element, View, rows_of

SIDES = ("top", "right", "bottom", "left")
NARROW_CONTENT = 0.62
NARROW_PART = 240
# Of a page's paddings and gaps, how many must be whole units.
ON_UNIT_SHARE = 0.8
BLOCK_GAP_LIMIT = 200


def side(view: View, element: Element, claim: Assertion) -> Outcome:
    holders = [each for each in find(view, claim.within or "page") if element.is_inside(each)]
    room = holders[0].box if claim.within and holders else view.frame
    box = element.box if claim.kind == "sidebar" else content_box(element)
    across = (box.center[0] - room.x) / room.width
    sides = {
        "left": across < 0.45 or (box.x - room.x < 0.2 * room.width and room.right - box.right > 0.3 * room.width),
        "right": across > 0.55,
        "center": abs(across - 0.5) <= 0.05,
        "top": box.y - room.y < min(200, room.height / 3) and box.height < max(box.width, 60),
        "bottom": room.bottom - box.bottom < min(300, room.height / 3),
    }
    wishes = []
    if claim.kind == "sidebar" and element.parent and "flex" in element.parent.display:
        wishes = [Wish([element], "order", "-1" if claim.value == "left" else "1")]
    elif claim.value == "center":
        wishes = [Wish([element], f"margin-{edge}", "auto") for edge in ("left", "right")]
    found = " ".join(name for name, holds in reversed(sides.items()) if holds)
    return Outcome(all(sides[each] for each in claim.value.split()), f"at the {found or 'middle'}", wishes)


def relation(view: View, element: Element, claim: Assertion) -> Outcome:
    box, others = content_box(element), [content_box(each) for each in find(view, claim.value) if each is not element]
    places = {
        "above": any(box.bottom <= other.y + 2 for other in others),
        "below": any(box.y >= other.bottom - 2 for other in others),
        "beside": any(box.y < other.bottom and box.bottom > other.y and not box.overlap(other) for other in others),
    }
    found = " and ".join(name for name, holds in places.items() if holds)
    return Outcome(places[claim.aspect], f"{found or 'overlapping'} it" if others else f"no {claim.value}")


def _content(view: View, element: Element) -> list[Element]:
    bars = {each for kind in ("header", "footer", "sidebar") for each in find(view, kind)} - set(element.lineage)
    return [each for each in element.texts if bars.isdisjoint(each.lineage)] or element.texts


def _column_of(view: View, element: Element) -> Box:
    """The stretch that a page's content takes."""
    blocks = [next((up for up in each.lineage if up.display != "inline"), each) for each in _content(view, element)]
    wide = [content_box(each) if each.box.width > 0.9 * view.frame.width else each.box for each in blocks]
    return Box.around(wide) if wide else element.box


def centered_content(view: View, element: Element, _: Assertion) -> Outcome:
    column = _column_of(view, element)
    left, right = column.x - element.box.x, element.box.right - column.right
    holds = min(left, right) >= 0.04 * element.box.width and abs(left - right) <= 0.1 * element.box.width
    mains = find(view, "main")
    wishes = [Wish(mains, "max-width", "960px"), *(Wish(mains, f"margin-{edge}", "auto") for edge in ("left", "right"))]
    return Outcome(holds, f"margins of {left:.0f}px and {right:.0f}px", wishes)


def width(view: View, element: Element, claim: Assertion) -> Outcome:
    is_content = claim.kind in ("page", "main", "text")
    taken = _column_of(view, element).width if is_content and claim.value.isalpha() else element.box.width
    found, name = f"{taken:.0f}px wide", "max-width" if is_content else "width"
    holders = find(view, "main") if element is view.root and not view.scoped else [element]
    if claim.value == "full":
        is_small = claim.kind in ("button", "input", "search") and element.parent
        room = view.frame.width - sum(each.box.width for each in find(view, "sidebar"))
        if is_small and element.parent:
            room = element.parent.box.width - element.parent.padding[1] - element.parent.padding[3]
        return Outcome(taken >= 0.88 * room, found, [Wish(holders, name, "100%")])
    if claim.value in ("narrow", "wide"):
        limit = (
            NARROW_PART if claim.kind in ("sidebar", "button", "input", "search") else NARROW_CONTENT * view.frame.width
        )
        aim = limit * (0.8 if claim.value == "narrow" else 1.25)
        return Outcome((taken <= limit) == (claim.value == "narrow"), found, [Wish(holders, name, f"{aim:.0f}px")])
    span = span_of("width", claim.value)
    wishes = [Wish(holders, name, f"{span.aim:g}px"), Wish(holders, "box-sizing", "border-box")]
    if element.parent and "flex" in element.parent.display:
        wishes += [
            Wish(holders, "flex-basis", "auto"),
            Wish(holders, "flex-grow", "0"),
            Wish(holders, "flex-shrink", "0"),
        ]
    return Outcome(span.admits(taken), found, wishes)


def height(view: View, element: Element, claim: Assertion) -> Outcome:
    found = f"{element.box.height:.0f}px tall"
    if claim.value == "full":
        return Outcome(element.box.height >= 0.9 * view.screen, found, [Wish([element], "min-height", "100vh")])
    if claim.value in ("large", "small") and claim.kind not in ("button", "input", "search", "badge", "icon"):
        limit = {"header": 72, "avatar": 56, "logo": 48}.get(claim.kind, 0.3 * view.screen)
        return Outcome((element.box.height >= limit) == (claim.value == "large"), found)
    span = span_of("height", claim.value)
    wishes = [Wish([element], "height", f"{span.aim:g}px"), Wish([element], "box-sizing", "border-box")]
    return Outcome(span.admits(element.box.height), found, wishes)


def sticky(_: View, element: Element, claim: Assertion) -> Outcome:
    sticks = any(each.sticky for each in [*element.lineage, *element.children])
    wanted = claim.value != "none"
    wishes = [Wish([element], "position", "sticky" if wanted else "static"), Wish([element] * wanted, "top", "0px")]
    return Outcome(sticks == wanted, "sticky" if sticks else "not sticky", wishes)


def _repeaters(view: View, element: Element) -> list[Element]:
    """The container to make a grid of: that of the most cards, else a grid, else one with three like blocks."""
    cards = Counter(each.parent for each in find(view, "card") if each.parent and element in each.lineage[1:])
    shared = [each for each, count in cards.most_common(1) if count > 1]
    alike = (
        each
        for main in ([element] if element is not view.root else find(view, "main"))
        for each in main.subtree
        if len(each.children) >= 3
        and len({(child.tag, child.hints) for child in each.children}) == 1
        and each.children[0].tag != "p"
        and each.children[0].box.height >= 40
    )
    return shared or [each for each in find(view, "grid") if element in each.lineage][:1] or list(alike)[:1]


def _as_grid(containers: Sequence[Element], count: float) -> list[Wish]:
    tracks = f"repeat({count:g}, minmax(0, 1fr))"
    return [Wish(containers, "display", "grid"), Wish(containers, "grid-template-columns", tracks)]


def _is_stack(view: View, element: Element) -> bool:
    texts = _content(view, element)
    cells = {cell for row in [*grid_rows(element), *splits(element)] for cell in row}
    beside = sum(len(each.text) for each in texts if not cells.isdisjoint(each.lineage))
    has_sidebar = any(element in each.lineage[1:] for each in find(view, "sidebar"))
    return not has_sidebar and beside <= 0.25 * sum(len(each.text) for each in texts)


def columns(view: View, element: Element, claim: Assertion) -> Outcome:
    span = span_of("columns", claim.value)
    if claim.kind == "grid":
        counts = column_counts(element)
    elif claim.kind == "page":
        counts = {count for each in find(view, "grid") if element in each.lineage for count in column_counts(each)}
        counts |= {len(find(view, "sidebar")) + 1, *map(len, splits(element))} - {1}
    else:
        counts = {len(row) for row in [*grid_rows(element), *splits(element)]}
    if claim.kind not in ("page", "grid", "main", "hero", "footer", "form", "header"):
        counts = {len(row) for row in rows_of(find(view, claim.kind)) if element in row}
        element = view.root
    elif claim.kind != "grid" and _is_stack(view, element):
        counts.add(1)
    found = f"{' and '.join(map(str, sorted(counts)))} across" if counts else "no columns"
    containers = [element] if claim.kind == "grid" else _repeaters(view, element)
    return Outcome(any(map(span.admits, counts)), found, _as_grid(containers, span.aim))


def missing_grid(view: View, claim: Assertion) -> list[Wish]:
    count = span_of("columns", claim.value).aim if claim.aspect == "columns" else 3
    return _as_grid(_repeaters(view, view.root), count)


def arrangement(view: View, element: Element, claim: Assertion) -> Outcome:
    """A grid and a stack are what they look like. Flex is a mechanism, so it is read from the styles."""
    if claim.value in ("horizontal", "vertical"):
        seen = content_box(element)
        direction = "horizontal" if seen.width > 1.5 * seen.height else "vertical"
        return Outcome(direction == claim.value, direction)
    grids = [each for each in find(view, "grid") if element in each.lineage]
    flexes = [each for each in element.subtree if "flex" in each.display and len(each.children) > 1]
    holds = {
        "grid": bool(grids) or "grid" in element.display,
        "flex": any(each.box.width >= 0.5 * element.box.width for each in flexes),
        "stack": _is_stack(view, element),
    }
    containers = _repeaters(view, element)
    wishes = {
        "grid": _as_grid(containers, 3),
        "flex": [Wish(containers, "display", "flex")],
        "stack": _as_grid(grids, 1),
    }
    found = " and ".join(name for name, fits in holds.items() if fits) or "mixed"
    return Outcome(holds[claim.value], f"a {found} layout", wishes[claim.value])


def _padded(element: Element) -> Element:
    """A card often leaves its padding to its body."""
    if any(element.padding):
        return element
    filling = (each for each in element.subtree if any(each.padding) and each.box.width >= 0.95 * element.box.width)
    return max(filling, key=lambda each: each.box.area, default=element)


def padding(_: View, element: Element, claim: Assertion) -> Outcome:
    span, padded = span_of("padding", claim.value), _padded(element)
    lengths = padded.padding
    holds = span.admits(sum(lengths) / 4) if claim.value.isalpha() else all(map(span.admits, lengths))
    found = " ".join(f"{each:g}px" for each in (lengths[:1] if len(set(lengths)) == 1 else lengths))
    return Outcome(holds, found, [Wish([padded], "padding", f"{span.aim:g}px")])


def _visible(cell: Element) -> Box:
    """A grid's cell may be an unpainted wrapper whose padding makes the gutter."""
    left, right = (0, 0) if cell.is_boxed else (cell.padding[3], cell.padding[1])
    return Box.from_edges(cell.box.x + left, cell.box.y, cell.box.right - right, cell.box.bottom)


def _gaps_in(container: Element) -> list[float]:
    rows = list(rows_of(each for each in container.children if each.display != "inline"))
    across = [_visible(other).x - _visible(one).right for row in rows for one, other in pairwise(row)]
    down = [other[0].box.y - max(each.box.bottom for each in one) for one, other in pairwise(rows)]
    return [round(each, 1) for each in across or down if each >= 0]


def gap(view: View, element: Element, claim: Assertion) -> Outcome:
    if claim.kind in ("page", "main"):
        element = next(iter(_repeaters(view, element)), element)
    elif claim.plural and element.parent:
        alike = find(view, claim.kind)
        element = next((up for up in element.lineage if sum(up in each.lineage for each in alike) > 1), element)
    while len(element.children) == 1:
        element = element.children[0]
    span, gaps = span_of("gap", claim.value), _gaps_in(element)
    if not gaps:
        return Outcome(False, "no row or stack in it")
    return Outcome(span.admits(median(gaps)), f"{median(gaps):g}px", [Wish([element], "gap", f"{span.aim:g}px")])


def _spaces(view: View, element: Element) -> Iterator[tuple[Element, str, float]]:
    """The paddings of panels and the gaps between blocks."""
    for each in element.subtree:
        if each.box.width < 120 or each.box.height < 48 or each.tag in ("html", "tr", "tbody", "table"):
            continue
        if each.is_boxed and any((padded := _padded(each)).padding):
            yield padded, "padding", min(filter(None, padded.padding))
        if gaps := [length for length in _gaps_in(each) if 0 < length < BLOCK_GAP_LIMIT]:
            yield each, "gap", median(gaps)


def _respaced(spaces: Sequence[tuple[Element, str, float]], aims: Sequence[float]) -> list[Wish]:
    groups: dict[tuple[str, float], list[Element]] = {}
    for (element, name, length), aim in zip(spaces, aims, strict=True):
        if aim != length and (name == "padding" or element.display in ("flex", "grid")):
            groups.setdefault((name, aim), []).append(element)
    return [Wish(elements, name, f"{aim:g}px") for (name, aim), elements in groups.items()]


def density(view: View, element: Element, claim: Assertion) -> Outcome:
    span, spaces = span_of("density", claim.value), list(_spaces(view, element))
    if not spaces:
        return Outcome(span.admits(0), "no paddings or gaps")
    usual = median(length for _, _, length in spaces)
    aims = [length if span.admits(length) else span.aim for _, _, length in spaces]
    return Outcome(span.admits(usual), f"paddings and gaps of about {usual:.0f}px", _respaced(spaces, aims))


def unit(view: View, element: Element, claim: Assertion) -> Outcome:
    """The 4 px tolerance would pass any length on a small unit, so it shrinks with the unit."""
    step, spaces = max(span_of("unit", claim.value).aim, 1), list(_spaces(view, element))
    if not spaces:
        return Outcome(False, "no paddings or gaps")
    slack = min(SPACING_TOLERANCE, step / 8)
    nearest = [(length, max(1, round(length / step)) * step) for _, _, length in spaces]
    aims = [length if abs(length - whole) <= slack else whole for length, whole in nearest]
    share = sum(aim == length for aim, (length, _) in zip(aims, nearest, strict=True)) / len(spaces)
    return Outcome(share >= ON_UNIT_SHARE, f"{share:.0%} of paddings and gaps on it", _respaced(spaces, aims))
