"""Judge how large an element is, and how it arranges its content."""

from collections import Counter
from collections.abc import Sequence

from makeready.css.style_target import StyleTarget
from makeready.imaging.color import to_hex
from makeready.models.geometry import Box
from makeready.models.goal import Assertion
from makeready.perception.blocks import alternates, table_rows
from makeready.perception.kinds import find, meant_by
from makeready.perception.lengths import GRID_SHAPE, span_of
from makeready.perception.outcome import Outcome, Restyling
from makeready.perception.regions import column_counts, content_box, grid_rows, splits
from makeready.perception.view import Element, PageView, outermost, rows_of

HAVE_COLUMNS = ("main", "hero", "footer", "form", "header", "section", "banner", "list")
NARROW_CONTENT = 0.62
NARROW_BLOCK = 0.38
NARROW_PART = 240
USUAL_GAP = 24
# The height, in pixels, from which each kind is large.
LARGE_FROM = {"header": 72, "footer": 140, "avatar": 56, "logo": 48, "divider": 3, "progress": 12}


def own_texts(view: PageView, element: Element) -> list[Element]:
    bars = {each for kind in ("header", "footer", "sidebar") for each in find(view, kind)} - set(element.lineage)
    return [each for each in element.texts if bars.isdisjoint(each.lineage)] or element.texts


def _column_of(view: PageView, element: Element) -> Box:
    """The stretch that a page's content takes."""
    blocks = [each.block for each in own_texts(view, element)]
    wide = [content_box(each) if each.box.width > 0.9 * view.frame.width else each.box for each in blocks]
    return Box.around(wide) if wide else element.box


def room_of(view: PageView, element: Element) -> Box:
    """The page, less the sidebars beside the element."""
    left, top, right, bottom = view.frame.edges
    for bar in (each.box for each in find(view, "sidebar") if element not in each.lineage):
        left = max(left, bar.right) if bar.right <= element.box.x + 2 else left
        right = min(right, bar.x) if bar.x >= element.box.right - 2 else right
    return Box.from_edges(left, top, right, bottom)


def centered_content(view: PageView, element: Element, _: Assertion) -> Outcome:
    column, room = _column_of(view, element), room_of(view, element)
    left, right = column.x - room.x, room.right - column.right
    holds = min(left, right) >= 0.04 * room.width and abs(left - right) <= 0.1 * room.width
    mains = find(view, "main")
    targets = [
        StyleTarget([each for each in mains if each.box.width > 0.9 * room_of(view, each).width], "max-width", "960px"),
        *(StyleTarget(mains, f"margin-{edge}", "auto") for edge in ("left", "right")),
    ]
    return Outcome(holds, f"margins of {left:.0f}px and {right:.0f}px", targets)


def width(view: PageView, element: Element, claim: Assertion) -> Outcome:
    is_content = claim.kind in ("page", "main", "text")
    taken = _column_of(view, element).width if is_content and claim.value.isalpha() else element.box.width
    found, name = f"{taken:.0f}px wide", "max-width" if is_content else "width"
    holders = find(view, "main") if element is view.root and not view.scoped else [element]
    if claim.value == "full":
        is_small = claim.kind in ("button", "input", "search") and element.parent
        room = view.frame.width - sum(each.box.width for each in find(view, "sidebar"))
        if is_small and element.parent:
            room = element.parent.inner.width
        elif claim.kind.endswith("card") and len(alike := peers(view, element, claim)) > 1:
            room = holder_of(alike).inner.width
        return Outcome(taken >= 0.88 * room, found, [StyleTarget(holders, name, "100%")])
    if claim.value in ("narrow", "wide"):
        share = NARROW_BLOCK if claim.kind in ("card", "chart", "image", "form", "pane") else NARROW_CONTENT
        limit = NARROW_PART if claim.kind in ("sidebar", "button", "input", "search") else share * view.frame.width
        aim = limit * (0.8 if claim.value == "narrow" else 1.25)
        return Outcome(
            (taken <= limit) == (claim.value == "narrow"), found, [StyleTarget(holders, name, f"{aim:.0f}px")]
        )
    span = span_of("width", claim.value)
    if is_content:
        # The landmark often spans the page, and leaves the measure to a container in it.
        inner = (each for each in element.subtree if len(each.texts) > 0.6 * len(element.texts))
        taken = next((each.box.width for each in inner if span.admits(each.box.width)), taken)
    targets = [StyleTarget(holders, name, f"{span.aim:g}px"), StyleTarget(holders, "box-sizing", "border-box")]
    if element.parent and "flex" in element.parent.node.display:
        targets += [
            StyleTarget(holders, "flex-basis", "auto"),
            StyleTarget(holders, "flex-grow", "0"),
            StyleTarget(holders, "flex-shrink", "0"),
        ]
    return Outcome(span.admits(taken), found, targets)


def height(view: PageView, element: Element, claim: Assertion) -> Outcome:
    found = f"{element.box.height:.0f}px tall"
    if claim.value == "full":
        return Outcome(element.box.height >= 0.9 * view.screen, found, [StyleTarget([element], "min-height", "100vh")])
    if claim.value in ("large", "small") and claim.kind not in ("button", "input", "search", "badge", "icon"):
        limit = LARGE_FROM.get(claim.kind, 0.3 * view.screen)
        return Outcome((element.box.height >= limit) == (claim.value == "large"), found)
    span = span_of("height", claim.value)
    targets = [StyleTarget([element], "height", f"{span.aim:g}px"), StyleTarget([element], "box-sizing", "border-box")]
    return Outcome(span.admits(element.box.height), found, targets)


def _keeps_in_view(view: PageView, holder: Element, element: Element) -> bool:
    """A wide holder must fit the screen, with no pane that scrolls between the two."""
    between = element.lineage[1 : element.lineage.index(holder) + 1]
    scrolls = any(child.box.bottom > each.box.bottom + 100 for each in between for child in each.children)
    fits = holder.box.width < view.frame.width / 2 or (holder.box.height <= view.screen + 1 and not scrolls)
    return holder is element or (fits and element.box.y - holder.box.y < view.screen)


def wrappers(element: Element) -> list[Element]:
    """It, and the ancestors that hold nothing else."""
    found = [element]
    while (up := found[-1].parent) and not up.text and sum(each.has_content for each in up.children) <= 1:
        found.append(up)
    return found


def columns_beside(element: Element) -> list[Element]:
    box, others = element.box, element.parent.children if element.parent else []
    level = (each for each in others if each.box.y < box.bottom - 1 and box.y < each.box.bottom - 1)
    return [each for each in level if each.box.x >= box.right - 1 or each.box.right <= box.x + 1]


def sticky(view: PageView, element: Element, claim: Assertion) -> Outcome:
    stuck = [each for each in element.lineage if each.sticky and _keeps_in_view(view, each, element)]
    stuck += [each for each in element.children if each.sticky and len(each.texts) >= len(element.texts) / 2]
    found = "that it stays in view" if stuck else "that it scrolls away"
    if claim.value == "none":
        return Outcome(not stuck, found, [StyleTarget(stuck, "position", "static")])
    # It would leave with a wrapper of its own height.
    bar = [each for each in wrappers(element) if each.box.height <= element.box.height + 1][-1]
    styles = {"position": "sticky", "bottom" if claim.kind == "footer" else "top": "0"}
    if bar.parent and columns_beside(bar):
        # A column that is stretched has no room to move.
        styles |= {"align-self": "start" if "grid" in bar.parent.node.display else "flex-start"}
        if claim.kind == "sidebar" and not bar.radius and (bar.is_boxed or any(bar.borders)):
            styles |= {"min-height": "100vh"}
    elif not columns_beside(wrappers(element)[-1]):
        # The content passes under it.
        is_filled = any(each.fill[3] and each.box.area >= 0.9 * bar.box.area for each in bar.subtree)
        styles |= {"z-index": "10"} | ({} if is_filled else {"background-color": to_hex(element.ground)})
    return Outcome(bool(stuck), found, [StyleTarget([bar], *each) for each in styles.items()])


def repeaters(view: PageView, element: Element) -> list[Element]:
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


def _as_grid(containers: Sequence[Element], count: float) -> list[Restyling]:
    tracks = f"repeat({count:g}, minmax(0, 1fr))"
    fresh = [each for each in containers if not each.node.display.endswith(("grid", "flex"))]
    styles = [StyleTarget(containers, "display", "grid"), StyleTarget(containers, "grid-template-columns", tracks)]
    return [*styles, StyleTarget(fresh, "gap", f"{USUAL_GAP}px")]


def _is_stack(view: PageView, element: Element) -> bool:
    texts = own_texts(view, element)
    cells = {cell for row in [*grid_rows(element), *splits(element)] for cell in row}
    beside = sum(len(each.text) for each in texts if not cells.isdisjoint(each.lineage))
    has_sidebar = any(element in each.lineage[1:] for each in find(view, "sidebar"))
    return not has_sidebar and beside <= 0.25 * sum(len(each.text) for each in texts)


def peers(view: PageView, element: Element, claim: Assertion) -> list[Element]:
    """Those of its kind under the nearest ancestor that holds another."""
    alike = [x for x in meant_by(view, claim) if x not in element.lineage[1:] and element not in x.lineage[1:]]
    groups = ([each for each in alike if above in each.lineage] for above in element.lineage[1:])
    return outermost(next((group for group in groups if len(group) > 1), [element]))


def holder_of(elements: Sequence[Element]) -> Element:
    """Their nearest common ancestor, or the only one."""
    return next(up for up in elements[0].lineage if all(up in each.lineage for each in elements))


def _across(view: PageView, element: Element, claim: Assertion) -> set[int]:
    """How many stand side by side: in a region or a table its parts, and otherwise it and its like."""
    kind = claim.kind
    if kind == "grid":
        return column_counts(element)
    if kind == "table":
        return {len(row.children) for row in table_rows(element)}
    if kind == "page":
        counts = {count for each in find(view, "grid") if element in each.lineage for count in column_counts(each)}
        counts |= {len(find(view, "sidebar")) + 1, *map(len, splits(element))} - {1}
    elif kind in HAVE_COLUMNS or (claim.selector and len(meant_by(view, claim)) == 1):
        counts = {len(row) for row in [*grid_rows(element), *splits(element)]}
    else:
        groups = [peers(view, element, claim), *[meant_by(view, claim)] * (kind != "item")]
        return {len(row) for group in groups for row in rows_of(group) if element in row}
    return counts | ({1} if _is_stack(view, element) else set())


def _shape(element: Element, claim: Assertion, one: int, other: int) -> Outcome:
    """A "3x2" grid has three columns and two rows to some people, and the reverse to others."""
    container = element if claim.kind in (*HAVE_COLUMNS, "page", "grid") else element.lineage[:4][-1]
    shapes = set()
    for parent in container.subtree:
        for holder in (parent, *parent.lineage[1:2]):
            rows = (
                Counter((len(row), round(row[0].box.width)) for row in grid_rows(holder))
                if column_counts(parent)
                else {}
            )
            shapes |= {(across, down) for (across, _), down in rows.items()}
    found = " and ".join(f"{across}x{down}" for across, down in sorted(shapes)[:4]) or "no columns"
    return Outcome(
        bool(shapes & {(one, other), (other, one)}), found, _as_grid([element] * (claim.kind == "grid"), one)
    )


def columns(view: PageView, element: Element, claim: Assertion) -> Outcome:
    if shape := GRID_SHAPE.fullmatch(claim.value):
        return _shape(element, claim, int(shape[1]), int(shape[2]))
    span, counts = span_of("columns", claim.value), _across(view, element, claim)
    found = f"{' and '.join(map(str, sorted(counts)))} across" if counts else "no columns"
    if claim.kind in (*HAVE_COLUMNS, "page"):
        containers = repeaters(view, element)
    else:
        holder = element if claim.kind == "grid" else holder_of(peers(view, element, claim))
        # A grid would also move what stands among them, such as their heading.
        is_list = claim.kind == "grid" or len({each.tag for each in holder.children}) == 1
        containers = [holder] * (is_list and claim.kind != "table")
    return Outcome(any(map(span.admits, counts or [1])), found, _as_grid(containers, span.aim))


def missing_grid(view: PageView, claim: Assertion) -> list[Restyling]:
    count = span_of("columns", claim.value.partition("x")[0]).aim if claim.aspect == "columns" else 3
    return _as_grid(repeaters(view, view.root), count)


def arrangement(view: PageView, element: Element, claim: Assertion) -> Outcome:
    """A grid and a stack are what they look like. Flex is a mechanism, so it is read from the styles."""
    if claim.value == "alternating":
        does = alternates(element)
        return Outcome(does, f"pictures that {'change sides' if does else 'keep their side'}")
    if claim.plural and claim.value in ("stack", "horizontal", "vertical"):
        is_alone = min(_across(view, element, claim), default=1) == 1
        return Outcome(is_alone == (claim.value != "horizontal"), "stacked" if is_alone else "side by side")
    if claim.value in ("horizontal", "vertical"):
        seen = content_box(element)
        direction = "horizontal" if seen.width > 1.5 * seen.height else "vertical"
        return Outcome(direction == claim.value, direction)
    grids = [each for each in find(view, "grid") if element in each.lineage]
    flexes = [each for each in element.subtree if "flex" in each.node.display and len(each.children) > 1]
    holds = {
        "grid": bool(grids) or ("grid" in element.node.display and any(row[1:] for row in rows_of(element.children))),
        "flex": any(each.box.width >= 0.5 * element.box.width for each in flexes),
        "stack": _is_stack(view, element),
    }
    containers = repeaters(view, element)
    targets: dict[str, list[Restyling]] = {
        "grid": _as_grid(containers, 3),
        "flex": [StyleTarget(containers, "display", "flex")],
        "stack": _as_grid(grids, 1),
    }
    found = " and ".join(name for name, fits in holds.items() if fits) or "mixed"
    return Outcome(holds[claim.value], f"a {found} layout", targets[claim.value])
